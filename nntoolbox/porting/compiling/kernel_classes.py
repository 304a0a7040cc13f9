"""Integer classes and text inside a kernel. Both are held as doubles, and an operand's `kind` says which they are.

The other `kernel_*` files know only doubles and logicals. This one takes the kind off for them, and puts it back.
"""

import operator
from dataclasses import replace

import numpy as np

from nntoolbox.porting.compiling import kernel_builtins, kernel_complex, kernel_operators, picking
from nntoolbox.porting.compiling.kernel_places import INTEGERS
from nntoolbox.porting.compiling.kernel_reductions import is_equal
from nntoolbox.porting.compiling.kernel_text import KernelText, Uncovered, at_most
from nntoolbox.porting.compiling.operands import Operand, as_double, as_whole, bare, in_buffer, mapped, number, whole

_COMPARISONS = ("==", "~=", "<", "<=", ">", ">=", "&", "|")
_IGNORING = (*kernel_builtins.SIZES, "double", "nnz", "any", "all", "find", "isequal", "isscalar")
_REARRANGING = ("reshape", "repmat", "transpose", "flip", "fliplr", "flipud", "circshift", "rot90")
_KEEPING = ("abs", "max", "min", "sort", "floor", "ceil", "round", "fix", "mod", "rem", "bitand", "bitor", "bitxor")
_LAST_CHARACTER = 65535
_IS_UPPER, _IS_LOWER = "(({0} >= 65.0) & ({0} <= 90.0))", "(({0} >= 97.0) & ({0} <= 122.0))"
_ON_ASCII = {
    "isletter": f"({_IS_UPPER} | {_IS_LOWER})",
    "isspace": "(({0} == 32.0) | (({0} >= 9.0) & ({0} <= 13.0)))",
    "upper": f"({{0}} - 32.0 * {_IS_LOWER})",
    "lower": f"({{0}} + 32.0 * {_IS_UPPER})",
}


def characters(text: KernelText, value: str) -> Operand:
    codes = list(map(ord, value))
    row = whole(codes[0]) if len(codes) == 1 else in_buffer(text.table(codes), min(len(codes), 1), len(codes))
    return replace(row, kind="char")


def converted(text: KernelText, value: Operand, kind: str) -> Operand:
    """As `uint8(x)` or `char(x)`. With no kind, as `double(x)`."""
    if value.kind == kind:
        return value
    value = as_double(bare(text, value))
    if not kind:
        return value
    low, high = (0, _LAST_CHARACTER) if kind == "char" else operator.attrgetter("min", "max")(np.iinfo(kind))

    def rule(x: str) -> str:
        x = text.let(x)
        if kind == "char":  # `char` and the brackets differ over any other number.
            return whole(as_whole(text, number(x), low, high)).text
        text.require(f"{x} == {x}")
        x = text.let(f"({low}.0 if {x} < {low}.0 else {high}.0 if {x} > {high}.0 else {x})")
        return f"(copysign(floor(abs({x}) + 0.49999999999999994), {x}) + 0.0)"

    is_exact = value.whole and low <= value.low and value.high <= high
    return _tagged(text, value if is_exact else mapped(value, rule), kind)


def _tagged(text: KernelText, value: Operand, kind: str) -> Operand:
    text.require(kind != "char" or at_most(1, value.size))  # The general code has one shape for all empty text.
    return replace(value, kind=kind)


def _integer_kind(values: list[Operand]) -> str:
    kinds = {each.kind for each in values} & set(INTEGERS)
    if len(kinds) > 1:
        raise Uncovered
    return kinds.pop() if kinds else ""


def unary(text: KernelText, symbol: str, value: Operand) -> Operand:
    if value.imaginary:
        return kernel_complex.unary(text, symbol, value)
    result = kernel_operators.unary(text, symbol, bare(text, value))
    if symbol in ("'", ".'"):
        return _tagged(text, result, value.kind)
    return result if symbol == "~" else converted(text, result, _integer_kind([value]))


def binary(text: KernelText, symbol: str, left: Operand, right: Operand) -> Operand:
    kind = "" if symbol in _COMPARISONS else _integer_kind([left, right])
    if left.imaginary or right.imaginary:
        text.require(not kind)
        return kernel_complex.binary(text, symbol, left, right)
    if kind and symbol in ("*", "/", "\\", "^"):
        text.require(right.is_scalar if symbol == "/" else left.is_scalar or (symbol == "*" and right.is_scalar))
    return converted(text, kernel_operators.binary(text, symbol, bare(text, left), bare(text, right)), kind)


