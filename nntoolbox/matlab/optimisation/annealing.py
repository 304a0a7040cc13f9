"""simulannealbnd. It has MATLAB's documented steps and defaults, but draws its random numbers differently."""

import math
import time
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.graphics.charts import bar
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.labels import title
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.numeric_arguments import Builtin, as_vector, column, row, shaped_as
from nntoolbox.matlab.optimisation.draws import draw, draws, stream
from nntoolbox.matlab.optimisation.genetic import several_outputs
from nntoolbox.matlab.optimisation.search_options import (
    ANNEALING,
    NAMES,
    listed_functions,
    refuse_settings,
    settings_in,
    with_parameters,
)
from nntoolbox.matlab.optimisation.search_run import Search
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin, declaration, named
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray
from nntoolbox.values.struct import Struct

__all__ = [
    "acceptancesa", "annealingboltz", "annealingfast", "saplotbestf", "saplotbestx", "saplotf", "saplottemperature",
    "saplotx", "simulannealbnd", "temperatureboltz", "temperatureexp", "temperaturefast",
]  # fmt: skip

_LARGEST_EXPONENT = 700
_DIFFERENCE_STEP = 1e-6


def _stepper(name: str, power: float, length: str) -> Builtin:
    def step(values: Any, problem: Any) -> Any:
        here, low, high = map(as_vector, (Struct(values).x, problem.lb, problem.ub))
        direction = stream().normal(len(here))
        new = here + as_vector(values.temperature) ** power * direction / np.linalg.norm(direction)
        within = new.clip(low, high)
        return shaped_as(np.where(new == within, new, here + draws(len(here)) * (within - here)), values.x)

    doc = f"{name}(optimValues, problem): an AnnealingFcn, whose step in a random direction is as long as {length}."
    return builtin(named(step, name, doc), effects=["random"])


def _cooler(name: str, share: Builtin, formula: str) -> Builtin:
    def cool(values: Any, options: Any) -> Any:
        return column(as_vector(Struct(options).InitialTemperature) * share(as_vector(Struct(values).k)))

    return builtin(named(cool, name, f"{name}(optimValues, options): a TemperatureFcn, InitialTemperature {formula}."))


def _plotter(name: str, field: str, heading: str) -> Builtin:
    def show(options: Any, values: Any, flag: Any) -> None:
        heights = as_vector(Struct(values)[field])
        figure()
        if field.endswith("history"):
            plot(np.arange(float(len(heights))), heights, ".")
        else:
            bar(row(heights))
        title(heading)

    doc = f"saoptimset('PlotFcns', @{name}): the {heading.lower()}, drawn when the search ends."
    return builtin(named(show, name, doc), effects=["figures"])


annealingfast = _stepper("annealingfast", 1, "the temperature")
annealingboltz = _stepper("annealingboltz", 0.5, "the root of the temperature")
temperatureexp = _cooler("temperatureexp", lambda k: 0.95**k, "* 0.95^k")
temperaturefast = _cooler("temperaturefast", lambda k: 1 / k, "/ k")
temperatureboltz = _cooler("temperatureboltz", lambda k: 1 / np.log(k), "/ log(k)")
saplotbestf = _plotter("saplotbestf", "besthistory", "Best value")
saplotf = _plotter("saplotf", "history", "Current value")
saplotbestx = _plotter("saplotbestx", "bestx", "Best point")
saplotx = _plotter("saplotx", "x", "Current point")
saplottemperature = _plotter("saplottemperature", "temperature", "Current temperature")


@builtin(effects=["random"], returns="bool")
def acceptancesa(values: Any, new_x: Any, new_value: Any) -> bool:
    """acceptancesa(optimValues, x, value): a better point is accepted, and a worse one by 1 / (1 + exp(rise / T))."""
    rise = as_number(new_value, "the value") - Struct(values).fval
    return bool(rise < 0 or draw() < 1 / (1 + np.exp(rise / as_vector(values.temperature).max())))


