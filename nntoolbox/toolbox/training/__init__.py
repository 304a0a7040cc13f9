"""`train`: from a call to a problem for the engine, and from its history to `tr` and the log."""

from nntoolbox.toolbox.training.named import (
    trainbfg,
    trainbr,
    traincgb,
    traincgf,
    traincgp,
    traingd,
    traingda,
    traingdm,
    traingdx,
    trainlm,
    trainoss,
    trainrp,
    trainscg,
)
from nntoolbox.toolbox.training.run import train

__all__ = [
    "train",
    "trainbfg",
    "trainbr",
    "traincgb",
    "traincgf",
    "traincgp",
    "traingd",
    "traingda",
    "traingdm",
    "traingdx",
    "trainlm",
    "trainoss",
    "trainrp",
    "trainscg",
]
