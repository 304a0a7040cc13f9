"""The network object."""

from collections.abc import Callable
from types import MethodType
from typing import TYPE_CHECKING, Any

from nntoolbox.errors import InvalidTypeError, PropertyError, ShapeError
from nntoolbox.toolbox.catalog.divisions import DIVISIONS, divide_defaults
from nntoolbox.toolbox.catalog.learning import ADAPT_FUNCTIONS
from nntoolbox.toolbox.catalog.parameters import POSITIVE, updated
from nntoolbox.toolbox.catalog.performances import PERFORMANCES, perform_defaults
from nntoolbox.toolbox.catalog.trainers import TRAINERS, train_defaults
from nntoolbox.toolbox.net import wiring
from nntoolbox.toolbox.net.live import NetworkCell, parts_cell
from nntoolbox.toolbox.net.named_data import has_labels, labelled_pair, with_row_names
from nntoolbox.toolbox.net.net_outputs import simulate
from nntoolbox.toolbox.net.network_state import NetworkState
from nntoolbox.toolbox.net.parts import BiasView, LayerView, WeightView
from nntoolbox.toolbox.net.port_views import InputView, OutputView
from nntoolbox.toolbox.net.property_access import (
    Field,
    Part,
    Property,
    braces,
    function_fields,
    no_parameters,
    text_field,
    userdata_field,
)
from nntoolbox.toolbox.net.settings import DERIVATIVE_FUNCTIONS, DIVIDE_MODES, OLD_DERIVATIVE_FUNCTIONS
from nntoolbox.toolbox.net.summary import network_display
from nntoolbox.toolbox.net.weight_cells import WeightCell, assign_grid, weight_grid
from nntoolbox.values.arguments import as_name, as_names
from nntoolbox.values.arrays import Array, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.nargout import multiple_outputs
from nntoolbox.values.options import as_choice

if TYPE_CHECKING:
    from nntoolbox.toolbox.net.hints import DivideParam, TrainParam

__all__ = ["Network"]

# The functions that are also methods, as in net.sim(x). They lie in higher layers, so the package hands them in.
METHODS: dict[str, Callable[..., Any]] = {}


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
        return parts_cell(weight_grid(net.structure, kind, views))

    return Part(read)


def _column(net: "Network", view: type[InputView | LayerView], count: int) -> Cell:
    return NetworkCell(Cell([view(net, number) for number in range(count)], (count, 1)))


def _outputs(net: "Network") -> Cell:
    outputs = Cell(shape=(1, len(net.structure.layers)))
    for layer in net.structure.outputs:
        outputs[layer + 1] = OutputView(net, layer)
    return parts_cell(outputs)


def _only(parts: list[Any], name: str) -> Any:
    if len(parts) != 1:
        one = braces(f"net.{name}s", "i")
        raise PropertyError(f"net.{name} needs exactly one {name}, and there are {len(parts)}; use {one}")
    return parts[0]


def _initial_weights(net: "Network") -> dict[str, Cell]:
    return {kind: weight_grid(net.structure, kind, net.initial) for kind in ("IW", "LW", "b")}


def _derivative_function(value: Any, what: str) -> str:
    name = as_name(value, what)
    return OLD_DERIVATIVE_FUNCTIONS.get(name) or as_choice(name, what, DERIVATIVE_FUNCTIONS)


def _write_plot_parameters(net: "Network", value: Any, what: str) -> None:
    names = net.settings.plotFcns
    if not isinstance(value, Cell | list | tuple) or len(value) != len(names):
        raise ShapeError(f"{what} must hold one struct for each of {list(names)}")
    given = zip(names, net.settings.plot_parameters, value)
    net.update(plotParams={name: old if is_empty(new) else updated(old, new, what) for name, old, new in given})


