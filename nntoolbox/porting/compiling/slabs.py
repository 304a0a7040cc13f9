"""Parts of an array that run across its pages, such as `Q(i, j, :)`, inside a kernel."""

import math
from typing import NamedTuple

from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, add, equal, grouped, times
from nntoolbox.porting.compiling.operands import Operand, from_flat
from nntoolbox.porting.compiling.picking import Subscript, picks

_OF_ONE_RUN = ("max", "min", "sum", "mean", "prod", "any", "all", "numel", "length", "nnz")


class Slab(NamedTuple):
    """It has three dimensions or more, so it is no operand until `squeeze` or the like makes it one."""

    elements: Operand  # As a column.
    shape: tuple[int, ...]

    @property
    def long_sides(self) -> list[int]:
        return [each for each in self.shape if each != 1]


def picked(text: KernelText, array: Operand, shape: list[int], subscripts: list[Subscript]) -> Slab:
    """`array` is all of the elements, as a column."""
    found = [picks(text, subscript, length) for subscript, length in zip(subscripts, shape)]
    counts = [each.count for each in found if isinstance(each.count, int) and each.count]
    if len(counts) < len(shape) or max(counts[2:]) == 1:
        raise Uncovered
    size = math.prod(counts)

    def element(at: Length) -> str:
        offsets = []
        for axis, (each, count) in enumerate(zip(found, counts)):
            own = (
                0 if count == 1 else at if count == size else f"({grouped(at)} // {math.prod(counts[:axis])} % {count})"
            )
            offsets.append(times(each.at(own), math.prod(shape[:axis])))
        return array.element(add(*offsets))

    return Slab(from_flat(element, size, 1, array.is_logical), tuple(counts))


def as_argument(slab: Slab, name: str, count: int) -> Operand:
    """What stands for it as the first of `count` arguments of a builtin."""
    sides, elements = slab.long_sides, slab.elements
    if name == "squeeze" and len(sides) == 2:
        return from_flat(elements.element, sides[0], sides[1], elements.is_logical)
    if name == "reshape" or (len(sides) == count == 1 and name in ("squeeze", *_OF_ONE_RUN)):
        return elements
    raise Uncovered


def fitted(text: KernelText, value: Operand | Slab, sides: list[int]) -> Operand:
    """The value of an assignment as a column or a number, if its long sides are those of the target."""
    if isinstance(value, Slab):
        text.require(value.long_sides == sides)
        return value.elements
    if value.is_scalar:
        return value
    own = [each for each in (value.rows, value.columns) if each != 1]
    text.require(len(own) == len(sides), *map(equal, own, sides))
    return from_flat(value.element, math.prod(sides), 1, value.is_logical)
