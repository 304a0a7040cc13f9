"""The builtins that a kernel can compute. Any case that is not plain is left to the builtin itself."""

import inspect
import math
import sys
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from nntoolbox.porting.compiling import (
    kernel_draws,
    kernel_reductions,
    kernel_sets,
    kernel_shapes,
    kernel_whole_numbers,
)
from nntoolbox.porting.compiling.kernel_algebra import solved
from nntoolbox.porting.compiling.kernel_operators import binary, brackets, unary
from nntoolbox.porting.compiling.kernel_text import (
    MOST_COSTLY,
    KernelText,
    Length,
    Uncovered,
    add,
    at_most,
    equal,
    grouped,
    times,
)
from nntoolbox.porting.compiling.operands import (
    Operand,
    as_double,
    as_logical,
    as_scalar,
    as_whole,
    combined,
    constant,
    from_flat,
    literal_of,
    mapped,
    number,
    reusable,
    stored,
    transposed,
    whole,
)

Argument = Operand | str
Formula = Callable[..., Operand]

_ALWAYS_REAL = ("abs", "exp", "expm1", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "erf", "erfc")
_COSTLY = ("exp", "expm1", "log", "log2", "log10", "log1p", "tanh", "tansig", "logsig", "radbas", "tan", "atan")
_ZERO, _ONE = whole(0), whole(1)
_HAS_BITS = "(int({0}) == {0}) & ({0} >= 0.0) & ({0} < 9e15)"
# For each element: the result, and where that is real and plain.
_ELEMENTWISE: dict[str, tuple[str, ...]] = {
    **{name: (f"{name}({{0}})",) for name in _ALWAYS_REAL},
    **{name: (f"{name}({{0}})", "not {0} < 0.0") for name in ("sqrt", "log", "log2", "log10")},
    **{name: (f"{name}({{0}})", "abs({0}) <= 1.0") for name in ("asin", "acos")},
    **dict.fromkeys(("double", "real", "conj", "purelin", "full"), ("{0}",)),
    "log1p": ("log1p({0})", "{0} > -1.0"),
    "gamma": ("gamma({0})", "({0} > 0.0) & ({0} < 171.0)"),
    "asinh": ("asinh({0})",),
    "acosh": ("acosh({0})", "{0} >= 1.0"),
    "atanh": ("atanh({0})", "abs({0}) < 1.0"),
    "imag": ("0.0",),
    "cot": ("(1.0 / tan({0}))",),
    "sec": ("(1.0 / cos({0}))",),
    "sech": ("(1.0 / cosh({0}))",),
    "deg2rad": (f"({{0}} * {math.pi / 180})",),
    "rad2deg": (f"({{0}} * {180 / math.pi})",),
    "satlin": ("fmin(fmax({0}, 0.0), 1.0)", "{0} == {0}"),
    "satlins": ("fmin(fmax({0}, -1.0), 1.0)", "{0} == {0}"),
    "floor": ("(floor({0}) + 0.0)",),
    "ceil": ("copysign(ceil({0}), {0})",),
    "fix": ("copysign(floor(abs({0})), {0})",),
    "round": ("copysign(floor(abs({0}) + 0.49999999999999994), {0})",),
    "sign": ("(({0} > 0.0) * 1.0 - ({0} < 0.0))", "{0} == {0}"),
    "tansig": ("tanh({0})",),
    "logsig": ("(1.0 / (1.0 + exp(-{0})))",),
    "radbas": ("exp(-{0} * {0})",),
    "hardlim": ("(({0} >= 0.0) * 1.0)", "{0} == {0}"),
    "hardlims": ("(({0} >= 0.0) * 2.0 - 1.0)", "{0} == {0}"),
    "poslin": ("fmax({0}, 0.0)", "{0} == {0}"),
    "atan2": ("atan2({0}, {1})",),
    "hypot": ("sqrt({0} * {0} + {1} * {1})", "abs({0}) + abs({1}) < 1e150", "abs({0}) + abs({1}) > 1e-150"),
    **{
        name: (f"((int({{0}}) {symbol} int({{1}})) + 0.0)", *map(_HAS_BITS.format, ("{0}", "{1}")))
        for name, symbol in (("bitand", "&"), ("bitor", "|"), ("bitxor", "^"))
    },
}  # fmt: skip
_TESTS = {"isnan": "({0} != {0})", "isinf": "(abs({0}) == inf)", "isfinite": "(abs({0}) < inf)"}
_FILLINGS: dict[str, float] = {
    "zeros": 0, "ones": 1, "true": True, "false": False, "Inf": math.inf, "inf": math.inf, "NaN": math.nan,
    "nan": math.nan,
}  # fmt: skip
_CONSTANTS = {
    "pi": math.pi,
    "eps": sys.float_info.epsilon,
    "realmax": sys.float_info.max,
    "realmin": sys.float_info.min,
}
_OPERATORS = {
    "plus": "+",
    "minus": "-",
    "times": ".*",
    "rdivide": "./",
    "power": ".^",
    "mtimes": "*",
    "and": "&",
    "or": "|",
}
_OVER_ALL = (("sum", 1), ("mean", 1), ("any", 1), ("all", 1), ("max", 2), ("min", 2))  # With how many arguments.
SIZES = ("size", "numel", "length", "isempty")


