"""The facade: MATLAB's names, call forms, eras and log text. The mathematics is in `engine`."""

from nntoolbox.toolbox import families, functions, net, training
from nntoolbox.toolbox.families import *
from nntoolbox.toolbox.functions import *
from nntoolbox.toolbox.net import *
from nntoolbox.toolbox.session import emulate
from nntoolbox.toolbox.training import *

__all__ = ["emulate"]
__all__ += net.__all__
__all__ += training.__all__
__all__ += families.__all__
__all__ += functions.__all__
