"""Wavelet packets, and the energy and entropy of their bands, which are the usual features for finding faults."""

from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.numeric_arguments import as_float, as_integers, as_vector, column, oriented_as, row
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.matlab.signals.wavelets import (
    Levels,
    analysed,
    as_signal,
    extension_mode,
    level_in,
    split_wavelet,
    synthesised,
)
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value

__all__ = ["leaves", "wenergy", "wentropy", "wpcoef", "wpdec", "wprcoef", "wprec"]

_ENTROPIES = ("shannon", "log energy", "threshold", "sure", "norm")
_DEEPEST = 16


class PacketTree(Value):
    """A full binary tree. Node k has the children 2k + 1 and 2k + 2, as MATLAB numbers them."""

    matlab_class = "wptree"

    def __init__(self, signal: Any, depth: Any, name: str, mode: str) -> None:
        self.signal, self.depth, self.name, self.mode = signal, level_in(depth, 0, _DEEPEST), name, mode
        self.wavelet, self.nodes = split_wavelet([name])[0], [as_signal(signal, 1)]
        require_memory(self.depth * len(self.nodes[0]), "this tree", "Use fewer levels.")
        for parent in range(2**self.depth - 1):
            self.nodes += analysed(self.nodes[parent], self.wavelet, mode)

    @property
    def leaves(self) -> range:
        return range(2**self.depth - 1, len(self.nodes))

    def node(self, given: Any) -> int:
        """The number of a node, which may be given as [depth position]."""
        *depth, place = as_integers(given, "the node")
        number = 2 ** depth[0] - 1 + place if depth else place
        if len(depth) > 1 or place < 0 or number >= len(self.nodes) or (depth and place >= 2 ** depth[0]):
            raise InvalidValueError(f"a tree of depth {self.depth} has no node {describe(given)}")
        return int(number)

    def rebuilt(self, number: int) -> AnyArray:
        result = self.nodes[number].copy()
        while number:
            bands, number = [result, None] if number % 2 else [None, result], (number - 1) // 2
            result = synthesised(bands, self.wavelet, self.nodes[number].shape, self.mode)
        return result

    def matlab_plot(self) -> None:
        """plot(T): the tree, with each node's depth and position."""
        depths = np.log2(np.arange(len(self.nodes)) + 1).astype(int)
        places = np.arange(len(self.nodes)) + 1 - 2**depths
        x, y, children = (places + 0.5) / 2**depths, -1.0 * depths, np.arange(1, len(depths))
        draw("figure")
        draw("plot", x[[children, (children - 1) // 2]], y[[children, (children - 1) // 2]], "b")
        for at in range(min(len(x), 31)):  # Deeper labels would overlap.
            draw("text", x[at], y[at], f"({depths[at]},{places[at]})", "HorizontalAlignment", "center")
        draw("axis", "off")

    def matlab_display(self) -> str:
        return f"  Wavelet packet tree: {len(self.nodes[0])} samples, depth {self.depth}, {self.name}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {"signal": self.signal, "depth": float(self.depth), "name": self.name, "mode": self.mode}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["signal"], fields["depth"], fields["name"], fields["mode"])


def _tree(value: Any) -> PacketTree:
    if not isinstance(value, PacketTree):
        raise InvalidTypeError(f"this needs the tree that wpdec gives, not {describe(value)}")
    return value


@builtin
def wpdec(x: Any, level: Any, name: Any, entropy: Any = "shannon", parameter: Any = None) -> PacketTree:
    """T = wpdec(x, n, wname), wpdec(x, n, wname, entropy, p): a full tree of packets, which no entropy changes."""
    as_choice(entropy, "the entropy", _ENTROPIES)
    return PacketTree(simplify(as_float(x).copy()), level, as_text(name, "the wavelet"), extension_mode())


@builtin
def wpcoef(tree: Any, node: Any = 0) -> Any:
    """wpcoef(T, [depth position]), wpcoef(T, index): the coefficients of a node."""
    return oriented_as(_tree(tree).nodes[tree.node(node)].copy(), tree.signal)


@builtin
def wprcoef(tree: Any, node: Any = 0) -> Any:
    """wprcoef(T, [depth position]), wprcoef(T, index): one node's part of the signal, at full length."""
    return oriented_as(_tree(tree).rebuilt(tree.node(node)), tree.signal)


@builtin
def wprec(tree: Any) -> Any:
    """wprec(T): the signal of a tree."""
    return wprcoef(tree)


@builtin
def leaves(tree: Any) -> Any:
    """leaves(T): the indices of the terminal nodes, from left to right."""
    return column(np.array(_tree(tree).leaves, float))


@builtin(outputs="several")
def wenergy(c: Any, lengths: Any = None) -> Outputs:
    """E = wenergy(T), [Ea, Ed] = wenergy(C, L): the percentage of the energy in each leaf, or at each level."""
    if lengths is None:
        energies = np.array([np.sum(c.nodes[each] ** 2) for each in _tree(c).leaves])
        return (row(100 * energies / energies.sum()),)
    levels, percent = Levels.of_packed(c, lengths, 1), np.sum(as_vector(c) ** 2) / 100
    details = [np.sum(band**2) / percent for (band,) in levels.details]
    return float(np.sum(levels.approximation**2) / percent), row(details)


@builtin
def wentropy(x: Any, kind: Any, parameter: Any = None) -> float:
    """wentropy(x, 'shannon' | 'log energy'), wentropy(x, 'threshold' | 'sure' | 'norm', p): an additive entropy."""
    sizes, kind = np.abs(as_vector(x)), as_choice(kind, "the entropy", _ENTROPIES)
    if kind in _ENTROPIES[:2]:
        squares = sizes[sizes != 0] ** 2
        return float(-squares @ np.log(squares) if kind == "shannon" else np.log(squares).sum())
    p = as_number(parameter, "p")
    if kind == "norm":
        return float(np.sum(sizes**p))
    return float(np.sum(sizes > p) + (np.sum(np.minimum(sizes, p) ** 2) if kind == "sure" else 0))
