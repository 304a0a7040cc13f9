"""Topologies, link distances and the initialisers of maps and LVQ, called directly; and clustered data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine import maps
from nntoolbox.errors import InvalidIndexError, InvalidValueError, ShapeError
from nntoolbox.toolbox.catalog.map_layouts import TOPOLOGIES, distances_between
from nntoolbox.toolbox.catalog.parameters import FINITE_NOT_NEGATIVE
from nntoolbox.toolbox.families.rule_drafts import old_input
from nntoolbox.toolbox.functions.randomness import as_shape
from nntoolbox.toolbox.net.initialisation import own_weights
from nntoolbox.toolbox.net.network import as_network
from nntoolbox.toolbox.net.parts import as_dimensions
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import Array, as_array, as_count, as_data
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.options import as_choice

__all__ = ["gridtop", "hextop", "initlvq", "initsompc", "linkdist", "nngenc", "randtop", "tritop"]


def _named_topology(name: str, summary: str) -> Callable[..., Array]:
    def function(*dimensions: Any) -> Array:
        sizes = [size for each in dimensions for size in as_array(each, "a dimension").ravel()]
        return TOPOLOGIES[name](as_dimensions(sizes, f"each dimension of {name}", 1))

    doc = f"""{name}(d1, d2, ...) or {name}([d1, d2, ...]): a column for each neuron's position {summary}

    >>> {name}(2, 3).shape
    (2, 6)
    """
    return builtin(named(function, name, doc))


gridtop = _named_topology("gridtop", "on a square grid.")
hextop = _named_topology("hextop", "on a hexagonal grid, with six neighbours.")
tritop = _named_topology("tritop", "on a triangular grid, with three neighbours.")
randtop = _named_topology("randtop", "on a randomly shaken grid.")


@builtin
def linkdist(pos: Any) -> Array:
    """linkdist(pos): the fewest steps of length 1 or less between each two columns of `pos`.

    >>> linkdist(gridtop(2, 2))[0]
    array([0., 1., 1., 2.])
    """
    return distances_between(as_data(pos, "pos"), "linkdist")


def _initialised(function: str, request: Any, net: Any, kind: Any, i: Any, j: Any, *settings: Any) -> Array:
    as_choice(request, f"the request to {function}", ("initialize",))
    structure = as_network(net, function).structure
    key = as_choice(kind, "the kind of weight", ("IW", "LW")), as_count(i, "i", 1) - 1, as_count(j, "j", 1) - 1
    if key not in structure.connections:
        raise InvalidIndexError(f"net.{key[0]}[{key[1] + 1}, {key[2] + 1}] is not connected")
    return own_weights(structure.with_connection(key, structure.connections[key]._replace(initFcn=function)), key)


@builtin
def initsompc(*arguments: Any) -> Array:
    """initsompc(X, dimensions, positions): weights that lay a map over the principal components of X.

    Also initsompc('initialize', net, 'IW', i, j). Usually the `initFcn` of a map's weights.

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
    return maps.spread_over(*maps.principal_frame(read_series(arguments[0], "X").stacked), positions, dimensions)


@builtin
def initlvq(request: Any, net: Any, kind: Any, i: Any, j: Any, settings: Any = None) -> Array:
    """initlvq('initialize', net, 'LW', i, j): 0/1 weights that share the prototypes among the classes.

    Usually the `initFcn` of an `lvqnet`'s second layer.

    >>> initlvq("initialize", configure(lvqnet(3), [1, 2, 3], ind2vec([1, 2, 2])), "LW", 2, 1)
    array([[1., 0., 0.],
           [0., 1., 1.]])
    """
    return _initialised("initlvq", request, net, kind, i, j)


@builtin
def nngenc(X: Any, clusters: Any, points: Any = 1, deviation: Any = 1.0) -> Array:
    """nngenc(X, clusters, points, deviation): normal clusters whose centres are uniform within the ranges X.

    >>> nngenc([[0, 1], [0, 1]], 8, 10, 0.05).shape
    (2, 80)
    """
    low, high = np.hsplit(old_input(X).port.range, 2)
    clusters, points = as_count(clusters, "clusters", 1), as_count(points, "points", 1)
    rows, columns = as_shape([len(low), clusters * points])
    spread, stream = FINITE_NOT_NEGATIVE(deviation, "the deviation"), current_session().stream
    centres = low + (high - low) * stream.uniform(rows * clusters).reshape(clusters, rows).T
    return np.asarray(np.tile(centres, points) + spread * stream.normal(rows * columns).reshape(columns, rows).T)
