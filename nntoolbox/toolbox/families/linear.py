"""Perceptrons and linear layers."""

from typing import Any

import numpy as np

from nntoolbox.engine.rules import widrow
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.catalog.learning import LEARNING_RULES
from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.families.layered import Draft, settings_for
from nntoolbox.toolbox.families.rule_drafts import (
    OldInput,
    free_output,
    is_number,
    learning,
    neuron_count,
    old_input,
    or_defaults,
    single_layer,
)
from nntoolbox.toolbox.net.initialisation import remember_weights
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.named_data import labelled_pair, with_row_names
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import as_delays
from nntoolbox.toolbox.net.settings import Settings
from nntoolbox.toolbox.net.states import read_inputs, sequences
from nntoolbox.toolbox.net.structure import Connection, Layer, Structure
from nntoolbox.toolbox.network_data import read_series, require_same_length
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import as_name, padded
from nntoolbox.values.arrays import as_number, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import as_choice

__all__ = ["linearlayer", "maxlinlr", "newlin", "newlind", "newp", "perceptron"]

_PLOTS = ("plotperform", "plottrainstate")


def _input_and_size(P: Any, T: Any) -> tuple[OldInput, int]:
    """(PR, S) or (P, T). A lone number that can count neurons does."""
    if is_number(T) and (as_number(T, "S") >= 1 or np.shape(P)[-1:] == (2,)):
        return old_input(P), neuron_count(T, "the number of neurons")
    return old_input(P, may_be_ranges=False), len(read_series(labelled_pair(P, T)[1].data, "T", [0]).stacked)


def _perceptron(source: Port, name: str, size: int, transferFcn: Any, learnFcn: Any) -> Structure:
    rule = learning(learnFcn, "initzero")
    return single_layer(source, Layer(name, (size,), TRANSFERS.name(transferFcn)), rule, rule)


@builtin(returns="net")
def newp(P: Any, T: Any, *more: Any) -> Network:
    """net = newp(PR, S, TF, LF) or newp(P, T, TF, LF): a perceptron.

    Each neuron gives hardlim(w*p + b), and so splits the inputs by a hyperplane. Weights start at 0. Training ends with
    no errors if the classes can be split so (Rosenblatt 1958).

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    S : whole number
        The number of neurons.
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    TF : text, default 'hardlim'
        The transfer function; 'hardlims' suits targets of 1 and -1.
    LF : text, default 'learnp'
        The learning function; 'learnpn' is less swayed by very large samples.

    Returns
    -------
    net : network

    See Also
    --------
    perceptron, learnp, hardlim, plotpv, plotpc

    Examples
    --------
    >>> P = [[0, 1, 0, 1], [0, 0, 1, 1]]
    >>> T = [0, 0, 0, 1]
    >>> net = newp(P, T)
    >>> net = train(net, P, T)
    >>> net.IW[1, 1]
    array([[1., 2.]])
    """
    TF, LF = padded("newp", more, ["hardlim", "learnp"])
    (_, source, era), size = _input_and_size(P, T)
    settings = settings_for(era, "trainc", "mae", "", plotFcns=_PLOTS)
    return Draft(_perceptron(source, "Layer", size, TF, LF), settings, era).initialised()


@builtin(returns="net", options=["hardlimitTF", "perceptronLF"])
def perceptron(hardlimitTF: Any = "hardlim", perceptronLF: Any = "learnp") -> Network:
    """net = perceptron(hardlimitTF, perceptronLF): one layer that separates classes by hyperplanes.

    It gets its sizes from train or adapt. Each sample that it gets wrong changes the weights by e*p'. Training ends
    with no errors if a hyperplane can separate the classes (Rosenblatt 1958).

    Parameters
    ----------
    hardlimitTF : text, default 'hardlim'
        The transfer function; 'hardlims' suits targets of 1 and -1.
    perceptronLF : text, default 'learnp'
        The learning function; 'learnpn' is less swayed by very large samples.

    Returns
    -------
    net : network

    See Also
    --------
    newp, patternnet, learnp, plotpv, plotpc

    Examples
    --------
    >>> X = [[0, 0, 1, 1], [0, 1, 0, 1]]
    >>> net = perceptron()
    >>> net = train(net, X, [0, 1, 1, 1])
    >>> net(X)
    array([[0., 1., 1., 1.]])
    """
    hardlimitTF, perceptronLF = or_defaults(perceptron, hardlimitTF, perceptronLF)
    if as_name(hardlimitTF, "hardlimitTF") in LEARNING_RULES:
        # 'hardlim' is also the start of an option's name, so perceptron('hardlim', 'learnpn') arrives as a pair.
        hardlimitTF, perceptronLF = "hardlim", hardlimitTF
    era = current_session().era or LATEST
    settings = settings_for(era, "trainc", "mae", "dividetrain", name="Perceptron", plotFcns=(*_PLOTS, "plotconfusion"))
    return Draft(_perceptron(Port("Input"), "Hard Limit", 0, hardlimitTF, perceptronLF), settings, era).initialised()


def _linear(source: Port, name: str, size: int, delays: Any, rate: Any) -> Structure:
    rule = learning("learnwh", "initzero", lr=rate)
    return single_layer(source, Layer(name, (size,)), rule._replace(delays=as_delays(delays, "the delays")), rule)


