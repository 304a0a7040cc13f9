"""fitcensemble and fitrensemble: boosted or bagged trees."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.bagging import Committee
from nntoolbox.matlab.learners.decision_trees import OLD_TREE_NAMES, growing_settings
from nntoolbox.matlab.learners.fitted_models import Classifier, as_positive, drawn_seed
from nntoolbox.matlab.learners.fitting import FitTemplate, as_template, fitter
from nntoolbox.matlab.learners.kernel_machines import sigmoid
from nntoolbox.matlab.learners.observations import Observations, Options
from nntoolbox.matlab.learners.tree_nodes import Grower, Nodes, ends_of, joined
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin, declaration
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice

__all__ = ["fitcensemble", "fitensemble", "fitrensemble"]

# Grows a tree for targets, weights and a number of classes, and says where each sample ends in it.
Grow = Callable[[AnyArray, AnyArray, int], tuple[Nodes, AnyArray]]
_SIGNS = np.array([1.0, -1.0])  # With two classes, a positive sum favours the first.
_LEAST = 1e-15


def _least_squares(data: Observations, grow: Grow, rate: float) -> Iterator[Nodes]:
    """Friedman (2001)."""
    residuals = data.y.copy()
    while True:
        tree, ends = grow(residuals, data.weights, 0)
        tree["value"] *= rate
        residuals -= tree["value"][ends, 0]
        yield tree


def _logit(data: Observations, grow: Grow, rate: float) -> Iterator[Nodes]:
    """Friedman, Hastie and Tibshirani (2000), as is `_gentle`."""
    total, start = np.zeros(len(data.y)), data.costly_weights()
    while True:
        chances = sigmoid(-total)
        variances = np.maximum(chances * (1 - chances), _LEAST)
        tree, ends = grow(((data.y == 0) - chances) / variances, start * variances, 0)
        total += tree["value"][ends, 0] * rate / 2
        yield tree | {"value": tree["value"] * rate / 2 * _SIGNS}


def _gentle(data: Observations, grow: Grow, rate: float) -> Iterator[Nodes]:
    weights, signs = data.costly_weights(), _SIGNS[data.y]
    while True:
        tree, ends = grow(signs, weights, 0)
        weights = weights * np.exp(-rate * signs * tree["value"][ends, 0])
        weights /= weights.sum()
        yield tree | {"value": tree["value"] * rate * _SIGNS}


def _adaptive(data: Observations, grow: Grow, rate: float) -> Iterator[Nodes]:
    """Freund and Schapire (1997), as is `_adaptive_for_many`. It ends at a tree that is perfect or useless."""
    weights, error = data.costly_weights(), 0.25
    while 0 < error < 0.5:
        tree, ends = grow(data.y, weights, 2)
        signs = _SIGNS[tree["value"].argmax(1)]
        error = weights @ (signs[ends] != _SIGNS[data.y])
        say = rate / 2 * np.log((1 - error) / max(error, _LEAST))
        weights = weights * np.exp(-say * signs[ends] * _SIGNS[data.y])
        weights /= weights.sum()
        yield tree | {"value": say * signs[:, None] * _SIGNS}


def _adaptive_for_many(data: Observations, grow: Grow, rate: float) -> Iterator[Nodes]:
    is_true, error = data.y[:, None] == np.arange(data.class_count), 0.25
    weights = data.costly_weights()[:, None] * ~is_true  # Of each sample and wrong class.
    while 0 < error < 0.5:
        weights /= weights.sum()
        tree, ends = grow(data.y, weights.sum(1), data.class_count)
        doubts = 1 - tree["value"][ends, data.y][:, None] + tree["value"][ends]
        error = np.vdot(weights, doubts) / 2
        say = rate / 2 * np.log((1 - error) / max(error, _LEAST))
        weights *= np.exp(say * (doubts - 2))
        yield tree | {"value": say * tree["value"]}


_FOR_TWO = {"LogitBoost": _logit, "GentleBoost": _gentle, "AdaBoostM1": _adaptive}
_FOR_MANY = {"AdaBoostM2": _adaptive_for_many, "RUSBoost": _adaptive_for_many}
_BOOSTERS = {"LSBoost": _least_squares, **_FOR_TWO, **_FOR_MANY}


class RegressionEnsemble(Committee):
    matlab_class = "RegressionEnsemble"
    defaults: ClassVar[Options] = {
        "Method": None, "NumLearningCycles": 100, "Learners": "Tree", "LearnRate": 1, "FResample": 1, "Replace": True,
    }  # fmt: skip
    searched: ClassVar[Options] = {"NumLearningCycles": (10, 500), "LearnRate": (1e-3, 1.0)}
    also_searched: ClassVar[Options] = {"MinLeafSize": (1, 50), "MaxNumSplits": (1, 500)}
    methods: ClassVar[tuple[str, ...]] = ("oobLoss", "oobPermutedPredictorImportance")
    shown: ClassVar[tuple[str, ...]] = ("NumTrained", "Method")

    @property
    def Method(self) -> str:
        known = [*(_FOR_TWO if self.data.class_count == 2 else ()), *_FOR_MANY] if self.has_classes else ["LSBoost"]
        return as_choice(self.option("Method") or known[0], "for this response, Method", (*known, "Bag"))

    def fit(self, x: AnyArray) -> None:
        count = as_count(self.option("NumLearningCycles"), "NumLearningCycles", 1)
        given = as_template(self.option("Learners"), ["Tree"]).options
        own = {OLD_TREE_NAMES.get(name, name): each for name, each in given.items()}
        own |= {name: self.options[name] for name in self.also_searched if name in self.options}
        if self.Method == "Bag":
            return self.bag(x, count, own, self.option("FResample"), self.is_on("Replace"))
        if self.option("FResample") != 1:
            raise InvalidValueError("FResample is taken here only with 'Method', 'Bag'")
        usual = {"MaxNumSplits": 10, "MinParentSize": 2, "MinLeafSize": 1 if self.has_classes else 5}
        settings, grower = growing_settings(self.data, usual | own), Grower(x)
        is_random = self.Method == "RUSBoost" or settings["max_features"]
        random, criterion = np.random.default_rng(drawn_seed() if is_random else 0), settings.pop("criterion")

        def grow(y: AnyArray, weights: AnyArray, classes: int) -> tuple[Nodes, AnyArray]:
            weights = _balanced(y, weights, random) if self.Method == "RUSBoost" else weights / weights.mean()
            seed, kind = random.integers(2**31), criterion if classes else "squared_error"
            tree = grower.grown(y, weights, classes, criterion=kind, random_state=seed, **settings)
            return tree, ends_of(tree, x)

        trees = _BOOSTERS[self.Method](self.data, grow, as_positive(self.option("LearnRate"), "LearnRate"))
        self.nodes, self.roots = joined(list(islice(trees, count)))
        return None

    @builtin
    def loss(self, X: Any, Y: Any = None, *, LossFun: Any = None, Weights: Any = None, Mode: Any = "ensemble") -> Any:
        """loss(ensemble, X, Y, 'Mode', 'ensemble' | 'cumulative' | 'individual', 'LossFun', f, 'Weights', w)."""
        return self.losses(self.data.others(X, Y, Weights), Mode, LossFun)

    @builtin
    def resubLoss(self, *, LossFun: Any = None, Mode: Any = "ensemble") -> Any:
        """resubLoss(ensemble, 'Mode', mode, 'LossFun', f): as loss, for the training samples."""
        return self.losses(self.data, Mode, LossFun)

    @builtin
    def oobLoss(self, *, LossFun: Any = None, Mode: Any = "ensemble") -> Any:
        """oobLoss(ensemble, 'Mode', mode, 'LossFun', f): as loss, for the samples that each tree did not see."""
        return self.losses(self.data, Mode, LossFun, self.unseen_samples())

    NumTrained = NTrained = property(lambda self: len(self.roots))
    Trained = property(Committee.members)


def _balanced(y: AnyArray, weights: AnyArray, random: np.random.Generator) -> AnyArray:
    """How often each sample is drawn, with as many from each class as the smallest has."""
    groups = [np.flatnonzero(y == each) for each in np.unique(y)]
    size = min(map(len, groups))
    draws = [random.choice(each, size, p=weights[each] / weights[each].sum()) for each in groups]
    return np.bincount(np.concatenate(draws), minlength=len(y)) * 1.0


class ClassificationEnsemble(RegressionEnsemble, Classifier):
    matlab_class = "ClassificationEnsemble"
    gives_posterior = False


fitrensemble = fitter("fitrensemble", RegressionEnsemble, "regression trees, by the 'Method' 'LSBoost' or 'Bag'.")
fitcensemble = fitter(
    "fitcensemble",
    ClassificationEnsemble,
    "classification trees, boosted or bagged.\n\nThe methods are LogitBoost (the default for two classes), "
    "GentleBoost, AdaBoostM1, AdaBoostM2 (the default for more), RUSBoost and Bag.",
)


@builtin(effects=["random", "calls"], options=getattr(declaration(fitcensemble), "options", ()))
def fitensemble(X: Any, Y: Any, method: Any, count: Any, learners: Any, *, Type: Any = None, **options: Any) -> Any:
    """fitensemble(X, Y, method, n, 'Tree' | template, 'Type', 'regression', ...): as fitcensemble or fitrensemble.

    Its boosted trees have one split, unless the template says otherwise.
    """
    method, own = as_choice(method, "the method", (*_BOOSTERS, "Bag")), as_template(learners, ["Tree"]).options
    kind = as_choice(Type or ("regr" if method == "LSBoost" else "class"), "Type", ("classification", "regression"))
    template = FitTemplate("Tree", own if method == "Bag" else {"MaxNumSplits": 1} | own)
    fit = fitrensemble if kind == "regression" else fitcensemble
    return fit(X, Y, **options | {"Method": method, "NumLearningCycles": count, "Learners": template})
