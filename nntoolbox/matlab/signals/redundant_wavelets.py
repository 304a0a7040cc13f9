"""Wavelet transforms that keep every sample at every scale: the continuous one, and that of maximal overlap."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.numeric_arguments import Builtin, as_float, as_vector, column, row
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.matlab.signals.wavelets import as_signal, level_in, pywavelets, split_wavelet
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import as_text, padded
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = ["centfrq", "cwt", "imodwt", "modwt", "modwtmra", "scal2frq"]

_PRECISION = 10  # A wavelet is sampled at 2^10 points to a unit.
# Each analytic wavelet's spectrum, for a frequency as a share of its peak's; and its deviation in time, in periods.
_ANALYTIC: dict[str, tuple[Builtin, float]] = {
    "morse": (lambda r: r**20 * np.exp(20 / 3 * (1 - r**3)), math.sqrt(30) / math.tau),
    "amor": (lambda r: np.exp(-18 * (r - 1) ** 2), math.sqrt(18) / math.tau),
}


def _any_wavelet(name: Any) -> Any:
    text = as_text(name, "the wavelet").lower()
    is_continuous = text[:4] in ("morl", "mexh", "gaus", "cgau", "cmor", "shan", "fbsp")
    return pywavelets().ContinuousWavelet(text) if is_continuous else split_wavelet([text])[0]


def _at_scales(x: AnyArray, scales: AnyArray, wavelet: Any) -> AnyArray:
    """The signal is taken as constant between samples, so each weight is a difference of the wavelet's integral."""
    from scipy.signal import convolve

    if not (scales.size and (scales > 0).all()):
        raise InvalidValueError("cwt's scales must be positive")
    integral, *_, times = pywavelets().integrate_wavelet(wavelet, _PRECISION)
    require_memory(2 * len(scales) * len(x) + 4 * scales.max() * np.ptp(times), "cwt", "Use fewer or smaller scales.")
    rows = []
    for scale in scales:
        places = (np.arange(max(int(scale * np.ptp(times)) + 1, 2)) / (scale * (times[1] - times[0]))).astype(int)
        changes = np.diff(convolve(x, integral.conj()[places.clip(max=len(times) - 1)][::-1]))
        rows.append(-math.sqrt(scale) * changes[(len(changes) - len(x)) // 2 :][: len(x)])
    return np.array(rows)


def _analytic(x: AnyArray, name: Any, rate: float, voices: int, limits: Any) -> tuple[AnyArray, AnyArray, AnyArray]:
    from scipy.optimize import brentq

    spectrum, deviation = _ANALYTIC[as_choice(name, "the wavelet", _ANALYTIC)]
    if np.iscomplexobj(x) or len(x) < 4 or not rate > 0:
        raise InvalidValueError("cwt needs a real signal of four or more samples, and a positive sampling rate")
    highest = 0.5 / brentq(lambda r: spectrum(r) - 0.5, 1, 2)  # Its spectrum has halved at Nyquist's frequency.
    low, high = (0, highest) if is_empty(limits) else as_vector(limits) / rate
    low = max(low, min(4 * deviation / len(x), highest))
    if not low <= high <= 0.5:
        raise InvalidValueError(f"FrequencyLimits must rise, and lie from {low * rate:g} to {rate / 2:g}")
    frequencies = high * 2 ** (-np.arange(int(voices * math.log2(high / low)) + 1) / voices)
    require_memory(12 * len(frequencies) * len(x), "cwt", "Use a shorter signal, or narrower FrequencyLimits.")
    margin = len(x) // 2
    wide = np.pad(x, margin, "symmetric")
    gains = 2 * spectrum(np.fft.rfftfreq(len(wide)) / frequencies[:, None])
    from_edge = np.minimum(np.arange(len(x)), np.arange(len(x))[::-1]) + 1
    cone = np.minimum(2 * deviation / from_edge, frequencies[0])
    return np.fft.ifft(gains * np.fft.rfft(wide), len(wide))[:, margin:-margin], frequencies * rate, cone * rate


@builtin(outputs="several", effects=["figures"])
def cwt(x: Any, *more: Any, VoicesPerOctave: Any = 10, FrequencyLimits: Any = None, nargout: int = 1) -> Outputs:
    """C = cwt(x, scales, wname, 'plot'), [wt, f, coi] = cwt(x, 'morse' | 'amor', fs): a row for each scale.

    The first form takes any wavelet, such as 'db4', 'morl', 'mexh' or 'cmor1-1.5'. The second takes 'VoicesPerOctave'
    and 'FrequencyLimits', and draws if it has no outputs; its lowest frequency and its cone may differ from MATLAB's.
    """
    signal = as_signal(x, 1)
    if len(more) >= 2 and not isinstance(more[0], str) and isinstance(more[1], str) and more[1] not in _ANALYTIC:
        scales, name, third = padded("cwt", more, [None] * 3)
        found = _at_scales(signal, as_vector(scales), _any_wavelet(name))
        if isinstance(third, str):
            as_choice(third, "the plot mode", ("plot", "lvl", "glb", "abslvl", "absglb", "lvlabs", "glbabs"))
            draw("imagesc", row(np.arange(1.0, len(signal) + 1)), scales, abs(found))
        period = 1 if third is None or isinstance(third, str) else third
        return (simplify(found), scal2frq(scales, name, period)) if nargout > 1 else (simplify(found),)
    (name,) = padded("cwt", [each for each in more if isinstance(each, str)], ["morse"])
    (rate,) = padded("cwt", [as_number(each, "fs") for each in more if not isinstance(each, str)], [1.0])
    found, frequencies, cone = _analytic(signal, name, rate, as_count(VoicesPerOctave, "voices", 1), FrequencyLimits)
    if not nargout:
        draw("contourf", row(np.arange(len(signal)) / rate), column(frequencies), abs(found))
        return ()
    return found, column(frequencies), column(cone)


@builtin(returns="number")
def centfrq(name: Any) -> float:
    """centfrq(wname): the frequency at which a wavelet's spectrum peaks, in cycles to a unit."""
    return float(pywavelets().central_frequency(_any_wavelet(name)))


@builtin
def scal2frq(scales: Any, name: Any, period: Any = 1) -> Any:
    """scal2frq(scales, wname, period): the frequency that each of cwt's scales answers to."""
    return simplify(centfrq(name) / (as_float(scales) * as_number(period, "the sampling period")))


def _settings(function: str, arguments: Sequence[Any]) -> tuple[Any, Any, bool]:
    """The wavelet, the level if there is one, and whether the signal is reflected."""
    rest = [each for each in arguments if not (isinstance(each, str) and each.lower() in ("reflection", "periodic"))]
    is_reflected = any(isinstance(each, str) and each.lower() == "reflection" for each in arguments)
    has_wavelet = len(rest) > 1 or any(isinstance(each, str) for each in rest)
    wavelet, left = split_wavelet(rest if has_wavelet else ["sym4", *rest])
    if wavelet.name and not wavelet.orthogonal:
        raise InvalidValueError(f"{function} needs an orthogonal wavelet, such as 'db4' or 'sym4'")
    return wavelet, padded(function, left, [None])[0], is_reflected


def _gains(wavelet: Any, depth: int, length: int) -> AnyArray:
    """The spectrum of the filter of each level's details, and then of the last approximation."""
    places = np.arange(len(wavelet.rec_lo)) % length
    low, high = (np.fft.fft(np.bincount(places, each, length)) / 2**0.5 for each in (wavelet.rec_lo, wavelet.rec_hi))
    smooth, rows = np.ones(length), []
    for level in range(depth):
        stretched = np.arange(length) * 2**level % length
        rows.append(smooth * high[stretched])
        smooth = smooth * low[stretched]
    return np.array([*rows, smooth])


def _filtered(rows: AnyArray, gains: AnyArray) -> AnyArray:
    result = np.fft.ifft(np.fft.fft(rows) * gains)
    return result if np.iscomplexobj(rows) else result.real.copy()


@builtin
def modwt(x: Any, *more: Any) -> Any:
    """w = modwt(x, wname, n, 'reflection'): the maximal overlap transform (Percival and Walden 2000).

    Its rows are the details of levels 1 to n, and then the approximation. The wavelet is 'sym4' unless it is given.
    """
    signal, (wavelet, depth, is_reflected) = as_signal(x, 1), _settings("modwt", more)
    deepest = int(math.log2(len(signal)))
    depth = level_in(deepest if depth is None else depth, 1, deepest)
    signal = np.concatenate([signal, signal[::-1]]) if is_reflected else signal
    return _filtered(signal, _gains(wavelet, depth, len(signal)))


def _parts(function: str, w: Any, arguments: Sequence[Any]) -> AnyArray:
    """Each level's share of the signal."""
    rows, (wavelet, level, is_reflected) = as_float(w), _settings(function, arguments)
    if rows.ndim != 2 or not 2 <= len(rows) <= math.log2(max(rows.shape[1], 1)) + 1:
        raise ShapeError(f"{function} needs what modwt gives: a row for each level, and one more")
    level, length = level_in(0 if level is None else level, 0, len(rows) - 2), rows.shape[1]
    gains = _gains(wavelet, len(rows) - 1, length).conj()
    if level:  # Only the steps down to that level are undone.
        spread = np.arange(length) * 2**level % length
        rows, gains = rows[level:], _gains(wavelet, len(rows) - 1 - level, length).conj()[:, spread]
    return _filtered(rows, gains)[:, : length // 2 if is_reflected else length]


@builtin
def imodwt(w: Any, *more: Any) -> Any:
    """imodwt(w, wname, level, 'reflection'): the signal from modwt's rows, or its approximation at that level."""
    return row(_parts("imodwt", w, more).sum(0))


@builtin
def modwtmra(w: Any, *more: Any) -> Any:
    """modwtmra(w, wname, 'reflection'): from modwt's rows, one part of the signal for each. They add up to it."""
    return _parts("modwtmra", w, more)
