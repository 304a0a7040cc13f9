"""The kind of a result, from the kinds of its operands. Each rule holds for any data."""

from collections.abc import Sequence
from functools import reduce

from nntoolbox.porting.analysis import kinds
from nntoolbox.porting.analysis.kinds import (
    ANY_MARKS,
    ANY_SHAPE,
    ANYTHING,
    BOOL,
    COLUMN,
    COUNT,
    FLAT,
    LARGEST_COUNT,
    MATRIX,
    NEGATIVE,
    NETWORK,
    NOTHING,
    PYTHON_FLOAT,
    PYTHON_INT,
    ROW,
    SCALAR,
    VARYING,
    VECTOR,
    Kind,
)
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression
from nntoolbox.values.builtin import Declaration

COMPARISONS = ("<", "<=", ">", ">=", "==", "~=")
COLON = Kind("colon")  # The kind of a subscript that is only `:`.
_ONE, _MANY = 1, 2  # How many elements a subscript may pick, as bits.


def literal(value: Expression) -> float | None:
    """The number, if that is all that the expression is."""
    return value.value if isinstance(value, tree.Number) and isinstance(value.value, float) else None


def of_number(value: float | complex) -> Kind:
    if isinstance(value, complex):
        return Kind("complex", SCALAR)
    is_count = abs(value) < LARGEST_COUNT and value % 1 == 0 and repr(value) != "-0.0"
    return Kind("double", SCALAR, (PYTHON_INT if is_count else PYTHON_FLOAT) | (NEGATIVE if value < 0 else 0))


def of_text(value: tree.Text) -> Kind:
    if value.is_string:
        return Kind("string", SCALAR)
    return Kind("char", {0: NOTHING, 1: SCALAR}.get(len(value.value), ROW))


def _carried(operands: Sequence[Kind]) -> int:
    """The marks that a computed result takes from its operands."""
    return reduce(lambda marks, each: marks | each.marks & (NEGATIVE | VARYING), operands, PYTHON_FLOAT)


def of_range(value: tree.Range, limits: Sequence[Kind]) -> Kind:
    if not all(each.is_real for each in limits):
        return Kind("any", ROW | SCALAR)
    first, last = literal(value.limits[0]), literal(value.limits[-1])
    is_long = len(limits) == 2 and first is not None and last is not None and last >= first + 1
    rises = len(limits) == 2 or not limits[1].marks & NEGATIVE
    marks = _carried(limits) & ~NEGATIVE | (limits[0].marks | (0 if rises else limits[-1].marks)) & NEGATIVE
    return Kind("double", ROW if is_long else ROW | SCALAR, marks)


def of_loop_variable(values: Expression, source: Kind, limits: Sequence[Kind]) -> Kind:
    if isinstance(values, tree.Range) and source.is_double:
        held = PYTHON_INT if is_counting(values, limits) else PYTHON_INT | PYTHON_FLOAT
        return Kind("double", SCALAR, source.marks & (NEGATIVE | VARYING) | held)
    if not source.is_real:
        return ANYTHING
    shape = (SCALAR if source.shape & ~(COLUMN | MATRIX) else 0) | (COLUMN if source.shape & ~(SCALAR | ROW) else 0)
    return Kind(source.class_name, shape, _carried([source]))


def is_counting(values: tree.Range, limits: Sequence[Kind]) -> bool:
    """Whether a loop over these limits is Python's `range`."""
    return (len(limits) == 2 or bool(literal(values.limits[1]))) and all(each.is_count for each in limits)


def of_unary(operator: str, operand: Kind) -> Kind:
    if operator in ("'", ".'"):
        return Kind(operand.class_name, kinds.transposed(operand.shape), operand.marks | PYTHON_FLOAT)
    if not operand.is_real:
        return ANYTHING
    if operator == "~":
        return Kind("logical", operand.shape, VARYING)
    return Kind("double", operand.shape, _carried([operand]) | (NEGATIVE if operator == "-" else 0))


def of_binary(value: tree.Binary, left: Kind, right: Kind) -> Kind:
    operator = value.operator
    if operator in ("&&", "||"):
        return BOOL
    if operator in (*COMPARISONS, "&", "|"):
        are_arrays = all(each.is_numeric or each.class_name == "char" for each in (left, right))
        return Kind("logical", kinds.expanded(left.shape, right.shape), VARYING) if are_arrays else ANYTHING
    if not (left.is_real and right.is_real):
        return ANYTHING
    if operator in ("^", ".^"):
        return _of_power(value, left, right)
    return _of_arithmetic(value, left, right)


