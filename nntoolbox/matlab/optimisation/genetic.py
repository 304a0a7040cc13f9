"""ga and particleswarm. They have MATLAB's documented steps and defaults, but draw their random numbers differently."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from nntoolbox.engine.populations import Breeding, Round, Swarm, flights, generations
from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.numeric_arguments import as_float, as_integers, as_vector, column, row
from nntoolbox.matlab.optimisation.draws import stream
from nntoolbox.matlab.optimisation.ga_operators import fitscalingrank, mutationuniform, selectionstochunif
from nntoolbox.matlab.optimisation.search_options import (
    NAMES,
    NOT_OF_POPULATIONS,
    population_type,
    refuse_settings,
    settings_in,
    with_parameters,
)
from nntoolbox.matlab.optimisation.search_run import Search
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number, as_positions, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import same_value, size_text
from nntoolbox.values.function_handle import Function, call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.struct import Struct

__all__ = ["ga", "particleswarm"]

_LIMIT_FIELDS = ("Aineq", "bineq", "Aeq", "beq", "lb", "ub", "nonlcon", "intcon")  # Of a problem given as a struct.


class Genetic(Search):
    counter = "generations"

    def __init__(self, function: Any, count: int, limits: Sequence[Any], options: Any) -> None:
        *self.linear, low, high, self.nonlinear, integers, _ = padded("ga", limits, [np.empty((0, 0))] * 9)
        usual = {"size": 50 if count <= 5 else 200, "rounds": 100 * count, "patience": 50, "crossed": 0.8}
        super().__init__(function, count, (low, high), options, **usual, span=[-10, 10], slack=1e-3)
        self.whole = as_positions(as_integers(integers, "intcon"), "intcon", count)
        kind = population_type(self.given)
        if kind == "bitstring":
            self.low[:], self.high[:], self.whole = 0, 1, np.arange(count)
            self.given.setdefault("mutate", mutationuniform)
        if len(self.whole) and "hybrid" in self.given:
            raise InvalidValueError(
                "HybridFcn cannot keep variables whole, so it does not go with intcon or bit strings"
            )
        self.given.setdefault("elite", math.ceil(self.size / 20))
        start, self.width = self.first_range()
        # The user's functions read these, under the old names or the new.
        facts = self.given | {"span": np.array([start, start + self.width]), "type": kind}
        self.options.PopulationSize = self.size
        for key in ("rounds", "elite", "crossed", "span", "type"):
            vars(self.options).update(dict.fromkeys(NAMES[key].split()[:2], facts[key]))
        self.breeding = Breeding(0)
        self._plan()

    def _plan(self) -> None:
        plan, given = self.breeding, self.given
        plan.elite, plan.crossed_share = as_count(given["elite"], "EliteCount"), self.number("crossed")
        if plan.elite >= self.size or not 0 <= plan.crossed_share <= 1:
            raise InvalidValueError("EliteCount must be less than PopulationSize, and CrossoverFraction from 0 to 1")
        plan.select = self._parents if given.keys() & {"scale", "select"} else None
        plan.cross = partial(self._children, "cross") if "cross" in given else None
        plan.mutate = partial(self._children, "mutate") if "mutate" in given else None

    def rounds(self) -> Iterator[Round]:
        created = None
        if "create" in self.given:
            created = self._members("create", self.size, float(len(self.width)), self.objective, self.options).copy()
        spread = np.where(np.isfinite(self.high - self.low), self.width / 4, self.width)
        return generations(self._judged, self.first_members(created), self.width, spread, self.breeding, stream())

    def constraints(self) -> list[Any]:
        return [*self.linear, self.low, self.high, self.nonlinear]

    def _judged(self, members: AnyArray) -> Round:
        members = self.allowed(members)
        return Round(members, self.scores(members), self.excesses(members))

    def allowed(self, members: AnyArray) -> AnyArray:
        """Within the bounds, and whole where they must be."""
        members, whole = members.clip(self.low, self.high), self.whole
        members[:, whole] = members[:, whole].round().clip(np.ceil(self.low[whole]), np.floor(self.high[whole]))
        return members

    def excesses(self, members: AnyArray) -> AnyArray:
        is_free = all(map(is_empty, (*self.linear, self.nonlinear)))
        return np.zeros(len(members)) if is_free else np.array(list(map(self._excess, members)))

    def _excess(self, x: AnyArray) -> float:
        (a, b, a_equal, _), above, equal = self.linear, [], []
        if not is_empty(self.nonlinear):
            above, equal = call(function_named(self.nonlinear), row(x.copy()), nargout=2)
        if not (is_empty(a_equal) and is_empty(equal)):
            raise UnsupportedError("ga takes no equality constraints here; eliminate a variable, or use fmincon")
        breaks = np.append(as_vector(above), [] if is_empty(a) else as_float(a) @ x - as_vector(b))
        return float(breaks[~(breaks <= self.number("slack"))].sum())

    def _apply(self, key: str, *arguments: Any, usual: Any = None) -> Any:
        function, parameters = with_parameters(self.given.get(key, usual))
        return call(function, *arguments, *parameters)

    def _members(self, key: str, count: int, *arguments: Any) -> AnyArray:
        found, shape = as_float(self._apply(key, *arguments)), (count, len(self.width))
        if found.shape != shape:
            raise ShapeError(f"{NAMES[key]} must return {size_text(shape)} values, not {size_text(found.shape)}")
        return found

    def _penalised(self, state: Round) -> Any:
        """A member that breaks the constraints scores worse than any that keeps them."""
        worst = state.scores[np.isfinite(state.scores)].max(initial=0)
        return column(np.where(state.excess == 0, state.scores, worst + state.excess))

    def _parents(self, state: Round, count: int) -> AnyArray:
        expectation = self._apply("scale", self._penalised(state), float(count), usual=fitscalingrank)
        parents = as_vector(self._apply("select", expectation, float(count), self.options, usual=selectionstochunif))
        if len(parents) != count:
            raise ShapeError(f"SelectionFcn must return {count} parents, not {len(parents)}")
        return as_positions(parents, "the parents", self.size)

    def _children(self, key: str, state: Round, parents: AnyArray) -> AnyArray:
        if not len(parents):
            return state.members[:0]
        arguments = [row(parents + 1.0), self.options, float(len(self.width)), self.objective]
        if key == "mutate":
            arguments.append(self._shown(state))
        count = len(parents) // 2 if key == "cross" else len(parents)
        return self._members(key, count, *arguments, self._penalised(state), state.members.copy())

    def _shown(self, state: Round) -> Struct:
        shown = Struct(Generation=self.done, StopFlag="", LastImprovement=self.improved_at, FunEval=self.calls)
        shown.Best, shown.Population, shown.Score = (
            row(self.best[1:]),
            state.members.copy(),
            column(state.scores.copy()),
        )
        return shown

    def tell(self, function: Function, parameters: list[Any], state: Round, flag: str, is_plot: bool) -> bool:
        arguments = self.options.copy(), self._shown(state), flag, *parameters
        if is_plot:
            shown = call(function, *arguments)
        else:
            shown, options, is_changed = several_outputs(function, arguments, 3)
            if as_number(is_changed, "optchanged"):
                changed = {
                    name: value
                    for name, value in options.items()
                    if not same_value(value, vars(self.options).get(name))
                }
                self.options, self.given = options, self.given | settings_in(Struct(changed))
                self._plan()
        if not isinstance(shown, Struct):
            raise InvalidValueError("ga's output and plot functions must return the state that they are given")
        if as_float(shown.Population).shape != state.members.shape or np.size(shown.Score) != self.size:
            raise ShapeError("an output function may change state.Population and state.Score, but not their sizes")
        state.members[:], state.scores[:] = as_float(shown.Population), as_vector(shown.Score)
        return not is_empty(shown.StopFlag)


def several_outputs(function: Function, arguments: Sequence[Any], count: int) -> Any:
    """A plain Python function returns its several outputs as a tuple."""
    counts = getattr(function, "counts_outputs", False) or getattr(type(function).__call__, "counts_outputs", False)
    return call(function, *arguments, nargout=count) if counts else function(*arguments)


@builtin(outputs="several", effects=["calls", "random", "figures"])
def ga(function: Any, variables: Any = None, *more: Any) -> Outputs:
    """[x, value, flag, output, population, scores] = ga(f, n, A, b, [], [], lb, ub, nonlcon, intcon, options),
    ga(problem): a minimum, by a genetic algorithm. ga(bounds, 'evalFN', ...) is GAOT's; see gaot_ga.

    Of the options (see gaoptimset), 'Display' is 'off' unless it is given, and the built-in plots are drawn at the end.
    """
    if isinstance(variables, str) or callable(variables):
        return tuple(call(function_named("gaot_ga"), function, variables, *more, nargout=4))  # It lies a layer above.
    if isinstance(function, Struct):
        more = tuple(vars(function).get(name) for name in (*_LIMIT_FIELDS, "options"))
        function, variables = function.fitnessfcn, function.nvars
    options, limits = (more[-1], more[:-1]) if more and isinstance(more[-1], Struct) else (None, more)
    search = Genetic(function, as_count(variables, "the number of variables", 1), limits, options)
    refuse_settings("ga", search.given, ("front", *NOT_OF_POPULATIONS))
    return search.run(search.rounds())


class _Flock(Search):
    counter = "iterations"

    def rounds(self) -> Iterator[Round]:
        refuse_settings("particleswarm", self.given, ("create", "scale", "select", "cross", "mutate", "front"))
        refuse_settings("particleswarm", self.given, NOT_OF_POPULATIONS)
        if "swarm_span" in self.given:
            self.given["span"] = np.outer([-0.5, 0.5], as_vector(self.given["swarm_span"]))
        least, most = as_vector(self.given["inertia"])
        swarm = Swarm((least, most), self.number("own"), self.number("social"), self.number("neighbours"))
        width, bounds = self.first_range()[1], (self.low, self.high)
        for best, present in flights(self.scores, self.first_members(), width, bounds, swarm, stream()):
            self._present = present
            yield best

    def present(self, state: Round) -> Round:
        return self._present

    def tell(self, function: Function, parameters: list[Any], state: Round, flag: str, is_plot: bool) -> bool:
        shown = Struct(funccount=self.calls, bestx=row(state.members[state.order[0]].copy()), bestfval=self.best[-1])
        shown.iteration, shown.meanfval, shown.stalliterations = self.done, self.means[-1], self.done - self.improved_at
        shown.swarm, shown.swarmfvals = simplify(self._present.members.copy()), column(self._present.scores.copy())
        stop = call(function, shown, flag, *parameters)
        return not is_empty(stop) and bool(as_number(stop, "stop"))


@builtin(outputs="several", effects=["calls", "random", "figures"])
def particleswarm(function: Any, variables: Any, lower: Any = (), upper: Any = (), options: Any = None) -> Outputs:
    """[x, value, flag, output] = particleswarm(f, n, lb, ub, options): a minimum, by a swarm of particles.

    Of the options (see optimoptions), 'Display' is 'off' unless it is given, and pswplotbestf is drawn at the end.
    """
    count = as_count(variables, "the number of variables", 1)
    usual = {"size": min(100, 10 * count), "rounds": 200 * count, "patience": 20, "span": [-1000, 1000]}
    usual |= dict(zip(("inertia", "own", "social", "neighbours"), Swarm()))
    search = _Flock(function, count, (lower, upper), options, **usual)
    require_memory(3 * search.size**2, "the swarm", "Use a smaller one.")
    return search.run(search.rounds())[:4]
