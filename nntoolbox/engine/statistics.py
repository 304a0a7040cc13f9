"""How well outputs match targets: classes, ROC curves and straight-line fits."""

import numpy as np

from nntoolbox.engine.array_types import Array, Indices


def winning_rows(scores: Array) -> Indices:
    """The class of each column. A single row holds two classes, split at 0.5."""
    return np.asarray(scores[0] >= 0.5 if len(scores) == 1 else scores.argmax(axis=0), np.intp)


def confusion_counts(actual: Indices, predicted: Indices, classes: int) -> Array:
    """Entry (i, j) counts the samples of class i that were called j."""
    return np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, -1).astype(float)


def confusion_rates(counts: Array) -> Array:
    """For each class, as shares of the samples called negative or positive: FN, FP, TP and TN."""
    hits = np.diag(counts)
    called, misses = counts.sum(axis=0), counts.sum(axis=1) - hits
    not_called = counts.sum() - called
    parts = np.column_stack([misses, called - hits, hits, not_called - misses])
    return np.asarray(parts / np.maximum(np.column_stack([not_called, called, called, not_called]), 1))


def roc_curve(is_positive: Array, scores: Array) -> tuple[Array, Array, Array]:
    """True and false positive rates of `scores > threshold`, and the falling thresholds."""
    thresholds = np.unique(np.concatenate([scores, [0.0, 1.0]]))[::-1]

    def rates(group: Array) -> Array:
        above = len(group) - np.searchsorted(np.sort(group), thresholds, side="right")
        return np.append(above / max(len(group), 1), 1.0)

    positive = is_positive > 0.5
    return rates(scores[positive]), rates(scores[~positive]), np.append(thresholds, thresholds[-1])


@np.errstate(all="ignore")
def line_fit(targets: Array, outputs: Array) -> tuple[float, float, float]:
    """Correlation, slope and offset of outputs against targets, over the pairs that are known."""
    known = ~(np.isnan(targets) | np.isnan(outputs))
    if not known.any():
        return np.nan, np.nan, np.nan
    t, y = targets[known], outputs[known]
    t_centred, y_centred = t - t.mean(), y - y.mean()
    covariance, t_squares = t_centred @ y_centred, t_centred @ t_centred
    slope = covariance / t_squares
    correlation = covariance / np.sqrt(t_squares * (y_centred @ y_centred))
    return float(correlation), float(slope), float(y.mean() - slope * t.mean())
