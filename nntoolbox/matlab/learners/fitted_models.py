"""The base of the classifiers and regressions: predicting, losses and cross-validation."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.learners.observations import Observations, Options, labels_at
from nntoolbox.matlab.learners.stored_models import StoredModel
from nntoolbox.matlab.numeric_arguments import as_switch, as_vector, column, row
from nntoolbox.matlab.statistics.partitions import cvpartition
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import as_number, is_empty, ix
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import column_cell, row_cell

FOLD_OPTIONS = ("KFold", "Holdout", "Leaveout", "CVPartition")
Change = Callable[[AnyArray], AnyArray]
_OF_TRUE_SCORE: dict[str, Change] = {
    "hinge": lambda score: np.maximum(0, 1 - score),
    "exponential": lambda score: np.exp(-score),
    "logit": lambda score: np.logaddexp(0, -score),
    "binodeviance": lambda score: np.logaddexp(0, -2 * score),
    "quadratic": lambda score: (1 - score) ** 2,
}
_SCORE_TRANSFORMS: dict[str, Change] = {
    "none": np.asarray,
    "identity": np.asarray,
    "logit": lambda score: 1 / (1 + np.exp(-score)),
    "doublelogit": lambda score: 1 / (1 + np.exp(-2 * score)),
    "invlogit": lambda score: np.log(score / (1 - score)),
    "sign": np.sign,
    "symmetric": lambda score: 2 * score - 1,
    "symmetriclogit": lambda score: np.tanh(score / 2),
    "ismax": lambda score: np.eye(score.shape[1])[score.argmax(1)],
}


def drawn_seed() -> int:
    """A seed for a library, from MATLAB's stream."""
    return int(current_session().stream.uniform(1)[0] * 2**31)


def as_positive(value: Any, what: str) -> float:
    if not (number := as_number(value, what)) > 0:
        raise InvalidValueError(f"{what} must be above 0, not {describe(value)}")
    return number


def softmax_rows(logs: AnyArray) -> AnyArray:
    shares = np.exp(logs - logs.max(1, keepdims=True))
    return np.asarray(shares / shares.sum(1, keepdims=True))


def mean_and_deviation(x: AnyArray, weights: AnyArray) -> tuple[AnyArray, AnyArray]:
    """Of each column, for weights that sum to 1. With equal weights, they are `mean` and `std`."""
    mean = weights @ x
    variance = weights @ (x - mean) ** 2 / (1 - weights @ weights or 1)
    return mean, np.where(np.ptp(x, axis=0) > 0, np.sqrt(variance), 0)


class Described(StoredModel):
    """A model of some data."""

    data: Observations
    shown: ClassVar[tuple[str, ...]] = ("ResponseName", "NumObservations")

    X = property(lambda self: simplify(self.data.x.copy()))
    W = property(lambda self: column(self.data.weights.copy()))
    NumObservations = property(lambda self: len(self.data.y))
    PredictorNames = property(lambda self: row_cell(self.data.names))
    ResponseName = property(lambda self: self.data.response)
    CategoricalPredictors = property(lambda self: row([at + 1.0 for at, own in enumerate(self.data.levels) if own]))

    @property
    def Y(self) -> Any:
        return labels_at(self.data.classes, self.data.y) if self.data.class_count else column(self.data.y.copy())

    @property
    def ClassNames(self) -> Any:
        count = self.data.class_count
        return labels_at(self.data.classes, np.arange(count)) if count else np.empty((0, 0))


