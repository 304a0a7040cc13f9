"""Support vector machines as arrays: scikit-learn's solver, kernels, and probabilities from decision values."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.extras import import_extra
from nntoolbox.values.model import AnyArray

C_SVC, NU_SVC, ONE_CLASS, EPSILON_SVR, NU_SVR = range(5)
KERNELS = ("linear", "poly", "rbf", "sigmoid", "precomputed")
MOST_WHOLE_SAMPLES = 1500  # Up to here one matrix product gives the whole kernel faster than the solver finds its part.
_BLOCK_ELEMENTS = 1 << 18


class Kernel(NamedTuple):
    kind: str
    gamma: float = 1.0
    coef0: float = 0.0
    degree: int = 3

    def between(self, a: AnyArray, b: AnyArray) -> AnyArray:
        if self.kind == "rbf":
            center = b.mean(0) if len(b) else 0  # So that a large offset costs no digits.
            a, b = a - center, b - center
            values = (2 * self.gamma * a) @ b.T
            values -= self.gamma * np.einsum("ij,ij->i", a, a)[:, None]
            values -= self.gamma * np.einsum("ij,ij->i", b, b)
            return np.asarray(np.exp(values, out=values))
        if self.kind == "linear":
            return np.asarray(a @ b.T)
        values = self.gamma * a @ b.T + self.coef0
        return np.asarray(np.tanh(values) if self.kind == "sigmoid" else values**self.degree)

    def sums(self, x: AnyArray, vectors: AnyArray, coefficients: AnyArray) -> AnyArray:
        """between(x, vectors) @ coefficients, in little memory."""
        if self.kind == "linear":
            return np.asarray(x @ (vectors.T @ coefficients))
        step = max(_BLOCK_ELEMENTS // max(len(vectors), 1), 64)
        starts = range(0, max(len(x), 1), step)
        return np.concatenate([self.between(x[at : at + step], vectors) @ coefficients for at in starts])


class Solution(NamedTuple):
    """In libsvm's layout: the support vectors are grouped by class, and have a coefficient for each other class."""

    support: AnyArray
    counts: AnyArray
    coefficients: AnyArray
    rho: AnyArray
    iterations: AnyArray


def solve(x: AnyArray, y: AnyArray, machine: int, kernel: Kernel, **settings: Any) -> Solution:
    """Classes are numbered from 0, and a positive decision favours the earlier. `settings` are scikit-learn's."""
    # The estimator classes spend ten times as long checking their arguments as a small problem takes to solve.
    solver = import_extra("sklearn.svm._libsvm", "sklearn")
    if kernel.kind != "precomputed" and len(x) <= MOST_WHOLE_SAMPLES:
        x, kernel = kernel.between(x, x), Kernel("precomputed")
    if not np.isfinite(x.sum() + y.sum()):
        raise InvalidValueError("the data or the kernel's values have a NaN or an Inf; remove it, or scale the data")
    solver.set_verbosity_wrap(0)
    x, y = np.ascontiguousarray(x), np.ascontiguousarray(y, float)
    try:
        found = solver.fit(x, y, machine, kernel.kind, kernel.degree, kernel.gamma, kernel.coef0, **settings)
    except ValueError as error:
        raise InvalidValueError(f"the SVM cannot be trained: {error}") from None
    return Solution(found[0].astype(np.intp), found[2], found[3].T, -found[4], found[8])


def pair_coefficients(coefficients: AnyArray, counts: AnyArray) -> AnyArray:
    """From libsvm's layout to a column for each pair of classes."""
    if coefficients.shape[1] == 1:
        return coefficients
    edges, pairs = [0, *np.cumsum(counts, dtype=int)], list(combinations(range(len(counts)), 2))
    spread = np.zeros((len(coefficients), len(pairs)))
    for at, (first, second) in enumerate(pairs):
        spread[edges[first] : edges[first + 1], at] = coefficients[edges[first] : edges[first + 1], second - 1]
        spread[edges[second] : edges[second + 1], at] = coefficients[edges[second] : edges[second + 1], first]
    return spread


def fitted_sigmoid(decisions: AnyArray, is_positive: AnyArray) -> AnyArray:
    """A and B of Platt's (1999) probability, 1 / (1 + exp(A * decision + B))."""
    from scipy.optimize import minimize

    positives, negatives = is_positive.sum(), (~is_positive).sum()
    targets = np.where(is_positive, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    scale = np.array([np.abs(decisions).max() or 1, 1])
    design = np.column_stack([decisions, np.ones(len(decisions))]) / scale

    def deviance(slopes: AnyArray) -> tuple[float, AnyArray]:
        z = design @ slopes
        return np.sum(np.logaddexp(0, z) - (1 - targets) * z), (targets - sigmoid(z)) @ design

    return np.asarray(minimize(deviance, np.zeros(2), jac=True).x / scale)


def sigmoid(z: AnyArray) -> AnyArray:
    """Platt's, which falls as z rises."""
    return np.asarray(np.exp(-np.logaddexp(0, z)))


def coupled(chances: AnyArray, count: int) -> AnyArray:
    """Each class's probability, from that of the first class of each pair (Wu, Lin and Weng 2004, second method)."""
    first, second = np.triu_indices(count, 1)
    wins, every = np.zeros((len(chances), count, count)), np.arange(count)
    wins[:, first, second] = np.clip(chances, 1e-7, 1 - 1e-7)
    wins[:, second, first] = 1 - wins[:, first, second]
    system = np.ones((len(chances), count + 1, count + 1))
    system[:, :count, :count], system[:, count, count] = -wins * wins.swapaxes(1, 2), 0
    system[:, every, every] = (wins**2).sum(1)
    return np.asarray(np.linalg.solve(system, np.eye(count + 1)[None, :, count:])[:, :count, 0])
