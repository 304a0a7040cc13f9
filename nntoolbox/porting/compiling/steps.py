"""A nest as numbered steps, so that the general code can take over at any statement, and hand back."""

import itertools
import operator
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType
from typing import Any, Literal

from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.compiling.nests import Loop, Nest, cleared_names
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Statement
from nntoolbox.porting.writing.statements import StatementWriter

Root = tuple[Any, ...]  # A variable's owner and name.
CHOICE = "_choice"  # Where a step leaves the number of the branch that it chose.
_STEP = 3  # The operations that it takes to run a statement by itself.
_RANGE_ITERATOR, _LIST_ITERATOR = type(iter(range(0))), type(iter([0.0]))


def root_named(name: str, scope: Scope, owner: Any = "own") -> Root:
    if scope.shared.get(name) == "persistent" and scope.callee and (function := scope.callee.definition):
        return f"{function.source.name.removesuffix('.m')}>{function.name}", name
    return scope.shared.get(name, owner), name


def is_emptying(statement: Statement) -> bool:
    match statement:
        case tree.Assign([tree.Name()], tree.Matrix([], False), False):
            return True
    return False


@lru_cache(64)
def emptied_counters(scope: Scope) -> set[str]:
    """The variables that are given only loops' values and `[]`, which a loop with no pass leaves in them."""
    statements = list(tree.walk(scope.body, tree.Assign))
    emptied, others = (assigned([each for each in statements if is_emptying(each) == it]) for it in (True, False))
    counters = {each.variable.name for each in tree.walk(scope.body, tree.For)}
    return counters & set(emptied) - {*others, *scope.shared, *scope.given}


@dataclass(eq=False)
class Step:
    """`targets` are the steps that may follow. The last is taken when no test holds, or a loop is over."""

    role: Literal["run", "choose", "start", "pass", "jump", "passes"]
    statement: Statement
    targets: list[int] = field(default_factory=list)
    reads: set[Root] = field(default_factory=set)  # With those that it writes.
    writes: set[Root] = field(default_factory=set)
    weight: int = 1
    code: CodeType | None = None
    runs: float = 0  # In the general code.
    spent_inside: float = 0  # By the hot loops of the functions that it calls.


class Passes:
    """What is left of a `for` loop. `values` is a range, a list, or None if only `rest` can tell."""

    def __init__(self, values: Iterable[Any], done: int = 0) -> None:
        self.values: Sequence[Any] | None = None
        self.rest: Iterator[Any] = iter(values)
        self.done = done
        if isinstance(values, range | list):
            self.values = values
        elif type(self.rest) is _LIST_ITERATOR or operator.length_hint(self.rest, 1) == 0:
            self.values = list(self.rest)

    @classmethod
    def resumed(cls, rest: Iterator[Any], now: Any) -> "Passes":
        """Those of a loop that the general code began. A range starts with the pass that is under way."""
        if type(rest) is not _RANGE_ITERATOR:
            return cls(rest)
        count, now = operator.length_hint(rest), now if type(now) is int else 0  # The body may have changed it.
        first = next(rest, now + 1)
        step = next(rest) - first if count > 1 else first - now or 1
        return cls(range(first - step, first + count * step, step), done=1)

    def take(self, most: int) -> Sequence[Any]:
        if self.values is None:
            return list(itertools.islice(self.rest, most))
        values = self.values[self.done : self.done + most]
        self.done += len(values)
        return values

    @property
    def height(self) -> int:
        """Of each value."""
        return len(self.values[0]) if self.values and hasattr(self.values[0], "ndim") else 1

    @property
    def left(self) -> int:
        return 0 if self.values is None else len(self.values) - self.done


class _StepWriter(StatementWriter):
    """Writes one step. A choice is written without the blocks that it leads to."""

    def __init__(self, nest: Nest, step: Step) -> None:
        vars(self).update(vars(nest.writer), lines=[], indent="")
        self._is_choice, self._branch = step.role == "choose", 0
        statement = self.writer.here = step.statement
        if step.role == "passes" and isinstance(statement, Loop):
            self._passes(statement)
        elif isinstance(statement, tree.For):
            self.add(f"{CHOICE} = {self.iterable(statement)}")
        elif isinstance(statement, tree.While):
            self.add(f"{CHOICE} = 0 if {self.condition(statement.test)} else 1")
        else:
            if self._is_choice:
                self.add(f"{CHOICE} = -1")
            self.statement(statement)
        if step.role == "run" and (cleared := cleared_names([statement], self.scope)):
            # The general code makes these None just before it needs that, and a kernel may skip that line.
            unset = {name for each in tree.walk(nest.loops[:1], Statement) for name in each.unset}
            self.unset(sorted(unset.intersection(cleared)))

    def _passes(self, loop: Loop) -> None:
        """A pass for each of the values that it is given. The choice is None afterwards if the loop goes on."""
        if isinstance(loop, tree.For):
            self.suite(f"for {self.writer.variable(loop.variable.name)} in {CHOICE}", loop.body)
        else:
            self.suite(f"for {CHOICE} in {CHOICE}", loop.body, f"if not ({self.condition(loop.test)}): break")
        self.add(f"else: {CHOICE} = None")

    def suite(self, header: str, body: Block, first: str = "") -> None:
        if self._is_choice:
            self.add(f"{header}: {CHOICE} = {self._branch}")
            self._branch += 1
        else:
            super().suite(header, body, first)


