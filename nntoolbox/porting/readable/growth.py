"""An assignment just past an array's end, as appending."""

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.changes import own_targets
from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, MATRIX, NOTHING, ROW, SCALAR, Kind
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Statement
from nntoolbox.porting.readable.bounds import stays_inside
from nntoolbox.porting.readable.filling import jumps_from
from nntoolbox.porting.readable.forms import INT, ONE_D, SINGLE, TWO_D
from nntoolbox.porting.readable.lengths import Lengths, is_known
from nntoolbox.porting.readable.numpy_brackets import empty_size, is_empty_brackets
from nntoolbox.porting.readable.numpy_expressions import NumpyExpressions
from nntoolbox.porting.writing.code import ATOM, Code, as_list


def _is_end_plus_1(value: Expression) -> bool:
    if not isinstance(value, tree.Binary) or value.operator != "+":
        return False
    return isinstance(value.left, tree.End) and rules.literal(value.right) == 1


def _is_increment(statement: Statement, name: str) -> bool:
    variable = Name(name)
    if not isinstance(statement, tree.Assign):
        return False
    return tree.same([statement.targets, statement.value], [[variable], tree.Binary("+", variable, tree.Number(1.0))])


def _axis_extended(arguments: list[Expression], given: Kind) -> int | None:
    """0 for `A(i, :) = row` and 1 for `A(:, j) = column`. With a range, it may be several."""
    colons = [isinstance(each, tree.Colon) for each in arguments]
    if colons not in ([False, True], [True, False]):
        return None
    axis = colons.index(False)
    shapes = (MATRIX, (COLUMN, ROW)[axis]) if isinstance(arguments[axis], tree.Range) else ((ROW, COLUMN)[axis],)
    return axis if given.shape in shapes else None


