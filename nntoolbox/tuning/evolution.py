"""Initial weights by a genetic algorithm or a particle swarm: what papers call GA-BP and PSO-BP."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from nntoolbox.engine import populations
from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.engine.processing import apply_steps
from nntoolbox.errors import InvalidValueError
from nntoolbox.plots import figures
from nntoolbox.runtime.memory import require_memory
from nntoolbox.runtime.state import current_runtime
from nntoolbox.toolbox.catalog.parameters import POSITIVE
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.toolbox.net.configuration import configured
from nntoolbox.toolbox.net.network import Network, as_network, with_names
from nntoolbox.toolbox.session import Session, current_session, separate_session
from nntoolbox.toolbox.training.data import Subset, divide, read_data
from nntoolbox.toolbox.training.objectives import Objectives
from nntoolbox.toolbox.training.progress import PATIENCE_SECONDS, is_watched
from nntoolbox.tuning.jobs import draw_seeds, train_quietly
from nntoolbox.tuning.results import Table
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.options import as_choice
from nntoolbox.values.streams import Stream

Scorer = Callable[[Array], Array]


class Search(Table):
    """What `evolve` returns as `search`."""

    def plot(self) -> Any:
        """The convergence figure."""
        axes = figures.new_axes("Search")
        axes.semilogy(self.generation, self.best, label="Best")
        axes.semilogy(self.generation, self.mean, "--", label="Mean")
        axes.margins(x=0)
        axes.locator_params("x", integer=True)
        figures.legend(axes, "upper right")
        figures.label(axes, x="Generation", y="Training error")
        return axes.figure


@builtin(outputs="several", returns="net", effects=["random"])
def evolve(
    net: Network,
    X: Any,
    T: Any,
    *more: Any,
    method: str = "ga",
    population: int = 50,
    generations: int = 100,
    bound: float = 1.0,
) -> Outputs:
    """[net, tr, search] = evolve(net, X, T, 'method', 'ga'): search for good initial weights, and train from them.

    evolve(net, X, T, Xi, Ai, EW) takes what train takes. The samples are divided once. The search lowers
    net.performFcn on the training set with the steps of ga or particleswarm, and train then starts from its best
    member. A net that has no sizes yet takes its scaling from the training set too. plot(search) draws the curve.

    Parameters
    ----------
    net : network
        Its present weights are not used, except those that do not learn.
    X, T, Xi, Ai, EW
        As for train.
    'method' : 'ga' or 'pso', default 'ga'
    'population' : count, default 50
    'generations' : count, default 100
    'bound' : number, default 1
        The search keeps each weight and bias between -bound and bound, which suits scaled data.

    Returns
    -------
    net : network
    tr : struct
        The training record. tr.perf(1) is search.best(end).
    search : struct of columns
        generation, from 0, and the best and the mean training error in each.

    See Also
    --------
    best_of, report, train, ga, particleswarm

    Examples
    --------
    >>> x = np.linspace(-1, 1, 40)
    >>> [net, tr, search] = evolve(fitnet(4), x, np.sin(3 * x), "method", "pso", "generations", 20)
    >>> len(search.best), tr.best_perf < 1e-4
    (21, True)
    """
    net, X, T = with_names(as_network(net, "evolve"), X, T)
    steps = _METHODS[as_choice(method, "the method", _METHODS)]
    size, bound = as_count(population, "population", 2), POSITIVE(bound, "bound")
    count = int(min(as_count(generations, "generations"), current_runtime().most_iterations))
    if not (net.settings.trainFcn and net.settings.performFcn) or TRAINERS[net.settings.trainFcn].schedule:
        raise InvalidValueError("evolve needs a net that is trained by backpropagation, such as fitnet or newff")
    Xi, Ai, EW = padded("evolve", more, [None] * 3)
    data, [split_seed] = read_data(net, X, T, EW, Xi, Ai), draw_seeds(1)
    with separate_session(Session(net.era, Stream(split_seed))):
        training = divide(net, data, validates=net.settings.trainParam.get("max_fail") != 0)[0]
    net = _configured_on(net, training)
    objectives, draws = Objectives(net, training.data), current_session().stream
    width = np.full(len(objectives.start), 2 * bound)
    require_memory(size * (8 * len(width) + 3 * size * (steps is _swarm)), "the population", "Use a smaller one.")
    first = bound * (2 * populations.uniform(draws, size, len(width)) - 1)
    rows: list[dict[str, Any]] = []
    with single_threaded_blas:
        rounds = islice(steps(_scorer(net, objectives, training), first, width, draws), count + 1)
        for state in _watched(rounds, count + 1):
            rows.append({"generation": len(rows), "best": state.scores.min(), "mean": state.scores.mean()})
    start = objectives.net_with(state.members[state.scores.argmin()])
    return *train_quietly(start, split_seed, X, T, *more), Search.from_rows(rows)


def _configured_on(net: Network, training: Subset) -> Network:
    inputs, targets = (
        {at: signal[:, training.columns] for at, signal in enumerate(series.signals) if not sizes[at]}
        for series, sizes in zip(training.data[:2], (net.structure.input_sizes, net.structure.output_sizes))
    )
    return configured(net, inputs, targets) if inputs or targets else net


def _scorer(net: Network, objectives: Objectives, training: Subset) -> Scorer:
    """The training error of each row of weights."""
    objective, targets = objectives.on(training), objectives.targets
    if not objective.count:
        raise InvalidValueError("every training sample has NaN in its inputs or targets; see fixunknowns")
    architecture, columns = targets.architecture, training.columns
    at_once = populations.members_at_once(architecture, len(columns))
    if at_once < 2 or net.structure.architecture.has_delays:  # One member's samples then fill the vectors.
        return lambda members: _known(np.array([objective.value(each.copy()) for each in members]))
    inputs = [
        apply_steps(steps, x[:, columns]) for steps, x in zip(net.structure.input_steps, training.data.inputs.signals)
    ]
    is_known = ~np.isnan(np.vstack(inputs)).any(axis=0)
    inputs, columns = [x[:, is_known] for x in inputs], columns[is_known]
    (values, weights), constant = targets.select(columns), targets.constant_total(columns)
    scratch = np.empty(values.shape)

    def score(members: Array) -> Array:
        whole = np.array([objective.expand(each) for each in members])
        totals = [
            targets.loss.total(outputs, values, weights, scratch)
            for start in range(0, len(whole), at_once)
            for outputs in populations.population_outputs(architecture, whole[start : start + at_once], inputs)
        ]
        return _known(
            objective.scale * (np.array(totals) + constant) + objective.ridge * np.square(members).sum(axis=1)
        )

    return score


def _known(scores: Array) -> Array:
    return np.where(np.isnan(scores), math.inf, scores)


def _genetic(score: Scorer, first: Array, width: Array, draws: Stream) -> Iterator[populations.Round]:
    def judge(members: Array) -> populations.Round:
        members = members.clip(-width / 2, width / 2)
        return populations.Round(members, score(members), np.zeros(len(members)))

    breeding = populations.Breeding(elite=math.ceil(len(first) / 20))
    return populations.generations(judge, first, width, width / 4, breeding, draws)


def _swarm(score: Scorer, first: Array, width: Array, draws: Stream) -> Iterator[populations.Round]:
    flights = populations.flights(score, first, width, (-width / 2, width / 2), populations.Swarm(), draws)
    return (best for best, _ in flights)


_METHODS = {"ga": _genetic, "pso": _swarm}


def _watched(rounds: Iterator[populations.Round], count: int) -> Any:
    if not is_watched():
        return rounds
    from tqdm import tqdm

    return tqdm(rounds, desc="evolve", total=count, unit=" generations", delay=PATIENCE_SECONDS, leave=False)
