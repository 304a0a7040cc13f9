"""The colon operator as NumPy's ranges and Python's."""

import numpy as np

from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.language.ranges import colon
from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.kinds import NEGATIVE, ROW, SCALAR
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression
from nntoolbox.porting.readable.forms import ONE_D, SINGLE
from nntoolbox.porting.readable.last_bits import may_be_rounded
from nntoolbox.porting.readable.variables import VariableWriter
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.code import ADD, MULTIPLY, Code

_LONGEST_CHECKED_RANGE = 10**6


class Ranges:
    def __init__(self, writer: VariableWriter) -> None:
        self.writer, self.kinds = writer, writer.kinds

    def row(self, value: tree.Range) -> Code | None:
        writer, limits = self.writer, value.limits
        form = ONE_D | (SINGLE if self.kinds.of(value).shape & SCALAR else 0)
        if not all(self.kinds.of(each).is_number for each in limits):
            return None
        if counts := self.arguments(limits):
            is_literal = rules.literal(limits[0]) is not None
            arguments = [f"{counts[0]}.0", *counts[1:]] if is_literal else [*counts, "dtype=float"]
            return writer.np("arange", *arguments, form=form)
        numbers = [number for each in limits if (number := rules.literal(each)) is not None]
        exact = self._fractional_range(*numbers) if len(numbers) == len(limits) == 3 else None
        return exact or (self._rounded(value, numbers, form) if len(limits) == 3 else None)

    def _may_round(self, value: Expression) -> bool:
        writer = self.writer
        if not (writer.module.may_round and writer.here in writer.module.reached and writer.is_pure(value)):
            return False
        if value not in writer.module.rounded:
            writer.module.rounded[value] = may_be_rounded(value, writer)
        return writer.module.rounded[value]

    def spaced(self, call: Expression, arguments: list[Expression]) -> Code | None:
        """`linspace`, whose last bits may not be NumPy's."""
        writer, numbers = self.writer, [rules.literal(each) for each in arguments]
        if len(arguments) != 3 or not all(self.kinds.of(each).is_number for each in arguments):
            return None
        if self.kinds.of(call).shape != ROW or not writer.is_whole(arguments[2]):
            return None
        match numbers:
            case [float(first), float(last), float(count)] if 1 < count < _LONGEST_CHECKED_RANGE:
                is_exact = np.array_equal(
                    np.linspace(first, last, int(count)), np.ravel(function_named("linspace")(first, last, count))
                )
            case _:
                is_exact = False
        if not is_exact and not self._may_round(call):
            return None
        return writer.np("linspace", *map(writer.text, arguments[:2]), writer.count(arguments[2]).text, form=ONE_D)

    def _rounded(self, value: tree.Range, numbers: list[float], form: int) -> Code | None:
        """MATLAB counts from both ends, so NumPy's numbers may differ in their last bit."""
        writer = self.writer
        if writer.events(value.limits[1]) & seen.ZERO or not self._may_round(value):
            return None
        first, step, last = map(writer.code, value.limits)
        if len(numbers) == 3 and (wanted := np.ravel(colon(*numbers))).size > 1 and wanted[-1] == numbers[2]:
            return writer.np("linspace", first.text, last.text, str(wanted.size), form=ONE_D)
        beyond = (
            last.text
            if len(numbers) == 3 and wanted.size > 1
            else f"{last.within(ADD)} + {step.within(MULTIPLY)} / 1e6"
        )
        return writer.np("arange", first.text, beyond, step.text, form=form)

    def arguments(self, limits: list[Expression], shift: int = 0) -> list[str] | None:
        """Those of Python's `range`, if the limits are such that it gives the same numbers, plus `shift`."""
        writer = self.writer
        step = rules.literal(limits[1]) if len(limits) == 3 else 1
        is_endless = writer.events(limits[-1]) & seen.HUGE or (
            self.kinds.callee(limits[-1]) and not writer.was_seen(limits[-1]) and not writer.is_int(limits[-1])
        )
        if (
            not all(map(writer.is_whole, limits[:-1]))
            or not self.kinds.of(limits[-1]).is_number
            or is_endless
            or step == 0
        ):
            return None
        if (step is None and self.kinds.of(limits[1]).marks & NEGATIVE) or (
            (step or 1) < 0 and not writer.is_whole(limits[-1])
        ):
            return None
        first, last = (
            writer.count(limits[0]).plus(shift),
            writer.count(limits[-1]).plus(shift + (-1 if (step or 1) < 0 else 1)),
        )
        return [first.text, last.text] + ([] if step == 1 else [writer.count(limits[1]).text])

    def _fractional_range(self, first: float, step: float, last: float) -> Code | None:
        """A long training magnifies the last bit of its inputs, so only a spelling that gives the same bits will do."""
        if not step or not 0 < (last - first) / step < _LONGEST_CHECKED_RANGE:
            return None
        wanted = np.ravel(colon(first, step, last))
        start, size, number = round(first / step), len(wanted), literals.number
        whole = self.writer.np("arange", *([str(size)] if start == 0 else [str(start), str(start + size)])).text
        counted = np.arange(start, start + size)
        if size > 1 and np.array_equal(np.linspace(first, last, size), wanted):
            return self.writer.np("linspace", number(first), number(last), str(size), form=ONE_D)
        if size > 1 and np.array_equal(counted * step, wanted):
            return Code(f"{whole} * {step!r}", MULTIPLY, ONE_D)
        if size > 1 and round(1 / step) and np.array_equal(counted / round(1 / step), wanted):
            return Code(f"{whole} / {round(1 / step)}", MULTIPLY, ONE_D)
        return None