class Learner(Described):
    """A subclass lists its options with their defaults, and writes `fit` and `scores`.

    `fit` sets attributes that are arrays, numbers, texts, other models, or lists and dicts of those.
    """

    defaults: ClassVar[Options] = {}
    old_names: ClassVar[dict[str, str]] = {}
    searched: ClassVar[dict[str, Any]] = {}  # For OptimizeHyperparameters: a range, or a list of choices.
    also_searched: ClassVar[dict[str, Any]] = {}  # Those that 'auto' leaves out.
    has_classes: ClassVar[bool] = False
    takes_missing: ClassVar[bool] = False
    methods: ClassVar[tuple[str, ...]] = ("predict", "loss", "resubPredict", "resubLoss", "crossval", "compact")

    def __init__(self, data: Observations, options: Options) -> None:
        if not self.takes_missing and (missing := np.isnan(data.x).any(1)).any():
            data = data.rows(~missing)
        self.data = data
        self.options = {self.old_names.get(name, name): each for name, each in options.items() if not is_empty(each)}
        self.center = self.spread = None
        if "Standardize" in self.defaults and self.is_on("Standardize"):
            mean, deviation = mean_and_deviation(data.design(data.x), data.weights)
            is_number = np.array([not each for each in data.levels])[data.owners]
            self.center, self.spread = mean * is_number, np.where(is_number & (deviation > 0), deviation, 1)
        self.fit(self.prepared(data.x))

    def fit(self, x: AnyArray) -> None:
        raise NotImplementedError

    def scores(self, x: AnyArray) -> AnyArray:
        """For prepared samples: the responses, or a column for each class."""
        raise NotImplementedError

    def option(self, name: str) -> Any:
        return self.options.get(name, self.defaults.get(name))

    def is_on(self, name: str) -> bool:
        return as_switch(self.option(name), name)

    def choice(self, name: str, *choices: str) -> str:
        return as_choice(self.option(name), name, choices)

    def prepared(self, x: AnyArray) -> AnyArray:
        x = self.data.design(x)
        return x if self.center is None else (x - self.center) / self.spread

    def scores_of(self, x: AnyArray) -> AnyArray:
        return self.scores(self.prepared(x))

    def answers(self, scores: AnyArray) -> Outputs:
        """What `predict` gives."""
        return (column(scores),)

    def loss_of(self, data: Observations, scores: AnyArray, kind: Any) -> float:
        known = ~np.isnan(scores)
        y, fitted, weights = data.y[known], scores[known], data.weights[known] / data.weights[known].sum()
        if callable(kind):
            return as_number(call(kind, column(y), column(fitted), column(weights)), "the loss")
        kinds = ("mse", "epsiloninsensitive") if "Epsilon" in self.defaults else ("mse",)
        if as_choice(kind or "mse", "LossFun", kinds) == "mse":
            return float(weights @ (y - fitted) ** 2)
        return float(weights @ np.maximum(np.abs(y - fitted) - vars(self)["epsilon"], 0))

    @builtin(outputs="several")
    def predict(self, X: Any) -> Outputs:
        """y = predict(model, X), [labels, scores] = predict(model, X): for a matrix or a table, a sample a row."""
        return self.answers(self.scores_of(self.data.predictors(X)))

    @builtin(outputs="several")
    def resubPredict(self) -> Outputs:
        """resubPredict(model): as predict, for the training samples."""
        return self.answers(self.scores_of(self.data.x))

    @builtin
    def loss(self, X: Any, Y: Any = None, *, LossFun: Any = None, Weights: Any = None) -> Any:
        """loss(model, X, Y, 'LossFun', f, 'Weights', w): the share misclassified, or the mean squared error."""
        data = self.data.others(X, Y, Weights)
        return self.loss_of(data, self.scores_of(data.x), LossFun)

    @builtin
    def resubLoss(self, *, LossFun: Any = None) -> Any:
        """resubLoss(model, 'LossFun', f): as loss, for the training samples."""
        return self.loss_of(self.data, self.scores_of(self.data.x), LossFun)

    @builtin(options=FOLD_OPTIONS)
    def crossval(self, **options: Any) -> "PartitionedModel":
        """crossval(model, 'KFold', k | 'Holdout', p | 'Leaveout', 'on' | 'CVPartition', c): fitted for each fold."""
        return partitioned(type(self), self.data, self.options, partition_of(self.data, options))

    def compact(self) -> Self:
        return self

    @property
    def ModelParameters(self) -> Struct:
        """Its options, under the names that fitting takes."""
        given = self.defaults | self.options
        return Struct({name: np.empty((0, 0)) if each is None else each for name, each in given.items()})

    HyperparameterOptimizationResults = property(lambda self: vars(self).get("search", np.empty((0, 0))))
    Mu = property(lambda self: np.empty((0, 0)) if self.center is None else row(self.center.copy()))
    Sigma = property(lambda self: np.empty((0, 0)) if self.center is None else row(self.spread.copy()))


class Classifier(Learner):
    has_classes = True
    gives_posterior: ClassVar[bool] = True  # If so, the label is the one of least expected cost.
    shown: ClassVar[tuple[str, ...]] = ("ClassNames", "ScoreTransform")
    methods: ClassVar[tuple[str, ...]] = ("margin",)

    def chosen(self, scores: AnyArray) -> AnyArray:
        """Each sample's class. One without scores gets the likeliest."""
        merits = -np.round(scores @ self.data.cost, 14) if self.gives_posterior else scores
        return np.where(np.isnan(scores).any(1), self.data.prior.argmax(), merits.argmax(1))

    def transformed(self, scores: AnyArray) -> AnyArray:
        if callable(transform := self.ScoreTransform):
            return np.reshape(call(transform, scores), scores.shape)
        return _SCORE_TRANSFORMS[as_choice(transform, "ScoreTransform", _SCORE_TRANSFORMS)](scores)

    def answers(self, scores: AnyArray) -> Outputs:
        labels = labels_at(self.data.classes, self.chosen(scores))
        costs = [simplify(scores @ self.data.cost)] if self.gives_posterior else []
        return labels, simplify(self.transformed(scores)), *costs

    def loss_of(self, data: Observations, scores: AnyArray, kind: Any) -> float:
        is_true = data.y[:, None] == np.arange(data.class_count)
        if callable(kind):
            return as_number(call(kind, is_true, self.transformed(scores), column(data.weights), data.cost), "the loss")
        kinds = ("classiferror", "mincost", "classifcost", "crossentropy", *_OF_TRUE_SCORE)
        kind = as_choice(kind or ("mincost" if self.gives_posterior else "classiferror"), "LossFun", kinds)
        if kind == "classiferror":
            losses = self.chosen(scores) != data.y
        elif kind in ("mincost", "classifcost"):
            losses = data.cost[data.y, self.chosen(scores)]
        elif kind == "crossentropy":
            losses = -np.log(np.maximum(scores[is_true], np.finfo(float).tiny)) / data.class_count
        else:
            losses = _OF_TRUE_SCORE[kind](self.transformed(scores)[is_true])
        return float(data.weights @ losses)

    @builtin
    def margin(self, X: Any, Y: Any = None) -> Any:
        """margin(model, X, Y): the true class's score, less the greatest of the others."""
        data = self.data.others(X, Y, None)
        scores, is_true = self.transformed(self.scores_of(data.x)), data.y[:, None] == np.arange(data.class_count)
        return column(scores[is_true] - np.where(is_true, -np.inf, scores).max(1))

    Prior = property(lambda self: row(self.data.prior))
    Cost = property(lambda self: simplify(self.data.cost.copy()))

    @property
    def ScoreTransform(self) -> Any:
        return self.options.get("ScoreTransform", "none")


