"""The time-series networks of R2010b on."""

from typing import Any

from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.families.delays import with_distributed_delays, with_input_delays, with_self_loops
from nntoolbox.toolbox.families.layered import Draft, modern_draft
from nntoolbox.toolbox.net.feedback import FEEDBACK_MODES, set_feedback_mode
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import as_delays
from nntoolbox.toolbox.net.structure import Connection
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice

__all__ = ["distdelaynet", "elmannet", "layrecnet", "narnet", "narxnet", "timedelaynet"]

_DELAYS = (1, 2)
_PLOTS = ("plotregression", "plotresponse", "ploterrcorr", "plotinerrcorr")


def _draft(name: str, hiddenSizes: Any, trainFcn: Any, plots: tuple[str, ...] = _PLOTS) -> Draft:
    draft = modern_draft(name, hiddenSizes, trainFcn, plots)
    return draft._replace(settings=draft.settings._replace(divideMode="time"))


def _fed_back(draft: Draft, mode: Any) -> Network:
    """The last input stands for the output."""
    structure = draft.structure
    number, layer = len(structure.inputs) - 1, structure.output_layers[0]
    structure = structure.with_input(number, structure.inputs[number]._replace(name="y"))
    structure = structure.with_output(layer, structure.outputs[layer]._replace(name="y"))
    net = draft._replace(structure=structure.with_open_feedback(number, layer)).initialised()
    set_feedback_mode(net, layer, as_choice(mode, "feedbackMode", FEEDBACK_MODES))
    return net


