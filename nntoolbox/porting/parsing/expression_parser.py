"""Tokens to expressions, with MATLAB's precedence."""

import math
import re
from typing import NoReturn

from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.lexer import DEEPEST, Token, tokenize
from nntoolbox.porting.parsing.source import PortError, Source
from nntoolbox.porting.parsing.tree import Expression

_LEVELS = ("||", "&&", "|", "&", "< <= > >= == ~=", ":", "+ -", "* / \\ .* ./ .\\")
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
_PREFIXES = ("-", "+", "~")
_LONGEST_CHAIN = 180
_LONG_INTEGER = re.compile(r"\(-?[0-9]{16,20}\)")
_DOUBLES_SPACING = 2048  # Every multiple of it below 2^64 is a double.
_WORDS = {"\n": "the end of the line", "eof": "the end of the file", "comment": "a comment", "text": "a string"}

_PROCESSES = ("mapminmax", "mapstd", "processpca", "removeconstantrows", "fixunknowns")


class ExpressionParser:
    def __init__(self, source: Source) -> None:
        self.source, self.tokens = source, tokenize(source)
        self.at, self.depth = 0, 0
        self.kind = self.tokens[0].kind

    def fail(self, message: str, line: int | None = None) -> NoReturn:
        raise PortError(self.source.report(line or self.tokens[self.at].line, message))

    def unexpected(self, wanted: str) -> NoReturn:
        self.fail(
            f"expected {wanted}, but found {_WORDS.get(self.kind) or repr(self.tokens[self.at].text or self.kind)}"
        )

    def take(self) -> Token:
        token = self.tokens[self.at]
        self.at = min(self.at + 1, len(self.tokens) - 1)
        self.kind = self.tokens[self.at].kind
        return token

    def accept(self, kind: str) -> bool:
        return self.kind == kind and bool(self.take())

    def expect(self, kind: str) -> Token:
        return self.take() if self.kind == kind else self.unexpected("a name" if kind == "name" else kind[-1])

    def peek(self) -> str:
        return self.tokens[min(self.at + 1, len(self.tokens) - 1)].kind

    def deeper(self, steps: int = 1, limit: int = _LONGEST_CHAIN) -> None:
        self.depth += steps
        if self.depth > limit:
            self.fail("this is nested too deeply, or chains too many operators; split it into steps")

    def expression(self, lowest: int = 0) -> Expression:
        depth = self.depth
        self.deeper()
        left = self.unary()
        while (level := _PRECEDENCE.get(self.kind, -1)) >= lowest:
            self.deeper()
            operator = self.take().kind
            right = self.expression(level + 1)
            if operator != ":":
                left = tree.Binary(operator, left, right)
            else:
                left = tree.Range([left, right, self.expression(level + 1)] if self.accept(":") else [left, right])
        self.depth = depth
        return left

    def unary(self, is_exponent: bool = False) -> Expression:
        if self.kind not in _PREFIXES:
            return self.postfix(is_exponent)
        if self.kind == "~" and self.peek() in (",", "]"):
            self.take()
            return tree.Ignored()
        self.deeper(2)
        operator, operand = self.take().kind, self.unary(is_exponent)
        if operator != "~" and isinstance(operand, tree.Number) and isinstance(operand.value, float):
            return tree.Number(-operand.value if operator == "-" else operand.value)
        return tree.Unary(operator, operand)

    def postfix(self, is_exponent: bool) -> Expression:
        value = self.primary()
        while True:
            if self.kind in ("(", "{") and not isinstance(value, tree.Number | tree.Lambda):
                value = (
                    tree.Index(value, self.arguments(")"))
                    if self.take().kind == "("
                    else tree.Brace(value, self.arguments("}"))
                )
            elif self.accept("."):
                value = self.field(value)
            elif self.kind in ("'", ".'") and not is_exponent:
                value = tree.Unary(self.take().kind, value)
            elif self.kind in ("^", ".^") and not is_exponent:
                value = tree.Binary(self.take().kind, value, self.unary(is_exponent=True))
            else:
                return value
            self.deeper()

    def field(self, base: Expression) -> Expression:
        if self.accept("("):
            name = self.expression()
            self.expect(")")
            return tree.Field(base, name)
        text = self.expect("name").text
        if isinstance(base, tree.Name) and (base.name, text) == ("containers", "Map"):
            return tree.Name("containers.Map")
        if (
            isinstance(base, tree.Name)
            and (base.name, text) in (("matlab", "lang"), ("nnet", "guis"))
            and self.accept(".")
        ):
            return tree.Name(self.expect("name").text)
        if (
            isinstance(base, tree.Name)
            and base.name in _PROCESSES
            and text in ("apply", "reverse")
            and self.accept("(")
        ):
            return tree.Index(base, [tree.Text(text), *self.arguments(")")])
        return tree.Field(base, tree.Text(text))

    def arguments(self, closer: str) -> list[Expression]:
        found: list[Expression] = []
        while not self.accept(closer):
            if found and not self.accept(","):
                self.unexpected(f"a comma or {closer}")
            if self.kind == ":" and self.peek() in (",", closer):
                self.take()
                found.append(tree.Colon())
                continue
            if self.kind == "name" and self.peek() == "=":
                found.append(tree.Text(self.take().text))
                self.take()
            found.append(self.expression())
        return found

    def primary(self) -> Expression:
        if self.kind not in ("name", "number", "integer", "text", "string", "last", "(", "[", "{", "@"):
            self.unexpected("a value")
        token = self.take()
        match token.kind:
            case "name":
                return self.long_integer(token.text) or tree.Name(token.text)
            case "number":
                return tree.Number(_number(token.text.lower()))
            case "integer":
                return self.integer(token.text.lower())
            case "text" | "string":
                return tree.Text(token.text, token.kind == "string")
            case "last":
                return tree.End()
            case "(":
                inner = self.expression()
                self.expect(")")
                return inner
            case "@":
                return self.handle(token)
        return tree.Matrix(self.rows("]" if token.kind == "[" else "}"), token.kind == "{")

    def integer(self, text: str) -> Expression:
        """0xFF or 0b1010s16. With no suffix, its class is the smallest unsigned one that holds its digits."""
        digits, _, size = text.replace("s", "u").partition("u")
        value, written = int(digits, 0), len(digits[2:]) * (4 if digits[1] == "x" else 1)
        bits = int(size or next((each for each in (8, 16, 32) if written <= each), 64))
        if value >> bits:
            self.fail(f"{text} does not fit in {bits} bits")
        if "s" in text and value >> (bits - 1):
            value -= 1 << bits
        return _exact_integer(f"{'' if 's' in text else 'u'}int{bits}", value)

    def long_integer(self, name: str) -> Expression | None:
        """MATLAB keeps every digit of int64(9007199254740993), though the number alone is no double."""
        if name not in ("int64", "uint64") or self.kind != "(":
            return None
        count = 4 if self.peek() == "-" else 3
        tokens = self.tokens[self.at : self.at + count]
        written = "".join(each.text if each.kind == "number" else each.kind for each in tokens)
        if not _LONG_INTEGER.fullmatch(written):
            return None
        for _ in tokens:
            self.take()
        return _exact_integer(name, int(written[1:-1]))

    def rows(self, closer: str) -> list[list[Expression]]:
        rows: list[list[Expression]] = [[]]
        while not self.accept(closer):
            if self.accept(";"):
                rows.append([])
            elif not self.accept(","):
                rows[-1].append(self.expression())
                if self.kind not in (",", ";", closer):
                    self.unexpected(f"a comma, a semicolon or {closer}")
        return [row for row in rows if row]

    def names(self, closer: str) -> list[str]:
        found = []
        while not self.accept(closer):
            found.append("~" if self.accept("~") else self.expect("name").text)
            self.accept(",")
        return found

    def handle(self, sign: Token) -> Expression:
        if not self.accept("("):
            name = self.expect("name").text
            while self.accept("."):
                name += "." + self.expect("name").text
            return tree.Handle(name)
        first = self.at - 1
        self.deeper(_LONGEST_CHAIN // DEEPEST)
        parameters, body = self.names("@)"), self.expression()
        written = [
            self.source.text[each.start : each.stop] if each.text else each.kind
            for each in self.tokens[first : self.at]
        ]
        return tree.Lambda(parameters, body, sign.text + "".join(written))


def _exact_integer(class_name: str, value: int) -> Expression:
    """What a double would round off is added afterwards, in the integer class."""
    rest = 0 if float(value) == value else int(math.copysign(abs(value) % _DOUBLES_SPACING, value))
    rounded = tree.Index(tree.Name(class_name), [tree.Number(float(value - rest))])
    return tree.Binary("+", rounded, tree.Number(float(rest))) if rest else rounded


def _number(text: str) -> float | complex:
    value = float(text.rstrip("ij").replace("d", "e"))
    return complex(0, value) if text[-1] in "ij" else value
