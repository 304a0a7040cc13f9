"""MATLAB's properties: any letter case, checked assignment, and no new names by accident."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import PropertyError, near_miss
from nntoolbox.runtime.advice import advise, spelled
from nntoolbox.toolbox.catalog.function_table import Table
from nntoolbox.toolbox.catalog.parameters import Check, updated
from nntoolbox.toolbox.net.live import holds_objects, live, stored
from nntoolbox.toolbox.net.summary import part_display
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.formats import same_value
from nntoolbox.values.struct import Struct


def braces(cell: str, *subscripts: int | str) -> str:
    """For a message: an element of a cell, as the caller would write it."""
    texts = list(map(str, subscripts))
    return spelled(matlab=f"{cell}{{{','.join(texts)}}}", python=f"{cell}[{', '.join(texts)}]")


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, HasProperties):
        return first.matlab_equals(second)
    if isinstance(first, Mapping) and isinstance(second, Mapping):
        return first.keys() == second.keys() and all(_same(first[name], second[name]) for name in first)
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(map(_same, first, second))
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.size(first) == np.size(second) and same_value(np.atleast_2d(first), np.atleast_2d(second))
    return same_value(first, second)


class HasProperties:
    """A view of one record. Subclasses say where it is, and declare a `Property` for each name."""

    __slots__ = ()
    matlab_class: ClassVar[str]
    property_names: ClassVar[dict[str, str]]

    def __init_subclass__(cls) -> None:
        names = [name for base in cls.__mro__[::-1] for name, each in vars(base).items() if isinstance(each, Property)]
        cls.property_names = {name.lower(): name for name in names}

    def record(self) -> Any:
        raise NotImplementedError

    def update(self, **changes: Any) -> None:
        raise NotImplementedError

    def path(self) -> str:
        """How a user reaches this view, such as `net.layers[1]`."""
        raise NotImplementedError

    def stated(self) -> Any:
        """All that the properties follow from."""
        return self.record()

    def matlab_equals(self, other: Any) -> bool:
        """isequal."""
        return type(other) is type(self) and _same(self.stated(), other.stated())

    def _spelling(self, name: str) -> str:
        if name.lower() not in self.property_names:
            hint = "" if name.startswith("_") else near_miss(name, self.property_names.values())
            raise PropertyError(f"{self.path()} has no property {name!r}.{hint}")
        return self.property_names[name.lower()]

    def __getattr__(self, name: str) -> Any:
        return getattr(type(self), self._spelling(name)).__get__(self)

    def __setattr__(self, name: str, value: Any) -> None:
        getattr(type(self), self._spelling(name)).__set__(self, value)

    def __delattr__(self, name: str) -> None:
        raise PropertyError(f"{self.path()}.{self._spelling(name)} cannot be deleted; assign it another value")

    def __dir__(self) -> list[str]:
        return [*self.property_names.values(), "copy"]

    def copy(self) -> Any:
        """The properties as a struct that no longer belongs to the network."""
        return Struct({name: getattr(self, name) for name in self.property_names.values()}).copy()

    def __repr__(self) -> str:
        return part_display(self.matlab_class, {name: getattr(self, name) for name in self.property_names.values()})


class Property:
    """Reads with `read(view)` and, unless it is read-only, assigns with `write(view, value, what)`."""

    def __init__(self, read: Callable[[Any], Any], write: Callable[[Any, Any, str], None] | None = None) -> None:
        self._read, self._write = read, write

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, view: HasProperties | None, owner: type | None = None) -> Any:
        if view is None:
            return self
        return live(lambda: self._read(view), lambda value: self.__set__(view, value))

    def __set__(self, view: HasProperties, value: Any) -> None:
        what = f"{view.path()}.{self.name}"
        if self._write is None:
            raise PropertyError(f"{what} is read-only: it follows from other properties")
        self._write(view, value, what)


class Part(Property):
    """A property whose value writes to the network by itself."""

    def __get__(self, view: HasProperties | None, owner: type | None = None) -> Any:
        return self if view is None else self._read(view)


class Field(Property):
    """The record's field of the same name. With no `check` it is read-only."""

    def __init__(self, check: Check | None = None) -> None:
        def write(view: HasProperties, value: Any, what: str) -> None:
            assert check is not None
            view.update(**{self.name: check(value, what)})

        super().__init__(lambda view: getattr(view.record(), self.name), write if check else None)


def no_parameters() -> Property:
    """The parameters of a kind of function that has none, such as `transferParam`."""

    def write(view: HasProperties, value: Any, what: str) -> None:
        if not (is_empty(value) or (isinstance(value, Struct) and not vars(value))):
            advise(f"{what} has no effect, because the function has no parameters")

    return Property(lambda view: {}, write)


def advise_of_strays(names: Iterable[str], known: Collection[str], what: str) -> None:
    """MATLAB keeps a parameter that the function does not have."""
    for name in sorted(names):
        if name not in known:
            advise(f"{what} has no parameter {name!r}, so it has no effect.{near_miss(name, known)}")


def text_field() -> Field:
    return Field(as_text)


def name_field(table: Table[Any], may_be_empty: bool = False) -> Field:
    return Field(lambda value, what: table.optional_name(value) if may_be_empty else table.name(value))


class _Userdata(Property):
    def __get__(self, view: HasProperties | None, owner: type | None = None) -> Any:
        if view is not None and (userdata := view.record().userdata) is not None and holds_objects(userdata):
            self.__set__(view, userdata)  # Copies of a net share its records, so it takes objects of its own.
        return super().__get__(view, owner)


def userdata_field(kind: str) -> Property:
    def read(view: HasProperties) -> Any:
        userdata = view.record().userdata
        return {"note": f"Put your custom {kind} information here."} if userdata is None else userdata

    return _Userdata(read, lambda view, value, what: view.update(userdata=stored(value)))


Defaults = Callable[[Any, str], Mapping[str, Any]]


def function_fields(
    prefix: str, table: Table[Any], defaults: Defaults, known: Callable[[], Collection[str]] | None = None
) -> tuple[Property, Property]:
    """A function's name and its parameters, such as `trainFcn` and `trainParam`.

    Naming the function resets the parameters. Any parameter is kept, with advice if `known` does not list it.
    """
    name_key, parameters_key = f"{prefix}Fcn", f"{prefix}Param"

    def write_name(view: HasProperties, value: Any, what: str) -> None:
        name = table.optional_name(value)
        view.update(**{name_key: name, parameters_key: defaults(view, name)})

    def write_parameters(view: HasProperties, value: Any, what: str) -> None:
        present = getattr(view.record(), parameters_key)
        parameters = updated(present, value, what, used=defaults(view, getattr(view.record(), name_key)))
        if known:
            advise_of_strays(parameters.keys() - present.keys(), known(), what)
        view.update(**{parameters_key: parameters})

    return (
        Property(lambda view: getattr(view.record(), name_key), write_name),
        Property(lambda view: getattr(view.record(), parameters_key), write_parameters),
    )
