"""From targets and outputs to a performance: error weights, normalization and regularization."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.engine.losses import known_total
from nntoolbox.engine.processing import row_ranges
from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.catalog.performances import Performance
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.toolbox.network_data import Series, read_series
from nntoolbox.values.arrays import Array, is_empty

_NORMALIZED_SPANS = {"standard": 2.0, "percent": 1.0}


def error_weights(given: Any, targets: Series) -> Array | None:
    """Weights with a row for each target row, and one column or one for each sample of each step."""
    if is_empty(given):
        return None
    weights = read_series(given, "EW")
    sizes = [len(signal) for signal in targets.signals]
    signals = weights.signals
    if len(signals) == 1 and len(sizes) > 1:
        signals = targets.unstacked(signals[0]) if len(signals[0]) == sum(sizes) else signals * len(sizes)
    if (
        len(signals) != len(sizes)
        or any(len(signal) not in (1, size) for signal, size in zip(signals, sizes))
        or weights.steps not in (1, targets.steps)
        or weights.samples not in (1, targets.samples)
    ):
        raise ShapeError(f"EW is {weights.size_text}; each size must be 1 or that of T, {targets.size_text}")
    if not (weights.stacked >= 0).all():
        raise InvalidValueError("EW must hold numbers that are 0 or more")
    columns = (1, 1) if weights.steps == weights.samples == 1 else (targets.steps, targets.samples)
    return np.concatenate(
        [
            np.broadcast_to(signal.reshape(-1, weights.steps, weights.samples), (size, *columns)).reshape(size, -1)
            for signal, size in zip(signals, sizes)
        ]
    )


def normalized_weights(
    weights: Array | None, performance: Performance, normalization: str, structure: Structure | None, t: Array
) -> Array | None:
    """Error weights that also put every row on one scale. Rows of no known range use the targets' own."""
    if normalization == "none":
        return weights
    ranges = row_ranges(t)
    if structure is not None and sum(structure.output_sizes) == len(t):
        known = np.concatenate([port.range for port in structure.output_ports])
        ranges = np.where(np.isfinite(known), known, ranges)
    spans = ranges[:, 1:] - ranges[:, :1]
    span = _NORMALIZED_SPANS[normalization]
    factors = (span / np.where(spans > 0, spans, span)) ** performance.loss.degree
    return factors if weights is None else weights * factors


def suitable_targets(performance: Performance, t: Array) -> Array:
    if not (performance.needs_probabilities and ((t < 0) | (t > 1)).any()):
        return t
    if (t >= 2).any():
        advise(
            f"crossentropy needs targets between 0 and 1, but T runs from {np.nanmin(t):g} to {np.nanmax(t):g}; "
            "turn class numbers into columns with ind2vec"
        )
    else:
        advise("crossentropy counts every target below 0 as 0, and above 1 as 1")
    return np.clip(t, 0, 1)


def score(
    performance: Performance,
    parameters: Mapping[str, Any],
    t: Array,
    y: Array,
    weights: Array | None,
    structure: Structure | None,
    net_weights: Array | None,
) -> float:
    t = suitable_targets(performance, t)
    weights = normalized_weights(weights, performance, parameters.get("normalization", "none"), structure, t)
    total, count = known_total(performance.loss_for(len(t)), y, t, weights)
    value = (total / count if count else np.nan) if performance.is_mean else total
    share = performance.regularization(parameters)
    if not share:
        return value
    if net_weights is None:
        raise InvalidValueError("regularization needs the weights: pass the net as the first argument")
    squares = float(np.vdot(net_weights, net_weights))
    return (1 - share) * value + share * squares / (max(net_weights.size, 1) if performance.is_mean else 1)
