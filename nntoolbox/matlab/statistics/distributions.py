"""Probability distributions: densities, cumulative probabilities, quantiles and draws from MATLAB's stream."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.numeric_arguments import Builtin, aligned, as_float, column
from nntoolbox.toolbox.functions.randomness import as_shape, rand, randn
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice, split_flags

__all__ = [
    "betacdf", "betainv", "betapdf", "betarnd", "binocdf", "binoinv", "binopdf", "binornd", "cdf", "chi2cdf", "chi2inv",
    "chi2pdf", "chi2rnd", "evcdf", "evinv", "evpdf", "evrnd", "expcdf", "expinv", "exppdf", "exprnd", "fcdf", "finv",
    "fpdf", "frnd", "gamcdf", "gaminv", "gampdf", "gamrnd", "geocdf", "geoinv", "geopdf", "geornd", "icdf", "logncdf",
    "logninv", "lognpdf", "lognrnd", "mvnpdf", "mvnrnd", "normcdf", "norminv", "normpdf", "normrnd", "pdf", "poisscdf",
    "poissinv", "poisspdf", "poissrnd", "random", "raylcdf", "raylinv", "raylpdf", "raylrnd", "tcdf", "tinv", "tpdf",
    "trnd", "unidcdf", "unidinv", "unidpdf", "unidrnd", "unifcdf", "unifinv", "unifpdf", "unifrnd", "wblcdf", "wblinv",
    "wblpdf", "wblrnd",
]  # fmt: skip


_ROOT_2_PI = math.sqrt(2 * math.pi)
FAMILIES: dict[str, "_Family"] = {}


class _Family:
    """One of scipy.stats' distributions, with MATLAB's parameters, which `translate` turns into SciPy's."""

    def __init__(
        self,
        prefix: str,
        parameters: str,
        scipy_name: str,
        translate: Builtin = lambda *same: same,
        defaults: Sequence[float | None] = (),
        draw: Builtin | None = None,
    ) -> None:
        self.prefix, self.parameters, self.count = prefix, parameters, len(parameters.split(","))
        self.scipy_name, self.translate, self.defaults, self.draw = scipy_name, translate, defaults, draw
        FAMILIES[prefix] = self

    def frozen(self, parameters: Sequence[float]) -> Any:
        from scipy import stats

        return getattr(stats, self.scipy_name)(*self.translate(*map(np.float64, parameters)))

    def _compute(self, method: str, x: AnyArray, parameters: Sequence[Any]) -> Any:
        parameters = padded(self.prefix, parameters, self.defaults) if self.defaults else parameters
        if len(parameters) != self.count or parameters[0] is None:
            raise InvalidTypeError(f"the {self.prefix} distribution takes the parameters {self.parameters}")
        x, *arrays = aligned(x, *map(as_float, parameters))
        if self.prefix == "norm":
            return _normal(method, x, *arrays)
        from scipy import stats

        distribution = getattr(stats, self.scipy_name)
        result = getattr(distribution, method if hasattr(distribution, method) else "pmf")(x, *self.translate(*arrays))
        return np.maximum(result, distribution.support(*self.translate(*arrays))[0]) if method == "ppf" else result

    def _function(self, suffix: str, method: str, meaning: str) -> Builtin:
        def evaluate(x: Any, *arguments: Any) -> Any:
            parameters, upper = split_flags(arguments, ("upper",) if method == "cdf" else ())
            return simplify(self._compute("sf" if upper else method, as_float(x), parameters))

        return builtin(
            named(evaluate, self.prefix + suffix, f"{self.prefix}{suffix}(x, {self.parameters}): {meaning}.")
        )

    def random(self, *arguments: Any) -> Any:
        parameters, sizes = [as_float(each) for each in arguments[: self.count]], arguments[self.count :]
        shape = as_shape(sizes) if sizes else np.broadcast(*aligned(*parameters)).shape
        if any(each.size > 1 and each.shape != shape for each in parameters):
            raise ShapeError(f"each parameter must be one number or have the size asked for, {size_text(shape)}")
        if self.draw:
            return simplify(self.draw(shape, *parameters))
        return simplify(self._compute("ppf", as_2d(rand(*shape)), parameters))

    def functions(self) -> tuple[Builtin, Builtin, Builtin, Builtin]:
        forms = f"{self.prefix}rnd({self.parameters}), {self.prefix}rnd({self.parameters}, m, n, ...): random draws."
        return (
            self._function("pdf", "pdf", "the density"),
            self._function("cdf", "cdf", "the probability of x or less; with 'upper', of more"),
            self._function("inv", "ppf", "the quantile for the probability x"),
            builtin(named(lambda *arguments: self.random(*arguments), f"{self.prefix}rnd", forms), effects=["random"]),
        )


