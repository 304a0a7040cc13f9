"""MATLAB's random numbers. One stream serves them all, apart from NumPy's."""

import copy
import math
import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.runtime.advice import advise, spelled
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.session import current_session, own_session
from nntoolbox.values.arrays import Array, as_array, as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.streams import NORMAL_GENERATORS, UNIFORM_GENERATORS, Stream
from nntoolbox.values.struct import Struct

__all__ = ["rand", "randi", "randn", "rng", "setdemorandstream"]

_MOST_DIMENSIONS = 32
SURELY_FITS = 1 << 20  # Elements, below which the memory is not checked.
_FLOAT_CLASSES = {"double": np.float64, "single": np.float32}
_WHOLE_CLASSES = {
    **_FLOAT_CLASSES,
    "logical": np.bool_,
    **{name: np.dtype(name).type for name in ("int8", "uint8", "int16", "uint16", "int32", "uint32")},
}
# rng's names for the old generators: the one behind rand, and the one behind randn.
_LEGACY_GENERATORS = {"v4": ("seed", "seed"), "v5uniform": ("state", ""), "v5normal": ("", "state")}
_OTHER_GENERATORS = ("simdTwister", "combRecursive", "multFibonacci", "philox", "threefry")
_GENERATORS = ("twister", *_LEGACY_GENERATORS, *_OTHER_GENERATORS)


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
        size = spelled(matlab="size(x)", python="x.shape")
        raise InvalidValueError(f"the size has {len(shape)} dimensions; for an array like x, give {size}, not x")
    if (count := math.prod(shape) or max(shape)) > SURELY_FITS:
        require_memory(count, f"a {size_text(tuple(shape))} array", "One size n means n by n; for a row write (1, n).")
    return tuple(shape)


def _is_one(sizes: Sequence[Any]) -> bool:
    """Whether the sizes plainly ask for one number, as loops do on every pass."""
    return not sizes or (len(sizes) < 3 and type(sizes[0]) is type(sizes[-1]) is int and sizes[0] == sizes[-1] == 1)


def stream_and_rest(arguments: Sequence[Any]) -> tuple[Stream, Sequence[Any]]:
    """The stream of a RandStream that comes first, or else the usual one; and the other arguments."""
    if arguments and isinstance(own := getattr(arguments[0], "stream", None), Stream):
        return own, arguments[1:]
    return current_session().stream, arguments


def _class_asked(arguments: Sequence[Any], classes: Mapping[str, Any]) -> tuple[Sequence[Any], Any, bool]:
    """The sizes, the NumPy type that a trailing 'single' or 'like', p asks for, and whether p is complex."""
    if len(arguments) > 1 and isinstance(arguments[-2], str):
        as_choice(arguments[-2], "the option", ("like",))
        name = as_choice(class_name(arguments[-1]), "the class", classes)
        return arguments[:-2], classes[name], as_2d(arguments[-1]).dtype.kind == "c"
    if arguments and isinstance(arguments[-1], str):
        return arguments[:-1], classes[as_choice(arguments[-1], "the class", classes)], False
    return arguments, np.float64, False


def _draw(draws: Callable[[int], Array], sizes: Sequence[Any], kind: Any, is_complex: bool) -> Any:
    shape = as_shape(sizes) if sizes else (1, 1)
    count = math.prod(shape)
    if kind is np.float64 and not is_complex:
        return draws(1).item() if count == 1 else draws(count).reshape(shape, order="F")
    if is_complex:
        parts = draws(2 * count).astype(kind)
        return simplify((parts[::2] + 1j * parts[1::2]).reshape(shape, order="F"))
    return simplify(draws(count).astype(kind).reshape(shape, order="F"))


def as_seed(value: Any) -> int:
    # Scripts pass sum(100*clock) and now, which are not whole.
    number = as_number(value, "the seed")
    if not 0 <= number < 2**32:
        raise InvalidValueError(f"the seed must be from 0 to 2**32 - 1, not {describe(number)}")
    return int(number)


def _asks_for_generator(arguments: Sequence[Any]) -> bool:
    return isinstance(arguments[0], str) and arguments[0].lower() not in ("like", *_FLOAT_CLASSES)


