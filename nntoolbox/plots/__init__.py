"""The toolbox's figures, in matplotlib."""

from nntoolbox.plots.classes import plotconfusion, plotroc
from nntoolbox.plots.fitting import ploterrhist, plotfit, plotregression
from nntoolbox.plots.training import live_curve, plotperf, plotperform, plottrainstate
from nntoolbox.toolbox.training.run import Watcher

watchers = [Watcher(("showPlot",), live_curve)]
__all__ = [
    "plotconfusion",
    "ploterrhist",
    "plotfit",
    "plotperf",
    "plotperform",
    "plotregression",
    "plotroc",
    "plottrainstate",
]
