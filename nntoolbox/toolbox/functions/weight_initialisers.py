"""Weight initialisation functions called directly, and the normalising helpers that go with them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.initialisers import unit_rows
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.catalog.init_functions import WEIGHT_INITIALISERS
from nntoolbox.toolbox.functions.randomness import as_shape
from nntoolbox.toolbox.net.parts import as_ranges
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import Array, as_array, as_data, as_number, shaped_like
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.rounding import round_array

__all__ = [
    "initcon", "initzero", "midpoint", "normc", "normr", "pnormc", "quant", "randnc", "randnr", "rands", "randsmall",
]  # fmt: skip


def _named_initialiser(name: str, summary: str) -> Callable[..., Any]:
    def function(S: Any, R: Any = 1, *, nargout: int = 1) -> tuple[Array, ...]:
        if as_array(S, "S").size == 2:
            S, R = as_array(S, "S").ravel()
        is_count = as_array(R, "R").size == 1
        ranges = None if is_count else as_ranges(R, "PR")
        size, inputs = as_shape([S, R if ranges is None else len(ranges)])
        stream, initialiser = current_session().stream, WEIGHT_INITIALISERS[name]
        weights = initialiser(stream, size, np.full((inputs, 2), (-1.0, 1.0)) if ranges is None else ranges)
        return (weights, initialiser(stream, size, np.ones((1, 2)))) if nargout > 1 else (weights,)

    doc = f"""[W, b] = {name}(S, R) or {name}(S, PR): an S by R matrix {summary}

    >>> {name}(3, 2).shape
    (3, 2)
    """
    return builtin(named(function, name, doc), outputs="several")


rands = _named_initialiser("rands", "uniform in [-1, 1].")
randsmall = _named_initialiser("randsmall", "uniform in [-0.001, 0.001].")
randnr = _named_initialiser("randnr", "of random rows of length 1.")
randnc = _named_initialiser("randnc", "of random columns of length 1.")
initzero = _named_initialiser("initzero", "of zeros.")
midpoint = _named_initialiser("midpoint", "whose rows are the middle of the input ranges.")
initcon = _named_initialiser("initcon", "of the biases that give S competing neurons an equal conscience.")


@builtin
def normr(M: Any) -> Array:
    """normr(M): each row scaled to length 1.

    >>> normr([3, 4])
    array([0.6, 0.8])
    """
    return shaped_like(unit_rows(as_data(M, "M")), M)


@builtin
def normc(M: Any) -> Array:
    """normc(M): each column scaled to length 1.

    >>> normc([[3], [4]]).ravel()
    array([0.6, 0.8])
    """
    return shaped_like(unit_rows(as_data(M, "M").T).T, M)


@builtin
def pnormc(X: Any, R: Any = 1) -> Array:
    """pnormc(X, R): X with one more row, which brings each column to length R.

    >>> pnormc([[0.6, 0.0]])
    array([[0.6, 0. ],
           [0.8, 1. ]])
    """
    columns, radius = as_data(X, "X"), as_number(R, "R")
    missing = radius * radius - np.square(columns).sum(axis=0)
    if (missing < 0).any():
        raise InvalidValueError(f"a column of X is already longer than R, which is {radius:g}")
    return np.vstack([columns, np.sqrt(missing)])


@builtin
def quant(X: Any, Q: Any = 1) -> Any:
    """quant(X, Q): each element rounded to the nearest multiple of Q, halves away from zero.

    >>> quant([1.3, -0.25], 0.5)
    array([ 1.5, -0.5])
    """
    step = as_number(Q, "Q")
    return round_array(as_array(X, "X") / step) * step
