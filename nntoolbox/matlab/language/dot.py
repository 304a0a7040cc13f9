"""The dot. A script reaches fields and MATLAB's properties, and never Python's attributes."""

import inspect
from keyword import iskeyword
from types import MethodType
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidIndexError, InvalidTypeError, PropertyError, near_miss
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.runtime.numbered import numbered_object
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import PartView
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name, defined
from nntoolbox.values.model import offers
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

_WITHOUT_FIELDS = (np.ndarray, np.generic, Cell, str, int, float, complex, list, tuple)


def object_of(value: Any) -> Any:
    """The graphics object that a number stands for, or None."""
    if type(value).__module__ == "matplotlib.figure":  # What the toolbox's plots return.
        return function_named("handle")(value)
    if not isinstance(value, float) or isinstance(value, np.generic):
        return None
    if type(value) is not float:
        return value
    return numbered_object(value)


def are_objects(value: Any) -> bool:
    """Whether it is an array of graphics handles."""
    return type(value) is np.ndarray and value.size > 1 and object_of(value.item(0)) is not None


def _owner(value: Any, name: Any) -> Any:
    """The object whose Python attribute `name` is a property that MATLAB has."""
    if not isinstance(name, str):
        raise InvalidTypeError(f"the name of a field must be text, not a {class_name(name)}")
    if (handle := object_of(value)) is not None:
        if not name[:1].isupper():
            raise PropertyError(f"a graphics object has no property {name!r}; its properties are capitalised")
        return handle
    if isinstance(defined(value), _WITHOUT_FIELDS) or name.startswith("_"):
        raise InvalidTypeError(f"a {class_name(value)} has no field {name!r}; only structs and objects have fields")
    if hasattr(type(value), "property_names"):  # A network or a part of one, which ignores case and explains misses.
        known = list(value.property_names.values())
        if name.lower() in value.property_names or not hasattr(type(value), name):
            return value
    elif name in (known := getattr(value, "matlab_properties", [])):
        return value
    hint = near_miss(name, known) or (f" It has: {', '.join(known)}." if known else "")
    raise PropertyError(f"a {class_name(value)} has no property {name!r}.{hint}")


def member(value: Any, name: Any) -> Any:
    """member(x, "f"): the x.f of x.f(...), where a method is not yet called."""
    if type(value) is Struct and type(name) is str and name in (known := value.__dict__):
        return known[name]
    if isinstance(value, Struct):
        return value[name]
    if isinstance(value, StructArray):
        raise InvalidIndexError(
            f"this array of {len(value)} structs gives {len(value)} values where one is needed; pick a struct, as in "
            f"s(1).{name}, or join the values, as in [s.{name}]"
        )
    if offers(value, "matlab_field"):
        return value.matlab_field(name)
    return getattr(_owner(value, name), name)


def field(value: Any, name: Any) -> Any:
    """field(s, "x"): s.x. A method is called, as it is in MATLAB without brackets."""
    if type(value) is Struct and type(name) is str and name in (known := value.__dict__):
        return known[name]
    found = member(value, name)
    if isinstance(value, Struct) or not callable(found):
        return found
    is_static = isinstance(name, str) and isinstance(inspect.getattr_static(value, name, None), staticmethod)
    return found() if is_static or isinstance(found, MethodType) else found


def fields(value: Any, name: Any) -> list[Any]:
    """fields(s, "x"): the comma-separated list s.x."""
    if are_objects(value):
        return [field(each, name) for each in value.ravel("F").tolist()]
    return [each[name] for each in value] if isinstance(value, StructArray) else [field(value, name)]


def set_property(target: Any, name: Any, value: Any) -> None:
    """target.name = value, for an object."""
    if offers(target, "matlab_assign_field"):
        target.matlab_assign_field(name, value=value)
    else:
        setattr(_owner(target, name), name, value)


def is_plain_attribute(name: str) -> bool:
    """Whether Python's `x.name` means the same as MATLAB's, where x is a struct or a network's part."""
    if iskeyword(name.removesuffix("_")) or hasattr(Struct, name):
        return False
    return all(name.lower() in kind.property_names or not hasattr(kind, name) for kind in (Network, PartView))
