"""tf: the plant that a network controls or identifies. It has one input and one output."""

from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.numeric_arguments import as_integer, as_vector, column, row
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value

__all__ = ["c2d", "feedback", "lsim", "step", "tf", "tfdata"]

_METHODS = {"zoh": "zoh", "foh": "foh", "tustin": "bilinear"}
_TIME_CONSTANTS, _POINTS = 7, 200  # Of a step response whose times are not given.


def _written(coefficients: AnyArray, variable: str) -> str:
    terms = []
    for power, value in zip(range(len(coefficients) - 1, -1, -1), coefficients):
        number = "" if abs(value) == 1 and power else f"{abs(value):.4g} "
        name = {0: "", 1: variable}.get(power, f"{variable}^{power}")
        terms += [f"{'-' if value < 0 else '+'} {number}{name}".strip()] if value else []
    return " ".join(terms).removeprefix("+ ") or "0"


class TransferFunction(Value):
    """Two polynomials of one length, in falling powers. `Ts` is 0 in continuous time."""

    matlab_class = "tf"
    matlab_properties = ("Numerator", "Denominator", "num", "den", "Ts", "InputDelay")

    def __init__(self, above: Any, below: Any, period: float = 0.0, delay: float = 0.0) -> None:
        parts = [np.trim_zeros(as_vector(each), "f") for each in (above, below)]
        if not len(parts[1]):
            raise InvalidValueError("a transfer function's denominator cannot be 0")
        self.above, self.below = (np.pad(each, (max(map(len, parts)) - len(each), 0)) for each in parts)
        self.period, self.delay = period, delay

    Numerator = num = property(lambda self: Cell([row(self.above.copy())]))
    Denominator = den = property(lambda self: Cell([row(self.below.copy())]))
    Ts = property(lambda self: self.period)
    InputDelay = property(lambda self: self.delay)

    def beside(self, other: Any) -> "TransferFunction":
        """Another system, or a gain, to be joined with this one."""
        if not isinstance(other, TransferFunction):
            return TransferFunction(as_number(other, "a gain"), 1, self.period)
        if other.period != self.period or other.delay or self.delay:
            raise InvalidValueError("only systems with one sample time and no delay can be joined here")
        return other

    def matlab_operate(self, symbol: str, *operands: Any) -> Any:
        if symbol == "^" and operands[0] is self and (power := as_integer(operands[1], "the power")) >= 0:
            above, below = ((np.poly1d(each) ** power).coeffs for each in (self.above, self.below))
            return TransferFunction(above, below, self.beside(self).period)
        if symbol not in ("+", "-", "*", "/"):
            self.refuse(f"used with {symbol}")
        a, b = map(self.beside, (0, *operands)[-2:])
        if symbol in "+-":
            above = np.convolve(a.above, b.below) + (1 if symbol == "+" else -1) * np.convolve(b.above, a.below)
            return TransferFunction(above, np.convolve(a.below, b.below), self.period)
        above, below = (b.above, b.below) if symbol == "*" else (b.below, b.above)
        return TransferFunction(np.convolve(a.above, above), np.convolve(a.below, below), self.period)

    def matlab_display(self) -> str:
        above, below = (_written(each, "z" if self.period else "s") for each in (self.above, self.below))
        width = max(len(above), len(below))
        notes = [
            f"{name}: {value:g}\n" for name, value in (("Sample time", self.period), ("Delay", self.delay)) if value
        ]
        return f"  {above:^{width}}\n  {'-' * width}\n  {below:^{width}}\n\n{''.join(notes)}"

    def saved_fields(self) -> dict[str, Any]:
        return {"above": row(self.above), "below": row(self.below), "period": self.period, "delay": self.delay}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["above"], fields["below"], *(as_number(fields[name], name) for name in ("period", "delay")))


def _system(value: Any) -> TransferFunction:
    if not isinstance(value, TransferFunction):
        raise InvalidTypeError(f"this takes a system that tf made, not {describe(value)}")
    return value