def partition_from(samples: Any, options: Options) -> cvpartition:
    """From one of `FOLD_OPTIONS`, for a number of samples or for their groups. The default is ten folds."""
    given = {name: options[name] for name in FOLD_OPTIONS if not is_empty(options.get(name))}
    if "Leaveout" in given and not as_switch(given["Leaveout"], "Leaveout"):
        del given["Leaveout"]
    if len(given) > 1:
        raise InvalidValueError(f"only one of {' and '.join(given)} can be given")
    ((name, amount),) = given.items() or [("KFold", 10)]
    if name != "CVPartition":
        return cvpartition(samples, name, 1 if name == "Leaveout" else amount)
    count = samples if isinstance(samples, int) else len(as_vector(samples))
    if not isinstance(amount, cvpartition) or count != amount.N:
        raise InvalidTypeError(f"the partition must be a cvpartition of the {count} samples that have no missing value")
    return amount


def partition_of(data: Observations, options: Options) -> cvpartition:
    return partition_from(column(data.y + 1.0) if data.class_count else len(data.y), options)


def held_out(partition: cvpartition) -> list[AnyArray]:
    return [np.ravel(partition.members(True, fold + 1)) for fold in range(partition.NumTestSets)]


class PartitionedModel(Described):
    """A model for each fold, fitted without that fold's samples."""

    matlab_class = "RegressionPartitionedModel"
    methods: ClassVar[tuple[str, ...]] = ("kfoldLoss", "kfoldPredict")
    shown: ClassVar[tuple[str, ...]] = ("KFold",)

    def __init__(self, data: Observations, partition: cvpartition, models: list[Learner]) -> None:
        self.data, self.partition, self.models = data, partition, models

    def held_out_scores(self) -> AnyArray:
        """Each sample's, from the model that did not see it. NaN for one that all saw."""
        masks = held_out(self.partition)
        parts = [model.scores_of(self.data.x[held]) for model, held in zip(self.models, masks)]
        scores = np.full((len(self.data.y), *parts[0].shape[1:]), np.nan)
        for held, part in zip(masks, parts):
            scores[held] = part
        return scores

    @builtin(outputs="several")
    def kfoldPredict(self) -> Outputs:
        """[y, scores] = kfoldPredict(model): each sample's prediction, by the fold's model that did not see it."""
        return self.models[0].answers(self.held_out_scores())

    @builtin
    def kfoldLoss(self, *, LossFun: Any = None, Mode: Any = "average", Folds: Any = None) -> Any:
        """kfoldLoss(model, 'LossFun', f, 'Mode', 'average' | 'individual', 'Folds', k): on the held-out samples."""
        masks, scores = np.array(held_out(self.partition)), self.held_out_scores()
        masks = masks if is_empty(Folds) else np.atleast_2d(masks[ix(Folds)])
        if as_choice(Mode, "Mode", ("average", "individual")) == "average":
            masks = np.atleast_2d(masks.any(0))
        return column([self.models[0].loss_of(self.data.rows(held), scores[held], LossFun) for held in masks])

    Trained = property(lambda self: column_cell(self.models))
    KFold = property(lambda self: len(self.models))
    Partition = property(lambda self: self.partition)


class PartitionedClassifier(PartitionedModel):
    matlab_class = "ClassificationPartitionedModel"


def partitioned(kind: type[Learner], data: Observations, options: Options, partition: cvpartition) -> PartitionedModel:
    models = [kind(data.rows(~held), options) for held in held_out(partition)]
    return (PartitionedClassifier if kind.has_classes else PartitionedModel)(data, partition, models)
