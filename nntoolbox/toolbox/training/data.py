"""The data of one `train` call, and its division into training, validation and test sets."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.toolbox.catalog.divisions import DIVISIONS
from nntoolbox.toolbox.net.named_data import matched
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.scoring import error_weights
from nntoolbox.toolbox.net.states import NO_STATES, States, read_inputs
from nntoolbox.toolbox.network_data import Series, read_series, require_same_length
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.cell import Cell, DeferredCell

_BY_VALUE = ("value", "all")
NO_TARGETS = object()  # In place of T, for a trainer that needs none.


class Data(NamedTuple):
    inputs: Series
    targets: Series
    weights: Array | None
    states: States = NO_STATES


class Subset(NamedTuple):
    """Some columns of some data. `indices` count in the net's `divideMode`, for the record."""

    data: Data
    columns: Indices
    indices: Indices


def read_data(
    net: Network, X: Any, T: Any, EW: Any = None, Xi: Any = None, Ai: Any = None, names: tuple[str, str] = ("X", "T")
) -> Data:
    if is_empty(T):
        raise InvalidTypeError(f"{net.settings.trainFcn} needs targets: train(net, X, T)")
    inputs, states = read_inputs(net.structure, X, Xi, Ai, names[0])
    if T is NO_TARGETS:
        return Data(inputs, inputs._replace(signals=[np.empty((0, inputs.steps * inputs.samples))]), None, states)
    targets = read_series(matched(T, net.structure.output_ports, names[1]), names[1], net.structure.output_sizes)
    if not (inputs.signals or states.layers):  # Nothing else says how many samples there are.
        inputs = targets._replace(signals=[])
    require_same_length(inputs, targets, names)
    return Data(inputs, targets, error_weights(EW, targets), states)


def read_held_out(net: Network, struct: Any, name: str) -> Subset:
    """A classic validation or test struct, with fields P and T."""
    fields = as_fields(struct, name)
    if not {"P", "T"} <= fields.keys():
        raise InvalidValueError(f"{name} must have the fields P and T, but has {list(fields)}")
    data = read_data(
        net, fields["P"], fields["T"], None, fields.get("Pi"), fields.get("Ai"), (f"{name}.P", f"{name}.T")
    )
    return Subset(data, np.arange(data.inputs.steps * data.inputs.samples), np.empty(0, np.intp))


def divide(net: Network, data: Data, validates: bool) -> list[Subset]:
    """The three sets. If the trainer does not validate, those samples are drawn and then trained on."""
    settings, targets = net.settings, data.targets
    mode = settings.divideMode
    count = {"sample": targets.samples, "time": targets.steps}.get(mode, targets.steps * targets.samples)
    count *= len(targets.stacked) if mode in _BY_VALUE else 1
    division = DIVISIONS[settings.divideFcn if settings.divideFcn and mode != "none" else "dividetrain"]
    training, validation, test = division.split(count, settings.divideParam)
    if not validates and len(validation):
        training, validation = np.union1d(training, validation), validation[:0]
    if not len(training):
        raise InvalidValueError(
            f"{settings.divideFcn} left none of the {count} sample(s) for training; "
            "check net.divideParam, or set net.divideFcn = ''"
        )
    if settings.divideFcn == "divideind":
        training, validation, test = np.unique(training), np.unique(validation), np.unique(test)
    return [_subset(data, mode, indices) for indices in (training, validation, test)]


def _subset(data: Data, mode: str, indices: Indices) -> Subset:
    targets, columns = data.targets, indices
    if mode == "sample" and targets.steps > 1:
        columns = (np.arange(targets.steps)[:, None] * targets.samples + indices).ravel()
    elif mode == "time" and targets.samples > 1:
        columns = (indices[:, None] * targets.samples + np.arange(targets.samples)).ravel()
    elif mode in _BY_VALUE:
        values = targets.stacked
        columns, rows = np.divmod(indices, len(values))
        chosen = np.full(values.shape, np.nan)
        chosen[rows, columns] = values[rows, columns]
        data = data._replace(targets=targets._replace(signals=targets.unstacked(chosen)))
        columns = np.unique(columns)
    return Subset(data, columns, indices)


def mask(data: Data, subset: Subset, mode: str) -> Cell:
    """A cell shaped like the targets, with 1 inside the set and NaN outside. Few read it, so it is made then."""
    form = data.targets._replace(signals=[np.empty((len(signal), 0)) for signal in data.targets.signals])
    by_value = mode in _BY_VALUE or not len(subset.indices)
    return DeferredCell(partial(_mask, form, subset.indices if by_value else subset.columns, by_value))


def _mask(form: Series, chosen: Indices, by_value: bool) -> Cell:
    inside = np.full((sum(map(len, form.signals)), form.steps * form.samples), np.nan)
    (inside.T.flat if by_value else inside.T)[chosen] = 1.0
    return form.to_cell(form.unstacked(inside))
