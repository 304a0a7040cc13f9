"""Which variables a scope changes in place. Only those need values of their own; the others may share theirs."""

from nntoolbox.porting.analysis.flow import Scope
from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role, Statement


def root_of(value: Expression) -> str:
    root = tree.root_and_steps(value)[0]
    return root.name if isinstance(root, Name) else ""


class Changes:
    def __init__(self, scope: Scope, kinds: Inference) -> None:
        self.scope, self.kinds = scope, kinds
        statements: list[Statement] = list(tree.walk(scope.body, Statement))
        self._order = {each: at for at, each in enumerate(statements)}
        self._outermost_loop: dict[Statement, Statement] = {}
        for loop in [each for each in statements if isinstance(each, tree.For | tree.While)]:
            if loop not in self._outermost_loop:
                self._outermost_loop.update(dict.fromkeys(tree.walk([loop], Statement), loop))
        tried = {each for one in statements if isinstance(one, tree.Try) for each in tree.walk(one.body, Statement)}
        self.last_change: dict[str, int] = {}  # The position of the last statement that changes each variable.
        self._last_assignment = {name: self._order[each] for each in statements for name in self._assigned_by(each)}
        # Cells and structs that are changed inside must not share their elements either.
        self.inside: set[str] = set(scope.shared)
        self.given_up: dict[Statement, list[str]] = {}  # The callee's parameters, in a call such as `s = f(s)`.
        for statement in [each for each in statements if isinstance(each, tree.Assign)]:
            self._note(statement, statement in tried)

    def _assigned_by(self, statement: Statement) -> list[str]:
        targets = [*getattr(statement, "targets", ()), getattr(statement, "variable", None)]
        others = [*self.scope.loaded.get(statement, ()), *self.scope.cleared.get(statement, ())]
        return [root_of(each) for each in targets if each] + others

    def _note(self, statement: tree.Assign, is_tried: bool) -> None:
        for root, steps in map(tree.root_and_steps, statement.targets):
            if isinstance(root, Name) and steps:
                self.last_change[root.name] = self._order[statement]
                if (len(steps) > 1 or not isinstance(steps[0], tree.Index)) and not self._is_network(root):
                    self.inside.add(root.name)
        if not is_tried and statement in self._outermost_loop:
            self._note_given_up(statement)

    def _is_network(self, name: Name) -> bool:
        return self.kinds.of(name).class_name == "network"

    def _note_given_up(self, statement: tree.Assign) -> None:
        """A function may change an argument in place where its result replaces that very variable."""
        callee, (_, arguments) = self.kinds.callee(statement.value), tree.call_parts(statement.value)
        if not callee or not callee.definition or any(isinstance(each, tree.Brace | tree.Field) for each in arguments):
            return
        replaced = {each.name for each in statement.targets if isinstance(each, Name)} - self.scope.shared.keys()
        mentions = [each.name for each in tree.walk(arguments, Name)]
        for argument, parameter in zip(arguments, callee.definition.parameters):
            is_own = isinstance(argument, Name) and argument.role is Role.VARIABLE and argument.name in replaced
            if is_own and mentions.count(name := root_of(argument)) == 1 and parameter not in ("~", "varargin"):
                self.given_up.setdefault(statement, []).append(parameter)
                self.last_change[name] = self._order[statement]
                self.inside.add(name)

    def is_in_loop(self, statement: Statement) -> bool:
        return statement in self._outermost_loop

    def is_changed(self, name: str) -> bool:
        return name in self.last_change or name in self.scope.shared or self.scope.is_open

    def is_changed_after(self, name: str, statement: Statement) -> bool:
        if name in self.scope.shared or self.scope.is_open:
            return True
        return self.last_change.get(name, -1) >= self._order.get(self._outermost_loop.get(statement, statement), 0)

    def is_assigned_after(self, name: str, statement: Statement) -> bool:
        """As a whole or in part."""
        start = self._order.get(self._outermost_loop.get(statement, statement), 0)
        return self.is_changed_after(name, statement) or self._last_assignment.get(name, -1) >= start

    def must_copy(self, target: str, source: str, statement: Statement) -> bool:
        """Whether `target = source`, or a part of either, needs a copy."""
        definition = self.scope.callee.definition if self.scope.callee else None
        is_returned = definition is not None and target in definition.outputs
        return is_returned or self.is_changed_after(target, statement) or self.is_changed_after(source, statement)
