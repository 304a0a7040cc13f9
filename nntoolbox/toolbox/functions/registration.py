"""Adding your own training, transfer and performance functions."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate, Stop
from nntoolbox.engine.losses import Loss
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm
from nntoolbox.engine.transfers import Transfer
from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.toolbox.catalog.function_table import Table
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.catalog.parameters import updated
from nntoolbox.toolbox.catalog.performances import PERFORMANCES, Performance
from nntoolbox.toolbox.catalog.trainers import TRAINERS, Trainer
from nntoolbox.toolbox.net.parts import as_ranges
from nntoolbox.values.arrays import as_array
from nntoolbox.values.builtin import builtin
from nntoolbox.values.struct import Struct

__all__ = ["register_performance", "register_trainer", "register_transfer"]

# Each registration as a call, by kind and name, so that a worker process can repeat it.
REGISTRATIONS: dict[tuple[str, str], tuple[Callable[..., None], tuple[Any, ...], dict[str, Any]]] = {}


def _claim(table: Table[Any], name: Any, *functions: Any) -> tuple[str, str]:
    if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
        raise InvalidValueError(f"the name of a {table.kind} must be a word of letters and digits, not {name!r}")
    if name in list(table) and (table.kind, name) not in REGISTRATIONS:
        raise InvalidValueError(f"{name} is a built-in {table.kind}; choose another name")
    if not all(map(callable, functions)):
        raise InvalidTypeError(f"{name} must be registered with Python functions")
    return table.kind, name


@builtin(effects=["calls"])
def register_transfer(
    name: str,
    function: Callable[[Array], Any],
    derivative: Callable[[Array, Array], Any],
    output_range: Any = (-inf, inf),
    active_range: Any = (-inf, inf),
) -> None:
    """register_transfer(name, function, derivative, output_range, active_range): add a transfer function of your own.

    It works element by element, and any layer can then name it.

    Parameters
    ----------
    name : text
    function, derivative : functions
        function(n) gives the output a, and derivative(n, a) its slope.
    output_range : row of two numbers, default [-Inf Inf]
        The least and the greatest output.
    active_range : row of two numbers, default [-Inf Inf]
        The net inputs over which it bends. A finite range lets initnw spread the neurons.

    Notes
    -----
    MATLAB has no such function; there one copies and edits the files of a built-in one.

    See Also
    --------
    register_performance, register_trainer, tansig

    Examples
    --------
    >>> register_transfer("sine", np.sin, lambda n, a: np.cos(n), (-1, 1), (-2, 2))
    >>> newff([[0, 1]], [3, 1], ["sine", "purelin"]).layers[1].transferFcn
    'sine'
    """
    key = _claim(TRANSFERS, name, function, derivative)
    outputs, active = (as_ranges(each, "a range")[0].tolist() for each in (output_range, active_range))
    TRANSFERS[name] = Transfer(
        lambda net, out: np.copyto(out, function(net)),
        lambda net, output, out: np.copyto(out, derivative(net, output)),
        (outputs[0], outputs[1]),
        (active[0], active[1]),
        needs_net=True,
    )
    REGISTRATIONS[key] = register_transfer, (name, function, derivative, output_range, active_range), {}


@builtin(effects=["calls"])
def register_performance(
    name: str, loss: Callable[[Array, Array], Any], derivative: Callable[[Array, Array], Any]
) -> None:
    """register_performance(name, loss, derivative): add a performance function of your own, the mean of a loss.

    Parameters
    ----------
    name : text
    loss, derivative : functions
        loss(t, y) works element by element, and derivative(t, y) is its slope with respect to y.

    Notes
    -----
    MATLAB has no such function; there one copies and edits the files of a built-in one.

    See Also
    --------
    register_transfer, register_trainer, perform

    Examples
    --------
    >>> register_performance("quartic", lambda t, y: (t - y) ** 4, lambda t, y: -4 * (t - y) ** 3)
    >>> net = feedforwardnet(3, "trainscg")
    >>> net.performFcn = "quartic"
    >>> perform(net, [0, 0], [0, 2])
    8.0
    """
    key = _claim(PERFORMANCES, name, loss, derivative)

    def total(outputs: Array, targets: Array, weights: Array | None, seed: Array) -> float:
        values, slopes = loss(targets, outputs), derivative(targets, outputs)
        if weights is not None:  # An unknown target has weight 0, and a stand-in value that the loss may dislike.
            values, slopes = (np.where(weights == 0, 0.0, each * weights) for each in (values, slopes))
        seed[...] = slopes
        return float(np.sum(values))

    PERFORMANCES[name] = Performance(Loss(total, 1.0, 0), True)
    REGISTRATIONS[key] = register_performance, (name, loss, derivative), {}


class _UserObjective:
    """Copies what it is given, so that a user's trainer may change its vector in place."""

    def __init__(self, objective: Objective) -> None:
        self._objective = objective

    def value(self, weights: Any) -> float:
        return self._objective.value(np.array(weights, float).ravel())

    def gradient(self, weights: Any) -> Array:
        return self._objective.gradient(np.array(weights, float).ravel())


@builtin(effects=["calls"])
def register_trainer(name: str, epochs: Callable[[Any, Array, Struct], Iterable[Any]], /, **defaults: Any) -> None:
    """register_trainer(name, epochs, parameter=value, ...): add a training function of your own.

    Stopping, validation, the record tr and the log are done for it.

    Parameters
    ----------
    name : text
    epochs : Python generator
        epochs(objective, w, parameters) yields the weight vector after each epoch. It may call objective.value(w) and
        objective.gradient(w).
    parameter=value : any
        The fields that it adds to net.trainParam, with their defaults.

    Notes
    -----
    MATLAB has no such function; there one copies and edits the file of a built-in one.

    See Also
    --------
    register_transfer, register_performance, train

    Examples
    --------
    >>> def sign_descent(objective, w, parameters):
    ...     while True:
    ...         w -= parameters.lr * np.sign(objective.gradient(w))
    ...         yield w
    >>> register_trainer("trainsign", sign_descent, lr=0.01)
    >>> feedforwardnet(3, "trainsign").trainParam.lr
    0.01
    """
    key = _claim(TRAINERS, name, epochs)
    parameters = updated({}, Struct(**defaults), name)

    def optimiser(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
        later = iter(
            epochs(_UserObjective(objective), weights.copy(), Struct({key: options[key] for key in parameters}))
        )
        while True:
            value, gradient = objective.value_and_gradient(weights)
            iterate = Iterate(weights, value, norm(gradient))
            yield iterate
            if (given := next(later, None)) is None:
                yield iterate._replace(stop=Stop.USER)
                return
            weights = as_array(given, f"what {name} yields").flatten()
            if weights.shape != gradient.shape:
                raise ShapeError(f"{name} must yield {len(gradient)} weights, not {len(weights)}")

    TRAINERS[name] = Trainer(optimiser, parameters)
    REGISTRATIONS[key] = register_trainer, (name, epochs), defaults
