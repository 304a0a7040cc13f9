"""Loading one variable into a kernel, and giving it back. Each method returns what it cost, in operations."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from nntoolbox.porting.compiling.kernel_places import (
    LIST_STEPS,
    PAGES,
    SMALL,
    Experience,
    Homes,
    Layout,
    Path,
    Place,
    Slot,
    common_layout,
    elements_of,
    is_listed,
    layout_of,
    value_in,
)
from nntoolbox.porting.compiling.loop_counters import LoopCounter
from nntoolbox.porting.compiling.machines import Machine, decoded, encoded
from nntoolbox.porting.compiling.operands import LARGEST_WHOLE
from nntoolbox.porting.compiling.steps import Passes
from nntoolbox.values.model import AnyArray, as_2d
from nntoolbox.values.rounding import FLINTMAX

_NUMBER, _ARRAY = 3, 14
_SPARE, _MOST_SPARE = 8, 1 << 20  # Elements of room to grow: for each member of a list, and for all.
_COPIED = 100  # Elements, in the time of one operation.


class Mismatch(Exception):
    """The value at this path is not what the kernel was written for."""


class Unset(Mismatch):
    """It has no value yet, as is usual in the first pass of a function's loop."""


class Transfer(ABC):
    @abstractmethod
    def load(self, homes: Homes, experience: Experience) -> int: ...

    @abstractmethod
    def give_back(self, homes: Homes) -> int: ...

    @abstractmethod
    def release(self) -> None:
        """Let go of the general code's values."""


class _PlaceTransfer(Transfer):
    def __init__(self, place: Place, machine: Machine, is_count: bool) -> None:
        self.place, self.machine, self.record, self.is_count = place, machine, machine.record, is_count
        self.name, self.layout, self.flag = place.name, place.layout, f"{place.name}_set"
        self.kind = place.layout.kind
        self.dtype: Any = bool if place.layout.is_logical else complex if self.kind == "complex" else float
        self.slots: list[Slot] = []
        self.buffer: AnyArray = np.empty(0, self.dtype)

    def find(self, homes: Homes) -> None:
        self.slots = homes.slots(self.place.path)
        if len(self.place.path) > 2 and any(type(holder) is dict and key not in holder for holder, key in self.slots):
            raise Unset(self.place.path)

    def admits(self, found: Layout | None, experience: Experience) -> bool:
        """Whether the kernel can hold the value. It may also be ready to do without."""
        found = experience.counted(self.place.path, found)
        is_held = found is not None and self.layout.holds(found)
        if not is_held:
            path = self.place.path
            experience.layouts[path] = experience.layouts[path].joined(found)
            if not self.layout.may_be_absent:
                raise Mismatch(())
        setattr(self.record, self.flag, is_held)
        return is_held

    def as_number(self, value: Any) -> Any:
        """The general code may rely on a count's being an int."""
        is_whole = self.is_count and type(value) is float and value % 1 == 0 and abs(value) < FLINTMAX
        return int(value) if is_whole and repr(value) != "-0.0" else value

    @property
    def has_news(self) -> bool:
        return self.place.is_written and getattr(self.record, self.flag) | (not self.layout.may_be_absent)

    def release(self) -> None:
        self.slots, self.buffer = [], np.empty(0, self.dtype)
        self.machine.bind(self.name, self.buffer)


