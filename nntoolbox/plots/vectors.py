"""The classic plots that draw in the current axes, so that `hold` and `subplot` apply to them."""

from typing import Any

import numpy as np

from nntoolbox.engine.initialisers import finite_ranges
from nntoolbox.engine.processing import row_ranges
from nntoolbox.engine.statistics import line_fit
from nntoolbox.errors import ShapeError
from nntoolbox.plots.fit_plots import known_range
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.captions import Legend
from nntoolbox.plots.scene.handles import column
from nntoolbox.plots.scene.objects import axes_for_toolbox_plot, current_axes, each_handle, live_handle
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.functions.analysis import read_pair
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import Array, as_data, as_matrix, as_number, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice

_DATA = ("XData", "YData", "ZData")


def painted(axes: Axes, title: str | None = None, *labels: str) -> Any:
    """Label the axes, and return their matplotlib figure with everything in it."""
    for name, words in zip(("Title", "XLabel", "YLabel", "ZLabel"), () if title is None else (title, *labels)):
        axes.label(name).set("String", words)
    axes.parent.paint()
    return axes.parent.native


def _points(value: Any, what: str, most: int = 3) -> Array:
    """Columns of two or three coordinates. One row lies along the x axis."""
    points = read_series(value, what).stacked
    if len(points) > most:
        advise(f"{what} has {len(points)} dimensions, and only the first {most} are drawn")
    return np.vstack([points, np.zeros(points.shape)]) if len(points) == 1 else points[:most]


def _axes_for(points: Array) -> Axes:
    axes = axes_for_toolbox_plot()
    return axes.update({"View": [-37.5, 30]}) if len(points) == 3 else axes


def _marks(axes: Axes, points: Array, marker: str, color: Any, **look: Any) -> Any:
    return axes.add("line", {**dict(zip(_DATA, points)), "Marker": marker, "Color": color, "LineStyle": "none", **look})


def links(points: Array, first: Any, second: Any) -> Array:
    """One broken line that joins each `first` column to its `second`."""
    ends = points[:, first], points[:, second]
    return np.stack([*ends, np.full(ends[0].shape, np.nan)], axis=2).reshape(len(points), -1)


def _require_columns(points: Array, labels: Array, names: str) -> None:
    if labels.shape[1] != points.shape[1]:
        raise ShapeError(f"{names} must have as many columns, not {points.shape[1]} and {labels.shape[1]}")


