"""Regression traces: short runs of every trainer in every era, on data that is made here.

They are nntoolbox's own output, not MATLAB's, so they show that a number has changed, not that it is right.
After a change that is meant, record them again with `python -m compat_tests.regression`.
"""

import json
import warnings
from pathlib import Path

import numpy as np

import nntoolbox as nn
from nntoolbox.toolbox.catalog.searches import LINE_SEARCHES
from nntoolbox.toolbox.catalog.trainers import TRAINERS

RECORDED = Path(__file__).with_name("regression_traces.json")
RELEASES = ("R13", "R2007b", "R2009a", "R2011b", "R2024b")  # One for each set of training rules.
# Training amplifies rounding, so the runs are short enough for any BLAS to agree far within this.
TOLERANCE = 1e-6

_STEPS = np.arange(30.0)
X = np.array([np.sin(1.3 * _STEPS), 3 * np.cos(0.7 * _STEPS) + 1])
T = np.array([1.5 * np.sin(2 * X[0]) + 0.3 * X[0] * X[1] + 0.1 * np.cos(5 * _STEPS)])

# Settings that reach what a short run with the defaults does not: steps undone, limits met, restarts and stalls.
_LONG = {"epochs": 24, "max_fail": 99}
VARIANTS = {
    **{f"{name} too fast": (name, {**_LONG, "lr": 3}) for name in ("traingda", "traingdx", "trainbold")},
    "trainangle too fast": ("trainangle", {**_LONG, "lr": 3}),
    "trainangle at its limit": ("trainangle", {**_LONG, "lr_max": 0.02}),
    "trainanneal stalling": ("trainanneal", {"epochs": 300, "max_fail": 999}),
    "trainanneal overheated": ("trainanneal", {"epochs": 90, "max_fail": 999, "stall_epochs": 2, "lr_boost": 1e9}),
    "trainrp at its limit": ("trainrp", {**_LONG, "deltamax": 0.1}),
    "trainlm at its limit": ("trainlm", {**_LONG, "mu_max": 0.05}),
    "trainscg coarse": ("trainscg", {"epochs": 16, "max_fail": 99, "sigma": 2, "lambda": 0.1}),
    "trainscg damped": ("trainscg", {**_LONG, "lambda": 3}),
    **{f"{name} long": (name, _LONG) for name in ("traincgb", "trainoss", "trainbfg")},
    **{
        f"{name} {search}": (name, {"searchFcn": search, "max_fail": 99})
        for name in ("traincgp", "trainbfg")
        for search in LINE_SEARCHES
    },
}
CASES = {
    **{f"{name} {release}": (name, release, {}) for name in TRAINERS for release in RELEASES},
    **{
        f"{case} {release}": (name, release, settings)
        for case, (name, settings) in VARIANTS.items()
        for release in ("R13", "R2024b")
    },
}


def _network(name):
    trainer = TRAINERS[name]
    if trainer.is_supervised:
        return nn.newff(X, T, 3)
    return nn.selforgmap([2, 2], 4) if "epochs" in trainer.parameters else nn.competlayer(3)


def trace(name, release, settings):
    """The last and the best epoch, where each recorded series ends, the mean performance, and the weights' size."""
    with nn.emulate(release), warnings.catch_warnings(action="ignore"):
        net = _network(name)
        net.trainFcn = name
        net.trainParam = {"epochs": 12 if TRAINERS[name].optimiser else 3, "show": np.nan, **settings}
        net, tr = nn.train(net, X, T if TRAINERS[name].is_supervised else None, nargout=2)
    ends = [tr[state][-1] for state in tr.states if state not in ("epoch", "time")]
    numbers = [tr.num_epochs, tr.best_epoch, *ends, np.mean(tr.perf), np.linalg.norm(nn.getwb(net))]
    return [float(f"{number:.10g}") for number in numbers if np.isfinite(number)]


def record():
    rows = {"about": "Regression data recorded from nntoolbox itself by compat_tests/regression.py; not MATLAB's."}
    rows |= {case: trace(*CASES[case]) for case in CASES}
    lines = ",\n".join(f"{json.dumps(case)}: {json.dumps(numbers)}" for case, numbers in rows.items())
    RECORDED.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    record()
