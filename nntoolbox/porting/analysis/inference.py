"""The kind of every expression of a program: from the text, and from what a trial run saw, if there was one."""

from collections.abc import Hashable, Mapping, Sequence

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.definitions import Definition, Definitions
from nntoolbox.porting.analysis.hindsight import Hindsight
from nntoolbox.porting.analysis.kinds import (
    ANY_MARKS,
    ANY_SHAPE,
    ANYTHING,
    BOOL,
    COLUMN,
    COUNT,
    FLAT,
    NOTHING,
    ROW,
    SCALAR,
    UNSEEN,
    VARYING,
    Kind,
    join_all,
    joined,
)
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.analysis.seen import Seen
from nntoolbox.porting.analysis.usual_results import usual_result
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.values.builtin import Declaration

_WEIGHTS = ("iw", "lw", "b")
_HANDLE = Kind("function_handle", SCALAR)


class Inference:
    """Kinds follow the flow: a variable has one for each assignment, and they are joined where paths meet.

    `seen` is what a trial saw, by expression or by (statement, name). It replaces what the text could prove, except
    where a path that the trial did not take, or a size that depends on values, allows more. `given` fixes the kinds of
    the variables that a scope starts with. With `follows_calls`, a function's arguments are taken to be what the text
    passes to it; `run` cannot assume that, since any function may be called by name.
    """

    def __init__(
        self,
        scopes: Sequence[Scope],
        seen: Mapping[Hashable, Seen] | None = None,
        given: Mapping[tuple[Scope, str], Kind] | None = None,
        follows_calls: bool = False,
    ) -> None:
        self.seen, self._given = seen or {}, given or {}
        self.definitions = {scope: Definitions(scope, marks_exits=bool(self.seen)) for scope in scopes}
        self.functions = {scope.callee: scope for scope in scopes if scope.callee}
        self.callees = {node: callee for scope in scopes for node, callee in scope.callees.items()}
        self.reaching = {node: one for each in self.definitions.values() for node, one in each.reaching.items()}
        self.made = {node: one for each in self.definitions.values() for node, one in each.made.items()}
        self.calls = self._calls(scopes) if follows_calls else {}
        self._is_port, self._hindsight = follows_calls, Hindsight(self.definitions.values(), self.seen)
        self._kinds: dict[Definition, Kind] = {}
        self._unwitnessed: dict[Definition, Kind] = {}  # The part of each kind that no trial saw.
        self._may_be_unset: set[Definition] = set()
        self._known: dict[Expression, Kind] = {}
        while self._improve():
            pass

    def of(self, value: Expression) -> Kind:
        kind = self._of(value)
        return kind if kind.class_name else ANYTHING

    def of_definition(self, definition: Definition) -> Kind:
        kind = self._kinds.get(definition, UNSEEN)
        return kind if kind.class_name else ANYTHING

    def of_target(self, target: Expression) -> Kind:
        """What the variable is after that assignment."""
        if target in self.made:
            return self.of_definition(self.made[target])
        return self.seen[target, "after"].kind if (target, "after") in self.seen else ANYTHING

    def assume(self, value: Expression, kind: Kind) -> None:
        """For an expression that the writer makes up."""
        self._known[value] = kind

    def may_be_unset(self, name: Name) -> bool:
        return self.reaching[name] in self._may_be_unset if name in self.reaching else not name.is_bound

    def is_guess(self, value: Expression) -> bool:
        """Whether it may be more than a trial saw."""
        return value not in self.seen or self._of(value)[:2] != self.seen[value].kind[:2]

    def callee(self, value: Expression) -> Callee | None:
        """The function that `f` or `f(...)` surely calls."""
        name, _ = tree.call_parts(value)
        return self.callees.get(name) if name and name.role is Role.FUNCTION else None

    def _calls(self, scopes: Sequence[Scope]) -> dict[Callee, list[list[Expression]]]:
        """The arguments of each call of the user's functions, but for those that are also used as handles."""
        calls: dict[Callee, list[list[Expression]]] = {}
        for node in tree.walk([statement for scope in scopes for statement in scope.body], tree.Index):
            if (callee := self.callee(node)) and not callee.is_handled:
                calls.setdefault(callee, []).append(node.arguments)
        return calls

    def arguments_of(self, definition: Definition) -> list[Expression]:
        """What each call passes as a parameter, if the text shows them all."""
        scope = next(
            scope for scope, each in self.definitions.items() if each.at_start.get(definition.name) is definition
        )
        return self._arguments_for(definition.name, scope)

    def _like_others(self, part: Expression) -> Kind:
        """Its being empty at first, as in `s.x = []`, says nothing of what is read later."""
        others = self._hindsight.alike[part]
        found = [self.seen[each].kind for each in others if each in self.seen]
        kind = self._known[part] = join_all(each for each in found if each.shape != NOTHING)
        return (
            join_all([kind, *[self._of(each) for each in others if each not in self.seen]])
            if kind.class_name
            else ANYTHING
        )

    def _like_other_calls(self, call: Expression) -> Kind | None:
        """What the same function gave elsewhere, for the same literals and arguments of the same kinds."""
        name, arguments = tree.call_parts(call)
        callee = self.callee(call)
        if not name or not (callee or self._of(name).class_name == "function_handle") or self._size_varies(call):
            return None
        found = [
            self.seen[other].kind
            for other in self._hindsight.calls.get(name.name, ())
            if self.callee(other) is callee
            and (callee or self._origins(other.base) == self._origins(name))
            and len(other.arguments) == len(arguments)
            and all(map(self._is_like, other.arguments, arguments))
        ]
        return join_all(found)._replace(marks=ANY_MARKS) if found else None

    def _origins(self, name: Expression) -> list[Definition] | Expression:
        return self.reaching[name].leaves() if isinstance(name, Name) and name in self.reaching else name

    def _is_like(self, seen: Expression, other: Expression) -> bool:
        if seen not in self.seen:
            return tree.same(seen, other)
        kind = self._of(other)
        return kind.class_name == self.seen[seen].kind.class_name and kind.fits(self.seen[seen].kind.shape)

    def _improve(self) -> bool:
        """One pass over all definitions. Kinds only ever widen, so the passes end."""
        self._known, has_changed = {}, False
        for scope, definitions in self.definitions.items():
            for each in definitions.all:
                before = self._kinds.get(each, UNSEEN), self._unwitnessed.get(each, UNSEEN), each in self._may_be_unset
                kind, unwitnessed = self._defined(each, scope)
                self._kinds[each], self._unwitnessed[each] = joined(before[0], kind), joined(before[1], unwitnessed)
                if each.origin == "unset" or not (
                    each in self._hindsight.grown or self._may_be_unset.isdisjoint(each.sources)
                ):
                    self._may_be_unset.add(each)
                has_changed |= before != (self._kinds[each], self._unwitnessed[each], each in self._may_be_unset)
        return has_changed

    def _defined(self, definition: Definition, scope: Scope) -> tuple[Kind, Kind]:
        if definition.origin == "merged":
            kinds = [self._kinds.get(each, UNSEEN) for each in definition.sources]
            kind = join_all(kinds)
            if sum(bool(each.class_name) for each in kinds) > 1:
                kind = kind._replace(marks=kind.marks | VARYING)
            unwitnessed = join_all(self._unwitnessed.get(each, UNSEEN) for each in definition.sources)
            if grown := self._hindsight.grown.get(definition):
                kind = joined(grown._replace(marks=kind.marks | VARYING), unwitnessed)
            return kind, unwitnessed
        proven = self._proven(definition, scope)
        key = seen_key(definition, scope)
        if key not in self.seen or definition.origin == "unset":
            return proven, proven
        kind = _witnessed(self.seen[key].kind, proven, self._widens(definition, scope))
        if kind.is_numeric:
            kind = kind._replace(shape=kind.shape | self._hindsight.when_longer(definition, kind.shape))
        return kind, kind if kind[:2] != self.seen[key].kind[:2] else UNSEEN

    def _widens(self, definition: Definition, scope: Scope) -> bool:
        """Whether the variable may get more than the trial saw it get."""
        statement = definition.statement
        if isinstance(statement, tree.Assign) and isinstance(definition.target, Name):
            return len(statement.targets) == 1 and self.is_guess(statement.value)
        if definition.origin == "given":
            return any(map(self.is_guess, self._arguments_for(definition.name, scope)))
        return False

    def _arguments_for(self, parameter: str, scope: Scope) -> list[Expression]:
        if not scope.callee or not scope.callee.definition or parameter not in scope.callee.definition.parameters:
            return []
        at = scope.callee.definition.parameters.index(parameter)
        return [each[at] for each in self.calls.get(scope.callee, ()) if at < len(each)]

    def _proven(self, definition: Definition, scope: Scope) -> Kind:
        statement, target = definition.statement, definition.target
        if definition.origin == "unset":
            return UNSEEN
        if definition.origin == "given":
            return self._at_start(definition.name, scope)
        if isinstance(statement, tree.For):
            limits = [self._of(each) for each in getattr(statement.values, "limits", ())]
            source = self._of(statement.values)
            return rules.of_loop_variable(statement.values, source, limits) if source.class_name else UNSEEN
        if not isinstance(statement, tree.Assign) or target is None:
            return ANYTHING
        if len(statement.targets) == 1:
            value = self._of(statement.value)
        else:
            value = self._output(statement.value, statement.targets.index(target), is_unpacked=True)
        return value if isinstance(target, Name) or not value.class_name else self._changed(statement, target, value)

    def _at_start(self, name: str, scope: Scope) -> Kind:
        if (scope, name) in self._given:
            return self._given[scope, name]
        if name not in scope.given:
            return COUNT._replace(marks=COUNT.marks | VARYING)  # nargin or nargout.
        if name == "varargin":
            return Kind("cell", SCALAR | ROW | NOTHING)
        arguments = self._arguments_for(name, scope)
        spreads = any(isinstance(each, tree.Brace | tree.Field) and each not in self.seen for each in arguments)
        return join_all(map(self._of, arguments)) if arguments and not spreads else ANYTHING

    def _changed(self, statement: tree.Assign, target: Expression, value: Kind) -> Kind:
        """The whole variable, after a part of it was assigned."""
        root, steps = tree.root_and_steps(target)
        assert isinstance(root, Name)
        old, may_be_unset = self._kinds.get(self.reaching[root], UNSEEN), self.may_be_unset(root)
        if not old.class_name and not may_be_unset:
            return UNSEEN
        if isinstance(steps[0], tree.Field):
            if old.class_name == "network" and not may_be_unset:
                return old
            return Kind("struct", SCALAR) if old.is_struct or not old.class_name else ANYTHING
        if isinstance(steps[0], tree.Brace) or len(steps) > 1:
            is_cell = isinstance(steps[0], tree.Brace) and old.class_name in ("cell", "")
            is_flat = len(steps[0].arguments) < 3 and not old.shape & ~FLAT
            return Kind("cell", FLAT if is_flat else ANY_SHAPE) if is_cell else ANYTHING
        subscripts = [self._of(each) for each in steps[0].arguments]
        if tree.is_deletion(statement):
            return rules.after_deleting(old, subscripts)
        return rules.after_assigning(old, may_be_unset, subscripts, value)

    def _of(self, value: Expression) -> Kind:
        if value not in self._known:
            self._known[value] = self._inferred(value)
        return self._known[value]

    def _inferred(self, value: Expression) -> Kind:
        seen = self.seen[value].kind if value in self.seen else UNSEEN
        if isinstance(value, Name) and value.role is Role.VARIABLE and value in self.reaching:
            definition = self.reaching[value]
            proven = self._kinds.get(definition, UNSEEN)
            if not seen.class_name:
                return proven
            return joined(seen._replace(marks=proven.marks), self._unwitnessed.get(definition, UNSEEN))
        proven = self._like_others(value) if value in self._hindsight.alike else self._by_rule(value)
        if not seen.class_name:
            is_open_call = proven.class_name == "any" and isinstance(value, tree.Index) and self._hindsight.calls
            return (self._like_other_calls(value) if is_open_call else None) or proven
        operands = [each for each in tree.children(value) if each in self.seen]
        kind = _witnessed(seen, proven, any(map(self.is_guess, operands)))
        if isinstance(value, tree.Index) and seen.fits(COLUMN | SCALAR) and self._of(value.base).fits(COLUMN | SCALAR):
            kind = kind._replace(shape=kind.shape & ~ROW)  # A column that may be short is still a column.
        return self._with_any_length(value, kind) if self._size_varies(value) else kind

    def _size_varies(self, value: Expression) -> bool:
        if callee := self.callee(value):
            return bool(callee.declared and callee.declared.size_varies)
        is_indexed = isinstance(value, tree.Index) and self._of(value.base).class_name != "function_handle"
        return is_indexed and any(self._of(each).class_name == "logical" for each in getattr(value, "arguments", ()))

    def _with_any_length(self, value: Expression, kind: Kind) -> Kind:
        """What `find` or a mask picks is never taken for a scalar because it happened to be one."""
        assert isinstance(value, tree.Index | Name)
        if isinstance(value, Name) or not value.arguments:
            return kind
        if not self.callee(value):
            return _witnessed(kind, self._by_rule(value), widens=True)
        source = self._of(value.arguments[0]).shape
        direction = kind.shape & (ROW | COLUMN) or (ROW if source & (ROW | SCALAR) else COLUMN)
        return kind._replace(shape=kind.shape | SCALAR | direction) if kind.fits(SCALAR | ROW | COLUMN) else kind

    def _by_rule(self, value: Expression) -> Kind:
        match value:
            case tree.Number(number):
                return rules.of_number(number)
            case tree.Text():
                return rules.of_text(value)
            case tree.Colon():
                return rules.COLON
            case tree.End():
                return COUNT
            case tree.Lambda() | tree.Handle():
                return _HANDLE
            case tree.Matrix(rows):
                kinds = [[self._of(each) for each in row] for row in rows]
                is_ready = all(each.class_name for row in kinds for each in row)
                return rules.of_brackets(value, kinds) if is_ready else UNSEEN
        if self.callee(value):
            return self._output(value, 0)
        operands = [self._of(each) for each in tree.children(value)]
        return self._of_operation(value, operands) if all(each.class_name for each in operands) else UNSEEN

    def _of_operation(self, value: Expression, operands: list[Kind]) -> Kind:
        match value:
            case tree.Unary(operator):
                return rules.of_unary(operator, operands[0])
            case tree.Binary():
                return rules.of_binary(value, *operands)
            case tree.Range():
                return rules.of_range(value, operands)
            case tree.Index():
                return rules.of_index(operands[0], operands[1:])
            case tree.Brace(tree.Field(base, tree.Text(name))) if name.lower() in _WEIGHTS:
                is_weight = self._of(base).class_name == "network" and all(each.is_number for each in operands[1:])
                return Kind("double") if is_weight else ANYTHING
        return ANYTHING

    def final_definition(self, callee: Callee | None, position: int) -> Definition | None:
        """What one of the user's functions returns as that output."""
        if not callee or not callee.definition or callee not in self.functions:
            return None
        names = [name for name in callee.definition.outputs if name != "varargout"]
        return self.definitions[self.functions[callee]].at_end.get(names[position]) if position < len(names) else None

    def _output(self, value: Expression, position: int, is_unpacked: bool = False) -> Kind:
        callee, (_, arguments) = self.callee(value), tree.call_parts(value)
        given = [self._of(each) for each in arguments]
        if not all(each.class_name for each in given):
            return UNSEEN
        if final := self.final_definition(callee, position):
            return self._kinds.get(final, UNSEEN)
        if not callee or not callee.declared:
            return ANYTHING
        if callee.name == "size":
            kind = rules.of_size(given, is_unpacked)
        elif callee.name in ("true", "false") and not given:
            kind = BOOL
        # Asked for several outputs, some builtins change their first.
        elif position or (is_unpacked and callee.declared.returns not in ("net", "reduction")):
            kind = ANYTHING
        else:
            kind = self._of_builtin(callee.name, callee.declared, arguments, given)
        is_unsure = kind.is_count and self.seen and any(map(self.is_guess, arguments))
        return kind._replace(marks=kind.marks | VARYING) if is_unsure else kind

    def _of_builtin(self, name: str, declared: Declaration, arguments: list[Expression], given: list[Kind]) -> Kind:
        kind = rules.of_builtin(declared, arguments, given)
        usual = usual_result(name, declared.returns == "reduction", arguments, given) if self._is_port else None
        return usual._replace(marks=usual.marks & kind.marks) if usual else kind


def seen_key(definition: Definition, scope: Scope) -> Hashable:
    """Where a trial notes the value that a definition gives."""
    if definition.target:
        return definition.target, "after"
    return definition.statement or (scope.callee and scope.callee.definition), definition.name


def _witnessed(seen: Kind, proven: Kind, widens: bool) -> Kind:
    """What was seen, with what the text proves of its numbers; and, if it `widens`, with the shapes that it allows."""
    is_alike = proven.class_name in (seen.class_name, "")
    marks = proven.marks if is_alike or proven.class_name == "any" else ANY_MARKS
    shape = seen.shape | proven.shape if widens and is_alike and proven.shape != ANY_SHAPE else seen.shape
    return Kind(seen.class_name, shape, marks)
