"""MATLAB's random numbers. One stream serves them all, apart from NumPy's."""

import copy
import math
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError, require_memory
from nntoolbox.toolbox.session import current_session, own_session
from nntoolbox.values.arrays import Array, as_array, as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.options import as_choice
from nntoolbox.values.streams import NORMAL_GENERATORS, UNIFORM_GENERATORS, Stream
from nntoolbox.values.struct import Struct

__all__ = ["rand", "randi", "randn", "randperm", "rng", "setdemorandstream"]

_MOST_DIMENSIONS = 32


def as_shape(sizes: Sequence[Any]) -> tuple[int, ...]:
    """MATLAB's size arguments: (n) is n by n, and (m, n, ...) and ([m, n, ...]) are as they read."""
    if len(sizes) == 1 and type(sizes[0]) is int:
        sizes = [*sizes, *sizes]
    elif len(sizes) == 1:
        sizes = as_array(sizes[0], "the size").ravel().tolist()
        sizes = sizes * 2 if len(sizes) == 1 else sizes or [0, 0]
    shape = [each if type(each) is int else as_count(max(as_number(each, "a size"), 0), "a size") for each in sizes]
    while len(shape) > 2 and shape[-1] == 1:
        shape.pop()
    shape = [max(each, 0) for each in shape]
    if len(shape) > _MOST_DIMENSIONS:
        raise InvalidValueError(f"the size has {len(shape)} dimensions; for an array like x, give x.shape, not x")
    if (count := math.prod(shape) or max(shape)) > 1 << 20:
        require_memory(count, f"a {size_text(tuple(shape))} array", "One size n means n by n; for a row write (1, n).")
    return tuple(shape)


def _source(arguments: Sequence[Any]) -> tuple[Stream, Sequence[Any]]:
    """The stream of a RandStream that comes first, or else the usual one; and the other arguments."""
    if arguments and isinstance(own := getattr(arguments[0], "stream", None), Stream):
        return own, arguments[1:]
    return current_session().stream, arguments


def _draw(draws: Callable[[int], Array], sizes: Sequence[Any]) -> Any:
    if not sizes or (shape := as_shape(sizes)) == (1, 1):
        return draws(1).item()
    return draws(math.prod(shape)).reshape(shape, order="F")


def as_seed(value: Any) -> int:
    # Scripts pass sum(100*clock) and now, which are not whole.
    number = as_number(value, "the seed")
    if not 0 <= number < 2**32:
        raise InvalidValueError(f"the seed must be from 0 to 2**32 - 1, not {describe(number)}")
    return int(number)


def _legacy_seed(function: str, arguments: Sequence[Any], generators: Sequence[str]) -> tuple[str, int]:
    generator = as_choice(arguments[0], f"the generator of {function}", generators)
    if len(arguments) != 2:
        raise UnsupportedError(f"{function}('{generator}', s) needs a seed; to save the state, use s = rng()")
    return generator, as_seed(arguments[1])


@builtin(effects=["random"])
def rng(seed: Any = None, generator: Any = "twister") -> Struct:
    """rng(seed), rng('default'), rng('shuffle'); s = rng() saves the state, and rng(s) restores it.

    Each form returns the state as it was before the call. Outside the main thread, it seeds that thread alone.

    >>> before = rng(0)
    >>> round(rand(), 4)
    0.8147
    """
    session = current_session() if seed is None else own_session()
    before = session.stream
    as_choice(generator, "the generator", ("twister",))
    if seed is None:
        before = copy.deepcopy(before)
    elif isinstance(seed, Struct):
        if not isinstance(vars(seed).get("State"), Stream):
            raise InvalidTypeError("rng can restore only a state that s = rng() returned")
        session.stream = copy.deepcopy(seed.State)
    elif isinstance(seed, str):
        is_default = as_choice(seed, "the seed", ("default", "shuffle")) == "default"
        session.stream = Stream(0 if is_default else int.from_bytes(os.urandom(4)))
    else:
        session.stream = Stream(as_seed(seed))
    return Struct(Type="Legacy" if before.is_legacy else "twister", Seed=before.seed, State=before)


@builtin
def setdemorandstream(seed: Any) -> None:
    """setdemorandstream(seed): seed the stream, as MATLAB's examples do.

    >>> setdemorandstream(491218382)
    """
    rng(seed)


@builtin(effects=["random"], returns="filled")
def rand(*sizes: Any) -> Any:
    """rand(), rand(n), rand(m, n, ...): uniform in (0, 1). rand('state' | 'seed' | 'twister', s) seeds.

    >>> rand("state", 0)
    >>> round(rand(), 4)
    0.9501
    """
    if sizes and isinstance(sizes[0], str):
        return own_session().stream.seed_uniform(*_legacy_seed("rand", sizes, list(UNIFORM_GENERATORS)))
    stream, rest = _source(sizes)
    return _draw(stream.uniform, rest)


@builtin(effects=["random"], returns="filled")
def randn(*sizes: Any) -> Any:
    """randn(), randn(n), randn(m, n, ...): standard normal. randn('state' | 'seed', s) seeds.

    >>> round(randn(), 4)
    0.5377
    """
    if sizes and isinstance(sizes[0], str):
        return own_session().stream.seed_normal(*_legacy_seed("randn", sizes, list(NORMAL_GENERATORS)))
    stream, rest = _source(sizes)
    return _draw(stream.normal, rest)


@builtin(effects=["random"])
def randi(limits: Any, *sizes: Any) -> Any:
    """randi(imax, m, n) or randi([imin, imax], m, n): whole numbers, both ends included.

    >>> randi(10, 1, 3)
    array([[ 9., 10.,  2.]])
    """
    stream, rest = _source((limits, *sizes))
    ends = as_array(rest[0] if rest else [], "the limits").ravel().tolist()
    low, high = [1.0, *ends][-2:] if len(ends) in (1, 2) else (np.nan, np.nan)
    if not (low <= high and low.is_integer() and high.is_integer()):
        raise InvalidValueError(f"randi needs imax or [imin, imax] in whole numbers, not {ends}")
    return _draw(lambda count: np.floor(stream.uniform(count) * (high - low + 1)) + low, rest[1:])


@builtin(effects=["random"], returns="doubles")
def randperm(n: Any, k: Any = None, *more: Any) -> Array:
    """randperm(n) or randperm(n, k): 1 to n in random order, or the first k of them. See `ix`.

    >>> randperm(6)
    array([6., 3., 5., 1., 2., 4.])
    """
    stream, rest = _source((n, *more) if k is None else (n, k, *more))
    if len(rest) not in (1, 2):
        raise InvalidTypeError("call randperm(n) or randperm(n, k)")
    count, wanted = as_count(rest[0], "n"), as_count(rest[-1], "k")
    if wanted > count:
        raise InvalidValueError(f"k can be at most n, which is {count}, not {wanted}")
    require_memory(3 * count, f"randperm({count})", "Use randi.")
    return np.asarray(stream.permutation(count)[:wanted] + 1, float)
