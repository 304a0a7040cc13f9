"""A nest: an outermost loop with the loops inside it. The general code counts its passes until it is hot."""

import math
from dataclasses import dataclass, field
from typing import Any

from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.writing.expressions import Module
from nntoolbox.porting.writing.module import Translation
from nntoolbox.porting.writing.statements import StatementWriter

Loop = tree.For | tree.While
NODE, CALL = 0.5, 10  # The operations that a name or an operator counts for, and a call.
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
        nests.all.append(self)

    def passes_name(self, loop: Loop) -> str:
        """The general code's iterator over what is left of a `for` loop."""
        return self.writer.names.fresh(f"{self.name}_{self.loops.index(loop)}")

    def warm_others(self) -> None:
        """A loop that calls a hot one makes few passes for the time that it takes, so it need not wait as long."""
        for nest in self.nests.all:
            if nest.scope is not self.scope and math.isfinite(nest.cold) and not nest.driver:
                nest.cold = min(nest.cold, 8 * weight(nest.loops[0].body, nest.scope) + self.nests.thresholds.hot / 100)


def weight(nodes: list[Any], scope: Scope) -> int:
    """The operations of one pass, apart from those of inner loops. A colon marks work on arrays."""
    total, waiting = 1.0, list(nodes)
    while waiting:
        if not isinstance(node := waiting.pop(), Loop | tree.Comment):
            total += CALL if isinstance(node, tree.Colon) or node in scope.callees else NODE
            waiting += tree.children(node)
    return round(total)


def _depth(statement: tree.Statement) -> int:
    inner = [_depth(each) for each in tree.children(statement) if isinstance(each, tree.Statement)]
    return max(inner, default=0) + isinstance(statement, Loop | tree.Try)


def may_become_hot(loop: Loop, scope: Scope, depth: int) -> bool:
    """Not where its variables can come and go unseen. The loops inside it may still become hot by themselves."""
    if "nested" in scope.shared.values() or depth + _depth(loop) > _DEEPEST:
        return False
    for node in tree.walk([loop]):
        if (callee := scope.callees.get(node)) and (callee.has("creates", "clears") or callee.takes_workspace):
            return False
        if isinstance(node, tree.Try) and any(isinstance(each, Loop | tree.Jump) for each in tree.walk([node])):
            return False
    return True
