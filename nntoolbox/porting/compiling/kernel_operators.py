"""MATLAB's operators, ranges and brackets inside a kernel."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nntoolbox.porting.compiling.kernel_algebra import solved
from nntoolbox.porting.compiling.kernel_text import (
    MOST_COSTLY,
    KernelText,
    Length,
    Uncovered,
    add,
    at_most,
    equal,
    grouped,
    subtract,
    times,
)
from nntoolbox.porting.compiling.operands import (
    LARGEST_WHOLE,
    Operand,
    as_double,
    as_logical,
    as_scalar,
    as_whole,
    cells,
    combined,
    constant,
    from_flat,
    in_buffer,
    mapped,
    number,
    reusable,
    transposed,
    whole,
)
from nntoolbox.values.rounding import FLINTMAX

_MOST_PRODUCTS = 4096  # Between two matrices, where BLAS soon overtakes a loop.
_ON_CONSTANTS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
_ON_WHOLES: dict[str, Callable[[Length, Length], Length]] = {"+": add, "-": subtract, "*": times}


def unary(text: KernelText, symbol: str, value: Operand) -> Operand:
    if symbol in ("'", ".'"):
        return transposed(value)
    if symbol == "~":
        truth = as_logical(text, value)
        return mapped(truth, "(not {})".format, True) if truth.constant is None else constant(not truth.constant)
    value = as_double(value)
    if symbol == "+":
        return value
    return mapped(value, "(-{})".format) if value.constant is None else constant(-value.constant)


def binary(text: KernelText, symbol: str, left: Operand, right: Operand) -> Operand:
    if symbol in ("&", "|"):
        rule = f"({{}} {symbol} {{}})".format
        return combined(text, rule, as_logical(text, left), as_logical(text, right), is_logical=True)
    left, right = as_double(left), as_double(right)
    if symbol == "*" and not (left.is_scalar or right.is_scalar):
        return _product(text, left, right)
    if symbol == "\\" and _is_matrix(left):
        return solved(text, left, right).solution
    if symbol == "/" and _is_matrix(right):
        return transposed(solved(text, transposed(right), transposed(left)).solution)
    if symbol == "^" and _is_matrix(left) and right.constant == -1:
        return solved(text, left).inverse
    if symbol in ("\\", ".\\"):
        return binary(text, symbol.replace("\\", "/"), right, left)
    if symbol in ("/", "^"):
        right = as_scalar(text, right)
    if symbol in ("^", ".^"):
        return _power(text, as_scalar(text, left) if symbol == "^" else left, right)
    return _elementwise(text, symbol.lstrip(".").replace("~", "!"), left, right)


def _is_matrix(value: Operand) -> bool:
    """An array whose lengths both vary is mostly a number at the places where that matters."""
    return any(isinstance(each, int) and each > 1 for each in (value.rows, value.columns))


def _elementwise(text: KernelText, symbol: str, left: Operand, right: Operand) -> Operand:
    if left.constant is not None and right.constant is not None and (right.constant or symbol != "/"):
        return constant(_ON_CONSTANTS[symbol](left.constant, right.constant))
    result = combined(text, f"({{}} {symbol} {{}})".format, left, right, is_logical=symbol not in "+-*/")
    first, second = left.whole, right.whole
    if not (first and second and symbol in _ON_WHOLES and (left.is_scalar or right.is_scalar)):
        return result
    ends = [_ON_CONSTANTS[symbol](one, other) for one in (left.low, left.high) for other in (right.low, right.high)]
    if max(map(abs, ends)) >= FLINTMAX or (symbol == "*" and min(left.low, right.low) <= 0 and not result.is_scalar):
        return result
    return replace(result, whole=lambda at: _ON_WHOLES[symbol](first(at), second(at)), low=min(ends), high=max(ends))


def _power(text: KernelText, base: Operand, exponent: Operand) -> Operand:
    def rule(x: str, y: str) -> str:
        if exponent.constant == 2:
            x = text.let(x)
            return f"({x} * {x})"
        if not exponent.whole and not (base.constant is not None and base.constant >= 0):
            x, y = text.let(x), text.let(y)
            text.require(f"(({x} >= 0.0) | (int({y}) == {y}))")  # Otherwise it is complex.
        return f"pow({x}, {y})"

    text.require(exponent.constant == 2 or at_most(base.size, MOST_COSTLY))
    return combined(text, rule, base, exponent)


def _product(text: KernelText, left: Operand, right: Operand) -> Operand:
    text.require(equal(left.columns, right.rows))
    inner = left.columns if isinstance(left.columns, int) else right.rows
    rows, columns = left.rows, right.columns
    products = times(times(rows, columns), inner)
    text.require_small(products)
    text.require(1 in (rows, inner, columns) or at_most(products, _MOST_PRODUCTS))
    left = left if columns == 1 else reusable(text, left)
    right = right if rows == 1 else reusable(text, right)

    def at(row: Length, column: Length) -> str:
        if inner == 1:
            return f"({left.at(row, 0)} * {right.at(0, column)})"
        total = text.variable("0.0")
        with text.each(inner) as k:
            text.accumulate(total, f"{left.at(row, k)} * {right.at(k, column)}")
        return total

    return number(at(0, 0)) if rows == columns == 1 else Operand(at, rows, columns, is_cheap=False)


def counting(text: KernelText, limits: list[Operand]) -> tuple[Length, Length, Length]:
    """The first value, the step and the length of a range of whole numbers."""
    first = text.length(as_whole(text, limits[0], -LARGEST_WHOLE))
    step = text.length(as_whole(text, limits[1], -LARGEST_WHOLE)) if len(limits) == 3 else 1
    end = as_scalar(text, as_double(limits[-1]))
    if isinstance(step, str):
        text.require(f"{step} > 0")
    elif not step:
        raise Uncovered
    rises = isinstance(step, str) or step > 0
    if end.whole:
        last = as_whole(text, end, -LARGEST_WHOLE)
    elif end.constant is not None and abs(end.constant) < LARGEST_WHOLE:
        last = math.floor(end.constant) if rises else math.ceil(end.constant)
    else:
        held = text.let(end.text)
        text.require(f"abs({held}) < {LARGEST_WHOLE}.0")
        last = text.let(f"int({'floor' if rises else 'ceil'}({held}))")
    distance = subtract(last, first) if rises else subtract(first, last)
    stride = step if isinstance(step, str) else abs(step)
    if isinstance(distance, int) and isinstance(stride, int):
        return first, step, max(distance // stride + 1, 0)
    count = add(distance if stride == 1 else f"({grouped(distance)} // {stride})", 1)
    return first, step, text.let(f"at_least_0({count})")


def guess_whole(text: KernelText, site: Any, limits: list[Operand]) -> None:
    """That a range has whole numbers, and rises unless its step is a constant."""
    text.require(not text.guesses.get(site))
    for each in [as_scalar(text, as_double(each)) for each in limits[:-1] if not each.whole]:
        text.require(each.constant is None)
        held = text.let(each.text)
        text.guess(site, f"int({held}) != {held}")
    if len(limits) == 3 and limits[1].constant is None:
        text.guess(site, f"{limits[1].text} < 0.0")


def range_bounds(limits: list[Operand], step: Length) -> tuple[float, float]:
    least, greatest = (limits[0], limits[-1]) if isinstance(step, str) or step > 0 else (limits[-1], limits[0])
    return max(least.low, -LARGEST_WHOLE), min(greatest.high, LARGEST_WHOLE)


def colon(text: KernelText, site: Any, limits: list[Operand]) -> Operand:
    guess_whole(text, site, limits)
    first, step, count = counting(text, limits)
    low, high = range_bounds(limits, step)
    if count == 1:
        return whole(first, low, high)

    def element(at: Length) -> Length:
        return add(first, times(at, step))

    return replace(from_flat(lambda at: whole(element(at)).text, 1, count), whole=element, low=low, high=high)


def _side_by_side(text: KernelText, parts: list[Operand]) -> tuple[Length, Length, list[tuple[Operand, Length]]]:
    """The size of `[a, b]`, and each part with the column where it starts. A part with no columns is left out."""
    fixed = [each.rows for each in parts if isinstance(each.rows, int)]
    rows = fixed[0] if fixed else parts[0].rows
    placed: list[tuple[Operand, Length]] = []
    columns: Length = 0
    for part in parts:
        if fixed and isinstance(part.rows, str) and isinstance(part.columns, str):
            text.require(f"(({part.rows} == {rows}) | ({part.rows} + {part.columns} == 0))")
        else:
            text.require(equal(part.rows, rows))
        placed.append((part, columns))
        columns = add(columns, part.columns)
    return rows, text.length(columns), placed


def brackets(text: KernelText, rows: list[list[Operand]]) -> Operand:
    """`[a, b; c, d]`."""
    is_logical = bool(rows) and all(each.is_logical for row in rows for each in row)  # `[]` is a double.
    rows = [kept for row in rows if (kept := [each for each in row if (each.rows, each.columns) != (0, 0)])]
    if not rows:
        return Operand(lambda _row, _column: "False" if is_logical else "0.0", 0, 0, is_logical)
    rows = rows if is_logical else [list(map(as_double, row)) for row in rows]
    if len(rows) == len(rows[0]) == 1:
        return rows[0][0]
    if not is_logical and (table := _table(text, rows)):
        return table
    if all(len(row) == 1 for row in rows):
        return transposed(brackets(text, [[transposed(row[0]) for row in rows]]))
    return _joined(text, rows, is_logical)


def _table(text: KernelText, rows: list[list[Operand]]) -> Operand | None:
    """Constants need no lines."""
    constants = [each.constant for column in zip(*rows) for each in column if each.constant is not None]
    is_table = len(constants) == sum(map(len, rows)) > 2
    return in_buffer(text.table(constants), len(rows), len(rows[0])) if is_table else None


def _joined(text: KernelText, rows: list[list[Operand]], is_logical: bool) -> Operand:
    strips = [_side_by_side(text, row) for row in rows]
    height, width = text.length(add(*[each[0] for each in strips])), strips[0][1]
    size = times(height, width)
    text.require(*[equal(each[1], width) for each in strips], at_most(size, text.largest))
    buffer = text.buffer(bool if is_logical else float, size)
    top: Length = 0
    for strip_height, _, placed in strips:
        for part, left in placed:
            with cells(text, part.rows, part.columns) as (row, column):
                text.assign(f"{buffer}[{add(top, row, times(add(left, column), height))}]", part.at(row, column))
        top = add(top, strip_height)
    is_pair = (height, width) == (1, 2) and all(each.is_scalar for each in rows[0])
    return replace(in_buffer(buffer, height, width, is_logical), pair=tuple(rows[0]) if is_pair else ())
