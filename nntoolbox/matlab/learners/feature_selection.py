"""sequentialfs: choosing a model's inputs one at a time, by cross-validation."""

from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.learners.fitted_models import held_out, partition_from
from nntoolbox.matlab.mathematics.solver_options import display_level, given_options
from nntoolbox.matlab.numeric_arguments import as_float, rearrangeable, rebuilt, row
from nntoolbox.values.arrays import as_count, as_number, as_positions
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct

__all__ = ["sequentialfs"]


def _splits(cv: Any, samples: int, repeats: int) -> list[list[AnyArray]]:
    """For each call of the criterion, the rows of each set that it is given."""
    if isinstance(cv, str):
        everything = np.ones(samples, bool)
        return [[everything] * (1 if as_choice(cv, "CV", ("none", "resubstitution")) == "none" else 2)]
    options = {"CVPartition" if isinstance(cv, Value) else "KFold": cv}
    if repeats > 1 and isinstance(cv, Value):
        raise InvalidValueError("MCReps needs 'CV' to be a number of folds here")
    return [[~held, held] for _ in range(repeats) for held in held_out(partition_from(samples, options))]


def _marked(columns: Any, what: str, count: int) -> AnyArray:
    given = as_2d(columns).ravel()
    return np.isin(np.arange(count), np.flatnonzero(given) if given.dtype == bool else as_positions(given, what, count))


def _criterion(function: Any, x: AnyArray, data: Any, splits: list[list[AnyArray]], chosen: AnyArray) -> float:
    total = 0.0
    for sets in splits:
        parts = [rebuilt(rearrangeable(each)[rows], each) for rows in sets for each in (x[:, chosen], *data)]
        total += as_number(call(function_named(function), *parts), "the criterion")
    return total if len(splits[0]) == 1 else total / float(sum(sets[1].sum() for sets in splits))


def _pays(before: float, after: float, tolerance: float, is_forward: bool) -> bool:
    """A column is added only for a gain, and taken away unless that is a loss."""
    slack = tolerance * abs(before)
    return after < before - slack if is_forward else after <= before + slack


@builtin(outputs="several", effects=["calls", "random"])
def sequentialfs(
    function: Any,
    x: Any,
    *data: Any,
    CV: Any = 10,
    MCReps: Any = 1,
    Direction: Any = "forward",
    KeepIn: Any = (),
    KeepOut: Any = (),
    NFeatures: Any = None,
    Options: Any = None,
) -> Outputs:
    """[isIn, history] = sequentialfs(f, X, y, name, value): the columns of X that give the least error.

    f(Xtrain, ytrain, Xtest, ytest) gives the sum of the test errors. Columns are added, or taken away, while that pays.

    Options
    -------
    CV : folds, a cvpartition, 'resubstitution', or 'none' to call f(X, y). MCReps, Direction ('forward' or 'backward'),
    KeepIn, KeepOut, NFeatures, and Options from statset, with Display and TolFun.
    """
    if any(isinstance(each, str) for each in data):
        raise InvalidTypeError("sequentialfs was given an option that it does not have; see help sequentialfs")
    inputs, is_forward = as_float(x), as_choice(Direction, "Direction", ("forward", "backward")) == "forward"
    splits, count = _splits(CV, len(inputs), as_count(MCReps, "MCReps", 1)), inputs.shape[1]
    given = given_options(Options, ("Display", "TolFun", "UseParallel"))
    tolerance, display = given.get("TolFun", 1e-6 if is_forward else 0), display_level(given.get("Display", "off"))

    criterion = partial(_criterion, function, inputs, data, splits)
    kept, barred = _marked(KeepIn, "KeepIn", count), _marked(KeepOut, "KeepOut", count)
    chosen, wanted = kept if is_forward else ~barred, None if NFeatures is None else as_count(NFeatures, "NFeatures", 1)
    steps = [(criterion(chosen), chosen)] if chosen.any() else []
    while chosen.sum() != wanted and (is_forward or chosen.sum() > 1):
        trials = [chosen ^ (np.arange(count) == at) for at in np.flatnonzero((chosen != is_forward) & ~kept & ~barred)]
        if not trials:
            break
        error, best = min(zip(map(criterion, trials), trials), key=itemgetter(0))
        if wanted is None and steps and not _pays(steps[-1][0], error, tolerance, is_forward):
            break
        steps.append((error, chosen := best))
        if display == "iter":
            print(f"Step {len(steps)}: columns {np.flatnonzero(chosen) + 1}, criterion {error:g}")
    if display in ("iter", "final"):
        print("Final columns included: ", *np.flatnonzero(chosen) + 1)
    history = Struct(In=simplify(np.array([each for _, each in steps])), Crit=row([error for error, _ in steps]))
    return row(chosen), history
