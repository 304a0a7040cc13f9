"""Zeros, minima and least-squares fits, by SciPy's solvers. They print only what 'Display' asks for."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.mathematics.solver_options import SOLVER_OPTIONS, as_function, given_options
from nntoolbox.matlab.numeric_arguments import Builtin, as_float, as_switch, as_vector, column, shaped_as
from nntoolbox.matlab.optimisation.interior_point import interior_solution
from nntoolbox.matlab.optimisation.quadratic_programs import as_program, balanced, why_unsolvable
from nntoolbox.matlab.optimisation.solver_log import Log
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.struct import Struct

__all__ = [
    "bintprog", "fmin", "fminbnd", "fmincon", "fmins", "fminsearch", "fminunc", "fsolve", "fzero", "intlinprog",
    "linprog", "lsqcurvefit", "lsqnonlin", "lsqnonneg", "nlinfit", "quadprog",
]  # fmt: skip


_NEWER_NAMES = {
    "MaxIterations": "MaxIter",
    "MaxFunctionEvaluations": "MaxFunEvals",
    "StepTolerance": "TolX",
    "FunctionTolerance": "TolFun",
    "OptimalityTolerance": "TolFun",
    "ConstraintTolerance": "TolCon",
}


def _settings(options: Any, **defaults: Any) -> dict[str, Any]:
    given = {_NEWER_NAMES.get(name, name): value for name, value in given_options(options, SOLVER_OPTIONS).items()}
    return {name: given.get(name, default) for name, default in defaults.items()}


def _objective(function: Any, start: Any, *extra: Any) -> Builtin:
    f = as_function(function, *extra)
    return lambda x: as_number(f(shaped_as(np.array(x), start)), "the objective's value")


def _found(log: Log, result: Any, start: Any) -> Outputs:
    log.end(result.success, result.message)
    counts = Struct(iterations=result.get("nit", 0), funcCount=result.nfev, message=str(result.message))
    return shaped_as(result.x, start), float(result.fun), float(result.success), counts


@builtin(outputs="several", effects=["calls"])
def fzero(function: Any, start: Any, options: Any = None, *extra: Any) -> Outputs:
    """[x, value, flag, output] = fzero(f, x0), fzero(f, [a b]): where f changes sign."""
    from scipy.optimize import brentq

    f, ends = _objective(function, 0, *extra), as_vector(start).tolist()
    if len(ends) == 1:
        centre, step, low, high = ends[0], abs(ends[0]) / 50 or 1 / 50, ends[0], ends[0]
        while (product := f(low) * f(high)) > 0 and math.isfinite(step):
            if centre - low > high - centre + step / 100:
                high = centre + step
            else:
                step *= math.sqrt(2)
                low = centre - step
        if not product <= 0:
            advise("fzero found no change of sign; give it an interval [a b] that has one")
            return math.nan, math.nan, -6.0, Struct(iterations=0, funcCount=0)
        ends = [low, high]
    log, least_step = Log("fzero", options), _settings(options, TolX=math.ulp(1))["TolX"]
    root, record = brentq(log.watching(f, abs), *ends, xtol=least_step, maxiter=2000, full_output=True)
    log.end(True, f"the sign changes at {root:g}.")
    return root, f(root), 1.0, Struct(iterations=record.iterations, funcCount=record.function_calls)


@builtin(outputs="several", effects=["calls"])
def fminbnd(function: Any, low: Any, high: Any, options: Any = None, *extra: Any) -> Outputs:
    """[x, value, flag, output] = fminbnd(f, a, b, options): a minimum between a and b."""
    from scipy.optimize import minimize_scalar

    given = _settings(options, TolX=1e-4, MaxIter=500)
    limits = {"xatol": given["TolX"], "maxiter": given["MaxIter"]}
    log, f = Log("fminbnd", options), _objective(function, 0, *extra)
    return _found(log, minimize_scalar(log.watching(f), bounds=(low, high), options=limits), 0)


@builtin(outputs="several", effects=["calls"])
def fminsearch(function: Any, start: Any, options: Any = None, *extra: Any) -> Outputs:
    """[x, value, flag, output] = fminsearch(f, x0, options): a minimum, by Nelder and Mead's simplex."""
    from scipy.optimize import minimize

    x0 = as_vector(start)
    given = _settings(options, TolX=1e-4, TolFun=1e-4, MaxIter=200 * len(x0), MaxFunEvals=200 * len(x0))
    limits = dict(zip(("xatol", "fatol", "maxiter", "maxfev"), given.values()))
    log, f = Log("fminsearch", options), _objective(function, start, *extra)
    return _found(log, minimize(log.watching(f), x0, (), "Nelder-Mead", options=limits), start)


