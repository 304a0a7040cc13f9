"""ARIMA models (Box and Jenkins), which hybrid forecasts pair with a network."""

import math
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.learners.stored_models import StoredModel
from nntoolbox.matlab.mathematics.solver_options import given_options
from nntoolbox.matlab.numeric_arguments import as_integers, as_vector, column, oriented_as
from nntoolbox.values.arrays import as_count, as_counts, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import row_cell

__all__ = ["aicbic", "arima"]

_PARTS = ("AR", "SAR", "MA", "SMA")
_UNSTABLE = 1e6  # A residual that stands for coefficients whose filter grows without bound.


def _series(values: Any) -> AnyArray:
    y = as_vector(values).astype(float)
    return np.asarray(y[~np.isnan(y)])


class Arima(StoredModel):
    """`lags` and `slopes` have a vector for each of `_PARTS`. What is yet to be estimated is NaN."""

    matlab_class = "arima"
    methods: ClassVar[tuple[str, ...]] = ("estimate", "infer", "forecast")
    shown: ClassVar[tuple[str, ...]] = ("P", "D", "Q", "Constant", *_PARTS, "Seasonality", "Variance")

    def __init__(self, lags: list[AnyArray], differences: int, season: int, constant: float) -> None:
        self.lags, self.slopes = lags, [np.full(len(each), math.nan) for each in lags]
        self.differences, self.season, self.constant, self.variance = differences, season, constant, math.nan

    def _by_lag(self, part: int) -> AnyArray:
        values = np.zeros(self.lags[part].max(initial=0))
        values[self.lags[part] - 1] = self.slopes[part]
        return values

    def _polynomials(self) -> tuple[AnyArray, AnyArray]:
        """In the lag operator: that of the series, with its differences, and that of the errors."""
        ar, seasonal, ma, seasonal_ma = (
            np.append(1, sign * self._by_lag(at)) for at, sign in enumerate((-1, -1, 1, 1))
        )
        ar = np.convolve(ar, seasonal)
        for step in [1] * int(self.differences) + ([int(self.season)] if self.season else []):
            ar = np.convolve(ar, np.r_[1, np.zeros(step - 1), -1])
        return ar, np.convolve(ma, seasonal_ma)

    def _errors(self, y: AnyArray) -> AnyArray:
        """Of all but the first P values."""
        from scipy.signal import lfilter

        ar, ma = self._polynomials()
        if len(y) < len(ar):
            return np.empty(0)
        return np.asarray(lfilter([1], ma, np.convolve(y, ar, "valid") - self.constant))

    def _require_fitted(self, action: str) -> None:
        if math.isnan(self.variance):
            raise InvalidValueError(f"{action} takes the model that estimate gives")

    def _likelihood(self, errors: AnyArray, count: int) -> float:
        """For `count` values, so that models of several orders can be compared."""
        return float(-count / 2 * (np.log(2 * math.pi * self.variance) + np.mean(errors**2) / self.variance))

    @builtin(outputs="several")
    def estimate(self, y: Any, *, Y0: Any = (), Display: Any = "params", Options: Any = None) -> Outputs:
        """[model, covariance, logL] = estimate(arima, y, 'Y0', before, 'Display', 'off'): by least squares."""
        from scipy.optimize import least_squares

        values, is_free = np.append(_series(Y0), _series(y)), math.isnan(self.constant)
        sizes, scale = np.cumsum([1, *map(len, self.lags)]), float(values.std()) or 1.0
        if len(values) <= self.P + sizes[-1]:
            raise InvalidValueError(f"this model needs more than {self.P + sizes[-1]} values, not {len(values)}")
        given_options(Options, ("Display",))

        def model_at(x: AnyArray) -> Arima:
            return self.changed(
                constant=float(x[0] * scale) if is_free else self.constant, slopes=np.split(x, sizes)[1:-1]
            )

        def misfit(x: AnyArray) -> AnyArray:
            errors = np.nan_to_num(model_at(x)._errors(values) / scale, nan=_UNSTABLE).clip(-_UNSTABLE, _UNSTABLE)
            is_invertible = (abs(np.roots(model_at(x)._polynomials()[1])) <= 1).all()
            return errors if is_invertible else np.full(len(errors), _UNSTABLE)

        start = np.zeros(sizes[-1])
        start[0] = misfit(start).mean() if is_free else 0
        found = least_squares(misfit, start, x_scale="jac")
        model = model_at(found.x)
        model.variance = float(np.mean(found.fun**2)) * scale**2
        units = np.append(scale, np.ones(sizes[-1] - 1))
        covariance = np.pad(
            np.linalg.pinv(found.jac.T @ found.jac) * np.mean(found.fun**2) * np.outer(units, units), (0, 1)
        )
        covariance[-1, -1] = 2 * model.variance**2 / len(found.fun)
        if as_choice(Display, "Display", ("params", "off", "iter", "full", "diagnostics")) != "off":
            print(model)
        return model, covariance, model._likelihood(found.fun * scale, len(_series(y)))

    @builtin(outputs="several")
    def infer(self, y: Any, *, Y0: Any = ()) -> Outputs:
        """[e, v, logL] = infer(model, y, 'Y0', before): the residuals, which are 0 until there are P earlier values."""
        self._require_fitted("infer")
        count, errors = len(_series(y)), self._errors(np.append(_series(Y0), _series(y)))
        padded = np.append(np.zeros(count), errors)[-count:]
        return column(padded), column(np.full(count, self.variance)), self._likelihood(errors[-count:], count)

    @builtin(outputs="several")
    def forecast(self, steps: Any, past: Any = (), *, Y0: Any = None) -> Outputs:
        """[y, mse] = forecast(model, n, past), forecast(model, n, 'Y0', past): the next n values and variances."""
        from scipy.signal import lfilter, lfiltic

        self._require_fitted("forecast")
        y, count, (ar, ma) = _series(past if Y0 is None else Y0), as_count(steps, "the steps", 1), self._polynomials()
        if len(y) < self.P:
            raise InvalidValueError(f"forecast needs the last {self.P} or more values, as in forecast(model, n, y)")
        errors = np.concatenate([np.zeros(len(ma)), self._errors(y), np.zeros(count)])
        pushes = self.constant + np.convolve(errors, ma, "valid")[-count:]
        ahead = lfilter([1], ar, pushes, zi=lfiltic([1], ar, y[::-1]))[0] if self.P else pushes
        return column(ahead), column(self.variance * np.cumsum(lfilter(ma, ar, np.eye(1, count)[0]) ** 2))

    P = property(lambda self: len(self._polynomials()[0]) - 1)
    Q = property(lambda self: len(self._polynomials()[1]) - 1)
    D = property(lambda self: self.differences)
    Seasonality = property(lambda self: self.season)
    Constant = property(lambda self: self.constant)
    Variance = property(lambda self: self.variance)
    AR, SAR, MA, SMA = (property(lambda self, at=at: row_cell(self._by_lag(at).tolist())) for at in range(4))  # type: ignore[misc]


