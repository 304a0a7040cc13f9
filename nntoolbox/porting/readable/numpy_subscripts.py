"""MATLAB's subscripts as NumPy's."""

from typing import Literal, NamedTuple

from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, MATRIX, NEGATIVE, NOTHING, PAGED, ROW, SCALAR, VECTOR, Kind
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression
from nntoolbox.porting.readable.counts import Count
from nntoolbox.porting.readable.forms import NUMBER, NUMPY_NUMBER, ONE_D, SINGLE, TWO_D, only
from nntoolbox.porting.readable.variables import VariableWriter
from nntoolbox.porting.writing.code import ADD, ATOM, Code, as_list


class Slot(NamedTuple):
    """One subscript, counted from 0."""

    text: str
    sort: Literal["one", "all", "slice", "list"]


class Place(NamedTuple):
    """A part of an array, spelt for reading it or for assigning to it."""

    text: str
    dimensions: int  # Those that NumPy gives it.
    is_view: bool = False
    is_column: bool = False  # MATLAB sees a column, though NumPy gives one dimension.
    as_column: str = ""  # A spelling that keeps it a column.
    is_masked: bool = False  # Only a scalar can be assigned to it.

    @property
    def is_element(self) -> bool:
        return not self.dimensions and not self.is_masked


class Subscripts:
    def __init__(self, writer: VariableWriter) -> None:
        self.writer, self.kinds = writer, writer.kinds

    def ix(self, text: str) -> str:
        return f"{self.writer.names.imported('nntoolbox', 'ix')}({text})"

    def _position(self, count: Count) -> str:
        if count.is_from_end and count.offset <= 0:
            return str(count.offset - 1)
        return self.ix(count.converted) if count.converted and not count.offset else count.plus(-1).text

    def _ends_downward(self, first: Count, last: Count) -> list[str] | None:
        """Python would read a stop of -1 as the last element, so the end must be a literal."""
        if last.base is not None or last.offset < 1:
            return None
        start = "" if first.is_from_end and not first.offset else self._position(first)
        return [start, "" if last.offset == 1 else str(last.offset - 2)]

    def _ends_upward(self, first: Count, last: Count) -> list[str]:
        start = "" if first.equals(1) else self._position(first._replace(converted=""))
        return [start, str(last.offset or "") if last.is_from_end and last.offset <= 0 else last.text]

    def _slice(self, limits: list[Expression]) -> Slot | None:
        writer = self.writer
        if not all(self.kinds.of(each).is_number for each in limits):
            return None
        step = writer.count(limits[1]) if len(limits) == 3 else Count(None, 1)
        if step.equals(0) or (
            step.base and self.kinds.of(limits[1]).marks & NEGATIVE and not writer.was_seen(limits[1])
        ):
            return None
        first, last = writer.count(limits[0], is_subscript=True), writer.count(limits[-1], is_subscript=True)
        if writer.events(limits[-1]) & seen.BELOW_ZERO:  # That picks nothing, where Python would count from the end.
            last = Count(writer.call("max", last.text, "0"))
        is_downward = step.base is None and step.offset < 0
        if not (parts := self._ends_downward(first, last) if is_downward else self._ends_upward(first, last)):
            return None
        parts += [] if step.equals(1) else [step.text]
        is_spaced = any(" " in each for each in parts)  # As formatters write it.
        return Slot((" : " if is_spaced else ":").join(parts).strip().replace("  ", " "), "slice")

    def _list(self, value: Expression) -> Slot | None:
        writer, kind = self.writer, self.kinds.of(value)
        callee, (_, arguments) = self.kinds.callee(value), tree.call_parts(value)
        if callee and callee.module and callee.name == "find" and len(arguments) == 1:
            tested = self.kinds.of(arguments[0])
            if tested.class_name == "logical" and tested.fits(VECTOR):
                return self._list(arguments[0])
        if isinstance(value, tree.Matrix) and len(value.rows) == 1 and all(map(writer.is_whole, value.rows[0])):
            return Slot(as_list([self._position(writer.count(each, True)) for each in value.rows[0]]), "list")
        if not (kind.is_real and kind.fits(FLAT)) or kind.is_bool:
            return None
        code = writer.code(value)
        if kind.is_double:
            return Slot(self.ix(writer.flattened(code).text if code.form & NUMBER else code.text), "list")
        return Slot(writer.flattened(code).text if kind.fits(VECTOR) else self.ix(code.text), "list")

    def held_from_0(self, value: Expression) -> str | None:
        """A row that is held as NumPy's subscripts, or a part of one."""
        if not isinstance(value, tree.Index) or len(value.arguments) != 1:
            return self.writer.subscripts_in(value)
        row = self.writer.subscripts_in(value.base)
        slot = self.slot(value.arguments[0], f"len({row})") if row else None
        return f"{row}[{slot.text}]" if slot else None

    def slot(self, value: Expression, length: str) -> Slot | None:
        """`length` is what `end` stands for."""
        if isinstance(value, tree.Colon):
            return Slot(":", "all")
        self.writer.ends.append(lambda: length)
        try:
            if held := self.held_from_0(value):
                return Slot(held, "one" if self.kinds.of(value).is_number else "list")
            if isinstance(value, tree.Range) and (found := self._slice(value.limits)):
                return found
            if self.kinds.of(value).is_number and not self.writer.listed(value):
                return Slot(self._position(self.writer.count(value, is_subscript=True)), "one")
            return None if self.writer.listed(value) else self._list(value)
        finally:
            self.writer.ends.pop()

    def place(self, base: Code, kind: Kind, arguments: list[Expression], is_target: bool = False) -> Place | None:
        if not arguments or not kind.is_numeric or (is_target and base.form & NUMBER):
            return None
        is_row = kind.fits(ROW | SCALAR) and not only(base.form, TWO_D)
        if (
            len(arguments) == 2
            and is_row
            and (rules.literal(arguments[0]) == 1 or isinstance(arguments[0], tree.Colon))
        ):
            return self._in_row(base, arguments[1], is_target)
        if len(arguments) == 1:
            return self._linear(base, kind, arguments[0], is_target)
        if not kind.fits({2: FLAT, 3: PAGED}.get(len(arguments), 0)):
            return None
        array = self.writer.as_matrix(base).within(ATOM)
        slots = [self.slot(each, f"{array}.shape[{axis}]") for axis, each in enumerate(arguments)]
        found = [each for each in slots if each]
        if len(found) < len(slots):
            return None
        return self._in_matrix(array, *found) if len(found) == 2 else _in_pages(array, found)

    def _in_row(self, base: Code, argument: Expression, is_target: bool) -> Place | None:
        self.writer.ask_for_one_form(base)
        row = (base if is_target else self.writer.flattened(base)).within(ATOM)
        is_flat = only(base.form, ONE_D) or not is_target
        if not (slot := self.slot(argument, f"len({row})" if only(base.form, ONE_D) else f"{row}.size")):
            return None
        text = f"{row}[{slot.text}]" if is_flat else f"{row}.flat[{slot.text}]"
        return Place(text, int(slot.sort != "one"), is_view=slot.sort != "list")

    def _linear(self, base: Code, kind: Kind, argument: Expression, is_target: bool) -> Place | None:
        writer, picks = self.writer, self.kinds.of(argument)
        is_mask = picks.class_name == "logical" and not picks.is_scalar
        if is_target and is_mask and picks.shape == kind.shape and kind.shape in (MATRIX, PAGED):
            return Place(f"{base.within(ATOM)}[{writer.text(argument)}]", 0, is_masked=True)
        if not isinstance(argument, tree.Colon) and not picks.fits(VECTOR) and not (is_mask and kind.fits(FLAT)):
            return None
        if kind.fits(ROW | SCALAR) and not only(base.form, TWO_D):
            found = self._in_row(base, argument, is_target)
            return found._replace(is_column=True) if found and isinstance(argument, tree.Colon) else found
        array = base.within(ATOM) if not base.form & NUMBER else writer.as_matrix(base).text
        if not (slot := self.slot(argument, f"{array}.size")):
            return None
        dimensions, is_view = int(slot.sort != "one"), slot.sort != "list"
        if kind.fits(ROW | SCALAR):
            return Place(f"{array}[0, {slot.text}]", dimensions, is_view, is_column=slot.sort == "all")
        if kind.fits(COLUMN | SCALAR) and only(base.form, TWO_D | NUMBER):
            return Place(f"{array}[{slot.text}, 0]", dimensions, is_view, True, f"{array}[{slot.text}]")
        return _by_columns(array, slot, kind, picks, is_target)

    def _in_matrix(self, array: str, rows: Slot, columns: Slot) -> Place:
        is_view = "list" not in (rows.sort, columns.sort)
        if rows.sort == columns.sort == "list":
            return Place(f"{array}[{self.writer.np('ix_', rows.text, columns.text).text}]", 2)
        text = f"{array}[{rows.text}]" if columns.sort == "all" else f"{array}[{rows.text}, {columns.text}]"
        if columns.sort == "one" and rows.sort != "one":
            kept = f"{array}[{rows.text}, [{columns.text}]]" if rows.sort != "list" else ""
            return Place(text, 1, is_view, is_column=True, as_column=kept)
        return Place(text, (rows.sort != "one") + (columns.sort != "one"), is_view)

    def read(self, value: tree.Index) -> Code | None:
        base, kind = self.writer.array(value.base)
        if kind.is_scalar and all(
            self.kinds.of(each).is_number or isinstance(each, tree.Colon) for each in value.arguments
        ):
            return base
        if not (place := self.place(base, kind, value.arguments)):
            return None
        if not place.dimensions:
            return Code(place.text, ATOM, NUMPY_NUMBER)
        if place.dimensions == 3 and self.kinds.of(value).shape != PAGED:
            return None
        single = SINGLE if self.kinds.of(value).shape & SCALAR else 0
        view_of = base.view_of if place.is_view else ""
        if place.is_column:
            is_copy = place.as_column.endswith("]]")
            text = place.as_column or f"{place.text}[:, None]"
            return Code(text, ATOM, TWO_D | single, Code(place.text), base.view_of if is_copy else view_of)
        return Code(place.text, ATOM, (ONE_D if place.dimensions == 1 else TWO_D) | single, view_of=view_of)

    def of_text(self, value: tree.Index) -> Code | None:
        text = self.writer.code(value.base).within(ATOM)
        slot = self.slot(value.arguments[0], f"len({text})") if len(value.arguments) == 1 else None
        return Code(f"{text}[{slot.text}]") if slot and slot.sort in ("one", "slice") else None

    def from_1(self, base: str, arguments: list[Expression], picks_many: bool = False) -> str | None:
        """The subscripts of a Cell, which keeps MATLAB's numbers."""
        texts = []
        for axis, argument in enumerate(arguments):
            length = f"len({base})" if len(arguments) == 1 else f"{base}.shape[{axis}]"
            self.writer.ends.append(lambda length=length: length)  # type: ignore[misc]
            texts.append(self._one_from_1(argument, picks_many))
            self.writer.ends.pop()
        return ", ".join(texts) if all(texts) and 0 < len(texts) < 3 else None

    def _one_from_1(self, value: Expression, picks_many: bool) -> str:
        writer = self.writer
        if self.kinds.of(value).is_number:
            text = "-1" if isinstance(value, tree.End) else writer.text(value)
            return f"[{text}]" if picks_many else text
        if not picks_many:
            return ""
        if isinstance(value, tree.Colon):
            return ":"
        if isinstance(value, tree.Range) and [self.kinds.of(each).is_number for each in value.limits] == [True] * 2:
            first, last = map(writer.count, value.limits)
            return writer.call("range", first.text, last.plus(1).code.within(ADD)).text
        kind = self.kinds.of(value)
        return writer.flattened(writer.code(value)).text if kind.is_real and kind.fits(VECTOR) else ""


