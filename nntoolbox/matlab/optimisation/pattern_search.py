"""patternsearch: a minimum without derivatives, by polling each axis both ways on a mesh that adapts."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.mathematics.solver_options import as_function
from nntoolbox.matlab.numeric_arguments import as_vector, shaped_as
from nntoolbox.matlab.optimisation.genetic import Genetic
from nntoolbox.matlab.optimisation.search_options import NAMES, PATTERN, refuse_settings, settings_in
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.struct import Struct

__all__ = ["patternsearch"]


@builtin(outputs="several", effects=["calls"])
def patternsearch(function: Any, start: Any, *more: Any) -> Outputs:
    """[x, value, flag, output] = patternsearch(f, x0, A, b, [], [], lb, ub, nonlcon, options): a local minimum.

    The mesh doubles after a poll that finds a better point, and else halves. It may stall at a constraint that is not
    a bound. The options, from optimoptions or psoptimset, are InitialMeshSize, MeshTolerance, MaxIterations,
    MaxFunctionEvaluations, ConstraintTolerance and Display.
    """
    options, limits = (more[-1], more[:-1]) if more and isinstance(more[-1], Struct) else (None, more)
    refuse_settings("patternsearch", settings_in(options), [key for key in NAMES if key not in PATTERN])
    if not all(map(is_empty, limits[2:4])):
        raise UnsupportedError("patternsearch takes no equality constraints here; eliminate a variable, or use fmincon")
    count = np.size(start)
    objective = as_function(function)
    problem = Genetic(lambda x: objective(shaped_as(x, start)), count, limits, options)  # It knows the constraints.
    problem.given = {"mesh": 1, "least_mesh": 1e-6, "calls": 2000 * count} | problem.given

    def merit(x: Any) -> tuple[float, float]:
        excess = float(problem.excesses(x[None])[0])
        return excess, math.inf if excess else float(problem.scores(x[None])[0])

    x, mesh, rounds = as_vector(start).clip(problem.low, problem.high), problem.number("mesh"), 0
    best, most_rounds = merit(x), min(problem.number("rounds"), current_runtime().most_iterations)
    while mesh >= problem.number("least_mesh") and rounds < most_rounds and problem.calls < problem.number("calls"):
        polled = x + mesh * np.vstack([np.eye(count), -np.eye(count)])
        for point in polled[((polled >= problem.low) & (polled <= problem.high)).all(1)]:
            if (found := merit(point)) < best:
                x, best, mesh = point, found, 2 * mesh
                break
        else:
            mesh /= 2
        rounds += 1
        if problem.display == "iter":
            print(f"{rounds:6}{problem.calls:12}{best[1]:16g}{mesh:16g}")
    flag = -2.0 if best[0] else float(mesh < problem.number("least_mesh"))
    reason = {-2: "no feasible point was found", 0: "a limit was reached", 1: "the mesh is below MeshTolerance"}[
        int(flag)
    ]
    if problem.display in ("iter", "final"):
        print(f"Optimization ended: {reason}.")
    return shaped_as(x, start), best[1], flag, Struct(iterations=rounds, funccount=problem.calls, meshsize=mesh)
