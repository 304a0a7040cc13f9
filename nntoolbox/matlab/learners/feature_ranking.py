"""Ranking a model's inputs by how much each tells of the response."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.fitted_models import Classifier, Learner, as_positive, softmax_rows
from nntoolbox.matlab.learners.fitting import fitter
from nntoolbox.matlab.learners.observations import Observations, Options, observed
from nntoolbox.matlab.numeric_arguments import Builtin, column, row
from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice

__all__ = ["fscchi2", "fscmrmr", "fscnca", "fsrftest", "fsrmrmr", "fsrnca", "relieff"]

_USUAL_BINS = 10


def _complete(x: Any, y: Any, has_classes: bool) -> Observations:
    data = observed(x, y, {}, has_classes)
    return data.rows(~np.isnan(data.x).any(1))


def _ranked(scores: AnyArray) -> Outputs:
    return row(np.argsort(-scores, kind="stable") + 1.0), row(scores)


def _nearness(count: int, sigma: float) -> AnyArray:
    weights = np.exp(-((np.arange(1, count + 1) / sigma) ** 2))
    return np.asarray(weights / weights.sum())


@builtin(outputs="several")
def relieff(X: Any, y: Any, k: Any, *, Method: Any = None, Sigma: Any = None) -> Outputs:
    """[ranks, weights] = relieff(X, y, k, 'Method', 'regression' | 'classification', 'Sigma', s): by k neighbours.

    ReliefF and RReliefF (Robnik-Sikonja and Kononenko 2003). Numbers are a regression's response unless it is said.
    """
    usual = "regression" if isinstance(y, np.ndarray) and y.dtype.kind in "fiu" else "classification"
    has_classes = as_choice(Method or usual, "Method", ("regression", "classification")) == "classification"
    data, count = _complete(X, y, has_classes), as_count(k, "k", 1)
    sigma = as_positive(Sigma or (np.inf if has_classes else 50), "Sigma")
    x, y = data.x / np.ptp(data.x, axis=0).clip(1e-300), data.y
    gains, losses, unlike = np.zeros(x.shape[1]), np.zeros(x.shape[1]), 0.0
    for at, own in enumerate(x):
        gaps = np.where(list(map(bool, data.levels)), x != own, abs(x - own))
        order = gaps.sum(1).argsort(kind="stable")
        order = order[order != at]
        if has_classes:
            for kind, prior in enumerate(data.prior):
                near = order[y[order] == kind][:count]
                share = -1 if kind == y[at] else prior / (1 - data.prior[y[at]])
                gains += share * _nearness(len(near), sigma) @ gaps[near]
        else:
            near = order[:count]
            nearness, change = _nearness(len(near), sigma), abs(y[near] - y[at]) / np.ptp(y)
            gains, losses = gains + nearness * change @ gaps[near], losses + nearness * (1 - change) @ gaps[near]
            unlike += nearness @ change
    return _ranked(gains / len(x) if has_classes else gains / unlike - losses / (len(x) - unlike))


def _binned(values: AnyArray, count: int) -> AnyArray:
    """Bins that hold about as many values each."""
    distinct, places = np.unique(values, return_inverse=True)
    if len(distinct) <= count:
        return places
    return np.unique(np.quantile(values, np.arange(1, count) / count).searchsorted(values), return_inverse=True)[1]


def _by_tests(data: Observations, bins: int) -> Outputs:
    from scipy.stats import chi2, contingency, f, f_oneway

    def score(groups: AnyArray) -> float:
        has_no_spread = not data.class_count and groups.max(initial=0) + 1 == len(groups)  # One sample in each.
        if not groups.any() or has_no_spread:
            return 0.0
        if data.class_count:
            found = contingency.chi2_contingency(contingency.crosstab(groups, data.y).count, correction=False)
            return float(-chi2.logsf(found.statistic, found.dof))
        samples = [data.y[groups == each] for each in range(groups.max() + 1)]
        return float(-f.logsf(f_oneway(*samples).statistic, len(samples) - 1, len(groups) - len(samples)))

    return _ranked(np.array([score(_binned(each, bins)) for each in data.x.T]))


def _by_information(data: Observations, bins: int) -> Outputs:
    """Ding and Peng (2005): each next input has the most information on y, for what it shares with those before."""
    shared = import_extra("sklearn.metrics", "sklearn").mutual_info_score
    bins = min(bins, max(round((len(data.y) / 5) ** 0.5), 2))  # So that a pair of bins holds about five samples.
    x, y = [_binned(each, bins) for each in data.x.T], data.y if data.class_count else _binned(data.y, bins)
    relevance = np.array([shared(each, y) for each in x])
    order, scores, overlap = [int(relevance.argmax())], relevance.copy(), np.zeros(len(x))
    while len(order) < len(x):
        overlap += [0 if at in order else shared(each, x[order[-1]]) for at, each in enumerate(x)]
        quotients = relevance / np.maximum(overlap / len(order), 1e-12)
        quotients[order] = -1
        order.append(int(quotients.argmax()))
        scores[order[-1]] = min(relevance[order[-1]], scores[order[-2]])
    return row(np.array(order) + 1.0), row(scores)


def _ranker(name: str, has_classes: bool, rank: Callable[[Observations, int], Outputs], summary: str) -> Builtin:
    def function(X: Any, Y: Any, *, NumBins: Any = _USUAL_BINS) -> Outputs:
        return rank(_complete(X, Y, has_classes), as_count(NumBins, "NumBins", 2))

    doc = f"[ranks, scores] = {name}(X, Y, 'NumBins', n), {name}(T, response): the inputs, best first, by {summary}."
    return builtin(named(function, name, doc), outputs="several")


_INFORMATION = "relevance and redundancy. The bins and the scale of the scores are not MATLAB's"
fscchi2 = _ranker("fscchi2", True, _by_tests, "-log(p) of chi-square tests")
fsrftest = _ranker("fsrftest", False, _by_tests, "-log(p) of F tests")
fscmrmr = _ranker("fscmrmr", True, _by_information, _INFORMATION)
fsrmrmr = _ranker("fsrmrmr", False, _by_information, _INFORMATION)


class FeatureSelectionNCARegression(Learner):
    """Neighbourhood components (Yang and others 2012): weights under which a near sample is a good guess."""

    matlab_class = "FeatureSelectionNCARegression"
    defaults: ClassVar[Options] = {
        "Lambda": None, "LengthScale": 1, "Standardize": False, "IterationLimit": 1000, "GradientTolerance": 1e-6,
        "LossFunction": "mad", "FitMethod": "exact", "Solver": None, "Verbose": 0,
    }  # fmt: skip
    shown: ClassVar[tuple[str, ...]] = ("Lambda", "FeatureWeights")

    def _closeness(self, x: AnyArray, weights: AnyArray) -> AnyArray:
        from scipy.spatial.distance import cdist

        return np.asarray(-cdist(x, self.vectors, "cityblock", w=weights**2 / self.length))

    def _misses(self) -> AnyArray:
        gaps = abs(self.data.y[:, None] - self.data.y)
        return (
            1.0 * (gaps > 0) if self.has_classes else gaps ** (1 + (self.choice("LossFunction", "mad", "mse") == "mse"))
        )

    def fit(self, x: AnyArray) -> None:
        from scipy.optimize import minimize

        require_memory(5 * len(x) ** 2, "comparing every pair of samples", "Use fewer samples.")
        if x.shape[1] != len(self.data.names):
            raise InvalidValueError("neighbourhood components take only numbers as predictors here")
        self.vectors, self.length = x, as_positive(self.option("LengthScale"), "LengthScale")
        self.weights, misses, penalty = np.ones(x.shape[1]), self._misses(), self.Lambda

        def cost(weights: AnyArray) -> tuple[float, AnyArray]:
            closeness = self._closeness(x, weights)
            np.fill_diagonal(closeness, -np.inf)
            chances = softmax_rows(closeness)
            losses = (chances * misses).sum(1)
            pull = self.data.weights[:, None] * chances * (losses[:, None] - misses)
            slopes = np.array([np.vdot(pull, abs(each[:, None] - each)) for each in x.T]) / self.length
            return self.data.weights @ losses + penalty * weights @ weights, 2 * weights * (slopes + penalty)

        if self.choice("FitMethod", "exact", "none") == "exact":
            limits = {"maxiter": as_count(self.option("IterationLimit"), "IterationLimit", 1), "ftol": 1e-12}
            limits["gtol"] = as_number(self.option("GradientTolerance"), "GradientTolerance")
            self.weights = abs(minimize(cost, self.weights, jac=True, method="L-BFGS-B", options=limits).x)

    def scores(self, x: AnyArray) -> AnyArray:
        y = self.data.y
        return np.asarray(
            softmax_rows(self._closeness(x, self.weights)) @ (np.eye(y.max() + 1)[y] if self.has_classes else y)
        )

    Lambda = property(lambda self: as_number(self.options.get("Lambda", 1 / len(self.data.y)), "Lambda"))
    FeatureWeights = property(lambda self: column(self.weights.copy()))


class FeatureSelectionNCAClassification(FeatureSelectionNCARegression, Classifier):
    matlab_class = "FeatureSelectionNCAClassification"


_NCA = "FeatureWeights, by neighbourhood components. The solver is always L-BFGS, and 'Verbose' changes nothing."
fsrnca = fitter("fsrnca", FeatureSelectionNCARegression, _NCA)
fscnca = fitter("fscnca", FeatureSelectionNCAClassification, _NCA)
