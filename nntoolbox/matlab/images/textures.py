"""Grey-level co-occurrence, the usual texture features for a classifier (Haralick et al. 1973)."""

from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.images.image_classes import as_plane, class_range
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import as_names
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import as_numeric, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["graycomatrix", "graycoprops"]


@builtin(outputs="several")
def graycomatrix(
    image: Any, *, Offset: Any = (0, 1), NumLevels: Any = None, GrayLimits: Any = None, Symmetric: Any = False
) -> tuple[Any, ...]:
    """[counts, levels] = graycomatrix(I, 'Offset' | 'NumLevels' | 'GrayLimits' | 'Symmetric', value)."""
    array, offsets = as_plane(image, "graycomatrix"), as_numeric(Offset).astype(int)
    count = (2 if array.dtype == bool else 8) if NumLevels is None else as_count(NumLevels, "NumLevels", 1)
    limits = class_range(array.dtype) if GrayLimits is None else GrayLimits
    limits = np.array([np.nanmin(array), np.nanmax(array)], float) if is_empty(limits) else as_numeric(limits).ravel()
    if offsets.shape[1] != 2 or len(limits) != 2:
        raise ShapeError("each row of Offset is [down right], and GrayLimits is [low high]")
    require_memory(count**2 * len(offsets), "the co-occurrence matrices", "Use fewer levels.")
    low, high = limits.astype(float)
    levels = np.floor((array - low) * (count / (high - low) if high != low else 0)).clip(0, count - 1)
    counts = np.zeros((count, count, len(offsets)))
    for at, offset in enumerate(offsets):
        here, there = ([slice(max(0, -by), -by if by > 0 else None) for by in way] for way in (offset, -offset))
        codes = levels[*here] * count + levels[*there]
        counts[..., at] = np.bincount(codes[~np.isnan(codes)].astype(int), minlength=count**2).reshape(count, count)
    return simplify(counts + counts.swapaxes(0, 1) if Symmetric else counts), simplify(levels + 1)


@builtin
def graycoprops(counts: Any, *names: Any) -> Struct:
    """graycoprops(counts, 'Contrast', 'Correlation', 'Energy', 'Homogeneity'): a value for each offset."""
    shares = np.atleast_3d(as_numeric(counts)).astype(float)
    shares /= shares.sum((0, 1))
    i, j = np.indices(shares.shape[:2])[..., None]

    def expected(values: Any) -> Any:
        return (shares * values).sum((0, 1))

    down, across = i - expected(i), j - expected(j)
    facts = {
        "Contrast": expected((i - j) ** 2),
        "Correlation": expected(down * across) / np.sqrt(expected(down**2) * expected(across**2)),
        "Energy": expected(shares),
        "Homogeneity": expected(1 / (1 + np.abs(i - j))),
    }
    words = [word for each in names for name in as_names(each, "a property") for word in name.replace(",", " ").split()]
    asked = {as_choice(word, "a property", (*facts, "all")) for word in words} or {"all"}
    return Struct({name: simplify(values) for name, values in facts.items() if asked & {name, "all"}})
