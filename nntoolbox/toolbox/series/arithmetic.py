"""Arithmetic and correlation on matrices and cells alike."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.dynamics.sequences import lagged_products
from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, require_memory
from nntoolbox.toolbox.network_data import read_series, require_same_length
from nntoolbox.toolbox.series.cell_grids import as_grid, mapped
from nntoolbox.values.arrays import Array, as_array, as_count, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice

__all__ = ["gadd", "gdivide", "gmultiply", "gnegate", "gsqrt", "gsubtract", "nncorr"]


def _generalised(name: str, operation: Callable[..., Array], form: str, example: str) -> Callable[..., Any]:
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
        return result if result.ndim else float(result)

    doc = f"""{name}({form}), element by element, for matrices and cells. A size of 1 is repeated to fit.

    >>> cell2mat({name}(Cell([4, 9]){", 2" * (count - 1)}))
    array([[{example}]])
    """
    return builtin(named(function, name, doc))


def _real_root(x: Array) -> Array:
    if (x < 0).any():
        raise InvalidValueError(f"gsqrt needs values that are 0 or more, but was given {np.nanmin(x):g}")
    return np.sqrt(x)


gadd = _generalised("gadd", np.add, "a, b", " 6., 11.")
gsubtract = _generalised("gsubtract", np.subtract, "a, b", "2., 7.")
gmultiply = _generalised("gmultiply", np.multiply, "a, b", " 8., 18.")
gdivide = _generalised("gdivide", np.divide, "a, b", "2. , 4.5")
gnegate = _generalised("gnegate", np.negative, "x", "-4., -9.")
gsqrt = _generalised("gsqrt", _real_root, "x", "2., 3.")


@builtin
def nncorr(a: Any, b: Any = None, maxlag: Any = None, flag: Any = "none") -> Any:
    """nncorr(a, b, maxlag, flag): the sum over t of a(t + lag) * b(t), for lags from -maxlag to maxlag.

    Element [i, j] of the resulting cell pairs row i of a with row j of b; two plain rows give a row.
    A matrix's columns count as time steps, samples are averaged and NaN counts as 0. `flag` is 'none',
    'biased', 'unbiased' or 'coeff'.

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
