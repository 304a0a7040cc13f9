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
    signature,
)
from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, add, equal, times
from nntoolbox.porting.compiling.operands import Operand, as_double, cells, number, read, stored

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

    @property
    def by_rows(self) -> bool:
        return self.place.layout.by_rows and not is_listed(self.place.path) and 1 not in (self.rows, self.columns)

    def offset(self, row: Length, column: Length) -> Length:
        if self.by_rows:
            return add(self.start, times(row, self.columns), column)
        return add(self.start, row, times(column, self.rows))

    @property
    def targets(self) -> Operand:
        """Its elements are texts that can be assigned to."""
        name = self.place.name
        flat = None if self.by_rows else lambda at: f"{name}[{add(self.start, at)}]"
        return Operand(lambda i, j: f"{name}[{self.offset(i, j)}]", self.rows, self.columns, flat=flat)

    @property
    def operand(self) -> Operand:
        name, is_logical = self.place.name, self.place.layout.is_logical
        if self.rows == self.columns == 1:
            return number(read(name, self.start, is_logical), is_logical)
        flat = None if self.by_rows else lambda at: read(name, add(self.start, at), is_logical)
        return Operand(
            lambda i, j: read(name, self.offset(i, j), is_logical), self.rows, self.columns, is_logical, flat=flat
        )


