"""gamultiobj: a genetic search for several objectives, by NSGA-II (Deb, Pratap, Agarwal and Meyarivan 2002)."""

import math
import time
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.labels import title, xlabel, ylabel
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, column, row
from nntoolbox.matlab.optimisation.draws import draws, stream
from nntoolbox.matlab.optimisation.genetic import Genetic
from nntoolbox.matlab.optimisation.search_options import (
    NAMES,
    NOT_OF_POPULATIONS,
    listed_functions,
    refuse_settings,
    settings_in,
    with_parameters,
)
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import Outputs, builtin, declaration
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.struct import Struct

__all__ = ["gamultiobj", "gaplotpareto"]

_OPERATORS = ("select", "cross", "mutate")
_NOT_TAKEN = ("create", "scale", "select", "cross", "mutate", "hybrid", "elite", "outputs", "goal", "stall_seconds")
_REACH = 0.25  # How far beyond its parents a child may lie, as a share of the gap between them.
_DECADES = 3  # A mutation's step is from a thousandth of the range to all of it.


def _ranks(scores: AnyArray, excess: AnyArray) -> AnyArray:
    """Each member's front, from 1. Of two members, the one that breaks the constraints less is ahead."""
    at_most = (scores[:, None] <= scores).all(2)
    beats = (excess[:, None] < excess) | ((excess[:, None] == excess) & at_most & ~at_most.T)
    ranks, ahead = np.zeros(len(scores), int), beats.sum(0)
    while (front := (ahead == 0) & (ranks == 0)).any():
        ranks[front] = ranks.max() + 1
        ahead -= beats[front].sum(0)
    return ranks


def _room(scores: AnyArray) -> AnyArray:
    """The crowding distance of each member of a front. The ends have Inf."""
    room = np.zeros(len(scores))
    for values in scores.T:
        order = values.argsort()
        room[order[1:-1]] += np.nan_to_num((values[order[2:]] - values[order[:-2]]) / np.ptp(values))
        room[order[[0, -1]]] = math.inf
    return room


class _Pareto(Genetic):
    def scores(self, members: AnyArray) -> AnyArray:
        self.calls += len(members)
        if self.given.get("vectorized") in (True, "on"):
            found = as_float(self.function(members.copy())).reshape(len(members), -1)
        else:
            found = np.array([as_vector(self.function(row(each.copy()))) for each in members])
        return np.where(np.isnan(found), math.inf, found)

    def _offspring(self, members: AnyArray) -> AnyArray:
        """Members are sorted from the best, so the lower of two places wins a tournament."""
        mothers, fathers = members[(draws(2, 2, self.size).min(0) * len(members)).astype(int)]
        children = mothers + (draws(*mothers.shape) * (1 + 2 * _REACH) - _REACH) * (fathers - mothers)
        steps = stream().normal(mothers.size).reshape(mothers.shape) * 10 ** (-_DECADES * draws(self.size, 1))
        is_crossed = draws(self.size, 1) < self.number("crossed")
        return self.allowed(np.where(is_crossed, children, mothers + steps * self.width))

    def _survivors(self, members: AnyArray, scores: AnyArray, excess: AnyArray) -> tuple[AnyArray, int]:
        """The places of the next generation from the best, and how many of them are on the first front."""
        _, distinct = np.unique(members, axis=0, return_index=True)
        ranks, room = _ranks(scores[distinct], excess[distinct]), np.zeros(len(distinct))
        for rank in range(1, ranks.max() + 1):
            room[ranks == rank] = _room(scores[distinct[ranks == rank]])
        count = min(int((ranks == 1).sum()), math.ceil(self.number("front") * self.size))
        return distinct[np.lexsort((-room, ranks))][: self.size], count

    def _ending(self, extents: list[AnyArray]) -> tuple[float, str] | None:
        done, patience = len(extents) - 1, self.number("patience")
        change = abs(extents[-1] - extents[-1 - int(patience)]) if done >= patience else math.inf
        if (change <= self.number("tolerance") * np.maximum(1, abs(extents[-1]))).all():
            return 1.0, "the Pareto front stopped changing"
        if done >= min(self.number("rounds"), current_runtime().most_iterations):
            return 0.0, "the limit on generations was reached"
        is_late = time.monotonic() - self.started > self.number("seconds")
        return (-5.0, "the time limit was reached") if is_late else None

    def evolve(self) -> Outputs:
        members, extents = self.allowed(self.first_members()), []
        state = [members, self.scores(members), self.excesses(members)]
        require_memory(4 * self.size * state[1].size, "ranking the population", "Use a smaller one.")
        while True:
            kept, count = self._survivors(*state)
            members, scores, excess = state = [each[kept] for each in state]
            extents.append(np.array([scores[:count].min(0), scores[:count].max(0)]))
            if self.display == "iter":
                print(f"Generation {len(extents) - 1}: {self.calls} calls, {count} points on the front")
            if ending := self._ending(extents):
                break
            new = self._offspring(members)
            state = list(map(np.concatenate, zip(state, (new, self.scores(new), self.excesses(new)))))
        flag, reason = (-2.0, "no feasible point was found") if excess[0] else ending
        output = Struct(generations=len(extents) - 1, funccount=self.calls, message=f"Optimization ended: {reason}.")
        if self.display in ("iter", "final") or (self.display == "notify" and flag <= 0):
            print(output.message)
        for function, parameters in listed_functions(self.given["plots"]):
            shown = Struct(Population=members, Score=scores, Rank=column(1.0 * _ranks(scores, excess)))
            shown.Generation = output.generations
            call(function, self.options, shown, "done", *parameters, nargout=0)
        front = (simplify(each[:count].copy()) for each in (members, scores))
        return *front, flag, output, simplify(members), simplify(scores)


