"""Backpropagation through time (Werbos 1990)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat, tee
from operator import iadd
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.connections import DOT_PRODUCT
from nntoolbox.engine.dynamics.stepping import by_row, by_step, in_lockstep, windows
from nntoolbox.engine.dynamics.trajectory import Term, Trajectory
from nntoolbox.engine.parallel import even_slices
from nntoolbox.engine.transfers import LINEAR

BLOCK_ELEMENTS = 1 << 18
Columns = slice | Indices


class Slopes:
    """How a layer's net input moves with one weight matrix, and with what that matrix is applied to.

    A `sensitivity` is a derivative with respect to the net input, with neurons and columns as its last axes.
    """

    def __init__(self, trajectory: Trajectory, term: Term, factor: Array | None) -> None:
        self.term, self._factor, self._taps = term, factor, trajectory.taps(term.link)
        self.is_plain = factor is None and term.link.weight_function is DOT_PRODUCT

    def by_weights(self, columns: Columns) -> Array:
        """Neurons × taps × columns, or one such row for all neurons."""
        return self._taps[None, :, columns] if self.is_plain else self._partials(columns)[0]

    def store_gradient(self, sensitivity: Array, vector: Array, matrix: Array) -> None:
        """Summed over all columns, into the layer's `matrix`; a filter's place is elsewhere in the flat `vector`."""
        if self.is_plain:
            matrix[self.term.rows] = self._taps @ sensitivity.T
            return
        parts = (np.einsum("src,sc->rs", self.by_weights(at), sensitivity[:, at]) for at in self._blocks())
        if self.term.link.is_filter:
            vector[self.term.rows] = np.sum(sum(parts), axis=1)
        else:
            matrix[self.term.rows] = sum(parts)

    def pull(self, sensitivity: Array, columns: Columns | None = None) -> Array:
        """The derivative with respect to the taps."""
        if self.is_plain:
            return self.term.matrix.T @ sensitivity
        if columns is None:
            return np.hstack([self.pull(sensitivity[:, at], at) for at in self._blocks()])
        return np.asarray(np.einsum("src,...sc->...rc", self._partials(columns)[1], sensitivity))

    def _blocks(self) -> list[slice]:
        count = self._taps.shape[1]
        return even_slices(count, min(count * self.term.matrix.size // BLOCK_ELEMENTS + 1, count))

    def _partials(self, columns: Columns) -> tuple[Array, Array]:
        by_weights, by_taps = self.term.link.weight_function.partials(self.term.matrix, self._taps[:, columns])
        if self._factor is None:
            return by_weights, by_taps
        factor = self._factor[:, None, columns]
        return by_weights * factor, by_taps * factor


def layer_slopes(trajectory: Trajectory, number: int) -> tuple[Array | None, list[Slopes]]:
    """How a layer's net input moves with its bias (None stands for ones), and with each of its links."""
    layer, terms = trajectory.architecture.layers[number], trajectory.terms[number]
    if layer.net_input.partials is None:
        return None, [Slopes(trajectory, term, None) for term in terms]
    parts = [*map(trajectory.weighted, terms), *([trajectory.bias(number)] if layer.has_bias else [])]
    factors = layer.net_input.partials(parts, layer.size, trajectory.columns)
    return factors[-1] if layer.has_bias else None, list(map(partial(Slopes, trajectory), terms, factors))


@np.errstate(all="ignore")
def backpropagate(trajectory: Trajectory, seeds: Mapping[int, Array], through_time: bool) -> Array:
    """The gradient, given a derivative with respect to some layers' outputs.

    Without `through_time`, delayed outputs count as given data, as in Elman's training.
    """
    architecture, samples, count = trajectory.architecture, trajectory.data.samples, trajectory.columns
    gradient = np.empty(architecture.weight_count)
    matrices = architecture.matrices(gradient)
    deltas = [np.zeros(history.shape) for history in trajectory.histories]
    for number, seed in seeds.items():
        deltas[number][:, -count:] = seed
    for stretch in reversed(trajectory.stretches):
        slopes = {number: layer_slopes(trajectory, number) for number in stretch.layers}
        is_stepped = stretch.is_loop and through_time
        if is_stepped:
            _go_back_round(trajectory, {number: links for number, (_, links) in slopes.items()}, deltas)
        for number in reversed(stretch.layers):
            layer, (by_bias, links) = architecture.layers[number], slopes[number]
            sensitivity = np.empty((layer.size, count))
            net, output = trajectory.nets[number], trajectory.output(number)
            layer.transfer.backward(deltas[number][:, -count:], net, output, sensitivity)
            if layer.has_bias:
                matrices[number][0] = (sensitivity if by_bias is None else sensitivity * by_bias).sum(axis=1)
            for each in links:
                link = each.term.link
                each.store_gradient(sensitivity, gradient, matrices[number])
                if link.from_input or (is_stepped and each.term.is_stepped) or not (through_time or 0 in link.delays):
                    continue
                for delay, pulled in split_taps(each.pull(sensitivity), link.delays):
                    if through_time or not delay:
                        end = deltas[link.source].shape[1] - delay * samples
                        deltas[link.source][:, end - count : end] += pulled
    return gradient


def split_taps(stacked: Array, delays: Sequence[int]) -> Iterator[tuple[int, Array]]:
    """Each delay, with its share of the rows."""
    size = stacked.shape[-2] // max(len(delays), 1)
    return ((delay, stacked[..., at * size : (at + 1) * size, :]) for at, delay in enumerate(delays))


def _go_back_round(trajectory: Trajectory, slopes: Mapping[int, list[Slopes]], deltas: list[Array]) -> None:
    """Add to the deltas of a loop's layers all that reaches them from inside the loop."""
    steps, samples = trajectory.data.steps, trajectory.data.samples
    histories = {number: by_step(deltas[number], samples) for number in slopes}
    operations: list[Iterable[Any]] = []
    for number in reversed(list(slopes)):
        stepped = [each for each in slopes[number] if each.term.is_stepped]
        sensitivities = _sensitivity_steps(trajectory, number, histories[number][-steps:][::-1])
        for each, shared in zip(stepped, tee(sensitivities, len(stepped)) if len(stepped) > 1 else [sensitivities]):
            views, rows = windows(histories[each.term.link.source], each.term.link.delays, steps)
            views = views[::-1]
            if each.is_plain and len(rows) == views.shape[1]:
                operations.append(map(iadd, views, map(each.term.matrix.T[rows.argsort()].dot, shared)))
            else:
                pulled = map(each.pull, shared, even_slices(trajectory.columns, steps)[::-1])
                operations.append(map(np.add.at, views, repeat(rows), pulled))
    in_lockstep(operations)
    for number, history in histories.items():
        deltas[number] = by_row(history)


def _sensitivity_steps(trajectory: Trajectory, number: int, deltas: Array) -> Iterable[Array]:
    """From the last step to the first, as `deltas` runs."""
    transfer, samples = trajectory.architecture.layers[number].transfer, trajectory.data.samples
    net, output = trajectory.nets[number], trajectory.output(number)
    if transfer is LINEAR:
        return deltas
    if transfer.pullback is not None:
        return map(transfer.pullback, deltas, by_step(net, samples)[::-1], by_step(output, samples)[::-1])
    slopes = np.empty(net.shape)
    transfer.backward(np.ones(1), net, output, slopes)
    return map(np.multiply, deltas, by_step(slopes, samples)[::-1])
