"""Ways to deal samples into training, validation and test sets."""

import numpy as np

from nntoolbox.engine.array_types import Indices, RandomStream

Split = tuple[Indices, Indices, Indices]
Ratios = tuple[float, float, float]


def set_sizes(count: int, ratios: Ratios) -> tuple[int, int, int]:
    """Validation and test get their rounded shares, and training the rest."""
    validation = int(ratios[1] / sum(ratios) * count + 0.5)
    test = min(int(ratios[2] / sum(ratios) * count + 0.5), count - validation)
    return count - validation - test, validation, test


def _cut(order: Indices, ratios: Ratios) -> Split:
    training, validation, _ = set_sizes(len(order), ratios)
    return order[:training], order[training : training + validation], order[training + validation :]


def random_split(stream: RandomStream, count: int, ratios: Ratios) -> Split:
    training, validation, test = _cut(stream.permutation(count), ratios)
    return np.sort(training), np.sort(validation), np.sort(test)


def block_split(count: int, ratios: Ratios) -> Split:
    return _cut(np.arange(count), ratios)


def interleaved_split(count: int, ratios: Ratios) -> Split:
    """Each set's samples spread evenly through the whole."""
    sizes = set_sizes(count, ratios)
    places = np.concatenate([(np.arange(size) + 0.5) / max(size, 1) for size in sizes])
    owners = np.repeat(np.arange(3), sizes)[places.argsort(kind="stable")]
    return np.flatnonzero(owners == 0), np.flatnonzero(owners == 1), np.flatnonzero(owners == 2)