@builtin(outputs="several", effects=["calls", "random", "figures"])
def gamultiobj(function: Any, variables: Any, *more: Any) -> Outputs:
    """[x, values, flag, output, population, scores] = gamultiobj(f, n, A, b, [], [], lb, ub, nonlcon, options).

    Each row of x is a point that no other beats in all of f's objectives. There are at most ParetoFraction (0.35) of
    the population. The options are gaoptimset's, without the user's own operators, and plots are drawn at the end.
    """
    options, limits = (more[-1], more[:-1]) if more and isinstance(more[-1], Struct) else (None, more)
    given, count = settings_in(options), as_count(variables, "the number of variables", 1)
    ours = [key for key in _OPERATORS if key in given and declaration(with_parameters(given[key])[0])]
    refuse_settings("gamultiobj", given, [key for key in (*_NOT_TAKEN, *NOT_OF_POPULATIONS) if key not in ours])
    if ours:
        advise(f"gamultiobj has operators of its own, and does not use {', '.join(NAMES[key] for key in ours)}")
    if any(declaration(each) and each is not gaplotpareto for each, _ in listed_functions(given.get("plots", ()))):
        raise UnsupportedError("gamultiobj's built-in plot function is gaplotpareto")
    search = _Pareto(function, count, limits, options)
    search.given |= {"front": 0.35, "rounds": 200 * count, "patience": 100, "tolerance": 1e-4} | given
    if not 0 < search.number("front") <= 1:
        raise InvalidValueError("ParetoFraction must be above 0, and at most 1")
    return search.evolve()


@builtin(effects=["figures"])
def gaplotpareto(options: Any, state: Any, flag: Any) -> None:
    """gaoptimset('PlotFcns', @gaplotpareto): the first two objectives of gamultiobj's front."""
    front = as_float(Struct(state).Score)[as_vector(state.Rank) == 1]
    if front.shape[1] < 2:
        raise ShapeError("gaplotpareto needs two or more objectives")
    figure()
    plot(front[:, 0], front[:, 1], "p")
    title("Pareto front")
    xlabel("Objective 1")
    ylabel("Objective 2")
