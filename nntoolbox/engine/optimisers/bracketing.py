"""Line searches that first bracket a minimum and then narrow the bracket."""

from math import sqrt

from nntoolbox.engine.optimisers import Options
from nntoolbox.engine.optimisers.line import LEAST_WIDTH, Line, Point, cubic_minimum

_GOLDEN_SHARE = (3 - sqrt(5)) / 2
_MOST_TRIALS = 60
_GOOD_SHRINKAGE = 0.7  # A parabola that leaves more of the bracket is followed by a golden section.


def charalambous(line: Line, options: Options) -> Point:
    """Charalambous, "Conjugate gradient algorithm for efficient training of artificial neural networks", 1992.

    Along the line φ(t), a step is acceptable when φ(t) ≤ φ(0) + `alpha` t φ′(0) and |φ′(t)| ≤ `beta` |φ′(0)|. The
    first trial is extended to 3t, 10t ... until it is acceptable or a minimum lies between `near` and `far`. Cubic
    interpolation then narrows that bracket, with trials kept the share `gama` of it away from its ends.
    """

    def is_acceptable(point: Point) -> bool:
        return line.is_low(point, options["alpha"]) and abs(point.slope) <= -options["beta"] * line.start.slope

    longest = options["bmax"] / min(line.length, 1.0)
    near = line.start
    far = line.with_slope_at(min(max(line.step_for_last_drop(), line.last_step, options["delta"]), longest))
    while not is_acceptable(far) and far.slope < 0 and far.value < near.value:
        if far.step >= longest:
            return far
        near, far = far, line.with_slope_at(min(3 * far.step + near.step, longest))
    if is_acceptable(far):
        return far
    for _ in range(_MOST_TRIALS):
        width = far.step - near.step
        if width <= LEAST_WIDTH * far.step or (near.step and width < _tolerance(line, options, near)):
            break
        margin = options["gama"] * width
        point = line.with_slope_at(min(max(cubic_minimum(near, far), near.step + margin), far.step - margin))
        if is_acceptable(point):
            return point
        if point.slope < 0 and point.value < near.value:
            near = point
        else:
            far = point
    return far if far.value < near.value else near


def golden_section(line: Line, options: Options) -> Point:
    """Narrows by a fixed ratio, with no slopes."""
    return _narrow(line, options, uses_parabolas=False)


def brent(line: Line, options: Options) -> Point:
    """Brent 1973: parabolas through three points, and golden section when they gain too little."""
    return _narrow(line, options, uses_parabolas=True)


def hybrid(line: Line, options: Options) -> Point:
    """Scales 1985: cubic interpolation, and bisection when it gains too little."""
    near, best, far = _bracket(line, options)
    if best is near or best is far:
        return best
    tolerance = _tolerance(line, options, best)
    near, far = (best, far) if best.slope < 0 else (near, best)
    bisects = False
    for _ in range(_MOST_TRIALS):
        width = far.step - near.step
        if width <= tolerance:
            break
        step = near.step + width / 2 if bisects else cubic_minimum(near, far)
        point = line.with_slope_at(min(max(step, near.step + tolerance / 2), far.step - tolerance / 2))
        best = point if point.value < best.value else best
        near, far = (point, far) if point.slope < 0 and point.value <= near.value else (near, point)
        bisects = far.step - near.step > width / 2 and not bisects
    return best


def _tolerance(line: Line, options: Options, best: Point) -> float:
    return float(min(line.last_step or options["delta"], best.step) / options["scale_tol"])


def _bracket(line: Line, options: Options) -> tuple[Point, Point, Point]:
    """Three points with the lowest in the middle. It is an end too when there is no minimum in reach."""
    longest = options["bmax"] / min(line.length, 1.0)
    near, middle = line.start, line.at(min(line.last_step or options["delta"], longest))
    if middle.value >= near.value:
        for _ in range(_MOST_TRIALS):
            middle, far = line.at(middle.step * _GOLDEN_SHARE), middle
            if middle.value < near.value:
                return near, middle, far
        return near, near, middle
    while middle.step < longest:
        far = line.at(min(2 * middle.step, longest))
        if far.value >= middle.value:
            return near, middle, far
        near, middle = middle, far
    return near, middle, middle


def _narrow(line: Line, options: Options, uses_parabolas: bool) -> Point:
    near, best, far = _bracket(line, options)
    if best is near or best is far:
        return best
    tolerance = _tolerance(line, options, best)
    tries_parabola = uses_parabolas
    for _ in range(_MOST_TRIALS):
        left, right = best.step - near.step, far.step - best.step
        if left + right <= tolerance:
            break
        move = _GOLDEN_SHARE * (right if right > left else -left)
        rise_left, rise_right = (near.value - best.value) * right, (far.value - best.value) * left
        if tries_parabola and rise_left + rise_right > 0:
            vertex = (rise_left * right - rise_right * left) / (2 * (rise_left + rise_right))
            if -left < vertex < right:
                move = vertex if abs(vertex) > tolerance / 3 else tolerance / (3 if right > left else -3)
        point = line.at(best.step + move)
        if point.value < best.value:
            near, best, far = (best, point, far) if move > 0 else (near, point, best)
        else:
            near, far = (near, point) if move > 0 else (point, far)
        tries_parabola = uses_parabolas and (
            not tries_parabola or far.step - near.step < _GOOD_SHRINKAGE * (left + right)
        )
    return best
