"""Checks of a time series, and of a model's residuals."""

from functools import cache
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import as_columns, as_float, as_integers, as_switch, as_vector, oriented_as, row
from nntoolbox.matlab.signals.filtering import xcov
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.matlab.statistics.outliers import isoutlier
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = ["adftest", "crosscorr", "hampel", "kpsstest", "lbqtest", "nlparci"]

_USUAL_LAGS = 20
_TRENDS = ("AR", "ARD", "TS")  # With no constant, with one, and with a line.
_SIMULATED, _LONGEST_SIMULATED = 20_000, 250
# Kwiatkowski, Phillips, Schmidt and Shin (1992), table 1: about a level, and about a trend.
_KPSS_LEVELS, _KPSS_CRITICAL = (0.1, 0.05, 0.025, 0.01), ((0.347, 0.463, 0.574, 0.739), (0.119, 0.146, 0.176, 0.216))


@builtin(outputs="several", effects=["figures"])
def crosscorr(x: Any, y: Any, lags: Any = None, *, NumLags: Any = None, NumSTD: Any = 2, nargout: int = 1) -> Outputs:
    """[xcf, lags, bounds] = crosscorr(x, y, 'NumLags', n, 'NumSTD', k): the correlation of x with later values of y."""
    shortest = min(np.size(x), np.size(y))
    n = as_count(lags or NumLags or min(_USUAL_LAGS, shortest - 1), "the number of lags", 1)
    values, at = xcov(as_vector(y), as_vector(x), n, "coeff", nargout=2)
    bounds = np.array([1, -1]) * as_number(NumSTD, "NumSTD") / shortest**0.5
    if nargout:
        return tuple(oriented_as(each, x) for each in (values, at, bounds))
    draw("stem", at, values)
    for level in bounds.tolist():
        draw("yline", level, "b")
    return ()


@builtin(outputs="several")
def lbqtest(residuals: Any, *, Lags: Any = None, Alpha: Any = 0.05, DoF: Any = None) -> Outputs:
    """[h, p, Q, critical] = lbqtest(e, 'Lags', n, 'Alpha', a, 'DoF', d): the Ljung-Box test for autocorrelation."""
    from scipy.special import chdtrc, chdtri

    values = as_vector(residuals)
    n, lags = len(values), np.array(as_integers(min(_USUAL_LAGS, len(values) - 1) if Lags is None else Lags, "Lags"))
    if lags.min() < 1 or lags.max() >= n:
        raise InvalidValueError(f"Lags must be from 1 to {n - 1}")
    correlations = as_vector(xcov(values, "coeff", nargout=1))[n:]
    q = n * (n + 2) * np.cumsum(correlations**2 / np.arange(n - 1, 0, -1))[lags - 1]
    freedom, alpha = lags if DoF is None else as_vector(DoF), as_number(Alpha, "Alpha")
    return tuple(map(row, (chdtrc(freedom, q) <= alpha, chdtrc(freedom, q), q, chdtri(freedom, alpha))))


def _last_slope_t(design: AnyArray, y: AnyArray) -> float:
    """The t statistic of a regression's last column."""
    r = np.asarray(np.linalg.qr(np.column_stack([design, y]), "r"))
    return float(r[-2, -1] * np.sign(r[-2, -2]) / abs(r[-1, -1]) * (len(y) - design.shape[1]) ** 0.5)


@cache
def _unit_root_statistics(count: int, trends: int) -> AnyArray:
    """Of simulated random walks, in order."""
    steps = np.random.default_rng(0).standard_normal((_SIMULATED, count), np.float32)
    levels, basis = (
        steps.cumsum(1) - steps,
        np.linalg.qr(np.vander(np.arange(count), 2, True).astype(np.float32))[0][:, :trends],
    )
    levels, steps = (each - each @ basis @ basis.T for each in (levels, steps))
    r = (levels * steps).sum(1) / np.linalg.norm(levels, axis=1) / np.linalg.norm(steps, axis=1)
    return np.sort(r * np.sqrt((count - trends - 1) / (1 - r**2))).astype(float)


