"""The format rules of `sprintf`, `error` and `warning`, over Python's % operator."""

import math
import re
import struct
from functools import lru_cache
from typing import Any, NamedTuple

from nntoolbox.errors import InvalidTypeError, InvalidValueError, TooLargeError
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, format_number
from nntoolbox.values.model import String, as_2d
from nntoolbox.values.texts import all_texts, is_char, rows_of

_WIDEST_FIELD = 1_000_000
_ESCAPES = dict(zip("abfnrtv\\'\"", "\a\b\f\n\r\t\v\\'\""))
_ESCAPE = r"\\(?:[abfnrtv\\'\"]|x[0-9a-fA-F]{1,4}|[0-7]{1,3})"
_CONVERSION = r"%(?:(\d+)\$)?([-+ 0#]*)(\d+|\*)?(?:\.(\d+|\*)?())?([lh]{0,2}|[bt](?=[ouxX]))([diuoxXfeEgGcs])"
_SINGLE_ITEMS = (float, int, str)
_WHOLE, _REAL = "diuoxX", "feEgG"


class Field(NamedTuple):
    """One conversion, and the text that follows it."""

    position: int
    flags: str
    width: str
    precision: str  # With its point, or ''.
    subtype: str
    kind: str
    tail: str

    def python(self, kind: str) -> str:
        return f"%{self.flags}{self.width}{self.precision}{kind}"

    def pad(self, text: str) -> str:
        width = int(self.width or 0)
        return text.ljust(width) if "-" in self.flags else text.rjust(width)


class Format(NamedTuple):
    head: str
    fields: tuple[Field, ...]
    template: str  # The same in Python's notation, where that is right for ordinary values; otherwise ''.
    kinds: str


def _escaped(escape: str) -> str:
    code = escape[1:]
    return _ESCAPES.get(code) or chr(int(code[1:], 16) if code[0] == "x" else int(code, 8))


def unescape(text: str) -> str:
    """`text` with the characters that its backslash sequences stand for."""
    return re.sub(_ESCAPE, lambda match: _escaped(match[0]), text)


def _field(conversion: re.Match[str]) -> Field:
    position, flags, width, digits, point, subtype, kind, _ = conversion.groups()
    precision = "" if point is None else f".{digits or 0}"
    field = Field(int(position or 0), flags, width or "", precision, subtype, kind, tail="")
    _require_narrow(field)
    return field


@lru_cache(maxsize=512)
def _parse(text: str) -> Format:
    literals, conversions = [""], []
    for match in re.finditer(rf"{_CONVERSION}|{_ESCAPE}|%%|[^%\\]+|(.)", text, re.DOTALL):
        if match[8]:  # MATLAB's output ends at a % or \ that starts nothing valid.
            break
        if match[7]:
            conversions.append(_field(match))
            literals.append("")
        else:
            literals[-1] += _escaped(match[0]) if match[0][0] == "\\" else "%" if match[0] == "%%" else match[0]
    fields = tuple(field._replace(tail=tail) for field, tail in zip(conversions, literals[1:]))
    template = literals[0].replace("%", "%%")
    template += "".join(field.python(field.kind) + field.tail.replace("%", "%%") for field in fields)
    is_plain = "*" not in text and all(not field.position and field.kind in "difeEgGs" for field in fields)
    return Format(literals[0], fields, template if is_plain else "", "".join(field.kind for field in fields))


def _require_narrow(field: Field) -> None:
    for digits in (field.width, field.precision[1:]):
        if digits.isdigit() and float(digits) > _WIDEST_FIELD:
            raise TooLargeError(f"a field of the format is {digits} wide, and the limit is {_WIDEST_FIELD}")


