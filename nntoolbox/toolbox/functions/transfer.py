"""Transfer functions, called directly."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.values.arrays import Array, as_array, as_matrix, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = [
    "compet", "dhardlim", "dhardlms", "dlogsig", "dposlin", "dpurelin", "dradbas", "dsatlin", "dsatlins", "dtansig",
    "dtribas", "elliot2sig", "elliotsig", "hardlim", "hardlims", "logsig", "netinv", "poslin", "purelin", "radbas",
    "radbasn", "satlin", "satlins", "softmax", "tansig", "tribas",
]  # fmt: skip

_REQUESTS = ("dn", "da_dn", "name", "output", "active", "deriv", "fpdefaults")


def _like(result: Array, given: Any) -> Any:
    return float(result[0, 0]) if np.ndim(given) == 0 else result.reshape(np.shape(given))


_SLOPE_FROM_OUTPUT = ("tansig", "logsig", "purelin")  # Their derivatives need no N.


def _output(name: str, N: Any) -> Any:
    if isinstance(N, Cell):
        return Cell([_output(name, each) for each in N], N.shape)
    net = as_array(N, "N")
    return _like(TRANSFERS[name].output(np.atleast_2d(net)), net) if net.size else net.copy()


def _derivative(name: str, N: Any, A: Any) -> Any:
    if is_empty(N) and A is not None and name in _SLOPE_FROM_OUTPUT:
        N = A
    transfer, net = TRANSFERS[name], as_matrix(N, "N")
    output = transfer.output(net) if A is None else as_matrix(A, "A")
    if output.shape != net.shape:
        raise ShapeError(f"A must have the size of N, {size_text(net.shape)}, not {size_text(output.shape)}")
    if transfer.pullback is not None:
        require_memory(3 * len(net) * net.size, f"the derivative of {name}", "Samples are columns; use fewer at once.")
        units = np.eye(len(net))[:, :, None]
        return Cell(list(transfer.pullback(units, net, output).transpose(2, 0, 1)))
    slopes = np.empty(net.shape)
    transfer.backward(np.ones(net.shape), net, output, slopes)
    return _like(slopes, N)


class TransferFunction(Protocol):
    """A = f(N): a layer's outputs from its net inputs."""

    def __call__(self, N: Any, *more: Any) -> Any: ...


def _named_transfer(name: str, formula: str, use: str, others: str, example: str) -> TransferFunction:
    def function(N: Any, *more: Any) -> Any:
        if not isinstance(N, str):
            if len(more) > 1:
                raise InvalidTypeError(f"{name} takes one matrix of net inputs")
            # A second argument is the function's parameters, of which it has none, or before 1998 a column of biases.
            has_bias = more and not (isinstance(more[0], Struct | dict) or is_empty(more[0]))
            return _output(name, _with_bias(N, more[0]) if has_bias else N)
        request = as_choice(N, f"the request to {name}", _REQUESTS)
        if request in ("dn", "da_dn"):
            if not more:
                raise InvalidTypeError(f"the derivative needs net inputs: {name}('dn', N, A)")
            return _derivative(name, more[0], more[1] if len(more) > 1 else None)
        transfer = TRANSFERS[name]
        return {
            "output": np.array(transfer.output_range),
            "active": np.array(transfer.active_range),
            "name": name,
            "deriv": "dhardlms" if name == "hardlims" else f"d{name}",
            "fpdefaults": Struct(),
        }[request]

    doc = f"""A = {name}(N): {formula}

    {use}

    {name}('dn', N, A) gives the derivative of A with respect to N. {name}('output') is the range of A, and
    {name}('active') the range of N over which A changes much.

    Parameters
    ----------
    N : S-by-Q matrix, or a cell of them
        The net inputs of S neurons for Q samples. The old form {name}(N, B) first adds a column of biases.

    Returns
    -------
    A : of the size of N

    See Also
    --------
    {others}

    Examples
    --------
    >>> {name}([[-1], [0], [2]]).T.round(2)
    array([[{example}]])
    """
    return builtin(named(function, name, doc), returns="real")


def _with_bias(N: Any, B: Any) -> Array:
    net, bias = as_matrix(N, "N"), as_matrix(B, "B")
    if bias.shape not in ((len(net), 1), (1, 1)):
        raise ShapeError(f"B must be a column with a bias for each of N's {len(net)} rows")
    return net + bias


def _named_derivative(name: str, formula: str, example: str, spelling: str = "") -> Callable[..., Any]:
    def function(N: Any, A: Any = None) -> Any:
        return _derivative(name, N, A)

    spelling = spelling or f"d{name}"
    doc = f"""dA_dN = {spelling}(N, A): the derivative of {name}, which is {formula}.

    It is the old spelling of {name}('dn', N, A).

    Parameters
    ----------
    N : S-by-Q matrix
        The net inputs.
    A : S-by-Q matrix, default {name}(N)
        The outputs.

    Returns
    -------
    dA_dN : S-by-Q matrix

    See Also
    --------
    {name}

    Examples
    --------
    >>> {spelling}([-0.5, 0.5, 2]).round(2)
    array([{example}])
    """
    return builtin(named(function, spelling, doc), returns="real")


