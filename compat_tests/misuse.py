"""Wrong calls of every public function, made by spoiling the right calls in its own docstring."""

import contextlib
import doctest
import inspect
import io
import warnings

import numpy as np

import nntoolbox as nn
from nntoolbox import imaging, tuning

PUBLIC = {
    name: getattr(package, name)
    for package in (nn, tuning, imaging)
    for name in package.__all__
    if inspect.isfunction(getattr(package, name))
}


def wrong_values():
    return [
        None, True, 0, -1, 2.5, np.nan, np.inf, 1e300, 10**15, 10**400, 1j, "", "nonsense", b"bytes", object(),
        lambda *given, **named: None,
        [], [[]], [1, [2, 3]], ["a", 1], [None], {1, 2}, {1: 2}, {"a": "b"}, (3, 0), [np.nan, np.nan], [1e308, -1e308],
        np.zeros((3, 0)), np.zeros((2, 2)), np.arange(7.0)[:, None], np.arange(35.0).reshape(5, 7), np.ones((2, 2, 2)),
        np.array("text"), np.array([["a", "b"]]), nn.Cell(), nn.Cell([1, "a"]), nn.Cell([nn.Cell([1])]),
        nn.Cell([[1, 2], [3]]), nn.Cell(shape=(2, 2)), nn.Cell([1.0] * 8, (2, 2, 2)), nn.Struct(), nn.Struct(a=1),
        nn.network(), nn.feedforwardnet(2), nn.narxnet(), nn.newp([[0, 1]], 1), nn.newhop([[1], [-1]]),
    ]  # fmt: skip


def right_calls(name, folder):
    """The arguments and keywords of each call that the function's example makes. The example must run."""
    function, calls = PUBLIC[name], []

    def recorded(*arguments, **keywords):
        calls.append((arguments, keywords))
        raise StopIteration

    names = {**PUBLIC, **{each: getattr(nn, each) for each in nn.__all__}, "np": np, "getfixture": lambda _: folder}
    for example in doctest.DocTestParser().get_examples(function.__doc__):
        if name in example.source:
            with contextlib.suppress(StopIteration, AttributeError):
                exec(example.source, names | {name: recorded})
        with contextlib.suppress(*[Exception] if example.exc_msg else []):
            exec(example.source, names)
    return calls or [((), {})]


def wrong_calls(name, folder):
    values, parameters = wrong_values(), inspect.signature(PUBLIC[name]).parameters.values()
    for arguments, keywords in right_calls(name, folder)[:2]:
        yield arguments, {**keywords, "nonsense": 1}
        yield (*arguments, *[1] * 20), keywords
        for count in range(len(arguments)):
            yield arguments[:count], {}
        for value in values:
            for at in range(len(arguments)):
                yield (*arguments[:at], value, *arguments[at + 1 :]), keywords
            for skipped in range(4 * any(each.kind is each.VAR_POSITIONAL for each in parameters)):
                yield (*arguments, *[[]] * skipped, value), keywords
            for each in list(parameters)[len(arguments) :]:
                if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
                    yield arguments, {**keywords, each.name: value}


def arrays_in(value):
    if isinstance(value, nn.Cell | nn.Struct | tuple):
        for each in vars(value).values() if isinstance(value, nn.Struct) else value:
            yield from arrays_in(each)
    elif isinstance(value, nn.Network):
        yield value.weights
    elif isinstance(value, np.ndarray):
        yield value


def views(net):
    """The net and one of each kind of part."""
    parts = net.inputs, net.layers, net.outputs, net.biases, net.inputWeights, net.layerWeights
    return [net, *(next(each for each in cell if hasattr(each, "userdata")) for cell in parts)]


def error_of(action, *arguments, **keywords):
    """What `action` raises, counting NumPy's warnings; None if it runs."""
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", nn.NNToolboxWarning)
        try:
            action(*arguments, **keywords)
        except Exception as error:
            return error
    return None


def raw_error(action, *arguments, **keywords):
    """What `action` raises that is not ours; None when it runs or is refused in our own words."""
    error = error_of(action, *arguments, **keywords)
    return None if isinstance(error, nn.NNToolboxError) else error
