"""The objective along one direction, which is all that a line search sees."""

from collections.abc import Callable
from functools import cached_property
from math import inf, isfinite, sqrt

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm

LEAST_WIDTH = 1e-12  # Of a bracket, as a share of the step. Rounding hides anything narrower.
_MOST_MISFIT = 0.01  # Of a parabola, as a share of the fall that the first slope promises.
_LEAST_FALL = 1e-9  # As a share of the value. A smaller one may be rounding's.


class Point:
    """A trial step. Its gradient is computed only when asked for, and then serves the next epoch too."""

    def __init__(self, objective: Objective, direction: Array, step: float, weights: Array, value: float):
        self._objective, self._direction = objective, direction
        self.step, self.weights = step, weights
        self.value = value if isfinite(value) else inf

    @cached_property
    def gradient(self) -> Array:
        return self._objective.gradient(self.weights)

    @cached_property
    def slope(self) -> float:
        return float(self.gradient.dot(self._direction))


class Line:
    """`last_step` and `last_drop` are the previous epoch's step and fall in value; 0 where not to be used."""

    def __init__(
        self,
        objective: Objective,
        start: tuple[Array, float, Array],
        direction: Array,
        last_step: float,
        last_drop: float,
    ) -> None:
        self._objective, self._direction = objective, direction
        self.last_step, self.last_drop = last_step, last_drop
        self.length = norm(direction)
        self.full_step = 1.0  # What a Newton method would take.
        self.follows_parabola = False  # Whether the previous epoch's line was one.
        weights, value, gradient = start
        self.start = Point(objective, direction, 0.0, weights, value)
        self.start.gradient = gradient

    def at(self, step: float) -> Point:
        weights = self.start.weights + step * self._direction
        return Point(self._objective, self._direction, step, weights, self._objective.value(weights))

    def with_slope_at(self, step: float) -> Point:
        """As `at`, where the slope is likely to be wanted: one pass over the data for both is quicker than two."""
        weights = self.start.weights + step * self._direction
        value, gradient = self._objective.value_and_gradient(weights)
        point = Point(self._objective, self._direction, step, weights, value)
        point.gradient = gradient
        return point

    def is_parabola_to(self, point: Point) -> bool:
        """Whether one parabola has the values and the slopes at both ends."""
        promised = -self.start.slope * point.step
        misfit = point.value - self.start.value - point.step * (self.start.slope + point.slope) / 2
        return promised > _LEAST_FALL * abs(self.start.value) and abs(misfit) < _MOST_MISFIT * promised

    def is_low(self, point: Point, share: float) -> bool:
        """Armijo's condition: the value fell by `share` of what the first slope promised."""
        return point.value <= self.start.value + share * point.step * self.start.slope

    def step_for_last_drop(self) -> float:
        """The minimum of a parabola that falls as far as the previous epoch did."""
        return 2 * self.last_drop / -self.start.slope


LineSearch = Callable[[Line, Options], Point]


def cubic_minimum(a: Point, b: Point) -> float:
    """The minimiser of the cubic with both points' values and slopes; their midpoint if it has none."""
    width = b.step - a.step
    z = 3 * (a.value - b.value) / width + a.slope + b.slope
    discriminant = z * z - a.slope * b.slope
    if 0 <= discriminant < inf:
        root = sqrt(discriminant)
        if denominator := b.slope - a.slope + 2 * root:
            return b.step - width * (b.slope + root - z) / denominator
    return a.step + width / 2
