"""Denoising and compression by thresholds on wavelet coefficients (Donoho and Johnstone, 1994 and 1995)."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, is_vector, oriented_as, row
from nntoolbox.matlab.signals.wavelets import Levels, analysed, as_signal, level_in, split_wavelet
from nntoolbox.values.arguments import as_text, padded
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice

__all__ = ["ddencmp", "thselect", "wbmpen", "wden", "wdencmp", "wnoisest", "wthcoef", "wthcoef2", "wthresh"]

_RULES = ("rigrsure", "heursure", "sqtwolog", "minimaxi")
_MEDIAN_OF_UNIT_NOISE = 0.6745


def shrunk(x: AnyArray, way: Any, threshold: Any) -> AnyArray:
    if as_choice(way, "the kind of threshold", ("soft", "hard")) == "soft":
        return np.asarray(np.sign(x) * np.maximum(np.abs(x) - threshold, 0))
    return np.asarray(x * (np.abs(x) > threshold))


def noise_level(details: Any) -> float:
    return float(np.median(np.abs(details)) / _MEDIAN_OF_UNIT_NOISE)


@builtin
def wthresh(x: Any, way: Any, threshold: Any) -> Any:
    """wthresh(x, 's' | 'h', t): zero what is within t of 0. Soft thresholding also moves the rest t nearer to 0."""
    return simplify(shrunk(as_float(x), way, as_float(threshold)))


@builtin
def thselect(x: Any, rule: Any) -> float:
    """thselect(x, 'rigrsure' | 'heursure' | 'sqtwolog' | 'minimaxi'): a threshold for noise of unit variance."""
    squares, rule = np.sort(as_signal(x, 1) ** 2), as_choice(rule, "the rule", _RULES)
    n = len(squares)
    universal = math.sqrt(2 * math.log(n))
    if rule == "minimaxi":
        return 0.3936 + 0.1829 * math.log2(n) if n > 32 else 0.0
    if rule == "sqtwolog" or (rule == "heursure" and squares.mean() - 1 < math.log2(n) ** 1.5 / math.sqrt(n)):
        return universal
    below = np.arange(1, n + 1)
    least_risk = math.sqrt(squares[np.argmin(squares.cumsum() + (n - below) * squares - 2 * below)])
    return least_risk if rule == "rigrsure" else min(least_risk, universal)


@builtin
def wnoisest(c: Any, lengths: Any = None, chosen: Any = None) -> Any:
    """wnoisest(C, L, levels), wnoisest(details): the noise's standard deviation, from the median of the details."""
    if lengths is None:
        return row([noise_level(as_vector(each)) for each in (c if isinstance(c, Cell) else as_float(c))])
    levels = Levels.of_packed(c, lengths, 1)
    wanted = range(1, levels.depth + 1) if chosen is None else as_vector(chosen)
    return row([noise_level(levels.details[level_in(each, 1, levels.depth) - 1]) for each in wanted])


@builtin
def wbmpen(c: Any, lengths: Any, sigma: Any, alpha: Any) -> float:
    """wbmpen(C, L, sigma, alpha): the threshold of Birge and Massart's penalty, from the details."""
    details = Levels.of_packed(c, lengths, 1 if is_vector(as_2d(lengths)) else 2).details
    sizes = np.sort(np.abs(np.concatenate([band.ravel() for level in details for band in level])))[::-1]
    kept = np.arange(1, len(sizes) + 1)
    penalty = 2 * as_number(sigma, "sigma") ** 2 * kept * (as_number(alpha, "alpha") + np.log(len(sizes) / kept))
    return float(sizes[np.argmin(penalty - np.cumsum(sizes**2))])


def _decomposed(data: Any, depth: Any, wavelet: Any) -> Levels:
    """`data` is a signal or an image, or its C and L."""
    rank = 1 if is_vector(as_2d(data[-1])) else 2
    if len(data) == 2:
        return Levels.of_packed(data[0], data[1], rank)
    return Levels.of_signal(as_signal(data[0], rank), depth, wavelet)


def _before_text(function: str, arguments: Any) -> tuple[Any, Any]:
    start = next((at for at, each in enumerate(arguments) if isinstance(each, str)), 0)
    if start not in (1, 2):
        raise InvalidTypeError(f"{function} needs a signal, or wavedec's C and L, and then its settings")
    return arguments[:start], arguments[start:]


