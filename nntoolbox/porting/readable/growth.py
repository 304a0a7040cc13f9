"""An assignment just past an array's end, as appending."""

from functools import cached_property

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, MATRIX, NOTHING, ROW, SCALAR, Kind
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Statement
from nntoolbox.porting.readable.forms import ARRAY, INT, ONE_D, SINGLE, TWO_D, only
from nntoolbox.porting.readable.numpy_brackets import is_empty_brackets
from nntoolbox.porting.readable.numpy_expressions import NumpyExpressions
from nntoolbox.porting.writing.code import ATOM, Code, as_list


def _is_end_plus_1(value: Expression) -> bool:
    if not isinstance(value, tree.Binary) or value.operator != "+":
        return False
    return isinstance(value.left, tree.End) and rules.literal(value.right) == 1


def _is_increment(statement: tree.Assign, name: str) -> bool:
    variable = Name(name)
    return tree.same([statement.targets, statement.value], [[variable], tree.Binary("+", variable, tree.Number(1.0))])


def _may_skip(statements: Block) -> bool:
    return any(each.word == "continue" for each in tree.walk(statements, tree.Jump))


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

    @cached_property
    def _blocks(self) -> dict[Statement, Block]:
        """The block that each statement stands in."""
        body = self.writer.scope.body
        inner = [getattr(each, part, []) for each in tree.walk(body, Statement) for part in ("body", "handler")]
        return {statement: block for block in (body, *inner) for statement in block}

    def _starts_empty(self, base: Name) -> bool:
        """Whether nothing else assigns it, but an `x = []` that runs once."""
        others = [each for each in self.kinds.reaching[base].leaves() if each.statement is not self.writer.here]
        return base.is_bound and all(
            is_empty_brackets(each.statement) and not self.writer.changes.is_in_loop(each.statement)
            if each.statement
            else each.origin == "unset"
            for each in others
        )

    def _counts_elements(self, base: Name, counter: Name) -> bool:
        """Whether the array starts empty, and gains one element each time that the counter goes up by 1."""
        here, reaching = self.writer.here, self.kinds.reaching
        if base not in reaching or counter not in reaching or not self._starts_empty(base):
            return False
        block, sources = self._blocks[here], [each.statement for each in reaching[counter].leaves()]
        if len(sources) != 1 or not isinstance(loop := sources[0], tree.For):
            return self._is_tally(counter, block)
        limits = [rules.literal(each) for each in getattr(loop.values, "limits", ())][:-1]
        outer = [each for each in self._blocks if isinstance(each, tree.For | tree.While)]
        is_once = not any(loop in tree.walk(each.body, tree.For) for each in outer)
        return loop.body is block and limits in ([1], [1, 1]) and is_once and not _may_skip(block[: block.index(here)])

    def _is_tally(self, counter: Name, block: Block) -> bool:
        here = self.writer.here
        steps = [each for each in block if isinstance(each, tree.Assign) and _is_increment(each, counter.name)]
        if len(steps) != 1:
            return False
        first, last = sorted((block.index(here), block.index(steps[0])))
        earlier = self.kinds.reaching[next(tree.walk([steps[0].value], Name))].leaves()
        others = [each.statement for each in earlier if each.statement is not steps[0]]
        if len(others) != 1 or not isinstance(start := others[0], tree.Assign) or self.writer.changes.is_in_loop(start):
            return False
        is_stepped_first = block[first] is steps[0]
        is_own = {each.statement for each in self.kinds.reaching[counter].leaves()} <= {steps[0], start}
        return (
            is_own and rules.literal(start.value) == (0 if is_stepped_first else 1) and not _may_skip(block[first:last])
        )

    def _follows(self, base: Name, subscript: Expression, axis: int | None) -> bool:
        if _is_end_plus_1(subscript):
            return base.may_exist and not self.kinds.may_be_unset(base)
        if isinstance(subscript, Name):
            return self._counts_elements(base, subscript)
        is_block = isinstance(subscript, tree.Range) and len(subscript.limits) == 2
        first = rules.literal(subscript.limits[0] if is_block and isinstance(subscript, tree.Range) else subscript)
        return first is not None and first - 1 == self._length_before(base, axis)

    def appended(self, target: tree.Index, value: Expression, code: Code) -> Code | None:
        """The whole new array, for `x(end + 1) = v`, `A(end + 1, :) = row` and their like."""
        base, given = target.base, self.kinds.of(value)
        if not isinstance(base, Name) or not given.is_double or not given.fits(FLAT & ~NOTHING):
            return None
        if base.may_exist and not self.kinds.of_target(target).is_double:
            return None
        if given.is_scalar:
            return self._with_scalar(base, target.arguments, code)
        axis = _axis_extended(target.arguments, given)
        if axis is None or not self._follows(base, target.arguments[axis], axis):
            return None
        return self._with_block(base, value, code, axis)

    def _with_scalar(self, base: Name, arguments: list[Expression], code: Code) -> Code | None:
        if len(arguments) == 2 and rules.literal(arguments[0]) == 1:
            arguments = arguments[1:]
        if len(arguments) != 1:
            return None
        if isinstance(arguments[0], tree.Range):
            return None if base.may_exist else self._filled(arguments[0], code)
        return self._with_element(base, arguments[0], code)

    def _with_element(self, base: Name, subscript: Expression, code: Code) -> Code | None:
        writer = self.writer
        if not self._follows(base, subscript, None):
            return None
        if not base.may_exist:
            return writer.np("array", as_list([code.text]), "dtype=float", form=ONE_D | SINGLE)
        if isinstance(subscript, Name):
            self._start_empty(base, "0")
            return writer.np("append", writer.variable(base.name), code.text, form=ONE_D | SINGLE)
        if not self.kinds.of(base).fits(ROW | SCALAR | NOTHING):
            return None
        start = writer.code(base)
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

    def _with_block(self, base: Name, value: Expression, code: Code, axis: int) -> Code | None:
        writer = self.writer
        if not base.may_exist:
            return Code(f"{code.within(ATOM)}.copy()", ATOM, code.form) if code.view_of else code._replace(flat="")
        if self.kinds.may_be_unset(base):
            length = self.kinds.seen[value].size[1 - axis] if writer.was_seen(value) else None
            if length is None or any(is_empty_brackets(each.statement) for each in writer.leaves(base)):
                return None
            self._start_empty(base, f"(0, {length})" if axis == 0 else f"({length}, 0)")
            return writer.np(
                ("vstack", "hstack")[axis], as_list([writer.variable(base.name), code.text]), form=TWO_D | SINGLE
            )
        if not writer.arrays.sized_if_empty([base, value], axis) or not only(writer.code(base).form, ARRAY):
            return None
        return writer.np(("vstack", "hstack")[axis], as_list([writer.text(base), code.text]), form=TWO_D)
