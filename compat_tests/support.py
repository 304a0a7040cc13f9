"""What several test files need."""

from pathlib import Path

import numpy as np
import pytest

from nntoolbox import matlab

PROJECT = Path(__file__).resolve().parents[1]
SHARED = PROJECT.parent / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="real MATLAB output is read from ../shared, which is absent"
)


def names_in(family):
    """The public names of one folder of base MATLAB."""
    return [name for name, module in matlab._MODULES.items() if module.split(".")[2] == family]


def read_columns(name):
    """A table in ../shared/data/runs, by column name."""
    return np.genfromtxt(SHARED / "data/runs" / f"{name}.csv", delimiter=",", names=True)


def read_samples(name):
    """Inputs and the target row of a data set in ../shared/data/runs."""
    table = np.loadtxt(SHARED / "data/runs" / f"{name}.csv", delimiter=",", skiprows=1).T
    return table[:-1], table[-1:]
