"""A table of named functions."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from nntoolbox.errors import InvalidValueError, near_miss
from nntoolbox.toolbox.catalog.own_functions import is_own
from nntoolbox.values.arguments import as_name

Row = TypeVar("Row")
# Toolbox 2 had some of today's names, and passed loose matrices in place of a net. `pre1998` enters those forms here.
LOOSE_MATRIX_FORMS: dict[str, Callable[..., tuple[Any, ...]]] = {}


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


class OpenTable(Table[Row]):
    """A name that it lacks may be that of the user's own .m file, which `find` looks for each time."""

    def __init__(self, kind: str, find: Callable[[str], Row | None], /, **rows: Row) -> None:
        super().__init__(kind, **rows)
        self._find = find

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or (isinstance(name, str) and self._may_be_own(name) and is_own(name))

    def __missing__(self, name: str) -> Row:
        return (self._may_be_own(name) and self._find(name)) or super().__missing__(name)

    def _may_be_own(self, name: str) -> bool:
        return not super().__contains__(name.lower())