def _by_columns(array: str, slot: Slot, kind: Kind, picks: Kind, is_target: bool) -> Place | None:
    """One subscript on a matrix, whose elements MATLAB counts column by column."""
    is_column = slot.sort == "all" or not picks.shape & ROW
    if slot.sort == "one" or is_target:
        return Place(f"{array}.T.flat[{slot.text}]", int(slot.sort != "one"), is_column=is_column)
    if slot.sort == "all":
        return Place(f'{array}.ravel(order="F")', 1, True, True, f'{array}.reshape(-1, 1, order="F")')
    if not kind.fits(MATRIX | NOTHING) or (picks.shape & ROW and picks.shape & COLUMN):
        return None
    return Place(f'{array}.ravel(order="F")[{slot.text}]', 1, slot.sort == "slice", is_column)


def _in_pages(array: str, slots: list[Slot]) -> Place | None:
    """NumPy drops the dimension of a single subscript, where MATLAB drops only trailing ones."""
    ones = [each.sort == "one" for each in slots]
    lists = sum(each.sort == "list" for each in slots)
    if lists > 1 or (lists and any(ones)) or (any(ones) and not ones[2]):
        return None
    text = f"{array}[{', '.join(each.text for each in slots)}]"
    return Place(text, 3 - sum(ones), is_view=not lists, is_column=ones == [False, True, True])