def _of_arithmetic(value: tree.Binary, left: Kind, right: Kind) -> Kind:
    operator = value.operator
    marks = _carried([left, right]) | (NEGATIVE if operator == "-" else 0)
    # Adding a literal cannot take a count past what a double holds: that would take 2^33 passes of a loop.
    has_literal = literal(value.left) is not None or literal(value.right) is not None
    if operator in ("+", "-") and left.is_count and right.is_count and has_literal:
        return Kind("double", SCALAR, marks & ~PYTHON_FLOAT | PYTHON_INT)
    if operator == "*":
        return Kind("double", kinds.multiplied(left.shape, right.shape), marks)
    if (operator == "/" and not right.is_scalar) or (operator == "\\" and not left.is_scalar):
        return Kind("double", ANY_SHAPE if (left.shape | right.shape) & ~FLAT else FLAT, marks | NEGATIVE)
    return Kind("double", kinds.expanded(left.shape, right.shape), marks)


def _of_power(value: tree.Binary, base: Kind, exponent: Kind) -> Kind:
    number = literal(value.right)
    is_whole = exponent.is_count or (number is not None and number % 1 == 0)
    if value.operator == "^" and not (base.is_scalar and exponent.is_scalar):
        return Kind("double", base.shape, ANY_MARKS & ~PYTHON_INT) if is_whole else ANYTHING
    if base.marks & NEGATIVE and not is_whole:
        return ANYTHING
    is_even = number is not None and number % 2 == 0
    marks = _carried([base, exponent]) & ~NEGATIVE | (0 if is_even else base.marks & NEGATIVE)
    return Kind("double", kinds.expanded(base.shape, exponent.shape), marks)


def of_brackets(value: tree.Matrix, rows: Sequence[Sequence[Kind]]) -> Kind:
    parts = [each for row in rows for each in row]
    if value.is_cell:
        return Kind("cell", FLAT)
    if not parts:
        return Kind("double", NOTHING, PYTHON_FLOAT)
    if len(parts) == 1 and parts[0].is_real:
        return parts[0]._replace(marks=parts[0].marks | PYTHON_FLOAT)
    classes = {each.class_name for each in parts}
    if not (classes <= {"double", "logical"} or classes <= {"double", "char"}):
        return ANYTHING
    shape = reduce(kinds.stacked, [reduce(kinds.side_by_side, [each.shape for each in row]) for row in rows])
    if len(rows) == 1 and sum(each.is_scalar for each in parts) > 1 and not shape & ~FLAT:
        shape = ROW
    name = next(each for each in ("char", "double", "logical") if each in classes)
    return Kind(name, shape, _carried(parts))


def _extent(subscript: Kind, length: int) -> int:
    if subscript is COLON:
        return length
    if subscript.is_number:
        return _ONE
    return _MANY if subscript.is_double and not subscript.shape & SCALAR else _ONE | _MANY


def _lengths(shape: int) -> tuple[int, int]:
    rows = (_ONE if shape & (SCALAR | ROW | ~FLAT) else 0) | (_MANY if shape & ~(SCALAR | ROW) else 0)
    columns = (_ONE if shape & (SCALAR | COLUMN | ~FLAT) else 0) | (_MANY if shape & ~(SCALAR | COLUMN) else 0)
    return rows, columns


def _linear_shape(base: int, subscript: Kind) -> int:
    if subscript is COLON:
        return (SCALAR if base & SCALAR else 0) | (COLUMN if base & ~SCALAR else 0)
    if subscript.is_number:
        return SCALAR
    if not (subscript.is_real and subscript.fits(FLAT)) or base & ~FLAT:
        return ANY_SHAPE
    if subscript.is_double:
        picked = subscript.shape
    else:
        picked = SCALAR | (subscript.shape & (ROW | NOTHING)) | (COLUMN if subscript.shape & (COLUMN | MATRIX) else 0)
        picked |= NOTHING if subscript.shape & SCALAR else 0
    # A vector indexed by a vector keeps its own direction.
    directions = base & (ROW | COLUMN) | (picked & (ROW | COLUMN) if base & ~(ROW | COLUMN) else 0)
    return picked & ~(ROW | COLUMN) | (directions if picked & (ROW | COLUMN) else 0)


def _picked_shape(base: int, subscripts: Sequence[Kind]) -> int:
    if len(subscripts) < 2:
        return _linear_shape(base, subscripts[0]) if subscripts else base
    if not all(each.is_number for each in subscripts[2:]):
        return ANY_SHAPE
    rows, columns = map(_extent, subscripts, _lengths(base))
    pairs = [(m, n) for m in (_ONE, _MANY) for n in (_ONE, _MANY) if rows & m and columns & n]
    return sum(kinds.with_lengths(m == _ONE, n == _ONE) for m, n in pairs)


def of_index(base: Kind, subscripts: Sequence[Kind]) -> Kind:
    is_array = (base.is_numeric and base.class_name != "complex") or base.class_name in ("char", "cell", "struct")
    if not is_array:
        return ANYTHING
    return Kind(base.class_name, _picked_shape(base.shape, subscripts), _carried([base]) | VARYING)


