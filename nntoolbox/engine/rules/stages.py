"""One layer of a network that learns by rules. It works on its own copy of the weights."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine import maps
from nntoolbox.engine.architecture import Layer
from nntoolbox.engine.array_types import Array, RandomStream
from nntoolbox.engine.connections import NEGATIVE_DISTANCE, SUM
from nntoolbox.engine.rules.weight_changes import Activity, Rule, Synapse
from nntoolbox.engine.transfers import LINEAR, WINNER


class Learning(NamedTuple):
    """How one weight matrix or bias learns."""

    rule: Rule
    parameters: Mapping[str, Any]
    is_columnwise: bool
    needs_delta: bool
    needs_gradient: bool


def _separate_parts(
    layer: Layer, link_rows: Sequence[slice], learning: Sequence[Learning | None]
) -> tuple[list[slice], Sequence[Learning | None]]:
    """The rows of the feed for the bias and each link, and how each learns. They are one part where they can be."""
    first = learning[0] if learning else None
    if layer.is_affine and (first is None or first.is_columnwise) and all(each == first for each in learning):
        return [slice(None)], [first]
    return [slice(1), *link_rows] if layer.has_bias else list(link_rows), learning


class Stage(Activity):
    """`matrix` is [b W1 W2 ...], and `feed` stacks a row of ones on all that it multiplies."""

    def __init__(
        self,
        number: int,
        layer: Layer,
        matrix: Array,
        link_rows: Sequence[slice],
        learning: Sequence[Learning | None],
        stream: RandomStream,
    ) -> None:
        self.number, self.layer = number, layer
        self.feed = np.empty((0, 0))
        self.taps: list[tuple[Stage, int]] = []  # The layers that feed this one, and their delays.
        self.past: deque[Array] = deque()
        self._transfer = None if layer.transfer is LINEAR else layer.transfer.apply
        self._is_affine = layer.is_affine
        self._has_fixed_feed = layer.has_bias or any(link.from_input for link in layer.links)
        self._matrix = np.array(matrix.T, order="C")
        rows, learning = _separate_parts(layer, link_rows, learning)
        self.parts = [(self._synapse(at, how, stream), at) for at, how in zip(rows, learning)]
        self.synapses = [synapse for synapse, _ in self.parts]
        self.learners = [(how.rule, synapse, self) for how, (synapse, _) in zip(learning, self.parts) if how]
        self.needs_gradient = any(how and how.needs_gradient for how in learning)
        self.needs_delta = self.needs_gradient or any(how and how.needs_delta for how in learning)
        functions = [link.weight_function for link in layer.links]
        self.competes = layer.transfer is WINNER and layer.net_input is SUM and functions == [NEGATIVE_DISTANCE]
        self.needs_only_winners = False

    def _synapse(self, columns: slice, how: Learning | None, stream: RandomStream) -> Synapse:
        """An affine layer's parts are views of its one matrix. Other layers' are quicker as matrices of their own."""
        weights = self._matrix[:, columns]
        return Synapse(weights if self._is_affine else weights.copy(), how.parameters if how else {}, stream)

    @property
    def matrix(self) -> Array:
        if self._is_affine or not self.parts:
            return self._matrix
        return np.concatenate([synapse.weights for synapse, _ in self.parts], axis=1)

    def respond(self, feed: Array) -> None:
        """Compute the output, given the part of the feed that comes from the data."""
        if self.taps:
            sources = [stage.past[-delay] if delay else stage.output for stage, delay in self.taps]
            feed = np.concatenate([feed, *sources]) if self._has_fixed_feed or len(sources) > 1 else sources[0]
        self.feed = feed
        parts = self.parts
        if len(parts) == 1:
            parts[0][0].input = feed
        else:
            for synapse, rows in parts:
                synapse.input = feed[rows]
        if self._is_affine:
            net = self._matrix.dot(feed)
        elif self.needs_only_winners:
            self.winners = maps.nearest(parts[-1][0].weights, parts[-1][0].input)
            return
        else:
            net = self._net_input()
        self.net = self.output = net
        if self._transfer:
            self.output = np.empty(net.shape)
            self._transfer(net, self.output)

    def _net_input(self) -> Array:
        layer, synapses = self.layer, self.synapses.copy()
        terms = [synapses.pop(0).weights] if layer.has_bias else []
        terms += [link.weight_function.apply(each.weights, each.input) for link, each in zip(layer.links, synapses)]
        return layer.net_input.joined(terms, layer.size, self.feed.shape[1])

    def find_sensitivity(self) -> None:
        if self._transfer:
            self.sensitivity = np.empty(self.net.shape)
            self.layer.transfer.backward(self.delta, self.net, self.output, self.sensitivity)
        else:
            self.sensitivity = self.delta

    def keep_samples(self, kept: Any) -> None:
        """Forget the other columns, so that unknown values teach nothing."""
        for name in ("net", "output", "error", "delta", "sensitivity"):
            if getattr(self, name).shape[1] == len(kept):
                setattr(self, name, getattr(self, name)[:, kept])
        if self.winners is not None:
            self.winners = self.winners[kept]
        for synapse, _ in self.parts:
            synapse.input = synapse.input[:, kept]
