"""Functions of each element: powers, angles, rounding and remainders."""

import builtins
import functools
import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.language.elementwise import is_double_matrix, quietly
from nntoolbox.matlab.numeric_arguments import (
    FLOAT,
    REALS,
    Builtin,
    aligned,
    as_exact,
    as_float,
    as_integer,
    in_class,
    result_class,
    with_axis,
)
from nntoolbox.values.builtin import Outputs, Returns, builtin, named
from nntoolbox.values.datetimes import Duration
from nntoolbox.values.model import AnyArray, as_numeric, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.rounding import FLINTMAX, round_array, round_number

__all__ = [
    "abs",
    "acos",
    "acosd",
    "acosh",
    "acot",
    "acoth",
    "acsc",
    "acsch",
    "angle",
    "asec",
    "asech",
    "asin",
    "asind",
    "asinh",
    "atan",
    "atan2",
    "atan2d",
    "atand",
    "atanh",
    "ceil",
    "conj",
    "cos",
    "cosd",
    "cosh",
    "cot",
    "cotd",
    "coth",
    "csc",
    "csch",
    "deg2rad",
    "exp",
    "expm1",
    "fix",
    "floor",
    "hypot",
    "imag",
    "log",
    "log1p",
    "log2",
    "log10",
    "mod",
    "nextpow2",
    "nthroot",
    "pow2",
    "rad2deg",
    "real",
    "rem",
    "round",
    "roundn",
    "sec",
    "sech",
    "sign",
    "sin",
    "sinc",
    "sind",
    "sinh",
    "sqrt",
    "tan",
    "tand",
    "tanh",
    "unwrap",
]  # fmt: skip


def unary(
    forms: str,
    of_array: Builtin,
    of_number: Builtin | None = None,
    *,
    returns: Returns | None = "elementwise",
    of_integers: Builtin | None = None,
    **facts: Any,
) -> Builtin:
    """A builtin that keeps its argument's class. Where `of_number` fails, `of_array` decides."""

    def of_any(x: Any) -> Any:
        if is_double_matrix(x):
            result = of_array(x)
            return result if result.dtype is FLOAT else simplify(result)
        if isinstance(x, Duration) and of_array is np.abs:
            return x.with_array(np.abs(x.array))
        array = as_numeric(x)
        if of_integers and array.dtype.kind in "iu":
            return in_class(of_integers(as_exact(array)), array.dtype)
        return in_class(of_array(as_float(array)), result_class(array))

    named(of_any, forms.partition("(")[0], forms)
    general: Builtin = builtin(of_any, returns=returns, **facts) if returns else builtin(of_any, **facts)
    if of_number is None:
        return general

    @functools.wraps(general)  # With its declaration.
    def quick(x: Any = None, surplus: Any = None) -> Any:
        if surplus is not None:
            return general(x, surplus)  # Which answers with the call forms, as it does for no argument.
        if type(x) is float or type(x) is int:
            try:
                return of_number(x)
            except (ValueError, OverflowError):
                pass
        return general() if x is None else general(x)

    return quick


def binary(forms: str, of_arrays: Builtin, takes_integers: bool = False) -> Builtin:
    """A builtin of two arguments, which expand to one size. Integers become doubles, unless it takes them."""

    def general(x: Any, y: Any) -> Any:
        first, second = aligned(as_numeric(x), as_numeric(y))
        dtype = result_class(first, second)
        if (
            takes_integers
            and dtype.kind in "iu"
            and all((each.astype(dtype) == each).all() for each in (first, second))
        ):
            return simplify(of_arrays(first.astype(dtype), second.astype(dtype)))  # A double cannot hold every int64.
        return in_class(of_arrays(as_float(first), as_float(second)), dtype)

    return builtin(named(general, forms.partition("(")[0], forms))


