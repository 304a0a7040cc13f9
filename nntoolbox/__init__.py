"""MATLAB's shallow Neural Network Toolbox for Python. Start with `from nntoolbox import *`."""

from nntoolbox import toolbox, values
from nntoolbox.errors import NNToolboxError, NNToolboxWarning, TrainingInterrupted
from nntoolbox.toolbox import *
from nntoolbox.values import *

__version__ = "0.1.0"
__all__ = ["NNToolboxError", "NNToolboxWarning", "TrainingInterrupted"]
__all__ += values.__all__
__all__ += toolbox.__all__