def _elementwise(text: KernelText, forms: tuple[str, ...], values: list[Operand], is_logical: bool = False) -> Operand:
    whole_text = "".join(forms)

    def rule(*texts: str) -> str:
        texts = tuple(text.let(each) if whole_text.count(f"{{{at}}}") > 1 else each for at, each in enumerate(texts))
        text.require(*[each.format(*texts) for each in forms[1:]])
        return forms[0].format(*texts)

    if len(values) != 1 + ("{1}" in whole_text):
        raise Uncovered
    return combined(text, rule, *map(as_double, values), is_logical=is_logical)


def _normal(form: str, text: KernelText, x: Operand, mean: Operand = _ZERO, deviation: Operand = _ONE) -> Operand:
    def rule(x: str, mean: str, deviation: str) -> str:
        deviation = text.let(deviation)
        text.require(f"{deviation} > 0.0")
        return form.format(z=text.let(f"({x} - {mean}) / {deviation}"), deviation=deviation)

    text.require(at_most(1, mean.size), at_most(1, deviation.size))  # An empty one stands for the default.
    return combined(text, rule, *map(as_double, (x, mean, deviation)))


def _cross(text: KernelText, first: Operand, second: Operand) -> Operand:
    text.require(equal(first.size, 3), equal(first.rows, second.rows), equal(first.columns, second.columns))
    a, b = (reusable(text, as_double(each)).element for each in (first, second))
    parts = [number(f"({a(i)} * {b(j)} - {a(j)} * {b(i)})") for i, j in ((1, 2), (2, 0), (0, 1))]
    return from_flat(brackets(text, [parts]).element, first.rows, first.columns)


def _polyval(text: KernelText, coefficients: Operand, points: Operand) -> Operand:
    factors = reusable(text, kernel_reductions.as_vector(text, as_double(coefficients)))
    text.require(at_most(1, factors.rows))

    def rule(x: str) -> str:
        x, total = text.let(x), text.variable("0.0")
        text.require(f"abs({x}) < inf")
        with text.each(factors.rows) as at:
            text.assign(total, f"{total} * {x} + {factors.at(at, 0)}")
        return total

    return mapped(as_double(points), rule)


def _sub2ind(text: KernelText, size: Operand, row: Operand, column: Operand) -> Operand:
    text.require(size.size == 2, equal(row.rows, column.rows), equal(row.columns, column.columns))
    rows, columns = kernel_draws.size_given(text, [size])

    def rule(i: str, j: str) -> str:
        places = as_whole(text, number(i), 1, rows), add(as_whole(text, number(j), 1, columns), -1)
        return whole(add(places[0], times(places[1], rows))).text

    return combined(text, rule, as_double(row), as_double(column))


def _linspace(text: KernelText, first: Operand, last: Operand, count: Operand) -> Operand:
    low, high = (stored(text, as_scalar(text, as_double(each))).text for each in (first, last))
    length = text.length(as_whole(text, count, 2))
    steps = grouped(add(length, -1))
    return from_flat(
        lambda at: f"({high} if {at} == {steps} else {low} + ({at}) * ({high} - {low}) / {steps})", 1, length
    )


def _distances(text: KernelText, weights: Operand, inputs: Operand) -> Operand:
    text.require(equal(weights.columns, inputs.rows))
    text.require_small(times(weights.size, inputs.columns))
    weights, inputs = reusable(text, as_double(weights)), reusable(text, as_double(inputs))

    def at(row: Length, column: Length) -> str:
        gaps = from_flat(lambda k: f"({weights.at(row, k)} - {inputs.at(k, column)})", inputs.rows, 1)
        return kernel_reductions.norm(text, gaps).text

    return stored(text, Operand(at, weights.rows, inputs.columns))


