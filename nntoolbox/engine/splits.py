"""Ways to deal samples into training, validation and test sets."""

from math import inf

import numpy as np

from nntoolbox.engine.array_types import Indices, RandomStream

Split = tuple[Indices, Indices, Indices]
Ratios = tuple[float, float, float]


def _shares(ratios: Ratios) -> list[float]:
    total = ratios[0] + ratios[1] + ratios[2]  # Not sum(), whose rounding differs between Python versions.
    return [ratio / total for ratio in ratios]


def _rounded(size: float) -> int:
    """Halves go up."""
    return int(size + 0.5)


def random_split(stream: RandomStream, count: int, ratios: Ratios) -> Split:
    """Validation and test get their rounded shares, and training the rest."""
    _, validation, test = (_rounded(share * count) for share in _shares(ratios))
    end = max(count - validation - test, 0)
    order = stream.permutation(count)
    return np.sort(order[:end]), np.sort(order[end : end + validation]), np.sort(order[end + validation :])


def block_split(count: int, ratios: Ratios) -> Split:
    """Three runs, each ending where the shares so far do."""
    training, validation, _ = _shares(ratios)
    first, second = _rounded(count * training), _rounded(count * (training + validation))
    samples = np.arange(count)
    return samples[:first], samples[first:second], samples[second:]


def interleaved_split(count: int, ratios: Ratios) -> Split:
    """Each sample in turn goes to the set that is furthest below its share, and to the first of them on a tie."""
    shares = [share or -inf for share in _shares(ratios)]  # Rounding must not hand a sample to an unwanted set.
    training: list[int] = []
    validation: list[int] = []
    test: list[int] = []
    for sample in range(count):
        dealt = sample or 1
        training_lack = shares[0] - len(training) / dealt
        validation_lack = shares[1] - len(validation) / dealt
        test_lack = shares[2] - len(test) / dealt
        if training_lack >= validation_lack and training_lack >= test_lack:
            training.append(sample)
        elif validation_lack >= test_lack:
            validation.append(sample)
        else:
            test.append(sample)
    return np.array(training, np.intp), np.array(validation, np.intp), np.array(test, np.intp)
