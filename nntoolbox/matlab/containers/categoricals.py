"""Categorical arrays."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.characters.number_text import num2str
from nntoolbox.matlab.language.assignment import assign, delete
from nntoolbox.matlab.language.concatenation import cat
from nntoolbox.matlab.language.elementwise import eq, not_
from nntoolbox.matlab.language.indexing import index
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import as_2d, as_numeric, first_long_axis, simplify
from nntoolbox.values.texts import all_texts, as_cell, column_cell, is_char

__all__ = ["categorical", "categories", "countcats", "iscategorical", "isundefined", "onehotdecode", "onehotencode"]


class Labels:
    """A categorical array. `codes` counts from 1 into `names`, and is NaN where undefined."""

    matlab_class = "categorical"

    def __init__(self, codes: Any, names: list[str]) -> None:
        self.codes, self.names = np.array(as_2d(codes), float), list(names)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape

    @property
    def T(self) -> "Labels":
        return Labels(self.codes.T, self.names)

    def copy(self) -> "Labels":
        return Labels(self.codes, self.names)

    def texts(self) -> list[str]:
        return [self.names[int(code) - 1] if code > 0 else "<undefined>" for code in self.codes.ravel(order="F")]

    def _codes_of(self, value: Any) -> Any:
        """The codes that `value`'s labels have here, adding those that are new."""
        other = categorical(Cell([value]) if isinstance(value, str) else value)
        self.names += [name for name in other.names if name not in self.names]
        table = np.array([np.nan, *(self.names.index(name) + 1 for name in other.names)])
        return table[np.nan_to_num(other.codes).astype(int)]

    def matlab_index(self, *indices: Any) -> "Labels":
        return Labels(index(self.codes, *indices), self.names)

    def matlab_assign(self, *indices: Any, value: Any) -> None:
        codes = as_2d(assign(self.codes, *indices, self._codes_of(value)))
        self.codes = np.where(codes == 0, np.nan, codes)

    def matlab_delete(self, *indices: Any) -> None:
        self.codes = as_2d(delete(self.codes, *indices))

    def matlab_concatenate(self, axis: int, parts: list[Any]) -> "Labels":
        joined = Labels(np.empty((0, 0)), [])
        return Labels(cat(axis + 1, *[joined._codes_of(part) for part in parts]), joined.names)

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Labels | Cell | str):
            raise InvalidTypeError(f"a categorical array is compared with another or with text, not {describe(other)}")
        return eq(self.codes, self.copy()._codes_of(other))

    def __ne__(self, other: object) -> Any:
        return not_(self == other)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        rows = Cell(self.texts(), self.shape).array.reshape(len(self.codes), -1 if self.codes.size else 0)
        return "\n".join("".join(f"     {text} " for text in row) for row in rows)


def _values(value: Any) -> list[Any]:
    if is_char(value) or as_cell(value) is not None:
        return [text.strip() for text in all_texts(value, "the labels")]
    return list(as_2d(value).ravel(order="F").tolist())


@builtin
def categorical(value: Any, valueset: Any = None, names: Any = None) -> Labels:
    """categorical(A), categorical(A, valueset), categorical(A, valueset, names)."""
    if isinstance(value, Labels):
        return value.copy() if valueset is None else categorical(Cell(value.texts(), value.shape), valueset, names)
    values = _values(value)
    known = sorted({each for each in values if each == each != ""}) if valueset is None else _values(valueset)
    texts = [str(each).lower() if isinstance(each, bool) else str(num2str(each)) for each in known]
    texts = texts if names is None else all_texts(names, "the names")
    if len(texts) != len(known) or len(set(texts)) < len(texts):
        raise ShapeError(f"categorical needs a different name for each of its {len(known)} values")
    codes = {each: code for code, each in enumerate(known, 1)}
    shape = (len(values), 1) if is_char(value) else as_2d(as_cell(value) or value).shape
    return Labels(np.array([codes.get(each, np.nan) for each in values], float).reshape(shape, order="F"), texts)


def _labels(value: Any, function: str) -> Labels:
    if not isinstance(value, Labels):
        raise InvalidTypeError(f"{function} needs a categorical array, not {describe(value)}")
    return value


@builtin
def iscategorical(value: Any) -> bool:
    """iscategorical(A)."""
    return isinstance(value, Labels)


@builtin
def categories(value: Any) -> Cell:
    """categories(A)."""
    return column_cell(_labels(value, "categories").names)


@builtin
def isundefined(value: Any) -> Any:
    """isundefined(A)."""
    return simplify(np.isnan(_labels(value, "isundefined").codes))


@builtin
def countcats(value: Any) -> Any:
    """countcats(A): how often each category occurs."""
    codes = _labels(value, "countcats").codes
    axis = first_long_axis(codes)
    return simplify(np.stack([(codes == code + 1).sum(axis, float) for code in range(len(value.names))], axis))


@builtin
def onehotencode(value: Any, dim: Any) -> Any:
    """onehotencode(A, dim): a 1 for each label's category along `dim`, where A has length 1. Undefined gives NaN."""
    labels, axis = _labels(value, "onehotencode"), as_count(dim, "the dimension", 1) - 1
    if labels.shape[axis : axis + 1] != (1,):
        raise ShapeError(f"onehotencode needs length 1 along dimension {axis + 1}, not {size_text(value.shape)} labels")
    marks = [np.where(np.isnan(labels.codes), np.nan, labels.codes == code + 1) for code in range(len(labels.names))]
    return simplify(np.concatenate(marks or [labels.codes], axis))


@builtin
def onehotdecode(scores: Any, classes: Any, dim: Any) -> Labels:
    """onehotdecode(B, classes, dim): the class with the highest score along `dim`."""
    array, axis = as_numeric(scores), as_count(dim, "the dimension", 1) - 1
    names = categorical(classes).texts()
    if array.shape[axis : axis + 1] != (len(names),):
        raise ShapeError(f"onehotdecode needs {len(names)} scores along dimension {axis + 1}, not {describe(scores)}")
    is_unknown = np.isnan(array).any(axis, keepdims=True)
    return Labels(np.where(is_unknown, np.nan, array.argmax(axis, keepdims=True) + 1), names)
