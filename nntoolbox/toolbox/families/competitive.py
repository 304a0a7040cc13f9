"""Competitive layers, self-organizing maps and learning vector quantization."""

from typing import Any

import numpy as np

from nntoolbox.engine.maps import class_blocks
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.catalog.map_layouts import DISTANCES, TOPOLOGIES
from nntoolbox.toolbox.eras import LATEST, Era
from nntoolbox.toolbox.families.layered import Draft, processed_port, settings_for
from nntoolbox.toolbox.families.rule_drafts import (
    free_output,
    learning,
    neuron_count,
    old_input,
    or_defaults,
    single_layer,
)
from nntoolbox.toolbox.net.initialisation import fit_initialisers, remember_weights
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import arranged, as_dimensions
from nntoolbox.toolbox.net.structure import Connection, Layer, Structure
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_array
from nntoolbox.values.builtin import builtin

__all__ = ["competlayer", "lvqnet", "newc", "newlvq", "newsom", "selforgmap"]

_MAP_PLOTS = ("plotsomtop", "plotsomnc", "plotsomnd", "plotsomplanes", "plotsomhits", "plotsompos")
_LVQ_PLOTS = ("plotperform", "plottrainstate", "ploterrhist", "plotconfusion", "plotroc")


def _competitive(source: Port, name: str, size: Any, kohonen_rate: Any, conscience_rate: Any) -> Structure:
    layer = Layer(name, (neuron_count(size, "the number of neurons"),), "compet")
    weight = learning("learnk", "midpoint", "negdist", lr=kohonen_rate)
    return single_layer(source, layer, weight, learning("learncon", "initcon", lr=conscience_rate))


@builtin(returns="net")
def newc(P: Any, S: Any, *more: Any) -> Network:
    """net = newc(PR, S, KLR, CLR): a layer of S competing neurons, which finds clusters without targets.

    The neuron nearest to a sample, allowing for its bias, gives 1 and the others 0. All start in the middle of the
    ranges. Samples P may stand in place of PR.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    S : whole number
        The number of neurons, and so of clusters.
    KLR : number, default 0.01
        The Kohonen rate: the share of the way to a sample that the winner moves.
    CLR : number, default 0.001
        The conscience rate, at which biases come to favour neurons that seldom win.

    Returns
    -------
    net : network

    See Also
    --------
    competlayer, newsom, learnk, learncon, vec2ind

    Examples
    --------
    >>> net = newc([[0, 1], [0, 4]], 2)
    >>> net.IW[1, 1]
    array([[0.5, 2. ],
           [0.5, 2. ]])
    """
    _, source, era = old_input(P)
    structure = _competitive(source, "Layer", S, *padded("newc", more, [0.01, 0.001]))
    trainer = "trainru" if era.train_defaults == "modern" else "trainr"
    return Draft(structure, settings_for(era, trainer, "mse", ""), era).initialised()


@builtin(returns="net", options=["numClasses", "kohonenLR", "conscienceLR"])
def competlayer(numClasses: Any = 5, kohonenLR: Any = 0.01, conscienceLR: Any = 0.001) -> Network:
    """net = competlayer(numClasses, kohonenLR, conscienceLR): a layer that sorts samples into equally common classes.

    It learns without targets, by train(net, X). The neuron nearest to a sample wins it and moves towards it.

    Parameters
    ----------
    numClasses : whole number, default 5
        The number of neurons.
    kohonenLR : number, default 0.01
        The share of the way to a sample that the winner moves.
    conscienceLR : number, default 0.001
        The rate at which biases come to favour neurons that seldom win.

    Returns
    -------
    net : network

    See Also
    --------
    selforgmap, lvqnet, newc, vec2ind

    Examples
    --------
    >>> net = competlayer(2)
    >>> net = train(net, [0, 1, 9, 10])
    >>> np.sort(net.IW[1, 1].T).round(1)
    array([[0.5, 9.5]])
    """
    arguments = or_defaults(competlayer, numClasses, kohonenLR, conscienceLR)
    structure = _competitive(Port("Input"), "Competitive", *arguments)
    era = current_session().era or LATEST
    return Draft(structure, settings_for(era, "trainru", "mse", "", name="Competitive Neural Layer"), era).initialised()


def _map_layer(dimensions: Any, topologyFcn: Any, distanceFcn: Any) -> Layer:
    topology, distance = TOPOLOGIES.name(topologyFcn), DISTANCES.name(distanceFcn)
    sizes = as_dimensions(dimensions, "each of the map's dimensions", 1)
    return arranged(Layer("Layer", sizes, "compet", topologyFcn=topology, distanceFcn=distance))