def _real_within(function: Builtin, low: float, high: float = math.inf, below_cut: bool = False) -> Builtin:
    """`function`, turning complex outside its real domain. `below_cut` picks MATLAB's side past `high`."""

    def extended(x: AnyArray) -> Any:
        if x.dtype.kind == "c" or not (np.count_nonzero(x < low) or (high < math.inf and (x > high).any())):
            return function(x)
        return function(np.where(below_cut & (x > high), np.conj(x + 0j), x + 0j))

    return extended


def _of_parts(function: Builtin) -> Builtin:
    return lambda x: function(x.real) + 1j * function(x.imag) if x.dtype.kind == "c" else function(x)


def _rounding(forms: str, of_array: Builtin, of_number: Builtin) -> Builtin:
    return unary(forms, _of_parts(of_array), of_number, of_integers=np.copy, sign="kept")


def _sine_of_degrees(x: AnyArray) -> AnyArray:
    """Exact at multiples of 90."""
    quarter = np.round(x / 90)
    rest = np.deg2rad(x - 90 * quarter)
    size = np.where(quarter % 2 == 0, np.sin(rest), np.cos(rest))
    return np.where(quarter % 4 < 2, size, 0 - size)


def _sign(x: float) -> float:
    return 1.0 if x > 0 else -1.0 if x < 0 else x * 0.0


_asin = _real_within(np.arcsin, -1, 1, below_cut=True)
_acos = _real_within(np.arccos, -1, 1, below_cut=True)
_acosh = _real_within(np.arccosh, 1)
_atanh = _real_within(np.arctanh, -1, 1)
_rounded = _of_parts(round_array)

