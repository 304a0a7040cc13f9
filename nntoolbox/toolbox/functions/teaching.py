"""One step of backpropagation, laid open."""

from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.passes import Pass
from nntoolbox.engine.processing import apply_steps
from nntoolbox.engine.targets import restate_targets
from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.toolbox.catalog.parameters import POSITIVE
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.structure import Key
from nntoolbox.toolbox.net.weight_cells import weight_grid
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct

__all__ = ["explain"]


@builtin
def explain(net: Network, p: Any, t: Any, lr: Any = None) -> Struct:
    """step = explain(net, p, t, lr): print one step of backpropagation on one sample, as tables.

    For each layer it shows the net input n, the output a, the sensitivity s (the derivative of the performance with
    respect to n) and each weight's change, which is -lr * s * its input. The net is not changed.

    Parameters
    ----------
    net : network
        A feed-forward net that has its sizes.
    p, t : columns
        One input and its target.
    lr : number, default net.trainParam.lr, or else 0.1
        The learning rate.

    Returns
    -------
    step : struct
        The cells n, a, s, dIW, dLW and db.

    Notes
    -----
    MATLAB has no such function.

    See Also
    --------
    traingd, sim

    Examples
    --------
    >>> net = nnt2lin([[0, 1]], 2, 0)
    >>> step = explain(net, 1, 3, 0.1)
    Forward...
    >>> step.dIW[1, 1]
    array([[0.2]])
    """
    structure = as_network(net, "explain").structure
    architecture = structure.architecture
    if 0 in structure.input_sizes + structure.output_sizes:
        raise InvalidValueError("the net has no sizes yet: call net = configure(net, X, T) first")
    if architecture.has_delays or not all(layer.is_affine for layer in architecture.layers):
        raise UnsupportedError("explain works on feed-forward nets of weighted sums, with no delays")
    rate = POSITIVE(net.settings.trainParam.get("lr", 0.1) if lr is None else lr, "lr")
    inputs, wanted = read_series(p, "p", structure.input_sizes), read_series(t, "t", structure.output_sizes).stacked
    if inputs.stacked.shape[1] != 1 or wanted.shape[1] != 1:
        raise InvalidValueError("explain takes one sample: one column of inputs and one of targets")
    performance = PERFORMANCES[net.settings.performFcn or "mse"]
    targets = restate_targets(architecture, structure.output_steps, performance.loss_for(len(wanted)), wanted, None)
    matrices = targets.architecture.matrices(np.concatenate([net.weights, targets.fixed_weights]))
    step = Pass(targets.architecture, matrices, 1)
    processed = np.concatenate([np.ones((1, 1)), *map(apply_steps, structure.input_steps, inputs.signals)])
    divisor = len(wanted) if performance.is_mean else 1
    with np.errstate(all="ignore"):
        step.forward(processed)
        value = targets.loss.total(step.output, *targets.select(np.arange(1)), step.seed) / divisor
        step.seed *= targets.loss.seed_factor / divisor
        changes = structure.blocks(-rate * step.backward()[: len(net.weights)])
    stages = [stage for _, stage in sorted(zip(architecture.order, step.stages), key=lambda pair: pair[0])]
    shape = (len(stages), 1)
    result = Struct(
        n=Cell([stage.weights @ stage.feed for stage in stages], shape),
        a=Cell([stage.output.copy() for stage in stages], shape),
        s=Cell([stage.sensitivity.copy() for stage in stages], shape),
        **{f"d{kind}": weight_grid(structure, kind, changes) for kind in ("IW", "LW", "b")},
    )
    print("Forward")
    _show(["input", "p", "as the net sees it"], _columns(inputs.stacked, processed[1:]))
    for number, layer in enumerate(structure.layers, 1):
        _show([f"layer {number}", "n", f"a = {layer.transferFcn}(n)"], _columns(result.n[number], result.a[number]))
    outputs = np.concatenate(net.simulator.outputs(inputs.signals, 1))
    _show(["output", "t", "y", "e = t - y"], _columns(wanted, outputs, wanted - outputs))
    print(f"Backward, from {net.settings.performFcn or 'mse'} = {value:.6g}, with lr = {rate:g}")
    for number in reversed(architecture.order):
        keys = structure.keys[number]
        headers = [title for key in keys for title in _titles(key, changes[key])]
        _show([f"layer {number + 1}", "s", *headers], _columns(result.s[number + 1], *map(changes.__getitem__, keys)))
    return result


def _titles(key: Key, change: Array) -> list[str]:
    kind, layer, source = key
    if kind == "b":
        return [f"db{{{layer + 1}}}"]
    return [f"d{kind}{{{layer + 1},{source + 1}}}(:,{column + 1})" for column in range(change.shape[1])]


def _columns(*matrices: Array) -> list[list[float | None]]:
    """Side by side and numbered; processing may leave one shorter than another."""
    rows = range(max(map(len, matrices)))
    return [
        [row + 1, *(x for each in matrices for x in (each[row].tolist() if row < len(each) else [None]))]
        for row in rows
    ]


def _show(headers: list[str], rows: list[list[float | None]]) -> None:
    from tabulate import tabulate

    print(tabulate(rows, headers, floatfmt=".4g"), end="\n\n")