@builtin(outputs="several")
def adftest(series: Any, *, Model: Any = "AR", Lags: Any = 0, Alpha: Any = 0.05) -> Outputs:
    """[h, p, t, critical] = adftest(y, 'Model', 'AR' | 'ARD' | 'TS', 'Lags', n, 'Alpha', a): Dickey and Fuller's test.

    h is true where a unit root is rejected. p comes from a simulation, so its third decimal may not be MATLAB's.
    """
    y, trends = as_vector(series)[~np.isnan(as_vector(series))], _TRENDS.index(as_choice(Model, "Model", _TRENDS))
    steps, found = np.diff(y), []
    for lags in as_integers(Lags, "Lags"):
        if not 0 <= lags < (len(steps) - trends - 1) / 2:
            raise InvalidValueError(f"{len(y)} values are too few for {lags} lags")
        count = len(steps) - lags
        earlier = [steps[lags - lag : -lag] for lag in range(1, lags + 1)]
        t = _last_slope_t(np.column_stack([np.vander(np.arange(count), trends), *earlier, y[lags:-1]]), steps[lags:])
        known = _unit_root_statistics(min(count, _LONGEST_SIMULATED), trends)
        critical = np.quantile(known, as_number(Alpha, "Alpha"))
        found.append((t < critical, np.clip(known.searchsorted(t) / len(known), 0.001, 0.999), t, critical))
    return tuple(map(row, zip(*found)))


@builtin(outputs="several")
def kpsstest(series: Any, *, Lags: Any = 0, Trend: Any = True, Alpha: Any = 0.05) -> Outputs:
    """[h, p, statistic, critical] = kpsstest(y, 'Lags', n, 'Trend', false, 'Alpha', a): h rejects stationarity."""
    y, degree = as_vector(series)[~np.isnan(as_vector(series))], int(as_switch(Trend, "Trend"))
    errors = y - np.polyval(np.polyfit(range(len(y)), y, degree), range(len(y)))
    products, table = as_vector(xcov(errors, nargout=1))[len(y) - 1 :], _KPSS_CRITICAL[degree]
    weights = [(1 - np.arange(len(y)) / (lags + 1)).clip(0) for lags in as_integers(Lags, "Lags")]
    statistics = np.square(errors.cumsum()).sum() / len(y) / (2 * np.array(weights) @ products - products[0])
    critical = np.full(len(statistics), np.interp(as_number(Alpha, "Alpha"), _KPSS_LEVELS[::-1], table[::-1]))
    return tuple(map(row, (statistics > critical, np.interp(statistics, table, _KPSS_LEVELS), statistics, critical)))


@builtin(outputs="several")
def hampel(x: Any, *settings: Any) -> Outputs:
    """[y, found] = hampel(x, k, nsigma): outliers replaced by the median of their k neighbours on each side."""
    reach, factor = padded("hampel", settings, (3, 3))
    found, _, _, centre = isoutlier(x, "movmedian", 2 * as_count(reach, "k", 1) + 1, ThresholdFactor=factor, nargout=4)
    return simplify(np.where(found, centre, as_float(x))), found


@builtin
def nlparci(beta: Any, residuals: Any, *given: Any, Alpha: Any = 0.05) -> Any:
    """nlparci(beta, r, 'jacobian', J), nlparci(beta, r, 'covar', C), nlparci(..., 'Alpha', a): nlinfit's intervals."""
    from scipy.special import stdtrit

    kind, matrix, alpha = padded(
        "nlparci", given if isinstance(given[0], str) else (None, *given), ("jacobian", [], Alpha)
    )
    b, r, covariance = as_columns(beta), as_vector(residuals), as_float(matrix)
    freedom = np.count_nonzero(~np.isnan(r)) - len(b)
    if as_choice(kind, "the matrix", ("jacobian", "covar")) == "jacobian":
        slopes = covariance[~np.isnan(r)]
        covariance = np.linalg.inv(slopes.T @ slopes) * np.nansum(r**2) / freedom
    return b + np.outer(np.sqrt(covariance.diagonal()), [-1, 1]) * stdtrit(freedom, 1 - as_number(alpha, "alpha") / 2)
