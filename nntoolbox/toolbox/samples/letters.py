"""The capital letters on a grid 5 wide and 7 high."""

import numpy as np

from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin

__all__ = ["prprob"]

_A_TO_M = """
..#.. ####. .###. ####. ##### ##### .###. #...# .###. ..### #...# #.... #...#
.#.#. #...# #...# #...# #.... #.... #...# #...# ..#.. ...#. #..#. #.... ##.##
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#. #.#.. #.... #.#.#
#...# ####. #.... #...# ####. ####. #.### ##### ..#.. ...#. ##... #.... #.#.#
##### #...# #.... #...# #.... #.... #...# #...# ..#.. ...#. #.#.. #.... #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #..#. #..#. #.... #...#
#...# ####. .###. ####. ##### #.... .###. #...# .###. .##.. #...# ##### #...#
"""
_N_TO_Z = """
#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
#.#.# #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
#..## #...# #.... #.#.# #.#.. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#...
#..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
"""


@builtin(outputs="several")
def prprob() -> tuple[Array, Array]:
    """[alphabet, targets] = prprob: the 26 capital letters, for character recognition.

    Each is 5 pixels wide and 7 high. reshape(alphabet(:, k), 5, 7)' is the picture of letter k.

    Returns
    -------
    alphabet : 35-by-26 matrix
        A column of ones and zeros for each letter, read row by row.
    targets : 26-by-26 identity matrix

    Notes
    -----
    The shapes are our own drawing, so results differ from those with MATLAB's letters.

    See Also
    --------
    newff, patternnet, compet

    Examples
    --------
    >>> [alphabet, targets] = prprob()
    >>> alphabet.shape, targets.shape
    ((35, 26), (26, 26))
    """
    sheets = [zip(*(line.split() for line in sheet.strip().splitlines())) for sheet in (_A_TO_M, _N_TO_Z)]
    letters = [[pixel == "#" for pixel in "".join(rows)] for sheet in sheets for rows in sheet]
    return np.array(letters, float).T.copy(), np.eye(26)
