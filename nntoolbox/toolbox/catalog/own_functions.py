"""A user's own transfer and performance functions as .m files: a +package, or the single file of older releases."""

import inspect
from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.losses import Loss
from nntoolbox.engine.transfers import Transfer
from nntoolbox.errors import ShapeError, UnsupportedError
from nntoolbox.values.arrays import as_array, as_matrix, as_number
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.function_handle import Function, call
from nntoolbox.values.struct import Struct

# What finds the user's file for a name such as 'f' or 'f.apply'. It needs the porter, so the package hands it in.
FILE_FINDERS: list[Callable[[str], Function | None]] = []
_PROBE = np.array([[0.3, -0.7, 1.1], [0.9, 0.4, -0.2]])
_STEP = 1e-6
_NOTHING = np.empty((0, 0))


def _found(name: Any) -> Function | None:
    is_name = isinstance(name, str) and all(part.isidentifier() for part in name.split("."))
    return next(filter(None, (find(name) for find in FILE_FINDERS)), None) if is_name else None


def _arity(function: Function) -> float:
    kinds = [each.kind for each in inspect.signature(function).parameters.values()]
    return (
        inf
        if inspect.Parameter.VAR_POSITIONAL in kinds
        else sum(kind < inspect.Parameter.VAR_POSITIONAL for kind in kinds)
    )


def _caller(function: Function) -> Function:
    """Users leave out the last arguments when they need none. They get copies, since the engine reuses its arrays."""
    arity = _arity(function)

    def caller(*arguments: Any) -> Any:
        used = arguments[: int(min(arity, len(arguments)))]
        return call(function, *(each.copy() if isinstance(each, np.ndarray) else each for each in used))

    return caller


def _part(name: str) -> Function | None:
    return _caller(function) if (function := _found(name)) else None


def _answer(function: Function, *arguments: Any) -> Any:
    """What a single file says to a request, or None. Each release asked differently, and a file refuses the others."""
    try:
        return function(*arguments)
    except Exception:
        return None


def _shaped(value: Any, shape: tuple[int, ...], name: str) -> Array:
    result = as_matrix(value, f"the result of {name}")
    if result.shape != shape and result.size != 1:
        raise ShapeError(f"{name} must give a {size_text(shape)} result here, not {size_text(result.shape)}")
    return result


def _range(value: Any) -> tuple[float, float]:
    is_range = isinstance(value, np.ndarray) and value.size == 2
    return (float(value.flat[0]), float(value.flat[1])) if is_range else (-inf, inf)


def is_own(name: str) -> bool:
    """Whether the user has such a function. Nothing is run."""
    return bool(_found(f"{name}.apply") or _found(name))


class _TransferFiles:
    """They are first run when the net is, so that loading a net runs no code."""

    def __init__(self, name: str, function: Function, is_package: bool) -> None:
        self._name, self._function, self._is_package = name, function, is_package
        parts = ("outputRange", "activeInputRange", "da_dn", "backprop") if is_package else ()
        self._parts = {part: found for part in parts if (found := _part(f"{name}.{part}"))}

    def range(self, part: str, request: str) -> tuple[float, float]:
        if self._is_package:
            return _range(self._parts[part]() if part in self._parts else None)
        return _range(_answer(self._function, request))

    @cached_property
    def _derivative(self) -> Function | None:
        if self._is_package:
            return self._parts.get("da_dn")
        return _part(_answer(self._function, "deriv")) or _asked_slope(self._function)

    def _value(self, net: Array) -> Array:
        return _shaped(self._function(net, Struct()), net.shape, self._name)

    def apply(self, net: Array, out: Array) -> None:
        out[...] = self._value(net)

    def pullback(self, delta: Array, net: Array, output: Array) -> Array:
        what = f"the derivative of {self._name}"
        if self._derivative:
            slopes = self._derivative(net, output, Struct())
            if isinstance(slopes, Cell):  # Its neurons are coupled, so each sample has a matrix.
                return np.asarray(np.einsum("...iq,qij->...jq", delta, [as_matrix(each, what) for each in slopes]))
            return delta * _shaped(slopes, net.shape, what)
        if backprop := self._parts.get("backprop"):
            pulled = [backprop(each, net, output, Struct()) for each in delta.reshape(-1, *net.shape)]
            return np.reshape([_shaped(each, net.shape, what) for each in pulled], delta.shape)
        return np.asarray(delta * (self._value(net + _STEP) - self._value(net - _STEP)) / (2 * _STEP))


class _OwnTransfer(Transfer):
    files: _TransferFiles
    output_range = property(lambda self: self.files.range("outputRange", "output"))
    active_range = property(lambda self: self.files.range("activeInputRange", "active"))


