"""fitlm, the least-squares fit that networks are compared with."""

import itertools
import math
import re
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.diagnostics import normplot
from nntoolbox.matlab.graphics.histograms import histogram
from nntoolbox.matlab.graphics.labels import legend
from nntoolbox.matlab.graphics.statistical_plots import name_axes
from nntoolbox.matlab.graphics.windows import gca
from nntoolbox.matlab.learners.model_terms import SHAPES, Term, in_order, terms_of_formula, terms_of_shape
from nntoolbox.matlab.learners.observations import Options
from nntoolbox.matlab.numeric_arguments import (
    Builtin,
    as_columns,
    as_float,
    as_integers,
    as_switch,
    as_vector,
    column,
    require_no_text,
)
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.matlab.statistics.multivariate import robustfit
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import as_text
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import as_number, ix
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.categorical import Categorical, category_name
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, String, as_2d, shape_of, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Table, name_list
from nntoolbox.values.texts import column_cell, row_cell

__all__ = ["fitlm"]

MODEL_OPTIONS = ("Intercept", "VarNames", "ResponseVar", "PredictorVars", "CategoricalVars", "Exclude")


class Problem(NamedTuple):
    """`x` has a column for each of `names`. `levels` lists each one's categories, which `x` holds as codes, if any."""

    x: AnyArray
    y: AnyArray
    names: list[str]
    response: str
    levels: list[list[str]]


def coefficient_table(labels: list[str], slopes: AnyArray, covariance: AnyArray, freedom: float) -> Table:
    from scipy.special import stdtr

    errors = np.sqrt(covariance.diagonal())
    columns = slopes.copy(), errors, slopes / errors, 2 * stdtr(freedom, -np.abs(slopes / errors))
    return Table(list(map(column, columns)), ["Estimate", "SE", "tStat", "pValue"], labels)


def _least_squares(design: AnyArray, y: AnyArray) -> tuple[AnyArray, AnyArray]:
    """The coefficients, and the matrix that gives them from y. One that depends on the others is 0."""
    from scipy.linalg import qr, solve_triangular

    q, r, order = qr(design, mode="economic", pivoting=True)
    sizes = np.abs(r.diagonal())
    rank = np.count_nonzero(sizes > sizes[0] * max(design.shape) * np.finfo(float).eps)
    inverse = np.zeros(design.shape[::-1])
    inverse[order[:rank]] = solve_triangular(r[:rank, :rank], q[:, :rank].T)
    return inverse @ y, inverse


def _levels(variable: Any, is_categorical: bool) -> list[str]:
    """The categories that occur, in the order of grp2idx. There are none for plain numbers."""
    if not (is_categorical or isinstance(variable, Cell | String | StringArray | Categorical)):
        return []
    numbers, names = groups_of(variable)
    return [category_name(name) for code, name in enumerate(names.ravel().tolist(), 1) if code in numbers]


def _numbers(variable: Any, levels: list[str]) -> AnyArray:
    return (Categorical.of(variable).with_categories(levels).codes if levels else as_float(variable)).ravel()


