"""`disp`, `format`, and the echo of a line with no semicolon."""

from typing import Any

import numpy as np

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.language.number_layout import number_lines, number_text, style
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name, defined
from nntoolbox.values.model import AnyArray, String, as_2d, simplify
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

__all__ = ["disp", "display", "format"]

_NOTATIONS = ("short", "long", "shorte", "longe", "shortg", "longg", "bank")


def _size(array: AnyArray) -> str:
    return "×".join(map(str, array.shape))


def _handle_text(function: Any) -> str:
    return "@" + str(getattr(function, "__name__", "function")).removeprefix("@").removesuffix("_")


def _summary(value: Any, in_cell: bool) -> str:
    """A field of a struct or an element of a cell, on one line."""
    array, name = as_2d(value), class_name(value)
    if isinstance(value, str):
        return f'"{value}"' if isinstance(value, String) else f"'{value}'" if value or not in_cell else "0×0 char"
    if name == "function_handle":
        return _handle_text(value)
    if array.dtype.kind in "biufc" and array.shape == (1, array.size) and 0 < array.size <= 10:
        return number_text(array) if array.size == 1 and not in_cell else f"[{number_text(array)}]"
    if in_cell:
        return f"{_size(array)} {name}"
    if name == "cell":
        is_short = array.shape == (1, array.size) and 0 < array.size <= 5
        return "{" + ("  ".join(_summary(each, True) for each in value) if is_short else f"{_size(array)} cell") + "}"
    return "[]" if array.shape == (0, 0) else f"[{_size(array)} {name}]"


def _cell_lines(array: AnyArray) -> list[str]:
    texts = [[_summary(each, True) for each in row] for row in array]
    widths = [max(map(len, column)) for column in zip(*texts)]

    def padded(text: str, width: int) -> str:
        return "[" + text[1:].rjust(width - 1) if text.startswith("[") else text.ljust(width)

    return ["".join(f"    {{{padded(text, width)}}}" for text, width in zip(row, widths)) for row in texts]


def _matrix_lines(array: AnyArray, is_quoted: bool) -> list[str]:
    if array.dtype.kind == "U":
        rows = [str(simplify(row)) for row in array]
        return [f"    '{row}'" for row in rows] if is_quoted else rows
    return _cell_lines(array) if array.dtype.kind == "O" else number_lines(array)


def _lines(value: Any, name: str | None) -> list[str]:
    """The body of a display. `name` is None for `disp`, which leaves out quotes."""
    if isinstance(value, str):
        quote = "" if name is None else '"' if isinstance(value, String) else "'"
        return [f"{'    ' if quote else ''}{quote}{value}{quote}"]
    if isinstance(value, Struct):
        width = max(map(len, value), default=0) + 4
        return [f"{field:>{width}}: {_summary(each, False)}" for field, each in vars(value).items()]
    if isinstance(value, StructArray):
        return [f"  {_size(value.array)} struct array with fields:", "", *[f"    {each}" for each in value.fields]]
    array = as_2d(value)
    if array.dtype.kind == "O" and not isinstance(value, Cell | np.ndarray):
        return ["    " + _handle_text(value)] if class_name(value) == "function_handle" else str(value).splitlines()
    if array.ndim == 2:
        return _matrix_lines(array, name is not None)
    lines: list[str] = []
    for backwards in np.ndindex(array.shape[:1:-1]):
        page = backwards[::-1]
        title = f"{name or ''}(:,:,{','.join(str(each + 1) for each in page)}) ="
        lines += ["", title, "", *_matrix_lines(array[(..., *page)], name is not None), ""]
    return lines


def _heading(value: Any) -> str:
    array, name = as_2d(value), class_name(value)
    if isinstance(value, Struct) and not vars(value):
        return "struct with no fields."
    if name in ("struct", "function_handle"):
        return "" if isinstance(value, StructArray) else f"{name} with {'fields' if name == 'struct' else 'value'}:"
    if not array.size:
        if name == "double":
            shape = (
                "matrix"
                if array.ndim > 2 or 1 not in array.shape
                else "row vector"
                if len(array) == 1
                else "column vector"
            )
            return f"{_size(array)} empty double {shape}"
        return f"{_size(array)} empty {name} array"
    if name == "double" or isinstance(value, str) or (array.dtype.kind == "O" and name != "cell"):
        return ""
    if array.size == 1 and name != "cell":
        return name
    shape = "row vector" if len(array) == 1 else "column vector" if array.shape[1] == 1 else "matrix"
    return f"{_size(array)} {name} {'array' if name in ('cell', 'char', 'logical') or array.ndim > 2 else shape}"


def _print(lines: list[str]) -> None:
    print("\n".join([line for line in lines if line] if style.is_compact else lines))


@builtin
def disp(value: Any) -> None:
    """disp(x): show a value without its name."""
    if isinstance(value, str):
        print(value)
    elif (array := as_2d(defined(value))).size:
        _print(_lines(value, None) + [""] * (array.dtype.kind == "O" or (len(array) > 1 and array.dtype.kind != "U")))


def echo(name: str, *values: Any) -> None:
    """Show values as a line with no semicolon does. None is the result of a function with no output."""
    for value in values:
        if value is not None:
            _echo(name, value)


def _echo(name: str, value: Any) -> None:
    array, heading = as_2d(value), _heading(value)
    if array.shape == (0, 0) and class_name(value) == "double":
        body = ["     []"]
    elif heading and not (vars(value) if isinstance(value, Struct) else array.size):
        body = [f"  {heading}"]
    elif array.ndim > 2 and not heading and not isinstance(value, StructArray):
        return _print(_lines(value, name))
    else:
        body = [f"  {heading}", ""] * bool(heading) + _lines(value, name)
    return _print(["", f"{name} =" + " " * isinstance(value, Struct | StructArray), "", *body, ""])


@builtin
def display(value: Any, name: str | None = None) -> None:
    """display(x): show a value as a line with no semicolon would."""
    if name is None:
        disp(value)
    else:
        echo(name, value)


@builtin
def format(*words: str) -> None:
    """format, format long, format short g, format compact ...: how numbers are shown."""
    choice = "".join(words).lower().replace("eng", "e")
    if choice in ("compact", "loose"):
        style.is_compact = choice == "compact"
    elif choice in ("", "default"):
        style.notation, style.is_compact = "short", False
    elif choice in _NOTATIONS:
        style.notation = choice
    elif choice in ("rat", "rational"):
        style.notation = "longg"
    else:
        raise UnsupportedError(f"format {' '.join(words)} is not supported; choose from {', '.join(_NOTATIONS)}")
