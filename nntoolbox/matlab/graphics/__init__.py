"""Figures and their handles, on matplotlib. These read MATLAB's call forms; plots/scene holds and paints."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.graphics.boxplots import *
from nntoolbox.matlab.graphics.charts import *
from nntoolbox.matlab.graphics.controls import *
from nntoolbox.matlab.graphics.curves import *
from nntoolbox.matlab.graphics.diagnostics import *
from nntoolbox.matlab.graphics.formulas import *
from nntoolbox.matlab.graphics.get_set import *
from nntoolbox.matlab.graphics.grouped_plots import *
from nntoolbox.matlab.graphics.heatmaps import *
from nntoolbox.matlab.graphics.histograms import *
from nntoolbox.matlab.graphics.imshow import *
from nntoolbox.matlab.graphics.labels import *
from nntoolbox.matlab.graphics.movies import *
from nntoolbox.matlab.graphics.rulers import *
from nntoolbox.matlab.graphics.saveas import *
from nntoolbox.matlab.graphics.statistical_plots import *
from nntoolbox.matlab.graphics.subplots import *
from nntoolbox.matlab.graphics.surfaces import *
from nntoolbox.matlab.graphics.uitable import *
from nntoolbox.matlab.graphics.vector_plots import *
from nntoolbox.matlab.graphics.windows import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
