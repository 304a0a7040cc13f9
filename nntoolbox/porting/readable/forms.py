"""How a port holds numbers, and what its writers have settled about each variable.

A port holds a row as people do, with one dimension, unless a function gave it two. Columns and matrices have two, and
a value that is surely a scalar is never an array.
"""

from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from nntoolbox.porting.analysis import seen
from nntoolbox.porting.analysis.containers import stored_in
from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.kinds import ROW, SCALAR, Kind
from nntoolbox.porting.analysis.places import last_key
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.reach import takes_names
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Statement
from nntoolbox.porting.writing.expressions import Module

# The forms that a value may have, as bits. SINGLE says that an array may have exactly one element.
INT, FLOAT, NUMPY_NUMBER, ONE_D, TWO_D, SINGLE = (1 << bit for bit in range(6))
NUMBER = INT | FLOAT | NUMPY_NUMBER
ARRAY = ONE_D | TWO_D | SINGLE


def only(form: int, allowed: int) -> bool:
    """Whether a value surely has one of the allowed forms."""
    return not form & ~(allowed | (SINGLE if allowed & ARRAY else 0))


def loose(kind: Kind, events: int = 0) -> int:
    """Every form that a value of unknown origin may have."""
    is_single = kind.shape & SCALAR and (kind.shape != SCALAR or events & seen.SINGLE_IN_ARRAY)
    return INT | FLOAT | TWO_D | (ONE_D if kind.shape & (ROW | SCALAR) else 0) | (SINGLE if is_single else 0)


def as_seen(events: int, number: int) -> int:
    """The forms that the trial saw a builtin give. `number` is the form of its scalars."""
    form = SINGLE if events & seen.SINGLE_IN_ARRAY else 0
    if events & seen.NO_ARRAY or not form:
        form |= number
    if events & seen.ONE_DIMENSIONAL:
        return form | ONE_D | (TWO_D if events & seen.TWO_DIMENSIONAL else 0)
    return form | TWO_D


def expanded(first: int, second: int) -> int:
    """The forms of an element-wise result."""
    form = (first | second) & (TWO_D | SINGLE)
    if (first & ONE_D and second & (ONE_D | NUMBER)) or (second & ONE_D and first & NUMBER):
        form |= ONE_D
    if first & NUMBER and second & NUMBER:
        form |= first & second & INT
        is_numpy = only(first & NUMBER, NUMPY_NUMBER) or only(second & NUMBER, NUMPY_NUMBER)
        form |= NUMPY_NUMBER if is_numpy else FLOAT if (first | second) & (FLOAT | NUMPY_NUMBER) else 0
    return form


def _wipes_globals(statement: tree.Evaluate, scope: Scope) -> bool:
    name, arguments = tree.call_parts(statement.value)
    words, cleared = tree.literal_texts(arguments) or (), scope.cleared.get(statement, [])
    if not name or name.name != "clear":
        return False
    return "global" in words or ("all" in words and bool(cleared)) or not scope.shared.keys().isdisjoint(cleared)


def _altered_parts(statements: list[tree.Assign]) -> set[str | None]:
    return {last_key(each.base) for one in statements for each in one.targets if isinstance(each, tree.Index)}


def _tried_subscripts(scopes: list[Scope]) -> set[Statement]:
    """The assignments inside `try` that index a variable. `catch` would hide where NumPy's errors are not MATLAB's."""
    bodies = [each for scope in scopes for attempt in tree.walk(scope.body, tree.Try) for each in attempt.body]
    return {
        statement
        for statement in tree.walk(bodies, tree.Assign)
        if any(getattr(each.base, "role", None) is tree.Role.VARIABLE for each in tree.walk([statement], tree.Index))
    }