@builtin(echoes=False, effects=["figures"])
def plotpv(P: Any, T: Any, V: Any = None) -> Any:
    """plotpv(P, T), plotpv(P, T, V): a perceptron's inputs, with a marker for each pattern of targets.

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs. The first three rows are drawn.
    T : S-by-Q matrix
        The targets, 0 or 1.
    V : [xmin xmax ymin ymax], optional
        The limits of the axes.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotpc, plotvec

    Examples
    --------
    >>> fig = plotpv([[0, 1], [0, 1]], [0, 1])
    """
    points, targets = _points(P, "P"), read_series(T, "T").stacked
    _require_columns(points, targets, "P and T")
    codes, axes = 2.0 ** np.arange(len(targets))[::-1] @ (targets > 0.5), _axes_for(points)
    for code in np.unique(codes):
        _marks(axes, points[:, codes == code], "o+*x"[int(code % 4)], "brgk"[int(code // 4 % 4)])
    spans = finite_ranges(row_ranges(points))
    limits = spans + (0.4 * np.diff(spans) + 0.1) * [-1, 1] if is_empty(V) else as_matrix(V, "V").ravel()
    if limits.size % 2:
        raise ShapeError("V must hold limits in pairs, as in [xmin, xmax, ymin, ymax]")
    axes.update({axis + "Lim": pair for axis, pair in zip("XYZ", limits.reshape(-1, 2))})
    return painted(axes, "Vectors to be Classified", *(f"P({row + 1})" for row in range(len(points))))


@builtin(echoes=False, effects=["figures"])
def plotpc(W: Any, B: Any, H: Any = None) -> Any:
    """H = plotpc(W, B), H = plotpc(W, B, H): add each neuron's decision boundary to the current axes.

    The boundary is where W * p + B is 0.

    Parameters
    ----------
    W : S-by-R matrix
        The weights, with R at most 3.
    B : S-by-1 vector
        The biases.
    H : handles, optional
        From the last call. Those boundaries are removed first.

    Returns
    -------
    H : handles
        Of the boundaries.

    See Also
    --------
    plotpv, perceptron

    Examples
    --------
    >>> fig = plotpv([[0, 1], [0, 1]], [0, 1], [0, 1, 0, 1])
    >>> H = plotpc([1, 1], -1)
    >>> H.YData
    array([[1., 0.]])
    """
    weights, biases = as_data(W, "W"), as_data(B, "B").ravel()
    if len(biases) != len(weights) or weights.shape[1] > 3:
        raise ShapeError(
            f"W is {size_text(weights.shape)} and B has {len(biases)} element(s), but W needs a row for each bias "
            "and 1 to 3 columns"
        )
    for old in [] if is_empty(H) else map(live_handle, each_handle(H)):
        if old is not None and old.kind in ("line", "patch"):
            old.delete()
    axes, is_3d = current_axes(), weights.shape[1] == 3
    box = np.array([axes.limits(axis) for axis in "XYZ"[: 2 + is_3d]])
    axes.update(
        {axis + "Lim": pair for axis, pair in zip("XYZ", box)}
        | ({"View": [-37.5, 30]} if is_3d and axes.is_flat() else {})
    )
    made = []
    for row, bias in zip(np.pad(weights, [(0, 0), (0, len(box) - weights.shape[1])]), biases):
        corners = np.array([box[0, [0, 1, 1, 0]], box[1, [0, 0, 1, 1]], box[2, [0, 1, 1, 0]]]) if is_3d else box.copy()
        solved = len(row) - 1 - np.argmax((abs(row) * np.ptp(box, axis=1))[::-1])  # The others span the box.
        if is_3d and solved < 2:
            corners[2] = box[2, [0, 1, 1, 0] if solved == 0 else [0, 0, 1, 1]]
        corners[solved] = 0
        corners[solved] = -(row @ corners + bias) / (row[solved] or np.nan) + 0.0
        look: dict[str, Any] = {"FaceColor": "m", "FaceAlpha": 0.3} if is_3d else {"Color": "b", "LineWidth": 1.5}
        made.append(axes.add("patch" if is_3d else "line", {**dict(zip(_DATA, corners)), **look}))
    painted(axes)
    return column(made)


@builtin(echoes=False, effects=["figures"])
def plotvec(X: Any, C: Any = None, M: Any = "+") -> Any:
    """plotvec(X), plotvec(X, C, M): vectors as points, coloured by class.

    Parameters
    ----------
    X : R-by-Q matrix
        The vectors, a column each.
    C : 1-by-Q matrix, optional
        Their class numbers.
    M : text, default '+'
        The marker.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotv, plotpv

    Examples
    --------
    >>> fig = plotvec([[0, 1, 2], [0, 1, 0]], [1, 2, 1])
    """
    points = _points(X, "X")
    classes = np.ones((1, points.shape[1])) if is_empty(C) else as_data(C, "C").reshape(1, -1)
    _require_columns(points, classes, "X and C")
    axes = _axes_for(points)
    for number in np.unique(classes[~np.isnan(classes)]):
        _marks(axes, points[:, classes[0] == number], as_text(M, "the marker"), "krbgmc"[int(number % 6)])
    return painted(axes)


@builtin(echoes=False, effects=["figures"])
def plotv(M: Any, T: Any = "-") -> Any:
    """plotv(M), plotv(M, T): vectors as lines from the origin.

    Parameters
    ----------
    M : R-by-Q matrix
        The vectors, a column each. The first two rows are drawn.
    T : text, default '-'
        The line's style, as for plot.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotvec, plotpv

    Examples
    --------
    >>> fig = plotv([[1, 0], [1, 1]], "r--")
    """
    points, style = _points(M, "M", 2), as_text(T, "the line style")
    axes = _axes_for(points)
    dashes = next((each for each in ("--", "-.", ":", "-") if each in style), "none")
    marker = next((each for each in style.replace(dashes, "") if each in "o+*.xsd^v"), "none")
    for point in points.T:
        color = next((each for each in style if each in "rgbcmyk"), None) or axes.next_color()
        _marks(axes, np.outer(point, [0, 1]), marker, color, LineStyle=dashes)
    return painted(axes)


@builtin(echoes=False, effects=["figures"])
def plotchar(C: Any) -> Any:
    """plotchar(C): a letter, as 7 rows of 5 squares.

    Parameters
    ----------
    C : vector of 35
        Each square's size, from 0 to 1, row by row.

    Returns
    -------
    fig : figure

    See Also
    --------
    hintonw, plotv

    Examples
    --------
    >>> fig = plotchar(rand(35, 1))
    """
    values = as_data(C, "C").ravel(order="F")
    if len(values) != 35:
        raise ShapeError(f"a letter has 35 values, 7 rows of 5, not {len(values)}")
    axes, places = axes_for_toolbox_plot(), np.arange(35)
    x, y = np.outer([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5]], abs(values)).reshape(2, 4, 35)
    _marks(axes, np.array([[0, 5, 5, 0, 0], [0, 0, 7, 7, 0]]), "none", [0.6] * 3, LineStyle=":")
    axes.add("patch", {"XData": x + places % 5 + 0.5, "YData": y + 6.5 - places // 5, "FaceColor": "r"})
    return painted(
        axes.update({"XLim": [-1.5, 6.5], "YLim": [-0.5, 7.5], "DataAspectRatio": [1, 1, 1], "Visible": "off"})
    )


@builtin(echoes=False, effects=["figures"])
def plotsom(W: Any, D: Any = None, ND: Any = 1) -> Any:
    """plotsom(positions), plotsom(W, D, ND): neurons, or their weight vectors, joined to their neighbours.

    Parameters
    ----------
    positions : N-by-S matrix
        The neurons' places, as hextop gives them.
    W : S-by-R matrix
        The weights.
    D : S-by-S matrix
        The distances between the neurons.
    ND : number, default 1
        The greatest distance between neighbours.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotsompos, hextop, newsom

    Examples
    --------
    >>> fig = plotsom(hextop(3, 2))
    """
    if D is None:
        points, names = as_data(W, "the positions"), ("Neuron Positions", "position({},i)")
        distances = np.sqrt(sum(np.square(row[:, None] - row) for row in points))
    else:
        points, distances, names = as_data(W, "W").T, as_data(D, "D"), ("Weight Vectors", "W(i,{})")
    if distances.shape != (points.shape[1],) * 2:
        raise ShapeError(f"D is {size_text(distances.shape)}, but needs a row and a column for each row of W")
    points = _points(points, "each neuron")
    axes, pairs = _axes_for(points), np.nonzero(np.triu(distances <= as_number(ND, "ND") * 1.001, 1))
    _marks(axes, links(points, *pairs), "none", "b", LineStyle="-")
    _marks(axes, points, ".", "r", MarkerSize=20)
    axes.update({"DataAspectRatio": [1, 1, 1]} if D is None else {})
    return painted(axes, names[0], *(names[1].format(row + 1) for row in range(len(points))))


@builtin(outputs="several", echoes=False, effects=["figures"])
def postreg(A: Any, T: Any, option: Any = None) -> tuple[Any, ...]:
    """[m, b, r] = postreg(A, T), postreg(A, T, 'hide'): fit outputs A = m * T + b by least squares, and plot it.

    Each row is fitted by itself, and the first is drawn.

    Parameters
    ----------
    A : N-by-Q matrix
        The outputs.
    T : N-by-Q matrix
        The targets.
    option : 'hide', optional
        Draw nothing.

    Returns
    -------
    m, b, r : N-by-1 vectors
        Each row's slope, offset and correlation.

    See Also
    --------
    regression, plotregression

    Examples
    --------
    >>> [m, b, r] = postreg([3, 5, 7], [1, 2, 3])
    >>> m, b, r
    (2.0, 1.0, 1.0)
    """
    t, y = read_pair(T, A)
    t, y = (t.T, y.T) if t.shape[1] == 1 else (t, y)
    fits = np.array(list(map(line_fit, t, y)))
    if option is None or not as_choice(option, "the option of postreg", ("hide",)):
        (r, slope, offset), ends, axes = fits[0], known_range(t[0]), axes_for_toolbox_plot()
        _marks(axes, np.array([t[0], y[0]]), "o", "k", DisplayName="Data Points")
        _marks(axes, np.array([ends, slope * ends + offset]), "none", "r", LineStyle="-", DisplayName="Best Linear Fit")
        _marks(axes, np.array([ends, ends]), "none", "b", LineStyle=":", DisplayName="A = T")
        axes.add("text", {"Position": [0.96, 0.06], "Units": "normalized", "Horiz": "right", "String": f"R = {r:.3g}"})
        axes.part("legend", "legend", Legend).set("Location", "northwest")
        painted(axes, f"Best Linear Fit:  A = ({slope:.3g}) T + ({offset:.3g})", "T", "A")
    return tuple(fits[0, at].item() if len(fits) == 1 else fits[:, [at]] for at in (1, 2, 0))


@builtin(echoes=False, effects=["figures"])
def ploterr(E: Any, goal: Any = None) -> Any:
    """ploterr(E), ploterr(E, goal): the errors that trainbp and its kin return, by epoch.

    Parameters
    ----------
    E : vector
        The sum of squared errors at each epoch, from 0.
    goal : number, optional
        Drawn as a dotted line.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotperf, trainbp

    Examples
    --------
    >>> fig = ploterr([4, 2, 1], 0.5)
    """
    errors, axes = as_data(E, "E")[0], axes_for_toolbox_plot()
    _marks(axes, np.array([np.arange(len(errors)), errors]), "none", "b", LineStyle="-")
    if not is_empty(goal):
        _marks(axes, np.array([[0, len(errors) - 1], [as_number(goal, "goal")] * 2]), "none", "r", LineStyle=":")
    axes.set("YScale", "log")
    return painted(axes, f"Sum-Squared Network Error for {len(errors) - 1} Epochs", "Epoch", "Sum-Squared Error")