def indexed(text: KernelText, base: Operand, subscripts: list[picking.Subscript]) -> Operand:
    if base.imaginary:
        return kernel_complex.indexed(text, base, subscripts)
    return _tagged(text, picking.indexed(text, bare(text, base), subscripts), base.kind)


def brackets(text: KernelText, rows: list[list[Operand]]) -> Operand:
    kinds = [each.kind for row in rows for each in row if each.kind in ("char", *INTEGERS)]
    kind = "char" if "char" in kinds else kinds[0] if kinds else ""
    parts = [[bare(text, converted(text, each, kind) if kind else each) for each in row] for row in rows]
    return _tagged(text, kernel_operators.brackets(text, parts), kind)


def is_same_text(text: KernelText, first: Operand | str, second: Operand | str) -> Operand:
    sides = [characters(text, each) if isinstance(each, str) else each for each in (first, second)]
    text.require(all(each.kind == "char" for each in sides))
    return is_equal(text, *[bare(text, each) for each in sides])


def _on_ascii(text: KernelText, name: str, value: Operand) -> Operand:
    def rule(x: str) -> str:
        x = text.let(x)
        text.require(f"{x} < 128.0", f"({x} < 28.0) | ({x} > 31.0)")  # Python takes those four for spaces.
        return _ON_ASCII[name].format(x)

    is_test = name.startswith("is")
    return _tagged(text, mapped(bare(text, value), rule, is_test), "" if is_test else "char")


def _made(text: KernelText, name: str, arguments: list[Operand | str]) -> Operand | None:
    """What the builtins that make a value of another class give."""
    if not arguments:
        return kernel_complex.literal(1j) if name in ("i", "j") else None
    first, last = arguments[0], arguments[-1]
    if name in ("char", *INTEGERS) and len(arguments) == 1 and isinstance(first, Operand):
        return converted(text, first, name)
    if name in ("zeros", "ones") and last in INTEGERS:
        return converted(text, outputs(text, name, 1, arguments[:-1])[0], str(last))
    if name == "double" and len(arguments) == 1 and isinstance(first, str):
        return bare(text, characters(text, first))
    return None


def outputs(text: KernelText, name: str, count: int, arguments: list[Operand | str]) -> list[Operand]:
    """As `kernel_builtins.outputs`, for any class."""
    if made := _made(text, name, arguments):
        return [made]
    if name in kernel_builtins.SIZES and arguments:
        first = characters(text, arguments[0]) if isinstance(arguments[0], str) else arguments[0]
        arguments = [replace(first, kind="", imaginary=None), *arguments[1:]]
    values = [each for each in arguments if isinstance(each, Operand)]
    if not any(each.kind for each in values):
        return kernel_builtins.outputs(text, name, count, arguments)
    if name in kernel_complex.FUNCTIONS and len(arguments) == 1 and values[0].imaginary:
        return [kernel_complex.FUNCTIONS[name](text, values[0])]
    if name in _ON_ASCII and len(arguments) == 1 and values[0].kind == "char":
        return [_on_ascii(text, name, values[0])]
    if name == "strcmp" and len(arguments) == 2:
        return [is_same_text(text, *arguments)]
    return _in_class(text, name, count, arguments, values)


def _in_class(
    text: KernelText, name: str, count: int, arguments: list[Operand | str], values: list[Operand]
) -> list[Operand]:
    kinds = {each.kind for each in values} - {"", "complex"}
    if name in _REARRANGING:
        kind = values[0].kind if kinds else ""
    elif name in _KEEPING and "char" not in kinds:
        kind = _integer_kind(values[:1] if name == "sort" or values[2:] else values)
        is_whole = all(each.kind or (each.whole and each.low >= 0 and each.high < 128) for each in values[:2])
        text.require(is_whole or not kind or name in ("max", "min"))
    else:
        kind = ""
        text.require(name in _IGNORING or not kinds)
    plain = [bare(text, each) if isinstance(each, Operand) else each for each in arguments]
    first, *others = kernel_builtins.outputs(text, name, count, plain)
    return [converted(text, first, kind) if kind else first, *others]
