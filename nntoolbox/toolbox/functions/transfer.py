"""Transfer functions, called directly."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError, require_memory
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.values.arrays import Array, as_array, as_matrix
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import as_choice

__all__ = [
    "compet", "dhardlim", "dhardlms", "dlogsig", "dposlin", "dpurelin", "dradbas", "dsatlin", "dsatlins", "dtansig",
    "dtribas", "elliot2sig", "elliotsig", "hardlim", "hardlims", "logsig", "netinv", "poslin", "purelin", "radbas",
    "radbasn", "satlin", "satlins", "softmax", "tansig", "tribas",
]  # fmt: skip

_REQUESTS = ("dn", "da_dn", "name", "output", "active", "deriv")


def _like(result: Array, given: Any) -> Any:
    return float(result[0, 0]) if np.ndim(given) == 0 else result.reshape(np.shape(given))


@np.errstate(all="ignore")
def _output(name: str, N: Any) -> Any:
    if isinstance(N, Cell):
        return Cell([_output(name, each) for each in N], N.shape)
    net = as_array(N, "N")
    return _like(TRANSFERS[name].output(np.atleast_2d(net)), net) if net.size else net.copy()


@np.errstate(all="ignore")
def _derivative(name: str, N: Any, A: Any) -> Any:
    transfer, net = TRANSFERS[name], as_matrix(N, "N")
    output = transfer.output(net) if A is None else as_matrix(A, "A")
    if output.shape != net.shape:
        raise ShapeError(f"A must have the size of N, {net.shape}, not {output.shape}")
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


def named_transfer(name: str, formula: str) -> TransferFunction:
    def function(N: Any, *more: Any) -> Any:
        if not isinstance(N, str):
            if len(more) > 1:
                raise InvalidTypeError(f"{name} takes one matrix of net inputs")
            # The pre-1998 form adds a column of biases.
            return _output(name, _with_bias(N, more[0]) if more else N)
        request = as_choice(N, f"the request to {name}", _REQUESTS)
        if request in ("dn", "da_dn"):
            if not more:
                raise InvalidTypeError(f"the derivative needs net inputs: {name}('dn', N, A)")
            return _derivative(name, more[0], more[1] if len(more) > 1 else None)
        transfer = TRANSFERS[name]
        ranges = {"output": transfer.output_range, "active": transfer.active_range}
        return np.array(ranges[request]) if request in ranges else "d" * (request == "deriv") + name

    doc = f"""A = {name}(N): {formula}

    {name}('dn', N, A) is its derivative, and {name}('output') its range.

    >>> {name}([[-1, 0], [1, 2]]).shape
    (2, 2)
    """
    return builtin(named(function, name, doc))


def _with_bias(N: Any, B: Any) -> Array:
    net, bias = as_matrix(N, "N"), as_matrix(B, "B")
    if bias.shape not in ((len(net), 1), (1, 1)):
        raise ShapeError(f"B must be a column with a bias for each of N's {len(net)} rows")
    return net + bias


def _named_derivative(name: str, spelling: str = "") -> Callable[..., Any]:
    def function(N: Any, A: Any = None) -> Any:
        return _derivative(name, N, A)

    spelling = spelling or f"d{name}"
    doc = f"""dA_dN = {spelling}(N, A): the derivative of `{name}`.

    >>> {spelling}([[-1, 0, 1]]).shape
    (1, 3)
    """
    return builtin(named(function, spelling, doc))


tansig = named_transfer("tansig", "the hyperbolic tangent.")
logsig = named_transfer("logsig", "1 / (1 + exp(-N)).")
purelin = named_transfer("purelin", "N itself.")
poslin = named_transfer("poslin", "max(N, 0).")
satlin = named_transfer("satlin", "N clipped to [0, 1].")
satlins = named_transfer("satlins", "N clipped to [-1, 1].")
hardlim = named_transfer("hardlim", "1 where N >= 0, and 0 elsewhere.")
hardlims = named_transfer("hardlims", "1 where N >= 0, and -1 elsewhere.")
compet = named_transfer("compet", "1 at each column's largest element, and 0 elsewhere.")
softmax = named_transfer("softmax", "exp(N), with each column scaled to sum to 1.")
netinv = named_transfer("netinv", "1 / N.")
radbas = named_transfer("radbas", "exp(-N²).")
radbasn = named_transfer("radbasn", "exp(-N²), with each column scaled to sum to 1.")
tribas = named_transfer("tribas", "max(1 - |N|, 0).")
elliotsig = named_transfer("elliotsig", "N / (1 + |N|).")
elliot2sig = named_transfer("elliot2sig", "sign(N) N² / (1 + N²).")

dtansig = _named_derivative("tansig")
dlogsig = _named_derivative("logsig")
dpurelin = _named_derivative("purelin")
dposlin = _named_derivative("poslin")
dsatlin = _named_derivative("satlin")
dsatlins = _named_derivative("satlins")
dhardlim = _named_derivative("hardlim")
dhardlms = _named_derivative("hardlims", "dhardlms")
dradbas = _named_derivative("radbas")
dtribas = _named_derivative("tribas")
