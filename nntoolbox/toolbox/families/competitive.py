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
    modern_arguments,
    neuron_count,
    old_input,
    single_layer,
)
from nntoolbox.toolbox.functions.process_functions import named_process
from nntoolbox.toolbox.net.initialisation import fit_initialisers, remember_weights
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import arranged, as_dimensions
from nntoolbox.toolbox.net.ports import Port
from nntoolbox.toolbox.net.structure import Connection, Layer, Structure
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_array
from nntoolbox.values.builtin import builtin

__all__ = ["competlayer", "lvqnet", "lvqoutputs", "newc", "newlvq", "newsom", "selforgmap"]

_MAP_PLOTS = ("plotsomtop", "plotsomnc", "plotsomnd", "plotsomplanes", "plotsomhits", "plotsompos")
_LVQ_PLOTS = ("plotperform", "plottrainstate", "ploterrhist", "plotconfusion", "plotroc")


def _competitive(source: Port, name: str, size: Any, kohonen_rate: Any, conscience_rate: Any) -> Structure:
    layer = Layer(name, (neuron_count(size, "the number of neurons"),), "compet")
    weight = learning("learnk", "midpoint", "negdist", lr=kohonen_rate)
    return single_layer(source, layer, weight, learning("learncon", "initcon", lr=conscience_rate))


@builtin(returns="net")
def newc(P: Any, S: Any, *more: Any) -> Network:
    """newc(PR, S, KLR, CLR): S competing neurons, with the Kohonen and conscience rates. P may stand for PR.

    >>> newc([[0, 1], [0, 4]], 2).IW[1, 1]
    array([[0.5, 2. ],
           [0.5, 2. ]])
    """
    _, source, era = old_input(P)
    structure = _competitive(source, "Layer", S, *padded("newc", more, [0.01, 0.001]))
    trainer = "trainru" if era.train_defaults == "modern" else "trainr"
    return Draft(structure, settings_for(era, trainer, "mse", ""), era).initialised()


@builtin(returns="net")
def competlayer(*arguments: Any, **options: Any) -> Network:
    """competlayer(numClasses, kohonenLR, conscienceLR): a layer that sorts samples into equally common classes.

    >>> net = train(competlayer(2), [0, 1, 9, 10])
    >>> np.sort(net.IW[1, 1].ravel()).round(1)
    array([0.5, 9.5])
    """
    defaults = {"numClasses": 5, "kohonenLR": 0.01, "conscienceLR": 0.001}
    structure = _competitive(
        Port("Input"), "Competitive", *modern_arguments("competlayer", arguments, options, defaults)
    )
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


@builtin(returns="net")
def newsom(P: Any, *more: Any) -> Network:
    """newsom(PR, D, TFCN, DFCN, OLR, OSTEPS, TLR, TND) or newsom(P, D, TFCN, DFCN, STEPS, IN): a map of size D.

    The first, classic form learns one sample at a time, and the second in batches, as `selforgmap` does.

    >>> newsom([[0, 2], [0, 1]], [2, 3]).inputWeights[1, 1].learnFcn
    'learnsom'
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


@builtin(returns="net")
def selforgmap(*arguments: Any, **options: Any) -> Network:
    """selforgmap(dimensions, coverSteps, initNeighbor, topologyFcn, distanceFcn): a self-organizing map.

    The neighbourhood shrinks from `initNeighbor` to 1 over `coverSteps` epochs.

    >>> vec2ind(train(selforgmap([3]), [0, 1, 5, 6, 10, 11])([0, 1, 5, 6]))
    array([1., 1., 2., 2.])
    """
    defaults = {
        "dimensions": [8, 8], "coverSteps": 100, "initNeighbor": 3, "topologyFcn": "hextop", "distanceFcn": "linkdist"
    }  # fmt: skip
    dimensions, steps, radius, topology, distance = modern_arguments("selforgmap", arguments, options, defaults)
    layer = _map_layer(dimensions, topology, distance)
    return _batch_map(Port("Input"), layer, steps, radius, current_session().era or LATEST).initialised()


def _quantizer(source: Port, size: Any, output: Port, rate: Any, learnFcn: Any, classes: Connection) -> Structure:
    hidden = Layer("Layer", (neuron_count(size, "the number of competitive neurons"),), "compet")
    connections = {("IW", 0, 0): learning(learnFcn, "midpoint", "negdist", lr=rate), ("LW", 1, 0): classes}
    return Structure((source,), (hidden, Layer("Layer", (output.size,))), {1: output}, connections)


@builtin(returns="net")
def newlvq(P: Any, S1: Any, PC: Any, *more: Any) -> Network:
    """newlvq(PR, S1, PC, LR, LF): S1 prototypes, shared among the classes in the proportions PC. P may stand for PR.

    >>> newlvq([[0, 1]], 4, [0.6, 0.4]).LW[2, 1]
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


@builtin(returns="net")
def lvqnet(*arguments: Any, **options: Any) -> Network:
    """lvqnet(hiddenSize, lvqLR, lvqLF): a classifier by nearest prototype. Targets are as from `ind2vec`.

    >>> vec2ind(train(lvqnet(2), [0, 1, 9, 10], ind2vec([1, 1, 2, 2]))([2, 8]))
    array([1., 2.])
    """
    defaults = {"hiddenSize": 10, "lvqLR": 0.01, "lvqLF": "learnlv1"}
    size, rate, learnFcn = modern_arguments("lvqnet", arguments, options, defaults)
    output, era = processed_port("Output", "lvqoutputs"), current_session().era or LATEST
    structure = _quantizer(Port("Input"), size, output, rate, learnFcn, Connection(initFcn="initlvq"))
    settings = settings_for(era, "trainr", "mse", "", name="Feed-Forward Neural Network", plotFcns=_LVQ_PLOTS)
    return Draft(structure, settings, era).initialised()


lvqoutputs = named_process(
    "lvqoutputs",
    """[y, ps] = lvqoutputs(t): t unchanged, and each class's count, by which `initlvq` shares out the prototypes.

    >>> lvqoutputs([[1, 1, 0], [0, 0, 1]], nargout=2)[1].classRatios.ravel()
    array([2., 1.])
    """,
)
lvqoutputs.__module__ = __name__  # Where pickle looks for it.
