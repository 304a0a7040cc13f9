"""Counting the elements, samples, time steps and signals of network data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.toolbox.series.cell_grids import as_grid
from nntoolbox.values.builtin import builtin, named

__all__ = ["nnsize", "numelements", "numfinite", "numnan", "numsamples", "numsignals", "numtimesteps"]


@builtin(outputs="several")
def nnsize(x: Any) -> tuple[Any, ...]:
    """[N, Q, TS, M] = nnsize(x): the four sizes of network data.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.

    Returns
    -------
    N : M-by-1 vector
        The number of elements in each signal.
    Q, TS, M : whole numbers
        The numbers of samples, time steps and signals.

    See Also
    --------
    nndata, numelements, numsamples, numtimesteps, numsignals

    Examples
    --------
    >>> nnsize(nndata(2, 3, 4), nargout=4)
    (2, 3, 4, 1)
    """
    grid = as_grid(x)
    sizes = [len(row[0]) if len(row) else 0 for row in grid]
    elements = sizes[0] if len(sizes) == 1 else np.array(sizes, float).reshape(-1, 1)
    return elements, grid[0, 0].shape[1] if grid.size else 0, grid.shape[1], len(grid)


def _counter(name: str, place: int, what: str) -> Callable[[Any], Any]:
    def count(x: Any) -> Any:
        return nnsize(x, nargout=4)[place]

    doc = f"""n = {name}(x): the number of {what}.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.

    Returns
    -------
    n : {"whole number" if place else "column, with a number for each signal"}

    See Also
    --------
    nnsize, {name.replace("num", "get")}, {name.replace("num", "cat")}

    Examples
    --------
    >>> {name}(nndata(2, 3, 4))
    {(2, 3, 4, 1)[place]}
    """
    return builtin(named(count, name, doc))


numelements = _counter("numelements", 0, "rows in each signal")
numsamples = _counter("numsamples", 1, "columns in each matrix")
numtimesteps = _counter("numtimesteps", 2, "columns of a cell, or 1 for a matrix")
numsignals = _counter("numsignals", 3, "rows of a cell, or 1 for a matrix")


@builtin(returns="count")
def numfinite(x: Any) -> int:
    """n = numfinite(x): how many values are neither NaN nor infinite.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.

    Returns
    -------
    n : whole number

    See Also
    --------
    numnan, nnsize

    Examples
    --------
    >>> numfinite(Cell([[1, np.nan], [2, 3]]))
    3
    """
    return sum(int(np.isfinite(each).sum()) for each in as_grid(x).flat)


@builtin(returns="count")
def numnan(x: Any) -> int:
    """n = numnan(x): how many values are NaN.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.

    Returns
    -------
    n : whole number

    See Also
    --------
    numfinite, nnsize

    Examples
    --------
    >>> numnan(Cell([[1, np.nan], [2, 3]]))
    1
    """
    return sum(int(np.isnan(each).sum()) for each in as_grid(x).flat)
