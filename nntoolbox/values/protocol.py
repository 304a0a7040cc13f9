"""What the language asks of a class of value other than numbers, characters, cells and structs."""

from collections.abc import Sequence
from typing import Any, ClassVar, NoReturn, Self

from nntoolbox.errors import InvalidTypeError
from nntoolbox.values.formats import same_value, size_text


class Value:
    """A table, a map, a function handle, a fitted model ... Each overrides what it can do, and the rest is refused.

    Subscripts arrive as MATLAB wrote them: from 1, with ":" for a colon. Assigning and deleting change the value in
    place, so a class that allows them also overrides `copy`.
    """

    matlab_class: ClassVar[str]
    matlab_properties: ClassVar[tuple[str, ...]] = ()  # What the dot reaches in a script. All else stays hidden.

    @property
    def shape(self) -> tuple[int, ...]:
        return (1, 1)

    def copy(self) -> Self:
        """MATLAB's assignment. This suits a value that never changes, and a handle class such as Map."""
        return self

    def refuse(self, action: str) -> NoReturn:
        raise InvalidTypeError(f"a {self.matlab_class} cannot be {action}")

    def matlab_field(self, name: str) -> Any:
        """x.name, for a class whose names are not all in `matlab_properties`, such as a table."""
        self.refuse(f"asked for {name!r}")

    def matlab_assign_field(self, name: str, value: Any) -> None:
        """x.name = value, for such a class."""
        self.refuse(f"given a {name!r}")

    def matlab_index(self, *subscripts: Any) -> Any:
        """x(i, j)."""
        self.refuse("indexed with ()")

    def matlab_content(self, *subscripts: Any) -> Any:
        """x{i, j}."""
        self.refuse("indexed with {}")

    def matlab_assign(self, *subscripts: Any, value: Any) -> None:
        """x(i, j) = value."""
        self.refuse("assigned to with ()")

    def matlab_assign_content(self, *subscripts: Any, value: Any) -> None:
        """x{i, j} = value."""
        self.refuse("assigned to with {}")

    def matlab_delete(self, *subscripts: Any) -> None:
        """x(i, :) = []."""
        self.refuse("shortened with = []")

    def matlab_concatenate(self, axis: int, parts: Sequence[Any]) -> Any:
        """[a, b] or [a; b]. `parts` are all of them, in order, and `self` is the first that is a Value."""
        self.refuse("joined with [ ]")

    def matlab_operate(self, symbol: str, *operands: Any) -> Any:
        """An operator, such as "+", ".*", "<=" or ":". `operands` are all of them, in order, `self` among them."""
        self.refuse(f"used with {symbol}")

    def matlab_equals(self, other: Any) -> bool:
        """isequal."""
        if type(other) is not type(self):
            return False
        mine, theirs = self.saved_fields(), other.saved_fields()
        return mine.keys() == theirs.keys() and all(same_value(mine[name], theirs[name]) for name in mine)

    def matlab_display(self) -> str:
        """What `disp` prints."""
        return f"  {size_text(self.shape)} {self.matlab_class}\n"

    def saved_fields(self) -> dict[str, Any]:
        """The whole value as numbers, texts, cells, structs and other Values. Stored files depend on these names."""
        self.refuse("saved")

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        """The inverse of `saved_fields`. It runs no code that the fields hold."""
        raise InvalidTypeError(f"a {cls.matlab_class} cannot be loaded")
