"""Feed-forward networks."""

from typing import Any

from nntoolbox.toolbox.families.layered import modern_draft, old_draft
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import as_names, padded
from nntoolbox.values.builtin import builtin

__all__ = ["cascadeforwardnet", "feedforwardnet", "fitnet", "newcf", "newff", "newfit", "newpr", "patternnet"]


@builtin(effects=["random"], returns="net")
def newff(P: Any, T: Any, *more: Any) -> Network:
    """net = newff(PR, S, TF, BTF, BLF, PF) or newff(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF): a feed-forward net.

    Each layer computes a = f(W*p + b) from the layer before it. Weights start by the Nguyen-Widrow rule. The first form
    is the classic one, which neither scales nor splits the data. The second maps inputs and targets to [-1, 1] inside
    the net, and holds samples out for validation and testing.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    S : row of whole numbers
        The neurons in each layer: in every layer after PR, and in the hidden layers alone after P and T.
    TF : cell of text, default 'tansig' for each layer
        The transfer functions. After P and T, the last layer's default is 'purelin'.
    BTF : text, default 'trainlm'
        The training function.
    BLF : text, default 'learngdm'
        The learning function, which adapt uses and backpropagation training does not.
    PF : text, default 'mse'
        The performance function.
    IPF : cell of text, default {'fixunknowns', 'removeconstantrows', 'mapminmax'}
        The processing of inputs; {} for none.
    OPF : cell of text, default {'removeconstantrows', 'mapminmax'}
        The processing of targets; {} for none.
    DDF : text, default 'dividerand'
        How train splits the samples; '' trains on all of them.

    Returns
    -------
    net : network

    Notes
    -----
    Unless emulate names a release, the first form trains and logs as R13 did, and the second as the latest
    release does.

    See Also
    --------
    feedforwardnet, newcf, train, sim, minmax

    Examples
    --------
    >>> P = [[0, 0, 1, 1], [0, 1, 0, 1]]
    >>> net = newff(minmax(P), [3, 1], ["tansig", "purelin"], "traingdx")
    >>> net.trainParam.epochs
    100
    """
    return old_draft("newff", P, T, more).initialised()


@builtin(effects=["random"], returns="net")
def newcf(P: Any, T: Any, *more: Any) -> Network:
    """net = newcf(PR, S, TF, BTF, BLF, PF) or newcf(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF): a cascade-forward net.

    It is newff's net, with each layer also fed by the input and by every earlier layer.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    S : row of whole numbers
        The neurons in each layer: in every layer after PR, and in the hidden layers alone after P and T.
    TF : cell of text, default 'tansig' for each layer
        The transfer functions. After P and T, the last layer's default is 'purelin'.
    BTF : text, default 'trainlm'
        The training function.
    BLF : text, default 'learngdm'
        The learning function, which adapt uses and backpropagation training does not.
    PF : text, default 'mse'
        The performance function.
    IPF : cell of text, default {'fixunknowns', 'removeconstantrows', 'mapminmax'}
        The processing of inputs; {} for none.
    OPF : cell of text, default {'removeconstantrows', 'mapminmax'}
        The processing of targets; {} for none.
    DDF : text, default 'dividerand'
        How train splits the samples; '' trains on all of them.

    Returns
    -------
    net : network

    See Also
    --------
    cascadeforwardnet, newff

    Examples
    --------
    >>> net = newcf([[0, 1]], [3, 1])
    >>> net.numWeightElements
    11
    """
    return old_draft("newcf", P, T, more, cascade=True).initialised()


@builtin(effects=["random"], returns="net")
def newfit(P: Any, T: Any, S: Any = (), *more: Any) -> Network:
    """net = newfit(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF): a feed-forward net for fitting a function.

    It is the net of newff(P, T, S), with plotfit among its plots.

    Parameters
    ----------
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    S : row of whole numbers, default []
        The neurons in each hidden layer.
    TF : cell of text, default 'tansig' for hidden layers and 'purelin' for the last
        The transfer functions.
    BTF : text, default 'trainlm'
        The training function.
    BLF : text, default 'learngdm'
        The learning function, which adapt uses and backpropagation training does not.
    PF : text, default 'mse'
        The performance function.
    IPF : cell of text, default {'fixunknowns', 'removeconstantrows', 'mapminmax'}
        The processing of inputs; {} for none.
    OPF : cell of text, default {'removeconstantrows', 'mapminmax'}
        The processing of targets; {} for none.
    DDF : text, default 'dividerand'
        How train splits the samples; '' trains on all of them.

    Returns
    -------
    net : network

    See Also
    --------
    fitnet, newff, plotfit

    Examples
    --------
    >>> net = newfit([[0, 1, 2]], [[1, 3, 2]], 4)
    >>> net.numLayers
    2
    """
    net = old_draft("newfit", P, T, (S, *more) if more else (S, [])).initialised()
    net.plotFcns = [*net.plotFcns, "plotfit"]
    return net


