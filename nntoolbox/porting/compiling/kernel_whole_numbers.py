"""Remainders, divisors and the like inside a kernel."""

import math

from nntoolbox.porting.compiling.kernel_text import KernelText, grouped
from nntoolbox.porting.compiling.operands import LARGEST_WHOLE, Operand, as_double, as_whole, combined, number, whole

_LARGEST_FACTORIAL = 22  # That is exact.


def remainder(name: str, text: KernelText, value: Operand, divisor: Operand) -> Operand:
    def rule(x: str, y: str) -> str:
        x, y = text.let(x), text.let(y)
        if not (divisor.whole and divisor.low > 0):
            text.require(f"{y} != 0.0", f"abs({y}) < inf")
        text.require(f"abs({x}) <= 9007199254740992.0")
        left = text.let(f"({x} % {y})" if name == "mod" else f"copysign(abs({x}) % abs({y}), {x})")
        if not divisor.whole:  # Near a whole quotient, the builtin allows for round-off.
            is_clear = f"(abs(abs({left} / {y}) - 0.5) < 0.499999) & (abs({x} / {y}) < 1e9)"
            text.require(f"(int({y}) == {y}) | ({is_clear})")
        return left

    if value.is_scalar and divisor.is_scalar and value.whole and divisor.whole and min(value.low, divisor.low - 1) >= 0:
        return whole(text.let(f"{grouped(value.whole(0))} % {grouped(divisor.whole(0))}"), 0, divisor.high - 1)
    return combined(text, rule, as_double(value), as_double(divisor))


def _whole_number(text: KernelText, value: Operand, low: int = 0, high: int = LARGEST_WHOLE) -> str:
    text.require(not value.is_logical)
    return text.variable(as_whole(text, value, low, high))


def gcd(text: KernelText, first: Operand, second: Operand) -> Operand:
    a, b = _whole_number(text, first), _whole_number(text, second)
    with text.block(f"while {b} != 0"):
        rest = text.variable(f"{a} % {b}")
        text.assign(a, b)
        text.assign(b, rest)
    return whole(a)


def bitshift(text: KernelText, value: Operand, count: Operand) -> Operand:
    bits, places = _whole_number(text, value), _whole_number(text, count, -63, 63)
    shifted = text.let(f"(floor({bits} * pow(2.0, {places} + 0.0)) + 0.0)")
    text.require(f"{shifted} < 9e15")
    return number(shifted)


def factorial(text: KernelText, value: Operand) -> Operand:
    table = text.table([float(math.factorial(each)) for each in range(_LARGEST_FACTORIAL + 1)])
    return number(f"{table}[{_whole_number(text, value, 0, _LARGEST_FACTORIAL)}]")


def is_prime(text: KernelText, value: Operand) -> Operand:
    tested, divisor = _whole_number(text, value), text.variable(2)
    with text.block(f"while {divisor} * {divisor} <= {tested} and {tested} % {divisor} != 0"):
        text.assign(divisor, f"{divisor} + 1")
    return number(f"(({tested} > 1) & ({divisor} * {divisor} > {tested}))", is_logical=True)
