"""Training loose matrices. Goals are sums of squared errors, and `tp` lists the parameters by position."""

from collections.abc import Callable, Mapping, Sequence
from math import isnan, nan
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.toolbox.catalog.function_table import LOOSE_MATRIX_FORMS
from nntoolbox.toolbox.families.linear import maxlinlr
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.pre1998.loose_weights import matrices_of, net_of
from nntoolbox.toolbox.session import current_session
from nntoolbox.toolbox.training.train import train
from nntoolbox.values.arrays import as_array
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import format_number

__all__ = ["trainbp", "trainbpa", "trainbpm", "trainbpx", "trainp", "trainwh"]

_SHARED = {"show": 25, "epochs": 100, "goal": 0.02}
_LONG = {**_SHARED, "epochs": 1000}
# The delta rule's step is lr times half the gradient of the summed squares.
_RATE_FACTOR = 2


def positional_parameters(tp: Any, defaults: Mapping[str, float]) -> dict[str, float]:
    """A short `tp`, or NaN in it, takes the defaults. Scripts pass one long `tp` to several functions."""
    given = as_array(tp, "tp").ravel().tolist()
    return {**defaults, **{name: value for name, value in zip(defaults, given) if not isnan(value)}}


def trained_matrices(function: str, net: Network, P: Any, T: Any, parameters: dict[str, float]) -> tuple[Any, ...]:
    """[W1, b1, ..., epochs, record], with the log."""
    net.performFcn = "sse"
    # trainbpm undoes a bad step as traingdx does, but keeps its rate.
    fixed = {name: value for name, value in (("min_grad", 0), ("lr_inc", 1), ("lr_dec", 1)) if name in net.trainParam}
    net.trainParam = {**fixed, **parameters, "show": nan}
    if "lr" in parameters:
        net.trainParam.lr = parameters["lr"] / _RATE_FACTOR
    net, tr = train(net, P, T, nargout=2)
    extras = {"mu": tr.mu} if "mu" in tr else {}
    if "lr_inc" in parameters:
        extras["lr"] = tr.lr * _RATE_FACTOR
    digits = current_session().exponent_digits or net.era.exponent_digits
    for epoch in range(tr.num_epochs + 1):
        if epoch in (0, tr.num_epochs) or (parameters["show"] and epoch % parameters["show"] == 0):
            fields = [
                f"{name} = {format_number(row[epoch], 'g', digits)}"
                for name, row in (extras | {"SSE": tr.perf}).items()
            ]
            print(f"{function.upper()}: {epoch}/{parameters['epochs']:g} epochs, {', '.join(fields)}.")
    if tr.perf[-1] > parameters["goal"]:
        print(f"\n{function.upper()}: Network error did not reach the error goal.")
        print("  Train for longer, or try other initial weights or more hidden neurons.\n")
    return *matrices_of(net), tr.num_epochs, np.vstack([tr.perf, extras["lr"]]) if "lr" in extras else tr.perf


def _train_layers(
    function: str, trainFcn: str, defaults: Mapping[str, float], arguments: Sequence[Any]
) -> tuple[Any, ...]:
    end = max((at + 1 for at, each in enumerate(arguments) if isinstance(each, str)), default=0)
    if len(arguments) - end not in (2, 3):
        raise InvalidTypeError(f"call {function}(W1, b1, 'f1', W2, b2, 'f2', P, T, tp)")
    net = net_of(function, arguments[:end])
    net.trainFcn = trainFcn
    P, T, *tp = arguments[end:]
    return trained_matrices(function, net, P, T, positional_parameters(tp, defaults))


def _named(name: str, trainFcn: str, summary: str, defaults: Mapping[str, float]) -> Callable[..., Any]:
    def function(*arguments: Any) -> tuple[Any, ...]:
        return _train_layers(name, trainFcn, defaults, arguments)

    values = " ".join(f"{value:g}" for value in defaults.values())
    doc = f"""[W1, b1, W2, b2, epochs, tr] = {name}(W1, b1, 'f1', W2, b2, 'f2', P, T, tp): {summary}

    There may be any number of layers. The goal is a sum of squared errors, and lr is that of learnbp.

    Parameters
    ----------
    W1, b1, f1 ... : two matrices and text
        Each layer's weights, biases and transfer function.
    P : R-by-Q matrix
        The inputs, one sample a column.
    T : S-by-Q matrix
        The targets.
    tp : [{" ".join(defaults)}], default [{values}]
        As the help of {trainFcn} explains them. A short tp, or NaN in it, takes the defaults.

    Returns
    -------
    W1, b1 ... : matrices
        The trained weights and biases.
    epochs : number
        How many were run.
    tr : matrix
        The sum of squared errors at each epoch, from 0, and under it the learning rate if that adapts.

    Notes
    -----
    The log is printed when training ends, and nothing is plotted.

    See Also
    --------
    initff, simuff, {trainFcn}

    Examples
    --------
    >>> [W, b] = {name}(0, 0, "purelin", [1, 2], [3, 5], [500, 500])
    {name.upper()}: 0/500 epochs, ...SSE = 34...
    """
    return builtin(named(function, name, doc), outputs="several")