@builtin(outputs="several", effects=["calls"])
def fminunc(function: Any, start: Any, options: Any = None, *extra: Any) -> Outputs:
    """[x, value, flag, output, gradient] = fminunc(f, x0, options): a minimum, by BFGS.

    With 'GradObj' on, f's second output is its gradient.
    """
    from scipy.optimize import minimize

    given = _settings(options, TolFun=1e-6, TolX=0, MaxIter=400, GradObj=False, SpecifyObjectiveGradient=False)
    limits = {"gtol": given["TolFun"], "xrtol": given["TolX"], "maxiter": given["MaxIter"]}

    def with_gradient(x: AnyArray) -> tuple[float, AnyArray]:
        value, slopes = call(function_named(function), shaped_as(x.copy(), start), *extra, nargout=2)
        return as_number(value, "the objective's value"), as_vector(slopes)

    log = Log("fminunc", options)
    if as_switch(given["GradObj"], "GradObj") or as_switch(given["SpecifyObjectiveGradient"], "the gradient"):
        result = minimize(
            log.watching(with_gradient, lambda both: both[0]), as_vector(start), (), "BFGS", True, options=limits
        )
    else:
        result = minimize(
            log.watching(_objective(function, start, *extra)), as_vector(start), (), "BFGS", "3-point", options=limits
        )
    return *_found(log, result, start), column(result.jac)


def _from_foptions(options: Any) -> Struct:
    """MATLAB 5's options are a vector, in which 0 stands for the default."""
    places = {1: "TolX", 2: "TolFun", 13: "MaxFunEvals"}
    given = {at: float(each) for at, each in enumerate(as_vector(options)) if each}
    settings = {name: given[at] for at, name in places.items() if at in given}
    return Struct(settings, Display="iter" if 0 in given else "notify")


@builtin(effects=["calls"])
def fmins(function: Any, start: Any, options: Any = (), unused: Any = None, *extra: Any) -> Any:
    """x = fmins(f, x0, options, [], p1, ...): MATLAB 5's fminsearch.

    options(1) shows the steps, (2) and (3) are the tolerances of x and f, and (14) limits the calls of f.
    """
    return fminsearch(function, start, _from_foptions(options), *extra, nargout=1)


@builtin(effects=["calls"])
def fmin(function: Any, low: Any, high: Any, options: Any = (), *extra: Any) -> Any:
    """x = fmin(f, a, b, options, p1, ...): MATLAB 5's fminbnd. options(1) shows the steps, and (2) is x's tolerance."""
    return fminbnd(function, low, high, _from_foptions(options), *extra, nargout=1)


def _bounds(count: int, lower: Any, upper: Any) -> Any:
    from scipy.optimize import Bounds

    return Bounds(
        *(
            np.full(count, end) if is_empty(each) else as_vector(each)
            for each, end in ((lower, -math.inf), (upper, math.inf))
        )
    )


def _linear_limits(
    count: int,
    a: Any = None,
    b: Any = None,
    a_equal: Any = None,
    b_equal: Any = None,
    lower: Any = None,
    upper: Any = None,
) -> dict[str, Any]:
    from scipy.optimize import LinearConstraint

    constraints = [] if is_empty(a) else [LinearConstraint(as_float(a), ub=as_vector(b))]
    if not is_empty(a_equal):
        constraints.append(LinearConstraint(as_float(a_equal), as_vector(b_equal), as_vector(b_equal)))
    return {"constraints": constraints, "bounds": _bounds(count, lower, upper)}


