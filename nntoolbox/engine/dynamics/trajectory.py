"""A network's course over a set of sequences. Layers outside loops take all steps at once."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.architecture import Architecture, Link, Stretch
from nntoolbox.engine.array_types import Array
from nntoolbox.engine.connections import DOT_PRODUCT
from nntoolbox.engine.dynamics.sequences import Sequences, reads_only_data
from nntoolbox.engine.dynamics.stepping import by_row, by_step, in_lockstep, windows
from nntoolbox.engine.transfers import LINEAR


class Term(NamedTuple):
    """A link with its weights. `is_stepped` says that it lies inside a loop."""

    link: Link
    matrix: Array
    rows: slice  # In the layer's stretch of the weights; a filter's are in the whole vector.
    is_stepped: bool


class Trajectory:
    """`nets` has each layer's net input, and `histories` its initial states followed by its outputs."""

    @np.errstate(all="ignore")
    def __init__(self, architecture: Architecture, weights: Array, data: Sequences) -> None:
        architecture.require_filters_fit()
        self.architecture, self.data = architecture, data
        self.columns = data.steps * data.samples
        self.matrices = architecture.matrices(weights)
        self.stretches = architecture.stretches if data.steps > 1 else architecture.single_layers
        self.histories = [np.empty((layer.size, self.columns)) for layer in architecture.layers]
        for number, states in enumerate(data.states):
            if states.shape[1]:
                self.histories[number] = np.concatenate([states, self.histories[number]], axis=1)
        self.terms: dict[int, list[Term]] = {}
        self.nets: dict[int, Array] = {}
        self._taps: dict[Link, Array] = {}
        for stretch in self.stretches:
            for number in stretch.layers:
                self.terms[number] = self._terms(weights, number, stretch)
                self.nets[number] = self._net_from_outside(number)
            if stretch.is_loop:
                self._go_round(stretch.layers)
            else:
                architecture.layers[number].transfer.apply(self.nets[number], self.output(number))

    def output(self, layer: int) -> Array:
        return self.histories[layer][:, -self.columns :]

    def final_states(self) -> list[Array]:
        return [history[:, self.columns :] for history in self.histories]

    def taps(self, link: Link) -> Array:
        """What a link's weights were applied to."""
        if link not in self._taps:
            sources = self.data.inputs if link.from_input else self.histories
            self._taps[link] = self.data.tapped(sources[link.source], link.delays)
        return self._taps[link]

    def weighted(self, term: Term) -> Array:
        return term.link.weight_function.apply(term.matrix, self.taps(term.link))

    def bias(self, layer: int) -> Array:
        return self.matrices[layer][:1].T

    def _terms(self, weights: Array, number: int, stretch: Stretch) -> list[Term]:
        architecture, looped = self.architecture, stretch.layers if stretch.is_loop else ()
        links = zip(architecture.layers[number].links, architecture.link_weights(weights, number))
        return [
            Term(
                link,
                matrix,
                architecture.filter_spans.get((number, at), architecture.link_rows[number][at]),
                link.source in looped and link.width > 0 and not reads_only_data(link, self.data.steps),
            )
            for at, (link, matrix) in enumerate(links)
        ]

    def _net_from_outside(self, number: int) -> Array:
        layer = self.architecture.layers[number]
        parts = [self.weighted(term) for term in self.terms[number] if not term.is_stepped]
        return layer.net_input.joined(
            [*parts, self.bias(number)] if layer.has_bias else parts, layer.size, self.columns
        )

    def _go_round(self, numbers: Sequence[int]) -> None:
        steps, samples = self.data.steps, self.data.samples
        histories = {number: by_step(self.histories[number], samples) for number in numbers}
        nets, operations = {}, []
        for number in numbers:
            layer, outputs = self.architecture.layers[number], histories[number][-steps:]
            outside = by_step(self.nets[number], samples)
            nets[number] = outputs if layer.transfer is LINEAR else np.empty(outputs.shape)
            nets[number][...] = outside
            totals: Iterable[Any] = outside
            stepped = [term for term in self.terms[number] if term.is_stepped]
            for term in stepped:
                # Not in place, which is twice as slow on arrays this small.
                destination = [nets[number]] if term is stepped[-1] else []
                weighted = _weighted_steps(term, histories[term.link.source], steps)
                totals = map(layer.net_input.combine, totals, weighted, *destination)
            operations.append(totals if layer.transfer is LINEAR else map(layer.transfer.apply, totals, outputs))
        in_lockstep(operations)
        for number in numbers:
            self.histories[number], self.nets[number] = by_row(histories[number]), by_row(nets[number])


def _weighted_steps(term: Term, history: Array, steps: int) -> Iterable[Array]:
    views, rows = windows(history, term.link.delays, steps)
    function = term.link.weight_function
    if function is DOT_PRODUCT and len(rows) == views.shape[1]:
        return map(term.matrix[:, rows.argsort()].dot, views)
    return map(function.apply, repeat(term.matrix), map(np.ndarray.take, views, repeat(rows), repeat(0)))
