"""What the constructors of rule-based networks share."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.processing import row_ranges
from nntoolbox.toolbox.catalog.learning import LEARNING_RULES
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.eras import CLASSIC, LATEST, Era
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded
from nntoolbox.toolbox.net.named_data import labelled_pair
from nntoolbox.toolbox.net.parts import as_size
from nntoolbox.toolbox.net.structure import Connection, Layer, Structure
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, as_count


class OldInput(NamedTuple):
    """The first argument of a `new...` constructor: ranges, which mark the classic form, or samples."""

    samples: Array
    port: Port
    era: Era


def old_input(P: Any, may_be_ranges: bool = True) -> OldInput:
    (P, names), _ = labelled_pair(P, None)
    x = read_series(P, "P", [0]).stacked
    are_ranges = may_be_ranges and x.shape[1] == 2 and bool((x[:, 0] <= x[:, 1]).all())
    ranges = row_ranges(x)
    era = current_session().era or (CLASSIC if are_ranges else LATEST)
    return OldInput(x, Port("Input", ranges, processedRange=ranges, names=names), era)


def neuron_count(value: Any, what: str) -> int:
    return as_size(as_count(value, what, 1), what)


def or_defaults(constructor: Callable[..., Any], *arguments: Any) -> list[Any]:
    """A constructor's arguments, with its default in place of each []."""
    return padded(constructor.__name__, arguments, inspect.unwrap(constructor).__defaults__)


def learning(learnFcn: Any, initFcn: str, weightFcn: str = "dotprod", **parameters: Any) -> Connection:
    name = LEARNING_RULES.name(learnFcn)
    return Connection(name, updated(LEARNING_RULES[name].parameters, parameters, name), initFcn, weightFcn=weightFcn)


def free_output(size: int) -> Port:
    anything = unbounded(size)
    return Port("Output", anything, processedRange=anything)


def single_layer(source: Port, layer: Layer, weight: Connection, bias: Connection | None = None) -> Structure:
    connections = {("IW", 0, 0): weight} | ({("b", 0, 0): bias} if bias else {})
    return Structure((source,), (layer,), {0: free_output(layer.size)}, connections)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number) or (
        isinstance(value, np.ndarray | list) and np.array(value, object).size == 1
    )
