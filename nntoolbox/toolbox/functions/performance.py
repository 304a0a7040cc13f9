"""Performance functions, called directly."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.net.named_data import matched
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.scoring import error_weights, score
from nntoolbox.toolbox.network_data import Series, read_series
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import Array, as_array, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.struct import Struct

__all__ = ["crossentropy", "mae", "meanabs", "meansqr", "mse", "msereg", "perform", "sae", "sse", "sumabs", "sumsqr"]


def _parameters(
    name: str, net: Network | None, arguments: Sequence[Any], given: Mapping[str, Any]
) -> Mapping[str, Any]:
    """The given ones, then the net's if it leads the call or uses this function, then the defaults."""
    parameters = PERFORMANCES[name].parameters
    if net is not None and (arguments[0] is net or net.settings.performFcn == name):
        parameters = {key: net.settings.performParam.get(key, value) for key, value in parameters.items()}
    return updated(parameters, given, name) if given else parameters


def _by_name(net: Network | None, value: Any, what: str) -> Any:
    return value if net is None else matched(value, net.structure.output_ports, what)


def _measure(name: str, arguments: Sequence[Any], options: Mapping[str, Any]) -> float:
    performance = PERFORMANCES[name]
    net = next((each for each in arguments if isinstance(each, Network)), None)
    if arguments and isinstance(arguments[-1], Struct | dict):
        *arguments, struct = arguments
        options = {**as_fields(struct, "the parameters"), **options}
    parameters = _parameters(name, net, arguments, options)
    data = [each for each in arguments if each is not net]
    net_weights = None if net is None else net.weights
    if "ratio" in parameters and net is None and len(data) == 2:  # The classic msereg(E, X).
        net_weights = as_array(data.pop(), "X")
    if not 1 <= len(data) <= 3 or (len(data) == 1 and not performance.loss.degree):
        raise InvalidTypeError(f"call {name}(net, T, Y), {name}(T, Y) or, given the errors, mse(E) and its like")
    data[:2] = map(partial(_by_name, net), data, "TY")
    if all(map(is_empty, data[:2])):
        return np.nan if performance.is_mean else 0.0
    targets = read_series(data[0], "T" if len(data) > 1 else "E", for_fitting=False)
    targets, y = (targets, np.zeros(targets.stacked.shape)) if len(data) == 1 else _alike(targets, data[1])
    weights = error_weights(data[2] if len(data) > 2 else None, targets)
    return score(performance, parameters, targets.stacked, y, weights, net.structure if net else None, net_weights)


def _alike(targets: Series, Y: Any) -> tuple[Series, Array]:
    """Targets and outputs of one size. As in T - Y, a single row or column of either is repeated."""
    outputs = read_series(Y, "Y", for_fitting=False)
    t, y = targets.stacked, outputs.stacked
    if y.shape == t.shape:
        return targets, y
    if (targets.is_flat or outputs.is_flat) and y.shape == t.shape[::-1]:
        return targets, y.T
    sizes = f"T is {targets.size_text} and Y is {outputs.size_text}"
    hint = " Transpose one of them." if y.shape == t.shape[::-1] else ""
    try:
        shape = np.broadcast_shapes(t.shape, y.shape)
    except ValueError:
        raise ShapeError(f"{sizes}; they must be alike.{hint}") from None
    if shape == t.shape:
        return targets, np.broadcast_to(y, shape)
    require_memory(3 * shape[0] * shape[1], f"{sizes}, so T - Y", "Transpose one of them.")
    if shape != y.shape:
        advise(f"{sizes}, so every target is compared with every output, in {size_text(shape)} errors.{hint}")
    form = outputs if shape == y.shape else Series([], 1, shape[1], False)
    return form._replace(signals=[np.broadcast_to(t, shape)]), np.broadcast_to(y, shape)


class PerformanceFunction(Protocol):
    """f(net, T, Y, EW), f(T, Y) or f(E), with the options 'regularization' and 'normalization'."""

    def __call__(self, *arguments: Any, **options: Any) -> float: ...


_REGULARIZATION = """'regularization' : number from 0 to 1, default 0
        The share of the result that comes from the squared weights and biases, not from the errors."""
_RATIO = """'ratio' : number from 0 to 1, default 0.9
        The share of the result that comes from the errors."""


