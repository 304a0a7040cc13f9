"""`preparets`."""

from typing import Any

import numpy as np

from nntoolbox.engine.processing import apply_steps
from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.toolbox.network_data import Series, read_series, require_same_length
from nntoolbox.values.arrays import Array, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe

__all__ = ["preparets"]

_FORMS = "The forms are preparets(net, X, T), preparets(net, X, {}, T) for NARX and preparets(net, {}, {}, T) for NAR."
_USE_CON2SEQ = "make it with con2seq from a matrix that has one step a column"


@builtin(outputs="several")
def preparets(net: Network, X: Any = None, T: Any = None, Tf: Any = None, EW: Any = None) -> tuple[Any, ...]:
    """[Xs, Xi, Ai, Ts, EWs, shift] = preparets(net, X, T, Tf, EW): series shifted to suit a net's delays.

    Use preparets(net, X, T) for a time-delay net, preparets(net, X, {}, T) for NARX and preparets(net, {}, {}, T) for
    NAR. The first steps fill the delay states, and the rest are the data for `train` or `sim`. An open loop gets its
    fed-back targets as an input, and a closed loop gets them as layer states.

    Parameters
    ----------
    net : network
    X : cell
        The inputs that are not feedback, with a column for each time step.
    T : cell, default {}
        The targets that are not fed back.
    Tf : cell, default {}
        The targets that are fed back.
    EW : cell, default {1}
        Error weights, for one step or for each.

    Returns
    -------
    Xs : cell
        The shifted inputs.
    Xi, Ai : cells
        The initial states of the input delays and of the layer delays.
    Ts, EWs : cells
        The shifted targets and error weights.
    shift : whole number
        How many steps were taken from the start.

    See Also
    --------
    con2seq, tonndata, narxnet, narnet, timedelaynet, closeloop

    Examples
    --------
    >>> [Xs, Xi, Ai, Ts] = preparets(narnet([1, 2], 3), {}, {}, con2seq([1, 2, 3, 4, 5]))
    >>> cell2mat(Xi), cell2mat(Ts)
    (array([[1., 2.]]), array([[3., 4., 5.]]))
    """
    structure = as_network(net, "preparets").structure
    outputs = sorted(structure.outputs.items())
    external = {number: port for number, port in enumerate(structure.inputs) if port.feedback is None}
    plain = {layer: port for layer, port in outputs if port.feedbackMode == "none"}
    fed_back = {layer: port for layer, port in outputs if port.feedbackMode != "none"}
    groups = [("X", X, external), ("T", T, {} if is_empty(T) else plain), ("Tf", Tf, fed_back)]
    given = {
        name: _read(value, name, list(ports.values())) for name, value, ports in groups if ports or not is_empty(value)
    }
    shift = max(structure.input_depth, structure.layer_depth)
    form = _common_form(given, shift)
    x, t, tf = (dict(zip(ports, given[name].signals)) if ports else {} for name, _, ports in groups)

    def cell(signals: list[Array], start: int, stop: int) -> Cell:
        kept = [each[:, start * form.samples : stop * form.samples].copy() for each in signals]
        return form._replace(steps=stop - start).to_cell(kept)

    inputs = [x[number] if port.feedback is None else tf[port.feedback] for number, port in enumerate(structure.inputs)]
    targets = {layer: _earlier(each, structure.outputs[layer].feedbackDelay, form) for layer, each in (t | tf).items()}
    layers = _layer_outputs(structure, targets, shift * form.samples)
    return (
        cell(inputs, shift, form.steps),
        cell(inputs, shift - structure.input_depth, shift),
        cell(layers, shift - structure.layer_depth, shift),
        cell([targets[layer] for layer in sorted(targets)], shift, form.steps),
        _shifted_weights(EW, shift, net.numFeedbackDelays, form),
        shift,
    )


def _common_form(given: dict[str, Series], shift: int) -> Series:
    """The first series, once all are known to be of one length, and long enough for the delays."""
    if not given:
        raise InvalidTypeError(f"preparets was given no series. {_FORMS}")
    first, form = next(iter(given.items()))
    for name, series in given.items():
        require_same_length(form, series, (first, name))
    if form.steps < shift:
        hint = f"; {_USE_CON2SEQ}" if form.steps == 1 else ""
        raise ShapeError(
            f"{first} has {form.steps} time step(s), but the net's delays need {shift} to start from{hint}"
        )
    if form.steps == shift == 1 and form.samples > 1:
        advise(f"{first} is one time step, which only fills the net's delay and leaves no data; {_USE_CON2SEQ}")
    return form


def _layer_outputs(structure: Structure, targets: dict[int, Array], columns: int) -> list[Array]:
    """What each layer gave in the first `columns`: its targets if its loop is closed, and otherwise zeros."""
    layers = [np.zeros((size, columns)) for size in structure.layer_sizes]
    for layer, port in structure.outputs.items():
        if port.feedbackMode == "closed":
            # An unconfigured net will be fitted to Ts by train, so its states must be in those units.
            port = port if port.size else port.fitted(targets[layer][:, columns:])
            layers[layer] = apply_steps(port.steps(), targets[layer])
    return layers


def _read(value: Any, name: str, ports: list[Port]) -> Series:
    if is_empty(value) or not ports:
        problem = "is missing" if ports else "must be empty for this net"
        raise InvalidTypeError(f"preparets(net, X, T, Tf): {name} {problem}. {_FORMS}")
    cell = value if isinstance(value, Cell) else Cell([value])  # A matrix is one time step.
    if cell.shape[0] != len(ports):
        raise ShapeError(
            f"{name} must be a cell with {len(ports)} row(s) and a column for each time step, not {describe(value)}; "
            f"{_USE_CON2SEQ}"
        )
    return read_series(cell, name, [port.size for port in ports])


def _earlier(signal: Array, steps: int, form: Series, filler: float = np.nan) -> Array:
    """The signal as it is `steps` later, or earlier if that is negative."""
    margin = abs(steps) * form.samples
    padded = np.pad(signal, ((0, 0), (margin, margin)), constant_values=filler)
    return padded[:, margin + steps * form.samples :][:, : signal.shape[1]]


def _shifted_weights(EW: Any, shift: int, lead: int, form: Series) -> Any:
    if is_empty(EW):
        return Cell([1.0])
    weights = read_series(EW, "EW")
    if weights.steps == 1:
        return EW
    if weights.steps != form.steps:
        raise ShapeError(f"EW has {weights.steps} time steps, but must have 1 or {form.steps}")
    signals = [_earlier(each, lead, weights, 1.0)[:, shift * weights.samples :] for each in weights.signals]
    return weights._replace(steps=form.steps - shift).to_cell(signals)
