"""Base MATLAB, for ported scripts and for use by hand."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.characters import *
from nntoolbox.matlab.containers import *
from nntoolbox.matlab.environment import *
from nntoolbox.matlab.files import *
from nntoolbox.matlab.graphics import *
from nntoolbox.matlab.images import *
from nntoolbox.matlab.language import *
from nntoolbox.matlab.numeric import *

if not TYPE_CHECKING:  # mypy cannot follow `+=`, and would see none of these names.
    from nntoolbox.matlab import characters, containers, environment, files, graphics, images, language, numeric

    __all__ = []
    __all__ += containers.__all__
    __all__ += files.__all__
    __all__ += graphics.__all__
    __all__ += images.__all__
    __all__ += language.__all__
    __all__ += numeric.__all__
    __all__ += environment.__all__
    __all__ += characters.__all__