def _legacy_control(
    function: str, arguments: Sequence[Any], generators: Collection[str], seed: Callable[[Stream, str, int], None]
) -> Any:
    """s = rand('state') saves the state, and rand('state', s) restores it or, given a number, seeds."""
    generator = as_choice(arguments[0], f"the generator of {function}", generators)
    if len(arguments) == 1:
        return rng()
    if len(arguments) > 2:
        raise InvalidTypeError(f"{function}('{generator}', s) takes one seed or state")
    if isinstance(arguments[1], Struct):
        rng(arguments[1])
    else:  # The old forms take any number, and scripts pass products of the clock.
        seed(own_session().stream, generator, as_seed(abs(as_number(arguments[1], "the seed")) % 2**32))
    return None


def _new_stream(seed: int, generator: str) -> Stream:
    stream = Stream(seed)
    uniform, normal = _LEGACY_GENERATORS.get(generator, ("", ""))
    if uniform:
        stream.seed_uniform(uniform, seed)
    if normal:
        stream.seed_normal(normal, seed)
    if generator in _OTHER_GENERATORS:
        advise(f"'twister' is used in place of '{generator}', so the numbers differ from MATLAB's")
    return stream


@builtin(outputs="several", effects=["random"])
def rng(seed: Any = None, generator: Any = "twister", *, nargout: int = 1) -> tuple[Struct, ...]:
    """rng(seed), rng(seed, generator), rng('default'), rng('shuffle'), s = rng and rng(s): control the random stream.

    One stream serves rand, randn, randi, randperm, a net's initial weights and its random split, so the same seed gives
    the same run. s = rng saves the state, and rng(s) goes back to it.

    Parameters
    ----------
    seed : whole number from 0 to 2^32 - 1, text or struct
        'default' is seed 0, with which a session starts. 'shuffle' takes a seed from the clock.
    generator : text, default 'twister'
        'v5uniform', 'v5normal' and 'v4' are the generators of rand('state'), randn('state') and rand('seed').

    Returns
    -------
    s : struct
        The state as it was before the call, with the fields Type, Seed and State.

    Notes
    -----
    For any other of MATLAB's generators, 'twister' is used, with a warning. 'v5uniform' gives MATLAB's numbers for rand
    alone, and 'v5normal' for randn alone. Outside the main thread, rng seeds that thread alone.

    See Also
    --------
    rand, randn, emulate, setdemorandstream

    Examples
    --------
    >>> s = rng(0)
    >>> round(rand(), 4)
    0.8147
    """
    session = current_session() if seed is None else own_session()
    before = session.stream
    generator = as_choice(generator, "the generator", _GENERATORS)
    if seed is None:
        before = copy.deepcopy(before)
    elif isinstance(seed, Struct):
        if not isinstance(vars(seed).get("State"), Stream):
            raise InvalidTypeError("rng can restore only a state that s = rng returned")
        session.stream = copy.deepcopy(seed.State)
    elif not isinstance(seed, str):
        session.stream = _new_stream(as_seed(seed), generator)
    elif (word := as_choice(seed, "the seed", ("default", "shuffle", *_GENERATORS))) == "shuffle":
        # The thread and the last seed count too, so that calls in the same tick get different streams.
        session.stream = _new_stream(hash((time.time(), threading.get_native_id(), before.seed)) % 2**32, generator)
    else:
        session.stream = _new_stream(0, "twister" if word == "default" else word)
    if seed is not None and not nargout:
        return ()
    return (Struct(Type="Legacy" if before.is_legacy else "twister", Seed=before.seed, State=before),)


@builtin(effects=["random"])
def setdemorandstream(seed: Any) -> None:
    """setdemorandstream(seed): seed the random stream, as the toolbox's examples do.

    Parameters
    ----------
    seed : whole number from 0 to 2^32 - 1

    See Also
    --------
    rng

    Examples
    --------
    >>> setdemorandstream(491218382)
    """
    rng(seed)


@builtin(effects=["random"], returns="filled", sign="positive", bare=True)
def rand(*sizes: Any, **options: Any) -> Any:
    """rand, rand(n), rand(m, n, ...), rand(..., class), rand(..., 'like', p): random numbers, uniform in (0, 1).

    They come from the Mersenne Twister, and fill the array column by column. rand(stream, ...) draws from a RandStream.
    The old forms rand('state', s), rand('seed', s) and rand('twister', s) choose a generator and seed it.

    Parameters
    ----------
    m, n, ... : whole numbers, default 1
        The size, also as one row [m n ...]. A lone n means n by n.
    class : 'double' or 'single', default 'double'
        The class of the result. 'like', p takes that of p, and is complex if p is.

    Returns
    -------
    x : array

    Notes
    -----
    s = rand('state') gives the struct of s = rng, not a column of numbers. rand('state', s) restores it.

    See Also
    --------
    randn, randi, randperm, rands, rng

    Examples
    --------
    >>> rand(1, 3).round(4)
    array([[0.8147, 0.9058, 0.127 ]])
    """
    if options:
        raise InvalidTypeError(f"rand has no option {next(iter(options))!r}; it takes only sizes and a class")
    if _is_one(sizes):
        return current_session().stream.uniform(1).item()
    if _asks_for_generator(sizes):
        return _legacy_control("rand", sizes, UNIFORM_GENERATORS, Stream.seed_uniform)
    stream, rest = stream_and_rest(sizes)
    return _draw(stream.uniform, *_class_asked(rest, _FLOAT_CLASSES))


