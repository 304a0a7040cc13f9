"""Taking out the parts of a network that have no size or no effect."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.structure import Key, Structure
from nntoolbox.values.arrays import Array, as_positions, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.protocol import Value

__all__ = ["prune", "prunedata"]

# What imports `tuning.prune`, which shares the name. It lies in a higher layer, so the package hands this in.
PRUNERS_BY_DATA: list[Callable[[], Callable[..., Any]]] = []


def _used(net: Network) -> tuple[list[int], list[int]]:
    """The inputs and the layers that have a size, and from which weights lead to an output."""
    structure = net.structure
    links = [key for key, block in net.blocks.items() if key[0] != "b" and block.size]
    layers = {layer for layer in structure.outputs if structure.layer_sizes[layer]}
    while more := {source for kind, layer, source in links if kind == "LW" and layer in layers} - layers:
        layers |= more
    return sorted({source for kind, layer, source in links if kind == "IW" and layer in layers}), sorted(layers)


def _renumbered(port: Port, partners: list[int]) -> Port:
    if port.feedback in partners:
        return port._replace(feedback=partners.index(port.feedback))
    return port if port.feedback is None else port._replace(feedback=None, feedbackMode="none")


def _others(kept: list[int], count: int) -> Array:
    return np.setdiff1d(np.arange(count), kept)[None] + 1.0


@builtin(outputs="several")
def prune(net: Network, *more: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
    """[net, pi, pl, po] = prune(net): the net without the inputs, layers and outputs that have no size or no effect.

    prune(net, X, T, tolerance) removes the hidden neurons that the data can do without; see nntoolbox.tuning.
    prune(tree, ...) prunes a decision tree.

    Parameters
    ----------
    net : network
        A configured one.

    Returns
    -------
    net : network
        Its remaining outputs are as they were.
    pi, pl, po : rows of whole numbers
        The inputs, layers and outputs that were removed.

    See Also
    --------
    prunedata, configure

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> net.numLayers = 3
    >>> [net, pi, pl] = prune(net)
    >>> pl
    array([[3.]])
    """
    model: Any = net
    if isinstance(model, Value) and "prune" in model.matlab_properties:
        return (getattr(model, "prune")(*more, **options),)  # noqa: B009
    old = as_network(net, "prune").structure
    if more or options:
        return tuple(PRUNERS_BY_DATA[0]()(net, *more, nargout=max(nargout, 2), **options))
    inputs, layers = _used(net)
    sources = {"b": [0], "IW": inputs, "LW": layers}
    keys: dict[Key, Key] = {
        key: (key[0], layers.index(key[1]), sources[key[0]].index(key[2]))
        for key, block in net.blocks.items()
        if block.size and key[1] in layers and key[2] in sources[key[0]]
    }
    structure = Structure(
        tuple(_renumbered(old.inputs[at], layers) for at in inputs),
        tuple(old.layers[at] for at in layers),
        {layers.index(at): _renumbered(port, inputs) for at, port in old.outputs.items() if at in layers},
        {new: old.connections[key] for key, new in keys.items()},
    )
    result = Network(structure, net.settings, net.era)
    for key, new in keys.items():
        result.blocks[new][...] = net.blocks[key]
    result.set_initial({new: net.initial[key] for key, new in keys.items() if key in net.initial})
    outputs = [at for at, layer in enumerate(old.output_layers) if layer in layers]
    return (
        result,
        _others(inputs, len(old.inputs)),
        _others(layers, len(old.layers)),
        _others(outputs, len(old.outputs)),
    )


@builtin(outputs="several")
def prunedata(*arguments: Any) -> tuple[Any, ...]:
    """[Xp, Xip, Aip, Tp] = prunedata(net, pi, pl, po, X, Xi, Ai, T): data for a net that prune has cut down.

    Parameters
    ----------
    net : network
        It may be left out. If it is the pruned one, the delay states are also cut to its delays.
    pi, pl, po : rows of whole numbers
        What prune removed.
    X, Xi, Ai, T : cells
        With a row for each input, layer or output of the net as it was. The last ones may be left out.

    Returns
    -------
    Xp, Xip, Aip, Tp : cells
        Without those rows.

    See Also
    --------
    prune, preparets

    Examples
    --------
    >>> prunedata(1, [], [], Cell([1, 2, 3, 4], (2, 2))).shape
    (1, 2)
    """
    net = arguments[0] if arguments and isinstance(arguments[0], Network) else None
    given = arguments[net is not None :]
    if not 4 <= len(given) <= 7:
        raise InvalidTypeError("call prunedata(net, pi, pl, po, X, Xi, Ai, T)")
    pi, pl, po, *data = given
    depths = [None, net.structure.input_depth, net.structure.layer_depth, None] if net else [None] * 4
    return tuple(map(_without_rows, data, (pi, pi, pl, po), depths))


def _without_rows(data: Any, rows: Any, depth: int | None) -> Any:
    if not isinstance(data, Cell):
        if is_empty(rows) or is_empty(data):
            return copy_value(data)
        raise InvalidTypeError("prunedata needs cells, with a row for each input, layer or output")
    if data.shape == (0, 0):
        return Cell()
    kept = np.delete(copy_value(data).array, as_positions(rows, "what was pruned", data.shape[0]).ravel(), axis=0)
    return Cell.wrap(kept if depth is None else kept[:, max(kept.shape[1] - depth, 0) :])
