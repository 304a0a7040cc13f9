"""classperf: a classifier's record, gathered over the folds of a cross-validation."""

from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.arrays.sets import ismember
from nntoolbox.matlab.language.indexing import index
from nntoolbox.matlab.numeric_arguments import as_vector, column, rebuilt
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell

__all__ = ["classperf"]


class ClassPerformance:
    """The first class is the positive one. A prediction that is no known class is inconclusive, and is left out."""

    matlab_class = "classperformance"
    shape = (1, 1)

    def __init__(self, truth: Any) -> None:
        numbers, names = groups_of(truth)
        self.GroundTruth, self.ClassLabels = column(numbers), rebuilt(names, Cell())
        self.CountingMatrix = np.zeros((len(names) + 1, len(names)))  # A row for each prediction.

    def update(self, predicted: Any, chosen: Any) -> None:
        actual = as_vector(index(self.GroundTruth, chosen))
        found = as_vector(ismember(predicted, self.ClassLabels, nargout=2)[1])
        if len(found) != len(actual):
            raise ShapeError(f"classperf was given {len(found)} predictions for {len(actual)} samples")
        known = ~np.isnan(actual)
        np.add.at(self.CountingMatrix, (found[known].astype(int) - 1, actual[known].astype(int) - 1), 1)
        counts = self.CountingMatrix
        self.CorrectRate = float(np.trace(counts) / counts[:-1].sum())
        self.ErrorRate = 1 - self.CorrectRate
        self.Sensitivity = float(counts[0, 0] / counts[:, 0].sum())
        self.Specificity = float(counts[1:-1, 1:].sum() / counts[:, 1:].sum())

    def __repr__(self) -> str:
        return "\n".join(f"{name:>15}: {value:.4f}" for name, value in vars(self).items() if isinstance(value, float))


@builtin(echoes=False)
def classperf(truth: Any, predicted: Any = None, chosen: Any = ":") -> ClassPerformance:
    """cp = classperf(truth, predicted), classperf(cp, predicted, tested): CorrectRate, Sensitivity, Specificity ..."""
    record = truth if isinstance(truth, ClassPerformance) else ClassPerformance(truth)
    if predicted is not None:
        record.update(predicted, chosen)
    return record
