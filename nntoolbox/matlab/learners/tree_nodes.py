"""Decision trees as arrays. scikit-learn finds the splits; limiting, merging and pruning them follows MATLAB.

`Nodes` has a row for each node: `predictor` and `cut` (below it is the first child), `children` (a leaf's are itself),
`value` (the classes' shares, or the mean), `size`, `share` (of all the weight) and `impurity`. Children follow their
parents. Several trees may lie end to end.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nntoolbox.runtime.extras import import_extra
from nntoolbox.values.model import AnyArray

Nodes = dict[str, AnyArray]
_ROOT = np.zeros(1, np.intp)
_BLOCK = 1 << 15  # Pairs of a sample and a tree that descend together.
_STEPS_BETWEEN_SWEEPS = 4
_ROUNDING = 1e-12


class Grower:
    """Grows trees on one matrix. It is centred and scaled first, since scikit-learn splits in single precision."""

    def __init__(self, x: AnyArray) -> None:
        self.library = import_extra("sklearn.tree", "sklearn")
        self.center = np.nan_to_num(np.sort(x, axis=0)[(~np.isnan(x)).sum(0) // 2, np.arange(x.shape[1])])
        self.scale = np.ldexp(1.0, 40 - np.frexp(np.nan_to_num(np.abs(x - self.center)).max(0))[1])
        self.x = np.asfortranarray((x - self.center) * self.scale, np.float32)
        self.has_missing = bool(np.isnan(x).any())

    def grown(self, y: AnyArray, weights: AnyArray, classes: int, most_splits: float, **settings: Any) -> Nodes:
        """`settings` are scikit-learn's."""
        kind = self.library.DecisionTreeClassifier if classes else self.library.DecisionTreeRegressor
        mean, unit = (0, 1) if classes else (y.mean(), y.std() or 1)
        depth = int(min(most_splits, len(y))).bit_length() + 1 if most_splits < len(y) - 1 else None
        while True:
            model = kind(max_depth=depth, **settings)
            tree = model.fit(self.x, y if classes else (y - mean) / unit, weights, self.has_missing).tree_
            if depth is None or tree.max_depth < depth or tree.node_count // 2 >= most_splits:
                break
            depth *= 2
        is_leaf, predictor = tree.children_left < 0, np.maximum(tree.feature, 0)
        children = np.column_stack([tree.children_left, tree.children_right])
        children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
        value = np.zeros((tree.node_count, classes or 1))
        value[:, model.classes_ if classes else [0]] = tree.value[:, 0] * unit + mean
        nodes = {
            "predictor": predictor.astype(np.intp),
            "cut": tree.threshold / self.scale[predictor] + self.center[predictor],
            "children": children.astype(np.intp),
            "value": value,
            "size": tree.n_node_samples * 1.0,
            "share": tree.weighted_n_node_samples / tree.weighted_n_node_samples[0],
            "impurity": tree.impurity * unit**2,
        }
        return _limited(nodes, int(most_splits)) if tree.node_count // 2 > most_splits else nodes


def is_branch(nodes: Nodes) -> AnyArray:
    return np.asarray(nodes["children"][:, 0] != nodes["children"][:, 1])


def _layers(nodes: Nodes, splits: AnyArray) -> Iterator[AnyArray]:
    """The nodes that `splits` marks and leads to, from the root down."""
    layer = _ROOT
    while len(layer := layer[splits[layer]]):
        yield layer
        layer = nodes["children"][layer].ravel()


def cut_back(nodes: Nodes, splits: AnyArray) -> Nodes:
    """With only the splits that are marked, and numbered layer by layer."""
    kept = np.concatenate([_ROOT, *[nodes["children"][layer].ravel() for layer in _layers(nodes, splits)]])
    numbers = np.zeros(len(splits), np.intp)
    numbers[kept] = np.arange(len(kept))
    children = numbers[np.where(splits[kept, None], nodes["children"][kept], kept[:, None])]
    return {name: each[kept] for name, each in nodes.items()} | {"children": children}


def gains(nodes: Nodes) -> AnyArray:
    risk = nodes["share"] * nodes["impurity"]
    return np.where(is_branch(nodes), risk - risk[nodes["children"]].sum(1), 0)


def _limited(nodes: Nodes, count: int) -> Nodes:
    """Whole layers are kept, and then the best splits of the next."""
    gain, splits = gains(nodes), np.zeros(len(nodes["cut"]), bool)
    layers = [layer[np.argsort(-gain[layer], kind="stable")] for layer in _layers(nodes, is_branch(nodes))]
    splits[np.concatenate(layers)[:count]] = True
    return cut_back(nodes, splits)


