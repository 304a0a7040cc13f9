"""fitlm, the least-squares fit that networks are compared with."""

import itertools
import math
import re
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.learners.model_terms import SHAPES, Term, in_order, terms_of_formula, terms_of_shape
from nntoolbox.matlab.numeric_arguments import (
    as_columns,
    as_float,
    as_integers,
    as_switch,
    as_vector,
    column,
    require_no_text,
)
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.runtime.advice import advise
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


def _least_squares(design: AnyArray, y: AnyArray) -> tuple[AnyArray, AnyArray]:
    """The coefficients, and the matrix that gives them from y. One that depends on the others is 0."""
    from scipy.linalg import qr, solve_triangular

    q, r, order = qr(design, mode="economic", pivoting=True)
    sizes = np.abs(r.diagonal())
    rank = np.count_nonzero(sizes > sizes[0] * max(design.shape) * np.finfo(float).eps)
    if rank < design.shape[1]:
        advise("some of the model's terms depend on the others, so their coefficients are 0")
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
    """A least-squares fit, with the statistics that scripts read from it. Rows with a NaN are left out.

    `x` has a column for each of `names`. `levels` lists each one's categories, which `x` holds as codes, or is empty.
    """

    matlab_class = "LinearModel"
    matlab_properties = (
        "Coefficients", "CoefficientNames", "CoefficientCovariance", "NumCoefficients", "NumEstimatedCoefficients",
        "NumObservations", "NumPredictors", "PredictorNames", "ResponseName", "Fitted", "Residuals", "Rsquared", "DFE",
        "MSE", "RMSE", "SSE", "SSR", "SST", "LogLikelihood", "ModelCriterion", "predict",
    )  # fmt: skip

    def __init__(
        self, x: AnyArray, y: AnyArray, names: list[str], response: str, levels: list[list[str]], terms: list[Term]
    ) -> None:
        self._x, self._y, self._names, self._levels, self._terms = x, y, names, levels, terms
        self._used = [at for at in range(len(names)) if any(term[at] for term in terms)]
        self.ResponseName, self.NumPredictors = response, len(self._used)
        self.PredictorNames = column_cell(names[at] for at in self._used)
        labels, design = self._design(x)
        kept = ~np.isnan(design).any(1) & ~np.isnan(y)
        if not kept.any() or not np.isfinite(design[kept]).all():
            raise InvalidValueError("fitlm needs some rows with no NaN, and no Inf")
        self._slopes, inverse = _least_squares(design[kept], y[kept])
        self.NumObservations, self.NumCoefficients = int(kept.sum()), len(labels)
        self.NumEstimatedCoefficients = int(inverse.any(1).sum())
        fitted = design @ self._slopes
        self.Fitted, self.Residuals = column(fitted), Table([column(y - fitted)], ["Raw"])
        self._judge(y[kept], fitted[kept])
        self._tabulate(labels, self.MSE * inverse @ inverse.T)

    def _design(self, x: AnyArray) -> tuple[list[str], AnyArray]:
        """The name and the column of each coefficient. A predictor's first category has none."""
        labels, columns = [], []
        for term in self._terms:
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

    def _judge(self, y: AnyArray, fitted: AnyArray) -> None:
        n, count = self.NumObservations, self.NumEstimatedCoefficients
        error, explained = np.sum((y - fitted) ** 2), np.sum((fitted - y.mean()) ** 2)
        self.DFE, self.SSE, self.SSR, self.SST = n - count, float(error), float(explained), float(error + explained)
        self.MSE = float(error / self.DFE) if self.DFE else math.nan
        self.RMSE, total = self.MSE**0.5, error + explained
        self.Rsquared = Struct(Ordinary=float(explained / total), Adjusted=float(1 - self.MSE / total * (n - 1)))
        self.LogLikelihood = float(-n / 2 * (np.log(2 * math.pi * error / n) + 1))
        deviance = -2 * self.LogLikelihood
        self.ModelCriterion = Struct(AIC=deviance + 2 * count, BIC=deviance + count * math.log(n))

    def _tabulate(self, labels: list[str], covariance: AnyArray) -> None:
        from scipy.special import stdtr

        self.CoefficientNames, self.CoefficientCovariance = row_cell(labels), simplify(covariance)
        errors = np.sqrt(covariance.diagonal())
        t = self._slopes / errors
        columns = [column(each) for each in (self._slopes, errors, t, 2 * stdtr(self.DFE, -np.abs(t)))]
        self.Coefficients = Table(columns, ["Estimate", "SE", "tStat", "pValue"], labels)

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
        y = column(self._design(self._predictors(points))[1] @ self._slopes)
        kind = as_choice(Prediction, "Prediction", ("curve", "observation"))
        if nargout <= 1:
            return (y,)
        return y, y + self.margins(points, as_number(Alpha, "Alpha"), kind == "observation") * [-1, 1]

    def margins(self, points: Any, alpha: float, of_observations: bool) -> AnyArray:
        """Half the width of each prediction's confidence interval, as a column."""
        from scipy.special import stdtrit

        design = self._design(self._predictors(points))[1]
        variances = (design @ as_2d(self.CoefficientCovariance) * design).sum(1, keepdims=True)
        return np.asarray(stdtrit(self.DFE, 1 - alpha / 2) * np.sqrt(variances + (self.MSE if of_observations else 0)))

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
            "terms": np.array(self._terms, float),
        }

    @classmethod
    @np.errstate(all="ignore")
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        names, levels = name_list(fields["names"], "names"), [name_list(each, "levels") for each in fields["levels"]]
        terms = [tuple(as_integers(each, "the powers")) for each in as_float(fields["terms"])]
        return cls(as_float(fields["x"]), as_vector(fields["y"]), names, str(fields["response"]), levels, terms)


