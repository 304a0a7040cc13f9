"""Bits, divisors, primes and counting."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import (
    REALS,
    Builtin,
    aligned,
    as_float,
    elements,
    in_class,
    rebuilt,
    result_class,
    row,
)
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.classes import integer_result
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.options import as_choice, split_flags
from nntoolbox.values.rounding import FLINTMAX, round_array

__all__ = [
    "bi2de", "bitand", "bitcmp", "bitget", "bitor", "bitset", "bitshift", "bitxor", "de2bi", "factor", "factorial",
    "gcd", "idivide", "isprime", "lcm", "nchoosek", "primes",
]  # fmt: skip

# Each for doubles, and for a fraction, which `integer_result` rounds by itself.
_ROUNDINGS: dict[str, tuple[Builtin, Builtin]] = {
    "fix": (np.trunc, math.trunc),
    "floor": (np.floor, math.floor),
    "ceil": (np.ceil, math.ceil),
    "round": (round_array, lambda fraction: fraction),
}


def _whole(x: Any, signed: bool = False) -> AnyArray:
    """Integers as they are, and doubles as 64-bit integers."""
    array = as_numeric(x)
    if array.dtype.kind in "iu":
        return array
    if not ((array == np.floor(array)) & (np.abs(array) < 2.0**63) & ((array >= 0) | signed)).all():
        raise InvalidValueError(f"whole numbers{'' if signed else ', 0 or more,'} are needed here, not {describe(x)}")
    return array.astype(np.int64 if signed else np.uint64)


def _of_integers(forms: str, operation: np.ufunc, signed: bool = False) -> Builtin:
    def combine(x: Any, y: Any) -> Any:
        if type(x) is type(y) is int and 0 <= x < FLINTMAX and 0 <= y < FLINTMAX:
            return float(operation(x, y))
        dtype = result_class(as_numeric(x), as_numeric(y))
        first, second = aligned(_whole(x, signed), _whole(y, signed))
        if dtype.kind in "iu":
            first, second = first.astype(dtype), second.astype(dtype)
        are_logical = as_2d(x).dtype == as_2d(y).dtype == bool
        return simplify(operation(first, second).astype(bool if are_logical else dtype))

    return builtin(named(combine, forms.partition("(")[0], forms))


bitand = _of_integers("bitand(a, b): the bits set in both.", np.bitwise_and)
bitor = _of_integers("bitor(a, b): the bits set in either.", np.bitwise_or)
bitxor = _of_integers("bitxor(a, b): the bits set in exactly one.", np.bitwise_xor)
_gcd = _of_integers("gcd(a, b): the greatest common divisor.", np.gcd, signed=True)
lcm = _of_integers("lcm(a, b): the least common multiple.", np.lcm, signed=True)


def _bezout(a: float, b: float) -> tuple[float, float]:
    """Euclid's extended algorithm: u and v such that a * u + b * v is the greatest common divisor."""
    before, now = (abs(a), 1.0, 0.0), (abs(b), 0.0, 1.0)
    while now[0]:
        times = before[0] // now[0]
        before, now = now, (before[0] - times * now[0], before[1] - times * now[1], before[2] - times * now[2])
    return before[1] * np.sign(a), before[2] * np.sign(b)


@builtin(outputs="several")
def gcd(x: Any, y: Any, *, nargout: int = 1) -> Outputs:
    """g = gcd(a, b), [g, u, v] = gcd(a, b): the greatest common divisor, which is a * u + b * v."""
    if nargout <= 1:
        return (_gcd(x, y),)
    return _gcd(x, y), *map(simplify, np.vectorize(_bezout, "dd")(*aligned(as_float(x), as_float(y))))


@builtin
def bitshift(x: Any, count: Any) -> Any:
    """bitshift(a, k): shifted left by k bits, or right if k is negative."""
    bits, steps = aligned(_whole(x), _whole(count, True))
    distance = np.minimum(np.abs(steps), 64).astype(bits.dtype)
    return simplify(np.where(steps >= 0, bits << distance, bits >> distance).astype(as_numeric(x).dtype))


def _bit_mask(x: Any, position: Any) -> tuple[AnyArray, AnyArray]:
    bits, places = aligned(_whole(x), _whole(position))
    if ((places < 1) | (places > 8 * bits.itemsize)).any():
        raise InvalidValueError(f"bits count from 1 to {8 * bits.itemsize}, so {describe(position)} is not one")
    return bits, 1 << (places - 1).astype(bits.dtype)


@builtin
def bitget(x: Any, position: Any) -> Any:
    """bitget(a, k): bit k, counted from 1."""
    bits, mask = _bit_mask(x, position)
    return simplify((bits & mask != 0).astype(as_numeric(x).dtype))


