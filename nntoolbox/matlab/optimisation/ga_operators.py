"""What ga's FitnessScalingFcn, SelectionFcn, CrossoverFcn and MutationFcn can be, with the documented arguments."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nntoolbox.engine.populations import rank_shares, scattered, spin, spin_evenly
from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import Builtin, as_float, as_vector, column, row
from nntoolbox.matlab.optimisation.draws import draws, stream
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number, as_positions, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.struct import Struct

__all__ = [
    "crossoverarithmetic", "crossoverheuristic", "crossoverintermediate", "crossoverlaplace", "crossoverscattered",
    "crossoversinglepoint", "crossovertwopoint", "fitscalingprop", "fitscalingrank", "fitscalingshiftlinear",
    "fitscalingtop", "gacreationuniform", "mutationadaptfeasible", "mutationgaussian", "mutationpower",
    "mutationuniform", "selectionremainder", "selectionroulette", "selectionstochunif", "selectiontournament",
    "selectionuniform",
]  # fmt: skip

_Rule = Callable[..., AnyArray]


def _range(options: Any) -> AnyArray:
    return as_float(Struct(options).InitialPopulationRange)


@builtin(returns="doubles", effects=["random"])
def gacreationuniform(length: Any, function: Any, options: Any) -> Any:
    """gacreationuniform(nvars, f, options): members drawn evenly from InitialPopulationRange."""
    (low, high), size = _range(options), as_count(options.PopulationSize, "PopulationSize", 1)
    return simplify(low + (high - low) * draws(size, as_count(length, "nvars", 1)))


def _scaling(shares: _Rule) -> Builtin:
    def scaling(scores: Any, parents: Any, *more: Any) -> Any:
        if is_empty(scores):
            raise InvalidValueError("there are no scores to scale")
        found = shares(as_vector(scores), *(as_number(each, "the parameter") for each in more))
        return column(found * as_number(parents, "nParents") / found.sum())

    return builtin(named(scaling, shares.__name__, shares.__doc__ or ""), returns="doubles")


def _ranks(scores: AnyArray) -> AnyArray:
    return scores.argsort(kind="stable").argsort()


def _finite(scores: AnyArray) -> AnyArray:
    """An infinite score counts as the worst of the others."""
    return np.nan_to_num(scores, posinf=scores[np.isfinite(scores)].max(initial=0))


@_scaling
def fitscalingrank(scores: AnyArray) -> AnyArray:
    """fitscalingrank(scores, nParents): expected children in proportion to 1 / sqrt(rank)."""
    return rank_shares(len(scores))[_ranks(scores)]


@_scaling
def fitscalingprop(scores: AnyArray) -> AnyArray:
    """fitscalingprop(scores, nParents): expected children in proportion to the scores, mirrored about their mean."""
    mirrored = 2 * _finite(scores).mean() - _finite(scores)
    return np.asarray(mirrored - min(mirrored.min(), 0) if np.ptp(mirrored) else np.ones(len(scores)))


@_scaling
def fitscalingtop(scores: AnyArray, quantity: float = 0.4) -> AnyArray:
    """fitscalingtop(scores, nParents, quantity): only the best have children: so many, or that share (0.4)."""
    return 1.0 * (_ranks(scores) < max(round(quantity * len(scores)) if quantity < 1 else quantity, 1))


@_scaling
def fitscalingshiftlinear(scores: AnyArray, rate: float = 2) -> AnyArray:
    """fitscalingshiftlinear(scores, nParents, rate): linear in the scores, with the best at rate (2) times the mean."""
    gains = _finite(scores).mean() - _finite(scores)
    return 1 + gains * min((rate - 1) / gains.max(), -1 / gains.min()) if np.ptp(gains) else np.ones(len(scores))


def _selection(chosen: _Rule) -> Builtin:
    def selection(expectation: Any, parents: Any, options: Any = None, *more: Any) -> Any:
        shares = as_vector(expectation)
        if not 0 < shares.sum() < math.inf:
            raise InvalidValueError("the expectations must be finite, with a sum above 0")
        return row(chosen(shares, as_count(parents, "nParents"), *more) + 1.0)

    return builtin(named(selection, chosen.__name__, chosen.__doc__ or ""), returns="doubles", effects=["random"])


@_selection
def selectionstochunif(shares: AnyArray, count: int) -> AnyArray:
    """selectionstochunif(expectation, nParents, options): one spin of a wheel with evenly spaced pointers."""
    return spin_evenly(stream(), shares, count)


@_selection
def selectionroulette(shares: AnyArray, count: int) -> AnyArray:
    """selectionroulette(expectation, nParents, options): a spin of the wheel for each parent."""
    return spin(stream(), shares, count)


@_selection
def selectionuniform(shares: AnyArray, count: int) -> AnyArray:
    """selectionuniform(expectation, nParents, options): parents at random, whatever their scores."""
    return spin(stream(), np.ones(len(shares)), count)


@_selection
def selectionremainder(shares: AnyArray, count: int) -> AnyArray:
    """selectionremainder(expectation, nParents, options): the whole parts for sure, and the fractions by roulette."""
    sure = np.repeat(np.arange(len(shares)), shares.astype(int))[:count]
    return np.append(sure, spin(stream(), shares % 1, count - len(sure)))


@_selection
def selectiontournament(shares: AnyArray, count: int, size: Any = 4) -> AnyArray:
    """selectiontournament(expectation, nParents, options, size): each parent is the best of size (4) at random."""
    rivals = (draws(count, as_count(size, "the tournament's size", 1)) * len(shares)).astype(int)
    return np.asarray(rivals[np.arange(count), shares[rivals].argmax(axis=1)])


def _crossover(children: _Rule, is_ranked: bool = False) -> Builtin:
    def crossover(
        parents: Any, options: Any, length: Any, function: Any, scores: Any, population: Any, *more: Any
    ) -> Any:
        members = as_float(population)
        couples = as_positions(as_vector(parents), "parents", len(members)).reshape(-1, 2)
        if is_ranked:
            couples = np.take_along_axis(couples, as_vector(scores)[couples].argsort(axis=1), 1)
        return simplify(children(*members[couples.T], *map(as_vector, more)))

    doc = f"{children.__name__}(parents, options, nvars, f, scores, population): {children.__doc__}"
    return builtin(named(crossover, children.__name__, doc), returns="doubles", effects=["random"])


def _beyond_a_cut(count: int, length: int) -> AnyArray:
    return np.asarray(np.arange(length) > draws(count, 1) * (length - 1))


@_crossover
def crossoverscattered(mothers: AnyArray, fathers: AnyArray) -> AnyArray:
    """each variable from either parent."""
    return scattered(stream(), mothers, fathers)


@_crossover
def crossoversinglepoint(mothers: AnyArray, fathers: AnyArray) -> AnyArray:
    """the start of one parent and the end of the other."""
    return np.where(_beyond_a_cut(*mothers.shape), fathers, mothers)


@_crossover
def crossovertwopoint(mothers: AnyArray, fathers: AnyArray) -> AnyArray:
    """one parent with a stretch of the other."""
    return np.where(_beyond_a_cut(*mothers.shape) ^ _beyond_a_cut(*mothers.shape), fathers, mothers)


@_crossover
def crossoverintermediate(mothers: AnyArray, fathers: AnyArray, ratio: Any = 1) -> AnyArray:
    """each variable up to a ratio (a further argument, 1) of the way from one parent to the other."""
    return np.asarray(mothers + draws(*mothers.shape) * ratio * (fathers - mothers))


@_crossover
def crossoverarithmetic(mothers: AnyArray, fathers: AnyArray) -> AnyArray:
    """a weighted mean of the parents."""
    return np.asarray(mothers + draws(len(mothers), 1) * (fathers - mothers))


@partial(_crossover, is_ranked=True)
def crossoverheuristic(better: AnyArray, worse: AnyArray, ratio: Any = 1.2) -> AnyArray:
    """a ratio (a further argument, 1.2) of the way from the worse parent to the better."""
    return np.asarray(worse + ratio * (better - worse))


@_crossover
def crossoverlaplace(mothers: AnyArray, fathers: AnyArray) -> AnyArray:
    """a step from one parent, drawn from a Laplace distribution whose scale is half their distance."""
    return np.asarray(mothers + np.log(draws(*mothers.shape) / draws(*mothers.shape)) * (fathers - mothers) / 2)


def _mutation(mutants: _Rule) -> Builtin:
    def mutation(
        parents: Any, options: Any, length: Any, function: Any, state: Any, scores: Any, population: Any, *more: Any
    ) -> Any:
        members = as_float(population)
        chosen = members[as_positions(as_vector(parents), "parents", len(members))]
        return simplify(
            mutants(chosen, Struct(options), Struct(state), *(as_number(each, "the parameter") for each in more))
        )

    doc = f"{mutants.__name__}(parents, options, nvars, f, state, scores, population): {mutants.__doc__}"
    return builtin(named(mutation, mutants.__name__, doc), returns="doubles", effects=["random"])


def _normal(shape: tuple[int, ...]) -> AnyArray:
    return stream().normal(math.prod(shape)).reshape(shape)


@_mutation
def mutationgaussian(parents: AnyArray, options: Any, state: Any, *more: float) -> AnyArray:
    """normal noise. Further arguments are its scale (1) beside the first range, and the share (1) lost by the end."""
    (low, high), (scale, shrink) = _range(options), padded("mutationgaussian", more, [1, 1])
    left = 1 - shrink * state.Generation / options.MaxGenerations
    return np.asarray(parents + scale * left * (high - low) * _normal(parents.shape))


@_mutation
def mutationuniform(parents: AnyArray, options: Any, state: Any, rate: float = 0.01) -> AnyArray:
    """each variable is drawn afresh, or each bit flipped, at a rate (a further argument, 0.01)."""
    low, high = _range(options)
    fresh = 1 - parents if options.PopulationType == "bitstring" else low + (high - low) * draws(*parents.shape)
    return np.where(draws(*parents.shape) < rate, fresh, parents)


@_mutation
def mutationadaptfeasible(parents: AnyArray, options: Any, state: Any) -> AnyArray:
    """a step in a random direction, which shrinks while the best score does not improve."""
    (low, high), idle = _range(options), state.Generation - state.LastImprovement
    sizes = np.maximum(as_float(state.Population).std(axis=0), (high - low) / 4 * 0.7**idle)
    return np.asarray(parents + sizes * draws(len(parents), 1) ** 2 * _normal(parents.shape))


@_mutation
def mutationpower(parents: AnyArray, options: Any, state: Any, power: float = 10) -> AnyArray:
    """a step towards a bound, of a uniform share to a power (a further argument, 10) of the distance (Deep et al.)."""
    low, high = _range(options)
    ends = np.where(low + (high - low) * draws(*parents.shape) > parents, low, high)
    return np.asarray(parents + draws(*parents.shape) ** power * (ends - parents))
