"""A network as a block diagram. Units are about half an inch, and signals run from left to right."""

from typing import Any

import numpy as np

from nntoolbox.plots.figures import new_figure
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.families.autoencoders import Autoencoder
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.network import as_network
from nntoolbox.toolbox.net.structure import Key, Structure
from nntoolbox.values.builtin import builtin

_PORT, _PROCESS, _LAYER, _PART, _DELAY = "#8fd18f", "#fff0b3", "#dbe9f7", "#ffffff", "#ffd9b3"
_ROW, _GAP, _LANE = 1.1, 1.0, 0.3
_INCHES, _WIDEST = 0.46, 30.0
Point = tuple[float, float]


def _delays_text(delays: tuple[int, ...]) -> str:
    is_run = len(delays) > 1 and delays[-1] - delays[0] == len(delays) - 1
    return f"{delays[0]}:{delays[-1]}" if is_run else ",".join(map(str, delays))


class _Diagram:
    def __init__(self, axes: Any, structure: Structure) -> None:
        self.axes, self.structure = axes, structure
        self.exits: dict[tuple[str, int], Point] = {}  # Where each input's and layer's signal leaves.
        self.entries: dict[Key, Point] = {}
        self.top = self.bottom = 0.0

    def write(self, x: float, y: float, words: str, size: float = 9, **look: Any) -> None:
        self.axes.text(x, y, words, size=size, parse_math=False, **{"ha": "center", "va": "center", **look})

    def box(
        self, x: float, y: float, width: float, height: float, color: str, words: str = "", size: float = 9
    ) -> None:
        """(x, y) is the middle of its left side."""
        xs, ys = x + np.array([0, 1, 1, 0]) * width, y + np.array([-0.5, -0.5, 0.5, 0.5]) * height
        self.axes.fill(xs, ys, facecolor=color, edgecolor="0.25", linewidth=0.8, zorder=0 if color == _LAYER else 2)
        self.write(x + width / 2, y, words, size)
        self.top, self.bottom = max(self.top, ys.max()), min(self.bottom, ys.min())

    def wire(self, *points: Point, color: str = "0.25", dashes: str = "-", head: bool = True) -> None:
        self.axes.plot(*zip(*points), color=color, linestyle=dashes, linewidth=1, zorder=1)
        if head:
            self.axes.fill(
                points[-1][0] - np.array([0, 0.2, 0.2]), points[-1][1] + np.array([0, 0.08, -0.08]), color=color
            )

    def port(self, x: float, y: float, port: Port) -> float:
        self.box(x, y, 1, 1, _PORT)
        self.write(x + 0.5, y + 0.85, port.name, weight="bold")
        self.write(x + 0.5, y - 0.85, str(port.size))
        return x + 1

    def processing(self, x: float, y: float, port: Port, is_reversed: bool) -> float:
        """The scaling that `sim` does unseen. Steps that change nothing are left out."""
        idle = [settings.get("no_change") for settings in port.processSettings] or [False] * len(port.processFcns)
        names = [name for name, is_idle in zip(port.processFcns, idle) if not is_idle]
        if not names:
            return x
        names = [*names[::-1], "(reversed)"] if is_reversed else names
        width = 0.4 + 0.15 * max(map(len, names))
        self.wire((x, y), (x + 0.5, y))
        self.box(x + 0.5, y, width, 0.35 + 0.3 * len(names), _PROCESS, "\n".join(names), 7.5)
        return x + 0.5 + width

    def layer(self, x: float, number: int) -> float:
        layer, connections = self.structure.layers[number], self.structure.connections
        keys = sorted(self.structure.keys[number], key=lambda key: (key[0] == "b", key[0] == "LW", key[2]))
        taps = {key: connections[key].delays for key in keys if key[0] != "b" and connections[key].delays != (0,)}
        lead = max((0.75 + 0.17 * len(_delays_text(each)) for each in taps.values()), default=0)
        height, joint = max(len(keys), 2) * _ROW + 0.2, x + lead + 2.1
        self.box(x, 0, lead + 4.2, height, _LAYER)
        for row, key in enumerate(keys):
            y, function = ((len(keys) - 1) / 2 - row) * _ROW, connections[key].weightFcn
            words = "b" if key[0] == "b" else "W" if function == "dotprod" else f"W\n{function}"
            self.box(x + lead + 0.3, y, 1, 0.8, _PART, words, 7 if "\n" in words else 10)
            self.wire((x + lead + 1.3, y), (joint, 0), head=False)
            if key[0] != "b":
                self.entries[key] = (x, y)
                self.wire((x, y), (x + lead + 0.3, y), head=False)
            if key in taps:
                self.box(x + 0.25, y, lead - 0.25, 0.8, _DELAY, f"delay\n{_delays_text(taps[key])}", 7)
        sign = "×" if layer.netInputFcn == "netprod" else "+"
        self.write(joint, 0, sign, 11, bbox={"boxstyle": "circle,pad=0.2", "facecolor": _PART, "edgecolor": "0.25"})
        self.wire((joint, 0), (joint + 2.1, 0), head=False)
        self.transfer(joint + 0.7, layer.transferFcn)
        self.write(x + lead / 2 + 2.1, height / 2 + 0.35, layer.name, weight="bold")
        self.write(x + lead / 2 + 2.1, -height / 2 - 0.35, str(layer.size))
        self.exits["LW", number] = (joint + 2.1, 0)
        return joint + 2.1

    @np.errstate(all="ignore")
    def transfer(self, x: float, name: str) -> None:
        self.box(x, 0, 1.1, 1.1, _PART)
        self.write(x + 0.55, -0.8, name, 7.5)
        net = np.linspace(-3, 3, 120)
        curve = TRANSFERS[name].output(np.array([net, 0 * net]))[0]  # A rival neuron gives softmax its shape.
        self.axes.plot([x + 0.1, x + 1], [0, 0], color="0.75", linewidth=0.6, zorder=3)
        self.axes.plot(x + 0.55 + 0.15 * net, 0.4 * curve / abs(curve).max(), color="#0050a0", zorder=3)

    def detour(self, start: Point, end: Point, is_back: bool, turn: int, **look: Any) -> None:
        """Skips go over the layers, and feedback under them."""
        if is_back:
            self.bottom -= _LANE
        else:
            self.top += _LANE
        y, out, into = self.bottom if is_back else self.top, start[0] + 0.2, end[0] - 0.35 - 0.12 * (turn % 3)
        self.wire(start, (out, start[1]), (out, y), (into, y), (into, end[1]), end, **look)

    def draw(self) -> float:
        """Returns the width."""
        structure, x, places = self.structure, 0.0, []
        for number, port in enumerate(structure.inputs):
            places.append(y := ((len(structure.inputs) - 1) / 2 - number) * 2.4)
            self.exits["IW", number] = (self.processing(self.port(0, y, port), y, port, False), y)
            x = max(x, self.exits["IW", number][0])
        for number in range(len(structure.layers)):
            x = self.layer(x + _GAP + 0.2, number)
        self.top, self.bottom, end = self.top + 0.6, self.bottom - 0.6, x
        for turn, (key, entry) in enumerate(self.entries.items()):
            kind, layer, source = key
            start, is_back = self.exits[kind, source], kind == "LW" and source >= layer
            if layer == (0 if kind == "IW" else source + 1):
                self.wire(start, (entry[0] - 0.8, start[1]), (entry[0] - 0.8, entry[1]), entry)
            else:
                self.detour(start, entry, is_back, turn, color="#c03020" if is_back else "0.25")
        for turn, layer in enumerate(reversed(structure.output_layers)):
            y, port, start = 2.4 * turn, structure.outputs[layer], self.exits["LW", layer]
            if layer == len(structure.layers) - 1:
                self.wire(start, (x + 0.5, 0), head=False)
            else:
                self.detour(start, (x + 0.9, y), False, 0, head=False)
            left = self.processing(x + (0.4 if layer == len(structure.layers) - 1 else 0.9), y, port, True)
            self.wire((left, y), (left + 0.5, y))
            right = self.port(left + 0.5, y, port)
            end = max(end, right)
            if port.feedback is not None:  # An open loop: targets stand in for this signal.
                self.detour((right, y), (0, places[port.feedback]), True, 0, color="#c03020", dashes=":")
        return end


