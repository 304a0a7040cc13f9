"""An assignment just past an array's end, as appending."""

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, MATRIX, NOTHING, ROW, SCALAR
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name
from nntoolbox.porting.readable.forms import ARRAY, INT, ONE_D, SINGLE, TWO_D, only
from nntoolbox.porting.readable.numpy_expressions import NumpyExpressions
from nntoolbox.porting.writing.code import ATOM, Code, as_list


def _is_end_plus_1(value: Expression) -> bool:
    is_sum = isinstance(value, tree.Binary) and value.operator == "+"
    return is_sum and isinstance(getattr(value, "left", None), tree.End) and rules.literal(value.right) == 1  # type: ignore[attr-defined]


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

    def _follows(self, base: Name, subscript: Expression, axis: int | None) -> bool:
        if _is_end_plus_1(subscript):
            return base.may_exist and not self.kinds.may_be_unset(base)
        is_block = isinstance(subscript, tree.Range) and len(subscript.limits) == 2
        first = rules.literal(subscript.limits[0] if is_block and isinstance(subscript, tree.Range) else subscript)
        return first is not None and first - 1 == self._length_before(base, axis)

    def appended(self, target: tree.Index, value: Expression, code: Code) -> Code | None:
        """The whole new array, for `x(end + 1) = v`, `A(end + 1, :) = row` and their like."""
        base, arguments, given = target.base, target.arguments, self.kinds.of(value)
        if not isinstance(base, Name) or not given.is_double or not given.fits(FLAT & ~NOTHING):
            return None
        if base.may_exist and not self.kinds.of(base).is_double:
            return None
        if len(arguments) == 2 and rules.literal(arguments[0]) == 1 and given.is_scalar:
            arguments = arguments[1:]
        if len(arguments) == 1 and given.is_scalar and not isinstance(arguments[0], tree.Range):
            return self._with_element(base, arguments[0], code)
        colons = [isinstance(each, tree.Colon) for each in arguments]
        if colons not in ([False, True], [True, False]) or given.is_scalar:
            return None
        axis = colons.index(False)
        wanted = MATRIX if isinstance(arguments[axis], tree.Range) else (ROW, COLUMN)[axis]
        is_fit = given.shape == wanted or (wanted == MATRIX and given.shape == (COLUMN, ROW)[axis])
        return (
            self._with_block(base, value, code, axis) if is_fit and self._follows(base, arguments[axis], axis) else None
        )

    def _with_element(self, base: Name, subscript: Expression, code: Code) -> Code | None:
        writer = self.writer
        if not self._follows(base, subscript, None):
            return None
        if not base.may_exist:
            return writer.np("array", as_list([code.text]), "dtype=float", form=ONE_D | SINGLE)
        if not self.kinds.of(base).fits(ROW | SCALAR | NOTHING):
            return None
        start = writer.code(base)
        start = writer.operators.as_float(start) if start.form & code.form & INT else start
        return writer.np("append", start.text, code.text, form=ONE_D | SINGLE)

    def _with_block(self, base: Name, value: Expression, code: Code, axis: int) -> Code | None:
        writer = self.writer
        if not base.may_exist:
            return Code(f"{code.within(ATOM)}.copy()", ATOM, code.form) if code.view_of else code._replace(flat="")
        if not writer.operators.sized_if_empty([base, value], axis) or not only(writer.code(base).form, ARRAY):
            return None
        return writer.np(("vstack", "hstack")[axis], as_list([writer.text(base), code.text]), form=TWO_D)
