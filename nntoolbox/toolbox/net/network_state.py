"""What a network holds, apart from MATLAB's properties, which read and change it."""

from typing import Any

import numpy as np

from nntoolbox.engine.simulator import Simulator
from nntoolbox.errors import InvalidTypeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.eras import Era
from nntoolbox.toolbox.net.property_access import HasProperties
from nntoolbox.toolbox.net.settings import Settings
from nntoolbox.toolbox.net.structure import Key, Structure
from nntoolbox.values.arrays import Array

_set = object.__setattr__


class NetworkState(HasProperties):
    __slots__ = ("_blocks", "_simulator", "advice_given", "era", "initial", "settings", "structure", "weights")
    structure: Structure
    settings: Settings
    era: Era
    weights: Array  # In getwb's order. Replace it with `set_weights`.
    initial: dict[Key, Array]  # What `revert` goes back to.
    advice_given: set[str]  # Shared by a net's copies, so that a warning is not repeated.
    _blocks: dict[Key, Array] | None
    _simulator: Simulator | None

    def __init__(
        self,
        structure: Structure | None = None,
        settings: Settings | None = None,
        era: Era | None = None,
        weights: Array | None = None,
        initial: dict[Key, Array] | None = None,
    ) -> None:
        if not isinstance(structure, Structure):
            raise InvalidTypeError("Network is the class; make one with network(...) or a constructor such as fitnet")
        _set(self, "structure", structure)
        _set(self, "settings", settings)
        _set(self, "era", era)
        _set(self, "initial", initial or {})
        _set(self, "advice_given", set())
        self.set_weights(_zero_weights(structure) if weights is None else weights)

    def record(self) -> Settings:
        return self.settings

    def update(self, **changes: Any) -> None:
        _set(self, "settings", self.settings._replace(**changes))

    def path(self) -> str:
        return "net"

    def set_weights(self, weights: Array, blocks: dict[Key, Array] | None = None) -> None:
        """Take over a flat vector that nobody else holds."""
        _set(self, "weights", weights)
        _set(self, "_blocks", blocks)
        _set(self, "_simulator", None)

    def set_initial(self, initial: dict[Key, Array]) -> None:
        _set(self, "initial", initial)

    def restructure(self, structure: Structure) -> None:
        """Change the structure. A weight matrix keeps its values unless its shape changes."""
        old_blocks, weights = self.blocks, _zero_weights(structure)
        blocks = structure.blocks(weights)
        for key, block in blocks.items():
            if key in old_blocks and old_blocks[key].shape == block.shape:
                block[...] = old_blocks[key]
        _set(self, "structure", structure)
        self.set_weights(weights, blocks)

    @property
    def blocks(self) -> dict[Key, Array]:
        blocks = self._blocks
        if blocks is None:
            blocks = self.structure.blocks(self.weights)
            _set(self, "_blocks", blocks)
        return blocks

    @property
    def simulator(self) -> Simulator:
        simulator = self._simulator
        if simulator is None:
            structure = self.structure
            simulator = Simulator(structure.architecture, self.weights, structure.input_steps, structure.output_steps)
            _set(self, "_simulator", simulator)
        return simulator


def _zero_weights(structure: Structure) -> Array:
    count = structure.architecture.weight_count
    require_memory(3 * count, f"a network with {count:,} weights", "Use smaller layers.")
    return np.zeros(count)