_ADAPTIVE = {"lr": 0.01, "lr_inc": 1.05, "lr_dec": 0.7}
trainbp = _named("trainbp", "traingd", "backpropagation.", {**_SHARED, "lr": 0.01})
trainbpa = _named(
    "trainbpa", "traingda", "trainbp with an adaptive rate.", {**_SHARED, **_ADAPTIVE, "max_perf_inc": 1.04}
)
trainbpx = _named(
    "trainbpx", "traingdx", "trainbpa with momentum.", {**_LONG, **_ADAPTIVE, "mc": 0.9, "max_perf_inc": 1.04}
)
trainbpm = _named(
    "trainbpm", "traingdx", "trainbp with momentum.", {**_SHARED, "lr": 0.01, "mc": 0.9, "max_perf_inc": 1.04}
)
_LEVENBERG = {**_LONG, "min_grad": 1e-4, "mu": 0.001, "mu_inc": 10, "mu_dec": 0.1, "mu_max": 1e10}


def _loose_trainlm(*arguments: Any) -> tuple[Any, ...]:
    return _train_layers("trainlm", "trainlm", _LEVENBERG, arguments)


LOOSE_MATRIX_FORMS["trainlm"] = _loose_trainlm


@builtin(outputs="several")
def trainp(W: Any, b: Any, P: Any, T: Any, tp: Any = ()) -> tuple[Any, ...]:
    """[W, b, epochs, tr] = trainp(W, b, P, T, tp): train a perceptron layer until it makes no mistakes.

    Each epoch adds E * P' to W, for the errors E of all samples at once (Rosenblatt 1958).

    Parameters
    ----------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.
    P : R-by-Q matrix
        The inputs, one sample a column.
    T : S-by-Q matrix
        The targets, 0 or 1.
    tp : [show epochs], default [1 100]
        Epochs between lines of the log, and the most epochs. NaN takes the default.

    Returns
    -------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.
    epochs : number
        How many were run.
    tr : row
        The sum of squared errors at each epoch, from 0.

    Notes
    -----
    The log is printed when training ends, and nothing is plotted.

    See Also
    --------
    initp, simup, perceptron

    Examples
    --------
    >>> [W, b] = trainp(0, 0, [-1, 1], [0, 1])
    TRAINP: 0/100 epochs, SSE = 1...
    """
    net = net_of("trainp", (W, b, "hardlim"))
    net.trainFcn = "trainb"
    net.inputWeights[1, 1].learnFcn = net.biases[1].learnFcn = "learnp"
    return trained_matrices("trainp", net, P, T, positional_parameters(tp, {"show": 1, "epochs": 100}) | {"goal": 0})


@builtin(outputs="several")
def trainwh(W: Any, b: Any, P: Any, T: Any, tp: Any = ()) -> tuple[Any, ...]:
    """[W, b, epochs, tr] = trainwh(W, b, P, T, tp): train a linear layer by the Widrow-Hoff rule.

    Each epoch adds lr * E * P' to W, for the errors E (Widrow and Hoff 1960).

    Parameters
    ----------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.
    P : R-by-Q matrix
        The inputs, one sample a column.
    T : S-by-Q matrix
        The targets.
    tp : [show epochs goal lr], default [25 100 0.02 maxlinlr(P, 'bias')]
        Epochs between lines of the log, the most epochs, the sum of squared errors to reach, and the learning rate.
        NaN takes the default.

    Returns
    -------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.
    epochs : number
        How many were run.
    tr : row
        The sum of squared errors at each epoch, from 0.

    Notes
    -----
    The log is printed when training ends, and nothing is plotted.

    See Also
    --------
    initlin, simulin, solvelin, linearlayer

    Examples
    --------
    >>> [W, b] = trainwh(0, 0, [1, 2], [3, 5])
    TRAINWH: 0/100 epochs, SSE = 34...
    """
    defaults = {**_SHARED, "lr": maxlinlr(P, "bias")}
    return _train_layers("trainwh", "traingd", defaults, (W, b, "purelin", P, T, tp))