def _mean_square(text: KernelText, errors: Operand) -> Operand:
    text.require(errors.size != 0 and (isinstance(errors.size, int) or f"{errors.size} > 0"))
    return binary(text, "/", kernel_reductions.sum_of_squares(text, errors), whole(errors.size))


_FORMULAS: dict[str, Formula] = {
    "mod": partial(kernel_whole_numbers.remainder, "mod"),
    "rem": partial(kernel_whole_numbers.remainder, "rem"),
    "logical": as_logical,
    "not": lambda text, x: unary(text, "~", x),
    "xor": lambda text, x, y: binary(text, "~=", as_logical(text, x), as_logical(text, y)),
    "transpose": lambda _, x: transposed(x),
    "horzcat": lambda text, *parts: brackets(text, [list(parts)]),
    "vertcat": lambda text, *parts: brackets(text, [[each] for each in parts]),
    "sum": lambda text, x, along=None: kernel_reductions.folded(text, "+", x, along),
    "prod": lambda text, x, along=None: kernel_reductions.folded(text, "*", x, along),
    "all": lambda text, x, along=None: kernel_reductions.folded(text, "&", x, along),
    "any": lambda text, x, along=None: kernel_reductions.folded(text, "|", x, along),
    "cumsum": lambda text, x, along=None: kernel_reductions.running(text, "+", x, along),
    "cumprod": lambda text, x, along=None: kernel_reductions.running(text, "*", x, along),
    "nnz": lambda text, x: kernel_reductions.folded(
        text, "+", kernel_reductions.as_column(binary(text, "~=", x, whole(0)))
    ),
    "mean": kernel_reductions.mean,
    "var": kernel_reductions.variance,
    "std": lambda text, x: mapped(kernel_reductions.variance(text, x), "sqrt({})".format),
    "norm": kernel_reductions.norm,
    "dot": kernel_reductions.dot,
    "diff": kernel_reductions.differences,
    "ismember": kernel_reductions.is_member,
    "isequal": kernel_reductions.is_equal,
    "sumsqr": kernel_reductions.sum_of_squares,
    "sse": kernel_reductions.sum_of_squares,
    "mse": _mean_square,
    "dist": _distances,
    "median": kernel_reductions.median,
    "inv": lambda text, x: solved(text, x).inverse,
    "det": lambda text, x: solved(text, x).determinant,
    "trace": kernel_shapes.trace,
    "circshift": kernel_shapes.circshift,
    "gcd": kernel_whole_numbers.gcd,
    "bitshift": kernel_whole_numbers.bitshift,
    "factorial": kernel_whole_numbers.factorial,
    "isprime": kernel_whole_numbers.is_prime,
    "normpdf": partial(_normal, f"(exp(-0.5 * {{z}} * {{z}}) / {math.sqrt(2 * math.pi)} / {{deviation}})"),
    "normcdf": partial(_normal, f"(0.5 * erfc(-{{z}} / {math.sqrt(2)}))"),
    "unique": kernel_sets.unique,
    "setdiff": partial(kernel_sets.among, False),
    "intersect": partial(kernel_sets.among, True),
    "mode": kernel_sets.mode,
    "cross": _cross,
    "polyval": _polyval,
    "sub2ind": _sub2ind,
    "eye": kernel_shapes.eye,
    "repmat": kernel_shapes.repmat,
    "reshape": kernel_shapes.reshape,
    "flipud": kernel_shapes.flipud,
    "fliplr": lambda text, x: transposed(kernel_shapes.flipud(text, transposed(x))),
    "flip": kernel_shapes.flip,
    "rot90": kernel_shapes.rot90,
    "diag": kernel_shapes.diag,
    "linspace": _linspace,
    "isreal": lambda _, x: constant(True),
    "isnumeric": lambda _, x: constant(not x.is_logical),
    "isscalar": lambda text, x: binary(text, "==", whole(x.size), whole(1)),
    **kernel_draws.FORMULAS,
}


