"""A few numbers that tell whether two runs left the same value, however each holds it."""

import math
from itertools import islice
from typing import Any

import numpy as np

from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.weight_vectors import getwb
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.model import as_2d
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

SAME, CLOSE = 1e-9, 1e-6
_MOST_ELEMENTS = 50  # Of a cell or a struct array.
_DEEPEST = 4


class Sums(tuple[complex, ...]):
    """Weighted sums of an array's elements. The first is of their sizes, and scales the tolerance."""


def _sums(array: Any) -> Sums:
    """The weights depend on an element's subscripts alone, so zeros around an array change nothing."""
    numbers = np.nan_to_num(
        array.astype(complex if array.dtype.kind == "c" else float), nan=0.7, posinf=1.3, neginf=-1.9
    )
    weighted = numbers
    for axis in reversed(range(array.ndim)):
        weighted = weighted @ (np.cos(np.arange(array.shape[axis]) * (0.7 + 0.4 * axis)) + 2) / 3
    return Sums((np.abs(numbers).sum(), weighted))


def fingerprint(value: Any, with_size: bool = True, depth: int = 0) -> Any:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, float) and type(value) not in (float, np.float64):
        return "graphics"  # Its number counts on from one run to the next.
    if isinstance(value, Network):
        return "network", fingerprint(getwb(value))
    if hasattr(type(value), "property_names"):  # A part of a network, which `run` copies out.
        value = copy_value(value)
    if isinstance(value, Struct):
        fields = vars(value).items() if depth < _DEEPEST else ()
        return {name: fingerprint(each, with_size, depth + 1) for name, each in fields if name != "time"}  # As in `tr`.
    if isinstance(value, Cell | StructArray):
        elements = islice(value, _MOST_ELEMENTS if depth < _DEEPEST else 0)
        return value.shape if len(value) else (), [fingerprint(each, True, depth + 1) for each in elements]
    return _of_numbers(value, with_size)


def _of_numbers(value: Any, with_size: bool) -> Any:
    if not isinstance(value, np.ndarray | np.generic | float | int | complex) or class_name(value) == "char":
        return None if value is None else class_name(value)
    array = as_2d(float(value) if type(value) is int else value)
    if not array.size or array.dtype.kind == "O" or not (with_size or array.any()):
        return "empty"
    return class_name(array), array.shape if with_size else (), _sums(array)


def agree(first: Any, second: Any, tolerance: float = SAME) -> bool:
    if type(first) is not type(second):
        return False
    if isinstance(first, Sums):
        scale = max(abs(first[0]), abs(second[0]))
        return not math.isfinite(scale) or all(abs(a - b) <= tolerance * scale for a, b in zip(first, second))
    if isinstance(first, dict):
        return first.keys() == second.keys() and all(agree(first[name], second[name], tolerance) for name in first)
    if isinstance(first, tuple | list):
        return len(first) == len(second) and all(agree(a, b, tolerance) for a, b in zip(first, second))
    return bool(first == second)
