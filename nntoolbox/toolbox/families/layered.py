"""What the backpropagation constructors share: a stack of layers, and their three call forms."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.processing import row_ranges
from nntoolbox.errors import InvalidTypeError, InvalidValueError, TooLargeError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.catalog.divisions import DIVISIONS, divide_defaults
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.catalog.learning import ADAPT_FUNCTIONS, LEARNING_RULES, learn_defaults
from nntoolbox.toolbox.catalog.performances import PERFORMANCES, perform_defaults
from nntoolbox.toolbox.catalog.processes import PROCESSES
from nntoolbox.toolbox.catalog.trainers import TRAINERS, train_defaults
from nntoolbox.toolbox.eras import CLASSIC, LATEST, Era
from nntoolbox.toolbox.net.configuration import fitted_structure
from nntoolbox.toolbox.net.initialisation import initialise
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded
from nntoolbox.toolbox.net.named_data import labelled_pair
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import as_size
from nntoolbox.toolbox.net.settings import Settings
from nntoolbox.toolbox.net.structure import Connection, Key, Layer, Structure
from nntoolbox.toolbox.net.wiring import MOST_PARTS
from nntoolbox.toolbox.network_data import length_mismatch, read_series
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import as_names, holds_names, padded
from nntoolbox.values.arrays import as_array, as_counts, is_empty
from nntoolbox.values.cell import Cell

SCALING = ("removeconstantrows", "mapminmax")
_OLD_PLOTS = ("plotperform", "plottrainstate", "plotregression")


class Draft(NamedTuple):
    """A network before its weights are drawn, so that a constructor can still rewire it."""

    structure: Structure
    settings: Settings
    era: Era

    def initialised(self) -> Network:
        return initialise(Network(*self))


def stack(layers: Sequence[Layer], source: Port, output: Port, learnFcn: Any, cascade: bool) -> Structure:
    """Each layer feeds the next. In a cascade the input and every earlier layer feed it too."""
    name = LEARNING_RULES.name(learnFcn)
    keys: list[Key] = []
    for number in range(len(layers)):
        keys.append(("b", number, 0))
        if cascade or number == 0:
            keys.append(("IW", number, 0))
        keys += [("LW", number, earlier) for earlier in range(0 if cascade else max(number - 1, 0), number)]
    connections = dict.fromkeys(keys, Connection(name, learn_defaults(name)))
    return Structure((source,), tuple(layers), {len(layers) - 1: output}, connections)


def settings_for(era: Era, trainFcn: Any, performFcn: Any, divideFcn: Any, **others: Any) -> Settings:
    """Settings with each named function's default parameters."""
    trainer, division = TRAINERS.optional_name(trainFcn), DIVISIONS.optional_name(divideFcn)
    performance = PERFORMANCES.optional_name(performFcn)
    return Settings(
        adaptFcn=era.adapt_function,
        adaptParam=ADAPT_FUNCTIONS[era.adapt_function],
        trainFcn=trainer,
        trainParam=train_defaults(trainer, era),
        performFcn=performance,
        performParam=perform_defaults(performance),
        divideFcn=division,
        divideParam=divide_defaults(division, era),
        **others,
    )


def processed_port(name: str, functions: Any) -> Port:
    return Port(name).with_processing(tuple(map(PROCESSES.name, as_names(functions, "the processing functions"))))


def modern_draft(name: str, hiddenSizes: Any, trainFcn: Any, plots: tuple[str, ...], cascade: bool = False) -> Draft:
    """The form of R2010b on: hidden sizes alone, with scaling and a split, configured later."""
    era = current_session().era or LATEST
    sizes = (*_layer_sizes(hiddenSizes), 0)
    layers = _layers(sizes, ("tansig",) * (len(sizes) - 1) + ("purelin",), _layer_names(len(sizes), ""))
    structure = stack(layers, processed_port("Input", SCALING), processed_port("Output", SCALING), "learngdm", cascade)
    plots = ("plotperform", "plottrainstate", "ploterrhist", *plots)
    return Draft(structure, settings_for(era, trainFcn, "mse", "dividerand", name=name, plotFcns=plots), era)


def old_draft(
    function: str, first: Any, second: Any, more: Sequence[Any], trainFcn: str = "trainlm", cascade: bool = False
) -> Draft:
    """Either form of `newff`: (PR, sizes, TF, BTF, BLF, PF) or (P, T, hidden sizes, TF, BTF, BLF, PF, ...)."""
    if takes_ranges(first, second, more):
        return draft_from_ranges(function, first, second, more, trainFcn, cascade)
    return draft_from_data(function, first, second, more, trainFcn, cascade)


