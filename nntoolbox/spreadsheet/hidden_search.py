"""Choosing the hidden size, and training. The effort depends on the data's size alone, so that a run repeats."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.runtime.advice import caught_warnings
from nntoolbox.spreadsheet.input_columns import linear_outputs
from nntoolbox.spreadsheet.sample_sets import Samples
from nntoolbox.toolbox.families.feedforward import fitnet, patternnet
from nntoolbox.toolbox.functions.randomness import rng
from nntoolbox.toolbox.net.configuration import configure
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.training.progress import is_watched
from nntoolbox.toolbox.training.train import train
from nntoolbox.tuning.search import Sweep, sweep

_SIZES = (2, 4, 8, 12, 20)
_MOST_LM_WEIGHTS = 500  # Each step of trainlm costs their square, for every sample.
_MOST_TO_SWEEP, _MOST_TO_FOLD, _MOST_FOR_FIVE_FOLDS = 8000, 2000, 500  # Samples.
_MANY_SAMPLES, _MANY_WEIGHTS = 20_000, 200


@dataclass
class Training:
    """`seed` is that of the start that won."""

    net: Network
    tr: Any
    hidden: int
    seed: int
    starts: int
    search: Sweep | None
    method: str


def _weight_count(samples: Samples, hidden: int) -> int:
    return hidden * (len(samples.x) + 1) + (hidden + 1) * len(samples.t)


def _epochs(trainer: str, count: int, weights: int) -> int:
    """Fewer where each costs much, so that a training takes some ten seconds at most."""
    if trainer == "trainlm":
        return int(np.clip(2e11 / (count * (weights + 60) ** 2), 25, 200))
    return int(np.clip(2e10 / (count * (weights + 400)), 100, 1000))


def _draft(samples: Samples, hidden: Any, trainer: str, epochs: int) -> Network:
    net: Network = (patternnet if samples.classes else fitnet)(hidden, trainer)
    net.trainParam.epochs = epochs
    net.trainParam.max_fail = 6 if trainer == "trainlm" else 30  # trainscg's validation error often pauses.
    net.trainParam.showWindow = samples.t.shape[1] > _MANY_SAMPLES
    if len(samples.targets) > 1:
        net.performParam.normalization = "standard"
    return net


def _trained(draft: Network, samples: Samples, x: Array, seed: int) -> tuple[Network, Any]:
    net = draft.copy()
    net.divideFcn = "divideind"
    net.divideParam = {"trainInd": samples.training + 1, "valInd": samples.validation + 1, "testInd": samples.test + 1}
    rng(seed)
    # Left to itself, train would take the scaling from the test samples too.
    net = configure(net, x[:, samples.training], samples.t[:, samples.training])
    trained, tr = train(net, x, samples.t, nargout=2)
    return trained, tr


def _swept(trainer: str, samples: Samples, x: Array, sizes: list[int]) -> tuple[Sweep, str]:
    seen = np.union1d(samples.training, samples.validation)
    seen = seen[np.linspace(0, len(seen) - 1, min(len(seen), _MOST_TO_SWEEP)).astype(int)]
    t = samples.t[:, seen]
    net = _draft(samples, sizes[0], trainer, _epochs(trainer, len(seen), _weight_count(samples, max(sizes))) // 4)
    if len(samples.targets) > 1:
        t = t / np.where(np.ptp(t, axis=1), t.std(axis=1), 1)[:, None]
    if len(seen) > _MOST_TO_FOLD:
        return sweep(net, x[:, seen], t, hidden=sizes, holdout=0.25, repeats=2), "held-out error"
    folds = 5 if len(seen) <= _MOST_FOR_FIVE_FOLDS else 3
    return sweep(net, x[:, seen], t, hidden=sizes, folds=folds, repeats=2), f"{folds}-fold cross-validation"


def train_best(samples: Samples, x: Array, hidden: int | None, seed: int) -> Training:
    from tqdm import tqdm

    sizes = [hidden] if hidden else [each for each in _SIZES if each <= max(len(samples.training) / 4, _SIZES[1])]
    small = [] if samples.classes else [each for each in sizes if _weight_count(samples, each) <= _MOST_LM_WEIGHTS]
    # trainlm fits so much more closely that it is worth giving up the largest sizes.
    trainer, sizes = ("trainlm", small) if len(small) >= min(len(sizes), 3) else ("trainscg", sizes)
    search, method = None, "as asked"
    if hidden is None:
        with caught_warnings():  # Advice on the folds' own splits, which the user did not make.
            search, how = _swept(trainer, samples, x, sizes)
        hidden, method = int(search.best["hidden"]), f"the best of {', '.join(map(str, sizes))} by {how}"
    weights = _weight_count(samples, hidden)
    draft = _draft(samples, hidden, trainer, _epochs(trainer, len(samples.training), weights))
    starts = 2 if x.shape[1] > _MANY_SAMPLES else 3 if weights > _MANY_WEIGHTS else 5
    seeds = range(seed + 1, seed + 1 + starts)
    bar = tqdm(seeds, desc="training", unit=" nets", leave=False, disable=not is_watched())
    runs = {each: _trained(draft, samples, x, each) for each in bar}
    best = min(runs, key=lambda each: runs[each][1].best_vperf)
    return Training(*runs[best], hidden, best, starts, search, method)


def baseline(samples: Samples, x: Array, training: Training, seed: int) -> Array:
    """The outputs of least squares or, for classes, of logistic regression: a net with no hidden layer."""
    if not samples.classes:
        return linear_outputs(x, samples.t, samples.training)
    draft = _draft(samples, [], "trainscg", int(training.net.trainParam.epochs))
    return np.asarray(_trained(draft, samples, x, seed)[0](x, nargout=1))
