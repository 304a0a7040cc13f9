"""Linear regressions for many or correlated predictors: lasso and plsregress."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.graphics.curves import errorbar, plot, xline
from nntoolbox.matlab.graphics.get_set import handles
from nntoolbox.matlab.graphics.statistical_plots import name_axes
from nntoolbox.matlab.graphics.windows import figure, gca
from nntoolbox.matlab.learners.fitted_models import as_positive, held_out, partition_from
from nntoolbox.matlab.learners.observations import Observations, observed, real_matrix
from nntoolbox.matlab.numeric_arguments import as_switch, as_vector, row
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.runtime.advice import caught_warnings
from nntoolbox.runtime.extras import import_extra
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import row_cell

__all__ = ["lasso", "lassoPlot", "plsregress"]

_LEAST_ERROR_SHARE = 1e-3  # The default path ends once so little of the variance is left.


def _folds(given: Any, count: int, repeats: Any) -> list[AnyArray]:
    """The held-out samples for the option 'CV': none, a number of folds or a cvpartition."""
    if isinstance(given, str) and as_choice(given, "CV", ["resubstitution"]):
        return []
    options = {"CVPartition" if hasattr(given, "NumTestSets") else "KFold": given}
    return [held for _ in range(as_count(repeats, "MCReps", 1)) for held in held_out(partition_from(count, options))]


class _Centred:
    """A weighted problem as a plain one, with no intercept."""

    def __init__(self, data: Observations, standardizes: bool, has_intercept: bool) -> None:
        self.x_mean, self.y_mean = data.weights @ data.x * has_intercept, data.weights @ data.y * has_intercept
        roots = np.sqrt(data.weights * len(data.y))
        x, self.y = (data.x - self.x_mean) * roots[:, None], (data.y - self.y_mean) * roots
        x[:, (np.ptp(data.x, axis=0) == 0) & has_intercept] = 0
        self.scale = np.where(x.any(0) & standardizes & has_intercept, np.sqrt((x**2).mean(0)), 1)
        self.x = x / self.scale

    def path(self, lambdas: AnyArray, alpha: float, **settings: Any) -> tuple[AnyArray, AnyArray]:
        """The slopes and the intercept for each of the rising lambdas."""
        solver = import_extra("sklearn.linear_model", "sklearn").enet_path
        with caught_warnings():  # It warns at a lambda of 0, which is least squares.
            slopes = solver(self.x, self.y, l1_ratio=alpha, alphas=lambdas[::-1], **settings)[1][:, ::-1]
        slopes = np.where(np.abs(slopes) > 1e-14 * self.y.std(), slopes, 0) / self.scale[:, None]
        return slopes, self.y_mean - self.x_mean @ slopes


def _errors(data: Observations, slopes: AnyArray, intercepts: AnyArray) -> AnyArray:
    return np.asarray(data.weights @ (data.x @ slopes + intercepts - data.y[:, None]) ** 2)


@builtin(outputs="several", effects=["random"])
def lasso(
    X: Any,
    y: Any,
    *,
    Lambda: Any = None,
    Alpha: Any = 1,
    NumLambda: Any = 100,
    LambdaRatio: Any = 1e-4,
    DFmax: Any = np.inf,
    CV: Any = "resubstitution",
    MCReps: Any = 1,
    Standardize: Any = True,
    Intercept: Any = True,
    Weights: Any = None,
    RelTol: Any = 1e-4,
    MaxIter: Any = 1e5,
    PredictorNames: Any = None,
) -> Outputs:
    """[B, info] = lasso(X, y, 'Name', value): slopes under an L1 penalty, a column for each lambda, smallest first.

    Options
    -------
    Lambda, Alpha (below 1 for the elastic net), NumLambda, LambdaRatio, DFmax, CV, MCReps, Standardize, Intercept,
    Weights, RelTol, MaxIter, PredictorNames.
    """
    data = observed(X, y, {"Weights": Weights, "PredictorNames": PredictorNames}, False)
    data, alpha = data.rows(~np.isnan(data.x).any(1)), as_positive(Alpha, "Alpha")
    switches = as_switch(Standardize, "Standardize"), as_switch(Intercept, "Intercept")
    settings = {"tol": as_positive(RelTol, "RelTol") ** 2, "max_iter": as_count(MaxIter, "MaxIter", 1)}
    whole = _Centred(data, *switches)
    if is_empty(Lambda):
        ratio, count = as_number(LambdaRatio, "LambdaRatio"), as_count(NumLambda, "NumLambda", 1)
        lambdas = np.geomspace(1, ratio or 1e-4, count)[::-1] * np.abs(whole.y @ whole.x).max() / len(whole.y) / alpha
        lambdas[0] *= ratio > 0
    elif (lambdas := np.sort(as_vector(Lambda)))[0] < 0:
        raise InvalidValueError("Lambda must be 0 or more")
    slopes, intercepts = whole.path(lambdas, alpha, **settings)
    errors, sizes = _errors(data, slopes, intercepts), np.count_nonzero(slopes, axis=0)
    kept = sizes <= as_number(DFmax, "DFmax")
    if is_empty(Lambda):
        kept[:-1] &= errors[1:] >= _LEAST_ERROR_SHARE * np.mean(whole.y**2)
    lambdas, names = lambdas[kept], Cell() if is_empty(PredictorNames) else row_cell(data.names)
    info = Struct(Intercept=row(intercepts[kept]), Lambda=row(lambdas), Alpha=alpha, DF=row(sizes[kept] * 1.0))
    info.MSE, info.PredictorNames = row(errors[kept]), names
    if folds := _folds(CV, len(data.y), MCReps):
        paths = (_Centred(data.rows(~held), *switches).path(lambdas, alpha, **settings) for held in folds)
        errors = np.array([_errors(data.rows(held), *path) for held, path in zip(folds, paths)])
        means, margins = errors.mean(0), errors.std(0, ddof=1) / np.sqrt(len(folds))
        best = int(means.argmin())
        simplest = int(np.flatnonzero(means <= means[best] + np.nan_to_num(margins[best]))[-1])
        info.MSE, info.SE, info.IndexMinMSE, info.Index1SE = row(means), row(margins), best + 1, simplest + 1
        info.LambdaMinMSE, info.Lambda1SE = float(lambdas[best]), float(lambdas[simplest])
    return simplify(slopes[:, kept]), info


@builtin(outputs="several", echoes=False, effects=["figures"])
def lassoPlot(
    B: Any, info: Any = None, *, PlotType: Any = "L1", XScale: Any = None, PredictorNames: Any = ()
) -> Outputs:
    """[ax, fig] = lassoPlot(B, info, 'PlotType', 'L1' | 'Lambda' | 'CV', 'XScale', 'log', 'PredictorNames', names)."""
    kind, slopes, fields = (
        as_choice(PlotType, "PlotType", ("L1", "Lambda", "CV")),
        real_matrix(B, "B"),
        as_fields(info, "info"),
    )
    if (needed := {"Lambda": "Lambda", "CV": "SE"}.get(kind)) and needed not in fields:
        raise InvalidValueError(f"this plot needs lasso's second output, with its field {needed}")
    window = figure()
    if kind == "CV":
        errorbar(fields["Lambda"], fields["MSE"], fields["SE"], "r.")
    else:
        for line, name in zip(
            handles(plot(abs(slopes).sum(0) if kind == "L1" else fields["Lambda"], slopes.T)),
            text_lines(PredictorNames),
        ):
            line.set("DisplayName", name)
    for name, style in (("LambdaMinMSE", "g:"), ("Lambda1SE", "b:")):
        if kind != "L1" and name in fields:
            xline(fields[name], style, DisplayName=name)
    axes = gca().update(
        {"XScale": XScale or ("log" if kind == "CV" else "linear"), "XDir": "normal" if kind == "L1" else "reverse"}
    )
    return name_axes(
        axes, XLabel=kind.replace("CV", "Lambda"), YLabel="MSE" if kind == "CV" else "Coefficients"
    ), window


def _simpls(x: AnyArray, y: AnyArray, count: int) -> tuple[AnyArray, AnyArray, AnyArray]:
    """De Jong's (1993) weights, and the loadings of x and of y, for centred data. scikit-learn has only NIPALS."""
    weights, basis = np.zeros((2, x.shape[1], count))
    covariance = x.T @ y
    for at in range(count):
        left, _, right = np.linalg.svd(covariance, full_matrices=False)
        direction = left[:, 0] * (np.sign(right[0, np.abs(right[0]).argmax()]))
        weights[:, at] = direction / (np.linalg.norm(x @ direction) or np.inf)
        loading = x.T @ (x @ weights[:, at])
        for _ in range(2):  # Once leaves rounding errors.
            loading -= basis @ (basis.T @ loading)
        basis[:, at] = loading / (np.linalg.norm(loading) or np.inf)
        covariance -= basis @ (basis.T @ covariance)
    scores = x @ weights
    return weights, x.T @ scores, y.T @ scores


