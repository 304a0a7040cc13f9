"""The terms of a linear model. Each is a tuple with the power of every predictor, so the intercept is all zeros."""

import re
from collections.abc import Collection
from typing import NoReturn

from nntoolbox.errors import InvalidValueError

Term = tuple[int, ...]
SHAPES = ("constant", "linear", "interactions", "purequadratic", "quadratic")


def in_order(terms: Collection[Term]) -> list[Term]:
    """As MATLAB lists them: by degree, with products before powers."""
    return sorted(terms, key=lambda term: (sum(term), max(term, default=0), [-power for power in term]))


def _single(at: int, count: int) -> Term:
    return tuple(int(each == at) for each in range(count))


def _products(first: set[Term], second: set[Term]) -> set[Term]:
    return {tuple(a + b for a, b in zip(one, other)) for one in first for other in second}


def terms_of_shape(shape: str, count: int) -> set[Term]:
    """For one of `SHAPES`, with the intercept."""
    singles = {_single(at, count) for at in range(count)}
    terms = {(0,) * count} if shape == "constant" else {(0,) * count, *singles}
    powers = {"interactions": {1}, "purequadratic": {2}, "quadratic": {1, 2}}.get(shape)
    return terms | {each for each in _products(singles, singles) if max(each) in powers} if powers else terms


class _Formula:
    """Reads Wilkinson's notation, by recursive descent: + and - bind least, then *, then :, then ^."""

    def __init__(self, text: str, names: list[str]) -> None:
        self.text, self.names, self.tokens = text, names, re.findall(r"\w+|\S", text)[::-1]

    def takes(self, *symbols: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in symbols else None

    def refuse(self) -> NoReturn:
        raise InvalidValueError(f"{self.text.strip()!r} is not a sum of terms in {', '.join(self.names)}")

    def sum(self, terms: set[Term]) -> set[Term]:
        sign: str | None = self.takes("+", "-") or "+"
        while sign:
            terms = terms | self.crossing() if sign == "+" else terms - self.crossing()
            sign = self.takes("+", "-")
        return terms

    def crossing(self) -> set[Term]:
        terms = self.product()
        while self.takes("*"):
            others = self.product()
            terms = terms | others | _products(terms, others)
        return terms

    def product(self) -> set[Term]:
        terms = self.power()
        while self.takes(":"):
            terms = _products(terms, self.power())
        return terms

    def power(self) -> set[Term]:
        terms = base = self.factor()
        if self.takes("^"):
            for _ in range(int(self.takes(*"123456789") or self.refuse()) - 1):
                terms = terms | _products(terms, base)
        return terms

    def factor(self) -> set[Term]:
        if self.takes("("):
            terms = self.sum(set())
            return terms if self.takes(")") else self.refuse()
        name = self.takes("1", *self.names) or self.refuse()
        return {_single(-1 if name == "1" else self.names.index(name), len(self.names))}


def terms_of_formula(text: str, names: list[str]) -> set[Term]:
    """For what follows the ~. The intercept is there unless '- 1' removes it."""
    formula = _Formula(text, names)
    terms = formula.sum({(0,) * len(names)})
    return formula.refuse() if formula.tokens else terms
