"""The facade: MATLAB's names, call forms, eras and log text. The mathematics is in `engine`."""

from nntoolbox.toolbox import dynamic, families, functions, learning, net, pre1998, samples, training
from nntoolbox.toolbox.dynamic import *
from nntoolbox.toolbox.families import *
from nntoolbox.toolbox.functions import *
from nntoolbox.toolbox.learning import *
from nntoolbox.toolbox.net import *
from nntoolbox.toolbox.pre1998 import *
from nntoolbox.toolbox.samples import *
from nntoolbox.toolbox.session import emulate
from nntoolbox.toolbox.training import *

__all__ = ["emulate"]
__all__ += net.__all__
__all__ += training.__all__
__all__ += families.__all__
__all__ += dynamic.__all__
__all__ += learning.__all__
__all__ += functions.__all__
__all__ += pre1998.__all__
__all__ += samples.__all__
