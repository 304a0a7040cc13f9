"""MATLAB's categorical array."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.runtime.extras import import_extra
from nntoolbox.values.classes import is_blank
from nntoolbox.values.formats import describe, short_number
from nntoolbox.values.model import AnyArray, as_2d
from nntoolbox.values.operable import COMPARISONS, Operable, as_columns, is_missing_mark, pages_text, text_array
from nntoolbox.values.texts import all_texts, column_cell

UNDEFINED = "<undefined>"


def category_name(value: Any) -> str:
    """The name that a number, a logical or a text gives its category."""
    if isinstance(value, str):
        return value
    return str(value).lower() if isinstance(value, bool) else short_number(value)


def distinct_values(value: Any) -> tuple[list[Any], AnyArray]:
    """The different texts or numbers of an array, sorted, and each element's place among them as a code."""
    if isinstance(value, Operable):
        known, places = np.unique(value.array, return_inverse=True)
        names = value.with_array(known[None]).texts().ravel()
        codes = np.where(value.is_missing(), np.nan, places.reshape(value.shape) + 1.0)
        return [each for each in names if each is not None], codes
    if (texts := text_array(value)) is not None:
        stripped = [each.strip() for each in texts.flat]
        code_of = {name: code for code, name in enumerate(sorted(set(stripped) - {"", UNDEFINED}), 1)}
        return list(code_of), np.array([code_of.get(each, np.nan) for each in stripped], float).reshape(texts.shape)
    numbers = as_2d(value)
    if numbers.dtype.kind not in "biuf":
        raise InvalidTypeError(f"categories are made from real numbers, logicals or texts, not {describe(value)}")
    known, places = np.unique(numbers, return_inverse=True)
    return known[~np.isnan(known)].tolist(), np.where(np.isnan(numbers), np.nan, places.reshape(numbers.shape) + 1.0)


def recoded(codes: AnyArray, new_codes: Iterable[Any]) -> AnyArray:
    """`codes` with 1 replaced by the first of `new_codes`, 2 by the second ..."""
    return np.asarray(np.array([np.nan, *new_codes], float)[np.fmax(codes, 0).astype(np.intp)])


class Categorical(Operable):
    """`codes` counts from 1 into `categories`, and is NaN where undefined. `np.asarray` gives the codes.

    >>> Categorical.of(["b", "a", "b"]) == "b"
    array([[ True, False,  True]])
    """

    matlab_class = "categorical"
    missing = np.nan

    def __init__(self, codes: Any, categories: Iterable[str], ordinal: bool = False, protected: bool = False) -> None:
        self.array = as_columns(codes, float)
        self.categories = list(categories)
        self.ordinal = ordinal
        self.protected = protected or ordinal  # Whether assigning a new name is refused.

    @classmethod
    def of(cls, value: Any) -> "Categorical":
        """Texts or numbers, with one category for each different one."""
        if isinstance(value, Categorical):
            return value
        known, codes = distinct_values(value)
        names = list(map(category_name, known))
        if len(set(names)) < len(names):
            raise InvalidValueError(
                "some of these numbers differ only past five digits, so their categories would share a name; "
                "round them, or group them with discretize"
            )
        return cls(codes, names)

    @property
    def codes(self) -> AnyArray:
        return self.array

    def with_array(self, array: AnyArray) -> "Categorical":
        return Categorical(array, self.categories, self.ordinal, self.protected)

    def with_categories(self, categories: Sequence[str]) -> "Categorical":
        """The same labels among other categories. One that is not among them becomes undefined."""
        code_of = {name: code for code, name in enumerate(categories, 1)}
        codes = recoded(self.array, [code_of.get(name, np.nan) for name in self.categories])
        return Categorical(codes, categories, self.ordinal, self.protected)

    def _labels(self, value: Any) -> "Categorical":
        if isinstance(value, Categorical):
            if value.ordinal != self.ordinal or (self.ordinal and value.categories != self.categories):
                raise InvalidTypeError(
                    "an ordinal categorical array goes only with another that has the same categories in the same order"
                )
            return value
        if is_missing_mark(value):
            return Categorical(np.full(value.shape, np.nan), [])
        if text_array(value) is None and not is_blank(value):
            self.refuse_element(value, "give a name as text, or convert one side with categorical or double")
        return Categorical.of(value)

    def including(self, *others: Any) -> "Categorical":
        """These elements, which it shares, with the categories of `others` added."""
        names = dict.fromkeys(self.categories)
        for other in others:
            names |= dict.fromkeys(self._labels(other).categories)
        return Categorical(self.array, names, self.ordinal, self.protected)

    def _admitting(self, *others: Any) -> "Categorical":
        wider = self.including(*others)
        if self.protected and (new := wider.categories[len(self.categories) :]):
            raise InvalidValueError(f"{new[0]!r} is not one of this array's fixed categories; add it with addcats")
        return wider

    def elements_of(self, value: Any) -> AnyArray:
        labels = self._labels(value)
        return (labels if labels.categories == self.categories else labels.with_categories(self.categories)).array

    def is_missing(self) -> AnyArray:
        return np.asarray(np.isnan(self.array))

    def texts(self) -> AnyArray:
        return np.asarray(np.array([None, *self.categories], object)[np.fmax(self.array, 0).astype(np.intp)])

    def matlab_assign(self, *subscripts: Any, value: Any) -> None:
        wider = self._admitting(value)
        Operable.matlab_assign(wider, *subscripts, value=value)
        self.array, self.categories = wider.array, wider.categories

    def matlab_concatenate(self, axis: int, parts: Sequence[Any]) -> Any:
        return Operable.matlab_concatenate(self._admitting(*parts), axis, parts)

    def matlab_operate(self, symbol: str, *operands: Any) -> Any:
        if symbol in ("==", "~="):
            return Operable.matlab_operate(self.including(*operands), symbol, *operands)
        if symbol not in COMPARISONS:
            self.refuse_operands(symbol, *operands)
        if not self.ordinal:
            raise InvalidTypeError(f"{symbol} needs categories that have an order; make them with 'Ordinal', true")
        return Operable.matlab_operate(self._admitting(*operands), symbol, *operands)

    def shown(self) -> AnyArray:
        return np.where(self.is_missing(), UNDEFINED, self.texts())

    def matlab_display(self) -> str:
        return pages_text(self.shown(), lambda row: "".join(f"     {text:<{width}} " for text, width in row))

    def saved_fields(self) -> dict[str, Any]:
        names = column_cell(self.categories)
        return {"codes": self.array, "categories": names, "ordinal": self.ordinal, "protected": self.protected}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        codes, names = as_2d(fields["codes"]), all_texts(fields["categories"], "the categories")
        if not np.isin(codes[~np.isnan(codes)], np.arange(len(names)) + 1).all():
            raise InvalidValueError("the codes of a saved categorical array do not match its categories")
        return cls(codes, names, bool(fields["ordinal"]), bool(fields["protected"]))

    def to_pandas(self) -> Any:
        """A `pandas.Categorical`."""
        codes = np.fmax(self.as_column(), 0).astype(int) - 1
        return import_extra("pandas", "files").Categorical.from_codes(codes, self.categories, self.ordinal)
