"""Fourier and cosine transforms, and windows."""

import math
from typing import Any

import numpy as np

from nntoolbox.matlab.numeric_arguments import Builtin, as_float, column, with_axis
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice, split_flags

__all__ = [
    "bartlett", "blackman", "boxcar", "dct", "fft", "fft2", "fftn", "gausswin", "hamming", "hann", "hanning", "hilbert",
    "idct", "ifft", "ifft2", "ifftn", "kaiser", "rectwin", "triang",
]  # fmt: skip


def _along(x: Any, count: Any = None, dim: Any = None) -> tuple[AnyArray, int, int]:
    array, axis = with_axis(as_float(x), dim)
    n = array.shape[axis] if is_empty(count) else as_count(count, "the length", 1)
    require_memory(2 * n * array.size / max(array.shape[axis], 1), "this transform", "Use a shorter length.")
    return array, n, axis


def _is_conjugate_symmetric(spectrum: AnyArray, axes: tuple[int, ...]) -> bool:
    return np.array_equal(spectrum, np.roll(np.flip(spectrum, axes), 1, axes).conj())


def _fourier(array: AnyArray, lengths: tuple[int, ...], axes: tuple[int, ...], inverse: bool) -> Any:
    """SciPy keeps the spectrum of real data exactly symmetric, by which the inverse knows to be real."""
    import scipy.fft

    if not array.size:
        return array.copy()
    result = (scipy.fft.ifftn if inverse else scipy.fft.fftn)(array, lengths, axes)
    is_real = result.shape == array.shape and _is_conjugate_symmetric(array, axes)
    return simplify(result.real if is_real else result)


@builtin
def fft(x: Any, count: Any = None, dim: Any = None) -> Any:
    """fft(x), fft(x, n), fft(x, n, dim): the discrete Fourier transform."""
    array, n, axis = _along(x, count, dim)
    return _fourier(array, (n,), (axis,), False)


@builtin
def ifft(x: Any, *options: Any) -> Any:
    """ifft(y), ifft(y, n), ifft(y, n, dim), ifft(..., 'symmetric'): undoes fft."""
    sizes, flags = split_flags(options, ("symmetric", "nonsymmetric"))
    array, n, axis = _along(x, *sizes)
    return simplify(np.fft.irfft(array, n, axis)) if "symmetric" in flags else _fourier(array, (n,), (axis,), True)


def _planar(forms: str, inverse: bool) -> Builtin:
    def transform(x: Any, *options: Any) -> Any:
        array, (sizes, flags) = as_float(x), split_flags(options, ("symmetric", "nonsymmetric") if inverse else ())
        lengths = tuple(as_count(each, "a length", 1) for each in sizes) or array.shape[:2]
        require_memory(2 * math.prod(lengths), "this transform", "Use shorter lengths.")
        if "symmetric" in flags:
            return simplify(np.fft.irfftn(array, lengths[::-1], (1, 0)))
        return _fourier(array, lengths, (0, 1), inverse)

    return builtin(named(transform, forms.partition("(")[0], forms))


fft2 = _planar("fft2(X), fft2(X, m, n): the 2-D Fourier transform.", False)
ifft2 = _planar("ifft2(Y), ifft2(Y, m, n), ifft2(..., 'symmetric'): undoes fft2.", True)


@builtin
def fftn(x: Any) -> Any:
    """fftn(X): the Fourier transform along every dimension."""
    array = as_float(x)
    return _fourier(array, array.shape, tuple(range(array.ndim)), False)


@builtin
def ifftn(x: Any) -> Any:
    """ifftn(Y): undoes fftn."""
    array = as_float(x)
    return _fourier(array, array.shape, tuple(range(array.ndim)), True)


def _cosine(name: str) -> Builtin:
    def transform(x: Any, count: Any = None, dim: Any = None) -> Any:
        import scipy.fft

        array, n, axis = _along(x, count, dim)
        return simplify(getattr(scipy.fft, name)(array, n=n, axis=axis, norm="ortho"))

    return builtin(
        named(transform, name, f"{name}(x), {name}(x, n), {name}(x, n, dim): the orthonormal cosine transform.")
    )


dct = _cosine("dct")
idct = _cosine("idct")


@builtin
def hilbert(x: Any, count: Any = None) -> Any:
    """hilbert(x), hilbert(x, n): the analytic signal."""
    from scipy import signal

    array, n, axis = _along(x, count)
    return simplify(signal.hilbert(array.real, n, axis))


def _window(name: str, shape: Builtin) -> Builtin:
    def window(length: Any, sampling: Any = "symmetric") -> Any:
        n = as_count(length, "the length")
        is_periodic = as_choice(sampling, "the sampling", ("symmetric", "periodic")) == "periodic"
        if name == "hanning" and is_periodic:
            return hann(n, sampling)
        return column(np.asarray(shape(n + is_periodic), float)[:n]) if n != 1 else 1.0

    return builtin(named(window, name, f"{name}(n), {name}(n, 'periodic'): a window, as a column."))


hamming = _window("hamming", np.hamming)
hann = _window("hann", np.hanning)
hanning = _window("hanning", lambda n: np.hanning(n + 2)[1:-1])
blackman = _window("blackman", np.blackman)
bartlett = _window("bartlett", np.bartlett)
triang = _window("triang", lambda n: 1 - np.abs(2 * np.arange(n) - n + 1) / (n + n % 2))
rectwin = boxcar = _window("rectwin", np.ones)


@builtin
def kaiser(length: Any, beta: Any = 0.5) -> Any:
    """kaiser(n), kaiser(n, beta): a Kaiser window."""
    return column(np.kaiser(as_count(length, "the length"), as_number(beta, "beta")))


@builtin
def gausswin(length: Any, alpha: Any = 2.5) -> Any:
    """gausswin(n), gausswin(n, alpha): a Gaussian window."""
    n = as_count(length, "the length")
    return column(np.exp(-((as_number(alpha, "alpha") * np.linspace(-1, 1, n) * (n > 1)) ** 2) / 2))
