"""Designing filters, and converting between the forms of a linear system."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.numeric_arguments import Builtin, as_float, as_vector, column, row, with_axis
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.model import simplify
from nntoolbox.values.options import split_flags

__all__ = [
    "bandpass", "bandstop", "butter", "buttord", "cheb1ord", "cheb2ord", "cheby1", "cheby2", "ellip", "ellipord",
    "fir1", "freqz", "highpass", "lowpass", "residue", "ss2tf", "tf2ss", "tf2zp", "zp2tf",
]  # fmt: skip

_RIPPLE = 0.1  # In the passband, in dB.
_BANDS = {"low": "lowpass", "high": "highpass", "bandpass": "bandpass", "stop": "bandstop"}


def _recursive(name: str, kind: str, *ripples: str) -> Builtin:
    def design(order: Any, *arguments: Any, nargout: int = 1) -> Outputs:
        from scipy import signal

        numbers, flags = split_flags(arguments, (*_BANDS, "s"))
        if len(numbers) != len(ripples) + 1:
            raise InvalidTypeError(f"the call should be {form})")
        edges = as_vector(numbers.pop())
        (band,) = [each for each in flags if each != "s"] or ["low" if len(edges) == 1 else "bandpass"]
        given = as_count(order, "the order", 1), *map(as_number, numbers, ripples), edges.squeeze()
        found = getattr(signal, name)(*given, _BANDS[band], "s" in flags, "zpk" if nargout > 2 else "ba")
        if nargout > 2:
            return tuple(map(column, found))
        return row(np.pad(found[0], (len(found[1]) - len(found[0]), 0))), row(found[1])

    form = f"{name}({', '.join(['n', *ripples, 'Wn'])}"
    doc = f"[b, a] = {form}, 'high' | 'stop'), [z, p, k] = {name}(...): {kind} filter; with 's', an analog one."
    return builtin(named(design, name, doc), outputs="several")


butter = _recursive("butter", "a Butterworth")
cheby1 = _recursive("cheby1", "a Chebyshev", "Rp")
cheby2 = _recursive("cheby2", "an inverse Chebyshev", "Rs")
ellip = _recursive("ellip", "an elliptic", "Rp", "Rs")


def _least_order(name: str) -> Builtin:
    def order(passes: Any, stops: Any, ripple: Any, attenuation: Any, *analog: Any) -> Outputs:
        from scipy import signal

        edges, is_analog = [as_vector(each).squeeze() for each in (passes, stops)], any(split_flags(analog, "s"))
        n, cutoff = getattr(signal, name)(*edges, as_number(ripple, "Rp"), as_number(attenuation, "Rs"), is_analog)
        if name == "buttord":
            cutoff = _meeting_the_stopband(n, edges[0], edges[1], as_number(attenuation, "Rs"), is_analog)
        return float(n), row(edges[1] if name == "cheb2ord" else cutoff)

    doc = f"[n, Wn] = {name}(Wp, Ws, Rp, Rs), {name}(..., 's'): the least order that meets these limits, in dB."
    return builtin(named(order, name, doc), outputs="several")


def _meeting_the_stopband(order: int, passes: Any, stops: Any, attenuation: float, is_analog: bool) -> Any:
    """MATLAB's Butterworth cut-off, which leaves its spare margin in the passband. SciPy leaves it in the stopband."""
    p, s = (np.atleast_1d(each if is_analog else np.tan(math.pi * each / 2)) for each in (passes, stops))
    ratio = (10 ** (attenuation / 10) - 1) ** (1 / (2 * order))
    if len(p) == 1:
        cutoff = s / ratio if p[0] < s[0] else s * ratio
    else:
        widths = np.abs(s - p.prod() / s)
        width = widths.min() / ratio if s[0] < p[0] else widths.max() * ratio
        cutoff = np.sqrt(width**2 / 4 + p.prod()) + np.array([-width, width]) / 2
    return cutoff if is_analog else 2 / math.pi * np.arctan(cutoff)


buttord, cheb1ord, cheb2ord, ellipord = map(_least_order, ("buttord", "cheb1ord", "cheb2ord", "ellipord"))


@builtin
def fir1(order: Any, cutoff: Any, *options: Any) -> Any:
    """fir1(n, Wn), fir1(n, Wn, 'high' | 'stop'), fir1(..., window): a FIR filter, by default with a Hamming window."""
    from scipy import signal

    (windows, flags), edges = split_flags(options, _BANDS), as_vector(cutoff)
    (band,) = flags or ["low" if len(edges) == 1 else "bandpass"]
    n = as_count(order, "the order", 1)
    if band in ("high", "stop"):  # An odd order cannot pass the highest frequency.
        n += n % 2
    taps = signal.firwin(n + 1, edges, window="boxcar", pass_zero=_BANDS[band], scale=False)
    taps *= as_vector(*windows) if windows else np.hamming(n + 1)
    passed = {"high": 1, "bandpass": edges.mean()}.get(band, 0)
    return row(taps / np.abs(taps @ np.exp(-1j * math.pi * passed * np.arange(n + 1))))


