"""The forward pass, written plainly: one time step and one layer at a time.

This is the definition of what a network computes. Nothing in use calls it, since `Simulator`, `Pass`, `Trajectory`
and `Learner` each get the same numbers faster for their own job. The tests hold them to it.
"""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import Array


def forward(
    architecture: Architecture,
    weights: Array,
    inputs: Sequence[Sequence[Array]],
    states: Sequence[Sequence[Array]],
    steps: int,
    samples: int,
) -> list[list[Array]]:
    """Each layer's output at each step: aᵢ(t) = fᵢ(bᵢ + Σⱼ Wᵢⱼ [sⱼ(t - d) for each delay d]), over its sources sⱼ.

    `inputs` has each processed input's matrices, oldest first and ending at the last step. `states` has each layer's
    outputs before the first step, likewise. Other weight and net input functions replace the product and the sum.
    """
    matrices = architecture.matrices(weights)
    input_at = [dict(enumerate(each, steps - len(each))) for each in inputs]
    output_at = [dict(enumerate(each, -len(each))) for each in states]
    for t in range(steps):
        for number in architecture.order:
            layer, matrix = architecture.layers[number], matrices[number]
            parts = [matrix[:1].T] if layer.has_bias else []
            for link, own in zip(layer.links, architecture.link_weights(weights, number)):
                source = (input_at if link.from_input else output_at)[link.source]
                tapped = np.vstack([source[t - delay] for delay in link.delays])
                parts.append(link.weight_function.apply(own, tapped))
            net = layer.net_input.joined(parts, layer.size, samples)
            output_at[number][t] = np.empty(net.shape)
            layer.transfer.apply(net, output_at[number][t])
    return [[each[t] for t in range(steps)] for each in output_at]
