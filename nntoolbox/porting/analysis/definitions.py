"""Which assignments can reach each use of a variable."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Literal

from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement

Origin = Literal["given", "unset", "assigned", "counted", "loaded", "caught", "merged"]


@dataclass(eq=False)
class Definition:
    """One place where a variable gets its value, or one where several paths meet."""

    name: str
    origin: Origin
    statement: Statement | None = None
    target: Expression | None = None
    sources: list["Definition"] = field(default_factory=list)

    def leaves(self, ends: Container["Definition"] = ()) -> list["Definition"]:
        """The definitions that it stands for, with every meeting of paths resolved but for `ends`."""
        found, waiting = {self: None}, [self]
        while waiting:
            last = waiting.pop()
            new = [] if last in ends else [each for each in last.sources if each not in found]
            found.update(dict.fromkeys(new))
            waiting += new
        return [each for each in found if each.origin != "merged" or each in ends]


State = dict[str, Definition]


class Definitions:
    """Those of one scope. Variables that other code can change (globals, or any beside `eval`) have none."""

    def __init__(self, scope: Scope, marks_exits: bool = False) -> None:
        self.scope, self._marks_exits = scope, marks_exits
        self.exits: dict[Definition, list[Expression]] = {}  # Just after a loop that assigns only to `x(...)`.
        self.all: list[Definition] = []
        self.reaching: dict[Name, Definition] = {}  # For each read, and for the `x` of `x(i) = ...`.
        self.made: dict[Expression, Definition] = {}  # By target.
        self.before: dict[Statement, State] = {}  # On entering each loop, for the variables that it assigns.
        self.heads: dict[Statement, State] = {}  # At the start of each pass, likewise.
        self._followed = set() if scope.is_open else scope.variables - scope.shared.keys() - {"ans"}
        self._state = {name: self._new(name, self._origin_at_start(name)) for name in sorted(self._followed)}
        self.at_start = dict(self._state)
        self._jumps: dict[str, list[State]] = {"break": [], "continue": [], "return": []}
        self._block(scope.body)
        self.at_end = self._merged([self._state, *self._jumps["return"]])

    def _origin_at_start(self, name: str) -> Origin:
        is_count = self.scope.callee is not None and name in ("nargin", "nargout")
        return "given" if name in self.scope.given or is_count else "unset"

    def _new(
        self, name: str, origin: Origin, statement: Statement | None = None, target: Expression | None = None
    ) -> Definition:
        self.all.append(Definition(name, origin, statement, target))
        return self.all[-1]

    def _define(self, name: str, origin: Origin, statement: Statement, target: Expression | None = None) -> None:
        if name in self._followed:
            self._state[name] = self._new(name, origin, statement, target)
            if target:
                self.made[target] = self._state[name]

    def _merged(self, states: list[State]) -> State:
        state = dict(states[0])
        differing = {name for other in states[1:] for name, _ in other.items() - state.items()}
        for name in sorted(differing):
            state[name] = self._new(name, "merged")
            state[name].sources = list(dict.fromkeys(each[name] for each in states))
        return state

    def _read(self, value: Expression, hidden: tuple[str, ...] = ()) -> None:
        if isinstance(value, Name):
            if value.name in self._state and value.name not in hidden and value.role in (Role.VARIABLE, Role.EITHER):
                self.reaching[value] = self._state[value.name]
            return
        hidden = (*hidden, *value.parameters) if isinstance(value, tree.Lambda) else hidden
        for each in tree.children(value):
            self._read(each, hidden)

    def _block(self, body: Block) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, statement: Statement) -> None:
        match statement:
            case tree.Evaluate(value):
                self._read(value)
                for name in self.scope.loaded.get(statement, ()):
                    self._define(name, "loaded", statement)
                for name in self.scope.cleared.get(statement, ()):
                    self._define(name, "unset", statement)
            case tree.Assign():
                self._assign(statement)
            case tree.If():
                self._branches(statement)
            case tree.For() | tree.While():
                self._loop(statement)
            case tree.Try():
                self._attempt(statement)
            case tree.Jump(word):
                self._jumps[word].append(dict(self._state))

    def _assign(self, statement: tree.Assign) -> None:
        self._read(statement.value)
        for target in statement.targets:
            root, steps = tree.root_and_steps(target)
            if steps:
                self._read(target)
            if isinstance(root, Name):
                self._define(root.name, "assigned", statement, target)

    def _branches(self, statement: tree.If) -> None:
        if statement.subject:
            self._read(statement.subject)
        before, ends = self._state, []
        for clause in statement.clauses:
            self._state = dict(before)
            if clause.test:
                self._read(clause.test)
            self._block(clause.body)
            ends.append(self._state)
        self._state = self._merged(ends if ends and statement.clauses[-1].test is None else [before, *ends])

    def _changed_in(self, loop: Statement) -> list[str]:
        names = set(assigned([loop]))
        for statement in tree.walk([loop], tree.Evaluate):
            names.update(self.scope.loaded.get(statement, ()), self.scope.cleared.get(statement, ()))
        return sorted(names & self._followed)

    def _loop(self, loop: tree.For | tree.While) -> None:
        if isinstance(loop, tree.For):
            self._read(loop.values)
        before = self.before[loop] = {name: self._state[name] for name in self._changed_in(loop)}
        heads = self.heads[loop] = {name: self._new(name, "merged") for name in before}
        self._state = self._state | heads
        at_head, outer = dict(self._state), self._jumps
        self._jumps = {"break": [], "continue": [], "return": outer["return"]}
        if isinstance(loop, tree.For):
            self._define(loop.variable.name, "counted", loop, loop.variable)
        else:
            self._read(loop.test)
        self._block(loop.body)
        for name, head in heads.items():
            head.sources = [before[name], *[each[name] for each in (self._state, *self._jumps["continue"])]]
        self._state, self._jumps = self._merged([at_head, *self._jumps["break"]]), outer
        if self._marks_exits:
            self._mark_exits(loop)

    def _mark_exits(self, loop: Statement) -> None:
        targets: dict[str, list[Expression]] = {}
        for target in [each for statement in tree.walk([loop], tree.Assign) for each in statement.targets]:
            targets.setdefault(getattr(tree.root_and_steps(target)[0], "name", ""), []).append(target)
        for name in sorted(targets.keys() & self._followed):
            if all(isinstance(each, tree.Index) and isinstance(each.base, Name) for each in targets[name]):
                last, self._state[name] = self._state[name], self._new(name, "merged")
                self._state[name].sources, self.exits[self._state[name]] = [last], targets[name]

    def _attempt(self, statement: tree.Try) -> None:
        before, first = dict(self._state), len(self.all)
        self._block(statement.body)
        after = self._state
        # The error may have come after any assignment.
        self._state = self._merged([before, *[before | {each.name: each} for each in self.all[first:]]])
        if statement.variable:
            self._define(statement.variable.name, "caught", statement, statement.variable)
        self._block(statement.handler)
        self._state = self._merged([after, self._state])
