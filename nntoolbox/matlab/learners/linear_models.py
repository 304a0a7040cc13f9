"""fitlm, the straight-line fit that networks are compared with."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.containers.tables import Table
from nntoolbox.matlab.numeric_arguments import as_columns, as_float, as_switch, as_vector, column
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["fitlm", "predict"]


class LinearModel:
    """A least-squares fit, with the statistics that scripts read from it. Rows with a NaN are left out."""

    matlab_class = "LinearModel"
    shape = (1, 1)

    def __init__(self, x: AnyArray, y: AnyArray, names: list[str], has_intercept: bool) -> None:
        from scipy.special import stdtr

        self._names, self._has_intercept = names, has_intercept
        terms = self._terms(x)
        kept = ~np.isnan(terms).any(1) & ~np.isnan(y)
        self.NumObservations, self.NumCoefficients = int(kept.sum()), terms.shape[1]
        if np.linalg.matrix_rank(terms[kept]) < self.NumCoefficients:
            raise InvalidValueError("fitlm needs more rows than predictors, and none that depends on the others")
        inverse, self.DFE = np.linalg.pinv(terms[kept]), self.NumObservations - self.NumCoefficients
        self._slopes = inverse @ y[kept]
        fitted = terms @ self._slopes
        self.Fitted, self.Residuals = column(fitted), Table([column(y - fitted)], ["Raw"])
        self.SSE, self.SSR = np.sum((y - fitted)[kept] ** 2), np.sum((fitted[kept] - y[kept].mean()) ** 2)
        self.SST, self.MSE = self.SSE + self.SSR, self.SSE / self.DFE
        self.RMSE, errors = self.MSE**0.5, np.sqrt(self.MSE * (inverse**2).sum(1))
        adjusted = 1 - self.MSE / self.SST * (self.NumObservations - 1)
        self.Rsquared = Struct(Ordinary=float(self.SSR / self.SST), Adjusted=float(adjusted))
        t = self._slopes / errors
        columns = [column(each) for each in (self._slopes, errors, t, 2 * stdtr(self.DFE, -np.abs(t)))]
        self.Coefficients = Table(
            columns, ["Estimate", "SE", "tStat", "pValue"], ["(Intercept)"] * has_intercept + names
        )

    def _terms(self, x: AnyArray) -> AnyArray:
        return np.hstack([np.ones((len(x), int(self._has_intercept))), x])

    def predict(self, points: Any) -> Any:
        x = as_float(points.matlab_content(":", self._names) if isinstance(points, Table) else points)
        if x.shape[1] != len(self._names):
            raise ShapeError(f"the model takes {len(self._names)} column(s), a sample a row, not {describe(points)}")
        return simplify(self._terms(x) @ self._slopes[:, None])

    def __repr__(self) -> str:
        return (
            f"Linear regression model\n\nEstimated Coefficients:\n{self.Coefficients}\n\n"
            f"Number of observations: {self.NumObservations}, Error degrees of freedom: {self.DFE}\n"
            f"Root Mean Squared Error: {self.RMSE:.3g}\n"
            f"R-squared: {self.Rsquared.Ordinary:.3g},  Adjusted R-Squared: {self.Rsquared.Adjusted:.3g}"
        )


@builtin
def fitlm(data: Any, *more: Any, Intercept: Any = True) -> LinearModel:
    """fitlm(X, y), fitlm(table), fitlm(..., 'linear', 'Intercept', tf): a table's last variable is the response."""
    if isinstance(data, Table):
        numbers = as_float(data.matlab_content(":", ":"))
        x, y, names = numbers[:, :-1], numbers[:, -1], data.names[:-1]
    else:
        x, y, more = as_columns(data), as_vector(more[0]), more[1:]
        names = [f"x{at + 1}" for at in range(x.shape[1])]
    if len(y) != len(x):
        raise ShapeError(f"fitlm needs a response for each of the {len(x)} rows of X, not {len(y)}")
    for each in more:
        as_choice(each, "the model", ("linear",))
    return LinearModel(x, y, names, as_switch(Intercept, "Intercept"))


@builtin
def predict(model: Any, points: Any) -> Any:
    """predict(model, X): the responses of fitlm's model."""
    if not isinstance(model, LinearModel):
        raise InvalidValueError(f"predict takes fitlm's model, not {describe(model)}; for a network, use sim(net, X)")
    return model.predict(points)
