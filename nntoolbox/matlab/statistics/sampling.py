"""Random samples, partitions and noise, all from MATLAB's stream."""

import math
from functools import partial
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.numeric_arguments import (
    Builtin,
    as_float,
    as_option,
    as_pairs,
    as_vector,
    column,
    elements,
    leading_values,
    rebuilt,
    row,
    with_axis,
)
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.toolbox.functions.randomness import as_seed, rand, randn
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import split_flags
from nntoolbox.values.streams import Stream

__all__ = [
    "RandStream", "awgn", "crossvalind", "cvpartition", "datasample", "lhsdesign", "randint", "randsample", "randsrc",
    "test", "training", "wgn",
]  # fmt: skip


def sample_positions(total: int, count: int, replace: bool, weights: Any = None) -> AnyArray:
    """Positions counted from 0."""
    stream = current_session().stream
    if count > total and not (replace and total):
        raise InvalidValueError(f"{count} different samples cannot be drawn from {total}; sample with replacement")
    if is_empty(weights):
        return (stream.uniform(count) * total).astype(np.intp) if replace else stream.permutation(total)[:count]
    shares = as_vector(weights)
    if len(shares) != total or not (shares >= 0).all() or np.count_nonzero(shares) < (1 if replace else count):
        raise InvalidValueError(f"the weights must be {total} numbers, 0 or more, and enough of them above 0")
    if not replace:
        return np.argsort(-np.log(stream.uniform(total)) / shares)[:count]
    edges = shares.cumsum()
    return np.asarray((edges / edges[-1]).searchsorted(stream.uniform(count), "right"))


@builtin
def lhsdesign(count: Any, variables: Any) -> Any:
    """lhsdesign(n, p): n points in the unit cube, with one in each nth of every variable's range."""
    shape = as_count(count, "n", 1), as_count(variables, "p", 1)
    return simplify((as_float(rand(*shape)).argsort(0) + rand(*shape)) / shape[0])


@builtin
def randsample(population: Any, count: Any, replace: Any = False, weights: Any = None) -> Any:
    """randsample(n, k), randsample(population, k), randsample(..., true, weights): k different draws, unless true."""
    items = elements(population)
    total = as_count(population, "n") if items.size == 1 else items.size
    positions = sample_positions(total, as_count(count, "k"), bool(replace), weights)
    if items.size == 1:
        return column(positions + 1.0)
    chosen = items.ravel(order="F")[positions]
    return rebuilt(chosen[None] if len(items) == 1 else chosen[:, None], population)


@builtin(outputs="several")
def datasample(data: Any, count: Any, *options: Any) -> Outputs:
    """[y, index] = datasample(data, k, dim, 'Replace', false, 'Weights', w): k rows, by default with replacement."""
    dims, rest = leading_values(options)
    (array, axis), given = with_axis(elements(data), *dims), as_pairs(rest, replace=True, weights=None)
    positions = sample_positions(array.shape[axis], as_count(count, "k"), bool(given["replace"]), given["weights"])
    return rebuilt(array.take(positions, axis), data), row(positions + 1.0)


@builtin
def randint(rows: Any = 1, columns: Any = None, limits: Any = 2) -> Any:
    """randint(m, n), randint(m, n, r), randint(m, n, [low high]): the old whole numbers, from 0 to r - 1."""
    ends = as_vector(limits)
    low, high = sorted(ends if len(ends) == 2 else (0, ends.item() - np.sign(ends.item())))
    return simplify(low + np.floor(rand(rows, rows if columns is None else columns) * (high - low + 1)))


@builtin
def randsrc(rows: Any = 1, columns: Any = None, alphabet: Any = (-1, 1)) -> Any:
    """randsrc(m, n), randsrc(m, n, alphabet), randsrc(m, n, [alphabet; probabilities]): by default -1 or 1."""
    symbols, *shares = as_float(alphabet)
    m, n = as_count(rows, "m"), as_count(rows if columns is None else columns, "n")
    return simplify(symbols[sample_positions(len(symbols), m * n, True, *shares)].reshape(m, n, order="F"))


@builtin
def wgn(rows: Any, columns: Any, power: Any) -> Any:
    """wgn(m, n, power): white Gaussian noise of that power in dBW."""
    return randn(rows, columns) * 10 ** (as_number(power, "the power") / 20)


@builtin
def awgn(x: Any, ratio: Any, power: Any = 0) -> Any:
    """awgn(x, snr), awgn(x, snr, 'measured' | power): x with white Gaussian noise; snr is in dB."""
    signal = as_float(x)
    given, measured = split_flags([power], ("measured",))
    level = np.mean(np.abs(signal) ** 2) if measured else 10 ** (given[0] / 10)
    noise = randn(*signal.shape)
    if signal.dtype.kind == "c":
        noise = (noise + 1j * randn(*signal.shape)) / math.sqrt(2)
    return simplify(signal + noise * np.sqrt(level / 10 ** (as_number(ratio, "snr") / 10)))


def _shuffled_by_group(samples: Any) -> tuple[AnyArray, AnyArray]:
    """The samples in random order within each group, one group after another, and each sample's group."""
    is_count = elements(samples).size == 1
    groups = np.ones(as_count(samples, "the number of samples", 1)) if is_count else groups_of(samples)[0]
    order = current_session().stream.permutation(len(groups))
    return order[groups[order].argsort(kind="stable")], groups


