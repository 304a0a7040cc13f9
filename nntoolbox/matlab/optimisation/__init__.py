"""Solvers, and searches by a population."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.optimisation.annealing import *
from nntoolbox.matlab.optimisation.curve_fits import *
from nntoolbox.matlab.optimisation.ga_operators import *
from nntoolbox.matlab.optimisation.ga_plots import *
from nntoolbox.matlab.optimisation.genetic import *
from nntoolbox.matlab.optimisation.pareto import *
from nntoolbox.matlab.optimisation.search_options import *
from nntoolbox.matlab.optimisation.solvers import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
