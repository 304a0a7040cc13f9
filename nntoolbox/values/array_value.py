"""What strings, categories, dates and durations have in common: each is an array of elements."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from nntoolbox.values.model import AnyArray
from nntoolbox.values.protocol import Value
from nntoolbox.values.storing import appended, concatenated, store, without
from nntoolbox.values.subscripts import select


class ArrayValue(Value):
    """Whatever only rearranges elements works on `array`, and gives the result to `with_array`."""

    array: AnyArray  # Of two or more dimensions.
    missing: ClassVar[Any]  # The element that fills a gap when the array grows.

    def with_array(self, array: AnyArray) -> Any:
        """Other elements, with this value's categories or display format. It takes `array` without a copy."""
        raise NotImplementedError

    def elements_of(self, value: Any) -> AnyArray:
        """`value` as elements that fit `array`, for assigning, joining and comparing: a text becomes a date."""
        raise NotImplementedError

    def is_missing(self) -> AnyArray:
        raise NotImplementedError

    def texts(self) -> AnyArray:
        """Each element as `string` gives it, in an object array of the same shape. A missing one is None."""
        raise NotImplementedError

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape

    @property
    def T(self) -> Any:
        return self.with_array(self.array.T.copy())

    def copy(self) -> Self:
        return self.with_array(self.array.copy())  # type: ignore[no-any-return]

    def matlab_index(self, *subscripts: Any) -> Any:
        return self.with_array(select(self.array, subscripts))

    def matlab_assign(self, *subscripts: Any, value: Any) -> None:
        self.array = store(self.array, subscripts, self.elements_of(value), lambda: self.missing)

    def matlab_delete(self, *subscripts: Any) -> None:
        self.array = without(self.array, subscripts)

    def with_more(self, part: Any, axis: int) -> Any:
        """As `matlab_concatenate`, for a result that replaces this value and may share with it; or else None."""
        if type(self).matlab_concatenate is not ArrayValue.matlab_concatenate:
            return None
        array = appended(self.array, self.elements_of(part), axis)
        return None if array is None else self.with_array(array)

    def matlab_concatenate(self, axis: int, parts: Sequence[Any]) -> Any:
        return self.with_array(concatenated([self.elements_of(part) for part in parts], axis))
