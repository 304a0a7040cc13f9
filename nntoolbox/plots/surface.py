"""The error surface of a single neuron, and a learning rule's path over it."""

from typing import Any

import numpy as np

from nntoolbox.engine.error_surface import error_surface
from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.plots.figures import current_figure, new_figure, notes
from nntoolbox.plots.scene.handles import column
from nntoolbox.plots.scene.limits import contour_levels
from nntoolbox.plots.scene.objects import each_handle, figure_handle, live_handle
from nntoolbox.plots.vectors import painted
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.values.arguments import as_name
from nntoolbox.values.arrays import Array, as_data, as_matrix, as_number, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text


@builtin
def errsurf(P: Any, T: Any, WV: Any, BV: Any, F: Any) -> Array:
    """ES = errsurf(P, T, WV, BV, F): a one-input neuron's sum of squared errors, over a grid.

    Parameters
    ----------
    P : 1-by-Q matrix
        The inputs.
    T : 1-by-Q matrix
        The targets.
    WV : vector
        The weights to try.
    BV : vector
        The biases to try.
    F : text
        The transfer function.

    Returns
    -------
    ES : matrix
        A row for each bias and a column for each weight.

    See Also
    --------
    plotes, plotep

    Examples
    --------
    >>> errsurf([1, 2], [2, 4], [1, 2], [0], "purelin")
    array([[5., 0.]])
    """
    inputs, targets = as_data(P, "P", 1)[0], as_data(T, "T", 1)[0]
    if len(inputs) != len(targets):
        raise ShapeError(f"P has {len(inputs)} samples and T has {len(targets)}, but they must have as many")
    weights, biases = as_data(WV, "WV").ravel(), as_data(BV, "BV").ravel()
    require_memory(len(weights) * (len(biases) + 4 * len(inputs)), "the error surface", "Use a coarser grid.")
    return error_surface(inputs, targets, weights, biases, TRANSFERS[as_name(F, "F")])


@builtin(echoes=False, effects=["figures"])
def plotes(WV: Any, BV: Any, ES: Any, V: Any = None) -> Any:
    """plotes(WV, BV, ES), plotes(WV, BV, ES, V): the result of errsurf, as a surface and as contours.

    Parameters
    ----------
    WV : vector
        The weights to try.
    BV : vector
        The biases to try.
    ES : matrix
        The errors, a row for each bias.
    V : [azimuth elevation], default [-37.5 30]
        The point of view.

    Returns
    -------
    fig : figure

    See Also
    --------
    errsurf, plotep

    Examples
    --------
    >>> fig = plotes([0, 1], [0, 1], [[1, 2], [3, 4]])
    """
    weights, biases, errors = as_data(WV, "WV").ravel(), as_data(BV, "BV").ravel(), as_matrix(ES, "ES")
    if errors.shape != (len(biases), len(weights)) or min(errors.shape) < 2:
        raise ShapeError(
            f"ES is {size_text(errors.shape)}, but needs a row for each of {len(biases)} biases and a column for "
            f"each of {len(weights)} weights, and at least two of each"
        )
    figure = figure_handle(new_figure("Error Surface (plotes)", (10.0, 4.8)))
    grid = {"XData": weights, "YData": biases[:, None], "ZData": errors}
    solid, flat = figure.new_axes([0.04, 0.1, 0.44, 0.8]), figure.new_axes([0.6, 0.12, 0.37, 0.78])
    solid.update({"View": [-37.5, 30] if is_empty(V) else V, "XGrid": "on", "YGrid": "on", "ZGrid": "on"})
    solid.add("surface", {**grid, "CData": errors, "EdgeColor": "none"})
    solid.label("ZLabel").set("String", "Sum Squared Error")
    flat.add("surface", {**grid, "CData": errors, "EdgeColor": "none"})
    flat.add("contour", {**grid, "LevelList": contour_levels(errors), "LineColor": "w"})
    painted(solid, "Error Surface", "Weight W", "Bias B")
    figure.error_axes = solid, flat
    return painted(flat, "Error Contour", "Weight W", "Bias B")


@builtin(echoes=False, effects=["figures"])
def plotep(W: Any, B: Any, E: Any, H: Any = None) -> Any:
    """H = plotep(W, B, E), H = plotep(W, B, E, H): mark a weight, bias and error on the plots of plotes.

    Parameters
    ----------
    W, B, E : numbers
        The weight, the bias and the error.
    H : handles, optional
        From the last call. The step from that point is drawn.

    Returns
    -------
    H : handles
        Of the new marks.

    See Also
    --------
    plotes, errsurf

    Examples
    --------
    >>> fig = plotes([0, 1], [0, 1], [[1, 2], [3, 4]])
    >>> H = plotep(0, 0, 1)
    >>> H = plotep(1, 0, 2, H)
    """
    point = [as_number(value, name) for value, name in zip((W, B, E), "WBE")]
    native = current_figure()
    panels = vars(notes(native).scene).get("error_axes", ()) if native and notes(native).scene else ()
    if not (panels and all(axes.is_alive for axes in panels)):
        raise InvalidValueError("plotep marks an error surface, but the current figure has none; call plotes first")
    names, marks = ("XData", "YData", "ZData"), []
    earlier = [] if is_empty(H) else [each for each in map(live_handle, each_handle(H)) if each is not None]
    for axes in panels:
        for mark in [each for each in earlier if each.parent is axes]:
            steps = {name: np.append(mark.vector(name), at) for name, at in zip(names, point)}
            mark.update({**steps, "Marker": ".", "MarkerSize": 6})
        look = {"Marker": "o", "MarkerFaceColor": "w", "Color": "r", "LineWidth": 1.5}
        marks.append(axes.add("line", {**dict(zip(names, point)), **look}))
    return column(marks)
