"""Dates and times."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.dates.serial_dates import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
