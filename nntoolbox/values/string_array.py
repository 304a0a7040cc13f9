"""MATLAB's string array. A string scalar is a `String`, unless it is missing."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name, defined
from nntoolbox.values.formats import format_number, short_number, size_text
from nntoolbox.values.model import AnyArray, String, as_2d, simplify
from nntoolbox.values.subscripts import aligned, select

MISSING_TEXT = "<missing>"
_COMPARISONS = {
    "==": operator.eq, "~=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


class StringArray(ArrayValue):
    """Strings, with None for a missing one. It counts from 1 and iterates column by column, as a `Cell` does.

    `StringArray(texts)` is one row, and `StringArray(texts, shape)` fills that shape column by column.

    >>> s = StringArray(["a", "b", None])
    >>> s[1], len(s), list(s + "!")
    ('a', 3, ['a!', 'b!', None])
    >>> s == "b"
    array([[False,  True, False]])
    """

    matlab_class = "string"
    missing = None
    __array_ufunc__ = None  # So that `numbers + strings` comes here.

    def __init__(self, texts: Iterable[str | None] = (), shape: tuple[int, ...] | None = None) -> None:
        if isinstance(texts, np.ndarray) and texts.ndim > 1 and shape is None:
            shape, texts = texts.shape, texts.ravel(order="F").tolist()
        cell = Cell(texts, shape)
        if not all(each is None or isinstance(each, str) for each in cell):
            raise InvalidTypeError("a StringArray holds texts, and None for a missing one; convert others with string")
        self.array = _each(str, cell.array)

    @staticmethod
    def wrap(array: AnyArray) -> "StringArray":
        """The strings over an object array of `str` and None, which it shares."""
        strings = StringArray.__new__(StringArray)
        strings.array = array
        return strings

    def with_array(self, array: AnyArray) -> Any:
        return as_strings(array)

    def elements_of(self, value: Any) -> AnyArray:
        return string_elements(value)

    def is_missing(self) -> AnyArray:
        return np.asarray(np.equal(self.array, np.array(None)), bool)

    def texts(self) -> AnyArray:
        return self.array.copy()

    def matlab_content(self, *subscripts: Any) -> Any:
        found = select(self.array, subscripts)
        if found.size != 1 or found.item() is None:
            raise InvalidTypeError("{} gives the characters of one string, which must not be missing")
        return str(found.item())

    def matlab_assign_content(self, *subscripts: Any, value: Any) -> None:
        self.matlab_assign(*subscripts, value=value)

    def matlab_operate(self, symbol: str, *operands: Any) -> Any:
        if len(operands) != 2 or (symbol != "+" and symbol not in _COMPARISONS):
            raise InvalidTypeError(f"the operator {symbol} needs numbers, not a string. Convert it with double.")
        left, right = map(string_elements, operands)
        left, right = np.broadcast_arrays(*aligned(left, right, symbol))
        present = ~(StringArray.wrap(left).is_missing() | StringArray.wrap(right).is_missing())
        if symbol == "+":
            joined = np.full(left.shape, None, object)
            joined[present] = left[present] + right[present]
            return as_strings(joined)
        result = np.full(left.shape, symbol == "~=")
        result[present] = _COMPARISONS[symbol](left[present], right[present])
        return simplify(result)

    def matlab_equals(self, other: Any) -> bool:
        """A missing string equals nothing, as NaN does. Characters and cells of them compare by their text."""
        is_text = isinstance(other, str | StringArray) or (
            isinstance(other, Cell) and all(isinstance(each, str) for each in other)
        )
        return is_text and not self.is_missing().any() and np.array_equal(self.array, string_elements(other))

    def matlab_display(self) -> str:
        rows = self.array.reshape(len(self.array), -1, order="F").tolist() if self.array.size else []
        texts = [[quoted(each) for each in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*texts)]
        return "".join("".join(f"    {text:{width}}" for text, width in zip(row, widths)) + "\n" for row in texts)

    def saved_fields(self) -> dict[str, Any]:
        texts = Cell([each or "" for each in self.array.ravel(order="F")], self.shape)
        return {"texts": texts, "missing": simplify(self.is_missing())}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Any:
        texts, missing = string_elements(fields["texts"]), as_2d(fields["missing"]).astype(bool)
        if missing.size != texts.size:
            raise ShapeError(f"{texts.size} saved strings cannot have {missing.size} marks of missing ones")
        return as_strings(np.where(missing.reshape(texts.shape), np.array(None), texts))

    def __len__(self) -> int:
        return self.array.size

    def __iter__(self) -> Iterator[Any]:
        return (None if each is None else String(each) for each in self.array.ravel(order="F"))

    def __getitem__(self, key: Any) -> Any:
        found = Cell.wrap(self.array)[key]
        return StringArray.wrap(found.array) if isinstance(found, Cell) else None if found is None else String(found)

    def __setitem__(self, key: Any, value: Any) -> None:
        subscripts = [
            ":" if isinstance(each, slice) and each == slice(None) else each
            for each in (key if isinstance(key, tuple) else (key,))
        ]
        lengths = self.shape if len(subscripts) > 1 else (len(self),)
        for at, (each, length) in enumerate(zip(subscripts, lengths)):
            if isinstance(each, int) and each < 0:
                subscripts[at] = length + 1 + each
        self.matlab_assign(*subscripts, value=np.nan if value is None else value)

    def __contains__(self, text: object) -> bool:
        return text in self.array.ravel().tolist()

    def tolist(self) -> list[Any]:
        """Lists of rows, as NumPy gives."""
        return list(self.array.tolist())

    def __array__(self, dtype: Any = None, copy: Any = None) -> AnyArray:
        return self.array.astype(dtype or object)

    def __add__(self, other: Any) -> Any:
        return self.matlab_operate("+", self, other)

    def __radd__(self, other: Any) -> Any:
        return self.matlab_operate("+", other, self)

    def __eq__(self, other: object) -> Any:
        return NotImplemented if other is None else self.matlab_operate("==", self, other)

    def __ne__(self, other: object) -> Any:
        return NotImplemented if other is None else self.matlab_operate("~=", self, other)

    def __lt__(self, other: Any) -> Any:
        return self.matlab_operate("<", self, other)

    def __le__(self, other: Any) -> Any:
        return self.matlab_operate("<=", self, other)

    def __gt__(self, other: Any) -> Any:
        return self.matlab_operate(">", self, other)

    def __ge__(self, other: Any) -> Any:
        return self.matlab_operate(">=", self, other)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        if self.array.ndim > 2 or not 0 < len(self) <= 24:
            return f"[{size_text(self.shape)} string]"
        return "[" + "; ".join(", ".join(map(quoted, row)) for row in self.array) + "]"


def quoted(text: str | None) -> str:
    return MISSING_TEXT if text is None else f'"{text}"'


def _each(change: Callable[[Any], Any], array: AnyArray) -> AnyArray:
    changed = [None if each is None else change(each) for each in array.ravel().tolist()]
    return np.fromiter(changed, object, array.size).reshape(array.shape)


def as_strings(array: AnyArray) -> Any:
    """An object array of `str` and None as a value: a `String` if it is one text, and otherwise a `StringArray`."""
    if array.size == 1 and (text := array.item()) is not None:
        return String(text)
    return StringArray.wrap(array)


def as_array_value(value: Any) -> ArrayValue | None:
    """`value` if it is an `ArrayValue`, with a `String` as an array of one; otherwise None."""
    if isinstance(value, String):
        return StringArray.wrap(string_elements(value))
    return value if isinstance(value, ArrayValue) else None


def _number_text(number: Any) -> str | None:
    if isinstance(number, bool | int):
        return str(number).lower()
    if isinstance(number, complex):
        sign = "-" if number.imag < 0 else "+"
        return f"{format_number(number.real, '.5g')}{sign}{format_number(abs(number.imag), '.5g')}i"
    return short_number(number) if number == number else None


def _element_text(element: Any) -> str | None:
    if isinstance(element, str):
        return str(element)
    texts = string_elements(element)
    if texts.size > 1:
        raise InvalidTypeError(f"a cell becomes strings only if each element is one text or number, not {texts.size}")
    return texts.item() if texts.size else ""


def string_elements(value: Any) -> AnyArray:
    """What `string(value)` holds, as an object array of `str` and None. It may share memory with `value`."""
    if isinstance(value, str):
        return np.full((1, 1), str(value), object)
    if isinstance(value, ArrayValue):
        return value.array if isinstance(value, StringArray) else value.texts()
    if isinstance(value, list | tuple) and any(isinstance(each, str) for each in value):
        value = Cell(value)
    if isinstance(value, Cell):
        return _each(_element_text, value.array)
    array = as_2d(defined(value))
    if array.dtype.kind == "U":
        rows = ["".join(row) for row in array.reshape(len(array), -1).tolist()] if array.size else [""]
        return np.array(rows, object)[:, None]
    if array.dtype.kind == "O":
        raise InvalidTypeError(f"a {class_name(value)} cannot be converted to a string")
    return _each(_number_text, array)
