"""Numbers and arrays inside a kernel.

An array is not computed when it is met. It is a rule that writes the text of any one element, so that a whole
expression becomes a single loop with no arrays in between.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, add, equal, grouped, times

LARGEST_WHOLE = 2**40  # Of a counter or a length.


@dataclass(frozen=True)
class Operand:
    at: Callable[[Length, Length], str]  # From a row and a column, counted from 0.
    rows: Length = 1
    columns: Length = 1
    is_logical: bool = False
    is_cheap: bool = True  # Reading an element again costs less than storing it.
    flat: Callable[[Length], str] | None = None  # From a place in column-major order, where that is simple.
    constant: float | None = None
    # For a number or a range that is surely whole: each element as an int, and bounds for them all.
    whole: Callable[[Length], Length] | None = None
    low: float = -math.inf
    high: float = math.inf
    pair: tuple["Operand", ...] = ()  # The numbers of `[m, n]`, which is often a size.
    kind: str = ""  # As a layout's. Only `kernel_classes` and `kernel_complex` compute with one that has a kind.
    imaginary: "Operand | None" = None

    @property
    def is_scalar(self) -> bool:
        return self.rows == self.columns == 1

    @property
    def size(self) -> Length:
        return times(self.rows, self.columns)

    @property
    def text(self) -> str:
        return self.at(0, 0)

    def element(self, place: Length) -> str:
        if self.rows == 1 or place == 0:
            return self.at(0, place)
        if self.columns == 1:
            return self.at(place, 0)
        if self.flat:
            return self.flat(place)
        if isinstance(place, int) and isinstance(self.rows, int) and self.rows:
            return self.at(place % self.rows, place // self.rows)
        return self.at(f"({grouped(place)} % {grouped(self.rows)})", f"({grouped(place)} // {grouped(self.rows)})")

    def spread(self, row: Length, column: Length) -> str:
        """An element, where a dimension of length 1 stands for any length."""
        return self.at(0 if self.rows == 1 else row, 0 if self.columns == 1 else column)


def number(text: str, is_logical: bool = False) -> Operand:
    return Operand(lambda _row, _column: text, is_logical=is_logical, is_cheap="(" not in text and "[" not in text)


def constant(value: float) -> Operand:
    if isinstance(value, bool):
        return replace(number(str(value), is_logical=True), constant=value)
    if abs(value) < LARGEST_WHOLE and value % 1 == 0 and repr(value) != "-0.0":
        return whole(int(value))
    text = repr(float(value))
    return replace(number(f"({text})" if text[0] == "-" else text), constant=value, is_cheap=True)


def whole(length: Length, low: float = 0, high: float = LARGEST_WHOLE) -> Operand:
    if isinstance(length, str):
        return replace(number(f"({grouped(length)} + 0.0)"), whole=lambda _: length, low=low, high=high)
    text = f"({length}.0)" if length < 0 else f"{length}.0"
    return Operand(lambda _row, _column: text, constant=float(length), whole=lambda _: length, low=length, high=length)


def from_flat(flat: Callable[[Length], str], rows: Length, columns: Length, is_logical: bool = False) -> Operand:
    return Operand(lambda row, column: flat(add(row, times(column, rows))), rows, columns, is_logical, flat=flat)


def read(buffer: str, place: Length, is_logical: bool) -> str:
    """Logicals are held as bytes."""
    return f"({buffer}[{place}] != 0)" if is_logical else f"{buffer}[{place}]"


@dataclass(frozen=True)
class Memory:
    """The rule of an array that lies whole in a buffer, and so can be passed on without a copy."""

    buffer: str
    start: Length
    rows: Length
    columns: Length
    by_rows: bool
    is_logical: bool

    def offset(self, row: Length, column: Length) -> Length:
        if self.by_rows:
            return add(self.start, times(row, self.columns), column)
        return add(self.start, row, times(column, self.rows))

    def __call__(self, row: Length, column: Length) -> str:
        return read(self.buffer, self.offset(row, column), self.is_logical)

    @property
    def operand(self) -> Operand:
        flat = None if self.by_rows else lambda at: read(self.buffer, add(self.start, at), self.is_logical)
        return Operand(self, self.rows, self.columns, self.is_logical, flat=flat)


def in_buffer(buffer: str, rows: Length, columns: Length, is_logical: bool = False) -> Operand:
    return Memory(buffer, 0, rows, columns, False, is_logical).operand


def in_memory(value: Operand) -> Memory | None:
    is_whole = isinstance(value.at, Memory) and (value.at.rows, value.at.columns) == (value.rows, value.columns)
    return value.at if is_whole else None  # type: ignore[return-value]


def mapped(value: Operand, rule: Callable[[str], str], is_logical: bool = False) -> Operand:
    if value.is_scalar:
        return number(rule(value.text), is_logical)
    flat = (lambda place: rule(value.element(place))) if value.flat else None
    return Operand(lambda row, column: rule(value.at(row, column)), value.rows, value.columns, is_logical, False, flat)


def bare(text: KernelText, value: Operand) -> Operand:
    """As doubles or logicals. A complex number must have turned out real."""
    if value.imaginary:
        text.require(value.is_scalar and f"{value.imaginary.text} == 0.0")
    return replace(value, kind="", imaginary=None) if value.kind else value


def as_double(value: Operand) -> Operand:
    if value.is_logical and value.constant is not None:
        return whole(int(value.constant))
    return mapped(value, lambda x: f"({x} * 1.0)") if value.is_logical else value


def as_logical(text: KernelText, value: Operand) -> Operand:
    def is_true(x: str) -> str:
        x = text.let(x)
        text.require(f"{x} == {x}")  # NaN is neither.
        return f"({x} != 0.0)"

    if value.constant is not None and not math.isnan(value.constant):
        return constant(bool(value.constant))
    return value if value.is_logical else mapped(value, is_true, is_logical=True)


def as_scalar(text: KernelText, value: Operand) -> Operand:
    if value.is_scalar:
        return value
    text.require(equal(value.rows, 1), equal(value.columns, 1))
    return number(value.text, value.is_logical)


def as_whole(text: KernelText, value: Operand, low: int, high: Length = LARGEST_WHOLE) -> Length:
    """A number as an int between these bounds."""
    value = as_scalar(text, as_double(value))
    tests: list[str | bool] = []
    if value.whole:
        found = value.whole(0)
    else:
        held = text.let(value.text)
        found = text.let(f"int({held})")
        tests.append(f"{found} == {held}")
    if value.low < low:
        tests.append(isinstance(found, str) and f"{found} >= {low}")
    if isinstance(high, str) or value.high > high:
        tests.append((isinstance(found, str) or isinstance(high, str)) and f"{found} <= {high}")
    text.require(*tests)
    return found


def transposed(value: Operand) -> Operand:
    if value.is_scalar:
        return value
    if memory := in_memory(value):
        return replace(memory, rows=memory.columns, columns=memory.rows, by_rows=not memory.by_rows).operand
    return replace(value, at=lambda i, j: value.at(j, i), rows=value.columns, columns=value.rows, flat=None, pair=())


@contextmanager
def cells(text: KernelText, rows: Length, columns: Length) -> Iterator[tuple[Length, Length]]:
    """A loop over each row and column, in column-major order."""
    text.require_small(times(rows, columns))
    with text.each(columns) as column, text.each(rows) as row:
        yield row, column


def stored(text: KernelText, value: Operand) -> Operand:
    """The value as it is now, whatever is assigned later."""
    if value.kind:
        text.require(value.is_scalar or not value.imaginary)
        real = stored(text, replace(value, kind="", imaginary=None))
        return replace(real, kind=value.kind, imaginary=value.imaginary and stored(text, value.imaginary))
    if value.constant is not None:
        return value
    if value.is_scalar:
        held = number(text.let(value.text), value.is_logical)
        if value.whole:
            length = text.length(value.whole(0))
            return replace(held, whole=lambda _: length, low=value.low, high=value.high)
        return held
    buffer = text.buffer(bool if value.is_logical else float, value.size)
    with cells(text, value.rows, value.columns) as (row, column):
        text.assign(f"{buffer}[{add(row, times(column, value.rows))}]", value.at(row, column))
    return in_buffer(buffer, value.rows, value.columns, value.is_logical)


def reusable(text: KernelText, value: Operand) -> Operand:
    """The value, for reading each element more than once."""
    return value if value.is_cheap else stored(text, value)


def _common_length(text: KernelText, lengths: list[Length]) -> Length:
    longer = sorted([each for each in lengths if each != 1], key=lambda each: isinstance(each, str))
    text.require(*[equal(each, longer[0]) for each in longer[1:]])
    return longer[0] if longer else 1


def combined(text: KernelText, rule: Callable[..., str], *values: Operand, is_logical: bool = False) -> Operand:
    """Element by element, with rows and columns expanded against each other."""
    if all(each.is_scalar for each in values):
        return number(rule(*[each.text for each in values]), is_logical)
    rows = _common_length(text, [each.rows for each in values])
    columns = _common_length(text, [each.columns for each in values])
    are_spread = [(each.rows == 1) != (rows == 1) or (each.columns == 1) != (columns == 1) for each in values]
    parts = [reusable(text, each) if is_spread else each for each, is_spread in zip(values, are_spread)]
    result = Operand(lambda i, j: rule(*[each.spread(i, j) for each in parts]), rows, columns, is_logical, False)
    if all(each.is_scalar or (each.flat and not is_spread) for each, is_spread in zip(parts, are_spread)):
        return replace(result, flat=lambda at: rule(*[each.element(0 if each.is_scalar else at) for each in parts]))
    return result


def literal_of(value: Operand) -> int:
    """A whole number that must be known now, such as a dimension."""
    if value.constant is None or value.constant % 1:
        raise Uncovered
    return int(value.constant)
