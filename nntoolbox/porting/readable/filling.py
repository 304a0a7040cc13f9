"""How long a run of statements makes an array that it fills part by part, and whether that shows before the end."""

from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.places import first_key, is_same_place
from nntoolbox.porting.analysis.scope import assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Statement
from nntoolbox.porting.readable.lengths import Length, Lengths, is_known, unknown
from nntoolbox.porting.readable.symbolic_counts import Polynomial
from nntoolbox.porting.readable.variables import VariableWriter

_MOST_STARTING_VALUES = 4  # As in `y(1) = 0; y(2) = 0; for k = 3:n`.


def subscripts_of(fill: tree.Assign) -> list[Expression]:
    return getattr(fill.targets[0], "arguments", [])


def jumps_from(body: Block) -> set[str]:
    """The words of the jumps that leave these statements."""
    words = set()
    for statement in body:
        inner = jumps_from([each for each in tree.children(statement) if isinstance(each, Statement)])
        words |= inner & {"return"} if isinstance(statement, tree.For | tree.While) else inner
        words |= {statement.word} if isinstance(statement, tree.Jump) else set()
    return words


def _covers(first: Polynomial, second: Polynomial, is_of_loop: bool) -> bool:
    """A loop is taken to go past the few values that start it off. If it does not, NumPy raises an error."""
    few = range(_MOST_STARTING_VALUES + 1 if is_of_loop else 2)
    return (first - second).is_never_negative or (first.number is None and second.number in few)