class LinearModel(Value):
    """A least-squares fit of a `Problem`, with the statistics that scripts read. Rows with a NaN are left out."""

    matlab_class = "LinearModel"
    matlab_properties: ClassVar[tuple[str, ...]] = (
        "Coefficients", "CoefficientNames", "CoefficientCovariance", "NumCoefficients", "NumEstimatedCoefficients",
        "NumObservations", "NumPredictors", "PredictorNames", "ResponseName", "Fitted", "Residuals", "Rsquared", "DFE",
        "MSE", "RMSE", "SSE", "SSR", "SST", "LogLikelihood", "ModelCriterion", "predict", "coefCI",
        "plotResiduals",
    )  # fmt: skip

    def __init__(self, *parts: Any, robust: str = "off", is_trial: bool = False) -> None:
        """The parts are a problem's, and then the terms."""
        x, y, names, response, levels, terms = parts
        self._x, self._y, self._names, self._levels, self.terms = x, y, names, levels, terms
        self._robust, self._is_trial = robust, is_trial
        self._used = [at for at in range(len(names)) if any(term[at] for term in terms)]
        self.ResponseName, self.NumPredictors = response, len(self._used)
        self.PredictorNames = column_cell(names[at] for at in self._used)
        labels, design = self._design(x)
        kept = ~np.isnan(design).any(1) & ~np.isnan(y)
        if not kept.any() or not np.isfinite(design[kept]).all():
            raise InvalidValueError("fitlm needs some rows with no NaN, and no Inf")
        self.NumObservations, self.NumCoefficients = int(kept.sum()), len(labels)
        self._fit(labels, design, kept)

    def _fit(self, labels: list[str], design: AnyArray, kept: AnyArray) -> None:
        self._slopes, inverse = _least_squares(design[kept], self._y[kept])
        self.NumEstimatedCoefficients = int(inverse.any(1).sum())
        if self.NumEstimatedCoefficients < len(labels) and not self._is_trial:
            advise("some of the model's terms depend on the others, so their coefficients are 0")
        variance = None
        if self._robust != "off":
            weights = "bisquare" if self._robust == "on" else self._robust
            slopes, stats = robustfit(design[kept], self._y[kept], weights, [], "off", nargout=2)
            self._slopes, variance = as_vector(slopes), stats.s**2
        fitted = design @ self._slopes
        self._judge(self._y[kept], fitted[kept], variance)
        errors, leverage = self._y - fitted, np.zeros(len(kept))
        leverage[kept] = (design[kept] * inverse.T).sum(1)
        standard = errors / np.sqrt(self.MSE * (1 - leverage))
        kinds = errors, errors / self.RMSE, standard * np.sqrt((self.DFE - 1) / (self.DFE - standard**2)), standard
        self.Residuals = Table(list(map(column, kinds)), ["Raw", "Pearson", "Studentized", "Standardized"])
        self.Fitted: Any = column(fitted)
        self._freedom: float = self.DFE
        self._tabulate(labels, self.MSE * inverse @ inverse.T)

    def _means(self, linear: AnyArray) -> AnyArray:
        return linear

    def term_name(self, term: Term) -> str:
        return ":".join(name + (f"^{power}" if power > 1 else "") for name, power in zip(self._names, term) if power)

    def _design(self, x: AnyArray) -> tuple[list[str], AnyArray]:
        """The name and the column of each coefficient. A predictor's first category has none."""
        labels, columns = [], []
        for term in self.terms:
            factors = [self._factors(at, power, x[:, at]) for at, power in enumerate(term) if power]
            for parts in itertools.product(*factors):
                labels.append(":".join(label for label, _ in parts) or "(Intercept)")
                columns.append(math.prod((values for _, values in parts), start=np.ones(len(x))))
        return labels, np.column_stack(columns)

    def _factors(self, at: int, power: int, values: AnyArray) -> list[tuple[str, AnyArray]]:
        name, levels = self._names[at], self._levels[at]
        if not levels:
            return [(name if power == 1 else f"{name}^{power}", values**power)]
        marks = [np.where(np.isnan(values), math.nan, values == code) for code in range(2, len(levels) + 1)]
        return [(f"{name}_{level}", mark) for level, mark in zip(levels[1:], marks)]

    def _judge(self, y: AnyArray, fitted: AnyArray, variance: float | None) -> None:
        n, count = self.NumObservations, self.NumEstimatedCoefficients
        error, explained = np.sum((y - fitted) ** 2), np.sum((fitted - y.mean()) ** 2)
        error = error if variance is None else np.float64(variance * (n - count))
        self.DFE, self.SSE, self.SSR, self.SST = n - count, float(error), float(explained), float(error + explained)
        self.MSE = float(error / self.DFE) if self.DFE else math.nan
        self.RMSE, total = self.MSE**0.5, error + explained
        self.Rsquared = Struct(Ordinary=float(explained / total), Adjusted=float(1 - self.MSE / total * (n - 1)))
        self.LogLikelihood = float(-n / 2 * (np.log(2 * math.pi * error / n) + 1))
        deviance = -2 * self.LogLikelihood
        self.ModelCriterion = Struct(AIC=deviance + 2 * count, BIC=deviance + count * math.log(n))

    def _tabulate(self, labels: list[str], covariance: AnyArray) -> None:
        self.CoefficientNames, self.CoefficientCovariance = row_cell(labels), simplify(covariance)
        self.Coefficients = coefficient_table(labels, self._slopes, covariance, self._freedom)

    def _predictors(self, points: Any) -> AnyArray:
        x = np.zeros((shape_of(points)[0], len(self._names)))
        if isinstance(points, Table):
            for at in self._used:
                x[:, at] = _numbers(points.matlab_field(self._names[at]), self._levels[at])
        elif as_float(points).shape[1] in (len(self._names), len(self._used)):
            x[:, slice(None) if as_float(points).shape[1] == len(self._names) else self._used] = as_float(points)
        else:
            raise ShapeError(f"the model takes {len(self._names)} column(s), a sample a row, not {describe(points)}")
        return x

    @builtin(outputs="several")
    def predict(self, points: Any, *, Alpha: Any = 0.05, Prediction: Any = "curve", nargout: int = 1) -> Outputs:
        """[y, interval] = predict(model, X, 'Alpha', a, 'Prediction', 'curve' | 'observation'): by fitlm's model."""
        design = self._design(self._predictors(points))[1]
        y, is_new = design @ self._slopes, as_choice(Prediction, "Prediction", ("curve", "observation")) != "curve"
        if nargout <= 1:
            return (column(self._means(y)),)
        variances = (design @ as_2d(self.CoefficientCovariance) * design).sum(1) + (self.MSE if is_new else 0)
        return column(self._means(y)), np.sort(self._means(self._interval(y, variances, Alpha)))

    def _interval(self, centres: AnyArray, variances: AnyArray, alpha: Any) -> AnyArray:
        from scipy.stats import t

        reach = t.isf(as_number(alpha, "Alpha") / 2, self._freedom) * np.sqrt(variances)
        return np.column_stack([centres - reach, centres + reach])

    @builtin
    def coefCI(self, alpha: Any = 0.05) -> Any:
        """coefCI(model, alpha): each coefficient's confidence interval."""
        return self._interval(self._slopes, as_2d(self.CoefficientCovariance).diagonal(), alpha)

    def matlab_plot(self) -> Any:
        """The data and the fit, against the predictor or, if there are several, against the fitted values."""
        is_single = len(self._used) == 1
        fitted = self._means(self._design(self._x)[1] @ self._slopes)
        x = self._x[:, self._used[0]] if is_single else fitted
        lines = plot(x, self._y, "bx", np.sort(x), fitted[x.argsort()], "r-")
        name_axes(gca(), XLabel=self._names[self._used[0]] if is_single else "Fitted", YLabel=self.ResponseName)
        legend("Data", "Fit", nargout=1)
        return lines

    @builtin
    def plotResiduals(self, kind: Any = "histogram") -> Any:
        """plotResiduals(model, 'histogram' | 'fitted' | 'caseorder' | 'lagged' | 'probability')."""
        errors = as_vector(self.Residuals.Raw)
        plots = {
            "histogram": lambda: histogram(errors, "Normalization", "pdf"),
            "fitted": lambda: plot(self.Fitted, errors, "bx"),
            "caseorder": lambda: plot(errors, "bx"),
            "lagged": lambda: plot(errors[:-1], errors[1:], "bx"),
            "probability": lambda: normplot(errors),
        }
        return plots[as_choice(kind, "the plot", plots)]()

    def __repr__(self) -> str:
        return (
            f"Linear regression model\n\nEstimated Coefficients:\n{self.Coefficients}\n\n"
            f"Number of observations: {self.NumObservations}, Error degrees of freedom: {self.DFE}\n"
            f"Root Mean Squared Error: {self.RMSE:.3g}\n"
            f"R-squared: {self.Rsquared.Ordinary:.3g},  Adjusted R-Squared: {self.Rsquared.Adjusted:.3g}"
        )

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {
            "x": self._x,
            "y": self._y[:, None],
            "names": row_cell(self._names),
            "response": self.ResponseName,
            "levels": Cell([row_cell(each) for each in self._levels]),
            "terms": np.array(self.terms, float),
            "robust": self._robust,
        }

    @staticmethod
    def saved_parts(fields: dict[str, Any]) -> tuple[Any, ...]:
        names, levels = name_list(fields["names"], "names"), [name_list(each, "levels") for each in fields["levels"]]
        terms = [tuple(as_integers(each, "the powers")) for each in as_float(fields["terms"])]
        return as_float(fields["x"]), as_vector(fields["y"]), names, str(fields["response"]), levels, terms

    @classmethod
    @np.errstate(all="ignore")
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(*cls.saved_parts(fields), robust=str(fields.get("robust", "off")))


