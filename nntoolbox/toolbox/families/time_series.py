"""The time-series networks of R2010b on."""

from collections.abc import Mapping, Sequence
from typing import Any

from nntoolbox.errors import InvalidTypeError
from nntoolbox.toolbox.families.delays import with_distributed_delays, with_input_delays, with_self_loops
from nntoolbox.toolbox.families.layered import Draft, modern_draft
from nntoolbox.toolbox.net.feedback import FEEDBACK_MODES, set_feedback_mode
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import as_delays
from nntoolbox.toolbox.net.structure import Connection
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice, split_options

__all__ = ["distdelaynet", "elmannet", "layrecnet", "narnet", "narxnet", "timedelaynet"]

_DELAYS = (1, 2)
_PLOTS = ("plotregression", "plotresponse", "ploterrcorr", "plotinerrcorr")


def _chosen(function: str, arguments: Sequence[Any], keywords: Mapping[str, Any], **defaults: Any) -> list[Any]:
    """Each parameter's value, given by position, as a name-value pair or as a keyword."""
    names = {name.lower() for name in defaults}
    start = next((at for at, each in enumerate(arguments) if isinstance(each, str) and each.lower() in names), None)
    positional = arguments[:start]
    if len(positional) > len(defaults):
        raise InvalidTypeError(f"{function} takes at most ({', '.join(defaults)})")
    _, named = split_options(function, arguments[len(positional) :], keywords, defaults)
    given = {name: each for name, each in zip(defaults, positional) if each is not None}
    return list((defaults | given | named).values())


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


@builtin(returns="net")
def timedelaynet(*arguments: Any, **options: Any) -> Network:
    """timedelaynet(inputDelays, hiddenSizes, trainFcn): a feed-forward net over the input's recent past.

    >>> timedelaynet(range(1, 4), 5).numInputDelays
    3
    """
    delays, sizes, trainFcn = _chosen(
        "timedelaynet", arguments, options, inputDelays=_DELAYS, hiddenSizes=10, trainFcn="trainlm"
    )
    return with_input_delays(_draft("Time Delay Neural Network", sizes, trainFcn), delays).initialised()


@builtin(returns="net")
def distdelaynet(*arguments: Any, **options: Any) -> Network:
    """distdelaynet(delays, hiddenSizes, trainFcn): delays in front of every layer, one row of them for each.

    >>> distdelaynet(Cell([[0, 1], [0, 1, 2]]), 5).numLayerDelays
    2
    """
    delays, sizes, trainFcn = _chosen(
        "distdelaynet", arguments, options, delays=None, hiddenSizes=10, trainFcn="trainlm"
    )
    draft = _draft("Distributed Delay Neural Network", sizes, trainFcn)
    return with_distributed_delays(draft, _DELAYS if delays is None else delays).initialised()


@builtin(returns="net")
def narnet(*arguments: Any, **options: Any) -> Network:
    """narnet(feedbackDelays, hiddenSizes, feedbackMode, trainFcn): predicts a series from its own past.

    >>> narnet(range(1, 4), 5).outputs[2].feedbackMode
    'open'
    """
    delays, sizes, mode, trainFcn = _chosen(
        "narnet", arguments, options, feedbackDelays=_DELAYS, hiddenSizes=10, feedbackMode="open", trainFcn="trainlm"
    )
    return _fed_back(with_input_delays(_draft("NAR Neural Network", sizes, trainFcn, _PLOTS[:3]), delays), mode)


@builtin(returns="net")
def narxnet(*arguments: Any, **options: Any) -> Network:
    """narxnet(inputDelays, feedbackDelays, hiddenSizes, feedbackMode, trainFcn): `narnet` with a second series.

    >>> [each.name for each in narxnet([0, 1], [1, 2], 5).inputs]
    ['x', 'y']
    """
    defaults = {"hiddenSizes": 10, "feedbackMode": "open", "trainFcn": "trainlm"}
    delays, feedback_delays, sizes, mode, trainFcn = _chosen(
        "narxnet", arguments, options, inputDelays=_DELAYS, feedbackDelays=_DELAYS, **defaults
    )
    draft = with_input_delays(_draft("NARX Neural Network", sizes, trainFcn), delays)
    source = draft.structure.inputs[0]._replace(name="x")
    structure = draft.structure.with_input(0, source).with_input(1, source)
    structure = structure.with_connection(("IW", 0, 1), Connection(delays=as_delays(feedback_delays, "feedbackDelays")))
    return _fed_back(draft._replace(structure=structure), mode)


def _recurrent(function: str, name: str, arguments: Sequence[Any], options: Mapping[str, Any]) -> Network:
    delays, sizes, trainFcn = _chosen(
        function, arguments, options, layerDelays=_DELAYS, hiddenSizes=10, trainFcn="trainlm"
    )
    loop = Connection(delays=as_delays(delays, "layerDelays"))
    return with_self_loops(_draft(name, sizes, trainFcn), loop).initialised()


@builtin(returns="net")
def layrecnet(*arguments: Any, **options: Any) -> Network:
    """layrecnet(layerDelays, hiddenSizes, trainFcn): each hidden layer also reads its own past outputs.

    >>> layrecnet([1, 2], 5).LW[1, 1].shape
    (5, 10)
    """
    return _recurrent("layrecnet", "Layer Recurrent Neural Network", arguments, options)


@builtin(returns="net")
def elmannet(*arguments: Any, **options: Any) -> Network:
    """elmannet(layerDelays, hiddenSizes, trainFcn): `layrecnet`, trained as if past outputs were given data.

    >>> elmannet(1, 5).derivFcn
    'staticderiv'
    """
    net = _recurrent("elmannet", "Elman Neural Network", arguments, options)
    net.derivFcn = "staticderiv"
    return net
