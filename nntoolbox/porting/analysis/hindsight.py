"""What a trial suggests about values that it did not see: in branches that it skipped, or for other data."""

from collections.abc import Hashable, Iterable, Mapping

from nntoolbox.porting.analysis.definitions import Definition, Definitions
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, MATRIX, PAGED, ROW, SCALAR, Kind, join_all
from nntoolbox.porting.analysis.places import pattern
from nntoolbox.porting.analysis.seen import GREW, SEVERAL, Seen
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name


class Hindsight:
    def __init__(self, scopes: Iterable[Definitions], seen: Mapping[Hashable, Seen]) -> None:
        self._seen = seen
        self._repeated: set[tree.Statement] = set()
        self.grown: dict[Definition, Kind] = {}  # Arrays, just after the loops that made them grow.
        # For each field or cell that was not reached, the like ones that were, and what else is put there.
        self.alike: dict[Expression, list[Expression]] = {}
        self.calls: dict[str, list[tree.Index]] = {}  # Those that were reached, by the name before the brackets.
        for each in scopes if seen else ():
            for call in tree.walk(each.scope.body, tree.Index):
                if isinstance(call.base, Name) and call in seen and seen[call].kind.class_name:
                    self.calls.setdefault(call.base.name, []).append(call)
            self._repeated.update(tree.walk(each.heads, tree.Assign))
            self.grown |= {at: kind for at, targets in each.exits.items() if (kind := self._fully_grown(targets))}
            self.alike |= self._alike_parts(each.scope.body)

    def _has_grown(self, target: Expression) -> bool:
        return target in self._seen and bool(self._seen[target].events & GREW)

    def _fully_grown(self, targets: list[Expression]) -> Kind | None:
        """Its last shape, and not those that it had on the way."""
        kind = join_all(self._seen[each, "after"].kind for each in targets if (each, "after") in self._seen)
        if not any(map(self._has_grown, targets)) or not kind.fits(FLAT | PAGED):
            return None
        largest = next((each for each in (PAGED, MATRIX, ROW | COLUMN) if kind.shape & each), kind.shape)
        return kind._replace(shape=kind.shape & largest)

    def _alike_parts(self, body: Block) -> dict[Expression, list[Expression]]:
        parts: list[Expression] = [each for each in tree.walk(body) if isinstance(each, tree.Field | tree.Brace)]
        alike: dict[Hashable, list[Expression]] = {}
        for each in parts:
            if each in self._seen and self._seen[each].kind.class_name and not self._seen[each].events & SEVERAL:
                alike.setdefault(pattern(each), []).append(each)
        for statement in tree.walk(body, tree.Assign):
            for target in statement.targets:
                if pattern(target) in alike and (target, "after") not in self._seen:
                    alike[pattern(target)].append(statement.value if len(statement.targets) == 1 else tree.Ignored())
        return {each: alike[pattern(each)] for each in parts if each not in self._seen and pattern(each) in alike}

    def when_longer(self, definition: Definition, shape: int) -> int:
        """What a loop appended to only once, it may append to again for other data."""
        target, value = definition.target, getattr(definition.statement, "value", None)
        if isinstance(target, Name) and isinstance(value, tree.Matrix):
            is_grown = any(tree.same(each, target) for row in value.rows for each in row)
            is_downward = len(value.rows) > 1
        elif isinstance(target, tree.Index) and isinstance(target.base, Name):
            is_fixed = [isinstance(each, tree.Colon | tree.Number) for each in target.arguments]
            is_grown = self._has_grown(target) and is_fixed in ([False], [False, True], [True, False])
            is_downward = is_fixed == [False, True]
        else:
            return 0
        longer = {SCALAR: COLUMN, ROW: MATRIX} if is_downward else {SCALAR: ROW, COLUMN: MATRIX}
        return longer.get(shape, 0) if is_grown and definition.statement in self._repeated else 0
