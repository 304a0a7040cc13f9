"""Assigning to the elements of an array that has them already, and deleting some."""

from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, MATRIX, PAGED, ROW, SCALAR, VECTOR, Kind
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name
from nntoolbox.porting.readable.forms import ARRAY, NUMBER, ONE_D, SINGLE, TWO_D
from nntoolbox.porting.readable.numpy_expressions import NumpyExpressions
from nntoolbox.porting.readable.numpy_subscripts import Place
from nntoolbox.porting.writing.code import ATOM, Code


def _stepped(place: Place, target: tree.Index, value: Expression, writer: NumpyExpressions) -> str | None:
    """`x(i) = x(i) + 1` as `+=`."""
    if not isinstance(value, tree.Binary) or value.operator not in ("+", "-") or not tree.same(value.left, target):
        return None
    is_plain = writer.kinds.of(value).is_number and writer.kinds.of(value.right).is_number and writer.is_pure(target)
    if not is_plain or not writer.text(value).startswith(f"{place.text} {value.operator} "):
        return None
    return f"{place.text} {value.operator}= {writer.text(value.right)}"


def _to_vector(place: Place, value: Expression, code: Code, writer: NumpyExpressions) -> str | None:
    """MATLAB lets a column fill a row, and a row a column."""
    given, is_flat = writer.kinds.of(value), ".flat[" in place.text
    if given.shape == ROW | MATRIX and not place.is_column and not is_flat:
        return f"{place.text} = {code.text}"
    if not given.fits(VECTOR):
        return None
    if place.as_column and given.fits(COLUMN | SCALAR) and not code.flat:
        return f"{place.as_column} = {code.text}"
    if isinstance(value, tree.Matrix) and code.text.startswith(writer.np("array").text[:-1]) and code.form == ONE_D:
        return f"{place.text} = {writer.arrays.table(value, is_flat=True) or code.text}"
    code = code if given.fits(ROW | SCALAR) and place.is_view else writer.flattened(code)
    may_overlap = code.view_of and is_flat  # Only NumPy's own subscripts allow for that.
    return f"{place.text} = {code.within(ATOM)}.copy()" if may_overlap else f"{place.text} = {code.text}"


def assignment(place: Place, target: tree.Index, value: Expression, code: Code, writer: NumpyExpressions) -> str | None:
    given = writer.kinds.of(value)
    if given.is_scalar:
        return _stepped(place, target, value, writer) or f"{place.text} = {code.text}"
    if place.is_element and given.shape & SCALAR and code.form & ARRAY:  # MATLAB too takes only one element.
        return (
            f"{place.text} = {writer.np('asarray', code.text).text if code.form & NUMBER else code.within(ATOM)}.item()"
        )
    if place.dimensions == 1:
        return _to_vector(place, value, code, writer)
    return f"{place.text} = {code.text}" if given.fits({2: FLAT, 3: PAGED}.get(place.dimensions, 0)) else None


def keeps_class(array: Kind, given: Kind, number: float | None) -> bool:
    """Whether NumPy stores the value as MATLAB does."""
    fits = {"logical": range(2), "uint8": range(256)}.get(array.class_name, ())
    return given.class_name == array.class_name or (array.is_double and given.is_real) or number in fits


def _axis_deleted(arguments: list[Expression], kind: Kind) -> int | None:
    """-1 for the elements of a row."""
    picked = [at for at, each in enumerate(arguments) if not isinstance(each, tree.Colon)]
    if len(picked) != 1 or len(arguments) > 2 or not kind.is_numeric or not kind.fits(FLAT) or kind.is_scalar:
        return None
    if len(arguments) == 2:
        return picked[0]
    return -1 if kind.fits(ROW | SCALAR) else 0 if kind.fits(COLUMN | SCALAR) else None


def after_deleting(target: tree.Index, writer: NumpyExpressions) -> Code | None:
    """The array that `x(i) = []` leaves."""
    base, kind = target.base, writer.kinds.of(target.base)
    if not isinstance(base, Name) or (writer.kinds.may_be_unset(base) and not writer.was_seen(base)):
        return None
    if (axis := _axis_deleted(target.arguments, kind)) is None:
        return None
    code = writer.code(base)
    if axis >= 0 or code.form & NUMBER:
        code = writer.flattened(code) if axis < 0 else writer.as_matrix(code)
    length = f"{code.within(ATOM)}.{'size' if axis < 0 else f'shape[{axis}]'}"
    if not (slot := writer.subscripting.slot(target.arguments[max(axis, 0)], length)):
        return None
    where = f"{writer.names('np')}.s_[{slot.text}]" if slot.sort == "slice" else slot.text
    options = [] if axis < 0 else [f"axis={axis}"]
    return writer.np("delete", code.text, where, *options, form=(ONE_D if axis < 0 else TWO_D) | SINGLE)