def own_transfer(name: str) -> Transfer | None:
    packaged = _part(f"{name}.apply")
    if not (function := packaged or _part(name)):
        return None
    files = _TransferFiles(name, function, bool(packaged))
    transfer = _OwnTransfer(files.apply, None, needs_net=True, pullback=files.pullback)
    transfer.files = files
    return transfer


def _asked_slope(function: Function) -> Function | None:
    for request in ("dn", "da_dn"):
        slopes = _answer(function, request, _PROBE, function(_PROBE, Struct()), Struct())
        if isinstance(slopes, Cell) or np.shape(slopes) == _PROBE.shape:
            return lambda *arguments: function(request, *arguments)
    return None


def own_loss(name: str) -> tuple[Loss, bool] | None:
    """The loss, and whether the performance is its mean."""
    if apply := _part(f"{name}.apply"):
        normalize = _part(f"{name}.normalize")
        return _package_loss(name, apply), bool(normalize()) if normalize else True
    return _single_file_loss(name, function) if (function := _found(name)) else None


def _package_loss(name: str, apply: Function) -> Loss:
    backprop = _part(f"{name}.backprop")

    def losses(t: Array, y: Array) -> Array:
        return _shaped(apply(t, y, t - y, Struct()), t.shape, f"{name}.apply")

    def total(y: Array, t: Array, weights: Array | None, seed: Array) -> float:
        values = losses(t, y)
        if backprop:
            seed[...] = _shaped(backprop(t, y, t - y, Struct()), t.shape, f"{name}.backprop")
        else:
            seed[...] = (losses(t, y + _STEP) - losses(t, y - _STEP)) / (2 * _STEP)
        if weights is not None:  # An unknown target has weight 0, and a stand-in value that the loss may dislike.
            values, seed[...] = (np.where(weights == 0, 0.0, each * weights) for each in (values, seed))
        return float(np.sum(values))

    return Loss(total, 1.0, 0)


def _single_file_loss(name: str, file: Function) -> tuple[Loss, bool]:
    """perf = f(E, X, PP) in toolbox 4, and f(E, Y, X, FP) after it. It gives one number for all the errors."""
    function, takes_outputs = _caller(file), _arity(file) > 3

    def perf(e: Array, y: Array) -> float:
        return as_number(function(e, *([y] if takes_outputs else []), _NOTHING, Struct()), f"the result of {name}")

    whole, parts = perf(_PROBE, _PROBE), [perf(each[None], each[None]) for each in _PROBE]
    is_mean = bool(np.isclose(whole, np.mean(parts)))
    if not (is_mean or np.isclose(whole, sum(parts))):
        raise UnsupportedError(f"{name} must be the mean or the sum of a loss for each error, as mse and sse are")

    def summed(e: Array, y: Array) -> float:
        return perf(e, y) * (e.size if is_mean else 1)

    slopes = _single_file_slopes(function, summed, perf)

    def total(y: Array, t: Array, weights: Array | None, seed: Array) -> float:
        spread, result = np.broadcast_to(1.0 if weights is None else weights, t.shape), 0.0
        seed[...] = 0.0
        for weight in np.unique(spread[spread != 0]):
            chosen = spread == weight
            e, outputs = (t - y)[chosen][None], y[chosen][None]
            result += weight * summed(e, outputs)
            seed[chosen] = weight * slopes(e, outputs).ravel()
        return float(result)

    return Loss(total, 1.0, 0), is_mean


def _single_file_slopes(function: Function, summed: Function, perf: Function) -> Callable[[Array, Array], Array]:
    """The derivative of `summed` by each output: the file's own where it agrees with differences, which are slow."""

    def differences(e: Array, y: Array) -> Array:
        pairs = zip(e.reshape(-1, 1, 1), y.reshape(-1, 1, 1))
        rises = [summed(a - _STEP, b + _STEP) - summed(a + _STEP, b - _STEP) for a, b in pairs]
        return np.asarray(np.array(rises) / (2 * _STEP))

    forms: list[Function] = [
        lambda e, y: function("dy", e, y, _NOTHING, perf(e, y), Struct()),
        lambda e, y: function("de", e, y, _NOTHING, perf(e, y), Struct()),
    ]
    if other := _part(_answer(function, "deriv")):
        forms.append(lambda e, y: other("e", e, _NOTHING, perf(e, y), Struct()))
    probe = _PROBE.reshape(1, -1)
    wanted, is_mean = differences(probe, probe), summed(probe, probe) != perf(probe, probe)
    for form in forms:
        given = _answer(form, probe, probe)
        for sign in (1, -1) if isinstance(given, np.ndarray) and given.shape == probe.shape else ():  # Releases differ.
            if np.allclose(sign * given * (probe.size if is_mean else 1), wanted, rtol=1e-4):
                return lambda e, y: sign * (e.size if is_mean else 1) * as_array(form(e, y), "the derivative")
    return differences