@builtin
def arima(
    *orders: Any,
    ARLags: Any = (),
    MALags: Any = (),
    SARLags: Any = (),
    SMALags: Any = (),
    D: Any = 0,
    Seasonality: Any = 0,
    Constant: Any = math.nan,
    Distribution: Any = "Gaussian",
) -> Arima:
    """arima(p, d, q), arima('ARLags', lags, 'D', d, ...): a model for estimate, and then for infer and forecast.

    The fit is conditional on the first values, where MATLAB forecasts backward, so its numbers differ a little.

    Options
    -------
    ARLags, MALags, SARLags, SMALags, D, Seasonality, Constant, Distribution (only 'Gaussian').
    """
    as_choice(Distribution, "Distribution", ["Gaussian"])
    if len(orders) not in (0, 3) or any(isinstance(each, str) for each in orders):
        raise InvalidTypeError("the call should be arima(p, d, q), or have only the options that help arima lists")
    if orders:
        p, D, q = (as_count(each, "an order") for each in orders)
        ARLags, MALags = np.arange(p) + 1, np.arange(q) + 1
    lags = [
        np.array(as_counts(each, "a lag", 1) if np.size(each) else [], np.intp)
        for each in (ARLags, SARLags, MALags, SMALags)
    ]
    return Arima(lags, as_count(D, "D"), as_count(Seasonality, "Seasonality"), as_number(Constant, "Constant"))


@builtin(outputs="several")
def aicbic(likelihood: Any, parameters: Any, samples: Any = math.nan) -> Outputs:
    """[aic, bic] = aicbic(logL, parameters, samples): Akaike's and Schwarz's criteria."""
    deviance, count = -2 * as_vector(likelihood), np.array(as_integers(parameters, "the number of parameters"))
    return tuple(oriented_as(deviance + count * each, likelihood) for each in (2, np.log(as_vector(samples))))
