"""A table as MATLAB lays it out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, format_number
from nntoolbox.values.model import AnyArray, String, as_2d, shape_of
from nntoolbox.values.operable import Operable
from nntoolbox.values.texts import rows_of

_GAP = "    "
_WIDEST_VARIABLE = 5  # Columns. A wider one shows only its size.


def _size(shape: Sequence[int], value: Any) -> str:
    return f"{'×'.join(map(str, shape))} {class_name(value)}"


def _content_text(value: Any) -> str:
    if isinstance(value, String):
        return f'["{value}"]'
    if isinstance(value, str) and value:
        return f"'{value}'"
    return f"[{describe(value)}]" if isinstance(value, int | float) else _size(shape_of(value), value)


def _number_texts(numbers: AnyArray) -> list[str]:
    if numbers.dtype == bool:
        return ["true " if each else "false" for each in numbers]
    if numbers.dtype.kind == "c":
        return [f"{each.real:.5g}{each.imag:+.5g}i" for each in numbers]
    if numbers.dtype.kind in "iu":
        return list(map(str, numbers.tolist()))
    return [format_number(each, ".5g") for each in numbers.tolist()]


def _column_texts(column: Any) -> list[str]:
    """One column of a variable, in texts of one width."""
    if isinstance(column, Cell):
        texts = list(map(_content_text, column))
        width = max(map(len, texts))
        return ["{" + text.ljust(width) + "}" for text in texts]
    if class_name(column) == "string":
        elements = [column] if isinstance(column, String) else column.texts().flat
        texts = ["<missing>" if each is None else f'"{each}"' for each in elements]
    else:
        texts = list(column.shown().flat) if isinstance(column, Operable) else _number_texts(as_2d(column)[:, 0])
    pad = str.ljust if class_name(column) in ("string", "categorical") else str.rjust
    width = max(map(len, texts))
    return [pad(text, width) for text in texts]


def _variable_texts(variable: Any) -> list[str]:
    height, *rest = shape_of(variable)
    if class_name(variable) == "char":
        return rows_of(variable)
    is_plain = isinstance(variable, Cell | ArrayValue | String) or as_2d(variable).dtype != object
    if not is_plain or len(rest) > 1 or not 0 < rest[0] <= _WIDEST_VARIABLE:
        return [_size((1, *rest), variable)] * height
    if isinstance(variable, String):
        return _column_texts(variable)
    array = variable.array if isinstance(variable, ArrayValue) else as_2d(variable)
    wrap = variable.with_array if isinstance(variable, ArrayValue) else Cell.wrap if array.dtype == object else np.array
    return list(map(_GAP.join, zip(*[_column_texts(wrap(column[:, None])) for column in array.T])))


def _centred(text: str, width: int) -> str:
    return (" " * ((width - len(text)) // 2) + text).ljust(width)


def table_text(variables: Sequence[Any], names: Sequence[str], row_names: Sequence[str]) -> str:
    columns = []
    if row_names:
        width = max(map(len, row_names))
        columns.append([text.ljust(width) for text in ("", "", "", *row_names)])
    for name, variable in zip(names, variables):
        texts = _variable_texts(variable)
        width = max(map(len, [name, *texts]))
        columns.append([_centred(text, width) for text in (name, "_" * width, "", *texts)])
    return "".join((_GAP + _GAP.join(line) if any(map(str.strip, line)) else "") + "\n" for line in zip(*columns))
