"""Time series and other network data in cells."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.series.arithmetic import *
from nntoolbox.toolbox.series.catsamples import *
from nntoolbox.toolbox.series.conversions import *
from nntoolbox.toolbox.series.data_sizes import *
from nntoolbox.toolbox.series.preparets import *
from nntoolbox.toolbox.series.selections import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
