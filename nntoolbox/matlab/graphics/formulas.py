"""Plots of functions, given as handles, names or formulas."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.graphics.curves import plot, plot3, polar
from nntoolbox.matlab.graphics.plot_calls import leading_axes, numbers
from nntoolbox.matlab.graphics.surfaces import contour, contourf, mesh, meshc, surf, surfc
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.plots.scene.objects import current_axes
from nntoolbox.values.arrays import Array, as_count
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.model import as_numeric

__all__ = [
    "ezcontour", "ezcontourf", "ezmesh", "ezmeshc", "ezplot", "ezplot3", "ezpolar", "ezsurf", "ezsurfc", "fcontour",
    "fimplicit", "fmesh", "fplot", "fplot3", "fsurf",
]  # fmt: skip

Function = Callable[..., Any]
_POINTS, _SIDE = 1000, 60
_TURN = 2 * np.pi


def _function(given: Any) -> Function:
    if not isinstance(given, str) or (given.isidentifier() and len(given) > 1):
        return function_named(given)
    left, equals, right = given.replace("==", "=").partition("=")
    is_equation = equals and left[-1:] not in "<>~"
    made: Function = function_named("inline")(f"({left})-({right})" if is_equation else given)
    return made


def _arity(function: Function) -> int:
    try:
        parameters = inspect.signature(getattr(function, "function", function)).parameters.values()
    except ValueError:
        return 0
    return sum(each.kind < each.VAR_POSITIONAL and each.default is each.empty for each in parameters)


@np.errstate(all="ignore")
def _values(function: Function, *points: Array) -> Array:
    """A row for each point. One call a point is right whether or not the function is vectorized."""
    rows = np.array(
        [as_numeric(function(*point)).ravel() for point in zip(*(each.ravel().tolist() for each in points))]
    )
    return np.where(rows.imag == 0, rows.real, np.nan)


def _read(name: str, arguments: Sequence[Any], most: int, default: Sequence[float]) -> tuple[Any, ...]:
    """The axes as a list, the functions, the interval and the rest of the arguments."""
    axes, rest = leading_axes(arguments)
    functions: list[Function] = []
    given = list(rest)
    while (
        given
        and len(functions) < most
        and (callable(given[0]) or (isinstance(given[0], str) and (not functions or name[0] == "e")))
    ):
        functions.append(_function(given.pop(0)))
    if not functions:
        raise InvalidTypeError(f"{name} needs a function, as in {name}(@sin)")
    limits = np.array(default, float)
    if given and not isinstance(given[0], str) and np.size(given[0]) > 1:
        limits = numbers(given.pop(0), name).ravel()
        if limits.size % 2 or not np.isfinite(limits).all():
            raise InvalidValueError(f"{name} needs finite limits in pairs, as in [low high]")
    while given and not isinstance(given[0], str):
        given.pop(0)  # Old tolerances and numbers of points.
    return [axes] if axes else [], functions, limits, given


def _entitle(name: str, axes: list[Any], arguments: Sequence[Any]) -> None:
    if name.startswith("ez") and isinstance(formula := arguments[len(axes)], str):
        (axes[0] if axes else current_axes()).read("Title").update({"String": formula, "Interpreter": "none"})


def _curver(name: str, draw: Function, most: int, default: Sequence[float]) -> Function:
    def function(*arguments: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
        axes, functions, limits, rest = _read(name, arguments, most, default)
        if name == "ezplot" and len(functions) == 1 and _arity(functions[0]) == 2:
            made = fimplicit(*axes, functions[0], limits)
        else:
            t = np.linspace(limits[0], limits[1], _POINTS)[:, None]
            points = [_values(each, t) for each in functions]
            points = [t, *points] if len(points) == 1 else points
            if nargout == 2:
                return tuple(points)
            made = draw(*axes, *points, *rest, **options)
            if len(functions) == 1 and draw is plot and limits[0] < limits[1]:
                ends = dict(zip(("XLim", "YLim"), limits.reshape(-1, 2)))
                chosen = axes[0] if axes else current_axes()
                chosen.update({} if chosen.holds() else ends)
        _entitle(name, axes, arguments)
        return (made,)[:nargout]

    doc = f"{name}({', '.join('fgh'[:most])}, [low high], spec): a curve from one function, or one for each coordinate."
    return builtin(named(function, name, doc), outputs="several", echoes=False, effects=["figures", "calls"])


def _surfacer(name: str, draw: Function, reach: float, *levels: Any) -> Function:
    def function(*arguments: Any, MeshDensity: Any = _SIDE, **options: Any) -> Any:
        axes, functions, limits, rest = _read(name, arguments, 3, (-reach, reach))
        side = as_count(MeshDensity, "MeshDensity", 2)
        u, v = np.meshgrid(*(np.linspace(pair[0], pair[1], side) for pair in (limits[:2], limits[-2:])))
        grid = [_values(each, *(u, v)[: _arity(each) or 2])[:, 0].reshape(u.shape) for each in functions]
        grid = [u, v, *grid] if len(grid) == 1 else grid
        is_contour = draw in (contour, contourf)
        made = draw(*axes, *grid, *levels, *rest, **options, **({"nargout": 2} if is_contour else {}))
        _entitle(name, axes, arguments)
        return made[1] if is_contour else made

    doc = f"{name}(f, [xmin xmax ymin ymax], 'MeshDensity', n): {draw.__name__} of a function of x and y."
    return builtin(named(function, name, doc), echoes=False, effects=["figures", "calls"])


fplot, ezplot = _curver("fplot", plot, 2, (-5, 5)), _curver("ezplot", plot, 2, (-_TURN, _TURN))
fplot3, ezplot3 = _curver("fplot3", plot3, 3, (-5, 5)), _curver("ezplot3", plot3, 3, (0, _TURN))
ezpolar = _curver("ezpolar", polar, 1, (0, _TURN))
fsurf, fmesh, fcontour = (_surfacer("f" + draw.__name__, draw, 5) for draw in (surf, mesh, contour))
ezsurf, ezsurfc, ezmesh, ezmeshc, ezcontour, ezcontourf = (
    _surfacer("ez" + draw.__name__, draw, _TURN) for draw in (surf, surfc, mesh, meshc, contour, contourf)
)
fimplicit = _surfacer("fimplicit", contour, 5, [0, 0])
