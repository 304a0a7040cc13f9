"""fitrnet and fitcnet: fully connected networks, trained by L-BFGS on the engine."""

import math
from collections.abc import Iterator
from itertools import pairwise
from time import perf_counter
from typing import ClassVar

import numpy as np

from nntoolbox.engine.architecture import Architecture, Layer, Link
from nntoolbox.engine.losses import CROSS_ENTROPY, SQUARED
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers.limited_memory import limited_memory_bfgs
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.engine.simulator import Simulator
from nntoolbox.engine.static_errors import StaticErrors
from nntoolbox.engine.targets import restate_targets
from nntoolbox.engine.transfers import LINEAR, LOGISTIC, RECTIFIER, SOFTMAX, TANH
from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.fitted_models import Classifier, Learner
from nntoolbox.matlab.learners.fitting import fitter
from nntoolbox.matlab.learners.observations import Observations, Options
from nntoolbox.matlab.numeric_arguments import column, row
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_counts, as_number
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Table, name_list
from nntoolbox.values.texts import row_cell

__all__ = ["fitcnet", "fitrnet"]

_ACTIVATIONS = {"relu": RECTIFIER, "tanh": TANH, "sigmoid": LOGISTIC, "none": LINEAR}
_HISTORY = ("Iteration", "TrainingLoss", "Gradient", "Step", "Time", "ValidationLoss", "ValidationChecks")
_MEMORY = 10


class _Penalised(Objective):
    """The summed loss, and a penalty on each weight's square. Biases have none."""

    def __init__(self, errors: StaticErrors, penalties: AnyArray) -> None:
        super().__init__(errors, False, 0.0, penalties)
        self.penalties = penalties

    def value_and_gradient(self, weights: AnyArray) -> tuple[float, AnyArray]:
        value, gradient = super().value_and_gradient(weights)
        pull = self.penalties * weights
        return value + float(pull.dot(weights)) / 2, gradient + pull