class Steps:
    def __init__(self, nest: Nest) -> None:
        self.nest, self.scope = nest, nest.scope
        self.all: list[Step] = []
        self.numbers: dict[Statement, int] = {}  # The first step of each statement. A `for` has its pass next.
        self.ends: dict[Statement, int] = {}  # The last step of each. That of a loop or a clause is a jump.
        self.bodies: dict[Statement, int] = {}  # The first step inside each loop or clause.
        self._breaks: list[tuple[Step, Loop]] = []
        self._add("jump", nest.loops[0])  # No entry may have the number 0.
        self._statement(nest.loops[0], nest.loops[0])
        for step, loop in self._breaks:
            step.targets = [self.ends[loop] + 1]
        self.finished = len(self.all)
        for step in self.all:
            step.targets = step.targets or [self.finished + 1]  # `return`

    def head(self, loop: Loop) -> int:
        return self.bodies[loop] - 1

    def in_bulk(self, loop: Loop) -> Step | None:
        """A step that makes many passes of an innermost loop, which spares the general code the cost of steps."""
        inside = self.all[self.head(loop) : self.ends[loop]]
        if any(
            each.role == "start" or isinstance(each.statement, Loop) or each.targets[0] > self.finished
            for each in inside[1:]
        ):
            return None
        reads, writes = set().union(*[each.reads for each in inside]), set().union(*[each.writes for each in inside])
        return Step("passes", loop, [self.head(loop), self.ends[loop] + 1], reads, writes, weight=0)

    def may_end_early(self, loop: Loop) -> bool:
        inside = self.all[self.bodies[loop] : self.ends[loop]]
        return any(each.role == "jump" and each.targets[0] > self.ends[loop] for each in inside)

    def _add(self, role: Any, statement: Statement, *parts: Any) -> Step:
        step = Step(role, statement, [len(self.all) + 1])
        nodes = [each for each in parts if each]
        scope, names = self.scope, list(tree.walk(nodes, tree.Name))
        cleared = cleared_names([statement], scope) if role == "run" else []
        written = [*assigned([statement]), *cleared, *{"ans"} & scope.variables] if role == "run" else []
        reads_all = not cleared and any(each in scope.callees and scope.callees[each].takes_workspace for each in names)
        read = scope.variables if reads_all else [each.name for each in names]
        step.writes = {root_named(name, scope) for name in written}
        step.reads = step.writes | {root_named(name, scope) for name in read}
        step.weight = _STEP + self.nest.weight(nodes)
        self.all.append(step)
        return step

    def _statement(self, statement: Statement, loop: Loop) -> None:
        self.numbers[statement] = len(self.all)
        if isinstance(statement, Loop):
            self._loop(statement)
        elif isinstance(statement, tree.If):
            choice = self._add("choose", statement, statement.subject, *[each.test for each in statement.clauses])
            jumps = [self._body(each, loop) for each in statement.clauses]
            choice.targets = [*[self.bodies[each] for each in statement.clauses], len(self.all)]
            for jump in jumps:
                jump.targets = [len(self.all)]
        elif isinstance(statement, tree.Jump):
            step = self._add("jump", statement)
            step.targets = [self.head(loop)] if statement.word == "continue" else []
            if statement.word == "break":
                self._breaks.append((step, loop))
        elif not isinstance(statement, tree.Comment):
            self._add("run", statement, statement)
        self.ends[statement] = len(self.all) - 1

    def _body(self, owner: Loop | tree.Clause, loop: Loop) -> Step:
        self.bodies[owner] = len(self.all)
        for statement in owner.body:
            self._statement(statement, loop)
        self.ends[owner] = len(self.all)
        return self._add("jump", owner)

    def _loop(self, loop: Loop) -> None:
        if isinstance(loop, tree.For):
            start, head = self._add("start", loop, loop.values), self._add("pass", loop)
            start.writes, head.writes = {("loop", loop)}, {("loop", loop), root_named(loop.variable.name, self.scope)}
            start.reads |= start.writes
            head.reads = head.writes
        else:
            head = self._add("choose", loop, loop.test)
        back = self._body(loop, loop)
        back.targets = [self.head(loop)]
        head.targets = [self.bodies[loop], len(self.all)]

    def code(self, step: Step) -> CodeType:
        """The general code of a step. Its lines are numbered on from the module's, so errors find their statements."""
        writer = _StepWriter(self.nest, step)
        port = self.nest.nests.port
        before = len(port.header) + len(port.body) + len(port.later)
        port.later += writer.lines
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", SyntaxWarning)
            text = "\n" * before + "\n".join(each.text for each in writer.lines)
            step.code = compile(text, f"<{port.name} as Python>", "exec")
        return step.code