abs = unary("abs(x): the magnitude.", np.abs, builtins.abs, of_integers=np.abs, sign="positive")
sign = unary("sign(x): 1, 0 or -1.", np.sign, _sign)
sqrt = unary(
    "sqrt(x): the square root, complex below 0.", _real_within(np.sqrt, 0), math.sqrt, returns="root", sign="kept"
)
exp = unary("exp(x): e to the power x.", np.exp, math.exp, sign="positive")
expm1 = unary("expm1(x): exp(x) - 1, accurate near 0.", np.expm1, math.expm1)
log = unary("log(x): the natural logarithm, complex below 0.", _real_within(np.log, 0), math.log, returns="root")
log10 = unary("log10(x): the logarithm to base 10.", _real_within(np.log10, 0), math.log10, returns="root")
log1p = unary("log1p(x): log(1 + x), accurate near 0.", _real_within(np.log1p, -1), math.log1p, returns=None)
sin = unary("sin(x): the sine.", np.sin, math.sin)
cos = unary("cos(x): the cosine.", np.cos, math.cos)
tan = unary("tan(x): the tangent.", np.tan, math.tan)
sec = unary("sec(x): 1 / cos(x).", lambda x: 1 / np.cos(x))
csc = unary("csc(x): 1 / sin(x).", lambda x: 1 / np.sin(x))
cot = unary("cot(x): 1 / tan(x).", lambda x: 1 / np.tan(x))
asin = unary("asin(x): the inverse sine.", _asin, math.asin, returns=None)
acos = unary("acos(x): the inverse cosine.", _acos, math.acos, returns=None)
atan = unary("atan(x): the inverse tangent.", np.arctan, math.atan)
asec = unary("asec(x): acos(1 / x).", lambda x: _acos(1 / x), returns=None)
acsc = unary("acsc(x): asin(1 / x).", lambda x: _asin(1 / x), returns=None)
acot = unary("acot(x): atan(1 / x).", lambda x: np.arctan(1 / x))
sinh = unary("sinh(x): the hyperbolic sine.", np.sinh, math.sinh)
cosh = unary("cosh(x): the hyperbolic cosine.", np.cosh, math.cosh)
tanh = unary("tanh(x): the hyperbolic tangent.", np.tanh, math.tanh)
sech = unary("sech(x): 1 / cosh(x).", lambda x: 1 / np.cosh(x))
csch = unary("csch(x): 1 / sinh(x).", lambda x: 1 / np.sinh(x))
coth = unary("coth(x): 1 / tanh(x).", lambda x: 1 / np.tanh(x))
asinh = unary("asinh(x): the inverse of sinh.", np.arcsinh, math.asinh)
acosh = unary("acosh(x): the inverse of cosh.", _acosh, math.acosh, returns=None)
atanh = unary("atanh(x): the inverse of tanh.", _atanh, math.atanh, returns=None)
asech = unary("asech(x): acosh(1 / x).", lambda x: _acosh(1 / x), returns=None)
acsch = unary("acsch(x): asinh(1 / x).", lambda x: np.arcsinh(1 / x))
acoth = unary("acoth(x): atanh(1 / x).", lambda x: _atanh(1 / x), returns=None)
sind = unary("sind(x): the sine of degrees.", _sine_of_degrees)
cosd = unary("cosd(x): the cosine of degrees.", lambda x: _sine_of_degrees(x + 90))
tand = unary("tand(x): the tangent of degrees.", lambda x: _sine_of_degrees(x) / _sine_of_degrees(x + 90))
cotd = unary("cotd(x): the cotangent of degrees.", lambda x: _sine_of_degrees(x + 90) / _sine_of_degrees(x))
asind = unary("asind(x): asin in degrees.", lambda x: _asin(x) * (180 / math.pi), returns=None)
acosd = unary("acosd(x): acos in degrees.", lambda x: _acos(x) * (180 / math.pi), returns=None)
atand = unary("atand(x): atan in degrees.", lambda x: np.arctan(x) * (180 / math.pi))
sinc = unary("sinc(x): sin(pi x) / (pi x).", np.sinc)
deg2rad = unary("deg2rad(x): degrees as radians.", np.deg2rad, math.radians)
rad2deg = unary("rad2deg(x): radians as degrees.", np.rad2deg, math.degrees)
real = unary("real(z): the real part.", lambda x: x.real.copy(), float, of_integers=np.copy)
imag = unary("imag(z): the imaginary part.", lambda x: x.imag.copy())
conj = unary("conj(z): the complex conjugate.", np.conj, float, of_integers=np.copy)
angle = unary("angle(z): the phase, from -pi to pi.", np.angle)
floor = _rounding("floor(x): rounded down.", np.floor, lambda x: float(math.floor(x)))
ceil = _rounding("ceil(x): rounded up.", np.ceil, lambda x: float(math.ceil(x)))
fix = _rounding("fix(x): rounded toward zero.", np.trunc, lambda x: float(math.trunc(x)))
nextpow2 = unary("nextpow2(x): the least p with 2^p >= abs(x).", lambda x: np.ceil(np.log2(np.abs(x) + (x == 0))))
atan2 = binary("atan2(y, x): the angle of the point (x, y).", np.arctan2)
atan2d = binary("atan2d(y, x): atan2 in degrees.", lambda y, x: np.rad2deg(np.arctan2(y, x)))
hypot = binary("hypot(a, b): sqrt(a^2 + b^2).", lambda a, b: np.hypot(np.abs(a), np.abs(b)))
_round = _rounding("round(x)", round_array, round_number)
_log2 = unary("log2(x)", _real_within(np.log2, 0), math.log2, returns="root")


@builtin(returns="elementwise", bare=True, sign="kept")
def round(x: Any, digits: Any = None, kind: Any = "decimals") -> Any:
    """round(x), round(x, n), round(x, n, 'significant'): halves go away from zero."""
    return _round(x) if digits is None else _round_to(x, digits, kind)


@builtin
def _round_to(x: Any, digits: Any, kind: Any) -> Any:
    array = as_float(x)
    places: Any = as_integer(digits, "the number of digits")
    if as_choice(kind, "the kind of rounding", ("decimals", "significant")) == "significant":
        places = places - 1 - np.floor(np.log10(np.abs(array)))
    scale = 10.0 ** np.abs(places)
    result = np.where(places >= 0, _rounded(array * scale) / scale, _rounded(array / scale) * scale)
    return in_class(np.where(np.isfinite(result), result, array), result_class(as_numeric(x)))