def _as_table(x: Any, y: Any, names: Any) -> Table:
    columns = [x] if isinstance(x, Cell | ArrayValue) else list(as_columns(x).T[..., None])
    if (count := shape_of(columns[0])[0]) != math.prod(shape_of(y)):
        raise ShapeError(f"the model needs a response for each of X's {count} rows, not {describe(y)}")
    usual = [*[f"x{at + 1}" for at in range(len(columns))], "y"]
    response = y if isinstance(y, Categorical) else as_vector(y)[:, None]
    return Table([*columns, response], usual if names is None else name_list(names, "VarNames"))


def problem_of(
    function: Builtin, data: Any, more: tuple[Any, ...], options: Options, usual: str, uses_all: bool = False
) -> tuple[Problem, Any]:
    """The data of (X, y, model) or (T, model), and that model. A formula names the response and the predictors."""
    if not isinstance(data, Table):
        data, more = _as_table(data, more[0], options.get("VarNames")), more[1:]
    require_no_text(function, *more[:-1])
    (model,), response, predictors = more or [usual], options.get("ResponseVar"), options.get("PredictorVars", ":")
    if isinstance(model, str) and model in data.names:
        response, model = model, usual
    elif isinstance(model, str) and "~" in model:
        response, words = model.partition("~")[0].strip(), re.findall(r"\w+", model)
        predictors = predictors if uses_all else row_cell(name for name in data.names if name in words)
    (last,) = [len(data.names) - 1] if response is None else data.columns_at(response)
    places, marked = [at for at in data.columns_at(predictors) if at != last], options.get("CategoricalVars")
    levels = [_levels(data.variables[at], marked is not None and at in data.columns_at(marked)) for at in places]
    x = np.column_stack([_numbers(data.variables[at], own) for at, own in zip(places, levels)])
    given = data.variables[last]
    is_pair = isinstance(given, Categorical) and len(given.categories) == 2
    y = given.codes.ravel() - 1 if is_pair else as_vector(given).astype(float)
    if "Exclude" in options:
        y[ix(options["Exclude"])] = math.nan
    return Problem(x, y, [data.names[at] for at in places], data.names[last], levels), model


