"""Made-up data with the size and the kind of a sample set that cannot be shipped.

Each maker takes a generator of its own, so that MATLAB's stream is left alone, and gives inputs and targets with one
sample, or one time step, a column.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from nntoolbox.values.arrays import Array

# NumPy promises that this one's draws never change. It is named as text, so that importing does not load it.
Generator: TypeAlias = "np.random.RandomState"
Maker = Callable[[Generator], tuple[Array, ...]]
Range = tuple[float, float]


def _spanning(rows: Array, ranges: Sequence[Range]) -> Array:
    low, high = np.array(ranges, float).T[:, :, None]
    return np.asarray(low + (high - low) * (rows - rows.min(1, keepdims=True)) / np.ptp(rows, axis=1, keepdims=True))


def _measurements(random: Generator, rows: int, count: int) -> Array:
    """Variables that share a few causes, as real ones do."""
    return random.randn(rows, 3) @ random.randn(3, count) / 2 + 0.6 * random.randn(rows, count)


def curve(random: Generator) -> tuple[Array, Array]:
    x = np.linspace(0, 10, 94)[None]
    return x, _spanning(np.sin(1.3 * x) + 0.9 * np.sin(0.55 * x + 0.3) + 0.12 * x, [(0, 10)])


def fitting(count: int, inputs: Sequence[Range], targets: Sequence[Range], noise: float) -> Maker:
    """Targets that are a smooth function of the inputs, with noise of that share of their spread."""

    def make(random: Generator) -> tuple[Array, Array]:
        x = _measurements(random, len(inputs), count)
        t = random.randn(len(targets), 4) @ np.tanh(random.randn(4, len(x)) @ x / np.sqrt(2 * len(x)))
        t += noise * t.std(1, keepdims=True) * random.randn(*t.shape)
        return _spanning(x, inputs), _spanning(t, targets)

    return make


def classes(sizes: Sequence[int], inputs: Sequence[Range], distance: float) -> Maker:
    """Clouds whose centres are about `distance` apart."""

    def make(random: Generator) -> tuple[Array, Array]:
        labels = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
        centres = np.linalg.qr(random.randn(len(inputs), len(sizes)))[0] * distance / np.sqrt(2)
        x = centres[:, labels] + _measurements(random, len(inputs), len(labels))
        return _spanning(x, inputs), np.eye(len(sizes))[:, labels]

    return make


def four_clusters(random: Generator) -> tuple[Array, Array]:
    labels = random.randint(4, size=1000)
    corners = np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]])
    return corners[:, labels] + 0.12 * random.randn(2, len(labels)), np.eye(4)[:, labels]


def driven(steps: int, inputs: Sequence[Range], targets: Sequence[Range], hold: int = 1, noise: float = 0) -> Maker:
    """A nonlinear system of second order. Its inputs take a new value every `hold` steps."""

    def make(random: Generator) -> tuple[Array, Array]:
        u = random.uniform(-1, 1, (len(inputs), steps // hold + 1)).repeat(hold, 1)[:, :steps]
        push = np.tanh(random.uniform(0.8, 1.6, (len(targets), len(u))) @ u / np.sqrt(len(u)))
        y = np.zeros((len(targets), steps))
        for k in range(2, steps):
            y[:, k] = 1.1 * y[:, k - 1] - 0.4 * y[:, k - 2] + 0.3 * push[:, k - 1]
        return _spanning(u, inputs), _spanning(y + noise * y.std() * random.randn(*y.shape), targets)

    return make


def cycles(steps: int, targets: Sequence[Range], period: float, noise: float) -> Maker:
    """A cycle whose height drifts, with noise that lingers."""

    def make(random: Generator) -> tuple[Array]:
        angle = 2 * np.pi * np.arange(steps) / period + random.uniform(0, 2 * np.pi, (len(targets), 1))
        errors = noise * random.randn(len(targets), steps)
        for k in range(1, steps):
            errors[:, k] += 0.7 * errors[:, k - 1]
        return (_spanning((1 + np.sin(angle)) * (1 + 0.3 * np.sin(angle / 7.3)) + errors, targets),)

    return make


def mackey_glass(end: int, delay: int = 17, steps: int = 10) -> Array:
    """x' = 0.2 d / (1 + d^10) - 0.1 x at whole times, where d is x(t - delay) (Mackey and Glass 1977).

    It starts at 1.2, and is 0 before. The trapezoid rule takes `steps` steps to a unit of time.
    """
    lag, x = delay * steps, [1.2]
    for at in range(end * steps):
        feed = sum(0.1 * d / (1 + d**10) for d in x[at - lag : at - lag + 2]) if at >= lag else 0
        x.append((x[-1] * (steps - 0.05) + feed) / (steps + 0.05))
    return np.array(x[::steps])