def _folds(samples: Any, count: Any) -> AnyArray:
    order, _ = _shuffled_by_group(samples)
    folds = np.empty(len(order))
    folds[order] = np.arange(len(order)) % as_count(count, "the number of folds", 1) + 1
    return folds


def _held_out(samples: Any, amount: Any) -> AnyArray:
    """A share, or a number, of the samples, spread evenly over the groups."""
    order, _ = _shuffled_by_group(samples)
    share = as_number(amount, "the share to hold out")
    count = math.floor(share * len(order) + 1e-9 if share < 1 else share)
    if not 0 < count < len(order):
        raise InvalidValueError(f"holding out {share:g} of {len(order)} samples leaves one of the two sets empty")
    held = np.zeros(len(order), bool)
    held[order[((np.arange(count) + 0.5) * len(order) / count).astype(np.intp)]] = True
    return held


@builtin(outputs="several")
def crossvalind(method: Any, samples: Any, amount: Any = None) -> Outputs:
    """folds = crossvalind('Kfold', n | groups, k), [train, test] = crossvalind('HoldOut' | 'LeaveMOut', n, p)."""
    defaults = {"kfold": 5, "holdout": 0.5, "leavemout": 1}
    method = as_option(method, defaults)
    amount = defaults[method] if amount is None else amount
    if method == "kfold":
        return (column(_folds(samples, amount)),)
    held = _held_out(samples, amount)
    return column(~held), column(held)


class _CallableMask(np.ndarray[Any, Any]):
    """MATLAB calls a method with or without brackets, so `c.test` is both the mask and the call `c.test(1)`."""

    choose: Builtin

    def __call__(self, *fold: Any) -> Any:
        return self.choose(*fold)

    matlab_index = __call__


@builtin
class cvpartition:
    """cvpartition(n | groups, 'KFold', k), cvpartition(..., 'HoldOut', p), cvpartition(n, 'LeaveOut')."""

    def __init__(self, samples: Any, method: Any, amount: Any = None, *options: Any) -> None:
        self.Type = as_option(method, ("kfold", "holdout", "leaveout"))
        if not as_pairs(options, stratify=True)["stratify"]:
            samples = elements(samples).size
        if self.Type == "holdout":
            self._folds = _held_out(samples, amount or 0.1) * 1.0
        elif self.Type == "kfold":
            self._folds = _folds(samples, amount or 10)
        else:
            self._folds = _shuffled_by_group(samples)[0] + 1.0
        self.NumObservations = self.N = len(self._folds)
        self.NumTestSets = int(self._folds.max())
        self.TestSize = row(np.bincount(self._folds.astype(np.intp))[1:] * 1.0)
        self.TrainSize = self.N - self.TestSize

    def members(self, held_out: bool, fold: Any = None) -> Any:
        number = as_count(1 if fold is None and self.NumTestSets == 1 else fold or 0, "the fold", 1)
        if number > self.NumTestSets:
            raise InvalidValueError(f"the partition has {self.NumTestSets} fold(s), so there is no fold {number}")
        return column((self._folds == number) == held_out)

    def _method(self, held_out: bool) -> Any:
        choose = partial(self.members, held_out)
        if self.NumTestSets > 1:
            return choose
        mask = choose().view(_CallableMask)
        mask.choose = choose
        return mask

    test = property(lambda self: self._method(True))
    training = property(lambda self: self._method(False))

    def __str__(self) -> str:
        return f"{self.Type} partition of {self.N} observations into {self.NumTestSets} test set(s)"


def _as_partition(partition: Any) -> cvpartition:
    if not isinstance(partition, cvpartition):
        raise InvalidTypeError("training and test take a cvpartition; if a variable was meant, it has no value yet")
    return partition


@builtin
def training(partition: Any = None, fold: Any = None) -> Any:
    """training(c), training(c, i): which samples of a cvpartition are for training."""
    return _as_partition(partition).members(False, fold)


@builtin
def test(partition: Any = None, fold: Any = None) -> Any:
    """test(c), test(c, i): which samples of a cvpartition are for testing."""
    return _as_partition(partition).members(True, fold)


test.__test__ = False  # type: ignore[attr-defined]  # Or pytest would collect it from any file that imports it.


@builtin
class RandStream:
    """RandStream('mt19937ar', 'Seed', s): a stream for RandStream.setGlobalStream, or for rand(stream, m, n)."""

    def __init__(self, generator: Any = "mt19937ar", *options: Any) -> None:
        as_option(generator, ("mt19937ar", "twister"))
        self.Type, self.Seed = "mt19937ar", as_seed(as_pairs(options, seed=0)["seed"])
        self.stream = Stream(self.Seed)

    @staticmethod
    def create(*arguments: Any) -> "RandStream":
        return RandStream(*arguments)

    @staticmethod
    def setGlobalStream(chosen: "RandStream") -> None:
        if not isinstance(chosen, RandStream):
            raise InvalidTypeError("setGlobalStream takes a RandStream; to seed the stream, use rng(seed)")
        current_session().stream = chosen.stream

    setDefaultStream = setGlobalStream
