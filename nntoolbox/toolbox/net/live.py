"""Property values that write through to their network, so that `net.trainParam.lr = 0.1` takes effect.

A network stores dicts, tuples and arrays that never change. Users see them as structs, cells and arrays
whose assignments are passed to the property's own setter, to be checked there.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from nntoolbox.errors import PropertyError
from nntoolbox.runtime.advice import advise, spelled
from nntoolbox.toolbox.catalog.parameters import spelling
from nntoolbox.values.arguments import as_text
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.struct import Struct

Read = Callable[[], Any]
Write = Callable[[Any], None]
_PLAIN = {float, int, bool, str}


def live(read: Read, write: Write) -> Any:
    value = read()
    if type(value) in _PLAIN:
        return value
    if isinstance(value, dict):
        return LiveStruct(read, write)
    if isinstance(value, tuple | Cell):
        return LiveCell(read, write)
    if isinstance(value, np.ndarray):
        array = np.array(value).view(LiveArray)
        array.access, array.flags.writeable = (read, write), False
        return array
    return value  # A list or other object in userdata, which `holds_objects` tells apart.


def holds_objects(value: Any) -> bool:
    """Whether a stored value has parts that are changed in place, with no word to the network."""
    if isinstance(value, dict | tuple | Cell):
        return any(map(holds_objects, value.values() if isinstance(value, dict) else value))
    return not (type(value) in _PLAIN or isinstance(value, np.ndarray))


def stored(value: Any) -> Any:
    """A private copy of a user's value, in the form that a network keeps."""
    if isinstance(value, Struct | Mapping):
        return {name: stored(each) for name, each in (vars(value) if isinstance(value, Struct) else value).items()}
    if isinstance(value, Cell):
        return Cell(map(stored, value), value.shape)
    if isinstance(value, tuple):
        return tuple(map(stored, value))
    return copy_value(value)


def exposed(value: Any) -> Any:
    """A stored value as an ordinary one that belongs to the caller."""
    if isinstance(value, dict):
        return Struct({name: each if type(each) in _PLAIN else exposed(each) for name, each in value.items()})
    if isinstance(value, tuple | Cell):
        return Cell(map(exposed, value), value.shape if isinstance(value, Cell) else (1, len(value)))
    return copy_value(value)


class LiveStruct(Struct):
    __slots__ = ("_read", "_write")
    _read: Read
    _write: Write

    def __init__(self, read: Read, write: Write) -> None:
        object.__setattr__(self, "_read", read)
        object.__setattr__(self, "_write", write)
        self._refresh()

    def _refresh(self) -> None:
        fields = vars(self)
        fields.update(self._read())
        for name, value in fields.items():
            if type(value) not in _PLAIN:
                fields[name] = self._live_field(name)

    def _live_field(self, name: str) -> Any:
        read, write = self._read, self._write
        return live(lambda: read()[name], lambda value: write({**read(), name: value}))

    def __getitem__(self, name: str) -> Any:
        return super().__getitem__(spelling(name, vars(self)) if isinstance(name, str) else name)

    def __setitem__(self, name: str, value: Any) -> None:
        self._write({**self._read(), as_text(name, "a field's name"): value})
        self._refresh()

    def __delattr__(self, name: str) -> None:
        raise PropertyError(f"{name!r} cannot be deleted in place; assign a new struct to the property")

    def copy(self) -> Any:
        return Struct(self).copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Struct, (vars(self.copy()),)


class AbsentPart(np.ndarray):
    """The [] in place of an output, a bias or a weight that the net lacks. As in MATLAB, it takes any assignment."""

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(np.ndarray, name):
            super().__setattr__(name, value)
        else:
            advise(f"the net has no output, bias or weight at that place, so setting its {name} changes nothing")

    def __getattr__(self, name: str) -> Any:
        raise PropertyError(f"the net has no output, bias or weight at that place, and so no {name}")


def parts_cell(views: Cell) -> Cell:
    absent = np.empty((0, 0)).view(AbsentPart)
    return NetworkCell(Cell([absent if isinstance(each, np.ndarray) else each for each in views], views.shape))


class NetworkCell(Cell):
    """A cell that a network shows. Unless a subclass passes an assignment on, it is refused, not lost."""

    __slots__ = ()

    def __init__(self, cell: Cell) -> None:
        self.array = cell.array

    @property
    def T(self) -> Cell:
        return NetworkCell(super().T)

    def __setitem__(self, key: Any, value: Any) -> None:
        if value is not self[key]:
            example = spelled(matlab="net.layers{1}.size = 5", python="net.layers[1].size = 5")
            raise PropertyError(
                f"this cell only shows parts of a network, which cannot be replaced through it; "
                f"assign a property, as in {example}"
            )


class LiveCell(NetworkCell):
    __slots__ = ("_read", "_write")

    def __init__(self, read: Read, write: Write) -> None:
        self._read, self._write = read, write
        self._refresh()

    def _current(self) -> Cell:
        return _as_cell(self._read())

    def _refresh(self) -> None:
        current = self._current()
        self.array = Cell(map(self._live_element, range(1, len(current) + 1)), current.shape).array

    def _live_element(self, number: int) -> Any:
        return live(lambda: self._current()[number], lambda value: self.__setitem__(number, value))

    def __setitem__(self, key: Any, value: Any) -> None:
        changed = self._current()
        changed[key] = value
        self._write(changed)
        self._refresh()


def _as_cell(items: Iterable[Any]) -> Cell:
    elements = list(items)
    return Cell(elements, items.shape if isinstance(items, Cell) else (1, len(elements)))


def _not_in_place(array: Any, other: Any) -> Any:
    return NotImplemented


class LiveArray(np.ndarray[Any, Any]):
    """Read-only to NumPy, so a write that cannot reach the network (`a.T[0] = 1`) is refused, not lost."""

    access: tuple[Read, Write] | None = None
    # `net.inputs[1].range *= 2` makes a new array, which Python then assigns to the property.
    __iadd__ = __isub__ = __imul__ = __itruediv__ = __ifloordiv__ = __imod__ = __ipow__ = _not_in_place
    __iand__ = __ior__ = __ixor__ = __imatmul__ = _not_in_place

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array

    def fill(self, value: Any) -> None:
        self[...] = value

    def __setitem__(self, key: Any, value: Any) -> None:
        if self.access is not None:
            read, write = self.access
            changed = np.array(read())
            changed[key] = value
            write(changed)
            np.asarray(self.base)[key] = value
        elif self.flags.writeable:
            super().__setitem__(key, value)
        else:
            raise PropertyError("this is a view of a network's property; index the property once, as in a[0, 1] = 5")

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.array(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.array(self))
