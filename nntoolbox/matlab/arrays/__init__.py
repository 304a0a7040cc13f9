"""Making, asking about, rearranging, sorting and summing arrays of any class."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.arrays.extremes import *
from nntoolbox.matlab.arrays.new_arrays import *
from nntoolbox.matlab.arrays.numeric_classes import *
from nntoolbox.matlab.arrays.predicates import *
from nntoolbox.matlab.arrays.rearranging import *
from nntoolbox.matlab.arrays.reductions import *
from nntoolbox.matlab.arrays.sets import *
from nntoolbox.matlab.arrays.sorting import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
