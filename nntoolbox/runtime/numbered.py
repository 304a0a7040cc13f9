"""Objects that a plain double can stand for, as it does for a graphics handle that was stored in an array."""

from typing import Any
from weakref import WeakValueDictionary

from nntoolbox.runtime.state import current_runtime


class NumberedObjects:
    """Graphics enters its handles here, so the language can find them without importing it."""

    def __init__(self) -> None:
        self.by_number: WeakValueDictionary[float, Any] = WeakValueDictionary()


def numbered_object(number: float) -> Any:
    """The live object of this run that `number` stands for, or None. Its properties are its attributes."""
    found = current_runtime().part(NumberedObjects).by_number.get(number)
    return found if found is not None and found.exists() else None
