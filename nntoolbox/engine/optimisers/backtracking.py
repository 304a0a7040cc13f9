"""The backtracking line search, with the departures that MATLAB's runs show.

Dennis and Schnabel, "Numerical Methods for Unconstrained Optimization and Nonlinear Equations", 1983, A6.3.1mod.
Along the line f(λ), where λ is a point's `step`, it looks for f(λ) ≤ f(0) + α λ f′(0) and f′(λ) ≥ β f′(0). A step
that is too high is shortened to the minimum of a parabola, or later a cubic, but to between l (`low_lim`) and u
(`up_lim`) times its length. One that is too steep is doubled, and then narrowed down.

Late in training the steps are short, f is a parabola, and most trials only show that the step must be doubled again.
`_leap` leaves out those that the values and slopes on both sides clearly decide, so it ends where doubling would.
"""

from math import inf, sqrt

from nntoolbox.engine.optimisers import Options
from nntoolbox.engine.optimisers.line import LEAST_WIDTH, Line, Point

_MOST_TRIALS = 200
_LEAST_SHARE, _MOST_SHARE = 0.2, 0.99  # Of the way from a step that is too steep to one that is too high.
_MARGIN = 0.1  # Of the first slope: how clearly a trial must be too steep, if it is to be left out.


def backtracking(line: Line, options: Options) -> Point:
    """A step that is low enough and, if one can be found, flat enough. The start means failure."""
    longest = options["max_step"] / line.length
    shortest = options["min_step"] / line.length
    alpha, least_slope = options["alpha"], options["beta"] * line.start.slope
    first = min(max(line.full_step, line.step_for_last_drop()), longest)
    tried: dict[float, Point] = {}
    point, too_far = _leap(line, first, longest, options, tried) or line.with_slope_at(first), None
    for _ in range(_MOST_TRIALS):
        if line.is_low(point, alpha):
            break
        if point.step < shortest:
            return line.start
        step = max(_backtrack(line.start, point, too_far, options["up_lim"]), options["low_lim"] * point.step)
        point, too_far = line.at(step), point
    else:
        return line.start
    while too_far is None and point.slope < least_slope and point.step < longest:
        step = min(2 * point.step, longest)
        longer = tried.get(step) or line.with_slope_at(step)
        if line.is_low(longer, alpha):
            point = longer
        else:
            too_far = longer
    while too_far is not None and point.slope < least_slope:
        width = too_far.step - point.step
        if width <= max(shortest, LEAST_WIDTH * point.step):
            break
        bend = 2 * (too_far.value - point.value - point.slope * width)
        share = -point.slope * width / bend if bend > 0 else 0.5
        between = line.with_slope_at(point.step + width * min(max(share, _LEAST_SHARE), _MOST_SHARE))
        if line.is_low(between, alpha):
            point = between
        elif between.slope >= least_slope:
            break
        else:
            too_far = between
    return point


def _leap(line: Line, first: float, longest: float, options: Options, tried: dict[float, Point]) -> Point | None:
    """A point that doubling `first` would come to, found with fewer trials, which go into `tried`. None if in doubt.

    A point's flattening is the share of the first slope that it has lost. On a parabola it grows as the step does.
    """
    step, start, enough = 2 * first, line.start, 1 - options["beta"]
    if not line.follows_parabola or step > min(line.last_step, longest) or options["alpha"] > options["beta"]:
        return None
    # A value alone, at half the cost, tells about where the doubling will end.
    tried[step] = probe = line.at(step)
    flattening = 2 * (1 - (probe.value - start.value) / (start.slope * step))
    if not 0 < flattening / 2 < enough - _MARGIN:
        return None
    while flattening < enough and 2 * step <= longest:
        step, flattening = 2 * step, 2 * flattening
    while True:
        tried[step] = point = tried.get(step) or line.with_slope_at(step)
        flattening = 1 - point.slope / start.slope
        if not (flattening > 0 and line.is_parabola_to(point)):
            return None
        if flattening / 2 < enough - _MARGIN and line.is_low(point, options["alpha"]):
            return point  # The trial half way is clearly too steep, and so is each shorter one.
        if (step := step / 2) == first:
            return None


def _backtrack(start: Point, last: Point, before: Point | None, most_share: float) -> float:
    slope = start.slope
    if last.value == inf or (before is not None and before.value == inf):
        return 0.0
    if before is None:
        # The parabola's formula for a step of 1, which MATLAB uses unchanged for longer steps.
        bend = 2 * (last.value - start.value - slope)
        return -slope / bend if 0 < -slope < bend * last.step else most_share * last.step
    excess, excess_before = ((p.value - start.value - slope * p.step) / p.step / p.step for p in (last, before))
    cubic = (excess - excess_before) / (last.step - before.step)
    square = (last.step * excess_before - before.step * excess) / (last.step - before.step)
    discriminant = square * square - 3 * cubic * slope
    denominator = square + sqrt(discriminant) if discriminant >= 0 else 0.0
    return min(-slope / denominator if denominator > 0 else inf, most_share * last.step)
