"""Delay states: `Xi` and `Ai` on the way in, `Xf` and `Af` on the way out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.dynamics.sequences import Sequences
from nntoolbox.engine.processing import apply_steps
from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.runtime.advice import advise, spelled
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.net.named_data import matched
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.toolbox.network_data import Series, read_series
from nntoolbox.values.arrays import Array, as_array, as_counts, is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe


class States(NamedTuple):
    """The steps before the first, oldest first, by input and by layer number. Those not listed are zeros.

    Inputs are in original units, and layers in their own.
    """

    inputs: dict[int, Array]
    layers: dict[int, Array]


NO_STATES = States({}, {})


def read_inputs(
    structure: Structure,
    X: Any,
    Xi: Any,
    Ai: Any,
    what: str = "X",
    may_be_empty: bool = False,
    for_fitting: bool = True,
) -> tuple[Series, States]:
    """A net's inputs and initial states, checked against each other."""
    sizes = structure.input_sizes
    if sizes:
        inputs = read_series(
            matched(X, structure.inputs, what), what, sizes, for_fitting=for_fitting, may_be_empty=may_be_empty
        )
    else:
        inputs = _extent(X, Ai, structure)
    if not structure.architecture.has_delays:
        return inputs, NO_STATES
    states = read_states(structure, Xi, Ai, inputs.samples)
    if structure.inputs and not inputs.is_cell and inputs.samples > 1 and not (states.inputs or states.layers):
        advise(
            f"the net has delays and {what} is a matrix, so its columns are separate samples, not time steps; "
            f"for a time series, pass con2seq({what})"
        )
    return inputs, states


def read_states(structure: Structure, Xi: Any, Ai: Any, samples: int) -> States:
    return States(
        _read_side(Xi, "Xi", structure.input_sizes, structure.input_depth, samples),
        _read_side(Ai, "Ai", structure.layer_sizes, structure.layer_depth, samples),
    )


def filled_states(structure: Structure, states: States, samples: int) -> tuple[list[Array], list[Array]]:
    """The states of every input and of every layer."""
    return (
        _filled(states.inputs, "Xi", structure.input_sizes, structure.input_depth * samples),
        _filled(states.layers, "Ai", structure.layer_sizes, structure.layer_depth * samples),
    )


def input_histories(structure: Structure, inputs: Series, states: States) -> list[Array]:
    """Each input with its initial states in front."""
    before, _ = filled_states(structure, states, inputs.samples)
    return [np.concatenate(pair, axis=1) if pair[0].size else pair[1] for pair in zip(before, inputs.signals)]


@np.errstate(all="ignore")
def sequences(structure: Structure, inputs: Series, states: States) -> Sequences:
    """What the engine runs on. The net must be configured."""
    columns = (inputs.steps + structure.layer_depth) * inputs.samples
    rows = sum(structure.layer_sizes) + sum(structure.architecture.fan_ins)
    require_memory(
        2 * rows * columns, f"{inputs.steps:,} step(s) of {inputs.samples:,} sample(s)", "Use fewer at once."
    )
    processed = list(map(apply_steps, structure.input_steps, input_histories(structure, inputs, states)))
    _, layers = filled_states(structure, states, inputs.samples)
    return Sequences(processed, layers, inputs.steps, inputs.samples)


def final_states(
    structure: Structure, inputs: Series, states: States, layers: Sequence[Array], Xi: Any = None, Ai: Any = None
) -> tuple[Any, Any]:
    """Xf and Af, in the form of Xi and Ai, or else of X. `layers` has each layer's last outputs, or more."""
    input_form, layer_form = (
        inputs if is_empty(each) else inputs._replace(is_cell=isinstance(each, Cell)) for each in (Xi, Ai)
    )
    return (
        last_steps(input_histories(structure, inputs, states), structure.input_depth, input_form),
        last_steps(layers, structure.layer_depth, layer_form),
    )


