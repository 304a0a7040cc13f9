"""The network object."""

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.engine.simulation import Simulator
from nntoolbox.errors import InvalidTypeError, PropertyError, require_memory
from nntoolbox.toolbox.catalog.divisions import DIVISIONS, INDICES, RATIOS, divide_defaults
from nntoolbox.toolbox.catalog.learning import ADAPT_FUNCTIONS
from nntoolbox.toolbox.catalog.parameters import POSITIVE, updated
from nntoolbox.toolbox.catalog.performances import PERFORMANCES, perform_defaults
from nntoolbox.toolbox.catalog.trainers import TRAINERS, train_defaults
from nntoolbox.toolbox.eras import Era
from nntoolbox.toolbox.net import wiring
from nntoolbox.toolbox.net.live import NetworkCell
from nntoolbox.toolbox.net.parts import BiasView, LayerView, WeightView
from nntoolbox.toolbox.net.port_views import InputView, OutputView
from nntoolbox.toolbox.net.property_access import (
    Field,
    HasProperties,
    Part,
    Property,
    function_fields,
    text_field,
    userdata_field,
)
from nntoolbox.toolbox.net.settings import DERIVATIVE_FUNCTIONS, DIVIDE_MODES, PLOT_PARAMETERS, Settings
from nntoolbox.toolbox.net.structure import Key, Structure
from nntoolbox.toolbox.net.summary import summary
from nntoolbox.toolbox.net.weight_cells import WeightCell, assign_grid, weight_grid
from nntoolbox.values.arguments import as_name, as_names
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.nargout import multiple_outputs
from nntoolbox.values.options import as_choice

if TYPE_CHECKING:
    from nntoolbox.toolbox.net.hints import DivideParam, TrainParam

_set = object.__setattr__


def _mask(kind: str) -> Property:
    return Property(
        lambda net: wiring.mask(net.structure, kind),
        lambda net, value, what: net.restructure(wiring.with_mask(net.structure, kind, value, what)),
    )


def _weights(kind: str) -> Part:
    return Part(lambda net: WeightCell(net, kind), lambda net, value, what: assign_grid(net, kind, value, what))


def _connections(kind: str) -> Part:
    view = BiasView if kind == "b" else WeightView

    def read(net: "Network") -> Cell:
        views = {key: view(net, key) for key in net.structure.connections}
        return NetworkCell(weight_grid(net.structure, kind, views))

    return Part(read)


def _column(net: "Network", view: type[InputView | LayerView], count: int) -> Cell:
    return NetworkCell(Cell([view(net, number) for number in range(count)], (count, 1)))


def _outputs(net: "Network") -> Cell:
    outputs = Cell(shape=(1, len(net.structure.layers)))
    for layer in net.structure.outputs:
        outputs[layer + 1] = OutputView(net, layer)
    return NetworkCell(outputs)


def _only(parts: list[Any], name: str) -> Any:
    if len(parts) != 1:
        raise PropertyError(f"net.{name} needs exactly one {name}, and there are {len(parts)}; use net.{name}s[i]")
    return parts[0]


def _initial_weights(net: "Network") -> dict[str, Cell]:
    return {kind: weight_grid(net.structure, kind, net.initial) for kind in ("IW", "LW", "b")}


