"""Signals over time. A signal's columns hold every sample of one step, then of the next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.architecture import Architecture, Link
from nntoolbox.engine.array_types import Array


class Sequences(NamedTuple):
    """What a network runs on: `samples` independent sequences, each `steps` long."""

    inputs: Sequence[Array]  # Processed, with the steps before the first in front.
    states: Sequence[Array]  # Each layer's outputs before the first step.
    steps: int
    samples: int

    def tapped(self, history: Array, delays: Sequence[int]) -> Array:
        """For each step, what a signal that ends at the last step was `delays` earlier, stacked."""
        count = self.steps * self.samples
        ends = [history.shape[1] - delay * self.samples for delay in delays]
        taps = [history[:, end - count : end] for end in ends]
        return taps[0] if len(taps) == 1 else np.concatenate([np.empty((0, count)), *taps])


def reads_only_data(link: Link, steps: int) -> bool:
    """Whether a link reads an input, or looks so far back that it sees nothing but initial states."""
    return link.from_input or all(delay >= steps for delay in link.delays)


def without_delays(architecture: Architecture, data: Sequences) -> tuple[Architecture, list[Array]] | None:
    """The static network with the same weights, and its inputs, if only data is delayed."""
    numbers: dict[tuple[bool, int, tuple[int, ...]], int] = {}
    layers = []
    for layer in architecture.layers:
        links = []
        for link in layer.links:
            if reads_only_data(link, data.steps):
                number = numbers.setdefault((link.from_input, link.source, link.delays), len(numbers))
                link = link._replace(from_input=True, source=number, delays=(0,))
            elif link.delays != (0,):
                return None
            links.append(link)
        layers.append(layer._replace(links=tuple(links)))
    inputs = [
        data.tapped(data.inputs[source], delays)
        if from_input
        else data.tapped(data.states[source], [delay - data.steps for delay in delays])
        for from_input, source, delays in numbers
    ]
    return Architecture(tuple(map(len, inputs)), tuple(layers), architecture.outputs), inputs


def lagged_products(first: Array, second: Array, most: int) -> Array:
    """For each pair of rows, the sum of first(t + lag) * second(t), with lag from -`most` to `most`.

    Both are rows × steps × samples.
    """
    length = 1 << (first.shape[1] + most).bit_length()
    spectra = np.einsum("ifq,jfq->ijf", np.fft.rfft(first, length, 1), np.fft.rfft(second, length, 1).conj())
    return np.fft.irfft(spectra, length).take(np.arange(-most, most + 1), axis=2, mode="wrap")
