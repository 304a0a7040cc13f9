"""Learning functions (`learnFcn`) and adapt functions. The backpropagation trainers ignore them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nntoolbox.engine.rules import weight_changes
from nntoolbox.toolbox.catalog.function_table import Table


class LearningRule(NamedTuple):
    """`reads` names the arguments of MATLAB's call that the rule uses."""

    change: weight_changes.Rule
    reads: tuple[str, ...]
    parameters: Mapping[str, Any] = {}
    is_columnwise: bool = False  # Each column of weights changes by its own input alone.

    @property
    def is_supervised(self) -> bool:
        return not {"E", "gW", "gA"}.isdisjoint(self.reads)


_RATE = {"lr": 0.01}
LEARNING_RULES: Table[LearningRule] = Table(
    "learning function",
    learngd=LearningRule(weight_changes.descent, ("gW",), _RATE, True),
    learngdm=LearningRule(weight_changes.momentum_descent, ("gW",), {**_RATE, "mc": 0.9}, True),
    learnp=LearningRule(weight_changes.perceptron, ("P", "E"), {}, True),
    learnpn=LearningRule(weight_changes.normalised_perceptron, ("P", "E")),
    learnwh=LearningRule(weight_changes.widrow_hoff, ("P", "E"), _RATE, True),
    learnh=LearningRule(weight_changes.hebb, ("P", "A"), _RATE, True),
    learnhd=LearningRule(weight_changes.decaying_hebb, ("W", "P", "A"), {"dr": 0.01, "lr": 0.1}, True),
    learnis=LearningRule(weight_changes.instar, ("W", "P", "A"), _RATE),
    learnos=LearningRule(weight_changes.outstar, ("W", "P", "A"), _RATE),
    learnk=LearningRule(weight_changes.kohonen, ("W", "P", "A"), _RATE),
    learncon=LearningRule(weight_changes.conscience, ("W", "A"), {"lr": 0.001}),
    learnlv1=LearningRule(weight_changes.lvq1, ("W", "P", "A", "gA"), _RATE),
    learnlv2=LearningRule(weight_changes.lvq2, ("W", "P", "N", "gA"), {**_RATE, "window": 0.25}),
    learnsom=LearningRule(
        weight_changes.sequential_map,
        ("W", "P", "A", "D"),
        {"order_lr": 0.9, "order_steps": 1000, "tune_lr": 0.02, "tune_nd": 1.0},
    ),
    learnsomb=LearningRule(weight_changes.batch_map, ("W", "P", "A", "D"), {"init_neighborhood": 3.0, "steps": 100.0}),
)
ADAPT_FUNCTIONS: Table[Mapping[str, Any]] = Table("adapt function", adaptwb={}, trains={"passes": 1})


def learn_defaults(name: str) -> dict[str, Any]:
    return dict(LEARNING_RULES[name].parameters) if name else {}
