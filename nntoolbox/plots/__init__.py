"""The toolbox's figures, in matplotlib."""

from nntoolbox.plots.classification import plotconfusion, plotroc
from nntoolbox.plots.diagram import view
from nntoolbox.plots.fit_plots import ploterrhist, plotfit, plotregression
from nntoolbox.plots.hinton import hintonw, hintonwb, plotwb
from nntoolbox.plots.learnt_weights import plotsm, plotWeights
from nntoolbox.plots.som import plotsomhits, plotsomnc, plotsomnd, plotsomplanes, plotsompos, plotsomtop
from nntoolbox.plots.surface import errsurf, plotep, plotes
from nntoolbox.plots.time_series_plots import ploterrcorr, plotinerrcorr, plotresponse
from nntoolbox.plots.training_plots import live_curve, plotperf, plotperform, plottrainstate
from nntoolbox.plots.vectors import plotchar, ploterr, plotpc, plotpv, plotsom, plotv, plotvec, postreg
from nntoolbox.toolbox.training.train import Watcher

watchers = [Watcher(("showPlot",), live_curve)]
__all__ = [
    "errsurf",
    "hintonw",
    "hintonwb",
    "plotWeights",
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
    "plotsm",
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