class _NumberTransfer(_PlaceTransfer):
    def __init__(self, place: Place, machine: Machine, is_count: bool) -> None:
        super().__init__(place, machine, is_count)
        self.fields = [each for each in (self.name, f"{self.name}_kept") if each in machine.fields]
        self.may_be_emptied = f"{self.name}_is_empty" in machine.fields

    def load(self, homes: Homes, experience: Experience) -> int:
        self.find(homes)
        value = value_in(self.slots[0])
        if self.may_be_emptied:
            setattr(self.record, f"{self.name}_is_empty", False)
        if self.layout.is_mixed:
            setattr(self.record, f"{self.name}_is_logical", getattr(layout_of(value), "is_logical", False))
        if (type(value) is self.dtype and not self.layout.may_be_absent) or self.admits(layout_of(value), experience):
            for name in self.fields:
                setattr(self.record, name, self.dtype(value.item() if type(value) is np.ndarray else value))
        return _NUMBER

    def give_back(self, homes: Homes) -> int:
        if self.has_news:
            [(holder, key)], value = self.slots, getattr(self.record, self.name)
            is_logical = self.dtype is bool or getattr(self.record, f"{self.name}_is_logical")
            holder[key] = bool(value) if is_logical else self.as_number(value)
        elif self.may_be_emptied and getattr(self.record, f"{self.name}_is_empty"):
            [(holder, key)] = self.slots
            holder[key] = np.empty((0, 0))
        return _NUMBER

    def release(self) -> None:
        self.slots = []


class _KindNumberTransfer(_NumberTransfer):
    def load(self, homes: Homes, experience: Experience) -> int:
        self.find(homes)
        value = value_in(self.slots[0])
        if self.admits(layout_of(value), experience):
            number = decoded(value, self.kind).item()
            for name in self.fields:
                setattr(self.record, name, number.real)
            setattr(self.record, f"{self.name}_imaginary", number.imag)
        return _ARRAY

    def give_back(self, homes: Homes) -> int:
        if self.has_news:
            [(holder, key)], value = self.slots, getattr(self.record, self.name)
            if self.kind == "complex" and (imaginary := getattr(self.record, f"{self.name}_imaginary")):
                holder[key] = complex(value, imaginary)
            else:
                holder[key] = self.as_number(value) if self.kind == "complex" else encoded(np.array(value), self.kind)
        return _ARRAY


