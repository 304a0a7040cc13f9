"""Division functions, called directly."""

from typing import Any, Protocol

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.toolbox.catalog.divisions import DIVISIONS, divide_defaults
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.net.parts import as_size
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_array, as_matrix, as_number, ix
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import split_options
from nntoolbox.values.struct import Struct

__all__ = ["divideblock", "divideind", "divideint", "dividerand", "dividetrain", "dividevec"]


class DivisionFunction(Protocol):
    """[trainInd, valInd, testInd] = f(Q, ...): Q samples in three sets."""

    def __call__(self, Q: Any, *arguments: Any, **options: Any) -> Any: ...


def _named_division(name: str, parameters: str, summary: str, example: str) -> DivisionFunction:
    def function(Q: Any, *arguments: Any, **options: Any) -> tuple[Any, ...]:
        defaults = divide_defaults(name, current_session().era or LATEST)
        positional, chosen = split_options(name, arguments, options, defaults)
        if len(positional) == 1 and isinstance(positional[0], Struct | dict):
            given = positional[0]
        else:
            given = dict(zip(defaults, padded(name, positional, list(defaults.values()))))
        settings = updated(updated(defaults, given, name), chosen, name)
        series = read_series(Q, "the data") if isinstance(Q, Cell) or as_array(Q, "Q").size != 1 else None
        sets = DIVISIONS[name].split(series.samples if series else as_size(Q, "Q"), settings)
        indices = [each + 1.0 for each in sets]
        if series is None:
            return tuple(indices)
        if series.is_cell:
            parts = [Cell([np.atleast_2d(piece)[:, each] for piece in Q], Q.shape) for each in sets]
        else:
            parts = [series.in_same_form([series.stacked[:, each]]) for each in sets]
        return (*parts, *indices)

    doc = f"""[trainInd, valInd, testInd] = {name}(Q{parameters}): {summary}

    Indices start at 1; see `ix`. Given data in place of Q, it returns the three parts and then the indices.

    >>> [len(indices) for indices in {name}({example}, nargout=3)]
    {"[10, 0, 0]" if not parameters else "[6, 2, 2]"}
    """
    return builtin(named(function, name, doc), outputs="several")


_RATIOS = ", trainRatio, valRatio, testRatio"
dividerand = _named_division("dividerand", _RATIOS, "a random split.", "10, 0.6, 0.2, 0.2")
divideblock = _named_division("divideblock", _RATIOS, "three consecutive blocks.", "10, 0.6, 0.2, 0.2")
divideint = _named_division("divideint", _RATIOS, "interleaved sets.", "10, 0.6, 0.2, 0.2")
divideind = _named_division(
    "divideind", ", trainInd, valInd, testInd", "the sets given.", "10, range(1, 7), [7, 8], [9, 10]"
)
dividetrain = _named_division("dividetrain", "", "every sample for training.", "10")


@builtin(outputs="several")
def dividevec(P: Any, T: Any, valRatio: Any, testRatio: Any = 0) -> tuple[Struct, ...]:
    """[trainV, valV, testV] = dividevec(P, T, valRatio, testRatio): a random split, for the classic train's VV and TV.

    Each struct has the fields P, T and indices.

    >>> [each.P.shape for each in dividevec(rand(2, 10), rand(1, 10), 0.2, 0.1, nargout=3)]
    [(2, 7), (2, 2), (2, 1)]
    """
    inputs, targets = as_matrix(P, "P"), as_matrix(T, "T")
    if inputs.shape[1] != targets.shape[1]:
        raise ShapeError(f"P has {inputs.shape[1]} columns and T has {targets.shape[1]}; samples are columns")
    held = as_number(valRatio, "valRatio"), as_number(testRatio, "testRatio")
    sets = dividerand(inputs.shape[1], 1 - sum(held), *held, nargout=3)
    return tuple(Struct(P=inputs[:, ix(each)], T=targets[:, ix(each)], indices=each) for each in sets)
