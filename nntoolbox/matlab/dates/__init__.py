"""Dates and times."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.dates.date_parts import *
from nntoolbox.matlab.dates.datetime_arrays import *
from nntoolbox.matlab.dates.durations import *
from nntoolbox.matlab.dates.serial_dates import *
from nntoolbox.matlab.dates.timetables import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
