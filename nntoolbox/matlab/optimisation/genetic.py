"""ga and particleswarm. They have MATLAB's documented steps and defaults, but draw their random numbers differently."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError, require_memory
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.mathematics.solver_options import SOLVER_OPTIONS, as_function, given_options, option_struct
from nntoolbox.matlab.numeric_arguments import as_float, as_integers, as_vector, column, row
from nntoolbox.runtime.state import current_runtime
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.struct import Struct

__all__ = ["ga", "gaoptimset", "optimoptions", "particleswarm"]

# Each setting, under the names that it has had in the two solvers.
_NAMES = {
    "size": "PopulationSize SwarmSize",
    "rounds": "Generations MaxGenerations MaxIter MaxIterations",
    "patience": "StallGenLimit MaxStallGenerations StallIterLimit MaxStallIterations",
    "tolerance": "TolFun FunctionTolerance",
    "goal": "FitnessLimit ObjectiveLimit",
    "seconds": "TimeLimit MaxTime",
    "start": "InitialPopulation InitialPopulationMatrix InitialSwarm InitialSwarmMatrix",
    "span": "PopInitRange InitialPopulationRange",
    "vectorized": "Vectorized UseVectorized",
    "plots": "PlotFcn PlotFcns",
    "elite": "EliteCount",
    "crossed": "CrossoverFraction",
    "slack": "TolCon ConstraintTolerance",
    "inertia": "InertiaRange",
    "own": "SelfAdjustmentWeight",
    "social": "SocialAdjustmentWeight",
}
# Migration moves members between subpopulations, and there is only one.
_UNUSED = ("UseParallel", "MigrationFraction", "MigrationInterval", "MigrationDirection")
_KNOWN = (*[name for names in _NAMES.values() for name in names.split()], "Display", *_UNUSED)
_Round = tuple[AnyArray, AnyArray, AnyArray]  # The members, their scores, and how far each breaks the constraints.

gaoptimset = option_struct("gaoptimset", _KNOWN)
optimoptions = option_struct("optimoptions", tuple(dict.fromkeys(_KNOWN + SOLVER_OPTIONS)))


def _uniform(*shape: int) -> AnyArray:
    return current_session().stream.uniform(math.prod(shape)).reshape(shape)


class _Search:
    """What both solvers share: the options, the bounds, the first members and the rules for stopping."""

    def __init__(self, function: Any, count: int, bounds: Sequence[Any], options: Any, **defaults: Any) -> None:
        self.options = given_options(options, _KNOWN)
        self.given = {"tolerance": 1e-6, "goal": -math.inf, "seconds": math.inf, "start": np.empty((0, count))}
        self.given |= defaults | {
            key: value for key, names in _NAMES.items() for name, value in self.options.items()
            if name in names.split()
        }  # fmt: skip
        self.function = as_function(*function) if isinstance(function, Cell) else as_function(function)
        self.size, self.calls = as_count(self.given["size"], "the size of the population", 2), 0
        require_memory(8 * self.size * count, "the population", "Use a smaller one.")
        self.low, self.high = np.full(count, -math.inf), np.full(count, math.inf)
        for ends, bound in zip((self.low, self.high), map(as_vector, bounds)):
            ends[: len(bound)] = bound[:count]
        if not (self.low <= self.high).all():
            raise InvalidValueError("each lower bound must be at most its upper bound")

    def number(self, key: str) -> float:
        return as_number(self.given[key], _NAMES[key].split()[0])

    def first_members(self) -> tuple[AnyArray, AnyArray]:
        """With the width of the range that each variable is drawn from."""
        least, most = as_float(self.given["span"]).reshape(2, -1)
        is_boxed = np.isfinite(self.high - self.low)
        width = np.where(is_boxed, self.high - self.low, most - least)
        start = np.where(np.isfinite(self.low), self.low, np.where(np.isfinite(self.high), self.high - width, least))
        members, chosen = start + width * _uniform(self.size, len(width)), as_float(self.given["start"])[: self.size]
        if chosen.shape[1] != len(width):
            raise ShapeError(f"the initial population needs {len(width)} columns, not {chosen.shape[1]}")
        members[: len(chosen)] = chosen
        return members.clip(self.low, self.high), width

    def scores(self, members: AnyArray) -> AnyArray:
        self.calls += len(members)
        if self.given.get("vectorized") in (True, "on"):
            found = as_vector(self.function(members.copy())).reshape(len(members))
        else:
            found = np.array([as_number(self.function(row(each.copy())), "the objective's value") for each in members])
        return np.where(np.isnan(found), math.inf, found)

    def run(self, rounds: Iterator[_Round], counter: str) -> Outputs:
        best: list[float] = []
        means: list[float] = []
        patience, deadline = self.number("patience"), time.monotonic() + self.number("seconds")
        most_rounds = min(self.number("rounds"), current_runtime().most_iterations)
        for done, state in enumerate(rounds):
            members, scores, excess = state
            at = np.lexsort((scores, excess))[0]
            best.append(float(scores[at]))
            means.append(float(scores.mean()))
            change = abs(best[done - int(patience)] - best[done]) if done >= patience else math.inf
            stops = [
                (best[done] <= self.number("goal") and not excess[at], 5.0, "the objective reached its limit"),
                (change <= self.number("tolerance") * max(1, abs(best[done])), 1.0, "the best value stopped changing"),
                (done >= most_rounds, 0.0, f"the limit on {counter} was reached"),
                (time.monotonic() > deadline, -5.0, "the time limit was reached"),
            ]
            if reasons := [each[1:] for each in stops if each[0]]:
                break
        flag, reason = (-2.0, "no feasible point was found") if excess[at] else reasons[0]
        plots = self.given.get("plots", Cell([]))
        for plot in plots if isinstance(plots, Cell) else [plots]:
            shown = Struct(Best=row(best), Mean=row(means), Generation=done, Population=members, Score=column(scores))
            call(function_named(plot), Struct(self.options), shown, "done", nargout=0)
        output = Struct({counter: done, "funccount": self.calls, "message": f"Optimization ended: {reason}."})
        return row(members[at].copy()), best[-1], flag, output, simplify(members), column(scores)


def _generations(search: _Search, whole: list[int], excess_of: Callable[[AnyArray], float]) -> Iterator[_Round]:
    """Rank scaling, stochastic uniform selection, scattered crossover and a Gaussian mutation that shrinks."""
    stream, size, (members, width) = current_session().stream, search.size, search.first_members()
    elite = as_count(search.given.get("elite", math.ceil(size / 20)), "EliteCount")
    if elite >= size or not 0 <= search.number("crossed") <= 1:
        raise InvalidValueError("EliteCount must be less than PopulationSize, and CrossoverFraction from 0 to 1")
    crossed = round(search.number("crossed") * (size - elite))
    wheel, picks = np.cumsum(np.arange(1, size + 1) ** -0.5), size - elite + crossed

    def judged(new: AnyArray) -> _Round:
        new = new.clip(search.low, search.high)
        new[:, whole] = new[:, whole].round().clip(np.ceil(search.low[whole]), np.floor(search.high[whole]))
        return new, search.scores(new), np.array([excess_of(each) for each in new])

    state, spread = judged(members), np.where(np.isfinite(search.high - search.low), width / 4, width)
    while True:
        yield state
        order = np.lexsort(state[1:])
        ranks = wheel.searchsorted((np.arange(picks) + _uniform(1)) * wheel[-1] / picks)
        mothers, fathers, mutants = np.split(state[0][order[ranks[stream.permutation(picks)]]], [crossed, 2 * crossed])
        mutants = mutants + spread * stream.normal(mutants.size).reshape(mutants.shape)
        new = judged(np.vstack([np.where(_uniform(*mothers.shape) < 0.5, mothers, fathers), mutants]))
        members, scores, excess = (np.concatenate([old[order[:elite]], part]) for old, part in zip(state, new))
        state = members, scores, excess
        # Steps widen while they pay, and narrow while they do not.
        spread = np.minimum(spread * (0.8 if np.lexsort(state[1:])[0] < max(elite, 1) else 1.1), width)


@builtin(outputs="several", effects=["calls", "random", "figures"])
def ga(function: Any, variables: Any, *more: Any) -> Outputs:
    """[x, value, flag, output, population, scores] = ga(f, n, A, b, [], [], lb, ub, nonlcon, intcon, options)."""
    options, limits = (more[-1], more[:-1]) if more and isinstance(more[-1], Struct) else (None, more)
    a, b, a_equal, _, low, high, nonlinear, integers, _ = padded("ga", limits, [np.empty((0, 0))] * 9)
    count = as_count(variables, "the number of variables", 1)
    usual = {"size": 50 if count <= 5 else 200, "rounds": 100 * count, "patience": 50, "crossed": 0.8}
    search = _Search(function, count, (low, high), options, **usual, span=[-10, 10], slack=1e-3)
    whole = [as_count(each, "an element of intcon", 1) - 1 for each in as_integers(integers, "intcon")]

    def excess_of(x: AnyArray) -> float:
        above, equal = ([], []) if is_empty(nonlinear) else call(function_named(nonlinear), row(x.copy()), nargout=2)
        if not (is_empty(a_equal) and is_empty(equal)):
            raise UnsupportedError("ga takes no equality constraints here; eliminate a variable, or use fmincon")
        breaks = np.append(as_vector(above), [] if is_empty(a) else as_float(a) @ x - as_vector(b))
        return float(breaks[~(breaks <= search.number("slack"))].sum())

    is_free = is_empty(a) and is_empty(a_equal) and is_empty(nonlinear)
    return search.run(_generations(search, whole, (lambda x: 0.0) if is_free else excess_of), "generations")


def _flights(search: _Search) -> Iterator[_Round]:
    """Each particle is drawn to its own best place, and to the best among some neighbours chosen at random."""
    (places, width), size = search.first_members(), search.size
    speeds, homes, scores = width * (2 * _uniform(*places.shape) - 1), places.copy(), search.scores(places)
    least, most = as_vector(search.given["inertia"])
    inertia, stalls, fewest = most, 0, max(2, size // 4)
    neighbours = fewest
    while True:
        yield homes, scores, np.zeros(size)
        others = (_uniform(size, size) + np.eye(size)).argsort(1)[:, : min(neighbours, size - 1)]
        leaders = others[np.arange(size), scores[others].argmin(1)]
        own, social = _uniform(2, *places.shape) * [homes - places, homes[leaders] - places]
        speeds = inertia * speeds + search.number("own") * own + search.number("social") * social
        free = places + speeds
        places = free.clip(search.low, search.high)
        speeds[places != free] = 0
        found = search.scores(places)
        is_record, is_better = found.min() < scores.min(), found < scores
        homes[is_better], scores[is_better] = places[is_better], found[is_better]
        stalls, neighbours = (max(0, stalls - 1), fewest) if is_record else (stalls + 1, neighbours + fewest)
        inertia = np.clip(inertia * (2 if stalls < 2 else 0.5 if stalls > 5 else 1), least, most)


@builtin(outputs="several", effects=["calls", "random", "figures"])
def particleswarm(function: Any, variables: Any, lower: Any = (), upper: Any = (), options: Any = None) -> Outputs:
    """[x, value, flag, output] = particleswarm(f, n, lb, ub, options)."""
    count = as_count(variables, "the number of variables", 1)
    usual = {"size": min(100, 10 * count), "rounds": 200 * count, "patience": 20, "span": [-1000, 1000]}
    search = _Search(function, count, (lower, upper), options, **usual, inertia=[0.1, 1.1], own=1.49, social=1.49)
    require_memory(3 * search.size**2, "the swarm", "Use a smaller one.")
    return search.run(_flights(search), "iterations")[:4]
