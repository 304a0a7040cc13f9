"""inputParser and validateattributes, with which function files check their arguments."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnknownOptionError, UnsupportedError, near_miss
from nntoolbox.matlab.language.control import truth
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import describe
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import as_numeric, first_long_axis, shape_of
from nntoolbox.values.options import full_name
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import all_texts, one_text, row_cell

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
    "even": lambda x: x % 2 == 0,
    "odd": lambda x: x % 2 == 1,
    "increasing": lambda x: np.diff(x, axis=first_long_axis(x)) > 0,
    "decreasing": lambda x: np.diff(x, axis=first_long_axis(x)) < 0,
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
    array = np.broadcast_to(False, shape_of(value))
    lengths = {"numel": array.size, "nrows": array.shape[0], "ncols": array.shape[1]}
    if attribute in lengths and pending:
        return bool(lengths[attribute] == pending.pop(0))
    if attribute == "size" and pending:
        sides = as_numeric(pending.pop(0)).ravel()
        return len(sides) == array.ndim and bool(np.all(np.isnan(sides) | (sides == array.shape)))
    if attribute in ("nonempty", "nonsparse", "square"):
        return {"nonempty": array.size > 0, "square": array.shape == array.shape[:1] * 2}.get(attribute, True)
    raise UnsupportedError(f"validateattributes does not support {attribute!r}")


@builtin
def validateattributes(value: Any, classes: Any, attributes: Any, *names: Any) -> None:
    """validateattributes(A, {classes}, {attributes}, functionName, variableName): refuse an A that lacks them."""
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
class inputParser(Value):
    """p = inputParser; addRequired, addOptional and addParameter; parse(p, ...); then p.Results.

    It is a handle, with the settings FunctionName, KeepUnmatched, CaseSensitive, PartialMatching and StructExpand.
    """

    matlab_class = "inputParser"
    matlab_properties = (
        "FunctionName", "KeepUnmatched", "CaseSensitive", "PartialMatching", "StructExpand", "Parameters", "Results",
        "Unmatched", "UsingDefaults", "addRequired", "addOptional", "addParameter", "addParamValue", "parse",
    )  # fmt: skip

    def __init__(self) -> None:
        self.FunctionName, self.KeepUnmatched, self.CaseSensitive = "", False, False
        self.PartialMatching = self.StructExpand = True
        self.Results, self.Unmatched, self.UsingDefaults = Struct(), Struct(), Cell()
        self._positional: list[str] = []
        self._defaults: dict[str, Any] = {}
        self._checks: dict[str, Any] = {}

    @property
    def Parameters(self) -> Cell:
        return row_cell(sorted(self._checks))

    def addRequired(self, name: str, check: Any = None) -> None:
        """addRequired(p, name, check): an argument that must be given."""
        self._positional.append(name := str(one_text(name, "the name")))
        self._checks[name] = check

    def addOptional(self, name: str, default: Any, check: Any = None) -> None:
        """addOptional(p, name, default, check): an argument that may be left out."""
        self._positional.append(str(one_text(name, "the name")))
        self.addParameter(name, default, check)

    def addParameter(self, name: str, default: Any, check: Any = None) -> None:
        """addParameter(p, name, default, check): a name-value pair."""
        name = str(one_text(name, "the name"))
        self._defaults[name], self._checks[name] = copy_value(default), check

    addParamValue = addParameter

    def _full_name(self, text: Any) -> str | None:
        name = full_name(text, self._defaults)
        if name is None or (self.CaseSensitive and not name.startswith(text)):
            return None
        return name if self.PartialMatching or len(name) == len(text) else None

    def _starts_pairs(self, optional: str, rest: list[Any]) -> bool:
        """Whether the next argument is no value of `optional`, but the first of the name-value pairs."""
        if isinstance(rest[0], Struct):
            return bool(self.StructExpand) and self._checks[optional] is None
        name = self._full_name(rest[0])
        return name is not None and (len(name) == len(rest[0]) or self._checks[optional] is None)

    def _named(self, rest: list[Any]) -> dict[str, Any]:
        given: dict[str, Any] = {}
        function, self.Unmatched = self.FunctionName or "the function", Struct()
        while rest:
            if isinstance(rest[0], Struct) and self.StructExpand:
                rest[:1] = [part for pair in vars(rest[0]).items() for part in pair]
                continue
            if len(rest) < 2 or not isinstance(rest[0], str):
                raise InvalidTypeError(f"{function} takes name-value pairs here, and {describe(rest[0])} is left over")
            text, value, *rest = rest
            if name := self._full_name(text):
                given[name] = value
            elif self.KeepUnmatched:
                self.Unmatched[str(text)] = copy_value(value)
            else:
                raise UnknownOptionError(f"{function} has no option {text!r}.{near_miss(text, self._defaults)}")
        return given

    def parse(self, *arguments: Any) -> None:
        """parse(p, arguments...): check them, and fill p.Results."""
        given, rest = {}, list(arguments)
        for name in self._positional:
            if name in self._defaults and (not rest or self._starts_pairs(name, rest)):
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


def _as_function(name: str) -> Callable[..., None]:
    def function(parser: Any, *arguments: Any) -> None:
        if not isinstance(parser, inputParser):
            raise InvalidTypeError(f"{name} needs an inputParser first, not {describe(parser)}")
        getattr(parser, name)(*arguments)

    return builtin(
        named(function, name, getattr(inputParser, name).__doc__), effects=["calls"] if name == "parse" else []
    )


addRequired, addOptional, addParameter, addParamValue, parse = map(
    _as_function, ("addRequired", "addOptional", "addParameter", "addParamValue", "parse")
)
