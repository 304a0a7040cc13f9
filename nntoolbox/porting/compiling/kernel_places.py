"""Where a kernel keeps the user's variables, and what a nest has learnt about them.

A path leads to one value: its owner ("own", "global", "file>function" for a persistent variable, or a call that was
written into the kernel), its name, and then fields, `@captured` variables, and at most one `()` or `{}` for all
elements of a struct array or cell. In their place, a last `[]` stands for all pages of an array with more dimensions.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.matlab.language.workspace import persistent_variables, python_name
from nntoolbox.porting.compiling.steps import Passes
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import DOUBLE
from nntoolbox.values.function_handle import Anonymous
from nntoolbox.values.model import as_2d
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

Path = tuple[Any, ...]
Slot = tuple[Any, Any]  # A dict or an array of objects, and a key.
Probe = Callable[[Any], Hashable]
EACH = ("()", "{}")
LIST_STEPS = {"structs": "()", "cell": "{}"}
PAGES = "[]"
SMALL = 4096  # Elements, of an array that costs next to nothing to copy.
_LONG_LIST, _FEW_FIELDS = 1000, 32
_LARGEST_STEADY = 2**31
INTEGERS = ("uint8", "int8", "uint16", "int16", "uint32", "int32")  # Doubles hold these exactly.
_KINDS = {np.dtype(name): name for name in INTEGERS} | {np.dtype("U1"): "char", np.dtype(complex): "complex"}
_KINDS |= {DOUBLE: "", np.dtype(bool): ""}
_NARROWED = "complex", ""


class Layout(NamedTuple):
    """A length of None varies. What `may_be_absent` has at times no value, or one that only the general code knows."""

    is_logical: bool
    rows: int | None
    columns: int | None
    may_be_absent: bool = False
    prefers_rows: bool = False
    is_mixed: bool = False  # A number that is a double at times and a logical at others. It is held as a double.
    kind: str = ""  # "char", "complex" or one of the integer classes.

    @property
    def is_scalar(self) -> bool:
        return self.rows == self.columns == 1

    @property
    def is_fixed(self) -> bool:
        return self.rows is not None and self.columns is not None

    @property
    def size(self) -> int | None:
        return None if self.rows is None or self.columns is None else self.rows * self.columns

    @property
    def by_rows(self) -> bool:
        """Whether it is held row by row, which lets it gain rows in place."""
        return self.rows is None if (self.rows is None) != (self.columns is None) else self.prefers_rows

    def joined(self, other: "Layout | None", may_mix: bool = False) -> "Layout":
        if other and self.is_scalar and other.is_scalar:
            if may_mix and other.is_logical != self.is_logical and not (self.kind or other.kind):
                return self._replace(is_logical=False, is_mixed=True)
            if other.kind == "complex" and not (self.kind or self.is_logical or self.is_mixed):
                return self._replace(kind="complex")
        if other is None or not self.holds_class_of(other):
            return self._replace(may_be_absent=True)
        rows, columns = (own if own == its else None for own, its in zip(self[1:3], other[1:3]))
        return self._replace(rows=rows, columns=columns, may_be_absent=self.may_be_absent or other.may_be_absent)

    def holds_class_of(self, other: "Layout") -> bool:
        return self.is_logical == other.is_logical and (self.kind == other.kind or (self.kind, other.kind) == _NARROWED)

    def holds(self, other: "Layout") -> bool:
        is_alike = self.holds_class_of(other) or (self.is_mixed and self.is_scalar and not other.kind)
        return is_alike and self.rows in (None, other.rows) and self.columns in (None, other.columns)


_NUMBERS = {dtype.type: Layout(dtype.kind == "b", 1, 1, kind=kind) for dtype, kind in _KINDS.items() if kind != "char"}
_NUMBERS |= {each: _NUMBERS[np.dtype(float if each is int else each).type] for each in (float, int, bool, complex)}


def layout_of(value: Any) -> Layout | None:
    """None unless it is a matrix of a class that a kernel holds."""
    if type(value) in _NUMBERS:
        return _NUMBERS[type(value)]
    if type(value) is str:
        return Layout(False, min(len(value), 1), len(value), kind="char")
    if type(value) is np.ndarray and value.ndim in (1, 2) and (kind := _KINDS.get(value.dtype)) is not None:
        rows, columns = (1, *value.shape)[-2:]
        prefers_rows = value.size > SMALL and not value.flags.f_contiguous
        return Layout(value.dtype == bool, rows, columns, False, prefers_rows, kind=kind)
    return None


def _alike(value: Any) -> Any:
    """A key that values of one layout share."""
    if type(value) is np.ndarray:
        return value.shape, value.dtype
    return len(value) if type(value) is str else type(value)


def common_layout(values: list[Any]) -> Layout | None:
    layouts = set(map(layout_of, dict(zip(map(_alike, values), values)).values()))
    if len({each.kind for each in layouts if each}) > 1:
        return None
    common = layouts.pop() if layouts else None
    for each in layouts:
        common = common and common.joined(each)
    return None if common is None or common.may_be_absent else common


def signature(value: Any) -> tuple[Any, ...] | None:
    """What a kernel may take for granted about a value that is not numbers."""
    if type(value) is Struct:
        return ("struct",)
    if type(value) in (StructArray, Cell):
        return ("structs" if type(value) is StructArray else "cell", *value.shape) if len(value.shape) == 2 else None
    if type(value) is np.ndarray:
        return ("paged", *value.shape) if value.ndim > 2 and value.size else None
    if type(value) is str:
        return "text", value
    if type(value) is Anonymous:
        return "anonymous", value.function.__code__
    return ("function", value) if callable(value) and type(value).__name__ == "function" else None


def elements_of(value: Any, step: str) -> Any:
    """The object array of a cell, for "{}", or of structs, for "()". None if the value is neither that nor `[]`."""
    is_blank = type(value) is np.ndarray and value.shape == (0, 0)
    if not is_blank and type(value) not in ((Cell,) if step == "{}" else (Struct, StructArray)):
        return None
    return array if (array := as_2d(value)).ndim == 2 else None


def has_list(value: Any) -> bool:
    return type(value) in (Cell, StructArray) or (type(value) is Struct and any(map(has_list, vars(value).values())))


def whole_number(value: Any) -> int | None:
    is_whole = type(value) in (int, float) and abs(value) < _LARGEST_STEADY and value % 1 == 0 and repr(value) != "-0.0"
    return int(value) if is_whole else None


def field_list(value: Any) -> tuple[str, ...] | None:
    return tuple(vars(value)) if type(value) is Struct else None


def is_local(path: Path) -> bool:
    return isinstance(path[0], tuple)


def is_shared(path: Path) -> bool:
    """Global or persistent, so that a call may change it."""
    return not is_local(path) and path[0] not in ("own", "loop")


def is_listed(path: Path) -> bool:
    return any(each in EACH or each == PAGES for each in path[2:])


def value_in(slot: Slot) -> Any:
    holder, key = slot
    return holder.get(key) if type(holder) is dict else holder[key]


class Homes(dict[str, dict[Any, Any]]):
    """The general code's variables, by owner. "loop" has the `Passes` of each loop."""

    def __missing__(self, function: str) -> dict[str, Any]:
        return vars(persistent_variables(function))

    def slots(self, path: Path) -> list[Slot]:
        """One, or one for each element. The structs and handles on the way must be what the path says."""
        slots: list[Slot] = [(self[path[0]], python_name(path[1]))]
        for step in path[2:]:
            if step in EACH:
                array = elements_of(value_in(slots[0]), step)
                rows, columns = (0, 0) if array is None else array.shape
                slots = [(array, (row, column)) for column in range(columns) for row in range(rows)]
            elif step[0] == "@":
                slots = [(value_in(each).function.__kwdefaults__, python_name(step[1:])) for each in slots]
            elif step != PAGES:
                slots = [(vars(value_in(each)), step) for each in slots]
        return slots

    def values_at(self, path: Path) -> list[Any]:
        values = [] if is_local(path) else list(map(value_in, self.slots(path)))
        return [each[:, :, *[0] * (each.ndim - 2)] for each in values] if path[-1] == PAGES else values

    def probed(self, path: Path, probe: Probe) -> Any:
        """What the probe says, if it says the same of all elements."""
        found = set(map(probe, self.values_at(path)))
        return found.pop() if len(found) == 1 else None

    def agrees(self, path: Path, probe: Probe, found: Any) -> bool:
        return all(probe(each) == found for each in self.values_at(path))

    def passes(self, loop: Any) -> Passes | None:
        return self["loop"].get(loop)


