"""The regressions and projections that prepare a network's inputs, or that it is compared with."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.numeric_arguments import (
    as_columns,
    as_float,
    as_samples,
    as_switch,
    as_vector,
    column,
    row,
    shaped_as,
)
from nntoolbox.matlab.statistics.correlation import cov, largest_positive, significance
from nntoolbox.values.arguments import as_fields, padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["boxcox", "cmdscale", "corrcov", "nancov", "partialcorr", "polyconf", "robustfit", "trimmean"]

# Each weight function, with the constant that makes it 95% efficient on normal errors.
_WEIGHTS: dict[str, tuple[Any, float]] = {
    "bisquare": (lambda r: (np.abs(r) < 1) * (1 - r**2) ** 2, 4.685),
    "huber": (lambda r: 1 / np.maximum(1, np.abs(r)), 1.345),
    "cauchy": (lambda r: 1 / (1 + r**2), 2.385),
    "fair": (lambda r: 1 / (1 + np.abs(r)), 1.4),
    "welsch": (lambda r: np.exp(-(r**2)), 2.985),
    "talwar": (lambda r: 1.0 * (np.abs(r) < 1), 2.795),
    "ols": (np.ones_like, 1),
}
_MOST_REWEIGHTINGS, _STEP = 50, 1e-4


def _same_rows(function: str, x: AnyArray, y: AnyArray) -> None:
    if len(x) != len(y):
        raise ShapeError(f"{function} needs a row for each sample in both matrices, not {len(x)} and {len(y)} rows")


@builtin(outputs="several")
def robustfit(predictors: Any, responses: Any, *settings: Any) -> Outputs:
    """[b, stats] = robustfit(X, y, weights, tune, 'on' | 'off'): reweighted least squares.

    stats has resid, w, dfe, s, covb, se, t and p.
    """
    from scipy.special import stdtr

    name, tune, constant = padded("robustfit", settings, ("bisquare", None, "on"))
    weigh, usual = _WEIGHTS[as_choice(name, "the weight function", _WEIGHTS)]
    x, y = as_columns(predictors), as_vector(responses)
    _same_rows("robustfit", x, y)
    x = np.column_stack([np.ones(len(x)), x]) if as_switch(constant, "the constant") else x
    known = ~np.isnan(x.sum(1) + y)
    as_samples(y[known], x.shape[1] + 1)
    a, weights, b = x[known], np.full(len(y), np.nan), np.linalg.lstsq(x[known], y[known])[0]
    inflation = 1 / np.sqrt(1 - np.minimum((np.linalg.qr(a)[0] ** 2).sum(1), 0.9999))
    for _ in range(_MOST_REWEIGHTINGS):
        adjusted = (y[known] - a @ b) * inflation
        spread = max(np.median(np.sort(np.abs(adjusted))[len(b) - 1 :]) / 0.6745, 1e-6 * y[known].std() or 1)
        weights[known] = weigh(adjusted / (spread * as_number(tune or usual, "tune")))
        roots, before = np.sqrt(weights[known]), b
        b = np.linalg.lstsq(a * roots[:, None], y[known] * roots)[0]
        if np.allclose(b, before, 1.5e-8, 0):
            break
    (n, p), unit = a.shape, spread * as_number(tune or usual, "tune")
    plain = np.square(y[known] - a @ np.linalg.lstsq(a, y[known])[0]).sum() / (n - p)
    robust = _robust_variance(weigh, (y[known] - a @ b) * inflation / unit, inflation, p) * unit**2
    variance = max(robust, (plain * p**2 + robust * n) / (p**2 + n))  # DuMouchel and O'Brien (1989).
    covariance = variance * np.linalg.pinv(a.T @ a)
    errors = np.sqrt(covariance.diagonal())
    stats = Struct(resid=column(y - x @ b), w=column(weights), dfe=float(n - p), s=float(np.sqrt(variance)))
    stats.covb, stats.se, stats.t = simplify(covariance), column(errors), column(b / errors)
    stats.p = column(2 * stdtr(n - p, -abs(b / errors)))
    return column(b), stats


def _robust_variance(weigh: Any, residuals: AnyArray, inflation: AnyArray, count: int) -> Any:
    """Of scaled residuals, with Huber's correction (Street, Carroll and Ruppert 1988)."""
    pulls = [each * weigh(each) for each in (residuals - _STEP, residuals, residuals + _STEP)]
    slope, n = np.mean(pulls[2] - pulls[0]) / (2 * _STEP), len(residuals)
    return np.square(pulls[1] / inflation).sum() / (n - count) * ((1 + count / n * (1 - slope) / slope) / slope) ** 2


