"""`load` beside the reader that it is built on, and `save` beside the writer."""

import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import scipy.io

from benchmarks.timing import Case
from nntoolbox import configure, feedforwardnet, load, save
from nntoolbox.matfile.directory import read_directory

REAL_FILES = Path(__file__).resolve().parents[3] / "shared/data/networks"
_scratch = tempfile.TemporaryDirectory()


def _reader(path):
    if not read_directory(path).has_class_objects:
        return "scipy.io", partial(scipy.io.loadmat, path, mat_dtype=True)
    from matio import load_from_mat

    return "mat-io", partial(load_from_mat, path)


def _quietly(job):
    def run():
        with warnings.catch_warnings(action="ignore"):
            job()

    return lambda: run


def _loading(label, path):
    name, read = _reader(path)
    return Case(f"load {label}", _quietly(partial(load, path)), {name: _quietly(read)}, goal_ratio=0.5)


def cases():
    x = np.random.default_rng(0).random((20, 20_000))
    small, large = Path(_scratch.name, "small.mat"), Path(_scratch.name, "large.mat")
    net = configure(feedforwardnet(10), x, x[:1])
    for label, path, variables in (("a net", small, {"net": net}), ("a net and 3 MB", large, {"net": net, "x": x})):
        save(path, variables)
        yield _loading(label, path)
        yield Case(f"save {label}", _quietly(partial(save, path, variables)))
    # MATLAB's own files, where they are at hand.
    for path in sorted(REAL_FILES.glob("*.mat")):
        yield _loading(path.stem, path)
