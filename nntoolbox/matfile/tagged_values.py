"""Our own form for a class of value: a struct that names the class and holds its `saved_fields`."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from nntoolbox.errors import InvalidTypeError, UnsupportedError
from nntoolbox.values.protocol import Value

TAG = "nntoolbox_class"
FIELDS = (TAG, "format", "fields")
FORMAT = 2  # Format 1 had only networks.
# Each imports more of our classes. They lie in layers above this one, so the package hands these in.
CLASS_SOURCES: list[Callable[[], Any]] = []


def _imported_class(name: str) -> type[Value] | None:
    """The class that states the name, and not one that inherits it."""
    kinds = Value.__subclasses__()
    for kind in kinds:
        if kind.__module__.startswith("nntoolbox.") and vars(kind).get("matlab_class") == name:
            return kind
        kinds += kind.__subclasses__()
    return None


@lru_cache(maxsize=64)
def class_named(name: str) -> type[Value] | None:
    """One of our own classes. A name from a file is only ever compared, and never imported."""
    for bring_in in CLASS_SOURCES:
        if kind := _imported_class(name):
            return kind
        bring_in()
    return _imported_class(name)


def tagged(name: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    return dict(zip(FIELDS, (name, FORMAT, fields)))


def tagged_value(value: Value) -> dict[str, Any]:
    fields = value.saved_fields()
    if not isinstance(value, class_named(value.matlab_class) or ()):
        raise InvalidTypeError(f"load would not know its class, {value.matlab_class}")
    return tagged(value.matlab_class, fields)


def untagged(name: str, version: float, fields: dict[str, Any]) -> Any:
    if version > FORMAT:
        raise UnsupportedError(
            f"the {name} was saved by a newer nntoolbox, in format {version:g}, and this one reads up to format "
            f"{FORMAT}; upgrade nntoolbox"
        )
    kind = class_named(name)
    if kind is None:
        raise UnsupportedError(f"it is of the class {name!r}, which this nntoolbox lacks; a newer one may have it")
    return kind.from_saved_fields(fields)
