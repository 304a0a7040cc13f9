"""Descriptive statistics, distributions, tests and sampling."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.statistics.binning import *
from nntoolbox.matlab.statistics.cleaning import *
from nntoolbox.matlab.statistics.correlation import *
from nntoolbox.matlab.statistics.descriptive import *
from nntoolbox.matlab.statistics.distribution_objects import *
from nntoolbox.matlab.statistics.distributions import *
from nntoolbox.matlab.statistics.estimates import *
from nntoolbox.matlab.statistics.experiments import *
from nntoolbox.matlab.statistics.fuzzy_steps import *
from nntoolbox.matlab.statistics.grouping import *
from nntoolbox.matlab.statistics.hypothesis_tests import *
from nntoolbox.matlab.statistics.multivariate import *
from nntoolbox.matlab.statistics.outliers import *
from nntoolbox.matlab.statistics.partitions import *
from nntoolbox.matlab.statistics.sampling import *
from nntoolbox.matlab.statistics.series_tests import *
from nntoolbox.matlab.statistics.smoothing import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
