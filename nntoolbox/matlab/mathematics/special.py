"""Special functions, membership functions and decibels."""

import math
from typing import Any

import numpy as np

from nntoolbox.matlab.mathematics.elementary import binary, unary
from nntoolbox.matlab.numeric_arguments import Builtin, aligned, as_float, as_vector
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import simplify
from nntoolbox.values.options import as_choice

__all__ = [
    "besseli", "besselj", "besselk", "bessely", "beta", "betainc", "betaln", "db2mag", "db2pow", "erf", "erfc",
    "erfcinv", "erfcx", "erfinv", "expint", "gamma", "gammainc", "gammaln", "gaussmf", "gbellmf", "heaviside", "humps",
    "mag2db", "pow2db", "psi", "sigmf", "trapmf", "trimf",
]  # fmt: skip


def _scipy(name: str) -> Builtin:
    def special(*arguments: Any) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(*arguments)

    return special


erf = unary("erf(x): the error function.", _scipy("erf"), math.erf)
erfc = unary("erfc(x): 1 - erf(x).", _scipy("erfc"), math.erfc)
erfcx = unary("erfcx(x): exp(x^2) * erfc(x).", _scipy("erfcx"))
erfinv = unary("erfinv(y): the inverse of erf.", _scipy("erfinv"))
erfcinv = unary("erfcinv(y): the inverse of erfc.", _scipy("erfcinv"))
gamma = unary(
    "gamma(x): the gamma function.", lambda x: np.where((x < 0) & (x % 1 == 0), np.inf, _scipy("gamma")(x)), math.gamma
)
gammaln = unary("gammaln(x): log(gamma(x)).", _scipy("gammaln"))
psi = unary("psi(x): the digamma function.", _scipy("psi"))
expint = unary("expint(x): the exponential integral E1.", lambda x: _scipy("exp1")(x + 0j), returns=None)
beta = binary("beta(a, b): the beta function.", _scipy("beta"))
betaln = binary("betaln(a, b): log(beta(a, b)).", _scipy("betaln"))
besselj = binary("besselj(nu, z): the Bessel function of the first kind.", _scipy("jv"))
bessely = binary("bessely(nu, z): the Bessel function of the second kind.", _scipy("yv"))
besseli = binary("besseli(nu, z): the modified Bessel function of the first kind.", _scipy("iv"))
besselk = binary("besselk(nu, z): the modified Bessel function of the second kind.", _scipy("kv"))
heaviside = unary("heaviside(x): 0 below 0, 1/2 at 0 and 1 above.", lambda x: np.heaviside(x, 0.5))
mag2db = unary("mag2db(x): 20 * log10(x).", lambda x: 20 * np.log10(x))
db2mag = unary("db2mag(x): 10^(x / 20).", lambda x: 10 ** (x / 20))
pow2db = unary("pow2db(x): 10 * log10(x).", lambda x: 10 * np.log10(x))
db2pow = unary("db2pow(x): 10^(x / 10).", lambda x: 10 ** (x / 10))
humps = unary(
    "humps(x): the sample function with peaks near 0.3 and 0.9.",
    lambda x: 1 / ((x - 0.3) ** 2 + 0.01) + 1 / ((x - 0.9) ** 2 + 0.04) - 6,
)


@builtin
def gammainc(x: Any, a: Any, tail: Any = "lower") -> Any:
    """gammainc(x, a), gammainc(x, a, 'upper'): the regularised incomplete gamma function."""
    name = "gammaincc" if as_choice(tail, "the tail", ("lower", "upper")) == "upper" else "gammainc"
    return simplify(_scipy(name)(*aligned(as_float(a), as_float(x))))


@builtin
def betainc(x: Any, a: Any, b: Any, tail: Any = "lower") -> Any:
    """betainc(x, a, b), betainc(x, a, b, 'upper'): the regularised incomplete beta function."""
    name = "betaincc" if as_choice(tail, "the tail", ("lower", "upper")) == "upper" else "betainc"
    return simplify(_scipy(name)(*aligned(as_float(a), as_float(b), as_float(x))))


@builtin
def gaussmf(x: Any, parameters: Any) -> Any:
    """gaussmf(x, [sigma c]): a Gaussian membership function."""
    sigma, centre = as_vector(parameters)
    return simplify(np.exp(-((as_float(x) - centre) ** 2) / (2 * sigma**2)))


@builtin
def gbellmf(x: Any, parameters: Any) -> Any:
    """gbellmf(x, [a b c]): a bell-shaped membership function."""
    width, slope, centre = as_vector(parameters)
    return simplify(1 / (1 + np.abs((as_float(x) - centre) / width) ** (2 * slope)))


@builtin
def sigmf(x: Any, parameters: Any) -> Any:
    """sigmf(x, [a c]): a sigmoid membership function."""
    slope, centre = as_vector(parameters)
    return simplify(1 / (1 + np.exp(-slope * (as_float(x) - centre))))


@builtin
def trapmf(x: Any, parameters: Any) -> Any:
    """trapmf(x, [a b c d]): a trapezoidal membership function."""
    (a, b, c, d), values = as_vector(parameters), as_float(x)
    rising, falling = np.where(values >= b, 1, (values - a) / (b - a)), np.where(values <= c, 1, (d - values) / (d - c))
    return simplify(np.minimum(rising, falling).clip(0))


@builtin
def trimf(x: Any, parameters: Any) -> Any:
    """trimf(x, [a b c]): a triangular membership function."""
    a, b, c = as_vector(parameters)
    return trapmf(x, [a, b, b, c])
