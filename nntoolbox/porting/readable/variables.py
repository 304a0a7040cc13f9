"""The base of a port's expression writer: variables, whole numbers, and falling back on a helper."""

import builtins
from functools import cached_property

from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.kinds import COLUMN, MATRIX, NOTHING, PAGED, ROW, SCALAR, VECTOR, Kind
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name
from nntoolbox.porting.readable.counts import Count, combined
from nntoolbox.porting.readable.forms import ARRAY, FLOAT, INT, NUMBER, ONE_D, SINGLE, TWO_D, PortedModule, loose, only
from nntoolbox.porting.readable.origins import Origins, can_count_from_0
from nntoolbox.porting.writing.code import ATOM, Code
from nntoolbox.porting.writing.expressions import ExpressionWriter
from nntoolbox.porting.writing.names import Names
from nntoolbox.values.rounding import FLINTMAX

_SHAPES = {SCALAR: "a scalar", ROW: "a row", COLUMN: "a column", MATRIX: "a matrix", NOTHING: "empty", PAGED: "paged"}
_PLAIN_HELPERS = ("Cell", "Struct")


class PortedNames(Names):
    """No name of a port hides one of Python's own."""

    def variable(self, name: str) -> str:
        return f"{name}_" if hasattr(builtins, name) else python_name(name)

    def __call__(self, name: str) -> str:
        return self.imported("nntoolbox", name) if name in _PLAIN_HELPERS else super().__call__(name)

    def is_reserved(self, name: str) -> bool:
        return hasattr(builtins, name)


def in_words(kind: Kind) -> str:
    shapes = " or ".join(words for shape, words in _SHAPES.items() if kind.shape & shape)
    if kind.class_name == "any":
        return "of no one class"
    return shapes if kind.is_double else f"{kind.class_name} ({shapes})"


