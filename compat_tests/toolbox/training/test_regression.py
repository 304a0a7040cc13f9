"""Every trainer against our own earlier runs and MATLAB's documented defaults. Nothing here needs ../shared."""

import inspect
import json
from math import inf

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nntoolbox as nn
from compat_tests.regression import CASES, RECORDED, TOLERANCE, trace
from nntoolbox.toolbox.catalog.trainers import TRAINERS

TRACES = json.loads(RECORDED.read_text(encoding="utf-8"))

# From MathWorks' reference pages and from networks that MATLAB saved.
SHARED = {"showWindow": True, "showCommandLine": False, "show": 25, "epochs": 1000, "time": inf, "goal": 0}
ADAPTIVE = {"lr": 0.01, "lr_inc": 1.05, "lr_dec": 0.7, "max_perf_inc": 1.04}
DAMPED = {"mu_dec": 0.1, "mu_inc": 10, "mu_max": 1e10}
SEARCH = {
    "scale_tol": 20, "alpha": 0.001, "beta": 0.1, "delta": 0.01, "gama": 0.1, "low_lim": 0.1, "up_lim": 0.5,
    "max_step": 100, "min_step": 1e-6, "bmax": 26,
}  # fmt: skip
# min_grad in toolbox 4 and today, and the trainer's own fields.
DEFAULTS = {
    "traingd": (1e-10, 1e-5, {"lr": 0.01}),
    "traingdm": (1e-10, 1e-5, {"lr": 0.01, "mc": 0.9}),
    "traingda": (1e-6, 1e-5, ADAPTIVE),
    "traingdx": (1e-6, 1e-5, {**ADAPTIVE, "mc": 0.9}),
    "trainrp": (1e-6, 1e-5, {"delta0": 0.07, "delt_inc": 1.2, "delt_dec": 0.5, "deltamax": 50}),
    **dict.fromkeys(("traincgf", "traincgp", "traincgb"), (1e-6, 1e-10, {"searchFcn": "srchcha", **SEARCH})),
    "trainscg": (1e-6, 1e-6, {"sigma": 5e-5, "lambda": 5e-7}),
    "trainbfg": (1e-6, 1e-6, {"searchFcn": "srchbac", **SEARCH}),
    "trainoss": (1e-6, 1e-10, {"searchFcn": "srchbac", **SEARCH}),
    "trainlm": (1e-10, 1e-7, {"mu": 0.001, **DAMPED}),
    "trainbr": (1e-10, 1e-7, {"max_fail": 0, "mu": 0.005, **DAMPED}),
    **dict.fromkeys(("trainb", "trainr"), (1e-6, 1e-6, {})),
}


@pytest.mark.parametrize("case", CASES)
def test_a_run_is_as_it_was_recorded(case):
    assert_allclose(trace(*CASES[case]), TRACES[case], rtol=TOLERANCE)


@pytest.mark.parametrize("name", DEFAULTS)
def test_the_defaults_are_matlabs(name):
    old_min_grad, min_grad, own = DEFAULTS[name]
    assert dict(getattr(nn, name)("pdefaults")) == {**SHARED, "min_grad": min_grad, "max_fail": 6, **own}
    nn.emulate("R13")
    old = getattr(nn, name)("pdefaults")
    assert (old.epochs, old.max_fail, old.min_grad) == (100, 5, old_min_grad)


def test_the_defaults_that_few_trainers_have():
    assert nn.trainbu("pdefaults").epochs == 200
    assert nn.trainangle("pdefaults").lr_max == 100
    nn.emulate("R2009a")
    assert nn.trainlm("pdefaults").mem_reduc == 1


def test_the_traces_notice_a_wrong_constant():
    name, release, settings = CASES["trainscg R2024b"]
    broken = trace(name, release, {**settings, "sigma": 5e-3})
    assert not np.allclose(broken, TRACES["trainscg R2024b"], rtol=100 * TOLERANCE, atol=0)


@pytest.mark.parametrize("name", TRAINERS)
def test_the_help_explains_each_parameter(name):
    function = getattr(nn, name)
    for field in function("pdefaults"):
        assert f"trainParam.{field} : default " in inspect.getdoc(function)


def test_the_help_gives_the_default():
    assert "trainParam.mu : default 0.005\n    The first damping." in inspect.getdoc(nn.trainbr)
