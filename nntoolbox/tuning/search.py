"""A sweep: every combination of some settings, scored on samples that training never saw."""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError, near_miss
from nntoolbox.plots import figures
from nntoolbox.runtime.advice import spelled
from nntoolbox.toolbox.catalog.parameters import FRACTION, spelling
from nntoolbox.toolbox.catalog.trainers import train_defaults
from nntoolbox.toolbox.net.configuration import configure
from nntoolbox.toolbox.net.named_data import labelled_pair
from nntoolbox.toolbox.net.network import Network, as_network, with_names
from nntoolbox.toolbox.network_data import read_series, require_same_length
from nntoolbox.toolbox.session import Session, current_session, separate_session
from nntoolbox.tuning.jobs import Job, draw_seeds, require_few_jobs, run_jobs, train_quietly
from nntoolbox.tuning.results import Named, Result, Table, are_numbers
from nntoolbox.tuning.scores import SCORES, are_classes, held_out_sets, score_named
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import as_count, as_counts
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.function_handle import FunctionHandle, call
from nntoolbox.values.options import split_options
from nntoolbox.values.string_array import StringArray

_NET_SETTINGS = ("hidden", "trainFcn", "transferFcn", "performFcn")


def _text(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


class Sweep(Result):
    """What `sweep` returns. It prints as `table`, which has a row for each combination of settings.

    `scores[row, repeat]` are the held-out scores, `best` the winning settings and `net` an untrained net that has them.

    >>> x = np.linspace(-1, 1, 40)
    >>> result = sweep(fitnet(), x, x**2, hidden=[1, 3], folds=2, repeats=1)
    >>> result.best, result.scores.shape, result.net.layers[1].size
    ({'hidden': 3}, (2, 1), 3)
    """

    def __repr__(self) -> str:
        chosen = ", ".join(f"{name} = {_text(value)}" for name, value in self.best.items())
        return f"{self.table}\nbest: {chosen}" if chosen else repr(self.table)

    def plot(self) -> Any:
        """The held-out score against the first setting, with a line for each combination of the others."""
        from matplotlib.ticker import MaxNLocator

        axes = figures.new_axes("Sweep")
        first, *others = list(self.best) or [""]
        columns = self.table.as_lists()
        means, spreads = np.array(columns[self.score]), np.array(columns["sd"])
        values: Any = columns[first] if first else [""]
        positions = np.asarray(values if are_numbers(values) else [str(each) for each in values])
        labels = [", ".join(f"{name} {_text(columns[name][row])}" for name in others) for row in range(len(means))]
        for label in dict.fromkeys(labels):
            rows = [row for row, each in enumerate(labels) if each == label]
            style = "o-" if are_numbers(values) else "o"
            axes.errorbar(positions[rows], means[rows], spreads[rows], fmt=style, capsize=3, label=label)
        if are_numbers(values) and min(values) > 0 and max(values) >= 100 * min(values):
            axes.set_xscale("log")
        elif are_numbers(values) and (positions % 1 == 0).all():
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if not are_numbers(values):
            axes.set_xticks(range(len(set(positions))), list(dict.fromkeys(positions)), parse_math=False)
        if others:
            figures.legend(axes)
        figures.label(axes, "Mean and standard deviation over the repeats", first, f"held-out {self.score}")
        axes.grid(alpha=0.3)
        return axes.figure


@builtin(effects=["random", "calls"])
def sweep(
    net: Network | Callable[..., Network],
    X: Any,
    T: Any,
    *pairs: Any,
    score: str | None = None,
    folds: int = 5,
    holdout: float | None = None,
    repeats: int = 3,
    n_jobs: int | None = None,
    **settings: Any,
) -> Sweep:
    """result = sweep(net, X, T, 'hidden', [2 4 8], 'trainFcn', {'trainlm', 'trainscg'}): try every combination.

    A setting is 'hidden', 'trainFcn', 'transferFcn' (of the hidden layers), 'performFcn' or any field of trainParam.
    Each combination is scored by cross-validation, on the same folds as the others. Scaling, weights and the validation
    set all come afresh from the remaining samples. The winner's own score is a little optimistic, because it was chosen
    for it. plot(result) draws the scores.

    Parameters
    ----------
    net : network, or function
        A function is called with each combination, and returns the net: sweep(@(h) fitnet(h), X, T, 'h', {6, [3 3]}).
    X, T : matrices or tables
    'score' : text, default 'accuracy' for classes and else 'rmse'
    'folds' : count, default 5
    'holdout' : number
        A share of the samples to score on, in place of folds.
    'repeats' : count, default 3
    'n_jobs' : count, default 1
        The number of processes, or -1 for every core. The results do not depend on it.

    Returns
    -------
    result : struct
        table, with a row for each combination; scores, by combination and repeat; score, their name; best, the winning
        settings; and net, an untrained net that has them.

    See Also
    --------
    best_of, rules_of_thumb, score

    Examples
    --------
    >>> x = np.linspace(-1, 1, 40)
    >>> sweep(fitnet(), x, np.sin(4 * x), hidden=[1, 5], folds=4, repeats=1).best
    {'hidden': 5}
    """
    given: dict[str, Any] = {"score": score, "folds": folds, "holdout": holdout, "repeats": repeats, "n_jobs": n_jobs}
    settings = _paired_settings(pairs, given) | settings
    score, folds, holdout, repeats, n_jobs = given.values()
    tables = X, T
    if isinstance(net, Network):
        net, X, T = with_names(net, X, T)
    else:
        X, T = (each.data for each in labelled_pair(X, T))
    x, t = _samples(X, T)
    name = score_named(as_text(score, "score") or ("accuracy" if are_classes(t) else "rmse"), t)
    folds, repeats = as_count(folds, "folds", 2), as_count(repeats, "repeats", 1)
    share = None if holdout is None else FRACTION(holdout, "holdout")
    choices = {setting: _as_list(values, setting) for setting, values in settings.items()}
    require_few_jobs(math.prod(map(len, choices.values())) * repeats * (1 if share else folds))
    combinations = [dict(zip(choices, values)) for values in product(*choices.values())]
    with separate_session(Session(current_session().era)):
        nets = [_net_for(net, each) for each in combinations]
    if not all("fixunknowns" in port.processFcns for each in nets for port in each.structure.inputs):
        is_known = ~np.isnan(x).any(axis=0)  # The others give no output, and `train` leaves them out too.
        x, t = x[:, is_known], t[:, is_known]
    splits = [held_out_sets(t, seed, folds, share) for seed in draw_seeds(repeats)]
    sets = [held for split in splits for held in split]
    seeds = draw_seeds(len(sets))
    jobs = [Job(_fold, each, seed, (x, t, held, name)) for each in nets for held, seed in zip(sets, seeds)]
    results = iter(run_jobs(jobs, n_jobs, "sweep"))
    rows, scores = _summaries(results, combinations, splits, t, name)
    next(results, None)  # Lets the bar and the workers finish.
    losses = scores.mean(axis=1) * (-1 if SCORES[name].higher_is_better else 1)
    if not np.isfinite(losses).any():
        raise InvalidValueError(f"no combination has a finite {name}; check that the targets vary")
    best = int(np.nanargmin(losses))
    winner = configure(with_names(nets[best], *tables)[0], x, t)
    return Sweep(table=Table.from_rows(rows), scores=scores, score=name, best=Named(combinations[best]), net=winner)


def _summaries(
    results: Iterator[Any], combinations: list[dict[str, Any]], splits: list[list[Indices]], t: Array, name: str
) -> tuple[list[dict[str, Any]], Array]:
    """A row for each combination, and its score in each repeat."""
    rows, scores = [], np.empty((len(combinations), len(splits)))
    for row, combination in enumerate(combinations):
        runs = []
        for repeat, split in enumerate(splits):
            # A repeat's folds are scored together, so that r2 has a meaning however small they are.
            outputs, *facts = zip(*[next(results) for _ in split])
            scores[row, repeat] = SCORES[name].measure(t[:, np.concatenate(split)], np.hstack(outputs))
            runs.append(facts)
        fitted, epochs = np.mean(runs, axis=(0, 2))
        summary = {name: scores[row].mean(), "sd": scores[row].std(ddof=1) if len(splits) > 1 else 0.0}
        rows.append({**combination, **summary, f"training_{name}": fitted, "mean_epochs": epochs})
    return rows, scores


def _paired_settings(pairs: Sequence[Any], options: dict[str, Any]) -> dict[str, Any]:
    """A setting may have any name. Options that stand among the settings are moved into `options`."""
    names = [each.lower() if each.lower() in options else each for each in pairs[::2] if isinstance(each, str)]
    leading, named = split_options("sweep", pairs, {}, names)
    if leading:
        raise InvalidTypeError("sweep's settings come in name-value pairs, as in 'hidden', [2 4 8]")
    options.update({name: named.pop(name) for name in options if name in named})
    return named


def _samples(X: Any, T: Any) -> tuple[Array, Array]:
    if isinstance(X, Cell) or isinstance(T, Cell):
        raise UnsupportedError("sweep shuffles samples, so it needs matrices, not time series; see best_of")
    inputs, targets = read_series(X, "X"), read_series(T, "T")
    require_same_length(inputs, targets, ("X", "T"))
    return inputs.stacked, targets.stacked


def _as_list(values: Any, setting: str) -> list[Any]:
    if isinstance(values, StringArray):
        values = [str(each) for each in values]
    if isinstance(values, np.ndarray):
        values = values.ravel(order="F").tolist()
    listed = list(values) if isinstance(values, list | tuple | range | Cell) else [values]
    if not listed:
        raise InvalidValueError(f"{setting} has no values to try")
    return listed


def _net_for(source: Any, settings: Mapping[str, Any]) -> Network:
    if isinstance(source, Network) or not callable(source):
        net = _with_settings(as_network(source, "sweep").copy(), dict(settings))
    elif isinstance(source, FunctionHandle) or not _takes(source, settings):  # MATLAB has no keywords.
        net = call(source, *settings.values())
    else:
        net = source(**settings)
    if not isinstance(net, Network):
        raise InvalidTypeError(f"the function given to sweep must return a network, not {type(net).__name__}")
    if net.structure.architecture.has_delays:
        raise UnsupportedError("sweep shuffles samples, so it cannot score a net with delays; see best_of")
    if net.settings.divideFcn == "divideind":
        raise InvalidValueError("divideind's indices do not hold inside a fold; set net.divideFcn = 'dividerand'")
    return net


def _takes(function: Callable[..., Any], names: Iterable[str]) -> bool:
    parameters = inspect.signature(function).parameters
    return set(names) <= set(parameters) or any(each.kind is each.VAR_KEYWORD for each in parameters.values())


def _with_settings(net: Network, settings: dict[str, Any]) -> Network:
    hidden = [at + 1 for at in range(len(net.structure.layers)) if at not in net.structure.outputs]
    if "hidden" in settings:
        sizes = as_counts(settings.pop("hidden"), "each hidden size", 1)
        if len(sizes) != len(hidden):
            example = spelled(matlab="@(hidden) fitnet(hidden)", python="lambda hidden: fitnet(hidden)")
            raise InvalidValueError(
                f"the net has {len(hidden)} hidden layer(s), but hidden gives {len(sizes)} size(s); to vary the "
                f"number of layers, give a function, as in sweep({example}, ...)"
            )
        for layer, size in zip(hidden, sizes):
            net.layers[layer].size = size
    if (transfer := settings.pop("transferFcn", None)) is not None:
        for layer in hidden:
            net.layers[layer].transferFcn = transfer
    if "performFcn" in settings:
        net.performFcn = settings.pop("performFcn")
    if "trainFcn" in settings:
        # Naming a trainer resets trainParam, but the limits that the user set should hold for all.
        defaults = train_defaults(net.settings.trainFcn, net.era)
        changed = {name: value for name, value in net.settings.trainParam.items() if value != defaults.get(name)}
        net.trainFcn = settings.pop("trainFcn")
        net.trainParam = {name: value for name, value in changed.items() if name in net.settings.trainParam}
    known = net.settings.trainParam
    for name in settings:
        if spelling(name, known) not in known:
            hint = near_miss(name, [*_NET_SETTINGS, *known]) or f" It has: {', '.join(known)}."
            raise InvalidValueError(f"{net.settings.trainFcn} has no parameter {name!r} to sweep.{hint}")
    net.trainParam = settings
    return net


def _fold(net: Network, x: Array, t: Array, held: Indices, name: str) -> tuple[Array, float, int]:
    """The outputs for the held-out samples, the score on the others, and the epochs."""
    seen_x, seen_t = np.delete(x, held, axis=1), np.delete(t, held, axis=1)
    # Weights that no initFcn redraws could have been learnt from the held-out samples.
    net = configure(net.with_weights(np.zeros_like(net.weights)), seen_x, seen_t)
    if "testRatio" in net.settings.divideParam:
        net.divideParam.testRatio = 0
    net, tr = train_quietly(net, draw_seeds(1)[0], seen_x, seen_t)
    with np.errstate(all="ignore"):
        fitted = float(SCORES[name].measure(seen_t, net(seen_x, nargout=1)))
    return net(x[:, held], nargout=1), fitted, tr.num_epochs