@builtin(effects=["random"], returns="net", options=["inputDelays", "hiddenSizes", "trainFcn"])
def timedelaynet(inputDelays: Any = _DELAYS, hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """net = timedelaynet(inputDelays, hiddenSizes, trainFcn): a feed-forward net over the input's recent past.

    preparets shifts a series into the inputs, delay states and targets that train needs.

    Parameters
    ----------
    inputDelays : rising row of whole numbers, default 1:2
        The past steps of the input that the net reads. 0 is the present step.
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    trainFcn : text, default 'trainlm'
        The training function.

    Returns
    -------
    net : network

    See Also
    --------
    preparets, removedelay, distdelaynet, narxnet

    Examples
    --------
    >>> net = timedelaynet([1, 2, 3], 5)
    >>> net.numInputDelays
    3
    """
    return with_input_delays(_draft("Time Delay Neural Network", hiddenSizes, trainFcn), inputDelays).initialised()


@builtin(effects=["random"], returns="net", options=["delays", "hiddenSizes", "trainFcn"])
def distdelaynet(delays: Any = _DELAYS, hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """net = distdelaynet(delays, hiddenSizes, trainFcn): a feed-forward net with delays in front of every layer.

    Parameters
    ----------
    delays : cell of rows, default 1:2 for each layer
        delays{i} has the past steps that layer i reads of what feeds it. One row serves for all layers.
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    trainFcn : text, default 'trainlm'
        The training function.

    Returns
    -------
    net : network

    See Also
    --------
    timedelaynet, preparets

    Examples
    --------
    >>> net = distdelaynet(Cell([[0, 1], [0, 1, 2]]), 5)
    >>> net.numLayerDelays
    2
    """
    draft = _draft("Distributed Delay Neural Network", hiddenSizes, trainFcn)
    return with_distributed_delays(draft, delays).initialised()


@builtin(effects=["random"], returns="net", options=["feedbackDelays", "hiddenSizes", "feedbackMode", "trainFcn"])
def narnet(
    feedbackDelays: Any = _DELAYS, hiddenSizes: Any = 10, feedbackMode: Any = "open", trainFcn: Any = "trainlm"
) -> Network:
    """net = narnet(feedbackDelays, hiddenSizes, feedbackMode, trainFcn): predicts a series from its own past.

    It learns y(t) = f(y(t-1), ..., y(t-d)). Train it open, on preparets(net, {}, {}, T), and use closeloop to forecast
    several steps.

    Parameters
    ----------
    feedbackDelays : rising row of whole numbers, default 1:2
        The past steps of the output that the net reads.
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    feedbackMode : 'open', 'closed' or 'none', default 'open'
        An open loop reads the true past outputs, which suits training. A closed one reads its own predictions.
    trainFcn : text, default 'trainlm'
        The training function.

    Returns
    -------
    net : network

    See Also
    --------
    narxnet, preparets, closeloop, removedelay

    Examples
    --------
    >>> net = narnet([1, 2, 3], 5)
    >>> net.outputs[2].feedbackMode
    'open'
    """
    draft = _draft("NAR Neural Network", hiddenSizes, trainFcn, _PLOTS[:3])
    return _fed_back(with_input_delays(draft, feedbackDelays), feedbackMode)


@builtin(
    effects=["random"],
    returns="net",
    options=["inputDelays", "feedbackDelays", "hiddenSizes", "feedbackMode", "trainFcn"],
)
def narxnet(
    inputDelays: Any = _DELAYS,
    feedbackDelays: Any = _DELAYS,
    hiddenSizes: Any = 10,
    feedbackMode: Any = "open",
    trainFcn: Any = "trainlm",
) -> Network:
    """net = narxnet(inputDelays, feedbackDelays, hiddenSizes, feedbackMode, trainFcn): predicts a series from its own
    past and another's.

    It learns y(t) = f(x(t-1), ..., y(t-1), ...). Train it open, on preparets(net, X, {}, T), and use closeloop to
    forecast several steps.

    Parameters
    ----------
    inputDelays : rising row of whole numbers, default 1:2
        The past steps of the input that the net reads. 0 is the present step.
    feedbackDelays : rising row of whole numbers, default 1:2
        The past steps of the output that the net reads.
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    feedbackMode : 'open', 'closed' or 'none', default 'open'
        An open loop reads the true past outputs, which suits training. A closed one reads its own predictions.
    trainFcn : text, default 'trainlm'
        The training function.

    Returns
    -------
    net : network

    See Also
    --------
    narnet, timedelaynet, preparets, closeloop

    Examples
    --------
    >>> net = narxnet([0, 1], [1, 2], 5)
    >>> net.numInputs
    2
    """
    draft = with_input_delays(_draft("NARX Neural Network", hiddenSizes, trainFcn), inputDelays)
    source = draft.structure.inputs[0]._replace(name="x")
    structure = draft.structure.with_input(0, source).with_input(1, source)
    structure = structure.with_connection(("IW", 0, 1), Connection(delays=as_delays(feedbackDelays, "feedbackDelays")))
    return _fed_back(draft._replace(structure=structure), feedbackMode)


def _recurrent(name: str, delays: Any, sizes: Any, trainFcn: Any) -> Network:
    loop = Connection(delays=as_delays(delays, "layerDelays"))
    return with_self_loops(_draft(name, sizes, trainFcn), loop).initialised()


@builtin(effects=["random"], returns="net", options=["layerDelays", "hiddenSizes", "trainFcn"])
def layrecnet(layerDelays: Any = _DELAYS, hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """net = layrecnet(layerDelays, hiddenSizes, trainFcn): each hidden layer also reads its own past outputs.

    Training follows derivatives back through time.

    Parameters
    ----------
    layerDelays : rising row of whole numbers from 1, default 1:2
        The past steps of its own output that each hidden layer reads.
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    trainFcn : text, default 'trainlm'
        The training function.

    Returns
    -------
    net : network

    See Also
    --------
    elmannet, narxnet, preparets

    Examples
    --------
    >>> net = layrecnet([1, 2], 5)
    >>> net.LW[1, 1].shape
    (5, 10)
    """
    return _recurrent("Layer Recurrent Neural Network", layerDelays, hiddenSizes, trainFcn)


@builtin(effects=["random"], returns="net", options=["layerDelays", "hiddenSizes", "trainFcn"])
def elmannet(layerDelays: Any = None, hiddenSizes: Any = 10, trainFcn: Any = None) -> Network:
    """net = elmannet(layerDelays, hiddenSizes, trainFcn): an Elman net.

    It is layrecnet's net, trained as if the past outputs were given data (Elman 1990). That is quicker, but learns less
    well.

    Parameters
    ----------
    layerDelays : rising row of whole numbers from 1, default 1:2
        The past steps of its own output that each hidden layer reads. From R2010b to R2012a the default was 1.
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    trainFcn : text, default 'trainlm'
        The training function. From R2010b to R2012a the default was 'traingdx'.

    Returns
    -------
    net : network

    See Also
    --------
    layrecnet, newelm, preparets

    Examples
    --------
    >>> net = elmannet(1, 5)
    >>> net.derivFcn
    'staticderiv'
    """
    delays, trainer = padded("elmannet", [layerDelays, trainFcn], (current_session().era or LATEST).elman_defaults)
    net = _recurrent("Elman Neural Network", delays, hiddenSizes, trainer)
    net.derivFcn = "staticderiv"
    return net
