"""Weight initialisation functions called directly, and the normalising helpers that go with them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.initialisers import unit_rows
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


def _named_initialiser(name: str, summary: str, others: str, example: str) -> Callable[..., Any]:
    def function(S: Any, R: Any = 1, *, nargout: int = 1) -> tuple[Array, ...]:
        if as_array(S, "S").size == 2:
            S, R = as_array(S, "S").ravel()
        is_count = as_array(R, "R").size == 1
        ranges = None if is_count else as_ranges(R, "PR")
        size, inputs = as_shape([S, R if ranges is None else len(ranges)])
        stream, initialiser = current_session().stream, WEIGHT_INITIALISERS[name]
        weights = initialiser(stream, size, np.full((inputs, 2), (-1.0, 1.0)) if ranges is None else ranges)
        return (weights, initialiser(stream, size, np.ones((1, 2)))) if nargout > 1 else (weights,)

    doc = f"""[W, b] = {name}(S, R) or {name}(S, PR): an S-by-R matrix {summary}

    To have init use it, name it as the initFcn of a weight or a bias, and 'initwb' as the layer's.

    Parameters
    ----------
    S : whole number
        The number of neurons.
    R : whole number, default 1
        The number of inputs.
    PR : R-by-2 matrix, default [-1 1] for each input
        The least and greatest value of each input.

    Returns
    -------
    W : S-by-R matrix
    b : S-by-1 column
        Biases, made in the same way.

    See Also
    --------
    {others}, initwb

    Examples
    --------
    >>> {name}(1, [[0, 1], [2, 6]]).round(4)
    array([[{example}]])
    """
    return builtin(
        named(function, name, doc),
        outputs="several",
        effects=["random"] if name.startswith("rand") else [],
        returns="doubles",
    )


rands = _named_initialiser("rands", "uniform in [-1, 1].", "randsmall, randnr, randnc", "0.6294, 0.8116")
randsmall = _named_initialiser("randsmall", "uniform in [-0.001, 0.001].", "rands", "0.0006, 0.0008")
randnr = _named_initialiser("randnr", "of random rows of length 1.", "randnc, normr", "0.6129, 0.7902")
randnc = _named_initialiser("randnc", "of random columns of length 1.", "randnr, normc", "1., 1.")
initzero = _named_initialiser("initzero", "of zeros.", "rands, midpoint", "0., 0.")
midpoint = _named_initialiser(
    "midpoint", "whose rows are the middle of the input ranges.", "initzero, initsompc", "0.5, 4. "
)
initcon = _named_initialiser(
    "initcon",
    "of the biases that give S competing neurons an equal conscience.",
    "learncon, competlayer",
    "2.7183, 2.7183",
)


@builtin
def normr(M: Any) -> Array:
    """N = normr(M): each row scaled to length 1.

    Parameters
    ----------
    M : matrix

    Returns
    -------
    N : matrix of the same size
        A row of zeros gets equal elements.

    See Also
    --------
    normc, randnr

    Examples
    --------
    >>> normr([3, 4])
    array([0.6, 0.8])
    """
    return shaped_like(unit_rows(as_data(M, "M", for_fitting=False)), M)


@builtin
def normc(M: Any) -> Array:
    """N = normc(M): each column scaled to length 1.

    Parameters
    ----------
    M : matrix

    Returns
    -------
    N : matrix of the same size
        A column of zeros gets equal elements.

    See Also
    --------
    normr, pnormc, randnc

    Examples
    --------
    >>> normc([[3], [4]]).ravel()
    array([0.6, 0.8])
    """
    return shaped_like(unit_rows(as_data(M, "M", for_fitting=False).T).T, M)


@builtin
def pnormc(X: Any, R: Any = 1) -> Array:
    """N = pnormc(X, R): X with one more row, which brings each column to length R.

    Unlike normc, it keeps columns apart that differ only in length.

    Parameters
    ----------
    X : matrix
    R : number, default 1
        The length. A column that is already longer gets an imaginary element.

    Returns
    -------
    N : matrix

    See Also
    --------
    normc

    Examples
    --------
    >>> pnormc([[0.6, 0.0]])
    array([[0.6, 0. ],
           [0.8, 1. ]])
    """
    columns, radius = as_data(X, "X"), as_number(R, "R")
    missing = radius * radius - np.square(columns).sum(axis=0)
    return np.vstack([columns, np.emath.sqrt(missing)])


@builtin
def quant(X: Any, Q: Any = 1) -> Any:
    """Y = quant(X, Q): each element rounded to the nearest multiple of Q, halves away from zero.

    Parameters
    ----------
    X : array
    Q : number, default 1

    Returns
    -------
    Y : array of the same size

    See Also
    --------
    hardlim

    Examples
    --------
    >>> quant([1.3, -0.25], 0.5)
    array([ 1.5, -0.5])
    """
    step = as_array(Q, "Q")
    return round_array(as_array(X, "X") / step) * step