def _below(nodes: Nodes, splits: AnyArray, values: AnyArray) -> AnyArray:
    """For each node, the sum of `values` over its leaves."""
    sums = values.copy()
    for layer in reversed(list(_layers(nodes, splits))):
        sums[layer] = sums[nodes["children"][layer]].sum(1)
    return sums


def merged(nodes: Nodes, risk: AnyArray) -> Nodes:
    """Without the branches that lower the risk by nothing."""
    splits = is_branch(nodes)
    return cut_back(nodes, splits & (_below(nodes, splits, risk) < risk * (1 - _ROUNDING)))


def pruning_levels(nodes: Nodes, risk: AnyArray) -> tuple[AnyArray, list[float]]:
    """The level at which each branch goes, weakest link first (Breiman et al. 1984), and each level's alpha."""
    splits, levels, alphas = is_branch(nodes), np.zeros(len(risk)), [0.0]
    while splits[0]:
        rest, leaves = _below(nodes, splits, np.column_stack([risk, np.ones(len(risk))])).T
        strengths = np.where(splits, (risk - rest) / np.maximum(leaves - 1, 1), np.inf)
        alphas.append(float(strengths.min()))
        remaining = np.zeros(len(risk), bool)
        for layer in _layers(nodes, splits & (strengths > alphas[-1] + _ROUNDING * risk[0])):
            remaining[layer] = True
        levels[splits & ~remaining], splits = len(alphas) - 1, remaining
    return levels, alphas


def made_exact(nodes: Nodes, x: AnyArray) -> Nodes:
    """Each cut halfway between its neighbours, on the first of the predictors that part the samples alike."""
    ends = ends_of(nodes, x)
    low, high = (np.full((len(nodes["cut"]), x.shape[1]), each) for each in (np.inf, -np.inf))
    np.minimum.at(low, ends, x)
    np.maximum.at(high, ends, x)
    for layer in reversed(list(_layers(nodes, is_branch(nodes)))):
        left, right = nodes["children"][layer].T
        low[layer], high[layer] = np.minimum(low[left], low[right]), np.maximum(high[left], high[right])
        parts = (high[left] < low[right]) | (high[right] < low[left])
        layer, left, right, first = (each[parts.any(1)] for each in (layer, left, right, parts.argmax(1)))
        is_swapped = high[right, first] < low[left, first]
        left, right = np.where(is_swapped, right, left), np.where(is_swapped, left, right)
        below, above = high[left, first], low[right, first]
        nodes["children"][layer], nodes["predictor"][layer] = np.column_stack([left, right]), first
        nodes["cut"][layer] = np.maximum((below + above) / 2, np.nextafter(below, np.inf))
    return cut_back(nodes, is_branch(nodes))


def joined(trees: Sequence[Nodes]) -> tuple[Nodes, AnyArray]:
    """The trees end to end, and their roots."""
    sizes = [len(each["cut"]) for each in trees]
    nodes, roots = {name: np.concatenate([each[name] for each in trees]) for name in trees[0]}, np.cumsum([0, *sizes])
    nodes["children"] += np.repeat(roots[:-1], sizes)[:, None]
    return nodes, roots[:-1]


def parted(nodes: Nodes, roots: AnyArray) -> list[Nodes]:
    spans = map(slice, roots, [*roots[1:], None])
    trees = [{name: each[span] for name, each in nodes.items()} for span in spans]
    return [tree | {"children": tree["children"] - root} for tree, root in zip(trees, roots)]


def leaves_of(nodes: Nodes, roots: AnyArray, x: AnyArray) -> AnyArray:
    """Where each sample ends, with a row for each tree. As in MATLAB, a missing value stops it at the branch."""
    numbers, has_missing = x.ravel(), np.isnan(x).any()
    predictor, cut, children = nodes["predictor"], nodes["cut"], nodes["children"].ravel()
    ends, starts = np.repeat(roots, len(x)), np.tile(np.arange(len(x)) * x.shape[1], len(roots))
    for first in range(0, len(ends), _BLOCK):
        moving = np.arange(first, min(first + _BLOCK, len(ends)))
        at, rows = ends[moving], starts[moving]
        while len(moving):
            for _ in range(_STEPS_BETWEEN_SWEEPS):
                before, values = at, numbers.take(rows + predictor.take(at))
                at = children.take(2 * at + (values >= cut.take(at)))
                if has_missing:
                    at = np.where(np.isnan(values), before, at)
            ends[moving], going = at, np.flatnonzero(at != before)
            moving, at, rows = moving.take(going), at.take(going), rows.take(going)
    return ends.reshape(len(roots), len(x))


def ends_of(nodes: Nodes, x: AnyArray) -> AnyArray:
    """`leaves_of` for one tree."""
    return np.asarray(leaves_of(nodes, _ROOT, x)[0])
