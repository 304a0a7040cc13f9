"""MATLAB's values: cells, structs, arrays, output counts, number formats and random streams."""

from nntoolbox.values.arrays import ix, reshape
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct

__all__ = ["Cell", "Struct", "ix", "reshape"]
