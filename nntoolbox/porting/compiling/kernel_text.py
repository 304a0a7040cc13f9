"""The text of a kernel: one Python function of numbers and flat buffers, which numba can compile as it stands.

Its numbers are the fields of one record, `v`, so that it can return at any line and leave them all behind. It returns
the number of the step that the general code is to run next, and has then changed nothing for that step.
"""

import re
from collections.abc import Iterator, Sequence
from collections.abc import Set as AbstractSet
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

Length = int | str  # A whole number: known now, or as the text that gives it.
# A rehearsal is run by Python, but covers all that compiled code will. It finds out what calls out give.
Route = Literal["plain", "rehearsal", "compiled"]

_NAMES = re.compile(r"v\.\w+|\b[a-z]\d+\w*")
_ATOM = re.compile(r"[\w.]+")
_OFFSET = re.compile(r"(.*) ([-+]) (\d+)")
# The most elements of an array that are worked through one by one. Beyond that, NumPy is quicker.
_LARGEST_PLAIN, _LARGEST_COMPILED = 256, 16384
_FEW, _SHORT_WORK = 32, 12  # In Python, a loop over more elements than that must be as simple as a copy.
MOST_COSTLY = 512  # Elements, for functions that NumPy computes several at a time.
_USUAL_LENGTH = 8
_CHARACTERS_PER_OPERATION = 220  # Python's time over a kernel's line goes by its length.


class Uncovered(Exception):
    """A kernel cannot say this, so the general code runs the statement."""


class Unlearnt(Uncovered):
    """The statement is written only as far as a call out, whose result has yet to be seen."""


def _split(length: Length) -> tuple[str, int]:
    if isinstance(length, int):
        return "", length
    found = _OFFSET.fullmatch(length)
    return (found[1], int(found[2] + found[3])) if found else (length, 0)


def _joined(text: str, number: int) -> Length:
    if not text or not number:
        return text or number
    return f"{text} {'+' if number > 0 else '-'} {abs(number)}"


def grouped(length: Length) -> str:
    return str(length) if _ATOM.fullmatch(str(length)) else f"({length})"


def add(*lengths: Length) -> Length:
    texts, numbers = zip(*map(_split, lengths))
    return _joined(" + ".join(filter(None, texts)), sum(numbers))


def times(first: Length, second: Length) -> Length:
    if isinstance(first, int):
        first, second = second, first
    if not isinstance(second, int):
        return f"{grouped(first)} * {grouped(second)}"
    text, number = _split(first)
    scaled = "" if not (text and second) else text if second == 1 else f"{grouped(text)} * {grouped(second)}"
    return _joined(scaled, number * second)


def subtract(first: Length, second: Length) -> Length:
    return add(first, times(second, -1))


@dataclass
class KernelLine:
    depth: int
    text: str
    step: int


