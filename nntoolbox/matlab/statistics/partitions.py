"""Folds and held-out sets for cross-validation."""

import math
from functools import partial
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.numeric_arguments import Builtin, as_switch, as_vector, column, elements, row
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice, split_options
from nntoolbox.values.protocol import Value

__all__ = ["crossvalind", "cvpartition", "repartition", "test", "training"]


def _groups(samples: Any) -> AnyArray:
    """Each sample's group, from the labels or from the number of samples."""
    is_count = elements(samples).size == 1
    return np.ones(as_count(samples, "the number of samples", 1)) if is_count else groups_of(samples)[0]


def _shuffled_by_group(groups: AnyArray) -> AnyArray:
    """The samples in random order within each group, one group after another."""
    order = current_session().stream.permutation(len(groups))
    return order[groups[order].argsort(kind="stable")]


def _dealt_folds(groups: AnyArray, count: int) -> AnyArray:
    folds = np.empty(len(groups))
    folds[_shuffled_by_group(groups)] = np.arange(len(groups)) % count + 1
    return folds


def _cut_folds(groups: AnyArray, count: int) -> AnyArray:
    """crossvalind's: each group is shuffled and cut into equal runs, which get the folds in a random order."""
    stream, folds = current_session().stream, np.full(len(groups), math.nan)
    for group in np.unique(groups[~np.isnan(groups)]):
        members = np.flatnonzero(groups == group)
        names = stream.permutation(count) + 1
        runs = (count * np.arange(1, len(members) + 1) - 1) // len(members)
        folds[members[stream.permutation(len(members))]] = names[runs]
    return folds


def _held_out(groups: AnyArray, amount: Any) -> AnyArray:
    """A share, or a number, of the samples, spread evenly over the groups."""
    order, share = _shuffled_by_group(groups), as_number(amount, "the share to hold out")
    count = math.floor(share * len(order) + 1e-9 if share < 1 else share)
    if not 0 < count < len(order):
        raise InvalidValueError(f"holding out {share:g} of {len(order)} samples leaves one of the two sets empty")
    held = np.zeros(len(order), bool)
    held[order[((np.arange(count) + 0.5) * len(order) / count).astype(np.intp)]] = True
    return held


@builtin(outputs="several", effects=["random"])
def crossvalind(method: Any, samples: Any, amount: Any = None) -> Outputs:
    """folds = crossvalind('Kfold', n | groups, k), [train, test] = crossvalind('HoldOut' | 'LeaveMOut', n, p)."""
    defaults = {"Kfold": 5, "HoldOut": 0.5, "LeaveMOut": 1}
    method = as_choice(method, "the method", defaults)
    amount = defaults[method] if amount is None else amount
    if method == "Kfold":
        return (column(_cut_folds(_groups(samples), as_count(amount, "the number of folds", 1))),)
    held = _held_out(_groups(samples), amount)
    return column(~held), column(held)


class _CallableMask(np.ndarray[Any, Any]):
    """MATLAB calls a method with or without brackets, so `c.test` is both the mask and the call `c.test(1)`."""

    choose: Builtin

    def __call__(self, *fold: Any) -> Any:
        return self.choose(*fold)

    matlab_index = __call__


_METHODS = {"KFold": 10, "HoldOut": 0.1, "LeaveOut": 1}  # With the amount that each takes by default.


@builtin(effects=["random"], options=[*_METHODS, "Stratify"])
class cvpartition(Value):
    """cvpartition(n | groups, 'KFold', k | 'HoldOut', p | 'LeaveOut'), cvpartition(..., 'Stratify', false)."""

    matlab_class = "cvpartition"
    matlab_properties = ("Type", "N", "NumObservations", "NumTestSets", "TrainSize", "TestSize", "training", "test")

    def __init__(self, samples: Any, *pairs: Any, **keywords: Any) -> None:
        if len(pairs) % 2:  # The method needs no amount.
            pairs = (pairs[0], None, *pairs[1:])
        others, options = split_options("cvpartition", pairs, keywords, (*_METHODS, "Stratify"))
        groups = _groups(samples)
        if not as_switch(options.pop("Stratify", True), "Stratify"):
            groups = np.ones(len(groups))
        if others or len(options) != 1:
            raise InvalidTypeError("cvpartition needs one of 'KFold', 'HoldOut' and 'LeaveOut'")
        ((method, amount),) = options.items()
        if is_empty(amount):
            amount = _METHODS[method]
        if method == "HoldOut":
            folds = _held_out(groups, amount) * 1.0
        elif method == "KFold":
            folds = _dealt_folds(groups, as_count(amount, "the number of folds", 1))
        else:
            folds = _shuffled_by_group(groups) + 1.0
        self._hold(method.lower(), folds, groups)

    def _hold(self, kind: str, folds: AnyArray, groups: AnyArray) -> None:
        self.Type, self._folds, self._groups = kind, folds, groups
        self.NumObservations = self.N = len(folds)
        self.NumTestSets = int(folds.max())
        self.TestSize = row(np.bincount(folds.astype(np.intp))[1:] * 1.0)
        self.TrainSize = self.N - self.TestSize

    def members(self, held_out: bool, fold: Any = None) -> Any:
        number = as_count(1 if fold is None and self.NumTestSets == 1 else fold or 0, "the fold", 1)
        if number > self.NumTestSets:
            raise InvalidValueError(f"the partition has {self.NumTestSets} fold(s), so there is no fold {number}")
        return column((self._folds == number) == held_out)

    def redrawn(self) -> "cvpartition":
        amount = self.TestSize if self.Type == "holdout" else self.NumTestSets
        return cvpartition(self._groups, self.Type, amount)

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

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {"Type": self.Type, "folds": column(self._folds), "groups": column(self._groups)}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        made = cls.__new__(cls)
        made._hold(as_text(fields["Type"], "Type"), as_vector(fields["folds"]), as_vector(fields["groups"]))
        return made


def _as_partition(partition: Any) -> cvpartition:
    if not isinstance(partition, cvpartition):
        raise InvalidTypeError("this function takes a cvpartition; if a variable was meant, it has no value yet")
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


@builtin(effects=["random"])
def repartition(partition: Any) -> cvpartition:
    """repartition(c): a new cvpartition of the same kind and sizes."""
    return _as_partition(partition).redrawn()
