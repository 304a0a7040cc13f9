"""Networks of every kind, and an exact comparison, for the tests of saving and of generated code."""

import numpy as np

import nntoolbox as nn
from nntoolbox import Cell, Network, Struct, configure, getwb, minmax, setwb
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.values.function_handle import as_function_handle, is_function
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct_array import StructArray

_random = np.random.default_rng(7)
X = _random.uniform(-3, 5, (3, 12))
T = np.vstack([np.sin(X[0]), 40 * X[1] * X[2]])
CLASSES = np.eye(2)[:, (X[0] > 1).astype(int)]
RANGES = minmax(X)


def sequence(matrix, samples=1):
    return Cell(np.hsplit(matrix, matrix.shape[1] // samples))


def with_random_weights(net):
    return setwb(net, np.random.default_rng(3).uniform(-1, 1, len(getwb(net))))


def prepared(net, *series):
    x, _, _, t = nn.preparets(net, *series, nargout=4)
    return configure(net, x, t)


def narx():
    return prepared(nn.narxnet([1, 2], [1, 3], 4), sequence(X), {}, sequence(T))


def nar():
    return prepared(nn.narnet([1, 2], 3), {}, {}, sequence(T))


def custom():
    """Two inputs, two outputs, a layer that is fed by a later one, and a product."""
    net = nn.network(2, 3, [[1], [0], [1]], [[1, 0], [0, 1], [1, 1]], [[0, 1, 0], [0, 0, 0], [1, 1, 0]], [[1, 0, 1]])
    net.inputs[1].range, net.inputs[2].range = RANGES[:2], RANGES[2:]
    for number, (size, transfer) in enumerate([(2, "tansig"), (3, "logsig"), (1, "purelin")], 1):
        net.layers[number].size, net.layers[number].transferFcn = size, transfer
    net.layers[3].netInputFcn = "netprod"
    net.biases[1].learn = False
    return with_random_weights(net)


def processed(inputs, outputs, x=X, t=T):
    net = nn.feedforwardnet(3)
    net.input.processFcns, net.output.processFcns = inputs, outputs
    for port, names in ((net.input, inputs), (net.output, outputs)):
        if "removerows" in names:
            port.processParams[names.index("removerows") + 1].ind = np.array([2.0])
    return configure(net, x, t)


def awkward(data):
    """With a constant row and an unknown value."""
    data = np.vstack([data, np.full(data.shape[1], 7.0)])
    data[0, 3] = np.nan
    return data


CONSTRUCTORS = {
    "newff": lambda: nn.newff(RANGES, [4, 2], ["logsig", "purelin"], "traingdx"),
    "newff with data": lambda: nn.newff(X, T, [4, 3]),
    "newcf": lambda: nn.newcf(X, T, 3),
    "newfit": lambda: nn.newfit(X, T, 3),
    "newpr": lambda: nn.newpr(X, CLASSES, 3),
    "feedforwardnet": lambda: configure(nn.feedforwardnet([3, 2], "traincgb"), X, T),
    "feedforwardnet without sizes": lambda: nn.feedforwardnet(),
    "fitnet": lambda: configure(nn.fitnet(3, "trainbr"), X[:1], T[:1]),
    "cascadeforwardnet": lambda: configure(nn.cascadeforwardnet([3, 2]), X, T),
    "patternnet": lambda: configure(nn.patternnet(3), X, CLASSES),
    "newrb": lambda: nn.newrb(X, T, 0, 2, 4, np.nan),
    "newrbe": lambda: nn.newrbe(X, T, 2),
    "newgrnn": lambda: nn.newgrnn(X, T, 2),
    "newpnn": lambda: nn.newpnn(X, CLASSES, 2),
    "newp": lambda: with_random_weights(nn.newp(RANGES, 2)),
    "perceptron": lambda: with_random_weights(configure(nn.perceptron(), X, CLASSES)),
    "newlin": lambda: with_random_weights(nn.newlin(RANGES, 2, [0, 1], 0.01)),
    "linearlayer": lambda: with_random_weights(configure(nn.linearlayer([0, 2]), sequence(X), sequence(T))),
    "newlind": lambda: nn.newlind(X, T),
    "newc": lambda: with_random_weights(nn.newc(RANGES, 3)),
    "competlayer": lambda: configure(nn.competlayer(3), X),
    "newsom": lambda: with_random_weights(nn.newsom(RANGES, [2, 3], "randtop")),
    "selforgmap": lambda: configure(nn.selforgmap([3, 2]), X),
    "newlvq": lambda: with_random_weights(nn.newlvq(RANGES, 4, [0.5, 0.5])),
    "lvqnet": lambda: with_random_weights(configure(nn.lvqnet(4), X, CLASSES)),
    "newhop": lambda: nn.newhop([[1, -1], [-1, 1], [1, 1]]),
    "newelm": lambda: nn.newelm(RANGES, [3, 2], ["tansig", "purelin"]),
    "elmannet": lambda: configure(nn.elmannet([1, 2], 3), sequence(X), sequence(T)),
    "layrecnet": lambda: configure(nn.layrecnet([1, 2], 3), sequence(X), sequence(T)),
    "newfftd": lambda: nn.newfftd(RANGES, [0, 2], [3, 2], ["tansig", "purelin"]),
    "timedelaynet": lambda: configure(nn.timedelaynet([1, 2], 3), sequence(X), sequence(T)),
    "distdelaynet": lambda: configure(nn.distdelaynet(Cell([[0, 1], [0, 2]]), 3), sequence(X), sequence(T)),
    "newnarx": lambda: nn.newnarx(sequence(X), sequence(T), [1, 2], [1, 2], 3),
    "newnarxsp": lambda: nn.newnarxsp(sequence(X), sequence(T), [1, 2], [1], 3),
    "newdtdnn": lambda: nn.newdtdnn(RANGES, [3, 2], Cell([[0, 1], [0, 1, 2]])),
    "newlrn": lambda: nn.newlrn(RANGES, [3, 2]),
    "narxnet": narx,
    "narxnet closed": lambda: nn.closeloop(narx()),
    "narxnet ahead": lambda: nn.removedelay(narx()),
    "narnet": nar,
    "narnet closed": lambda: nn.closeloop(nar()),
    "network": custom,
    "network with nothing": lambda: nn.network(),
}


def _parts(value):
    """A container's shape and its elements by name, or None."""
    if isinstance(value, Network):
        names = ("structure", "settings", "era", "weights", "initial")
        return (), {name: getattr(value, name) for name in names}
    if isinstance(value, Structure):
        return (), {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, Cell | StructArray):
        return value.shape, dict(enumerate(value))
    if isinstance(value, Value) and not isinstance(value, nn.matfile.Unreadable):
        return value.shape, value.saved_fields()
    if isinstance(value, tuple):
        return (), value._asdict() if hasattr(value, "_asdict") else dict(enumerate(value))
    if isinstance(value, Struct):
        return tuple(value), vars(value)
    return ((), value) if isinstance(value, dict) else None


def assert_identical(got, expected, where="value"):
    """The same classes, shapes and bits, all the way down. A whole double may be an int or a float."""
    if is_function(expected):
        assert_identical(got.saved_fields(), as_function_handle(expected).saved_fields(), where)
    elif (parts := _parts(expected)) is not None:
        assert type(got) is (Cell if isinstance(expected, Cell) else type(expected)), where
        shape, elements = _parts(got)
        assert (shape, elements.keys()) == (parts[0], parts[1].keys()), where
        for name, each in parts[1].items():
            assert_identical(elements[name], each, f"{where}.{name}")
    elif isinstance(expected, np.ndarray):
        assert isinstance(got, np.ndarray) and (got.shape, got.dtype) == (expected.shape, expected.dtype), where
        assert got.tobytes() == expected.tobytes(), where
    elif isinstance(expected, int | float) and not isinstance(expected, bool):
        assert type(got) in (int, float) and (got == expected or (got != got and expected != expected)), where
    elif isinstance(expected, nn.matfile.Unreadable):
        assert got.reason == expected.reason, where
    else:
        assert type(got) is type(expected) and got == expected, where
