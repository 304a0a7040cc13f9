"""Moved to `simulator`."""

from nntoolbox.engine.simulator import Simulator as Simulator