@builtin(effects=["random"], returns="net")
def newpr(P: Any, T: Any, S: Any = (), *more: Any) -> Network:
    """net = newpr(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF): a feed-forward net for recognising patterns.

    Each column of T has a 1 in the row of its class and 0 elsewhere. The largest output names the class.

    Parameters
    ----------
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    S : row of whole numbers, default []
        The neurons in each hidden layer.
    TF : cell of text, default 'tansig' for each layer
        The transfer functions.
    BTF : text, default 'trainscg'
        The training function.
    BLF : text, default 'learngdm'
        The learning function, which adapt uses and backpropagation training does not.
    PF : text, default 'mse'
        The performance function.
    IPF : cell of text, default {'fixunknowns', 'removeconstantrows', 'mapminmax'}
        The processing of inputs; {} for none.
    OPF : cell of text, default {'removeconstantrows', 'mapminmax'}
        The processing of targets; {} for none.
    DDF : text, default 'dividerand'
        How train splits the samples; '' trains on all of them.

    Returns
    -------
    net : network

    See Also
    --------
    patternnet, newff, ind2vec, confusion

    Examples
    --------
    >>> net = newpr([[0, 1, 2]], [[1, 0, 1]], 4)
    >>> net.trainFcn
    'trainscg'
    """
    draft = old_draft("newpr", P, T, (S, *more) if more else (S, []), "trainscg")
    structure, last = draft.structure, len(draft.structure.layers) - 1
    if not more or len(as_names(more[0], "TF")) <= last:
        structure = structure.with_layer(last, structure.layers[last]._replace(transferFcn="tansig"))
    plots = ("plotperform", "plottrainstate", "plotconfusion", "plotroc")
    return draft._replace(structure=structure, settings=draft.settings._replace(plotFcns=plots)).initialised()


@builtin(effects=["random"], returns="net", options=["hiddenSizes", "trainFcn"])
def feedforwardnet(hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """net = feedforwardnet(hiddenSizes, trainFcn): tansig hidden layers and a linear output layer.

    The net has no input or output size until train or configure shows it data. It maps inputs and targets to [-1, 1]
    inside itself, and train splits the samples at random: 70% to train on, 15% to stop by and 15% to test.

    Parameters
    ----------
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    trainFcn : text, default 'trainlm'
        The training function.

    Returns
    -------
    net : network

    See Also
    --------
    fitnet, patternnet, cascadeforwardnet, newff, train

    Examples
    --------
    >>> net = feedforwardnet([8, 4])
    >>> net.numLayers
    3
    """
    return modern_draft("Feed-Forward Neural Network", hiddenSizes, trainFcn, ("plotregression",)).initialised()


@builtin(effects=["random"], returns="net", options=["hiddenSizes", "trainFcn"])
def fitnet(hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """net = fitnet(hiddenSizes, trainFcn): a feed-forward net for fitting a function.

    It is feedforwardnet's net, with plotfit among its plots: tansig hidden layers, a linear output, scaling to [-1, 1]
    and a random split of 70%, 15% and 15%.

    Parameters
    ----------
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    trainFcn : text, default 'trainlm'
        The training function.

    Returns
    -------
    net : network

    See Also
    --------
    feedforwardnet, patternnet, train, plotfit

    Examples
    --------
    >>> net = fitnet(5, "trainbr")
    >>> net.trainParam.mu
    0.005
    """
    plots = ("plotregression", "plotfit")
    return modern_draft("Function Fitting Neural Network", hiddenSizes, trainFcn, plots).initialised()


@builtin(effects=["random"], returns="net", options=["hiddenSizes", "trainFcn"])
def cascadeforwardnet(hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """net = cascadeforwardnet(hiddenSizes, trainFcn): each layer is fed by the input and by every earlier layer.

    The direct weights let the output layer take the linear part of the problem. All else is as in feedforwardnet.

    Parameters
    ----------
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    trainFcn : text, default 'trainlm'
        The training function.

    Returns
    -------
    net : network

    See Also
    --------
    feedforwardnet, newcf

    Examples
    --------
    >>> net = cascadeforwardnet(5)
    >>> net.inputConnect
    array([[ True],
           [ True]])
    """
    name = "Cascade-Forward Neural Network"
    return modern_draft(name, hiddenSizes, trainFcn, ("plotregression",), cascade=True).initialised()


@builtin(effects=["random"], returns="net", options=["hiddenSizes", "trainFcn", "performFcn"])
def patternnet(hiddenSizes: Any = 10, trainFcn: Any = "trainscg", performFcn: Any = None) -> Network:
    """net = patternnet(hiddenSizes, trainFcn, performFcn): a feed-forward net that sorts samples into classes.

    Each column of the targets has a 1 in the row of its class. The softmax outputs add up to 1, and the largest names
    the class. A single row of 0 and 1 stands for two classes, and gets a logsig output.

    Parameters
    ----------
    hiddenSizes : row of whole numbers, default 10
        The neurons in each hidden layer. The output layer is added, and sized by the targets.
    trainFcn : text, default 'trainscg'
        The training function.
    performFcn : text, default 'crossentropy'
        The performance function. Before R2013b it was 'mse', with a tansig output.

    Returns
    -------
    net : network

    See Also
    --------
    ind2vec, vec2ind, confusion, plotconfusion, lvqnet

    Examples
    --------
    >>> net = patternnet(5)
    >>> net.performFcn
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