@builtin
def bitset(x: Any, position: Any, value: Any = 1) -> Any:
    """bitset(a, k), bitset(a, k, v): with bit k set to 1, or to v."""
    bits, mask = _bit_mask(x, position)
    return simplify(np.where(as_numeric(value) != 0, bits | mask, bits & ~mask).astype(as_numeric(x).dtype))


@builtin
def bitcmp(x: Any) -> Any:
    """bitcmp(a): every bit inverted."""
    return simplify((~_whole(x)).astype(as_numeric(x).dtype))


@builtin
def idivide(x: Any, y: Any, rounding: Any = "fix") -> Any:
    """idivide(a, b), idivide(a, b, 'fix' | 'floor' | 'ceil' | 'round'): integer division."""
    in_doubles, exactly = _ROUNDINGS[as_choice(rounding, "the rounding", _ROUNDINGS)]
    first, second = aligned(as_numeric(x), as_numeric(y))
    quotient, dtype = in_doubles(first / second), np.dtype(result_class(first, second))
    if dtype.kind not in "iu":
        return in_class(quotient, dtype)
    return simplify(integer_result(quotient, lambda a, b: exactly(a / b), first, second, dtype))


@builtin(size_varies=True)
def de2bi(x: Any, *options: Any) -> Any:
    """de2bi(d), de2bi(d, n), de2bi(..., 'left-msb'): binary digits, one number a row, the lowest first."""
    numbers = _whole(x).reshape(-1, 1, order="F")
    counts, flags = split_flags(options, ("left-msb", "right-msb"))
    needed = max(int(numbers.max()).bit_length(), 1)
    (count,) = [as_count(each, "n", needed) for each in counts if not is_empty(each)] or [needed]
    digits = (numbers >> np.arange(count, dtype=numbers.dtype) & 1).astype(as_numeric(x).dtype)
    return simplify(digits[:, ::-1] if "left-msb" in flags else digits)


@builtin
def bi2de(x: Any, *options: Any) -> Any:
    """bi2de(b), bi2de(b, base, 'left-msb'): undoes de2bi."""
    bases, flags = split_flags(options, ("left-msb", "right-msb"))
    digits, (base,) = as_float(x)[:, :: -1 if "left-msb" in flags else 1], bases or [2]
    return simplify(digits @ float(as_count(base, "the base", 2)) ** np.arange(digits.shape[1])[:, None])


def _primes(limit: int) -> AnyArray:
    require_memory(limit, f"the primes up to {limit}", "Use a smaller limit.")
    sieve = np.ones(max(limit, 1) + 1, bool)
    sieve[:2] = False
    for number in range(2, math.isqrt(len(sieve)) + 1):
        if sieve[number]:
            sieve[number * number :: number] = False
    return np.flatnonzero(sieve)


@builtin(size_varies=True)
def primes(limit: Any) -> Any:
    """primes(n): the primes up to n."""
    return row(_primes(math.floor(as_number(limit, "n"))).astype(as_numeric(limit).dtype))


@builtin
def isprime(x: Any) -> Any:
    """isprime(x): which elements are prime."""
    numbers = _whole(x).astype(np.int64)
    divisors = _primes(math.isqrt(numbers.max(initial=0)))
    if numbers.size == 1:
        return bool(numbers.item() > 1 and (numbers.item() % divisors).all())
    result = numbers > 1
    for divisor in divisors:
        result &= (numbers % divisor != 0) | (numbers == divisor)
    return result


@builtin(size_varies=True)
def factor(x: Any) -> Any:
    """factor(n): the prime factors, in ascending order."""
    rest, factors = as_count(x, "n"), []
    divisors = _primes(math.isqrt(rest))
    for divisor in divisors[rest % divisors == 0].tolist():
        while rest % divisor == 0:
            factors.append(divisor)
            rest //= divisor
    return row(np.array([*factors, rest] if rest > 1 or not factors else factors, as_numeric(x).dtype))


@builtin
def factorial(x: Any) -> Any:
    """factorial(n): the product of 1 to n."""
    table = np.cumprod(np.maximum(np.arange(172.0), 1))
    return in_class(table[np.minimum(_whole(x).astype(np.intp), 171)], as_numeric(x).dtype)


@builtin
def nchoosek(x: Any, count: Any) -> Any:
    """nchoosek(n, k): the binomial coefficient. nchoosek(v, k): each choice of k elements, one a row."""
    from itertools import combinations

    k, values = as_count(count, "k"), elements(x).ravel(order="F")
    if type(x) in REALS or (values.size == 1 and values.dtype.kind in "fiu"):
        n = as_count(x, "n", k)
        is_huge = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) > 709
        return math.inf if is_huge else float(math.comb(n, k))
    total = math.comb(len(values), k)
    require_memory(2 * min(total, 2**60) * k, "nchoosek", "Choose from fewer elements.")
    choices = np.array(list(combinations(range(len(values)), k)), np.intp)
    return rebuilt(values[choices.reshape(total, k)], x)
