"""bayesopt: the least of a costly function, by a Gaussian process of its values (Snoek and others 2012)."""

import itertools
import math
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.statistical_plots import name_axes
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.learners.observations import label_texts
from nntoolbox.matlab.learners.stored_models import StoredModel
from nntoolbox.matlab.mathematics.solver_options import as_function
from nntoolbox.matlab.numeric_arguments import as_switch, as_vector, column, row
from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.state import current_runtime
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.table import Table, name_list
from nntoolbox.values.texts import row_cell

__all__ = ["bayesopt", "optimizableVariable"]

_CANDIDATES = 2000
_NEAR = 0.05  # How far from the best point half of the candidates lie, as a share of each range.
_ACQUISITIONS = (
    "expected-improvement", "expected-improvement-plus", "expected-improvement-per-second",
    "expected-improvement-per-second-plus", "lower-confidence-bound", "probability-of-improvement",
)  # fmt: skip
_CRITERIA = ("min-visited-upper-confidence-interval", "min-observed", "min-visited-mean")
_UPPER_BOUND = 2.326  # Deviations, for MATLAB's alpha of 0.01.


@builtin
def optimizableVariable(
    name: Any, span: Any, *, Type: Any = None, Transform: Any = "none", Optimize: Any = True
) -> Any:
    """optimizableVariable(name, [low high] | {choices}, 'Type', 'real' | 'integer', 'Transform', 'log'): for bayesopt.

    It is a struct here. One whose 'Optimize' is false is left out of the search.
    """
    is_numeric = isinstance(span, np.ndarray) or (isinstance(span, list) and not isinstance(span[0], str))
    kinds = ("real", "integer") if is_numeric else ("categorical",)
    return Struct(
        Name=as_text(name, "the name"),
        Range=row(as_vector(span)) if is_numeric else row_cell(name_list(span, "the choices")),
        Type=as_choice(Type or kinds[0], "for this range, Type", kinds),
        Transform=as_choice(Transform, "Transform", ("none", "log")),
        Optimize=as_switch(Optimize, "Optimize"),
    )


class Space:
    """The variables. A point is a row with a number for each: its value, or its choice counted from 1."""

    def __init__(self, variables: Any) -> None:
        listed = list(variables) if isinstance(variables, StructArray | list) else [variables]
        if not all(isinstance(each, Struct) and "Range" in each for each in listed):
            raise InvalidTypeError(f"the variables must come from optimizableVariable, not {describe(variables)}")
        used = [each for each in listed if each.Optimize]
        self.names = [each.Name for each in used]
        self.choices = [name_list(each.Range, "Range") if each.Type == "categorical" else [] for each in used]
        ends = [[1, len(own)] if own else as_vector(each.Range) for each, own in zip(used, self.choices)]
        self.is_log = np.array([each.Transform == "log" for each in used])
        if not used or any(len(each) != 2 or each[0] > each[1] for each in ends):
            raise InvalidValueError("the search needs a variable, and each needs a range [low high]")
        self.ends, self.is_whole = np.array(ends, float).T, np.array([each.Type != "real" for each in used])
        self.low, self.high = self._warped(self.ends + np.outer([-0.5, 0.5], self.is_whole))
        if not np.isfinite(self.high - self.low).all():
            raise InvalidValueError("each range must be finite, and above 0 for the 'log' transform")

    def _warped(self, points: AnyArray) -> AnyArray:
        return np.where(self.is_log, np.log(points), points)

    def at_shares(self, shares: AnyArray) -> AnyArray:
        points = self.low + shares * (self.high - self.low)
        points = np.where(self.is_log, np.exp(points), points)
        return np.asarray(np.where(self.is_whole, points.round(), points).clip(*self.ends))

    def shares(self, points: AnyArray) -> AnyArray:
        return np.asarray((self._warped(points) - self.low) / np.maximum(self.high - self.low, 1e-300))

    def features(self, points: AnyArray) -> AnyArray:
        """For the Gaussian process: choices have no order, so each has a column."""
        parts = zip(points.T[..., None], self.shares(points).T[..., None], self.choices)
        return np.hstack([values == np.arange(len(own)) + 1 if own else shares for values, shares, own in parts])

    def drawn(self, count: int) -> AnyArray:
        return np.reshape(current_session().stream.uniform(count * len(self.names)), (count, -1))

    def grid(self, divisions: int) -> AnyArray:
        lines = self.at_shares(np.linspace(0, 1, max(divisions, *map(len, self.choices)))[:, None]).T
        points = np.array(list(itertools.product(*map(np.unique, lines))))
        return np.asarray(points[current_session().stream.permutation(len(points))])

    def table(self, points: AnyArray) -> Table:
        def variable(values: AnyArray, own: list[str]) -> Any:
            return Categorical(values, own) if own else column(values)

        return Table(list(map(variable, points.T[..., None].copy(), self.choices)), self.names)

    def points(self, table: Any) -> AnyArray:
        if not isinstance(table, Table):
            raise InvalidTypeError(f"InitialX must be a table with a column for each variable, not {describe(table)}")
        given = zip(map(table.matlab_field, self.names), self.choices)
        columns = [[own.index(x) + 1 for x in label_texts(each)] if own else as_vector(each) for each, own in given]
        return np.column_stack(columns).astype(float)


