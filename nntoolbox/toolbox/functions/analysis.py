"""Class labels, and how well outputs match targets."""

from typing import Any

import numpy as np

from nntoolbox.engine import statistics
from nntoolbox.errors import InvalidValueError, ShapeError, require_memory
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.values.arrays import Array, as_count, as_matrix, as_positions
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import as_choice

__all__ = ["confusion", "ind2vec", "regression", "roc", "vec2ind"]


@builtin
def ind2vec(ind: Any, N: Any = None) -> Any:
    """ind2vec(ind, N): a column for each class number, with a 1 in that row. Classes start at 1.

    >>> ind2vec([1, 3])
    array([[1., 0.],
           [0., 0.],
           [0., 1.]])
    """
    if isinstance(ind, Cell):
        rows = max((len(ind2vec(each)) for each in ind), default=0) if N is None else N
        return Cell([ind2vec(each, rows) for each in ind], ind.shape)
    labels = as_matrix(ind, "ind")
    if min(labels.shape) > 1:
        raise ShapeError(f"ind must be a row of class numbers, not {len(labels)}x{labels.shape[1]}")
    classes = as_positions(labels, "class labels", 2.0**53 if N is None else as_count(N, "N")).ravel()
    rows = int(classes.max(initial=-1)) + 1 if N is None else as_count(N, "N")
    require_memory(rows * len(classes), f"{rows:,} classes", "Number the classes 1, 2, 3 ...")
    vectors = np.zeros((rows, len(classes)))
    vectors[classes, np.arange(len(classes))] = 1.0
    return vectors


@builtin(outputs="several", returns="real")
def vec2ind(vec: Any) -> tuple[Any, int]:
    """[ind, N] = vec2ind(vec): the row, from 1, of each column's largest element; NaN if it has none.

    >>> vec2ind([[0.1, 0.8], [0.9, 0.2]])
    array([2., 1.])
    """
    series = read_series(vec, "vec", may_be_empty=True)
    winners = []
    for scores in series.signals:
        unknown = np.isnan(scores)
        rows = (np.where(unknown, -np.inf, scores) if unknown.any() else scores).argmax(axis=0) + 1.0
        winners.append(np.where(unknown.all(axis=0), np.nan, rows)[None])
    return series.to_cell(winners) if series.is_cell else winners[0][0], len(series.signals[0])


def read_pair(targets: Any, outputs: Any) -> tuple[Array, Array]:
    """Targets and outputs as two matrices of one size."""
    t = read_series(targets, "the targets", may_be_empty=True).stacked
    y = read_series(outputs, "the outputs", may_be_empty=True).stacked
    if t.shape != y.shape:
        hint = " Transpose one of them." if t.shape == y.shape[::-1] else ""
        raise ShapeError(f"the targets are {len(t)}x{t.shape[1]} and the outputs {len(y)}x{y.shape[1]}.{hint}")
    return t, y


def _read_classes(targets: Any, outputs: Any) -> tuple[Array, Array, Any]:
    """Also which columns are wholly known."""
    t, y = read_pair(targets, outputs)
    if len(t) == 1 and np.nanmax(t, initial=0) > 1:
        raise InvalidValueError("the targets look like class numbers; turn them into columns with ind2vec")
    return t, y, np.flatnonzero(~(np.isnan(t) | np.isnan(y)).any(axis=0))


@builtin(outputs="several")
def confusion(targets: Any, outputs: Any) -> tuple[Any, ...]:
    """[c, cm, ind, per] = confusion(T, Y): the share misclassified, and the confusion matrix.

    cm[i, j] counts class i called j, and ind lists those samples. Each row of per has a class's
    false negative, false positive, true positive and true negative rates.

    >>> confusion([1, 0, 1, 0], [0.9, 0.2, 0.4, 0.1])
    0.25
    """
    t, y, known = _read_classes(targets, outputs)
    classes = max(len(t), 2)
    require_memory(40 * classes**2, f"a confusion matrix of {classes:,} classes", "Samples are columns: transpose.")
    actual, called = statistics.winning_rows(t[:, known]), statistics.winning_rows(y[:, known])
    counts = statistics.confusion_counts(actual, called, classes)
    by_cell = known[np.lexsort((actual, called))] + 1.0
    samples = Cell(np.split(by_cell, np.cumsum(counts.T, dtype=int)[:-1]), (classes, classes))
    wrong = float(np.mean(actual != called)) if len(known) else np.nan
    return wrong, counts, samples, statistics.confusion_rates(counts)


@builtin(outputs="several")
def roc(targets: Any, outputs: Any) -> tuple[Any, ...]:
    """[tpr, fpr, thresholds] = roc(T, Y): the ROC curve. With several classes each is a Cell.

    >>> roc([1, 0], [0.9, 0.2])
    array([0., 0., 1., 1., 1.])
    """
    t, y, known = _read_classes(targets, outputs)
    curves = [statistics.roc_curve(row, scores) for row, scores in zip(t[:, known], y[:, known])]
    return curves[0] if len(curves) == 1 else tuple(Cell(each) for each in zip(*curves))


@builtin(outputs="several")
def regression(targets: Any, outputs: Any, mode: Any = None) -> tuple[Any, ...]:
    """[r, m, b] = regression(T, Y): for each row the correlation, and the fit Y = m T + b.

    regression(T, Y, 'one') pools the rows.

    >>> regression([1, 2, 3], [3, 5, 7], nargout=3)
    (1.0, 2.0, 1.0)
    """
    t, y = read_pair(targets, outputs)
    if mode is not None and as_choice(mode, "the mode of regression", ("one",)):
        t, y = t.reshape(1, -1), y.reshape(1, -1)
    fits = list(map(statistics.line_fit, t, y))
    return fits[0] if len(fits) == 1 else tuple(np.array(each)[:, None] for each in zip(*fits))
