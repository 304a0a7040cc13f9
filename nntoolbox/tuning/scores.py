"""Scores of outputs against targets, and the samples that are held out to earn them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.statistics import winning_rows
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.net.named_data import has_labels, labelled_pair
from nntoolbox.toolbox.network_data import read_series, require_same_length
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice
from nntoolbox.values.streams import Stream


class Score(NamedTuple):
    measure: Callable[[Array, Array], Any]
    higher_is_better: bool = False


def _known_mean(values: Array, t: Array) -> Any:
    """Unknown targets are skipped, but an output of NaN spoils the score."""
    known = ~np.isnan(t)
    return values[known].sum() / known.sum()


def _r_squared(t: Array, y: Array) -> Any:
    known = ~np.isnan(t)
    means = t.sum(axis=1, keepdims=True, where=known) / known.sum(axis=1, keepdims=True)
    return 1 - _known_mean((t - y) ** 2, t) / _known_mean((t - means) ** 2, t)


def _accuracy(t: Array, y: Array) -> Any:
    middle = np.nanmin(t) < 0  # A single row of -1 and 1 is split at 0.
    right = winning_rows(t + 0.5 * middle) == winning_rows(y + 0.5 * middle)
    return _known_mean(right & ~np.isnan(y).any(axis=0), t.sum(axis=0))


SCORES = {
    "rmse": Score(lambda t, y: np.sqrt(_known_mean((t - y) ** 2, t))),
    "mae": Score(lambda t, y: _known_mean(np.abs(t - y), t)),
    "mape": Score(lambda t, y: 100 * _known_mean(np.abs((t - y) / t), t)),
    "r2": Score(_r_squared, higher_is_better=True),
    "accuracy": Score(_accuracy, higher_is_better=True),
}


def are_classes(t: Array) -> bool:
    """Whether each column marks one class: with 0 and 1, or in a single row also with -1 and 1."""
    known = t[:, ~np.isnan(t).any(axis=0)]
    values = set(np.unique(known)[:3].tolist())
    return values in ({0, 1}, {-1, 1}) and (len(t) == 1 or bool(((known == 1).sum(axis=0) == 1).all()))


def score_named(name: Any, t: Array) -> str:
    """The score's own name, once it is known to suit the targets."""
    chosen = as_choice(name, "the score", SCORES)
    if np.isnan(t).all():
        raise InvalidValueError("every target is NaN, so there is nothing to score")
    if chosen == "mape" and (t == 0).any():
        raise InvalidValueError("mape divides by the targets, and some are 0; use 'mae' or 'rmse'")
    if chosen == "accuracy" and len(t) == 1 and not set(np.unique(t[~np.isnan(t)])) <= {-1, 0, 1}:
        raise InvalidValueError("accuracy needs a row for each class; turn class numbers into columns with ind2vec")
    return chosen


@builtin(returns="number")
def score(T: Any, Y: Any, name: str = "rmse") -> float:
    """s = score(T, Y, name): how well outputs match targets, as one number.

    Parameters
    ----------
    T, Y : matrices, cell arrays or tables
        Targets that are NaN are skipped.
    name : 'rmse', 'mae', 'mape', 'r2' or 'accuracy', default 'rmse'
        mape is in per cent, and accuracy is a share.

    Returns
    -------
    s : number

    See Also
    --------
    report, perform

    Examples
    --------
    >>> score([1, 2, 4], [1, 3, 4], "mae")
    0.333...
    """
    if has_labels(T) or has_labels(Y):
        T, Y = _as_matrices(T, Y)
    targets, outputs = read_series(T, "T"), read_series(Y, "Y", [len(each) for each in read_series(T, "T").signals])
    require_same_length(targets, outputs, ("T", "Y"))
    return float(SCORES[score_named(name, targets.stacked)].measure(targets.stacked, outputs.stacked))


def _as_matrices(T: Any, Y: Any) -> tuple[Any, Any]:
    """Two tables with the same variables are matched by name."""
    if not has_labels(T):
        return _as_matrices(Y, T)[::-1]
    t, y = labelled_pair(T, Y)
    if t.names != y.names and set(t.names) == set(y.names):
        return t.data, y.data[[y.names.index(name) for name in t.names]]
    return t.data, y.data


def held_out_sets(t: Array, seed: int, folds: int, share: float | None) -> list[Indices]:
    """`folds` sets that cover the samples, or one with that `share` of them. Classes are spread evenly."""
    count = t.shape[1]
    order = Stream(seed).permutation(count)
    if are_classes(t):
        order = order[np.argsort(winning_rows(t)[order], kind="stable")]
    if share is None:
        if folds > count:
            raise InvalidValueError(f"there are {count} sample(s), too few for {folds} folds. Samples are columns")
        return [np.sort(order[fold::folds]) for fold in range(folds)]
    if not 0 < (held := round(share * count)) < count:
        raise InvalidValueError(f"holdout={share:g} of {count} sample(s) leaves none to train on or none to score")
    return [np.sort(order[((np.arange(held) + 0.5) * count / held).astype(np.intp)])]
