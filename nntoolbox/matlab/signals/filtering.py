"""Filters, convolution, correlation and waveforms."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.numeric_arguments import (
    as_columns,
    as_float,
    as_vector,
    in_class,
    is_vector,
    oriented_as,
    rearrangeable,
    rebuilt,
    require_no_text,
    result_class,
    row,
    with_axis,
)
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice, split_flags

__all__ = [
    "conv", "conv2", "convn", "detrend", "dlsim", "downsample", "filter", "filter2", "filtfilt", "findpeaks",
    "sawtooth", "square", "upsample", "xcorr", "xcov",
]  # fmt: skip

_MOST_DIRECT_PRODUCTS = 2_000_000  # Of a correlation. Beyond this an FFT is quicker.


def _filtered(forward: AnyArray, back: AnyArray, signals: AnyArray, state: AnyArray) -> tuple[AnyArray, AnyArray]:
    if len(back) == 1 and back[0]:  # A moving average need not wait for SciPy's signal package to import.
        full = np.apply_along_axis(np.convolve, 0, signals, forward / back[0])
        full = full.astype(np.result_type(full, state), copy=False)
        full[: len(state)] += state
        return full[: len(signals)], full[len(signals) :]
    from scipy.signal import lfilter

    return lfilter(forward, back, signals, 0, state)  # type: ignore[no-any-return]


@builtin(outputs="several")
def filter(b: Any, a: Any, x: Any, initial: Any = None, dim: Any = None) -> Outputs:
    """[y, zf] = filter(b, a, x), filter(b, a, x, zi), filter(b, a, x, zi, dim): a rational digital filter."""
    (array, axis), forward, back = with_axis(as_float(x), dim), as_vector(b), as_vector(a)
    signals = np.moveaxis(array, axis, 0)
    state = np.zeros((max(len(forward), len(back)) - 1, *signals.shape[1:]))
    if not is_empty(initial):
        state = state + as_float(initial).reshape(len(state), -1)
    result, state = _filtered(forward, back, signals, state) if array.size else (signals.copy(), state)
    return in_class(np.moveaxis(result, 0, axis), result_class(array)), simplify(state)


@builtin
def filtfilt(b: Any, a: Any, x: Any) -> Any:
    """filtfilt(b, a, x): filtered forward and back, with no shift of phase."""
    from scipy import signal

    (array, axis), forward, back = with_axis(as_float(x)), as_vector(b), as_vector(a)
    return simplify(signal.filtfilt(forward, back, array, axis, padlen=3 * (max(len(forward), len(back)) - 1)))


def _cropped(full: AnyArray, first: tuple[int, ...], second: tuple[int, ...], shape: Any) -> AnyArray:
    shape = as_choice(shape, "the shape", ("full", "same", "valid"))
    if shape == "full":
        return full
    return full[tuple(slice(n // 2, n // 2 + m) if shape == "same" else slice(n - 1, m) for m, n in zip(first, second))]


@builtin
def conv(first: Any, second: Any, shape: Any = "full") -> Any:
    """conv(u, v), conv(u, v, 'same' | 'valid'): convolution, or the product of polynomials."""
    a, b = as_float(first), as_float(second)
    if not (is_vector(a) and is_vector(b)):
        raise ShapeError(f"conv needs vectors, not {size_text(a.shape)} and {size_text(b.shape)}; see conv2")
    result = _cropped(np.convolve(a.ravel(), b.ravel()), (a.size,), (b.size,), shape)
    return oriented_as(result, b if shape == "full" and a.size <= b.size else a)


def _convolved(array: AnyArray, kernel: AnyArray) -> AnyArray:
    """With its rows padded and laid end to end, the array needs one 1-D convolution for each row of the kernel."""
    shape = (np.add(array.shape, kernel.shape) - 1).clip(0)
    if not kernel.size:
        return np.zeros(shape)
    if not np.isfinite(kernel).all():  # A NaN would reach the padding.
        from scipy import signal

        return np.asarray(signal.convolve(array, kernel, method="direct"))
    if kernel.shape[0] > kernel.shape[-1]:
        return _convolved(array.T, kernel.T).T
    line = np.pad(array, [(0, 0), *((0, side - 1) for side in kernel.shape[1:])]).ravel()
    full = np.zeros(shape.prod(), np.result_type(array, kernel))
    for place in np.ndindex(kernel.shape[:-1]):
        rest = full[np.ravel_multi_index((*place, 0), shape) :]
        part = np.convolve(line, kernel[place])[: len(rest)]
        rest[: len(part)] += part
    return full.reshape(shape)


@builtin
def convn(first: Any, second: Any, shape: Any = "full") -> Any:
    """convn(A, B), convn(A, B, 'same' | 'valid'): convolution in any number of dimensions."""
    a, b = as_float(first), as_float(second)
    a, b = with_axis(a, b.ndim)[0], with_axis(b, a.ndim)[0]
    kernel, array = sorted((b, a), key=np.size)
    return in_class(_cropped(_convolved(array, kernel), a.shape, b.shape, shape), result_class(a, b))


@builtin
def conv2(*arguments: Any) -> Any:
    """conv2(A, B), conv2(u, v, A), conv2(..., 'same' | 'valid'): 2-D convolution."""
    arrays, shape = split_flags(arguments, ("full", "same", "valid"))
    if len(arrays) == 3:
        arrays = [arrays[2], np.outer(as_vector(arrays[0]), as_vector(arrays[1]))]
    return convn(*arrays, *shape)


@builtin
def dlsim(numerator: Any, denominator: Any, u: Any) -> Any:
    """dlsim(num, den, u): a column, the response to u of the discrete transfer function in falling powers of z."""
    forward, back = as_vector(numerator), as_vector(denominator)
    if len(forward) > len(back):
        raise InvalidValueError("the numerator's degree is above the denominator's, so the system is not causal")
    return filter(np.pad(forward, (len(back) - len(forward), 0)), back, as_vector(u)[:, None], nargout=1)


@builtin
def filter2(kernel: Any, x: Any, shape: Any = "same") -> Any:
    """filter2(h, X), filter2(h, X, 'full' | 'valid'): 2-D correlation."""
    return convn(x, as_float(kernel)[::-1, ::-1], shape)


def _correlated(first: AnyArray, second: AnyArray) -> AnyArray:
    if len(first) * len(second) <= _MOST_DIRECT_PRODUCTS:
        return np.correlate(first, second, "full")
    count, is_complex = len(first) + len(second) - 1, np.iscomplexobj(first) or np.iscomplexobj(second)
    forward, back = (np.fft.fft, np.fft.ifft) if is_complex else (np.fft.rfft, np.fft.irfft)
    size = 1 << count.bit_length()
    return np.asarray(back(forward(first, size) * forward(second[::-1].conj(), size))[:count])


@builtin(outputs="several")
def xcorr(x: Any, *options: Any) -> Outputs:
    """[r, lags] = xcorr(x), xcorr(x, y), xcorr(..., maxlag), xcorr(..., 'biased' | 'unbiased' | 'coeff').

    A matrix gives a column for each pair of its columns.
    """
    given, flags = split_flags(options, ("none", "biased", "unbiased", "coeff", "normalized"))
    if not is_vector(as_2d(x)):
        pairs = [xcorr(a[:, None], b, *options, nargout=2) for a in as_float(x).T for b in as_float(x).T]
        return np.hstack([r for r, _ in pairs]), pairs[0][1]
    first = as_vector(x)
    second = as_vector(given.pop(0)) if given and np.size(given[0]) > 1 else first
    n = max(len(first), len(second))
    (most,) = [as_count(each, "maxlag") for each in given] or [n - 1]
    lags = np.arange(-most, most + 1)
    r = np.pad(_correlated(first, second), most)[len(second) - 1 :][: len(lags)]
    r = np.pad(r, (0, len(lags) - len(r)))
    energy = np.linalg.norm(first) * np.linalg.norm(second)
    scales = {
        "none": 1,
        "biased": n,
        "unbiased": np.maximum(n - np.abs(lags), 1),
        "coeff": energy,
        "normalized": energy,
    }
    return oriented_as(r / scales[flags[0] if flags else "none"], x), row(lags * 1.0)


@builtin(outputs="several")
def xcov(x: Any, *options: Any) -> Outputs:
    """[c, lags] = xcov(x, ...): xcorr of the deviations from the mean."""
    centred = [as_float(each) - as_columns(each).mean(0) if np.size(each) > 1 else each for each in (x, *options)]
    return tuple(xcorr(*centred, nargout=2))


@builtin
def downsample(x: Any, step: Any, phase: Any = 0) -> Any:
    """downsample(x, n), downsample(x, n, phase): every n-th sample."""
    array, axis = with_axis(rearrangeable(x))
    return rebuilt(array.take(range(as_count(phase, "the phase"), array.shape[axis], as_count(step, "n", 1)), axis), x)


@builtin
def upsample(x: Any, step: Any, phase: Any = 0) -> Any:
    """upsample(x, n), upsample(x, n, phase): with n - 1 zeros after each sample."""
    array, axis = with_axis(as_float(x))
    pulse = np.eye(1, as_count(step, "n", 1), as_count(phase, "the phase"))
    return simplify(np.kron(array, pulse if axis else pulse.T) + 0.0)


@builtin
def detrend(x: Any, degree: Any = 1) -> Any:
    """detrend(x), detrend(x, n | 'constant'): without the straight line, or polynomial, that fits each column."""
    array, axis = with_axis(as_float(x))
    if isinstance(degree, str):
        degree = int(as_choice(degree, "the trend", ("constant", "linear")) == "linear")
    basis = np.linalg.qr(np.vander(np.linspace(-1, 1, array.shape[axis]), as_count(degree, "the degree") + 1))[0]
    return simplify(array - (array @ basis @ basis.T if axis else basis @ (basis.T @ array)))


@builtin
def square(t: Any, duty: Any = 50) -> Any:
    """square(t), square(t, duty): a wave between 1 and -1, of period 2 pi."""
    return simplify(2.0 * (as_float(t) % (2 * math.pi) < 2 * math.pi * as_number(duty, "the duty") / 100) - 1)


@builtin
def sawtooth(t: Any, peak: Any = 1) -> Any:
    """sawtooth(t), sawtooth(t, xmax): a ramp from -1 to 1, of period 2 pi; xmax = 0.5 gives a triangle."""
    phase, top = as_float(t) / (2 * math.pi) % 1, as_number(peak, "xmax")
    return simplify(2 * np.where(phase < top, phase / top, (1 - phase) / (1 - top)) - 1)


@builtin(outputs="several", size_varies=True)
def findpeaks(
    y: Any,
    x: Any = None,
    *,
    MinPeakHeight: Any = -math.inf,
    MinPeakDistance: Any = 0,
    MinPeakProminence: Any = 0,
    MinPeakWidth: Any = 0,
    Threshold: Any = 0,
    NPeaks: Any = None,
    SortStr: Any = "none",
) -> Outputs:
    """[peaks, places, widths, prominences] = findpeaks(y), findpeaks(y, x), findpeaks(y, rate): the local maxima.

    Options
    -------
    MinPeakHeight, MinPeakDistance, MinPeakProminence, MinPeakWidth, Threshold, NPeaks, SortStr.
    """
    from scipy import signal

    require_no_text(findpeaks, x)
    values = as_vector(y)
    samples = np.arange(len(values), dtype=float)
    at = samples + 1 if x is None else samples / as_number(x, "the rate") if np.size(x) == 1 else as_vector(x)
    _, found = signal.find_peaks(
        values, threshold=Threshold or None, prominence=MinPeakProminence, width=0, plateau_size=1
    )
    places = found["left_edges"]
    widths = np.interp(found["right_ips"], samples, at) - np.interp(found["left_ips"], samples, at)
    kept = np.flatnonzero((values[places] > MinPeakHeight) & (widths >= MinPeakWidth))
    if MinPeakDistance:
        kept = kept[_stand_apart(at[places[kept]], values[places[kept]], MinPeakDistance)]
    direction = {"none": 0, "ascend": 1, "descend": -1}
    kept = kept[np.argsort(direction[as_choice(SortStr, "SortStr", direction)] * values[places[kept]], kind="stable")]
    kept = kept[: None if NPeaks is None else as_count(NPeaks, "NPeaks")]
    return tuple(oriented_as(each[kept], y) for each in (values[places], at[places], widths, found["prominences"]))


def _stand_apart(places: AnyArray, heights: AnyArray, distance: float) -> AnyArray:
    """Which peaks remain when each, from the highest down, removes its neighbours."""
    remains = np.ones(len(places), bool)
    starts, ends = places.searchsorted(places - distance), places.searchsorted(places + distance, "right")
    for peak in np.argsort(-heights, kind="stable"):
        if remains[peak]:
            remains[starts[peak] : ends[peak]] = False
            remains[peak] = True
    return remains
