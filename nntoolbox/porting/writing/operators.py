"""Operators as Python text: Python's own where it means the same, and MATLAB's function elsewhere."""

from abc import ABC, abstractmethod

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.kinds import FLAT, PYTHON_INT
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression
from nntoolbox.porting.writing.code import ADD, ATOM, COMPARE, MULTIPLY, NOT, SIGN, Code, logical
from nntoolbox.porting.writing.names import Names

_FUNCTIONS = {
    "+": "plus", "-": "minus", "*": "mtimes", ".*": "times", "/": "mrdivide", "./": "rdivide", "\\": "mldivide",
    ".\\": "ldivide", "^": "mpower", ".^": "power", "==": "eq", "~=": "ne", "<": "lt", "<=": "le", ">": "gt",
    ">=": "ge", "&": "and_", "|": "or_",
}  # fmt: skip
_UNARY_FUNCTIONS = {"-": "uminus", "+": "uplus", "~": "not_", "'": "ctranspose", ".'": "transpose"}


class OperatorWriter(ABC):
    kinds: Inference
    names: Names

    @abstractmethod
    def code(self, value: Expression) -> Code: ...

    def call(self, helper: str, *arguments: str) -> Code:
        return Code(f"{self.names(helper)}({', '.join(arguments)})")

    def text(self, value: Expression) -> str:
        return self.code(value).text

    def unary(self, value: tree.Unary) -> Code:
        operand, kind = self.code(value.operand), self.kinds.of(value.operand)
        if value.operator == "-" and kind.is_double and not kind.marks & PYTHON_INT:  # An int has no -0.
            return Code(f"-{operand.within(ATOM)}", SIGN)
        if value.operator == "~" and kind.is_bool:
            return Code(f"not {operand.within(ATOM)}", NOT)
        return self.call(_UNARY_FUNCTIONS[value.operator], operand.text)

    def binary(self, value: tree.Binary) -> Code:
        if value.operator in ("&&", "||"):
            operands = [self.truth(each, "scalar_truth") for each in (value.left, value.right)]
            return logical(value.operator, *operands)
        left, right = self.code(value.left), self.code(value.right)
        return self._on_doubles(value, left, right) or self.call(_FUNCTIONS[value.operator], left.text, right.text)

    def _on_doubles(self, value: tree.Binary, left: Code, right: Code) -> Code | None:
        """Python's operator, where it surely means the same."""
        operator, first, second = value.operator, self.kinds.of(value.left), self.kinds.of(value.right)
        has_scalar = first.is_scalar or second.is_scalar
        if not (first.is_double and second.is_double and (has_scalar or (first.fits(FLAT) and second.fits(FLAT)))):
            return None
        if operator in rules.COMPARISONS:
            return Code(f"{left.within(ADD)} {operator.replace('~', '!')} {right.within(ADD)}", COMPARE)
        # Python refuses to divide by zero, where MATLAB gives Inf.
        divides = operator in ("/", "./") and bool(rules.literal(value.right))
        if not (divides or operator in ("+", "-", ".*") or (operator == "*" and has_scalar)):
            return None
        if first.marks & second.marks & PYTHON_INT and not divides and not self.kinds.of(value).is_count:
            if not first.is_scalar:
                return None
            left = self.call("float", left.text)  # Python's ints neither round nor overflow.
        if operator in ("+", "-"):
            return Code(f"{left.within(ADD)} {operator} {right.within(MULTIPLY)}", ADD)
        return Code(f"{left.within(MULTIPLY)} {operator[-1]} {right.within(SIGN)}", MULTIPLY)

    def truth(self, value: Expression, helper: str = "truth") -> Code:
        return self.code(value) if self.kinds.of(value).is_bool else self.call(helper, self.text(value))

    def condition(self, value: Expression) -> Code:
        """The test of `if` or `while`, where even | and & stop at a scalar that decides."""
        if isinstance(value, tree.Binary) and value.operator in ("|", "&"):
            if self.kinds.of(value.left).is_bool:
                return logical(value.operator, self.condition(value.left), self.condition(value.right))
            return self.call("truth", self._lazily(value))
        return self.truth(value)

    def _lazily(self, value: Expression) -> str:
        if not isinstance(value, tree.Binary) or value.operator not in ("|", "&"):
            return self.text(value)
        left, right = self._lazily(value.left), self._lazily(value.right)
        if f"{self.names('locals')}()" in right:  # A lambda would see its own.
            return self.call(_FUNCTIONS[value.operator], left, right).text
        return self.call("either" if value.operator == "|" else "both", left, f"lambda: {right}").text