@builtin
def tf(above: Any, below: Any = 1, period: Any = 0, *, InputDelay: Any = 0) -> TransferFunction:
    """tf(num, den), tf(num, den, Ts), tf('s'), tf('z', Ts), tf(..., 'InputDelay', d): a linear system.

    It has one input and one output, and takes + - * / and ^.
    """
    if isinstance(above, str):
        above, below, period = [1, 0], 1, below if as_choice(above, "the variable", ("s", "z")) == "z" else 0
    return TransferFunction(above, below, as_number(period, "Ts"), as_number(InputDelay, "InputDelay"))


@builtin(outputs="several")
def tfdata(system: Any, form: Any = None) -> Outputs:
    """[num, den, Ts] = tfdata(sys, 'v'): its polynomials, as rows of one length; without 'v', each in a cell."""
    parts = _system(system).Numerator, system.Denominator
    return *([each[1] for each in parts] if form and as_choice(form, "the form", ["v"]) else parts), system.period


@builtin
def c2d(system: Any, period: Any, method: Any = "zoh") -> TransferFunction:
    """c2d(sys, Ts, 'zoh' | 'foh' | 'tustin'): in discrete time. A delay must be a whole number of samples."""
    from scipy.signal import cont2discrete

    given, way, seconds = _system(system), _METHODS[as_choice(method, "the method", _METHODS)], as_number(period, "Ts")
    if given.period or not seconds > 0 or not np.isclose(samples := given.delay / seconds, round(samples)):
        raise InvalidValueError("c2d takes a continuous system, and a sample time above 0 that divides its delay")
    above, below, _ = cont2discrete((np.trim_zeros(given.above, "f"), given.below), seconds, way)
    return TransferFunction(above, below, seconds, float(round(samples)))


@builtin
def feedback(forward: Any, back: Any, sign: Any = -1) -> TransferFunction:
    """feedback(G, H), feedback(G, H, +1): the closed loop G / (1 + G*H), or G / (1 - G*H)."""
    g, h = map(_system(forward if isinstance(forward, TransferFunction) else back).beside, (forward, back))
    below = np.convolve(g.below, h.below) - as_number(sign, "the sign") * np.convolve(g.above, h.above)
    return TransferFunction(np.convolve(g.above, h.below), below, g.period)


@builtin(outputs="several", effects=["figures"])
def lsim(system: Any, u: Any, t: Any = None, *, nargout: int = 1) -> Outputs:
    """[y, t] = lsim(sys, u, t): the response to u, at evenly spaced times. With no outputs, it is drawn."""
    from scipy import signal

    given, inputs = _system(system), as_vector(u)
    times = np.arange(len(inputs)) * given.period if t is None else as_vector(t)
    if given.period:
        y = np.pad(signal.lfilter(given.above, given.below, inputs), (int(given.delay), 0))[: len(inputs)]
    else:
        jumps = abs(np.diff(inputs)).max() > 0.75 * np.ptp(inputs)  # Steps are held, and smooth inputs interpolated.
        y = signal.lsim((np.trim_zeros(given.above, "f"), given.below), inputs, times - times[0], interp=not jumps)[1]
        y = np.interp(times - given.delay, times, y, left=0)
    if not nargout:
        draw("stairs" if given.period else "plot", times, y)
    return (column(y), column(times.copy())) if nargout else ()


@builtin(outputs="several", effects=["figures"])
def step(system: Any, t: Any = None, *, nargout: int = 1) -> Outputs:
    """[y, t] = step(sys), step(sys, end), step(sys, t): the response to a unit step. With no outputs, it is drawn."""
    given = _system(system)
    if t is None:
        poles = np.roots(given.below)
        rates = abs(np.log(abs(poles)) / given.period if given.period else poles.real)
        t = given.delay * (given.period or 1) + _TIME_CONSTANTS / min(rates[rates > 1e-9], default=1)
    if np.size(t) == 1:
        t = np.arange(0, t + given.period / 2, given.period) if given.period else np.linspace(0, t, _POINTS + 1)
    found = lsim(given, np.ones(np.size(t)), t, nargout=2 if nargout else 0)
    return tuple(found) if nargout else ()