class Filling:
    """`region` is a run of statements in one block, and `first` the first of them all that makes the array grow."""

    def __init__(self, writer: VariableWriter, first: tree.Assign, region: Block, point: Statement) -> None:
        self.writer, self.kinds, self.changes = writer, writer.kinds, writer.changes
        self.first, self.region, self.lengths = first, region, Lengths(writer, point)
        assert isinstance(first.targets[0], tree.Index)
        self.base = first.targets[0].base
        self.statements: Block = list(tree.walk(region, Statement))
        self.fills = [each for each in self.statements if isinstance(each, tree.Assign) and self._is_fill(each)]
        self.is_unset = False  # At the start. Where MATLAB would leave no variable at all, any length will do.
        self._done: dict[int, int] = {}  # By axis, the position in the text after which its length is final.

    def _is_fill(self, statement: tree.Assign) -> bool:
        [target, *others] = statement.targets
        if others or tree.is_deletion(statement) or not isinstance(target, tree.Index):
            return False
        if not is_same_place(target.base, self.base) or len(target.arguments) != len(subscripts_of(self.first)):
            return False
        given, wanted = self.kinds.of(statement.value), self.kinds.of(self.first.value)
        is_alike = given.class_name == wanted.class_name or (wanted.is_double and given.is_real)
        return is_alike and statement not in self.writer.module.kept

    def _around(self, statement: Statement) -> Block:
        """The statements of the region that enclose it, the innermost first."""
        order, last = self.changes.order, self.changes.last_within
        return [each for each in self.statements[::-1] if order[each] < order[statement] <= last[each]]

    def _limits(self, loop: tree.For) -> tuple[Polynomial, Polynomial, Polynomial] | None:
        """Its first value, step and last value. Only the last may depend on another counter."""
        limits = getattr(loop.values, "limits", [])
        if not limits:
            return None
        first, last = self.lengths.count(limits[0]), self.lengths.count(limits[-1])
        if last is None and self.kinds.of(limits[-1]).is_number and self.lengths.is_fixed(limits[-1]):
            last = self.lengths.fixed_count(limits[-1])
        step = self.lengths.count(limits[1]) if len(limits) == 3 else Polynomial.of(1)
        if not (first and step and last and is_known(first) and is_known(step)):
            return None
        counters = [Polynomial.of(self._counter(each)) for each in self._around(loop) if isinstance(each, tree.For)]
        is_triangle = first.number == step.number == 1 and last in counters
        return (first, step, last) if is_known(last) or is_triangle else None

    def _counter(self, loop: tree.For) -> str:
        return unknown(self.kinds.made[loop.variable]) if loop.variable in self.kinds.made else ""

    def _extremes(self, loop: tree.For) -> tuple[Polynomial, Polynomial] | None:
        """The least and the greatest value of a counter, if it takes them all."""
        may_stop = loop.variable.name in assigned(loop.body) or {"break", "return"} & jumps_from(loop.body)
        if may_stop or not (limits := self._limits(loop)):
            return None
        first, step, last = limits
        if step.number in (1, -1):
            return (first, last) if step.number == 1 else (last, first)
        passes = Polynomial.of(f"len(range({(first - 1).text}, {last.text}, {step.text}))")
        return (first, first + (passes - 1) * step) if step.is_never_negative else None

    def _top(self, fill: tree.Assign, axis: int) -> tuple[Polynomial, Statement] | None:
        """The greatest subscript that a fill uses, and the statement by whose end it has."""
        subscript = subscripts_of(fill)[axis]
        reached_by: Statement = fill
        match subscript:
            case tree.Range([_, last]):
                subscript = last
        top = self.lengths.count(subscript)
        for loop in self._around(fill):
            if top and isinstance(loop, tree.For) and (counter := self._counter(loop)) in top.factors:
                (slope, rest), extremes = top.split(counter), self._extremes(loop)
                is_steady = slope.is_never_negative or (slope * -1).is_never_negative
                if not extremes or not is_steady or counter in slope.factors:
                    return None
                top, reached_by = slope * extremes[slope.is_never_negative] + rest, loop
        return (top, reached_by) if top and is_known(top) else None

    def _always(self, body: Block, fills: list[tree.Assign]) -> bool:
        for statement in body:
            if statement in fills:
                return True
            if isinstance(statement, tree.For) and self._is_entered(statement) and self._always(statement.body, fills):
                return True
            clauses = getattr(statement, "clauses", [])
            if clauses and clauses[-1].test is None and all(self._always(each.body, fills) for each in clauses):
                return True
            if jumps_from([statement]):
                return False
        return False

    def _is_entered(self, loop: tree.For) -> bool:
        """Whether it has a pass for any sensible data, or else it does no harm to suppose so."""
        if not (self._limits(loop) or self.lengths.is_fixed(loop.values)):
            return False
        first, *_, last = [rules.literal(each) for each in getattr(loop.values, "limits", [loop.values] * 2)]
        if self.is_unset or (first == 1 and any(tree.same(each, loop.variable) for each in subscripts_of(self.first))):
            return True
        is_steady = Lengths(self.writer, self.changes.outermost_loop[loop]).is_fixed(loop.values)
        return is_steady and (first, last) != (None, None)

    def _holding(self, reached_by: Statement, done: int) -> Block:
        """What must run: if skipping it leaves no variable, only the shortest run with every fill until `done`."""
        order, last = self.changes.order, self.changes.last_within
        start, end = order[self.fills[0]], self.changes.last_change[root_of(self.base)]
        for holder in (reached_by, *self._around(reached_by)) if self.is_unset else ():
            block = self.changes.blocks.get(holder)
            if block and order[block[0]] <= start and end <= last[block[-1]]:
                return [each for each in block if start <= last[each] and order[each] <= done]
        return self.region

    def _has_stayed_inside(self, fill: tree.Assign) -> bool:
        return fill.targets[0] in self.kinds.seen and not self.writer.events(fill.targets[0]) & seen.GREW

    def longest(self, axis: int) -> Length:
        """The final length along an axis."""
        tops = {each: self._top(each, axis) for each in self.fills}
        found = {each: top for each, top in tops.items() if top}
        growing = [each for each in self.fills if not self._has_stayed_inside(each)]
        if not all(each in found for each in growing):
            return None
        for fill in growing:
            top, reached_by = found[fill]
            if all(_covers(top, found[other][0], reached_by is not fill) for other in growing):
                ends = [self.changes.last_within[found[each][1]] for each in growing if found[each][0] == top]
                self._done[axis] = max(ends)
                body = self._holding(reached_by, max(ends))
                is_early = [each for each in found if self.changes.order[each] <= max(ends)]
                return top if self._always(body, [each for each in is_early if found[each][0] == top]) else None
        return None

    def taken_whole(self, axis: int) -> Length:
        """The length along a `:`, as the first fill's value gives it."""
        self._done[axis] = -1
        value = self.first.value
        wide = [at for at, each in enumerate(subscripts_of(self.first)) if not self.kinds.of(each).is_number]
        found = self.lengths.size(value) if wide == [axis] else self.lengths.along(value, wide.index(axis))
        return found if is_known(found) else None

    def is_unseen(self) -> bool:
        """Whether nothing replaces the array, or depends on a length before it is final. Ask for the lengths first."""
        name, key, scope = root_of(self.base), first_key(self.base), self.writer.scope
        for statement in self.statements:
            targets = [each for each in getattr(statement, "targets", ()) if root_of(each) == name]
            is_replaced = any(isinstance(each, Name) or is_same_place(each, self.base) for each in targets)
            is_replaced |= bool(targets) and isinstance(statement, tree.Assign) and tree.is_deletion(statement)
            if is_replaced or name in (*scope.cleared.get(statement, ()), *scope.loaded.get(statement, ())):
                return False
            if self.changes.order[statement] <= max(self._done.values()):
                is_changed = any(key is None or first_key(each) in (key, None) for each in targets)
                is_shown = bool(targets) and getattr(statement, "echoes", False)
                if (is_changed and statement not in self.fills) or is_shown or self._looks_at_size(statement):
                    return False
        return self.fills[:1] == [self.first]

    def _looks_at_size(self, statement: Statement) -> bool:
        parts = list(tree.walk([each for each in tree.children(statement) if isinstance(each, Expression)]))
        at, key = self.changes.order[statement], first_key(self.base)
        if any(
            callee.takes_workspace and callee.has("calls", "writes")
            for each in parts
            if (callee := self.kinds.callee(each))
        ):
            return True
        harmless = [each for each in parts if self._picks_settled(each, at)]
        harmless += [
            each for each in parts if key and isinstance(each, tree.Field) and first_key(each) not in (key, None)
        ]
        roots = [tree.root_and_steps(each)[0] for each in harmless]
        return any(isinstance(each, Name) and each.name == root_of(self.base) and each not in roots for each in parts)

    def _picks_settled(self, part: Expression, at: int) -> bool:
        if not isinstance(part, tree.Index) or not is_same_place(self.base, part.base):
            return False
        is_open = [isinstance(each, tree.Colon) or any(tree.walk([each], tree.End)) for each in part.arguments]
        return len(is_open) == len(self._done) and all(at > self._done[axis] for axis in self._done if is_open[axis])