@dataclass
class Experience:
    """It only ever widens, so a nest's kernel is written again only so many times."""

    layouts: dict[Path, Layout] = field(default_factory=dict)
    seen: dict[tuple[int, Path], Layout] = field(default_factory=dict)  # On reaching a step.
    unset_at_times: set[Path] = field(default_factory=set)
    emptied_counters: set[Path] = field(default_factory=set)
    unsteady: set[Path] = field(default_factory=set)  # Nothing can be taken for granted about these.
    changed_by_calls: set[Path] = field(default_factory=set)  # Globals, and numbers in a struct that a call borrows.
    guesses: dict[Any, int] = field(default_factory=dict)  # How many have failed at each site.
    lists: dict[Path, Any] = field(default_factory=dict)  # The signatures of cells and struct arrays, when first seen.
    resized: set[Path] = field(default_factory=set)  # Those that have had another size since.
    varying: set[Path] = field(default_factory=set)  # Whole numbers that differ between a function's calls.
    results: dict[Any, tuple[Layout, ...] | None] = field(default_factory=dict)  # Of calls out. None if of no use.
    listed_loops: set[Any] = field(default_factory=set)  # Those that have run over anything but whole ranges.
    heights: dict[Any, int] = field(default_factory=dict)  # Of those that run over a matrix's columns.
    general_loops: set[Any] = field(default_factory=set)  # And those that have run over more than numbers.

    def counted(self, path: Path, layout: Layout | None) -> Layout | None:
        """`[]` counts as no value in a loop's variable."""
        return None if layout and not layout.size and path in self.emptied_counters else layout

    def note_value(self, at: int, path: Path, value: Any) -> None:
        """What a step has met. Of a struct, that is its fields, unless they are many."""
        self.note_list(path, value)
        if found := self.counted(path, layout_of(value)):
            self.seen[at, path] = self.seen.get((at, path), found).joined(found)
            self.layouts[path] = self.layouts.get(path, found).joined(found)
        elif type(value) is Struct and len(path) == 2 and len(value) <= _FEW_FIELDS:
            for name, field_value in value.items():
                self.note_value(at, (*path, name), field_value)

    def note_list(self, path: Path, value: Any) -> None:
        """A long cell or struct array that changes its size is left alone. Each look at it would take its length."""
        now = signature(value)
        if type(value) in (Cell, StructArray) and now and not is_listed(path):
            self.lists.setdefault(path, now)
        first = self.lists.get(path)
        if first and first != now and (array := elements_of(value, LIST_STEPS[first[0]])) is not None:
            (self.unsteady if array.size > _LONG_LIST else self.resized).add(path)

    def note_loop(self, loop: Any, passes: Passes | None) -> None:
        if passes and not isinstance(passes.values, range):
            (self.general_loops if passes.values is None else self.listed_loops).add(loop)
            if passes.height > 1:
                self.heights.setdefault(loop, passes.height)


@dataclass(eq=False)
class Place:
    """A number is the field `name`. An array is the buffer `name`, with fields for the lengths that vary."""

    path: Path
    layout: Layout
    name: str
    is_written: bool = False
    is_replaced: bool = False  # Or grown. The buffer is then the kernel's own, and has room to spare.
    is_overwritten: bool = False  # As a whole. The general code may share a value that is not changed in part.

    @property
    def is_number(self) -> bool:
        return self.layout.is_scalar and not is_listed(self.path)
