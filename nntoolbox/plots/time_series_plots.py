"""Time series: the response, and the correlations left in its errors."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.plots.figures import label, legend, new_axes
from nntoolbox.plots.fitting import draw_responses
from nntoolbox.plots.groups import chosen_row, read_groups, read_options
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.series.arithmetic import nncorr
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin

_MOST_LAG = 20


def _signal(value: Any, what: str, options: Mapping[str, int], option: str) -> Array:
    """One element, with a row for each sequence. A matrix's columns are taken as time steps."""
    series = read_series(value, what)
    row = chosen_row(series.stacked, options, option)
    return row.reshape(series.steps, -1).T if series.steps > 1 else row[None]


def _require_same_steps(first: Array, second: Array, names: str) -> None:
    if first.shape != second.shape:
        raise ShapeError(
            f"{names} must have as many time steps and sequences, not {first.shape[::-1]} and {second.shape[::-1]}"
        )


@builtin(echoes=False, effects=["figures"])
def plotresponse(*arguments: Any, **options: Any) -> Any:
    """plotresponse(t, y), plotresponse(t1, 'name1', t2, 'name2', ..., y): targets and outputs through time.

    The options 'outputIndex' and 'sampleIndex' choose the element and the sequence. Returns the figure.

    >>> plotresponse(Cell([1, 2, 3]), Cell([1, 2, 2])).axes[0].get_title()
    'Response of Output Element 1 for Time-Series 1'
    """
    given, chosen = read_options("plotresponse", arguments, options, {"outputIndex": 1, "sampleIndex": 1})
    if len(given) < 2:
        raise InvalidTypeError("the call should be plotresponse(t, y)")
    outputs, sets = _signal(given[-1], "y", chosen, "outputIndex"), []
    y = chosen_row(outputs, chosen, "sampleIndex")
    times = np.arange(1.0, len(y) + 1)
    for (series,), name in read_groups("plotresponse(t, 'name', y)", given[:-1], 1):
        targets = _signal(series, "t", chosen, "outputIndex")
        _require_same_steps(targets, outputs, "t and y")
        t = chosen_row(targets, chosen, "sampleIndex")
        sets.append((times, t, np.where(np.isnan(t), np.nan, y), name))
    upper, lower = draw_responses("Time-Series Response (plotresponse)", sets)
    upper.plot(times, y, "k", linewidth=1, label="Response")
    title = f"Response of Output Element {chosen['outputIndex']} for Time-Series {chosen['sampleIndex']}"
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
    limit = 2 * np.sqrt(powers[0] * powers[1] / first.size)
    axes = new_axes(name)
    axes.bar(lags, heights, 0.8, edgecolor="k", linewidth=0.5, label="Correlations")
    axes.axhline(0, color="k", linewidth=1, label="Zero Correlation")
    axes.axhline(limit, color="r", linestyle=":", label="Confidence Limit")
    axes.axhline(-limit, color="r", linestyle=":")
    label(axes, title, "Lag", "Correlation")
    legend(axes, "upper right")
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def ploterrcorr(E: Any, *arguments: Any, **options: Any) -> Any:
    """ploterrcorr(e), ploterrcorr(e, 'outputIndex', i): the errors' autocorrelation. Returns the figure.

    >>> [round(float(bar.get_height()), 9) for bar in ploterrcorr(Cell([1, -1])).axes[0].patches]
    [-1.0, 1.0, -1.0]
    """
    chosen = read_options("ploterrcorr", arguments, options, {"outputIndex": 1}, most=0)[1]
    errors, title = _signal(E, "e", chosen, "outputIndex"), f"Autocorrelation of Error {chosen['outputIndex']}"
    return _draw_correlations("Error Autocorrelation (ploterrcorr)", title, errors, errors)


@builtin(echoes=False, effects=["figures"])
def plotinerrcorr(X: Any, E: Any, *arguments: Any, **options: Any) -> Any:
    """plotinerrcorr(x, e, 'inputIndex', i, 'outputIndex', j): how errors follow an input. Returns the figure.

    >>> plotinerrcorr(Cell([1, 2, 3]), Cell([0, 1, 0])).axes[0].get_xlabel()
    'Lag'
    """
    chosen = read_options("plotinerrcorr", arguments, options, {"inputIndex": 1, "outputIndex": 1}, most=0)[1]
    inputs, errors = _signal(X, "x", chosen, "inputIndex"), _signal(E, "e", chosen, "outputIndex")
    _require_same_steps(inputs, errors, "x and e")
    title = "Correlation between Input {inputIndex} and Error {outputIndex} = Target - Output".format(**chosen)
    return _draw_correlations("Input-Error Cross-Correlation (plotinerrcorr)", title, inputs, errors)
