"""Spectra, and the measures of a signal that serve as a network's inputs."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.numeric_arguments import (
    Builtin,
    as_columns,
    as_float,
    as_samples,
    as_vector,
    column,
    row,
    with_axis,
)
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import split_flags

__all__ = [
    "aryule", "bandpower", "levinson", "lpc", "meanfreq", "peak2peak", "peak2rms", "periodogram", "pwelch", "rceps",
    "rssq", "snr", "spectrogram",
]  # fmt: skip

_FLAGS = ("onesided", "twosided", "centered", "psd", "power")
_LEAST_POINTS = 256


def draw(name: str, *arguments: Any) -> None:
    """Graphics are built on this package, so they are found by name."""
    call(function_named(name), *arguments, nargout=0)


def _segments(x: AnyArray, settings: Sequence[Any], flags: Sequence[str]) -> tuple[AnyArray, ...]:
    """Each windowed segment's transform and power, as frequencies x segments x signals, the frequencies and times.

    The settings are the window or its length, the overlap, the number of points and the sampling rate.
    """
    window, overlap, points, rate = padded("the spectrum", settings, (math.floor(len(x) / 4.5), None, None, None))
    taper = np.hamming(as_count(window, "the window's length", 1)) if np.size(window) == 1 else as_vector(window)
    step = len(taper) - (len(taper) // 2 if overlap is None else as_count(overlap, "the overlap"))
    if len(taper) > len(x) or step < 1:
        raise InvalidValueError("the window must be no longer than the signal, and longer than the overlap")
    n = as_count(points or max(_LEAST_POINTS, 1 << (len(taper) - 1).bit_length()), "the number of points", 1)
    rate = as_number(rate or (1 if len(settings) == 4 else 2 * math.pi), "the sampling rate")
    require_memory(4 * max(n, len(taper)) * x.size / step, "this spectrum", "Use less overlap, or fewer points.")
    pieces = np.lib.stride_tricks.sliding_window_view(x, len(taper), 0)[::step] * taper
    folds = math.ceil(len(taper) / n)  # A segment longer than the transform is wrapped, not cut.
    transform = np.moveaxis(np.fft.fft(pieces, folds * n)[..., ::folds], -1, 0)
    power = np.abs(transform) ** 2 / (taper.sum() ** 2 if "power" in flags else rate * (taper @ taper))
    bins = np.arange(n) - (n - 1) // 2 * ("centered" in flags)
    if not (np.iscomplexobj(x) or {"twosided", "centered"} & {*flags}):
        bins = bins[: n // 2 + 1]
        power[1 : (n + 1) // 2] *= 2
    return transform[bins], power[bins], bins * rate / n, (np.arange(len(pieces)) * step + len(taper) / 2) / rate


def _averaged(x: AnyArray, settings: Sequence[Any], flags: Sequence[str], nargout: int) -> Outputs:
    _, power, frequencies, _ = _segments(x, settings, flags)
    if nargout:
        return simplify(power.mean(1)), column(frequencies)
    draw("plot", frequencies / (1 if len(settings) == 4 else math.pi), 10 * np.log10(power.mean(1)))
    draw("xlabel", "Frequency (Hz)" if len(settings) == 4 else r"Normalized frequency (\times\pi rad/sample)")
    draw("ylabel", "Power (dB)" if "power" in flags else "Power/frequency (dB)")
    draw("grid", "on")
    return ()


@builtin(outputs="several", effects=["figures"])
def pwelch(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[pxx, f] = pwelch(x, window, overlap, nfft, fs, 'twosided' | 'centered', 'power'): Welch's spectrum."""
    return _averaged(as_columns(x), *split_flags(options, _FLAGS), nargout)


