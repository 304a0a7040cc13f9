"""Every test and docstring example starts as a new process would."""

import matplotlib
import numpy as np
import pytest

import nntoolbox

matplotlib.use("Agg")


@pytest.fixture(autouse=True)
def fresh_session(doctest_namespace):
    doctest_namespace.update({name: getattr(nntoolbox, name) for name in nntoolbox.__all__}, np=np)
    nntoolbox.emulate()
