"""Functions that refuse complex results, and comparisons within a tolerance."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import aligned, as_float, as_vector, column, oriented_as, shaped_as
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify

__all__ = ["cospi", "ismembertol", "reallog", "realpow", "realsqrt", "sinpi", "uniquetol"]

_TOLERANCE = 1e-12


def _not_negative(function: str, x: Any) -> AnyArray:
    if np.iscomplexobj(array := as_float(x)) or (array < 0).any():
        raise InvalidValueError(f"{function} would give a complex result")
    return array


@builtin
def realsqrt(x: Any) -> Any:
    """realsqrt(x): sqrt, for numbers that are not negative."""
    return simplify(np.sqrt(_not_negative("realsqrt", x)))


@builtin
def reallog(x: Any) -> Any:
    """reallog(x): log, for numbers that are not negative."""
    return simplify(np.log(_not_negative("reallog", x)))


@builtin
def realpow(x: Any, y: Any) -> Any:
    """realpow(x, y): x.^y, where that is real."""
    base, power = aligned(as_float(x), as_float(y))
    _not_negative("realpow", np.where(power % 1 > 0, base, 0))
    return simplify(base**power)


@builtin
def sinpi(x: Any) -> Any:
    """sinpi(x): sin(pi * x), exact at whole numbers."""
    array = as_float(x)
    nearest = np.round(array)
    return simplify((1 - 2 * (nearest % 2)) * np.sin(np.pi * (array - nearest)) + 0.0)


@builtin
def cospi(x: Any) -> Any:
    """cospi(x): cos(pi * x), exact at halves."""
    return sinpi(0.5 - np.abs(as_float(x)) % 2)


def _reach(tolerance: Any, scale: Any, values: AnyArray) -> float:
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    return as_number(tolerance, "the tolerance") * as_number(largest if scale is None else scale, "DataScale")


@builtin(outputs="several", size_varies=True)
def uniquetol(x: Any, tolerance: Any = _TOLERANCE, *, DataScale: Any = None) -> Outputs:
    """[c, ia, ic] = uniquetol(x, tol, 'DataScale', s): unique, where values within tol * max(abs(x)) count as one."""
    values = as_vector(x)
    reach, firsts, groups = _reach(tolerance, DataScale, values), list[int](), np.zeros(len(values))
    for at in values.argsort(kind="stable").tolist():
        if not (firsts and values[at] <= values[firsts[-1]] + reach):
            firsts.append(at)
        groups[at] = len(firsts)
    return oriented_as(values[firsts], x), column(np.add(firsts, 1.0)), column(groups)


@builtin
def ismembertol(a: Any, b: Any, tolerance: Any = _TOLERANCE, *, DataScale: Any = None) -> Any:
    """ismembertol(A, B, tol, 'DataScale', s): ismember, within tol times the largest size in A and B."""
    values, known = as_vector(a), np.sort(as_vector(b))
    reach = _reach(tolerance, DataScale, np.append(values, known))
    return shaped_as(
        (known.searchsorted(values + reach, "right") > known.searchsorted(values - reach)) & ~np.isnan(values), a
    )
