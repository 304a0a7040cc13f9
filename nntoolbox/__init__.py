"""MATLAB's shallow Neural Network Toolbox for Python. Start with `from nntoolbox import *`."""

from nntoolbox import matfile, plots, toolbox, values
from nntoolbox.errors import NNToolboxError, NNToolboxWarning, TrainingInterrupted
from nntoolbox.matfile import *
from nntoolbox.plots import *
from nntoolbox.toolbox import *
from nntoolbox.toolbox.training.run import WATCHERS
from nntoolbox.values import *

__version__ = "0.1.0"
__all__ = ["NNToolboxError", "NNToolboxWarning", "TrainingInterrupted"]
__all__ += values.__all__
__all__ += toolbox.__all__
__all__ += matfile.__all__
__all__ += plots.__all__

# Checkpoints and the live plot belong to layers above `train`, so they are handed in from here.
WATCHERS.extend(matfile.watchers + plots.watchers)
