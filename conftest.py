"""Every test and docstring example starts as a new process would."""

import matplotlib
import numpy as np
import pytest

import nntoolbox
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.toolbox.functions.custom import REGISTRATIONS

matplotlib.use("Agg")


@pytest.fixture(autouse=True)
def fresh_session(doctest_namespace):
    doctest_namespace.update({name: getattr(nntoolbox, name) for name in nntoolbox.__all__}, np=np)
    nntoolbox.emulate()
    yield
    tables = {table.kind: table for table in (TRANSFERS, PERFORMANCES, TRAINERS)}
    for kind, name in REGISTRATIONS:
        tables[kind].pop(name, None)
    REGISTRATIONS.clear()
