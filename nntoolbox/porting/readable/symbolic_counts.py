"""Sums of products of Python ints, so that `(i + k - 1) - i + 1` can be written `k`."""

from dataclasses import dataclass
from typing import Self

Factors = tuple[str, ...]


@dataclass
class Polynomial:
    """The coefficient of each product. A factor is Python text that needs no brackets, and is taken to be positive."""

    terms: dict[Factors, int]

    @classmethod
    def of(cls, value: int | str) -> Self:
        return cls({(value,): 1} if isinstance(value, str) else {(): value} if value else {})

    def __add__(self, other: "Polynomial | int") -> "Polynomial":
        terms = dict(self.terms)
        for factors, times in (Polynomial.of(other) if isinstance(other, int) else other).terms.items():
            terms[factors] = terms.get(factors, 0) + times
        return Polynomial({factors: times for factors, times in terms.items() if times})

    def __mul__(self, other: "Polynomial | int") -> "Polynomial":
        total = Polynomial({})
        for factors, times in self.terms.items():
            for more, again in (Polynomial.of(other) if isinstance(other, int) else other).terms.items():
                total += Polynomial({tuple(sorted(factors + more)): times * again})
        return total

    def __sub__(self, other: "Polynomial | int") -> "Polynomial":
        return self + other * -1

    @property
    def factors(self) -> set[str]:
        return {each for factors in self.terms for each in factors}

    @property
    def number(self) -> int | None:
        return None if self.factors else self.terms.get((), 0)

    @property
    def is_never_negative(self) -> bool:
        return all(times > 0 for times in self.terms.values())

    def split(self, factor: str) -> tuple["Polynomial", "Polynomial"]:
        """`a` and `b` such that it is `a * factor + b`."""
        rest = Polynomial({factors: times for factors, times in self.terms.items() if factor not in factors})
        slope = {
            factors[: factors.index(factor)] + factors[factors.index(factor) + 1 :]: times
            for factors, times in (self - rest).terms.items()
        }
        return Polynomial(slope), rest

    @property
    def text(self) -> str:
        text = ""
        for factors, times in sorted(self.terms.items(), key=lambda term: (not term[0], term[1] < 0)):
            product = " * ".join(factors if abs(times) == 1 and factors else (str(abs(times)), *factors))
            text += f" {'-' if times < 0 else '+'} {product}" if text else f"-{product}" if times < 0 else product
        return text or "0"
