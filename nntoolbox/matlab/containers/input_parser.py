"""inputParser and validateattributes, with which function files check their arguments."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.language.control import truth
from nntoolbox.matlab.language.function_handles import call, function_named
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import describe
from nntoolbox.values.model import as_2d, as_numeric
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import all_texts, name_values, one_text, row_cell

__all__ = ["addOptional", "addParamValue", "addParameter", "addRequired", "inputParser", "parse", "validateattributes"]

_SHAPES = {"scalar": "isscalar", "vector": "isvector", "row": "isrow", "column": "iscolumn", "2d": "ismatrix"}
_TESTS: dict[str, Any] = {
    "positive": lambda x: x > 0,
    "nonnegative": lambda x: x >= 0,
    "nonzero": lambda x: x != 0,
    "integer": lambda x: np.isfinite(x) & (x == np.floor(x)),
    "finite": np.isfinite,
    "nonnan": lambda x: ~np.isnan(x),
    "real": np.isreal,
    "binary": lambda x: (x == 0) | (x == 1),
}
_COMPARISONS = {">": np.greater, ">=": np.greater_equal, "<": np.less, "<=": np.less_equal}


def _has(value: Any, attribute: str, pending: list[Any]) -> bool:
    if attribute in _SHAPES:
        return bool(function_named(_SHAPES[attribute])(value))
    if attribute in _TESTS:
        return bool(np.all(_TESTS[attribute](as_numeric(value))))
    if attribute in _COMPARISONS and pending:
        return bool(np.all(_COMPARISONS[attribute](as_numeric(value), pending.pop(0))))
    array = as_2d(value)
    lengths = {"numel": array.size, "nrows": array.shape[0], "ncols": array.shape[1]}
    if attribute in lengths and pending:
        return bool(lengths[attribute] == pending.pop(0))
    if attribute in ("nonempty", "nonsparse", "square"):
        return {"nonempty": array.size > 0, "square": array.shape == array.shape[:1] * 2}.get(attribute, True)
    raise UnsupportedError(f"validateattributes does not support {attribute!r}")


@builtin
def validateattributes(value: Any, classes: Any, attributes: Any, *names: Any) -> None:
    """validateattributes(A, {classes}, {attributes}, functionName, variableName)."""
    what = " ".join(name for name in names if isinstance(name, str)) or "the input"
    allowed = all_texts(classes, "the classes")
    if allowed and not any(function_named("isa")(value, each) for each in allowed):
        raise InvalidTypeError(f"{what} must be {' or '.join(allowed)}, not {describe(value)}")
    pending = list(attributes)
    while pending:
        attribute = one_text(pending.pop(0), "an attribute")
        limit = f" {describe(pending[0])}" if pending and not isinstance(pending[0], str) else ""
        if not _has(value, attribute, pending):
            raise InvalidValueError(f"{what} must be {attribute}{limit}, not {describe(value)}")


@builtin
class inputParser:
    """p = inputParser; addRequired, addOptional and addParameter; parse(p, ...); then p.Results."""

    matlab_class = "inputParser"

    def __init__(self) -> None:
        self.FunctionName, self.KeepUnmatched, self.CaseSensitive, self.StructExpand = "", False, False, True
        self.Results, self.Unmatched, self.UsingDefaults = Struct(), Struct(), Cell()
        self._positional: list[str] = []
        self._defaults: dict[str, Any] = {}
        self._checks: dict[str, Any] = {}

    def addRequired(self, name: str, check: Any = None) -> None:
        """addRequired(p, name, check)."""
        self._positional.append(name)
        self._checks[name] = check

    def addOptional(self, name: str, default: Any, check: Any = None) -> None:
        """addOptional(p, name, default, check)."""
        self._positional.append(name)
        self.addParameter(name, default, check)

    def addParameter(self, name: str, default: Any, check: Any = None) -> None:
        """addParameter(p, name, default, check)."""
        self._defaults[name], self._checks[name] = copy_value(default), check

    addParamValue = addParameter

    def _named(self, rest: list[Any]) -> dict[str, Any]:
        given: dict[str, Any] = {}
        self.Unmatched = Struct()
        while rest:
            if isinstance(rest[0], Struct) and self.StructExpand:
                rest[:1] = [part for pair in vars(rest[0]).items() for part in pair]
                continue
            pair, rest = rest[:2], rest[2:]
            try:
                given |= name_values(self.FunctionName or "the function", pair, {}, self._defaults)
            except UnsupportedError:
                if not self.KeepUnmatched:
                    raise
                self.Unmatched[pair[0]] = copy_value(pair[1])
        return given

    def parse(self, *arguments: Any) -> None:
        """parse(p, arguments...)."""
        given, rest, options = {}, list(arguments), {name.lower() for name in self._defaults}
        for name in self._positional:
            if name in self._defaults and (not rest or (isinstance(rest[0], str) and rest[0].lower() in options)):
                break
            if not rest:
                raise InvalidTypeError(f"the argument {name!r} is missing")
            given[name] = rest.pop(0)
        given |= self._named(rest)
        for name, value in given.items():
            verdict = self._checks[name] and call(self._checks[name], value, nargout=0)
            if verdict is not None and not truth(verdict):
                raise InvalidValueError(f"{describe(value)} is not a valid value of {name!r}")
        self.Results = Struct(dict(sorted((self._defaults | given).items()))).copy()
        self.UsingDefaults = row_cell(sorted(self._defaults.keys() - given.keys()))


addRequired, addOptional, parse = inputParser.addRequired, inputParser.addOptional, inputParser.parse
addParameter = addParamValue = inputParser.addParameter