@builtin(echoes=False, effects=["figures"])
def view(net: Any) -> Any:
    """view(net): a block diagram of a network.

    It opens beside the current figure, which stays current. Feedback is red, and dotted where the loop is open.

    Parameters
    ----------
    net : network

    Returns
    -------
    fig : figure

    Notes
    -----
    The diagram also shows the scaling that sim applies unseen.

    See Also
    --------
    plotwb, network

    Examples
    --------
    >>> fig = view(fitnet(3))
    """
    net = as_network(net.network() if isinstance(net, Autoencoder) else net, "view")
    figure = new_figure(f"{net.settings.name} (view)", aside=True)
    figure.set_layout_engine("none")
    diagram = _Diagram(figure.add_axes((0, 0, 1, 1)), net.structure)
    left, right, bottom, top = -1.0, diagram.draw() + 0.8, diagram.bottom - 0.7, diagram.top + 0.7
    shrink = min(1, _WIDEST / (_INCHES * max(right - left, top - bottom)))
    for words in diagram.axes.texts:
        words.set_fontsize(max(words.get_fontsize() * shrink, 1))
    diagram.axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    diagram.axes.set_axis_off()
    figure.set_size_inches(_INCHES * shrink * (right - left), _INCHES * shrink * (top - bottom))
    return figure
