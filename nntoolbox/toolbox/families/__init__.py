"""Constructors, by family. Each only fills in the one network description."""

from nntoolbox.toolbox.families.feedforward import (
    cascadeforwardnet,
    feedforwardnet,
    fitnet,
    newcf,
    newff,
    newfit,
    newpr,
    patternnet,
)
from nntoolbox.toolbox.families.radial import newgrnn, newpnn, newrb, newrbe

__all__ = [
    "cascadeforwardnet",
    "feedforwardnet",
    "fitnet",
    "newcf",
    "newff",
    "newfit",
    "newgrnn",
    "newpnn",
    "newpr",
    "newrb",
    "newrbe",
    "patternnet",
]