@builtin(outputs="several")
def wden(*arguments: Any) -> Outputs:
    """[xd, C, L, thresholds] = wden(x, rule, 's' | 'h', scaling, n, wname), wden(C, L, rule, ...): denoise a signal.

    The rule is thselect's. The noise is taken as 1 ('one'), from the first level ('sln') or from each ('mln').
    """
    data, (rule, way, scaling, depth, name) = _before_text("wden", arguments)
    wavelet, rule = split_wavelet([name])[0], as_choice(rule, "the rule", _RULES)
    as_signal(data[0], 1)
    levels, scaling = _decomposed(data, depth, wavelet), as_choice(scaling, "the scaling", ("one", "sln", "mln"))
    everything, finest, thresholds = levels.packed(0)[0], noise_level(levels.details[0]), []
    for bands in levels.details[: level_in(depth, 1, levels.depth)]:
        noise = {"one": 1, "sln": finest, "mln": noise_level(bands)}[scaling]
        scaled = bands[0] / noise if rule.endswith("sure") and noise else everything
        thresholds.append(noise * thselect(scaled, rule))
        bands[0] = shrunk(bands[0], way, thresholds[-1])
    return oriented_as(levels.approximation_at(0, wavelet), data[0]), *levels.packed(data[0]), row(thresholds)


@builtin(outputs="several")
def ddencmp(purpose: Any, kind: Any, x: Any) -> Outputs:
    """[threshold, sorh, keepapp] = ddencmp('den' | 'cmp', 'wv', x): wdencmp's settings to denoise, or to compress."""
    as_choice(kind, "the transform", ["wv"])
    signal = as_signal(x, 1 if is_vector(as_2d(x)) else 2)
    details = np.abs(analysed(signal, split_wavelet(["db1"])[0])[1:])
    if as_choice(purpose, "the purpose", ("den", "cmp")) == "den":
        return math.sqrt(2 * math.log(signal.size)) * noise_level(details), "s", 1.0
    return float(np.median(details) or 0.05 * details.max()), "h", 1.0


@builtin(outputs="several")
def wdencmp(scope: Any, *arguments: Any) -> Outputs:
    """[xc, C, L, zeros, energy] = wdencmp('gbl', x, wname, n, threshold, 's' | 'h', keepapp): denoise or compress.

    C, L may stand for x, a signal or an image. With 'lvd' there is a threshold for each level; an image has three
    rows of them: horizontal, diagonal and vertical. `zeros` and `energy` are percentages.
    """
    data, (name, depth, threshold, way, *keeps) = _before_text("wdencmp", arguments)
    wavelet, thresholds = split_wavelet([name])[0], as_float(threshold)
    levels = _decomposed(data, depth, wavelet)
    before, shape = levels.packed(0)[0], (len(levels.details[0]), level_in(depth, 1, levels.depth))
    if as_choice(scope, "the scope", ("gbl", "lvd")) == "gbl":
        thresholds = np.full(shape, as_number(threshold, "the threshold"))
        if not padded("wdencmp", keeps, [1])[0]:
            levels.approximation = shrunk(levels.approximation, way, thresholds[0, 0])
    elif thresholds.size != math.prod(shape):
        raise ShapeError(f"wdencmp needs {shape[0]} row(s) of {shape[1]} thresholds with 'lvd'")
    for bands, limits in zip(levels.details, thresholds.reshape(shape).T):
        bands[:] = [shrunk(band, way, limits[at]) for band, at in zip(bands, (0, 2, 1))]
    result, (c, lengths) = levels.approximation_at(0, wavelet), levels.packed(data[0])
    shares = 100 * float(np.mean(c == 0)), 100 * float(np.sum(c**2) / np.sum(before**2))
    return oriented_as(result, data[0]) if result.ndim == 1 else simplify(result), c, lengths, *shares


def _edited(kind: Any, c: Any, lengths: Any, settings: Any, letters: str) -> Any:
    levels = Levels.of_packed(c, lengths, 1 if letters == "d" else 2)
    kind = as_choice(as_text(kind, "the type"), "the type", ("a", "t", *letters))
    chosen, amounts, way = padded("wthcoef", settings, ([], None, None))
    if kind == "a":
        levels.approximation *= 0
    for at, level in enumerate(as_vector(chosen)):
        bands = levels.details[level_in(level, 1, levels.depth) - 1]
        for band in range(len(bands)) if kind == "t" else [letters.index(kind)]:
            amount = math.inf if amounts is None else as_vector(amounts)[at]
            if amounts is not None and way is None:  # The percentage to zero.
                amount = np.append(0, np.sort(np.abs(bands[band]), None))[int(bands[band].size * amount / 100)]
            bands[band] = shrunk(bands[band], way or "h", amount)
    return levels.packed(c)[0]


@builtin
def wthcoef(kind: Any, c: Any, lengths: Any, *settings: Any) -> Any:
    """wthcoef('a', C, L), wthcoef('d', C, L, levels, percents), wthcoef('t', C, L, levels, T, 's' | 'h').

    C with the approximation zeroed, or the smallest details of those levels, or those within the thresholds T.
    """
    return _edited(kind, c, lengths, settings, "d")


@builtin
def wthcoef2(kind: Any, c: Any, sizes: Any, *settings: Any) -> Any:
    """wthcoef2('a', C, S), wthcoef2('h' | 'v' | 'd' | 't', C, S, levels, T, 's' | 'h'): wthcoef for an image."""
    return _edited(kind, c, sizes, settings, "hvd")
