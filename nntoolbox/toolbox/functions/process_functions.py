"""Processing functions, called directly."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol, cast

import numpy as np

from nntoolbox.engine.processing import Rescale, row_ranges
from nntoolbox.errors import InvalidTypeError, InvalidValueError, NNToolboxError
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.catalog.processes import PROCESSES
from nntoolbox.toolbox.network_data import read_expanded, read_series
from nntoolbox.values.arguments import as_fields, padded
from nntoolbox.values.arrays import Array, as_count, as_matrix, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = [
    "fixunknowns",
    "lvqoutputs",
    "mapminmax",
    "mapstd",
    "minmax",
    "processpca",
    "removeconstantrows",
    "removerows",
]


@builtin(returns="real")
def minmax(P: Any) -> Any:
    """PR = minmax(P): the least and the greatest value of each row.

    Parameters
    ----------
    P : R-by-Q matrix, or cell
        One sample in each column. NaN is passed over.

    Returns
    -------
    PR : R-by-2 matrix
        For a cell, a cell with such a matrix for each of its rows.

    See Also
    --------
    newff, mapminmax

    Examples
    --------
    >>> minmax([[0, 1, 2], [-1, -2, -0.5]])
    array([[ 0. ,  2. ],
           [-2. , -0.5]])
    """
    series = read_series(P, "P", for_fitting=False)
    ranges = [row_ranges(signal) for signal in series.signals]
    return Cell(ranges, (len(ranges), 1)) if series.is_cell else ranges[0]


def _use(name: str, direction: str, x: Any, settings: Any) -> Any:
    fields = as_fields(settings, f"the settings of {name}")
    try:
        step = PROCESSES[name].step(fields)
        rows = as_count(fields["xrows" if direction == "apply" else "yrows"], "the number of rows")
    except NNToolboxError:
        raise
    except KeyError as missing:
        raise InvalidValueError(
            f"these settings have no field {missing}; they must come from [y, ps] = {name}(x)"
        ) from None
    if not rows and direction == "reverse" and isinstance(x, np.ndarray) and x.ndim == 2 and not len(x):
        return step.reverse(x)  # Every row was removed.
    if isinstance(step, Rescale):
        if isinstance(x, np.ndarray) and x.ndim > 2:  # Pages are more samples.
            return _use(name, direction, x.reshape(len(x), -1), settings).reshape(-1, *x.shape[1:])
        series = read_expanded(x, "x", len(step.gain))
    else:
        series = read_series(x, "x", [rows], for_fitting=False, may_be_empty=True)
    transform: Callable[[Array], Array] = step.apply if direction == "apply" else step.reverse
    return series.in_same_form([transform(series.stacked)])


def _fit(name: str, x: Any, arguments: Sequence[Any], options: Mapping[str, Any]) -> tuple[Any, Struct]:
    process = PROCESSES[name]
    if options and not process.parameters:
        raise InvalidTypeError(f"{name} has no options")
    if len(arguments) == 1 and isinstance(arguments[0], Struct | dict):
        given = {key: value for key, value in as_fields(arguments[0], name).items() if key in process.parameters}
    else:
        given = dict(zip(process.parameters, padded(name, arguments, list(process.parameters.values()))))
    if is_empty(x) and not isinstance(x, Cell) and name in ("mapminmax", "mapstd"):
        empty = as_matrix(x, "x") if isinstance(x, np.ndarray) else np.empty((0, 0))
        return empty.copy(), Struct(process.fit(empty, updated(process.parameters, {**given, **options}, name)))
    series = read_series(x, "x", [0], for_fitting=process.needs_samples)
    settings = process.fit(series.stacked, updated(process.parameters, {**given, **options}, name))
    return series.in_same_form([process.step(settings).apply(series.stacked)]), Struct(settings)


class ProcessFunction(Protocol):
    """[y, ps] = f(x, ...) fits the settings, and f('apply', x, ps) and f('reverse', y, ps) use them."""

    def __call__(self, x: Any, *arguments: Any, **options: Any) -> Any: ...
    def apply(self, x: Any, ps: Any, /) -> Any: ...
    def reverse(self, y: Any, ps: Any, /) -> Any: ...


def _named_process(name: str, doc: str) -> ProcessFunction:
    def function(x: Any, *arguments: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
        if not isinstance(x, str):
            return _fit(name, x, arguments, options)
        direction = as_choice(x, f"the request to {name}", ("apply", "reverse"))
        if len(arguments) != 2 or options:
            raise InvalidTypeError(f"call {name}('{direction}', x, ps), with ps from [y, ps] = {name}(x)")
        return _use(name, direction, *arguments), copy_value(arguments[1]) if nargout > 1 else None

    counted = builtin(
        named(function, name, doc), outputs="several", returns="real", options=list(PROCESSES[name].parameters)
    )
    vars(counted).update({direction: partial(counted, direction, nargout=1) for direction in ("apply", "reverse")})
    return cast(ProcessFunction, counted)


mapminmax = _named_process(
    "mapminmax",
    """[y, ps] = mapminmax(x, ymin, ymax): each row mapped to [-1, 1].

    y = (ymax - ymin)*(x - xmin)/(xmax - xmin) + ymin, where xmin and xmax are those of the row. A constant row passes
    unchanged, so a single column does: transpose it first.

    mapminmax('apply', x, ps) treats new data alike, and mapminmax('reverse', y, ps) undoes it. As in arithmetic,
    settings of one row serve for data of any size.

    Parameters
    ----------
    x : R-by-Q matrix, or a cell of them
        One sample in each column.
    ymin, ymax : numbers, default -1 and 1
        The new range. A struct with these fields will also do.

    Returns
    -------
    y : of the size of x
    ps : struct
        The settings, for 'apply' and 'reverse'.

    See Also
    --------
    mapstd, premnmx, minmax

    Examples
    --------
    >>> [y, ps] = mapminmax([0, 5, 10])
    >>> y
    array([-1.,  0.,  1.])
    >>> mapminmax("reverse", [0.5], ps)
    array([7.5])
    """,
)
mapstd = _named_process(
    "mapstd",
    """[y, ps] = mapstd(x, ymean, ystd): each row given mean 0 and standard deviation 1.

    y = (x - xmean)*ystd/xstd + ymean, where xmean and xstd are those of the row. A constant row passes unchanged.

    mapstd('apply', x, ps) treats new data alike, and mapstd('reverse', y, ps) undoes it. As in arithmetic, settings of
    one row serve for data of any size.

    Parameters
    ----------
    x : R-by-Q matrix, or a cell of them
        One sample in each column.
    ymean, ystd : numbers, default 0 and 1
        The new mean and standard deviation. A struct with these fields will also do.

    Returns
    -------
    y : of the size of x
    ps : struct
        The settings, for 'apply' and 'reverse'.

    See Also
    --------
    mapminmax, prestd, processpca

    Examples
    --------
    >>> [y, ps] = mapstd([0, 5, 10])
    >>> y
    array([-1.,  0.,  1.])
    """,
)
removeconstantrows = _named_process(
    "removeconstantrows",
    """[y, ps] = removeconstantrows(x, max_range): x without the rows that do not vary.

    Such rows tell a net nothing. 'reverse' puts their values back.

    removeconstantrows('apply', x, ps) treats new data alike, and removeconstantrows('reverse', y, ps) undoes it.

    Parameters
    ----------
    x : R-by-Q matrix, or a cell of them
        One sample in each column.
    max_range : number, default 0
        A row whose values differ by no more than this counts as constant.

    Returns
    -------
    y : matrix
    ps : struct
        The settings, for 'apply' and 'reverse'.

    See Also
    --------
    removerows, fixunknowns, mapminmax

    Examples
    --------
    >>> removeconstantrows([[1, 2], [5, 5]])
    array([[1., 2.]])
    """,
)
removerows = _named_process(
    "removerows",
    """[y, ps] = removerows(x, ind): x without the given rows.

    'reverse' puts rows of NaN in their places.

    removerows('apply', x, ps) treats new data alike, and removerows('reverse', y, ps) undoes it.

    Parameters
    ----------
    x : R-by-Q matrix, or a cell of them
        One sample in each column.
    ind : row of whole numbers, default []
        The rows to remove.

    Returns
    -------
    y : matrix
    ps : struct
        The settings, for 'apply' and 'reverse'.

    See Also
    --------
    removeconstantrows

    Examples
    --------
    >>> removerows([[1, 2], [3, 4]], 1)
    array([[3., 4.]])
    """,
)
fixunknowns = _named_process(
    "fixunknowns",
    """[y, ps] = fixunknowns(x): inputs with NaN, in a form that a net can learn from.

    Each row that has NaN becomes two: one with the row's mean in place of NaN, and one that is 1 where the value is
    known and 0 where it is not.

    fixunknowns('apply', x, ps) treats new data alike, and fixunknowns('reverse', y, ps) undoes it.

    Parameters
    ----------
    x : R-by-Q matrix, or a cell of them
        One sample in each column.

    Returns
    -------
    y : matrix
    ps : struct
        The settings, for 'apply' and 'reverse'.

    See Also
    --------
    removeconstantrows, mapminmax

    Examples
    --------
    >>> fixunknowns([1, np.nan, 3])
    array([[1., 2., 3.],
           [1., 0., 1.]])
    """,
)
processpca = _named_process(
    "processpca",
    """[y, ps] = processpca(x, maxfrac): the principal components of x, less the smallest.

    The rows of y are uncorrelated, and in order of falling variance. x must have rows of mean 0, as from mapstd, and at
    least as many samples as rows.

    processpca('apply', x, ps) treats new data alike, and processpca('reverse', y, ps) undoes it.

    Parameters
    ----------
    x : R-by-Q matrix, or a cell of them
        One sample in each column.
    maxfrac : number, default 0
        Components with less than this share of the variance are dropped.

    Returns
    -------
    y : matrix
    ps : struct
        The settings, for 'apply' and 'reverse'.

    See Also
    --------
    mapstd, prepca

    Examples
    --------
    >>> processpca([[-1, 0, 1], [-2, 0, 2]], 0.01).shape
    (1, 3)
    """,
)
lvqoutputs = _named_process(
    "lvqoutputs",
    """[y, ps] = lvqoutputs(x): the targets of an LVQ net, unchanged, and the number in each class.

    initlvq shares out the prototypes by these numbers, which are in ps.classRatios.

    lvqoutputs('apply', x, ps) treats new data alike, and lvqoutputs('reverse', y, ps) undoes it.

    Parameters
    ----------
    x : R-by-Q matrix, or a cell of them
        One sample in each column.

    Returns
    -------
    y : matrix
    ps : struct
        The settings, for 'apply' and 'reverse'.

    See Also
    --------
    lvqnet, initlvq

    Examples
    --------
    >>> [y, ps] = lvqoutputs([[1, 1, 0], [0, 0, 1]])
    >>> ps.classRatios
    array([[2.],
           [1.]])
    """,
)
