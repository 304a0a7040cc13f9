"""One call of `train`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.loop import History, Iterate, Limits, Listener, Measure, Stop, run_epochs
from nntoolbox.engine.losses import SQUARED
from nntoolbox.errors import InvalidTypeError, InvalidValueError, TrainingInterrupted
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.runtime.state import current_runtime
from nntoolbox.toolbox.catalog.learning import LEARNING_RULES
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.catalog.searches import LINE_SEARCHES
from nntoolbox.toolbox.catalog.trainers import TRAINERS, Trainer
from nntoolbox.toolbox.net.configuration import fitted_structure
from nntoolbox.toolbox.net.initialisation import initialise
from nntoolbox.toolbox.net.net_outputs import simulate
from nntoolbox.toolbox.net.network import Network, as_network, with_names
from nntoolbox.toolbox.net.resources import RESOURCE_OPTIONS, check_resources, show_resources
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.session import current_session
from nntoolbox.toolbox.training.data import Data, Subset, divide, read_data, read_held_out
from nntoolbox.toolbox.training.learning_rules import Rules, has_targets, rule_names, targets_for_rules
from nntoolbox.toolbox.training.logs import log_for
from nntoolbox.toolbox.training.mistakes import advise_on, advise_once
from nntoolbox.toolbox.training.objectives import Objectives
from nntoolbox.toolbox.training.progress import bar_for
from nntoolbox.toolbox.training.record import TrainingRecord, training_record
from nntoolbox.toolbox.training.sparse_loss import with_penalties
from nntoolbox.values.arguments import padded
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import split_options
from nntoolbox.values.struct import Struct

__all__ = ["train"]

_SAMPLES_AT_ONCE = 512  # The engine's least block.


class Run:
    """A configured net with its divided data. `best_net` and `record` may be read at any epoch."""

    def __init__(self, net: Network, data: Data, sets: list[Subset], options: Mapping[str, Any]) -> None:
        self.net, self.data, self.sets, self.options = net, data, sets, options
        self.objectives = Rules(net) if TRAINERS[net.settings.trainFcn].schedule else Objectives(net, data)
        self.history = History(self.objectives.start)

    def best_net(self) -> Network:
        return self.objectives.net_with(self.history.best[1])

    def record(self) -> TrainingRecord:
        return training_record(self.net, self.data, self.sets, self.history)

    @np.errstate(all="ignore")
    def complete(self) -> None:
        era, parameters = self.net.era, self.net.settings.trainParam
        trainer = TRAINERS[self.net.settings.trainFcn]
        limits = Limits(
            epochs=min(parameters["epochs"], current_runtime().most_iterations),
            goal=parameters.get("goal", -inf),
            seconds=parameters.get("time", inf),
            least_gradient=parameters.get("min_grad", 0.0),
            failures=(parameters.get("max_fail") or inf) + era.spare_failures,
            validates=trainer.validates,
            keeps_best=(era.keeps_best and not trainer.schedule) or trainer.always_keeps_best,
        )
        iterates = self._iterates(trainer)
        validate, test = map(self._measure, self.sets[1:])
        run_epochs(iterates, limits, self.history, validate, test, self._listeners())

    def _iterates(self, trainer: Trainer) -> Iterator[Iterate]:
        if isinstance(self.objectives, Rules):
            assert trainer.schedule
            return self.objectives.iterates(trainer.schedule, self.sets[0])
        era, parameters = self.net.era, self.net.settings.trainParam
        objective = with_penalties(self.objectives.on(self.sets[0]), self.net, self.sets[0])
        if not objective.count:
            raise InvalidValueError("every training sample has NaN in its inputs or targets; see fixunknowns")
        options = {**parameters, "stream": current_session().stream}
        options |= {"damps_sums": era.damps_sums, "reports_sums": era.reports_sums, "recalls_drop": era.recalls_drop}
        if "searchFcn" in options:
            options["search"] = LINE_SEARCHES[options["searchFcn"]]
        options = {name: options[name] for name in options if name not in parameters or self._uses(name)}
        assert trainer.optimiser
        return trainer.optimiser(objective, self.objectives.start, options)

    def _uses(self, name: str) -> bool:
        """Stray parameters, such as `mc` under traingd, must not reach an optimiser that could read them."""
        return name == "epochs" or name in TRAINERS[self.net.settings.trainFcn].parameters

    def _measure(self, subset: Subset) -> Measure | None:
        if isinstance(self.objectives, Rules):
            return self.objectives.measure(subset)
        objective = self.objectives.on(subset) if len(subset.columns) else None
        return with_penalties(objective, self.net, subset).value if objective and objective.count else None

    def _listeners(self) -> list[Listener]:
        chosen = [watcher.make(self) for watcher in WATCHERS if self.options.keys() & watcher.options]
        return [each for each in (log_for(self.net) or bar_for(self.net), *chosen) if each]


class Watcher(NamedTuple):
    """A listener from a higher layer, made when `train` is given any of its options."""

    options: tuple[str, ...]
    make: Callable[[Run], Listener | None]


WATCHERS: list[Watcher] = []


@builtin(outputs="several", returns="net", effects=["random", "writes", "figures"])
def train(net: Network, X: Any, T: Any = None, *more: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
    """[net, tr, Y, E, Xf, Af] = train(net, X, T, Xi, Ai, EW): a trained copy of the net, and its record.

    train(net, X) is for a net that learns without targets. train(net, P, T, Pi, Ai, VV, TV) is the classic form,
    with validation and test structs that have the fields P and T. Name-value options may follow any form.

    A net that has no sizes yet is configured from X and T. net.divideFcn then deals the samples into training,
    validation and test sets, and net.trainFcn lowers net.performFcn on the training set, epoch by epoch, until a
    limit in net.trainParam stops it. The help of each training function explains its trainParam.

    Parameters
    ----------
    net : network
    X : R-by-Q matrix, or cell array
        The inputs, one sample a column. A cell array has a column for each time step. A table has one sample a row;
        the net remembers the names of its variables, and of T's, and finds them by name from then on.
    T : U-by-Q matrix, or cell array
        The targets. NaN marks one that is unknown.
    Xi, Ai : cell arrays, default zeros
        The first states of the input and layer delays, as preparets gives them.
    EW : matrix or cell array, default 1
        The weight of each error.
    'CheckpointFile' : text
        A .mat file that keeps the best net so far.
    'CheckpointDelay' : number, default 60
        Seconds between checkpoints.
    'showPlot' : logical, default false
        Draw the performance as training goes on.
    'showResources' : 'yes' or 'no', default 'no'
        Print how many threads ran.
    'useParallel', 'useGPU', 'reduction'
        Accepted, and without effect: the CPU does the work, in threads and blocks chosen for it.

    Returns
    -------
    net : network
        The weights are those of the epoch with the least validation error, where there is a validation set.
    tr : struct
        The record: stop (the reason), best_epoch, trainInd, valInd, testInd, and perf, vperf and tperf by epoch.
    Y, E : as T
        The trained net's outputs, and T - Y. In R2008a to R2010a, E is NaN outside the training set.
    Xf, Af : cell arrays
        The last states of the delays.

    Notes
    -----
    A bar and a summary stand in for MATLAB's window. A run whose error is no longer finite stops, and keeps its last
    finite weights. MATLAB has no 'showPlot'.

    See Also
    --------
    sim, adapt, configure, init, trainlm, trainscg, plotperform

    Examples
    --------
    >>> net = feedforwardnet(3)
    >>> net.divideFcn = ""
    >>> [net, tr] = train(net, [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0])
    >>> tr.best_perf < 1e-10
    True
    """
    net = as_network(net, "train").copy()
    if not net.settings.trainFcn:
        raise InvalidValueError("the net has no training function; set one, as in net.trainFcn = 'trainlm'")
    if isinstance(T, str) and T:
        T, more = None, (T, *more)
    known = (*RESOURCE_OPTIONS, *(name for watcher in WATCHERS for name in watcher.options))
    positional, chosen = split_options("train", more, options, known)
    shows_resources = check_resources(chosen)
    Xi, Ai, EW, held_out = _optional_arguments(positional)
    trainer = TRAINERS[net.settings.trainFcn]
    net, X, T = with_names(net, X, T)
    data = read_data(net, X, _rule_targets(net, trainer, T) if trainer.schedule else T, EW, Xi, Ai)
    if has_targets(data):
        _suit_performance(net)
    configure_for(net, data)
    sets = _sets(net, data, held_out)
    advise_on(net, data, sets)
    run = Run(net, data, sets, chosen)
    try:
        run.complete()
    except KeyboardInterrupt:
        if not run.history.epochs:
            raise
        raise TrainingInterrupted(run.best_net(), run.record()) from None
    if shows_resources:
        show_resources()
    trained = run.best_net()
    if run.history.stop is Stop.DIVERGED:
        advise(
            f"{net.settings.trainFcn} stopped after epoch {run.history.epochs[-1].number} because the error was no "
            f"longer finite, and kept finite weights; lower {'learnParam' if trainer.schedule else 'trainParam'}.lr, "
            "or scale the data with mapminmax"
        )
    if nargout <= 2:
        return (trained, run.record()) if nargout == 2 else (trained,)
    if not has_targets(data):  # MATLAB then takes the targets to be zeros.
        T = data.inputs.in_same_form(
            [np.zeros((size, data.targets.stacked.shape[1])) for size in net.structure.output_sizes]
        )
    Y, Xf, Af, E, _ = simulate(trained, [X, Xi, Ai, T], {}, 5)
    if net.era.returns_training_errors and has_targets(data):
        E = _training_errors(data, sets[0], E)
    return trained, run.record(), Y, E, Xf, Af


def _training_errors(data: Data, training: Subset, E: Any) -> Any:
    """E with NaN outside the training set."""
    errors = read_series(E, "E", [len(signal) for signal in data.targets.signals], for_fitting=False)
    is_trained = np.zeros(errors.stacked.shape, bool)
    is_trained[:, training.columns] = ~np.isnan(training.data.targets.stacked[:, training.columns])
    return errors.in_same_form(errors.unstacked(np.where(is_trained, errors.stacked, np.nan)))


def _rule_targets(net: Network, trainer: Trainer, T: Any) -> Any:
    if not trainer.is_supervised and any(LEARNING_RULES[name].is_supervised for name in rule_names(net.structure)):
        raise InvalidValueError(
            f"{net.settings.trainFcn} ignores targets, which the net's rules need; use trainb or trainr"
        )
    return targets_for_rules(net, T if trainer.is_supervised else None, "train")


def _optional_arguments(arguments: Sequence[Any]) -> tuple[Any, Any, Any, list[Any]]:
    """Xi, Ai, EW and the classic [VV, TV]."""
    Xi, Ai, third, TV = padded("train", arguments, [None] * 4)
    if isinstance(third, Struct | dict) or TV is not None:
        return Xi, Ai, None, [third, TV]
    if isinstance(Xi, Struct | dict) or isinstance(Ai, Struct | dict):
        raise InvalidTypeError("a validation struct is the sixth argument: train(net, P, T, [], [], VV, TV)")
    return Xi, Ai, third, []


def _suit_performance(net: Network) -> None:
    """Replace a performance function that the trainer cannot use, as MATLAB does."""
    settings = net.settings
    if not settings.performFcn:
        raise InvalidValueError("the net has no performance function; set one, as in net.performFcn = 'mse'")
    trainer, performance = TRAINERS[settings.trainFcn], PERFORMANCES[settings.performFcn]
    if "gamk" in trainer.states:
        if performance.regularization(settings.performParam):
            advise_once(net, "trainbr chooses its own regularization, so the one in performParam is set to 0")
            net.performFcn = "mse" if performance.is_mean else "sse"
            net.performParam.normalization = settings.performParam.get("normalization", "none")
        if net.era.log_style == "classic" and settings.performFcn != "sse":
            net.performFcn = "sse"
    is_squared = PERFORMANCES[net.settings.performFcn].loss is SQUARED and net.settings.performFcn != "msesparse"
    if trainer.needs_squared_errors and not is_squared:
        advise_once(net, f"{settings.trainFcn} needs squared errors, so mse replaces {settings.performFcn}")
        net.update(performFcn="mse")


def configure_for(net: Network, data: Data) -> None:
    """Give the net, in place, the sizes that it lacks."""
    structure = net.structure
    inputs = {at: x for at, x in enumerate(data.inputs.signals) if not structure.input_sizes[at]}
    targets = {at: t for at, t in enumerate(data.targets.signals) if len(t) and not structure.output_sizes[at]}
    if inputs or targets:
        structure = fitted_structure(structure, inputs, targets, net.era.drops_idle_processing)
    count = structure.architecture.weight_count
    neurons, samples = sum(structure.layer_sizes), min(data.inputs.steps * data.inputs.samples, _SAMPLES_AT_ONCE)
    require_memory(4 * neurons * samples + 8 * count, f"training {neurons:,} neurons", "Use smaller layers.")
    if inputs or targets:
        net.restructure(structure)
        initialise(net)


def _sets(net: Network, data: Data, held_out: list[Any]) -> list[Subset]:
    if not held_out:
        return divide(net, data, validates=net.settings.trainParam.get("max_fail") != 0)
    undivided = net.copy()
    undivided.update(divideFcn="")
    sets = divide(undivided, data, validates=True)
    for position, struct, name in zip((1, 2), held_out, ("VV", "TV")):
        if struct is not None:
            sets[position] = read_held_out(net, struct, name)
    return sets
