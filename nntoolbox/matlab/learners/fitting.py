"""Makes the fitting functions, such as fitcsvm, and the templates from the classes of model."""

import math
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.learners.fitted_models import FOLD_OPTIONS, Classifier, Learner, partition_of, partitioned
from nntoolbox.matlab.learners.observations import CLASS_OPTIONS, DATA_OPTIONS, Observations, Options, observed
from nntoolbox.matlab.learners.stored_models import StoredModel
from nntoolbox.matlab.numeric_arguments import Builtin, as_switch
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import describe
from nntoolbox.values.options import as_choice
from nntoolbox.values.table import name_list

_SEARCH_OPTIONS = ("OptimizeHyperparameters", "HyperparameterOptimizationOptions")
# Only the first four bear on a random search.
_SEARCH_FIELDS = (
    "MaxObjectiveEvaluations", *FOLD_OPTIONS[:2], "CVPartition", "Optimizer", "AcquisitionFunctionName", "ShowPlots",
    "Verbose", "UseParallel", "Repartition", "NumGridDivisions", "SaveIntermediateResults",
)  # fmt: skip


def _drawn(span: Any) -> Any:
    """One of a list, or a number spread evenly in its logarithm, and whole if the ends are."""
    share = current_session().stream.uniform(1)[0]
    if isinstance(span, list):
        return span[int(share * len(span))]
    number = math.exp(math.log(span[0]) + share * math.log(span[1] / span[0]))
    return round(number) if isinstance(span[0], int) else number


def _best_options(kind: type[Learner], data: Observations, own: Options, wanted: Any, settings: Any) -> Options:
    names = name_list(wanted, "OptimizeHyperparameters")
    names = list(kind.searched) if names in (["auto"], ["all"]) else names
    names = [as_choice(name, "a hyperparameter to optimize", kind.searched) for name in names]
    fields = {} if is_empty(settings) else as_fields(settings, "HyperparameterOptimizationOptions")
    fields = {as_choice(name, "an option of the search", _SEARCH_FIELDS): each for name, each in fields.items()}
    count = as_count(fields.get("MaxObjectiveEvaluations", 30), "MaxObjectiveEvaluations", 1)
    advise(f"{', '.join(names)}: chosen by a random search of {count} points, where MATLAB's is Bayesian by default")
    partition = partition_of(data, fields if fields.keys() & FOLD_OPTIONS else {"KFold": 5})
    tried = [own, *[own | {name: _drawn(kind.searched[name]) for name in names} for _ in range(count - 1)]]
    return tried[int(np.nanargmin([partitioned(kind, data, each, partition).kfoldLoss() for each in tried]))]


def fitted(kind: type[Learner], points: Any, response: Any, options: Options) -> Any:
    """The model, or one for each fold if an option asks for that."""
    data = observed(points, response, options, kind.has_classes)
    own = {name: each for name, each in options.items() if name in (*kind.defaults, *kind.old_names, "ScoreTransform")}
    wanted, settings = map(options.get, _SEARCH_OPTIONS)
    if not is_empty(wanted) and name_list(wanted, "OptimizeHyperparameters") != ["none"]:
        own = _best_options(kind, data, own, wanted, settings)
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