@builtin(outputs="several")
def polyconf(
    p: Any, x: Any, fit: Any = None, level: Any = None, *, Alpha: Any = 0.05, PredOpt: Any = "observation"
) -> Outputs:
    """[y, delta] = polyconf(p, x, S, 'Alpha', a, 'PredOpt', 'curve'): polyfit's values, and their intervals' reach."""
    from scipy.special import stdtrit

    powers = np.vander(as_vector(x), len(as_vector(p)))
    y = shaped_as(powers @ as_vector(p), x)
    if fit is None:
        return (y,)
    s, is_new = as_fields(fit, "S"), as_choice(PredOpt, "PredOpt", ("observation", "curve")) == "observation"
    spread = np.sqrt(is_new + (np.linalg.solve(as_float(s["R"]).T, powers.T) ** 2).sum(0)) * s["normr"] / s["df"] ** 0.5
    return y, shaped_as(spread * stdtrit(s["df"], 1 - as_number(level or Alpha, "alpha") / 2), x)


@builtin(outputs="several")
def corrcov(covariance: Any) -> Outputs:
    """[R, sigma] = corrcov(C): the correlations and standard deviations of a covariance matrix."""
    sigma = np.sqrt(as_float(covariance).diagonal())
    return simplify(as_float(covariance) / np.outer(sigma, sigma)), column(sigma)


@builtin
def nancov(x: Any, *others: Any) -> Any:
    """nancov(X), nancov(x, y), nancov(..., 1): cov of the rows that have no NaN."""
    return cov(x, *others, "omitrows")


@builtin(outputs="several")
def partialcorr(x: Any, *others: Any) -> Outputs:
    """[rho, p] = partialcorr(X), partialcorr(X, Z), partialcorr(X, Y, Z): allowing for Z, or the other columns."""
    first = as_float(x)
    as_samples(first[:, :1], 3)
    if not others:
        r, held = -as_float(corrcov(np.linalg.inv(np.cov(first.T)), nargout=1)), first.shape[1] - 2
    else:
        second, z = map(as_float, (first, *others) if len(others) == 1 else others)
        _same_rows("partialcorr", first, z)
        basis, held = np.linalg.qr(np.column_stack([np.ones(len(z)), z]))[0], z.shape[1]
        a, b = (each - basis @ (basis.T @ each) for each in (first, second))
        r = a.T @ b / np.outer(np.linalg.norm(a, axis=0), np.linalg.norm(b, axis=0))
    if len(others) < 2:
        np.fill_diagonal(r, 1)
    return simplify(r), simplify(significance(r, len(first) - held))


@builtin(outputs="several", size_varies=True)
def cmdscale(distances: Any, count: Any = None) -> Outputs:
    """[Y, e] = cmdscale(D), cmdscale(D, p): points that lie those distances apart, and the eigenvalues."""
    from scipy.spatial.distance import squareform

    d = as_samples(distances)
    squares = (squareform(d[0]) if len(d) == 1 else d) ** 2
    values, vectors = np.linalg.eigh((squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()) / 2)
    values, vectors = (each[..., ::-1][..., : count and as_count(count, "p", 1)] for each in (values, vectors))
    kept = values > np.abs(values).max() * np.finfo(float).eps ** 0.75
    return simplify(largest_positive(vectors[:, kept]) * np.sqrt(values[kept])), column(values)


@builtin
def trimmean(x: Any, percent: Any) -> Any:
    """trimmean(x, percent): each column's mean without that share of its values, half from each end."""
    share, means = as_number(percent, "the percentage") / 200, []
    for each in np.sort(as_columns(x), 0).T:
        known = each[~np.isnan(each)]
        cut = int(np.ceil(share * len(known) - 0.5))
        means.append(known[cut : len(known) - cut].sum() / (len(known) - 2 * cut))
    return row(means)


@builtin(outputs="several")
def boxcox(first: Any, data: Any = None) -> Outputs:
    """[y, lambda] = boxcox(x), y = boxcox(lambda, x): the power transform that makes positive data most normal."""
    from scipy import special, stats

    x = as_float(first if data is None else data)
    if (x <= 0).any() or (data is None and not (np.isfinite(x).all() and len(np.unique(x)) > 1)):
        raise InvalidValueError("boxcox needs positive data; to choose lambda, finite values that are not all equal")
    power = float(stats.boxcox_normmax(x.ravel(), method="mle")) if data is None else as_number(first, "lambda")
    return simplify(special.boxcox(x, power)), power
