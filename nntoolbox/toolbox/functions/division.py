"""Division functions, called directly."""

from typing import Any, Protocol

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.toolbox.catalog.divisions import DIVISIONS, INDICES, RATIOS, divide_defaults
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.net.parts import as_size
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_array, as_matrix, as_number, ix
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct

__all__ = ["divideblock", "divideind", "divideint", "dividerand", "dividetrain", "dividevec"]


class DivisionFunction(Protocol):
    """[trainInd, valInd, testInd] = f(Q, ...): Q samples in three sets."""

    def __call__(self, Q: Any, *arguments: Any, **options: Any) -> Any: ...


_PARAMETERS = {
    RATIOS: """
    trainRatio, valRatio, testRatio : numbers, default 0.7, 0.15 and 0.15
        Each set's share; only their proportions count. Before R2010b the defaults were 0.6, 0.2 and 0.2.""",
    INDICES: """
    trainInd, valInd, testInd : rows of whole numbers, default []
        The samples of each set. Numbers above Q are dropped.""",
    (): "",
}


def _named_division(name: str, summary: str, method: str, example: str, training: str) -> DivisionFunction:
    def function(Q: Any, *arguments: Any, **options: Any) -> tuple[Any, ...]:
        defaults = divide_defaults(name, current_session().era or LATEST)
        if options and not defaults:
            raise InvalidTypeError(f"{name} has no options")
        if len(arguments) == 1 and isinstance(arguments[0], Struct | dict):
            given = arguments[0]
        else:
            given = dict(zip(defaults, padded(name, arguments, list(defaults.values()))))
        settings = updated(updated(defaults, given, name), options, name)
        series = (
            read_series(Q, "the data", for_fitting=False) if isinstance(Q, Cell) or as_array(Q, "Q").size != 1 else None
        )
        sets = DIVISIONS[name].split(series.samples if series else as_size(Q, "Q"), settings)
        indices = [each + 1.0 for each in sets]
        if series is None:
            return tuple(indices)
        if series.is_cell:
            parts = [Cell([np.atleast_2d(piece)[:, each] for piece in Q], Q.shape) for each in sets]
        else:
            parts = [series.in_same_form([series.stacked[:, each]]) for each in sets]
        return (*parts, *indices)

    parameters = DIVISIONS[name].parameter_names
    arguments = ", ".join(["Q", *parameters])
    others = ", ".join(each for each in DIVISIONS if each != name)
    doc = f"""[trainInd, valInd, testInd] = {name}({arguments}): {summary}

    {method}

    Name it as net.divideFcn, with its parameters in net.divideParam. train learns from the training set, stops when the
    validation set's error keeps rising, and only reports the test set's.

    Parameters
    ----------
    Q : whole number, or data
        The number of samples. Given data, it returns the three parts before the indices.{_PARAMETERS[parameters]}

    Returns
    -------
    trainInd, valInd, testInd : rows
        The numbers of each set's samples, from 1.

    See Also
    --------
    {others}, train, ix

    Examples
    --------
    >>> [trainInd, valInd, testInd] = {name}({example})
    >>> trainInd
    array([{training}])
    """
    return builtin(
        named(function, name, doc),
        outputs="several",
        effects=["random"] if name == "dividerand" else [],
        options=DIVISIONS[name].parameter_names,
    )


dividerand = _named_division(
    "dividerand",
    "a random split.",
    "Each call draws a new one, so each call of train does too.",
    "10, 0.6, 0.2, 0.2",
    "1., 3., 5., 6., 7., 8.",
)
divideblock = _named_division(
    "divideblock",
    "three consecutive blocks.",
    "The test set comes last, which suits a time series.",
    "10, 0.6, 0.2, 0.2",
    "1., 2., 3., 4., 5., 6.",
)
divideint = _named_division(
    "divideint",
    "interleaved sets.",
    "Each sample in turn goes to the set that is furthest below its share.",
    "10, 0.6, 0.2, 0.2",
    " 1.,  4.,  5.,  6.,  9., 10.",
)
divideind = _named_division(
    "divideind",
    "the sets that are given.",
    "Use it to keep one split over many runs.",
    "6, [1, 3, 5], [2, 4], [6]",
    "1., 3., 5.",
)
dividetrain = _named_division(
    "dividetrain",
    "every sample for training.",
    "With no validation set, training does not stop early.",
    "4",
    "1., 2., 3., 4.",
)


@builtin(outputs="several", effects=["random"])
def dividevec(P: Any, T: Any, valRatio: Any, testRatio: Any = 0) -> tuple[Struct, ...]:
    """[trainV, valV, testV] = dividevec(P, T, valRatio, testRatio): a random split, for the classic train's VV and TV.

    Parameters
    ----------
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    valRatio : number
        The share of the samples for validation.
    testRatio : number, default 0
        The share for testing.

    Returns
    -------
    trainV, valV, testV : structs
        Each has its samples in the fields P and T, and their numbers in indices.

    See Also
    --------
    dividerand, train

    Examples
    --------
    >>> [trainV, valV, testV] = dividevec(rand(2, 10), rand(1, 10), 0.2, 0.1)
    >>> trainV.P.shape
    (2, 7)
    """
    inputs, targets = as_matrix(P, "P"), as_matrix(T, "T")
    if inputs.shape[1] != targets.shape[1]:
        raise ShapeError(f"P has {inputs.shape[1]} columns and T has {targets.shape[1]}; samples are columns")
    held = as_number(valRatio, "valRatio"), as_number(testRatio, "testRatio")
    sets = dividerand(inputs.shape[1], 1 - sum(held), *held, nargout=3)
    return tuple(Struct(P=inputs[:, ix(each)], T=targets[:, ix(each)], indices=each) for each in sets)
