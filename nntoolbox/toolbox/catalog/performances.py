"""Performance functions (`net.performFcn`)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nntoolbox.engine import losses
from nntoolbox.toolbox.catalog.function_table import Table

_SHARED = {"regularization": 0.0, "normalization": "none"}


class Performance(NamedTuple):
    loss: losses.Loss
    is_mean: bool
    parameters: Mapping[str, Any] = _SHARED
    single_row_loss: losses.Loss | None = None
    needs_probabilities: bool = False

    def loss_for(self, rows: int) -> losses.Loss:
        return self.single_row_loss if rows == 1 and self.single_row_loss else self.loss

    def regularization(self, parameters: Mapping[str, Any]) -> float:
        if "ratio" in self.parameters:
            return float(1 - parameters.get("ratio", self.parameters["ratio"]))
        return float(parameters.get("regularization", 0.0))


PERFORMANCES: Table[Performance] = Table(
    "performance function",
    mse=Performance(losses.SQUARED, True),
    sse=Performance(losses.SQUARED, False),
    mae=Performance(losses.ABSOLUTE, True),
    sae=Performance(losses.ABSOLUTE, False),
    msereg=Performance(losses.SQUARED, True, {"ratio": 0.9, "normalization": "none"}),
    crossentropy=Performance(losses.CROSS_ENTROPY, True, _SHARED, losses.BINARY_CROSS_ENTROPY, True),
)


def perform_defaults(name: str) -> dict[str, Any]:
    return dict(PERFORMANCES[name].parameters) if name else {}