class Variables:
    """Layouts widen while a kernel is written. It is written again until they stay as they are."""

    def __init__(self, text: KernelText, homes: Homes, experience: Experience) -> None:
        self.text, self.homes, self.experience = text, homes, experience
        self.places: dict[Path, Place] = {}
        self.assumptions: dict[tuple[Path, Probe], Any] = {}
        self.records: dict[Path, list[str]] = {}  # The fields of the structs that belong to calls.
        self.replaced_records: set[Path] = set()  # The variables in which a whole struct is assigned.
        self.named: dict[str, Any] = {}  # The functions that were looked up by name.
        self.has_widened = False
        self.is_in_call = False

    def mark(self) -> list[int]:
        return [len(self.places), len(self.assumptions), len(self.named)]

    def undo(self, mark: list[int]) -> None:
        """A kernel need not depend on what only the general code will use."""
        tables: list[dict[Any, Any]] = [self.places, self.assumptions, self.named]
        for table, length in zip(tables, mark):
            while len(table) > length:
                table.popitem()

    def assumed(self, path: Path, probe: Probe = signature) -> Any:
        """What the probe finds now. It is checked again whenever the general code may have changed the value."""
        if is_local(path):
            return (
                None if path not in self.records else ("struct",) if probe is signature else tuple(self.records[path])
            )
        found = self.homes.probed(path, probe)
        if found is not None:
            if path in self.experience.unsteady:
                raise Uncovered
            self.assumptions[path, probe] = found
        return found

    def has_field(self, part: Part, name: str) -> bool:
        if is_local(part.path):
            return name in self.records.get(part.path, ())
        return all(name in (field_list(each) or ()) for each in self.homes.values_at(part.path))

    def add_field(self, part: Part, name: str) -> None:
        """Only a call's own structs gain fields."""
        if is_local(part.path) and part.path not in self.experience.layouts:
            fields = self.records.setdefault(part.path, [])
            fields += {name} - set(fields)
        elif self.assumed(part.path) != ("struct",) or not self.has_field(part, name):
            raise Uncovered

    def place(self, path: Path, first: Layout | None = None) -> Place:
        """`first` is for a variable that has never had a value."""
        if path not in self.places:
            layouts = self.experience.layouts
            present = common_layout(self.homes.values_at(path))
            layout = layouts.get(path) or present or first
            if layout is None or path in self.records:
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
        else:
            length = place.layout.rows * place.layout.columns if place.layout.is_fixed else text.largest  # type: ignore[operator]
            text.buffers[place.name] = kind, length if is_local(place.path) else 0
            text.buffers[f"{place.name}_table"] = int, 0

    def widen(self, place: Place, layout: Layout) -> None:
        if layout != place.layout:
            place.layout = self.experience.layouts[place.path] = layout
            self.has_widened = True

    def is_present(self, place: Place) -> bool:
        is_sure = not place.layout.may_be_absent and not is_local(place.path)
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
            if path[0] == owner and layout.may_be_absent:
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
            return View(place, text.length(times(position, rows * columns)), rows, columns)

        def listed(at: int) -> str:
            return text.let(f"{place.name}_table[{add(times(position, 3), at)}]")

        return View(place, listed(0), listed(1) if rows is None else rows, listed(2) if columns is None else columns)

    def read(self, part: Part, takes_hint: bool = True, is_any_class: bool = False) -> Operand:
        place = self.place(part.path)
        self.require_present(place)
        if place.is_number:
            self.text.require(is_any_class or not place.layout.is_mixed or f"not v.{place.name}_is_logical")
            known = self.text.facts.get(f"value of v.{place.name}")
            value = known or number(f"v.{place.name}", place.layout.is_logical)
            return stored(self.text, value) if part.path[0] == "global" else value  # A call may change a global.
        view = self.view(place, part.position)
        seen = self.experience.seen.get((self.text.step, part.path))
        if takes_hint and seen and (seen.is_scalar or place.layout.rows is place.layout.columns is None):
            # Whether an array is a row, a column or a number decides what most operations mean.
            rows = seen.rows if isinstance(view.rows, str) and seen.rows == 1 else view.rows
            columns = seen.columns if isinstance(view.columns, str) and seen.columns == 1 else view.columns
            self.text.require(equal(view.rows, rows), equal(view.columns, columns))
            view = replace(view, rows=rows, columns=columns)
        return view.operand

    def for_writing(self, place: Place) -> None:
        """The general code runs a statement again if a kernel leaves it, so a call may change nothing outside."""
        if place.path[0] == "global" and len(place.path) == 2 and place.is_number and not place.layout.may_be_absent:
            self.text.field(f"{place.name}_kept", self.text.fields[place.name])
            self.text.uncommitted.add(f"v.{place.name}")
        elif self.is_in_call and not is_local(place.path):
            raise Uncovered
        place.is_written = True

    def storing(self, part: Part, value: Operand) -> Callable[[], None]:
        """Check that the value can be assigned, and give what assigns it."""
        rows, columns = (each if isinstance(each, int) else None for each in (value.rows, value.columns))
        layout = Layout(value.is_logical, rows, columns)
        place = self.place(part.path, layout)
        if place.is_number and value.is_scalar and len(part.path) == 2 and part.path[0] != "global":
            self.widen(place, place.layout.joined(layout, may_mix=True))
            if place.layout.is_mixed:
                self.for_writing(place)
                return lambda: self._store_number(place, as_double(value), value.is_logical)
        if place.layout.is_logical != value.is_logical:
            raise Uncovered
        if is_listed(part.path):
            self.require_present(place)
            view = self.view(place, part.position)
            self.text.require(equal(value.rows, view.rows), equal(value.columns, view.columns))
            self.for_writing(place)
            return lambda: self.fill(view, value)
        if not (is_local(part.path) or self.text.has_searched):  # A length that is computed mostly stays the same.
            layout = Layout(
                value.is_logical,
                place.layout.rows if rows is None else rows,
                place.layout.columns if columns is None else columns,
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
        return lambda: self._store_array(View(place, 0, *fixed), value)

    def _store_number(self, place: Place, value: Operand, is_logical: bool = False) -> None:
        text = self.text
        known = stored(text, value) if value.whole or value.constant is not None else None
        text.assign(f"v.{place.name}", (known or value).text)
        if known:
            text.facts[f"value of v.{place.name}"] = known
        if place.layout.is_mixed:
            text.assign(f"v.{place.name}_is_logical", str(is_logical))
        self.make_present(place)

    def _store_array(self, view: View, value: Operand) -> None:
        self.fill(view, value)
        self.resize(view.place, view.rows, view.columns)
        self.make_present(view.place)

    def resize(self, place: Place, rows: Length, columns: Length) -> None:
        lengths = [self.text.length(rows), self.text.length(columns)]
        for fixed, length, name in zip(place.layout[1:3], lengths, ("rows", "columns")):
            if fixed is None:
                self.text.assign(f"v.{place.name}_{name}", length)
                self.text.facts[f"= v.{place.name}_{name}"] = length

    def fill(self, view: View, value: Operand) -> None:
        self.copy(view.place, view.targets, value)

    def copy(self, place: Place, targets: Operand, value: Operand, may_repeat: bool = False) -> None:
        """Element by element. That needs a copy first if it could stop half-way, or read what it has written."""
        text = self.text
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
