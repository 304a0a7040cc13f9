"""Time series: the response, and the correlations left in its errors."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.plots.figures import label, legend, new_axes
from nntoolbox.plots.fit_plots import draw_responses
from nntoolbox.plots.groups import chosen_row, read_groups
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.series.arithmetic import nncorr
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin

_MOST_LAG = 20


def _signal(value: Any, what: str, number: Any, option: str) -> Array:
    """One element, with a row for each sequence. A matrix's columns are taken as time steps."""
    series = read_series(value, what)
    row = chosen_row(series.stacked, number, option)
    return row.reshape(series.steps, -1).T if series.steps > 1 else row[None]


def _require_same_steps(first: Array, second: Array, names: str) -> None:
    if first.shape != second.shape:
        raise ShapeError(
            f"{names} must have as many time steps and sequences, not {first.shape[::-1]} and {second.shape[::-1]}"
        )


@builtin(echoes=False, effects=["figures"])
def plotresponse(*arguments: Any, outputIndex: Any = 1, sampleIndex: Any = 1) -> Any:
    """plotresponse(t, y), plotresponse(t1, 'name1', t2, 'name2', ..., y): targets and outputs through time.

    The errors are drawn below.

    Parameters
    ----------
    t : cell array or matrix
        The targets. In each of several sets, the steps of the others are NaN.
    name : text, optional
        The set's name.
    y : cell array or matrix
        The outputs.
    outputIndex : integer, default 1
        Which element of the outputs to draw.
    sampleIndex : integer, default 1
        Which sequence to draw.

    Returns
    -------
    fig : figure

    See Also
    --------
    ploterrcorr, plotinerrcorr, preparets

    Examples
    --------
    >>> fig = plotresponse(con2seq([1, 2, 3]), con2seq([1, 2, 2]))
    """
    if len(arguments) < 2:
        raise InvalidTypeError("the call should be plotresponse(t, y)")
    outputs, sets = _signal(arguments[-1], "y", outputIndex, "outputIndex"), []
    y = chosen_row(outputs, sampleIndex, "sampleIndex")
    times = np.arange(1.0, len(y) + 1)
    for (series,), name in read_groups("plotresponse(t, 'name', y)", arguments[:-1], 1):
        targets = _signal(series, "t", outputIndex, "outputIndex")
        _require_same_steps(targets, outputs, "t and y")
        t = chosen_row(targets, sampleIndex, "sampleIndex")
        sets.append((times, t, np.where(np.isnan(t), np.nan, y), name))
    upper, lower = draw_responses("Time-Series Response (plotresponse)", sets)
    upper.plot(times, y, "k", linewidth=1, label="Response")
    title = f"Response of Output Element {int(outputIndex)} for Time-Series {int(sampleIndex)}"
    label(upper, title, y="Output and Target")
    label(lower, x="Time", y="Error")
    legend(upper, "upper right")
    return upper.figure


def _draw_correlations(name: str, title: str, first: Array, second: Array) -> Any:
    """The mean product of first(t + lag) and second(t), and its 95% limits for unrelated noise."""
    most = min(_MOST_LAG, first.shape[1] - 1)
    lags, rows = np.arange(-most, most + 1), zip(first, second)
    heights = np.mean([nncorr(a, b, most, "unbiased") for a, b in rows], axis=0)
    powers = [np.mean(np.nan_to_num(each) ** 2) for each in (first, second)]
    limit = 2 * np.sqrt(powers[0] * powers[1] / first.shape[1])  # By the steps alone, however many sequences.
    axes = new_axes(name)
    axes.bar(lags, heights, 0.8, edgecolor="k", linewidth=0.5, label="Correlations")
    axes.axhline(0, color="k", linewidth=1, label="Zero Correlation")
    axes.axhline(limit, color="r", linestyle=":", label="Confidence Limit")
    axes.axhline(-limit, color="r", linestyle=":")
    label(axes, title, "Lag", "Correlation")
    legend(axes, "upper right")
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def ploterrcorr(E: Any, *, outputIndex: Any = 1) -> Any:
    """ploterrcorr(E), ploterrcorr(E, 'outputIndex', i): the autocorrelation of errors, at lags up to 20.

    The errors of a good model are white noise: but for lag 0, the bars lie within the 95% limits, 2 * c(0) /
    sqrt(steps).

    Parameters
    ----------
    E : cell array or matrix
        The errors through time, as gsubtract(T, Y) gives.
    outputIndex : integer, default 1
        Which element of the outputs to draw.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotinerrcorr, plotresponse, nncorr

    Examples
    --------
    >>> fig = ploterrcorr(con2seq([1, -1, 0.5, 0]))
    """
    errors, title = _signal(E, "e", outputIndex, "outputIndex"), f"Autocorrelation of Error {int(outputIndex)}"
    return _draw_correlations("Error Autocorrelation (ploterrcorr)", title, errors, errors)


@builtin(echoes=False, effects=["figures"])
def plotinerrcorr(X: Any, E: Any, *, inputIndex: Any = 1, outputIndex: Any = 1) -> Any:
    """plotinerrcorr(X, E), plotinerrcorr(X, E, name, value): how errors follow an input, at lags up to 20.

    Bars beyond the 95% limits suggest that more delays would help.

    Parameters
    ----------
    X : cell array or matrix
        The inputs through time.
    E : cell array or matrix
        The errors through time, as gsubtract(T, Y) gives.
    inputIndex : integer, default 1
        Which element of the inputs to use.
    outputIndex : integer, default 1
        Which element of the outputs to draw.

    Returns
    -------
    fig : figure

    See Also
    --------
    ploterrcorr, plotresponse, nncorr

    Examples
    --------
    >>> fig = plotinerrcorr(con2seq([1, 2, 3]), con2seq([0, 1, 0]))
    """
    inputs, errors = _signal(X, "x", inputIndex, "inputIndex"), _signal(E, "e", outputIndex, "outputIndex")
    _require_same_steps(inputs, errors, "x and e")
    title = f"Correlation between Input {int(inputIndex)} and Error {int(outputIndex)} = Target - Output"
    return _draw_correlations("Input-Error Cross-Correlation (plotinerrcorr)", title, inputs, errors)
