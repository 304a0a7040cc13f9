"""`unique`, `setdiff`, `intersect`, `mode` and `ismember` by rows, of small arrays inside a kernel."""

from dataclasses import replace

from nntoolbox.porting.compiling.kernel_operators import binary
from nntoolbox.porting.compiling.kernel_reductions import as_column, as_vector, folded, is_member, sort
from nntoolbox.porting.compiling.kernel_text import KernelText, at_most, equal, unequal
from nntoolbox.porting.compiling.operands import Operand, from_flat, in_buffer, number, reusable, whole


def _ordered(text: KernelText, vector: Operand) -> Operand:
    """As a column. The shapes of results for a number or an empty array are left to the builtin."""
    text.require(at_most(2, vector.size))
    return sort(text, as_vector(text, vector))[0]


def _distinct(text: KernelText, ordered: Operand, is_kept: Operand | None, is_row: bool) -> Operand:
    buffer, count, text.has_searched = text.buffer(float, ordered.rows), text.variable(0), True
    with text.each(ordered.rows) as at:
        x, is_wanted = text.let(ordered.at(at, 0)), is_kept.at(at, 0) if is_kept else "True"
        with text.block(f"if {is_wanted} and ({count} == 0 or {buffer}[{count} - 1] != {x})"):
            text.assign(f"{buffer}[{count}]", x)
            text.assign(count, f"{count} + 1")
    return in_buffer(buffer, *((1, count) if is_row else (count, 1)))


def unique(text: KernelText, vector: Operand) -> Operand:
    is_row = vector.columns != 1
    text.require(not is_row or equal(vector.rows, 1))
    return _distinct(text, _ordered(text, vector), None, is_row)


def among(is_inside: bool, text: KernelText, first: Operand, second: Operand) -> Operand:
    """The members of one row that are, or are not, in another."""
    text.require(equal(first.rows, 1), equal(second.rows, 1), not second.is_logical, unequal(second.size, 0))
    ordered = _ordered(text, first)
    found = is_member(text, ordered, reusable(text, as_column(second)))
    is_kept = found if is_inside else from_flat(lambda at: f"(not {found.at(at, 0)})", ordered.rows, 1, True)
    return _distinct(text, ordered, is_kept, is_row=True)


def is_among_rows(text: KernelText, row: Operand, rows: Operand) -> Operand:
    text.require(equal(row.rows, 1), equal(row.columns, rows.columns), at_most(1, rows.size))
    are_alike = folded(text, "&", binary(text, "==", rows, replace(row, rows=1)), whole(2))
    return folded(text, "|", as_column(are_alike))


def mode(text: KernelText, vector: Operand) -> Operand:
    ordered = _ordered(text, vector)
    best, most, start = text.variable("0.0"), text.variable(-1), text.variable(0)  # `start` is that of a run.
    with text.each(ordered.rows) as at:
        with text.block(f"if {ordered.at(at, 0)} != {ordered.at(start, 0)}"):
            text.assign(start, at)
        with text.block(f"if {at} - {start} > {most}"):
            text.assign(best, ordered.at(at, 0))
            text.assign(most, f"{at} - {start}")
    return number(best)
