"""What each field of `trainParam` means. The defaults are read from the table of trainers."""

from typing import Any

from nntoolbox.toolbox.catalog.trainers import TRAINERS, train_defaults
from nntoolbox.toolbox.eras import LATEST

_MEANINGS = {
    "showWindow": "At a terminal or in a notebook, show what MATLAB's window does: progress, and why it stopped.",
    "showCommandLine": "Print the log. Releases before R2008a always do.",
    "show": "Epochs between lines of the log; NaN for no log.",
    "epochs": "Stop after this many epochs.",
    "time": "Stop after this many seconds.",
    "goal": "Stop when the performance on the training set is this low.",
    "min_grad": "Stop when the length of the gradient is this small.",
    "max_fail": "Stop after this many epochs without a new least validation error; 0 trains on the validation set too.",
    # Gradient descent
    "lr": "The learning rate: the step is lr times the gradient. A rate that adapts starts here.",
    "mc": "Momentum: the share of the previous step that is kept, from 0 to 1.",
    "lr_inc": "The rate is multiplied by this after an epoch that lowers the error.",
    "lr_dec": "The rate is multiplied by this after a step that is undone.",
    "max_perf_inc": "A step that multiplies the error by more than this is undone.",
    # trainrp
    "delta0": "Each weight's first step size.",
    "delt_inc": "A step size is multiplied by this while its gradient keeps its sign.",
    "delt_dec": "A step size is multiplied by this when its gradient changes sign.",
    "deltamax": "The greatest step size.",
    # trainscg
    "sigma": "The length of the small move over which the curvature is measured.",
    "lambda": "The first damping, which is added to the curvature to keep it positive.",
    # trainlm and trainbr
    "mu": "The first damping. A small mu gives Gauss-Newton steps, and a large one short steps down the gradient.",
    "mu_dec": "mu is multiplied by this after a step that lowers the error.",
    "mu_inc": "mu is multiplied by this until a step lowers the error.",
    "mu_max": "Stop when mu passes this: no step lowers the error.",
    # Line searches
    "searchFcn": "The line search: 'srchbac', 'srchcha', 'srchgol', 'srchbre' or 'srchhyb'.",
    "scale_tol": "A search ends when its interval is this many times shorter than the step (not srchbac).",
    "alpha": "A step must lower the error by this share of what the first slope promises (srchbac, srchcha).",
    "beta": "A step must flatten the slope to this share of the first one (srchbac, srchcha).",
    "delta": "The first trial step (not srchbac).",
    "gama": "Trials keep this share of the interval away from its ends (srchcha).",
    "low_lim": "A shortened step is at least this share of the one before (srchbac).",
    "up_lim": "A shortened step is at most this share of the one before (srchbac).",
    "max_step": "The longest step (srchbac).",
    "min_step": "The shortest step, below which the search fails (srchbac).",
    "bmax": "The longest step (not srchbac).",
    # The trainers that MATLAB lacks
    "lr_min": "The rate that is approached.",
    "lr_decay": "The share of the rate's excess over lr_min that is left after each epoch.",
    "lr_max": "The greatest rate.",
    "angle_gain": "The rate is multiplied by 1 + angle_gain * (the cosine between successive gradients).",
    "kappa": "What a weight's rate gains while its gradient agrees in sign with its running mean.",
    "phi": "The share that a weight's rate loses when they disagree.",
    "theta": "The share of the running mean that is kept each epoch.",
    "stall_epochs": "Training has stalled after this many epochs without progress.",
    "stall_drop": "The share by which the error must fall to count as progress.",
    "jump_prob": "The chance of heating up at a stall.",
    "lr_boost": "The rate at full heat, as a multiple of lr.",
    "mc_max": "The momentum at full heat.",
    "cooling": "The share of the heat that is left after each epoch.",
}


def _as_matlab(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return repr(value) if isinstance(value, str) else f"{value:g}".replace("inf", "Inf")


def parameter_entries(name: str) -> str:
    """A trainer's fields, as entries of a docstring's Parameters."""
    trainer, meanings = TRAINERS[name], dict(_MEANINGS)
    if trainer.schedule:
        meanings["min_grad"] = "Has no effect, since learning rules report no gradient."
    if not trainer.validates:
        meanings["max_fail"] = "Never stops this function; 0 trains on the validation set too."
    return "\n".join(
        f"trainParam.{field} : default {_as_matlab(value)}\n    {meanings[field]}"
        for field, value in train_defaults(name, LATEST).items()
    )
