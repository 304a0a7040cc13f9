"""Reading and assigning variables inside a kernel."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from nntoolbox.porting.compiling.kernel_places import (
    Experience,
    Homes,
    Layout,
    Path,
    Place,
    Probe,
    common_layout,
    field_list,
    is_listed,
    is_local,
    is_shared,
    layout_of,
    signature,
    whole_number,
)
from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, add, at_most, equal, times
from nntoolbox.porting.compiling.operands import Memory, Operand, as_double, bare, cells, number, stored, whole

LOGGED = 1 << 16  # The most elements that the calls of one statement may change in one array.
LONGEST_OWN_CELL = 16
_MAY_RAISE = re.compile(r" [/%] |\w\(")  # In Python; compiled code gives Inf or NaN.


@dataclass(frozen=True)
class Part:
    """A variable or a part of one. `position` is that of the element, if the path leads through a list."""

    path: Path
    position: Length = 0

    def then(self, step: str) -> "Part":
        return Part((*self.path, step), self.position)


@dataclass(frozen=True)
class View:
    """An array in its buffer."""

    place: Place
    start: Length
    rows: Length
    columns: Length
    position: Length = 0  # In a list.

    @property
    def memory(self) -> Memory:
        place = self.place
        by_rows = place.layout.by_rows and not is_listed(place.path) and 1 not in (self.rows, self.columns)
        return Memory(place.name, self.start, self.rows, self.columns, by_rows, place.layout.is_logical)

    @property
    def targets(self) -> Operand:
        """Its elements are texts that can be assigned to."""
        return replace(self.memory, is_logical=False).operand

    @property
    def operand(self) -> Operand:
        memory, kind = self.memory, self.place.layout.kind
        if kind == "complex":
            return replace(self._side(0), kind=kind, imaginary=self._side(1))
        plain = number(memory(0, 0), memory.is_logical) if self.rows == self.columns == 1 else memory.operand
        return replace(plain, kind=kind) if kind else plain

    def _side(self, side: int) -> Operand:
        """Real and imaginary parts lie in turn."""
        name, offset = self.place.name, self.memory.offset
        return Operand(lambda i, j: f"{name}[{add(times(offset(i, j), 2), side)}]", self.rows, self.columns)


def _in_table(place: Place, position: Length, at: int) -> str:
    """Where the sizes in a list vary, a table has the start, the rows and the columns of each element."""
    return f"{place.name}_table[{add(times(position, 3), at)}]"


class Variables:
    """Layouts widen while a kernel is written. It is written again until they stay as they are."""

    def __init__(self, text: KernelText, homes: Homes, experience: Experience, assigned: set[Path]) -> None:
        self.assigned = assigned  # The variables that the nest's own statements change.
        self.text, self.homes, self.experience = text, homes, experience
        self.places: dict[Path, Place] = {}
        self.assumptions: dict[tuple[Path, Probe], Any] = {}
        self.records: dict[Path, list[str]] = {}  # The fields of the structs that belong to calls.
        self.replaced_records: set[Path] = set()  # The variables in which a whole struct is assigned.
        self.named: dict[str, Any] = {}  # The functions that were looked up by name.
        self.resized: dict[Path, str] = {}  # The lists whose sizes vary, with the names of their fields.
        self.has_widened = False
        self.is_in_call = False

    def mark(self) -> list[int]:
        return [len(self.places), len(self.assumptions), len(self.named), len(self.resized)]

    def undo(self, mark: list[int]) -> None:
        """A kernel need not depend on what only the general code will use."""
        tables: list[dict[Any, Any]] = [self.places, self.assumptions, self.named, self.resized]
        for table, length in zip(tables, mark):
            while len(table) > length:
                table.popitem()

    def assumed(self, path: Path, probe: Probe = signature) -> Any:
        """What the probe finds now. It is checked again whenever the general code may have changed the value."""
        if is_local(path):
            if path in self.resized:
                return self._varying_list(path, "cell") if probe is signature else None
            return (
                None if path not in self.records else ("struct",) if probe is signature else tuple(self.records[path])
            )
        if path[-1] == "()" and probe is signature:
            return ("struct",)
        if not is_listed(path):
            self._note_list(path)
        if path in self.experience.resized:
            self.text.require(path not in self.experience.unsteady)
            return self._varying_list(path, self.experience.lists[path][0]) if probe is signature else None
        found = self.homes.probed(path, probe)
        if found is not None:
            if path in self.experience.unsteady:
                if probe is signature and found[0] == "text":
                    return None  # It is held as characters.
                raise Uncovered
            self.assumptions[path, probe] = found
        return found

    def _note_list(self, path: Path) -> None:
        for value in self.homes.values_at(path):
            self.experience.note_list(path, value)

    def _varying_list(self, path: Path, kind: str) -> tuple[str, str, str]:
        """Its signature. Only the general code changes its size, unless it belongs to a call."""
        name = self.resized.setdefault(path, f"l{len(self.resized)}")
        rows, columns = (self.text.field(f"{name}_{side}", int) for side in ("rows", "columns"))
        self.text.field(f"{name}_set", bool)
        return kind, rows, columns

    def own_cell(self, path: Path) -> Place:
        """The elements of a call's own cell, which is a short vector of doubles. Each has room of its own."""
        self.text.require(len(path) == 2, path not in self.records, path not in self.experience.layouts)
        if (*path, "{}") not in self.experience.layouts:
            self.has_widened = True  # So that the call begins by emptying it.
        self._varying_list(path, "cell")
        return self.place((*path, "{}"), Layout(False, None, None))

    def size_cell(self, path: Path, kept: Length, rows: Length, columns: Length) -> None:
        """Give a call's own cell this size. The elements after the first `kept` are []."""
        text, place, name = self.text, self.own_cell(path), self.resized[path]
        count = text.length(times(rows, columns))
        text.require(at_most(count, LONGEST_OWN_CELL))
        with text.each(count, kept) as at:
            text.assign(_in_table(place, at, 1), 0)
            text.assign(_in_table(place, at, 2), 0)
        for field, value in zip(("rows", "columns", "set"), (rows, columns, "True")):
            text.assign(f"v.{name}_{field}", value)

    def _reach(self, part: Part) -> None:
        """Make a call's own cell long enough for this element."""
        text, (_, rows, columns) = self.text, self._varying_list(part.path[:2], "cell")
        count = text.variable(times(rows, columns))
        with text.block(f"if {part.position} >= {count}"):
            text.require(f"{rows} <= 1")
            self.size_cell(part.path[:2], count, 1, add(part.position, 1))

    def require_list(self, path: Path) -> None:
        """One whose size varies may also be unset, or no list at all. It then has no elements."""
        self.text.require(path not in self.resized or f"v.{self.resized[path]}_set")

    def present_size(self, part: Part) -> int | None:
        layout = common_layout(self.homes.values_at(part.path))
        return layout.size if layout else None

    def has_field(self, part: Part, name: str) -> bool:
        if is_local(part.path):
            return name in self.records.get(part.path, ())
        return all(name in (field_list(each) or ()) for each in self.homes.values_at(part.path))

    def add_field(self, part: Part, name: str) -> None:
        """Only a call's own structs gain fields."""
        if is_local(part.path) and part.path not in self.experience.layouts:
            self.text.require(part.path not in self.resized)
            fields = self.records.setdefault(part.path, [])
            fields += {name} - set(fields)
        elif self.assumed(part.path) != ("struct",) or not self.has_field(part, name):
            raise Uncovered

    def place(self, path: Path, first: Layout | None = None) -> Place:
        """`first` is for a variable that has never had a value."""
        if path not in self.places:
            layouts, values = self.experience.layouts, self.homes.values_at(path)
            # Other lines may take it for granted that it is a struct, a list or a handle.
            self.text.require(
                path not in self.resized, all(type(each) is str or not signature(each) for each in values)
            )
            if path not in self.experience.unsteady and str in map(type, values):
                self.experience.unsteady.add(path)
                self.has_widened = True
            present = self.experience.counted(path, common_layout(values))
            layout = layouts.get(path) or present or first
            if layout is None or path in self.records or path in self.experience.resized:
                raise Uncovered
            layout = layout.joined(None) if path in self.experience.unset_at_times else layout
            layouts[path] = layout if is_local(path) else layout.joined(present)
            place = self.places[path] = Place(path, layouts[path], f"p{len(self.places)}_{path[1]}")
            self._declare(place)
        return self.places[path]

    def _declare(self, place: Place) -> None:
        text, kind = self.text, bool if place.layout.is_logical else float
        for suffix, field_kind in {
            "_set": bool,
            "_is_logical": bool,
            "_rows": int,
            "_columns": int,
            "_room": int,
        }.items():
            text.field(place.name + suffix, field_kind)
        text.fields.pop(f"{place.name}_kept", None)  # Left by a statement that was undone.
        if place.is_number:
            text.field(place.name, kind)
            text.field(f"{place.name}_imaginary", float)
        else:
            text.require(place.layout.kind != "complex" or not is_local(place.path))
            length = text.largest if place.layout.size is None else place.layout.size
            count = 0 if not is_local(place.path) else LONGEST_OWN_CELL if is_listed(place.path) else 1
            text.buffers[place.name], text.buffers[f"{place.name}_table"] = (kind, length * count), (int, 3 * count)

    def widen(self, place: Place, layout: Layout) -> None:
        if layout != place.layout:
            place.layout = self.experience.layouts[place.path] = layout
            self.has_widened = True

    def is_present(self, place: Place) -> bool:
        is_sure = is_listed(place.path) if is_local(place.path) else not place.layout.may_be_absent
        return is_sure or f"v.{place.name}_set" in self.text.facts

    def require_present(self, place: Place) -> None:
        if not self.is_present(place):
            self.widen(place, place.layout._replace(may_be_absent=True))
            self.text.require(f"v.{place.name}_set")

    def make_present(self, place: Place) -> None:
        if place.layout.may_be_absent and not self.is_present(place):
            self.text.add(f"v.{place.name}_set = True")
        self.text.facts[f"v.{place.name}_set"] = True

    def start_call(self, owner: Any) -> None:
        """A function's variables have no values when it starts."""
        for path, layout in list(self.experience.layouts.items()):
            if path[0] == owner and is_listed(path):
                self.size_cell(path[:2], 0, 0, 0)
                self.text.assign(f"v.{self.resized[path[:2]]}_set", "False")
            elif path[0] == owner and layout.may_be_absent:
                name = self.place(path).name
                self.text.assign(f"v.{name}_set", "False")
                if layout.rows is layout.columns is None:
                    self.text.assign(f"v.{name}_rows", 0)
                    self.text.assign(f"v.{name}_columns", 0)

    def view(self, place: Place, position: Length = 0) -> View:
        text, (_, rows, columns, *_) = self.text, place.layout
        if not is_listed(place.path):
            lengths = zip((rows, columns), ("rows", "columns"))
            return View(place, 0, *[text.length(f"v.{place.name}_{name}") if n is None else n for n, name in lengths])
        if rows is not None and columns is not None:
            return View(place, text.length(times(position, rows * columns)), rows, columns, position)
        own_start = text.length(times(position, text.largest)) if is_local(place.path) else None
        start, *lengths = (
            text.let(_in_table(place, position, at)) if each is None else each
            for at, each in enumerate((own_start, rows, columns))
        )
        return View(place, start, lengths[0], lengths[1], position)

    def room(self, view: View) -> Length:
        """How many elements it may grow to."""
        if is_local(view.place.path):
            return self.text.largest
        if is_listed(view.place.path):
            return f"{_in_table(view.place, view.position, 3)} - {view.start}"
        return f"v.{view.place.name}_room"

    def _may_be_steady(self, path: Path) -> bool:
        """A whole number that stays as it is, is mostly a size or a limit. Knowing it makes a kernel much shorter."""
        is_free = path[0] == "own" and path[:2] not in self.assigned and not is_listed(path)
        return is_free and path not in self.experience.varying

    def read(self, part: Part, takes_hint: bool = True, is_any_class: bool = False) -> Operand:
        if self._may_be_steady(part.path) and (count := self.assumed(part.path, whole_number)) is not None:
            return whole(count)
        place = self.place(part.path)
        self.require_present(place)
        if place.is_number:
            self.text.require(is_any_class or not place.layout.is_mixed or f"not v.{place.name}_is_logical")
            known = self.text.facts.get(f"value of v.{place.name}")
            value = known or number(f"v.{place.name}", place.layout.is_logical)
            imaginary = number(f"v.{place.name}_imaginary") if place.layout.kind == "complex" else None
            value = replace(value, kind=place.layout.kind, imaginary=imaginary) if place.layout.kind else value
            return stored(self.text, value) if is_shared(part.path) else value  # A call may change a global.
        view = self.view(place, part.position)
        if takes_hint and is_listed(part.path) and not place.layout.is_fixed:
            view = self._number_if_likely(view)
        seen = self.experience.seen.get((self.text.step, part.path))
        if takes_hint and seen and (seen.is_scalar or place.layout.rows is place.layout.columns is None):
            # Whether an array is a row, a column or a number decides what most operations mean.
            rows = seen.rows if isinstance(view.rows, str) and seen.rows == 1 else view.rows
            columns = seen.columns if isinstance(view.columns, str) and seen.columns == 1 else view.columns
            self.text.require(equal(view.rows, rows), equal(view.columns, columns))
            view = replace(view, rows=rows, columns=columns)
        is_exposed = takes_hint and part.path in self.experience.changed_by_calls
        return stored(self.text, view.operand) if is_exposed else view.operand

    def _number_if_likely(self, view: View) -> View:
        """A list of numbers mostly has some `[]` in it while it is being filled."""
        path, site = view.place.path, (self.text.step, view.place.path)
        sizes = {each.size for each in map(layout_of, self.homes.values_at(path)) if each}
        if site in self.text.guesses or sizes - {0} != {1}:
            return view
        self.text.guess(site, f"{times(view.rows, view.columns)} != 1")
        return replace(view, rows=1, columns=1)

    def side_by_side(self, structs: Part, name: str, count: Length) -> Operand:
        self.text.require(at_most(1, count), not is_listed(structs.path[:-1]))
        self.text.require(self.assumed(structs.path) == ("struct",) and self.has_field(structs, name))
        place = self.place((*structs.path, name))
        self.require_present(place)
        rows, columns = place.layout[1:3]
        if not (rows and columns) or place.layout.kind:
            raise Uncovered
        return View(place, 0, rows, self.text.length(times(columns, count))).operand

    def is_outside(self, place: Place) -> bool:
        return self.is_in_call and not is_local(place.path)

    def for_writing(self, place: Place, is_in_part: bool = False) -> None:
        """The general code runs a statement again if a kernel leaves it, so what a call changes must be undone."""
        path, layout, changed = place.path, place.layout, self.experience.changed_by_calls
        can_be_undone = layout.kind != "complex" and (len(path) == 2 or not is_shared(path))
        can_be_undone &= not (layout.may_be_absent or layout.is_mixed) if place.is_number else is_in_part
        if self.is_outside(place):
            self.text.require(can_be_undone)
            if (is_shared(path) or place.is_number) and path not in changed:
                changed.add(path)
                self.has_widened = True
        if place.is_number and can_be_undone and path in changed:
            self.text.field(f"{place.name}_kept", self.text.fields[place.name])
            self.text.uncommitted.add(f"v.{place.name}")
        place.is_written = True

    def storing(self, part: Part, value: Operand) -> Callable[[], None]:
        """Check that the value can be assigned, and give what assigns it."""
        rows, columns = (each if isinstance(each, int) else None for each in (value.rows, value.columns))
        layout = Layout(value.is_logical, rows, columns, kind=value.kind)
        place = self.place(part.path, layout)
        if place.is_number and value.is_scalar and len(part.path) == 2 and not is_shared(part.path):
            self.widen(place, place.layout.joined(layout, may_mix=True))
            if place.layout.is_mixed and not value.kind:
                self.for_writing(place)
                return lambda: self._store_number(place, as_double(value), value.is_logical)
        if place.layout.kind == "complex":
            self.text.require(place.is_number, value.is_scalar)
            value = stored(self.text, value)
        elif value.imaginary:
            value, layout = bare(self.text, value), layout._replace(kind="")
        if not place.layout.holds_class_of(layout):
            raise Uncovered
        if self.is_outside(place) and not place.is_number:  # Only its elements can be put back, not its size.
            self.require_present(place)
            view = self.view(place, part.position)
            self.text.require(equal(value.rows, view.rows), equal(value.columns, view.columns))
            self.for_writing(place, is_in_part=True)
            return lambda: self.fill(view, value)
        return self._replacing(place, part, value, layout)

    def _replacing(self, place: Place, part: Part, value: Operand, layout: Layout) -> Callable[[], None]:
        rows, columns = layout[1:3]
        if not (is_local(place.path) or self.text.has_searched):  # A length that is computed mostly stays the same.
            layout = layout._replace(
                rows=place.layout.rows if rows is None else rows,
                columns=place.layout.columns if columns is None else columns,
            )
        self.text.require_small(value.size)
        self.widen(place, place.layout.joined(layout))
        fixed = [
            own if length is None else length for own, length in zip((value.rows, value.columns), place.layout[1:3])
        ]
        self.text.require(equal(value.rows, fixed[0]), equal(value.columns, fixed[1]))
        self.for_writing(place)
        place.is_replaced = place.is_overwritten = True
        if place.is_number:
            return lambda: self._store_number(place, value if value.is_scalar else number(value.text))
        view = View(place, 0, *fixed)
        if is_listed(place.path):
            self.require_present(place)
            view = replace(self.view(place, part.position), rows=view.rows, columns=view.columns)
            self.text.require(place.layout.is_fixed or at_most(value.size, self.room(view)))
        return lambda: self._store_array(part, view, value)

    def empty_counter(self, part: Part) -> None:
        """It stays a number, which is absent until its loop makes a pass."""
        place = self.place(part.path, Layout(False, 1, 1))
        self.text.require(place.is_number, not place.layout.kind)
        self.widen(place, place.layout._replace(may_be_absent=True))
        self.for_writing(place)
        self.text.assign(f"v.{place.name}_set", "False")
        self.text.assign(self.text.field(f"{place.name}_is_empty", bool), "True")
        self.text.forget({f"v.{place.name}"})

    def _store_number(self, place: Place, value: Operand, is_logical: bool = False) -> None:
        text = self.text
        if place.layout.kind == "complex":
            text.assign(f"v.{place.name}_imaginary", value.imaginary.text if value.imaginary else "0.0")
        value = replace(value, kind="", imaginary=None)
        known = stored(text, value) if value.whole or value.constant is not None else None
        text.assign(f"v.{place.name}", (known or value).text)
        if known:
            text.facts[f"value of v.{place.name}"] = known
        if place.layout.is_mixed:
            text.assign(f"v.{place.name}_is_logical", str(is_logical))
        self.make_present(place)

    def _store_array(self, part: Part, view: View, value: Operand) -> None:
        self.fill(view, value)
        if is_local(part.path) and is_listed(part.path):
            self._reach(part)
        self.resize(view, view.rows, view.columns)
        self.make_present(view.place)

    def resize(self, view: View, rows: Length, columns: Length) -> None:
        place, lengths = view.place, [self.text.length(rows), self.text.length(columns)]
        for at, (length, name) in enumerate(zip(lengths, ("rows", "columns")), 1):
            if place.layout[at] is None:
                field = _in_table(place, view.position, at) if is_listed(place.path) else f"v.{place.name}_{name}"
                self.text.assign(field, length)
                self.text.facts[f"= {field}"] = length

    def fill(self, view: View, value: Operand) -> None:
        self.copy(view.place, view.targets, value)

    def _log(self, place: Place, targets: Operand) -> None:
        """Note the places and old values of elements in a ring, from which `Kernel` undoes an unfinished statement."""
        text, log = self.text, f"{place.name}_log"
        text.buffers[log], count = (float, 2 * LOGGED), text.field(f"{log}ged", int)
        text.uncommitted.add(count)
        text.require(f"{count} - {text.field(f'{log}ged_kept', int)} + {targets.size} <= {LOGGED}")
        with cells(text, targets.rows, targets.columns) as (row, column):
            target, at = targets.at(row, column), text.variable(f"2 * ({count} & {LOGGED - 1})")
            text.assign(f"{log}[{at}]", target.removeprefix(f"{place.name}[")[:-1])
            text.assign(f"{log}[{at} + 1]", target)
            text.assign(count, f"{count} + 1")

    def copy(self, place: Place, targets: Operand, value: Operand, may_repeat: bool = False) -> None:
        """Element by element. That needs a copy first if it could stop half-way, or read what it has written."""
        text = self.text
        if self.is_outside(place):
            self._log(place, targets)
        if value.is_scalar and not targets.is_scalar:
            value = stored(text, value)
        mark = text.mark()
        with cells(text, targets.rows, targets.columns) as (row, column):
            start, target = len(text.lines), targets.at(row, column)
            text.assign(target, value.text if value.is_scalar else value.at(row, column))
            written = "\n".join(each.text for each in text.lines[start:])
        reads = written.count(f"{place.name}[") - (1 if may_repeat else written.count(target))
        may_stop = "return" in written or (not text.is_compiled and _MAY_RAISE.search(written))
        if not (targets.is_scalar or value.is_scalar) and (reads or (may_stop and not is_local(place.path))):
            text.undo(mark)
            value = stored(text, value)
            with cells(text, targets.rows, targets.columns) as (row, column):
                text.assign(targets.at(row, column), value.at(row, column))
