"""The one description of a network that every computation reads: layers, links and delays."""

from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate
from typing import NamedTuple

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.connections import DOT_PRODUCT, SUM, NetInput, WeightFunction
from nntoolbox.engine.transfers import Transfer
from nntoolbox.errors import InvalidValueError, ShapeError


class Link(NamedTuple):
    """A weight matrix into a layer from input or layer `source`. It has `width` columns in all."""

    from_input: bool
    source: int
    width: int
    delays: tuple[int, ...] = (0,)
    weight_function: WeightFunction = DOT_PRODUCT

    @property
    def is_filter(self) -> bool:
        return self.weight_function.filter_length is not None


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
    A link that is a shared filter has no rows there. Its weights follow the layer's stretch, in `filter_spans`.
    """

    def __init__(self, input_sizes: tuple[int, ...], layers: tuple[Layer, ...], outputs: tuple[int, ...]):
        self.input_sizes, self.layers, self.outputs = input_sizes, layers, outputs
        self.link_rows: list[list[slice]] = []
        self.fan_ins: list[int] = []
        self.spans: list[slice] = []
        self.filter_spans: dict[tuple[int, int], slice] = {}  # By layer, and place among its links.
        end = 0
        for number, layer in enumerate(layers):
            widths = (0 if link.is_filter else link.width for link in layer.links)
            edges = list(accumulate(widths, initial=int(layer.has_bias)))
            self.link_rows.append(list(map(slice, edges, edges[1:])))
            self.fan_ins.append(edges[-1])
            self.spans.append(slice(end, end := end + layer.size * edges[-1]))
            for at, link in enumerate(layer.links):
                if length := link.weight_function.filter_length:
                    self.filter_spans[number, at] = slice(end, end := end + length(layer.size, link.width))
        self.weight_count = end

    def matrices(self, weights: Array) -> list[Array]:
        """Each layer's stretch of `weights`, as a fan-in by neurons view."""
        return [
            weights[span].reshape(fan_in, layer.size)
            for span, fan_in, layer in zip(self.spans, self.fan_ins, self.layers)
        ]

    def link_weights(self, weights: Array, number: int) -> list[Array]:
        """The weights of each link of a layer, as views: neurons by taps, or a filter's column."""
        matrix = weights[self.spans[number]].reshape(self.fan_ins[number], self.layers[number].size)
        views = [matrix[rows].T for rows in self.link_rows[number]]
        for (layer, at), span in self.filter_spans.items():
            if layer == number:
                views[at] = weights[span, None]
        return views

    def require_filters_fit(self) -> None:
        for (number, at), span in self.filter_spans.items():
            layer, length = self.layers[number], span.stop - span.start
            if not length or layer.links[at].width - length + 1 != layer.size:
                raise ShapeError(
                    f"layer {number + 1} has {layer.size} neuron(s), and its weightFcn gets {layer.links[at].width} "
                    "value(s): scalprod needs as many values as neurons, and convwf at least as many"
                )

    @cached_property
    def has_delays(self) -> bool:
        return any(link.delays != (0,) for layer in self.layers for link in layer.links)

    @cached_property
    def has_sizes(self) -> bool:
        """Whether every layer has neurons, and something to weigh."""
        return all(span.start < span.stop for span in self.spans)

    @cached_property
    def is_chain(self) -> bool:
        """Whether it is the usual net: each layer has a bias, and weighs just the one before it, or the one input."""
        sources = [(True, 0), *((False, number) for number in range(len(self.layers)))]
        return (
            len(self.input_sizes) == 1
            and self.outputs == (len(self.layers) - 1,)
            and not self.has_delays
            and all(layer.is_affine and layer.has_bias for layer in self.layers)
            and all([link[:2] for link in layer.links] == [source] for layer, source in zip(self.layers, sources))
        )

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
