"""The options of ga, gamultiobj, particleswarm, patternsearch and simulannealbnd."""

from collections.abc import Iterable
from typing import Any

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.mathematics.solver_options import SOLVER_OPTIONS, given_options, option_struct
from nntoolbox.values.cell import Cell
from nntoolbox.values.function_handle import Function
from nntoolbox.values.options import as_choice

__all__ = ["gaoptimset", "optimoptions", "psoptimset", "saoptimset"]

# Each setting, under the names that it has had in these solvers.
NAMES = {
    "size": "PopulationSize SwarmSize",
    "rounds": "Generations MaxGenerations MaxIter MaxIterations",
    "patience": "StallGenLimit MaxStallGenerations StallIterLimit MaxStallIterations",
    "tolerance": "TolFun FunctionTolerance",
    "goal": "FitnessLimit ObjectiveLimit",
    "seconds": "TimeLimit MaxTime",
    "stall_seconds": "StallTimeLimit MaxStallTime",
    "start": "InitialPopulation InitialPopulationMatrix InitialSwarm InitialSwarmMatrix",
    "span": "PopInitRange InitialPopulationRange",
    "swarm_span": "InitialSwarmSpan",
    "type": "PopulationType",
    "vectorized": "Vectorized UseVectorized",
    "display": "Display",
    "interval": "DisplayInterval",
    "plots": "PlotFcn PlotFcns",
    "plot_interval": "PlotInterval",
    "outputs": "OutputFcn OutputFcns",
    "create": "CreationFcn",
    "scale": "FitnessScalingFcn",
    "select": "SelectionFcn",
    "cross": "CrossoverFcn",
    "mutate": "MutationFcn",
    "hybrid": "HybridFcn",
    "elite": "EliteCount",
    "crossed": "CrossoverFraction",
    "slack": "TolCon ConstraintTolerance",
    "inertia": "InertiaRange",
    "own": "SelfAdjustmentWeight SelfAdjustment",
    "social": "SocialAdjustmentWeight SocialAdjustment",
    "neighbours": "MinNeighborsFraction MinFractionNeighbors",
    "front": "ParetoFraction",
    "calls": "MaxFunEvals MaxFunctionEvaluations",
    "temperature": "InitialTemperature",
    "cool": "TemperatureFcn",
    "anneal": "AnnealingFcn",
    "accept": "AcceptanceFcn",
    "reanneal": "ReannealInterval",
    "mesh": "InitialMeshSize",
    "least_mesh": "TolMesh MeshTolerance",
}
# Migration moves members between subpopulations, and there is only one.
_UNUSED = ("UseParallel", "MigrationFraction", "MigrationInterval", "MigrationDirection")
_KEYS = {name: key for key, names in NAMES.items() for name in names.split()}
_KNOWN = (*_KEYS, *_UNUSED)

PATTERN = ("mesh", "least_mesh", "calls", "rounds", "slack", "display")
_OF_ANNEALING = ("calls", "temperature", "cool", "anneal", "accept", "reanneal")
NOT_OF_POPULATIONS = (*_OF_ANNEALING, "mesh", "least_mesh")
ANNEALING = (
    *_OF_ANNEALING, "rounds", "patience", "tolerance", "goal", "seconds", "display", "interval", "plots",
    "plot_interval", "outputs", "hybrid",
)  # fmt: skip

gaoptimset = option_struct("gaoptimset", [name for name in _KNOWN if _KEYS.get(name) not in NOT_OF_POPULATIONS])
psoptimset = option_struct("psoptimset", [name for name in _KEYS if _KEYS[name] in PATTERN])
saoptimset = option_struct("saoptimset", [name for name in _KEYS if _KEYS[name] in ANNEALING])
optimoptions = option_struct("optimoptions", tuple(dict.fromkeys(_KNOWN + SOLVER_OPTIONS)))


def settings_in(options: Any) -> dict[str, Any]:
    """Those that a struct of options gives, by their keys in `NAMES`."""
    return {_KEYS[name]: value for name, value in given_options(options, _KNOWN).items() if name in _KEYS}


def refuse_settings(solver: str, given: dict[str, Any], keys: Iterable[str]) -> None:
    if found := [NAMES[key].split()[0] for key in keys if key in given]:
        raise UnsupportedError(f"{solver} takes no {', '.join(found)}")


def population_type(given: dict[str, Any]) -> str:
    kind = as_choice(given.get("type", "doubleVector"), "PopulationType", ("doubleVector", "bitstring", "custom"))
    if kind == "custom":
        raise UnsupportedError("ga's members are rows of numbers here: PopulationType cannot be 'custom'")
    return kind


def with_parameters(option: Any) -> tuple[Function, list[Any]]:
    """A function, or a cell with a function and its last arguments, as in {@selectiontournament, 4}."""
    function, *parameters = option if isinstance(option, Cell | list | tuple) else [option]
    return function_named(function), parameters


def listed_functions(option: Any) -> list[tuple[Function, list[Any]]]:
    return [with_parameters(each) for each in (option if isinstance(option, Cell | list | tuple) else [option])]