class VariableWriter(ExpressionWriter):
    def __init__(self, scope: Scope, module: PortedModule) -> None:
        super().__init__(scope, module)
        self.module, self.definitions = module, module.kinds.definitions[scope]
        self.has_own_workspace = scope.callee is not None and scope.is_open
        self.origins = Origins(self.definitions, self.kinds)
        self.writing: list[Expression] = []  # The expressions being written, the innermost last.
        self.unbound: set[str] = set()  # Variables that must start as None.
        self.read_names: set[str] = set()
        self.sized: set[Definition] = set()  # Each `x = []` whose width this round has settled.

    @property
    def is_kept(self) -> bool:
        return self.here in self.module.kept

    @cached_property
    def asked_for(self) -> set[str]:
        """The names that `exist` may be asked about. They must not be given a value early."""
        texts = tree.walk(self.scope.body, tree.Text) if "exist" in self.scope.mentioned else ()
        return {each.value for each in texts}

    def np(self, function: str, *arguments: str, form: int = 0) -> Code:
        return Code(f"{self.names('np')}.{function}({', '.join(arguments)})", ATOM, form)

    def events(self, value: object) -> int:
        return self.kinds.seen[value].events if value in self.kinds.seen else 0

    def was_seen(self, value: object) -> bool:
        return value in self.kinds.seen and bool(self.kinds.seen[value].kind.class_name)

    def call(self, helper: str, *arguments: str) -> Code:
        if helper not in _PLAIN_HELPERS and not hasattr(builtins, helper):
            self.module.helpers.setdefault(self.here, {}).setdefault(helper, self._reason())
        return super().call(helper, *arguments)

    def _reason(self) -> str:
        if self.here in self.module.tried:
            return "inside `try`, errors must be MATLAB's"
        if self.is_kept:
            return "NumPy's spelling gave other numbers"
        parts = tree.children(self.writing[-1]) if self.writing else tree.children(self.here)
        parts = [
            each for each in parts if isinstance(each, Expression) and not isinstance(each, tree.Number | tree.Text)
        ]
        if any(self.events(each) & seen.GREW for each in parts):
            return "the array grows"
        if self.here not in self.module.reached and not any(map(self.was_seen, tree.walk(parts))) and parts:
            return "the trial did not reach it" if self.module.was_tried else "the text does not show the sizes"
        for each in tree.walk(parts, Name):
            kind = self.kinds.of(each)
            if (
                each.role is tree.Role.VARIABLE
                and kind.class_name not in ("function_handle", "network")
                and not (kind.is_real and kind.shape in _SHAPES)
            ):
                return f"{each.name} is {in_words(kind)}"
        return "NumPy has no spelling that gives the same"

    def variable(self, name: str) -> str:
        is_plain = self.scope.shared.get(name) == "global" and self.module.has_plain_globals
        return self.names.variable(name) if is_plain else super().variable(name)

    def workspace(self) -> str:
        if self.scope.is_open:
            return self.names.fresh("workspace")
        called, _ = tree.call_parts(getattr(self.here, "value", tree.Colon()))
        names = self.program.only_reading.get(called, self.scope.variables) if called else self.scope.variables
        self.read_names.update(self.scope.variables)
        self.module.valued.update(each for each in self.definitions.all if each.name in names)
        namespace = "globals" if self.module.is_notebook and not self.scope.callee else "locals"
        return f"{self.names.imported('nntoolbox.porting', 'workspace_of')}({self.names(namespace)}())"

    def value_or_none(self, name: Name) -> str:
        self.use(name)
        self.may_read_unset(name.name, name.is_bound and self.kinds.may_be_unset(name))
        if self.scope.is_open or name.is_bound or not name.may_exist or name.name in self.hidden:
            return super().value_or_none(name)
        self.unbound.add(name.name)
        return self.variable(name.name)

    def may_read_unset(self, name: str, is_possible: bool = True) -> None:
        self.module.needs_none.setdefault(self.scope, set()).update([name] if is_possible else [])

    def indexed(self, base: Expression) -> str:
        is_member = isinstance(base, tree.Field) and not (
            self.kinds.of(base.base).is_struct or self.is_part_of_net(base)
        )
        return super().indexed(base) if is_member else self.array(base)[0].within(ATOM)

    def array(self, base: Expression) -> tuple[Code, Kind]:
        """The `x` of `x(i)`. One that was made whole before its loop may be larger than the trial saw it."""
        kind = self.kinds.of(base)
        form = self.form_of(base) if isinstance(base, Name) and kind.is_scalar and kind.is_numeric else 0
        if isinstance(base, Name) and form and only(form, ARRAY):
            return self.read(base), kind._replace(shape=SCALAR | (ROW if only(form, ONE_D) else ROW | COLUMN | MATRIX))
        return self.code(base), kind

    def leaves(self, name: Name) -> list[Definition]:
        found = self.kinds.reaching[name].leaves() if name in self.kinds.reaching else []
        return [each for each in found if each.origin != "unset"]

    def use(self, name: Name) -> None:
        """Its value is needed, so it cannot count from 0."""
        self.read_names.add(name.name)
        self.module.valued.update(self.leaves(name))

    def read(self, name: Name) -> Code:
        if self._is_shifted(name):
            return self.count(name).code
        self.use(name)
        if self._is_assigned_only_below(name):
            self.unbound.add(name.name)
        is_target = any(name is tree.root_and_steps(each)[0] for each in getattr(self.here, "targets", ()))
        is_indexed = len(self.writing) > 1 and getattr(self.writing[-2], "base", None) is name
        kind = self.kinds.of(self.writing[-2] if is_indexed else name)
        is_element = kind.is_number or kind.is_text or kind.class_name == "graphics"
        code = Code(self.variable(name.name)) if is_target or is_element else super().read(name)
        return code._replace(form=self.form_of(name), view_of=name.name, reads=name)

    def checked(self, name: Name, variable: str) -> Code:
        return Code(variable)

    def _is_assigned_only_below(self, name: Name) -> bool:
        """As a loop's earlier pass does, which Python's linters take for a mistake."""
        if name.is_bound or name not in self.kinds.reaching or self.here not in self.changes.order:
            return False
        order = self.changes.order
        return all(each.statement and order[each.statement] >= order[self.here] for each in self.leaves(name))

    def form_of(self, name: Name) -> int:
        if name not in self.kinds.reaching:
            return loose(self.kinds.of(name), self.events(name))
        return self.form_at(self.kinds.reaching[name])

    def form_at(self, definition: Definition) -> int:
        form, allocated = 0, self.module.allocated
        for each in definition.leaves(allocated):
            form |= allocated.get(each) or self.module.forms.get(each, 0)
        return form

    def settled(self, value: Expression, code: Code) -> Code:
        """`code` with only the forms that its shape allows. A scalar is taken out of its array."""
        kind = self.kinds.of(value)
        if not kind.is_numeric:
            return code._replace(form=loose(kind))
        if not kind.is_scalar:
            form = code.form & (ARRAY | NUMBER if kind.shape & SCALAR else ONE_D | TWO_D)
            return code._replace(form=form if kind.shape & (ROW | SCALAR | NOTHING) else form & ~ONE_D | TWO_D)
        if not code.form & SINGLE:
            return code._replace(form=code.form & NUMBER, view_of="")
        array = self.np("asarray", code.text).text if code.form & NUMBER else code.within(ATOM)
        return Code(f"{array}.item()" if kind.is_real else f"{array}.flat[0]", ATOM, FLOAT, flat=code)

    def ask_for_one_form(self, code: Code) -> None:
        """Rather than convert a variable or a part at each use, convert what is assigned to it."""
        is_mixed = sum(bool(code.form & each) for each in (NUMBER, ONE_D, TWO_D)) > 1
        if not (is_mixed and code.reads and self.module.may_tidy):
            return
        waiting = self.leaves(code.reads) if isinstance(code.reads, Name) else []
        self.module.tidied.update(self.module.stored.get(code.reads) or ())
        for each in waiting:
            match each.statement:
                case tree.Assign([tree.Index(Name() as whole)]):
                    waiting += [one for one in self.leaves(whole) if one not in waiting]
                case tree.Assign([Name()], value):
                    self.module.tidied.add(value)
                case _:
                    self.module.tidied.add(each)

    def in_one_form(self, code: Code, kind: Kind) -> Code:
        if not kind.is_numeric or kind.is_scalar or not kind.fits(VECTOR | MATRIX):
            return code
        return self.flattened(code) if kind.fits(ROW | SCALAR) else self.as_matrix(code)

    def flattened(self, code: Code) -> Code:
        """A vector with one dimension."""
        self.ask_for_one_form(code)
        if only(code.form, ONE_D):
            return code
        form = ONE_D | (SINGLE if code.form & (NUMBER | SINGLE) else 0)
        if code.form & NUMBER:
            return self.np("ravel", code.text, form=form)._replace(view_of=code.view_of)
        return (code.flat or Code(f"{code.within(ATOM)}.ravel()"))._replace(form=form, view_of=code.view_of)

    def as_matrix(self, code: Code) -> Code:
        self.ask_for_one_form(code)
        if only(code.form, TWO_D):
            return code
        form = TWO_D | (SINGLE if code.form & (NUMBER | SINGLE) else 0)
        return self.np("atleast_2d", code.text, form=form)._replace(view_of=code.view_of)

    def count_of(self, code: Code) -> str:
        """Its number of elements."""
        if only(code.form, ONE_D):
            return self.call("len", code.text).text
        return self.np("size", code.text).text if code.form & NUMBER else f"{code.within(ATOM)}.size"

    def length_of(self, code: Code, kind: Kind, axis: int) -> str:
        if kind.fits(ROW | SCALAR) and not only(code.form, TWO_D):
            return self.count_of(code) if axis else "1"
        return f"{self.as_matrix(code).within(ATOM)}.shape[{axis}]"

    def is_pure(self, *values: Expression) -> bool:
        """Whether computing them twice does no harm."""
        callees = [self.kinds.callee(each) for each in tree.walk(values)]
        is_called = [self.kinds.of(each.base).class_name == "function_handle" for each in tree.walk(values, tree.Index)]
        return all(each.declared and not each.declared.effects for each in callees if each) and not any(is_called)

    def counts_from_0(self, name: Name) -> bool:
        leaves = self.leaves(name)
        return len(leaves) == 1 and can_count_from_0(leaves[0]) and leaves[0] not in self.module.valued

    def _is_shifted(self, name: Name) -> bool:
        return self.kinds.reaching.get(name) in self.origins.shifted and self.counts_from_0(name)

    def holds_subscripts(self, definition: Definition | None) -> bool:
        """Whether a row is held as NumPy's subscripts: as ints, from 0."""
        return definition in self.origins.vectors and definition not in self.module.valued

    def subscripts_in(self, value: Expression) -> str | None:
        """The name of such a row."""
        if not isinstance(value, Name) or not self.holds_subscripts(self.kinds.reaching.get(value)):
            return None
        self.read_names.add(value.name)
        return self.variable(value.name)

    def is_whole(self, value: Expression) -> bool:
        """Whether it is a whole number: by how it is written, or as far as the trial saw."""
        if not self.kinds.of(value).is_number:
            return False
        if (number := rules.literal(value)) is not None:
            return number % 1 == 0
        if self.was_seen(value):
            return not self.events(value) & (seen.FRACTION | seen.HUGE)
        return self.is_int(value)

    def is_int(self, value: Expression) -> bool:
        if isinstance(value, tree.Binary) and value.operator in ("+", "-", "*", ".*"):
            return self.is_int(value.left) and self.is_int(value.right)
        if isinstance(value, Name) and value.role is tree.Role.VARIABLE:
            return self.kinds.of(value).is_number and only(self.form_of(value) & (NUMBER | SINGLE), INT)
        return self.kinds.of(value).is_count

    def count(self, value: Expression, is_subscript: bool = False) -> Count:
        """A scalar as a Python int, rounded towards 0."""
        if (number := rules.literal(value)) is not None and abs(number) < FLINTMAX:
            return Count(None, int(number))
        if isinstance(value, tree.End):
            return Count(self.code(value), is_from_end=True)
        if isinstance(value, Name) and (self._is_shifted(value) or (is_subscript and self.counts_from_0(value))):
            self.read_names.add(value.name)
            return Count(Code(self.variable(value.name)), 1)
        if isinstance(value, tree.Binary) and value.operator in ("+", "-", "*", ".*"):
            has_offset = value.operator in ("+", "-") and self.is_whole(value.right) and rules.literal(value.right)
            if self.is_int(value) or (has_offset and self.is_whole(value.left)):
                counts = [self.count(each, is_subscript) for each in (value.left, value.right)]
                return combined(value.operator, *counts)
        code = self.code(value)
        if only(code.form, INT) and self.kinds.of(value).is_double:
            return Count(code)
        return Count(self.call("int", code.text), converted=code.text)
