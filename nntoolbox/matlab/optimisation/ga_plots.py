"""Further plot functions of ga. Each draws the last generation, when the search ends."""

from typing import Any

from nntoolbox.matlab.graphics.charts import bar
from nntoolbox.matlab.graphics.histograms import hist
from nntoolbox.matlab.graphics.labels import title, xlabel, ylabel
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.values.builtin import builtin
from nntoolbox.values.struct import Struct

__all__ = ["gaplotscorediversity", "gaplotscores"]


def _label(heading: str, x: str, y: str) -> None:
    title(heading)
    xlabel(x)
    ylabel(y)


@builtin(effects=["figures"])
def gaplotscores(options: Any, state: Any, flag: Any) -> None:
    """optimoptions('ga', 'PlotFcn', @gaplotscores): each member's score."""
    figure()
    bar(Struct(state).Score)
    _label("Fitness of each individual", "Individual", "Score")


@builtin(effects=["figures"])
def gaplotscorediversity(options: Any, state: Any, flag: Any) -> None:
    """optimoptions('ga', 'PlotFcn', @gaplotscorediversity): a histogram of the scores."""
    figure()
    hist(Struct(state).Score, nargout=0)
    _label("Score histogram", "Score", "Number of individuals")
