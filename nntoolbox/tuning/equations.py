"""A net as explicit equations, with its scaling folded in."""

from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import UnsupportedError
from nntoolbox.plots import figures
from nntoolbox.toolbox.net.named_data import names_of
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.structure import Key
from nntoolbox.tuning.folding import applied, as_static_net, row_names, undone
from nntoolbox.tuning.notations import LANGUAGES, Notation
from nntoolbox.tuning.results import Table
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.options import as_choice

_LATEX_DIGITS = 5


class Coefficients(Table):
    """`formula`'s second output."""

    def plot(self) -> Any:
        """A grid of the coefficients, red where positive and blue where negative, on a scale that is logarithmic."""
        from matplotlib.colors import SymLogNorm

        columns = self.as_lists()
        rows, sources = (
            {name: at for at, name in enumerate(dict.fromkeys(columns[key]))} for key in ("equation", "term")
        )
        grid = np.full((len(rows), len(sources)), np.nan)
        for row, source, value in zip(*columns.values()):
            grid[rows[row], sources[source]] = value
        axes, largest = figures.new_axes("Coefficients"), 10 ** np.ceil(np.log10(np.nanmax(np.abs(grid)) or 1))
        picture = axes.imshow(
            grid, cmap="coolwarm", norm=SymLogNorm(largest / 1000, vmin=-largest, vmax=largest), aspect="auto"
        )
        axes.set_xticks(range(len(sources)), sources, rotation=90, parse_math=False)
        axes.set_yticks(range(len(rows)), rows, parse_math=False)
        axes.tick_params(length=0)
        axes.figure.colorbar(picture, label="Coefficient")
        return axes.figure


class _Affine(NamedTuple):
    """slopes @ symbols + offsets."""

    symbols: list[str]
    slopes: Array
    offsets: Array

    def mapped(self, matrix: Array, column: Any = 0.0) -> "_Affine":
        return _Affine(self.symbols, matrix @ self.slopes, matrix @ self.offsets + column)


def _plain(symbols: list[str]) -> _Affine:
    return _Affine(symbols, np.eye(len(symbols)), np.zeros((len(symbols), 1)))


