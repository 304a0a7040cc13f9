"""Numbers at ticks, as MATLAB writes them. Importing this loads matplotlib."""

import math
from collections.abc import Sequence

from matplotlib.ticker import Formatter

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class PlainNumbers(Formatter):
    """1 and not 1.0, with a common power of ten for very large or very small numbers."""

    def __init__(self, exponent: float | None = None) -> None:
        self.is_automatic, self.exponent, self.decimals = exponent is None, int(exponent or 0), 6

    def set_locs(self, locs: Sequence[float]) -> None:
        low, high = sorted(self.axis.get_view_interval())  # type: ignore[union-attr]
        largest = max((abs(each) for each in locs if low <= each <= high), default=0)
        if self.is_automatic:
            self.exponent = math.floor(math.log10(largest)) if largest >= 2e4 or 0 < largest < 0.01 else 0
        self.decimals = 4 + self.exponent - math.floor(math.log10(high - low or 1))

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.fix_minus(f"{round(x / 10.0**self.exponent, max(self.decimals, 0)) + 0.0:.15g}")

    def get_offset(self) -> str:
        return f"×10{str(self.exponent).translate(_RAISED)}" if self.exponent else ""

    def format_data_short(self, value: float) -> str:
        return f"{value:.5g}"
