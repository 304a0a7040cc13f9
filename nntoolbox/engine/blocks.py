"""The blocks of samples that training works through, each with its inputs and targets ready for a pass."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.array_types import SMALL_BLOCK, Array, Indices, aligned, columns_of
from nntoolbox.engine.parallel import map_parts, single_threaded_blas
from nntoolbox.engine.passes import Pass
from nntoolbox.engine.processing import Step, apply_steps
from nntoolbox.engine.targets import Targets


class Block:
    """`data` is a row of ones over the processed inputs."""

    buffers: Pass  # Where its latest forward pass was made.

    def __init__(self, columns: Indices, data: Array, targets: Targets) -> None:
        self.data, self.width = data, len(columns)
        self.targets, weights = targets.select(columns)
        self.weights = weights
        # For a few samples, spreading a column of weights each time would cost more than the product.
        self.loss_weights = weights if weights is None or self.width > SMALL_BLOCK else weights * np.ones(self.width)
        self.count, self.constant = targets.count_known(columns), targets.constant_total(columns)
        self.total = 0.0


def filled_lanes(
    inputs: Sequence[Array],
    steps: Sequence[Sequence[Step]],
    targets: Targets,
    columns: Indices,
    runs: list[list[slice]],
) -> list[list[Block]]:
    """A block for each run of `columns`. A sample with NaN in its inputs has unknown outputs too, and is left out."""
    rows = 1 + sum(targets.architecture.input_sizes)
    memory = aligned(len(columns), rows)  # The system hands over one large piece far sooner than many small ones.

    def block(run: slice) -> Block:
        chosen, data = columns[run], memory[run].reshape(rows, -1)
        processed = [apply_steps(own_steps, columns_of(x, chosen)) for own_steps, x in zip(steps, inputs)]
        np.concatenate([np.ones((1, len(chosen))), *processed], out=data)
        if np.count_nonzero(unknown := np.isnan(data)):
            known = ~unknown.any(axis=0)
            chosen, data = chosen[known], np.ascontiguousarray(data[:, known])
        return Block(chosen, data, targets)

    def lane(runs: list[slice]) -> list[Block]:
        return [each for each in map(block, runs) if each.width]

    if len(runs) == 1:
        return [each for each in map(lane, runs) if each]
    with single_threaded_blas:
        return [each for each in map_parts(lane, runs) if each]
