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

__all__ = ["cascadeforwardnet", "feedforwardnet", "fitnet", "newcf", "newff", "newfit", "newpr", "patternnet"]
