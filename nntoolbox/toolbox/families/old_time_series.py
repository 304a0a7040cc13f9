"""The dynamic networks of the `new...` functions. Like `newff`, each takes input ranges or sample data."""

from collections.abc import Sequence
from typing import Any

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.toolbox.families.delays import with_distributed_delays, with_input_delays, with_loop, with_self_loops
from nntoolbox.toolbox.families.layered import Draft, draft_from_data, draft_from_ranges, old_draft, takes_ranges
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import as_delays, as_ranges
from nntoolbox.toolbox.net.structure import Connection
from nntoolbox.values.arguments import padded
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell

__all__ = ["newdtdnn", "newelm", "newfftd", "newlrn", "newnarx", "newnarxsp"]


def _like_first_weight(draft: Draft, delays: Any) -> Connection:
    return draft.structure.connections["IW", 0, 0]._replace(delays=as_delays(delays, "the feedback delays"))


def _with_leading_delays(
    function: str, first: Any, more: Sequence[Any], defaults: Sequence[Any], range_trainer: str = "trainlm"
) -> tuple[Draft, list[Any]]:
    """Either (PR, delays ..., S, TF, ...) or (P, T, delays ..., S, TF, ...): the net without delays, and those."""
    count = len(defaults)
    if len(more) > count and takes_ranges(first, more[count], more[count + 1 :]):
        draft = draft_from_ranges(function, first, more[count], more[count + 1 :], range_trainer)
        return draft, padded(function, more[:count], defaults)
    if not more:
        raise InvalidTypeError(f"{function} takes (P, T, delays, hidden sizes) or (minmax(P), delays, layer sizes)")
    draft = draft_from_data(function, first, more[0], more[count + 1 :], "trainlm")
    return draft, padded(function, more[1 : count + 1], defaults)


@builtin(effects=["random"], returns="net")
def newelm(P: Any, T: Any, *more: Any) -> Network:
    """net = newelm(PR, S, TF, BTF, BLF, PF) or newelm(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF): an Elman net.

    Each hidden layer also reads its own last output (Elman 1990), which training treats as given data. A time series is
    a cell, as from con2seq; the columns of a matrix are separate samples.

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
    BTF : text, default 'traingdx'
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
    elmannet, newlrn, con2seq

    Examples
    --------
    >>> net = newelm([[0, 1]], [3, 1], ["tansig", "purelin"])
    >>> net.LW[1, 1].shape
    (3, 3)
    """
    draft = old_draft("newelm", P, T, more, "traingdx")
    draft = draft._replace(settings=draft.settings._replace(derivFcn="staticderiv"))
    return with_self_loops(draft, _like_first_weight(draft, 1)).initialised()


@builtin(effects=["random"], returns="net")
def newlrn(P: Any, T: Any, *more: Any) -> Network:
    """net = newlrn(PR, S, TF, BTF, BLF, PF) or newlrn(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF): a layer-recurrent
    net.

    Each hidden layer also reads its own last output. Unlike newelm's, its training follows derivatives back through
    time.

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
    layrecnet, newelm, con2seq

    Examples
    --------
    >>> net = newlrn([[0, 1]], [3, 1])
    >>> net.numLayerDelays
    1
    """
    draft = old_draft("newlrn", P, T, more)
    return with_self_loops(draft, _like_first_weight(draft, 1)).initialised()


@builtin(effects=["random"], returns="net")
def newfftd(P: Any, *more: Any) -> Network:
    """net = newfftd(PR, ID, S, TF, BTF, BLF, PF) or newfftd(P, T, ID, S, TF, BTF, ...): a time-delay net.

    It is newff's net, whose first layer reads several steps of the input at once.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    ID : rising row of whole numbers, default [0 1]
        The input delays. 0 is the present step.
    S : row of whole numbers
        The neurons in each layer: in every layer after PR, and in the hidden layers alone after P and T.
    TF : cell of text, default 'tansig' for each layer
        The transfer functions. After P and T, the last layer's default is 'purelin'.
    BTF : text, default 'traingdx' after PR, and 'trainlm' after P and T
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
    timedelaynet, newdtdnn, newff

    Examples
    --------
    >>> net = newfftd([[0, 1]], [0, 1, 2], [4, 1], ["tansig", "purelin"])
    >>> net.IW[1, 1].shape
    (4, 3)
    """
    draft, [delays] = _with_leading_delays("newfftd", P, more, [(0, 1)], "traingdx")
    return with_input_delays(draft, delays).initialised()


