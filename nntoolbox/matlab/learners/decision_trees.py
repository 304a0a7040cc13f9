"""fitctree and fitrtree."""

import math
from typing import Any, ClassVar, Self

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.labels import text
from nntoolbox.matlab.graphics.rulers import axis
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.learners.fitted_models import Classifier, Learner, drawn_seed, held_out
from nntoolbox.matlab.learners.fitting import fitter, template_maker
from nntoolbox.matlab.learners.observations import Observations, Options, label_texts, labels_at
from nntoolbox.matlab.learners.tree_nodes import (
    Grower,
    Nodes,
    cut_back,
    ends_of,
    gains,
    is_branch,
    made_exact,
    merged,
    pruning_levels,
)
from nntoolbox.matlab.numeric_arguments import as_vector, column, row
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_count, as_number, is_empty, ix
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import column_cell

__all__ = ["fitctree", "fitrtree", "templateTree"]

TREE_DEFAULTS: Options = {
    "MinLeafSize": 1, "MinParentSize": 10, "MaxNumSplits": math.inf, "NumVariablesToSample": "all",
    "SplitCriterion": None, "MergeLeaves": True, "Prune": True, "Surrogate": "off", "Reproducible": False,
    "PredictorSelection": "allsplits",
}  # fmt: skip
_SELECTIONS = ("allsplits", "curvature", "interaction-curvature")
OLD_TREE_NAMES = {"NVarToSample": "NumVariablesToSample", "NumPredictorsToSample": "NumVariablesToSample"}


def growing_settings(data: Observations, options: Options) -> Options:
    """MATLAB's options of a tree, as `Grower.grown` takes them."""
    options = TREE_DEFAULTS | {OLD_TREE_NAMES.get(name, name): each for name, each in options.items()}
    if as_choice(options["PredictorSelection"], "PredictorSelection", _SELECTIONS) != "allsplits":
        advise("each split's predictor is chosen by its gain here, as by 'allsplits', and not by a curvature test")
    if options["Surrogate"] not in ("off", 0) and np.isnan(data.x).any():
        raise InvalidValueError("there are no surrogate splits here; fill the missing values, or leave out 'Surrogate'")
    criteria = {"gdi": "gini", "deviance": "entropy"} if data.class_count else {"mse": "squared_error"}
    sampled = options["NumVariablesToSample"]
    if isinstance(sampled, str):
        as_choice(sampled, "NumVariablesToSample", ("all",))
    share = 1 if isinstance(sampled, str) else as_count(sampled, "NumVariablesToSample", 1) / len(data.names)
    splits = as_number(options["MaxNumSplits"], "MaxNumSplits")
    return {
        "criterion": criteria[as_choice(options["SplitCriterion"] or next(iter(criteria)), "SplitCriterion", criteria)],
        "min_samples_leaf": as_count(options["MinLeafSize"], "MinLeafSize", 1),
        "min_samples_split": max(as_count(options["MinParentSize"], "MinParentSize", 1), 2),
        "max_features": None if share >= 1 else round(share * len(data.owners)),
        "most_splits": splits if splits == math.inf else as_count(splits, "MaxNumSplits"),
    }


def importance_of(data: Observations, nodes: Nodes) -> AnyArray:
    totals = np.bincount(data.owners[nodes["predictor"]], gains(nodes), len(data.names))
    return np.asarray(totals / max(is_branch(nodes).sum(), 1))


