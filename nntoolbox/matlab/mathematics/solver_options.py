"""What solvers are given: a function, and a struct of options."""

from collections.abc import Collection, Sequence
from typing import Any

from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.numeric_arguments import Builtin
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import describe
from nntoolbox.values.function_handle import call
from nntoolbox.values.options import as_choice, option_name
from nntoolbox.values.struct import Struct

__all__ = ["odeset", "optimset", "statset"]


ODE_OPTIONS = ("RelTol", "AbsTol", "MaxStep", "InitialStep", "Refine")
# These choose the way to a solution, and each solver here has one way.
_WAYS = (
    "Algorithm", "LargeScale", "GradObj", "SpecifyObjectiveGradient", "Jacobian", "UseParallel", "FinDiffType",
    "FiniteDifferenceType", "FiniteDifferenceStepSize", "DiffMinChange", "DiffMaxChange", "HessUpdate",
    "HessianApproximation", "LevenbergMarquardt", "ScaleProblem", "TypicalX",
)  # fmt: skip
SOLVER_OPTIONS = (
    "Display", "TolX", "TolFun", "TolCon", "MaxIter", "MaxFunEvals", "StepTolerance", "FunctionTolerance",
    "OptimalityTolerance", "ConstraintTolerance", "MaxIterations", "MaxFunctionEvaluations", *_WAYS,
)  # fmt: skip


def as_function(function: Any, *extra: Any) -> Builtin:
    """A handle or a name, as a function of one output that is also given the `extra` arguments."""
    found = function_named(function)
    return lambda *arguments: call(found, *arguments, *extra)


def note_silence(display: Any) -> None:
    """The statistical fits print no progress. Asking for it changes no result, so it earns advice and no error."""
    if display not in ("off", "none", "notify"):
        advise(f"'Display' cannot be {describe(display)} here: the solver runs without printing its progress")


def display_level(display: Any) -> str:
    """'off', 'notify' (only of failure), 'final' or 'iter'."""
    levels = (
        "off",
        "none",
        "notify",
        "final",
        "iter",
        "diagnose",
        "notify-detailed",
        "final-detailed",
        "iter-detailed",
    )
    level = as_choice(display, "Display", levels).removesuffix("-detailed")
    return {"none": "off", "diagnose": "iter"}.get(level, level)


def given_options(options: Any, known: Collection[str]) -> dict[str, Any]:
    """The fields of a struct of options that are not empty. A script may have added any field to it."""
    given = {name: value for name, value in as_fields(options, "the options").items() if not is_empty(value)}
    if unknown := [name for name in given if name not in known]:
        advise(f"this solver does not use the option(s) {', '.join(unknown)} here")
    return given


def option_struct(name: str, known: Sequence[str]) -> Builtin:
    def options(older: Any = None, newer: Any = None, **given: Any) -> Struct:
        if isinstance(older, str):  # The name of the solver, or else of an unknown option.
            if newer is not None and not isinstance(newer, Struct):
                option_name(name, older, known)
            older = None
        changes = {key: value for key, value in as_fields(newer, "the options").items() if not is_empty(value)}
        if not is_empty(given.get("Display")):
            (note_silence if name == "statset" else display_level)(given["Display"])
        return Struct(as_fields(None if callable(older) else older, "the options") | changes | given)

    forms = f"{name}('Name', value, ...), {name}(options, 'Name', value, ...), {name}(old, new): a solver's options."
    doc = f"{forms}\n\nOptions\n-------\n{', '.join(known)}."
    if ways := [each for each in known if each in _WAYS]:
        doc += f"\nEach solver has one way to its solution, which these do not change: {', '.join(ways)}."
    return builtin(named(options, name, doc), options=known)


odeset = option_struct("odeset", ODE_OPTIONS)
statset = option_struct("statset", ("Display", "MaxIter", "TolFun", "TolX", "UseParallel"))
optimset = option_struct("optimset", SOLVER_OPTIONS)
