"""How a layer's neurons are arranged (`topologyFcn`), and how far apart that puts them (`distanceFcn`)."""

from collections.abc import Callable

from nntoolbox.engine import distances, maps
from nntoolbox.engine.array_types import Array
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.function_table import Table
from nntoolbox.toolbox.session import current_session

TOPOLOGIES: Table[Callable[[tuple[int, ...]], Array]] = Table(
    "topology function",
    gridtop=maps.grid,
    hextop=maps.hexagons,
    randtop=lambda dimensions: maps.scattered(dimensions, current_session().stream),
    tritop=maps.triangles,
)
DISTANCES: Table[Callable[[Array], Array]] = Table(
    "distance function",
    linkdist=maps.link_distances,
    dist=lambda positions: distances.euclidean(positions.T, positions),
    mandist=lambda positions: distances.manhattan(positions.T, positions),
    boxdist=lambda positions: distances.box(positions.T, positions),
)


def distances_between(positions: Array, function: str) -> Array:
    count = positions.shape[1]
    require_memory(3 * count**2, f"the distances between {count:,} neurons", "Use a smaller map.")
    return DISTANCES[function](positions)
