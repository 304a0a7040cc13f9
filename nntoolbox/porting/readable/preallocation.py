"""An array that a loop fills element by element, made whole before the loop, as a NumPy user would."""

from typing import NamedTuple

from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.kinds import FLAT, ROW, SCALAR
from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement
from nntoolbox.porting.readable.numpy_brackets import is_empty_brackets


class Length(NamedTuple):
    """The last value of a loop plus `offset`, or with no loop just `offset`."""

    limit: Expression | None
    offset: int


class Allocation(NamedTuple):
    name: str
    lengths: list[Length]
    class_name: str
    fills: list[tree.Assign]
    start: Name | None  # The variable as it reaches the loop, if it is a row that the loop makes longer.


def _counter(subscript: Expression) -> tuple[str, int] | None:
    """The name and the number in `k` or `k + 1`."""
    if isinstance(subscript, tree.Binary) and subscript.operator in ("+", "-"):
        number, inner = rules.literal(subscript.right), _counter(subscript.left)
        if inner and number is not None and number % 1 == 0:
            return inner[0], inner[1] + int(number if subscript.operator == "+" else -number)
    return (subscript.name, 0) if isinstance(subscript, Name) and subscript.role is Role.VARIABLE else None


class Preallocation:
    """It is exact where every pass assigns its element, and nothing in the loop looks at the array's size."""

    def __init__(self, scope: Scope, kinds: Inference) -> None:
        self.kinds, self.definitions = kinds, kinds.definitions[scope]
        self.before: dict[Statement, list[Allocation]] = {}
        self.filled: dict[Statement, Allocation] = {}
        self._rows: set[Definition] = set()  # The heads of earlier loops, before which a row was made.
        self._search(scope.body, [])

    def _search(self, body: Block, around: list[tuple[Statement, Block]]) -> None:
        for statement in body:
            if isinstance(statement, tree.Assign) and statement not in self.filled:
                self._consider(statement, [each for each, _ in around])
            for part in [statement, *getattr(statement, "clauses", ())]:
                for block in (getattr(part, "body", []), getattr(part, "handler", [])):
                    self._search(block, [*around, (statement, block)])

    def _consider(self, statement: tree.Assign, around: list[Statement]) -> None:
        [target, *others] = statement.targets
        if (
            others
            or not isinstance(target, tree.Index)
            or target.base not in self.kinds.reaching
            or tree.is_deletion(statement)
        ):
            return
        assert isinstance(target.base, Name)
        name, loops = target.base.name, [each for each in around if isinstance(each, tree.For | tree.While)]
        grows = (
            self.kinds.seen[target].events & seen.GREW
            if target in self.kinds.seen
            else self.kinds.may_be_unset(target.base)
        )
        for loop in loops if grows else ():
            starts = self.definitions.before[loop][name].leaves(self._rows)
            is_new = all(each.origin == "unset" or is_empty_brackets(each.statement) for each in starts)
            if (is_new or self._is_row(starts, target)) and (
                found := self._planned(target, around[around.index(loop) :])
            ):
                found = found._replace(start=None if is_new else target.base)
                self.before.setdefault(loop, []).append(found)
                self.filled.update(dict.fromkeys(found.fills, found))
                if len(found.lengths) == 1 and found.class_name == "double":
                    self._rows.add(self.definitions.heads[loop][name])
                return

    def _is_row(self, starts: list[Definition], target: tree.Index) -> bool:
        kinds = [self.kinds.of_definition(each) for each in starts if each not in self._rows]
        return len(target.arguments) == 1 and all(each.is_double and each.fits(ROW | SCALAR) for each in kinds)

    def _is_fill(self, statement: tree.Assign, model: tree.Index) -> bool:
        """Whether it puts real numbers into the array, with as many subscripts as `model`."""
        [target, *others] = statement.targets
        if others or tree.is_deletion(statement) or not isinstance(target, tree.Index):
            return False
        kind = self.kinds.of_target(target)
        is_alike = (
            len(target.arguments) == len(model.arguments) and kind.class_name == self.kinds.of_target(model).class_name
        )
        is_real = kind.is_real and kind.fits(FLAT) and self.kinds.of(statement.value).is_real
        return isinstance(target.base, Name) and is_alike and is_real

    def _planned(self, model: tree.Index, around: list[Statement]) -> Allocation | None:
        """`around` are the statements that enclose `model`, from the loop before which the array would be made."""
        name, loop = root_of(model), around[0]
        fills = [each for each in tree.walk([loop], tree.Assign) if name in map(root_of, each.targets)]
        if not 0 < len(model.arguments) < 3 or not all(self._is_fill(each, model) for each in fills):
            return None
        lengths = [self._length(axis, fills, around) for axis in range(len(model.arguments))]
        found = [each for each in lengths if each]
        if len(found) < len(lengths) or not any(each.limit for each in found) or not self._is_unseen(name, loop, found):
            return None
        return Allocation(name, found, self.kinds.of_target(model).class_name, fills, None)

    def _length(self, axis: int, fills: list[tree.Assign], around: list[Statement]) -> Length | None:
        targets = [each.targets[0] for each in fills]
        subscripts = [tree.call_parts(each)[1][axis] for each in targets]
        numbers = [number for each in subscripts if (number := rules.literal(each)) is not None]
        if len(numbers) == len(subscripts):
            return Length(None, int(max(numbers)))
        if not all(tree.same(each, subscripts[0]) for each in subscripts):
            return None
        if isinstance(subscripts[0], tree.Colon):
            sizes = {
                self.kinds.seen[each, "after"].size[axis] for each in targets if (each, "after") in self.kinds.seen
            }
            return Length(None, size) if len(sizes) == 1 and (size := sizes.pop()) else None
        return self._counted(subscripts[0], fills, around)

    def _counted(self, subscript: Expression, fills: list[tree.Assign], around: list[Statement]) -> Length | None:
        name, offset = _counter(subscript) or ("", 0)
        loops = [each for each in around if isinstance(each, tree.For) and each.variable.name == name]
        if not loops or not self._runs_through(loops[-1], around[0]) or not _always_assigns(loops[-1].body, fills):
            return None
        assert isinstance(loops[-1].values, tree.Range)
        return Length(loops[-1].values.limits[-1], offset)

    def _runs_through(self, counting: tree.For, outer: Statement) -> bool:
        """Whether it counts in steps of 1 up to a number that is known before `outer` starts."""
        values = counting.values
        if not isinstance(values, tree.Range) or [rules.literal(each) for each in values.limits[1:-1]] not in ([], [1]):
            return False
        if any(tree.walk(counting.body, tree.Jump)) or counting.variable.name in assigned(counting.body):
            return False
        last, changed = values.limits[-1], set(assigned([outer]))
        callees = [callee for each in tree.walk([last]) if (callee := self.kinds.callee(each))]
        is_pure = all(each.declared and not each.declared.effects for each in callees)
        names = [each for each in tree.walk([last], Name) if each.role is not Role.FUNCTION]
        is_fixed = all(each.name not in changed and each in self.kinds.reaching for each in names)
        return self.kinds.of(last).is_number and is_pure and is_fixed

    def _is_unseen(self, name: str, loop: Statement, lengths: list[Length]) -> bool:
        """Whether the loop reads only single elements along each dimension that it fills."""
        indexes = [
            each for each in tree.walk([loop], tree.Index) if isinstance(each.base, Name) and each.base.name == name
        ]
        if len(indexes) != sum(each.name == name for each in tree.walk([loop], Name)):
            return False
        commands = set(tree.walk([loop], tree.Evaluate))
        if any(each.name == name and each.statement in commands for each in self.definitions.all):  # `clear` or `load`.
            return False
        if any(each.echoes and name in map(root_of, each.targets) for each in tree.walk([loop], tree.Assign)):
            return False
        for index in indexes:
            if len(index.arguments) != len(lengths):
                return False
            along = [each for each, length in zip(index.arguments, lengths) if length.limit]
            if any(tree.walk(along, tree.End)) or any(isinstance(each, tree.Colon) for each in along):
                return False
        return True


def _always_assigns(body: Block, fills: list[tree.Assign]) -> bool:
    for statement in body:
        if statement in fills or (isinstance(statement, tree.For) and _always_assigns(statement.body, fills)):
            return True
        is_complete = isinstance(statement, tree.If) and bool(statement.clauses) and statement.clauses[-1].test is None
        if is_complete and all(_always_assigns(each.body, fills) for each in getattr(statement, "clauses", ())):
            return True
    return False
