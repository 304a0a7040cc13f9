"""`adapt`: learning while the network runs."""

from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.states import final_states
from nntoolbox.toolbox.training.data import Data, read_data
from nntoolbox.toolbox.training.rules import Rules, has_targets, targets_for_rules
from nntoolbox.toolbox.training.train import configure_for
from nntoolbox.values.arguments import padded
from nntoolbox.values.builtin import builtin
from nntoolbox.values.struct import Struct

__all__ = ["adapt", "adaptwb"]


@builtin(outputs="several", returns="net")
def adapt(net: Network, X: Any, *more: Any, nargout: int = 1) -> tuple[Any, ...]:
    """[net, Y, E, Xf, Af, tr] = adapt(net, X, T, Xi, Ai): run the net, and apply its rules after each time step.

    A Cell is a sequence of steps, and a matrix is one step. `net.adaptParam.passes` repeats the
    sequence; Y and E are those of the last pass. A net that learns without targets needs no T.

    >>> [net, Y] = adapt(linearlayer(0, 0.1), Cell([1, 2]), Cell([1, 3]))
    >>> Y[2]
    array([[0.3]])
    """
    net = as_network(net, "adapt")
    if not net.settings.adaptFcn:
        raise InvalidValueError("the net has no adapt function; set net.adaptFcn = 'adaptwb'")
    T, Xi, Ai = padded("adapt", more, [None] * 3)
    data = read_data(net, X, targets_for_rules(net, T, "adapt"), None, Xi, Ai)
    net = net.copy()
    configure_for(net, data)
    rules = Rules(net)
    learner, lesson = rules.learner, rules.lesson(data)
    frames, passes = list(lesson.by_step()), net.settings.adaptParam.get("passes", 1)
    seen: list[list[Array]] = []
    with single_threaded_blas, np.errstate(all="ignore"):
        for left in reversed(range(passes)):
            learner.start(lesson)
            learner.learn_each(frames, lesson.has_gaps, None if left else seen)
        adapted = net.with_weights(learner.weights())
        if not np.isfinite(adapted.weights).all():
            advise("adapt's weights are no longer finite; lower learnParam.lr (see maxlinlr), or scale the data")
        if nargout <= 1:
            return (adapted,)
        y = rules.outputs([np.concatenate(each, axis=1) for each in zip(*seen)] if seen else learner.outputs(lesson))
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
    pairs = zip(np.split(t, steps, axis=1), np.split(y, steps, axis=1))
    perf = [rules.performance(*pair, None, weights) for pair in pairs]
    return Struct(timesteps=np.arange(1.0, steps + 1), perf=np.array(perf))


@builtin(outputs="several")
def adaptwb(net: Network, X: Any, *more: Any, nargout: int = 1) -> tuple[Any, ...]:
    """[net, Y, E] = adaptwb(net, X, T): `adapt` by each weight's own rule. Usually the value of `net.adaptFcn`.

    >>> adaptwb(newp([[0, 1]], 1), [1], [0]).b[1]
    array([[-1.]])
    """
    net = as_network(net, "adaptwb").copy()
    net.update(adaptFcn=net.settings.adaptFcn or "adaptwb")
    outputs: tuple[Any, ...] = adapt(net, X, *more, nargout=max(nargout, 2))
    return outputs