@dataclass
class PortedModule(Module):
    """A port is written again and again until nothing here changes, since a loop's end affects its start."""

    was_tried: bool = False
    kept: set[Statement] = field(default_factory=set)  # Those that must keep their helpers.
    tried: set[Statement] = field(default_factory=set)  # Those of them that are kept for being inside `try`.
    has_plain_globals: bool = True
    keeps_text: bool = False  # The text of a handle matters somewhere.
    keeps_outputs: bool = False  # A handle is asked for several outputs somewhere.
    is_notebook: bool = False

    calls_by_name: bool = False

    forms: dict[Definition, int] = field(default_factory=dict)
    arguments: dict[tuple[Callee, str], int] = field(default_factory=dict)  # What this round has passed to each.
    parameters: dict[tuple[Callee, str], int] = field(default_factory=dict)  # What the last round did.
    valued: set[Definition] = field(default_factory=set)  # Loop variables that cannot count from 0.
    empty_sizes: dict[Definition, str] = field(default_factory=dict)  # For an `x = []` that rows are stacked on.
    empty_axes: dict[Definition, int | None] = field(default_factory=dict)  # Along which; None for a 1-D one.
    allocated: dict[Definition, int] = field(default_factory=dict)  # At the head of a loop that fills an array.
    stored: dict[Expression, list[Expression] | None] = field(default_factory=dict)  # In each field or cell.
    stored_forms: dict[Expression, int] = field(default_factory=dict)  # Of those values, where they are rows.
    tidied: set[Expression | Definition] = field(default_factory=set)  # Those that are given one form at once.
    altered_parts: set[str | None] = field(default_factory=set)  # The keys of the parts that are changed in place.
    reached: set[Statement] = field(default_factory=set)  # By a trial.
    may_round: bool = False  # A range may differ from MATLAB's in its last bit, where that cannot grow.
    rounded: dict[Expression, bool] = field(default_factory=dict)  # Whether each does.
    replaced: set[Definition] = field(default_factory=set)  # Each `x = []` that such an array takes the place of.
    needs_none: dict[Scope, set[str]] = field(default_factory=dict)  # Variables that may be read before they are set.
    new_containers: dict[Scope, dict[str, str]] = field(default_factory=dict)  # Each with "Cell" or "Struct".
    new_arrays: dict[Scope, dict[str, str]] = field(default_factory=dict)  # With the size that each starts with.
    sharing: dict[Scope, dict[str, set[str]]] = field(default_factory=dict)  # The variables that may share memory.
    unread: dict[Scope, set[str]] = field(default_factory=dict)
    helpers: dict[Statement, dict[str, str]] = field(default_factory=dict)  # Each helper that is used, and why.
    may_tidy: bool = False
    _widens_only: bool = False

    def survey(self, scopes: list[Scope], is_split: bool) -> None:
        """Settle what depends on the whole program."""
        builtins = {each.name: each for scope in scopes for each in scope.callees.values() if each.module}
        statements = [each for scope in scopes for each in tree.walk(scope.body, tree.Assign)]
        wipes = any(_wipes_globals(each, scope) for scope in scopes for each in tree.walk(scope.body, tree.Evaluate))
        is_saved = "save" in builtins and any(tree.walk([each for scope in scopes for each in scope.body], tree.Lambda))
        self.altered_parts, self.tried = _altered_parts(statements), _tried_subscripts(scopes)
        self.kept = self.kept | self.tried
        self.calls_by_name = any(map(takes_names, scopes))
        self.has_plain_globals = not (is_split or wipes or any(each.is_open for each in scopes))
        self.keeps_text = is_saved or not builtins.keys().isdisjoint({"func2str", "functions", "nargin", "display"})
        unpacked = [self.kinds.callee(each.value) for each in statements if len(each.targets) > 1]
        self.keeps_outputs = any(each is None or each.name in ("feval", "cellfun", "arrayfun") for each in unpacked)

    def start_round(self, widens_only: bool, may_tidy: bool) -> None:
        self._widens_only, self.may_tidy, self.helpers = widens_only, may_tidy, {}
        self.parameters, self.arguments = self.arguments, dict(self.arguments) if widens_only else {}

    def noted(self) -> list[int]:
        """How much the writers have asked of each other so far."""
        counts = [len(self.tidied), len(self.valued), len(self.replaced), len(self.empty_sizes)]
        counts += [*map(len, self.needs_none.values()), *map(len, self.new_arrays.values())]
        return [*counts, *self.stored_forms.values()]

    def note(self, definition: Definition, form: int) -> None:
        self.forms[definition] = form | (self.forms.get(definition, 0) if self._widens_only else 0)

    def note_stored(self, value: Expression, form: int) -> None:
        if value in self.stored_forms:
            self.stored_forms[value] = form | (self.stored_forms[value] if self._widens_only else 0)

    def stored_form(self, part: tree.Field | tree.Brace) -> int | None:
        """The forms of a row in a field or a cell, if the text shows all that is put there."""
        if part not in self.stored:
            self.stored[part] = stored_in(part, self.kinds)
        values = self.stored[part]
        return reduce(or_, [self.stored_forms.setdefault(each, 0) for each in values]) if values else None

    def note_argument(self, callee: Callee, parameter: str, form: int) -> None:
        self.arguments[callee, parameter] = self.arguments.get((callee, parameter), 0) | form