def terms_of(model: Any, problem: Problem, options: Options) -> list[Term]:
    count = len(problem.names)
    if not isinstance(model, str):
        terms = {tuple(as_integers(each, "the powers")[:count]) for each in as_float(model)}
    elif "~" in model:
        terms = terms_of_formula(model.partition("~")[2], problem.names)
    else:
        terms = terms_of_shape(as_choice(model, "the model", SHAPES), count)
    if not as_switch(options.get("Intercept", True), "Intercept"):
        terms.discard((0,) * count)
    return in_order([term for term in terms if all(power < 2 for power, own in zip(term, problem.levels) if own)])


@builtin(options=MODEL_OPTIONS)
def fitlm(data: Any, *more: Any, RobustOpts: Any = "off", **options: Any) -> LinearModel:
    """fitlm(X, y), fitlm(T), fitlm(..., model, 'Name', value): least squares; a table's last variable is the response.

    The model is 'linear', 'constant', 'interactions', 'purequadratic', 'quadratic', a matrix of powers, or a formula
    such as 'y ~ x1*x2 + x3^2'.

    Options
    -------
    Intercept, VarNames, ResponseVar, PredictorVars, CategoricalVars, Exclude, and RobustOpts: 'on', or one of
    robustfit's weight functions.
    """
    problem, model = problem_of(fitlm, data, more, options, "linear")
    return LinearModel(*problem, terms_of(model, problem, options), robust=as_text(RobustOpts, "RobustOpts"))
