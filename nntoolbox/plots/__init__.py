"""The toolbox's figures, in matplotlib."""

from nntoolbox.plots.classes import plotconfusion, plotroc
from nntoolbox.plots.diagram import view
from nntoolbox.plots.fitting import ploterrhist, plotfit, plotregression
from nntoolbox.plots.maps import plotsomhits, plotsomnc, plotsomnd, plotsomplanes, plotsompos, plotsomtop
from nntoolbox.plots.sequences import ploterrcorr, plotinerrcorr, plotresponse
from nntoolbox.plots.surface import errsurf, plotep, plotes
from nntoolbox.plots.training import live_curve, plotperf, plotperform, plottrainstate
from nntoolbox.plots.vectors import plotchar, ploterr, plotpc, plotpv, plotsom, plotv, plotvec, postreg
from nntoolbox.plots.weights import hintonw, hintonwb, plotwb
from nntoolbox.toolbox.training.run import Watcher

watchers = [Watcher(("showPlot",), live_curve)]
__all__ = [
    "errsurf",
    "hintonw",
    "hintonwb",
    "plotchar",
    "plotconfusion",
    "plotep",
    "ploterr",
    "ploterrcorr",
    "ploterrhist",
    "plotes",
    "plotfit",
    "plotinerrcorr",
    "plotpc",
    "plotperf",
    "plotperform",
    "plotpv",
    "plotregression",
    "plotresponse",
    "plotroc",
    "plotsom",
    "plotsomhits",
    "plotsomnc",
    "plotsomnd",
    "plotsomplanes",
    "plotsompos",
    "plotsomtop",
    "plottrainstate",
    "plotv",
    "plotvec",
    "plotwb",
    "postreg",
    "view",
]
