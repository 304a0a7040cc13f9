"""fitrgp: Gaussian process regression (Rasmussen and Williams 2006), with a fitted mean as in MATLAB."""

import math
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.fitted_models import Learner, as_positive
from nntoolbox.matlab.learners.fitting import fitter
from nntoolbox.matlab.learners.observations import Options
from nntoolbox.matlab.numeric_arguments import as_vector, column
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray
from nntoolbox.values.struct import Struct

__all__ = ["fitrgp"]

_SHAPES = ("SquaredExponential", "Exponential", "Matern32", "Matern52", "RationalQuadratic")
_DEGREES = {"none": -1, "constant": 0, "linear": 1, "pureQuadratic": 2}
_MOST_FITTED, _MOST_KEPT = 2000, 10000  # Samples. Beyond these MATLAB too stops being exact.
_LOG_RANGE = 25  # How far the search may take a parameter's logarithm.
_BLOCK_ELEMENTS = 1 << 20


def _correlation(shape: str, squares: AnyArray, alpha: float) -> tuple[AnyArray, AnyArray]:
    """For squared scaled distances: the correlation, and -2 times its derivative by them."""
    if shape == "SquaredExponential":
        return (values := np.exp(-squares / 2)), values
    if shape == "RationalQuadratic":
        base = 1 + squares / (2 * alpha)
        return (values := base**-alpha), values / base
    r = np.sqrt(squares * {"Exponential": 1, "Matern32": 3, "Matern52": 5}[shape])
    decay = np.exp(-r)
    if shape == "Exponential":
        return decay, np.where(r > 0, decay / r, 0)
    return (
        ((1 + r) * decay, 3 * decay) if shape == "Matern32" else ((1 + r + r * r / 3) * decay, (1 + r) * decay * 5 / 3)
    )


