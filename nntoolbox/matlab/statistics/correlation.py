"""Relations between variables: covariance, correlation, regression and principal components."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.least_squares import basic_solution
from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.arrays.reductions import mean_along
from nntoolbox.matlab.numeric_arguments import as_columns, as_float, as_switch, as_vector, column, require_no_text, row
from nntoolbox.matlab.statistics.descriptive import tiedrank
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice, split_flags

__all__ = ["corr", "corrcoef", "cov", "pca", "pcacov", "princomp", "regress"]


_MOST_PERMUTED = 9  # Rows whose every order is tried.
_ROWS = ("all", "complete", "pairwise")


def _variables(values: Sequence[Any]) -> AnyArray:
    """One matrix of variables, or two arrays that are one variable each."""
    if len(values) == 1:
        return as_columns(values[0])
    first, second = map(as_vector, values)
    if len(first) != len(second):
        raise ShapeError(f"x and y must have as many elements as each other, not {len(first)} and {len(second)}")
    return np.column_stack([first, second])


def _complete_rows(data: AnyArray) -> AnyArray:
    return np.asarray(~np.isnan(data).any(1))


@builtin
def cov(x: Any, *options: Any) -> Any:
    """cov(X), cov(x, y), cov(..., 1), cov(..., 'omitrows'): the covariance of the columns; 1 divides by n."""
    values, flags = split_flags(options, ("includenan", "omitrows"))
    by_count = values.pop() if values and np.size(values[-1]) == 1 and values[-1] in (0, 1) else 0
    data = _variables([x, *values])
    data = data[_complete_rows(data)] if "omitrows" in flags else data
    centred = data - mean_along(data, 0)
    return simplify(centred.conj().T @ centred / max(len(data) - 1 + by_count, 1) if data.size else np.nan)


def _centred(data: AnyArray) -> AnyArray:
    """A constant column gives zeros, however its mean is rounded."""
    return np.where((data == data[:1]).all(0), 0, data - mean_along(data, 0))


def _pearson(first: AnyArray, second: AnyArray) -> AnyArray:
    a, b = _centred(first), _centred(second)
    r = a.conj().T @ b / np.outer(np.linalg.norm(a, axis=0), np.linalg.norm(b, axis=0))
    if first is second:
        np.fill_diagonal(r, np.sign(r.diagonal().real))
    return np.asarray(r / np.maximum(np.abs(r), 1))


def significance(r: AnyArray, count: Any, tail: str = "both") -> AnyArray:
    from scipy.special import stdtr

    t = r.real * np.sqrt((count - 2) / (1 - np.abs(r) ** 2))
    return np.asarray(
        2 * stdtr(count - 2, -np.abs(t)) if tail == "both" else stdtr(count - 2, -t if tail == "right" else t)
    )


def _rank_significance(a: AnyArray, b: AnyArray, kind: str, tail: str) -> float:
    """Exact for a few rows, and otherwise by the usual approximations."""
    from scipy import stats

    alternative = {"both": "two-sided", "right": "greater", "left": "less"}[tail]
    if kind == "kendall":
        return float(stats.kendalltau(a, b, alternative=alternative).pvalue)
    if len(a) > _MOST_PERMUTED or np.isnan(a + b).any():
        return float(stats.spearmanr(a, b, alternative=alternative).pvalue)
    a, b = stats.rankdata(a), stats.rankdata(b)
    products = np.array(list(itertools.permutations(a))) @ b
    right, left = np.mean(products >= a @ b), np.mean(products <= a @ b)
    return float({"both": min(2 * right, 2 * left, 1), "right": right, "left": left}[tail])


def _by_gaps(data: AnyArray) -> list[list[int]]:
    """The columns' indices, grouped by which rows they lack."""
    columns: dict[bytes, list[int]] = {}
    for at, gaps in enumerate(np.isnan(data).T):
        columns.setdefault(gaps.tobytes(), []).append(at)
    return list(columns.values())


