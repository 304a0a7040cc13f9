"""Which variables a scope changes in place. Only those need values of their own; the others may share theirs."""

from functools import cached_property

from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.places import first_key, is_same_place
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Statement

BORROWS = "="  # Among the names that a call gives up, if the caller can do with a result that shares with an argument.


def root_of(value: Expression) -> str:
    root = tree.root_and_steps(value)[0]
    return root.name if isinstance(root, Name) else ""


def own_targets(statement: Statement) -> list[str]:
    """The variables that it assigns itself, and not through the statements inside it."""
    targets = [*getattr(statement, "targets", ()), getattr(statement, "variable", None)]
    return [root_of(each) for each in targets if each]


def _reads_part(statement: tree.Assign) -> bool:
    return isinstance(statement.targets[0], Name) and isinstance(statement.value, tree.Field | tree.Brace)


class Changes:
    def __init__(self, scope: Scope, kinds: Inference) -> None:
        self.scope, self.kinds = scope, kinds
        statements: list[Statement] = list(tree.walk(scope.body, Statement))
        self.order = {each: at for at, each in enumerate(statements)}
        self.outermost_loop: dict[Statement, Statement] = {}
        for loop in [each for each in statements if isinstance(each, tree.For | tree.While)]:
            if loop not in self.outermost_loop:
                self.outermost_loop.update(dict.fromkeys(tree.walk([loop], Statement), loop))
        tried = {each for one in statements if isinstance(one, tree.Try) for each in tree.walk(one.body, Statement)}
        self.last_change: dict[str, int] = {}  # The position of the last statement that changes each variable.
        self._last_assignment = {name: self.order[each] for each in statements for name in self._assigned_by(each)}
        # Cells and structs that are changed inside must not share their elements either.
        self.inside: set[str] = set(scope.shared)
        self.given_up: dict[Statement, list[str]] = {}  # The callee's parameters, in a call such as `s = f(s)`.
        self.borrowing: set[Statement] = set()  # Each `x = f(s)` in a loop that changes neither `x` nor `s`.
        self.moved: set[Statement] = set()  # Each `t = s` after which the parameter `s` is not used again.
        self._last_part_change: dict[tuple[str, object], int] = {}  # By variable and `first_key`.
        self._changed_deeply: set[str] = set()  # In any way but `s.name = value`.
        self._assignments = [each for each in statements if isinstance(each, tree.Assign)]
        self._tried = tried
        for statement in self._assignments:
            self._note(statement)

    @cached_property
    def last_within(self) -> dict[Statement, int]:
        """The position of the last statement inside each, or its own."""
        last: dict[Statement, int] = {}
        for each in reversed(self.order):
            last[each] = max([last[one] for one in tree.children(each) if one in last], default=self.order[each])
        return last

    @cached_property
    def blocks(self) -> dict[Statement, Block]:
        """The block that each statement stands in."""
        inner = [getattr(each, part, []) for each in self.order for part in ("body", "handler")]
        return {statement: block for block in (self.scope.body, *inner) for statement in block}

    def _assigned_by(self, statement: Statement) -> list[str]:
        targets = [*getattr(statement, "targets", ()), getattr(statement, "variable", None)]
        others = [*self.scope.loaded.get(statement, ()), *self.scope.cleared.get(statement, ())]
        return [root_of(each) for each in targets if each] + others

    def _note(self, statement: tree.Assign) -> None:
        for target in statement.targets:
            root, steps = tree.root_and_steps(target)
            if isinstance(root, Name) and steps:
                self._note_change(target, statement, is_deep=len(steps) > 1 or not isinstance(target, tree.Field))
                if (len(steps) > 1 or not isinstance(steps[0], tree.Index)) and not self._is_network(root):
                    self.inside.add(root.name)

    def _note_change(self, place: Expression, statement: Statement, is_deep: bool = True) -> None:
        name, at = root_of(place), self.order[statement]
        self.last_change[name] = max(at, self.last_change.get(name, 0))
        part = name, first_key(place)
        self._last_part_change[part] = max(at, self._last_part_change.get(part, 0))
        if is_deep:
            self._changed_deeply.add(name)

    def _is_network(self, name: Name) -> bool:
        return self.kinds.of(name).class_name == "network"

    def find_handovers(self) -> None:
        """Find the values that change hands without a copy: `given_up` and `moved`."""
        for statement in self._assignments:
            if statement not in self._tried:  # After an error, the old value would be needed again.
                self._note_given_up(statement)
        for statement in self._assignments:
            if self._is_move(statement):
                self.moved.add(statement)
                self._note_handover(statement.value, statement)
        self.borrowing = {each for each in self._assignments if self._may_borrow(each)}

    def _may_borrow(self, statement: tree.Assign) -> bool:
        callee, (_, arguments) = self.kinds.callee(statement.value), tree.call_parts(statement.value)
        target, *others = statement.targets
        if others or not (callee and callee.definition and isinstance(target, Name) and self.is_in_loop(statement)):
            return False
        if statement in self.given_up or self.scope.is_evaluated or not arguments:
            return False
        names = [each for each in tree.walk(arguments, Name) if each.role is not tree.Role.FUNCTION]
        is_kept = not any(self.must_copy(target.name, each, statement) for each in names)
        return is_kept and any(map(_reads_part, tree.walk(callee.definition.body, tree.Assign))) and bool(names)

    def may_lend(self, statement: tree.Assign) -> bool:
        """Whether this is a function's `x = s.part`, for an output and a parameter that it never changes."""
        target, source = root_of(statement.targets[0]), root_of(statement.value)
        is_passed = _reads_part(statement) and [target] == self.outputs and source in self.scope.given
        return is_passed and not (self.is_changed(target) or self.is_changed(source) or source in self._last_assignment)

    def _note_handover(self, place: Expression, statement: Statement) -> None:
        self._note_change(place, statement)
        self.inside.add(root_of(place))

    def _note_given_up(self, statement: tree.Assign) -> None:
        """A function may change an argument in place where its result replaces that very variable or field."""
        callee, (_, arguments) = self.kinds.callee(statement.value), tree.call_parts(statement.value)
        if not callee or not callee.definition:
            return
        for argument, parameter in zip(arguments, callee.definition.parameters):
            others = [each for each in arguments if each is not argument]
            if parameter not in ("~", "varargin") and self._is_replaced(argument, others, statement):
                self.given_up.setdefault(statement, []).append(parameter)
                self._note_handover(argument, statement)
            elif isinstance(argument, tree.Brace | tree.Field):
                return  # It may be a list of any length, which shifts the arguments that follow.

    def _is_replaced(self, argument: Expression, others: list[Expression], statement: tree.Assign) -> bool:
        root, steps = tree.root_and_steps(argument)
        if not isinstance(root, Name) or root.name in self.scope.shared:
            return False
        if not (self.is_in_loop(statement) or root.name in self.outputs):
            return False
        if steps and not (len(steps) == 1 and first_key(argument) is not None and self._is_plain(root)):
            return False
        # The writer copies a field that is passed beside its struct, which is mostly a count.
        fields = [each for each in others if isinstance(each, tree.Field)]
        copied = [each for each in fields if not any(is_same_place(each, target) for target in statement.targets)]
        others = [each for each in others if not (self._is_number(each) or each in copied)]
        mentions = [each.name for each in tree.walk(others, Name)]
        return root.name not in mentions and any(is_same_place(each, argument) for each in statement.targets)

    def _is_number(self, value: Expression) -> bool:
        return self.kinds.of(value).is_number

    def _is_plain(self, root: Expression) -> bool:
        """Whether its parts are surely independent of each other, as those of a network or a table are not."""
        return self.kinds.of(root).class_name in ("struct", "cell")

    def _is_move(self, statement: tree.Assign) -> bool:
        target, value = statement.targets[0], statement.value
        if not (isinstance(target, Name) and isinstance(value, Name) and self.scope.callee) or self.scope.is_open:
            return False
        if value.name not in self.scope.given or value.name in self.outputs or value.name in self.scope.shared:
            return False
        if self.is_in_loop(statement) or not (target.name in self.last_change or target.name in self.outputs):
            return False
        later = [each for each, at in self.order.items() if at > self.order[statement]]
        return all(each.name != value.name for each in tree.walk(later, Name)) and not self.scope.writes_workspace

    @property
    def outputs(self) -> list[str]:
        definition = self.scope.callee.definition if self.scope.callee else None
        return definition.outputs if definition else []

    def has_only_fields_replaced(self, name: str) -> bool:
        """Whether a parameter can share the values of its fields with the caller."""
        is_own = name not in self.outputs and name not in self.scope.shared and not self.scope.is_open
        return is_own and name not in self._changed_deeply

    def is_in_loop(self, statement: Statement) -> bool:
        return statement in self.outermost_loop

    def may_follow(self, later: Statement, statement: Statement) -> bool:
        return self.order[later] >= self.order.get(self.outermost_loop.get(statement, statement), 0)

    def is_changed(self, name: str) -> bool:
        return name in self.last_change or name in self.scope.shared or self.scope.is_open

    def is_changed_after(self, name: str, statement: Statement) -> bool:
        if name in self.scope.shared or self.scope.is_open:
            return True
        return self.last_change.get(name, -1) >= self.order.get(self.outermost_loop.get(statement, statement), 0)

    def is_assigned_after(self, name: str, statement: Statement) -> bool:
        """As a whole or in part."""
        start = self.order.get(self.outermost_loop.get(statement, statement), 0)
        return self.is_changed_after(name, statement) or self._last_assignment.get(name, -1) >= start

    def must_copy(self, target: str, source: Expression, statement: Statement) -> bool:
        """Whether `target = source` needs a copy, where the source is a variable or a part of one."""
        if target in self.outputs or self.is_changed_after(target, statement):
            return True
        name, key = root_of(source), first_key(source)
        if key is None or name in self.scope.shared or not self._is_plain(tree.root_and_steps(source)[0]):
            return self.is_changed_after(name, statement)
        last = max(self._last_part_change.get((name, each), -1) for each in (key, None))
        return last >= self.order.get(self.outermost_loop.get(statement, statement), 0)
