"""A network's inputs and outputs, with their processing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.processing import Step, row_ranges
from nntoolbox.toolbox.catalog.processes import PROCESSES, Settings

_NO_ROWS = np.empty((0, 2))
_SIGNAL_FIELDS = ("range", "processFcns", "processParams", "processSettings", "processedRange", "example")


def unbounded(size: int) -> Array:
    return np.full((size, 2), (-np.inf, np.inf))


class Port(NamedTuple):
    """One input or output. It has no rows until it is configured."""

    name: str
    range: Array = _NO_ROWS
    processFcns: tuple[str, ...] = ()
    processParams: tuple[Mapping[str, Any], ...] = ()
    processSettings: tuple[Settings, ...] = ()
    processedRange: Array = _NO_ROWS
    example: Array | None = None  # The data that newff was given, kept to fit other processing later.
    feedback: int | None = None  # The output that an input stands for, or the reverse.
    feedbackDelay: int = 0
    feedbackMode: str = "none"
    userdata: Any = None
    names: tuple[str, ...] = ()  # Of its rows, if it was fitted to a table.

    @property
    def size(self) -> int:
        return len(self.range)

    @property
    def processedSize(self) -> int:
        return len(self.processedRange)

    def steps(self) -> list[Step]:
        return [
            PROCESSES[name].step(settings)
            for name, settings in zip(self.processFcns, self.processSettings)
            if not settings.get("no_change")
        ]

    def with_processing(self, names: tuple[str, ...]) -> "Port":
        parameters = tuple(PROCESSES[name].parameters for name in names)
        return self._replace(processFcns=names, processParams=parameters).refitted()

    def with_processing_of(self, other: "Port") -> "Port":
        """The two ends of an open loop carry one signal, so they share its size and processing."""
        return self._replace(**{name: getattr(other, name) for name in _SIGNAL_FIELDS})

    def unconfigured(self) -> "Port":
        return self._replace(range=_NO_ROWS, processSettings=(), processedRange=_NO_ROWS, example=None)

    def with_range(self, ranges: Array) -> "Port":
        return self._replace(range=ranges, example=None).refitted()

    def refitted(self) -> "Port":
        """After an edit. Processing that needs samples, when none were kept, waits for `configure`."""
        if self.example is not None:
            return self.fitted(self.example)
        if self.size == 0 or self._needs_samples():
            return self.unconfigured()
        return self.fitted(self.range)

    @np.errstate(all="ignore")
    def fitted(self, x: Array, drops_idle_steps: bool = False) -> "Port":
        ranges = row_ranges(x)
        x = processed = x if self._needs_samples() else ranges
        kept = []
        for name, parameters in zip(self.processFcns, self.processParams):
            settings = PROCESSES[name].fit(processed, parameters)
            if not settings["no_change"]:
                processed = PROCESSES[name].step(settings).apply(processed)
            if PROCESSES[name].is_kept or not (settings["no_change"] and drops_idle_steps):
                kept.append((name, parameters, settings))
        names, all_parameters, all_settings = zip(*kept) if kept else ((), (), ())
        return self._replace(
            range=ranges,
            names=self.names if len(self.names) == len(ranges) else (),
            processFcns=names,
            processParams=all_parameters,
            processSettings=all_settings,
            processedRange=ranges if processed is x else row_ranges(processed),
        )

    def _needs_samples(self) -> bool:
        return any(PROCESSES[name].needs_samples for name in self.processFcns)