def takes_ranges(first: Any, second: Any, more: Sequence[Any]) -> bool:
    """Whether these are the classic (PR, sizes, TF, ...), and not (P, T, sizes, ...)."""
    if more and not is_empty(more[0]):
        return holds_names(more[0])
    if isinstance(first, Cell) or isinstance(second, Cell) or (more and isinstance(more[0], np.ndarray)):
        return False
    if len(more) > 1 and isinstance(more[1], Cell | list | tuple | set):
        return False
    sizes = as_array(second, "the second argument")
    is_row_of_sizes = sizes.size in (*sizes.shape[-1:], 1) and bool(((sizes >= 1) & (np.floor(sizes) == sizes)).all())
    return as_array(first, "the first argument").shape[-1:] == (2,) and is_row_of_sizes


def draft_from_ranges(
    function: str, PR: Any, S: Any, more: Sequence[Any], trainFcn: str, cascade: bool = False
) -> Draft:
    TF, BTF, BLF, PF = padded(function, more, [(), trainFcn, "learngdm", "mse"])
    era = current_session().era or CLASSIC
    # Scripts also pass the samples themselves in place of their ranges.
    ranges, sizes = row_ranges(read_series(PR, "PR", [0], for_fitting=False).stacked), _layer_sizes(S)
    if not sizes:
        raise InvalidValueError(f"{function}(PR, S) needs at least one layer size")
    layers = _layers(sizes, _transfers(TF, len(sizes), "tansig"), ("Layer",) * len(sizes))
    anything = unbounded(sizes[-1])
    source, output = (Port("Input", ranges, processedRange=ranges), Port("Output", anything, processedRange=anything))
    settings = settings_for(era, BTF, PF, "", plotFcns=_OLD_PLOTS)
    return Draft(stack(layers, source, output, BLF, cascade), settings, era)


def draft_from_data(function: str, P: Any, T: Any, more: Sequence[Any], trainFcn: str, cascade: bool = False) -> Draft:
    S, TF, BTF, BLF, PF = padded(function, more[:5], [(), (), trainFcn, "learngdm", "mse"])
    if len(more) > 8:
        raise InvalidTypeError(f"{function} takes at most 10 arguments, not {len(more) + 2}")
    # For these three, empty means none.
    defaults = [("fixunknowns", *SCALING), SCALING, "dividerand"]
    IPF, OPF, DDF = list(more[5:]) + defaults[len(more[5:]) :]
    era = current_session().era or LATEST
    (P, input_names), (T, target_names) = labelled_pair(P, T)
    inputs, targets = read_series(P, "P", [0]), read_series(T, "T", [0])
    has_ranges = 2 in (inputs.samples, targets.samples)
    if not has_ranges and (mismatch := length_mismatch(inputs, targets, ("P", "T"))):
        advise(f"{mismatch} {function} takes only their ranges, but train will refuse them")
    x, t = inputs.stacked.copy(), targets.stacked.copy()
    sizes = (*_layer_sizes(S), 0)
    layers = _layers(sizes, _transfers(TF, len(sizes), "purelin"), _layer_names(len(sizes), " Layer"))
    source = processed_port("Input", IPF)._replace(example=x, names=input_names)
    output = processed_port("Output", OPF)._replace(example=t, names=target_names)
    structure = fitted_structure(stack(layers, source, output, BLF, cascade), {0: x}, {0: t}, era.drops_idle_processing)
    return Draft(structure, settings_for(era, BTF, PF, DDF, plotFcns=_OLD_PLOTS), era)


def _layer_sizes(value: Any) -> tuple[int, ...]:
    sizes = as_counts(value, "each layer size", 1)
    if len(sizes) >= MOST_PARTS:
        raise TooLargeError(f"a net can have at most {MOST_PARTS} layers, but {len(sizes)} sizes were given")
    return tuple(as_size(size, "a layer size") for size in sizes)


def _transfers(given: Any, count: int, last: str) -> tuple[str, ...]:
    """MATLAB ignores names beyond the last layer, whatever they are."""
    names = tuple(map(TRANSFERS.name, as_names(given, "the list of transfer functions")[:count]))
    defaults = ("tansig",) * (count - 1) + (last,)
    return names + defaults[len(names) :]


def _layer_names(count: int, suffix: str) -> tuple[str, ...]:
    hidden = [f"Hidden{suffix}" if count == 2 else f"Hidden{suffix} {number}" for number in range(1, count)]
    return (*hidden, f"Output{suffix}")


def _layers(sizes: Sequence[int], transfers: Sequence[str], names: Sequence[str]) -> list[Layer]:
    return [Layer(name, (size,), transfer, initFcn="initnw") for name, size, transfer in zip(names, sizes, transfers)]
