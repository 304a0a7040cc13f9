"""MATLAB's struct array."""

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import PropertyError
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.struct import Struct


class StructArray:
    """Any number but one of `Struct`s with the same fields. `s[2].x` is MATLAB's `s(2).x`.

    `array` is the NumPy object array behind it, of two or more dimensions.
    """

    __slots__ = ("_fields", "array")

    def __init__(self, array: NDArray[np.object_], fields: Iterable[str] = ()) -> None:
        self.array, self._fields = array, tuple(fields)

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(self.array.item(0).__dict__) if self.array.size else self._fields

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape

    def copy(self) -> "StructArray":
        return StructArray(Cell.wrap(self.array).copy().array, self._fields)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_") or name == "array":
            raise AttributeError(name)
        raise PropertyError(
            f"this is an array of {len(self)} structs, so .{name} is not one value; pick a struct, as in s(1).{name}, "
            f"or join the values, as in [s.{name}]"
        )

    def __len__(self) -> int:
        return self.array.size

    def __iter__(self) -> Iterator[Struct]:
        return iter(Cell.wrap(self.array))

    def __getitem__(self, key: Any) -> Any:
        found = Cell.wrap(self.array)[key]
        return StructArray(found.array, self.fields) if isinstance(found, Cell) else found

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, StructArray):
            return NotImplemented
        return self.fields == other.fields and Cell.wrap(self.array) == Cell.wrap(other.array)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"{size_text(self.shape)} struct array with fields: {', '.join(self.fields)}"
