"""The discrete wavelet transform of signals and images, on PyWavelets, with MATLAB's layout of coefficients."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.numeric_arguments import Builtin, as_float, as_integers, as_vector, is_vector, oriented_as, row
from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arguments import as_text, padded
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import row_cell

__all__ = [
    "appcoef", "appcoef2", "detcoef", "detcoef2", "dwt", "dwt2", "dwtmode", "idwt", "idwt2", "upcoef", "upcoef2",
    "wavedec", "wavedec2", "wavefun", "waverec", "waverec2", "wcodemat", "wfilters", "wkeep", "wmaxlev", "wrcoef",
    "wrcoef2",
]  # fmt: skip

_MODES = {
    "sym": "symmetric", "symh": "symmetric", "symw": "reflect", "asym": "antisymmetric", "asymh": "antisymmetric",
    "asymw": "antireflect", "zpd": "zero", "spd": "smooth", "sp1": "smooth", "sp0": "constant", "ppd": "periodic",
    "per": "periodization",
}  # fmt: skip
_BANDS = {1: ("a", "d"), 2: ("aa", "da", "ad", "dd")}  # PyWavelets' names, in MATLAB's order.
_LETTERS = {1: ("a", "d"), 2: ("a", "h", "v", "d")}
_MOST_LEVELS = 64


class _Extension:
    mode = "sym"


def pywavelets() -> Any:
    return import_extra("pywt", "wavelets")


def extension_mode(given: Any = None) -> str:
    return current_runtime().part(_Extension).mode if given is None else as_choice(given, "the mode", _MODES)


def split_wavelet(arguments: Sequence[Any]) -> tuple[Any, Sequence[Any]]:
    """The wavelet that the arguments start with, as a name or a low-pass and a high-pass filter, and the rest."""
    pywt = pywavelets()
    if arguments and isinstance(arguments[0], str):
        name = "db1" if arguments[0] == "sym1" else arguments[0].lower().strip()
        if name not in pywt.wavelist(kind="discrete"):
            raise InvalidValueError(
                f"{name!r} is no wavelet here; use haar, dbN, symN, coifN, biorN.M, rbioN.M or dmey"
            )
        return pywt.Wavelet(name), arguments[1:]
    if len(arguments) < 2:
        raise InvalidTypeError("a wavelet is needed: its name, such as 'db4', or its two filters")
    return pywt.Wavelet(filter_bank=[as_vector(each).tolist() for each in arguments[:2]] * 2), arguments[2:]


def _wavelet(function: str, arguments: Sequence[Any]) -> Any:
    wavelet, rest = split_wavelet(arguments)
    padded(function, rest, ())
    return wavelet


def as_signal(x: Any, rank: int) -> AnyArray:
    array = as_float(x)
    if not array.size or (rank == 1 and not is_vector(array)):
        raise ShapeError(f"this needs {'a vector' if rank == 1 else 'an image'}, not {size_text(array.shape)}")
    return array.ravel() if rank == 1 else array


def _as_given(array: AnyArray, source: Any) -> Any:
    return oriented_as(array, source) if array.ndim == 1 else simplify(array)


def analysed(x: AnyArray, wavelet: Any, mode: Any = None) -> list[AnyArray]:
    """One step: the approximation, and then the details."""
    rank = min(x.ndim, 2)
    bands = pywavelets().dwtn(x, wavelet, _MODES[extension_mode(mode)], range(rank))
    return [bands[name] for name in _BANDS[rank]]


def _centre(array: AnyArray, size: Sequence[int]) -> AnyArray:
    starts = [max(have - want, 0) // 2 for have, want in zip(array.shape, size)]
    return array[tuple(slice(start, start + want) for start, want in zip(starts, size))]


def synthesised(bands: Sequence[AnyArray | None], wavelet: Any, size: Sequence[int], mode: Any = None) -> AnyArray:
    """The inverse of `analysed`, cut to `size`. None stands for zeros."""
    rank = len(bands) // 2
    given = {name: each for name, each in zip(_BANDS[rank], bands) if each is not None}
    if len({each.shape for each in given.values()}) != 1:
        raise ShapeError("the approximation and the details must have one size, though some may be []")
    return _centre(pywavelets().idwtn(given, wavelet, _MODES[extension_mode(mode)], range(rank)), size)


@dataclass
class Levels:
    """A decomposition. `details[k - 1]` has the bands of level k, and `sizes[k]` their size."""

    approximation: AnyArray
    details: list[list[AnyArray]]
    sizes: list[tuple[int, ...]]

    @classmethod
    def of_signal(cls, x: AnyArray, depth: Any, wavelet: Any) -> Self:
        levels = cls(x, [], [x.shape])
        for _ in range(level_in(depth, 1, _MOST_LEVELS)):
            levels.approximation, *bands = analysed(levels.approximation, wavelet)
            levels.details.append(bands)
            levels.sizes.append(bands[0].shape)
        return levels

    @classmethod
    def of_packed(cls, c: Any, lengths: Any, rank: int) -> Self:
        table = as_vector(lengths)[:, None] if rank == 1 else as_float(lengths)
        sizes, flat = [tuple(as_integers(each, "the lengths")) for each in table], as_vector(c)
        count = len(_BANDS[rank]) - 1
        shapes = [*sizes[:1], *(each for each in sizes[1:-1] for _ in range(count))]
        ends = np.cumsum([math.prod(each) for each in shapes])
        if len(sizes) < 3 or ends[-1] != len(flat):
            raise ShapeError(f"the {len(flat)} coefficients do not fit these lengths; give both outputs of wavedec")
        first, *rest = (part.reshape(shape, order="F").copy() for part, shape in zip(np.split(flat, ends), shapes))
        return cls(first, [rest[at : at + count] for at in range(0, len(rest), count)][::-1], sizes[:0:-1])

    @property
    def depth(self) -> int:
        return len(self.details)

    def packed(self, source: Any) -> tuple[Any, Any]:
        """MATLAB's C and L. For a signal they lie as `source` does."""
        bands = [self.approximation, *(band for level in self.details[::-1] for band in level)]
        flat = np.concatenate([each.ravel("F") for each in bands])
        sizes = np.array([self.sizes[-1], *self.sizes[::-1]], float)
        return (oriented_as(flat, source), oriented_as(sizes, source)) if bands[0].ndim == 1 else (row(flat), sizes)

    def approximation_at(self, level: int, wavelet: Any) -> AnyArray:
        result = self.approximation
        for at in range(self.depth, level, -1):
            result = synthesised([result, *self.details[at - 1]], wavelet, self.sizes[at - 1])
        return result


