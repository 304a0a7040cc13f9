"""A network as stand-alone code."""

from nntoolbox.export.genfunction import genFunction

__all__ = ["genFunction"]
