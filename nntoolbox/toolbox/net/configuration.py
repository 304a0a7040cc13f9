"""Fitting a network's sizes and processing to data."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.net.initialisation import fit_initialisers, initialise
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.named_data import has_labels
from nntoolbox.toolbox.net.network import Network, as_network, with_names
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.toolbox.network_data import read_series, require_same_length
from nntoolbox.values.arrays import Array, as_positions, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice

__all__ = ["configure", "isconfigured", "unconfigure"]


def fitted_structure(
    structure: Structure, inputs: Mapping[int, Array], targets: Mapping[int, Array], drops_idle_steps: bool
) -> Structure:
    """`inputs` and `targets` hold the data of the ports to configure, by input and by output number."""
    inputs, targets = dict(inputs), dict(targets)
    for number, output in enumerate(structure.output_ports):
        if output.feedback in inputs and number in targets:  # One signal, so it is fitted once, to both.
            x, t = inputs.pop(output.feedback), targets[number]
            if len(x) != len(t):
                raise ShapeError(
                    f"the feedback input has {len(x)} row(s), but the target that it stands for has {len(t)}"
                )
            targets[number] = np.hstack([x, t])
    for number, x in inputs.items():
        port = _fitted(structure.inputs[number], x, drops_idle_steps, "input")
        structure = fit_initialisers(structure.with_input(number, port), number, x)
    for number, t in targets.items():
        layer = structure.output_layers[number]
        structure = structure.with_output(layer, _fitted(structure.outputs[layer], t, drops_idle_steps, "target"))
        if structure.layers[layer].size == 1 and structure.layers[layer].transferFcn == "softmax":
            # A softmax over one neuron is always 1.
            structure = structure.with_layer(layer, structure.layers[layer]._replace(transferFcn="logsig"))
    return structure


def _fitted(port: Port, x: Array, drops_idle_steps: bool, kind: str) -> Port:
    port = port.fitted(x, drops_idle_steps)
    if port.example is not None and port.example is not x:
        port = port._replace(example=x.copy())
    if port.processedSize == 0:
        hint = " Samples are columns, and there is only one: transpose the data." if x.shape[1] == 1 else ""
        advise(f"every {kind} row is constant, so all are removed and the net has nothing to learn.{hint}")
    return port


def configured(net: Network, inputs: Mapping[int, Array], targets: Mapping[int, Array]) -> Network:
    result = net.copy()
    result.restructure(fitted_structure(net.structure, inputs, targets, net.era.drops_idle_processing))
    return initialise(result)


@builtin(effects=["random"], returns="net")
def configure(net: Network, X: Any, T: Any = None, which: Any = None) -> Network:
    """net = configure(net, X, T): the net with its sizes and processing fitted to the data, and new weights.

    configure(net, X) fits the inputs alone. configure(net, 'inputs', X, i) and configure(net, 'outputs', T, i) fit some
    inputs or outputs. train does this by itself; call it to read or set weights before training.

    Parameters
    ----------
    net : network
    X, T : matrices, or cells with a column for each time step
        Inputs and targets, one sample in each column.
    i : row of whole numbers, default all
        The inputs or outputs to fit.

    Returns
    -------
    net : network

    See Also
    --------
    unconfigure, isconfigured, init, train

    Examples
    --------
    >>> net = feedforwardnet(4)
    >>> net = configure(net, [[1, 2, 3], [0, 1, 0]], [5, 6, 8])
    >>> net.IW[1, 1].shape
    (4, 2)
    """
    structure = as_network(net, "configure").structure
    if isinstance(X, str):
        sides = ("inputs", "input", "outputs", "output", "targets", "target")
        is_input = as_choice(X, "what to configure", sides).startswith("input")
        count = len(structure.inputs if is_input else structure.outputs)
        numbers = range(count) if which is None else as_positions(which, "the index", count).ravel().tolist()
        if has_labels(T) and count == 1:
            net, x, t = _with_new_names(net, T, None) if is_input else _with_new_names(net, None, T)
            T = x if is_input else t
        data = dict(zip(numbers, read_series(T, "X" if is_input else "T", [0] * len(numbers)).signals))
        return configured(net, data, {}) if is_input else configured(net, {}, data)
    if which is not None:
        raise InvalidTypeError("configure takes (net, X, T), (net, 'inputs', X, i) or (net, 'outputs', T, i)")
    if not structure.inputs:
        return configured(net, {}, {}) if is_empty(T) else configure(net, "outputs", T)
    net, X, T = _with_new_names(net, X, T)
    inputs = read_series(X, "X", _free_sizes(structure.input_sizes))
    if is_empty(T):
        return configured(net, dict(enumerate(inputs.signals)), {})
    targets = read_series(T, "T", _free_sizes(structure.output_sizes))
    require_same_length(inputs, targets, ("X", "T"))
    return configured(net, dict(enumerate(inputs.signals)), dict(enumerate(targets.signals)))


def _with_new_names(net: Network, X: Any, T: Any) -> tuple[Network, Any, Any]:
    """Each side that is given a table forgets its old variables."""
    if has_labels(X) or has_labels(T):
        net = net.copy()
        net.restructure(_unconfigured(net.structure, has_labels(X), has_labels(T)))
    return with_names(net, X, T)


def _unconfigured(structure: Structure, inputs: bool, outputs: bool) -> Structure:
    for number, port in enumerate(structure.inputs if inputs else ()):
        structure = structure.with_input(number, port.unconfigured()._replace(names=()))
    for layer in structure.output_layers if outputs else ():
        structure = structure.with_output(layer, structure.outputs[layer].unconfigured()._replace(names=()))
    return structure


def _free_sizes(sizes: tuple[int, ...]) -> list[int]:
    return [0] * len(sizes)


@builtin(returns="net")
def unconfigure(net: Network) -> Network:
    """net = unconfigure(net): the net with no input or output sizes, ready for other data.

    Parameters
    ----------
    net : network

    Returns
    -------
    net : network

    See Also
    --------
    configure, isconfigured

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> net = unconfigure(net)
    >>> net.inputs[1].size
    0
    """
    result = as_network(net, "unconfigure").copy()
    result.restructure(_unconfigured(result.structure, inputs=True, outputs=True))
    return result


@builtin(outputs="several")
def isconfigured(net: Network) -> tuple[Any, ...]:
    """[tf, inputs, outputs] = isconfigured(net): whether the inputs and outputs have sizes.

    Parameters
    ----------
    net : network

    Returns
    -------
    tf : logical
        Whether all of them have.
    inputs, outputs : logical rows
        Whether each has.

    See Also
    --------
    configure, unconfigure

    Examples
    --------
    >>> net = feedforwardnet(4)
    >>> isconfigured(net)
    False
    """
    structure = as_network(net, "isconfigured").structure
    inputs, outputs = np.array(structure.input_sizes, bool), np.array(structure.output_sizes, bool)
    return bool(inputs.all() and outputs.all()), inputs, outputs
