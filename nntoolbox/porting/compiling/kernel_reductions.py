"""Sums, extremes, searches and sorting inside a kernel."""

import math
from collections.abc import Callable
from dataclasses import replace

from nntoolbox.porting.compiling.kernel_operators import binary
from nntoolbox.porting.compiling.kernel_text import (
    KernelText,
    Length,
    Uncovered,
    add,
    at_most,
    equal,
    grouped,
    times,
    unequal,
)
from nntoolbox.porting.compiling.operands import (
    Operand,
    as_double,
    as_logical,
    cells,
    combined,
    constant,
    from_flat,
    in_buffer,
    literal_of,
    mapped,
    number,
    read,
    reusable,
    stored,
    transposed,
    whole,
)
from nntoolbox.porting.compiling.picking import oriented, require_direction, true_places

_LONGEST_SORT = 256  # Sorting by insertion takes the square of this.


def as_column(value: Operand) -> Operand:
    return replace(from_flat(value.element, value.size, 1, value.is_logical), is_cheap=value.is_cheap)


def as_vector(text: KernelText, value: Operand) -> Operand:
    """A row or a column, as a column."""
    if value.rows != 1 and value.columns != 1:
        text.require(isinstance(value.size, str) and f"(({value.rows} == 1) | ({value.columns} == 1))")
    return as_column(value)


def downward(text: KernelText, value: Operand, dimension: Operand | None) -> tuple[Operand, bool]:
    """The array, turned so that a reduction goes down its columns, and whether it had to be turned."""
    text.require_small(value.size)
    if dimension:
        if literal_of(dimension) not in (1, 2):
            raise Uncovered
        return (transposed(value), True) if dimension.constant == 2 else (value, False)
    value = oriented(text, value)
    if value.rows == 1:
        return transposed(value), True
    text.require(value.columns == 1 or unequal(value.rows, 1), unequal(value.columns, 0))
    return value, False


def _each_column(rule: Callable[[Length], str], columns: Length, is_turned: bool, is_logical: bool = False) -> Operand:
    if columns == 1:
        return number(rule(0), is_logical)
    row = Operand(lambda _row, column: rule(column), 1, columns, is_logical, is_cheap=False)
    return transposed(row) if is_turned else row


def folded(text: KernelText, symbol: str, value: Operand, dimension: Operand | None = None) -> Operand:
    """`sum`, `prod`, `all` or `any`, by their operators."""
    is_logical = symbol in "&|"
    value, is_turned = downward(text, as_logical(text, value) if is_logical else as_double(value), dimension)

    def rule(column: Length) -> str:
        total = text.variable({"+": "0.0", "*": "1.0", "&": "True", "|": "False"}[symbol])
        with text.each(value.rows) as row:
            if symbol == "+":
                text.accumulate(total, value.at(row, column))
            else:
                text.assign(total, f"{total} {symbol} {value.at(row, column)}")
        return total

    return _each_column(rule, value.columns, is_turned, is_logical)


def mean(text: KernelText, value: Operand, dimension: Operand | None = None) -> Operand:
    count = downward(text, value, dimension)[0].rows
    return binary(text, "/", folded(text, "+", value, dimension), whole(count))


def variance(text: KernelText, value: Operand) -> Operand:
    value = reusable(text, as_double(value))
    count = downward(text, value, None)[0].rows
    text.require(at_most(2, count))
    squares = binary(text, ".^", binary(text, "-", value, mean(text, value)), whole(2))
    return binary(text, "/", folded(text, "+", squares), whole(add(count, -1)))


def sum_of_squares(text: KernelText, value: Operand) -> Operand:
    """Of all elements. What is not finite is left to the general code, whose functions differ there."""
    total = stored(text, folded(text, "+", as_column(binary(text, ".^", value, whole(2)))))
    text.require(f"{total.text} < inf")
    return total


def norm(text: KernelText, value: Operand, order: Operand | None = None) -> Operand:
    vector = as_vector(text, as_double(value))
    if order and order.constant == 1:
        return folded(text, "+", mapped(vector, "abs({})".format))
    if order and order.constant == math.inf:
        vector = reusable(text, vector)
        sum_of_squares(text, vector)  # Which leaves NaN to the general code.
        return extreme(text, "max", 1, mapped(vector, "abs({})".format))[0]
    if order and order.constant != 2:
        raise Uncovered
    return mapped(sum_of_squares(text, vector), "sqrt({})".format)


def dot(text: KernelText, first: Operand, second: Operand) -> Operand:
    return binary(text, "*", *_alike(text, transposed(as_vector(text, first)), as_vector(text, second)))


def _alike(text: KernelText, first: Operand, second: Operand) -> tuple[Operand, Operand]:
    text.require(equal(first.size, second.size))
    return first, second


def running(text: KernelText, symbol: str, value: Operand, dimension: Operand | None = None) -> Operand:
    """`cumsum` or `cumprod`."""
    value, is_turned = downward(text, as_double(value), dimension)
    buffer = text.buffer(float, value.size)
    with text.each(value.columns) as column:
        total = text.variable("0.0" if symbol == "+" else "1.0")
        with text.each(value.rows) as row:
            text.assign(total, f"{total} {symbol} {value.at(row, column)}")
            text.assign(f"{buffer}[{add(row, times(column, value.rows))}]", total)
    result = in_buffer(buffer, value.rows, value.columns)
    return transposed(result) if is_turned else result


