"""Learning functions (`learnFcn`). The backpropagation trainers ignore them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nntoolbox.toolbox.catalog.table import Table


class LearningRule(NamedTuple):
    parameters: Mapping[str, Any]


LEARNING_RULES: Table[LearningRule] = Table(
    "learning function", learngd=LearningRule({"lr": 0.01}), learngdm=LearningRule({"lr": 0.01, "mc": 0.9})
)
ADAPT_FUNCTIONS: Table[Mapping[str, Any]] = Table("adapt function", adaptwb={}, trains={"passes": 1})


def learn_defaults(name: str) -> dict[str, Any]:
    return dict(LEARNING_RULES[name].parameters) if name else {}
