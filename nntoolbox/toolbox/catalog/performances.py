"""Performance functions (`net.performFcn`)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nntoolbox.engine import losses
from nntoolbox.toolbox.catalog.function_table import OpenTable, Table
from nntoolbox.toolbox.catalog.own_functions import own_loss

_SHARED = {"regularization": 0.0, "normalization": "none"}
_SPARSE = {"L2WeightRegularization": 0.0, "sparsityRegularization": 0.0, "sparsity": 0.1, "normalization": "none"}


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
        return float(parameters.get("regularization", 0.0)) if "regularization" in self.parameters else 0.0


def _own_performance(name: str) -> Performance | None:
    return Performance(*found) if (found := own_loss(name)) else None


PERFORMANCES: Table[Performance] = OpenTable(
    "performance function",
    _own_performance,
    mse=Performance(losses.SQUARED, True),
    sse=Performance(losses.SQUARED, False),
    mae=Performance(losses.ABSOLUTE, True),
    sae=Performance(losses.ABSOLUTE, False),
    msereg=Performance(losses.SQUARED, True, {"ratio": 0.9, "normalization": "none"}),
    # Its penalties need the inputs, so only training adds them.
    msesparse=Performance(losses.SQUARED, True, _SPARSE),
    crossentropy=Performance(losses.CROSS_ENTROPY, True, _SHARED, losses.BINARY_CROSS_ENTROPY, True),
)


def perform_defaults(name: str) -> dict[str, Any]:
    """A user's own file has the shared ones, and is not run to ask."""
    known = PERFORMANCES.get(name)
    return dict(known.parameters if known else _SHARED) if name else {}
