"""Division functions (`net.divideFcn`)."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine import splits
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.catalog.function_table import Table
from nntoolbox.toolbox.eras import Era
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import as_positions

RATIOS = ("trainRatio", "valRatio", "testRatio")
INDICES = ("trainInd", "valInd", "testInd")
_NONE = np.empty(0, np.intp)


class Division(NamedTuple):
    split: Callable[[int, Mapping[str, Any]], splits.Split]
    parameter_names: tuple[str, ...]


def _ratios(parameters: Mapping[str, Any]) -> splits.Ratios:
    training, validation, test = (parameters[name] for name in RATIOS)
    if training + validation + test <= 0:
        raise InvalidValueError("trainRatio, valRatio and testRatio are all 0; at least one must be more")
    return training, validation, test


def _by_index(count: int, parameters: Mapping[str, Any]) -> splits.Split:
    """Indices past the end are dropped: scripts count them on a series before `preparets` shortens it."""
    training, validation, test = (as_positions(parameters[name], name).ravel() for name in INDICES)
    return training[training < count], validation[validation < count], test[test < count]


DIVISIONS: Table[Division] = Table(
    "division function",
    dividerand=Division(lambda count, p: splits.random_split(current_session().stream, count, _ratios(p)), RATIOS),
    divideblock=Division(lambda count, p: splits.block_split(count, _ratios(p)), RATIOS),
    divideint=Division(lambda count, p: splits.interleaved_split(count, _ratios(p)), RATIOS),
    divideind=Division(_by_index, INDICES),
    dividetrain=Division(lambda count, p: (np.arange(count), _NONE, _NONE), ()),
)


def divide_defaults(name: str, era: Era) -> dict[str, Any]:
    names = DIVISIONS[name].parameter_names if name else ()
    return dict(zip(names, era.split_ratios)) if names == RATIOS else dict.fromkeys(names, np.empty(0))
