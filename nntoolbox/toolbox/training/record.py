"""The training record, `tr`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.loop import Epoch, History, Stop
from nntoolbox.runtime.extras import import_extra
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.toolbox.net.live import exposed
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.training.data import Data, Subset, mask
from nntoolbox.toolbox.training.stops import stop_text
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct

_LOOP_STATES = ("epoch", "time", "perf", "vperf", "tperf", "gradient", "val_fail")  # As in `Epoch`.


class TrainingRecord(Struct):
    """What `train` returns as `tr`: the settings, the split, and a series for each of `tr.states`."""

    def to_frame(self) -> Any:
        """The series as a pandas DataFrame, indexed by epoch."""
        pandas = import_extra("pandas", "files")

        frame = pandas.DataFrame({name: np.ravel(self[name]) for name in self.states})
        return frame.astype({"epoch": int}).set_index("epoch")


def training_record(net: Network, data: Data, sets: Sequence[Subset], history: History) -> TrainingRecord:
    settings, epochs = net.settings, list(history.epochs)
    best = epochs[history.best[0]]
    states = (*_LOOP_STATES[:5], *TRAINERS[settings.trainFcn].states)
    return TrainingRecord(
        {
            "trainFcn": settings.trainFcn,
            "trainParam": exposed(settings.trainParam),
            "performFcn": settings.performFcn,
            "performParam": exposed(settings.performParam),
            "derivFcn": settings.derivFcn,
            "divideFcn": settings.divideFcn or "dividetrain",
            "divideMode": settings.divideMode,
            "divideParam": exposed(settings.divideParam),
            **{f"{name}Ind": each.indices + 1.0 for name, each in zip(("train", "val", "test"), sets)},
            "stop": stop_text(history.stop or Stop.USER, net.era),
            "num_epochs": epochs[-1].number,
            **{
                f"{name}Mask": mask(data, each, settings.divideMode)
                for name, each in zip(("train", "val", "test"), sets)
            },
            "best_epoch": best.number,
            "goal": settings.trainParam.get("goal", 0.0),
            "states": Cell(states),
            **_series(epochs, states),
            "best_perf": best.performance,
            "best_vperf": best.validation,
            "best_tperf": best.test,
        }
    )


def _series(epochs: list[Epoch], states: Sequence[str]) -> dict[str, Any]:
    *columns, own = zip(*epochs)
    shared = dict(zip(_LOOP_STATES, columns))
    return {name: np.array(shared.get(name) or [each[name] for each in own], float) for name in states}