def differences(text: KernelText, value: Operand) -> Operand:
    value, is_turned = downward(text, reusable(text, as_double(value)), None)
    text.require(at_most(2, value.rows))
    rows = text.length(add(value.rows, -1))
    result = Operand(lambda i, j: f"({value.at(add(i, 1), j)} - {value.at(i, j)})", rows, value.columns, is_cheap=False)
    return transposed(result) if is_turned else result


def extreme(text: KernelText, name: str, count: int, value: Operand, *more: Operand) -> list[Operand]:
    """`max` or `min`, which pass over NaN."""
    if any(each.is_logical for each in (value, *more[:1])):
        raise Uncovered
    if len(more) == count == 1:
        return [combined(text, f"f{name}({{}}, {{}})".format, value, more[0])]
    if more and (len(more) != 2 or more[0].size != 0):
        raise Uncovered
    value, is_turned = downward(text, value, more[1] if more else None)
    text.require(at_most(1, value.rows))

    def search(column: Length) -> tuple[str, str]:
        best, place = text.variable("nan"), text.variable(0) if count > 1 else ""
        with text.each(value.rows) as row:
            x = text.let(value.at(row, column))
            if count == 1:
                text.assign(best, f"f{name}({best}, {x})")
            else:
                with text.block(f"if ({x} == {x}) & (not {x} {'<=' if name == 'max' else '>='} {best})"):
                    text.assign(best, x)
                    text.assign(place, row)
        return best, place

    if count == 1:
        return [_each_column(lambda column: search(column)[0], value.columns, is_turned)]
    if value.columns == 1:
        best, place = search(0)
        return [number(best), whole(add(place, 1), 1)]
    buffers = [text.buffer(float, value.columns) for _ in range(2)]
    with text.each(value.columns) as column:
        best, place = search(column)
        text.assign(f"{buffers[0]}[{column}]", best)
        text.assign(f"{buffers[1]}[{column}]", f"{place} + 1.0")
    return [in_buffer(each, *((value.columns, 1) if is_turned else (1, value.columns))) for each in buffers]


def find(
    text: KernelText, count: int, value: Operand, most: Operand | None = None, is_last: bool = False
) -> list[Operand]:
    value = oriented(text, value)
    mask = value if value.is_logical else mapped(value, "({} != 0.0)".format, is_logical=True)
    found = true_places(text, mask)
    require_direction(text, mask, found)
    length, start = found.count, 0
    if most:
        text.require(literal_of(most) > 0)
        length = text.let(f"{found.count} - at_least_0({found.count} - {literal_of(most)})")
    offset = text.let(f"{found.count} - {length}") if is_last else start
    rules = ["({} + 1.0)"] if count == 1 else [f"({{}} {symbol} {mask.rows} + 1.0)" for symbol in ("%", "//")]
    shape = (1, length) if found.rows == 1 else (length, 1)
    return [from_flat(lambda at, rule=rule: rule.format(found.at(add(at, offset))), *shape) for rule in rules]  # type: ignore[misc]


def sort(text: KernelText, value: Operand, dimension: Operand | None = None, descends: bool = False) -> list[Operand]:
    """The values in order and where they were. Equal ones keep their order."""
    if value.is_logical:
        raise Uncovered
    value, is_turned = downward(text, value, dimension)
    text.require(at_most(value.rows, _LONGEST_SORT if text.takes_large else 8))
    values, places = text.buffer(float, value.size), text.buffer(float, value.size)
    with cells(text, value.rows, value.columns) as (row, column):
        x, top = text.let(value.at(row, column)), times(column, value.rows)
        text.require(f"{x} == {x}")
        at = text.variable(add(row, top))
        with text.block(f"while {at} > {top} and {values}[{at} - 1] {'<' if descends else '>'} {x}"):
            text.assign(f"{values}[{at}]", read(values, add(at, -1), False))
            text.assign(f"{places}[{at}]", read(places, add(at, -1), False))
            text.assign(at, add(at, -1))
        text.assign(f"{values}[{at}]", x)
        text.assign(f"{places}[{at}]", f"{row} + 1.0")
    results = [in_buffer(each, value.rows, value.columns) for each in (values, places)]
    return list(map(transposed, results)) if is_turned else results


def median(text: KernelText, value: Operand) -> Operand:
    ordered = sort(text, as_vector(text, value))[0]
    text.require(at_most(1, ordered.rows))
    low, high = (text.let(ordered.at(f"({grouped(add(ordered.rows, each))} // 2)", 0)) for each in (-1, 0))
    return number(f"(({low} + {high}) / 2.0)")


def is_member(text: KernelText, value: Operand, among: Operand) -> Operand:
    text.require_small(times(value.size, among.size), 1 if text.takes_large else 8)
    members = reusable(text, as_column(as_double(among)))

    def rule(x: str) -> str:
        return folded(text, "|", binary(text, "==", members, number(text.let(x)))).text

    return mapped(as_double(value), rule, is_logical=True)


def is_equal(text: KernelText, first: Operand, second: Operand) -> Operand:
    tests = [
        test for test in (equal(first.rows, second.rows), equal(first.columns, second.columns)) if test is not True
    ]
    if False in tests:
        return constant(False)
    found = text.variable(text.all_of([each for each in tests if isinstance(each, str)]) or "True")
    with text.block(f"if {found}"):
        alike = replace(second, rows=first.rows, columns=first.columns)
        text.assign(found, folded(text, "&", as_column(binary(text, "==", first, alike))).text)
    return number(found, is_logical=True)
