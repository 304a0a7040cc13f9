"""`train`: from a call to a problem for the engine, and from its history to `tr` and the log."""

from nntoolbox.toolbox.training.named import (
    trainangle,
    trainanneal,
    trainbfg,
    trainbold,
    trainbr,
    traincgb,
    traincgf,
    traincgp,
    traindbd,
    traindecay,
    traingd,
    traingda,
    traingdm,
    traingdx,
    trainoss,
    trainrp,
    trainscg,
)
from nntoolbox.toolbox.training.run import train

__all__ = [
    "train",
    "trainangle",
    "trainanneal",
    "trainbfg",
    "trainbold",
    "trainbr",
    "traincgb",
    "traincgf",
    "traincgp",
    "traindbd",
    "traindecay",
    "traingd",
    "traingda",
    "traingdm",
    "traingdx",
    "trainoss",
    "trainrp",
    "trainscg",
]