def _correlations(first: AnyArray, second: AnyArray, kind: str, rows: Any) -> tuple[AnyArray, Any]:
    """The coefficient for each pair of columns, and the number of rows behind it."""
    if rows == "pairwise":
        count = np.empty((first.shape[1], second.shape[1]))
        r = np.empty(count.shape, np.result_type(first, second))
        for these, those in itertools.product(_by_gaps(first), _by_gaps(second)):
            block = np.ix_(these, those)
            r[block], count[block] = _correlations(first[:, these], second[:, those], kind, "complete")
        return r, count
    if rows == "complete":
        kept = _complete_rows(first) & _complete_rows(second)
        first, second = first[kept], second[kept]
    if kind == "kendall":
        from scipy.stats import kendalltau

        return np.array([[kendalltau(a, b).statistic for b in second.T] for a in first.T]), len(first)
    if kind == "spearman":
        ranks = as_2d(tiedrank(first))
        first, second = ranks, ranks if second is first else as_2d(tiedrank(second))
    return _pearson(first, second), len(first)


@builtin(outputs="several")
def corrcoef(x: Any, y: Any = None, *, Rows: Any = "all", Alpha: Any = 0.05, nargout: int = 1) -> Outputs:
    """[R, P, lower, upper] = corrcoef(X), corrcoef(x, y), corrcoef(..., 'Rows', 'complete', 'Alpha', a)."""
    require_no_text(corrcoef, y)
    data = _variables([x] if y is None else [x, y])
    r, count = _correlations(data, data, "pearson", as_choice(Rows, "Rows", _ROWS))
    if nargout <= 1:
        return (simplify(r),)
    from scipy.special import ndtri

    p = significance(r, count)
    np.fill_diagonal(p, r.diagonal())
    margin = ndtri(1 - as_number(Alpha, "Alpha") / 2) / np.sqrt(count - 3)
    return tuple(map(simplify, (r, p, np.tanh(np.arctanh(r) - margin), np.tanh(np.arctanh(r) + margin))))


@builtin(outputs="several")
def corr(
    x: Any, y: Any = None, *, Type: Any = "Pearson", Rows: Any = "all", Tail: Any = "both", nargout: int = 1
) -> Outputs:
    """[rho, p] = corr(X), corr(X, Y), corr(..., 'Name', value): the correlation of each pair of columns.

    Options
    -------
    Type : 'Pearson', 'Spearman' or 'Kendall'
    Rows : 'all', 'complete' or 'pairwise'
    Tail : 'both', 'right' or 'left'
    """
    require_no_text(corr, y)
    first = as_float(x)
    second = first if y is None else as_float(y)
    if len(first) != len(second):
        raise ShapeError(f"corr needs as many rows in both, not {size_text(first.shape)} and {size_text(second.shape)}")
    kind, rows = as_choice(Type, "Type", ("pearson", "spearman", "kendall")), as_choice(Rows, "Rows", _ROWS)
    tail = as_choice(Tail, "Tail", ("both", "right", "left"))
    r, count = _correlations(first, second, kind, rows)
    if nargout <= 1:
        return (simplify(r),)
    p = significance(r, count, tail)
    if kind != "pearson":
        kept = _complete_rows(first) & _complete_rows(second) if rows == "complete" else np.ones(len(first), bool)
        for i, j in np.ndindex(p.shape):
            used = ~np.isnan(first[:, i] + second[:, j]) if rows == "pairwise" else kept
            p[i, j] = _rank_significance(first[used, i], second[used, j], kind, tail)
    if y is None:
        np.fill_diagonal(p, 1)
    return simplify(r), simplify(p)


@builtin(outputs="several")
def regress(responses: Any, predictors: Any, alpha: Any = 0.05, *, nargout: int = 1) -> Outputs:
    """[b, bint, r, rint, stats] = regress(y, X, alpha): least squares; stats is [R^2, F, p, error variance]."""
    y, x = as_float(responses), as_float(predictors)
    if y.shape != (len(x), 1):
        raise ShapeError(f"regress needs y as a column of {len(x)}, one for each row of X, not {size_text(y.shape)}")
    kept = _complete_rows(x) & _complete_rows(y)
    b = basic_solution(x[kept], y[kept])
    if nargout <= 1:
        return (simplify(b),)
    from scipy.special import fdtrc, stdtrit

    residuals, used = y - x @ b, (b != 0).ravel() if np.linalg.matrix_rank(x[kept]) < len(b) else np.ones(len(b), bool)
    inverse = np.linalg.inv(np.linalg.qr(x[kept][:, used], "r"))
    terms, error = len(inverse), np.sum(residuals[kept] ** 2)
    freedom = kept.sum() - terms
    spread = stdtrit(freedom, 1 - as_number(alpha, "alpha") / 2) * np.array([-1, 1])
    b_error = np.zeros_like(b)
    b_error[used, 0] = np.sqrt(error / freedom * (inverse**2).sum(1))
    unexplained = 1 - ((x[:, used] @ inverse) ** 2).sum(1, keepdims=True)
    r_error = np.sqrt(np.maximum(error * unexplained - residuals**2, 0) / (freedom - 1))
    f = np.sum((x[kept] @ b - y[kept].mean()) ** 2) / (terms - 1) / (error / freedom)
    stats = [1 - error / np.sum((y[kept] - y[kept].mean()) ** 2), f, fdtrc(terms - 1, freedom, f), error / freedom]
    return simplify(b), b + b_error * spread, simplify(residuals), residuals + r_error * spread, row(stats)