@builtin
class Network(NetworkState):
    """A neural network, with MATLAB's properties. Constructors such as feedforwardnet make one.

    net(X) simulates it. Its weights are net.IW{i,j}, net.LW{i,j} and net.b{i}; its parts are net.inputs{i},
    net.layers{i} and net.outputs{i}; and net.trainFcn, net.trainParam, net.divideFcn, net.divideParam and
    net.performFcn say how it is trained.

    Notes
    -----
    In Python, other = net shares the net; MATLAB's assignment is other = net.copy().

    See Also
    --------
    network, feedforwardnet, sim, train, view

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> net.trainParam.epochs = 50
    >>> net.IW[1, 1].shape
    (3, 1)
    """

    __slots__ = ()
    matlab_class = "network"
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
    targets = Part(_outputs)
    biases = _connections("b")
    inputWeights = _connections("IW")
    layerWeights = _connections("LW")

    adaptFcn, adaptParam = function_fields(
        "adapt", ADAPT_FUNCTIONS, lambda net, name: dict(ADAPT_FUNCTIONS[name]) if name else {}
    )
    derivFcn = Field(_derivative_function)
    gradientFcn = Property(
        lambda net: net.settings.derivFcn,
        lambda net, value, what: net.update(derivFcn=_derivative_function(value, what)),
    )
    gradientParam = no_parameters()
    divideFcn, divideParam = function_fields("divide", DIVISIONS, lambda net, name: divide_defaults(name, net.era))
    divideMode = Field(lambda value, what: as_choice(value, what, DIVIDE_MODES))
    initFcn = Field(lambda value, what: as_choice(as_name(value, what), what, ("initlay", "")))
    initParam = no_parameters()
    performFcn, performParam = function_fields(
        "perform",
        PERFORMANCES,
        lambda net, name: perform_defaults(name),
        lambda: {name for each in PERFORMANCES.values() for name in each.parameters},
    )
    plotFcns = Field(as_names)
    plotParams = Property(lambda net: net.settings.plot_parameters, _write_plot_parameters)
    trainFcn, trainParam = function_fields("train", TRAINERS, lambda net, name: train_defaults(name, net.era))

    IW = _weights("IW")
    LW = _weights("LW")
    b = _weights("b")
    revert = Property(_initial_weights)

    def __getattr__(self, name: str) -> Any:
        return MethodType(METHODS[name], self) if name in METHODS else super().__getattr__(name)

    def with_weights(self, weights: Array) -> "Network":
        """A copy that takes over a flat vector that nobody else holds."""
        net = Network(self.structure, self.settings, self.era, weights, self.initial)
        object.__setattr__(net, "advice_given", self.advice_given)
        return net

    def copy(self) -> "Network":
        """MATLAB's assignment: an independent network."""
        return self.with_weights(self.weights.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> "Network":
        return self.copy()

    def stated(self) -> Any:
        return (
            self.structure.inputs,
            self.structure.layers,
            self.structure.outputs,
            self.structure.connections,
            self.settings,
            self.weights,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.structure, self.settings, self.era, self.weights, self.initial)

    @multiple_outputs
    def __call__(self, *arguments: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
        """net(X) and [Y, Xf, Af] = net(X, Xi, Ai): the same as `sim`."""
        return simulate(self, arguments, options, nargout)

    def __repr__(self) -> str:
        return network_display(self)


def with_names(net: Network, X: Any, T: Any = None) -> tuple[Network, Any, Any]:
    """Where X or T is a table or a DataFrame: a copy of the net that knows their names, and both as matrices."""
    if not (has_labels(X) or has_labels(T)):
        return net, X, T
    x, t = labelled_pair(X, T, net.structure)
    net = net.copy()
    net.restructure(with_row_names(net.structure, x.names, t.names))
    return net, x.data, t.data


def as_network(value: Any, function: str) -> Network:
    if not isinstance(value, Network):
        hint = " It looks like [net, tr]: unpack it." if isinstance(value, tuple) else ""
        raise InvalidTypeError(f"the first argument of {function} must be a network, not {describe(value)}.{hint}")
    return value
