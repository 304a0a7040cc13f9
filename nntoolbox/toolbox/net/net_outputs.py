"""Running a network on data, for `sim`, `net(X)` and `train`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.dynamics.trajectory import Trajectory
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.engine.processing import reverse_steps
from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.net.named_data import matched
from nntoolbox.toolbox.net.network_state import NetworkState
from nntoolbox.toolbox.net.resources import RESOURCE_OPTIONS, check_resources, show_resources
from nntoolbox.toolbox.net.scoring import score
from nntoolbox.toolbox.net.states import States, final_states, read_inputs, sequences
from nntoolbox.toolbox.network_data import Series, read_series, require_same_length
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import split_options


def _unconfigured_results(net: NetworkState, X: Any) -> tuple[Any, ...]:
    """An output that has no size has no rows."""
    problem = "the net has no sizes yet: train it, or call net = configure(net, X, T)"
    if any(net.structure.output_sizes):
        raise InvalidValueError(problem)
    inputs = read_series(X, "X", for_fitting=False, may_be_empty=True)
    advise(f"the outputs are empty, because {problem}")
    Y = inputs._replace(is_flat=False).in_same_form(
        [np.empty((0, inputs.steps * inputs.samples)) for _ in net.structure.outputs]
    )
    return Y, Cell(shape=(len(net.structure.inputs), 0)), Cell(shape=(len(net.structure.layers), 0)), Y.copy(), np.nan


def _run(net: NetworkState, inputs: Series, states: States) -> tuple[list[Array], list[Array] | None]:
    """The outputs and, if the net has delays, each layer's history."""
    structure = net.structure
    if not inputs.samples:
        outputs, histories = [np.empty((size, 0)) for size in structure.output_sizes], None
    elif structure.architecture.has_delays:
        with single_threaded_blas:
            trajectory = Trajectory(structure.architecture, net.weights, sequences(structure, inputs, states))
        with np.errstate(all="ignore"):
            outputs = list(map(reverse_steps, structure.output_steps, map(trajectory.output, structure.output_layers)))
        histories = trajectory.histories
    else:
        columns = inputs.steps * inputs.samples
        require_memory(sum(structure.output_sizes) * columns, "sim's outputs", "Simulate fewer samples at once.")
        outputs, histories = net.simulator.outputs(inputs.signals, columns), None
    return outputs, histories


def simulate(net: NetworkState, arguments: Sequence[Any], options: Mapping[str, Any], nargout: int) -> tuple[Any, ...]:
    if nargout <= 1 and len(arguments) == 1 and not options and (simulator := net.simulator).takes(X := arguments[0]):
        return (simulator.outputs(arguments, X.shape[1])[0],)
    structure = net.structure
    Xi = Ai = T = shows_resources = None
    if len(arguments) != 1 or options:
        arguments, chosen = split_options("sim", arguments, options, RESOURCE_OPTIONS)
        if not arguments:
            raise InvalidTypeError("sim needs inputs: sim(net, X)")
        shows_resources = check_resources(chosen)
        Xi, Ai, T = padded("sim", arguments[1:], [None, None, None])
    if 0 in structure.input_sizes or 0 in structure.output_sizes:
        return _unconfigured_results(net, arguments[0])
    inputs, states = read_inputs(structure, arguments[0], Xi, Ai, may_be_empty=True, for_fitting=False)
    outputs, histories = _run(net, inputs, states)
    if shows_resources:
        show_resources()
    Y = inputs.in_same_form(outputs)
    if nargout <= 1:
        return (Y,)
    histories = histories or [np.empty((size, 0)) for size in structure.layer_sizes]
    results = (Y, *final_states(structure, inputs, states, histories, Xi, Ai))
    if nargout <= 3:
        return results
    if T is None:
        targets = inputs._replace(signals=[np.zeros(each.shape) for each in outputs])
    else:
        targets = read_series(matched(T, structure.output_ports, "T"), "T", structure.output_sizes, for_fitting=False)
    require_same_length(inputs, targets, ("X", "T"))
    with np.errstate(all="ignore"):
        errors = [t - y for t, y in zip(targets.signals, outputs)]
    y = targets._replace(signals=outputs).stacked
    performance = PERFORMANCES[net.settings.performFcn or "mse"]
    perf = score(performance, net.settings.performParam, targets.stacked, y, None, structure, net.weights)
    return *results, inputs.in_same_form(errors), perf
