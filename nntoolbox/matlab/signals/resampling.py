"""Changing a signal's rate, following its outline, and splitting it into modes."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import (
    as_columns,
    as_float,
    as_samples,
    as_vector,
    column,
    oriented_as,
    with_axis,
)
from nntoolbox.matlab.signals.filter_design import cheby1
from nntoolbox.matlab.signals.filtering import filtfilt
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.matlab.signals.wavelets import as_signal
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["chirp", "decimate", "dtw", "emd", "envelope", "resample", "vmd"]


@builtin
def resample(x: Any, up: Any, down: Any, reach: Any = 10, beta: Any = 5) -> Any:
    """resample(x, p, q), resample(x, p, q, n, beta): at p/q times the rate, through a Kaiser-windowed filter."""
    from scipy import signal

    (array, axis), p, q = with_axis(as_float(x)), as_count(up, "p", 1), as_count(down, "q", 1)
    most = max(p, q) // math.gcd(p, q)
    if most == 1:
        return simplify(array.copy())
    require_memory(array.size * p / q + 20 * most, "this resampling", "Use smaller p and q.")
    taps = signal.firwin(2 * as_count(reach, "n", 1) * most + 1, 1 / most, window=("kaiser", as_number(beta, "beta")))
    return simplify(signal.resample_poly(array, p, q, axis, taps))


@builtin
def decimate(x: Any, factor: Any, order: Any = 8) -> Any:
    """decimate(x, r), decimate(x, r, n): every r-th sample, ending with the last, after a Chebyshev low-pass filter."""
    values, r = as_signal(x, 1), as_count(factor, "r", 1)
    for n in range(as_count(order, "the order", 1) * (r > 1), 0, -1):
        b, a = map(as_vector, cheby1(n, 0.05, 0.8 / r, nargout=2))
        edge = np.exp(0.8j * math.pi / r)
        # Rounding spoils a narrow filter of high order, which shows in its gain at the edge.
        if abs(20 * np.log10(abs(np.polyval(b, edge) / np.polyval(a, edge))) + 0.05) < 1e-6:
            values = as_vector(filtfilt(b, a, values))
            break
    return oriented_as(values[(len(values) - 1) % r :: r].copy(), x)


@builtin
def chirp(t: Any, *settings: Any) -> Any:
    """chirp(t, f0, t1, f1, 'linear' | 'quadratic' | 'logarithmic', degrees): a cosine of rising frequency."""
    from scipy import signal

    *numbers, method, phase = padded("chirp", settings, (0, 1, 100, "linear", 0))
    method = as_choice(method, "the method", ("linear", "quadratic", "logarithmic"))
    return simplify(signal.chirp(as_float(t), *map(as_number, numbers, ("f0", "t1", "f1")), method, phase))


@builtin(outputs="several")
def envelope(x: Any, length: Any = None, method: Any = "analytic") -> Outputs:
    """[upper, lower] = envelope(x), envelope(x, n, 'peak'): by the analytic signal, or through peaks n apart."""
    from scipy import interpolate, signal

    array, axis = with_axis(as_samples(x))
    if length is None:
        centre = array.mean(axis, keepdims=True)
        reach = np.abs(signal.hilbert(array - centre, axis=axis))
        return simplify(centre + reach), simplify(centre - reach)
    as_choice(method, "the method of envelope(x, n, ...)", ["peak"])

    def through_peaks(line: AnyArray) -> Any:
        peaks = signal.find_peaks(line, distance=as_count(length, "n", 1) + 1)[0]
        peaks = peaks if len(peaks) > 1 else np.unique([0, *peaks, len(line) - 1])
        return interpolate.CubicSpline(peaks, line[peaks])(np.arange(len(line)))

    return tuple(simplify(sign * np.apply_along_axis(through_peaks, axis, sign * array)) for sign in (1, -1))


def _maxima(x: AnyArray) -> AnyArray:
    from scipy.signal import find_peaks

    return np.asarray(find_peaks(x)[0])


def _upper_envelope(x: AnyArray, method: str) -> Any:
    """Two maxima are mirrored past each end, and an end that stands above its neighbour counts as one."""
    from scipy import interpolate

    peaks, last = _maxima(x), len(x) - 1
    ends = [end for end, near in ((0, peaks[0]), (last, peaks[-1])) if x[end] > x[near]]
    places = np.sort(np.array([*-peaks[:2], *peaks, *ends, *(2 * last - peaks[-2:])]))
    curve = interpolate.CubicSpline if method == "spline" else interpolate.PchipInterpolator
    return curve(places, x[last - np.abs(last - np.abs(places))])(np.arange(len(x)))


def _show_modes(x: AnyArray, modes: AnyArray, residual: AnyArray) -> Outputs:
    curves = {"Signal": x, **{f"IMF {at}": each for at, each in enumerate(modes, 1)}, "Residual": residual}
    for place, (label, values) in enumerate(curves.items(), 1):
        draw("subplot", len(curves), 1, place)
        draw("plot", values)
        draw("ylabel", label)
    return ()


def _finite_signal(x: Any) -> AnyArray:
    if not np.isfinite(values := as_signal(x, 1)).all():
        raise InvalidValueError("the signal has NaN or Inf in it; see fillmissing")
    return values


@builtin(outputs="several", size_varies=True, effects=["figures"])
def emd(
    x: Any,
    *,
    MaxNumIMF: Any = 10,
    SiftRelativeTolerance: Any = 0.2,
    SiftMaxIterations: Any = 100,
    MaxNumExtrema: Any = 1,
    MaxEnergyRatio: Any = 20,
    Interpolation: Any = "spline",
    Display: Any = 0,
    nargout: int = 1,
) -> Outputs:
    """[imf, residual, info] = emd(x): empirical mode decomposition (Huang and others, 1998), a mode a column.

    The ends are handled in our own way, so the modes differ from MATLAB's. They and the residual add up to x.

    Options
    -------
    MaxNumIMF, SiftRelativeTolerance, SiftMaxIterations, MaxNumExtrema, MaxEnergyRatio, Interpolation, Display.
    """
    values, method = _finite_signal(x), as_choice(Interpolation, "Interpolation", ("spline", "pchip"))
    residual, modes, sifts = values.copy(), list[AnyArray](), []

    def extrema(y: AnyArray) -> tuple[int, int]:
        return len(_maxima(y)), len(_maxima(-y))

    while len(modes) < as_count(MaxNumIMF, "MaxNumIMF") and min(extrema(residual)):
        is_spent = 10 * np.log10(np.linalg.norm(values) / np.linalg.norm(residual)) > MaxEnergyRatio
        if is_spent or sum(extrema(residual)) < MaxNumExtrema:
            break
        mode, change, count = residual, math.inf, 0
        while change >= SiftRelativeTolerance and count < SiftMaxIterations and min(extrema(mode)):
            middle = (_upper_envelope(mode, method) - _upper_envelope(-mode, method)) / 2
            mode, change, count = mode - middle, (middle @ middle) / (mode @ mode), count + 1
        residual = residual - mode
        modes.append(mode)
        sifts.append(float(count))
        if Display:
            print(f"IMF {len(modes)}: {count} sifting(s), relative change {change:g}")
    found = np.reshape(modes, (-1, len(values)))
    info = Struct(NumIMF=column(np.arange(1.0, len(modes) + 1)), NumSifting=column(sifts))
    return (simplify(found.T), column(residual), info) if nargout else _show_modes(values, found, residual)


@builtin(outputs="several", effects=["figures"])
def vmd(
    x: Any,
    *,
    NumIMFs: Any = 5,
    PenaltyFactor: Any = 1000,
    MaxIterations: Any = 500,
    AbsoluteTolerance: Any = 5e-6,
    LMUpdateRate: Any = 0.01,
    InitializeMethod: Any = "peaks",
    CentralFrequencies: Any = None,
    RelativeTolerance: Any = math.inf,
    Display: Any = 0,
    nargout: int = 1,
) -> Outputs:
    """[imf, residual, info] = vmd(x): variational modes (Dragomiretskiy and Zosso, 2014), the fastest first.

    They start from the spectrum's highest peaks, chosen in our own way, so they may differ from MATLAB's.

    Options
    -------
    NumIMFs, PenaltyFactor, MaxIterations, AbsoluteTolerance, RelativeTolerance, LMUpdateRate, Display,
    InitializeMethod ('peaks' or 'grid'), CentralFrequencies.
    """
    values, count = _finite_signal(x), as_count(NumIMFs, "NumIMFs", 1)
    n, half = len(values), len(values) // 2
    require_memory(6 * n * count, "so many modes", "Use fewer.")
    spectrum, f = np.fft.rfft(np.pad(values, (half, n - half), "symmetric")), np.fft.rfftfreq(2 * n)
    centres, unclaimed = np.zeros(count), np.abs(spectrum)
    for k in range(count):
        centres[k] = f[unclaimed.argmax()]
        unclaimed *= 1 - 1 / (1 + PenaltyFactor * (f - centres[k]) ** 2)
    if as_choice(InitializeMethod, "InitializeMethod", ("peaks", "grid")) == "grid":
        centres = np.arange(count) / (2 * count)
    if CentralFrequencies is not None:
        centres[:] = as_vector(CentralFrequencies)
    modes, multiplier, left = np.zeros((count, len(f)), complex), 0 * spectrum, spectrum.copy()
    for iteration in range(1, as_count(MaxIterations, "MaxIterations", 1) + 1):  # noqa: B007 (it is reported)
        before = modes.copy()
        for k in range(count):
            modes[k] = (left + before[k] + multiplier / 2) / (1 + PenaltyFactor * (f - centres[k]) ** 2)
            left += before[k] - modes[k]
            power = np.abs(modes[k]) ** 2
            centres[k] = f @ power / (power.sum() or 1)
        multiplier += LMUpdateRate * left
        changes = np.sum(np.abs(modes - before) ** 2, 1)
        relative = np.sum(changes / np.sum(np.abs(before) ** 2, 1).clip(1e-300))
        if changes.sum() / (2 * n) < AbsoluteTolerance and relative <= RelativeTolerance:
            break
    if Display:
        print(f"{iteration} iteration(s), central frequencies", *np.sort(centres)[::-1].round(4))
    order = np.argsort(-centres)
    found = np.fft.irfft(modes[order], 2 * n)[:, half : half + n]
    residual, info = values - found.sum(0), Struct(CentralFrequencies=column(centres[order]), NumIterations=iteration)
    return (simplify(found.T), column(residual), info) if nargout else _show_modes(values, found, residual)


@builtin(outputs="several", size_varies=True)
def dtw(x: Any, y: Any, metric: Any = "euclidean") -> Outputs:
    """[distance, ix, iy] = dtw(x, y, 'euclidean' | 'absolute' | 'squared'): dynamic time warping; a sample a column."""
    from scipy.spatial.distance import cdist

    metrics = {"euclidean": "euclidean", "absolute": "cityblock", "squared": "sqeuclidean"}
    a, b = (as_columns(each) if 1 in as_float(each).shape else as_float(each).T for each in (x, y))
    require_memory(2 * len(a) * len(b), "this warping", "Use shorter signals.")
    costs, totals = (
        cdist(a, b, metrics[as_choice(metric, "the metric", metrics)]),
        np.full((len(a) + 1, len(b) + 1), np.inf),
    )
    totals[0, 0] = 0
    for at, line in enumerate(costs):
        along = line.cumsum()
        totals[at + 1, 1:] = along + np.minimum.accumulate(np.minimum(totals[at, 1:], totals[at, :-1]) + line - along)
    path = [(len(a), len(b))]
    while path[-1] != (1, 1):
        i, j = path[-1]
        path.append(
            min((each for each in ((i - 1, j - 1), (i - 1, j), (i, j - 1)) if min(each)), key=totals.__getitem__)
        )
    return float(totals[-1, -1]), *map(column, np.array(path[::-1], float).T)
