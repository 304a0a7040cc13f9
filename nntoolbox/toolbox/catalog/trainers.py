"""Training functions (`net.trainFcn`) and their default parameters."""

from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple

from nntoolbox.engine.optimisers import Optimiser, descent, directions, levenberg, rates, resilient, scaled_conjugate
from nntoolbox.engine.rules import schedules
from nntoolbox.toolbox.catalog.function_table import Table
from nntoolbox.toolbox.eras import Era


class Trainer(NamedTuple):
    """`parameters` follow the shared ones or override them, and `states` follow `tr.tperf`.

    It has an `optimiser`, or a `schedule` by which each weight's own learning rule is applied.
    """

    optimiser: Optimiser | None
    parameters: Mapping[str, Any]
    states: tuple[str, ...] = ("gradient", "val_fail")
    old_min_grad: float = 1e-6  # Before R2010b.
    needs_squared_errors: bool = False
    always_keeps_best: bool = False  # Even in the eras that return the last epoch.
    schedule: schedules.Schedule | None = None
    is_supervised: bool = True
    lacks: tuple[str, ...] = ()  # Of the shared parameters.

    @property
    def validates(self) -> bool:
        """Whether the validation error can stop it, and chooses the epoch that is returned."""
        return "val_fail" in self.states


_SHARED = {
    "showWindow": True, "showCommandLine": False, "show": 25, "epochs": 1000, "time": inf, "goal": 0.0,
    "min_grad": 1e-5, "max_fail": 6,
}  # fmt: skip
_SEARCH = {
    "scale_tol": 20.0, "alpha": 0.001, "beta": 0.1, "delta": 0.01, "gama": 0.1, "low_lim": 0.1, "up_lim": 0.5,
    "max_step": 100.0, "min_step": 1e-6, "bmax": 26.0,
}  # fmt: skip
_ADAPTIVE = {"lr": 0.01, "lr_inc": 1.05, "lr_dec": 0.7, "max_perf_inc": 1.04}
_CONJUGATE = {"min_grad": 1e-10, "searchFcn": "srchcha", **_SEARCH}
_DAMPED = {"min_grad": 1e-7, "mu": 0.001, "mu_dec": 0.1, "mu_inc": 10.0, "mu_max": 1e10}
_ANNEALED = {
    "lr": 0.01, "mc": 0.9, "stall_epochs": 20, "stall_drop": 0.05, "jump_prob": 0.5, "lr_boost": 100.0,
    "mc_max": 0.95, "cooling": 0.99, "max_perf_inc": 10.0,
}  # fmt: skip
_RATE_STATES = ("gradient", "val_fail", "lr")
_CONJUGATE_STATES = ("gradient", "val_fail", "a")
_SECANT_STATES = ("gradient", "val_fail", "dperf", "tol", "delta", "a")
_BATCH = Trainer(None, {"min_grad": 1e-6}, ("val_fail",), schedule=schedules.in_batch)
_CYCLIC = Trainer(None, {}, (), schedule=schedules.in_cycle, lacks=("min_grad",))
_RANDOM = Trainer(None, {"min_grad": 1e-6}, (), schedule=schedules.at_random)
_UNSUPERVISED = Trainer(None, {}, (), is_supervised=False, lacks=("goal", "min_grad", "max_fail"))
_BATCH_MAP = _UNSUPERVISED._replace(schedule=schedules.in_batch, parameters={"epochs": 200})

TRAINERS: Table[Trainer] = Table(
    "training function",
    traingd=Trainer(descent.fixed_rate, {"lr": 0.01}, old_min_grad=1e-10),
    traingdm=Trainer(descent.fixed_rate, {"lr": 0.01, "mc": 0.9}, old_min_grad=1e-10),
    traingda=Trainer(descent.adaptive_rate, _ADAPTIVE, _RATE_STATES),
    traingdx=Trainer(descent.adaptive_rate, {**_ADAPTIVE, "mc": 0.9}, _RATE_STATES),
    trainrp=Trainer(resilient.resilient, {"delta0": 0.07, "delt_inc": 1.2, "delt_dec": 0.5, "deltamax": 50.0}),
    traincgf=Trainer(directions.fletcher_reeves, _CONJUGATE, _CONJUGATE_STATES),
    traincgp=Trainer(directions.polak_ribiere, _CONJUGATE, _CONJUGATE_STATES),
    traincgb=Trainer(directions.powell_beale, _CONJUGATE, _CONJUGATE_STATES),
    trainscg=Trainer(scaled_conjugate.scaled_conjugate, {"min_grad": 1e-6, "sigma": 5e-5, "lambda": 5e-7}),
    trainbfg=Trainer(directions.bfgs, {"min_grad": 1e-6, "searchFcn": "srchbac", **_SEARCH}, _SECANT_STATES),
    trainoss=Trainer(
        directions.one_step_secant, {"min_grad": 1e-10, "searchFcn": "srchbac", **_SEARCH}, _SECANT_STATES
    ),
    trainlm=Trainer(levenberg.levenberg_marquardt, _DAMPED, ("mu", "gradient", "val_fail"), needs_squared_errors=True),
    trainbr=Trainer(
        levenberg.bayesian,
        {**_DAMPED, "max_fail": 0, "mu": 0.005},
        ("mu", "gradient", "gamk", "ssX", "val_fail"),
        old_min_grad=1e-10,
        needs_squared_errors=True,
    ),
    trainb=_BATCH,
    trainc=_CYCLIC,
    trainr=_RANDOM,
    trains=_CYCLIC._replace(schedule=schedules.in_time),
    trainbu=_BATCH_MAP,
    trainru=_UNSUPERVISED._replace(schedule=schedules.at_random),
    # Their names in toolbox 3, and in toolbox 6.
    trainwb=_BATCH,
    trainwb1=_RANDOM,
    trainbuwb=_BATCH_MAP,
    # Not in MATLAB.
    traindecay=Trainer(rates.decaying_rate, {"lr": 0.3, "lr_min": 0.01, "lr_decay": 0.998}, _RATE_STATES),
    trainbold=Trainer(
        descent.adaptive_rate, {"lr": 0.01, "lr_inc": 1.1, "lr_dec": 0.5, "max_perf_inc": 1.0}, _RATE_STATES
    ),
    trainangle=Trainer(
        rates.angle_driven_rate,
        {"lr": 0.01, "lr_max": 100.0, "angle_gain": 0.5, "mc": 0.5, "max_perf_inc": 1.04},
        _RATE_STATES,
    ),
    traindbd=Trainer(rates.delta_bar_delta, {"lr": 0.01, "kappa": 0.01, "phi": 0.3, "theta": 0.7}, _RATE_STATES),
    trainanneal=Trainer(rates.annealed_rate, _ANNEALED, _RATE_STATES, always_keeps_best=True),
)


def train_defaults(name: str, era: Era) -> dict[str, Any]:
    if not name:
        return {}
    trainer = TRAINERS[name]
    defaults = {**_SHARED, **trainer.parameters}
    if era.train_defaults != "modern":
        defaults["min_grad"] = trainer.old_min_grad
        if trainer.needs_squared_errors:
            defaults["mem_reduc"] = 1
    if name == "trainlm":
        defaults["min_grad"] = era.trainlm_min_grad
    if era.train_defaults == "classic":
        defaults |= {"epochs": 100, "max_fail": 5}
    for lacked in trainer.lacks:
        defaults.pop(lacked, None)
    return defaults
