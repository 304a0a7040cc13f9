"""How many hidden neurons: rules of thumb, growing and pruning."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.catalog.parameters import NOT_NEGATIVE
from nntoolbox.toolbox.functions.performance import perform
from nntoolbox.toolbox.net.configuration import configure, isconfigured
from nntoolbox.toolbox.net.network import Network, as_network, with_names
from nntoolbox.tuning.jobs import draw_seeds, train_quietly
from nntoolbox.tuning.neurons import Redundancy, add_neurons, configured_layer, hidden_layer
from nntoolbox.tuning.results import Table
from nntoolbox.tuning.starts import outcome
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import Outputs, builtin

_CANDIDATES = 5  # Of the neurons that look least needed, how many are really tried.


@builtin
def rules_of_thumb(n: int, m: int) -> Table:
    """table = rules_of_thumb(n, m): the customary hidden sizes. They only suggest what to try.

    Parameters
    ----------
    n, m : counts
        The numbers of inputs and of outputs.

    Returns
    -------
    table : struct of columns
        rule, least and most.

    See Also
    --------
    sweep, grow

    Examples
    --------
    >>> rules_of_thumb(4, 3)
    rule                          least    most
    --------------------------  -------  ------
    sqrt(n + m) + a, a = 1..10        4      13
    log2(n)                           2       2
    sqrt(n * m)                       3       3
    2n + 1                            9       9
    """
    n, m = as_count(n, "the number of inputs", 1), as_count(m, "the number of outputs", 1)
    root = round(math.sqrt(n + m))
    single = {"log2(n)": max(round(math.log2(n)), 1), "sqrt(n * m)": round(math.sqrt(n * m)), "2n + 1": 2 * n + 1}
    rows = [{"rule": "sqrt(n + m) + a, a = 1..10", "least": root + 1, "most": root + 10}]
    return Table.from_rows(rows + [{"rule": rule, "least": size, "most": size} for rule, size in single.items()])


@builtin(outputs="several", returns="net", effects=["random"])
def grow(net: Network, X: Any, T: Any, goal: Any = None, *, most: int = 30, step: int = 1, layer: int = 1) -> Outputs:
    """[net, tr, table] = grow(net, X, T, goal): train, and add neurons until the training error meets the goal.

    The weights learnt so far are kept, and every round uses the same split of the data.

    Parameters
    ----------
    net, X, T
        As for train.
    goal : number, default net.trainParam.goal
    'most' : count, default 30
        The size at which it gives up, with a warning.
    'step' : count, default 1
        The neurons added in a round.
    'layer' : number of a hidden layer, default 1

    Returns
    -------
    net : network
    tr : struct
    table : struct of columns
        hidden, epochs, perf, vperf and stop, for each size. plot(table) draws the errors.

    See Also
    --------
    prune, add_neurons, sweep

    Examples
    --------
    >>> x = np.linspace(-1, 1, 41)
    >>> [net, tr, table] = grow(newff([[-1, 1]], [1, 1], ["tansig", "purelin"]), x, np.sin(5 * x), 1e-3)
    >>> tr.best_perf <= 1e-3, net.layers[1].size == len(table.hidden)
    (True, True)
    """
    net, X, T = with_names(as_network(net, "grow").copy(), X, T)
    number = hidden_layer(net, layer)
    most, step = as_count(most, "most", 1), as_count(step, "step", 1)
    if not is_empty(goal):
        net.trainParam.goal = goal
    if not (goal := net.settings.trainParam.get("goal", 0.0)) > 0:
        raise InvalidValueError("grow needs an error goal above 0, as in grow(net, X, T, 0.01)")
    if not isconfigured(net, nargout=1):
        net = configure(net, X, T)
    [split_seed], rows = draw_seeds(1), []
    while True:
        net, tr = train_quietly(net, split_seed, X, T)
        size = net.structure.layers[number].size
        rows.append({"hidden": size, **outcome(tr)})
        if tr.best_perf <= goal or size >= most:
            break
        net = add_neurons(net, min(step, most - size), layer)
    if not tr.best_perf <= goal:
        cause = " Early stopping may hold it up; net.divideFcn = '' turns that off." if len(tr.valInd) else ""
        advise(f"grow reached {size} neurons with an error of {tr.best_perf:.3g}, above the goal of {goal:g}.{cause}")
    return net, tr, Table.from_rows(rows)


@builtin(outputs="several")
def prune(net: Network, X: Any, T: Any, tolerance: float = 0.05, *, layer: int = 1) -> Outputs:
    """[net, table] = prune(net, X, T, tolerance): a trained net without the hidden neurons that do nothing.

    A neuron does nothing if it is constant, unheard, or a mix of the others, which then take over its part.
    Neurons go one by one while the error on X and T stays within 1 + tolerance of what it was, or within
    net.trainParam.goal. Nothing is retrained. With no data, prune(net) is the toolbox's own function.

    Parameters
    ----------
    net : network
    X, T : matrices or tables
        The training samples only, as in X(:, tr.trainInd).
    tolerance : number, default 0.05
    'layer' : number of a hidden layer, default 1

    Returns
    -------
    net : network
    table : struct of columns
        hidden and perf, for each size. plot(table) draws them.

    See Also
    --------
    grow, remove_neurons

    Examples
    --------
    >>> x = np.linspace(-1, 1, 41)
    >>> net = newff([[-1, 1]], [20, 1], ["tansig", "purelin"])
    >>> net.trainParam = {"goal": 1e-3, "show": np.nan}
    >>> prune(train(net, x, x**2), x, x**2).layers[1].size < 20
    True
    """
    net, X, T = with_names(as_network(net, "prune").copy(), X, T)
    number = configured_layer(net, layer, "prune")

    def error(candidate: Network) -> float:
        return float(perform(candidate, T, candidate(X, nargout=1)))

    rows = [{"hidden": net.structure.layers[number].size, "perf": error(net)}]
    allowed = rows[0]["perf"] * (1 + NOT_NEGATIVE(tolerance, "the tolerance"))
    allowed = max(allowed, net.settings.trainParam.get("goal", 0.0))
    while net.structure.layers[number].size > 1:
        redundancy = Redundancy(net, number, X)
        smaller = [redundancy.without(neuron) for neuron in np.argsort(redundancy.costs)[:_CANDIDATES]]
        least, choice = min((error(each), at) for at, each in enumerate(smaller))
        if not least <= allowed:
            break
        net = smaller[choice]
        rows.append({"hidden": net.structure.layers[number].size, "perf": least})
    return net, Table.from_rows(rows)
