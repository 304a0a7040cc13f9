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


@builtin(returns="net")
def newelm(P: Any, T: Any, *more: Any) -> Network:
    """newelm(PR, S, TF, BTF, BLF, PF) or newelm(P, T, S, TF, BTF, ...): an Elman net, with `newff`'s arguments.

    Each hidden layer reads its own last output, which training treats as given data.

    >>> newelm([[0, 1]], [3, 1], ["tansig", "purelin"]).LW[1, 1].shape
    (3, 3)
    """
    draft = old_draft("newelm", P, T, more, "traingdx")
    draft = draft._replace(settings=draft.settings._replace(derivFcn="staticderiv"))
    return with_self_loops(draft, _like_first_weight(draft, 1)).initialised()


@builtin
def newlrn(P: Any, T: Any, *more: Any) -> Network:
    """newlrn(PR, S, TF, BTF, ...) or newlrn(P, T, S, TF, BTF, ...): `newelm`, with exact derivatives through time.

    >>> newlrn([[0, 1]], [3, 1]).numLayerDelays
    1
    """
    draft = old_draft("newlrn", P, T, more)
    return with_self_loops(draft, _like_first_weight(draft, 1)).initialised()


@builtin(returns="net")
def newfftd(P: Any, *more: Any) -> Network:
    """newfftd(PR, ID, S, TF, BTF, ...) or newfftd(P, T, ID, S, TF, BTF, ...): `newff` with input delays ID.

    >>> newfftd([[0, 1]], [0, 1, 2], [4, 1], ["tansig", "purelin"]).IW[1, 1].shape
    (4, 3)
    """
    draft, [delays] = _with_leading_delays("newfftd", P, more, [(0, 1)], "traingdx")
    return with_input_delays(draft, delays).initialised()


@builtin
def newdtdnn(P: Any, T: Any, *more: Any) -> Network:
    """newdtdnn(PR, S, D, TF, ...) or newdtdnn(P, T, S, D, TF, ...): `newff` with delays D[i] in front of layer i.

    >>> newdtdnn([[0, 1]], [4, 1], Cell([[0, 1], [0, 1, 2]])).LW[2, 1].shape
    (1, 12)
    """
    if takes_ranges(P, T, more[1:]):
        draft, delays = draft_from_ranges("newdtdnn", P, T, more[1:], "trainlm"), more[:1]
    else:
        draft, delays = draft_from_data("newdtdnn", P, T, (*more[:1], *more[2:]), "trainlm"), more[1:2]
    return with_distributed_delays(draft, *padded("newdtdnn", delays, [0])).initialised()


@builtin(returns="net")
def newnarx(P: Any, *more: Any) -> Network:
    """newnarx(PR, ID, OD, S, TF, ...) or newnarx(P, T, ID, OD, S, TF, ...): a NARX net with its loop closed.

    ID has the input's delays, and OD those of the output that is fed back.

    >>> newnarx([[-1, 1]], [0, 1], [1, 2], [4, 1], ["tansig", "purelin"]).LW[1, 2].shape
    (4, 2)
    """
    draft, [delays, feedback_delays] = _with_leading_delays("newnarx", P, more, [(0, 1), (1, 2)])
    last = draft.structure.output_layers[0]
    draft = with_loop(with_input_delays(draft, delays), 0, last, _like_first_weight(draft, feedback_delays))
    output = draft.structure.outputs[last]._replace(feedbackMode="closed")
    return draft._replace(structure=draft.structure.with_output(last, output)).initialised()


@builtin
def newnarxsp(P: Any, *more: Any) -> Network:
    """newnarxsp(Cell([PR, TR]), ID, OD, S, TF, ...) or newnarxsp(P, T, ID, OD, S, TF, ...): an open NARX net.

    Its second input takes the true past outputs. `sp2narx` closes the loop.

    >>> newnarxsp(Cell([[[0, 1]], [[0, 2]]]), [1, 2], [1, 2, 3], [4, 1]).IW[1, 2].shape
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
