r"""`inv`, `det`, `\` and `/` of small square matrices inside a kernel."""

from typing import NamedTuple

from nntoolbox.porting.compiling.kernel_text import KernelText, Length, add, at_most, equal, times
from nntoolbox.porting.compiling.operands import Operand, cells, number

_LARGEST_ORDER = 20  # Beyond it, LAPACK is quicker in spite of the call.
_WORST_CONDITION = 1e13  # The general code warns from 1 / eps on.


class Solved(NamedTuple):
    solution: Operand
    inverse: Operand
    determinant: Operand


def solved(text: KernelText, matrix: Operand, right: Operand | None = None) -> Solved:
    """Gauss-Jordan elimination of [A, I, B] with row exchanges. The inverse also tells the condition."""
    order, more = matrix.rows, right.columns if right else 0
    text.require(not matrix.is_logical, equal(matrix.columns, order), equal(right.rows if right else order, order))
    text.require(at_most(1, order), at_most(order, _LARGEST_ORDER))
    width = text.length(add(times(order, 2), more))
    text.require_small(times(order, width))
    buffer = text.buffer(float, times(order, width))

    def at(row: Length, column: Length) -> str:
        return f"{buffer}[{add(times(row, width), column)}]"

    size, inverse_size, determinant = text.variable("0.0"), text.variable("0.0"), text.variable("1.0")
    with cells(text, order, order) as (row, column):
        text.assign(at(row, column), matrix.at(row, column))
        text.assign(at(row, add(order, column)), f"({row} == {column}) * 1.0")
        text.assign(size, f"{size} + abs({at(row, column)})")
    if right:
        with cells(text, order, more) as (row, column):
            text.assign(at(row, add(order, order, column)), right.at(row, column))
            text.require(f"abs({at(row, add(order, order, column))}) < inf")
    with text.each(order) as k:
        best = text.variable(k)
        with text.each(order, k) as row, text.block(f"if abs({at(row, k)}) > abs({at(best, k)})"):
            text.assign(best, row)
        pivot = text.variable(at(best, k))
        text.assign(determinant, f"{determinant} * ({pivot} if {best} == {k} else -{pivot})")
        with text.each(width, k) as column:
            scaled = text.variable(f"{at(best, column)} / {pivot}")
            text.assign(at(best, column), at(k, column))
            text.assign(at(k, column), scaled)
        with text.each(order) as row, text.block(f"if {row} != {k}"):
            factor = text.variable(at(row, k))
            with text.each(width, k) as column:
                text.assign(at(row, column), f"{at(row, column)} - {factor} * {at(k, column)}")
    with cells(text, order, order) as (row, column):
        text.assign(inverse_size, f"{inverse_size} + abs({at(row, add(order, column))})")
    text.require(f"{size} * {inverse_size} < {_WORST_CONDITION}")

    def part(left: Length, columns: Length) -> Operand:
        return (
            number(at(0, left)) if order == columns == 1 else Operand(lambda i, j: at(i, add(left, j)), order, columns)
        )

    return Solved(part(add(order, order), more), part(order, order), number(determinant))
