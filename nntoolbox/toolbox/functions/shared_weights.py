"""`convwf` and `scalprod`: weight functions whose neurons share their weights."""

from typing import Any

import numpy as np

from nntoolbox.engine.connections import CONVOLUTION
from nntoolbox.errors import ShapeError
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, as_count, as_matrix, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice

__all__ = ["convwf", "scalprod"]


def _request(name: str, first: Any, more: tuple[Any, ...]) -> tuple[str, Any, Any]:
    """The request, which is '' for the function's value, and the two arguments that it needs."""
    if isinstance(first, str):
        return as_choice(first, f"the request to {name}", ("dw", "dp", "size")), *padded(name, more, [[]] * 4)[:2]  # type: ignore[return-value]
    return "", first, padded(name, more, [[]] * 2)[0]


@builtin(returns="doubles")
def convwf(W: Any, *more: Any) -> Array:
    """Z = convwf(W, P): one filter, slid down each column of P.

    Row i of Z is W' * P(i:i + K - 1, :). convwf('size', S, R) is the size of W for S neurons and R inputs, and
    convwf('dw', W, P) and convwf('dp', W, P) are the derivatives, S-by-K-by-Q and S-by-R.

    Parameters
    ----------
    W : K-by-1 matrix
    P : R-by-Q matrix

    Returns
    -------
    Z : (R - K + 1)-by-Q matrix

    Notes
    -----
    As a weightFcn it is trained by the gradient trainers, not by learning rules. In getwb, its weights come last
    among their layer's. genFunction cannot write it.

    See Also
    --------
    scalprod, dotprod

    Examples
    --------
    >>> convwf([[1], [2]], [[1], [10], [100]])
    array([[ 21.],
           [210.]])
    """
    request, W, P = _request("convwf", W, more)
    if request == "size":
        return np.array([[as_count(P, "R") - as_count(W, "S") + 1.0, 1.0]])
    weights, inputs = as_matrix(W, "W"), as_matrix(P, "P")
    if 1 not in weights.shape or not 0 < weights.size <= len(inputs):
        raise ShapeError(f"W must be a vector of at most {len(inputs)} weight(s), the rows of P")
    if request == "dw":
        return CONVOLUTION.partials(weights, inputs)[0].copy()
    return CONVOLUTION.apply(weights, np.eye(len(inputs)) if request == "dp" else inputs)


@builtin(returns="doubles")
def scalprod(W: Any, *more: Any) -> Array:
    """Z = scalprod(W, P): every input times one weight.

    scalprod('size', S, R) is [1 1], and scalprod('dw', W, P) and scalprod('dp', W, P) are the derivatives.

    Parameters
    ----------
    W : number
    P : R-by-Q matrix

    Returns
    -------
    Z : R-by-Q matrix

    Notes
    -----
    As a weightFcn it is trained by the gradient trainers, not by learning rules. In getwb, its weights come last
    among their layer's. genFunction cannot write it.

    See Also
    --------
    convwf, dotprod

    Examples
    --------
    >>> scalprod(2, [[1], [3]])
    array([[2.],
           [6.]])
    """
    request, W, P = _request("scalprod", W, more)
    if request == "size":
        return np.ones((1, 2))
    weight, inputs = as_number(W, "W"), as_matrix(P, "P")
    return inputs.copy() if request == "dw" else weight * (np.eye(len(inputs)) if request == "dp" else inputs)
