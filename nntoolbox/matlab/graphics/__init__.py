"""Figures and their handles, on matplotlib. These read MATLAB's call forms; plots/scene holds and paints."""

# ruff: noqa: F403
from typing import TYPE_CHECKING

from nntoolbox.matlab.graphics.access import *
from nntoolbox.matlab.graphics.access import delete_handles as delete_handles
from nntoolbox.matlab.graphics.charts import *
from nntoolbox.matlab.graphics.controls import *
from nntoolbox.matlab.graphics.curves import *
from nntoolbox.matlab.graphics.diagnostics import *
from nntoolbox.matlab.graphics.formulas import *
from nntoolbox.matlab.graphics.labels import *
from nntoolbox.matlab.graphics.output import *
from nntoolbox.matlab.graphics.output import finish_figures as finish_figures
from nntoolbox.matlab.graphics.output import keep_figures as keep_figures
from nntoolbox.matlab.graphics.pictures import *
from nntoolbox.matlab.graphics.rulers import *
from nntoolbox.matlab.graphics.statistics import *
from nntoolbox.matlab.graphics.surfaces import *
from nntoolbox.matlab.graphics.windows import *
from nntoolbox.plots.scene.objects import live_handle as live_handle

if not TYPE_CHECKING:  # mypy cannot follow `+=`, and would see none of these names.
    from nntoolbox.matlab.graphics import (
        access,
        charts,
        controls,
        curves,
        diagnostics,
        formulas,
        labels,
        output,
        pictures,
        rulers,
        statistics,
        surfaces,
        windows,
    )

    __all__ = []
    __all__ += access.__all__
    __all__ += charts.__all__
    __all__ += controls.__all__
    __all__ += curves.__all__
    __all__ += diagnostics.__all__
    __all__ += formulas.__all__
    __all__ += labels.__all__
    __all__ += output.__all__
    __all__ += pictures.__all__
    __all__ += rulers.__all__
    __all__ += statistics.__all__
    __all__ += surfaces.__all__
    __all__ += windows.__all__