def _items(arguments: tuple[Any, ...]) -> list[Any]:
    """The numbers one by one, column-major. A text stays whole, and an empty array is ''."""
    items: list[Any] = []
    for argument in arguments:
        if isinstance(argument, _SINGLE_ITEMS):
            items.append(argument)
            continue
        if isinstance(argument, ArrayValue):
            if argument.matlab_class == "string" and argument.is_missing().any():
                raise InvalidValueError("a <missing> string cannot be formatted; replace it first, as with fillmissing")
            items += map(String, all_texts(argument, "a value"))
            continue
        array = as_2d(argument)
        if is_char(array) or not array.size:
            items.append(rows_of(array.reshape(1, -1, order="F"))[0] if array.size else "")
        elif array.dtype.kind != "O":
            items += array.real.ravel(order="F").tolist()
        else:
            texts = array.ravel(order="F").tolist()
            if not all(isinstance(each, str) for each in texts):
                hint = "; for the contents of a cell, write c{:}" if isinstance(argument, Cell) else ""
                raise InvalidTypeError(f"only numbers and text can be formatted, not {describe(argument)}{hint}")
            items += texts
    return items


def _is_ordinary(kinds: str, items: list[Any]) -> bool:
    """Whether Python's % treats every item as MATLAB does."""
    count = len(kinds)
    for at, kind in enumerate(kinds):
        column = items[at::count]
        if kind == "s":
            if not set(map(type, column)) <= {str, String}:
                return False
        elif not {str, String}.isdisjoint(map(type, column)) or not math.isfinite(sum(column)):
            return False
        if kind in "di" and any(each % 1 or abs(each) >= 2.0**63 for each in column):
            return False
    return True


def _convert(field: Field, value: Any) -> str:
    kind = field.kind
    if isinstance(value, str):
        return field.pad(value[: int(field.precision[1:])] if field.precision else value)
    if field.subtype in ("b", "t"):
        bits = struct.pack(">d" if field.subtype == "b" else ">f", value)
        padded = field._replace(precision=f".{2 * len(bits)}") if kind in "xX" else field
        return str(padded.python(kind) % int.from_bytes(bits))
    if not math.isfinite(value):
        sign = next((flag for flag in "+ " if flag in field.flags), "") if value > 0 else ""
        return field.pad(sign + format_number(value))
    if kind in _REAL:
        return str(field.python(kind) % value)
    if value % 1 == 0:
        if kind in "cs" and 0 <= value <= 0x10FFFF:
            return field.pad(chr(int(value)))
        if kind in _WHOLE and (-(2**63) if kind in "di" else 0) <= value < 2**64:
            return (field.python(kind) % int(value)).replace("0o", "0")
    return str(field.python("e") % value)


def _with_stars(field: Field, pending: list[Any]) -> Field:
    """`field` with its * width and precision taken from the data."""
    for part in ("width", "precision"):
        if "*" in getattr(field, part):
            number = pending.pop() if pending else 0
            if isinstance(number, str) or not math.isfinite(number):
                raise InvalidValueError(f"a * in the format needs a whole number, not {describe(number)}")
            if part == "width":
                field = field._replace(width=str(abs(int(number))), flags=field.flags + ("-" if number < 0 else ""))
            else:
                field = field._replace(precision=f".{int(number)}" if number >= 0 else "")
    _require_narrow(field)
    return field


def format_values(form: str, arguments: tuple[Any, ...]) -> str:
    head, fields, template, kinds = _parse(form)
    if not fields:
        return head
    if any(field.position for field in fields):
        if not all(0 < field.position <= len(arguments) for field in fields):
            raise InvalidValueError(f"every field of {form!r} needs an n$ between 1 and {len(arguments)}")
        arguments = tuple(arguments[field.position - 1] for field in fields)
    items = _items(arguments) or [""] * len(fields)
    rounds, left_over = divmod(len(items), len(fields))
    if template and not left_over and _is_ordinary(kinds, items):
        return (template * rounds) % tuple(items)
    pending, output = items[::-1], []
    while pending:
        output.append(head)
        for field in fields:
            if "*" in field.width + field.precision:
                field = _with_stars(field, pending)
            if not pending:
                break
            if field.kind != "s" and type(pending[-1]) is str and pending[-1]:
                pending += map(ord, reversed(pending.pop()))
            output += _convert(field, pending.pop()), field.tail
    return "".join(output)