def sizes(text: KernelText, name: str, count: int, shape: list[Length], *more: Any) -> list[Operand]:
    """`size`, `numel`, `length` or `isempty`."""
    if name == "size" and len(more) == count == 1 and isinstance(more[0], Operand) and literal_of(more[0]) > 0:
        return [whole(dict(enumerate(shape, 1)).get(literal_of(more[0]), 1))]
    if more or (shape[2:] and name == "length"):
        raise Uncovered
    if name == "size" and (count == 1 or count >= len(shape)):
        lengths = list(map(whole, shape))
        return [brackets(text, [lengths])] if count == 1 else lengths + [whole(1)] * (count - len(shape))
    rows, columns = shape[0], reduce(times, shape[1:])
    if name == "size":
        return [whole(rows), whole(columns)]
    total = whole(times(rows, columns))
    if name != "length" or 1 in (rows, columns):
        return [binary(text, "==", total, whole(0)) if name == "isempty" else total]
    if isinstance(rows, int) and isinstance(columns, int):
        return [whole(max(rows, columns) if rows and columns else 0)]
    return [whole(text.let(f"({rows} + at_least_0({columns} - {rows})) * ({rows} * {columns} > 0)"))]


def _with_words(text: KernelText, name: str, count: int, values: list[Operand], word: str) -> list[Operand]:
    """A call whose last argument is text."""
    if name == "sort" and word in ("ascend", "descend") and len(values) in (1, 2):
        return kernel_reductions.sort(text, values[0], values[1] if values[1:] else None, word == "descend")
    if name == "find" and word in ("first", "last") and len(values) == 2:
        return kernel_reductions.find(text, count, values[0], values[1], word == "last")
    if word == "all" and count == 1 and (name, len(values)) in _OVER_ALL and all(each.size == 0 for each in values[1:]):
        return outputs(text, name, count, [kernel_reductions.as_column(values[0])])
    if name == "ismember" and word == "rows" and len(values) == 2:
        return [kernel_sets.is_among_rows(text, *values)]
    if name == "norm" and word == "fro" and len(values) == 1:
        return [kernel_reductions.norm(text, kernel_reductions.as_column(values[0]))]
    raise Uncovered


def _call(formula: Callable[..., Any], *arguments: Any) -> Any:
    try:
        inspect.signature(formula).bind(*arguments)
    except TypeError:
        raise Uncovered from None
    return formula(*arguments)


def _several(text: KernelText, name: str, count: int, values: list[Operand]) -> list[Operand] | None:
    if name in SIZES and values:
        return sizes(text, name, count, [values[0].rows, values[0].columns], *values[1:])
    if name in ("max", "min") and values:
        return kernel_reductions.extreme(text, name, count, *values)
    if name == "find" and len(values) in (1, 2):
        return kernel_reductions.find(text, count, values[0], values[1] if values[1:] else None)
    if name == "sort" and len(values) in (1, 2):
        return kernel_reductions.sort(text, values[0], values[1] if values[1:] else None)
    return values if name == "deal" and len(values) == count else None


def _one(text: KernelText, name: str, values: list[Operand]) -> Operand:
    if name in _ELEMENTWISE:
        text.require(not (name.startswith("bit") and any(each.is_logical for each in values)))
        text.require(*[at_most(each.size, MOST_COSTLY) for each in values if name in _COSTLY])
        is_kept = name in ("floor", "ceil", "round", "fix") and len(values) == 1 and values[0].whole
        return values[0] if is_kept else _elementwise(text, _ELEMENTWISE[name], values)
    if name in _TESTS:
        return _elementwise(text, (_TESTS[name],), values, is_logical=True)
    if name in _FILLINGS:
        return kernel_shapes.filled(constant(_FILLINGS[name]), *kernel_draws.size_given(text, values))
    if name in _CONSTANTS and not values:
        return constant(_CONSTANTS[name])
    if name in _OPERATORS and len(values) == 2:
        return binary(text, _OPERATORS[name], *values)
    if name not in _FORMULAS:
        raise Uncovered
    result: Operand = _call(_FORMULAS[name], text, *values)
    return result


def outputs(text: KernelText, name: str, count: int, arguments: list[Argument]) -> list[Operand]:
    """What the builtin gives when it is asked for `count` outputs, or perhaps fewer."""
    values = [each for each in arguments if isinstance(each, Operand)]
    if len(arguments) == 2 and not values and name in ("strcmp", "strcmpi", "isequal"):
        first, second = (str(each).lower() if name == "strcmpi" else each for each in arguments)
        return [constant(first == second)]
    if arguments and isinstance(arguments[-1], str) and len(values) == len(arguments) - 1:
        return _with_words(text, name, count, values, arguments[-1])
    if len(values) < len(arguments):
        raise Uncovered
    return _several(text, name, count, values) or [_one(text, name, values)]
