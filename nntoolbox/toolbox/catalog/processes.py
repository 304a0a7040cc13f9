"""Processing functions (`processFcns`): MATLAB's settings for each, and the engine's step behind them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine import processing
from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.catalog.function_table import Table
from nntoolbox.values.arrays import as_array, as_matrix, as_number, as_positions

Settings = Mapping[str, Any]
_IDENTITY = processing.Rescale(np.zeros((1, 1)), np.ones((1, 1)), 0.0)


class Process(NamedTuple):
    parameters: Mapping[str, Any]
    fit: Callable[[Array, Mapping[str, Any]], Settings]
    step: Callable[[Settings], processing.Step]
    needs_samples: bool = False  # Otherwise each row's range is enough to fit it.
    is_kept: bool = False  # Even when it changes nothing.


def _column(settings: Settings, name: str) -> Array:
    return as_array(settings[name], name).reshape(-1, 1)


def _rows(settings: Settings, name: str) -> Indices:
    return as_positions(settings[name], name, as_number(settings["xrows"], "xrows")).ravel()


def _rescaling_settings(step: processing.Rescale) -> dict[str, Any]:
    unchanged = bool(((step.gain == 1) & (step.offset == step.base)).all())
    return {"gain": step.gain, "xoffset": step.offset, "no_change": unchanged}


def _fit_range(x: Array, parameters: Mapping[str, Any]) -> Settings:
    low, high = parameters["ymin"], parameters["ymax"]
    if high == low:
        raise InvalidValueError(f"mapminmax needs ymin and ymax to differ, but both are {low:g}")
    ranges = processing.row_ranges(x)
    least, greatest = ranges[:, :1], ranges[:, 1:]
    spread = greatest - least
    return {
        "name": "mapminmax", "xrows": len(x), "xmax": greatest, "xmin": least, "xrange": spread,
        "yrows": len(x), "ymax": high, "ymin": low, "yrange": high - low,
        **_rescaling_settings(processing.rescaling(least, spread, low, high - low)),
    }  # fmt: skip


def _range_step(settings: Settings) -> processing.Step:
    low, high = as_number(settings["ymin"], "ymin"), as_number(settings["ymax"], "ymax")
    # Old releases stored no gain, and scripts edit ymin or ymax, which leaves a stored one stale.
    if "gain" in settings and settings.get("yrange") == high - low:
        return processing.Rescale(_column(settings, "xoffset"), _column(settings, "gain"), low)
    least = _column(settings, "xmin")
    return processing.rescaling(least, _column(settings, "xmax") - least, low, high - low)


def _fit_moments(x: Array, parameters: Mapping[str, Any]) -> Settings:
    means, deviations = processing.row_moments(x)
    mean, deviation = parameters["ymean"], parameters["ystd"]
    return {
        "name": "mapstd", "xrows": len(x), "yrows": len(x), "xmean": means, "xstd": deviations,
        "ymean": mean, "ystd": deviation,
        **_rescaling_settings(processing.rescaling(means, deviations, mean, deviation)),
    }  # fmt: skip


def _moments_step(settings: Settings) -> processing.Step:
    mean, deviation = as_number(settings["ymean"], "ymean"), as_number(settings["ystd"], "ystd")
    return processing.rescaling(_column(settings, "xmean"), _column(settings, "xstd"), mean, deviation)


def _fit_constants(x: Array, parameters: Mapping[str, Any]) -> Settings:
    ranges = processing.row_ranges(x)
    varies = ranges[:, 1] - ranges[:, 0] > parameters["max_range"]
    numbers = np.arange(1.0, len(x) + 1)
    constants = ranges[~varies].sum(axis=1, keepdims=True) / 2
    return {
        "max_range": parameters["max_range"], "keep": numbers[varies], "remove": numbers[~varies],
        "value": constants, "xrows": len(x), "yrows": len(x) - len(constants), "constants": constants,
        "no_change": not len(constants),
    }  # fmt: skip


def _constants_step(settings: Settings) -> processing.Step:
    filler = np.full((int(settings["xrows"]), 1), np.nan)
    if "constants" in settings:
        filler[_rows(settings, "remove")] = _column(settings, "constants")
    return processing.KeepRows(_rows(settings, "keep"), filler)


def _fit_removal(x: Array, parameters: Mapping[str, Any]) -> Settings:
    removed = np.unique(as_positions(parameters["ind"], "the rows to remove", len(x)))
    kept = np.setdiff1d(np.arange(len(x)), removed)
    return {
        "xrows": len(x), "yrows": len(kept), "remove_ind": removed + 1.0, "keep_ind": kept + 1.0,
        "no_change": not len(removed),
    }  # fmt: skip


def _removal_step(settings: Settings) -> processing.Step:
    return processing.KeepRows(_rows(settings, "keep_ind"), np.full((int(settings["xrows"]), 1), np.nan))


def _fit_unknowns(x: Array, parameters: Mapping[str, Any]) -> Settings:
    flagged = np.isnan(x).any(axis=1)
    numbers = np.arange(1.0, len(x) + 1)
    added = int(np.count_nonzero(flagged))
    return {
        "name": "fixunknowns", "xrows": len(x), "yrows": len(x) + added, "unknown": numbers[flagged],
        "known": numbers[~flagged], "shift": np.cumsum(flagged, dtype=float) - flagged,
        "xmeans": processing.row_moments(x)[0] if added else x.mean(axis=1, keepdims=True),
        "no_change": not added,
    }  # fmt: skip


def _unknowns_step(settings: Settings) -> processing.Step:
    return processing.FlagUnknowns(_rows(settings, "unknown"), _column(settings, "xmeans"))


def _fit_axes(x: Array, parameters: Mapping[str, Any]) -> Settings:
    if len(x) > x.shape[1]:
        raise InvalidValueError(
            f"principal components need at least as many samples as rows, but the data is "
            f"{len(x)}x{x.shape[1]}. Samples are columns: it may need transposing."
        )
    axes = processing.principal_axes(x, parameters["maxfrac"])
    return {
        "name": "processpca", "xrows": len(x), "maxfrac": parameters["maxfrac"], "yrows": len(axes),
        "transform": axes, "inverseTransform": axes.T.copy(), "no_change": False,
    }  # fmt: skip


def _axes_step(settings: Settings) -> processing.Step:
    transform = as_matrix(settings["transform"], "transform")
    return processing.Project(transform, as_matrix(settings.get("inverseTransform", transform.T), "its inverse"))


def _fit_classes(x: Array, parameters: Mapping[str, Any]) -> Settings:
    """It changes nothing, and only counts each class for `initlvq`."""
    counts = np.nansum(x, axis=1, keepdims=True)
    return {"no_change": True, "xrows": len(x), "yrows": len(x), "classRatios": counts}


PROCESSES: Table[Process] = Table(
    "processing function",
    mapminmax=Process({"ymin": -1.0, "ymax": 1.0}, _fit_range, _range_step),
    mapstd=Process({"ymean": 0.0, "ystd": 1.0}, _fit_moments, _moments_step, needs_samples=True),
    removeconstantrows=Process({"max_range": 0.0}, _fit_constants, _constants_step),
    removerows=Process({"ind": np.empty(0)}, _fit_removal, _removal_step),
    fixunknowns=Process({}, _fit_unknowns, _unknowns_step, needs_samples=True),
    processpca=Process({"maxfrac": 0.0}, _fit_axes, _axes_step, needs_samples=True),
    lvqoutputs=Process({}, _fit_classes, lambda settings: _IDENTITY, needs_samples=True, is_kept=True),
)
