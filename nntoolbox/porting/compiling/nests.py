"""A nest: an outermost loop with the loops inside it. The general code counts its passes until it is hot."""

import math
import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from nntoolbox.matlab.language.workspace import WORDS_FOR_ALL
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.writing.expressions import Module
from nntoolbox.porting.writing.module import Translation
from nntoolbox.porting.writing.statements import StatementWriter

Loop = tree.For | tree.While
NODE, CALL = 0.5, 10  # The operations that a name or an operator counts for, and a call.
_FIRST_HOT = 2.5  # Times `hot`. The first nest of a run must also repay the importing of the kernel's writer.
_NO_VARIABLES = frozenset({*WORDS_FOR_ALL, "functions", "global"})  # As words of `clear`.
_DEEPEST = 12  # Python allows 20 blocks inside each other, and a kernel adds loops of its own.


@dataclass
class Thresholds:
    """Work is counted, never timed, so that a script always takes the same route.

    Its unit is one operation of the general code on numbers, which takes about a quarter of a microsecond.
    """

    hot: float = 100_000
    compiling: float = 1_100_000  # What it costs to import numba and compile the smallest kernel.
    compiling_again: float = 150_000  # And once numba is there.
    compiling_a_line: float = 5_000
    handover: float = 16  # Between a kernel and the general code, with no variables.


class Hot(BaseException):
    """Takes the general code out of all loops of a nest, from the start of a pass. `try` does not catch it."""


@dataclass
class Nests:
    """Those of one module."""

    module: Module
    thresholds: Thresholds
    all: list["Nest"] = field(default_factory=list)
    spent: float = 0  # On all hot loops, so that each can tell what the functions that it calls have cost.
    port: Translation = field(init=False)


class Nest:
    Hot, iter = Hot, iter  # For the general code, whose variables may have any name.

    def __init__(self, loop: Loop, writer: StatementWriter, nests: Nests) -> None:
        self.loops: list[Loop] = [each for each in tree.walk([loop], tree.Statement) if isinstance(each, Loop)]
        self.scope, self.writer, self.nests = writer.scope, writer, nests
        self.name = writer.names.fresh(f"_nest{len(nests.all)}")
        self.cold = nests.thresholds.hot  # The work that is left until it is hot.
        self.driver: Any = None
        self._spent = 0.0
        self._passes: Iterator[Any] = iter(())  # What is left of the outermost loop, if that is a `for`.
        self._count = 0
        nests.all.append(self)

    def begin(self, values: Iterable[Any]) -> Iterator[Any]:
        self._passes = iter(values)
        self._count = operator.length_hint(self._passes)
        return self._passes

    def _times_to_come(self) -> float:
        left = operator.length_hint(self._passes)
        return left / max(self._count - left, 1)

    def is_hot(self) -> bool:
        """Asked when `cold` has run out. Not if the loops that are running will be over too soon to gain."""
        thresholds = self.nests.thresholds
        if self.nests.spent or not thresholds.hot:
            return True
        self._spent += thresholds.hot
        needed = _FIRST_HOT * thresholds.hot
        if not any(map(_gains_uncompiled, self.loops)) and math.isfinite(thresholds.compiling):
            needed += thresholds.compiling
        if self._spent * max(1, *[each._times_to_come() for each in self.nests.all]) >= needed:
            return True
        self.cold = thresholds.hot
        return False

    def passes_name(self, loop: Loop) -> str:
        """The general code's iterator over what is left of a `for` loop."""
        return self.writer.names.fresh(f"{self.name}_{self.loops.index(loop)}")

    def warm_others(self) -> None:
        """A loop that calls a hot one makes few passes for the time that it takes, so it need not wait as long."""
        for nest in self.nests.all:
            if nest.scope is not self.scope and math.isfinite(nest.cold) and not nest.driver:
                nest.cold = min(nest.cold, 8 * nest.weight(nest.loops[0].body) + self.nests.thresholds.hot / 100)

    def weight(self, nodes: list[Any]) -> int:
        """The operations of one pass, apart from those of inner loops. A colon marks work on arrays."""
        total, waiting = 1.0, list(nodes)
        while waiting:
            if not isinstance(node := waiting.pop(), Loop | tree.Comment):
                total += CALL if isinstance(node, tree.Colon) or node in self.scope.callees else NODE
                waiting += tree.children(node)
        return round(total)

    def first_weight(self, loop: Loop) -> int:
        """Python's own operators on numbers take next to no time."""
        nodes = list(tree.walk(loop.body, tree.Expression))
        are_numbers = all(
            isinstance(each, tree.Name | tree.Number | tree.Binary) and each not in self.scope.callees for each in nodes
        ) and all(self.writer.kinds.of(each).is_scalar for each in nodes if isinstance(each, tree.Binary))
        return max(self.weight(loop.body) // 4, 1) if are_numbers else self.weight(loop.body)


def _gains_uncompiled(loop: Loop) -> bool:
    """Python gains only on an innermost loop that reads elements or makes calls, and has no work on arrays."""
    kinds = set(map(type, tree.walk(loop.body)))
    return tree.Index in kinds and kinds.isdisjoint({tree.For, tree.While, tree.Colon})


def _depth(statement: tree.Statement) -> int:
    inner = [_depth(each) for each in tree.children(statement) if isinstance(each, tree.Statement)]
    return max(inner, default=0) + isinstance(statement, Loop | tree.Try)


def cleared_names(body: tree.Block, scope: Scope) -> list[str]:
    """The variables of each `clear a b` that names only variables."""
    names: list[str] = []
    for statement in scope.cleared.keys() & tree.walk(body, tree.Evaluate) if scope.cleared else ():
        words = tree.literal_texts(tree.call_parts(statement.value)[1]) or ()  # type: ignore[attr-defined]
        if (scope.variables - _NO_VARIABLES - scope.shared.keys()).issuperset(words):
            names += words
    return sorted(names)


def may_become_hot(loop: Loop, scope: Scope, depth: int) -> bool:
    """Not where its variables can come and go unseen. The loops inside it may still become hot by themselves."""
    if "nested" in scope.shared.values() or depth + _depth(loop) > _DEEPEST:
        return False
    plain_clears = {
        tree.call_parts(each.value)[0] for each in tree.walk([loop], tree.Evaluate) if cleared_names([each], scope)
    }
    for node in tree.walk([loop]):
        callee = None if node in plain_clears else scope.callees.get(node)
        if callee and (callee.has("creates", "clears") or (callee.takes_workspace and scope.callee)):
            return False
        if isinstance(node, tree.For) and node.variable.name in cleared_names(node.body, scope):
            return False
        if isinstance(node, tree.Try) and any(isinstance(each, Loop | tree.Jump) for each in tree.walk([node])):
            return False
    return True
