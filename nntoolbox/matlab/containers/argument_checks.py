"""What `arguments` blocks do to a function's arguments: conversions, options and the mustBe validators."""

import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import as_2d, shape_of
from nntoolbox.values.options import full_name, split_flags, split_options
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import all_texts, one_text

__all__ = [
    "conformArgument", "mustBeA", "mustBeFile", "mustBeFinite", "mustBeFloat", "mustBeFolder", "mustBeGreaterThan",
    "mustBeGreaterThanOrEqual", "mustBeInRange", "mustBeInteger", "mustBeLessThan", "mustBeLessThanOrEqual",
    "mustBeMatrix", "mustBeMember", "mustBeNegative", "mustBeNonNan", "mustBeNonempty", "mustBeNonnegative",
    "mustBeNonpositive", "mustBeNonzero", "mustBeNonzeroLengthText", "mustBeNumeric", "mustBeNumericOrLogical",
    "mustBePositive", "mustBeReal", "mustBeScalarOrEmpty", "mustBeText", "mustBeTextScalar", "mustBeVector",
    "nameValueArguments",
]  # fmt: skip

_DECLARED = re.compile(r"(?:\(([\d:,]+)\))? ?(.*)")
_CONVERTIBLE = re.compile(r"double|single|u?int\d+|logical|char|string|categorical")
_BOUNDS = ("inclusive", "exclusive", "exclude-lower", "exclude-upper")


def _matlab(name: str, *arguments: Any) -> Any:
    return call(function_named(name), *arguments)


def _holds(name: str, *arguments: Any) -> bool:
    return bool(as_2d(_matlab(name, *arguments)).all())


def _of_class(value: Any, wanted: str) -> Any:
    if not wanted or _holds("isa", value, wanted):
        return value
    if not _CONVERTIBLE.fullmatch(wanted):
        raise InvalidTypeError(f"this argument must be a {wanted}, not {describe(value)}")
    return _matlab(wanted, value)


def _of_size(value: Any, sides: list[str]) -> Any:
    def fits(shape: tuple[int, ...]) -> bool:
        padded = shape + (1,) * (len(sides) - len(shape))
        return len(padded) == len(sides) and all(side in (":", str(length)) for side, length in zip(sides, padded))

    shape = tuple(shape_of(value))
    if fits(shape):
        return value
    if shape == (1, 1):
        return _matlab("repmat", value, *[1.0 if side == ":" else float(side) for side in sides])
    if len(shape) == 2 and 1 in shape and fits(shape[::-1]):
        return _matlab("transpose", value)
    if shape == (0, 0) and ":" in sides:
        empty = [0.0 if side == ":" else float(side) for side in sides]
        return value if isinstance(value, str) else _matlab("reshape", value, *empty)
    raise ShapeError(f"this argument must be of size ({','.join(sides)}), not {size_text(shape)}")


@builtin
def conformArgument(value: Any, declared: Any) -> Any:
    """x = conformArgument(x, '(1,:) double'): x with the size and class that an arguments block declares.

    A scalar is expanded and a vector is turned to fit. MATLAB has no such function: `arguments` is ported to it.
    """
    if value is None:
        raise InvalidTypeError("this argument has no value; were there not enough input arguments?")
    parts = _DECLARED.match(one_text(declared, "the size and class"))
    assert parts
    value = _of_class(copy_value(value), parts[2])
    return _of_size(value, parts[1].split(",")) if parts[1] else value


@builtin(outputs="several")
def nameValueArguments(arguments: Any, most: Any, *names: Any) -> tuple[Any, ...]:
    """[others, options] = nameValueArguments(varargin, most, {'Name1', 'Name2'}): the pairs at the end, as a struct.

    At most `most` others come first. MATLAB has no such function: `arguments` is ported to it.
    """
    if not isinstance(arguments, Cell):
        raise InvalidTypeError(f"nameValueArguments needs a cell of arguments, not {describe(arguments)}")
    groups, values = [all_texts(each, "the names") for each in names], list(copy_value(arguments))
    known = [name for group in groups for name in group]
    start = next((at for at, each in enumerate(values[:-1]) if full_name(each, known)), len(values))
    start = int(min(start, most))
    surplus, options = split_options("this function", values[start:], {}, known)
    if surplus:
        raise InvalidTypeError(f"too many arguments: an option's name must stand where {describe(surplus[0])} does")
    structs = [Struct({name: options[name] for name in group if name in options}) for group in groups]
    return Cell(values[:start], (min(start, 1), start)), *structs


def _require(is_valid: bool, value: Any, what: str) -> None:
    if not is_valid:
        raise InvalidValueError(f"the value must be {what}, not {describe(value)}")


