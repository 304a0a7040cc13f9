"""Transfer functions, each beside its derivative. They write into buffers, and neurons are axis -2."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array

_ONE = np.array(1.0)  # Quicker to pass to a ufunc than a Python float.


class Transfer(NamedTuple):
    """`apply(net, out)` computes the output, and `slope(net, output, out)` its derivative.

    A function that couples its neurons has `pullback(delta, net, output)` in place of a slope.
    Unless `needs_net` is set, `net` and the output may be one buffer.
    """

    apply: Callable[[Array, Array], Any]
    slope: Callable[[Array, Array, Array], Any] | None
    output_range: tuple[float, float] = (-inf, inf)
    active_range: tuple[float, float] = (-inf, inf)
    needs_net: bool = False
    pullback: Callable[[Array, Array, Array], Array] | None = None

    def output(self, net: Array) -> Array:
        out = np.empty(net.shape)
        self.apply(net, out)
        return out

    def backward(self, delta: Array, net: Array, output: Array, out: Array) -> None:
        """Carry `delta`, a derivative with respect to the output, back to the net input."""
        if self.slope is not None:
            self.slope(net, output, out)
            out *= delta
        elif self.pullback is not None:
            out[...] = self.pullback(delta, net, output)


def _identity(net: Array, out: Array) -> None:
    if out is not net:
        out[...] = net


def _tanh_slope(net: Array, output: Array, out: Array) -> None:
    np.square(output, out)
    np.subtract(_ONE, out, out)


def _logistic(net: Array, out: Array) -> None:
    np.negative(net, out)
    np.exp(out, out)
    out += _ONE
    np.divide(_ONE, out, out)  # Twice as quick as reciprocal.


def _logistic_slope(net: Array, output: Array, out: Array) -> None:
    np.subtract(_ONE, output, out)
    out *= output


def _gaussian(net: Array, out: Array) -> None:
    np.square(net, out)
    np.negative(out, out)
    np.exp(out, out)


def _softmax(net: Array, out: Array) -> None:
    if net.size:
        np.subtract(net, np.maximum.reduce(net, axis=-2, keepdims=True), out)
        np.exp(out, out)
        out /= np.add.reduce(out, axis=-2, keepdims=True)


def _softmax_pullback(delta: Array, net: Array, output: Array) -> Array:
    weighted = delta * output
    weighted -= output * np.add.reduce(weighted, axis=-2, keepdims=True)
    return weighted


def _winner(net: Array, out: Array) -> None:
    if not net.size:
        return
    winners = net.argmax(axis=-2, keepdims=True)
    unknown = np.isnan(np.maximum.reduce(net, axis=-2, keepdims=True))
    np.equal(np.arange(net.shape[-2])[:, None], winners, out)
    if np.count_nonzero(unknown):
        np.copyto(out, np.nan, where=unknown)


def _flat(net: Array, output: Array, out: Array) -> None:
    out.fill(0.0)


def _saturating(low: float, high: float) -> Transfer:
    return Transfer(
        lambda net, out: np.clip(net, low, high, out),
        lambda net, output, out: np.equal(net, output, out),
        (low, high),
        (low, high),
        needs_net=True,
    )


_UNIT, _SIGNED = (0.0, 1.0), (-1.0, 1.0)

LINEAR = Transfer(_identity, lambda net, output, out: out.fill(1.0))
TANH = Transfer(np.tanh, _tanh_slope, _SIGNED, (-2.0, 2.0))
LOGISTIC = Transfer(_logistic, _logistic_slope, _UNIT, (-4.0, 4.0))
RECTIFIER = _saturating(0.0, inf)
SATURATING = _saturating(0.0, 1.0)
SIGNED_SATURATING = _saturating(-1.0, 1.0)
STEP = Transfer(lambda net, out: np.heaviside(net, _ONE, out), _flat, _UNIT)
SIGNED_STEP = Transfer(lambda net, out: np.subtract(2 * np.heaviside(net, _ONE), 1.0, out), _flat, _SIGNED)
WINNER = Transfer(_winner, _flat, _UNIT)
SOFTMAX = Transfer(_softmax, None, _UNIT, pullback=_softmax_pullback)
RECIPROCAL = Transfer(np.reciprocal, lambda net, output, out: np.multiply(output, -output, out))
GAUSSIAN = Transfer(
    _gaussian, lambda net, output, out: np.multiply(-2 * net, output, out), _UNIT, (-2.0, 2.0), needs_net=True
)
NORMALISED_GAUSSIAN = Transfer(
    lambda net, out: _softmax(-np.square(net), out),
    None,
    _UNIT,
    (-2.0, 2.0),
    needs_net=True,
    pullback=lambda delta, net, output: -2 * net * _softmax_pullback(delta, net, output),
)
TRIANGLE = Transfer(
    lambda net, out: np.maximum(1 - np.abs(net), 0.0, out=out),
    lambda net, output, out: np.multiply(-np.sign(net), np.abs(net) <= 1, out),
    _UNIT,
    _SIGNED,
    needs_net=True,
)
ELLIOT = Transfer(
    lambda net, out: np.divide(net, 1 + np.abs(net), out),
    lambda net, output, out: np.square(1 - np.abs(output), out),
    _SIGNED,
    (-2.0, 2.0),
)
SQUARED_ELLIOT = Transfer(
    lambda net, out: np.divide(net * np.abs(net), 1 + net * net, out),
    lambda net, output, out: np.divide(2 * np.abs(net), np.square(1 + net * net), out),
    _SIGNED,
    (-2.0, 2.0),
    needs_net=True,
)