def last_steps(histories: Sequence[Array], depth: int, form: Series) -> Any:
    last = [each[:, each.shape[1] - depth * form.samples :].copy() for each in histories]
    if form.is_cell or not depth:
        return form._replace(steps=depth).to_cell(last)
    return np.concatenate(last)


def _filled(given: dict[int, Array], what: str, sizes: Sequence[int], columns: int) -> list[Array]:
    require_memory(sum(sizes) * columns, what, "Check the delays.")
    for number, signal in given.items():
        if len(signal) != sizes[number]:
            raise ShapeError(
                f"the elements in row {number + 1} of {what} need {sizes[number]} row(s), not {len(signal)}"
            )
    return [given[number] if number in given else np.zeros((size, columns)) for number, size in enumerate(sizes)]


def _read_side(value: Any, what: str, sizes: Sequence[int], depth: int, samples: int) -> dict[int, Array]:
    if is_empty(value):
        return {}
    if not depth or (isinstance(value, Cell) and value.shape != (len(sizes), depth)):
        raise ShapeError(
            f"{what} must be a {len(sizes)}x{depth} cell for this net's delays, not {describe(value)}; "
            "preparets makes states that fit"
        )
    if isinstance(value, Cell):
        numbers = [number for number, row in enumerate(value.array) if not all(map(is_empty, row))]
        if not numbers:
            return {}
        series = read_series(Cell.wrap(value.array[numbers]), what, [sizes[number] for number in numbers])
    else:
        numbers, series = list(range(len(sizes))), read_series(value, what, sizes)
    if series.steps * series.samples != depth * samples:
        raise ShapeError(f"{what} is {series.size_text}, but {depth} step(s) of {samples} sample(s) are expected")
    return dict(zip(numbers, series.signals))


def _counts_in(X: Any) -> tuple[tuple[int, ...], bool]:
    """Those of Q and TS that X gives, and whether the last of them is TS."""
    if is_empty(X):
        columns = X.shape[-1] if isinstance(X, Cell | np.ndarray) else 0
        return (columns,) if columns else (), isinstance(X, Cell | dict)
    numbers = [as_array(each, "X") for each in (X if isinstance(X, Cell) else [X])]
    if sum(each.size for each in numbers) > 2:
        extent = spelled(matlab="{Q TS}", python="Cell([Q, TS])")
        raise InvalidValueError(f"the net has no inputs; give {extent} to run Q samples for TS steps")
    counts = tuple(count for each in numbers for count in as_counts(each, "each of {Q TS}", 1))
    return counts, isinstance(X, Cell) or len(counts) == 2


def _extent(X: Any, Ai: Any, structure: Structure) -> Series:
    """A net with no inputs is told how long to run: by {Q TS}, {TS}, cell(0, TS), cell(1, TS), Q or zeros(0, Q)."""
    if isinstance(X, set | frozenset):
        raise InvalidTypeError("a Python set has no order; write MATLAB's {Q TS} as Cell([Q, TS])")
    if isinstance(X, Cell) and len(X) and all(map(is_empty, X)):
        X = Cell([], (0, X.shape[-1]))
    if isinstance(X, Cell) and X.shape[0] == 1 and len(X) > 2:
        advise("the net has no inputs, so the values in X are not used; X only says how many steps to run")
        return read_series(X, "X")._replace(signals=[])
    counts, is_cell = _counts_in(X)
    steps = counts[-1] if is_cell and counts else 1
    samples = counts[0] if len(counts) > is_cell else samples_in(Ai, structure.layer_sizes, structure.layer_depth)
    return Series([], steps, samples or 1, is_cell or isinstance(Ai, Cell))


def samples_in(states: Any, sizes: Sequence[int], depth: int) -> int:
    """How many samples some delay states are for; 0 if they do not say."""
    if isinstance(states, Cell):
        pieces = ((piece, size) for row, size in zip(states.array, sizes) for piece in row if not is_empty(piece))
        return next((read_series(piece, "a delay state", [size]).samples for piece, size in pieces), 0)
    return 0 if is_empty(states) or not depth else read_series(states, "the delay states", sizes).samples // depth