def _normal(method: str, x: AnyArray, mean: AnyArray, deviation: AnyArray) -> AnyArray:
    """Loops call these, and scipy.stats takes most of a second to import."""
    z = (x - mean) / deviation
    if method == "pdf":
        return _valid(deviation > 0, np.exp(-0.5 * z**2) / _ROOT_2_PI / deviation)
    from scipy.special import ndtr, ndtri

    return _valid(deviation > 0, ndtri(x) * deviation + mean if method == "ppf" else ndtr(z if method == "cdf" else -z))


def _valid(parameter_is_valid: Any, draws: Any) -> AnyArray:
    return np.where(parameter_is_valid, draws, math.nan)


normpdf, normcdf, norminv, normrnd = _Family(
    "norm",
    "mu, sigma",
    "norm",
    defaults=(0, 1),
    draw=lambda shape, mu, sigma: _valid(sigma >= 0, randn(*shape) * sigma + mu),
).functions()
unifpdf, unifcdf, unifinv, unifrnd = _Family(
    "unif",
    "a, b",
    "uniform",
    lambda a, b: (a, b - a),
    (0, 1),
    lambda shape, a, b: _valid(a <= b, a / 2 + b / 2 + (b / 2 - a / 2) * (2 * rand(*shape) - 1)),
).functions()
unidpdf, unidcdf, unidinv, unidrnd = _Family(
    "unid",
    "n",
    "randint",
    lambda n: (1, n + 1),
    draw=lambda shape, n: _valid((n > 0) & (n % 1 == 0), np.ceil(n * rand(*shape))),
).functions()
exppdf, expcdf, expinv, exprnd = _Family(
    "exp", "mu", "expon", lambda mu: (0, mu), (1,), lambda shape, mu: _valid(mu >= 0, -mu * np.log(rand(*shape)))
).functions()
lognpdf, logncdf, logninv, lognrnd = _Family(
    "logn",
    "mu, sigma",
    "lognorm",
    lambda mu, sigma: (sigma, 0, np.exp(mu)),
    (0, 1),
    lambda shape, mu, sigma: _valid(sigma >= 0, np.exp(randn(*shape) * sigma + mu)),
).functions()
binopdf, binocdf, binoinv, binornd = _Family("bino", "n, p", "binom").functions()
poisspdf, poisscdf, poissinv, poissrnd = _Family("poiss", "lambda", "poisson").functions()
geopdf, geocdf, geoinv, geornd = _Family("geo", "p", "geom", lambda p: (p, -1)).functions()
tpdf, tcdf, tinv, trnd = _Family("t", "nu", "t").functions()
chi2pdf, chi2cdf, chi2inv, chi2rnd = _Family("chi2", "nu", "chi2").functions()
fpdf, fcdf, finv, frnd = _Family("f", "nu1, nu2", "f").functions()
betapdf, betacdf, betainv, betarnd = _Family("beta", "a, b", "beta").functions()
gampdf, gamcdf, gaminv, gamrnd = _Family("gam", "a, b", "gamma", lambda a, b: (a, 0, b), (None, 1)).functions()
wblpdf, wblcdf, wblinv, wblrnd = _Family("wbl", "a, b", "weibull_min", lambda a, b: (b, 0, a), (1, 1)).functions()
raylpdf, raylcdf, raylinv, raylrnd = _Family("rayl", "b", "rayleigh", lambda b: (0, b), (1,)).functions()
evpdf, evcdf, evinv, evrnd = _Family("ev", "mu, sigma", "gumbel_l", defaults=(0, 1)).functions()
# These have no functions of their own, and are for makedist.
_Family("logistic", "mu, sigma", "logistic")
_Family("triangular", "a, b, c", "triang", lambda a, b, c: ((b - a) / (c - a), a, c - a))
_Family("tls", "mu, sigma, nu", "t", lambda mu, sigma, nu: (nu, mu, sigma))

