"""Counting, reading, replacing and joining network data along its four dimensions.

Signals and time steps are the rows and columns of a cell. Elements and samples are those of each matrix in it.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.toolbox.series.cell_grids import Grid, as_grid, in_form_of, joined, mapped
from nntoolbox.toolbox.series.conversions import nndata
from nntoolbox.values.arrays import Array, as_array, as_count, as_counts, as_number, as_positions, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice

__all__ = [
    "catelements", "catsamples", "catsignals", "cattimesteps", "extendts", "getelements", "getsamples", "getsignals",
    "gettimesteps", "nnsize", "numelements", "numfinite", "numnan", "numsamples", "numsignals", "numtimesteps",
    "setelements", "setsamples", "setsignals", "settimesteps", "tapdelay",
]  # fmt: skip


def _positions(indices: Any, length: int, what: str) -> Any:
    numbers = as_array(indices, what).ravel(order="F")
    return as_positions(np.flatnonzero(numbers) + 1 if np.asarray(indices).dtype == bool else numbers, what, length)


def _taken(array: Any, indices: Any, axis: int, what: str) -> Any:
    return array.take(_positions(indices, array.shape[axis], what), axis)


def _replaced(array: Any, indices: Any, values: Any, axis: int, what: str) -> Any:
    result, where = array.copy(), (*[slice(None)] * axis, _positions(indices, array.shape[axis], what))
    if values.size != 1 and values.shape != result[where].shape:
        raise ShapeError(f"these {what} need {size_text(result[where].shape)} values, not {size_text(values.shape)}")
    result[where] = values
    return result


def _pairwise(function: Callable[..., Any], *grids: Grid) -> Grid:
    if len({grid.shape for grid in grids}) > 1:
        found = " and ".join(size_text(grid.shape) for grid in grids)
        raise ShapeError(f"the cells must have the same numbers of signals and time steps, but are {found}")
    return mapped(function, *grids)


def _as_one_signal(grid: Grid) -> Grid:
    return Cell([joined(step, 0, "the signals") for step in grid.T], (1, grid.shape[1])).array


def _grids(data: tuple[Any, ...]) -> list[Grid]:
    """What there is to join. `{}` and `[]` drop out, so that a loop can start from either."""
    given = [each for each in data if not is_empty(each)]
    return [as_grid(each) for each in given or data[:1] or [np.empty((0, 0))]]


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


@builtin
def getelements(x: Any, ind: Any) -> Any:
    """y = getelements(x, ind): some rows of every matrix, as one signal.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The rows, counted through all the signals.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    setelements, catelements, numelements

    Examples
    --------
    >>> getelements([[1, 2], [3, 4]], 2)
    array([[3., 4.]])
    """
    return in_form_of(mapped(lambda each: _taken(each, ind, 0, "elements"), _as_one_signal(as_grid(x))), x)


@builtin
def getsamples(x: Any, ind: Any) -> Any:
    """y = getsamples(x, ind): some columns of every matrix.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The samples.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    setsamples, catsamples, numsamples

    Examples
    --------
    >>> getsamples([[1, 2, 3]], [1, 3])
    array([[1., 3.]])
    """
    return in_form_of(mapped(lambda each: _taken(each, ind, 1, "samples"), as_grid(x)), x)


@builtin
def getsignals(x: Any, ind: Any) -> Any:
    """y = getsignals(x, ind): some rows of a cell.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The signals.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    setsignals, catsignals, numsignals

    Examples
    --------
    >>> getsignals(nndata([1, 2], 3, 4), 2).shape
    (1, 4)
    """
    return in_form_of(_taken(as_grid(x), ind, 0, "signals"), x)


@builtin
def gettimesteps(x: Any, ind: Any) -> Any:
    """y = gettimesteps(x, ind): some columns of a cell.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The time steps.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    settimesteps, cattimesteps, numtimesteps

    Examples
    --------
    >>> gettimesteps(nndata([1, 2], 3, 4), [1, 4]).shape
    (2, 2)
    """
    return in_form_of(_taken(as_grid(x), ind, 1, "time steps"), x)


@builtin
def setelements(x: Any, ind: Any, v: Any) -> Any:
    """y = setelements(x, ind, v): a copy with some rows of every matrix replaced.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The rows, counted through all the signals.
    v : matrix or cell
        The new values, of the size that getelements(x, ind) has, or one value for all.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    getelements, catelements, numelements

    Examples
    --------
    >>> setelements([[1, 2], [3, 4]], 2, [[0, 0]])[1]
    array([0., 0.])
    """
    grid = as_grid(x)
    whole = _pairwise(lambda old, new: _replaced(old, ind, new, 0, "elements"), _as_one_signal(grid), as_grid(v, "v"))
    edges = list(accumulate(map(len, grid[:-1, :1].ravel().tolist())))
    return in_form_of(Cell([piece for step in whole.flat for piece in np.split(step, edges)], grid.shape).array, x)


@builtin
def setsamples(x: Any, ind: Any, v: Any) -> Any:
    """y = setsamples(x, ind, v): a copy with some columns of every matrix replaced.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The samples.
    v : matrix or cell
        The new values, of the size that getsamples(x, ind) has, or one value for all.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    getsamples, catsamples, numsamples

    Examples
    --------
    >>> setsamples([[1, 2, 3]], 2, 0)
    array([[1., 0., 3.]])
    """
    return in_form_of(
        _pairwise(lambda old, new: _replaced(old, ind, new, 1, "samples"), as_grid(x), as_grid(v, "v")), x
    )


@builtin
def setsignals(x: Any, ind: Any, v: Any) -> Any:
    """y = setsignals(x, ind, v): a copy with some rows of a cell replaced.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The signals.
    v : matrix or cell
        The new values, of the size that getsignals(x, ind) has, or one value for all.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    getsignals, catsignals, numsignals

    Examples
    --------
    >>> cell2mat(setsignals(nndata([1, 1], 1, 2, 0), 2, Cell([5, 6])))[1]
    array([5., 6.])
    """
    return in_form_of(_replaced(as_grid(x), ind, as_grid(v, "v"), 0, "signals"), x)


@builtin
def settimesteps(x: Any, ind: Any, v: Any) -> Any:
    """y = settimesteps(x, ind, v): a copy with some columns of a cell replaced.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The time steps.
    v : matrix or cell
        The new values, of the size that gettimesteps(x, ind) has, or one value for all.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    gettimesteps, cattimesteps, numtimesteps

    Examples
    --------
    >>> cell2mat(settimesteps(Cell([1, 2, 3]), 2, Cell([0])))
    array([[1., 0., 3.]])
    """
    return in_form_of(_replaced(as_grid(x), ind, as_grid(v, "v"), 1, "time steps"), x)


@builtin
def catelements(*data: Any) -> Any:
    """y = catelements(x1, x2, ...): the matrices at each place, one below another.

    Parameters
    ----------
    x1, x2, ... : matrices or cells
        Network data, as `nndata` describes it, with the same numbers of signals, time steps and samples.

    Returns
    -------
    y : matrix, or a cell if any of them is

    See Also
    --------
    getelements, setelements, numelements, catsignals

    Examples
    --------
    >>> catelements([[1, 2]], [[3, 4]]).shape
    (2, 2)
    """
    return in_form_of(_pairwise(lambda *each: joined(each, 0, "the matrices"), *_grids(data)), *data)


@builtin
def catsamples(*data: Any) -> Any:
    """y = catsamples(x1, x2, ...): the matrices at each place, side by side.

    y = catsamples(x1, x2, ..., 'pad', v) first lengthens the shorter series. This is how several series become one
    training set.

    Parameters
    ----------
    x1, x2, ... : matrices or cells
        Network data, as `nndata` describes it, with the same numbers of signals and elements, and without 'pad' of time
        steps.
    v : number, default NaN
        The value of the added steps. Training ignores a target of NaN.

    Returns
    -------
    y : matrix, or a cell if any of them is

    See Also
    --------
    getsamples, setsamples, numsamples, extendts

    Examples
    --------
    >>> catsamples(Cell([1, 2]), Cell([3]), "pad")[2]
    array([[ 2., nan]])
    """
    end = next((at for at, each in enumerate(data) if isinstance(each, str)), len(data))
    grids = _grids(data[:end])
    if end < len(data):
        as_choice(data[end], "catsamples' option", ["pad"])
        if len(data) > end + 2:
            raise InvalidTypeError("catsamples takes 'pad' and one value after all the data")
        steps, filler = max(grid.shape[1] for grid in grids), data[-1] if end + 1 < len(data) else np.nan
        grids = [extendts(Cell.wrap(grid), steps, filler).array for grid in grids]
    return in_form_of(_pairwise(lambda *each: joined(each, 1, "the matrices"), *grids), *data[:end])


@builtin
def catsignals(*data: Any) -> Any:
    """y = catsignals(x1, x2, ...): a cell with the rows of each in turn.

    Parameters
    ----------
    x1, x2, ... : matrices or cells
        Network data, as `nndata` describes it, with the same numbers of time steps.

    Returns
    -------
    y : cell

    See Also
    --------
    getsignals, setsignals, numsignals, catelements

    Examples
    --------
    >>> catsignals(Cell([1, 2]), Cell([3, 4])).shape
    (2, 2)
    """
    return in_form_of(joined(_grids(data), 0, "the cells"), Cell())


@builtin
def cattimesteps(*data: Any) -> Any:
    """y = cattimesteps(x1, x2, ...): a cell with the columns of each in turn.

    Parameters
    ----------
    x1, x2, ... : matrices or cells
        Network data, as `nndata` describes it, with the same numbers of signals.

    Returns
    -------
    y : cell

    See Also
    --------
    gettimesteps, settimesteps, numtimesteps, extendts

    Examples
    --------
    >>> cattimesteps(Cell([1, 2]), Cell([3])).shape
    (1, 3)
    """
    return in_form_of(joined(_grids(data), 1, "the cells"), Cell())


@builtin(effects=["random"])
def extendts(x: Any, ts: Any, v: Any = None) -> Cell:
    """y = extendts(x, ts, v): a series cut or lengthened to ts steps.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ts : whole number
        The number of time steps wanted.
    v : number, optional
        The value of the added steps. Without it they are random, from 0 to 1.

    Returns
    -------
    y : cell with ts columns

    See Also
    --------
    nndata, catsamples, cattimesteps

    Examples
    --------
    >>> cell2mat(extendts(Cell([1, 2]), 4, 0))
    array([[1., 2., 0., 0.]])
    """
    grid, steps = as_grid(x), as_count(ts, "ts")
    sizes, samples = nnsize(x, nargout=2)
    extra = nndata(sizes, samples, max(steps - grid.shape[1], 0), None if v is None else as_number(v, "v"))
    return Cell.wrap(np.hstack([mapped(np.array, grid[:, :steps]), extra.array]))


@builtin
def tapdelay(x: Any, i: Any, ts: Any, delays: Any) -> Array:
    """y = tapdelay(x, i, ts, delays): what a tapped delay line holds at one time step.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    i : whole number
        The signal.
    ts : whole number
        The time step.
    delays : vector of whole numbers
        How many steps before ts each tap reads.

    Returns
    -------
    y : matrix
        x{i, ts - d} for each delay d, one below another.

    See Also
    --------
    preparets, gettimesteps, timedelaynet

    Examples
    --------
    >>> tapdelay(Cell([10, 20, 30]), 1, 3, [0, 2]).ravel()
    array([30., 10.])
    """
    steps = as_count(ts, "ts", 1) - np.array(as_counts(delays, "the delays"), float)
    taps = _taken(_taken(as_grid(x), as_count(i, "i", 1), 0, "signals"), steps, 1, "ts minus each delay")
    stacked: Array = joined(taps.flat, 0, "the steps")
    return stacked
