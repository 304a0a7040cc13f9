"""Searches by a population: a genetic algorithm and a particle swarm. Members are rows, and low scores are good."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import Array, Indices

_BLOCK_ELEMENTS = 1 << 16  # Of the layers' outputs for the members that are scored together: they stay in the cache.


class Draws(Protocol):
    def uniform(self, count: int) -> Array: ...

    def normal(self, count: int) -> Array: ...


class Round(NamedTuple):
    members: Array
    scores: Array
    excess: Array  # How far each member breaks the constraints. That counts before its score.

    @property
    def order(self) -> Indices:
        """The members, from the best to the worst."""
        return np.lexsort((self.scores, self.excess))


def uniform(draws: Draws, *shape: int) -> Array:
    return draws.uniform(math.prod(shape)).reshape(shape)


def spin_evenly(draws: Draws, shares: Array, count: int) -> Indices:
    """Baker's stochastic universal sampling: one spin of a wheel with `count` pointers."""
    wheel = np.cumsum(shares)
    return _under(wheel, (np.arange(count) + draws.uniform(1)) * wheel[-1] / count)


def spin(draws: Draws, shares: Array, count: int) -> Indices:
    """A roulette wheel, spun `count` times."""
    wheel = np.cumsum(shares)
    return _under(wheel, draws.uniform(count) * wheel[-1])


def _under(wheel: Array, pointers: Array) -> Indices:
    return np.minimum(wheel.searchsorted(pointers, "right"), len(wheel) - 1)


def rank_shares(size: int) -> Array:
    """From the best member to the worst."""
    return np.asarray(np.arange(1, size + 1) ** -0.5, float)


def scattered(draws: Draws, mothers: Array, fathers: Array) -> Array:
    return np.where(uniform(draws, *mothers.shape) < 0.5, mothers, fathers)


@dataclass
class Breeding:
    """How a generation is made. An operator that is None is the usual one. The others work with members' places."""

    elite: int
    crossed_share: float = 0.8
    select: Callable[[Round, int], Indices] | None = None
    cross: Callable[[Round, Indices], Array] | None = None  # A child for each two parents.
    mutate: Callable[[Round, Indices], Array] | None = None


def generations(
    judge: Callable[[Array], Round], first: Array, width: Array, spread: Array, breeding: Breeding, draws: Draws
) -> Iterator[Round]:
    """The usual steps are rank scaling, stochastic uniform selection, scattered crossover and Gaussian mutation.

    A mutation's deviation starts as `spread`, and never exceeds `width`. `judge` may move members into their bounds.
    """
    state, size = judge(first), len(first)
    while True:
        yield state
        order, elite = state.order, breeding.elite
        crossed = round(breeding.crossed_share * (size - elite))
        picks = size - elite + crossed
        parents = (
            breeding.select(state, picks) if breeding.select else order[spin_evenly(draws, rank_shares(size), picks)]
        )
        couples, singles = np.split(parents[draws.uniform(picks).argsort()], [2 * crossed])
        if breeding.mutate:
            mutants = breeding.mutate(state, singles)
        else:
            mutants = state.members[singles] + spread * draws.normal(len(singles) * len(width)).reshape(-1, len(width))
        children = (
            breeding.cross(state, couples) if breeding.cross else scattered(draws, *np.split(state.members[couples], 2))
        )
        new = judge(np.vstack([children, mutants]))
        state = Round(*(np.concatenate([old[order[:elite]], part]) for old, part in zip(state, new)))
        # Steps widen while they pay, and narrow while they do not.
        spread = np.minimum(spread * (0.8 if state.order[0] < max(elite, 1) else 1.1), width)


class Swarm(NamedTuple):
    inertia: tuple[float, float] = (0.1, 1.1)
    own_pull: float = 1.49
    social_pull: float = 1.49
    neighbours_share: float = 0.25


def flights(
    score: Callable[[Array], Array], places: Array, width: Array, bounds: Sequence[Array], swarm: Swarm, draws: Draws
) -> Iterator[tuple[Round, Round]]:
    """Each particle's best place so far, and its present one.

    It is drawn to its own best place, and to the best among some neighbours chosen at random.
    """
    size, none = len(places), np.zeros(len(places))
    speeds, found = width * (2 * uniform(draws, *places.shape) - 1), score(places)
    homes, scores = places.copy(), found.copy()
    inertia, stalls = swarm.inertia[1], 0
    neighbours = fewest = max(2, int(size * swarm.neighbours_share))
    while True:
        yield Round(homes, scores, none), Round(places, found, none)
        others = (uniform(draws, size, size) + np.eye(size)).argsort(1)[:, : min(neighbours, size - 1)]
        leaders = others[np.arange(size), scores[others].argmin(1)]
        own, social = uniform(draws, 2, *places.shape) * [homes - places, homes[leaders] - places]
        speeds = inertia * speeds + swarm.own_pull * own + swarm.social_pull * social
        free = places + speeds
        places = free.clip(*bounds)
        speeds[places != free] = 0
        found = score(places)
        is_record, is_better = found.min() < scores.min(), found < scores
        homes[is_better], scores[is_better] = places[is_better], found[is_better]
        stalls, neighbours = (max(0, stalls - 1), fewest) if is_record else (stalls + 1, neighbours + fewest)
        inertia = float(np.clip(inertia * (2 if stalls < 2 else 0.5 if stalls > 5 else 1), *swarm.inertia))


def members_at_once(architecture: Architecture, samples: int) -> int:
    """How many members `population_outputs` should be given together. 0 if it does not suit the net or the data."""
    if architecture.has_delays or not all(layer.is_affine and layer.links for layer in architecture.layers):
        return 0
    return _BLOCK_ELEMENTS // max(samples * sum(layer.size for layer in architecture.layers), 1)


def population_outputs(architecture: Architecture, members: Array, inputs: Sequence[Array]) -> Array:
    """The first output of a static, affine net for each row of weights: members by neurons by samples."""
    count, samples = len(members), inputs[0].shape[1]
    signals: dict[int, Array] = {}
    for number in architecture.order:
        layer = architecture.layers[number]
        matrices = members[:, architecture.spans[number]].reshape(count, architecture.fan_ins[number], layer.size)
        # With the neurons first, a transfer function sees an ordinary matrix of all the members' samples.
        net = np.empty((layer.size, count, samples))
        by_member = net.swapaxes(0, 1)
        sources = [inputs[link.source] if link.from_input else signals[link.source] for link in layer.links]
        if all(link.from_input for link in layer.links):  # All members share these, so one product adds the bias too.
            shared = np.vstack([np.ones((int(layer.has_bias), samples)), *sources])
            np.matmul(matrices.transpose(2, 0, 1).reshape(-1, len(shared)), shared, net.reshape(-1, samples))
        else:
            terms = (matrices[:, rows].swapaxes(1, 2) @ x for rows, x in zip(architecture.link_rows[number], sources))
            by_member[...] = sum(terms, matrices[:, 0, :, None] if layer.has_bias else 0.0)
        flat = net.reshape(layer.size, count * samples)
        layer.transfer.apply(flat, flat)
        signals[number] = by_member
    return signals[architecture.outputs[0]]