def largest_positive(vectors: AnyArray) -> AnyArray:
    """MATLAB's convention for components: the largest element of each is positive."""
    return np.asarray(vectors * np.sign(vectors[np.abs(vectors).argmax(0), np.arange(vectors.shape[1])]))


def _components(x: Any, centered: bool, economy: bool, count: int | None = None) -> Outputs:
    data = as_float(x)
    complete = data[_complete_rows(data)]
    if len(complete) < 2:
        raise InvalidValueError(f"pca needs two or more rows without NaN, one observation a row, not {len(complete)}")
    centre, freedom = complete.mean(0, keepdims=True) * centered, len(complete) - centered
    _, values, right = np.linalg.svd(complete - centre, full_matrices=not economy and len(complete) < data.shape[1])
    coefficients = largest_positive(right[: freedom if economy else None].T)
    latent = np.zeros(coefficients.shape[1])
    latent[: min(freedom, len(values))] = values[:freedom] ** 2 / freedom
    scores = (data - centre) @ coefficients
    used = latent > latent[0] * (freedom * np.finfo(float).eps) ** 2
    distances = (scores[:, used] ** 2 / latent[used]).sum(1)
    summary = map(column, (latent, distances, 100 * latent / latent.sum()))
    return simplify(coefficients[:, :count]), simplify(scores[:, :count]), *summary, simplify(centre)


@builtin(outputs="several")
def pca(
    x: Any,
    *,
    NumComponents: Any = None,
    Centered: Any = True,
    Economy: Any = True,
    Algorithm: Any = "svd",
    Rows: Any = "complete",
    VariableWeights: Any = 1,
) -> Outputs:
    """[coeff, score, latent, tsquared, explained, mu] = pca(X, 'NumComponents', k, 'Centered', c, 'Economy', e).

    'Algorithm' may be 'svd' or 'eig', which agree, and 'Rows' only 'complete'. 'VariableWeights' is a row, or
    'variance' for the inverse variances.
    """
    as_choice(Algorithm, "Algorithm", ("svd", "eig"))
    as_choice(Rows, "Rows", ("complete",))
    count = None if NumComponents is None else as_count(NumComponents, "NumComponents", 1)
    data = as_float(x)
    if isinstance(VariableWeights, str) and as_choice(VariableWeights, "VariableWeights", ["variance"]):
        VariableWeights = 1 / data[_complete_rows(data)].var(0, ddof=1)
    roots = np.sqrt(as_vector(VariableWeights)).astype(data.dtype)
    axes, *rest, centre = _components(
        data * roots, as_switch(Centered, "Centered"), as_switch(Economy, "Economy"), count
    )
    weighed = axes / roots[:, None]
    signs = np.sign((largest_positive(weighed) * weighed).sum(0))
    return simplify(weighed * signs), simplify(rest[0] * signs), *rest[1:], simplify(centre / roots)


@builtin(outputs="several")
def princomp(x: Any, *economy: Any) -> Outputs:
    """[coeff, score, latent, tsquared] = princomp(X), princomp(X, 'econ'): the older pca."""
    return _components(x, True, any(split_flags(economy, ("econ",))))[:4]


@builtin(outputs="several")
def pcacov(covariance: Any) -> Outputs:
    """[coeff, latent, explained] = pcacov(C): principal components from a covariance matrix."""
    _, latent, right = np.linalg.svd(as_float(covariance))
    return simplify(largest_positive(right.T)), column(latent), column(100 * latent / latent.sum())