class _Writer:
    """Symbols are ours (x1, h1, y1) until they are written. A linear output layer is folded into the outputs."""

    def __init__(self, net: Network, notation: Notation) -> None:
        self.net, self.notation, structure = net, notation, net.structure
        self.lines: list[tuple[str, str]] = []
        self.coefficients: list[dict[str, Any]] = []
        inputs, outputs = (
            row_names((), "x", sum(structure.input_sizes)),
            row_names((), "y", sum(structure.output_sizes)),
        )
        self.names = dict(zip(inputs, names_of(structure.inputs)))
        self.names |= {
            y: name for y, name in zip(outputs, names_of(structure.output_ports)) if name not in self.names.values()
        }
        self.signals: dict[tuple[str, int], _Affine] = {}
        for at, (steps, size) in enumerate(zip(structure.input_steps, structure.input_sizes)):
            self.signals["IW", at], inputs = _Affine(inputs[:size], *applied(steps, size)), inputs[size:]
        for number in structure.architecture.order:
            self.signals["LW", number] = self._layer(number)
        for layer, steps, size in zip(structure.output_layers, structure.output_steps, structure.output_sizes):
            result = self.signals["LW", layer].mapped(*undone(steps, structure.layers[layer].size))
            self.lines += zip(map(self.spelling, outputs[:size]), self._sums(result, outputs[:size]))
            outputs = outputs[size:]

    def spelling(self, symbol: str) -> str:
        return self.notation.variable(self.names.get(symbol, symbol), symbol)

    def _sums(self, affine: _Affine, equations: list[str] | None = None) -> list[str]:
        """Each row as text. Those of `equations` also enter the table."""
        terms = [*(self.names.get(each, each) for each in affine.symbols), "constant"]
        for equation, row in zip(equations or (), np.hstack(affine[1:])):
            name = self.names.get(equation, equation)
            self.coefficients += [
                {"equation": name, "term": term, "coefficient": value} for term, value in zip(terms, row)
            ]
        symbols = [self.spelling(each) for each in affine.symbols]
        return [self.notation.sum(dict(zip(symbols, row)), offset) for row, [offset] in zip(*affine[1:])]

    def _layer(self, number: int) -> _Affine:
        structure, say = self.net.structure, self.notation.say
        layer, keys = structure.layers[number], structure.keys[number]
        prefix = f"{number + 1}_" if len(structure.layers) > 2 or number else ""
        neurons, arguments = ([f"{letter}{prefix}{at + 1}" for at in range(layer.size)] for letter in "hn")
        if structure.architecture.layers[number].is_affine:
            net_input = self._affine(keys, layer.size)
            if layer.transferFcn == "purelin" and number in structure.output_layers:
                return net_input
            sums = self._sums(net_input, neurons)
        else:
            join = partial(say, layer.netInputFcn)
            sums = [reduce(join, parts) for parts in zip(*map(self._weighted, keys))]
        if self.notation.needs_name(layer.transferFcn):
            self.lines += zip(map(self.spelling, arguments), sums)
            sums = [self.spelling(each) for each in arguments]
        self.lines += zip(map(self.spelling, neurons), self._transferred(layer.transferFcn, sums))
        return _plain(neurons)

    def _affine(self, keys: Any, size: int) -> _Affine:
        columns: dict[str, Array] = {}
        offsets = np.zeros((size, 1))
        for key in keys:
            if key[0] == "b":
                offsets += self.net.blocks[key]
                continue
            part = self.signals[key[0], key[2]].mapped(self.net.blocks[key])
            offsets += part.offsets
            for symbol, column in zip(part.symbols, part.slopes.T):
                columns[symbol] = columns.get(symbol, 0.0) + column
        return _Affine(list(columns), np.reshape(list(columns.values()), (-1, size)).T, offsets)

    def _weighted(self, key: Key) -> list[str]:
        """One part of each neuron's net input."""
        weights, say = self.net.blocks[key], self.notation.say
        if key[0] == "b":
            return [self.notation.sum({}, each) for each in weights.ravel()]
        source, function = self.signals[key[0], key[2]], self.net.structure.connections[key].weightFcn
        if function == "dotprod":
            return self._sums(source.mapped(weights))
        if function == "normprod":
            [whole] = self._sums(source.mapped(np.ones((1, weights.shape[1]))))
            return [say("quotient", each, whole) for each in self._sums(source.mapped(weights))]
        if function != "dist":
            raise UnsupportedError(f"formula cannot write the function {function!r}; see genFunction")
        gaps = (self._sums(source._replace(offsets=source.offsets - centre[:, None])) for centre in weights)
        return [say("root", " + ".join(say("square", gap) for gap in each)) for each in gaps]

    def _transferred(self, transfer: str, sums: list[str]) -> list[str]:
        say = self.notation.say
        if transfer not in ("softmax", "radbasn"):
            return [say(transfer, each) for each in sums]
        powers = sums if transfer == "softmax" else [f"(-{say('square', each)})" for each in sums]
        # Differences, unlike exp(n) / sum(exp(n)), never give Inf / Inf.
        ratios = [[say("exp", f"{other} - {own}") for other in powers if other != own] for own in powers]
        return [say("netinv", " + ".join(["1", *each])) for each in ratios]


@builtin(outputs="several", returns="text")
def formula(net: Network, language: str = "matlab", *, digits: Any = None) -> Outputs:
    """[text, coefficients] = formula(net), formula(net, 'latex'), formula(net, 'python'): the net as equations.

    There is a line for each hidden neuron and for each output. All scaling is folded into the numbers, so the inputs
    and outputs are in their own units, and evaluating the text equals sim for inputs that are not NaN. They go by the
    names that the net has where the language allows those, and else by x1, x2 ... and y1, y2 ... Each may be a vector.

    Parameters
    ----------
    net : network
        With no delays.
    language : 'matlab', 'python' or 'latex', default 'matlab'
    'digits' : count, default all, or 5 in LaTeX
        Significant digits. Fewer change the result, most of all for an input that varies little beside its size.

    Returns
    -------
    text : text
    coefficients : struct of columns
        equation, term and coefficient, for every weighted sum. plot(coefficients) draws them.

    See Also
    --------
    genFunction, with_scaling, importance

    Examples
    --------
    >>> net = newff([[0, 1]], [1, 1], ["tansig", "purelin"])
    >>> print(formula(setwb(net, [-1, 2, 0.5, 3])))
    h1 = tanh(2*x1 - 1);
    y1 = 3*h1 + 0.5;
    """
    net, language = as_static_net(net, "formula"), as_choice(language, "the language", LANGUAGES)
    usual = _LATEX_DIGITS if language == "latex" else None
    notation = Notation(language, usual if digits is None else min(as_count(digits, "digits", 1), 17))
    writer = _Writer(net, notation)
    meanings = {symbol: name for symbol, name in writer.names.items() if writer.spelling(symbol) == symbol != name}
    return notation.document(writer.lines, meanings), Coefficients.from_rows(writer.coefficients)