def _batch_map(source: Port, layer: Layer, steps: Any, radius: Any, era: Era) -> Draft:
    weight = learning("learnsomb", "initsompc", "negdist", init_neighborhood=radius, steps=steps)
    settings = settings_for(era, "trainbu", "mse", "", name="Self-Organizing Map", plotFcns=_MAP_PLOTS)
    epochs = max(settings.trainParam["epochs"], round(2 * weight.learnParam["steps"]))
    settings = settings._replace(trainParam={**settings.trainParam, "epochs": epochs})
    return Draft(single_layer(source, layer, weight), settings, era)


@builtin(effects=["random"], returns="net")
def newsom(P: Any, *more: Any) -> Network:
    """net = newsom(PR, D, TFCN, DFCN, OLR, OSTEPS, TLR, TND) or newsom(P, D, TFCN, DFCN, STEPS, IN): a self-organizing
    map.

    The winning neuron and its neighbours on the map move towards each sample, so that nearby neurons come to stand for
    similar samples (Kohonen 1982). The first, classic form learns one sample at a time, and the second in batches, as
    selforgmap does.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    P : R-by-Q matrix
        Q samples, one in each column.
    D : row of whole numbers, default [5 8]
        The map's size along each of its dimensions.
    TFCN : text, default 'hextop'
        The topology: 'hextop', 'gridtop', 'tritop' or 'randtop'.
    DFCN : text, default 'linkdist'
        The distance between neurons: 'linkdist', 'dist', 'mandist' or 'boxdist'.
    OLR, OSTEPS : numbers, default 0.9 and 1000
        The first learning rate of the ordering phase, and its length in samples.
    TLR, TND : numbers, default 0.02 and 1
        The learning rate and the neighbourhood's radius in the tuning phase that follows.
    STEPS, IN : numbers, default 100 and 3
        The neighbourhood's radius shrinks from IN to 1 over STEPS epochs.

    Returns
    -------
    net : network

    See Also
    --------
    selforgmap, learnsom, learnsomb, plotsom

    Examples
    --------
    >>> net = newsom([[0, 2], [0, 1]], [2, 3])
    >>> net.layers[1].size
    6
    """
    x, source, era = old_input(P)
    layer = _map_layer(*padded("newsom", more[:3], [[5, 8], "hextop", "linkdist"]))
    if era.train_defaults == "classic" or len(more) > 5:
        rates = padded("newsom", more[3:], [0.9, 1000, 0.02, 1])
        parameters = dict(zip(("order_lr", "order_steps", "tune_lr", "tune_nd"), rates))
        structure = single_layer(source, layer, learning("learnsom", "midpoint", "negdist", **parameters))
        return Draft(structure, settings_for(era, "trainr", "mse", "", plotFcns=_MAP_PLOTS), era).initialised()
    steps, radius = padded("newsom", more[3:], [100, 3])
    draft = _batch_map(source, layer, steps, radius, era)
    return draft._replace(structure=fit_initialisers(draft.structure, 0, x)).initialised()


@builtin(
    effects=["random"],
    returns="net",
    options=["dimensions", "coverSteps", "initNeighbor", "topologyFcn", "distanceFcn"],
)
def selforgmap(
    dimensions: Any = (8, 8),
    coverSteps: Any = 100,
    initNeighbor: Any = 3,
    topologyFcn: Any = "hextop",
    distanceFcn: Any = "linkdist",
) -> Network:
    """net = selforgmap(dimensions, coverSteps, initNeighbor, topologyFcn, distanceFcn): a self-organizing map.

    It learns without targets, by train(net, X). The map starts along the data's principal axes. In each epoch every
    neuron moves to the mean of the samples won in its neighbourhood (Kohonen's batch map).

    Parameters
    ----------
    dimensions : row of whole numbers, default [8 8]
        The map's size along each of its dimensions.
    coverSteps : number, default 100
        The epochs over which the neighbourhood's radius shrinks to 1.
    initNeighbor : number, default 3
        The radius at the start.
    topologyFcn : text, default 'hextop'
        How the neurons are laid out: 'hextop', 'gridtop', 'tritop' or 'randtop'.
    distanceFcn : text, default 'linkdist'
        The distance between neurons: 'linkdist', 'dist', 'mandist' or 'boxdist'.

    Returns
    -------
    net : network

    See Also
    --------
    competlayer, newsom, plotsomhits, plotsompos, vec2ind

    Examples
    --------
    >>> net = selforgmap(3)
    >>> net = train(net, [0, 1, 5, 6, 10, 11])
    >>> vec2ind(net([0, 1, 5, 6]))
    array([1., 1., 2., 2.])
    """
    sizes, steps, radius, topology, distance = or_defaults(
        selforgmap, dimensions, coverSteps, initNeighbor, topologyFcn, distanceFcn
    )
    layer = _map_layer(sizes, topology, distance)
    return _batch_map(Port("Input"), layer, steps, radius, current_session().era or LATEST).initialised()


