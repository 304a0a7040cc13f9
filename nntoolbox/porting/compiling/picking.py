"""Subscripts inside a kernel."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, add, at_most, equal, times, unequal
from nntoolbox.porting.compiling.operands import LARGEST_WHOLE, Operand, as_whole, cells, from_flat, number, reusable

Subscript = Operand | None  # None is `:`.


@dataclass(frozen=True)
class Picks:
    """The places that one subscript picks, counted from 0, in the subscript's own shape."""

    at: Callable[[Length], Length]
    rows: Length = 1
    columns: Length = 1
    may_repeat: bool = False
    reach: Length | None = None  # The length that holds them all, where that is simple.

    @property
    def count(self) -> Length:
        return times(self.rows, self.columns)


def picks(text: KernelText, subscript: Subscript, length: Length) -> Picks:
    """All of them are checked before any is used."""
    if subscript is None:
        return Picks(lambda at: at, length, 1, reach=length)
    if subscript.is_logical:
        text.require(at_most(subscript.size, length))
        return true_places(text, subscript)
    if subscript.is_scalar:
        place = as_whole(text, subscript, 1, length)
        return Picks(lambda _: add(place, -1), reach=place)
    if element := subscript.whole:
        ends = [text.length(element(each)) for each in (0, add(subscript.size, -1))]
        tests = [test for each in ends for test in (at_most(1, each), at_most(each, length))]
        if subscript.size != 0 and (open_tests := [str(each) for each in tests if each is not True]):
            text.require(f"(({subscript.size} == 0) | ({text.all_of(open_tests)}))")
        return Picks(lambda at: add(element(at), -1), subscript.rows, subscript.columns)
    buffer = text.buffer(int, subscript.size)
    with cells(text, subscript.rows, subscript.columns) as (row, column):
        place = as_whole(text, number(subscript.at(row, column)), 1, length)
        text.assign(f"{buffer}[{add(row, times(column, subscript.rows))}]", add(place, -1))
    return Picks(lambda at: f"{buffer}[{at}]", subscript.rows, subscript.columns, may_repeat=True)


def oriented(text: KernelText, value: Operand) -> Operand:
    """An array whose lengths both vary has mostly begun as `[]`. It is guessed to be a row, and then a column."""
    rows, columns, failed = value.rows, value.columns, text.guesses.get(text.site, 0)
    if isinstance(rows, int) or isinstance(columns, int) or failed > 1:
        return value
    text.guess(text.site, f"{columns if failed else rows} > 1")
    text.require(equal(columns if failed else rows, 1))
    return replace(value, columns=1) if failed else replace(value, rows=1)


def true_places(text: KernelText, mask: Operand) -> Picks:
    """A row's are a row, and any other array's a column."""
    mask = oriented(text, mask)
    text.require(1 in (mask.rows, mask.columns) or unequal(mask.rows, 1))
    if mask.size == 0:
        raise Uncovered
    buffer, found, text.has_searched = text.buffer(int, mask.size), text.variable(0), True
    with cells(text, mask.rows, mask.columns) as (row, column):
        is_true = text.let(mask.at(row, column))
        text.assign(f"{buffer}[{found}]", add(row, times(column, mask.rows)))
        text.assign(found, f"{found} + {is_true}")
    return Picks(lambda at: f"{buffer}[{at}]", *((1, found) if mask.rows == 1 else (found, 1)))


def require_direction(text: KernelText, mask: Operand, found: Picks) -> None:
    """A mask of one element that picks nothing gives 0x0, which is neither a row nor a column."""
    if not isinstance(mask.size, int) or mask.size == 1:
        text.require(f"(({mask.size} != 1) | ({found.count} == 1))")


def indexed(text: KernelText, base: Operand, subscripts: list[Subscript]) -> Operand:
    if not subscripts:
        return base
    if len(subscripts) > 2:
        raise Uncovered
    base = reusable(text, base)
    if len(subscripts) == 1:
        return _linear(text, base, subscripts[0])
    rows, columns = picks(text, subscripts[0], base.rows), picks(text, subscripts[1], base.columns)
    if rows.count == columns.count == 1:
        return number(base.at(rows.at(0), columns.at(0)), base.is_logical)
    lengths = text.length(rows.count), text.length(columns.count)
    return Operand(lambda row, column: base.at(rows.at(row), columns.at(column)), *lengths, base.is_logical)


def _linear(text: KernelText, base: Operand, subscript: Subscript) -> Operand:
    found = picks(text, subscript, base.size)
    if found.count == 1:
        return number(base.element(found.at(0)), base.is_logical)
    rows, columns = text.length(found.rows), found.columns
    if subscript:
        if subscript.is_logical:
            require_direction(text, subscript, found)
        rows, columns = _direction(text, base, rows, columns)
    return from_flat(lambda at: base.element(found.at(at)), rows, columns, base.is_logical)


def _direction(text: KernelText, base: Operand, rows: Length, columns: Length) -> tuple[Length, Length]:
    """The result has the subscript's shape, but a vector that is indexed by a vector keeps its own direction."""
    if rows != 1 and columns != 1:
        if isinstance(rows, int) and isinstance(columns, int):
            return rows, columns
        text.require(equal(rows, 1))
        rows = 1
    along, across = (base.columns, base.rows) if rows == 1 else (base.rows, base.columns)
    if across == 1:
        return rows, columns
    if along == 1:
        text.require(unequal(across, 1))
        return columns, rows
    text.require(isinstance(along, int) or f"(({along} != 1) | ({across} == 1))")
    return rows, columns


def reaching(text: KernelText, subscript: Subscript, length: Length) -> Picks:
    """As `picks`, for an assignment in which one number may lie past the end."""
    if subscript and subscript.is_scalar and not subscript.is_logical:
        return picks(text, subscript, LARGEST_WHOLE)
    return replace(picks(text, subscript, length), reach=length)