def _passing(name: str) -> Builtin:
    def apply(x: Any, edges: Any, rate: Any = 2, *, Steepness: Any = 0.85, StopbandAttenuation: Any = 60) -> Any:
        from scipy import signal

        passes, slack = as_vector(edges) / as_number(rate, "fs") * 2, 0.99 - 0.98 * as_number(Steepness, "Steepness")
        if len(passes) != 1 + name.startswith("band") or not (np.diff([0, *passes, 1]) > 0).all():
            raise InvalidValueError(f"{name}'s frequencies must rise, and lie between 0 and half the sampling rate")
        ends = {"lowpass": 1, "highpass": 0, "bandpass": np.array([0, 1]), "bandstop": passes.mean()}[name]
        stops, loss = passes + slack * (ends - passes), as_number(StopbandAttenuation, "StopbandAttenuation")
        sections = signal.iirdesign(passes.squeeze(), stops.squeeze(), _RIPPLE / 2, loss / 2, output="sos")
        array, axis = with_axis(as_float(x))
        return simplify(signal.sosfiltfilt(sections, array, axis, padlen=array.shape[axis] - 1))

    doc = f"""{name}(x, f), {name}(x, f, fs, 'Steepness', s, 'StopbandAttenuation', dB): filter with no delay.

    The filter is elliptic, and run both ways. MATLAB's meets the same limits, but may be another, so values differ.
    """
    return builtin(named(apply, name, doc))


lowpass, highpass, bandpass, bandstop = map(_passing, ("lowpass", "highpass", "bandpass", "bandstop"))


@builtin(outputs="several", effects=["figures"])
def freqz(b: Any, a: Any = 1, *options: Any, nargout: int = 1) -> Outputs:
    """[h, w] = freqz(b, a, n | w), [h, f] = freqz(b, a, n, 'whole', fs): the frequency response, or its plot."""
    numbers, whole = split_flags(options, ("whole",))
    count, rate = padded("freqz", numbers, (512, 2 * math.pi))
    at = as_float(count).copy()
    if at.size == 1:
        at = np.arange(count)[:, None] * rate / (1 if whole else 2) / count
    delay = np.exp(-2j * math.pi * at / rate)
    response = np.polyval(as_vector(b)[::-1], delay) / np.polyval(as_vector(a)[::-1], delay)
    if nargout:
        return simplify(response), simplify(at)
    curves = {"Magnitude (dB)": 20 * np.log10(np.abs(response))}
    curves["Phase (degrees)"] = np.degrees(np.unwrap(np.angle(response.ravel())))
    for place, (label, values) in enumerate(curves.items(), 1):
        draw("subplot", 2, 1, place)
        draw("plot", at if len(numbers) == 2 else at / math.pi, values)
        draw("xlabel", "Frequency (Hz)" if len(numbers) == 2 else r"Normalized frequency (\times\pi rad/sample)")
        draw("ylabel", label)
    return ()


@builtin(outputs="several")
def tf2ss(b: Any, a: Any) -> Outputs:
    """[A, B, C, D] = tf2ss(b, a): a transfer function in controller canonical form."""
    back, forward = np.trim_zeros(as_vector(a), "f"), as_float(b)
    forward = np.pad(forward, ((0, 0), (len(back), 0)))[:, -len(back) :] / back[0]
    n, back = len(back) - 1, back / back[0]
    parts = np.vstack([-back[1:], np.eye(n)])[:n], np.eye(n, 1), forward[:, 1:] - forward[:, :1] * back[1:]
    return *map(simplify, parts), column(forward[:, 0])


@builtin(outputs="several")
def ss2tf(a: Any, b: Any, c: Any, d: Any, which: Any = 1) -> Outputs:
    """[b, a] = ss2tf(A, B, C, D, k): the transfer function from input k."""
    from scipy import signal

    forward, back = signal.ss2tf(*map(as_float, (a, b, c, d)), as_count(which, "k", 1) - 1)
    return simplify(forward), row(back)


@builtin(outputs="several")
def tf2zp(b: Any, a: Any) -> Outputs:
    """[z, p, k] = tf2zp(b, a): the zeros, poles and gain of a transfer function."""
    forward, back = (np.trim_zeros(as_vector(each), "f") for each in (b, a))
    return column(np.roots(forward)), column(np.roots(back)), simplify(forward[:1] / back[0])


@builtin(outputs="several")
def zp2tf(zeros: Any, poles: Any, gain: Any) -> Outputs:
    """[b, a] = zp2tf(z, p, k): the transfer function with these zeros, poles and gain."""
    forward, back = (np.atleast_1d(np.poly(as_vector(each))) for each in (zeros, poles))
    return row(np.pad(forward * as_number(gain, "k"), (max(len(back) - len(forward), 0), 0))), row(back)


@builtin(outputs="several")
def residue(*arguments: Any) -> Outputs:
    """[r, p, k] = residue(b, a), [b, a] = residue(r, p, k): partial fractions, the largest pole first, and back."""
    from scipy import signal

    if len(arguments) == 3:
        return tuple(row(np.real_if_close(each)) for each in signal.invres(*map(as_vector, arguments)))
    r, p, k = signal.residue(*map(as_vector, arguments))
    order = np.lexsort((-p.imag, -np.abs(p).round(10)))
    return column(r[order]), column(p[order]), row(k) if len(k) else np.empty((0, 0))