tansig = _named_transfer(
    "tansig",
    "the hyperbolic tangent, 2 / (1 + exp(-2*N)) - 1.",
    "It rises smoothly from -1 to 1, and is the usual choice for hidden layers.",
    "logsig, purelin, elliotsig",
    "-0.76,  0.  ,  0.96",
)
logsig = _named_transfer(
    "logsig",
    "the logistic function, 1 / (1 + exp(-N)).",
    "It rises smoothly from 0 to 1, so it suits outputs that are probabilities.",
    "tansig, softmax",
    "0.27, 0.5 , 0.88",
)
purelin = _named_transfer(
    "purelin",
    "N itself.",
    "It is the usual output layer for fitting, since it can give any value.",
    "satlin, tansig",
    "-1.,  0.,  2.",
)
poslin = _named_transfer(
    "poslin", "max(N, 0).", "It is also known as the rectifier, or ReLU.", "purelin, satlin", "0., 0., 2."
)
satlin = _named_transfer(
    "satlin",
    "N clipped to [0, 1].",
    "It is linear between its limits, and flat beyond them.",
    "satlins, poslin",
    "0., 0., 1.",
)
satlins = _named_transfer(
    "satlins", "N clipped to [-1, 1].", "Hopfield nets use it.", "satlin, newhop", "-1.,  0.,  1."
)
hardlim = _named_transfer(
    "hardlim",
    "1 where N >= 0, and 0 elsewhere.",
    "Perceptrons use it. Its slope is 0, so backpropagation cannot train it.",
    "hardlims, perceptron",
    "0., 1., 1.",
)
hardlims = _named_transfer(
    "hardlims",
    "1 where N >= 0, and -1 elsewhere.",
    "It suits perceptrons whose targets are 1 and -1.",
    "hardlim, perceptron",
    "-1.,  1.,  1.",
)
compet = _named_transfer(
    "compet",
    "1 at each column's largest element, and 0 elsewhere.",
    "It picks the winner of a competitive layer; the first wins a tie.",
    "softmax, vec2ind, competlayer",
    "0., 0., 1.",
)
softmax = _named_transfer(
    "softmax",
    "exp(N), with each column scaled to sum to 1.",
    "It turns a classifier's outputs into probabilities.",
    "compet, logsig, patternnet",
    "0.04, 0.11, 0.84",
)
netinv = _named_transfer(
    "netinv", "1 / N.", "It lets a custom net divide by a signal.", "purelin, netprod", "-1. ,  inf,  0.5"
)
radbas = _named_transfer(
    "radbas",
    "exp(-N.^2).",
    "This bell is 1 at 0 and 0.5 at 0.8326. Radial basis layers apply it to a distance.",
    "radbasn, tribas, newrb",
    "0.37, 1.  , 0.02",
)
radbasn = _named_transfer(
    "radbasn",
    "exp(-N.^2), with each column scaled to sum to 1.",
    "Each output is a neuron's share of the layer's response.",
    "radbas, softmax",
    "0.27, 0.72, 0.01",
)
tribas = _named_transfer(
    "tribas", "max(1 - abs(N), 0).", "It is a triangle in place of the bell of radbas.", "radbas", "0., 1., 0."
)
elliotsig = _named_transfer(
    "elliotsig",
    "N / (1 + abs(N)).",
    "It is an S-curve like tansig that needs no exponential (Elliott 1993).",
    "elliot2sig, tansig",
    "-0.5 ,  0.  ,  0.67",
)
elliot2sig = _named_transfer(
    "elliot2sig",
    "sign(N) * N^2 / (1 + N^2).",
    "It nears -1 and 1 sooner than elliotsig, and is flat at 0.",
    "elliotsig, tansig",
    "-0.5,  0. ,  0.8",
)

dtansig = _named_derivative("tansig", "1 - A.^2", "0.79, 0.79, 0.07")
dlogsig = _named_derivative("logsig", "A .* (1 - A)", "0.24, 0.24, 0.1 ")
dpurelin = _named_derivative("purelin", "1", "1., 1., 1.")
dposlin = _named_derivative("poslin", "1 where N is positive and 0 where it is negative", "0., 1., 1.")
dsatlin = _named_derivative("satlin", "1 between 0 and 1, and 0 beyond", "0., 1., 0.")
dsatlins = _named_derivative("satlins", "1 between -1 and 1, and 0 beyond", "1., 1., 0.")
dhardlim = _named_derivative("hardlim", "taken as 0", "0., 0., 0.")
dhardlms = _named_derivative("hardlims", "taken as 0", "0., 0., 0.", "dhardlms")
dradbas = _named_derivative("radbas", "-2 * N .* A", " 0.78, -0.78, -0.07")
dtribas = _named_derivative("tribas", "-sign(N) between -1 and 1, and 0 beyond", " 1., -1., -0.")
