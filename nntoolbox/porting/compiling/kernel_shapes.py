"""The builtins that fill and rearrange arrays, inside a kernel."""

from dataclasses import replace

from nntoolbox.porting.compiling import kernel_draws, kernel_reductions
from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, add, equal, grouped, subtract, times
from nntoolbox.porting.compiling.operands import (
    LARGEST_WHOLE,
    Operand,
    as_whole,
    from_flat,
    literal_of,
    reusable,
    transposed,
)


def filled(value: Operand, rows: Length, columns: Length) -> Operand:
    return value if rows == columns == 1 else from_flat(lambda _: value.text, rows, columns, value.is_logical)


def eye(text: KernelText, *sizes: Operand) -> Operand:
    return Operand(lambda row, column: f"(({row} == {column}) * 1.0)", *kernel_draws.size_given(text, sizes))


def repmat(text: KernelText, value: Operand, first: Operand, *more: Operand) -> Operand:
    down, across = kernel_draws.size_given(text, (first, *more))
    value = reusable(text, value)

    def within(at: Length, length: Length, copies: Length) -> Length:
        return at if copies == 1 else 0 if length == 1 else f"({grouped(at)} % {grouped(length)})"

    rows, columns = text.length(times(value.rows, down)), text.length(times(value.columns, across))
    return Operand(
        lambda i, j: value.at(within(i, value.rows, down), within(j, value.columns, across)),
        rows, columns, value.is_logical,
    )  # fmt: skip


def reshape(text: KernelText, value: Operand, first: Operand, second: Operand | None = None) -> Operand:
    if second and (first.size == 0) != (second.size == 0):
        given = text.length(as_whole(text, first if second.size == 0 else second, 1))
        is_known = isinstance(given, int) and isinstance(value.size, int)
        rest = int(value.size) // int(given) if is_known else text.let(f"{grouped(value.size)} // {given}")
        rows, columns = (given, rest) if second.size == 0 else (rest, given)
    else:
        text.require(bool(second) or first.size == 2)
        rows, columns = kernel_draws.size_given(text, (first, second) if second else (first,))
    text.require(equal(times(rows, columns), value.size))
    return replace(from_flat(value.element, rows, columns, value.is_logical), is_cheap=value.is_cheap)


def flipud(_text: KernelText, value: Operand) -> Operand:
    rows, columns = value.rows, value.columns
    return Operand(
        lambda i, j: value.at(subtract(add(rows, -1), i), j), rows, columns, value.is_logical, value.is_cheap
    )


def rot90(text: KernelText, value: Operand, turns: Operand | None = None) -> Operand:
    for _ in range(literal_of(turns) % 4 if turns else 1):
        value = flipud(text, transposed(value))
    return value


def flip(text: KernelText, value: Operand) -> Operand:
    turned, is_turned = kernel_reductions.downward(text, value, None)
    return transposed(flipud(text, turned)) if is_turned else flipud(text, turned)


def diag(text: KernelText, value: Operand) -> Operand:
    value = reusable(text, value)
    if value.is_logical or isinstance(value.size, str) or not value.size:
        raise Uncovered
    if 1 in (value.rows, value.columns):
        return Operand(lambda i, j: f"({value.element(i)} if {i} == {j} else 0.0)", value.size, value.size)
    return from_flat(lambda at: value.at(at, at), min(int(value.rows), int(value.columns)), 1)


def trace(text: KernelText, value: Operand) -> Operand:
    text.require(equal(value.rows, value.columns))
    return kernel_reductions.folded(text, "+", diag(text, value))


def circshift(text: KernelText, value: Operand, by: Operand) -> Operand:
    turned, is_turned = kernel_reductions.downward(text, reusable(text, value), None)
    shift, rows = text.length(as_whole(text, by, -LARGEST_WHOLE)), turned.rows
    shifted = Operand(
        lambda i, j: turned.at(f"(({subtract(i, shift)}) % {grouped(rows)})", j), rows, turned.columns, value.is_logical
    )
    return transposed(shifted) if is_turned else shifted
