"""`disp`, `format`, and the echo of a line with no semicolon."""

from typing import Any

import numpy as np

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.language.number_layout import current_style, number_lines, number_text
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name, defined
from nntoolbox.values.function_handle import as_function_handle, is_function
from nntoolbox.values.model import AnyArray, String, as_2d, offers, shape_of, simplify
from nntoolbox.values.protocol import Value
from nntoolbox.values.string_array import StringArray, quoted
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.texts import one_text

__all__ = ["disp", "display", "format"]

_NOTATIONS = ("short", "long", "shorte", "longe", "shortg", "longg", "bank")
_SHORT_NUMBERS, _SHORT_TEXTS = 10, 5  # The longest rows that a field or an element shows in full.


def _size(value: Any) -> str:
    return "×".join(map(str, shape_of(value)))


def _is_short_row(value: Any, longest: int) -> bool:
    rows, *others = shape_of(value)
    return rows == 1 and len(others) == 1 and 0 < others[0] <= longest


def _brief(value: Any) -> str | None:
    """The whole of a value in a few characters, if it is that small."""
    if isinstance(value, String):
        return quoted(value)
    if isinstance(value, str):
        return f"'{value}'"
    if isinstance(value, StringArray):
        return "    ".join(map(quoted, value)) if _is_short_row(value, _SHORT_TEXTS) else None
    if isinstance(value, ArrayValue):
        return one_text(value, "the value") if value.array.size == 1 else None
    array = as_2d(value)
    return number_text(array) if array.dtype.kind in "biufc" and _is_short_row(array, _SHORT_NUMBERS) else None


def _element_text(value: Any) -> str:
    """An element of a cell, between its braces."""
    if is_function(value):
        return repr(as_function_handle(value))
    brief = _brief(value)
    if brief is None or brief == "''":
        return f"{_size(value)} {class_name(value)}"
    return brief if class_name(value) == "char" else f"[{brief}]"


def _field_text(value: Any, in_cell: bool = False) -> str:
    """A field of a struct, on one line."""
    if is_function(value):
        return repr(as_function_handle(value))
    if isinstance(value, Cell) and not in_cell:
        if not _is_short_row(value, _SHORT_TEXTS):
            return f"{{{_size(value)} cell}}"
        return "{" + "  ".join(_field_text(each, in_cell=True) for each in value) + "}"
    brief, name = _brief(value), class_name(value)
    if brief is None:
        if name == "cell":
            return f"{{{_size(value)} cell}}"
        return "[]" if name == "double" and shape_of(value) == (0, 0) else f"[{_size(value)} {name}]"
    return brief if name == "char" or (shape_of(value) == (1, 1) and not in_cell) else f"[{brief}]"


def _cell_lines(array: AnyArray) -> list[str]:
    texts = [[_element_text(each) for each in row] for row in array]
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
    if isinstance(value, Struct) and offers(value, "matlab_display"):
        return list(value.matlab_display().rstrip("\n").splitlines())
    if isinstance(value, Struct):
        width = max(map(len, value), default=0) + 4
        return [f"{field:>{width}}: {_field_text(each)}" for field, each in vars(value).items()]
    if isinstance(value, StructArray):
        return [f"  {_size(value.array)} struct array with fields:", "", *[f"    {each}" for each in value.fields]]
    if isinstance(value, Value) or is_function(value):
        shown = value if isinstance(value, Value) else as_function_handle(value)
        return shown.matlab_display().rstrip("\n").splitlines()
    array = as_2d(value)
    if array.dtype.kind == "O" and not isinstance(value, Cell | np.ndarray):
        return str(value).splitlines()
    if array.ndim == 2:
        return _matrix_lines(array, name is not None)
    lines: list[str] = []
    for backwards in np.ndindex(array.shape[:1:-1]):
        page = backwards[::-1]
        title = f"{name or ''}(:,:,{','.join(str(each + 1) for each in page)}) ="
        lines += ["", title, "", *_matrix_lines(array[(..., *page)], name is not None), ""]
    return lines


def _form(shape: tuple[int, ...]) -> str:
    if len(shape) > 2:
        return "array"
    return "row vector" if shape[0] == 1 else "column vector" if shape[1] == 1 else "matrix"


def _heading(value: Any) -> str:
    """The line that names the size and class, where MATLAB shows one."""
    name, shape = class_name(value), shape_of(value)
    if isinstance(value, Struct) and not offers(value, "matlab_display"):
        return "struct with fields:" if vars(value) else "struct with no fields."
    if name == "function_handle":
        return "function_handle with value:"
    if isinstance(value, Value) and offers(value, "matlab_content") and not isinstance(value, ArrayValue):
        return f"{_size(value)} {'empty ' if 0 in shape else ''}{name}"
    if not isinstance(value, ArrayValue | Cell) and as_2d(value).dtype.kind == "O":
        return ""
    is_numeric = name not in ("char", "logical") and not isinstance(value, ArrayValue | Cell)
    form = _form(shape) if is_numeric else "array"
    if 0 in shape:
        return f"{_size(value)} empty {name} {form}"
    if name == "double" or isinstance(value, str) or (name == "string" and shape == (1, 1)):
        return ""
    return name if shape == (1, 1) and name != "cell" else f"{_size(value)} {name} {form}"


def _print(lines: list[str]) -> None:
    print("\n".join([line for line in lines if line] if current_style().is_compact else lines))


@builtin
def disp(value: Any) -> None:
    """disp(x): show a value without its name."""
    if isinstance(value, str):
        print(value)
    elif 0 not in shape_of(defined(value)):
        lines, array = _lines(value, None), as_2d(value)
        if array.dtype.kind == "O" or (len(array) > 1 and array.dtype.kind != "U"):
            lines.append("")
        _print(lines)


def echo(name: str, *values: Any) -> None:
    """Show values as a line with no semicolon does. None is the result of a function with no output."""
    for value in values:
        if value is not None:
            _echo(name, value)


def _echo(name: str, value: Any) -> None:
    shape, heading = shape_of(value), _heading(value)
    if shape == (0, 0) and class_name(value) == "double":
        body = ["     []"]
    elif heading and (0 in shape or (isinstance(value, Struct) and not vars(value))):
        body = [f"  {heading}"]
    elif heading:
        body = [f"  {heading}", "", *_lines(value, name)]
    elif len(shape) > 2 and not isinstance(value, StructArray):
        return _print(_lines(value, name))
    else:
        body = _lines(value, name)
    has_blank = isinstance(value, Struct | StructArray | String | ArrayValue)
    return _print(["", f"{name} = " if has_blank else f"{name} =", "", *body, ""])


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
    style = current_style()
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
