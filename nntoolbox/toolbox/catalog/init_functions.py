"""Initialisation functions of layers, weights and biases (`initFcn`)."""

from collections.abc import Callable

import numpy as np

from nntoolbox.engine import initialisers, maps
from nntoolbox.engine.array_types import Array, RandomStream
from nntoolbox.engine.transfers import Transfer
from nntoolbox.toolbox.catalog.function_table import Table

# From the number of neurons and the range of each input, a matrix. A bias has one input.
WeightInitialiser = Callable[[RandomStream, int, Array], Array]
# From those and the transfer function, all of a layer's weights side by side, and its bias.
LayerInitialiser = Callable[[RandomStream, int, Array, Transfer], tuple[Array, Array]]


def _symmetric(stream: RandomStream, size: int, ranges: Array) -> Array:
    return initialisers.symmetric(stream, size, len(ranges))


def _midpoint(stream: RandomStream, size: int, ranges: Array) -> Array:
    return np.tile(initialisers.finite_ranges(ranges).mean(axis=1), (size, 1))


WEIGHT_INITIALISERS: Table[WeightInitialiser] = Table(
    "weight initialisation function",
    rands=_symmetric,
    randsmall=lambda stream, size, ranges: 0.001 * _symmetric(stream, size, ranges),
    randnr=lambda stream, size, ranges: initialisers.unit_rows(_symmetric(stream, size, ranges)),
    randnc=lambda stream, size, ranges: initialisers.unit_rows(_symmetric(stream, size, ranges).T).T,
    initzero=lambda stream, size, ranges: np.zeros((size, len(ranges))),
    midpoint=_midpoint,
    initcon=lambda stream, size, ranges: np.full((size, len(ranges)), np.e * size),
    # These two look at the rest of the net. Here is what they give when it has seen no data.
    initsompc=_midpoint,
    initlvq=lambda stream, size, ranges: maps.class_blocks(np.ones(size), len(ranges)),
)
LAYER_INITIALISERS: Table[LayerInitialiser | None] = Table(
    "layer initialisation function",
    initnw=lambda stream, size, ranges, transfer: initialisers.nguyen_widrow(
        stream, size, ranges, transfer.active_range
    ),
    initsmall=lambda stream, size, ranges, transfer: initialisers.small_net_inputs(stream, size, ranges),
    initwb=None,  # Each weight and bias has its own function.
)