class RegressionTree(Learner):
    matlab_class = "RegressionTree"
    defaults = TREE_DEFAULTS
    old_names = OLD_TREE_NAMES
    searched: ClassVar[Options] = {"MinLeafSize": (1, 50)}
    also_searched: ClassVar[Options] = {"MaxNumSplits": (1, 500)}
    takes_missing = True
    methods: ClassVar[tuple[str, ...]] = ("view", "prune", "cvloss", "predictorImportance")
    shown: ClassVar[tuple[str, ...]] = ("NumNodes",)

    def fit(self, x: AnyArray) -> None:
        data, settings = self.data, growing_settings(self.data, self.options)
        seed = drawn_seed() if settings["max_features"] else 0
        self.nodes = Grower(x).grown(data.y, data.costly_weights(), data.class_count, random_state=seed, **settings)
        if data.class_count > 1:  # The costs chose the splits, and are not to count twice.
            shares = self.nodes["value"] / np.maximum(data.cost.sum(1), np.finfo(float).tiny)
            self.nodes["value"] = shares / shares.sum(1, keepdims=True)
        if self.is_on("MergeLeaves"):
            self.nodes = merged(self.nodes, self.risk())
        self.nodes = made_exact(self.nodes, x)

    @classmethod
    def of_nodes(cls, data: Observations, nodes: Nodes) -> Self:
        return cls.__new__(cls).changed(data=data, options={}, center=None, spread=None, nodes=nodes)

    def risk(self) -> AnyArray:
        return np.asarray(self.nodes["share"] * self.nodes["impurity"])

    def scores(self, x: AnyArray) -> AnyArray:
        return np.asarray(self.nodes["value"][ends_of(self.nodes, x), slice(None) if self.has_classes else 0])

    @builtin(outputs="several")
    def predict(self, X: Any, *, Subtrees: Any = None) -> Outputs:
        """[y, node] = predict(tree, X, 'Subtrees', levels), or [labels, scores, node, class]: a column a level."""
        x, trees = self.prepared(self.data.predictors(X)), [self.nodes]
        if not is_empty(Subtrees):
            levels = pruning_levels(self.nodes, self.risk())[0]
            trees = [cut_back(self.nodes, levels > each) for each in self._levels(Subtrees, levels)]
        ends = [ends_of(each, x) for each in trees]
        values, numbers = [tree["value"][at] for tree, at in zip(trees, ends)], simplify(np.column_stack(ends) + 1.0)
        if not isinstance(self, Classifier):
            return simplify(np.hstack(values)), numbers
        classes = np.column_stack([self.chosen(each) for each in values])
        scores = simplify(np.dstack([self.transformed(each) for each in values]))
        return labels_at(self.data.classes, classes), scores, numbers, simplify(classes + 1.0)

    @builtin
    def prune(self, *, Level: Any = None, Alpha: Any = None, Nodes: Any = None) -> Self:
        """prune(tree, 'Level', k | 'Alpha', a | 'Nodes', numbers): the tree with fewer branches."""
        levels, alphas = pruning_levels(self.nodes, self.risk())
        if Alpha is not None:
            Level = sum(each <= as_number(Alpha, "Alpha") for each in alphas[1:])
        if Nodes is not None:
            levels[ix(Nodes)] = 0
        return self.changed(nodes=cut_back(self.nodes, levels > as_count(Level or 0, "Level")))

    @builtin(outputs="several")
    def cvloss(self, *, Subtrees: Any = 0, TreeSize: Any = "se", KFold: Any = 10) -> Outputs:
        """[loss, se, leaves, best] = cvloss(tree, 'Subtrees', 'all', 'TreeSize', 'se' | 'min', 'KFold', k)."""
        data, (levels, alphas) = self.data, pruning_levels(self.nodes, self.risk())
        wanted = self._levels(Subtrees, levels).astype(np.intp)
        middles = np.sqrt(np.append(np.multiply(alphas[:-1], alphas[1:]), np.inf))[wanted]
        folds, losses = self.crossval(KFold=KFold), np.empty((len(wanted), len(data.y)))
        trees: list[Any] = folds.models
        for tree, held in zip(trees, held_out(folds.partition)):
            own_levels, own_alphas = pruning_levels(tree.nodes, tree.risk())
            for at, level in enumerate(np.searchsorted(own_alphas[1:], middles, "right")):
                scores = tree.changed(nodes=cut_back(tree.nodes, own_levels > level)).scores_of(data.x[held])
                y = data.y[held]
                losses[at, held] = data.cost[y, tree.chosen(scores)] if self.has_classes else (scores - y) ** 2
        means = losses @ data.weights
        errors = np.sqrt((losses - means[:, None]) ** 2 @ data.weights / len(data.y))
        margin = errors[means.argmin()] * (as_choice(TreeSize, "TreeSize", ("se", "min")) == "se")
        leaves = [np.sum(levels > each) + 1.0 for each in wanted]
        return column(means), column(errors), column(leaves), float(wanted[means <= means.min() + margin].max())

    def _levels(self, given: Any, levels: AnyArray) -> AnyArray:
        is_all = isinstance(given, str) and as_choice(given, "Subtrees", ["all"])
        wanted, known = as_vector(given), np.arange(levels.max() + 1)
        if not (is_all or np.isin(wanted, known).all()):
            raise InvalidValueError(f"Subtrees must be 'all', or whole numbers from 0 to {levels.max():g}")
        return known if is_all else wanted

    def predictorImportance(self) -> Any:
        return row(importance_of(self.data, self.nodes))

    def _outcomes(self) -> list[str]:
        return [f"{each:g}" for each in self.nodes["value"][:, 0]]

    def _tests(self) -> list[tuple[str, str]]:
        """For each node, what sends a sample to each child."""
        columns = [(name, each) for name, own in zip(self.data.names, self.data.levels) for each in own or [""]]
        splits = [(*columns[at], cut) for at, cut in zip(self.nodes["predictor"], self.nodes["cut"])]
        return [
            (f"{name}<{cut:g}", f"{name}>={cut:g}") if not level else (f"{name}~={level}", f"{name}={level}")
            for name, level, cut in splits
        ]

    @builtin(effects=["figures"])
    def view(self, *, Mode: Any = "text") -> None:
        """view(tree), view(tree, 'Mode', 'graph'): its rules as text, or drawn."""
        if as_choice(Mode, "Mode", ("text", "graph")) == "graph":
            return self._draw()
        print(f"\nDecision tree for {'classification' if self.has_classes else 'regression'}")
        width, word = len(str(self.NumNodes)), "class" if self.has_classes else "fit"
        rules = zip(self.nodes["children"] + 1, self._tests(), self._outcomes())
        for number, ((left, right), (less, more), outcome) in enumerate(rules, 1):
            split = f"if {less} then node {left} elseif {more} then node {right} else {outcome}"
            print(f"{number:>{width}}  {f'{word} = {outcome}' if left == right else split}")
        return print()

    def _draw(self) -> None:
        children, splits = self.nodes["children"], is_branch(self.nodes)
        branches, (widths, lefts, depths) = np.flatnonzero(splits), np.ones((3, len(splits)))
        for at in branches[::-1]:
            widths[at] = widths[children[at]].sum()
        for at in branches:
            lefts[children[at]], depths[children[at]] = lefts[at] + [0, widths[children[at, 0]]], depths[at] + 1
        places = np.array([lefts + widths / 2, -depths])
        ways = np.column_stack([children[branches, 0], branches, children[branches, 1]])
        figure()
        plot(*np.pad(places[:, ways], ((0, 0), (0, 0), (0, 1)), constant_values=np.nan).reshape(2, -1), "b.-")
        for (across, up), split, (less, _), outcome in zip(places.T.tolist(), splits, self._tests(), self._outcomes()):
            text(across, up, less if split else outcome, "HorizontalAlignment", "center", "Interpreter", "none")
        axis("off")

    def _of_branches(self, values: Any, blank: Any) -> list[Any]:
        return [each if split else blank for each, split in zip(values, is_branch(self.nodes))]

    NumNodes = property(lambda self: len(self.nodes["cut"]))
    IsBranchNode = property(lambda self: column(is_branch(self.nodes)))
    Children = property(lambda self: simplify((self.nodes["children"] + 1.0) * is_branch(self.nodes)[:, None]))
    CutPoint = property(lambda self: column(self._of_branches(self.nodes["cut"], math.nan)))
    NodeSize = property(lambda self: column(self.nodes["size"].copy()))
    NodeProbability = property(lambda self: column(self.nodes["share"].copy()))
    NodeError = property(lambda self: column(self.risk() / self.nodes["share"]))
    PruneList = property(lambda self: column(pruning_levels(self.nodes, self.risk())[0]))
    PruneAlpha = property(lambda self: column(pruning_levels(self.nodes, self.risk())[1]))

    @property
    def NodeMean(self) -> Any:
        if self.has_classes:
            raise InvalidValueError("a classification tree has NodeClass and ClassProbability, not NodeMean")
        return simplify(self.nodes["value"].copy())

    @property
    def CutPredictor(self) -> Any:
        names = [self.data.names[at] for at in self.data.owners[self.nodes["predictor"]]]
        return column_cell(self._of_branches(names, ""))


class ClassificationTree(RegressionTree, Classifier):
    matlab_class = "ClassificationTree"

    def risk(self) -> AnyArray:
        return np.asarray(self.nodes["share"] * (self.nodes["value"] @ self.data.cost).min(1))

    def _outcomes(self) -> list[str]:
        names = label_texts(self.data.classes)
        return [names[at] for at in self.chosen(self.nodes["value"])]

    NodeClass = property(lambda self: column_cell(self._outcomes()))
    ClassProbability = property(lambda self: simplify(self.nodes["value"].copy()))


_BY_NAME = (
    "\n\n'Prune' and 'Reproducible' change nothing: any tree can be pruned, and rng repeats every fit. 'Surrogate' is "
    "taken only where no training value is missing, and changes nothing."
)
fitctree = fitter("fitctree", ClassificationTree, f"a classification tree.{_BY_NAME}")
fitrtree = fitter("fitrtree", RegressionTree, f"a regression tree.{_BY_NAME}")
templateTree = template_maker("Tree", ClassificationTree)
