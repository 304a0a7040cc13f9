"""Checks of a time series, and of a model's residuals."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import as_columns, as_float, as_integers, as_vector, oriented_as, row
from nntoolbox.matlab.signals.filtering import xcov
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.matlab.statistics.outliers import isoutlier
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import simplify
from nntoolbox.values.options import as_choice

__all__ = ["crosscorr", "hampel", "lbqtest", "nlparci"]

_USUAL_LAGS = 20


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
