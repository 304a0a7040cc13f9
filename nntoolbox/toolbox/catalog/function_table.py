"""A table of named functions."""

from typing import Any, Generic, TypeVar

from nntoolbox.errors import InvalidValueError, near_miss
from nntoolbox.values.arguments import as_name

Row = TypeVar("Row")


class Table(dict[str, Row], Generic[Row]):
    def __init__(self, kind: str, /, **rows: Row) -> None:
        super().__init__(rows)
        self.kind = kind

    def __missing__(self, name: str) -> Row:
        hint = near_miss(name, self) or f" The known ones are: {', '.join(self)}."
        raise InvalidValueError(f"there is no {self.kind} {name!r}.{hint}")

    def name(self, value: Any) -> str:
        """The row's name, however the user wrote it."""
        name = as_name(value, f"the {self.kind}")
        name = name if name in self else name.lower()
        self[name]  # Raises for an unknown name.
        return name

    def optional_name(self, value: Any) -> str:
        return self.name(value) if as_name(value, f"the {self.kind}") else ""