@builtin(outputs="several", effects=["calls"])
def fmincon(function: Any, start: Any, *limits: Any) -> Outputs:
    """[x, value, flag, output] = fmincon(f, x0, A, b, Aeq, beq, lb, ub, nonlcon, options): a constrained minimum."""
    from scipy.optimize import minimize

    x0, (nonlinear, options), extra = as_vector(start), padded("fmincon", limits[6:8], (None, None)), limits[8:]
    linear = _linear_limits(len(x0), *limits[:6])

    def slack(x: AnyArray, which: int) -> AnyArray:
        return -as_vector(call(function_named(nonlinear), shaped_as(x.copy(), start), *extra, nargout=2)[which])

    for which, kind in enumerate(() if is_empty(nonlinear) else ("ineq", "eq")):
        if slack(x0, which).size:
            linear["constraints"].append({"type": kind, "fun": slack, "args": (which,)})
    given = _settings(options, TolFun=1e-10, TolCon=math.inf, MaxIter=1000)
    settings = {"ftol": min(given["TolFun"], given["TolCon"]), "maxiter": given["MaxIter"]}  # SLSQP has one for both.
    log, f = Log("fmincon", options), _objective(function, start, *extra)
    result = minimize(f, x0, (), "SLSQP", "3-point", callback=log.on_iteration(f), options=settings, **linear)
    return _found(log, result, start)


@builtin(outputs="several")
def quadprog(hessian: Any, slopes: Any, *limits: Any) -> Outputs:
    """[x, value, flag, output] = quadprog(H, f, A, b, Aeq, beq, lb, ub, x0, options): least x'*H*x/2 + f'*x.

    A convex problem is solved by an interior-point method, which needs no x0. Any other gets a local minimum.
    The flag is -2 if no point meets the constraints, and -3 if the objective falls along a line without end.
    """
    from scipy.optimize import minimize

    program = as_program(hessian, slopes, limits[:6])
    guess, options = padded("quadprog", limits[6:], (0, None))
    given, log = _settings(options, TolFun=1e-12, MaxIter=2000), Log("quadprog", options)
    if not program.has_room:
        log.end(False, message := "no number lies between lb and ub.")
        return np.empty((0, 0)), np.empty((0, 0)), -2.0, Struct(iterations=0, funcCount=0, message=message)
    scaled, units = balanced(program)
    report = log.on_iteration(lambda x: program.value(x * units))
    result = interior_solution(scaled, given["TolFun"], given["MaxIter"], report)
    failure = None
    if result is None:
        result = minimize(
            scaled.value,
            as_vector(guess) / units,
            (),
            "SLSQP",
            lambda x: scaled.h @ x + scaled.f,
            callback=report,
            options={"ftol": given["TolFun"], "maxiter": given["MaxIter"]},
            **_linear_limits(len(units), *scaled[2:]),
        )
        if failure := why_unsolvable(scaled):
            result.update(success=False, message=failure[1])
    result.update(x=result.x * units, fun=program.value(result.x * units))
    x, value, flag, output = _found(log, result, column(units))
    return x, value, failure[0] if failure else flag, output


@builtin(outputs="several")
def intlinprog(costs: Any, integers: Any, *limits: Any) -> Outputs:
    """[x, value, flag, output] = intlinprog(f, intcon, A, b, Aeq, beq, lb, ub): linprog, with x(intcon) whole.

    It solves to optimality, so a starting point and options may follow; only 'Display' counts.
    """
    from scipy.optimize import milp

    f = as_vector(costs)
    is_whole = np.isin(np.arange(1, len(f) + 1), as_vector(integers))
    result = milp(f, integrality=is_whole, **_linear_limits(len(f), *limits[:6]))
    if not result.success:
        advise(f"the linear program has no solution: {result.message}")
        return np.empty((0, 0)), np.empty((0, 0)), -3.0 if result.status == 3 else -2.0, Struct(message=result.message)
    Log("the linear program", limits[-1] if limits and isinstance(limits[-1], Struct) else None).end(
        True, result.message
    )
    return column(result.x), float(result.fun), 1.0, Struct(message=result.message)


@builtin(outputs="several")
def bintprog(costs: Any, *limits: Any) -> Outputs:
    """[x, value, flag, output] = bintprog(f, A, b, Aeq, beq, x0, options): linprog, with each x either 0 or 1.

    It solves to optimality, so x0 changes nothing, and of the options only 'Display' counts.
    """
    count, (*linear, _, options) = len(as_vector(costs)), padded("bintprog", limits, [None] * 6)
    bounds = np.zeros(count), np.ones(count)
    return tuple(intlinprog(costs, np.arange(1.0, count + 1), *linear, *bounds, options, nargout=4))