class RegressionGP(Learner):
    """`parameters` are the length scales, the rational quadratic's alpha, and the signal's deviation."""

    matlab_class = "RegressionGP"
    defaults: ClassVar[Options] = {
        "KernelFunction": "SquaredExponential", "KernelParameters": None, "BasisFunction": "constant", "Sigma": None,
        "ConstantSigma": False, "SigmaLowerBound": None, "Standardize": False, "FitMethod": None, "PredictMethod": None,
        "ActiveSetSize": None, "Optimizer": None, "Verbose": 0,
    }  # fmt: skip
    old_names: ClassVar[Options] = {"Basis": "BasisFunction"}
    searched: ClassVar[Options] = {"Sigma": (1e-4, 1e2)}
    also_searched: ClassVar[Options] = {
        "BasisFunction": list(_DEGREES), "KernelFunction": list(_SHAPES), "Standardize": [True, False],
    }  # fmt: skip
    shown: ClassVar[tuple[str, ...]] = ("KernelFunction", "BasisFunction", "Beta", "Sigma", "LogLikelihood")

    def _squares(self, a: AnyArray, b: AnyArray, parameters: AnyArray) -> AnyArray:
        from scipy.spatial.distance import cdist

        lengths = parameters[: a.shape[1] if self.KernelFunction.startswith("ARD") else 1]
        return np.asarray(cdist(a / lengths, b / lengths, "sqeuclidean"))

    def _covariance(self, squares: AnyArray, parameters: AnyArray) -> list[AnyArray]:
        shape = self.KernelFunction.removeprefix("ARD")
        return [parameters[-1] ** 2 * each for each in _correlation(shape, squares, parameters[-2])]

    def _basis(self, x: AnyArray) -> AnyArray:
        degree = _DEGREES[self.BasisFunction]
        return np.hstack([np.ones((len(x), int(degree >= 0))), *[x**power for power in range(1, degree + 1)]])

    def _solved(self, x: AnyArray, y: AnyArray, signal: AnyArray, noise: float) -> tuple[AnyArray, Any, Any, float]:
        """The Cholesky factor, beta, alpha and the negated log likelihood."""
        from scipy.linalg import cholesky, solve_triangular

        jitter = len(x) * np.finfo(float).eps * signal[0, 0] * 10
        factor = cholesky(signal + (noise**2 + jitter) * np.eye(len(x)), lower=True, check_finite=False)
        white = solve_triangular(factor, np.column_stack([self._basis(x), y]), lower=True, check_finite=False)
        beta = np.linalg.lstsq(white[:, :-1], white[:, -1])[0]
        rest = white[:, -1] - white[:, :-1] @ beta
        cost = rest @ rest / 2 + np.log(factor.diagonal()).sum() + len(x) / 2 * math.log(2 * math.pi)
        return factor, beta, solve_triangular(factor, rest, lower=True, trans="T", check_finite=False), float(cost)

    def _cost(self, logs: AnyArray, x: AnyArray, y: AnyArray, least_noise: float) -> tuple[float, AnyArray]:
        from scipy.linalg.lapack import dpotri

        parameters, noise = np.exp(logs[:-1]), least_noise + math.exp(logs[-1])
        squares = self._squares(x, x, parameters)
        signal, slopes = self._covariance(squares, parameters)
        factor, _, alpha, cost = self._solved(x, y, signal, noise)
        inverse = dpotri(factor, lower=True)[0]
        pull = (inverse + np.tril(inverse, -1).T - np.outer(alpha, alpha)) / 2  # The derivative by the covariance.
        if self.KernelFunction.startswith("ARD"):
            weighed, scaled = pull * slopes, (x - x.mean(0)) / parameters[: x.shape[1]]
            gradient = list(2 * (weighed.sum(1) @ scaled**2 - (weighed @ scaled * scaled).sum(0)))
        else:
            gradient = [np.vdot(pull * slopes, squares)]
        if self.KernelFunction.endswith("Quadratic"):
            ratio = squares / (2 * parameters[-2])
            gradient.append(parameters[-2] * np.vdot(pull * signal, ratio / (1 + ratio) - np.log1p(ratio)))
        return cost, np.array([*gradient, 2 * np.vdot(pull, signal), 2 * noise * (noise - least_noise) * pull.trace()])

    def _active(self, name: str, most: int) -> Any:
        """The samples that the fit or the prediction uses: all, or a random subset."""
        total = len(self.data.y)
        self.options.setdefault(name, "exact" if total <= most else "sd")
        is_whole = self.choice(name, "exact", "sd", "none") != "sd"
        size = total if is_whole else min(total, as_count(self.options.get("ActiveSetSize", most), "ActiveSetSize", 1))
        require_memory(8 * size**2, f"a Gaussian process of {size} samples", f"Use '{name}', 'sd'.")
        return slice(None) if size == total else current_session().stream.permutation(total)[:size]

    def fit(self, x: AnyArray) -> None:
        from scipy.optimize import minimize

        if np.ptp(self.data.weights) > 1e-12:
            raise InvalidValueError("fitrgp does not take Weights here")
        y, name = self.data.y, self.KernelFunction
        ddof = min(len(y) - 1, 1)
        spreads, spread = x.std(0, ddof=ddof), float(y.std(ddof=ddof)) or 1e-3
        lengths = np.where(spreads > 0, spreads, 1) if name.startswith("ARD") else [spreads.mean() or 1]
        usual = [*lengths, *([1] if name.endswith("Quadratic") else []), spread / math.sqrt(2)]
        self.parameters = as_vector(self.options.get("KernelParameters", usual)).astype(float)
        if len(self.parameters) != len(usual) or not (self.parameters > 0).all():
            raise InvalidValueError(f"the {name} kernel takes {len(usual)} KernelParameters, all above 0")
        self.noise = as_positive(self.options.get("Sigma", spread / math.sqrt(2)), "Sigma")
        rows = self._active("FitMethod", _MOST_FITTED)
        if self.choice("FitMethod", "exact", "sd", "none") != "none":
            is_fixed = self.is_on("ConstantSigma")
            least = 0 if is_fixed else as_number(self.options.get("SigmaLowerBound", spread / 100), "SigmaLowerBound")
            start = np.log([*self.parameters, self.noise - least if self.noise > least else 1e-3 * spread])
            reach = np.array([_LOG_RANGE] * len(usual) + [0 if is_fixed else _LOG_RANGE])
            bounds = np.column_stack([start - reach, start + reach])

            def cost(logs: AnyArray) -> tuple[float, AnyArray]:
                # For each sample, so that the first step is a modest one.
                value, gradient = self._cost(logs, x[rows], y[rows], least)
                return value / len(y[rows]), gradient / len(y[rows])

            found = np.exp(minimize(cost, start, jac=True, bounds=bounds, options={"gtol": 1e-6}).x)
            self.parameters, self.noise = found[:-1], least + float(found[-1])
        rows = self._active("PredictMethod", _MOST_KEPT)
        self.vectors, self.targets = x[rows], y[rows]
        _, self.beta, self.alpha, self.cost = self._posterior()

    def _between(self, x: AnyArray) -> AnyArray:
        return self._covariance(self._squares(x, self.vectors, self.parameters), self.parameters)[0]

    def _posterior(self) -> tuple[AnyArray, Any, Any, float]:
        return self._solved(self.vectors, self.targets, self._between(self.vectors), self.noise)

    def _blocks(self, x: AnyArray) -> list[AnyArray]:
        return np.array_split(x, len(x) * len(self.vectors) // _BLOCK_ELEMENTS + 1)

    def scores(self, x: AnyArray) -> AnyArray:
        return np.concatenate(
            [self._basis(each) @ self.beta + self._between(each) @ self.alpha for each in self._blocks(x)]
        )

    @builtin(outputs="several")
    def predict(self, X: Any, *, Alpha: Any = 0.05, nargout: int = 1) -> Outputs:
        """[y, sd, interval] = predict(model, X, 'Alpha', a): with the deviation and the interval of a new sample."""
        return self._forecasts(self.prepared(self.data.predictors(X)), Alpha, nargout)

    def _forecasts(self, x: AnyArray, alpha: Any, nargout: int) -> Outputs:
        from scipy.linalg import solve_triangular
        from scipy.special import ndtri

        y = self.scores(x)[:, None]
        if nargout <= 1:
            return (column(y),)
        factor = self._posterior()[0]
        parts = (
            solve_triangular(factor, self._between(each).T, lower=True, check_finite=False) for each in self._blocks(x)
        )
        explained = np.concatenate([(each**2).sum(0) for each in parts])[:, None]
        deviations = np.sqrt(np.maximum(self.parameters[-1] ** 2 - explained, 0) + self.noise**2)
        return column(y), column(deviations), y + deviations * ndtri(1 - as_number(alpha, "Alpha") / 2) * [-1, 1]

    @builtin(outputs="several")
    def resubPredict(self, *, Alpha: Any = 0.05, nargout: int = 1) -> Outputs:
        """[y, sd, interval] = resubPredict(model, 'Alpha', a): as predict, for the training samples."""
        return self._forecasts(self.prepared(self.data.x), Alpha, nargout)

    KernelFunction = property(lambda self: self.choice("KernelFunction", *_SHAPES, *[f"ARD{each}" for each in _SHAPES]))
    BasisFunction = property(lambda self: self.choice("BasisFunction", *_DEGREES))
    Beta = property(lambda self: column(self.beta.copy()))
    Alpha = property(lambda self: column(self.alpha.copy()))
    Sigma = property(lambda self: self.noise)
    LogLikelihood = property(lambda self: -self.cost)

    @property
    def KernelInformation(self) -> Struct:
        return Struct(Name=self.KernelFunction, KernelParameters=column(self.parameters.copy()))


fitrgp = fitter(
    "fitrgp",
    RegressionGP,
    "a Gaussian process, fitted by its likelihood.\n\nThe kernels are squaredexponential, exponential, matern32, "
    "matern52 and rationalquadratic, and each with 'ard' before it. 'Optimizer' and 'Verbose' change nothing.",
)
