"""`adapt`: learning while the network runs."""

from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.net.network import Network, as_network, with_names
from nntoolbox.toolbox.net.states import final_states
from nntoolbox.toolbox.training.data import Data, read_data
from nntoolbox.toolbox.training.learning_rules import Rules, has_targets, targets_for_rules
from nntoolbox.toolbox.training.train import configure_for
from nntoolbox.values.arguments import padded
from nntoolbox.values.builtin import builtin
from nntoolbox.values.struct import Struct

__all__ = ["adapt", "adaptwb"]


@builtin(outputs="several", returns="net", effects=["random"])
def adapt(net: Network, X: Any, *more: Any, nargout: int = 1) -> tuple[Any, ...]:
    """[net, Y, E, Xf, Af, tr] = adapt(net, X, T, Xi, Ai, EW): run the net, and let it learn after each time step.

    Each weight and bias changes by its own learnFcn, at the rate in its learnParam. A matrix is one time step, so
    its samples make one change together. net.adaptParam.passes repeats the sequence.

    Parameters
    ----------
    net : network
    X : cell array or matrix
        The inputs, with a cell for each time step.
    T : as X
        The targets. A net that learns without them needs none.
    Xi, Ai : cell arrays, default zeros
        The first states of the input and layer delays.
    EW : matrix or cell array, default 1
        The weight of each error, in tr.perf and for rules that follow the gradient.

    Returns
    -------
    net : network
        The adapted copy.
    Y, E : as X
        The outputs before each change, and T - Y, in the last pass.
    Xf, Af : cell arrays
        The last states of the delays, with which to go on.
    tr : struct
        timesteps, and perf at each.

    Notes
    -----
    adaptParam.passes counts in every release.

    See Also
    --------
    train, sim, trains, learnwh, learngdm

    Examples
    --------
    >>> [net, Y] = adapt(linearlayer(0, 0.1), Cell([1, 2]), Cell([1, 3]))
    >>> Y[2]
    array([[0.3]])
    """
    net = as_network(net, "adapt")
    if not net.settings.adaptFcn:
        raise InvalidValueError("the net has no adapt function; set net.adaptFcn = 'adaptwb'")
    T, Xi, Ai, EW = padded("adapt", more, [None] * 4)
    net, X, T = with_names(net, X, T)
    data = read_data(net, X, targets_for_rules(net, T, "adapt"), EW, Xi, Ai)
    net = net.copy()
    configure_for(net, data)
    rules = Rules(net)
    learner, lesson = rules.learner, rules.lesson(data)
    seen: list[Array] = []
    with single_threaded_blas, np.errstate(all="ignore"):
        for _ in range(net.settings.adaptParam.get("passes", 1)):
            seen = learner.learn_in_time(lesson)
        adapted = net.with_weights(learner.weights())
        if not np.isfinite(adapted.weights).all():
            advise("adapt's weights are no longer finite; lower learnParam.lr (see maxlinlr), or scale the data")
        if nargout <= 1:
            return (adapted,)
        y = rules.outputs(seen or learner.outputs(lesson))
        errors = [t - each for t, each in zip(data.targets.signals, y)] if has_targets(data) else [-each for each in y]
        results = [adapted, data.inputs.in_same_form(y)]
        if nargout > 2:
            results.append(data.inputs.in_same_form(errors))
        if nargout > 3:
            past = [np.concatenate([np.empty((each.layer.size, 0)), *each.past], axis=1) for each in learner.stages]
            results += final_states(net.structure, data.inputs, data.states, past)
        if nargout > 5:
            results.append(_record(rules, data, np.concatenate(y), adapted.weights))
    return tuple(results)


def _record(rules: Rules, data: Data, y: Array, weights: Array) -> Struct:
    steps = data.inputs.steps
    t = data.targets.stacked if has_targets(data) else np.zeros(y.shape)
    error_weights = np.broadcast_to(1.0 if data.weights is None else data.weights, t.shape)
    by_step = zip(*(np.split(each, steps, axis=1) for each in (t, y, error_weights)))
    perf = [rules.performance(targets, outputs, each, weights) for targets, outputs, each in by_step]
    return Struct(timesteps=np.arange(1.0, steps + 1), perf=np.array(perf))


@builtin(outputs="several", returns="net", effects=["random"])
def adaptwb(net: Network, X: Any, *more: Any, nargout: int = 1) -> tuple[Any, ...]:
    """[net, Y, E] = adaptwb(net, X, T): adapt by each weight's and bias's own rule.

    Usually the value of net.adaptFcn, and run by adapt, whose further arguments it takes too.

    Parameters
    ----------
    net : network
    X, T : cell arrays or matrices
        The inputs and targets, with a cell for each time step.

    Returns
    -------
    net : network
    Y, E : as X
        The outputs before each change, and T - Y.

    See Also
    --------
    adapt, trains

    Examples
    --------
    >>> adaptwb(newp([[0, 1]], 1), [1], [0]).b[1]
    array([[-1.]])
    """
    net = as_network(net, "adaptwb").copy()
    net.update(adaptFcn=net.settings.adaptFcn or "adaptwb")
    outputs: tuple[Any, ...] = adapt(net, X, *more, nargout=max(nargout, 2))
    return outputs
