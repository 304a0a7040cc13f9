"""`defaultderiv` and its kin: how a net's performance and errors move with its weights."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.dynamics.gradient import backpropagate
from nntoolbox.engine.dynamics.trajectory import Trajectory
from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.net.net_outputs import simulate
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.states import sequences
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.training.data import Data, Subset, read_data
from nntoolbox.toolbox.training.objectives import Objectives
from nntoolbox.toolbox.training.sparse_loss import with_penalties
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.options import as_choice

__all__ = ["bttderiv", "defaultderiv", "fpderiv", "num2deriv", "num5deriv", "staticderiv"]

# A step, and the factor of the value at each multiple of it.
Stencil = tuple[float, dict[int, float]]
_TWO_POINTS: Stencil = (1e-7, {0: -1.0, 1: 1.0})
_FIVE_POINTS: Stencil = (1e-4, {-2: 1 / 12, -1: -8 / 12, 1: 8 / 12, 2: -1 / 12})


def _differences(function: Callable[[Array], Any], weights: Array, stencil: Stencil) -> Array:
    """A row for each weight."""
    step, factors = stencil
    rows = []
    for at in range(len(weights)):
        nudge = step * (np.arange(len(weights)) == at)
        rows.append(sum(factor * function(weights + times * nudge) for times, factor in factors.items()) / step)
    return np.array(rows).reshape(len(weights), -1)


def _gradient(net: Network, data: Data, stencil: Stencil | None) -> Array:
    columns = np.arange(data.inputs.steps * data.inputs.samples)
    subset = Subset(data, columns, columns)
    objective = with_penalties(Objectives(net, data).on(subset), net, subset)
    return _differences(objective.value, net.weights, stencil) if stencil else objective.gradient(net.weights)[:, None]


def _static_jacobian(net: Network, data: Data) -> Array:
    """With the delayed outputs of layers taken as given, which differences cannot do."""
    structure = net.structure
    trajectory = Trajectory(structure.architecture, net.weights, sequences(structure, data.inputs, data.states))
    rows = []
    for layer, steps in zip(structure.output_layers, structure.output_steps):
        slopes = np.eye(structure.layer_sizes[layer])
        for step in reversed(steps):
            slopes = step.reverse_change(slopes)
        rows += [(layer, row[:, None]) for row in slopes]
    chosen = np.arange(trajectory.columns)
    seeds = ({layer: -row * (chosen == column)} for column in chosen for layer, row in rows)
    return np.column_stack([backpropagate(trajectory, seed, False) for seed in seeds])


def _derivative(name: str, method: str, stencil: Stencil | None = None) -> Callable[..., Any]:
    def function(request: Any, net: Network, X: Any, T: Any, Xi: Any = None, Ai: Any = None, EW: Any = None) -> Array:
        request = as_choice(request, f"the request to {name}", ("dperf_dwb", "de_dwb"))
        net = as_network(net, f"{name}, after the request,").copy()
        structure = net.structure
        if 0 in (*structure.input_sizes, *structure.output_sizes):
            raise InvalidValueError("the net has no sizes yet: train it, or call net = configure(net, X, T)")
        for key, connection in structure.connections.items():
            structure = structure.with_connection(key, connection._replace(learn=True))
        net.restructure(structure)
        net.update(derivFcn=name)
        data = read_data(net, X, T, EW, Xi, Ai)
        if request == "dperf_dwb":
            return _gradient(net, data, stencil)
        targets = data.targets.stacked
        require_memory(3 * targets.size * len(net.weights), "the Jacobian", "Use fewer samples at once.")

        def errors(weights: Array) -> Array:
            Y = simulate(net.with_weights(weights), [X, Xi, Ai], {}, 1)[0]
            return -read_series(Y, "Y", structure.output_sizes, for_fitting=False).stacked.ravel(order="F")

        is_static = name == "staticderiv" and structure.layer_depth
        jacobian = (
            _static_jacobian(net, data) if is_static else _differences(errors, net.weights, stencil or _FIVE_POINTS)
        )
        roots = np.sqrt(np.broadcast_to(1.0 if data.weights is None else data.weights, targets.shape))
        return np.where(np.isnan(targets.ravel(order="F") + jacobian), 0.0, jacobian * roots.ravel(order="F"))

    doc = f"""g = {name}('dperf_dwb', net, X, T, Xi, Ai, EW) or J = {name}('de_dwb', ...): derivatives by the weights.

    {method}

    Parameters
    ----------
    net : network
        A configured one.
    X, T : matrices, or cells with a column for each time step
    Xi, Ai : cells, default zeros
    EW : matrix or cell, default 1

    Returns
    -------
    g : column
        The slope of net.performFcn, uphill, for each weight in the order of getwb.
    J : matrix
        The slope of each error T - Y, times the root of its weight. It has a row for each weight, and a column for
        each output of each sample of each step, in that order.

    Notes
    -----
    Unless num2deriv is asked, J comes from five-point differences, which give about ten digits.

    See Also
    --------
    getwb, perform, train

    Examples
    --------
    >>> {name}("dperf_dwb", newlin([[0, 1]], 1), [1, 2], [2, 4]).round(4)
    array([[ -6.],
           [-10.]])
    """
    return builtin(named(function, name, doc), returns="doubles")


defaultderiv = _derivative("defaultderiv", "g comes from backpropagation, through time if the net has delays.")
bttderiv = _derivative("bttderiv", "g comes from backpropagation through time.")
fpderiv = _derivative("fpderiv", "MATLAB carries the derivatives forward in time. The result is that of bttderiv.")
staticderiv = _derivative("staticderiv", "The delayed outputs of layers count as given data, as in Elman's training.")
num2deriv = _derivative("num2deriv", "Each is a forward difference, with a step of 1e-7.", _TWO_POINTS)
num5deriv = _derivative("num5deriv", "Each is a five-point difference, with a step of 1e-4.", _FIVE_POINTS)
