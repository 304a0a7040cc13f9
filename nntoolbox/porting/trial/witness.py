"""What the code of a trial or a check reports to, as `_trial`. Places in the text are known here by number."""

import io
import math
import re
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from types import MethodType
from typing import Any

from nntoolbox.errors import NNToolboxError
from nntoolbox.matlab.files.load_save import load
from nntoolbox.matlab.language.syntax import part_or_none
from nntoolbox.porting.analysis import seen
from nntoolbox.porting.analysis.kinds import size_of
from nntoolbox.porting.analysis.seen import Seen
from nntoolbox.porting.running.locating import explained
from nntoolbox.porting.trial.fingerprints import fingerprint
from nntoolbox.values.struct import Struct

FILE_NAME = "<trial>"
_ALWAYS_RECORDED = 12  # After that, a statement's results are recorded at each power of two.
_LONGEST_LOOP = 1.0  # Seconds.
_FEWEST_PASSES = 3
_MOST_SKIPPED = 10**6
_WORD = re.compile(r"[A-Za-z]\w*|(?<![=~<>])=(?!=)")


class Enough(BaseException):
    """A check has come as far as its trial did."""


@dataclass
class Findings:
    seen: dict[int, Seen] = field(default_factory=lambda: defaultdict(Seen))
    records: dict[tuple[int, int], Any] = field(default_factory=dict)  # By place, and by visit to it.
    cuts: dict[tuple[int, int], int] = field(default_factory=dict)  # The passes that a loop made before it was cut.
    loads: dict[int, set[tuple[str, ...]]] = field(default_factory=dict)  # With "" first for a text file.
    words: dict[int, set[str]] = field(default_factory=dict)  # Of what `eval` was given, with "=" if it assigns.
    steps: int = 0
    is_finished: bool = False
    problem: str = ""
    problem_lines: list[int] = field(default_factory=list)
    broken_loop: int | None = None  # One that was cut, and after which nothing can be compared.
    is_stuck: bool = False  # In one long call of a library, so that its process has ended.
    answers: int = 0  # To the script's questions.
    found_by_name: list[str] = field(default_factory=list)


@dataclass
class _Loop:
    key: tuple[int, int]
    start: float
    passes: int = 0
    is_skipping: bool = False


