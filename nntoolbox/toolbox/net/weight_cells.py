"""A network's weights as cells: `net.IW`, `net.LW` and `net.b`."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.toolbox.net.live import NetworkCell
from nntoolbox.toolbox.net.network_state import NetworkState
from nntoolbox.toolbox.net.property_access import braces
from nntoolbox.toolbox.net.structure import Key, Structure
from nntoolbox.toolbox.net.wiring import grid_shape
from nntoolbox.values.arrays import Array, as_array, is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text


def weight_grid(structure: Structure, kind: str, values: Mapping[Key, Any]) -> Cell:
    """The values of one kind of connection, each at its place, and empty elsewhere."""
    grid = Cell(shape=grid_shape(structure, kind))
    for (each_kind, layer, source), value in values.items():
        if each_kind == kind and layer < grid.shape[0] and source < grid.shape[1]:
            grid.array[layer, source] = value
    return grid


def as_weights(value: Any, shape: tuple[int, ...], what: str) -> Array:
    """A matrix of the given shape. A flat vector fills it column by column."""
    matrix = as_array(value, what)
    if matrix.shape != shape:
        if matrix.size != np.prod(shape) or (matrix.ndim > 1 and matrix.size):
            hint = " The net has no sizes yet: call configure(net, X, T) first." if 0 in shape else ""
            hint = " Transpose it." if matrix.shape == shape[::-1] else hint
            given = size_text(np.atleast_2d(matrix).shape)
            raise ShapeError(f"{what} must be {size_text(shape)}, not {given}.{hint}")
        matrix = matrix.reshape(shape, order="F")
    return matrix


def assign_weights(net: NetworkState, kind: str, values: Iterable[tuple[int, int, Any]]) -> None:
    """Store checked copies in a new flat vector, so that arrays read earlier keep their values."""
    weights = net.weights.copy()
    blocks = net.structure.blocks(weights)
    for layer, source, value in values:
        what = braces("net.b", layer + 1) if kind == "b" else braces(f"net.{kind}", layer + 1, source + 1)
        if (kind, layer, source) in blocks:
            block = blocks[kind, layer, source]
            block[...] = as_weights(value, block.shape, what)
        elif not is_empty(value):
            raise InvalidValueError(f"{what} is not connected, so it must stay empty")
    net.set_weights(weights, blocks)


def assign_grid(net: NetworkState, kind: str, value: Any, what: str) -> None:
    rows, columns = grid_shape(net.structure, kind)
    if not isinstance(value, Cell | list | tuple) or len(value) != rows * columns:
        raise InvalidTypeError(
            f"{what} must be a {rows}x{columns} cell; to set one matrix, index it: {braces(what, 1)}"
        )
    assign_weights(net, kind, [(at % rows, at // rows, each) for at, each in enumerate(value)])


class WeightCell(NetworkCell):
    """`net.IW`, `net.LW` or `net.b`. Its elements are views of the net's weights."""

    __slots__ = ("_kind", "_net")

    def __init__(self, net: NetworkState, kind: str) -> None:
        self._net, self._kind = net, kind
        self.array = weight_grid(net.structure, kind, net.blocks).array

    def __setitem__(self, key: Any, value: Any) -> None:
        layers, sources = self.locate(key)
        if np.ndim(layers) == 0:
            assign_weights(self._net, self._kind, [(int(layers), int(sources), value)])
        else:
            changed = weight_grid(self._net.structure, self._kind, self._net.blocks)
            changed[key] = value
            assign_grid(self._net, self._kind, changed, f"net.{self._kind}")
        self.array = weight_grid(self._net.structure, self._kind, self._net.blocks).array
