"""Joining network data along each of its four dimensions, and lengthening a series."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.toolbox.series.cell_grids import Grid, as_grid, in_form_of, joined, mapped, pairwise
from nntoolbox.toolbox.series.conversions import nndata
from nntoolbox.toolbox.series.data_sizes import nnsize
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import as_choice

__all__ = ["catelements", "catsamples", "catsignals", "cattimesteps", "extendts"]


def _grids(data: tuple[Any, ...]) -> list[Grid]:
    """What there is to join. `{}` and `[]` drop out, so that a loop can start from either."""
    given = [each for each in data if not is_empty(each)]
    return [as_grid(each) for each in given or data[:1] or [np.empty((0, 0))]]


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
    return in_form_of(pairwise(lambda *each: joined(each, 0, "the matrices"), *_grids(data)), *data)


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
    return in_form_of(pairwise(lambda *each: joined(each, 1, "the matrices"), *grids), *data[:end])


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
