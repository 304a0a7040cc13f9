"""Competitive layers, maps and LVQ as loose matrices. An epoch here presents one sample, drawn at random."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from nntoolbox.engine import distances, maps
from nntoolbox.engine.array_types import Array
from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.runtime.state import current_runtime
from nntoolbox.toolbox.catalog.function_table import LOOSE_MATRIX_FORMS
from nntoolbox.toolbox.catalog.map_layouts import TOPOLOGIES, distances_between
from nntoolbox.toolbox.functions.process_functions import minmax
from nntoolbox.toolbox.net.parts import as_dimensions, as_size
from nntoolbox.toolbox.pre1998.trainbp import positional_parameters
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import as_count, as_data, as_matrix, as_number
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import size_text

__all__ = ["initc", "initsm", "nbdist", "nbgrid", "nbman", "simuc", "simulvq", "simusm", "trainlvq", "trainsm"]

_DEFAULTS = {"show": 25, "epochs": 100, "lr": 0.01}
_LAST_RATE = 0.01  # The share of a map's first learning rate that is left at the end.


def _midpoints(name: str, kind: str, trainer: str) -> Callable[..., Any]:
    def function(P: Any, S: Any) -> Array:
        return np.tile(minmax(as_data(P, "P")).mean(axis=1), (as_size(as_count(S, "S", 1), "S"), 1))

    doc = f"""W = {name}(P, S): initial weights for {kind}, all in the middle of the inputs' ranges.

    Parameters
    ----------
    P : R-by-Q matrix
        Samples, or their ranges.
    S : whole number
        How many neurons there are.

    Returns
    -------
    W : S-by-R matrix

    See Also
    --------
    {trainer}, midpoint

    Examples
    --------
    >>> {name}([[0, 4], [1, 2]], 1)
    array([[2. , 1.5]])
    """
    return builtin(named(function, name, doc), returns="doubles")


initc = _midpoints("initc", "a competitive layer", "trainc, simuc")
initsm = _midpoints("initsm", "a self-organising map", "trainsm, simusm")


def _neighbourhood(name: str, distance: str, meaning: str, corner: str) -> Callable[..., Any]:
    def function(*sizes: Any) -> Array:
        dimensions = as_dimensions([as_count(each, "each size", 1) for each in sizes], "the sizes", 1)
        return distances_between(TOPOLOGIES["gridtop"](dimensions), distance)

    doc = f"""M = {name}(d1, d2, ...): {meaning} between each two neurons of a grid.

    Parameters
    ----------
    d1, d2, ... : whole numbers
        The grid's sides.

    Returns
    -------
    M : S-by-S matrix

    See Also
    --------
    trainsm, simusm, gridtop, {distance}

    Examples
    --------
    >>> print({name}(2, 2)[0, 3].round(2))
    {corner}
    """
    return builtin(named(function, name, doc), returns="doubles")


nbdist = _neighbourhood("nbdist", "dist", "the straight distance", "1.41")
nbgrid = _neighbourhood("nbgrid", "boxdist", "the number of steps, diagonal ones too,", "1.0")
nbman = _neighbourhood("nbman", "mandist", "the number of steps along the axes", "2.0")


def _prototypes(W: Any, P: Any) -> tuple[Array, Array]:
    weights = as_data(W, "W")
    return weights.copy(), as_data(P, "P", weights.shape[1])


def _sized(value: Any, shape: tuple[int, int], what: str) -> Array:
    matrix = as_matrix(value, what)
    if matrix.shape != shape:
        raise ShapeError(f"{what} must be {size_text(shape)}, not {size_text(matrix.shape)}")
    return matrix


def _presentations(function: str, W: Array, P: Array, tp: Mapping[str, float]) -> Iterator[tuple[float, int, int]]:
    """The share of the run that is done, a sample, and the neuron that is now nearest to it. It prints the log."""
    epochs = int(min(as_count(tp["epochs"], "the number of epochs"), current_runtime().most_iterations))
    stream = current_session().stream
    print(f"{function.upper()}: 0/{epochs} epochs.")
    for epoch in range(1, epochs + 1):
        sample = int(stream.uniform(1).item() * P.shape[1])
        if not np.isnan(P[:, sample]).any():
            yield (epoch - 1) / epochs, sample, int(np.square(W - P[:, sample]).sum(axis=1).argmin())
        if epoch == epochs or (tp["show"] and epoch % tp["show"] == 0):
            print(f"{function.upper()}: {epoch}/{epochs} epochs.")


@builtin(returns="doubles")
def simuc(P: Any, W: Any, b: Any = 0.0) -> Array:
    """A = simuc(P, W, b): the output of a competitive layer, 1 for the nearest neuron and 0 for the others.

    trainc(W, P, [show epochs lr]) trains such a layer.

    Parameters
    ----------
    P : R-by-Q matrix
    W : S-by-R matrix
    b : S-by-1 matrix, default 0
        It is taken off each neuron's distance.

    Returns
    -------
    A : S-by-Q matrix

    See Also
    --------
    initc, trainc, competlayer

    Examples
    --------
    >>> vec2ind(simuc([0.9, 0.2], [[0], [1]]))
    array([2., 1.])
    """
    W, P = _prototypes(W, P)
    winners = (distances.euclidean(W, P) - as_matrix(b, "b").reshape(-1, 1)).argmin(axis=0)
    return np.asarray(np.arange(len(W))[:, None] == winners, float)


def _loose_trainc(W: Any, P: Any, tp: Any = ()) -> tuple[Array]:
    (W, P), parameters = _prototypes(W, P), positional_parameters(tp, _DEFAULTS)
    for _, sample, winner in _presentations("trainc", W, P, parameters):
        W[winner] += parameters["lr"] * (P[:, sample] - W[winner])
    return (W,)


@builtin(returns="doubles")
def simusm(P: Any, W: Any, M: Any, n: Any = 1.0) -> Array:
    """A = simusm(P, W, M, n): the output of a map, 1 for the nearest neuron and 0.5 for its neighbours.

    Parameters
    ----------
    P : R-by-Q matrix
    W : S-by-R matrix
    M : S-by-S matrix
        The distances between the neurons, as from nbman.
    n : number, default 1
        The greatest distance between neighbours.

    Returns
    -------
    A : S-by-Q matrix

    See Also
    --------
    initsm, trainsm, nbman

    Examples
    --------
    >>> simusm(0.1, [[0], [1], [2]], nbman(3)).T
    array([[1. , 0.5, 0. ]])
    """
    winners = simuc(P, W)
    is_near = _sized(M, (len(winners), len(winners)), "M") <= as_number(n, "n")
    return np.asarray((winners + is_near @ winners) / 2)


@builtin(returns="doubles", effects=["random"])
def trainsm(W: Any, M: Any, P: Any, tp: Any = ()) -> Array:
    """W = trainsm(W, M, P, tp): train a self-organising map by Kohonen's rule.

    Each epoch presents one sample. The neighbourhood shrinks from the whole map to 1, and the rate to a hundredth.

    Parameters
    ----------
    W : S-by-R matrix
    M : S-by-S matrix
        The distances between the neurons, as from nbman.
    P : R-by-Q matrix
    tp : [show epochs lr], default [25 100 1]

    Returns
    -------
    W : S-by-R matrix

    Notes
    -----
    MATLAB's own schedule is not published, so the weights differ from its. Nothing is plotted.

    See Also
    --------
    initsm, simusm, plotsm, selforgmap

    Examples
    --------
    >>> W = trainsm(initsm([0, 1], 3), nbman(3), rand(1, 20), [100, 100])
    TRAINSM: 0/100 epochs.
    TRAINSM: 100/100 epochs.
    """
    (W, P), parameters = _prototypes(W, P), positional_parameters(tp, {**_DEFAULTS, "lr": 1.0})
    M = _sized(M, (len(W), len(W)), "M")
    widest = max(M.max(), 1.0)
    for done, sample, winner in _presentations("trainsm", W, P, parameters):
        shares = 0.5 * (M[:, winner] <= max(widest ** (1 - 2 * done), 1.0))
        shares[winner] = 1.0
        W += parameters["lr"] * _LAST_RATE**done * shares[:, None] * (P[:, sample] - W)
    return np.asarray(W)


def _loose_initlvq(P: Any, S1: Any, T: Any = None) -> tuple[Array, Array]:
    if T is None:
        raise InvalidTypeError("call initlvq(P, S1, T), with the targets or the number of classes")
    targets, W1 = as_data(T, "T"), initc(P, S1)
    counts = np.ones(as_count(T, "the number of classes", 1)) if targets.size == 1 else targets.sum(axis=1)
    return W1, maps.class_blocks(counts, len(W1))


@builtin(outputs="several")
def simulvq(P: Any, W1: Any, W2: Any, *, nargout: int = 1) -> tuple[Array, ...]:
    """A2 = simulvq(P, W1, W2) or [A1, A2] = simulvq(P, W1, W2): the output of an LVQ network.

    [W1, W2] = initlvq(P, S1, T) gives its initial weights.

    Parameters
    ----------
    P : R-by-Q matrix
    W1, W2 : S1-by-R and classes-by-S1 matrices
        The prototypes, and the class of each.

    Returns
    -------
    A1, A2 : matrices
        A 1 for the nearest prototype, and for its class.

    See Also
    --------
    initlvq, trainlvq, lvqnet

    Examples
    --------
    >>> vec2ind(simulvq([0.9, 0.2], [[0], [1]], [[0, 1], [1, 0]]))
    array([1., 2.])
    """
    A1 = simuc(P, W1)
    A2 = _sized(W2, (len(as_matrix(W2, "W2")), len(A1)), "W2") @ A1
    return (A1, A2) if nargout > 1 else (A2,)


@builtin(outputs="several", effects=["random"])
def trainlvq(W1: Any, W2: Any, P: Any, T: Any, tp: Any = ()) -> tuple[Array, Array]:
    """[W1, W2] = trainlvq(W1, W2, P, T, tp): train an LVQ network.

    Each epoch presents one sample. The nearest prototype moves toward it if their classes agree, and otherwise away.

    Parameters
    ----------
    W1, W2 : S1-by-R and classes-by-S1 matrices
    P, T : R-by-Q and classes-by-Q matrices
    tp : [show epochs lr], default [25 100 0.01]

    Returns
    -------
    W1, W2 : matrices
        W2 is as it was.

    See Also
    --------
    initlvq, simulvq, learnlv1

    Examples
    --------
    >>> [W1, W2] = initlvq([0, 1], 2, 2)
    >>> [W1, W2] = trainlvq(W1, W2, [0, 1], ind2vec([1, 2]), [100, 100])
    TRAINLVQ: 0/100 epochs.
    TRAINLVQ: 100/100 epochs.
    """
    (W1, P), parameters = _prototypes(W1, P), positional_parameters(tp, _DEFAULTS)
    classes = len(as_matrix(W2, "W2"))
    W2, T = _sized(W2, (classes, len(W1)), "W2"), _sized(T, (classes, P.shape[1]), "T")
    for _, sample, winner in _presentations("trainlvq", W1, P, parameters):
        sign = 1 if W2[:, winner] @ T[:, sample] > 0 else -1
        W1[winner] += sign * parameters["lr"] * (P[:, sample] - W1[winner])
    return W1, W2.copy()


LOOSE_MATRIX_FORMS.update(trainc=_loose_trainc, initlvq=_loose_initlvq)
