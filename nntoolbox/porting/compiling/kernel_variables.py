"""What a kernel knows of its variables, and reading them."""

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
from nntoolbox.porting.compiling.operands import Memory, Operand, number, stored, whole

LONGEST_OWN_CELL = 16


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


def in_table(place: Place, position: Length, at: int) -> str:
    """Where the sizes in a list vary, a table has the start, the rows and the columns of each element."""
    return f"{place.name}_table[{add(times(position, 3), at)}]"


class KnownVariables:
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
                return self.varying_list(path, "cell") if probe is signature else None
            return (
                None if path not in self.records else ("struct",) if probe is signature else tuple(self.records[path])
            )
        if path[-1] == "()" and probe is signature:
            return ("struct",)
        if not is_listed(path):
            self._note_list(path)
        if path in self.experience.resized:
            self.text.require(path not in self.experience.unsteady)
            return self.varying_list(path, self.experience.lists[path][0]) if probe is signature else None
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

    def varying_list(self, path: Path, kind: str) -> tuple[str, str, str]:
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
        self.varying_list(path, "cell")
        return self.place((*path, "{}"), Layout(False, None, None))

    def size_cell(self, path: Path, kept: Length, rows: Length, columns: Length) -> None:
        """Give a call's own cell this size. The elements after the first `kept` are []."""
        text, place, name = self.text, self.own_cell(path), self.resized[path]
        count = text.length(times(rows, columns))
        text.require(at_most(count, LONGEST_OWN_CELL))
        with text.each(count, kept) as at:
            text.assign(in_table(place, at, 1), 0)
            text.assign(in_table(place, at, 2), 0)
        for field, value in zip(("rows", "columns", "set"), (rows, columns, "True")):
            text.assign(f"v.{name}_{field}", value)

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
            if path in self.resized or any(type(each) is not str and signature(each) for each in values):
                raise Uncovered  # Other lines may take it for granted that it is a struct, a list or a handle.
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
        start, height, width = (
            text.let(in_table(place, position, at)) if each is None else each
            for at, each in enumerate((own_start, rows, columns))
        )
        return View(place, start, height, width, position)

    def room(self, view: View) -> Length:
        """How many elements it may grow to."""
        if is_local(view.place.path):
            return self.text.largest
        if is_listed(view.place.path):
            return f"{in_table(view.place, view.position, 3)} - {view.start}"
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
        if not takes_hint:
            return view.operand
        array = self._as_seen(view).operand
        return stored(self.text, array) if part.path in self.experience.changed_by_calls else array

    def _as_seen(self, view: View) -> View:
        """Whether an array is a row, a column or a number decides what most operations mean."""
        path, layout = view.place.path, view.place.layout
        if is_listed(path) and not layout.is_fixed:
            return self._number_if_likely(view)
        seen = self.experience.seen.get((self.text.step, path))
        if not (seen and (seen.is_scalar or layout.rows is layout.columns is None)):
            return view
        rows = seen.rows if isinstance(view.rows, str) and seen.rows == 1 else view.rows
        columns = seen.columns if isinstance(view.columns, str) and seen.columns == 1 else view.columns
        self.text.require(equal(view.rows, rows), equal(view.columns, columns))
        return replace(view, rows=rows, columns=columns)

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
        if not (rows and columns) or place.layout.kind == "complex":
            raise Uncovered
        return View(place, 0, rows, self.text.length(times(columns, count))).operand
