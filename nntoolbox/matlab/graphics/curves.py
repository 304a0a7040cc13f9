"""Plots made of lines and markers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.graphics.plot_calls import (
    Call,
    coordinates,
    given_properties,
    leading_axes,
    line_spec,
    matrices,
    mismatch,
    numbers,
    raise_to_3d,
    read_call,
    series,
    show_grid,
    vectors,
)
from nntoolbox.matlab.graphics.windows import yyaxis
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.colors import line_colors
from nntoolbox.plots.scene.handles import Handle, column
from nntoolbox.plots.scene.objects import as_handle, axes_for_plot, current_axes
from nntoolbox.plots.scene.properties import property_name, text_lines
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import Array, as_count
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.model import offers

__all__ = [
    "addpoints", "animatedline", "clearpoints", "comet", "comet3", "errorbar", "line", "loglog", "plot", "plot3",
    "plotyy", "polar", "polarplot", "quiver", "quiver3", "refline", "semilogx", "semilogy", "stairs", "stem", "stem3",
    "xline", "yline",
]  # fmt: skip

Lines = list[tuple[Sequence[Array], Mapping[str, Any]]]


def add_lines(axes: Axes, kind: str, lines: Lines, properties: Mapping[str, Any]) -> Any:
    made = []
    is_colored = any(property_name(kind, name) == "Color" for name in properties)
    for points, spec in lines:
        if not (is_colored or "Color" in spec):
            is_cycled = "LineStyleOrder" in axes.values and kind == "line" and "LineStyle" not in spec
            spec = {**((is_cycled and line_spec(axes.next_style())) or {}), **spec, "Color": axes.next_color()}
        made.append(axes.add(kind, {**coordinates(points), **spec, **properties}))
    return column(made)


def _runs(data: Sequence[Any], size: int) -> Iterator[tuple[range, Mapping[str, str]]]:
    """The positions of each run of up to `size` arrays, with the specification that follows it."""
    end = 0
    while end < len(data):
        start = end
        while end < min(len(data), start + size) and not isinstance(data[end], str):
            end += 1
        has_spec = end < len(data) and isinstance(data[end], str)
        if end > start:
            yield range(start, end), (line_spec(data[end]) or {}) if has_spec else {}
        end += has_spec


def _read_lines(function: str, call: Call, size: int = 2) -> Lines:
    lines: Lines = []
    if not call.data:
        raise InvalidTypeError(f"{function} needs data, as in {function}({', '.join('xyz'[:size])})")
    for positions, spec in _runs(call.data, size):
        for at, axis in zip(positions, "Y" if len(positions) == 1 else "XYZ"):
            call.place(at, axis)
        run = [call.data[at] for at in positions]
        if len(run) == 1 and isinstance(run[0], np.ndarray | complex) and np.iscomplexobj(run[0]):
            run = [np.real(run[0]), np.imag(run[0])]
        if size == 3 and len(run) != 3:
            raise InvalidTypeError(f"{function} takes its data in threes: x, y, z")
        spec = {**spec, "XDataMode": "auto"} if len(run) == 1 else spec
        lines += [(points, spec) for points in series(function, [numbers(each, function) for each in run])]
    return lines


def _plotter(name: str, summary: str, settings: Mapping[str, Any], size: int = 2) -> Callable[..., Any]:
    def function(*arguments: Any, **options: Any) -> Any:
        if name == "plot" and arguments and offers(arguments[0], "matlab_plot"):
            drawn = arguments[0].matlab_plot(*arguments[1:], **options)
            return np.empty((0, 0)) if drawn is None else drawn
        call = read_call(name, arguments, options)
        form = call.take("DatetimeTickFormat") or call.take("DurationTickFormat") if call.properties else None
        lines, axes = _read_lines(name, call, size), call.target()
        if form:
            axes.update({axis + "TickLabelFormat": form for axis in call.scales})
        if not axes.holds():
            axes.update(settings)
        axes.is_polar |= name.startswith("polar")
        return add_lines(axes, "line", lines, call.properties)

    forms = f"{name}(y), {name}(x, y" if size == 2 else f"{name}(x, y, z"
    doc = f"{forms}, spec, ..., name, value): {summary}."
    return builtin(named(function, name, doc), echoes=False, effects=["figures"])


plot = _plotter("plot", "a line for each column", {})
semilogx = _plotter("semilogx", "lines on a logarithmic x axis", {"XScale": "log"})
semilogy = _plotter("semilogy", "lines on a logarithmic y axis", {"YScale": "log"})
loglog = _plotter("loglog", "lines on logarithmic axes", {"XScale": "log", "YScale": "log"})
plot3 = _plotter("plot3", "lines in space", {"View": [-37.5, 30]}, 3)
polar = _plotter("polar", "radius y against angle x", {})
polarplot = _plotter("polarplot", "radius y against angle x", {})


@builtin(echoes=False, effects=["figures"])
def comet(*arguments: Any) -> Any:
    """comet(y), comet(x, y): the finished trail, without the animation."""
    return plot(*arguments[:2])


@builtin(echoes=False, effects=["figures"])
def comet3(*arguments: Any) -> Any:
    """comet3(x, y, z): the finished trail, without the animation."""
    return plot3(*arguments[:3])


@builtin(echoes=False, effects=["figures"])
def line(*arguments: Any, **options: Any) -> Any:
    """line(x, y), line(x, y, z), line(name, value, ...): add lines, whatever hold says."""
    call = read_call("line", arguments, options)
    call.place(0, "X")
    call.place(1, "Y")
    arrays, spec = matrices("line", call, (0, 2, 3))
    lines = series("line", arrays) if arrays else [(np.array([0.0, 1.0]),) * 2]
    spec = spec if len(lines) > 1 else {"Color": line_colors()[0], **spec}
    return add_lines(call.target(clears=False), "line", [(each, spec) for each in lines], call.properties)


@builtin(echoes=False, effects=["figures"])
def animatedline(*arguments: Any, **options: Any) -> Any:
    """animatedline, animatedline(x, y, name, value, ...): a line for addpoints to extend."""
    call = read_call("animatedline", arguments, options)
    points = matrices("animatedline", call, (0, 2, 3))[0]
    return (call.axes or current_axes()).add("animatedline", {**coordinates(points), **call.properties})


@builtin(effects=["figures"])
def addpoints(handle: Any, *points: Any) -> None:
    """addpoints(h, x, y), addpoints(h, x, y, z): extend an animatedline."""
    node = as_handle(handle)
    added = coordinates(vectors("addpoints", [numbers(each, "addpoints") for each in points]))
    most = node.values.get("MaximumNumPoints", np.inf)
    first = -as_count(most, "MaximumNumPoints", 1) if np.isfinite(most) else 0
    node.update({name: np.append(node.vector(name), more)[first:] for name, more in added.items()})


@builtin(effects=["figures"])
def clearpoints(handle: Any) -> None:
    """clearpoints(h): empty an animatedline."""
    as_handle(handle).update(coordinates([[]] * 3))


@builtin(echoes=False, effects=["figures"])
def stairs(*arguments: Any, **options: Any) -> Any:
    """stairs(y), stairs(x, y, spec): a line of steps."""
    call = read_call("stairs", arguments, options)
    lines = _read_lines("stairs", call)
    return add_lines(call.target(), "stair", lines, call.properties)


def _stems(call: Call, lines: Lines) -> Any:
    look = {"Marker": "o", "MarkerFaceColor": "none"}
    axes = call.target()
    lines = [(points, look | {key: value for key, value in spec.items() if value != "none"}) for points, spec in lines]
    made = add_lines(axes, "stem", lines, call.properties)
    for node in axes.children[len(axes.children) - len(lines) :] if call.flags else ():
        node.set("MarkerFaceColor", node.value("Color"))
    if lines and len(lines[0][0]) == 3:
        raise_to_3d(axes)
        show_grid(axes)
    return made


@builtin(echoes=False, effects=["figures"])
def stem(*arguments: Any, **options: Any) -> Any:
    """stem(y), stem(x, y, 'filled', spec): a stalk for each value."""
    call = read_call("stem", arguments, options, ("filled",))
    return _stems(call, _read_lines("stem", call))


@builtin(echoes=False, effects=["figures"])
def stem3(*arguments: Any, **options: Any) -> Any:
    """stem3(Z), stem3(x, y, z, 'filled', spec): stalks in space."""
    call = read_call("stem3", arguments, options, ("filled",))
    arrays, spec = matrices("stem3", call, (1, 3))
    arrays = [*(np.indices(arrays[0].shape)[::-1] + 1.0), arrays[0]] if len(arrays) == 1 else arrays
    return _stems(call, [(vectors("stem3", arrays), spec)])


@builtin(echoes=False, effects=["figures"])
def errorbar(*arguments: Any, **options: Any) -> Any:
    """errorbar(y, e), errorbar(x, y, e), errorbar(x, y, below, above, left, right, spec): lines with error bars."""
    call = read_call("errorbar", arguments, options, ("horizontal", "vertical", "both"))
    call.place(0, "X")
    arrays, spec = matrices("errorbar", call, (2, 3, 4, 6))
    points, errors = (arrays[:1], arrays[1:]) if len(arrays) == 2 else (arrays[:2], arrays[2:])
    letters = "YX" if len(errors) == 4 or "both" in call.flags else "X" if "horizontal" in call.flags else "Y"
    names = [f"{letter}{side}Delta" for letter in letters for side in ("Negative", "Positive")]
    errors = [each if each.size > 1 else np.full(points[-1].shape, each.sum()) for each in errors]
    if any(each.size != points[-1].size for each in errors):
        raise mismatch("errorbar", arrays)
    deltas = [[row[-1] for row in series("errorbar", [*points[:-1], each])] for each in errors * 4]
    lines: Lines = [(xy, spec | dict(zip(names, own))) for xy, *own in zip(series("errorbar", points), *deltas)]
    return add_lines(call.target(), "errorbar", lines, call.properties)


def _arrows(name: str, size: int, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    call = read_call(name, arguments, options, ("filled", "off"))
    arrays, spec = matrices(name, call, (2, 3, 4, 5) if size == 2 else (4, 5, 6, 7))
    scale = arrays.pop().sum() if len(arrays) % 2 else float("off" not in call.flags)
    parts = arrays[-size:]
    if len(arrays) < 2 * size:
        arrays = [*(np.indices(parts[0].shape)[::-1] + 1.0), *arrays]
    elif arrays[0].size * arrays[1].size == parts[0].size:
        arrays[:2] = np.meshgrid(arrays[0], arrays[1])
    data = vectors(name, arrays)
    look = {
        **dict(zip(("UData", "VData", "WData"), data[size:])),
        "AutoScale": scale > 0,
        "AutoScaleFactor": 0.9 * scale,
    }
    if "Marker" in spec:  # As in MATLAB, markers at the tails then stand in for the heads.
        spec |= {"LineStyle": spec["LineStyle"].replace("none", "-"), "ShowArrowHead": "off"}
        spec |= {"MarkerFaceColor": spec.get("Color", line_colors()[0])} if "filled" in call.flags else {}
    axes = call.target()
    if size == 3:
        raise_to_3d(axes)
    return add_lines(axes, "quiver", [(data[:size], {**look, **spec})], call.properties)


@builtin(echoes=False, effects=["figures"])
def quiver(*arguments: Any, **options: Any) -> Any:
    """quiver(u, v), quiver(x, y, u, v, scale, spec): arrows; a scale of 0 keeps their true lengths."""
    return _arrows("quiver", 2, arguments, options)


@builtin(echoes=False, effects=["figures"])
def quiver3(*arguments: Any, **options: Any) -> Any:
    """quiver3(x, y, z, u, v, w, scale, spec): arrows in space."""
    return _arrows("quiver3", 3, arguments, options)


def _constant_lines(letter: str, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    axes, given = leading_axes(arguments)
    if not given:
        raise InvalidTypeError(f"{letter}line needs a value")
    axes, rest = axes or current_axes(), list(given[1:])
    scale = axes.scale(letter.upper()) if isinstance(given[0], ArrayValue) else None
    values = (scale.places_of(given[0]) if scale else numbers(given[0], letter + "line")).ravel()
    spec = line_spec(rest[0]) if rest and isinstance(rest[0], str) else None
    rest = rest if spec is None else rest[1:]
    labels = text_lines(rest.pop(0)) if len(rest) % 2 else [""]
    labels = labels if len(labels) == len(values) else ["\n".join(labels)] * len(values)
    look = {
        "InterceptAxis": letter,
        "Color": [0.15] * 3,
        **(spec or {}),
        **given_properties(letter + "line", rest, options),
    }
    return column(
        [axes.add("constantline", {"Value": at, "Label": label, **look}) for at, label in zip(values, labels)]
    )


@builtin(echoes=False, effects=["figures"])
def xline(*arguments: Any, **options: Any) -> Any:
    """xline(x, spec, label, name, value): an upright line across the axes."""
    return _constant_lines("x", arguments, options)


@builtin(echoes=False, effects=["figures"])
def yline(*arguments: Any, **options: Any) -> Any:
    """yline(y, spec, label, name, value): a level line across the axes."""
    return _constant_lines("y", arguments, options)


@builtin(echoes=False, effects=["figures"])
def refline(*arguments: Any) -> Any:
    """refline(slope, intercept), refline([slope intercept]): a straight line across the axes."""
    axes, given = leading_axes(arguments)
    axes = axes or current_axes()
    slope, intercept = [*(each for value in given for each in numbers(value, "refline").flat), 0.0, 0.0][:2]
    x = np.array(axes.limits("X"))
    return line(axes, x, slope * x + intercept)


@builtin(outputs="several", echoes=False, effects=["figures"])
def plotyy(x1: Any, y1: Any, x2: Any, y2: Any, first: Any = "plot", second: Any = None) -> tuple[Any, ...]:
    """[ax, h1, h2] = plotyy(x1, y1, x2, y2, function1, function2): plots with a y axis on each side."""
    left = axes_for_plot(current_axes().primary)
    made: list[Handle] = []
    for side, x, y, function in (("right", x2, y2, second or first), ("left", x1, y1, first)):
        yyaxis(left, side)
        made.insert(0, function_named(function)(x, y))
    if not left.holds():
        left.set("NextPlot", "replace")
    return np.array([left.sides()], float), *made
