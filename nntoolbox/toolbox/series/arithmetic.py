"""Arithmetic and correlation on matrices and cells alike."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.dynamics.sequences import lagged_products
from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.network_data import read_series, require_same_length
from nntoolbox.toolbox.series.cell_grids import as_grid, mapped
from nntoolbox.values.arrays import Array, as_array, as_count, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice

__all__ = ["gadd", "gdivide", "gmultiply", "gnegate", "gsqrt", "gsubtract", "nncorr"]


def _generalised(
    name: str, operation: Callable[..., Array], form: str, meaning: str, example: str
) -> Callable[..., Any]:
    count = form.count(",") + 1

    def checked(function: Callable[..., Any], *operands: Any) -> Any:
        try:
            require_memory(np.broadcast(*operands).size, f"the result of {name}", "Is a transpose missing?")
            return function(*operands)
        except InvalidValueError:
            raise
        except ValueError:
            sizes = " and ".join(size_text(np.atleast_2d(each).shape) for each in operands)
            raise ShapeError(f"{name} needs sizes that are equal or 1 in each dimension, not {sizes}") from None

    def function(*operands: Any) -> Any:
        if len(operands) != count:
            raise InvalidTypeError(f"{name} takes {count} argument(s), not {len(operands)}")
        if any(isinstance(each, Cell) for each in operands):
            grids = checked(np.broadcast_arrays, *map(as_grid, operands))
            return Cell.wrap(mapped(lambda *matrices: checked(operation, *matrices), *grids))
        result = checked(operation, *(as_array(each, f"each argument of {name}") for each in operands))
        return result if result.ndim else result.item()

    others = ", ".join(each for each in __all__ if each.startswith("g") and each != name)
    doc = f"""y = {name}({form}): {meaning}, element by element, for matrices and cells alike.

    A size of 1, of a cell or of a matrix in it, is repeated to fit the other sizes.

    Parameters
    ----------
    {form} : matrix or cell

    Returns
    -------
    y : matrix, or a cell if any argument is

    See Also
    --------
    {others}

    Examples
    --------
    >>> cell2mat({name}(Cell([4, 9]){", 2" if count == 2 else ""}))
    array([[{example}]])
    """
    return builtin(named(function, name, doc))


gadd = _generalised("gadd", np.add, "a, b", "a + b", " 6., 11.")
gsubtract = _generalised("gsubtract", np.subtract, "a, b", "a - b", "2., 7.")
gmultiply = _generalised("gmultiply", np.multiply, "a, b", "a .* b", " 8., 18.")
gdivide = _generalised("gdivide", np.divide, "a, b", "a ./ b", "2. , 4.5")
gnegate = _generalised("gnegate", np.negative, "x", "-x", "-4., -9.")
gsqrt = _generalised("gsqrt", np.emath.sqrt, "x", "sqrt(x)", "2., 3.")


@builtin
def nncorr(a: Any, b: Any = None, maxlag: Any = None, flag: Any = "none") -> Any:
    """c = nncorr(a, b, maxlag, flag): the cross-correlation of two time series.

    At each lag from -maxlag to maxlag it is the sum over t of a(t + lag) * b(t). Samples are averaged, and NaN counts
    as 0.

    Parameters
    ----------
    a, b : cells or matrices
        Series of the same length, with N and M rows. b is a if it is left out.
    maxlag : whole number, default one less than the number of steps
    flag : text, default 'none'
        'biased' divides by the number of steps and 'unbiased' by the number of products. 'coeff' scales so that a
        series has 1 with itself at lag 0.

    Returns
    -------
    c : N-by-M cell of rows
        c{i, j} pairs row i of a with row j of b. Two plain rows give a plain row.

    Notes
    -----
    The columns of a plain matrix count as time steps.

    See Also
    --------
    ploterrcorr, plotinerrcorr, gsubtract

    Examples
    --------
    >>> nncorr([1, 2, 3], [1, 2, 3], 1).round(9)
    array([ 8., 14.,  8.])
    """
    series = [read_series(a, "a"), read_series(a if is_empty(b) else b, "b")]
    series = [each if each.is_cell else each._replace(steps=each.samples, samples=1) for each in series]
    require_same_length(series[0], series[1], ("a", "b"))
    steps, samples = series[0].steps, series[0].samples
    first, second = (np.nan_to_num(each.stacked).reshape(-1, steps, samples) for each in series)
    most = steps - 1 if is_empty(maxlag) else as_count(maxlag, "maxlag")
    require_memory(4 * len(first) * len(second) * (steps + most), "nncorr", "Use fewer rows or lags.")
    lags, sums = np.arange(-most, most + 1), lagged_products(first, second, most)
    scaling = as_choice(flag, "flag", ("none", "biased", "unbiased", "coeff"))
    if scaling == "coeff":
        sums /= np.sqrt(np.outer(np.square(first).sum(axis=(1, 2)), np.square(second).sum(axis=(1, 2))))[:, :, None]
    else:
        sums /= samples * {"none": 1, "biased": steps, "unbiased": np.maximum(steps - np.abs(lags), 1)}[scaling]
    if sums.shape[:2] == (1, 1) and not any(each.is_cell for each in series):
        return sums[0, 0] if series[0].is_flat else sums[0]
    return Cell([row[None] for column in sums.swapaxes(0, 1) for row in column], sums.shape[:2])
