"""A network as stand-alone code."""

from nntoolbox.export.genfunction import generateFunction, genFunction

__all__ = ["genFunction", "generateFunction"]
