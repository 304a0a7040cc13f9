"""Warnings for the mistakes that MATLAB lets pass in silence. The training itself is unchanged."""

from collections.abc import Iterator

import numpy as np

from nntoolbox.engine.processing import row_ranges
from nntoolbox.errors import near_miss
from nntoolbox.runtime.advice import advise, spelled
from nntoolbox.toolbox.catalog.divisions import DIVISIONS, RATIOS
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.catalog.parameters import CHECKS
from nntoolbox.toolbox.catalog.performances import perform_defaults
from nntoolbox.toolbox.catalog.trainers import train_defaults
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.training.data import Data, Subset
from nntoolbox.toolbox.training.learning_rules import has_targets

_FEW_SAMPLES = 20
_REACH_MARGIN = 0.05  # Noise that strays just outside the range is not worth a warning.


def advise_once(net: Network, message: str) -> None:
    if message not in net.advice_given:
        net.advice_given.add(message)
        advise(message)


def advise_on(net: Network, data: Data, sets: list[Subset]) -> None:
    for check in (
        _unused_parameters(net),
        _samples(net, data, sets),
        _reach(net, data),
        _dead_layers(net),
        _classes(net, data),
    ):
        for message in check:
            advise_once(net, message)


def _unused_parameters(net: Network) -> Iterator[str]:
    """Only slips of the pen. Scripts set lr under trainlm, or the like, all the time, and lose nothing by it."""
    settings = net.settings
    divide_names = DIVISIONS[settings.divideFcn].parameter_names if settings.divideFcn else ()
    for group, function, given, used in (
        ("trainParam", settings.trainFcn, settings.trainParam, train_defaults(settings.trainFcn, net.era)),
        ("divideParam", settings.divideFcn, settings.divideParam, divide_names),
        ("performParam", settings.performFcn, settings.performParam, perform_defaults(settings.performFcn)),
    ):
        for name in given:
            if name not in used and name not in CHECKS and (hint := near_miss(name, used)):
                yield f"{function} does not use {group}.{name}, so it has no effect.{hint}"
    if divide_names == RATIOS and "trainInd" in settings.divideParam:
        yield f"{settings.divideFcn} does not use divideParam.trainInd; first set net.divideFcn = 'divideind'"


def _samples(net: Network, data: Data, sets: list[Subset]) -> Iterator[str]:
    rows = sum(map(len, data.inputs.signals))
    if data.inputs.samples == data.inputs.steps == 1 and 1 < rows == len(data.targets.stacked):
        transposed = spelled(matlab="X' and T'", python="X.T and T.T")
        yield f"X and T are {rows}x1: one sample of {rows} features. Samples are columns, so you may mean {transposed}"
    sizes = [len(each.indices) for each in sets]
    function = net.settings.divideFcn
    if sizes[0] < sum(sizes) < _FEW_SAMPLES and DIVISIONS[function].parameter_names == RATIOS:
        yield (
            f"{function} split only {sum(sizes)} samples {'/'.join(map(str, sizes))} into training, validation "
            "and test sets; to train on all of them, set net.divideFcn = ''"
        )


def _reach(net: Network, data: Data) -> Iterator[str]:
    structure = net.structure
    if not has_targets(data):
        return
    for layer, steps, t in zip(structure.output_layers, structure.output_steps, data.targets.signals):
        name = structure.layers[layer].transferFcn
        low, high = TRANSFERS[name].output_range
        if (low, high) == (-np.inf, np.inf):
            continue
        ranges = structure.outputs[layer].processedRange if steps else row_ranges(t)
        if ranges is None or not ((ranges < low - _REACH_MARGIN) | (ranges > high + _REACH_MARGIN)).any():
            continue
        cause = f"{', '.join(structure.outputs[layer].processFcns)} maps the targets to" if steps else "T spans"
        output = spelled(matlab=f"outputs{{{layer + 1}}}", python=f"outputs[{layer + 1}]")
        fix = f"set net.{output}.processFcns = {spelled(matlab='{}', python='[]')}" if steps else "scale T"
        yield (
            f"{cause} [{np.nanmin(ranges):g}, {np.nanmax(ranges):g}], but a {name} output reaches only "
            f"[{low:g}, {high:g}], so some targets cannot be met; use a purelin output, or {fix}"
        )


def _classes(net: Network, data: Data) -> Iterator[str]:
    first = net.structure.connections.get(("IW", 0, 0))
    if not (first and first.learnFcn.startswith("learnlv") and ("LW", 1, 0) in net.blocks and has_targets(data)):
        return
    t, owned = data.targets.signals[-1], net.blocks["LW", 1, 0].any(axis=1)
    if len(t) == 1 or (t > 1).any():
        yield "LVQ needs a row of T for each class, with a 1 in each sample's row; use ind2vec(T)"
    elif len(t) == np.size(owned) and len(lost := np.flatnonzero((t > 0).any(axis=1) & ~owned)):
        yield f"class {lost[0] + 1} is too rare to get a competitive neuron, so it is never chosen; use more neurons"


def _dead_layers(net: Network) -> Iterator[str]:
    if np.count_nonzero(net.weights) == len(net.weights):
        return
    for number, keys in enumerate(net.structure.keys):
        has_weights = any(net.blocks[key].size for key in keys if key[0] != "b")
        is_blank = has_weights and not any(net.blocks[key].any() for key in keys)
        if (
            is_blank
            and net.structure.layers[number].transferFcn != "compet"
            and number not in net.structure.outputs
            and net.structure.layers[number].size > 1
        ):
            yield f"layer {number + 1}'s weights are all 0, as after a change of size; call net = init(net) first"