@builtin
class Network(HasProperties):
    """A neural network, with MATLAB's properties. Constructors such as `feedforwardnet` make one.

    `net(X)` simulates it, `print(net)` shows it and `net.copy()` is MATLAB's assignment.

    >>> net = newff([[0, 1]], [3, 1])
    >>> net.trainParam.epochs = 50
    >>> net.IW[1, 1].shape
    (3, 1)
    """

    __slots__ = ("_blocks", "_simulator", "advice_given", "era", "initial", "settings", "structure", "weights")
    structure: Structure
    settings: Settings
    era: Era
    weights: Array  # In getwb's order. Replace it with `set_weights`.
    initial: dict[Key, Array]  # What `revert` goes back to.
    advice_given: set[str]  # Shared by a net's copies, so that a warning is not repeated.
    _blocks: dict[Key, Array] | None
    _simulator: Simulator | None
    divideParam: "DivideParam"
    trainParam: "TrainParam"

    name = text_field()
    efficiency = Field(lambda value, what: updated({}, value, what))
    userdata = userdata_field("network")
    numInputs = Property(
        lambda net: len(net.structure.inputs),
        lambda net, value, what: net.restructure(wiring.with_input_count(net.structure, value, what, net.era)),
    )
    numLayers = Property(
        lambda net: len(net.structure.layers),
        lambda net, value, what: net.restructure(wiring.with_layer_count(net.structure, value, what, net.era)),
    )
    numOutputs = Property(lambda net: len(net.structure.outputs))
    numInputDelays = Property(lambda net: net.structure.input_depth)
    numLayerDelays = Property(lambda net: net.structure.layer_depth)
    numFeedbackDelays = Property(lambda net: max((p.feedbackDelay for p in net.structure.output_ports), default=0))
    numWeightElements = Property(lambda net: len(net.weights))
    sampleTime = Field(POSITIVE)

    biasConnect = _mask("b")
    inputConnect = _mask("IW")
    layerConnect = _mask("LW")
    outputConnect = Property(
        lambda net: wiring.output_mask(net.structure),
        lambda net, value, what: net.restructure(wiring.with_output_mask(net.structure, value, what)),
    )
    # Classic nets listed their targets apart. Every output has one.
    targetConnect = Property(
        lambda net: wiring.output_mask(net.structure),
        lambda net, value, what: net.restructure(wiring.with_targets(net.structure, value, what)),
    )
    numTargets = Property(lambda net: len(net.structure.outputs))

    input = Part(lambda net: _only(list(net.inputs), "input"))
    output = Part(lambda net: _only([OutputView(net, layer) for layer in net.structure.outputs], "output"))
    inputs = Part(lambda net: _column(net, InputView, len(net.structure.inputs)))
    layers = Part(lambda net: _column(net, LayerView, len(net.structure.layers)))
    outputs = Part(_outputs)
    biases = _connections("b")
    inputWeights = _connections("IW")
    layerWeights = _connections("LW")

    adaptFcn, adaptParam = function_fields(
        "adapt", ADAPT_FUNCTIONS, lambda net, name: dict(ADAPT_FUNCTIONS[name]) if name else {}
    )
    derivFcn = Field(lambda value, what: as_choice(as_name(value, what), what, DERIVATIVE_FUNCTIONS))
    divideFcn, divideParam = function_fields(
        "divide", DIVISIONS, lambda net, name: divide_defaults(name, net.era), lambda: RATIOS + INDICES
    )
    divideMode = Field(lambda value, what: as_choice(value, what, DIVIDE_MODES))
    initFcn = Field(lambda value, what: as_choice(as_name(value, what), what, ("initlay", "")))
    initParam = Property(lambda net: {})
    performFcn, performParam = function_fields(
        "perform",
        PERFORMANCES,
        lambda net, name: perform_defaults(name),
        lambda: {name for each in PERFORMANCES.values() for name in each.parameters},
    )
    plotFcns = Field(as_names)
    plotParams = Property(lambda net: tuple(PLOT_PARAMETERS.get(name, {}) for name in net.settings.plotFcns))
    trainFcn, trainParam = function_fields("train", TRAINERS, lambda net, name: train_defaults(name, net.era))

    IW = _weights("IW")
    LW = _weights("LW")
    b = _weights("b")
    revert = Property(_initial_weights)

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

    def with_weights(self, weights: Array) -> "Network":
        """A copy that takes over a flat vector that nobody else holds."""
        net = Network(self.structure, self.settings, self.era, weights, self.initial)
        _set(net, "advice_given", self.advice_given)
        return net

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

    def copy(self) -> "Network":
        """MATLAB's assignment: an independent network."""
        return self.with_weights(self.weights.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> "Network":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.structure, self.settings, self.era, self.weights, self.initial)

    @multiple_outputs
    def __call__(self, *arguments: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
        """net(X) and [Y, Xf, Af] = net(X, Xi, Ai): the same as `sim`."""
        return simulation.simulate(self, arguments, options, nargout)

    def __repr__(self) -> str:
        return summary(self)


def _zero_weights(structure: Structure) -> Array:
    count = structure.architecture.weight_count
    require_memory(3 * count, f"a network with {count:,} weights", "Use smaller layers.")
    return np.zeros(count)


def as_network(value: Any, function: str) -> Network:
    if not isinstance(value, Network):
        hint = " It looks like [net, tr]: unpack it." if isinstance(value, tuple) else ""
        raise InvalidTypeError(f"the first argument of {function} must be a network, not {describe(value)}.{hint}")
    return value


# Imported last, because simulation needs the class above.
from nntoolbox.toolbox.net import simulation  # noqa: E402

__all__ = ["Network"]
