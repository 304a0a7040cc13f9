"""Feed-forward networks."""

from typing import Any

from nntoolbox.toolbox.families.layered import modern_draft, old_draft
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import as_names, padded
from nntoolbox.values.builtin import builtin

__all__ = ["cascadeforwardnet", "feedforwardnet", "fitnet", "newcf", "newff", "newfit", "newpr", "patternnet"]


@builtin(returns="net")
def newff(P: Any, T: Any, *more: Any) -> Network:
    """newff(PR, S, TF, BTF, BLF, PF) or newff(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF): a feed-forward net.

    The first form is the classic one: PR is `minmax(P)`, S has every layer's size, and nothing is
    scaled or split. In the second, S has the hidden sizes only, and the net scales and splits its data.

    >>> net = newff(minmax([[0, 1, 2]]), [3, 1], ["tansig", "purelin"], "traingdx")
    >>> net.trainParam.epochs
    100
    """
    return old_draft("newff", P, T, more).initialised()


@builtin(returns="net")
def newcf(P: Any, T: Any, *more: Any) -> Network:
    """newcf(PR, S, TF, ...) or newcf(P, T, S, TF, ...): as `newff`, each layer also fed by all before it.

    >>> newcf([[0, 1]], [3, 1]).IW[2, 1].shape
    (1, 1)
    """
    return old_draft("newcf", P, T, more, cascade=True).initialised()


@builtin(returns="net")
def newfit(P: Any, T: Any, S: Any = (), *more: Any) -> Network:
    """newfit(P, T, S, TF, BTF, ...): `newff` with the plots for function fitting.

    >>> newfit([[0, 1, 2]], [[1, 3, 2]], 4).plotFcns[-1]
    'plotfit'
    """
    net = old_draft("newfit", P, T, (S, *more) if more else (S, [])).initialised()
    net.plotFcns = [*net.plotFcns, "plotfit"]
    return net


@builtin(returns="net")
def newpr(P: Any, T: Any, S: Any = (), *more: Any) -> Network:
    """newpr(P, T, S, TF, BTF, ...): `newff` for pattern recognition, with a tansig output and trainscg.

    >>> newpr([[0, 1, 2]], [[1, 0, 1]], 4).trainFcn
    'trainscg'
    """
    draft = old_draft("newpr", P, T, (S, *more) if more else (S, []), "trainscg")
    structure, last = draft.structure, len(draft.structure.layers) - 1
    if not more or len(as_names(more[0], "TF")) <= last:
        structure = structure.with_layer(last, structure.layers[last]._replace(transferFcn="tansig"))
    plots = ("plotperform", "plottrainstate", "plotconfusion", "plotroc")
    return draft._replace(structure=structure, settings=draft.settings._replace(plotFcns=plots)).initialised()


@builtin(returns="net")
def feedforwardnet(hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """feedforwardnet(hiddenSizes, trainFcn): tansig hidden layers and a linear output, sized by `train`.

    >>> feedforwardnet([8, 4]).numLayers
    3
    """
    return modern_draft("Feed-Forward Neural Network", hiddenSizes, trainFcn, ("plotregression",)).initialised()


@builtin(returns="net")
def fitnet(hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """fitnet(hiddenSizes, trainFcn): `feedforwardnet` with the plots for function fitting.

    >>> fitnet(5, "trainbr").trainParam.mu
    0.005
    """
    plots = ("plotregression", "plotfit")
    return modern_draft("Function Fitting Neural Network", hiddenSizes, trainFcn, plots).initialised()


@builtin(returns="net")
def cascadeforwardnet(hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """cascadeforwardnet(hiddenSizes, trainFcn): each layer is fed by the input and all layers before it.

    >>> cascadeforwardnet(5).inputConnect.ravel()
    array([ True,  True])
    """
    name = "Cascade-Forward Neural Network"
    return modern_draft(name, hiddenSizes, trainFcn, ("plotregression",), cascade=True).initialised()


@builtin(returns="net")
def patternnet(hiddenSizes: Any = 10, trainFcn: Any = "trainscg", performFcn: Any = None) -> Network:
    """patternnet(hiddenSizes, trainFcn, performFcn): a classifier with a softmax output.

    Targets have a 1 in the row of each sample's class; see `ind2vec`.

    >>> patternnet(5).performFcn
    'crossentropy'
    """
    name = "Pattern Recognition Neural Network"
    net = modern_draft(name, hiddenSizes, trainFcn, ("plotconfusion", "plotroc")).initialised()
    transfer, performance = net.era.pattern_output
    net.layers[-1].transferFcn = transfer
    [net.performFcn] = padded("patternnet", [performFcn], [performance])
    if transfer == "softmax":
        net.output.processParams[2].ymin = 0
    current_session().discard_patternnet_draws()
    return net