def _forecast(space: Space, points: AnyArray, values: AnyArray, is_exact: bool) -> Callable[[AnyArray], Any]:
    """The mean and deviation that the values so far suggest at other points. A failure counts as the worst value."""
    processes = import_extra("sklearn.gaussian_process", "sklearn")
    x, kernels = space.features(points), processes.kernels
    y = np.where(np.isfinite(values), values, values[np.isfinite(values)].max(initial=0))
    kernel = kernels.ConstantKernel(1, (1e-2, 1e3)) * kernels.Matern(np.full(x.shape[1], 0.5), (0.03, 30), nu=2.5)
    noise = kernels.WhiteKernel(1e-6, "fixed") if is_exact else kernels.WhiteKernel(1e-2, (1e-6, 1))
    with warnings.catch_warnings(action="ignore"):  # A length at its bound is no fault.
        model = processes.GaussianProcessRegressor(kernel + noise, normalize_y=True).fit(x, y)
    scatter = model.kernel_.k2.noise_level * y.var()

    def forecast(others: AnyArray) -> tuple[AnyArray, AnyArray]:
        mean, deviation = model.predict(space.features(others), return_std=True)
        return mean, np.sqrt(np.maximum(deviation**2 - scatter, 1e-12 * y.var() + 1e-300))

    return forecast


def _promise(acquisition: str, mean: AnyArray, deviation: AnyArray, least: float) -> Any:
    from scipy.stats import norm

    z = (least - mean) / deviation
    if acquisition.startswith("expected"):
        return deviation * (z * norm.cdf(z) + norm.pdf(z))
    return z if acquisition.startswith("probability") else 2 * deviation - mean


class BayesianOptimization(StoredModel):
    matlab_class = "BayesianOptimization"
    methods: ClassVar[tuple[str, ...]] = ("bestPoint",)
    shown: ClassVar[tuple[str, ...]] = ("MinObjective", "NumObjectiveEvaluations", "TotalElapsedTime")

    def __init__(
        self, tried: Table, values: AnyArray, seconds: AnyArray, means: AnyArray, deviations: AnyArray
    ) -> None:
        self.tried, self.values, self.seconds, self.means, self.deviations = tried, values, seconds, means, deviations

    @builtin(outputs="several")
    def bestPoint(self, *, Criterion: Any = _CRITERIA[0]) -> Outputs:
        """[x, value, iteration] = bestPoint(results, 'Criterion', c): the best of the points that were tried."""
        merits = dict(zip(_CRITERIA, (self.means + _UPPER_BOUND * self.deviations, self.values, self.means)))
        merit = merits[as_choice(Criterion, "Criterion", _CRITERIA)]
        at = int(np.where(np.isfinite(self.values), merit, np.inf).argmin())
        return self.tried.matlab_index(at + 1, ":"), float(merit[at]), at + 1

    XAtMinObjective = property(lambda self: self.bestPoint(Criterion="min-observed", nargout=1))
    XAtMinEstimatedObjective = property(lambda self: self.bestPoint(nargout=1))
    MinObjective = property(lambda self: float(np.fmin.reduce(self.values)))
    MinEstimatedObjective = property(lambda self: float(self.means[self.bestPoint(nargout=3)[2] - 1]))
    NumObjectiveEvaluations = property(lambda self: len(self.values))
    XTrace = property(lambda self: self.tried.copy())
    ObjectiveTrace = property(lambda self: column(self.values.copy()))
    ObjectiveMinimumTrace = property(lambda self: column(np.fmin.accumulate(self.values)))
    ObjectiveEvaluationTimeTrace = property(lambda self: column(self.seconds.copy()))
    TotalElapsedTime = property(lambda self: float(self.seconds.sum()))

    @property
    def IndexOfMinimumTrace(self) -> Any:
        values = np.nan_to_num(self.values, nan=np.inf)
        return column([values[: at + 1].argmin() + 1.0 for at in range(len(values))])