@builtin(returns="net")
def newlin(P: Any, T: Any, *more: Any) -> Network:
    """net = newlin(PR, S, ID, LR) or newlin(P, T, ID, LR): a linear layer or adaptive filter.

    It computes W*p + b, starts at 0 and learns by the Widrow-Hoff rule.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    S : whole number
        The number of neurons.
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    ID : rising row of whole numbers, default 0
        The input delays.
    LR : number or matrix, default 0.01
        The learning rate. Given samples of the input, it takes the fastest rate that is stable on them.

    Returns
    -------
    net : network

    See Also
    --------
    linearlayer, newlind, maxlinlr, learnwh, adapt

    Examples
    --------
    >>> net = newlin([[-1, 1]], 1, [0, 1], 0.5)
    >>> net.IW[1, 1]
    array([[0., 0.]])
    """
    ID, LR = padded("newlin", more, [0, 0.01])
    (_, source, era), size = _input_and_size(P, T)
    structure = _linear(source, "Layer", size, ID, LR if is_number(LR) else maxlinlr(LR, "bias"))
    return Draft(structure, settings_for(era, "trainb", "mse", "", plotFcns=_PLOTS), era).initialised()


@builtin(returns="net", options=["inputDelays", "widrowHoffLR"])
def linearlayer(inputDelays: Any = 0, widrowHoffLR: Any = 0.01) -> Network:
    """net = linearlayer(inputDelays, widrowHoffLR): a linear layer or adaptive filter.

    It computes W*p + b, gets its sizes from train or adapt, and learns by the Widrow-Hoff rule.

    Parameters
    ----------
    inputDelays : rising row of whole numbers, default 0
        The past steps of the input that the layer reads. 0 is the present step.
    widrowHoffLR : number, default 0.01
        The learning rate. Above maxlinlr's, training diverges.

    Returns
    -------
    net : network

    See Also
    --------
    newlind, maxlinlr, timedelaynet, adapt

    Examples
    --------
    >>> net = linearlayer(0, 0.05)
    >>> net = train(net, [1, 2, 3], [3, 5, 7])
    >>> net([4]).round(3)
    array([9.])
    """
    era = current_session().era or LATEST
    settings = settings_for(era, "trainb", "mse", "dividetrain", name="Linear Neural Network", plotFcns=_PLOTS)
    delays, rate = or_defaults(linearlayer, inputDelays, widrowHoffLR)
    return Draft(_linear(Port("Input"), "Linear", 0, delays, rate), settings, era).initialised()


@builtin(returns="net")
def newlind(P: Any, T: Any, Pi: Any = None) -> Network:
    """net = newlind(P, T, Pi): the linear layer with the least squared error.

    It solves [W b] * [P; ones] = T by least squares, and needs no training. Samples that have NaN are left out.

    Parameters
    ----------
    P, T : matrices, or cells with a column for each time step
        The inputs and the targets.
    Pi : cell, default {}
        The inputs before the first step. Each of its columns adds a delay.

    Returns
    -------
    net : network

    See Also
    --------
    linearlayer, newlin, sim

    Examples
    --------
    >>> net = newlind([1, 2, 3], [2.0, 4.1, 5.9])
    >>> net([1, 2, 3]).round(2)
    array([2.05, 4.  , 5.95])
    """
    (P, input_names), (T, target_names) = labelled_pair(P, T)
    inputs, targets = read_series(P, "P"), read_series(T, "T")
    require_same_length(inputs, targets, ("P", "T"))
    depth = 0 if is_empty(Pi) else Pi.shape[-1] if isinstance(Pi, Cell) else read_series(Pi, "Pi").samples
    depth //= 1 if isinstance(Pi, Cell) else inputs.samples
    connections = {("b", layer, 0): Connection() for layer in range(len(targets.signals))}
    for layer, source in np.ndindex(len(targets.signals), len(inputs.signals)):
        connections["IW", layer, source] = Connection(delays=tuple(range(depth + 1)))
    structure = Structure(
        tuple(old_input(x).port for x in inputs.signals),
        tuple(Layer(dimensions=(len(t),)) for t in targets.signals),
        {layer: free_output(len(t)) for layer, t in enumerate(targets.signals)},
        connections,
    )
    structure = with_row_names(structure, input_names, target_names)
    data = sequences(structure, *read_inputs(structure, P, Pi, None, "P"))
    x = np.concatenate([data.tapped(each, range(depth + 1)) for each in data.inputs])
    known = ~np.isnan(np.concatenate([x, targets.stacked])).any(axis=0)
    if not known.any():
        raise InvalidValueError("every sample has NaN in P or T, so there is nothing to fit")
    layers = targets.unstacked(widrow.best_layer(x[:, known], targets.stacked[:, known]))
    weights = np.concatenate([matrix.ravel(order="F") for matrix in layers])
    if not np.isfinite(weights).all():
        raise InvalidValueError("the weights that fit P and T overflow; scale the data with mapminmax")
    net = Network(structure, Settings("Linear Designed"), current_session().era or LATEST, weights)
    remember_weights(net)
    return net


@builtin(returns="number")
def maxlinlr(P: Any, bias: Any = "") -> float:
    """lr = maxlinlr(P) or maxlinlr(P, 'bias'): the fastest rate at which a linear layer's batch training is stable.

    It is just under 1 over the largest eigenvalue of P*P'.

    Parameters
    ----------
    P : R-by-Q matrix
        Q samples, one in each column.
    'bias' : flag
        The layer has a bias, which counts as a further input of ones.

    Returns
    -------
    lr : number

    See Also
    --------
    linearlayer, newlin, learnwh

    Examples
    --------
    >>> lr = maxlinlr([[1, 2, -4, 7], [0.1, 3, 10, 6]], "bias")
    >>> round(lr, 4)
    0.0067
    """
    x = read_series(P, "P").stacked
    has_bias = not is_empty(bias) and bool(as_choice(bias, "maxlinlr's second argument", ("bias",)))
    return widrow.fastest_rate(x[:, ~np.isnan(x).any(axis=0)], has_bias)
