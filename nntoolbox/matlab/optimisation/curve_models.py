"""The models that `fit` takes: the library's, by name, and the user's own formulas."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.values.model import AnyArray

_MOST_HALF_CYCLES = 1000  # In the span of x, of the wave that a search starts from.
Curve = Callable[[AnyArray, AnyArray], AnyArray]  # Of the coefficients and x.
Starts = Callable[[AnyArray, AnyArray], Sequence[Any]]  # Guesses at the coefficients, from x and y.


class Model(NamedTuple):
    formula: str
    names: list[str]
    curve: Curve
    starts: Starts | None = None
    basis: Callable[[AnyArray], AnyArray] | None = None  # A column for each coefficient, if it is linear in them.


def _solved(columns: Sequence[Any], y: AnyArray) -> AnyArray:
    design = np.column_stack(np.broadcast_arrays(*columns))
    return np.asarray(np.linalg.pinv(design) @ y) if np.isfinite(design).all() else np.full(len(columns), np.nan)


def _powers(letter: str, degree: int, first: int = 1) -> str:
    terms = [{0: "", 1: "*x"}.get(power, f"*x^{power}") for power in range(degree, -1, -1)]
    return " + ".join(f"{letter}{at}{term}" for at, term in enumerate(terms, first))


def _polynomial(degree: int) -> Model:
    names = [f"p{at + 1}" for at in range(degree + 1)]
    return Model(_powers("p", degree), names, np.polyval, None, lambda x: np.vander(x, degree + 1))


def _exponential(count: int) -> Model:
    def starts(x: AnyArray, y: AnyArray) -> list[Any]:
        rates = np.array([-20, -8, -3, -1, -0.2, 0.3, 1.2, 4, 10]) / np.ptp(x)
        choices = [(b,) for b in rates] if count == 1 else [(b, d) for b in rates for d in rates if b < d]
        return [np.column_stack([_solved([np.exp(b * x) for b in each], y), each]).ravel() for each in choices]

    formula = " + ".join(["a*exp(b*x)", "c*exp(d*x)"][:count])
    return Model(formula, list("abcd"[: 2 * count]), lambda p, x: np.exp(np.outer(x, p[1::2])) @ p[::2], starts)


def _power(count: int) -> Model:
    def starts(x: AnyArray, y: AnyArray) -> list[Any]:
        if x.min() <= 0:
            raise InvalidValueError("a power model needs every x to be positive")
        return [np.insert(_solved([x**b, 1][:count], y), 1, b) for b in (-3, -1.5, -0.5, 0.3, 1, 2, 4)]

    formula = "a*x^b" if count == 1 else "a*x^b+c"
    return Model(formula, list("abc"[: count + 1]), lambda p, x: p[0] * x ** p[1] + p[2:].sum(), starts)


def _sum_of(count: int, term: str, shape: Callable[..., AnyArray], guess: Callable[..., Any]) -> Model:
    """Terms with the coefficients a, b and c. Each starts from what those before it leave unexplained."""

    def starts(x: AnyArray, y: AnyArray) -> list[Any]:
        found = []
        for _ in range(count):
            found.append(guess(x, y))
            y = y - shape(x, *found[-1])
        return [np.ravel(found)]

    numbers = range(1, count + 1)
    formula, names = " + ".join(term.format(n=n) for n in numbers), [f"{each}{n}" for n in numbers for each in "abc"]
    return Model(formula, names, lambda p, x: shape(x[:, None], *p.reshape(-1, 3).T).sum(1), starts)


def _bell(x: AnyArray, a: Any, b: Any, c: Any) -> AnyArray:
    return np.asarray(a * np.exp(-(((x - b) / c) ** 2)))


def _highest_bell(x: AnyArray, y: AnyArray) -> Any:
    at = abs(y).argmax()
    bells = [(y[at], x[at], width) for width in np.ptp(x) * np.geomspace(0.005, 2, 30)]
    return min(bells, key=lambda each: np.square(y - _bell(x, *each)).sum())


def _wave(x: AnyArray, a: Any, b: Any, c: Any) -> AnyArray:
    return np.asarray(a * np.sin(b * x + c))


def _strongest_wave(x: AnyArray, y: AnyArray) -> tuple[float, float, float]:
    from scipy.signal import lombscargle

    rates = np.arange(1, 4 * min(len(x), _MOST_HALF_CYCLES)) * np.pi / (4 * np.ptp(x))
    parts = np.array_split(rates, min(len(x) // 200 + 1, len(rates)))  # Each takes memory for samples times rates.
    rate = rates[np.concatenate([lombscargle(x, y, part) for part in parts], None).argmax()]
    sine, cosine = _solved([np.sin(rate * x), np.cos(rate * x)], y)
    return np.hypot(sine, cosine), rate, np.arctan2(cosine, sine)


def _fourier(count: int) -> Model:
    def waves(x: AnyArray, rate: float) -> list[Any]:
        return [np.ones(len(x)), *(wave(n * rate * x) for n in range(1, count + 1) for wave in (np.cos, np.sin))]

    def starts(x: AnyArray, y: AnyArray) -> list[Any]:
        rates = _strongest_wave(x, y - y.mean())[1] / np.arange(1, count + 1)
        return [[*_solved(waves(x, rate), y), rate] for rate in rates]

    terms = "".join(f" + a{n}*cos({n}*x*w) + b{n}*sin({n}*x*w)" for n in range(1, count + 1)).replace("(1*", "(")
    names = ["a0", *(f"{each}{n}" for n in range(1, count + 1) for each in "ab"), "w"]
    return Model("a0" + terms, names, lambda p, x: p[:-1] @ np.array(waves(x, p[-1])), starts)


def _rational(above: int, below: int) -> Model:
    def starts(x: AnyArray, y: AnyArray) -> list[Any]:
        return [_solved([*np.vander(x, above + 1).T, *(-y * np.vander(x, below).T)], y * x**below)]

    def curve(p: AnyArray, x: AnyArray) -> AnyArray:
        return np.asarray(np.polyval(p[: above + 1], x) / np.polyval([1, *p[above + 1 :]], x))

    names = [*(f"p{at + 1}" for at in range(above + 1)), *(f"q{at + 1}" for at in range(below))]
    return Model(f"({_powers('p', above)}) / ({_powers('q', below, 0).removeprefix('q0*')})", names, curve, starts)


_LIBRARY: dict[str, Callable[..., Model]] = {
    r"poly([1-9])": _polynomial,
    r"exp([12])": _exponential,
    r"power([12])": _power,
    r"gauss([1-8])": lambda n: _sum_of(n, "a{n}*exp(-((x-b{n})/c{n})^2)", _bell, _highest_bell),
    r"sin([1-8])": lambda n: _sum_of(n, "a{n}*sin(b{n}*x+c{n})", _wave, _strongest_wave),
    r"fourier([1-8])": _fourier,
    r"rat([0-5])([1-5])": _rational,
}


def library_model(name: str) -> Model | None:
    for pattern, make in _LIBRARY.items():
        if found := re.fullmatch(pattern, name.lower()):
            return make(*map(int, found.groups()))
    return None