@builtin(outputs="several")
def linprog(costs: Any, *limits: Any) -> Outputs:
    """[x, value, flag, output] = linprog(f, A, b, Aeq, beq, lb, ub): the least f' * x with A * x <= b.

    It solves to optimality, so a starting point and options may follow; only 'Display' counts.
    """
    return tuple(intlinprog(costs, [], *limits, nargout=4))


@builtin(outputs="several", effects=["calls"])
def lsqnonlin(
    function: Any, start: Any, lower: Any = None, upper: Any = None, options: Any = None, *extra: Any
) -> Outputs:
    """[x, resnorm, residual, flag, output, lambda, J] = lsqnonlin(f, x0, lb, ub, options): the least sum(f(x).^2)."""
    from scipy.optimize import least_squares

    f, x0 = as_function(function, *extra), as_vector(start)
    given = _settings(options, TolFun=1e-10, TolX=1e-10, MaxFunEvals=math.inf, MaxIter=math.inf)
    bounds, steps = _bounds(len(x0), lower, upper), min(given["MaxFunEvals"], given["MaxIter"] + 1)
    log = Log("the least-squares search", options)
    result = least_squares(
        log.watching(lambda x: as_vector(f(shaped_as(x.copy(), start))), lambda errors: errors @ errors),
        x0.clip(bounds.lb, bounds.ub),
        bounds=bounds,
        ftol=given["TolFun"],
        xtol=given["TolX"],
        max_nfev=int(steps) if math.isfinite(steps) else None,
    )
    log.end(result.success, result.message)
    x = shaped_as(result.x, start)
    output = Struct(iterations=result.njev - 1, funcCount=result.nfev + result.njev * len(x0), message=result.message)
    lower_pull, upper_pull = (column(2 * np.abs(result.grad) * (result.active_mask == side)) for side in (-1, 1))
    multipliers = Struct(lower=lower_pull, upper=upper_pull)
    return x, 2 * float(result.cost), f(x), float(result.success), output, multipliers, simplify(result.jac)


@builtin(outputs="several", effects=["calls"])
def lsqcurvefit(model: Any, start: Any, x: Any, y: Any, *limits: Any) -> Outputs:
    """[p, resnorm, residual, flag, ...] = lsqcurvefit(f, p0, x, y, lb, ub, options): fits f(p, x) to y."""
    f = as_function(model, x)

    def misfit(parameters: Any) -> Any:
        values = as_float(f(parameters))
        if values.shape != as_float(y).shape:
            raise InvalidValueError("the model's values must have the size of y; is a transpose missing?")
        return simplify(values - as_float(y))

    return tuple(lsqnonlin(misfit, start, *limits, nargout=7))


@builtin(outputs="several", effects=["calls"])
def nlinfit(x: Any, y: Any, model: Any, start: Any, options: Any = None) -> Outputs:
    """[p, residual, J, covariance, mse] = nlinfit(X, y, f, p0, options): the p that fits f(p, X) to y."""
    parameters, squares, misfit, *_, slopes = lsqcurvefit(model, start, x, y, None, None, options, nargout=7)
    jacobian = as_float(slopes)
    variance = np.divide(squares, len(jacobian) - jacobian.shape[1])
    return parameters, -misfit, slopes, simplify(np.linalg.pinv(jacobian.T @ jacobian) * variance), float(variance)


@builtin(outputs="several", effects=["calls"])
def fsolve(function: Any, start: Any, options: Any = None, *extra: Any) -> Outputs:
    """[x, value, flag, output, J] = fsolve(f, x0, options): where f(x) is zero; flag is negative if none was found."""
    x, squares, values, _, output, _, jacobian = lsqnonlin(function, start, None, None, options, *extra, nargout=7)
    if squares > 1e-6:
        advise("fsolve found no solution from this starting point")
    return x, values, 1.0 if squares <= 1e-6 else -2.0, output, jacobian


@builtin(outputs="several")
def lsqnonneg(matrix: Any, targets: Any) -> Outputs:
    """[x, resnorm, residual] = lsqnonneg(C, d): the least-squares solution with no negative element."""
    from scipy.optimize import nnls

    x, misfit = nnls(as_float(matrix), as_vector(targets))
    return column(x), float(misfit) ** 2, column(as_vector(targets) - as_float(matrix) @ x)
