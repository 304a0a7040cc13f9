"""The pieces of backpropagation, for scripts that write their own loop."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import ShapeError, require_memory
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

    doc = f"""D = {name}(A, E) or {name}(A, D2, W2): the deltas of a {transfer} layer with outputs A.

    The first form is for the output layer, with errors E; the second for a hidden one, with the next
    layer's deltas and weights.

    >>> {name}(0.5, 2).item()
    {example}
    """
    return builtin(named(function, name, doc))


deltalin = _named_delta("deltalin", "purelin", 2.0)
deltatan = _named_delta("deltatan", "tansig", 1.5)
deltalog = _named_delta("deltalog", "logsig", 0.5)


@builtin(outputs="several")
def learnbp(P: Any, D: Any, lr: Any) -> tuple[Array, Array]:
    """[dW, db] = learnbp(P, D, lr): the changes for a layer with inputs P and deltas D, summed over samples.

    >>> learnbp([1, 2], [1, 1], 0.1).round(2)
    array([[0.3]])
    """
    inputs, steps = as_matrix(P, "P"), as_number(lr, "lr") * as_matrix(D, "D")
    require_memory(len(steps) * len(inputs), "the change of weights", "Samples are columns.")
    return _require_shape(steps, (len(steps), inputs.shape[1]), "D") @ inputs.T, steps.sum(axis=1, keepdims=True)


@builtin(outputs="several")
def learnbpm(P: Any, D: Any, lr: Any, mc: Any, dW: Any, db: Any = None) -> tuple[Array, ...]:
    """[dW, db] = learnbpm(P, D, lr, mc, dW, db): `learnbp` with momentum on the previous changes.

    >>> learnbpm([1, 2], [1, 1], 0.1, 0.5, 0.1).round(2)
    array([[0.2]])
    """
    momentum = as_number(mc, "mc")
    return tuple(
        momentum * _require_shape(as_matrix(old, what), new.shape, what) + (1 - momentum) * new
        for old, new, what in zip((dW, db), learnbp(P, D, lr, nargout=2), ("dW", "db"))
        if old is not None
    )
