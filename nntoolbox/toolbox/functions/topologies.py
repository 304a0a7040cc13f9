"""Topologies, link distances and the initialisers of maps and LVQ, called directly; and clustered data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine import maps
from nntoolbox.engine.processing import row_ranges
from nntoolbox.errors import InvalidIndexError, InvalidValueError, ShapeError
from nntoolbox.toolbox.catalog.function_table import LOOSE_MATRIX_FORMS
from nntoolbox.toolbox.catalog.map_layouts import TOPOLOGIES, distances_between
from nntoolbox.toolbox.catalog.parameters import FINITE_NOT_NEGATIVE
from nntoolbox.toolbox.functions.randomness import as_shape
from nntoolbox.toolbox.net.initialisation import own_weights
from nntoolbox.toolbox.net.network import as_network
from nntoolbox.toolbox.net.parts import as_dimensions
from nntoolbox.toolbox.net.property_access import braces
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, as_array, as_count, as_data
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.options import as_choice

__all__ = ["gridtop", "hextop", "initlvq", "initsompc", "linkdist", "nngenc", "randtop", "tritop"]


def _named_topology(name: str, summary: str) -> Callable[..., Array]:
    def function(*dimensions: Any) -> Array:
        sizes = [size for each in dimensions for size in as_array(each, "a dimension").ravel()]
        return TOPOLOGIES[name](as_dimensions(sizes, f"each dimension of {name}", 1))

    others = ", ".join(each for each in TOPOLOGIES if each != name)
    doc = f"""pos = {name}(d1, d2, ...) or {name}([d1 d2 ...]): the positions of a map's neurons {summary}

    Name it as the topologyFcn of a self-organizing map.

    Parameters
    ----------
    d1, d2, ... : whole numbers
        The number of neurons along each of N dimensions.

    Returns
    -------
    pos : N-by-(d1*d2*...) matrix
        A column for each neuron. The first dimension is counted through first.

    See Also
    --------
    {others}, linkdist, selforgmap

    Examples
    --------
    >>> {name}(2, 3).shape
    (2, 6)
    """
    return builtin(named(function, name, doc), effects=["random"] if name == "randtop" else [], returns="doubles")


gridtop = _named_topology("gridtop", "on a square grid.")
hextop = _named_topology("hextop", "on a hexagonal grid, with six neighbours.")
tritop = _named_topology("tritop", "on a triangular grid, with three neighbours.")
randtop = _named_topology("randtop", "on a randomly shaken grid.")


@builtin
def linkdist(pos: Any) -> Array:
    """D = linkdist(pos): the fewest steps, each of length 1 or less, between each two neurons.

    It is the usual distanceFcn of a self-organizing map.

    Parameters
    ----------
    pos : N-by-S matrix
        A column for each neuron's position, as from hextop.

    Returns
    -------
    D : S-by-S matrix

    See Also
    --------
    dist, mandist, boxdist, hextop

    Examples
    --------
    >>> linkdist(gridtop(2, 2))[0]
    array([0., 1., 1., 2.])
    """
    return distances_between(as_data(pos, "pos"), "linkdist")


def _initialised(function: str, request: Any, net: Any, kind: Any, i: Any, j: Any, *settings: Any) -> Array:
    as_choice(request, f"the request to {function}", ("initialize",))
    structure = as_network(net, function).structure
    key = as_choice(kind, "the kind of weight", ("IW", "LW")), as_count(i, "i", 1) - 1, as_count(j, "j", 1) - 1
    if key not in structure.connections:
        raise InvalidIndexError(braces(f"net.{key[0]}", key[1] + 1, key[2] + 1) + " is not connected")
    return own_weights(structure.with_connection(key, structure.connections[key]._replace(initFcn=function)), key)


@builtin
def initsompc(*arguments: Any) -> Array:
    """W = initsompc(X, dimensions, positions) or initsompc('initialize', net, 'IW', i, j): a map's first weights.

    It lays the map over the data, with its dimension i along principal axis i. It is the usual initFcn of a map's
    weights.

    Parameters
    ----------
    X : R-by-Q matrix
        Q samples, one in each column.
    dimensions : row of whole numbers
        The map's size along each of its dimensions.
    positions : matrix
        A column for each neuron's position, as from hextop.
    net, i, j : network and whole numbers
        The second form takes all of these from net.IW{i,j} of a configured net.

    Returns
    -------
    W : S-by-R matrix

    See Also
    --------
    selforgmap, midpoint

    Examples
    --------
    >>> initsompc([-1, 1], [3], gridtop(3)).ravel()
    array([-2.5,  0. ,  2.5])
    """
    if len(arguments) in (5, 6):
        return _initialised("initsompc", *arguments)
    if len(arguments) != 3:
        raise InvalidValueError("initsompc takes (X, dimensions, positions) or ('initialize', net, 'IW', i, j)")
    dimensions = as_dimensions(arguments[1], "each of the dimensions", 1)
    positions = as_data(arguments[2], "positions")
    if len(positions) != len(dimensions):
        raise ShapeError(f"positions needs a row for each of the {len(dimensions)} dimension(s), not {len(positions)}")
    return maps.spread_over(*maps.principal_frame(read_series(arguments[0], "X").stacked), positions)


@builtin(outputs="several")
def initlvq(request: Any, *more: Any) -> tuple[Array, ...]:
    """W = initlvq('initialize', net, 'LW', i, j): weights of 0 and 1 that share an LVQ net's prototypes among the
    classes.

    Each class gets as large a share as it has of the targets. It is the usual initFcn of lvqnet's second layer.

    Parameters
    ----------
    net : network
        A configured net.
    i, j : whole numbers
        The weights are those of net.LW{i,j}.

    Returns
    -------
    W : matrix
        A row for each class, and a column for each prototype.

    See Also
    --------
    lvqnet, lvqoutputs

    Examples
    --------
    >>> net = configure(lvqnet(3), [1, 2, 3], ind2vec([1, 2, 2]))
    >>> initlvq("initialize", net, "LW", 2, 1)
    array([[1., 0., 0.],
           [0., 1., 1.]])
    """
    if not isinstance(request, str):
        return LOOSE_MATRIX_FORMS["initlvq"](request, *more)
    net, kind, i, j, _ = padded("initlvq", more, [None] * 5)
    return (_initialised("initlvq", request, net, kind, i, j),)


@builtin(effects=["random"], returns="doubles")
def nngenc(X: Any, clusters: Any, points: Any = 1, deviation: Any = 1.0) -> Array:
    """P = nngenc(X, clusters, points, deviation): random samples that lie in clusters.

    The centres are uniform within the ranges X, and the samples are normal around them.

    Parameters
    ----------
    X : R-by-2 matrix
        The least and greatest value of each coordinate of a centre.
    clusters : whole number
    points : whole number, default 1
        The samples in each cluster.
    deviation : number, default 1
        Their standard deviation.

    Returns
    -------
    P : R-by-(clusters*points) matrix

    See Also
    --------
    competlayer, selforgmap

    Examples
    --------
    >>> nngenc([[0, 1], [0, 1]], 8, 10, 0.05).shape
    (2, 80)
    """
    low, high = np.hsplit(row_ranges(as_data(X, "X")), 2)
    clusters, points = as_count(clusters, "clusters", 1), as_count(points, "points", 1)
    rows, columns = as_shape([len(low), clusters * points])
    spread, stream = FINITE_NOT_NEGATIVE(deviation, "the deviation"), current_session().stream
    centres = low + (high - low) * stream.uniform(rows * clusters).reshape(clusters, rows).T
    return np.asarray(np.tile(centres, points) + spread * stream.normal(rows * columns).reshape(columns, rows).T)
