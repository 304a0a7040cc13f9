"""Learning functions, called directly."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.rules.weight_changes import Activity, Synapse
from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.runtime.memory import require_memory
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


_MEANINGS = {
    "W": "S-by-R matrix\n        The weights of S neurons, or their column of biases.",
    "P": "R-by-Q matrix\n        The inputs, for Q samples.",
    "N": "S-by-Q matrix\n        The net inputs.",
    "A": "S-by-Q matrix\n        The layer's outputs.",
    "E": "S-by-Q matrix\n        The errors, T - A.",
    "gW": "S-by-R matrix\n        The gradient with respect to W, pointing downhill.",
    "gA": "S-by-Q matrix\n        The gradient with respect to A, pointing downhill.",
    "D": "S-by-S matrix\n        The distances between the neurons.",
    "lr": "The learning rate.",
    "mc": "The momentum: the share of the last change that is kept.",
    "dr": "The rate at which weights decay.",
    "window": "How near to the border between the two prototypes a sample must lie.",
    "order_lr": "The rate at the start of the ordering phase.",
    "order_steps": "The length of the ordering phase.",
    "tune_lr": "The rate at the start of the tuning phase, which follows it.",
    "tune_nd": "The neighbourhood's radius in the tuning phase.",
    "init_neighborhood": "The neighbourhood's radius at the start.",
    "steps": "The epochs over which the radius shrinks to 1.",
}


def _parameters_section(name: str) -> str:
    rule = LEARNING_RULES[name]
    arguments = [f"{each} : {_MEANINGS[each]}" for each in rule.reads]
    for field, default in rule.parameters.items():
        arguments.append(f"LP.{field} : number, default {default:g}\n        {_MEANINGS[field]}")
    return "\n    ".join(arguments)


def _named_rule(name: str, summary: str, method: str, others: str, example: str, change: str) -> Callable[..., Any]:
    short = _SHORT_FORMS.get(name, ())

    def function(*arguments: Any) -> tuple[Any, ...]:
        if len(arguments) == 1 and isinstance(arguments[0], str):
            return (_about(name, arguments[0]),)
        if short and len(arguments) == len(short):
            return _short_call(name, arguments)
        if len(arguments) > len(_LONG_FORM):
            raise InvalidTypeError(f"{name} takes at most {len(_LONG_FORM)} arguments, not {len(arguments)}")
        return _change(name, dict(zip(_LONG_FORM, arguments)))

    old_form = f" The old form is {'[dW, db]' if 'E' in short else 'dW'} = {name}({', '.join(short)})." if short else ""
    doc = f"""[dW, LS] = {name}({", ".join(_LONG_FORM)}): {summary}

    {method}

    Name it as the learnFcn of a weight or a bias, with LP as its learnParam. In a direct call, pass [] for what is not
    listed below. {name}('pdefaults') gives the default LP.{old_form}

    Parameters
    ----------
    {_parameters_section(name)}
    LS : struct, default []
        The state that the last call returned.

    Returns
    -------
    dW : S-by-R matrix
        The change to add to the weights.
    LS : struct
        The state for the next call; [] if the rule keeps none.

    See Also
    --------
    {others}, adapt

    Examples
    --------
    >>> {example}
    >>> dW.round(4)
    array({change})
    """
    return builtin(named(function, name, doc), outputs="several", effects=["random"] if name == "learnsomb" else [])


learnp = _named_rule(
    "learnp",
    "the perceptron rule.",
    "dW = E*P' (Rosenblatt 1958).",
    "learnpn, perceptron",
    "dW = learnp([], [[1], [2]], [], [], [], [], 1, [], [], [], [], [])",
    "[[1., 2.]]",
)
learnpn = _named_rule(
    "learnpn",
    "the normalised perceptron rule.",
    "dW = E*P', with each p first divided by sqrt(1 + p'*p), so that no large sample sways it.",
    "learnp, perceptron",
    "dW = learnpn([], [[1], [2]], [], [], [], [], 1, [], [], [], [], [])",
    "[[0.4082, 0.8165]]",
)
learnwh = _named_rule(
    "learnwh",
    "the Widrow-Hoff rule.",
    "dW = lr*E*P', also known as least mean squares (Widrow and Hoff 1960).",
    "linearlayer, maxlinlr",
    "dW = learnwh([], [[1], [2]], [], [], [], [], 1, [], [], [], [], [])",
    "[[0.01, 0.02]]",
)
learngd = _named_rule(
    "learngd",
    "gradient descent.",
    "dW = lr*gW.",
    "learngdm, traingd",
    "dW = learngd([], [], [], [], [], [], [], [[1, 2]], [], [], [], [])",
    "[[0.01, 0.02]]",
)
learngdm = _named_rule(
    "learngdm",
    "gradient descent with momentum.",
    "dW = mc*(the last dW) + (1 - mc)*lr*gW. The first change is lr*gW.",
    "learngd, traingdm",
    "dW = learngdm([], [], [], [], [], [], [], [[1, 2]], [], [], [], [])",
    "[[0.01, 0.02]]",
)
learnh = _named_rule(
    "learnh",
    "Hebb's rule.",
    "dW = lr*A*P': a weight grows when its input and its neuron are active together.",
    "learnhd",
    "dW = learnh([], [[1], [2]], [], [], 1, [], [], [], [], [], [], [])",
    "[[0.01, 0.02]]",
)
learnhd = _named_rule(
    "learnhd",
    "Hebb's rule with decay.",
    "dW = lr*A*P' - dr*W, so that the weights stay bounded.",
    "learnh",
    "dW = learnhd([[0, 1]], [[1], [2]], [], [], 1, [], [], [], [], [], [], [])",
    "[[0.1 , 0.19]]",
)
learnis = _named_rule(
    "learnis",
    "the instar rule.",
    "dw = lr*a*(p' - w): an active neuron's weights move towards the input (Grossberg 1982).",
    "learnk, learnos",
    "dW = learnis([[0, 1]], [[1], [2]], [], [], 1, [], [], [], [], [], [], [])",
    "[[0.01, 0.01]]",
)
learnos = _named_rule(
    "learnos",
    "the outstar rule.",
    "dw = lr*(a - w)*p: an active input's weights move towards the output (Grossberg 1982).",
    "learnis",
    "dW = learnos([[0, 1]], [[1], [2]], [], [], 1, [], [], [], [], [], [], [])",
    "[[0.01, 0. ]]",
)
learnk = _named_rule(
    "learnk",
    "Kohonen's rule.",
    "dw = lr*(p' - w) for each neuron whose output is not 0.",
    "learnis, competlayer",
    "dW = learnk([[0, 1]], [[1], [2]], [], [], 1, [], [], [], [], [], [], [])",
    "[[0.01, 0.01]]",
)
learncon = _named_rule(
    "learncon",
    "the conscience rule for biases.",
    "A bias is exp(1) over a running mean of its neuron's wins, so rare winners gain (after DeSieno 1988).",
    "initcon, competlayer",
    "dW = learncon(5, [], [], [], 1, [], [], [], [], [], [], [])",
    "[[-0.0042]]",
)
learnlv1 = _named_rule(
    "learnlv1",
    "the LVQ1 rule.",
    "The winner moves by lr*(p' - w) if its class is right, and as far the other way if it is wrong.",
    "learnlv2, lvqnet",
    "dW = learnlv1([[0, 1]], [[1], [2]], [], [], 1, [], [], [], -1, [], [], [])",
    "[[-0.01, -0.01]]",
)
learnlv2 = _named_rule(
    "learnlv2",
    "the LVQ2.1 rule, which refines what LVQ1 has learnt.",
    "Where a wrong winner narrowly beats a right runner-up, the first moves away and the second closer.",
    "learnlv1, lvqnet",
    "dW = learnlv2([[0], [2]], 0.9, [], [[-0.9], [-1.1]], [], [], [], [], [[-1], [1]], [], [], [])",
    "[[-0.009], [-0.011]]",
)
learnsom = _named_rule(
    "learnsom",
    "the self-organizing map, one sample at a time.",
    "The winner moves towards the sample, and its neighbours half as far. Rate and radius shrink with time.",
    "learnsomb, newsom",
    "dW = learnsom([[0, 1]], [[1], [2]], [], [], 1, [], [], [], [], 0, [], [])",
    "[[0.9, 0.9]]",
)
learnsomb = _named_rule(
    "learnsomb",
    "the batch self-organizing map.",
    "Each neuron moves to the mean of the samples won in its neighbourhood. A random tenth are left out.",
    "learnsom, selforgmap",
    "dW = learnsomb([[0, 1]], [[1], [2]], [], [], 1, [], [], [], [], 0, [], [])",
    "[[1., 1.]]",
)
