"""The ways of fitting that MATLAB had before the fitc and fitr functions, such as ClassificationTree.fit."""

from typing import Any

from nntoolbox.matlab.learners.bayes_classifiers import fitcdiscr, fitcnb, templateDiscriminant
from nntoolbox.matlab.learners.decision_trees import fitctree, fitrtree, templateTree
from nntoolbox.matlab.learners.linear_models import fitlm
from nntoolbox.matlab.learners.neighbours import fitcknn, templateKNN
from nntoolbox.matlab.numeric_arguments import Builtin
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.struct import Struct

__all__ = [
    "ClassificationDiscriminant", "ClassificationKNN", "ClassificationTree", "LinearModel", "NaiveBayes",
    "RegressionTree", "knnclassify",
]  # fmt: skip


def _class_of(name: str, **methods: Builtin) -> Builtin:
    def members() -> Struct:
        return Struct(methods)

    doc = f"{name}.fit(X, Y, 'Name', value): as {methods['fit'].__name__}."
    made = builtin(named(members, name, doc), effects=["random"])
    vars(made).update(methods)  # So that Python can write it as MATLAB does.
    return made


ClassificationTree = _class_of("ClassificationTree", fit=fitctree, template=templateTree)
RegressionTree = _class_of("RegressionTree", fit=fitrtree, template=templateTree)
ClassificationKNN = _class_of("ClassificationKNN", fit=fitcknn, template=templateKNN)
ClassificationDiscriminant = _class_of("ClassificationDiscriminant", fit=fitcdiscr, template=templateDiscriminant)
LinearModel = _class_of("LinearModel", fit=fitlm)
NaiveBayes = _class_of("NaiveBayes", fit=fitcnb)


@builtin
def knnclassify(sample: Any, training: Any, group: Any, k: Any = 1, distance: Any = None, rule: Any = "nearest") -> Any:
    """knnclassify(sample, training, group, k, distance, 'nearest'): the group of most of the k nearest samples."""
    return fitcknn(training, group, NumNeighbors=k, Distance=distance, BreakTies=rule).predict(sample)