@builtin(effects=["random"], returns="net")
def newdtdnn(P: Any, T: Any, *more: Any) -> Network:
    """net = newdtdnn(PR, S, D, TF, BTF, BLF, PF) or newdtdnn(P, T, S, D, TF, BTF, ...): a distributed time-delay net.

    It is newff's net, with delays in front of every layer.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    S : row of whole numbers
        The neurons in each layer: in every layer after PR, and in the hidden layers alone after P and T.
    D : cell of rows, default 0 for each layer
        D{i} has the delays in front of layer i.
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
    distdelaynet, newfftd

    Examples
    --------
    >>> net = newdtdnn([[0, 1]], [4, 1], Cell([[0, 1], [0, 1, 2]]))
    >>> net.LW[2, 1].shape
    (1, 12)
    """
    if takes_ranges(P, T, more[1:]):
        draft, delays = draft_from_ranges("newdtdnn", P, T, more[1:], "trainlm"), more[:1]
    else:
        draft, delays = draft_from_data("newdtdnn", P, T, (*more[:1], *more[2:]), "trainlm"), more[1:2]
    return with_distributed_delays(draft, *padded("newdtdnn", delays, [0])).initialised()


@builtin(effects=["random"], returns="net")
def newnarx(P: Any, *more: Any) -> Network:
    """net = newnarx(PR, ID, OD, S, TF, BTF, BLF, PF) or newnarx(P, T, ID, OD, S, TF, ...): a NARX net with its loop
    closed.

    It predicts a series from past inputs and from its own past predictions.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    ID : rising row of whole numbers, default [0 1]
        The input delays. 0 is the present step.
    OD : rising row of whole numbers, default [1 2]
        The delays of the output that is fed back.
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
    narxnet, newnarxsp

    Examples
    --------
    >>> net = newnarx([[-1, 1]], [0, 1], [1, 2], [4, 1], ["tansig", "purelin"])
    >>> net.LW[1, 2].shape
    (4, 2)
    """
    draft, [delays, feedback_delays] = _with_leading_delays("newnarx", P, more, [(0, 1), (1, 2)])
    last = draft.structure.output_layers[0]
    draft = with_loop(with_input_delays(draft, delays), 0, last, _like_first_weight(draft, feedback_delays))
    output = draft.structure.outputs[last]._replace(feedbackMode="closed")
    return draft._replace(structure=draft.structure.with_output(last, output)).initialised()


@builtin(effects=["random"], returns="net")
def newnarxsp(P: Any, *more: Any) -> Network:
    """net = newnarxsp({PR TR}, ID, OD, S, TF, BTF, ...) or newnarxsp(P, T, ID, OD, S, TF, ...): a NARX net with its
    loop open.

    Its second input takes the true past outputs, so it trains as a static net does. sp2narx then closes the loop.

    Parameters
    ----------
    PR, TR : matrices of two columns
        The least and greatest value of each input, and of each output.
    P, T : R-by-Q and U-by-Q matrices
        Q samples of the inputs and of the targets, one in each column.
    ID : rising row of whole numbers, default [0 1]
        The input delays. 0 is the present step.
    OD : rising row of whole numbers, default [1 2]
        The delays of the output that is fed back.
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
    narxnet, newnarx, sp2narx

    Examples
    --------
    >>> net = newnarxsp(Cell([[[0, 1]], [[0, 2]]]), [1, 2], [1, 2, 3], [4, 1])
    >>> net.IW[1, 2].shape
    (4, 3)
    """
    has_ranges = isinstance(P, Cell) and len(P) == 2 and len(more) > 2 and takes_ranges(P[1], more[2], more[3:])
    draft, [delays, feedback_delays] = _with_leading_delays(
        "newnarxsp", P[1] if has_ranges else P, more, [(0, 1), (1, 2)]
    )
    structure = with_input_delays(draft, delays).structure
    last = structure.output_layers[0]
    output = structure.outputs[last]
    if has_ranges:
        ranges = as_ranges(P[2], "the output's range")
        if len(ranges) != output.size:
            raise ShapeError(
                f"the last layer has {output.size} neuron(s), but {len(ranges)} output range(s) were given"
            )
        output = output.with_range(ranges)
    structure = structure.with_input(1, output._replace(name="Input")).with_output(last, output)
    structure = structure.with_connection(("IW", 0, 1), _like_first_weight(draft, feedback_delays))
    return draft._replace(structure=structure.with_open_feedback(1, last)).initialised()