class Trials:
    """One search: the points that were tried, and their values."""

    def __init__(self, objective: Callable[[Table], Any], space: Space, is_exact: bool = False) -> None:
        self.objective, self.space, self.is_exact = objective, space, is_exact
        self.points, self.values = np.empty((0, len(space.names))), np.empty(0)
        self.is_allowed: Callable[[Table], Any] | None = None

    def _feasible(self, shares: AnyArray) -> AnyArray:
        points = self.space.at_shares(shares)
        if self.is_allowed:
            points = points[as_vector(self.is_allowed(self.space.table(points))) != 0]
        if not len(points):
            raise InvalidValueError("XConstraintFcn allows none of the points that were drawn")
        return points

    def proposals(self, acquisition: Any = _ACQUISITIONS[0], seeds: int = 4) -> Iterator[AnyArray]:
        """Random points, and then each time the one that promises most."""
        space, acquisition = self.space, as_choice(acquisition, "AcquisitionFunctionName", _ACQUISITIONS)
        while len(self.values) < seeds or not np.isfinite(self.values).any():
            yield self._feasible(space.drawn(_CANDIDATES if self.is_allowed else 1))[0]
        while True:
            forecast, shares = _forecast(space, self.points, self.values, self.is_exact), space.drawn(_CANDIDATES)
            visited = forecast(self.points)[0]
            shares[::2] = space.shares(self.points[visited.argmin()]) + _NEAR * (2 * shares[::2] - 1)
            points = self._feasible(shares.clip(0, 1))
            is_new = ~(points[:, None] == self.points).all(2).any(1)
            if self.is_exact and not is_new.any():
                return
            points = points[is_new] if is_new.any() else points
            mean, deviation = forecast(points)
            yield points[_promise(acquisition, mean, deviation, visited.min()).argmax()]

    def run(self, proposals: Any, most: Any, most_seconds: Any, is_verbose: bool) -> BayesianOptimization:
        count = min(as_number(most, "MaxObjectiveEvaluations"), current_runtime().most_iterations)
        end, seconds = time.monotonic() + as_number(most_seconds, "MaxTime"), []
        if is_verbose:
            print("".join(f"{each:>16}" for each in ("Iter", "Objective", "BestSoFar", *self.space.names)))
        for point in proposals:
            start = time.monotonic()
            value = as_number(self.objective(self.space.table(point[None])), "the objective's value")
            self.points, self.values = np.vstack([self.points, point]), np.append(self.values, value)
            seconds.append(time.monotonic() - start)
            if is_verbose:
                shown = [own[int(x) - 1] if own else f"{x:.5g}" for x, own in zip(point, self.space.choices)]
                progress = f"{len(seconds):16}{value:16.5g}{np.fmin.reduce(self.values):16.5g}"
                print(progress + "".join(f"{each:>16}" for each in shown))
            if len(seconds) >= count or time.monotonic() > end:
                break
        estimates = _forecast(self.space, self.points, self.values, self.is_exact)(self.points)
        return BayesianOptimization(self.space.table(self.points), self.values, np.array(seconds), *estimates)


@builtin(effects=["random", "calls", "figures"])
def bayesopt(
    function: Any,
    variables: Any,
    *,
    MaxObjectiveEvaluations: Any = 30,
    MaxTime: Any = math.inf,
    NumSeedPoints: Any = 4,
    InitialX: Any = None,
    XConstraintFcn: Any = None,
    IsObjectiveDeterministic: Any = False,
    AcquisitionFunctionName: Any = _ACQUISITIONS[0],
    ExplorationRatio: Any = 0.5,
    Verbose: Any = 1,
    PlotFcn: Any = "all",
    UseParallel: Any = False,
) -> BayesianOptimization:
    """results = bayesopt(f, variables, 'Name', value): the least f(x), for a table's row x of optimizableVariables.

    Read results with bestPoint, or as XAtMinObjective, MinObjective, XTrace, ObjectiveTrace and ObjectiveMinimumTrace.

    Options
    -------
    MaxObjectiveEvaluations, MaxTime, NumSeedPoints, InitialX, XConstraintFcn, IsObjectiveDeterministic, Verbose and
    AcquisitionFunctionName, whose 'plus' and 'per-second' forms are the plain one here. Any PlotFcn but [] draws the
    least value so far, at the end. ExplorationRatio and UseParallel change nothing.
    """
    trials = Trials(as_function(function), Space(variables), as_switch(IsObjectiveDeterministic, "the option"))
    trials.is_allowed = None if is_empty(XConstraintFcn) else as_function(XConstraintFcn)
    first: Any = [] if InitialX is None else trials.space.points(InitialX)
    later = trials.proposals(AcquisitionFunctionName, as_count(NumSeedPoints, "NumSeedPoints", 1))
    results = trials.run(itertools.chain(first, later), MaxObjectiveEvaluations, MaxTime, as_switch(Verbose, "Verbose"))
    if not is_empty(PlotFcn):
        figure()
        name_axes(
            plot(results.ObjectiveMinimumTrace, ".-").parent, XLabel="Function evaluations", YLabel="Min objective"
        )
    return results
