"""Filters and transforms."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.signals.denoising import *
from nntoolbox.matlab.signals.filter_design import *
from nntoolbox.matlab.signals.filtering import *
from nntoolbox.matlab.signals.fourier import *
from nntoolbox.matlab.signals.redundant_wavelets import *
from nntoolbox.matlab.signals.resampling import *
from nntoolbox.matlab.signals.spectra import *
from nntoolbox.matlab.signals.wavelet_packets import *
from nntoolbox.matlab.signals.wavelets import *
from nntoolbox.matlab.signals.wdenoise import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
