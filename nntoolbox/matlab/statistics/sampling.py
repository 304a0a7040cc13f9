"""Random samples and noise, all from MATLAB's stream."""

import copy
import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.numeric_arguments import (
    Builtin,
    as_float,
    as_switch,
    as_vector,
    column,
    elements,
    rearrangeable,
    rebuilt,
    require_no_text,
    row,
    with_axis,
)
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.functions.randomness import as_seed, as_shape, rand, randn
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice, split_flags, split_options
from nntoolbox.values.protocol import Value
from nntoolbox.values.streams import Stream

__all__ = [
    "RandStream", "awgn", "datasample", "lhsdesign", "randint", "randsample", "randsrc", "sprand", "sprandn", "wgn",
]  # fmt: skip


def sample_positions(total: int, count: int, replace: bool, weights: Any = None, own: Stream | None = None) -> AnyArray:
    """Positions counted from 0, drawn from the usual stream or from `own`."""
    stream = own or current_session().stream
    if count > total and not (replace and total):
        raise InvalidValueError(f"{count} different samples cannot be drawn from {total}; sample with replacement")
    if is_empty(weights):
        return (stream.uniform(count) * total).astype(np.intp) if replace else stream.permutation(total)[:count]
    shares = as_vector(weights)
    if len(shares) != total or not (shares >= 0).all() or np.count_nonzero(shares) < (1 if replace else count):
        raise InvalidValueError(f"the weights must be {total} numbers, 0 or more, and enough of them above 0")
    if not replace:
        return np.argsort(-np.log(stream.uniform(total)) / shares)[:count]
    edges = shares.cumsum()
    return np.asarray((edges / edges[-1]).searchsorted(stream.uniform(count), "right"))


def _least_gap(points: AnyArray) -> float:
    from scipy.spatial import KDTree

    return float(KDTree(points).query(points, [2])[0].min())


@builtin(effects=["random"])
def lhsdesign(
    count: Any, variables: Any, *, Criterion: Any = "maximin", Iterations: Any = 5, Smooth: Any = True
) -> Any:
    """lhsdesign(n, p, 'Criterion', 'maximin' | 'none', 'Iterations', k, 'Smooth', 'off'): a Latin hypercube.

    n points with one in each nth of every variable's range; of k designs, the one whose points are farthest apart.
    """
    shape, is_smooth = (as_count(count, "n", 1), as_count(variables, "p", 1)), as_switch(Smooth, "Smooth")
    is_best = as_choice(Criterion, "the criterion", ("maximin", "none")) == "maximin"
    designs = (
        (as_float(rand(*shape)).argsort(0) + (rand(*shape) if is_smooth else 0.5)) / shape[0]
        for _ in range(as_count(Iterations, "Iterations", 1))
    )
    return simplify(max(designs, key=_least_gap) if is_best else next(designs))


def _own_stream(first: Any, *rest: Any) -> tuple[Stream | None, Sequence[Any]]:
    """The stream of a RandStream that comes first, and the other arguments."""
    return (first.stream, rest) if isinstance(first, RandStream) else (None, (first, *rest))


@builtin(effects=["random"])
def randsample(population: Any, count: Any, replace: Any = False, weights: Any = None, *more: Any) -> Any:
    """randsample(n | population, k), randsample(..., true, weights), randsample(stream, ...): k draws.

    They all differ, unless true asks for replacement.
    """
    stream, (population, count, *rest) = _own_stream(population, count, replace, weights, *more)
    replace, weights = padded("randsample", rest, (False, None))
    items = elements(population)
    total = as_count(population, "n") if items.size == 1 else items.size
    positions = sample_positions(total, as_count(count, "k"), bool(replace), weights, stream)
    if items.size == 1:
        return column(positions + 1.0)
    chosen = items.ravel(order="F")[positions]
    return rebuilt(chosen[None] if len(items) == 1 else chosen[:, None], population)


@builtin(outputs="several", effects=["random"])
def datasample(data: Any, count: Any, dim: Any = None, *more: Any, Replace: Any = True, Weights: Any = None) -> Outputs:
    """[y, index] = datasample(data, k, dim, 'Replace', false, 'Weights', w): k rows, by default with replacement.

    A RandStream may come first.
    """
    stream, (data, count, *rest) = _own_stream(data, count, dim, *more)
    require_no_text(datasample, *rest)
    (dim,) = padded("datasample", rest, (None,))
    array, axis = with_axis(rearrangeable(data), dim)
    positions = sample_positions(
        array.shape[axis], as_count(count, "k"), as_switch(Replace, "Replace"), Weights, stream
    )
    return rebuilt(array.take(positions, axis), data), row(positions + 1.0)


@builtin(effects=["random"])
def randint(rows: Any = 1, columns: Any = None, limits: Any = 2) -> Any:
    """randint(m, n), randint(m, n, r), randint(m, n, [low high]): the old whole numbers, from 0 to r - 1."""
    ends = as_vector(limits)
    low, high = sorted(ends if len(ends) == 2 else (0, ends.item() - np.sign(ends.item())))
    return simplify(low + np.floor(rand(rows, rows if columns is None else columns) * (high - low + 1)))


@builtin(effects=["random"])
def randsrc(rows: Any = 1, columns: Any = None, alphabet: Any = (-1, 1)) -> Any:
    """randsrc(m, n), randsrc(m, n, alphabet), randsrc(m, n, [alphabet; probabilities]): by default -1 or 1."""
    symbols, *shares = as_float(alphabet)
    m, n = as_count(rows, "m"), as_count(rows if columns is None else columns, "n")
    return simplify(symbols[sample_positions(len(symbols), m * n, True, *shares)].reshape(m, n, order="F"))