def _quantizer(source: Port, size: Any, output: Port, rate: Any, learnFcn: Any, classes: Connection) -> Structure:
    hidden = Layer("Layer", (neuron_count(size, "the number of competitive neurons"),), "compet")
    connections = {("IW", 0, 0): learning(learnFcn, "midpoint", "negdist", lr=rate), ("LW", 1, 0): classes}
    return Structure((source,), (hidden, Layer("Layer", (output.size,))), {1: output}, connections)


@builtin(returns="net")
def newlvq(P: Any, S1: Any, PC: Any, *more: Any) -> Network:
    """net = newlvq(PR, S1, PC, LR, LF): a learning vector quantization net, which classifies by the nearest prototype.

    A competitive layer holds the prototypes, and a fixed linear layer gives each to a class. Samples P may stand in
    place of PR.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    S1 : whole number
        The number of prototypes.
    PC : row of numbers
        The share of the prototypes that each class gets.
    LR : number, default 0.01
        The learning rate.
    LF : text, default 'learnlv1'
        The learning function; 'learnlv2' refines a net that is already trained.

    Returns
    -------
    net : network

    See Also
    --------
    lvqnet, learnlv1, learnlv2, ind2vec

    Examples
    --------
    >>> net = newlvq([[0, 1]], 4, [0.6, 0.4])
    >>> net.LW[2, 1]
    array([[1., 1., 0., 0.],
           [0., 0., 1., 1.]])
    """
    LR, LF = padded("newlvq", more, [0.01, "learnlv1"])
    _, source, era = old_input(P)
    shares = as_array(PC, "PC").ravel()
    if not (np.isfinite(shares).all() and (shares >= 0).all() and shares.any()):
        raise InvalidValueError(f"PC must hold each class's share of the samples, as [0.6, 0.4], not {shares.tolist()}")
    structure = _quantizer(source, S1, free_output(len(shares)), LR, LF, Connection())
    net = Draft(structure, settings_for(era, "trainr", "mse", "", plotFcns=_LVQ_PLOTS), era).initialised()
    net.blocks["LW", 1, 0][...] = class_blocks(shares, structure.layers[0].size)
    remember_weights(net)
    return net


@builtin(returns="net", options=["hiddenSize", "lvqLR", "lvqLF"])
def lvqnet(hiddenSize: Any = 10, lvqLR: Any = 0.01, lvqLF: Any = "learnlv1") -> Network:
    """net = lvqnet(hiddenSize, lvqLR, lvqLF): a learning vector quantization net, which classifies by the nearest
    prototype.

    The prototypes are shared among the classes as the samples are. The winner moves towards a sample of its own class,
    and away from any other. Targets are as from ind2vec.

    Parameters
    ----------
    hiddenSize : whole number, default 10
        The number of prototypes.
    lvqLR : number, default 0.01
        The learning rate.
    lvqLF : text, default 'learnlv1'
        The learning function; 'learnlv2' refines a net that is already trained.

    Returns
    -------
    net : network

    See Also
    --------
    patternnet, competlayer, newlvq, ind2vec

    Examples
    --------
    >>> net = lvqnet(2)
    >>> net = train(net, [0, 1, 9, 10], ind2vec([1, 1, 2, 2]))
    >>> vec2ind(net([2, 8]))
    array([1., 2.])
    """
    size, rate, learnFcn = or_defaults(lvqnet, hiddenSize, lvqLR, lvqLF)
    output, era = processed_port("Output", "lvqoutputs"), current_session().era or LATEST
    structure = _quantizer(Port("Input"), size, output, rate, learnFcn, Connection(initFcn="initlvq"))
    settings = settings_for(era, "trainr", "mse", "", name="Feed-Forward Neural Network", plotFcns=_LVQ_PLOTS)
    return Draft(structure, settings, era).initialised()