def after_assigning(old: Kind, may_be_unset: bool, subscripts: Sequence[Kind], value: Kind) -> Kind:
    """What `x` is after `x(subscripts) = value`. It may have grown, and an empty `x` takes the value's class."""
    is_blank = may_be_unset or bool(old.shape & (NOTHING | MATRIX))
    if old.class_name in ("double", "") and (value.is_double or (value.is_real and not is_blank)):
        name = "double"
    else:
        name = value.class_name if old.class_name in (value.class_name, "") else "any"
    shape = old.shape | (NOTHING if may_be_unset else 0)
    if len(subscripts) > 2 or shape & ~FLAT:
        shape = ANY_SHAPE
    elif len(subscripts) == 1:
        shape = shape & ~NOTHING | (SCALAR | ROW if shape & (SCALAR | NOTHING) else 0)
    elif shape != MATRIX:
        shape = FLAT & ~NOTHING
    return Kind("any" if name == "complex" else name, shape, _carried([old, value]) | VARYING)


def after_deleting(old: Kind, subscripts: Sequence[Kind]) -> Kind:
    shape = FLAT if old.fits(FLAT) and len(subscripts) < 3 else ANY_SHAPE
    if len(subscripts) == 1 and subscripts[0] is not COLON and (old.fits(ROW | SCALAR) or old.shape == COLUMN):
        shape = SCALAR | (COLUMN if old.shape == COLUMN else ROW)
    return Kind(old.class_name if old.is_real else "any", shape, old.marks)


def filled_shape(arguments: Sequence[Expression], sizes: Sequence[Kind]) -> int:
    if not sizes:
        return SCALAR
    if len(sizes) > 2 or not all(each.is_scalar for each in sizes):
        return ANY_SHAPE
    numbers = [literal(each) for each in (arguments[0], arguments[-1])]
    rows, columns = [Kind("double", SCALAR | ROW if each is None else SCALAR if each == 1 else ROW) for each in numbers]
    shape = _picked_shape(MATRIX, [rows, columns]) & (FLAT if len(sizes) == 2 else SCALAR | MATRIX)
    return shape | (NOTHING if shape & MATRIX and not any(numbers) else 0)


def _reduced_shape(given: Sequence[Kind]) -> int:
    if len(given) > 1:
        return ANY_SHAPE if any(each.shape & ~FLAT for each in given) else FLAT
    shape = given[0].shape
    if shape & ~FLAT:
        return ANY_SHAPE
    return (SCALAR if shape & (VECTOR | NOTHING) else 0) | (ROW if shape & MATRIX else 0) | (shape & NOTHING)


_WHATEVER_IS_GIVEN = {
    "count": COUNT,
    "number": Kind("double", SCALAR),
    "bool": BOOL,
    "text": Kind("char", SCALAR | ROW | NOTHING),
    "net": NETWORK,
    "doubles": Kind("double"),
}


def of_size(given: Sequence[Kind], is_unpacked: bool) -> Kind:
    is_one_length = is_unpacked or (len(given) == 2 and given[1].is_number)
    return COUNT if is_one_length else Kind("double", ROW | SCALAR, PYTHON_FLOAT)


def _declared_marks(declared: Declaration, given: Sequence[Kind]) -> int:
    marks = ANY_MARKS
    if declared.sign == "positive" or (declared.sign == "kept" and not _carried(given) & NEGATIVE):
        marks &= ~NEGATIVE
    if "random" not in declared.effects and declared.returns and not _carried(given) & VARYING:
        marks &= ~VARYING
    return marks


def of_builtin(declared: Declaration, arguments: Sequence[Expression], given: Sequence[Kind]) -> Kind:
    """The first output of a builtin, as far as its declaration tells."""
    marks = _declared_marks(declared, given)
    if known := _WHATEVER_IS_GIVEN.get(declared.returns or ""):
        return known if known is COUNT else known._replace(marks=marks)
    if not declared.returns or not all(each.is_double for each in given):
        return Kind("any", ANY_SHAPE, marks)
    if declared.returns == "filled":
        return Kind("double", filled_shape(arguments, given), marks & ~PYTHON_INT)
    if not given or (declared.returns == "root" and _carried(given) & NEGATIVE):
        return ANYTHING
    if declared.returns in ("elementwise", "root"):
        return Kind("double", reduce(kinds.expanded, [each.shape for each in given]), marks)
    if declared.returns != "reduction":
        return Kind("double", ANY_SHAPE, marks)
    picks_one = declared.outputs == "several"  # As `max` does, which finds nothing in an empty array.
    return Kind("double", _reduced_shape(given) | (NOTHING if picks_one else 0), marks)