def _named_performance(
    name: str, summary: str, use: str, others: str, example: str, value: float
) -> PerformanceFunction:
    def function(*arguments: Any, **options: Any) -> float:
        return _measure(name, arguments, options)

    forms = {"crossentropy": "crossentropy(T, Y)", "msereg": "msereg(E, net) or msereg(E, X)"}
    doc = f"""perf = {name}(net, T, Y, EW), {forms.get(name, f"{name}(T, Y) or {name}(E)")}: {summary}

    {use}

    Name it as net.performFcn, with its options in net.performParam.

    Parameters
    ----------
    net : network
        It gives the defaults of the options, and the weights for regularization.
    T, Y : matrices or cells
        Targets and outputs, whose errors are E = T - Y. NaN elements do not count. As in that subtraction, a single row
        or column is repeated.
    EW : matrix or cell, default 1
        A weight for each error, row, sample or time step.
    {_RATIO if name == "msereg" else _REGULARIZATION}
    'normalization' : 'none', 'standard' or 'percent', default 'none'
        Count errors as if each row of targets ran over [-1, 1] ('standard') or [0, 1] ('percent').

    Returns
    -------
    perf : number

    See Also
    --------
    {others}, perform

    Examples
    --------
    >>> round({name}({example}), 4)
    {value}
    """
    return builtin(
        named(function, name, doc), returns="number", sign="positive", options=list(PERFORMANCES[name].parameters)
    )


mse = _named_performance(
    "mse", "the mean squared error.", "It is the usual measure for fitting.", "sse, mae", "[1, 0], [0.5, 0.25]", 0.1562
)
sse = _named_performance(
    "sse",
    "the sum of squared errors.",
    "It is mse times the number of errors.",
    "mse, sae",
    "[1, 0], [0.5, 0.25]",
    0.3125,
)
mae = _named_performance(
    "mae",
    "the mean absolute error.",
    "Outliers sway it less than they do mse.",
    "mse, sae",
    "[1, 0], [0.5, 0.25]",
    0.375,
)
sae = _named_performance(
    "sae",
    "the sum of absolute errors.",
    "It is mae times the number of errors.",
    "mae, sse",
    "[1, 0], [0.5, 0.25]",
    0.75,
)
crossentropy = _named_performance(
    "crossentropy",
    "the mean of -T .* log(Y) over every element.",
    "It is the usual measure for classes. A single row stands for two, and adds -(1 - T) .* log(1 - Y).",
    "patternnet, softmax",
    "[1, 0], [0.5, 0.5]",
    0.6931,
)
msereg = _named_performance(
    "msereg",
    "mse with a penalty on large weights.",
    "It is ratio * mse + (1 - ratio) * the mean square of the weights and biases, which X may list.",
    "mse, trainbr",
    '[1, 1], [3, 3], "ratio", 0.5',
    5.0,
)


@builtin(returns="number")
def perform(net: Network, T: Any, Y: Any, EW: Any = None) -> float:
    """perf = perform(net, T, Y, EW): the net's performance, by its own performFcn and performParam.

    Parameters
    ----------
    net : network
    T, Y : matrices or cells
        Targets and outputs. NaN elements do not count. As in T - Y, a single row or column is repeated.
    EW : matrix or cell, default 1
        A weight for each error, row, sample or time step.

    Returns
    -------
    perf : number
        Lower is better.

    See Also
    --------
    mse, crossentropy, sim, train

    Examples
    --------
    >>> net = feedforwardnet()
    >>> perform(net, [1, 2], [1, 4])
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

    doc = f"""[s, n] = {name}(x): {summary} of the finite elements.

    Parameters
    ----------
    x : array, or a cell of arrays
        NaN and Inf are passed over.

    Returns
    -------
    s : number
        0 if no element is finite.
    n : whole number
        How many are.

    See Also
    --------
    {loss}

    Examples
    --------
    >>> {name}([3, -4])
    {example}
    """
    return builtin(named(function, name, doc), outputs="several", returns="number")


sumsqr = _named_statistic("sumsqr", "the sum of squares", "sse", 25.0)
meansqr = _named_statistic("meansqr", "the mean square", "mse", 12.5)
sumabs = _named_statistic("sumabs", "the summed magnitude", "sae", 7.0)
meanabs = _named_statistic("meanabs", "the mean magnitude", "mae", 3.5)