@builtin
def roundn(x: Any, power: Any = -2) -> Any:
    """roundn(x, n): rounded to a multiple of 10^n."""
    return round(x, -as_integer(power, "n"))


@builtin(outputs="several", returns="root")
def log2(x: Any, *, nargout: int = 1) -> Outputs:
    """log2(x): the logarithm to base 2. [f, e] = log2(x): x is f * 2^e."""
    return (_log2(x),) if nargout <= 1 else tuple(simplify(each * 1.0) for each in np.frexp(as_float(x)))


@builtin
def pow2(x: Any, exponent: Any = None) -> Any:
    """pow2(x): 2^x. pow2(f, e): f * 2^e."""
    return simplify(2 ** as_float(x) if exponent is None else as_float(x) * 2 ** np.trunc(as_float(exponent)))


def _remainder(function: Builtin, x: AnyArray, y: AnyArray) -> AnyArray:
    """As in MATLAB, a quotient within round-off of a whole number leaves nothing: mod(0.3, 0.1) is 0."""
    result: AnyArray = function(x, y)
    if result.dtype == float and (is_huge := np.abs(x) > FLINTMAX).any():  # MATLAB's formula, rounding and all.
        result = np.where(
            is_huge & np.isfinite(y), x - (np.floor if function is np.mod else np.trunc)(x / y) * y, result
        )
    fractional = y != np.floor(y)
    if result.dtype.kind == "f" and fractional.any():
        quotient = x / y
        result[fractional & (np.abs(quotient - np.rint(quotient)) < np.finfo(result.dtype).eps * np.abs(quotient))] = 0
    return result


_mod = binary(
    "mod(x, y)",
    lambda x, y: _remainder(np.mod, x, y) if y.all() else np.where(y == 0, x, _remainder(np.mod, x, y)),
    takes_integers=True,
)
_quiet_mod = quietly(np.mod)
_rem = binary("rem(x, y)", lambda x, y: _remainder(np.fmod, x, y), takes_integers=True)


@builtin(returns="elementwise", bare=True, sign="kept")
def mod(x: Any, y: Any) -> Any:
    """mod(x, y): the remainder with the sign of y; mod(x, 0) is x."""
    if type(y) in REALS and y and y % 1 == 0:
        if type(x) in REALS and -FLINTMAX <= x <= FLINTMAX:
            return x % y
        if is_double_matrix(x) and np.abs(x).max(initial=0) <= FLINTMAX:
            return _quiet_mod(x, y)
    elif (
        type(x) in REALS
        and type(y) is float
        and y
        and 1e-6 < (left := x % y) / y < 1 - 1e-6
        and builtins.abs(x / y) < 1e9
    ):
        return left  # Nowhere near a whole quotient.
    return _mod(x, y)


@builtin(returns="elementwise", bare=True, sign="kept")
def rem(x: Any, y: Any) -> Any:
    """rem(x, y): the remainder with the sign of x."""
    is_plain = type(x) in REALS and type(y) in REALS and 0 <= x <= FLINTMAX and y > 0 and y % 1 == 0
    return x % y if is_plain else _rem(x, y)


def _real_root(x: AnyArray, n: AnyArray) -> AnyArray:
    if ((x < 0) & (n % 2 != 1)).any():
        raise InvalidValueError("nthroot of a negative number needs an odd n; for a complex root write x.^(1/n)")
    root = np.sign(x) * np.abs(x) ** (1 / n)
    return np.asarray(np.where(np.rint(root) ** n == x, np.rint(root), root))


nthroot = binary("nthroot(x, n): the real n-th root.", _real_root)


@builtin
def unwrap(x: Any, tolerance: Any = None, dim: Any = None) -> Any:
    """unwrap(p), unwrap(p, tol), unwrap(p, tol, dim): phases without jumps of 2 pi."""
    array, axis = with_axis(as_float(x), dim)
    return simplify(np.unwrap(array, tolerance if np.size(tolerance) else None, axis))