class Witness:
    """With `trial`, this is a check, which cuts the same loops and stops at the same step."""

    def __init__(self, deadline: float, trial: Findings | None) -> None:
        self.findings, self.printed = Findings(), io.StringIO()
        self._deadline, self._trial = deadline, trial
        self._last_step = trial.steps if trial and not trial.is_finished else math.inf
        self._seen = self.findings.seen
        self._visits: Counter[int] = Counter()
        self._entries: Counter[int] = Counter()
        self._loops: list[_Loop] = []
        self._slow: set[int] = set()
        self._sizes: dict[int, tuple[int, ...]] = {}
        self.has_failed = False

    def clock(self) -> float:
        """Both runs must read the same time, since scripts seed their random numbers from it."""
        return 1.7e9 + self.findings.steps / 1000

    def fail(self, problem: BaseException) -> None:
        """Note the first thing that went wrong. Nothing after it is recorded for a check."""
        if not self.has_failed:
            frames = traceback.walk_tb(problem.__traceback__)
            self.findings.problem_lines = [line for frame, line in frames if frame.f_code.co_filename == FILE_NAME]
            self.findings.problem = "" if isinstance(problem, KeyboardInterrupt) else explained(problem).strip()
        self.has_failed = True

    @contextmanager
    def attempt(self, variables: dict[str, Any], *assigned: str) -> Iterator[None]:
        """A script's statement that fails leaves no variables, and those that do not need them are still watched."""
        try:
            yield
        except Exception as problem:
            self.fail(problem)
            for name in assigned:
                variables.pop(name, None)

    def see(self, place: int, value: Any) -> Any:
        if type(value) is not tuple:
            self._seen[place].add(value)
        return value

    def see_field(self, place: int, owner: Any, name: str, value: Any) -> Any:
        if not isinstance(owner, Struct) and hasattr(type(owner), "matlab_class"):
            attribute = getattr(owner, name, None)
            is_same = type(attribute) is type(value) and not isinstance(attribute, MethodType)
            self._seen[place].events |= seen.ATTRIBUTE if is_same and name not in ("shape", "copy", "T") else 0
        return self.see(place, value)

    def see_list(self, place: int, values: list[Any]) -> list[Any]:
        self._seen[place].events |= 0 if len(values) == 1 else seen.SEVERAL
        for each in values[:1]:
            self._seen[place].add(each)
        return values

    def see_code(self, place: int, *texts: Any) -> tuple[Any, ...]:
        for text in texts:
            self.findings.words.setdefault(place, set()).update(_WORD.findall(text) if isinstance(text, str) else "=")
        return texts

    def part(self, whole: Any, *path: Any) -> Any:
        """What an assignment is about to replace, or None if it is not there yet."""
        with suppress(NNToolboxError):
            return part_or_none(whole, *path)
        return None

    def size_before(self, place: int, array: Any) -> None:
        self._sizes[place] = () if array is None else size_of(array)

    def size_after(self, place: int, array: Any) -> None:
        before, after = self._sizes[place], size_of(array)
        self._seen[place].events |= seen.GREW if not before or math.prod(after) > math.prod(before) else 0

    def see_load(self, place: int, *arguments: Any) -> tuple[Any, ...]:
        if place not in self.findings.loads or self._visits[place] < _FEWEST_PASSES:
            variables: dict[str, Any] = {}
            load(*arguments, workspace=variables, nargout=0)
            is_text = len(variables) == 1 and not isinstance(load(*arguments, nargout=1), Struct)
            self.findings.loads.setdefault(place, set()).add(("", *variables) if is_text else tuple(variables))
        return arguments

    def record(self, place: int, *values: Any, with_size: bool = True) -> None:
        """The end of a statement, with the variables that it assigned."""
        if self.findings.steps >= self._last_step:
            raise Enough
        if self.has_failed:
            return
        self.findings.steps += 1
        visit = self._visits[place] = self._visits[place] + 1
        if visit <= _ALWAYS_RECORDED or not visit & (visit - 1):
            text = self.printed.getvalue().lower()  # Python prints nan and inf.
            self.findings.records[place, visit] = text, [fingerprint(each, with_size) for each in values]
        if self.printed.tell():
            self.printed.seek(0)
            self.printed.truncate()

    def test(self, place: int, value: Any) -> bool:
        self.record(place, is_true := bool(value))
        return is_true

    @contextmanager
    def loop(self, place: int) -> Iterator[None]:
        self._entries[place] += 1
        loop = _Loop((place, self._entries[place]), time.monotonic())
        self._loops.append(loop)
        try:
            yield
        except Exception:
            if not loop.is_skipping:
                raise
            # The last pass needs what the skipped ones would have made. A port has zeros there, and goes another way.
            self.findings.broken_loop = self.findings.broken_loop if self.has_failed else place
            self.has_failed = True
        finally:
            self._loops.pop()
        self.record(place, float(loop.passes))

    def _is_cut(self, loop: _Loop) -> bool:
        if self._trial:
            return self._trial.cuts.get(loop.key) == loop.passes
        now = time.monotonic()
        allowed = min(_LONGEST_LOOP, (self._deadline - now) / 5)
        is_slow = loop.key[0] in self._slow or now - loop.start > allowed
        if (is_slow and loop.passes >= _FEWEST_PASSES) or (loop.passes and now - loop.start > 2 * allowed):
            self._slow.add(loop.key[0])
            self.findings.cuts[loop.key] = loop.passes
        return loop.key in self.findings.cuts

    def goes_on(self) -> bool:
        """Before each test of a `while`."""
        loop = self._loops[-1]
        is_cut = self._is_cut(loop)
        loop.passes += 1
        return not is_cut

    def passes(self, values: Iterable[Any], makes_last: bool) -> Iterator[Any]:
        """A `for` that is cut may still make its last pass, so that its arrays grow to their whole size."""
        loop, remaining = self._loops[-1], iter(values)
        for value in remaining:
            if self._is_cut(loop):
                if makes_last:
                    loop.is_skipping = True
                    rest = values if isinstance(values, range) else [value, *islice(remaining, _MOST_SKIPPED)]
                    yield rest[-1]
                return
            loop.passes += 1
            yield value