class Growth:
    def __init__(self, writer: NumpyExpressions) -> None:
        self.writer, self.kinds = writer, writer.kinds

    def _length_before(self, base: Name, axis: int | None) -> int | None:
        """Along an axis, or of a row, where the statement runs once and the text shows the subscript."""
        if not base.may_exist:
            return 0
        if self.writer.changes.is_in_loop(self.writer.here) or self.writer.scope.callee or self.kinds.is_guess(base):
            return None
        rows, columns, *_ = self.kinds.seen[base].size
        return (columns if rows in (0, 1) else None) if axis is None else (rows, columns)[axis]

    def _is_next(self, base: Name, subscript: Expression, axis: int | None) -> bool:
        """Whether a counter is always just past the end: it starts there, and both go up by 1 together."""
        counter, offset = subscript, 0.0
        if isinstance(subscript, tree.Binary) and subscript.operator == "+" and rules.literal(subscript.right):
            counter, offset = subscript.left, rules.literal(subscript.right) or 0
        if not isinstance(counter, Name) or not {base, counter} <= self.kinds.reaching.keys():
            return False
        changes = self.writer.changes
        holders = [each for each in changes.order if isinstance(each, tree.For | tree.While) and self._is_in(each)]
        for loop in holders[::-1]:
            if (first := self._first_count(counter, loop)) is not None:
                starts = self.writer.definitions.before[loop][base.name].leaves()
                return self._only_grows_here(base, loop) and all(
                    self._length_of(each, axis) == first + offset - 1 for each in starts
                )
        return False

    def _is_in(self, loop: Statement, statement: Statement | None = None) -> bool:
        changes = self.writer.changes
        return changes.order[loop] < changes.order[statement or self.writer.here] <= changes.last_within[loop]

    def _first_count(self, counter: Name, loop: tree.For | tree.While) -> float | None:
        """Its value when the statement first runs, if it is 1 more each further time within the loop."""
        here = self.writer.here
        block = self.writer.changes.blocks[here]
        steps = [each for each in tree.walk(loop.body, Statement) if counter.name in own_targets(each)]
        if isinstance(loop, tree.For) and loop.variable.name == counter.name:
            first, *step = [rules.literal(each) for each in getattr(loop.values, "limits", [loop] * 2)][:-1]
            is_steady = step in ([], [1]) and not steps and loop.body is block
            return first if is_steady and "continue" not in jumps_from(block[: block.index(here)]) else None
        if len(steps) != 1 or steps[0] not in block or not _is_increment(steps[0], counter.name):
            return None
        early, late = sorted((block.index(here), block.index(steps[0])))
        [start, *others] = self.writer.definitions.before[loop][counter.name].leaves()
        if others or not isinstance(start.target, Name) or jumps_from(block[early:late]) - self._final_jumps(loop):
            return None
        first = rules.literal(getattr(start.statement, "value", counter))
        return None if first is None else first + (block[early] is steps[0])

    def _final_jumps(self, loop: Statement) -> set[str]:
        """Those after which the loop makes no further pass."""
        inner = [each for each in tree.walk([loop], Statement) if isinstance(each, tree.For | tree.While)][1:]
        return {"return"} if any(map(self._is_in, inner)) else {"return", "break"}

    def _only_grows_here(self, base: Name, loop: Statement) -> bool:
        for each in self.writer.definitions.all:
            is_other = each.name == base.name and each.statement not in (None, self.writer.here)
            if is_other and self._is_in(loop, each.statement):
                is_part = isinstance(each.target, tree.Index) and not tree.is_deletion(each.statement)  # type: ignore[arg-type]
                if not is_part or not stays_inside(each.target, self.writer):  # type: ignore[arg-type]
                    return False
        return True

    def _length_of(self, start: Definition, axis: int | None) -> int | None:
        """If it is 0 or 1."""
        if (start.origin == "unset" and not start.statement) or is_empty_brackets(start.statement):
            return 0
        kind = self.kinds.of_definition(start)
        return 1 if kind.is_double and kind.fits(SCALAR | {None: 0, 0: ROW, 1: COLUMN}[axis]) else None

    def _follows(self, base: Name, subscript: Expression, axis: int | None) -> bool:
        if _is_end_plus_1(subscript):
            return base.may_exist and not self.kinds.may_be_unset(base)
        if isinstance(subscript, Name | tree.Binary):
            return base.is_bound and self._is_next(base, subscript, axis)
        is_block = isinstance(subscript, tree.Range) and len(subscript.limits) == 2
        first = rules.literal(subscript.limits[0] if is_block and isinstance(subscript, tree.Range) else subscript)
        return first is not None and first - 1 == self._length_before(base, axis)

    def appended(self, target: tree.Index, value: Expression, code: Code) -> Code | None:
        """The whole new array, for `x(end + 1) = v`, `A(end + 1, :) = row` and their like."""
        base, given = target.base, self.kinds.of(value)
        if not isinstance(base, Name) or not given.is_double or not given.fits(FLAT & ~NOTHING):
            return None
        if base.may_exist and base.name in self.writer.asked_for:
            return None
        if base.may_exist and not self.kinds.of_target(target).is_double:
            return None
        if given.is_scalar:
            return self._with_scalar(base, target.arguments, value, code)
        axis = _axis_extended(target.arguments, given)
        if axis is None or not self._follows(base, target.arguments[axis], axis):
            return None
        return self._with_block(base, value, code, axis)

    def _with_scalar(self, base: Name, arguments: list[Expression], value: Expression, code: Code) -> Code | None:
        if len(arguments) == 2 and rules.literal(arguments[0]) == 1:
            arguments = arguments[1:]
        elif len(arguments) == 2 and (rules.literal(arguments[1]) == 1 or isinstance(arguments[1], tree.Colon)):
            return self._in_column(base, arguments[0], value, code)
        if len(arguments) != 1:
            return None
        if isinstance(arguments[0], tree.Range):
            return None if base.may_exist else self._filled(arguments[0], code)
        return self._with_element(base, arguments[0], code)

    def _in_column(self, base: Name, subscript: Expression, value: Expression, code: Code) -> Code | None:
        """`x(k, 1) = v`, where that is the only column."""
        is_column = self.writer.was_seen(base) and self.kinds.of(base).fits(COLUMN | SCALAR | NOTHING)
        return self._with_block(base, value, code, 0) if is_column and self._follows(base, subscript, 0) else None

    def _with_element(self, base: Name, subscript: Expression, code: Code) -> Code | None:
        writer = self.writer
        if not self._follows(base, subscript, None):
            return None
        if not base.may_exist:
            return writer.np("array", as_list([code.text]), "dtype=float", form=ONE_D | SINGLE)
        if self.kinds.may_be_unset(base):
            self._start_empty(base, "0")
        elif not self.kinds.of(base).fits(ROW | SCALAR | NOTHING):
            return self._with_block(base, None, code, 0) if self.kinds.of(base).shape == COLUMN else None
        writer.arrays.start_flat(base)
        start = writer.read(base)
        start = writer.operators.as_float(start) if start.form & code.form & INT else start
        return writer.np("append", start.text, code.text, form=ONE_D | SINGLE)

    def _filled(self, subscript: Expression, code: Code) -> Code | None:
        """`x(1:n) = v` for a new x."""
        limits = getattr(subscript, "limits", [])
        if len(limits) != 2 or rules.literal(limits[0]) != 1 or not self.writer.is_whole(limits[1]):
            return None
        return self.writer.np("full", self.writer.count(limits[1]).text, code.text, "dtype=float", form=ONE_D | SINGLE)

    def _start_empty(self, base: Name, size: str) -> None:
        """In place of the None that a variable starts as, where a loop will make it."""
        self.writer.read_names.add(base.name)
        self.writer.module.new_arrays.setdefault(self.writer.scope, {})[base.name] = size

    def _with_block(self, base: Name, value: Expression | None, code: Code, axis: int) -> Code | None:
        """With no `value`, `code` is one more element for a column."""
        writer = self.writer
        if not base.may_exist:
            return Code(f"{code.within(ATOM)}.copy()", ATOM, code.form) if code.view_of else code._replace(flat=None)
        texts, stack = [writer.read(base).text, code.text], ("vstack", "hstack")[axis]
        if value and self.kinds.may_be_unset(base):
            starts = [each for each in writer.changes.order if base.name in each.unset]
            if len(starts) != 1 or any(is_empty_brackets(each.statement) for each in writer.leaves(base)):
                return None
            length = Lengths(writer, starts[0]).along(value, 1 - axis)
            self._start_empty(base, empty_size(length.text, axis) if length and is_known(length) else "(0, 0)")
            listed = as_list(texts) if is_known(length) else writer.arrays.without_blanks(texts, [True, False])
            return writer.np(stack, listed, form=TWO_D | SINGLE)
        if value is None:
            return writer.np(stack, as_list(texts), form=TWO_D)
        return writer.arrays.stack([[base], [value]] if axis == 0 else [[base, value]], texts, axis)