@builtin(outputs="several", effects=["figures"])
def periodogram(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[pxx, f] = periodogram(x, window, nfft, fs, 'twosided' | 'centered', 'power'): the power spectral density."""
    signals, (given, flags) = as_columns(x), split_flags(options, _FLAGS)
    window, *settings = given or [None]
    return _averaged(signals, [np.ones(len(signals)) if is_empty(window) else window, 0, *settings], flags, nargout)


@builtin(outputs="several", effects=["figures"])
def spectrogram(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[s, f, t, p] = spectrogram(x, window, overlap, nfft, fs, 'yaxis'): the short-time Fourier transform."""
    settings, flags = split_flags(options, (*_FLAGS, "xaxis", "yaxis"))
    transform, power, frequencies, times = _segments(as_vector(x)[:, None], settings, flags)
    if nargout:
        return simplify(transform), column(frequencies), row(times), simplify(power)
    levels = 10 * np.log10(power[..., 0] + np.finfo(float).eps)
    draw("imagesc", *((times, frequencies, levels) if "yaxis" in flags else (frequencies, times, levels.T)))
    for name, label in zip(("xlabel", "ylabel"), ("Time", "Frequency")[:: 1 if "yaxis" in flags else -1]):
        draw(name, label)
    draw("axis", "xy")
    draw("colorbar")
    return ()


@builtin
def bandpower(x: Any, rate: Any = None, band: Any = None) -> Any:
    """bandpower(x), bandpower(x, fs, [low high]): each column's mean power, in all or in that band."""
    signals = as_columns(as_samples(x))
    if rate is None:
        return row(np.mean(np.abs(signals) ** 2, 0))
    _, power, f, _ = _segments(signals, [len(signals), 0, len(signals), rate], ())
    low, high = as_vector(band)
    return row(power[max(f.searchsorted(low, "right") - 1, 0) : f.searchsorted(high) + 1, 0].sum(0) * f[1])


@builtin
def meanfreq(x: Any, rate: Any = 2 * math.pi) -> Any:
    """meanfreq(x), meanfreq(x, fs), meanfreq(pxx, f): the mean frequency of each column, weighted by power."""
    power, f = as_columns(x), rate
    if np.size(rate) == 1:
        power, f = periodogram(x, None, len(power), rate, nargout=2)
    return row(as_vector(f) @ power / power.sum(0))


def _measure(name: str, meaning: str, compute: Builtin) -> Builtin:
    def measure(x: Any, dim: Any = None) -> Any:
        array, axis = with_axis(as_float(x), dim)
        return simplify(np.expand_dims(compute(array, axis), axis))

    return builtin(named(measure, name, f"{name}(x), {name}(x, dim): {meaning}."))


peak2peak = _measure("peak2peak", "the greatest value less the least", np.ptp)
rssq = _measure("rssq", "the root of the sum of squares", lambda x, axis: np.linalg.norm(x, axis=axis))
peak2rms = _measure(
    "peak2rms", "the crest factor", lambda x, axis: np.abs(x).max(axis) / np.sqrt(np.mean(np.abs(x) ** 2, axis))
)


@builtin
def snr(x: Any, noise: Any) -> float:
    """snr(x, noise): the ratio of their energies, in dB."""
    if np.size(noise) != np.size(x):
        raise InvalidValueError("snr needs the signal and its noise here, of the same size; it does not estimate noise")
    return float(20 * np.log10(np.linalg.norm(as_vector(x)) / np.linalg.norm(as_vector(noise))))


@builtin
def rceps(x: Any) -> Any:
    """rceps(x): the real cepstrum."""
    array, axis = with_axis(as_float(x))
    return simplify(np.fft.ifft(np.log(np.abs(np.fft.fft(array, axis=axis))), axis=axis).real)


@builtin(outputs="several")
def levinson(r: Any, order: Any = None) -> Outputs:
    """[a, e, k] = levinson(r, n): the autoregressive model that has this autocorrelation, a row for each column."""
    lags = as_columns(r)
    n = len(lags) - 1 if is_empty(order) else min(as_count(order, "the order"), len(lags) - 1)
    a, error, reflections = np.eye(n + 1, 1) + 0 * lags[:1], lags[0].real, 0 * lags[:n]
    for m in range(1, n + 1):
        reflections[m - 1] = k = -(a[:m] * lags[m:0:-1]).sum(0) / error
        a[: m + 1] += k * a[m::-1].conj()
        error = error * (1 - np.abs(k) ** 2)
    return simplify(a.T), column(error), simplify(reflections)


@builtin(outputs="several")
def aryule(x: Any, order: Any = None) -> Outputs:
    """[a, e, k] = aryule(x, p), [a, e] = lpc(x, p): an autoregressive model, by the Yule-Walker equations."""
    signals = as_columns(x)
    n = len(signals) - 1 if order is None else as_count(order, "the order", 1)
    lags = np.fft.ifft(np.abs(np.fft.fft(signals, 2 * max(len(signals), n), 0)) ** 2, axis=0)[: n + 1] / len(signals)
    return tuple(levinson(lags if np.iscomplexobj(signals) else lags.real, nargout=3))


lpc = aryule
