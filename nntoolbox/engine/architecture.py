"""The one description of a network that every computation reads: layers, links and delays."""

from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate
from typing import NamedTuple

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.connections import DOT_PRODUCT, SUM, NetInput, WeightFunction
from nntoolbox.engine.transfers import Transfer
from nntoolbox.errors import InvalidValueError


class Link(NamedTuple):
    """A weight matrix into a layer from input or layer `source`. It has `width` columns in all."""

    from_input: bool
    source: int
    width: int
    delays: tuple[int, ...] = (0,)
    weight_function: WeightFunction = DOT_PRODUCT


class Layer(NamedTuple):
    size: int
    transfer: Transfer
    has_bias: bool
    links: tuple[Link, ...]
    net_input: NetInput = SUM

    @property
    def is_affine(self) -> bool:
        """Whether the net input is one matrix product."""
        return self.net_input is SUM and all(link.weight_function is DOT_PRODUCT for link in self.links)


class Stretch(NamedTuple):
    """Layers that are computed together: one alone, or a loop's, which must go step by step."""

    layers: tuple[int, ...]
    is_loop: bool


class Architecture:
    """Layers, and where their weights lie in the flat vector.

    Each layer owns one stretch of the vector: its bias, then each link's matrix, column by column.
    Read row by row, that stretch is the transpose of [b W1 W2 ...], so one product applies it all.
    """

    def __init__(self, input_sizes: tuple[int, ...], layers: tuple[Layer, ...], outputs: tuple[int, ...]):
        self.input_sizes, self.layers, self.outputs = input_sizes, layers, outputs
        self.link_rows: list[list[slice]] = []
        self.fan_ins: list[int] = []
        for layer in layers:
            edges = list(accumulate((link.width for link in layer.links), initial=int(layer.has_bias)))
            self.link_rows.append(list(map(slice, edges, edges[1:])))
            self.fan_ins.append(edges[-1])
        edges = list(accumulate((layer.size * rows for layer, rows in zip(layers, self.fan_ins)), initial=0))
        self.spans: list[slice] = list(map(slice, edges, edges[1:]))
        self.weight_count = edges[-1]

    def matrices(self, weights: Array) -> list[Array]:
        """Each layer's stretch of `weights`, as a fan-in by neurons view."""
        return [
            weights[span].reshape(fan_in, layer.size)
            for span, fan_in, layer in zip(self.spans, self.fan_ins, self.layers)
        ]

    @cached_property
    def has_delays(self) -> bool:
        return any(link.delays != (0,) for layer in self.layers for link in layer.links)

    @cached_property
    def order(self) -> list[int]:
        """The layers, each after those that feed it without delay."""
        sources = {
            number: [link.source for link in layer.links if not link.from_input and 0 in link.delays]
            for number, layer in enumerate(self.layers)
        }
        if all(source < number for number in sources for source in sources[number]):
            return list(sources)
        try:
            return list(TopologicalSorter(sources).static_order())
        except CycleError as error:
            loop = " -> ".join(str(number + 1) for number in error.args[1])
            raise InvalidValueError(f"layers {loop} form a loop with no delay; give one link a delay") from None

    @cached_property
    def single_layers(self) -> list[Stretch]:
        return [Stretch((number,), False) for number in self.order]

    @cached_property
    def stretches(self) -> list[Stretch]:
        """`order`, cut wherever no link leads back across the cut."""
        places = {number: place for place, number in enumerate(self.order)}
        stretches, start, reach = [], 0, -1
        for place, number in enumerate(self.order):
            reach = max([reach, *(places[link.source] for link in self.layers[number].links if not link.from_input)])
            if reach <= place:
                stretches.append(Stretch(tuple(self.order[start : place + 1]), reach == place))
                start = place + 1
        return stretches
