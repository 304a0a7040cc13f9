"""JᵀJ through time, by real-time recurrent learning (Williams and Zipser 1989).

Only the output and the layers that are read with a delay are tracked. Static backpropagation, over many
steps at once, gives how they move with the weights directly (B) and with their own earlier values (A).
What is left for each step is one product: J(t) = B(t) + A(t) [J(t - depth); ...; J(t - 1)].
"""

from itertools import accumulate
from operator import iadd

import numpy as np
from numpy.lib.stride_tricks import as_strided

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.dynamics.gradient import BLOCK_ELEMENTS, layer_slopes, split_taps
from nntoolbox.engine.dynamics.sequences import reads_only_data
from nntoolbox.engine.dynamics.stepping import in_lockstep
from nntoolbox.engine.dynamics.trajectory import Trajectory
from nntoolbox.engine.parallel import even_slices
from nntoolbox.runtime.memory import require_memory

_LEAST_ROWS = 256  # Of J in one product, so that updating JᵀJ is not bound by memory.
_MOST_ELEMENTS = 1 << 23


class Jacobian:
    """The derivatives of one layer's output. Without `through_time`, delayed outputs count as given data."""

    def __init__(self, trajectory: Trajectory, output: int, through_time: bool) -> None:
        self._trajectory, self._output = trajectory, output
        layers, steps = trajectory.architecture.layers, trajectory.data.steps
        links = [link for layer in layers for link in layer.links if through_time and not reads_only_data(link, steps)]
        self._depth = max((delay for link in links for delay in link.delays if delay < steps), default=0)
        tracked = sorted({output, *(link.source for link in links if link.delays != (0,))})
        edges = list(accumulate((layers[number].size for number in tracked), initial=0))
        self._rows, self._height = dict(zip(tracked, map(slice, edges, edges[1:]))), edges[-1]
        self._slopes = [layer_slopes(trajectory, number) for number in range(len(layers))]

    @np.errstate(all="ignore")
    def curvature(self, roots: Array) -> Array:
        """JᵀJ, with each output element's row of J multiplied by its entry in `roots`."""
        data, count = self._trajectory.data, self._trajectory.architecture.weight_count
        depth, height = self._depth, self._height
        is_wanted = roots.any(axis=0).reshape(data.steps, data.samples)
        samples, steps = (
            np.flatnonzero(is_wanted.any(axis=0)),
            np.flatnonzero(is_wanted.any(axis=1)).max(initial=-1) + 1,
        )
        per_column = max(height * (count + depth * height), 1)
        require_memory((depth + 2) * per_column, "the Jacobian through time", "Use trainscg, or fewer delays.")
        width = max(BLOCK_ELEMENTS // per_column, min(_LEAST_ROWS // len(roots), _MOST_ELEMENTS // per_column), 1)
        together = max(width // (4 * depth + 1), 1)
        total = np.zeros((count, count))
        for start in range(0, len(samples), together):
            some = samples[start : start + together]
            length = min(max(width // len(some), 1), steps)
            rows = np.zeros((len(some), depth + length, height, count))
            for run in even_slices(steps, -(-steps // length)):
                columns = (some[:, None] + np.arange(run.start, run.stop) * data.samples).ravel()
                used = rows[:, : depth + run.stop - run.start]
                self._fill(used, columns)
                wanted = is_wanted.ravel()[columns]
                block = used[:, depth:, self._rows[self._output]][wanted.reshape(len(some), -1)]
                block *= roots.T[columns[wanted], :, None]
                flat = block.reshape(-1, count)
                total += flat.T @ flat
                rows[:, :depth] = used[:, used.shape[1] - depth :]
        return total

    def _fill(self, rows: Array, columns: Indices) -> None:
        """`rows` is samples × steps × tracked × weights, and holds the `depth` steps before `columns`."""
        depth, (samples, _, height, count) = self._depth, rows.shape
        direct = rows[:, depth:]
        couplings = self._static_pass(direct, columns)
        if depth:
            steps, (by_sample, by_step, *inner) = direct.shape[1], rows.strides
            earlier = as_strided(rows, (steps, samples, depth * height, count), (by_step, by_sample, *inner))
            couplings = couplings.reshape(samples, steps, height, depth * height).swapaxes(0, 1)
            now = direct.swapaxes(0, 1)
            product = np.matmul if samples > 1 else np.ndarray.dot
            if samples == 1:
                earlier, couplings, now = earlier[:, 0], couplings[:, 0], now[:, 0]
            in_lockstep([map(iadd, now, map(product, couplings, earlier))])

    def _static_pass(self, direct: Array, columns: Indices) -> Array:
        """Write B into `direct`, and return A as columns × tracked × earlier steps × tracked."""
        trajectory, depth, height = self._trajectory, self._depth, self._height
        architecture, lead = trajectory.architecture, direct.shape[:2]
        couplings = np.zeros((len(columns), height, depth, height))
        deltas = [np.zeros((height, layer.size, len(columns))) for layer in architecture.layers]
        for number, rows in self._rows.items():
            deltas[number][rows] = np.eye(rows.stop - rows.start)[:, :, None]

        def by_column(array: Array) -> Array:
            return np.ascontiguousarray(array.transpose(2, 0, 1)).reshape(*lead, *array.shape[:2])

        for number in reversed(architecture.order):
            layer, (by_bias, links) = architecture.layers[number], self._slopes[number]
            sensitivity = np.empty(deltas[number].shape)
            net, output = trajectory.nets[number][:, columns], trajectory.output(number)[:, columns]
            layer.transfer.backward(deltas[number], net, output, sensitivity)
            spread = by_column(sensitivity)
            own = direct[..., architecture.spans[number]]
            own = own.reshape(*lead, height, architecture.fan_ins[number], layer.size)
            if layer.has_bias:
                own[..., 0, :] = spread if by_bias is None else spread * by_column(by_bias[None, :, columns])
            for each in links:
                link = each.term.link
                by_weights = by_column(each.by_weights(columns))
                if link.is_filter:
                    direct[..., each.term.rows] = spread @ by_weights
                else:
                    np.einsum("qtms,qtsr->qtmrs", spread, by_weights, out=own[..., each.term.rows, :])
                if link.from_input or min(link.delays, default=depth + 1) > depth:
                    continue
                for delay, pulled in split_taps(each.pull(sensitivity, columns), link.delays):
                    if not delay:
                        deltas[link.source] += pulled
                    elif delay <= depth:
                        couplings[:, :, depth - delay, self._rows[link.source]] += pulled.transpose(2, 0, 1)
        return couplings