def _validator(name: str, what: str, test: Callable[..., Any], limit: str = "") -> Callable[..., None]:
    def of_value(value: Any) -> None:
        _require(bool(test(value)), value, what)

    def with_limit(value: Any, limit: Any) -> None:
        shown = ", ".join(map(describe, limit)) if isinstance(limit, Cell) else describe(limit)
        _require(bool(test(value, limit)), value, f"{what} {shown}")

    form = f"{name}(x, {limit})" if limit else f"{name}(x)"
    doc = f"{form}: stop unless x is {what} {limit}".rstrip() + "."
    return builtin(named(with_limit, name, doc)) if limit else builtin(named(of_value, name, doc))


def _is_number(value: Any) -> bool:
    return _holds("isnumeric", value) or _holds("islogical", value)


def _each(test: Callable[..., Any]) -> Callable[..., bool]:
    """A test of real numbers, which every element must pass."""
    return lambda value, *limit: (
        not _count(value) or (_is_number(value) and _holds("isreal", value) and test(as_2d(value), *limit).all())
    )


def _count(value: Any) -> int:
    return math.prod(shape_of(value))


def _is_one_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_text(value: Any) -> bool:
    return _is_one_text(value) or class_name(value) == "string" or _holds("iscellstr", value)


mustBePositive = _validator("mustBePositive", "positive", _each(lambda x: x > 0))
mustBeNegative = _validator("mustBeNegative", "negative", _each(lambda x: x < 0))
mustBeNonnegative = _validator("mustBeNonnegative", "nonnegative", _each(lambda x: x >= 0))
mustBeNonpositive = _validator("mustBeNonpositive", "nonpositive", _each(lambda x: x <= 0))
mustBeInteger = _validator("mustBeInteger", "whole", _each(lambda x: np.isfinite(x) & (x % 1 == 0)))
mustBeNonzero = _validator("mustBeNonzero", "nonzero", lambda x: _holds("ne", x, 0.0))
mustBeFinite = _validator("mustBeFinite", "finite", lambda x: _holds("isfinite", x))
mustBeNonNan = _validator("mustBeNonNan", "free of NaN", lambda x: not as_2d(_matlab("isnan", x)).any())
mustBeReal = _validator("mustBeReal", "real", lambda x: _holds("isreal", x))
mustBeNumeric = _validator("mustBeNumeric", "numeric", lambda x: _holds("isnumeric", x))
mustBeNumericOrLogical = _validator("mustBeNumericOrLogical", "numeric or logical", _is_number)
mustBeFloat = _validator("mustBeFloat", "single or double", lambda x: _holds("isfloat", x))
mustBeNonempty = _validator("mustBeNonempty", "nonempty", _count)
mustBeScalarOrEmpty = _validator("mustBeScalarOrEmpty", "scalar or empty", lambda x: _count(x) < 2)
mustBeMatrix = _validator("mustBeMatrix", "a matrix", lambda x: _holds("ismatrix", x))
mustBeText = _validator("mustBeText", "text", _is_text)
mustBeTextScalar = _validator("mustBeTextScalar", "one text", _is_one_text)
mustBeNonzeroLengthText = _validator(
    "mustBeNonzeroLengthText", "text that is not empty", lambda x: _is_text(x) and all(all_texts(x, "the value"))
)
mustBeFile = _validator("mustBeFile", "the name of a file", lambda x: _holds("isfile", x))
mustBeFolder = _validator("mustBeFolder", "the name of a folder", lambda x: _holds("isfolder", x))
mustBeGreaterThan = _validator("mustBeGreaterThan", "greater than", _each(np.greater), "c")
mustBeGreaterThanOrEqual = _validator("mustBeGreaterThanOrEqual", "at least", _each(np.greater_equal), "c")
mustBeLessThan = _validator("mustBeLessThan", "less than", _each(np.less), "c")
mustBeLessThanOrEqual = _validator("mustBeLessThanOrEqual", "at most", _each(np.less_equal), "c")
mustBeMember = _validator("mustBeMember", "one of", lambda x, among: _holds("ismember", x, among), "S")
mustBeA = _validator(
    "mustBeA", "of class", lambda x, names: any(_holds("isa", x, each) for each in all_texts(names, "a class")), "C"
)


@builtin
def mustBeVector(value: Any, *flags: Any) -> None:
    """mustBeVector(x), mustBeVector(x, 'allow-all-empties'): stop unless x is a row or a column."""
    allows_empty = bool(split_flags(flags, ["allow-all-empties"])[1])
    _require(_holds("isvector", value) or (allows_empty and not _count(value)), value, "a vector")


@builtin
def mustBeInRange(value: Any, lower: Any, upper: Any, *flags: Any) -> None:
    """mustBeInRange(x, lower, upper, 'inclusive' | 'exclusive' | 'exclude-lower' | 'exclude-upper')."""
    bounds = set(split_flags(flags, _BOUNDS)[1])
    (mustBeGreaterThan if bounds & {"exclusive", "exclude-lower"} else mustBeGreaterThanOrEqual)(value, lower)
    (mustBeLessThan if bounds & {"exclusive", "exclude-upper"} else mustBeLessThanOrEqual)(value, upper)
