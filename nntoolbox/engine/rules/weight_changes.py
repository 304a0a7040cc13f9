"""The learning rules. Each adds one change, summed over the samples that it is shown, to `synapse.sink`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array, Indices, RandomStream
from nntoolbox.engine.rules.in_turn import conscience_change

_NOTHING = np.empty((0, 0))
_SLACK = 1e-5  # So that a neighbour at exactly the radius counts.
_KEPT_SHARE = 0.9  # Of the samples in each epoch of the batch map; the noise shakes it out of ties.
_DRAWS_AT_ONCE = 1 << 16


class Activity:
    """What a layer did with some samples, one in each column. Derivatives point downhill."""

    net: Array = _NOTHING
    output: Array = _NOTHING
    error: Array = _NOTHING
    delta: Array = _NOTHING  # The derivative with respect to the output, and
    sensitivity: Array = _NOTHING  # with respect to the net input.
    distances: Array = _NOTHING  # Between the neurons.
    winners: Indices | None = None  # In place of the output, for a batch map.


class Synapse:
    """A weight matrix or bias with its input. `sink` is the matrix itself, or a sum to be added to it later."""

    def __init__(self, weights: Array, parameters: Mapping[str, Any], stream: RandomStream) -> None:
        self.weights = self.sink = weights
        self.input = _NOTHING
        self.gradient: Array | None = None  # Otherwise it follows from the layer's sensitivity.
        self.parameters, self.stream = parameters, stream
        self.rate: float = parameters.get("lr", 1.0)
        self.state: dict[str, Any] = {}


Rule = Callable[[Synapse, Activity], None]
Direction = Callable[[Synapse, Array], Array]
DIRECTIONS: dict[Rule, Direction] = {}  # Of the rules whose change is the error times a function of the input.


def _correcting(direction: Direction) -> Rule:
    def rule(synapse: Synapse, layer: Activity) -> None:
        synapse.sink += layer.error.dot(direction(synapse, synapse.input).T)

    DIRECTIONS[rule] = direction
    return rule


perceptron = _correcting(lambda synapse, p: p)  # Rosenblatt 1958.
normalised_perceptron = _correcting(lambda synapse, p: p / np.sqrt(1 + np.vecdot(p.T, p.T)))
widrow_hoff = _correcting(lambda synapse, p: synapse.rate * p)  # Widrow and Hoff 1960.


def _downhill(synapse: Synapse, layer: Activity) -> Array:
    if synapse.gradient is not None:
        return synapse.rate * synapse.gradient
    step: Array = (synapse.rate * layer.sensitivity).dot(synapse.input.T)
    return step


def descent(synapse: Synapse, layer: Activity) -> None:
    synapse.sink += _downhill(synapse, layer)


def momentum_descent(synapse: Synapse, layer: Activity) -> None:
    step = _downhill(synapse, layer)
    if "dw" in synapse.state:
        step += synapse.parameters["mc"] * (synapse.state["dw"] - step)
    synapse.state["dw"] = step
    synapse.sink += step


def hebb(synapse: Synapse, layer: Activity) -> None:
    synapse.sink += (synapse.rate * layer.output).dot(synapse.input.T)


def decaying_hebb(synapse: Synapse, layer: Activity) -> None:
    synapse.sink -= synapse.parameters["dr"] * synapse.weights
    hebb(synapse, layer)


def outstar(synapse: Synapse, layer: Activity) -> None:
    """Grossberg 1982: an active input's column moves towards the output."""
    p = synapse.input
    synapse.sink += synapse.rate * (layer.output.dot(p.T) - synapse.weights * p.sum(axis=1))


def _pull(synapse: Synapse, shares: Array) -> None:
    """Move each neuron's weights a share of the way to each sample."""
    synapse.sink += shares.dot(synapse.input.T) - shares.sum(axis=1, keepdims=True) * synapse.weights


def instar(synapse: Synapse, layer: Activity) -> None:
    """Grossberg 1982."""
    _pull(synapse, synapse.rate * layer.output)


def kohonen(synapse: Synapse, layer: Activity) -> None:
    _pull(synapse, synapse.rate * (layer.output != 0))


