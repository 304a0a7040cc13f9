"""Trees that vote or add up, and TreeBagger, the random forest (Breiman 2001)."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np

from nntoolbox.engine.parallel import map_parts
from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.decision_trees import (
    OLD_TREE_NAMES,
    TREE_DEFAULTS,
    ClassificationTree,
    RegressionTree,
    growing_settings,
    importance_of,
)
from nntoolbox.matlab.learners.fitted_models import Classifier, Learner, as_positive, drawn_seed
from nntoolbox.matlab.learners.fitting import fitted
from nntoolbox.matlab.learners.observations import CLASS_OPTIONS, DATA_OPTIONS, Observations, Options, label_texts
from nntoolbox.matlab.learners.tree_nodes import Grower, Nodes, ends_of, joined, leaves_of, parted
from nntoolbox.matlab.numeric_arguments import as_switch, as_vector, column, row
from nntoolbox.values.arrays import as_count, is_empty, ix
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import column_cell

__all__ = ["TreeBagger"]

_THREADED_ELEMENTS = 20_000  # Below this the interpreter's share of growing a tree outweighs what threads gain.
_GATHERED_ELEMENTS = 1 << 18


class Committee(Learner):
    """Trees end to end. `out_of_bag` marks, for each bagged tree, the samples that it did not draw."""

    nodes: Nodes
    roots: AnyArray
    takes_missing = True
    methods: ClassVar[tuple[str, ...]] = ("oobPredict", "predictorImportance")

    def bag(self, x: AnyArray, count: int, options: Options, share: Any, replaces: bool) -> None:
        data, (total, width) = self.data, self.data.x.shape
        usual = {
            "NumVariablesToSample": math.ceil(math.sqrt(width) if self.has_classes else width / 3),
            "MinLeafSize": 1 if self.has_classes else 5,
            "MinParentSize": 2,
        }
        settings, size = growing_settings(data, usual | options), math.ceil(total * as_positive(share, "the fraction"))
        if size > total and not replaces:
            raise InvalidValueError("without replacement, the fraction of the samples to draw is at most 1")
        # A sample that is drawn twice has the weight 2, and counts twice towards a leaf's size.
        settings["min_weight_fraction_leaf"] = min((settings.pop("min_samples_leaf") - 0.5) / size, 0.5)
        self.seed, grower, chances = drawn_seed(), Grower(x), data.costly_weights()
        random = np.random.default_rng(self.seed)
        draws = (random.choice(total, size, replaces, chances if np.ptp(chances) else None) for _ in range(count))
        bags = np.array([np.bincount(each, minlength=total) for each in draws], np.float32)

        def grow(at: int) -> Nodes:
            return grower.grown(data.y, bags[at], data.class_count, random_state=self.seed + at, **settings)

        trees = map_parts(grow, range(count)) if x.size > _THREADED_ELEMENTS else list(map(grow, range(count)))
        (self.nodes, self.roots), self.out_of_bag = joined(trees), bags == 0

    @property
    def is_bagged(self) -> bool:
        return "out_of_bag" in vars(self)

    def votes(self, x: AnyArray, roots: AnyArray) -> Iterator[AnyArray]:
        """Each tree's values for the samples, for a few trees at a time."""
        step = max(_GATHERED_ELEMENTS // max(len(x) * self.nodes["value"].shape[1], 1), 1)
        for first in range(0, len(roots), step):
            yield self.nodes["value"].take(leaves_of(self.nodes, roots[first : first + step], x), 0)

    def as_scores(self, values: AnyArray) -> AnyArray:
        return values if self.has_classes else values[:, 0]

    def scores(self, x: AnyArray) -> AnyArray:
        total = np.asarray(sum(each.sum(0) for each in self.votes(x, self.roots)))
        return self.as_scores(total / len(self.roots) if self.is_bagged else total)

    def stages(self, x: AnyArray, used: Any = None, is_cumulative: bool = True) -> Iterator[AnyArray]:
        """The scores after each tree. `used` marks each tree's samples; one with no tree yet gets the usual answer."""
        usual = self.data.prior if self.has_classes else self.data.weights @ self.data.y
        total, count = np.zeros((len(x), self.nodes["value"].shape[1])), np.zeros((len(x), 1))
        for at, values in enumerate(each for block in self.votes(x, self.roots) for each in block):
            counted = 1 if used is None else used[at, :, None]
            total, count = total * is_cumulative + values * counted, count * is_cumulative + counted
            yield self.as_scores(np.where(count > 0, total / count, usual) if self.is_bagged else total)

    def losses(self, data: Observations, mode: Any, kind: Any, used: Any = None) -> Any:
        mode = as_choice(mode, "Mode", ("ensemble", "cumulative", "individual"))
        found = []
        for at, scores in enumerate(self.stages(self.prepared(data.x), used, mode != "individual")):
            if mode == "individual" and used is not None:
                found.append(self.loss_of(data.rows(used[at]), scores[used[at]], kind))
            elif mode != "ensemble" or at == len(self.roots) - 1:
                found.append(self.loss_of(data, scores, kind))
        return column(found)

    def unseen_samples(self) -> AnyArray:
        if not self.is_bagged:
            raise InvalidValueError("only bagged trees have out-of-bag samples; fit with 'Method', 'Bag'")
        return np.asarray(self.out_of_bag)

    @builtin(outputs="several")
    def oobPredict(self) -> Outputs:
        """[y, scores] = oobPredict(forest): for each training sample, by the trees that did not see it."""
        for scores in self.stages(self.prepared(self.data.x), self.unseen_samples()):  # noqa: B007
            pass
        return self.answers(scores)

    def shuffling_harm(self) -> AnyArray:
        """For each tree and predictor, how much the out-of-bag error rises when that predictor is shuffled."""
        data, random, rises = self.data, np.random.default_rng(int(self.seed) + 1), []
        x, owners = self.prepared(data.x), data.owners
        for tree, unseen in zip(parted(self.nodes, self.roots), self.unseen_samples()):
            own, y, weights = x[unseen], data.y[unseen], data.weights[unseen]
            shuffled, errors = own[random.permutation(len(own))], []
            changes = owners == np.arange(-1, len(data.names))[:, None, None]
            for some in np.array_split(changes, min(len(changes), len(changes) * own.size // _GATHERED_ELEMENTS + 1)):
                values = tree["value"][ends_of(tree, np.where(some, shuffled, own).reshape(-1, len(owners)))]
                values = values.reshape(len(some), len(y), values.shape[1])
                errors += list((values.argmax(2) != y if self.has_classes else (values[..., 0] - y) ** 2) @ weights)
            rises.append((np.array(errors[1:]) - errors[0]) / (weights.sum() or 1))
        return np.array(rises)

    def oobPermutedPredictorImportance(self) -> Any:
        rises = self.shuffling_harm()
        return row(np.nan_to_num(rises.mean(0) / rises.std(0, ddof=min(len(rises) - 1, 1)), posinf=0, neginf=0))

    def predictorImportance(self) -> Any:
        return row(np.mean([importance_of(self.data, each) for each in parted(self.nodes, self.roots)], 0))

    def members(self) -> Any:
        kind = ClassificationTree if self.has_classes else RegressionTree
        return column_cell(kind.of_nodes(self.data, each) for each in parted(self.nodes, self.roots))


_FOREST_DEFAULTS: Options = {
    "NumTrees": None, "InBagFraction": 1, "SampleWithReplacement": True, "OOBPrediction": False,
    "OOBPredictorImportance": False, "NumPrint": 0, "Options": None,
}  # fmt: skip
_OLD_FOREST_NAMES = OLD_TREE_NAMES | {
    "OOBPred": "OOBPrediction",
    "OOBVarImp": "OOBPredictorImportance",
    "FBoot": "InBagFraction",
}


class RegressionForest(Committee):
    matlab_class = "TreeBagger"
    defaults = TREE_DEFAULTS | _FOREST_DEFAULTS
    old_names = _OLD_FOREST_NAMES
    methods: ClassVar[tuple[str, ...]] = ("oobError", "error", "quantilePredict")
    shown: ClassVar[tuple[str, ...]] = ("NumTrees", "Method")

    def fit(self, x: AnyArray) -> None:
        count, every = as_count(self.option("NumTrees"), "NumTrees", 1), as_count(self.option("NumPrint"), "NumPrint")
        self.bag(x, count, self.options, self.option("InBagFraction"), self.is_on("SampleWithReplacement"))
        for done in range(every, count + 1, every) if every else ():
            print(f"Tree {done} done.")

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Any:
        """MATLAB has one class for both kinds of forest."""
        made = super().from_saved_fields(fields)
        return (
            ClassificationForest.__new__(ClassificationForest).changed(**vars(made)) if made.data.class_count else made
        )

    @builtin(outputs="several")
    def predict(self, X: Any, *, Trees: Any = "all", nargout: int = 1) -> Outputs:
        """[y, sd] = predict(forest, X, 'Trees', numbers), or [labels, scores, sd]: the trees' mean and deviation."""
        x, roots = self.prepared(self.data.predictors(X)), self.roots
        roots = roots if isinstance(Trees, str) and as_choice(Trees, "Trees", ["all"]) else np.ravel(roots[ix(Trees)])
        mean = np.asarray(sum(each.sum(0) for each in self.votes(x, roots))) / len(roots)
        answers = self.answers(self.as_scores(mean))
        if nargout <= len(answers):
            return answers
        squares = sum(((each - mean) ** 2).sum(0) for each in self.votes(x, roots))
        return *answers, simplify(np.sqrt(squares / max(len(roots) - 1, 1)))

    @builtin
    def quantilePredict(self, X: Any, *, Quantile: Any = 0.5) -> Any:
        """quantilePredict(forest, X, 'Quantile', p): of the responses in a sample's leaves (Meinshausen 2006)."""
        from scipy.sparse import csr_array

        levels, order = as_vector(Quantile), self.data.y.argsort()
        if self.has_classes or not ((levels >= 0) & (levels <= 1)).all():
            raise InvalidValueError("quantilePredict needs a regression forest, and quantiles from 0 to 1")

        def membership(x: AnyArray, weights: Any) -> Any:
            leaves = leaves_of(self.nodes, self.roots, self.prepared(x))
            places = np.broadcast_to(np.arange(len(x)), leaves.shape).ravel(), leaves.ravel()
            return csr_array(
                (np.broadcast_to(weights, leaves.shape).ravel(), places), (len(x), len(self.nodes["value"]))
            )

        drawn = membership(self.data.x[order], 1.0 * ~self.out_of_bag[:, order])
        shares = membership(self.data.predictors(X), 1.0) @ (drawn * (1 / np.maximum(drawn.sum(0), 1))).T
        shares.sort_indices()
        rows = zip(*(np.split(each, shares.indptr[1:-1]) for each in (shares.data, self.data.y[order][shares.indices])))
        return simplify(np.array([np.interp(levels, (w.cumsum() - w / 2) / w.sum(), y) for w, y in rows]))

    @builtin
    def oobError(self, *, Mode: Any = "cumulative") -> Any:
        """oobError(forest, 'Mode', 'cumulative' | 'individual' | 'ensemble'): on the samples that trees did not see."""
        return self.losses(self.data, Mode, "classiferror" if self.has_classes else "mse", self.out_of_bag)

    @builtin
    def error(self, X: Any, Y: Any = None, *, Mode: Any = "cumulative", Weights: Any = None) -> Any:
        """forest.error(X, Y, 'Mode', mode, 'Weights', w): the share misclassified, or the mean squared error."""
        return self.losses(self.data.others(X, Y, Weights), Mode, "classiferror" if self.has_classes else "mse")

    NumTrees = NTrees = property(lambda self: len(self.roots))
    Method = property(lambda self: "classification" if self.has_classes else "regression")
    Trees = property(lambda self: self.members().T)
    MinLeafSize = property(lambda self: self.options.get("MinLeafSize", 1 if self.has_classes else 5))
    OOBIndices = property(lambda self: simplify(self.out_of_bag.T.copy()))
    OOBPermutedPredictorDeltaError = OOBPermutedVarDeltaError = property(Committee.oobPermutedPredictorImportance)
    DeltaCriterionDecisionSplit = DeltaCritDecisionSplit = property(Committee.predictorImportance)


class ClassificationForest(RegressionForest, Classifier):
    """As in MATLAB, its labels are always texts in a cell."""

    def chosen(self, scores: AnyArray) -> AnyArray:
        return np.asarray(scores.argmax(1))  # The costs have weighed the drawing of the samples.

    def answers(self, scores: AnyArray) -> Outputs:
        names = label_texts(self.data.classes)
        return column_cell([names[at] for at in self.chosen(scores)]), simplify(scores)

    ClassNames = property(lambda self: column_cell(label_texts(self.data.classes)))


@builtin(
    effects=["random"],
    options=[*TREE_DEFAULTS, *list(_FOREST_DEFAULTS)[1:], *_OLD_FOREST_NAMES, *DATA_OPTIONS, *CLASS_OPTIONS],
)
def TreeBagger(count: Any, X: Any, Y: Any, *, Method: Any = "classification", **options: Any) -> Any:
    """TreeBagger(n, X, Y, 'Method', 'classification' | 'regression', 'Name', value): a random forest of n trees.

    X may be a table, and Y then a variable's name or a formula. A classifier's predictions are texts in a cell.

    Options
    -------
    NumPredictorsToSample, MinLeafSize, MinParentSize, MaxNumSplits, SplitCriterion, InBagFraction, NumPrint,
    SampleWithReplacement, CategoricalPredictors, PredictorNames, ResponseName, Weights, ClassNames, Prior, Cost.
    Out-of-bag errors and importances are computed when they are read, so OOBPrediction and OOBPredictorImportance
    change nothing; nor do Options, Prune and Reproducible, or Surrogate, which is refused if values are missing.
    """
    if not is_empty(options.get("MergeLeaves")) and as_switch(options["MergeLeaves"], "MergeLeaves"):
        raise InvalidValueError("a forest's leaves are not merged here; leave out 'MergeLeaves'")
    is_regression = as_choice(Method, "Method", ("classification", "regression")) == "regression"
    return fitted(RegressionForest if is_regression else ClassificationForest, X, Y, options | {"NumTrees": count})