def _squared_errors(x: AnyArray, y: AnyArray, fitted: Any, tested: Any, count: int) -> AnyArray:
    """Those of x and of y, as two rows, with 0 to `count` components."""
    x, y = x - x[fitted].mean(0), y - y[fitted].mean(0)
    weights, *loadings = _simpls(x[fitted], y[fitted], count)
    scores = x[tested] @ weights
    pairs = zip((x[tested], y[tested]), loadings)
    return np.array([[np.sum((a - scores[:, :k] @ b[:, :k].T) ** 2) for k in range(count + 1)] for a, b in pairs])


@builtin(outputs="several", effects=["random"])
def plsregress(
    X: Any, Y: Any, count: Any = None, *, CV: Any = "resubstitution", MCReps: Any = 1, nargout: int = 1
) -> Outputs:
    """[XL, YL, XS, YS, beta, explained, mse, stats] = plsregress(X, Y, n, 'CV', k, 'MCReps', r): partial least squares.

    It has n components, by SIMPLS. beta's first row is the intercept. A component's sign may differ from MATLAB's.
    """
    given, answers = real_matrix(X, "X"), real_matrix(Y, "Y")
    if len(given) != len(answers) or not np.isfinite(given.sum() + answers.sum()):
        raise ShapeError("plsregress needs X and Y with the same number of rows, and no NaN or Inf")
    most = min(len(given) - 1, given.shape[1])
    if (count := most if is_empty(count) else as_count(count, "the number of components", 1)) > most:
        raise InvalidValueError(f"these data have at most {most} components, not {count}")
    x, y = given - given.mean(0), answers - answers.mean(0)
    weights, x_loadings, y_loadings = _simpls(x, y, count)
    x_scores, y_scores, slopes = x @ weights, y @ y_loadings, weights @ y_loadings.T
    y_scores -= x_scores @ np.triu(x_scores.T @ y_scores, 1)
    beta = np.vstack([answers.mean(0) - given.mean(0) @ slopes, slopes])
    explained = np.array([(own**2).sum(0) / np.sum(each**2) for own, each in ((x_loadings, x), (y_loadings, y))])
    found = tuple(map(simplify, (x_loadings, y_loadings, x_scores, y_scores, beta, explained)))
    if nargout <= len(found):
        return found
    splits = [(~held, held) for held in _folds(CV, len(x), MCReps)] or [(np.ones(len(x), bool),) * 2]
    errors = sum(_squared_errors(x, y, *each, count) for each in splits) / sum(held.sum() for _, held in splits)
    stats = Struct(W=simplify(weights), T2=simplify((x_scores**2 / x_scores.var(0, ddof=1)).sum(1, keepdims=True)))
    stats.Xresiduals, stats.Yresiduals = x - x_scores @ x_loadings.T, y - x_scores @ y_loadings.T
    return *found, errors, stats