def conscience(synapse: Synapse, layer: Activity) -> None:
    synapse.sink += conscience_change(synapse.weights, layer.output.mean(axis=1, keepdims=True), synapse.rate)


def lvq1(synapse: Synapse, layer: Activity) -> None:
    """A wrong winner is pushed away."""
    _pull(synapse, np.where(layer.delta < 0, -synapse.rate, synapse.rate) * (layer.output != 0))


def lvq2(synapse: Synapse, layer: Activity) -> None:
    """Kohonen's LVQ2.1: where a wrong winner narrowly beats a right runner-up, move the border between them."""
    if len(layer.net) < 2:
        return
    samples = np.arange(layer.net.shape[1])
    first, second = (-layer.net).argsort(axis=0, kind="stable")[:2]
    window = synapse.parameters["window"]
    is_close = np.abs(layer.net[first, samples]) * (1 + window) > np.abs(layer.net[second, samples]) * (1 - window)
    rates = synapse.rate * (is_close & (layer.delta[first, samples] < 0) & (layer.delta[second, samples] > 0))
    if not np.count_nonzero(rates):
        return
    shares = np.zeros(layer.net.shape)
    shares[first, samples], shares[second, samples] = -rates, rates
    _pull(synapse, shares)


def sequential_map(synapse: Synapse, layer: Activity) -> None:
    """Kohonen 1982. The winner's neighbours move half as far as it does."""
    [radius], [rate] = map_schedule(synapse, layer.distances, 1)
    _pull(synapse, (layer.output + (layer.distances < radius).dot(layer.output)) * (rate / 2))


def map_schedule(synapse: Synapse, distances: Array, count: int) -> tuple[Array, Array]:
    """The next steps' radii and rates. Both shrink while the map orders itself; then the rate alone does."""
    state, parameters = synapse.state, synapse.parameters
    if "nd_max" not in state:
        state.update(step=state.get("step", 0), nd_max=float(distances.max()))
    steps, ordering, tuning_rate = state["step"] + np.arange(count), parameters["order_steps"], parameters["tune_lr"]
    state["step"] += count
    is_ordering, left = steps < ordering, 1 - steps / (ordering or 1)
    radii = np.where(is_ordering, 1 + (state["nd_max"] - 1) * left, parameters["tune_nd"])
    tuning_rates = tuning_rate * np.divide(ordering, steps, out=np.ones(count), where=steps != 0)
    rates = np.where(is_ordering, tuning_rate + (parameters["order_lr"] - tuning_rate) * left, tuning_rates)
    return radii + _SLACK, rates


def batch_map(synapse: Synapse, layer: Activity) -> None:
    """Each neuron moves to the mean of the samples won in its neighbourhood, its own counting twice."""
    step = synapse.state.get("step", 0)
    synapse.state["step"] = step + 1
    radius = 1 + (synapse.parameters["init_neighborhood"] - 1) * (1 - step / synapse.parameters["steps"])
    hits, sums = _won_samples(synapse, layer)
    active = np.flatnonzero(hits)
    near = (layer.distances[active] <= radius).T.astype(float)
    hits, sums = hits + near.dot(hits[active]), sums + near.dot(sums[active])
    moved = np.flatnonzero(hits)
    synapse.sink[moved] += sums[moved] / hits[moved, None] - synapse.weights[moved]


def _won_samples(synapse: Synapse, layer: Activity) -> tuple[Array, Array]:
    """Each neuron's count and sum of samples. Whether a win is kept takes one draw a neuron and sample."""
    size, p, winners = len(synapse.weights), synapse.input, layer.winners
    if winners is None:
        kept = layer.output * (synapse.stream.uniform(layer.output.size).reshape(-1, size).T < _KEPT_SHARE)
        return kept.sum(axis=1), kept.dot(p.T)
    width = max(_DRAWS_AT_ONCE // size, 1)
    blocks = (winners[start : start + width] for start in range(0, len(winners), width))
    draws = [synapse.stream.uniform(size * len(block))[size * np.arange(len(block)) + block] for block in blocks]
    bins = np.where(np.concatenate(draws) < _KEPT_SHARE, winners, size)
    sums: Array = np.array([np.bincount(bins, row, size + 1) for row in p], float)
    return np.bincount(bins, minlength=size + 1)[:size].astype(float), sums.T[:size]
