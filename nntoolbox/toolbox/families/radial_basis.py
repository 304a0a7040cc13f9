"""Radial basis networks. They are designed from their data, not trained."""

from math import inf, log, sqrt
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine import radial
from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.engine.processing import row_ranges
from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.parameters import FINITE_NOT_NEGATIVE, NOT_NEGATIVE
from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.net.initialisation import remember_weights
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded
from nntoolbox.toolbox.net.named_data import Names, labelled_pair, with_row_names
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.settings import Settings
from nntoolbox.toolbox.net.structure import Connection, Key, Layer, Structure
from nntoolbox.toolbox.network_data import read_series, require_same_length
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import format_number
from nntoolbox.values.struct import Struct

__all__ = ["newgrnn", "newpnn", "newrb", "newrbe"]

_LEAST_SPREAD = 1e-150  # It stands for 0, where a search over spreads often starts. Its square is still a double.


class _Samples(NamedTuple):
    x: Array
    t: Array
    sharpness: float  # The bias at which a neuron gives 0.5 at the distance `spread`.
    names: tuple[Names, Names]  # Of the rows of x and of t, where they came from tables.


def _read(P: Any, T: Any, spread: Any, *, solves: bool) -> _Samples:
    (P, input_names), (T, target_names) = labelled_pair(P, T)
    inputs, targets = read_series(P, "P", [0]), read_series(T, "T", [0])
    require_same_length(inputs, targets, ("P", "T"))
    x, t = inputs.stacked, targets.stacked
    for name, values in (("P", x), ("T", t)):
        if np.isnan(values).any():
            row, column = np.argwhere(np.isnan(values))[0] + 1
            outcome = "samples with NaN are left out" if solves else "that spoils every output; leave that sample out"
            advise(f"{name} has NaN in row {row}, column {column}: {outcome}")
    if solves and (unknown := np.isnan(x).any(axis=0) | np.isnan(t).any(axis=0)).any():
        if unknown.all():
            raise InvalidValueError("every sample has NaN in P or T, so there is nothing to fit")
        x, t = x[:, ~unknown], t[:, ~unknown]
    sharpness = sqrt(log(2)) / max(FINITE_NOT_NEGATIVE(spread, "spread"), _LEAST_SPREAD)
    return _Samples(np.ascontiguousarray(x), np.ascontiguousarray(t), sharpness, (input_names, target_names))


def _require_room(function: str, x: Array) -> None:
    samples = x.shape[1]
    require_memory(4 * samples**2, f"{function} on {samples:,} samples", "Use fewer samples, or newgrnn.")


def _radial_net(
    name: str,
    samples: _Samples,
    centres: Array,
    weights: Array,
    bias: Array | None = None,
    weightFcn: str = "dotprod",
    transferFcn: str = "purelin",
) -> Network:
    values: dict[Key, Any] = {("IW", 0, 0): centres, ("b", 0, 0): samples.sharpness, ("LW", 1, 0): weights}
    if bias is not None:
        values["b", 1, 0] = bias
    connections = dict.fromkeys(values, Connection())
    connections |= {("IW", 0, 0): Connection(weightFcn="dist"), ("LW", 1, 0): Connection(weightFcn=weightFcn)}
    layers = (Layer("Layer", (len(centres),), "radbas", "netprod"), Layer("Layer", (len(weights),), transferFcn))
    source, output = Port("Input").with_range(row_ranges(samples.x)), Port("Output").with_range(unbounded(len(weights)))
    structure = Structure((source,), layers, {1: output}, connections)
    if any(samples.names):
        structure = with_row_names(structure, *samples.names)
    net = Network(structure, Settings(name), current_session().era or LATEST)
    for key, value in values.items():
        net.blocks[key][...] = value
    remember_weights(net)
    return net


