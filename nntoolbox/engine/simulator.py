"""Outputs of a network that has no delays."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nntoolbox.engine import kernel_sums, radial
from nntoolbox.engine.architecture import Architecture, Layer, Link
from nntoolbox.engine.array_types import Array, aligned_slices
from nntoolbox.engine.connections import DISTANCE, NORMALISED_PRODUCT, PRODUCT
from nntoolbox.engine.lanes import THREADED_COST, sample_cost
from nntoolbox.engine.matrix_products import product
from nntoolbox.engine.parallel import broadcast_in_place, map_parts, single_threaded_blas
from nntoolbox.engine.processing import Step, apply_steps, reverse_steps
from nntoolbox.engine.transfers import GAUSSIAN, LINEAR, WINNER

_BLOCK_ELEMENTS = 1 << 18
_LEAST_BLOCK = 64
_DOUBLE = np.dtype(float)
_NOTHING = np.empty(0)
_LONG_ROWS = 400  # Samples.
_NOWHERE: Mapping[int, Array] = {}
_UNTHREADED_PRODUCTS = 1 << 13  # BLAS itself stays on one thread below this many multiplications.
_FEW_SAMPLES, _FEW_CENTRES = 8, 16  # Fewer do not repay the preparing of a radial net's shortcut.


class Simulator:
    """A network with its processing. It reads `weights` in place, so later edits to them count."""

    def __init__(
        self,
        architecture: Architecture,
        weights: Array,
        input_steps: Sequence[Sequence[Step]],
        output_steps: Sequence[Sequence[Step]],
    ) -> None:
        architecture.require_filters_fit()
        self._architecture, self._weights, self._input_steps = architecture, weights, input_steps
        inputs = len(architecture.input_sizes)
        self._outputs = [(inputs + layer, steps) for layer, steps in zip(architecture.outputs, output_steps)]
        rows = sum(architecture.input_sizes) + sum([layer.size for layer in architecture.layers])
        self._block = max(_BLOCK_ELEMENTS // max(rows, 1), _LEAST_BLOCK)
        # Fewer do not repay a second thread.
        self._most_at_once = max(int(THREADED_COST / 2 / sample_cost(architecture, 1)), 2 * _LEAST_BLOCK)
        self._unthreaded = _UNTHREADED_PRODUCTS // max(architecture.weight_count, 1)
        self._chain = _chain(architecture, weights) if architecture.is_chain else []
        is_plain = inputs == len(self._outputs) == 1 and not architecture.has_delays and architecture.has_sizes
        self._plain_rows = architecture.input_sizes[0] if is_plain else None

    @cached_property
    def _stages(self) -> list[Any]:
        architecture, inputs = self._architecture, len(self._input_steps)
        matrices, stages = architecture.matrices(self._weights), []
        for number in architecture.order:
            layer = architecture.layers[number]
            terms = [
                (link.weight_function.apply, own, link.source + (0 if link.from_input else inputs))
                for link, own in zip(layer.links, architecture.link_weights(self._weights, number))
            ]
            bias = matrices[number][:1].T if layer.has_bias else None
            stages.append((inputs + number, layer, terms, bias, _is_radial(layer)))
        return stages

    def takes(self, x: object) -> bool:
        """Whether `x` is a few samples, just as `outputs` needs them. Loops that call `sim` then skip its checks."""
        return (
            type(x) is np.ndarray
            and x.ndim == 2
            and x.dtype is _DOUBLE
            and len(x) == self._plain_rows
            and 0 < x.shape[1] <= self._most_at_once
        )

    @np.errstate(all="ignore")
    def outputs(self, inputs: Sequence[Array], samples: int) -> list[Array]:
        """Each output, in original units."""
        if samples >= _LONG_ROWS:
            broadcast_in_place()
        if samples <= self._unthreaded:
            return self._block_outputs(inputs, samples)
        with single_threaded_blas:
            if samples >= _FEW_SAMPLES and (shortcut := self._radial_shortcut()):
                return [self._radial_outputs(shortcut, inputs[0])]
            return self._in_blocks(inputs, samples)

    def _in_blocks(self, inputs: Sequence[Array], samples: int) -> list[Array]:
        if samples <= self._most_at_once:
            return self._block_outputs(inputs, samples)
        results = [np.empty((rows, samples)) for rows in self._output_rows]
        # An output with no processing is computed straight into its place.
        direct = [(slot, result) for (slot, steps), result in zip(self._outputs, results) if not steps]

        def fill(block: slice) -> None:
            places = {slot: result[:, block] for slot, result in direct}
            parts = [x[:, block] if x.flags.c_contiguous else x[:, block].copy() for x in inputs]
            signals = self.signals(parts, block.stop - block.start, places)
            for (slot, steps), result in zip(self._outputs, results):
                if steps:
                    result[:, block] = reverse_steps(steps, signals[slot])

        map_parts(fill, aligned_slices(samples, 2 * -(-samples // (2 * self._block))))
        return results

    def _radial_shortcut(self) -> kernel_sums.Shortcut | None:
        """There is one for a generalized regression net, and one for a probabilistic net."""
        architecture = self._architecture
        if self._chain or self._plain_rows is None or len(architecture.layers) != 2 or architecture.outputs != (1,):
            return None
        first, last = architecture.layers
        if not (_is_radial(first) and first.links[0].from_input and first.size >= _FEW_CENTRES):
            return None
        if last == Layer(last.size, LINEAR, False, (Link(False, 0, first.size, (0,), NORMALISED_PRODUCT),)):
            return kernel_sums.weighted_means
        competes = last == Layer(last.size, WINNER, False, (Link(False, 0, first.size),))
        return kernel_sums.likeliest if competes and self._weights[architecture.spans[1]].min() >= 0 else None

    def _radial_outputs(self, shortcut: kernel_sums.Shortcut, x: Array) -> Array:
        (_, _, [(_, centres, _)], sharpness, _), (_, _, [(_, weights, _)], _, _) = self._stages
        processed = apply_steps(self._input_steps[0], np.ascontiguousarray(x))
        outputs, doubts = shortcut(centres, sharpness, weights, processed)
        outputs = reverse_steps(self._outputs[0][1], outputs)
        if len(doubts):
            [outputs[:, doubts]] = self._in_blocks([x[:, doubts]], len(doubts))
        return outputs

    @cached_property
    def _output_rows(self) -> list[int]:
        sizes = [self._architecture.layers[layer].size for layer in self._architecture.outputs]
        return [len(reverse_steps(steps, np.zeros((size, 1)))) for (_, steps), size in zip(self._outputs, sizes)]

    def signals(self, inputs: Iterable[Array], samples: int, places: Mapping[int, Array] = _NOWHERE) -> list[Array]:
        """Every processed input, followed by every layer's output, which is written to its place if it has one."""
        signals = [*map(apply_steps, self._input_steps, inputs), *[_NOTHING] * len(self._stages)]
        for slot, layer, terms, bias, is_radial in self._stages:
            if is_radial and slot not in places:
                [(_, centres, source)] = terms
                signals[slot] = radial.activations(centres, bias, signals[source])
                continue
            combine, net = layer.net_input.combine, None
            for weigh, matrix, source in terms:
                term = (product if weigh is np.dot else weigh)(matrix, signals[source])
                net = term if net is None else combine(net, term, net)
            if net is None:
                net = np.full((layer.size, samples), float(combine.identity))
            if bias is not None:
                net = combine(net, bias, places.get(slot, net))
            elif slot in places:
                places[slot][...] = net
                net = places[slot]
            if layer.transfer is not LINEAR:
                layer.transfer.apply(net, net)
            signals[slot] = net
        return signals

    def _block_outputs(self, inputs: Sequence[Array], samples: int) -> list[Array]:
        """The usual net has a loop of its own, since for a few samples `signals` costs more than the arithmetic."""
        if not self._chain:
            signals = self.signals(map(np.ascontiguousarray, inputs), samples)  # Rounding depends on the layout.
            return [reverse_steps(steps, signals[slot]) for slot, steps in self._outputs]
        x = np.ascontiguousarray(inputs[0])
        if steps := self._input_steps[0]:
            x = apply_steps(steps, x)
        for matrix, bias, transfer in self._chain:
            x = matrix.dot(x) if samples == 1 else product(matrix, x)
            x += bias
            if transfer:
                transfer(x, x)
        return [reverse_steps(steps, x) if (steps := self._outputs[0][1]) else x]


def _chain(architecture: Architecture, weights: Array) -> list[tuple[Array, Array, Any]]:
    """Each layer's weights, bias and transfer function, which is None if it is linear."""
    return [
        (matrix[1:].T, matrix[:1].T, None if layer.transfer is LINEAR else layer.transfer.apply)
        for layer, matrix in zip(architecture.layers, architecture.matrices(weights))
    ]


def _is_radial(layer: Layer) -> bool:
    return (
        layer.transfer is GAUSSIAN
        and layer.net_input is PRODUCT
        and layer.has_bias
        and [link.weight_function for link in layer.links] == [DISTANCE]
    )
