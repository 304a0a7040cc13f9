"""The facade: MATLAB's names, call forms, eras and log text. The mathematics is in `engine`."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.families import *
from nntoolbox.toolbox.functions import *
from nntoolbox.toolbox.net import *
from nntoolbox.toolbox.pre1998 import *
from nntoolbox.toolbox.samples import *
from nntoolbox.toolbox.series import *
from nntoolbox.toolbox.session import *
from nntoolbox.toolbox.training import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
