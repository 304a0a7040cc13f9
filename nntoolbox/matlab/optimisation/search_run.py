"""What ga and particleswarm share: the bounds, the first members, the log, the listeners and the rules for stopping."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.populations import Round, uniform
from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.mathematics.solver_options import as_function, display_level
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, column, row
from nntoolbox.matlab.optimisation.draws import stream
from nntoolbox.matlab.optimisation.search_options import NAMES, listed_functions, settings_in, with_parameters
from nntoolbox.runtime.memory import require_memory
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, declaration
from nntoolbox.values.cell import Cell
from nntoolbox.values.function_handle import Function, call, handle_text
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.struct import Struct

_USUAL = {
    "tolerance": 1e-6, "goal": -math.inf, "seconds": math.inf, "stall_seconds": math.inf, "interval": 1,
    "plot_interval": 1, "plots": (), "outputs": (),
}  # fmt: skip
_LINES_A_HEADING = 30


class Search:
    """One run. A subclass says how the user's output and plot functions are called."""

    counter: str

    def __init__(self, function: Any, count: int, bounds: Sequence[Any], options: Any, **defaults: Any) -> None:
        self.options = Struct(as_fields(options, "the options"))
        self.given = _USUAL | {"start": np.empty((0, count))} | defaults | settings_in(options)
        self.objective = function
        self.function = as_function(*function) if isinstance(function, Cell) else as_function(function)
        self.size, self.calls = as_count(self.given["size"], "the size of the population", 2), 0
        require_memory(8 * self.size * count, "the population", "Use a smaller one.")
        self.low, self.high = np.full(count, -math.inf), np.full(count, math.inf)
        for ends, bound in zip((self.low, self.high), map(as_vector, bounds)):
            ends[: len(bound)] = bound[:count]
        if not (self.low <= self.high).all():
            raise InvalidValueError("each lower bound must be at most its upper bound")
        self.display = display_level(self.given.get("display", "off"))
        self.best: list[float] = []
        self.means: list[float] = []
        self.improved_at, self.started = 0, time.monotonic()
        self.improved_time = self.started

    def number(self, key: str) -> float:
        return as_number(self.given[key], NAMES[key].split()[0])

    @property
    def done(self) -> int:
        return len(self.best) - 1

    def first_range(self) -> tuple[AnyArray, AnyArray]:
        """Where the first members are drawn: each variable's least value, and the width."""
        least, most = as_float(self.given["span"]).reshape(2, -1)
        width = np.where(np.isfinite(self.high - self.low), self.high - self.low, most - least)
        start = np.where(np.isfinite(self.low), self.low, np.where(np.isfinite(self.high), self.high - width, least))
        return start, width

    def first_members(self, created: Any = None) -> AnyArray:
        start, width = self.first_range()
        members = start + width * uniform(stream(), self.size, len(width)) if created is None else created
        chosen = as_float(self.given["start"])[: self.size]
        if chosen.shape[1] != len(width):
            raise ShapeError(f"the initial population needs {len(width)} columns, not {chosen.shape[1]}")
        members[: len(chosen)] = chosen
        return members.clip(self.low, self.high)

    def scores(self, members: AnyArray) -> AnyArray:
        self.calls += len(members)
        if self.given.get("vectorized") in (True, "on"):
            found = as_vector(self.function(members.copy())).reshape(len(members))
        else:
            found = np.array([as_number(self.function(row(each.copy())), "the objective's value") for each in members])
        return np.where(np.isnan(found), math.inf, found)

    def tell(self, function: Function, parameters: list[Any], state: Round, flag: str, is_plot: bool) -> bool:
        """Call one output or plot function, and say whether it stops the search."""
        raise NotImplementedError

    def run(self, rounds: Iterator[Round]) -> Outputs:
        for state in rounds:
            self._note(state)
            is_stopped = self._tell_all(state, "iter" if self.done else "init")
            if reasons := self._reasons(is_stopped, not state.excess.min()):
                break
        self._tell_all(state, "done")
        at = state.order[0]
        flag, reason = (-2.0, "no feasible point was found") if state.excess[at] else reasons[0]
        x, value = self.polished(row(state.members[at].copy()), float(state.scores[at]))
        output = Struct({self.counter: self.done, "funccount": self.calls, "message": f"Optimization ended: {reason}."})
        if self.display in ("iter", "final") or (self.display == "notify" and flag <= 0):
            print(output.message)
        return x, value, flag, output, simplify(state.members), column(state.scores)

    def present(self, state: Round) -> Round:
        """The members as they are now, where `state` holds each one's best."""
        return state

    def _note(self, state: Round) -> None:
        self.best.append(float(state.scores[state.order[0]]))
        self.means.append(float(self.present(state).scores.mean()))
        if self.done and self.best[-1] < self.best[-2]:
            self.improved_at, self.improved_time = self.done, time.monotonic()
        lines, rest = divmod(self.done, max(self.number("interval"), 1))
        if self.display == "iter" and not rest:
            if not lines % _LINES_A_HEADING:
                print(f"\n{'Best':>38}{'Mean':>16}{'Stall':>14}")
                name = self.counter.title()
                print(f"{name[:-1]:>10}{'Func-count':>12}{'f(x)':>16}{'f(x)':>16}{name:>14}")
            stalls = self.done - self.improved_at
            print(f"{self.done:10}{self.calls:12}{self.best[-1]:16.4g}{self.means[-1]:16.4g}{stalls:14}")

    def _tell_all(self, state: Round, flag: str) -> bool:
        stops = [self.tell(*each, state, flag, False) for each in listed_functions(self.given["outputs"])]
        for function, parameters in listed_functions(self.given["plots"]):
            if not declaration(function):
                if flag != "iter" or not self.done % self.number("plot_interval"):
                    stops.append(self.tell(function, parameters, state, flag, True))
            elif flag == "done":  # Our own draw once, from the whole history.
                history = Struct(Best=row(self.best), Mean=row(self.means), Generation=self.done)
                history.Population, history.Score = state.members, column(state.scores)
                call(function, self.options, history, flag, nargout=0)
        return any(stops)

    def _reasons(self, is_stopped: bool, is_feasible: bool) -> list[tuple[float, str]]:
        best, patience, now = self.best[-1], self.number("patience"), time.monotonic()
        change = abs(self.best[-1 - int(patience)] - best) if self.done >= patience else math.inf
        most_rounds = min(self.number("rounds"), current_runtime().most_iterations)
        stops = [
            (is_stopped, -1.0, "an output or plot function asked to stop"),
            (best <= self.number("goal") and is_feasible, 5.0, "the objective reached its limit"),
            (change <= self.number("tolerance") * max(1, abs(best)), 1.0, "the best value stopped changing"),
            (self.done >= most_rounds, 0.0, f"the limit on {self.counter} was reached"),
            (now - self.started > self.number("seconds"), -5.0, "the time limit was reached"),
            (now - self.improved_time > self.number("stall_seconds"), -4.0, "the stall time limit was reached"),
        ]
        return [(flag, reason) for holds, flag, reason in stops if holds]

    def constraints(self) -> list[Any]:
        """As fmincon takes them."""
        return [None] * 4 + [self.low, self.high, None]

    def polished(self, x: Any, value: float) -> tuple[Any, float]:
        """HybridFcn's result, where it is better."""
        if "hybrid" not in self.given:
            return x, value
        solver, options = with_parameters(self.given["hybrid"])
        limits = self.constraints()
        if handle_text(solver) != "fmincon":
            if np.isfinite(limits[4:6]).any() or not all(map(is_empty, limits[:4] + limits[6:])):
                raise UnsupportedError("with bounds or constraints, HybridFcn must be @fmincon")
            limits = []
        found, least, flag, output = call(solver, self.function, x, *limits, *options, nargout=4)
        self.calls += output.funcCount
        return (found, least) if least < value and (flag > 0 or not limits) else (x, value)