class KernelText:
    def __init__(self, route: Route, draws_apart: bool, guesses: dict[Any, int]) -> None:
        self.route, self.is_compiled, self.takes_large = route, route == "compiled", route != "plain"
        self.draws_apart = draws_apart  # In the old modes, randn has a generator of its own.
        self.largest = _LARGEST_COMPILED if self.takes_large else _LARGEST_PLAIN
        self.lines: list[KernelLine] = []
        self.depth, self.step = 1, 0
        self.fields: dict[str, type] = {"work": int}
        self.buffers: dict[str, tuple[type, int]] = {}  # The type and length of each.
        self.guesses = guesses  # How many have failed at each site.
        self.site: Any = None  # The call or the subscripts that are being written.
        self.guessed: list[Any] = []  # The places, by number.
        self.tables: dict[str, Sequence[float]] = {}
        self.calls: list[Any] = []  # Out to Python, by number.
        self.facts: dict[str, Any] = {}  # What is known at this line: tests that passed, and texts that have a name.
        self.uncommitted: set[str] = (
            set()
        )  # Fields that this step changes early. Their `_kept` twins follow at its end.
        self.most_repeats = 1  # Of any line, by loops over elements.
        self.leeway = 1  # Times the usual limits on plain work over elements.
        self.has_searched = False  # This step has made an array whose size depends on values.
        # In the time of one operation of the general code: what plain lines take, or what compiled ones save.
        self.work = 0.0
        self.operations = self.plain_operations = 0.0  # Running totals: of the general code, and of these lines.
        self._repeats = 1
        self._count = 0

    def name(self, letter: str = "t") -> str:
        self._count += 1
        return f"{letter}{self._count}"

    def field(self, name: str, kind: type) -> str:
        self.fields[name] = kind
        return f"v.{name}"

    def buffer(self, kind: type, length: Length) -> str:
        name = self.name("b")
        self.buffers[name] = kind, length if isinstance(length, int) else self.largest
        return name

    def table(self, values: Sequence[float]) -> str:
        """A buffer that holds these constants."""
        name = self.buffer(float, len(values))
        self.tables[name] = values
        return name

    def add(self, text: str) -> None:
        self.lines.append(KernelLine(self.depth, text, self.step))
        if not self.is_compiled:
            self.work += (work := self._repeats * len(text) / _CHARACTERS_PER_OPERATION)
            self.plain_operations += work

    def count(self, operations: float) -> None:
        """Note what the general code would have to do here."""
        self.operations += operations
        if self.is_compiled:
            self.work += operations

    def leave(self) -> None:
        self.add(f"return {self.step}")

    def leave_blocks(self, depth: int) -> None:
        """Leave at the end of each block that is half written, out to this depth."""
        while self.depth > depth:
            self.leave()
            self.depth -= 1

    def call_out(self, call: Any, remark: str, operations: int) -> None:
        """The remark names the buffers that it uses, which keeps them."""
        self.assign(self.field("is_answered", bool), "False")
        self.add(f"call_out({self.field('callback', int)}, {len(self.calls)})  # {remark}")
        self.calls.append(call)
        if not self.is_compiled:
            self.work += operations
            self.plain_operations += operations

    def require(self, *tests: str | bool) -> None:
        """Leave unless all hold. Each must be safe to evaluate, whatever the others say."""
        if False in tests:
            raise Uncovered
        if new := [each for each in dict.fromkeys(tests) if isinstance(each, str) and each not in self.facts]:
            self.add(f"if not ({self.all_of(new)}): return {self.step}")
            self.facts.update(dict.fromkeys(new, True))

    def guess(self, site: Any, is_wrong: str) -> None:
        """Leave if it is wrong, and say so. The kernel is then written again with the site's next guess."""
        self.guessed.append(site)
        with self.block(f"if {is_wrong}"):
            self.add(f"{self.field('wrong_guess', int)} = {len(self.guessed)}")
            self.leave()

    def all_of(self, tests: list[str]) -> str:
        """`and` is the quicker to run, and `&` the quicker to compile."""
        return " & ".join(map(grouped, tests)) if self.is_compiled else " and ".join(tests)

    def require_small(self, count: Length, factor: int = 1) -> None:
        most = self.largest if self.takes_large or isinstance(count, int) else _FEW * self.leeway
        self.require(at_most(count, most * factor))

    def let(self, text: str) -> str:
        """A name for the present value of `text`."""
        if _ATOM.fullmatch(text) and not text.startswith("v."):
            return text
        key = f"= {text}"
        if key not in self.facts:
            self.facts[key] = self.variable(text)
        return str(self.facts[key])

    def length(self, length: Length) -> Length:
        """As `let`, for a whole number."""
        if isinstance(length, int):
            return length
        known = self.facts.get(f"= {length}")
        return known if isinstance(known, int) else self.let(length)

    def variable(self, text: Length) -> str:
        name = self.name()
        self.add(f"{name} = {text}")
        return name

    def assign(self, target: str, text: Length) -> None:
        self.add(f"{target} = {text}")
        self.forget({target.partition("[")[0]})

    def accumulate(self, total: str, term: str) -> None:
        """Add to a sum whose terms may be taken in any order, as NumPy's and BLAS's are."""
        self.assign(total, f"add_in_any_order({total}, {term})" if self.is_compiled else f"{total} + {term}")

    def forget(self, names: AbstractSet[str]) -> None:
        self.facts = {key: each for key, each in self.facts.items() if names.isdisjoint(_names_in(key))}

    def commit(self) -> None:
        for field in sorted(self.uncommitted):
            self.add(f"{field}_kept = {field}")

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        before = dict(self.facts)
        self.add(f"{header}:")
        self.depth, start = self.depth + 1, len(self.lines)
        yield
        if len(self.lines) == start:
            self.add("pass")
        self.depth -= 1
        self.facts = {key: each for key, each in before.items() if self.facts.get(key) == each}

    @contextmanager
    def each(self, stop: Length, start: Length = 0) -> Iterator[Length]:
        """A loop over the elements of an array."""
        if isinstance(start, int) and stop == start + 1:
            yield start
        elif self.is_compiled:  # numba takes twice as long over a `for`.
            at = self.variable(start)
            outer, self._repeats = self._repeats, self._repeats * (stop if isinstance(stop, int) else 1)
            self.most_repeats = max(self.most_repeats, self._repeats)
            with self.block(f"while {at} < {stop}"):
                yield at
                self.add(f"{at} = {at} + 1")
            self._repeats = outer
        else:
            at, outer, work = self.name(), self._repeats, self.work
            with self.block(f"for {at} in range({start}, {stop})"):
                self._repeats *= stop if isinstance(stop, int) else _USUAL_LENGTH
                yield at
            most = _SHORT_WORK * self.leeway
            is_short = self._repeats <= _FEW or not isinstance(stop, int) or self.work - work <= most
            self.require(is_short or self.takes_large)
            self._repeats = outer

    def wrap(self, start: int, stop: int, header: str) -> None:
        """Put lines that are written already under a header."""
        if start < stop:
            first = self.lines[start]
            opening = KernelLine(first.depth, f"{header}:", first.step)
            for line in self.lines[start:stop]:
                line.depth += 1
            self.lines.insert(start, opening)

    def mark(self) -> tuple[Any, ...]:
        return len(self.lines), self.depth, dict(self.facts), set(self.uncommitted), self.work, self._repeats

    def undo(self, mark: tuple[Any, ...]) -> None:
        length, self.depth, facts, uncommitted, self.work, self._repeats = mark
        self.facts, self.uncommitted = dict(facts), set(uncommitted)
        del self.lines[length:]

    def source(self) -> str:
        """The function. Fields and buffers that it does not use are dropped."""
        body = "\n".join("    " * each.depth + each.text for each in self.lines)
        used = set(_NAMES.findall(body))
        self.buffers = {name: each for name, each in self.buffers.items() if name in used}
        self.tables = {name: each for name, each in self.tables.items() if name in used}
        return f"def kernel({', '.join(['v', 'at', *self.buffers])}):\n{body}\n# {self.tables}\n"


@lru_cache(maxsize=4096)
def _names_in(text: str) -> frozenset[str]:
    return frozenset(_NAMES.findall(text))


def equal(first: Length, second: Length) -> str | bool:
    """A test for `require`, which is decided now if it can be."""
    if first == second or (isinstance(first, int) and isinstance(second, int)):
        return first == second
    return f"{first} == {second}"


def unequal(first: Length, second: Length) -> str | bool:
    test = equal(first, second)
    return not test if isinstance(test, bool) else f"{first} != {second}"


def at_most(first: Length, second: Length) -> str | bool:
    if isinstance(first, int) and isinstance(second, int):
        return first <= second
    return first == second or f"{first} <= {second}"
