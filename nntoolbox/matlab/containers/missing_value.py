"""`missing`."""

import math

from nntoolbox.values.builtin import builtin

__all__ = ["missing"]


class Missing(float):
    """A NaN that strings, categories, dates and durations each take for their own missing value."""

    matlab_class = "missing"
    shape = (1, 1)


@builtin
def missing() -> Missing:
    """missing: NaN among numbers, <missing> among strings, <undefined> among categories and NaT among dates."""
    return Missing(math.nan)
