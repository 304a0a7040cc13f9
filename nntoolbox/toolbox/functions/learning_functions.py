"""Learning functions, called directly."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.rules.changes import Activity, Synapse
from nntoolbox.errors import InvalidTypeError, ShapeError, require_memory
from nntoolbox.toolbox.catalog.learning import LEARNING_RULES
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import Array, as_array, as_count, as_matrix, as_number, as_positions, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = [
    "learncon", "learngd", "learngdm", "learnh", "learnhd", "learnis", "learnk", "learnlv1", "learnlv2", "learnos",
    "learnp", "learnpn", "learnsom", "learnsomb", "learnwh",
]  # fmt: skip

_LONG_FORM = ("W", "P", "Z", "N", "A", "T", "E", "gW", "gA", "D", "LP", "LS")
_SHORT_FORMS = {  # Before 1998.
    **dict.fromkeys(("learnp", "learnpn"), ("P", "E")),
    **dict.fromkeys(("learnh", "learnis", "learnos", "learnk"), ("W", "P", "A", "lr")),
    "learnwh": ("P", "E", "lr"),
    "learnhd": ("W", "P", "A", "lr", "dr"),
}
# What each argument's rows and columns count: neurons, inputs or samples.
_AXES = {"W": "SR", "gW": "SR", "D": "SS", "P": "RQ", "A": "SQ", "N": "SQ", "E": "SQ", "gA": "SQ"}


def _matrices(name: str, given: Mapping[str, Any]) -> tuple[dict[str, Array], dict[str, int]]:
    """The arguments that the rule reads, checked against each other, and the sizes that they share."""
    matrices: dict[str, Array] = {}
    sizes = {"R": 1} if name == "learncon" else {}
    if "E" in LEARNING_RULES[name].reads and as_array(given.get("E", ()), "E").size == 1:
        sizes["Q"] = 1  # So that a flat P is one sample.
    for argument, axes in _AXES.items():
        if argument not in LEARNING_RULES[name].reads:
            continue
        if is_empty(given.get(argument)):
            raise InvalidTypeError(f"{name} needs {argument}: {name}({', '.join(_LONG_FORM)})")
        array = as_array(given[argument], argument)
        is_column = array.ndim == 1 and (sizes.get(axes[1]) == 1 or sizes.get(axes[0], 1) == len(array) > 1)
        matrix = array[:, None] if is_column else as_matrix(array, argument)
        if any(sizes.setdefault(axis, length) != length for axis, length in zip(axes, matrix.shape)):
            others = "".join(f", {each} is {size_text(value.shape)}" for each, value in matrices.items())
            raise ShapeError(
                f"{name}'s {argument} is {size_text(matrix.shape)}{others}, which do not fit: for S neurons, R inputs "
                f"and Q samples, {argument} is {'x'.join(axes)}"
            )
        matrices[argument] = matrix
    return matrices, sizes


def _state(given: Any, shape: tuple[int, int]) -> dict[str, Any]:
    state = as_fields(given, "LS")
    if "dw" in state:
        state["dw"] = as_matrix(state["dw"], "LS.dw")
        if state["dw"].shape not in (shape, (1, 1)):
            raise ShapeError(f"LS.dw is {size_text(state['dw'].shape)}, but the weights are {size_text(shape)}")
    if "step" in state:
        state["step"] = as_count(state["step"], "LS.step")
    if "nd_max" in state:
        state["nd_max"] = as_number(state["nd_max"], "LS.nd_max")
    return state


@np.errstate(all="ignore")
def _change(name: str, given: Mapping[str, Any]) -> tuple[Array, Any]:
    rule = LEARNING_RULES[name]
    matrices, sizes = _matrices(name, given)
    shape = sizes["S"], sizes["R"]
    require_memory(3 * shape[0] * shape[1], f"a {size_text(shape)} change of weights", "Samples are columns.")
    parameters = updated(rule.parameters, given.get("LP"), "LP") if rule.parameters else {}
    synapse = Synapse(matrices.get("W", np.empty(shape)), parameters, current_session().stream)
    synapse.sink, synapse.state = np.zeros(shape), _state(given.get("LS"), shape)
    synapse.input, synapse.gradient = matrices.get("P", synapse.input), matrices.get("gW")
    layer = Activity()
    for argument, field in (("N", "net"), ("A", "output"), ("E", "error"), ("gA", "delta"), ("D", "distances")):
        if argument in matrices:
            setattr(layer, field, matrices[argument])
    rule.change(synapse, layer)
    return synapse.sink, Struct(synapse.state) if synapse.state else np.empty((0, 0))


def _short_call(name: str, arguments: Sequence[Any]) -> tuple[Array, ...]:
    given = dict(zip(_SHORT_FORMS[name], arguments))
    given["LP"] = {each: given[each] for each in ("lr", "dr") if each in given}
    if name == "learnk" and len(neurons := as_matrix(given["W"], "W")) > 1 and np.size(given["A"]) == 1:
        given["A"] = np.arange(len(neurons))[:, None] == as_positions(given["A"], "the winner", len(neurons))
    change, _ = _change(name, given)
    if "E" not in given:
        return (change,)
    samples = _matrices(name, given)[1]["Q"]
    return change, _change(name, given | {"P": np.ones((1, samples))})[0]


def _about(name: str, request: str) -> Any:
    rule = LEARNING_RULES[name]
    choice = as_choice(request, f"the request to {name}", ("pdefaults", "defaultParam", "pnames", "needg"))
    if choice == "needg":
        return not {"gW", "gA"}.isdisjoint(rule.reads)
    return Cell(rule.parameters) if choice == "pnames" else Struct(rule.parameters)


def _named_rule(name: str, summary: str) -> Callable[..., Any]:
    short, rule = _SHORT_FORMS.get(name, ()), LEARNING_RULES[name]

    def function(*arguments: Any) -> tuple[Any, ...]:
        if len(arguments) == 1 and isinstance(arguments[0], str):
            return (_about(name, arguments[0]),)
        if short and len(arguments) == len(short):
            return _short_call(name, arguments)
        if len(arguments) > len(_LONG_FORM):
            raise InvalidTypeError(f"{name} takes at most {len(_LONG_FORM)} arguments, not {len(arguments)}")
        return _change(name, dict(zip(_LONG_FORM, arguments)))

    old_form = f"\n    The old form is {'[dW, db]' if 'E' in short else 'dW'} = {name}({', '.join(short)})." * bool(
        short
    )
    doc = f"""[dW, LS] = {name}({", ".join(_LONG_FORM)}): {summary}

    It reads {", ".join(rule.reads)}; pass [] for the others. {name}('pdefaults') gives LP.{old_form}

    >>> list({name}("pdefaults"))
    {list(rule.parameters)}
    """
    return builtin(named(function, name, doc), outputs="several")


learnp = _named_rule("learnp", "the perceptron rule, E P'.")
learnpn = _named_rule("learnpn", "the perceptron rule, with each p divided by sqrt(1 + p'p).")
learnwh = _named_rule("learnwh", "the Widrow-Hoff rule, lr E P'.")
learngd = _named_rule("learngd", "gradient descent, lr gW, where gW points downhill.")
learngdm = _named_rule("learngdm", "gradient descent with momentum.")
learnh = _named_rule("learnh", "Hebb's rule, lr A P'.")
learnhd = _named_rule("learnhd", "Hebb's rule with decay, lr A P' - dr W.")
learnis = _named_rule("learnis", "the instar rule, lr a (p' - w).")
learnos = _named_rule("learnos", "the outstar rule, lr (a - w) p.")
learnk = _named_rule("learnk", "Kohonen's rule, lr (p' - w) for each active neuron.")
learncon = _named_rule("learncon", "the conscience rule for biases.")
learnlv1 = _named_rule("learnlv1", "LVQ1: a right winner moves closer, a wrong one away.")
learnlv2 = _named_rule("learnlv2", "LVQ2.1, which refines what LVQ1 has learnt.")
learnsom = _named_rule("learnsom", "the self-organizing map, one sample at a time.")
learnsomb = _named_rule("learnsomb", "the batch self-organizing map.")
