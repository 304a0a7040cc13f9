"""The statements that simulate a network, in the words of any language."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import ClassVar

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.processing import FlagUnknowns, KeepRows, Project, Rescale, Step
from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.structure import Key


class Program:
    """x, p, a and y are inputs, processed inputs, layers and outputs; xi, ai, xf and af are delay states.

    Columns are samples or, if the net has delays, time steps. A subclass gives the language: a format
    for each phrase, and the source of each helper function.
    """

    comment: ClassVar[str]
    keywords: ClassVar[Sequence[str]]
    phrases: ClassVar[Mapping[str, str]]
    helpers: ClassVar[Mapping[str, str]]
    first_index: ClassVar[int]
    runs_series: ClassVar[bool] = True  # Otherwise a call is one time step.

    def __init__(self, net: Network, name: str) -> None:
        structure = net.structure
        self.net, self.name = net, name
        self.is_dynamic = self.runs_series and structure.architecture.has_delays
        self.input_delays, self.layer_delays = structure.input_depth, structure.layer_depth
        self.inputs = [f"x{at + 1}" for at in range(len(structure.inputs))] or ["steps"]
        self.outputs = [f"y{at + 1}" for at in range(len(structure.outputs))]
        # Every input and layer has a state, and a caller needs those that some delay reads.
        sources = [("IW", at) for at in range(len(structure.inputs))]
        sources += [("LW", at) for at in range(len(structure.layers))]
        read = {(key[0], key[2]) for key, each in structure.connections.items() if any(each.delays)}
        names = {each: f"{'x' if each[0] == 'IW' else 'a'}i{each[1] + 1}" for each in sources if self.is_dynamic}
        self.states = list(names.values())
        self.needed_states = [state for source, state in names.items() if source in read]
        self.constants: dict[str, Array] = {}
        self.used: dict[str, str] = {}
        self.statements = list(self._statements())

    def text(self, matrix_only: bool) -> str:
        raise NotImplementedError

    def say(self, phrase: str, *words: object) -> str:
        return self.phrases[phrase].format(*words)

    def call(self, helper: str, *arguments: object) -> str:
        if helper not in self.helpers:
            raise UnsupportedError(f"genFunction cannot write the function {helper!r}")
        self.used[helper] = self.helpers[helper]
        return f"{helper}({', '.join(map(str, arguments))})"

    def finals(self, states: Sequence[str]) -> list[str]:
        return [state.replace("i", "f") for state in states]

    def require_free_name(self, code: str) -> None:
        """`code` is all but the function's own heading."""
        is_called = re.search(rf"(?<![\w.]){re.escape(self.name)}[(.]", code)
        if is_called or self.name in (*self.keywords, *self.constants):
            raise InvalidValueError(f"the function cannot be named {self.name!r}, since its code needs that name")

    def _constant(self, name: str, value: Array) -> str:
        self.constants[name] = value
        return name

    def _rows(self, positions: Sequence[int] | Array) -> str:
        return self.say("list", ", ".join(str(int(each) + self.first_index) for each in positions))

    def _set(self, name: str, value: str) -> str:
        return self.say("assign", name, value)

    def _statements(self) -> Iterator[str]:
        structure = self.net.structure
        for at, size in enumerate(structure.input_sizes, 1):
            yield self._set(f"x{at}", self.call("checked", f"x{at}", size))
        if structure.inputs:
            yield self._set("steps", self.say("columns", "x1"))
        for at, size in enumerate(structure.input_sizes, 1):
            if self.is_dynamic:
                state = self.call("initial_state", f"xi{at}", size, self.input_delays)
                yield self._set(f"x{at}", self.say("beside", state, f"x{at}"))
                yield self._set(f"xf{at}", self.say("after", f"x{at}", "steps"))
            yield self._set(f"p{at}", f"x{at}")
            yield from self._processing(f"p{at}", at)
        yield from self._time_loop() if self.is_dynamic else self._layers()
        for at, layer in enumerate(structure.output_layers, 1):
            signal = f"a{layer + 1}"
            yield self._set(f"y{at}", self.say("after", signal, self.layer_delays) if self.is_dynamic else signal)
            yield from self._restoring(f"y{at}", at)

    def _processing(self, signal: str, source: int) -> Iterator[str]:
        """Turns the variable `signal` from the units of an input, counted from 1, into the net's."""
        for number, step in enumerate(self.net.structure.input_steps[source - 1], 1):
            yield self._set(signal, self._applied(step, signal, f"x{source}_step{number}"))

    def _restoring(self, signal: str, output: int) -> Iterator[str]:
        for number, step in reversed(list(enumerate(self.net.structure.output_steps[output - 1], 1))):
            yield self._set(signal, self._reversed(step, signal, f"y{output}_step{number}"))

    def _time_loop(self) -> Iterator[str]:
        layers = list(enumerate(self.net.structure.layers, 1))
        for at, layer in layers:
            state = self.call("initial_state", f"ai{at}", layer.size, self.layer_delays)
            yield self._set(f"a{at}", self.say("beside", state, self.say("zeros", layer.size, "steps")))
        yield self.say("for")
        yield from (f"    {line}" for line in self._layers())
        yield self.say("end")
        for at, _ in layers:
            yield self._set(f"af{at}", self.say("after", f"a{at}", "steps"))

    def _layers(self) -> Iterator[str]:
        structure = self.net.structure
        for at in structure.architecture.order:
            layer, keys = structure.layers[at], structure.keys[at]
            if layer.netInputFcn not in self.phrases:
                raise UnsupportedError(f"genFunction cannot write the function {layer.netInputFcn!r}")
            terms = [self._weighted(key) for key in keys if key[0] != "b"]
            if not terms:
                identity = "zeros" if layer.netInputFcn == "netsum" else "ones"
                terms = [self.say(identity, layer.size, 1 if self.is_dynamic else "steps")]
            terms += [self._constant(f"b{at + 1}", self.net.blocks[key]) for key in keys if key[0] == "b"]
            value = reduce(lambda first, second: self.say(layer.netInputFcn, first, second), terms)
            target = self.say("column", f"a{at + 1}", self.layer_delays) if self.is_dynamic else f"a{at + 1}"
            yield self._set(target, value if layer.transferFcn == "purelin" else self.call(layer.transferFcn, value))

    def _weighted(self, key: Key) -> str:
        kind, layer, source = key
        connection = self.net.structure.connections[key]
        weights = self._constant(f"{kind}{layer + 1}_{source + 1}", self.net.blocks[key])
        signal = self._tapped(key, f"{'p' if kind == 'IW' else 'a'}{source + 1}")
        if connection.weightFcn == "dotprod":
            return self.say("product", weights, signal)
        return self.call(connection.weightFcn, weights, signal)

    def _tapped(self, key: Key, signal: str) -> str:
        if not self.is_dynamic:
            return signal
        longest = self.input_delays if key[0] == "IW" else self.layer_delays
        lags = ", ".join(str(longest - delay) for delay in self.net.structure.connections[key].delays)
        return self.call("taps", signal, "t", self.say("list", lags))

    def _rescaling(self, step: Rescale, name: str) -> tuple[str, str, str]:
        offset, gain = self._constant(f"{name}_offset", step.offset), self._constant(f"{name}_gain", step.gain)
        return offset, gain, repr(float(step.base))

    def _applied(self, step: Step, signal: str, name: str) -> str:
        if isinstance(step, Rescale):
            return self.call("rescale", signal, *self._rescaling(step, name))
        if isinstance(step, KeepRows):
            return self.say("rows", signal, self._rows(step.keep.tolist()))
        if isinstance(step, Project):
            return self.say("product", self._constant(f"{name}_transform", step.transform), signal)
        if isinstance(step, FlagUnknowns):
            means = self._constant(f"{name}_means", step.means)
            return self.call("flag_unknowns", signal, self._rows(step.flagged.tolist()), means)
        raise UnsupportedError(f"genFunction cannot write the processing step {type(step).__name__}")

    def _reversed(self, step: Step, signal: str, name: str) -> str:
        if isinstance(step, Rescale):
            return self.call("unscale", signal, *self._rescaling(step, name))
        if isinstance(step, KeepRows):
            filler = self._constant(f"{name}_constants", step.filler)
            return self.call("restore_rows", signal, self._rows(step.keep.tolist()), filler)
        if isinstance(step, Project):
            return self.say("product", self._constant(f"{name}_inverse", step.inverse), signal)
        if isinstance(step, FlagUnknowns):
            return self.call("restore_unknowns", signal, self._rows(np.sort(step.flagged).tolist()))
        raise UnsupportedError(f"genFunction cannot write the processing step {type(step).__name__}")


def number_rows(matrix: Array) -> list[str]:
    """Each row's numbers, with every bit."""
    return [", ".join(map(repr, row)) for row in matrix.tolist()]


def indented(lines: Sequence[str]) -> str:
    return "".join(f"    {line}\n" for line in lines if line)
