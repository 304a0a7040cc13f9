"""Moved to net_outputs.py."""

from nntoolbox.toolbox.net.net_outputs import simulate as simulate