@builtin(outputs="several", returns="net")
def newrb(P: Any, T: Any, *more: Any) -> tuple[Network, Struct]:
    """[net, tr] = newrb(P, T, goal, spread, MN, DF): a radial basis net, grown until its error is below the goal.

    Each new neuron is centred on the sample that lowers the error most (orthogonal least squares; Chen, Cowan and Grant
    1991), and the linear layer is then fitted anew. The net needs no training.

    Parameters
    ----------
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    goal : number, default 0
        The mean squared error to reach; before R2007b, the sum.
    spread : number, default 1
        The distance from its centre at which a neuron gives 0.5. A larger one gives a smoother function.
    MN : whole number, default Q
        The most neurons.
    DF : whole number, default 50
        A line is printed after every DF neurons. The default was 25 before R2007b, and 1 from R2010b to R2012b.

    Returns
    -------
    net : network
    tr : struct
        Its fields epoch and perf have each number of neurons, and the error with that many.

    Notes
    -----
    Samples with NaN in P or T are left out, with a warning.

    See Also
    --------
    newrbe, newgrnn, newpnn, radbas

    Examples
    --------
    >>> net = newrb([1, 2, 3, 4], [0, 1, 0, 1], 0.01)
    NEWRB, neurons = 0, MSE = 0.25
    >>> net.layers[1].size
    3
    """
    session = current_session()
    era = session.era or LATEST
    uses_sums = era.radial_goal_is_sum
    goal, spread, MN, DF = padded("newrb", more, [0.0, 1.0, inf, era.radial_log_interval])
    x, t, sharpness, _ = samples = _read(P, T, spread, solves=True)
    goal, interval = NOT_NEGATIVE(goal, "goal"), as_number(DF, "DF")
    most = min(max(np.floor(NOT_NEGATIVE(MN, "MN")), 1), x.shape[1])
    _require_room("newrb", x)
    divisor = 1 if uses_sums else t.size

    def show(neurons: int, error: float) -> None:
        if 0 < interval < inf and neurons % interval == 0:
            number = format_number(error, "g", session.exponent_digits or era.exponent_digits)
            print(f"NEWRB, neurons = {neurons}, {'SSE' if uses_sums else 'MSE'} = {number}", flush=True)

    picks: list[int] = []
    errors = [float(np.square(t - t.mean(axis=1, keepdims=True)).sum()) / divisor]
    worth_fitting = goal
    with single_threaded_blas:
        for pick, total in radial.forward_selection(radial.activations(x.T, sharpness, x), t):
            picks.append(pick)
            errors.append(total / divisor)
            show(*((0, errors[uses_sums]) if len(picks) == 1 else (len(picks), errors[-1])))
            if errors[-1] < worth_fitting or len(picks) == most:
                hidden = radial.activations(x.T[picks], sharpness, x)
                weights, bias = radial.output_layer(hidden, t)
                errors[-1] = float(np.square(t - weights @ hidden - bias).sum()) / divisor
                if errors[-1] < goal or len(picks) == most:
                    break
                worth_fitting = total / divisor / 2  # Rounding spoilt the fit that the running error promised.
    net = _radial_net("Radial Basis Network", samples, x.T[picks], weights, bias)
    return net, Struct(epoch=np.arange(float(len(errors))), perf=np.array(errors))


@builtin(returns="net")
def newrbe(P: Any, T: Any, spread: Any = 1.0) -> Network:
    """net = newrbe(P, T, spread): a radial basis net that fits its samples exactly.

    A neuron is centred on every sample, and the linear layer is solved for. It warns "Rank deficient" where samples
    repeat, or the spread is so large that the neurons cannot be told apart.

    Parameters
    ----------
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    spread : number, default 1
        The distance from its centre at which a neuron gives 0.5. A larger one gives a smoother function.

    Returns
    -------
    net : network

    Notes
    -----
    Samples with NaN in P or T are left out, with a warning.

    See Also
    --------
    newrb, newgrnn, newpnn, radbas

    Examples
    --------
    >>> net = newrbe([1, 2, 3], [2, 4.1, 5.9])
    >>> net([1.5]).round(4)
    array([2.8054])
    """
    x, t, sharpness, _ = samples = _read(P, T, spread, solves=True)
    _require_room("newrbe", x)
    weights, bias, rank, tolerance = radial.exact_layer(radial.activations(x.T, sharpness, x), t)
    if rank < x.shape[1]:
        advise(
            f"Rank deficient, rank = {rank}, tol = {tolerance:e}. "
            "Samples repeat, or the spread is too large to fit them exactly"
        )
    return _radial_net("Radial Basis Network, Exact", samples, x.T, weights, bias)


@builtin(returns="net")
def newgrnn(P: Any, T: Any, spread: Any = 1.0) -> Network:
    """net = newgrnn(P, T, spread): a generalized regression net.

    Its output is the mean of the targets, each weighted by how near its sample is (Specht 1991). It needs no training.

    Parameters
    ----------
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    spread : number, default 1
        The distance from its centre at which a neuron gives 0.5. A larger one gives a smoother function.

    Returns
    -------
    net : network

    See Also
    --------
    newrb, newrbe, newpnn

    Examples
    --------
    >>> net = newgrnn([4, 5, 6], [1.5, 3.6, 6.7])
    >>> net([4.5]).round(4)
    array([3.0111])
    """
    x, t, _, _ = samples = _read(P, T, spread, solves=False)
    return _radial_net("Generalized Regression Neural Network", samples, x.T, t, weightFcn="normprod")


@builtin(returns="net")
def newpnn(P: Any, T: Any, spread: Any = 0.1) -> Network:
    """net = newpnn(P, T, spread): a probabilistic net, which classifies.

    It adds up a bell curve on every sample of each class, and picks the class with the largest sum (Specht 1990). It
    needs no training.

    Parameters
    ----------
    P : R-by-Q matrix
        Q samples, one in each column.
    T : K-by-Q matrix
        A 1 in the row of each sample's class, as from ind2vec.
    spread : number, default 0.1
        The distance from its centre at which a neuron gives 0.5. With a small one, the nearest sample decides.

    Returns
    -------
    net : network

    See Also
    --------
    ind2vec, vec2ind, newgrnn, patternnet

    Examples
    --------
    >>> net = newpnn([1, 2, 7], ind2vec([1, 1, 2]), 1)
    >>> vec2ind(net([0, 6]))
    array([1., 2.])
    """
    x, t, _, _ = samples = _read(P, T, spread, solves=False)
    if len(t) == 1 and t.max() > 1:
        advise("T looks like class numbers, and one row can only ever give 1; use ind2vec(T)")
    return _radial_net("Probabilistic Neural Network", samples, x.T, t, transferFcn="compet")
