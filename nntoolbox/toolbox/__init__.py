"""The facade: MATLAB's names, call forms, eras and log text. The mathematics is in `engine`."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.dynamic import *
from nntoolbox.toolbox.families import *
from nntoolbox.toolbox.functions import *
from nntoolbox.toolbox.learning import *
from nntoolbox.toolbox.net import *
from nntoolbox.toolbox.pre1998 import *
from nntoolbox.toolbox.samples import *
from nntoolbox.toolbox.session import emulate as emulate
from nntoolbox.toolbox.training import *

if not TYPE_CHECKING:  # mypy cannot follow `+=`, and would see none of these names.
    from nntoolbox.toolbox import dynamic, families, functions, learning, net, pre1998, samples, training

    __all__ = ["emulate"]
    __all__ += net.__all__
    __all__ += training.__all__
    __all__ += families.__all__
    __all__ += dynamic.__all__
    __all__ += learning.__all__
    __all__ += functions.__all__
    __all__ += pre1998.__all__
    __all__ += samples.__all__
