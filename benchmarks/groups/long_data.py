"""Builtins whose time could grow faster than their data: long windows, many groups, large kernels and programs."""

from functools import partial

import numpy as np
from scipy import ndimage, signal

from benchmarks.timing import Case
from nntoolbox import matlab

_RANDOM = np.random.default_rng(0)
_SERIES = _RANDOM.normal(size=(300_000, 1))
_GROUPS = _RANDOM.permutation(len(_SERIES))[:, None] % 30_000 + 1.0
_IMAGE = _RANDOM.random((1024, 1024))


def _series():
    import pandas

    return pandas.Series(_SERIES.ravel())


def _rolling(method):
    return getattr(_series().rolling(1441, center=True, min_periods=1), method)


def _svm_dual(count):
    x = _RANDOM.normal(size=(count, 4))
    signs, ones = np.sign(x[:, 0] + x[:, 1] ** 2 - 1), np.ones(count)
    hessian = np.exp(-(matlab.pdist2(x, x) ** 2) / 4) * np.outer(signs, signs)
    return partial(matlab.quadprog, hessian, -ones, [], [], signs, 0, 0 * ones, 10 * ones)


def cases():
    for method in ("mean", "median", "std", "max"):
        ours = partial(partial, getattr(matlab, f"mov{method}"), _SERIES, 1441)
        yield Case(f"mov{method} 300000, window 1441", ours, {"pandas": partial(_rolling, method)})
    yield Case(
        "splitapply 300000, 30000 groups",
        lambda: partial(matlab.splitapply, matlab.mean, _SERIES, _GROUPS),
        {"pandas": lambda: lambda: _series().groupby(_GROUPS.ravel()).agg(lambda group: group.mean())},
    )
    yield Case(
        "conv2 1024x1024, kernel 25x25",
        lambda: partial(matlab.conv2, _IMAGE, _IMAGE[:25, :25]),
        {"scipy fft": lambda: partial(signal.fftconvolve, _IMAGE, _IMAGE[:25, :25])},
    )
    yield Case(
        "imgaussfilt 1024x1024, sigma 3",
        lambda: partial(matlab.imgaussfilt, _IMAGE, 3),
        {"scipy": lambda: partial(ndimage.gaussian_filter, _IMAGE, 3, radius=6)},
    )
    yield Case("quadprog, an SVM of 400 samples", partial(_svm_dual, 400), {})