class _ArrayTransfer(_PlaceTransfer):
    """An array whose elements alone change is worked on where it is."""

    def __init__(self, place: Place, machine: Machine, is_count: bool) -> None:
        super().__init__(place, machine, is_count)
        self.order: Any = "C" if place.layout.by_rows else "F"
        self.lent: AnyArray | None = None  # What the general code has, if that is the buffer's memory.

    def load(self, homes: Homes, experience: Experience) -> int:
        self.find(homes)
        [(holder, key)], value = self.slots, value_in(self.slots[0])
        is_held = self.admits(layout_of(value), experience)
        if is_held and self.kind:
            array = decoded(value, self.kind)
        elif is_held and type(value) is np.ndarray:
            array = value
        else:
            array = np.full((1, 1), value if is_held else 0, self.dtype)
        setattr(self.record, f"{self.name}_rows", len(array) if array.ndim == 2 else 1)
        setattr(self.record, f"{self.name}_columns", array.shape[-1])
        if array is self.lent:
            return _NUMBER
        if self.lent is not None:
            self.buffer, self.lent = np.empty(0, self.dtype), None  # The general code may still hold that.
        flat = array.ravel(self.order)
        if self.place.is_replaced:
            self._make_room(flat.size)
            self.buffer[: flat.size] = flat
        else:
            is_apart = not (array.flags[self.order] and flat.flags.behaved)
            self.buffer = flat if flat.flags.behaved else flat.copy()
            if array is value:
                self.lent = holder[key] = self.buffer.reshape(array.shape, order=self.order) if is_apart else array
        self.machine.bind(self.name, self.buffer)
        return _ARRAY + (array.size // _COPIED if self.kind else 0)

    def _make_room(self, size: int) -> None:
        rows, columns = self.layout[1:3]
        room = 2 * size + self.machine.largest if rows is None or columns is None else rows * columns
        if self.buffer.size < room - size // 2 or self.buffer.size < size:
            self.buffer = np.empty(max(room, 1), self.dtype)
        setattr(self.record, f"{self.name}_room", self.buffer.size)

    def give_back(self, homes: Homes) -> int:
        if not self.has_news or (self.lent is not None and not self.place.is_replaced):
            return 1
        [(holder, key)] = self.slots
        lengths = zip(self.layout[1:3], ("rows", "columns"))
        shape = [getattr(self.record, f"{self.name}_{name}") if length is None else length for length, name in lengths]
        array = self.buffer[: shape[0] * shape[1]].reshape(shape, order=self.order)
        if self.kind:
            holder[key] = encoded(array, self.kind)
            return _ARRAY + array.size // _COPIED
        is_lendable = len(self.place.path) == 2 and not self.place.is_overwritten
        self.lent = array if array.size > SMALL and is_lendable else None
        if array.size == 1:
            holder[key] = self.as_number(array.item())
        else:
            holder[key] = array.copy("K") if self.lent is None else array
        return _ARRAY

    def release(self) -> None:
        super().release()
        self.lent = None


class _ListTransfer(_PlaceTransfer):
    """The same part of each element of a cell or a struct array."""

    longest = 0  # Of all that it has held.

    def load(self, homes: Homes, experience: Experience) -> int:
        self.find(homes)
        values = [holder[key] for holder, key in self.slots]
        if values and self.admits(common_layout(values), experience):
            if self._is_plain and np.ndarray not in map(type, values):
                self.buffer = np.array(values, self.dtype)
            else:
                self._join([decoded(each, self.kind) if self.kind else as_2d(each) for each in values])
            self.machine.bind(self.name, self.buffer)
        return 2 * self._cost

    @property
    def _is_plain(self) -> bool:
        return self.layout.is_scalar and not self.kind

    @property
    def _cost(self) -> int:
        own = _ARRAY + _NUMBER * len(self.slots)
        return (own if self._is_plain else 2 * own) + self.buffer.size // _COPIED

    def _join(self, arrays: list[AnyArray]) -> None:
        """`table` has the start and size of each, and then the end of the last one's room."""
        rooms, is_roomy = [each.size for each in arrays], self.place.is_replaced and not self.layout.is_fixed
        if is_roomy:
            self.longest = max(self.longest, *rooms)
            spare = min(self.longest + _SPARE, _MOST_SPARE // len(rooms))
            rooms = [2 * each + spare for each in rooms]
        starts = [0, *accumulate(rooms)]
        self.table = np.array([(start, *each.shape) for start, each in zip(starts, arrays)] + [(starts[-1], 0, 0)])
        self.machine.bind(f"{self.name}_table", self.table.ravel())
        if not is_roomy:
            self.buffer = np.concatenate([each.T for each in arrays], None, dtype=self.dtype)
            return
        self.buffer = np.empty(starts[-1], self.dtype)
        for start, each in zip(starts, arrays):
            self.buffer[start : start + each.size] = each.ravel("F")

    def give_back(self, homes: Homes) -> int:
        if not self.has_news:
            return 1
        for (holder, key), value in zip(self.slots, self.buffer.tolist() if self._is_plain else self._parts()):
            holder[key] = value
        return self._cost

    def _parts(self) -> Iterator[Any]:
        for start, rows, columns in self.table[:-1].tolist():
            part = self.buffer[start : start + rows * columns].reshape(rows, columns, order="F")
            yield encoded(part, self.kind) if self.kind else part.item() if part.size == 1 else part.copy("K")


class SizeTransfer(Transfer):
    """The size of a cell or a struct array, where that varies."""

    def __init__(self, path: Path, name: str, machine: Machine) -> None:
        self.path, self.name, self.record = path, name, machine.record

    def load(self, homes: Homes, experience: Experience) -> int:
        array = elements_of(homes.values_at(self.path)[0], LIST_STEPS[experience.lists[self.path][0]])
        for side, length in zip(("rows", "columns"), (0, 0) if array is None else array.shape):
            setattr(self.record, f"{self.name}_{side}", length)
        setattr(self.record, f"{self.name}_set", array is not None)
        return _ARRAY

    def give_back(self, homes: Homes) -> int:
        return 0

    def release(self) -> None:
        """It holds nothing."""


class _PagesTransfer(_PlaceTransfer):
    def load(self, homes: Homes, experience: Experience) -> int:
        self.find(homes)
        if self.admits(common_layout(homes.values_at(self.place.path)), experience):
            [(holder, key)] = self.slots
            if self.kind:
                array = np.asfortranarray(decoded(holder[key], self.kind))
            else:
                array = holder[key] = np.require(holder[key], requirements=["F", "A", "W"])
            self.buffer, self.shape = array.ravel("F"), array.shape
            self.machine.bind(self.name, self.buffer)
            if not self.layout.is_fixed:
                size, pages = math.prod(array.shape[:2]), math.prod(array.shape[2:])
                table = [(page * size, *array.shape[:2]) for page in range(pages)]
                self.machine.bind(f"{self.name}_table", np.array(table, np.int64).ravel())
        return _ARRAY + (self.buffer.size // _COPIED if self.kind else 0)

    def give_back(self, homes: Homes) -> int:
        if not (self.kind and self.has_news):
            return 1
        [(holder, key)] = self.slots
        holder[key] = encoded(self.buffer.reshape(self.shape, order="F"), self.kind)
        return _ARRAY + self.buffer.size // _COPIED


def transfer_for(place: Place, machine: Machine, is_count: bool) -> Transfer:
    if place.is_number:
        return (_KindNumberTransfer if place.layout.kind else _NumberTransfer)(place, machine, is_count)
    if place.path[-1] == PAGES:
        return _PagesTransfer(place, machine, is_count)
    return (_ListTransfer if is_listed(place.path) else _ArrayTransfer)(place, machine, is_count)


class LoopTransfer(Transfer):
    def __init__(self, counter: LoopCounter, machine: Machine) -> None:
        self.counter, self.machine = counter, machine
        self.fields = [counter.name + each for each in ("", "_last", "_step")]
        self.values: Any = None  # The list that is in the buffer.
        self.buffer = np.empty(0)

    def load(self, homes: Homes, experience: Experience) -> int:
        counter = self.counter
        passes = homes.passes(counter.loop) or Passes(range(0))
        values = passes.values
        step = counter.step if isinstance(counter.step, int) else getattr(values, "step", 1)
        if values and passes.height != counter.height:
            if counter.loop in experience.heights:
                experience.general_loops.add(counter.loop)
            experience.note_loop(counter.loop, passes)
            raise Mismatch(())
        if counter.is_listed and values is not None and (isinstance(values, list) or len(values) < SMALL**2):
            if values is not self.values:
                self.buffer = np.concatenate([np.array(values, float).ravel(), np.empty(self.machine.largest)])
                self.machine.bind(counter.buffer, self.buffer)
            state, self.values = (passes.done, len(values), 1), values
        elif (
            isinstance(values, range) and not counter.is_listed and abs(values.start) + abs(values.stop) < LARGEST_WHOLE
        ):
            last = values[-1] if values else 0
            state = last - passes.left * step, last, step
        elif values is not None and not passes.left:
            state = 0, 0, step
        else:
            (experience.listed_loops if isinstance(values, list) else experience.general_loops).add(counter.loop)
            raise Mismatch(())
        for name, each in zip(self.fields, state):
            setattr(self.machine.record, name, each)
        return _NUMBER

    def give_back(self, homes: Homes) -> int:
        counter = self.counter
        now, last, step = (getattr(self.machine.record, name) for name in self.fields)
        if not counter.is_listed:
            homes["loop"][counter.loop] = Passes(range(now, last + step, step), done=1)
            return _NUMBER
        size = last * counter.height
        if self.values is None or size <= self.machine.largest or last != len(self.values):  # It may have begun anew.
            flat = self.buffer[:size]
            self.values = flat.tolist() if counter.height == 1 else list(flat.reshape(last, counter.height, 1).copy())
        homes["loop"][counter.loop] = Passes(self.values, now)
        return _ARRAY

    def release(self) -> None:
        self.values = None
        self.buffer = np.empty(0)