@builtin(effects=["random"], returns="filled", bare=True)
def randn(*sizes: Any, **options: Any) -> Any:
    """randn, randn(n), randn(m, n, ...), randn(..., class), randn(..., 'like', p): normal random numbers.

    They have mean 0 and variance 1, and come from the ziggurat method. randn(stream, ...) draws from a RandStream. The
    old forms randn('state', s) and randn('seed', s) choose a generator and seed it.

    Parameters
    ----------
    m, n, ... : whole numbers, default 1
        The size, also as one row [m n ...]. A lone n means n by n.
    class : 'double' or 'single', default 'double'
        The class of the result. 'like', p takes that of p, and is complex if p is.

    Returns
    -------
    x : array

    Notes
    -----
    s = randn('state') gives the struct of s = rng, not a column of numbers. randn('state', s) restores it.

    See Also
    --------
    rand, randi, rng

    Examples
    --------
    >>> randn(1, 2).round(4)
    array([[0.5377, 1.8339]])
    """
    if options:
        raise InvalidTypeError(f"randn has no option {next(iter(options))!r}; it takes only sizes and a class")
    if _is_one(sizes):
        return current_session().stream.normal(1).item()
    if _asks_for_generator(sizes):
        return _legacy_control("randn", sizes, NORMAL_GENERATORS, Stream.seed_normal)
    stream, rest = stream_and_rest(sizes)
    rest, kind, is_complex = _class_asked(rest, _FLOAT_CLASSES)
    if is_complex:  # The two parts share a variance of 1.
        return _draw(lambda count: stream.normal(count) / math.sqrt(2), rest, kind, True)
    return _draw(stream.normal, rest, kind, False)


@np.errstate(all="ignore")
def _fits(numbers: list[float], kind: Any) -> bool:
    return bool(np.array(numbers).astype(kind).tolist() == numbers)


@builtin(effects=["random"], returns="real", bare=True)
def randi(limits: Any = (), *sizes: Any, **options: Any) -> Any:
    """randi(imax, m, n, ...), randi([imin imax], m, n, ...), randi(..., class): random whole numbers.

    Each takes one draw of rand. randi(stream, ...) draws from a RandStream.

    Parameters
    ----------
    imin, imax : whole numbers; imin has the default 1
        The least and the greatest value, both included.
    m, n, ... : whole numbers, default 1
        The size, also as one row [m n ...]. A lone n means n by n.
    class : text, default 'double'
        'single', 'logical', or an integer class of up to 32 bits. 'like', p takes the class of p.

    Returns
    -------
    x : array

    See Also
    --------
    rand, randperm, rng

    Examples
    --------
    >>> randi(10, 1, 3)
    array([[ 9., 10.,  2.]])
    """
    if options:
        raise InvalidTypeError(f"randi has no option {next(iter(options))!r}; it takes only sizes and a class")
    stream, rest = stream_and_rest((limits, *sizes))
    ends = as_array(rest[0] if rest else [], "the limits").ravel().tolist()
    low, high = [1.0, *ends][-2:] if len(ends) in (1, 2) else (np.nan, np.nan)
    if not (low <= high and low.is_integer() and high.is_integer()):
        raise InvalidValueError(f"randi needs imax or [imin imax] in whole numbers, not {ends}")
    if _is_one(rest[1:]):
        return stream.uniform(1).item() * (high - low + 1) // 1 + low
    rest, kind, is_complex = _class_asked(rest[1:], _WHOLE_CLASSES)
    if kind is not np.float64 and not _fits([low, high], kind):
        raise InvalidValueError(f"the limits of randi, {low:g} and {high:g}, do not fit the class that is asked for")
    return _draw(lambda count: np.floor(stream.uniform(count) * (high - low + 1)) + low, rest, kind, is_complex)