class RegressionNeuralNetwork(Learner):
    matlab_class = "RegressionNeuralNetwork"
    defaults: ClassVar[Options] = {
        "LayerSizes": 10, "Activations": "relu", "LayerWeightsInitializer": "glorot", "LayerBiasesInitializer": "zeros",
        "Lambda": 0, "Standardize": False, "IterationLimit": 1000, "GradientTolerance": 1e-6, "LossTolerance": 1e-6,
        "StepTolerance": 1e-6, "ValidationData": None, "ValidationFrequency": 1, "ValidationPatience": 6,
        "Verbose": 0, "VerboseFrequency": 1, "StoreHistory": False,
    }  # fmt: skip
    searched: ClassVar[Options] = {
        "LayerSizes": (1, 300),
        "Lambda": (1e-7, 1e1),
        "Activations": list(_ACTIVATIONS),
        "Standardize": [True, False],
    }
    shown: ClassVar[tuple[str, ...]] = ("LayerSizes", "Activations", "OutputLayerActivation", "Solver")

    @property
    def architecture(self) -> Architecture:
        hidden, names = as_counts(self.option("LayerSizes"), "LayerSizes", 1), self.option("Activations")
        transfers = [_ACTIVATIONS[as_choice(each, "an activation", _ACTIVATIONS)] for each in name_list(names, "names")]
        if len(transfers) not in (1, len(hidden)):
            raise InvalidValueError(f"Activations must be one name, or one for each of the {len(hidden)} LayerSizes")
        transfers = [*(transfers * len(hidden))[: len(hidden)], SOFTMAX if self.has_classes else LINEAR]
        sizes = [len(self.data.owners), *hidden, self.data.class_count or 1]
        layers = [
            Layer(size, transfer, True, (Link(at == 0, max(at - 1, 0), width),))
            for at, ((width, size), transfer) in enumerate(zip(pairwise(sizes), transfers))
        ]
        return Architecture((sizes[0],), tuple(layers), (len(hidden),))

    def _errors(self, data: Observations, architecture: Architecture) -> StaticErrors:
        """The mean squared error, or the cross-entropy for each class."""
        count = data.class_count
        values = 1.0 * (data.y == np.arange(count)[:, None]) if count else data.y[None]
        weights = np.tile(data.weights / (count or 1), (len(values), 1))
        targets = restate_targets(architecture, [[]], CROSS_ENTROPY if count else SQUARED, values, weights)
        return StaticErrors([self.prepared(data.x).T], [[]], targets, np.arange(len(data.y)))

    def _start(self, architecture: Architecture) -> tuple[AnyArray, AnyArray]:
        """The first weights, and the penalty on each."""
        require_memory(30 * architecture.weight_count, "the network", "Use smaller layers.")
        stream, (weights, penalties) = current_session().stream, np.zeros((2, architecture.weight_count))
        is_glorot = self.choice("LayerWeightsInitializer", "glorot", "he") == "glorot"
        for matrix, penalty in zip(architecture.matrices(weights), architecture.matrices(penalties)):
            inputs, size = matrix[1:].shape
            if is_glorot:
                draws = (2 * stream.uniform(inputs * size) - 1) * math.sqrt(6 / (inputs + size))
            else:
                draws = stream.normal(inputs * size) * math.sqrt(2 / inputs)
            matrix[0] = self.choice("LayerBiasesInitializer", "zeros", "ones") == "ones"
            matrix[1:], penalty[1:] = draws.reshape(inputs, size), as_number(self.option("Lambda"), "Lambda")
        return weights, penalties

    def _validation(self, architecture: Architecture) -> StaticErrors | None:
        if (given := self.option("ValidationData")) is None:
            return None
        parts = list(given) if isinstance(given, Cell | list | tuple) else [given]
        points, response, weights = padded("ValidationData", parts, (None, None, None))
        return self._errors(self.data.others(points, response, weights), architecture)

    def _rows(self, architecture: Architecture) -> Iterator[tuple[list[float], str]]:
        """Trains. For each iteration: its row of the history, and why training should stop, if it should."""
        self.weights, penalties = self._start(architecture)
        objective, validation = (
            _Penalised(self._errors(self.data, architecture), penalties),
            self._validation(architecture),
        )
        names = ("GradientTolerance", "LossTolerance", "StepTolerance", "IterationLimit", "ValidationPatience")
        slope, loss, step, limit, patience = (as_number(self.option(name), name) for name in names)
        every = as_count(self.option("ValidationFrequency"), "ValidationFrequency", 1)
        iterates = limited_memory_bfgs(objective, self.weights, {"memory": _MEMORY})
        slope *= max(1, next(iterates).gradient or 0)
        best, checks, then = math.inf, 0 if validation else math.nan, perf_counter()
        for number, found in enumerate(iterates, 1):
            value, gradient, checked = found.performance or 0.0, found.gradient or 0.0, math.nan
            if validation and number % every == 0:
                checked = validation.total(found.weights)
                best, checks = min(best, checked), 0 if checked <= best else checks + 1
            if not validation or checked == best or best == math.inf:
                self.weights = found.weights
            reasons = {
                "Relative gradient tolerance reached.": gradient <= slope,
                "Loss tolerance reached.": value <= loss,
                "Step size tolerance reached.": found.states["step"] <= step,
                "Iteration limit reached.": number >= limit,
                "Validation stopping criterion reached.": checks >= patience,
            }
            seconds, then = perf_counter() - then, perf_counter()
            record = [number, value, gradient, found.states["step"], seconds, checked, checks]
            yield record, next((reason for reason, holds in reasons.items() if holds), "")

    def fit(self, x: AnyArray) -> None:
        every = as_count(self.option("VerboseFrequency"), "VerboseFrequency", 1) if self.is_on("Verbose") else 0
        if every:
            print("|".join(["", *(f"{name:^16}" for name in _HISTORY), ""]))
        history = []
        with single_threaded_blas:
            for record, reason in self._rows(self.architecture):
                history.append(record)
                if every and len(history) % every == 0:
                    cells = [f"{each:16{'g' if at in (0, 6) else 'f'}}" for at, each in enumerate(record)]
                    print("|".join(["", *cells, ""]).replace("nan", "NaN"))
                if reason:
                    break
        self.history, self.reason = np.array(history, float), reason

    def scores(self, x: AnyArray) -> AnyArray:
        (outputs,) = Simulator(self.architecture, self.weights, [[]], [[]]).outputs([x.T], len(x))
        return np.asarray(outputs.T if self.has_classes else outputs[0])

    def _parts(self, rows: slice) -> Cell:
        return row_cell(simplify(each[rows].T.copy()) for each in self.architecture.matrices(self.weights))

    LayerSizes = property(lambda self: row([each.size * 1.0 for each in self.architecture.layers[:-1]]))
    LayerWeights = property(lambda self: self._parts(slice(1, None)))
    LayerBiases = property(lambda self: self._parts(slice(1)))
    Activations = property(lambda self: self.option("Activations"))
    OutputLayerActivation = property(lambda self: "softmax" if self.has_classes else "none")
    Solver = property(lambda self: "LBFGS")
    TrainingHistory = property(lambda self: Table([column(each.copy()) for each in self.history.T], _HISTORY))

    @property
    def ConvergenceInfo(self) -> Struct:
        last = dict(zip(("Iterations", *_HISTORY[1:]), self.history[-1].tolist()), Time=float(self.history[:, 4].sum()))
        return Struct(last, ConvergenceCriterion=self.reason, History=self.TrainingHistory)


class ClassificationNeuralNetwork(RegressionNeuralNetwork, Classifier):
    matlab_class = "ClassificationNeuralNetwork"


_ABOUT = (
    "\n\nBy default it has one layer of 10 rectifiers, starts from Glorot's weights, and is trained by L-BFGS. With "
    "'ValidationData', {X, Y} or a table, the weights of the least validation loss are kept. The history is always "
    "stored, so 'StoreHistory' changes nothing."
)
fitrnet = fitter("fitrnet", RegressionNeuralNetwork, f"a network for regression, a sample a row.{_ABOUT}")
fitcnet = fitter("fitcnet", ClassificationNeuralNetwork, f"a network for classification, a sample a row.{_ABOUT}")
