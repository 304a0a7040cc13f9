"""Data, laid out so that showing a network one sample or one time step costs next to nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.arrays import Array, Indices

# What is shown at once: each layer's fixed feed, then each output's targets, then their error weights.
Frame = tuple[Array, ...]


class Lesson(NamedTuple):
    """Every array is rows by time steps by samples."""

    blocks: list[Array]
    past: list[Array]  # Each layer's outputs before the first step, oldest first; none without layer delays.
    has_gaps: bool  # Whether anything is NaN.

    @property
    def samples(self) -> int:
        return int(self.blocks[0].shape[2])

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
        return [tuple(block.reshape(len(block), block.shape[1] * self.samples) for block in self.blocks)]


def lesson_of(
    architecture: Architecture, inputs: Sequence[Array], past: Sequence[Array], marks: Sequence[Array], steps: int
) -> Lesson:
    """`inputs` begin with their delay states, and `marks` holds the targets and error weights, if any."""
    samples = [*inputs, *past, *marks][0].shape[2]
    feeds = []
    for layer in architecture.layers:
        rows = [np.ones((int(layer.has_bias), steps, samples))]
        for link in layer.links:
            if link.from_input:
                x = inputs[link.source]
                rows += [x[:, x.shape[1] - steps - delay : x.shape[1] - delay] for delay in link.delays]
        feeds.append(np.concatenate(rows))
    remembers = any(any(link.delays) for layer in architecture.layers for link in layer.links if not link.from_input)
    has_gaps = any(np.isnan(each).any() for each in (*inputs, *past, *marks))
    return Lesson([*feeds, *marks], list(past) if remembers else [], has_gaps)
