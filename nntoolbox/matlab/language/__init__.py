"""MATLAB's operators, brackets, errors, display and workspace. `syntax` has what only ported code calls."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.language.concatenation import *
from nntoolbox.matlab.language.control import *
from nntoolbox.matlab.language.display import *
from nntoolbox.matlab.language.elementwise import *
from nntoolbox.matlab.language.exceptions import *
from nntoolbox.matlab.language.function_handles import *
from nntoolbox.matlab.language.matrix_operators import *
from nntoolbox.matlab.language.ranges import *
from nntoolbox.matlab.language.workspace import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
