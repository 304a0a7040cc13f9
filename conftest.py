"""Every test and docstring example starts as a new process would."""

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

import nntoolbox
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.toolbox.functions.registration import REGISTRATIONS

matplotlib.use("Agg")


def pytest_addoption(parser):
    parser.addoption("--every-wrong-call", action="store_true", help="make all 70,000 wrong calls, not a sample")


@pytest.fixture(autouse=True)
def fresh_session(doctest_namespace, monkeypatch):
    monkeypatch.setattr(
        nntoolbox.runtime.memory, "MEMORY_LIMIT", 8 * 2**30
    )  # Refusals must not depend on the computer.
    doctest_namespace.update({name: getattr(nntoolbox, name) for name in nntoolbox.__all__}, np=np)
    nntoolbox.emulate()
    yield
    plt.close("all")
    tables = {table.kind: table for table in (TRANSFERS, PERFORMANCES, TRAINERS)}
    for kind, name in REGISTRATIONS:
        tables[kind].pop(name, None)
    REGISTRATIONS.clear()
