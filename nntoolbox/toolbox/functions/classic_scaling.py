"""The scaling functions of toolbox 4: the `premnmx`, `prestd` and `prepca` families."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.processing import Rescale, rescaling, row_moments, row_ranges
from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.functions.process_functions import processpca
from nntoolbox.toolbox.network_data import read_expanded
from nntoolbox.values.arrays import Array, as_array, as_data, as_matrix, shaped_like
from nntoolbox.values.builtin import builtin

__all__ = ["postmnmx", "poststd", "premnmx", "prepca", "prestd", "tramnmx", "trapca", "trastd"]

Scaling = Callable[[Array, Array], Rescale]


def _to_range(least: Array, greatest: Array) -> Rescale:
    return rescaling(least, greatest - least, -1.0, 2.0)


def _to_standard(mean: Array, deviation: Array) -> Rescale:
    return rescaling(mean, deviation, 0.0, 1.0)


def _extremes(x: Array) -> tuple[Array, Array]:
    ranges = row_ranges(x)
    return ranges[:, :1], ranges[:, 1:]


def _fit(function: str, measure: Callable[[Array], tuple[Array, Array]], scaling: Scaling, p: Any, t: Any) -> Any:
    results: list[Array] = []
    for given, what in ((p, "p"),) if t is None else ((p, "p"), (t, "t")):
        x = np.ascontiguousarray(as_data(given, what))
        ranges = row_ranges(x)
        if (ranges[:, 0] == ranges[:, 1]).any():
            advise(f"{function} leaves the constant rows of {what} unchanged; samples are columns")
        statistics = measure(x)
        results += [shaped_like(scaling(*statistics).apply(x), given), *statistics]
    return tuple(results)


def _use(scaling: Scaling, reverses: bool, x: Any, first: Any, second: Any) -> Any:
    statistics = [as_array(each, "the row statistics").reshape(-1, 1) for each in (first, second)]
    if len(statistics[0]) != len(statistics[1]):
        raise ShapeError(f"the row statistics must be equally long, not {len(statistics[0])} and {len(statistics[1])}")
    step, data = scaling(*statistics), read_expanded(x, "p", len(statistics[0]))
    return data.in_same_form([step.reverse(data.stacked) if reverses else step.apply(data.stacked)])


def _undo(function: str, scaling: Scaling, arguments: tuple[Any, ...]) -> tuple[Array, ...]:
    if len(arguments) not in (3, 6):
        raise InvalidTypeError(f"{function} takes 3 or 6 arguments, not {len(arguments)}")
    return tuple(_use(scaling, True, *arguments[at : at + 3]) for at in range(0, len(arguments), 3))


@builtin(outputs="several", returns="real")
def premnmx(p: Any, t: Any = None) -> Any:
    """[pn, minp, maxp, tn, mint, maxt] = premnmx(p, t): each row mapped to [-1, 1].

    pn = 2*(p - minp)/(maxp - minp) - 1. A constant row passes unchanged, with a warning.

    Parameters
    ----------
    p, t : matrices
        Inputs and, if wanted, targets, one sample in each column.

    Returns
    -------
    pn, tn : matrices
        The scaled data.
    minp, maxp, mint, maxt : columns
        Each row's least and greatest value.

    See Also
    --------
    tramnmx, postmnmx, mapminmax, prestd

    Examples
    --------
    >>> premnmx([0, 5, 10])
    array([-1.,  0.,  1.])
    """
    return _fit("premnmx", _extremes, _to_range, p, t)


@builtin(returns="real")
def tramnmx(p: Any, minp: Any, maxp: Any) -> Any:
    """pn = tramnmx(p, minp, maxp): new data, scaled as premnmx scaled the old.

    Parameters
    ----------
    p : R-by-Q matrix
    minp, maxp : R-by-1 columns
        From premnmx.

    Returns
    -------
    pn : R-by-Q matrix
        Values outside the old range fall outside [-1, 1].

    See Also
    --------
    premnmx, postmnmx

    Examples
    --------
    >>> tramnmx([5, 20], 0, 10)
    array([0., 3.])
    """
    return _use(_to_range, False, p, minp, maxp)


@builtin(outputs="several", returns="real")
def postmnmx(*arguments: Any) -> tuple[Array, ...]:
    """p = postmnmx(pn, minp, maxp) or [p, t] = postmnmx(pn, minp, maxp, tn, mint, maxt): the reverse of premnmx.

    Parameters
    ----------
    pn, tn : matrices
        Scaled data, such as a net's outputs.
    minp, maxp, mint, maxt : columns
        From premnmx.

    Returns
    -------
    p, t : matrices
        The data in its own units.

    See Also
    --------
    premnmx, tramnmx

    Examples
    --------
    >>> postmnmx([0, 1], 0, 10)
    array([ 5., 10.])
    """
    return _undo("postmnmx", _to_range, arguments)


@builtin(outputs="several", returns="real")
def prestd(p: Any, t: Any = None) -> Any:
    """[pn, meanp, stdp, tn, meant, stdt] = prestd(p, t): each row given mean 0 and standard deviation 1.

    pn = (p - meanp)/stdp. A constant row passes unchanged, with a warning.

    Parameters
    ----------
    p, t : matrices
        Inputs and, if wanted, targets, one sample in each column.

    Returns
    -------
    pn, tn : matrices
        The scaled data.
    meanp, stdp, meant, stdt : columns
        Each row's mean and standard deviation.

    See Also
    --------
    trastd, poststd, mapstd, prepca

    Examples
    --------
    >>> prestd([0, 5, 10])
    array([-1.,  0.,  1.])
    """
    return _fit("prestd", row_moments, _to_standard, p, t)


@builtin(returns="real")
def trastd(p: Any, meanp: Any, stdp: Any) -> Any:
    """pn = trastd(p, meanp, stdp): new data, scaled as prestd scaled the old.

    Parameters
    ----------
    p : R-by-Q matrix
    meanp, stdp : R-by-1 columns
        From prestd.

    Returns
    -------
    pn : R-by-Q matrix

    See Also
    --------
    prestd, poststd

    Examples
    --------
    >>> trastd([5, 9], 5, 2)
    array([0., 2.])
    """
    return _use(_to_standard, False, p, meanp, stdp)


@builtin(outputs="several", returns="real")
def poststd(*arguments: Any) -> tuple[Array, ...]:
    """p = poststd(pn, meanp, stdp) or [p, t] = poststd(pn, meanp, stdp, tn, meant, stdt): the reverse of prestd.

    Parameters
    ----------
    pn, tn : matrices
        Scaled data, such as a net's outputs.
    meanp, stdp, meant, stdt : columns
        From prestd.

    Returns
    -------
    p, t : matrices
        The data in its own units.

    See Also
    --------
    prestd, trastd

    Examples
    --------
    >>> poststd([0, 2], 5, 2)
    array([5., 9.])
    """
    return _undo("poststd", _to_standard, arguments)


@builtin(outputs="several")
def prepca(pn: Any, min_frac: Any = 0.0) -> tuple[Array, Array]:
    """[ptrans, transMat] = prepca(pn, min_frac): the principal components of standardised data.

    The rows of the result are uncorrelated, and in order of falling variance.

    Parameters
    ----------
    pn : R-by-Q matrix
        Rows of mean 0, as from prestd, with at least as many samples as rows.
    min_frac : number, default 0
        Components with less than this share of the variance are dropped.

    Returns
    -------
    ptrans : matrix
        transMat * pn.
    transMat : matrix
        A row for each component that is kept.

    See Also
    --------
    trapca, prestd, processpca

    Examples
    --------
    >>> prepca([[-1, 0, 1], [-1, 0, 1]], 0.02).shape
    (1, 3)
    """
    components, settings = processpca(pn, min_frac, nargout=2)
    return components, settings.transform


@builtin
def trapca(p: Any, transMat: Any) -> Array:
    """ptrans = trapca(p, transMat): new data, projected as prepca projected the old.

    Parameters
    ----------
    p : R-by-Q matrix
        Standardised data, as from trastd.
    transMat : matrix
        From prepca.

    Returns
    -------
    ptrans : matrix
        transMat * p.

    See Also
    --------
    prepca, trastd

    Examples
    --------
    >>> trapca([[1], [2]], [[1, 1]])
    array([[3.]])
    """
    transform = np.ascontiguousarray(as_matrix(transMat, "transMat"))
    return shaped_like(np.dot(transform, np.ascontiguousarray(as_data(p, "p", transform.shape[1]))), p)