_PREFIXES = {
    "normal": "norm", "uniform": "unif", "discrete uniform": "unid", "exponential": "exp", "lognormal": "logn",
    "binomial": "bino", "poisson": "poiss", "geometric": "geo", "t": "t", "chisquare": "chi2", "f": "f",
    "beta": "beta", "gamma": "gam", "weibull": "wbl", "rayleigh": "rayl", "extreme value": "ev",
}  # fmt: skip


def _by_name(name: str, suffix: str) -> Builtin:
    def chosen(distribution: Any, *arguments: Any) -> Any:
        if name in getattr(distribution, "matlab_properties", ()):
            return getattr(distribution, name)(*arguments)
        prefixes = _PREFIXES | {each: each for each in _PREFIXES.values()}
        return globals()[prefixes[as_choice(distribution, "the distribution", prefixes)] + suffix](*arguments)

    forms = f"{name}(name, ...), {name}(pd, ...): as norm{suffix}, for a distribution by name or from makedist."
    return builtin(named(chosen, name, forms), effects=["random"] if suffix == "rnd" else [])


pdf = _by_name("pdf", "pdf")
cdf = _by_name("cdf", "cdf")
icdf = _by_name("icdf", "inv")
random = _by_name("random", "rnd")


def _covariance(sigma: Any, order: int) -> AnyArray:
    """A row holds the variances."""
    array = np.eye(order) if is_empty(sigma) else as_float(sigma)
    return np.diag(array[0]) if len(array) == 1 else array


@builtin(effects=["random"])
def mvnrnd(mu: Any, sigma: Any, count: Any = None) -> Any:
    """mvnrnd(mu, Sigma), mvnrnd(mu, Sigma, n): multivariate normal draws, one a row."""
    means = as_float(mu)
    covariance = _covariance(sigma, means.shape[1])
    means = means.T if means.shape == (len(covariance), 1) else means
    try:
        root = np.linalg.cholesky(covariance).T
    except np.linalg.LinAlgError:
        values, vectors = np.linalg.eigh(covariance)
        tolerance = len(values) * np.spacing(values[-1])
        if values[0] < -tolerance:
            raise
        root = (vectors * np.sqrt(np.abs(values))).T[values > tolerance]
    return simplify(as_2d(randn(len(means) if count is None else as_count(count, "n"), len(root))) @ root + means)


@builtin
def mvnpdf(x: Any, mu: Any = 0, sigma: Any = None) -> Any:
    """mvnpdf(X), mvnpdf(X, mu, Sigma): the multivariate normal density of each row."""
    points, means = as_float(x), as_float(0 if is_empty(mu) else mu)
    covariance = _covariance(sigma, points.shape[1])
    points, means = (each.T if each.shape == (len(covariance), 1) else each for each in (points, means))
    root = np.linalg.cholesky(covariance)
    squares = (np.linalg.solve(root, (points - means).T) ** 2).sum(0)
    return column(np.exp(-(squares + len(root) * math.log(2 * math.pi)) / 2 - np.log(root.diagonal()).sum()))
