"""randperm: whole permutations, and samples drawn without replacement."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.functions.randomness import SURELY_FITS, stream_and_rest
from nntoolbox.values.arrays import Array, as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.rounding import FLINTMAX
from nntoolbox.values.streams import Stream

__all__ = ["randperm"]

_LONG_SKIP = 32  # From here on, it is quicker to estimate a skip than to count it out.


def _skip(left: int, wanted: int, chance: float) -> int:
    """How many of the `left` items to pass over before the next of the `wanted` ones (Vitter 1984, method A).

    It is the most that are all passed over with a probability above `chance`.
    """
    skip, passed = 0, 1.0
    if left > _LONG_SKIP * wanted:  # Start from a bound that is rarely more than 2 below the answer.
        skip = max(int(-(left - wanted + 1) * math.expm1(math.log(chance) / wanted)) - 1, 0)
        passed = float(np.prod(1 - max(skip, wanted) / (left - np.arange(float(min(skip, wanted))))))
    while (passed := passed * (left - skip - wanted) / (left - skip)) > chance:
        skip += 1
    return skip


def _sample(stream: Stream, count: int, wanted: int) -> list[int]:
    """Items are chosen in rising order with one draw each, and a second draw gives each its place."""
    chosen: list[int] = []
    item = 0
    for done, (for_item, for_place) in enumerate(stream.uniform(2 * wanted).reshape(-1, 2).tolist()):
        item += _skip(count - item, wanted - done, 1 - for_item) + 1
        place = int(for_place * (done + 1))
        chosen.append(item)
        chosen[place], chosen[done] = item, chosen[place]
    return chosen


@builtin(effects=["random"], returns="doubles", sign="positive")
def randperm(n: Any, k: Any = None, *more: Any) -> Array:
    """p = randperm(n) or randperm(n, k): the numbers 1 to n in random order, or k of them with none repeated.

    randperm(n) sorts n draws of rand. randperm(n, k) takes two draws for each number, and is not the start of
    randperm(n). randperm(stream, ...) draws from a RandStream.

    Parameters
    ----------
    n : whole number
    k : whole number from 0 to n

    Returns
    -------
    p : row

    Notes
    -----
    The numbers of randperm(n, k) are confirmed by one published example. Where k is far below n, MATLAB's may differ.

    See Also
    --------
    randi, dividerand, rng, ix

    Examples
    --------
    >>> randperm(6)
    array([6., 3., 5., 1., 2., 4.])
    """
    stream, rest = stream_and_rest((n, *more) if k is None else (n, k, *more))
    if len(rest) not in (1, 2):
        raise InvalidTypeError("call randperm(n) or randperm(n, k)")
    count, wanted = as_count(rest[0], "n"), as_count(rest[-1], "k")
    if wanted > count:
        raise InvalidValueError(f"k can be at most n, which is {count}, not {wanted}")
    if count > FLINTMAX:
        raise InvalidValueError(f"n can be at most 2^53, beyond which doubles skip whole numbers, not {count}")
    if wanted > SURELY_FITS:
        require_memory((3 if len(rest) == 1 else 20) * wanted, f"a permutation of {wanted:,} numbers", "Use randi.")
    return np.asarray(stream.permutation(count) + 1 if len(rest) == 1 else _sample(stream, count, wanted), float)
