"""Complex numbers inside a kernel, one at a time. Arrays of them are only indexed.

The general code makes a real number of one with no imaginary part, and a kernel does not. The two agree as long as
all stays finite.
"""

from collections.abc import Callable
from dataclasses import replace

from nntoolbox.porting.compiling import kernel_operators, picking
from nntoolbox.porting.compiling.kernel_text import KernelText, Uncovered
from nntoolbox.porting.compiling.operands import Operand, as_double, bare, constant, number

_HIGHEST_POWER = 8


def literal(value: complex) -> Operand:
    return replace(constant(value.real), kind="complex", imaginary=constant(value.imag))


def _parts(text: KernelText, value: Operand) -> tuple[str, str]:
    text.require(value.is_scalar)
    return text.let(as_double(value).text), text.let(value.imaginary.text) if value.imaginary else "0.0"


def _finite(text: KernelText, real: str, imaginary: str) -> Operand:
    real, imaginary = text.let(real), text.let(imaginary)
    text.require(f"abs({real}) + abs({imaginary}) < 1e150")  # So that their squares are finite too.
    return replace(number(real), kind="complex", imaginary=number(imaginary))


def _conjugate(text: KernelText, value: Operand) -> Operand:
    a, b = _parts(text, value)
    return _finite(text, a, f"-{b}")


def unary(text: KernelText, symbol: str, value: Operand) -> Operand:
    if symbol == "~":
        return kernel_operators.unary(text, symbol, bare(text, value))
    a, b = _parts(text, value)
    return _finite(text, f"-{a}" if symbol == "-" else a, f"-{b}" if symbol in ("-", "'") else b)


def binary(text: KernelText, symbol: str, left: Operand, right: Operand) -> Operand:
    (a, b), (c, d) = _parts(text, left), _parts(text, right)
    match symbol.lstrip("."):
        case "+" | "-":
            return _finite(text, f"{a} {symbol} {c}", f"{b} {symbol} {d}")
        case "*":
            return _finite(text, f"{a} * {c} - {b} * {d}", f"{a} * {d} + {b} * {c}")
        case "/":  # Scaled, so that a divisor with no imaginary part gives the real quotient exactly.
            scale = text.let(f"abs({c}) + abs({d})")
            p, q = text.let(f"{c} / {scale}"), text.let(f"{d} / {scale}")
            divisor = text.let(f"{c} * {p} + {d} * {q}")
            return _finite(text, f"({a} * {p} + {b} * {q}) / {divisor}", f"({b} * {p} - {a} * {q}) / {divisor}")
        case "^" if not right.kind and right.constant in range(1, _HIGHEST_POWER + 1):
            result = left
            for _ in range(int(right.constant or 0) - 1):
                result = binary(text, "*", result, left)
            return result
        case "==" | "~=":
            return number(f"((({a} == {c}) & ({b} == {d})) == {symbol == '=='})", is_logical=True)
        case "<" | "<=" | ">" | ">=":
            return number(f"({a} {symbol} {c})", is_logical=True)
    return kernel_operators.binary(text, symbol, bare(text, left), bare(text, right))


def indexed(text: KernelText, base: Operand, subscripts: list[picking.Subscript]) -> Operand:
    if not base.imaginary or not all(each and each.is_scalar and not each.is_logical for each in subscripts):
        raise Uncovered
    real = picking.indexed(text, replace(base, kind="", imaginary=None), subscripts)
    return replace(real, kind="complex", imaginary=picking.indexed(text, base.imaginary, subscripts))


def _magnitude(text: KernelText, value: Operand) -> Operand:
    a, b = _parts(text, value)
    text.require(f"({b} == 0.0) | (abs({b}) > 1e-150) | (abs({a}) > 1e-150)", f"abs({a}) + abs({b}) < 1e150")
    return number(text.let(f"(abs({a}) if {b} == 0.0 else sqrt({a} * {a} + {b} * {b}))"))


def _exponential(text: KernelText, value: Operand) -> Operand:
    a, b = _parts(text, value)
    size = text.let(f"exp({a})")
    return _finite(text, f"{size} * cos({b})", f"{size} * sin({b})")


FUNCTIONS: dict[str, Callable[[KernelText, Operand], Operand]] = {
    "real": lambda text, z: number(_parts(text, z)[0]),
    "imag": lambda text, z: number(f"({_parts(text, z)[1]} + 0.0)"),
    "angle": lambda text, z: number("atan2({1} + 0.0, {0})".format(*_parts(text, z))),
    "isreal": lambda text, z: number(f"({_parts(text, z)[1]} == 0.0)", is_logical=True),
    "conj": _conjugate,
    "abs": _magnitude,
    "exp": _exponential,
}
