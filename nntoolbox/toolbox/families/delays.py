"""Adding delays and loops to a stack of layers, for the constructors of every era."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.toolbox.families.layered import Draft
from nntoolbox.toolbox.net.parts import as_delays
from nntoolbox.toolbox.net.structure import Connection, Key
from nntoolbox.values.cell import Cell


def _with_delays(draft: Draft, key: Key, delays: Any) -> Draft:
    connection = draft.structure.connections[key]._replace(delays=as_delays(delays, "the delays"))
    return draft._replace(structure=draft.structure.with_connection(key, connection))


def with_input_delays(draft: Draft, delays: Any) -> Draft:
    return _with_delays(draft, ("IW", 0, 0), delays)


def with_distributed_delays(draft: Draft, delays: Any) -> Draft:
    """`delays` has a row of delays for each layer, or is one row for all."""
    count = len(draft.structure.layers)
    is_nested = isinstance(delays, Cell) or (isinstance(delays, list | tuple) and any(map(np.ndim, delays)))
    rows = list(delays) if is_nested else [delays] * count
    if len(rows) != count:
        raise ShapeError(f"the net has {count} layers, so it needs {count} rows of delays, not {len(rows)}")
    for layer, row in enumerate(rows):
        draft = _with_delays(draft, ("LW", layer, layer - 1) if layer else ("IW", 0, 0), row)
    return draft


def with_loop(draft: Draft, layer: int, source: int, loop: Connection) -> Draft:
    if 0 in loop.delays:
        raise InvalidValueError(f"feedback delays must be 1 or more, not {list(loop.delays)}")
    return draft._replace(structure=draft.structure.with_connection(("LW", layer, source), loop))


def with_self_loops(draft: Draft, loop: Connection) -> Draft:
    """Each hidden layer feeds itself."""
    for layer in range(len(draft.structure.layers) - 1):
        draft = with_loop(draft, layer, layer, loop)
    return draft