def level_in(value: Any, least: int, most: int) -> int:
    level = as_count(value, "the level", least)
    if level > most:
        raise InvalidValueError(f"the level must be at most {most} here, not {level}")
    return level


def _family(rank: int) -> list[Builtin]:
    """The functions for signals, or for images, whose names end in 2."""
    letters = _LETTERS[rank]

    def dwt(x: Any, *wavelet: Any, mode: Any = None) -> Outputs:
        return tuple(_as_given(each, x) for each in analysed(as_signal(x, rank), _wavelet("dwt", wavelet), mode))

    def idwt(*arguments: Any, mode: Any = None) -> Any:
        given, (wavelet, rest) = arguments[: len(letters)], split_wavelet(arguments[len(letters) :])
        bands = [None if is_empty(each) else as_signal(each, rank) for each in given]
        result = synthesised(bands, wavelet, as_integers(padded("idwt", rest, [[]])[0], "the size"), mode)
        return _as_given(result, next(each for each in given if not is_empty(each)))

    def wavedec(x: Any, level: Any, *wavelet: Any) -> Outputs:
        return Levels.of_signal(as_signal(x, rank), level, _wavelet("wavedec", wavelet)).packed(x)

    def waverec(c: Any, lengths: Any, *wavelet: Any) -> Any:
        return _as_given(Levels.of_packed(c, lengths, rank).approximation_at(0, _wavelet("waverec", wavelet)), c)

    def appcoef(c: Any, lengths: Any, *arguments: Any) -> Any:
        levels, (wavelet, rest) = Levels.of_packed(c, lengths, rank), split_wavelet(arguments)
        level = level_in(padded("appcoef", rest, [levels.depth])[0], 0, levels.depth)
        return _as_given(levels.approximation_at(level, wavelet), c)

    def wrcoef(kind: Any, c: Any, lengths: Any, *arguments: Any) -> Any:
        levels, (wavelet, rest) = Levels.of_packed(c, lengths, rank), split_wavelet(arguments)
        band = letters.index(as_choice(kind, "the type", letters))
        level = level_in(padded("wrcoef", rest, [levels.depth])[0], min(band, 1), levels.depth)
        result = levels.details[level - 1][band - 1] if band else levels.approximation_at(level, wavelet)
        for size in levels.sizes[:level][::-1]:
            result, band = synthesised([result if at == band else None for at in range(len(letters))], wavelet, size), 0
        return _as_given(result, c)

    def upcoef(kind: Any, x: Any, *arguments: Any) -> Any:
        (wavelet, rest), band = split_wavelet(arguments), letters.index(as_choice(kind, "the type", letters))
        (steps, size), result = padded("upcoef", rest, [1, []]), as_signal(x, rank)
        for _ in range(level_in(steps, 0, _MOST_LEVELS // 4)):
            for axis, name in enumerate(_BANDS[rank][band]):
                result = np.apply_along_axis(_step_up, axis, result, name, wavelet)
            band = 0
        return _as_given(_centre(result, [each for each in as_integers(size, "the size") if each]), x)

    bands, kinds = ("cA, cD", "'a' | 'd'") if rank == 1 else ("cA, cH, cV, cD", "'a' | 'h' | 'v' | 'd'")
    documented: dict[Builtin, str] = {
        dwt: f"[{bands}] = @(x, wname), @(x, Lo_D, Hi_D), @(..., 'mode', m): one step of the wavelet transform.",
        idwt: f"@({bands}, wname), @(..., Lo_R, Hi_R), @(..., size, 'mode', m): one step back; [] stands for zeros.",
        wavedec: "[C, L] = @(x, n, wname), @(x, n, Lo_D, Hi_D): n levels of coefficients, coarsest first, and sizes.",
        waverec: "@(C, L, wname), @(C, L, Lo_R, Hi_R): what the coefficients were made from.",
        appcoef: "@(C, L, wname), @(C, L, wname, n): the coefficients of the approximation at level n.",
        wrcoef: f"@({kinds}, C, L, wname, n): one band of level n, rebuilt at full size.",
        upcoef: f"@({kinds}, x, wname, n, size): one band's coefficients taken n steps up, and cut to the size.",
    }
    names = {each: each.__name__ + ("2" if rank == 2 else "") for each in documented}
    made = [named(each, names[each], doc.replace("@", names[each])) for each, doc in documented.items()]
    return [builtin(each, outputs="several") if each in (dwt, wavedec) else builtin(each) for each in made]


def _step_up(line: AnyArray, band: str, wavelet: Any) -> Any:
    return pywavelets().upcoef(band, line.copy(), wavelet)


dwt, idwt, wavedec, waverec, appcoef, wrcoef, upcoef = _family(1)
dwt2, idwt2, wavedec2, waverec2, appcoef2, wrcoef2, upcoef2 = _family(2)


@builtin(outputs="several")
def detcoef(c: Any, lengths: Any, chosen: Any = None, form: Any = None, *, nargout: int = 1) -> Outputs:
    """detcoef(C, L, n), [d1, d2] = detcoef(C, L, [1 2]), detcoef(C, L, 'cells'): the details of those levels."""
    levels = Levels.of_packed(c, lengths, 1)
    if isinstance(chosen, str):
        chosen, form = range(1, levels.depth + 1), chosen
    wanted = as_vector(levels.depth if chosen is None else chosen)
    found = [oriented_as(levels.details[level_in(each, 1, levels.depth) - 1][0], c) for each in wanted]
    is_cell = as_choice(form, "the form", ["cells"]) if form is not None else len(found) > 1 >= nargout
    return (row_cell(found),) if is_cell else tuple(found)


@builtin(outputs="several")
def detcoef2(kind: Any, c: Any, sizes: Any, level: Any) -> Outputs:
    """detcoef2('h' | 'v' | 'd' | 'compact', C, S, n), [H, V, D] = detcoef2('all', C, S, n): the details of level n."""
    levels, kind = Levels.of_packed(c, sizes, 2), as_choice(kind, "the type", ("h", "v", "d", "all", "compact"))
    bands = levels.details[level_in(level, 1, levels.depth) - 1]
    if kind == "compact":
        return (row(np.concatenate([each.ravel("F") for each in bands])),)
    return tuple(map(simplify, bands if kind == "all" else [bands["hvd".index(kind)]]))


@builtin(outputs="several")
def dwtmode(mode: Any = "status", display: Any = None, *, nargout: int = 1) -> Outputs:
    """dwtmode('sym' | 'per' | 'zpd' | 'sp0' | ...), m = dwtmode('status', 'nodisp'): how ends are extended."""
    state = current_runtime().part(_Extension)
    if (chosen := as_choice(mode, "the mode", ("status", *_MODES))) != "status":
        state.mode = chosen
    if display is None or not as_choice(display, "dwtmode's option", ["nodisplay"]):
        print(f"DWT extension mode: {state.mode}")
    return (state.mode,)[:nargout]


@builtin(outputs="several")
def wfilters(name: Any, kind: Any = None) -> Outputs:
    """[Lo_D, Hi_D, Lo_R, Hi_R] = wfilters(wname), [F1, F2] = wfilters(wname, 'd' | 'r' | 'l' | 'h')."""
    bank, pairs = split_wavelet([as_text(name, "the wavelet")])[0].filter_bank, {"d": (0, 1), "r": (2, 3)}
    pairs |= {"l": (0, 2), "h": (1, 3)}
    return tuple(row(bank[at]) for at in (range(4) if kind is None else pairs[as_choice(kind, "the type", pairs)]))


@builtin(outputs="several")
def wavefun(name: Any, steps: Any = 8) -> Outputs:
    """[phi, psi, x] = wavefun(wname, n): the scaling function and the wavelet; a biorthogonal one has two pairs."""
    wavelet = split_wavelet([as_text(name, "the wavelet")])[0]
    return tuple(map(row, wavelet.wavefun(level_in(steps, 1, _MOST_LEVELS // 3))))


@builtin
def wmaxlev(size: Any, name: Any) -> float:
    """wmaxlev(n, wname), wmaxlev(size(x), wname): the deepest level at which a coefficient is clear of the ends."""
    sizes = as_integers(size, "the size")[:2]
    length = max(sizes) if 1 in sizes else min(sizes)
    return float(pywavelets().dwt_max_level(length, split_wavelet([as_text(name, "the wavelet")])[0]))


@builtin
def wkeep(x: Any, size: Any, side: Any = "c") -> Any:
    """wkeep(x, n), wkeep(x, n, 'c' | 'l' | 'r'), wkeep(X, [m n]): the middle, the left or the right part."""
    wanted, array = as_integers(size, "the size"), as_2d(x)
    side = as_choice(side, "the side", ("c", "l", "r") if len(wanted) == 1 else ["c"])
    if len(wanted) > 1:
        return simplify(_centre(array, wanted).copy())
    line = array.flatten("F")
    return oriented_as({"c": _centre(line, wanted), "l": line[: wanted[0]], "r": line[-wanted[0] :]}[side], x)


@builtin
def wcodemat(x: Any, count: Any = None, scope: Any = None, absolute: Any = 1) -> Any:
    """wcodemat(X, n, 'mat' | 'row' | 'col', absolute): X scaled to the whole numbers from 1 to n, by default 16."""
    array, axes = np.abs(as_float(x)) if absolute else as_float(x), {"mat": None, "row": 1, "col": 0}
    count, scope = padded("wcodemat", (count, scope), (16, "mat"))
    axis, n = axes[as_choice(scope, "the scope", axes)], as_count(count, "n", 1)
    share = (array - array.min(axis, keepdims=True)) / np.ptp(array, axis, keepdims=True)
    return simplify(np.minimum(1 + np.floor(n * np.nan_to_num(share)), n))