def _as_table(x: Any, y: Any, names: Any) -> Table:
    columns = [x] if isinstance(x, Cell | ArrayValue) else list(as_columns(x).T[..., None])
    if len(as_vector(y)) != shape_of(columns[0])[0]:
        raise ShapeError(f"fitlm needs a response for each of X's {shape_of(columns[0])[0]} rows, not {describe(y)}")
    usual = [*[f"x{at + 1}" for at in range(len(columns))], "y"]
    return Table([*columns, as_vector(y)[:, None]], usual if names is None else name_list(names, "VarNames"))


def _roles(table: Table, model: Any, response: Any, predictors: Any) -> tuple[int, list[int]]:
    """Where the response and the predictors are. A formula names both."""
    if isinstance(model, str) and "~" in model:
        response, words = model.partition("~")[0].strip(), re.findall(r"\w+", model)
        predictors = row_cell(name for name in table.names if name in words)
    (place,) = [len(table.names) - 1] if response is None else table.columns_at(response)
    return place, [at for at in table.columns_at(":" if predictors is None else predictors) if at != place]


def _terms(model: Any, names: list[str], levels: list[list[str]], intercept: Any) -> list[Term]:
    if not isinstance(model, str):
        terms = {tuple(as_integers(each, "the powers")[: len(names)]) for each in as_float(model)}
    elif "~" in model:
        terms = terms_of_formula(model.partition("~")[2], names)
    else:
        terms = terms_of_shape(as_choice(model, "the model", SHAPES), len(names))
    if not as_switch(intercept, "Intercept"):
        terms.discard((0,) * len(names))
    return in_order([term for term in terms if all(power < 2 for power, own in zip(term, levels) if own)])


@builtin
def fitlm(
    data: Any,
    *more: Any,
    Intercept: Any = True,
    VarNames: Any = None,
    ResponseVar: Any = None,
    PredictorVars: Any = None,
    CategoricalVars: Any = None,
    Exclude: Any = None,
) -> LinearModel:
    """fitlm(X, y), fitlm(T), fitlm(..., model, 'Name', value): least squares; a table's last variable is the response.

    The model is 'linear', 'constant', 'interactions', 'purequadratic', 'quadratic', a matrix of powers, or a formula
    such as 'y ~ x1*x2 + x3^2'.

    Options
    -------
    Intercept, VarNames, ResponseVar, PredictorVars, CategoricalVars, Exclude.
    """
    table, more = (data, more) if isinstance(data, Table) else (_as_table(data, more[0], VarNames), more[1:])
    require_no_text(fitlm, *more[:-1])
    (model,) = more or ["linear"]
    if isinstance(model, str) and model in table.names:
        ResponseVar, model = model, "linear"
    response, places = _roles(table, model, ResponseVar, PredictorVars)
    marked = [] if CategoricalVars is None else table.columns_at(CategoricalVars)
    names, levels = [table.names[at] for at in places], [_levels(table.variables[at], at in marked) for at in places]
    x = np.column_stack([_numbers(table.variables[at], own) for at, own in zip(places, levels)])
    y = as_vector(table.variables[response]).astype(float)
    if Exclude is not None:
        y[ix(Exclude)] = math.nan
    return LinearModel(x, y, names, table.names[response], levels, _terms(model, names, levels, Intercept))
