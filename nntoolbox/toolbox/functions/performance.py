"""Performance functions, called directly."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.scoring import error_weights, score
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import Array, as_array, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import split_options
from nntoolbox.values.struct import Struct

__all__ = ["crossentropy", "mae", "meanabs", "meansqr", "mse", "msereg", "perform", "sae", "sse", "sumabs", "sumsqr"]


def _measure(name: str, arguments: Sequence[Any], options: Mapping[str, Any]) -> float:
    performance = PERFORMANCES[name]
    arguments, chosen = split_options(name, arguments, options, performance.parameters)
    net = next((each for each in arguments if isinstance(each, Network)), None)
    parameters = performance.parameters
    if net is not None and (net.settings.performFcn == name or arguments[0] is net):
        parameters = {key: net.settings.performParam.get(key, value) for key, value in parameters.items()}
    if arguments and isinstance(arguments[-1], Struct | dict):
        *arguments, struct = arguments
        chosen = as_fields(struct, "the parameters") | chosen
    parameters = updated(parameters, chosen, name)
    data = [each for each in arguments if each is not net]
    net_weights = None if net is None else net.weights
    if "ratio" in parameters and net is None and len(data) == 2:  # The classic msereg(E, X).
        net_weights = as_array(data.pop(), "X")
    if not 1 <= len(data) <= 3 or (len(data) == 1 and not performance.loss.degree):
        raise InvalidTypeError(f"call {name}(net, T, Y), {name}(T, Y) or, given the errors, mse(E) and its like")
    if all(map(is_empty, data[:2])):
        return np.nan if performance.is_mean else 0.0
    targets = read_series(data[0], "T" if len(data) > 1 else "E")
    t = targets.stacked
    y = np.zeros(t.shape) if len(data) == 1 else _outputs_like(t, data[1], targets.is_flat)
    weights = error_weights(data[2] if len(data) > 2 else None, targets)
    return score(performance, parameters, t, y, weights, net.structure if net else None, net_weights)


def _outputs_like(t: Array, Y: Any, is_flat: bool) -> Array:
    outputs = read_series(Y, "Y")
    y = outputs.stacked
    if (is_flat or outputs.is_flat) and y.shape == t.shape[::-1]:
        return y.T
    if y.shape != t.shape:
        hint = " Transpose one of them." if y.shape == t.shape[::-1] else ""
        raise ShapeError(f"T is {len(t)}x{t.shape[1]} and Y is {outputs.size_text}; they must be alike.{hint}")
    return y


class PerformanceFunction(Protocol):
    """f(net, T, Y, EW), f(T, Y) or f(E), with the options 'regularization' and 'normalization'."""

    def __call__(self, *arguments: Any, **options: Any) -> float: ...


def named_performance(name: str, summary: str, example: float) -> PerformanceFunction:
    def function(*arguments: Any, **options: Any) -> float:
        return _measure(name, arguments, options)

    doc = f"""{name}(net, T, Y, EW), {name}(T, Y) or {name}(E): {summary}

    NaN elements do not count. The options are 'regularization' and 'normalization'.

    >>> round({name}([1, 0], [0.5, 0.25]), 4)
    {example}
    """
    return builtin(named(function, name, doc))


mse = named_performance("mse", "the mean squared error.", 0.1562)
sse = named_performance("sse", "the sum of squared errors.", 0.3125)
mae = named_performance("mae", "the mean absolute error.", 0.375)
sae = named_performance("sae", "the sum of absolute errors.", 0.75)


@builtin
def crossentropy(*arguments: Any, **options: Any) -> float:
    """crossentropy(net, T, Y, EW) or crossentropy(T, Y): the mean of -T ln Y over every element.

    A single row stands for two classes. The options are those of `mse`.

    >>> round(crossentropy([1, 0], [0.5, 0.5]), 4)
    0.6931
    """
    return _measure("crossentropy", arguments, options)


@builtin
def msereg(*arguments: Any, **options: Any) -> float:
    """msereg(net, T, Y), msereg(E, net) or msereg(E, X): ratio * mse + (1 - ratio) * mean squared weight.

    >>> msereg([1, 1], [3, 3], ratio=0.5)
    5.0
    """
    return _measure("msereg", arguments, options)


@builtin
def perform(net: Network, T: Any, Y: Any, EW: Any = None) -> float:
    """perform(net, T, Y, EW): the net's own `performFcn`, with its `performParam`.

    >>> perform(feedforwardnet(), [1, 2], [1, 4])
    2.0
    """
    return _measure(PERFORMANCES.name(as_network(net, "perform").performFcn), (net, T, Y, EW), {})


def _known_values(x: Any) -> Array:
    pieces = x if isinstance(x, Cell) else [x]
    values = np.concatenate([np.empty(0), *(as_array(piece, "x").ravel() for piece in pieces)])
    return np.asarray(values[np.isfinite(values)])


def _named_statistic(name: str, summary: str, loss: str, example: float) -> Callable[..., Any]:
    def function(x: Any) -> tuple[float, int]:
        values = _known_values(x)
        return (_measure(loss, [values], {}) if len(values) else 0.0), len(values)

    doc = f"""[s, n] = {name}(x): {summary} of the finite elements, and their number.

    >>> {name}([3, -4])
    {example}
    """
    return builtin(named(function, name, doc), outputs="several")


sumsqr = _named_statistic("sumsqr", "the sum of squares", "sse", 25.0)
meansqr = _named_statistic("meansqr", "the mean square", "mse", 12.5)
sumabs = _named_statistic("sumabs", "the summed magnitude", "sae", 7.0)
meanabs = _named_statistic("meanabs", "the mean magnitude", "mae", 3.5)
