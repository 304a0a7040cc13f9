"""Norms, inverses and factorizations."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.linear_algebra.factorizations import *
from nntoolbox.matlab.linear_algebra.matrix_functions import *
from nntoolbox.matlab.linear_algebra.special_matrices import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
