"""What common builtins give for real doubles, beyond their declarations. A port uses it where no trial tells."""

from collections.abc import Sequence

from nntoolbox.porting.analysis import kinds, rules
from nntoolbox.porting.analysis.kinds import (
    ANY_MARKS,
    BOOL,
    COLUMN,
    FLAT,
    MATRIX,
    NOTHING,
    PYTHON_INT,
    ROW,
    SCALAR,
    VECTOR,
    Kind,
)
from nntoolbox.porting.parsing.tree import Expression

KEEP_SIZE = {
    "cumprod", "cumsum", "fliplr", "flipud", "hardlim", "hardlims", "inv", "logsig", "mapminmax", "mapstd", "poslin",
    "purelin", "radbas", "satlin", "satlins", "sort", "tansig",
}  # fmt: skip
SIZES_FROM = {"normrnd": 2, "randi": 1, "rands": 0, "reshape": 1, "unidrnd": 1, "unifrnd": 2}  # Which argument on.
_NUMBERS = {"cputime", "det", "etime", "norm", "rank", "toc", "trace"}
_TESTS = {"isfinite", "isinf", "isnan"}
_TEXT = Kind("char", SCALAR | ROW | NOTHING)


def _reduced(name: str, arguments: Sequence[Expression], given: Sequence[Kind]) -> int:
    if name in ("max", "min") and len(given) == 2:
        return kinds.expanded(given[0].shape, given[1].shape)
    is_dimension = len(given) == (3 if name in ("max", "min", "std", "var") else 2)
    if not is_dimension or (dimension := rules.literal(arguments[-1])) not in (1, 2):
        return 0
    shape = given[0].shape if dimension == 1 else kinds.transposed(given[0].shape)
    rows = (SCALAR if shape & (SCALAR | COLUMN) else 0) | (ROW if shape & ~(SCALAR | COLUMN) else 0)
    return rows if dimension == 1 else kinds.transposed(rows)


def _sized(name: str, arguments: Sequence[Expression], given: Sequence[Kind]) -> int:
    first = SIZES_FROM[name]
    is_single = name == "reshape" or all(each.is_scalar for each in given[:first])
    sizes = [Kind("double", SCALAR) if each.shape == NOTHING else each for each in given[first:]]
    return rules.filled_shape(arguments[first:], sizes) if is_single and len(sizes) in (0, 2) else 0


def _shape(name: str, arguments: Sequence[Expression], given: Sequence[Kind]) -> int:
    """0 if it is not known."""
    if not given:
        return SCALAR if name in _NUMBERS else 0
    if name in _NUMBERS or (name == "dot" and all(each.fits(VECTOR) for each in given)):
        return SCALAR
    if name in SIZES_FROM:
        return _sized(name, arguments, given)
    if name in ("linspace", "randperm"):
        return ROW if name == "linspace" and (rules.literal(arguments[-1]) or 0) > 1 else ROW | SCALAR
    if name == "repmat" and len(given) == 3:
        return kinds.expanded(given[0].shape, rules.filled_shape(arguments[1:], given[1:]))
    if name == "diag" and len(given) == 1:
        return {ROW: MATRIX, COLUMN: MATRIX, MATRIX: COLUMN}.get(given[0].shape, 0)
    return given[0].shape if name in KEEP_SIZE else 0


def usual_result(name: str, is_reduction: bool, arguments: Sequence[Expression], given: Sequence[Kind]) -> Kind | None:
    if name in ("strcmp", "strcmpi") and all(each.is_text for each in given):
        return BOOL
    if name in ("num2str", "int2str") and given and given[0].is_number:
        return _TEXT
    if not all(each.is_double and each.fits(FLAT) for each in given):
        return None
    if name in _TESTS and given:
        return Kind("logical", given[0].shape)
    shape = _reduced(name, arguments, given) if is_reduction else _shape(name, arguments, given)
    return Kind("double", shape, ANY_MARKS & ~PYTHON_INT) if shape else None
