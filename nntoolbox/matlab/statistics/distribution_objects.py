"""makedist and fitdist: a probability distribution as an object."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.numeric_arguments import Builtin, as_float, as_vector, row
from nntoolbox.matlab.statistics.distributions import FAMILIES
from nntoolbox.matlab.statistics.estimates import ksdensity, normfit
from nntoolbox.toolbox.functions.randomness import rand
from nntoolbox.values.arguments import as_names
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import describe
from nntoolbox.values.model import simplify
from nntoolbox.values.options import as_choice, split_flags, split_options
from nntoolbox.values.protocol import Value
from nntoolbox.values.texts import row_cell

__all__ = [
    "expfit", "fitdist", "gamfit", "lognfit", "makedist", "negloglik", "paramci", "poissfit", "truncate", "wblfit",
]  # fmt: skip

# Each one's prefix among the functions, and its parameters with their defaults.
_KINDS: dict[str, tuple[str, dict[str, float]]] = {
    "Normal": ("norm", {"mu": 0, "sigma": 1}),
    "Uniform": ("unif", {"Lower": 0, "Upper": 1}),
    "Exponential": ("exp", {"mu": 1}),
    "Lognormal": ("logn", {"mu": 0, "sigma": 1}),
    "Weibull": ("wbl", {"A": 1, "B": 1}),
    "Gamma": ("gam", {"a": 1, "b": 1}),
    "Beta": ("beta", {"a": 1, "b": 1}),
    "Rayleigh": ("rayl", {"B": 1}),
    "Poisson": ("poiss", {"lambda": 1}),
    "Binomial": ("bino", {"N": 1, "p": 0.5}),
    "Logistic": ("logistic", {"mu": 0, "sigma": 1}),
    "ExtremeValue": ("ev", {"mu": 0, "sigma": 1}),
    "Triangular": ("triangular", {"A": 0, "B": 0.5, "C": 1}),
    "tLocationScale": ("tls", {"mu": 0, "sigma": 1, "nu": 5}),
    "Kernel": ("kernel", {"BandWidth": math.nan}),
}
_WHOLE_LINE = (-math.inf, math.inf)
_METHODS = ("pdf", "cdf", "icdf", "random", "mean", "var", "std", "median", "iqr", "truncate", "negloglik", "paramci")


def _kernel_law(data: Any, width: float) -> Any:
    from scipy import stats

    if not (len(data) and width > 0):
        raise InvalidValueError("a kernel distribution comes from fitdist, with a width above 0")

    def function(kind: str) -> Builtin:
        return lambda _, x: np.reshape(ksdensity(data, np.ravel(x), Width=width, Function=kind, nargout=1), np.shape(x))

    methods = {"_pdf": function("pdf"), "_cdf": function("cdf"), "_ppf": function("icdf")}
    methods["_stats"] = lambda _: (data.mean(), data.var() + width**2, None, None)
    return type("Kernel", (stats.rv_continuous,), methods)(shapes="")


class Distribution(Value):
    """One of SciPy's distributions, with MATLAB's parameters, perhaps truncated."""

    matlab_class = "prob.ProbabilityDistribution"
    matlab_properties = _METHODS

    def __init__(self, name: str, values: Any, limits: Any = _WHOLE_LINE, data: Any = ()) -> None:
        self.name, self.values, self.data = name, as_vector(values).tolist(), as_vector(data).copy()
        self.limits, self.family = tuple(as_vector(limits).tolist()), FAMILIES.get(_KINDS[name][0])
        self.law = self.family.frozen(self.values) if self.family else _kernel_law(self.data, *self.values)
        if np.isnan(self.law.support()).any():
            raise InvalidValueError(f"{self.values} cannot be the parameters of a {name} distribution")
        self.is_discrete = hasattr(self.law, "pmf")
        self.below = self.law.cdf(np.ceil(self.limits[0]) - 1 if self.is_discrete else self.limits[0])
        self.mass = self.law.cdf(self.limits[1]) - self.below
        if not self.mass > 0:
            raise InvalidValueError(f"the distribution has no probability from {self.limits[0]} to {self.limits[1]}")

    def _parameters(self) -> dict[str, float]:
        return dict(zip(_KINDS[self.name][1], self.values))

    def matlab_field(self, name: str) -> Any:
        known: dict[str, Any] = self._parameters() | {each: getattr(self, each) for each in _METHODS}
        known |= {"DistributionName": self.name, "NumParameters": float(len(self.values))}
        known |= {"ParameterValues": row(self.values), "ParameterNames": row_cell(self._parameters())}
        known |= {"IsTruncated": self.limits != _WHOLE_LINE}
        return known[as_choice(name, "a distribution's property", known)]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "mass" not in vars(self) or not (name[0].isupper() or name in self._parameters()):
            raise AttributeError(name)
        return self.matlab_field(name)

    def pdf(self, x: Any) -> Any:
        at = as_float(x)
        density = self.law.pmf(at) if self.is_discrete else self.law.pdf(at)
        return simplify(np.where((at < self.limits[0]) | (at > self.limits[1]), 0, density / self.mass))

    def cdf(self, x: Any, *flags: Any) -> Any:
        at, is_upper = as_float(x), any(split_flags(flags, ["upper"]))
        share = self.law.sf(at) - self.law.sf(self.limits[1]) if is_upper else self.law.cdf(at) - self.below
        return simplify(np.clip(share / self.mass, 0, 1))

    def icdf(self, p: Any) -> Any:
        shares = as_float(p)
        found = np.maximum(self.law.ppf(self.below + shares * self.mass), self.law.support()[0]).clip(*self.limits)
        return simplify(np.where((shares < 0) | (shares > 1), math.nan, found))

    def random(self, *sizes: Any) -> Any:
        if self.family and self.limits == _WHOLE_LINE:
            return self.family.random(*self.values, *sizes)
        return self.icdf(rand(*sizes))

    def _expected(self, function: Builtin) -> float:
        return float(self.law.expect(function, lb=self.icdf(0), ub=self.icdf(1)) / self.mass)

    def mean(self) -> float:
        return float(self.law.mean()) if self.limits == _WHOLE_LINE else self._expected(lambda x: x)

    def var(self) -> float:
        centre = self.mean()
        return float(self.law.var()) if self.limits == _WHOLE_LINE else self._expected(lambda x: (x - centre) ** 2)

    def std(self) -> float:
        return math.sqrt(self.var())

    def median(self) -> Any:
        return self.icdf(0.5)

    def iqr(self) -> Any:
        return self.icdf(0.75) - self.icdf(0.25)

    def truncate(self, lower: Any, upper: Any) -> "Distribution":
        return Distribution(
            self.name,
            self.values,
            [as_number(lower, "lower"), as_number(upper, "upper")],
            () if self.family else self.data,
        )

    def negloglik(self) -> float:
        if not self.data.size:
            raise InvalidValueError("negloglik needs a distribution that fitdist has fitted to data")
        return float(-np.log(self.pdf(self.data)).sum())

    def paramci(self, *options: Any, **named_options: Any) -> Any:
        return paramci(self, *options, **named_options)

    def __repr__(self) -> str:
        lines = [f"  {self.name} distribution", *(f"{name:>9} = {each:g}" for name, each in self._parameters().items())]
        if self.limits != _WHOLE_LINE:
            lines.append(f"  Truncated to the interval [{self.limits[0]:g}, {self.limits[1]:g}]")
        return "\n".join(lines)

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {"name": self.name, "values": row(self.values), "limits": row(self.limits), "data": row(self.data)}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(_kind(fields["name"]), fields["values"], fields["limits"], fields["data"])


def _kind(name: Any) -> str:
    short = {prefix: kind for kind, (prefix, _) in _KINDS.items() if name == prefix}
    return short.get(name) or as_choice(name.replace(" ", "") if isinstance(name, str) else name, "the name", _KINDS)


@builtin
def makedist(name: Any, *arguments: Any, **options: Any) -> Distribution:
    """pd = makedist('Normal', 'mu', 0, 'sigma', 1): for pdf, cdf, icdf, random, mean, std, median and truncate.

    Also Uniform, Exponential, Lognormal, Weibull, Gamma, Beta, Rayleigh, Poisson, Binomial, Logistic, ExtremeValue,
    Triangular and tLocationScale, with MATLAB's names for their parameters.
    """
    defaults = _KINDS[_kind(name)][1]
    in_order, by_name = split_options("makedist", arguments, options, defaults)
    if len(in_order) > len(defaults):
        raise InvalidTypeError(f"the parameters of this distribution are {', '.join(defaults)}")
    given = defaults | dict(zip(defaults, in_order)) | by_name
    return Distribution(_kind(name), [as_number(value, each) for each, value in given.items()])


def _weibull(x: Any) -> Sequence[float]:
    from scipy.optimize import brentq

    logs = np.log(x / x.max())
    shape = brentq(lambda b: np.average(logs, weights=np.exp(b * logs)) - 1 / b - logs.mean(), 1e-3, 1e6, xtol=1e-14)
    return x.max() * np.mean(np.exp(shape * logs)) ** (1 / shape), shape


def _estimates(kind: str, x: Any) -> Sequence[float]:
    from scipy import stats

    fitters: dict[str, Builtin] = {
        "Normal": lambda: normfit(x, nargout=2),
        "Lognormal": lambda: normfit(np.log(x), nargout=2),
        "Exponential": lambda: [x.mean()],
        "Poisson": lambda: [x.mean()],
        "Rayleigh": lambda: [np.sqrt(np.mean(x**2) / 2)],
        "Weibull": lambda: _weibull(x),
        "Gamma": lambda: stats.gamma.fit(x, floc=0)[::2],
        "Beta": lambda: stats.beta.fit(x, floc=0, fscale=1)[:2],
        "Logistic": lambda: stats.logistic.fit(x),
        "ExtremeValue": lambda: stats.gumbel_l.fit(x),
        "tLocationScale": lambda: np.roll(stats.t.fit(x), -1),
    }
    is_positive = kind in ("Lognormal", "Weibull", "Gamma", "Beta")
    if (is_positive and x.min() <= 0) or (kind in ("Exponential", "Poisson", "Rayleigh") and x.min() < 0):
        raise InvalidValueError(f"a {kind} distribution cannot be fitted to data that has {x.min():g} in it")
    return list(fitters[as_choice(kind, "the distribution to fit", fitters)]())


@builtin
def fitdist(x: Any, name: Any, *, Width: Any = None) -> Distribution:
    """pd = fitdist(x, name): makedist's distribution of greatest likelihood; a normal one's sigma is std(x).

    fitdist(x, 'Kernel', 'Width', w) is ksdensity's.
    """
    data = as_vector(x)[~np.isnan(as_vector(x))]
    if len(data) < 2 or 1 not in as_float(x).shape:
        raise InvalidValueError(f"a distribution is fitted to a vector of two or more numbers, not {describe(x)}")
    if _kind(name) == "Kernel":
        return Distribution("Kernel", ksdensity(data, 0, Width=Width, nargout=3)[2], data=data)
    if Width is not None:
        raise InvalidTypeError("only a 'Kernel' distribution has a Width")
    return Distribution(_kind(name), _estimates(_kind(name), data), data=data)


def _fitter(name: str, kind: str) -> Builtin:
    def fit(x: Any) -> Any:
        return row(fitdist(x, kind).values)

    return builtin(named(fit, name, f"{name}(x): the parameters of fitdist(x, '{kind}'), as a row."))


expfit = _fitter("expfit", "Exponential")
gamfit = _fitter("gamfit", "Gamma")
lognfit = _fitter("lognfit", "Lognormal")
poissfit = _fitter("poissfit", "Poisson")
wblfit = _fitter("wblfit", "Weibull")


def _distribution(value: Any) -> Distribution:
    if not isinstance(value, Distribution):
        raise InvalidTypeError(f"this needs what makedist or fitdist gives, not {describe(value)}")
    return value


@builtin
def truncate(distribution: Any, lower: Any, upper: Any) -> Distribution:
    """truncate(pd, lower, upper): the distribution limited to that interval."""
    return _distribution(distribution).truncate(lower, upper)


@builtin
def negloglik(distribution: Any) -> float:
    """negloglik(pd): minus the log likelihood of the data that it was fitted to."""
    return _distribution(distribution).negloglik()


def _wald_limits(fitted: Distribution, ends: Any) -> Any:
    """From the curvature of the log likelihood. Parameters that must be positive are taken in logarithms."""
    from scipy.special import ndtri

    if (family := fitted.family) is None:
        raise InvalidValueError("a kernel distribution has no parameters to give limits for")
    is_positive = np.array([name != "mu" for name in _KINDS[fitted.name][1]])
    centre = np.where(is_positive, np.log(fitted.values), fitted.values)
    steps = np.diag(np.where(is_positive, 1, fitted.data.std()) * 1e-4)

    def cost(at: Any) -> Any:
        return -family.frozen(np.where(is_positive, np.exp(at), at)).logpdf(fitted.data).sum()

    def bend(a: Any, b: Any) -> Any:
        return cost(centre + a + b) - cost(centre + a - b) - cost(centre - a + b) + cost(centre - a - b)

    curvature = np.array([[bend(a, b) / (4 * a.sum() * b.sum()) for a in steps] for b in steps])
    limits = centre + ndtri(ends) * np.sqrt(np.linalg.inv(curvature).diagonal())
    return np.where(is_positive, np.exp(limits), limits)


@builtin
def paramci(distribution: Any, level: Any = None, *, Alpha: Any = 0.05, Parameter: Any = None) -> Any:
    """paramci(pd, 'Alpha', a, 'Parameter', names): confidence limits of fitdist's parameters, a column for each.

    They are exact for Normal, Lognormal, Exponential, Poisson and Rayleigh, and Wald's for the others.
    """
    from scipy.special import chdtri

    fitted, alpha = _distribution(distribution), as_number(Alpha if level is None else level, "Alpha")
    if not 0 < alpha < 1:
        raise InvalidValueError(f"Alpha must lie between 0 and 1, not {alpha:g}")
    x, ends, names = fitted.data, np.array([[alpha / 2], [1 - alpha / 2]]), list(_KINDS[fitted.name][1])
    exact: dict[str, Builtin] = {
        "Normal": lambda: np.hstack(normfit(x, alpha, nargout=4)[2:]),
        "Lognormal": lambda: np.hstack(normfit(np.log(x), alpha, nargout=4)[2:]),
        "Exponential": lambda: 2 * x.sum() / chdtri(2 * len(x), ends),
        "Rayleigh": lambda: np.sqrt(x @ x / chdtri(2 * len(x), ends)),
        "Poisson": lambda: np.nan_to_num(chdtri(2 * x.sum() + [[0], [2]], 1 - ends)) / (2 * len(x)),
    }
    if not x.size:  # Its parameters were given, and so are certain.
        limits = np.array([fitted.values] * 2)
    else:
        limits = exact[fitted.name]() if fitted.name in exact else _wald_limits(fitted, ends)
    chosen = names if Parameter is None else as_names(Parameter, "Parameter")
    return limits[:, [names.index(as_choice(each, "Parameter", names)) for each in chosen]]
