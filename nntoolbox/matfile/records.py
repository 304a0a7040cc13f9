"""Training records and parameters from a file, in the form that `train` gives them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from nntoolbox.errors import NNToolboxError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.catalog.parameters import CHECKS
from nntoolbox.toolbox.net.live import stored
from nntoolbox.toolbox.training.record import TrainingRecord
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct

_CLASSIC_SERIES = ("epoch", "perf", "vperf", "tperf", "mu", "lr", "gradient", "gamk", "ssX", "timesteps")
_PLAIN = (float, bool, str)
_INDICES = ("trainInd", "valInd", "testInd")


def is_record(fields: Mapping[str, Any]) -> bool:
    """Whether a struct with `epoch` or `timesteps` is the record of `train`, `newrb` or `adapt`."""
    if len(fields) == 2:
        return isinstance(fields.get("perf"), np.ndarray)
    is_modern = "num_epochs" in fields and isinstance(fields.get("states"), Cell)
    return is_modern or all(name in fields for name in _CLASSIC_SERIES[:4])


def record_from(fields: dict[str, Any]) -> Struct:
    states = fields.get("states")
    for name in (*(states if isinstance(states, Cell) else _CLASSIC_SERIES), *_INDICES):
        if isinstance(name, str) and name in fields:
            fields[name] = as_vector(fields[name])
    for name in ("num_epochs", "best_epoch"):
        if isinstance(fields.get(name), float) and fields[name].is_integer():
            fields[name] = int(fields[name])
    for name in ("trainParam", "performParam", "divideParam"):
        if isinstance(fields.get(name), Struct):
            for key, value in vars(fields[name]).items():
                with suppress(NNToolboxError):
                    fields[name][key] = CHECKS[key](value, key) if key in CHECKS else value
    return Struct(fields) if len(fields) == 2 else TrainingRecord(fields)


def as_vector(value: Any) -> Any:
    """A number or a row as a 1-D array; anything else as it is."""
    is_row = isinstance(value, np.ndarray) and value.ndim == 2 and (len(value) == 1 or not value.size)
    return np.ravel(value) if is_row or isinstance(value, float) else value


def parameters_from(given: Mapping[str, Any], what: str, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Stored parameters, stray ones included, followed by those that the saving release did not have."""
    parameters = {}
    for name, value in given.items():
        try:
            check = None if value is True or value is False else CHECKS.get(name)
            parameters[name] = check(value, name) if check else value if type(value) in _PLAIN else stored(value)
        except NNToolboxError as error:
            parameters[name] = stored(value)
            advise(f"in the loaded net's {what}, {error}; set it before training")
    for name, value in defaults.items():
        parameters.setdefault(name, value)
    return parameters
