"""What categorical arrays, dates and durations share: comparisons, and Python's operators."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.subscripts import aligned
from nntoolbox.values.texts import all_texts, as_cell, is_char

COMPARISONS: dict[str, np.ufunc] = {
    "==": np.equal, "~=": np.not_equal, "<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal,
}  # fmt: skip


def as_columns(array: Any, dtype: Any) -> AnyArray:
    """An array of two or more dimensions. A 1-D one, as pandas and the readers give, is a column."""
    array = np.asarray(array, dtype)
    return array if array.ndim > 1 else array.reshape(-1, 1)  # type: ignore[no-any-return]


def text_array(value: Any) -> AnyArray | None:
    """Texts, however they are held, as an object array in which a missing one is ''. None if `value` is not text."""
    if isinstance(value, ArrayValue) and value.matlab_class == "string":
        return np.where(value.is_missing(), "", value.texts())
    if (cell := as_cell(value)) is not None:
        return cell.array if set(map(type, cell)) <= {str} else Cell(all_texts(cell, "the texts"), cell.shape).array
    return Cell(all_texts(value, "the texts")).array.T if is_char(value) else None


def pages_text(texts: AnyArray, line: Callable[[Iterable[tuple[str, int]]], str]) -> str:
    """A display, in which `line` lays out one row from its texts and the widths of their columns."""
    if texts.ndim > 2:
        pages = [page[::-1] for page in np.ndindex(texts.shape[:1:-1])]
        titles = [",".join(str(at + 1) for at in page) for page in pages]
        return "".join(
            f"(:,:,{title}) =\n\n{pages_text(texts[(..., *page)], line)}\n" for title, page in zip(titles, pages)
        )
    widths = [max(map(len, column), default=0) for column in texts.T]
    return "".join(line(zip(row, widths)) + "\n" for row in texts) if texts.size else ""


def _forward(symbol: str) -> Callable[..., Any]:
    return lambda self, *other: self.matlab_operate(symbol, self, *other)


def _reflected(symbol: str) -> Callable[..., Any]:
    return lambda self, other: self.matlab_operate(symbol, other, self)


class Operable(ArrayValue):
    """An array value whose Python operators do what MATLAB's do, element by element."""

    __array_ufunc__ = None  # NumPy then leaves `array + value` to the value.
    __hash__ = None  # type: ignore[assignment]
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_forward, COMPARISONS)
    __add__, __sub__, __neg__, __mul__, __truediv__ = map(_forward, ("+", "-", "-", ".*", "./"))
    __radd__, __rsub__, __rmul__, __rtruediv__ = map(_reflected, ("+", "-", ".*", "./"))

    def matlab_operate(self, symbol: str, *operands: Any) -> Any:
        if symbol not in COMPARISONS:
            self.refuse_operands(symbol, *operands)
        first, second = map(self.elements_of, operands)
        return simplify(COMPARISONS[symbol](*aligned(first, second, symbol)))

    def shown(self) -> AnyArray:
        """As `texts`, with the word for a missing element in its place."""
        raise NotImplementedError

    def refuse_operands(self, symbol: str, *operands: Any) -> NoReturn:
        raise InvalidTypeError(f"the operator {symbol} is not defined for {' and '.join(map(class_name, operands))}")

    def refuse_element(self, value: Any, hint: str) -> NoReturn:
        raise InvalidTypeError(f"a {self.matlab_class} array cannot be combined with {describe(value)}; {hint}")

    def matlab_equals(self, other: Any) -> bool:
        try:
            return np.array_equal(self.array, self.elements_of(other))
        except (InvalidTypeError, InvalidValueError):
            return False

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> AnyArray:
        return np.array(self.array, dtype, copy=copy)

    def __repr__(self) -> str:
        return self.matlab_display().rstrip("\n") or f"  {size_text(self.shape)} empty {self.matlab_class} array"

    def as_column(self) -> AnyArray:
        """The elements of a vector, for pandas."""
        if self.array.size not in (0, *self.shape):
            raise ShapeError(f"pandas takes a vector, and this {self.matlab_class} array is {size_text(self.shape)}")
        return self.array.flatten()


def is_missing_mark(value: Any) -> bool:
    """Whether `value` is MATLAB's `missing`."""
    return getattr(value, "matlab_class", "") == "missing"
