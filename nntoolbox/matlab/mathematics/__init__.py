"""Elementary and special functions, polynomials, interpolation and calculus."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.mathematics.angles_and_ratios import *
from nntoolbox.matlab.mathematics.calculus import *
from nntoolbox.matlab.mathematics.coordinates import *
from nntoolbox.matlab.mathematics.differential_equations import *
from nntoolbox.matlab.mathematics.elementary import *
from nntoolbox.matlab.mathematics.fields import *
from nntoolbox.matlab.mathematics.integers import *
from nntoolbox.matlab.mathematics.interpolants import *
from nntoolbox.matlab.mathematics.interpolation import *
from nntoolbox.matlab.mathematics.polynomials import *
from nntoolbox.matlab.mathematics.real_functions import *
from nntoolbox.matlab.mathematics.solver_options import *
from nntoolbox.matlab.mathematics.special import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
