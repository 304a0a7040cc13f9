"""What each parameter (`trainParam.lr`, `divideParam.valRatio` ...) may be."""

from collections.abc import Callable, Collection, Mapping
from math import inf, isnan
from numbers import Real
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.catalog.searches import LINE_SEARCHES
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_count, as_number, as_positions
from nntoolbox.values.cell import copy_value
from nntoolbox.values.formats import describe
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

Check = Callable[[Any, str], Any]


def number(expected: str, holds: Callable[[float], bool]) -> Check:
    def check(value: Any, what: str) -> float:
        checked = as_number(value, what)
        if not holds(checked):
            raise InvalidValueError(f"{what} must be {expected}, not {describe(checked)}")
        return checked

    return check


def count_or_infinity(value: Any, what: str) -> float:
    return inf if as_number(value, what) > 1e18 else as_count(value, what)


def flag(value: Any, what: str) -> bool:
    if isinstance(value, str):
        return as_choice(value, what, ("true", "false", "on", "off")) in ("true", "on")
    return bool(as_number(value, what))


def _interval(value: Any, what: str) -> float:
    return np.nan if isnan(as_number(value, what)) else count_or_infinity(value, what)


def _indices(value: Any, what: str) -> Any:
    return as_positions(value, what).ravel(order="F") + 1.0


FINITE = number("a finite number", lambda x: abs(x) < inf)
NOT_NEGATIVE = number("0 or more", lambda x: x >= 0)
POSITIVE = number("a finite number above 0", lambda x: 0 < x < inf)
UPPER_LIMIT = number("above 0", lambda x: x > 0)
SHARE = number("between 0 and 1", lambda x: 0 <= x <= 1)
FRACTION = number("above 0 and below 1", lambda x: 0 < x < 1)
FINITE_NOT_NEGATIVE = number("a finite number, 0 or more", lambda x: 0 <= x < inf)

CHECKS: dict[str, Check] = {
    **dict.fromkeys(("showWindow", "showCommandLine"), flag),
    **dict.fromkeys(("epochs", "max_fail", "mem_reduc"), count_or_infinity),
    **dict.fromkeys(("passes", "order_steps"), as_count),
    **dict.fromkeys(("order_lr", "tune_lr", "tune_nd", "init_neighborhood"), FINITE_NOT_NEGATIVE),
    **dict.fromkeys(("dr", "window"), SHARE),
    "steps": POSITIVE,
    **dict.fromkeys(("L2WeightRegularization", "sparsityRegularization"), FINITE_NOT_NEGATIVE),
    "sparsity": SHARE,
    **dict.fromkeys(("time", "goal", "min_grad", "min_step"), NOT_NEGATIVE),
    **dict.fromkeys(("lr", "mu", "lambda", "max_range"), FINITE_NOT_NEGATIVE),
    **dict.fromkeys(("trainRatio", "valRatio", "testRatio"), FINITE_NOT_NEGATIVE),
    **dict.fromkeys(("lr_inc", "lr_dec", "mu_dec", "sigma"), POSITIVE),
    **dict.fromkeys(("max_perf_inc", "mu_max", "deltamax", "max_step", "bmax"), UPPER_LIMIT),
    **dict.fromkeys(("delta0", "delt_inc", "delt_dec"), POSITIVE),
    **dict.fromkeys(("scale_tol", "delta", "ystd"), POSITIVE),
    **dict.fromkeys(("alpha", "beta", "gama", "low_lim", "up_lim"), FRACTION),
    **dict.fromkeys(("mc", "regularization", "ratio", "maxfrac"), SHARE),
    **dict.fromkeys(("ymin", "ymax", "ymean"), FINITE),
    **dict.fromkeys(("trainInd", "valInd", "testInd"), _indices),
    **dict.fromkeys(("lr_min", "lr_max", "lr_boost", "kappa"), POSITIVE),
    **dict.fromkeys(("lr_decay", "phi", "theta", "stall_drop", "jump_prob", "mc_max", "cooling"), SHARE),
    "angle_gain": FRACTION,
    "stall_epochs": count_or_infinity,
    "show": _interval,
    "mu_inc": number("a finite number above 1", lambda x: 1 < x < inf),
    "searchFcn": lambda value, what: LINE_SEARCHES.name(value),
    "normalization": lambda value, what: as_choice(value, what, ("none", "standard", "percent")),
}
_MANUAL_SPELLINGS = {"scal_tol": "scale_tol", "maxstep": "max_step", "minstep": "min_step"}


def spelling(name: str, present: Collection[str] = ()) -> str:
    """A parameter's own name, from any letter case or the manual's spelling."""
    if name in present or name in CHECKS:
        return name
    lower = _MANUAL_SPELLINGS.get(name.lower(), name.lower())
    return next((each for each in (*present, *CHECKS) if each.lower() == lower), name)


def _unchecked(value: Any) -> Any:
    """A copy with no list or struct in it, since those could be changed behind the network's back."""
    if isinstance(value, Struct | dict):
        return {name: _unchecked(each) for name, each in as_fields(value, "").items()}
    if isinstance(value, list):
        return (
            np.array(value, float) if all(isinstance(each, Real) for each in value) else tuple(map(_unchecked, value))
        )
    return copy_value(value)


def updated(
    parameters: Mapping[str, Any], changes: Any, what: str, used: Collection[str] = CHECKS.keys()
) -> dict[str, Any]:
    """`parameters` with `changes`. Those that are `used` are checked; any other is kept as it was given."""
    result = dict(parameters)
    for given, value in as_fields(changes, what).items():
        if given not in result or result[given] is not value:
            name = spelling(given, result)
            is_checked = name in CHECKS and name in used
            result[name] = CHECKS[name](value, f"{what}.{name}") if is_checked else _unchecked(value)
    return result