class _Annealing(Search):
    def __init__(self, function: Any, start: Any, bounds: tuple[Any, Any], options: Any) -> None:
        refuse_settings("simulannealbnd", settings_in(options), [key for key in NAMES if key not in ANNEALING])
        count = len(as_vector(start))
        usual = {"rounds": math.inf, "calls": 3000 * count, "patience": 500 * count, "interval": 10, "reanneal": 100}
        steps = {"cool": temperatureexp, "anneal": annealingfast, "accept": acceptancesa}
        super().__init__(function, count, bounds, options, size=2, temperature=100, **usual, **steps)
        self.first = as_vector(self.given["temperature"]) * np.ones(count)
        if not (count and (self.first > 0).all()):
            raise InvalidValueError("simulannealbnd needs a starting point, and a positive InitialTemperature")
        self.options.InitialTemperature = column(self.first)
        self.problem = Struct(
            objective=function, x0=start, nvar=float(count), lb=column(self.low), ub=column(self.high)
        )
        x = shaped_as(as_vector(start).clip(self.low, self.high), start)
        value, heat = self._value(x), column(self.first)
        self.now = Struct(x=x, fval=value, bestx=x, bestfval=value, temperature=heat, k=column(np.ones(count)))

    def _value(self, x: Any) -> float:
        self.calls += 1
        value = as_number(self.function(x), "the objective's value")
        return math.inf if math.isnan(value) else value

    def _apply(self, key: str, *arguments: Any) -> Any:
        function, parameters = with_parameters(self.given[key])
        return call(function, self.now, *arguments, *parameters)

    def _step(self) -> bool:
        now, x = self.now, self._apply("anneal", self.problem)
        value = self._value(x)
        if is_accepted := bool(as_number(self._apply("accept", x, value), "AcceptanceFcn's answer")):
            now.x, now.fval = x, value
        if value < now.bestfval:
            now.bestx, now.bestfval = x, value
        now.k = now.k + 1
        now.temperature = self._apply("cool", self.options)
        return is_accepted

    def _reanneal(self) -> None:
        """Heat again, and most the variables that the objective is most sensitive to."""
        now, x = self.now, as_vector(self.now.x)
        steps = _DIFFERENCE_STEP * np.maximum(abs(x), 1)
        steps = np.where(x + steps > self.high, -steps, steps)
        values = [self._value(shaped_as(each.clip(self.low, self.high), now.x)) for each in x + np.diag(steps)]
        widths = np.where(np.isfinite(self.high - self.low), self.high - self.low, 1)
        slopes: AnyArray = abs((np.array(values) - now.fval) / steps) * widths
        k = np.log(self.first / as_vector(now.temperature) * slopes.max() / slopes)
        now.k = column(np.where(np.isfinite(k), k, as_vector(now.k)).clip(2, _LARGEST_EXPONENT))
        now.temperature = self._apply("cool", self.options)

    def _listen(self, flag: str) -> bool:
        now, stops = self.now, []
        for function, parameters in listed_functions(self.given["outputs"]):
            stop, options, is_changed = several_outputs(function, (self.options, now, flag, *parameters), 3)
            stops.append(stop)
            if as_number(is_changed, "optchanged"):
                self.options, self.given = options, self.given | settings_in(options)
        for function, parameters in listed_functions(self.given["plots"]):
            if not declaration(function):
                if flag != "iter" or not now.iteration % self.number("plot_interval"):
                    stops.append(call(function, self.options, now, flag, *parameters))
            elif flag == "done":  # Our own draw once, from the whole history.
                shown = Struct(now, besthistory=row(self.best), history=row(self.means))
                call(function, self.options, shown, flag, nargout=0)
        return any(as_vector(each).any() for each in stops)

    def _ending(self, is_stopped: bool) -> tuple[float, str] | None:
        patience, best = self.number("patience"), self.now.bestfval
        change = (self.best[-1 - int(patience)] - best) / patience if self.done >= patience else math.inf
        stops = [
            (is_stopped, -1.0, "an output or plot function asked to stop"),
            (best <= self.number("goal"), 5.0, "the objective reached its limit"),
            (change < self.number("tolerance"), 1.0, "the best value stopped changing"),
            (self.done >= min(self.number("rounds"), current_runtime().most_iterations), 0.0, "MaxIter was reached"),
            (self.calls >= self.number("calls"), 0.0, "MaxFunEvals was reached"),
            (time.monotonic() - self.started > self.number("seconds"), -5.0, "the time limit was reached"),
        ]
        return next(((flag, reason) for holds, flag, reason in stops if holds), None)

    def anneal(self) -> Outputs:
        now, accepted = self.now, 0
        if self.display == "iter":
            print(f"\n{'Iteration':>10}{'f-count':>10}{'Best f(x)':>16}{'Current f(x)':>16}{'Temperature':>16}")
        while True:
            self.best.append(now.bestfval)
            self.means.append(now.fval)
            now.iteration, now.funccount = float(self.done), float(self.calls)
            if self.display == "iter" and not self.done % max(self.number("interval"), 1):
                print(f"{self.done:10}{self.calls:10}{now.bestfval:16g}{now.fval:16g}{np.mean(now.temperature):16g}")
            if ending := self._ending(self._listen("iter" if self.done else "init")):
                break
            accepted += self._step()
            if accepted >= self.number("reanneal"):
                accepted = 0
                self._reanneal()
        self._listen("done")
        (x, value), (flag, reason) = self.polished(now.bestx, now.bestfval), ending
        output = Struct(iterations=self.done, funccount=self.calls, message=f"Optimization ended: {reason}.")
        output.temperature, output.totaltime = now.temperature, time.monotonic() - self.started
        if self.display in ("iter", "final") or (self.display == "notify" and flag <= 0):
            print(output.message)
        return x, value, flag, output


@builtin(outputs="several", effects=["calls", "random", "figures"])
def simulannealbnd(function: Any, start: Any, lower: Any = (), upper: Any = (), options: Any = None) -> Outputs:
    """[x, value, flag, output] = simulannealbnd(f, x0, lb, ub, options): a minimum, by simulated annealing.

    Of the options (see saoptimset), 'Display' is 'off' unless it is given, and the built-in plots are drawn at the end.
    """
    return _Annealing(function, start, (lower, upper), options).anneal()
