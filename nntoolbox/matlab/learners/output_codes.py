"""fitcecoc: many classes from classifiers of two (Allwein, Schapire and Singer 2000)."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.bayes_classifiers import ClassificationDiscriminant, ClassificationNaiveBayes
from nntoolbox.matlab.learners.decision_trees import ClassificationTree
from nntoolbox.matlab.learners.fitted_models import Classifier
from nntoolbox.matlab.learners.fitting import as_template, fitter
from nntoolbox.matlab.learners.kernel_machines import coupled
from nntoolbox.matlab.learners.neighbours import ClassificationKNN
from nntoolbox.matlab.learners.observations import Options
from nntoolbox.matlab.learners.support_vectors import ClassificationSVM
from nntoolbox.matlab.numeric_arguments import as_float
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.texts import column_cell

__all__ = ["fitcecoc"]

_LEARNERS: dict[str, type[Classifier]] = {
    "SVM": ClassificationSVM,
    "Tree": ClassificationTree,
    "KNN": ClassificationKNN,
    "NaiveBayes": ClassificationNaiveBayes,
    "Discriminant": ClassificationDiscriminant,
}


def _one_versus_one(count: int) -> AnyArray:
    first, second = np.triu_indices(count, 1)
    return np.asarray(np.eye(count)[:, first] - np.eye(count)[:, second])


_CODINGS: dict[str, Callable[[int], AnyArray]] = {
    "onevsone": _one_versus_one,
    "allpairs": _one_versus_one,
    "onevsall": lambda count: (2 * np.eye(count) - 1)[:, : 1 if count == 2 else count],
    "ordinal": lambda count: 2 * np.tri(count, count - 1, -1) - 1,
    "binarycomplete": lambda count: np.array(list(product([1.0], *[[1.0, -1.0]] * (count - 1)))[1:]).T,
}


class ClassificationECOC(Classifier):
    """`coding` has a row for each class and a column for each learner: 1 and -1 for its two sides, and else 0."""

    matlab_class = "ClassificationECOC"
    defaults: ClassVar[Options] = {
        "Learners": "SVM", "Coding": "onevsone", "FitPosterior": False, "BoxConstraint": None, "KernelScale": None,
        "Verbose": 0, "Options": None,
    }  # fmt: skip
    searched = ClassificationSVM.searched
    gives_posterior = False
    takes_missing = True
    shown: ClassVar[tuple[str, ...]] = ("BinaryLearners", "CodingName")

    def prepared(self, x: AnyArray) -> AnyArray:
        return x

    def fit(self, x: AnyArray) -> None:
        data, name, template = self.data, self.CodingName, as_template(self.option("Learners"), _LEARNERS)
        self.coding = as_float(self.option("Coding")) if name == "custom" else _CODINGS[name](data.class_count)
        if data.class_count < 2 or len(self.coding) != data.class_count:
            raise InvalidValueError("fitcecoc needs two classes or more, and a row of Coding for each")
        if self.is_on("FitPosterior") and not np.array_equal(self.coding, _one_versus_one(data.class_count)):
            raise InvalidValueError("FitPosterior is taken here only with the coding 'onevsone'")
        own = template.options | {name: self.options[name] for name in self.searched if name in self.options}
        self.coding = self.coding[:, (self.coding[data.prior > 0] != 0).any(0)]
        two = replace(data, weights=data.costly_weights(), classes=np.array([[-1.0], [1.0]]), cost=1 - np.eye(2))
        problems = (replace(two, y=(sides > 0).astype(np.intp)).rows(sides != 0) for sides in self.coding.T[:, data.y])
        self.learners: list[Any] = [_LEARNERS[template.method](each, own) for each in problems]
        if self.is_on("FitPosterior") and template.method == "SVM":
            self.learners = [each.fitPosterior() for each in self.learners]

    def _binary_scores(self, x: AnyArray) -> AnyArray:
        return np.column_stack([each.transformed(each.scores_of(x))[:, 1] for each in self.learners])

    def _decoded(self, scores: AnyArray) -> AnyArray:
        """Each class's mean binary loss, negated: the hinge, or for probabilities the square."""
        if self.learners[0].gives_posterior or self.is_on("FitPosterior"):
            losses = [(1 - side * (2 * scores - 1)) ** 2 / 2 for side in (1, -1)]
        else:
            losses = [np.maximum(0, 1 - side * scores) / 2 for side in (1, -1)]
        total = losses[0] @ (self.coding.T > 0) + losses[1] @ (self.coding.T < 0)
        return np.asarray(-total / np.abs(self.coding).sum(1))

    def scores(self, x: AnyArray) -> AnyArray:
        return self._decoded(self._binary_scores(x))

    @builtin(outputs="several")
    def predict(self, X: Any) -> Outputs:
        """[labels, negLoss, binaryScores, posterior] = predict(model, X): the last needs 'FitPosterior'."""
        scores = self._binary_scores(self.data.predictors(X))
        posterior = [coupled(scores, self.data.class_count)] if self.is_on("FitPosterior") else []
        return *self.answers(self._decoded(scores)), simplify(scores), *posterior

    BinaryLearners = property(lambda self: column_cell(self.learners))
    CodingMatrix = property(lambda self: simplify(self.coding.copy()))

    @property
    def CodingName(self) -> str:
        return self.choice("Coding", *_CODINGS) if isinstance(self.option("Coding"), str) else "custom"


fitcecoc = fitter(
    "fitcecoc",
    ClassificationECOC,
    "many classes, by default from a linear SVM for each pair.\n\n'Learners' is a name or a template, such as "
    "templateSVM('KernelFunction', 'rbf'). 'Verbose' and 'Options' change nothing.",
)