def _watts(power: Any, unit: str) -> float:
    number = as_number(power, "the power")
    return number if unit == "linear" else float(10 ** ((number - 30 if unit == "dBm" else number) / 10))


@builtin(effects=["random"])
def wgn(rows: Any, columns: Any, power: Any, unit: Any = "dBW") -> Any:
    """wgn(m, n, power), wgn(m, n, power, 'dBW' | 'dBm' | 'linear'): white Gaussian noise of that power."""
    return randn(rows, columns) * math.sqrt(_watts(power, as_choice(unit, "the unit", ("dBW", "dBm", "linear"))))


@builtin(effects=["random"])
def awgn(x: Any, ratio: Any, *options: Any) -> Any:
    """awgn(x, snr), awgn(x, snr, 'measured' | power), awgn(..., 'dB' | 'linear'): x with white Gaussian noise."""
    signal, (powers, flags) = as_float(x), split_flags(options, ("measured", "dB", "linear"))
    unit = "linear" if "linear" in flags else "dB"
    (level,) = [_watts(each, unit) for each in powers] or [np.mean(np.abs(signal) ** 2) if "measured" in flags else 1]
    if powers and "measured" in flags:
        raise UnsupportedError("awgn takes no seed here; call rng(seed) before it")
    noise = randn(*signal.shape)
    if signal.dtype.kind == "c":
        noise = (noise + 1j * randn(*signal.shape)) / math.sqrt(2)
    return simplify(signal + noise * np.sqrt(level / _watts(ratio, unit)))


_TWISTERS = ("mt19937ar", "twister")
_OTHER_GENERATORS = (
    "mcg16807", "mlfg6331_64", "mrg32k3a", "dsfmt19937", "shr3cong", "swb2712", "philox4x32_10", "threefry4x64_20",
)  # fmt: skip


@builtin(effects=["random"], options=["Seed"])
class RandStream(Value):
    """RandStream('mt19937ar', 'Seed', s): a stream for RandStream.setGlobalStream, or for rand(stream, m, n)."""

    matlab_class = "RandStream"
    matlab_properties = (
        "Type", "Seed", "State", "reset",
        "create", "getGlobalStream", "setGlobalStream", "getDefaultStream", "setDefaultStream",
    )  # fmt: skip
    Type = "mt19937ar"

    def __init__(self, generator: Any = "mt19937ar", *pairs: Any, **keywords: Any) -> None:
        if as_choice(generator, "the generator", (*_TWISTERS, *_OTHER_GENERATORS)) not in _TWISTERS:
            advise(f"the generator {generator!r} is replaced by the twister, so the numbers are not MATLAB's")
        others, options = split_options("RandStream", pairs, keywords, ("Seed",))
        if others:
            raise InvalidTypeError("RandStream's seed has a name: RandStream('mt19937ar', 'Seed', s)")
        self.stream = Stream(as_seed(options.get("Seed", 0)))

    @property
    def Seed(self) -> int:
        return self.stream.seed

    @property
    def State(self) -> Stream:
        return copy.deepcopy(self.stream)

    @State.setter
    def State(self, state: Any) -> None:
        if not isinstance(state, Stream):
            raise InvalidTypeError("a stream's State can be set only to one that was read from a stream")
        vars(self.stream).update(vars(copy.deepcopy(state)))  # In place, since it may be the global stream.

    def reset(self, seed: Any = None) -> None:
        self.State = Stream(self.Seed if seed is None else as_seed(seed))

    @staticmethod
    def create(*arguments: Any, **options: Any) -> "RandStream":
        return RandStream(*arguments, **options)

    @staticmethod
    def getGlobalStream() -> "RandStream":
        return RandStream.from_saved_fields({"stream": current_session().stream})

    @staticmethod
    def setGlobalStream(chosen: "RandStream") -> None:
        if not isinstance(chosen, RandStream):
            raise InvalidTypeError("setGlobalStream takes a RandStream; to seed the stream, use rng(seed)")
        current_session().stream = chosen.stream

    getDefaultStream, setDefaultStream = getGlobalStream, setGlobalStream

    def saved_fields(self) -> dict[str, Any]:
        return {"stream": self.stream}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        if not isinstance(fields["stream"], Stream):
            raise InvalidValueError("this RandStream was saved without its state")
        made = cls()
        made.stream = fields["stream"]
        return made


def _scattered(name: str, draw: Builtin, kind: str) -> Builtin:
    def function(first: Any, columns: Any = None, density: Any = None) -> Any:
        if columns is None:
            return simplify((as_float(first) != 0) * as_float(draw(*as_float(first).shape)))
        array = np.zeros(as_shape([first, columns]))
        count = round(min(as_number(density, "the density"), 1) * array.size)
        array.flat[np.ceil(as_vector(rand(count, 1)) * array.size).astype(int) - 1] = as_vector(draw(count, 1))
        return simplify(array)

    doc = f"{name}(m, n, density), {name}(S): {kind} numbers at random places, or at those of S. It is stored in full."
    return builtin(named(function, name, doc), effects=["random"])


sprand, sprandn = _scattered("sprand", rand, "uniform"), _scattered("sprandn", randn, "normal")
