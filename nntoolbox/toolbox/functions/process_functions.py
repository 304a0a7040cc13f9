"""Processing functions, called directly."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol, cast

import numpy as np

from nntoolbox.engine.processing import row_ranges
from nntoolbox.errors import InvalidTypeError, InvalidValueError, NNToolboxError
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.catalog.processes import PROCESSES
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.values.arguments import as_fields, padded
from nntoolbox.values.arrays import Array, as_count
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import as_choice, split_options
from nntoolbox.values.struct import Struct

__all__ = ["fixunknowns", "mapminmax", "mapstd", "minmax", "processpca", "removeconstantrows", "removerows"]


@builtin(returns="real")
def minmax(P: Any) -> Any:
    """minmax(P): a [min, max] row for each row of P. A Cell gives one such matrix for each of its rows.

    >>> minmax([[0, 1, 2], [-1, -2, -0.5]])
    array([[ 0. ,  2. ],
           [-2. , -0.5]])
    """
    series = read_series(P, "P")
    ranges = [row_ranges(signal) for signal in series.signals]
    return Cell(ranges, (len(ranges), 1)) if series.is_cell else ranges[0]


@np.errstate(all="ignore")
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
    series = read_series(x, "x", [rows], may_be_empty=True)
    transform: Callable[[Array], Array] = step.apply if direction == "apply" else step.reverse
    return series.in_same_form([transform(series.stacked)])


@np.errstate(all="ignore")
def _fit(name: str, x: Any, arguments: Sequence[Any], options: Mapping[str, Any]) -> tuple[Any, Struct]:
    process = PROCESSES[name]
    positional, chosen = split_options(name, arguments, options, process.parameters)
    if len(positional) == 1 and isinstance(positional[0], Struct | dict):
        given = {key: value for key, value in as_fields(positional[0], name).items() if key in process.parameters}
    else:
        given = dict(zip(process.parameters, padded(name, positional, list(process.parameters.values()))))
    series = read_series(x, "x", [0])
    settings = process.fit(series.stacked, updated(process.parameters, given | chosen, name))
    return series.in_same_form([process.step(settings).apply(series.stacked)]), Struct(settings)


class ProcessFunction(Protocol):
    """[y, ps] = f(x, ...) fits the settings, and f('apply', x, ps) and f('reverse', y, ps) use them."""

    def __call__(self, x: Any, *arguments: Any, **options: Any) -> Any: ...
    def apply(self, x: Any, ps: Any, /) -> Any: ...
    def reverse(self, y: Any, ps: Any, /) -> Any: ...


def named_process(name: str, documentation: str) -> ProcessFunction:
    def function(x: Any, *arguments: Any, **options: Any) -> tuple[Any, ...]:
        if not isinstance(x, str):
            return _fit(name, x, arguments, options)
        direction = as_choice(x, f"the request to {name}", ("apply", "reverse"))
        if len(arguments) != 2 or options:
            raise InvalidTypeError(f"call {name}('{direction}', x, ps), with ps from [y, ps] = {name}(x)")
        return _use(name, direction, *arguments), arguments[1]

    summary, _, example = documentation.partition("\n")
    uses = f"{name}('apply', x, ps) treats new data alike, and {name}('reverse', y, ps) undoes it."
    counted = builtin(named(function, name, f"{summary}\n\n    {uses}\n{example}"), outputs="several")
    vars(counted).update({direction: partial(counted, direction, nargout=1) for direction in ("apply", "reverse")})
    return cast(ProcessFunction, counted)


mapminmax = named_process(
    "mapminmax",
    """[y, ps] = mapminmax(x, ymin, ymax): each row mapped to [-1, 1]. Constant rows pass unchanged.

    >>> mapminmax([0, 5, 10])
    array([-1.,  0.,  1.])
    """,
)
mapstd = named_process(
    "mapstd",
    """[y, ps] = mapstd(x, ymean, ystd): each row given mean 0 and deviation 1.

    >>> mapstd([0, 5, 10])
    array([-1.,  0.,  1.])
    """,
)
removeconstantrows = named_process(
    "removeconstantrows",
    """[y, ps] = removeconstantrows(x, max_range): x without the rows that do not vary.

    >>> removeconstantrows([[1, 2], [5, 5]])
    array([[1., 2.]])
    """,
)
removerows = named_process(
    "removerows",
    """[y, ps] = removerows(x, ind): x without the given rows, which count from 1.

    >>> removerows([[1, 2], [3, 4]], 1)
    array([[3., 4.]])
    """,
)
fixunknowns = named_process(
    "fixunknowns",
    """[y, ps] = fixunknowns(x): NaN replaced by its row's mean, with a new row that is 1 where known.

    >>> fixunknowns([1, float("nan"), 3])
    array([[1., 2., 3.],
           [1., 0., 1.]])
    """,
)
processpca = named_process(
    "processpca",
    """[y, ps] = processpca(x, maxfrac): the principal components of centred x, less the smallest.

    >>> processpca([[-1, 0, 1], [-2, 0, 2]], 0.01).shape
    (1, 3)
    """,
)
