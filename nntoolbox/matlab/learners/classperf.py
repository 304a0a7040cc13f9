"""classperf: a classifier's record, gathered over the folds of a cross-validation."""

import math
from typing import Any, Self

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.arrays.sets import ismember
from nntoolbox.matlab.language.indexing import index
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, column, rebuilt
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray
from nntoolbox.values.protocol import Value

__all__ = ["classperf"]


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


class ClassPerformance(Value):
    """The first class is the positive one. A prediction that is no known class is inconclusive, and is left out."""

    matlab_class = "classperformance"
    _RATES = (
        "CorrectRate",
        "ErrorRate",
        "Sensitivity",
        "Specificity",
        "PositivePredictiveValue",
        "NegativePredictiveValue",
    )
    matlab_properties = ("GroundTruth", "ClassLabels", "CountingMatrix", *_RATES)

    def __init__(self, truth: Any, labels: Any, counts: AnyArray) -> None:
        self.GroundTruth, self.ClassLabels = truth, labels
        self.CountingMatrix = counts  # A row for each prediction, and a last one for the inconclusive.

    def update(self, predicted: Any, chosen: Any) -> None:
        actual = as_vector(index(self.GroundTruth, chosen))
        found = as_vector(ismember(predicted, self.ClassLabels, nargout=2)[1])
        if len(found) != len(actual):
            raise ShapeError(f"classperf was given {len(found)} predictions for {len(actual)} samples")
        known = ~np.isnan(actual)
        np.add.at(self.CountingMatrix, (found[known].astype(int) - 1, actual[known].astype(int) - 1), 1)

    @property
    def CorrectRate(self) -> float:
        return _share(np.trace(self.CountingMatrix), self.CountingMatrix[:-1].sum())

    @property
    def ErrorRate(self) -> float:
        return 1 - self.CorrectRate

    @property
    def Sensitivity(self) -> float:
        return _share(self.CountingMatrix[0, 0], self.CountingMatrix[:, 0].sum())

    @property
    def Specificity(self) -> float:
        return _share(self.CountingMatrix[1:-1, 1:].sum(), self.CountingMatrix[:, 1:].sum())

    @property
    def PositivePredictiveValue(self) -> float:
        return _share(self.CountingMatrix[0, 0], self.CountingMatrix[0].sum())

    @property
    def NegativePredictiveValue(self) -> float:
        return _share(self.CountingMatrix[1:-1, 1:].sum(), self.CountingMatrix[1:-1].sum())

    def __repr__(self) -> str:
        return "\n".join(f"{name:>24}: {getattr(self, name):.4f}" for name in self._RATES)

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {"GroundTruth": self.GroundTruth, "ClassLabels": self.ClassLabels, "CountingMatrix": self.CountingMatrix}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["GroundTruth"], fields["ClassLabels"], as_float(fields["CountingMatrix"]).copy())


@builtin(echoes=False)
def classperf(truth: Any, predicted: Any = None, chosen: Any = ":") -> ClassPerformance:
    """cp = classperf(truth, predicted), classperf(cp, predicted, tested): CorrectRate, Sensitivity, Specificity ..."""
    if isinstance(truth, ClassPerformance):
        record = truth
    else:
        numbers, names = groups_of(truth)
        record = ClassPerformance(column(numbers), rebuilt(names, Cell()), np.zeros((len(names) + 1, len(names))))
    if predicted is not None:
        record.update(predicted, chosen)
    return record
