"""Makes the fitting functions, such as fitcsvm, and the templates from the classes of model."""

import math
import sys
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.learners.bayesian_search import BayesianOptimization, Space, Trials, optimizableVariable
from nntoolbox.matlab.learners.fitted_models import FOLD_OPTIONS, Classifier, Learner, partition_of, partitioned
from nntoolbox.matlab.learners.observations import (
    CLASS_OPTIONS,
    DATA_OPTIONS,
    Observations,
    Options,
    label_texts,
    observed,
)
from nntoolbox.matlab.learners.stored_models import StoredModel
from nntoolbox.matlab.numeric_arguments import Builtin, as_switch
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.formats import describe
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.table import Table, name_list

_SEARCH_OPTIONS = ("OptimizeHyperparameters", "HyperparameterOptimizationOptions")
# The last four change nothing.
_SEARCH_FIELDS = (
    "MaxObjectiveEvaluations", "MaxTime", "Optimizer", "AcquisitionFunctionName", "NumGridDivisions", "Verbose",
    *FOLD_OPTIONS[:2], "CVPartition", "ShowPlots", "UseParallel", "Repartition", "SaveIntermediateResults",
)  # fmt: skip
_TRUTHS = {"true": True, "false": False}


def _variable(name: str, span: Any) -> Any:
    """A list has choices. A range is searched by its logarithm, and is of whole numbers if its ends are."""
    if isinstance(span, list):
        return optimizableVariable(name, [str(each).lower() for each in span])
    kind = "integer" if isinstance(span[0], int) else "real"
    return optimizableVariable(name, np.array([span], float), Type=kind, Transform="log")


def _space(kind: type[Learner], wanted: Any) -> Space:
    known = kind.searched | kind.also_searched
    if not isinstance(wanted, Struct | StructArray):
        names = name_list(wanted, "OptimizeHyperparameters")
        names = list(kind.searched) if names == ["auto"] else list(known) if names == ["all"] else names
        wanted = [_variable(name := as_choice(each, "a hyperparameter", known), known[name]) for each in names]
    space = Space(wanted)
    space.names = [as_choice(name, "a hyperparameter", known) for name in space.names]
    return space


def _options_in(point: Table) -> Options:
    values = (label_texts(each)[0] if isinstance(each, Categorical) else each for each in point.variables)
    return {name: _TRUTHS.get(each, each) for name, each in zip(point.names, values)}


def _search(kind: type[Learner], data: Observations, own: Options, wanted: Any, settings: Any) -> BayesianOptimization:
    """The hyperparameters of least cross-validated loss. As in MATLAB, a regression's is log(1 + loss)."""
    fields = {} if is_empty(settings) else as_fields(settings, "HyperparameterOptimizationOptions")
    fields = {as_choice(name, "an option of the search", _SEARCH_FIELDS): each for name, each in fields.items()}
    partition, space = (
        partition_of(data, fields if fields.keys() & FOLD_OPTIONS else {"KFold": 5}),
        _space(kind, wanted),
    )

    def objective(point: Table) -> float:
        loss = float(partitioned(kind, data, own | _options_in(point), partition).kfoldLoss())
        return loss if kind.has_classes else math.log1p(loss)

    trials, way = Trials(objective, space), fields.get("Optimizer", "bayesopt")
    if (way := as_choice(way, "Optimizer", ("bayesopt", "gridsearch", "randomsearch"))) == "gridsearch":
        points: Any = space.grid(as_count(fields.get("NumGridDivisions", 10), "NumGridDivisions", 2))
    else:
        acquisition = fields.get("AcquisitionFunctionName", "expected-improvement")
        points = trials.proposals(acquisition, 4 if way == "bayesopt" else sys.maxsize)
    most = fields.get("MaxObjectiveEvaluations", math.inf if way == "gridsearch" else 30)
    return trials.run(points, most, fields.get("MaxTime", math.inf), as_switch(fields.get("Verbose", 1), "Verbose"))


def fitted(kind: type[Learner], points: Any, response: Any, options: Options) -> Any:
    """The model, or one for each fold if an option asks for that."""
    data = observed(points, response, options, kind.has_classes)
    own = {name: each for name, each in options.items() if name in (*kind.defaults, *kind.old_names, "ScoreTransform")}
    wanted, settings = map(options.get, _SEARCH_OPTIONS)
    if not (is_empty(wanted) or (isinstance(wanted, str) and wanted == "none")):
        search = _search(kind, data, own, wanted, settings)
        return kind(data, own | _options_in(search.XAtMinObjective)).changed(search=search)
    is_folded = any(as_switch(options.get(name, False), name) for name in ("CrossVal", "Leaveout"))
    if is_folded or not all(is_empty(options.get(name)) for name in FOLD_OPTIONS if name != "Leaveout"):
        return partitioned(kind, data, own, partition_of(data, options))
    return kind(data, own)


def fitter(name: str, kind: type[Learner], summary: str) -> Builtin:
    def fit(X: Any, Y: Any, **options: Any) -> Any:
        return fitted(kind, X, Y, options)

    of_classes = (*CLASS_OPTIONS, "ScoreTransform") if issubclass(kind, Classifier) else ()
    search = _SEARCH_OPTIONS if kind.searched else ()
    options = (*kind.defaults, *DATA_OPTIONS, *of_classes, "CrossVal", *FOLD_OPTIONS, *search)
    forms = f"{name}(X, Y, 'Name', value), {name}(T, response | formula, ...)"
    doc = f"{forms}: {summary}\n\nOptions\n-------\n{', '.join((*options, *kind.old_names))}."
    return builtin(named(fit, name, doc), effects=["random", "calls"], options=(*options, *kind.old_names))


class FitTemplate(StoredModel):
    """The options of a model that is yet to be fitted."""

    matlab_class = "FitTemplate"
    shown: ClassVar[tuple[str, ...]] = ("Method",)

    def __init__(self, method: str, options: Options) -> None:
        self.method, self.options = method, options

    Method = property(lambda self: self.method)


def template_maker(method: str, *kinds: type[Learner]) -> Builtin:
    def template(**options: Any) -> FitTemplate:
        return FitTemplate(method, options)

    options = list(dict.fromkeys(name for kind in kinds for name in (*kind.defaults, *kind.old_names)))
    doc = f"template{method}('Name', value): a learner for fitcecoc or an ensemble.\n\nOptions\n-------\n"
    return builtin(named(template, f"template{method}", f"{doc}{', '.join(options)}."), options=options)


def as_template(value: Any, methods: Any) -> FitTemplate:
    if isinstance(value, str):
        return FitTemplate(as_choice(value, "Learners", methods), {})
    if not isinstance(value, FitTemplate):
        raise InvalidTypeError(f"Learners must be a name or a template, not {describe(value)}")
    as_choice(value.method, "Learners", methods)
    return value
