"""The pieces of backpropagation, for scripts that write their own loop."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.values.arrays import as_matrix, as_number
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import size_text

__all__ = ["deltalin", "deltalog", "deltatan", "learnbp", "learnbpm"]


def _require_shape(matrix: Array, shape: tuple[int, ...], what: str) -> Array:
    if matrix.shape != shape:
        raise ShapeError(f"{what} must be {size_text(shape)}, not {size_text(matrix.shape)}")
    return matrix


def _named_delta(name: str, transfer: str, example: float) -> Callable[..., Array]:
    def function(A: Any, D: Any = None, W: Any = None) -> Array:
        outputs = as_matrix(A, "A")
        errors = np.ones(outputs.shape) if D is None else as_matrix(D, "the errors")
        if W is not None:
            errors = _require_shape(as_matrix(W, "W"), (len(errors), len(outputs)), "W").T @ errors
        deltas = np.empty(outputs.shape)
        TRANSFERS[transfer].backward(_require_shape(errors, outputs.shape, "the errors"), outputs, outputs, deltas)
        return deltas

    doc = f"""D = {name}(A, E) or {name}(A, D2, W2): the deltas of a {transfer} layer.

    D is E times the slope of {transfer}. {name}(A) gives the slope alone.

    Parameters
    ----------
    A : S-by-Q matrix
        The layer's outputs.
    E : S-by-Q matrix
        For the output layer: its errors, T - A.
    D2, W2 : matrices
        For a hidden layer: the next layer's deltas and weights, so that E = W2' * D2.

    Returns
    -------
    D : S-by-Q matrix

    See Also
    --------
    learnbp, learnbpm, simuff

    Examples
    --------
    >>> {name}(0.5, 2).item()
    {example}
    """
    return builtin(named(function, name, doc))


deltalin = _named_delta("deltalin", "purelin", 2.0)
deltatan = _named_delta("deltatan", "tansig", 1.5)
deltalog = _named_delta("deltalog", "logsig", 0.5)


@builtin(outputs="several")
def learnbp(P: Any, D: Any, lr: Any) -> tuple[Array, Array]:
    """[dW, db] = learnbp(P, D, lr): backpropagation's changes for one layer.

    dW = lr * D * P', and db = lr * sum(D, 2).

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    D : S-by-Q matrix
        The layer's deltas, from deltalin, deltatan or deltalog.
    lr : number
        The learning rate.

    Returns
    -------
    dW, db : matrices
        What to add to the weights and biases.

    See Also
    --------
    learnbpm, deltatan, trainbp

    Examples
    --------
    >>> learnbp([1, 2], [1, 1], 0.1).round(2)
    array([[0.3]])
    """
    inputs, steps = as_matrix(P, "P"), as_number(lr, "lr") * as_matrix(D, "D")
    require_memory(len(steps) * len(inputs), "the change of weights", "Samples are columns.")
    return _require_shape(steps, (len(steps), inputs.shape[1]), "D") @ inputs.T, steps.sum(axis=1, keepdims=True)


@builtin(outputs="several")
def learnbpm(P: Any, D: Any, lr: Any, mc: Any, dW: Any, db: Any = None) -> tuple[Array, ...]:
    """[dW, db] = learnbpm(P, D, lr, mc, dW, db): backpropagation's changes for one layer, with momentum.

    Each is mc * (the change before) + (1 - mc) * (learnbp's change).

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    D : S-by-Q matrix
        The layer's deltas, from deltalin, deltatan or deltalog.
    lr : number
        The learning rate.
    mc : number
        Momentum, from 0 to 1.
    dW, db : matrices
        The changes before.

    Returns
    -------
    dW, db : matrices
        What to add to the weights and biases.

    See Also
    --------
    learnbp, trainbpm

    Examples
    --------
    >>> learnbpm([1, 2], [1, 1], 0.1, 0.5, 0.1).round(2)
    array([[0.2]])
    """
    momentum = as_number(mc, "mc")
    return tuple(
        momentum * _require_shape(as_matrix(old, what), new.shape, what) + (1 - momentum) * new
        for old, new, what in zip((dW, db), learnbp(P, D, lr, nargout=2), ("dW", "db"))
        if old is not None
    )
