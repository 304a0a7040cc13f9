"""Data, laid out so that showing a network one sample or one time step costs next to nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.dynamics.sequences import Sequences

# What is shown at once: each layer's fixed feed, then each output's targets, then their error weights.
Frame = tuple[Array, ...]


class Lesson(NamedTuple):
    """Every array is rows by time steps by samples."""

    blocks: list[Array]
    past: list[Array]  # Each layer's outputs before the first step, oldest first; none without layer delays.
    has_gaps: bool  # Whether anything is NaN.

    @property
    def steps(self) -> int:
        return int(self.blocks[0].shape[1])

    @property
    def samples(self) -> int:
        return int(self.blocks[0].shape[2])

    def teaches(self, layers: int) -> bool:
        """Whether any sample has all its inputs and, if there are targets, one of those."""
        known = ~np.isnan(np.concatenate(self.blocks[:layers])).any(axis=0)
        marks = self.blocks[layers:]
        return bool((known & ~np.isnan(marks[0]).all(axis=0) if marks else known).any())

    def of_samples(self, samples: Indices | slice) -> "Lesson":
        blocks, past = ([each[:, :, samples] for each in arrays] for arrays in (self.blocks, self.past))
        return Lesson(blocks, past, self.has_gaps)

    def by_step(self) -> Iterator[Frame]:
        return zip(*(np.ascontiguousarray(block.transpose(1, 0, 2)) for block in self.blocks))

    def by_sample(self) -> Iterator[Frame]:
        """A frame for each sample, with its time steps side by side. For nets with no layer delays."""
        return zip(*(np.ascontiguousarray(block.transpose(2, 0, 1)) for block in self.blocks))

    def whole(self) -> list[Frame]:
        """As few frames as the layer delays allow."""
        if self.past:
            return list(self.by_step())
        columns = self.steps * self.samples
        return [tuple([block.reshape(len(block), columns) for block in self.blocks])]


def lesson_of(architecture: Architecture, data: Sequences, marks: Sequence[Array]) -> Lesson:
    """`marks` holds each output's targets and then their error weights, as far as there are any."""
    feeds = []
    for layer in architecture.layers:
        taps = [data.tapped(data.inputs[link.source], link.delays) for link in layer.links if link.from_input]
        feeds.append(np.concatenate([np.ones((int(layer.has_bias), data.steps * data.samples)), *taps]))
    past = list(data.states) if any(each.size for each in data.states) else []
    blocks, past = (
        [each.reshape(len(each), each.shape[1] // data.samples, data.samples) for each in arrays]
        for arrays in ([*feeds, *marks], past)
    )
    return Lesson(blocks, past, any(np.count_nonzero(np.isnan(each)) for each in (*data.inputs, *past, *marks)))
