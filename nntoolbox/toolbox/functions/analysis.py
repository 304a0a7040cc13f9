"""Class labels, and how well outputs match targets."""

from typing import Any

import numpy as np

from nntoolbox.engine import statistics
from nntoolbox.errors import ShapeError
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.values.arrays import Array, as_count, as_matrix, as_positions
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import as_choice
from nntoolbox.values.rounding import FLINTMAX

__all__ = ["confusion", "ind2vec", "regression", "roc", "vec2ind"]


@builtin
def ind2vec(ind: Any, N: Any = None) -> Any:
    """vec = ind2vec(ind, N): class numbers as columns, each with a 1 in the row of its class.

    Parameters
    ----------
    ind : row of whole numbers from 1, or a cell of such rows
        Each sample's class.
    N : whole number, default max(ind)
        The number of classes.

    Returns
    -------
    vec : N-by-Q matrix

    Notes
    -----
    The result is a full matrix, where MATLAB's is sparse.

    See Also
    --------
    vec2ind, patternnet, newpnn

    Examples
    --------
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
    classes = as_positions(labels, "class labels", FLINTMAX if N is None else as_count(N, "N")).ravel()
    rows = int(classes.max(initial=-1)) + 1 if N is None else as_count(N, "N")
    require_memory(rows * len(classes), f"{rows:,} classes", "Number the classes 1, 2, 3 ...")
    vectors = np.zeros((rows, len(classes)))
    vectors[classes, np.arange(len(classes))] = 1.0
    return vectors


@builtin(outputs="several", returns="real", sign="positive")
def vec2ind(vec: Any) -> tuple[Any, int]:
    """[ind, N] = vec2ind(vec): the row of each column's largest element, which is its class.

    Parameters
    ----------
    vec : N-by-Q matrix, or a cell of them
        Targets or outputs, one sample in each column.

    Returns
    -------
    ind : 1-by-Q row
        The first row on a tie, and NaN for a column that is all NaN.
    N : whole number
        The number of rows.

    See Also
    --------
    ind2vec, compet, confusion

    Examples
    --------
    >>> vec2ind([[0.1, 0.8], [0.9, 0.2]])
    array([2., 1.])
    """
    if isinstance(vec, np.ndarray) and vec.shape == (0, 0):
        return np.empty((0, 0)), 0
    series = read_series(vec, "vec", for_fitting=False, may_be_empty=True)
    winners = []
    for scores in series.signals:
        unknown = np.isnan(scores)
        rows = (np.where(unknown, -np.inf, scores) if unknown.any() else scores).argmax(axis=0) + 1.0
        winners.append(np.where(unknown.all(axis=0), np.nan, rows)[None])
    return series.to_cell(winners) if series.is_cell else winners[0][0], len(series.signals[0])


def read_pair(targets: Any, outputs: Any) -> tuple[Array, Array]:
    """Targets and outputs as two matrices of one size."""
    t = read_series(targets, "the targets", for_fitting=False, may_be_empty=True).stacked
    y = read_series(outputs, "the outputs", for_fitting=False, may_be_empty=True).stacked
    if t.shape != y.shape:
        hint = " Transpose one of them." if t.shape == y.shape[::-1] else ""
        raise ShapeError(f"the targets are {len(t)}x{t.shape[1]} and the outputs {len(y)}x{y.shape[1]}.{hint}")
    return t, y


def _read_classes(targets: Any, outputs: Any) -> tuple[Array, Array, Any]:
    """Also which columns are wholly known."""
    t, y = read_pair(targets, outputs)
    if len(t) == 1 and np.nanmax(t, initial=0) > 1:
        advise("the targets look like class numbers, but one row holds only two classes; use ind2vec")
    return t, y, np.flatnonzero(~(np.isnan(t) | np.isnan(y)).any(axis=0))


@builtin(outputs="several")
def confusion(targets: Any, outputs: Any) -> tuple[Any, ...]:
    """[c, cm, ind, per] = confusion(T, Y): how many samples are classified wrongly, and as what.

    A sample is called the class of its largest output. A single row is split at 0.5.

    Parameters
    ----------
    T : K-by-Q matrix
        A 1 in the row of each sample's class. A single row of 0 and 1 stands for two classes.
    Y : K-by-Q matrix
        The outputs. Samples with NaN in T or Y are left out.

    Returns
    -------
    c : number
        The share of the samples that are wrong.
    cm : K-by-K matrix
        cm(i, j) counts the samples of class i that were called j.
    ind : K-by-K cell
        ind{i, j} lists those samples.
    per : K-by-4 matrix
        For each class, the rates of false negatives, false positives, true positives and true negatives, as shares of
        the samples that were called negative or positive.

    See Also
    --------
    plotconfusion, roc, vec2ind

    Examples
    --------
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
    """[tpr, fpr, thresholds] = roc(T, Y): the receiver operating characteristic of each class.

    A sample is called positive when its output is above the threshold, which falls through every output in turn.

    Parameters
    ----------
    T : K-by-Q matrix
        A 1 in the row of each sample's class. A single row of 0 and 1 stands for two classes.
    Y : K-by-Q matrix
        The outputs. Samples with NaN in T or Y are left out.

    Returns
    -------
    tpr, fpr : rows, or 1-by-K cells of rows
        The shares of the positive and of the negative samples that are called positive.
    thresholds : row, or 1-by-K cell of rows

    See Also
    --------
    plotroc, confusion

    Examples
    --------
    >>> roc([1, 0], [0.9, 0.2])
    array([0., 0., 1., 1., 1.])
    """
    t, y, known = _read_classes(targets, outputs)
    curves = [statistics.roc_curve(row, scores) for row, scores in zip(t[:, known], y[:, known])]
    return curves[0] if len(curves) == 1 else tuple(Cell(each) for each in zip(*curves))


@builtin(outputs="several")
def regression(targets: Any, outputs: Any, mode: Any = None) -> tuple[Any, ...]:
    """[r, m, b] = regression(T, Y) or regression(T, Y, 'one'): the straight line Y = m*T + b that fits best.

    Parameters
    ----------
    T, Y : N-by-Q matrices, or cells
        Targets and outputs. Pairs that have NaN are left out.
    'one' : flag
        Fit one line to all the rows together, not one to each.

    Returns
    -------
    r, m, b : N-by-1 columns
        The correlation, the slope and the offset. A perfect net has 1, 1 and 0.

    See Also
    --------
    plotregression, postreg, perform

    Examples
    --------
    >>> [r, m, b] = regression([1, 2, 3], [3, 5, 7])
    >>> r, m, b
    (1.0, 2.0, 1.0)
    """
    t, y = read_pair(targets, outputs)
    if mode is not None and as_choice(mode, "the mode of regression", ("one",)):
        t, y = t.reshape(1, -1), y.reshape(1, -1)
    fits = list(map(statistics.line_fit, t, y))
    return fits[0] if len(fits) == 1 else tuple(np.array(each)[:, None] for each in zip(*fits))
