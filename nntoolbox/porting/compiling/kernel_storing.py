"""Assigning to variables inside a kernel."""

import re
from collections.abc import Callable
from dataclasses import replace

from nntoolbox.porting.compiling.kernel_places import Layout, Place, is_listed, is_local, is_shared
from nntoolbox.porting.compiling.kernel_text import Length, Uncovered, add, at_most, equal, times
from nntoolbox.porting.compiling.kernel_variables import KnownVariables, Part, View, in_table
from nntoolbox.porting.compiling.operands import Operand, as_double, bare, cells, number, stored

LOGGED = 1 << 16  # The most elements that the calls of one statement may change in one array.
_MAY_RAISE = re.compile(r" [/%] |\w\(")  # In Python; compiled code gives Inf or NaN.


class Variables(KnownVariables):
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

    def _reach(self, part: Part) -> None:
        """Make a call's own cell long enough for this element."""
        text, (_, rows, columns) = self.text, self.varying_list(part.path[:2], "cell")
        count = text.variable(times(rows, columns))
        with text.block(f"if {part.position} >= {count}"):
            text.require(f"{rows} <= 1")
            self.size_cell(part.path[:2], count, 1, add(part.position, 1))

    def resize(self, view: View, rows: Length, columns: Length) -> None:
        place, lengths = view.place, [self.text.length(rows), self.text.length(columns)]
        for at, (length, name) in enumerate(zip(lengths, ("rows", "columns")), 1):
            if place.layout[at] is None:
                field = in_table(place, view.position, at) if is_listed(place.path) else f"v.{place.name}_{name}"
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
