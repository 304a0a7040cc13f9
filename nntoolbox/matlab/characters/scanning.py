"""sscanf: reading values from text by a format."""

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.language.formatting import unescape
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_numeric, simplify
from nntoolbox.values.numerals import UNSIGNED, to_float
from nntoolbox.values.texts import one_text, to_chars

__all__ = ["sscanf"]

_BLANKS = re.compile(r"\s*")
_REAL = rf"[-+]?{UNSIGNED}"
_FORMS = {"d": r"[-+]?[0-9]+", "u": r"[-+]?[0-9]+", "i": r"[-+]?(?:0[xX][0-9a-fA-F]+|0[0-7]*|[0-9]+)", "o": "[0-7]+"}
_FORMS |= {"x": "(?:0[xX])?[0-9a-fA-F]+", "f": _REAL, "e": _REAL, "g": _REAL, "s": r"\S+", "c": ".+"}
_ROUNDS = 100  # Repeats of a plain format that one match takes.
_PLAIN_END = r"(?![^\s,;])"  # A number ends at a blank, a comma, a semicolon or the text's end.
_PLAIN_REAL = _REAL.replace("dD", "")  # Python's `float` does not read 1d3.
_PLAIN_PARTS = {" ": r"\s*+", ",": ",", ";": ";"}
_PLAIN_PARTS |= dict.fromkeys(("%d", "%u"), rf"\s*+(?>{_FORMS['d']}){_PLAIN_END}")
_PLAIN_PARTS |= dict.fromkeys(("%f", "%e", "%g"), rf"\s*+(?>{_PLAIN_REAL}){_PLAIN_END}")


class _Step(NamedTuple):
    pattern: re.Pattern[str]
    kind: str  # '' for text that is only matched.
    width: int
    skips_blanks: bool


def character_class(inside: str) -> str:
    """The regular expression for a format's %[...]."""
    return "[" + re.sub(r"[\\\[&|~]", r"\\\g<0>", inside) + "]"


@lru_cache(maxsize=128)
def _steps(form: str) -> list[_Step]:
    steps = []
    for match in re.finditer(r"%(\*?)(\d*)(?:\.\d+)?[lh]*([duioxfegscXEG]|\[\^?\]?[^\]]*\])|%%|\s+|.", unescape(form)):
        skipped, width, kind = match.groups()
        if match[0] == "%":
            raise InvalidValueError(f"the format {form!r} has a % that starts no conversion")
        if not kind:
            is_blank = match[0].isspace()
            steps.append(_Step(_BLANKS if is_blank else re.compile(re.escape(match[0][0])), "", 0, match[0] == "%%"))
            continue
        pattern = character_class(kind[1:-1]) + "+" if kind[0] == "[" else _FORMS[kind.lower()]
        kind = kind[0].lower()
        limit = int(width or kind == "c")
        steps.append(_Step(re.compile(pattern, re.DOTALL), "" if skipped else kind, limit, kind not in "c["))
    return steps


def _value(kind: str, token: str) -> float:
    if kind in "xo" or (kind == "i" and token.lstrip("+-")[0] == "0"):
        return int(token, 16 if kind == "x" or "x" in token.lower() else 8)
    return to_float(token)


def _after_blanks(text: str, position: int) -> int:
    match = _BLANKS.match(text, position)
    return match.end() if match else position


@lru_cache(maxsize=128)
def _plain_rounds(form: str) -> tuple[re.Pattern[str], int] | None:
    """For a format of numbers parted by blanks, commas or semicolons: a pattern for many rounds, and their count."""
    words = re.findall(r"%l?[dufeg]|\s+|.", unescape(form))
    parts = [_PLAIN_PARTS.get(" " if word.isspace() else word.replace("%l", "%"), "") for word in words]
    count = form.count("%")
    return (re.compile(f"(?:{''.join(parts)}){{{_ROUNDS}}}+"), count * _ROUNDS) if count and all(parts) else None


def _plain_numbers(text: str, position: int, form: str, most: float) -> tuple[list[float], int]:
    """The quick way through a long text, as far as it is plain. Gives the numbers, and where they end."""
    values: list[float] = []
    if most >= _ROUNDS and len(text) - position > _ROUNDS and (plain := _plain_rounds(form)):
        pattern, count = plain
        while len(values) + count < most and (match := pattern.match(text, position)):
            values += map(float, match[0].replace(",", " ").replace(";", " ").split())
            position = match.end()
    return values, position


def as_size(size: Any) -> list[float]:
    sizes: list[float] = as_numeric(size).ravel().tolist()
    if len(sizes) not in (1, 2) or not all(each >= 0 for each in sizes) or math.inf in sizes[:-1]:
        raise InvalidValueError(f"the size must be n, Inf, [m n] or [m Inf], not {describe(size)}")
    return sizes


def sized(values: AnyArray, sizes: list[float]) -> AnyArray:
    """The values that were read, as a column or in columns of the height asked for, the last padded with zeros."""
    if len(sizes) == 2 and len(values) > sizes[0] > 0:
        return np.pad(values, (0, -len(values) % int(sizes[0]))).reshape(int(sizes[0]), -1, order="F")
    return values.reshape(len(values), min(len(values), 1))


def scan(text: str, position: int, form: str, size: Any) -> tuple[Any, float, str, int]:
    """The values from `position` on, their count, the failure if any, and where reading stopped."""
    sizes = as_size(size)
    steps, most = _steps(form), math.prod(sizes)
    values, position = _plain_numbers(text, position, form, most)
    count, failure, start = len(values), False, -1
    while count < most and start < position < len(text) and not failure:
        start = position
        for step in steps:
            if step.kind and count >= most:
                break
            at = _after_blanks(text, position) if step.skips_blanks else position
            match = step.pattern.match(text, at, at + step.width if step.width else len(text))
            if not match:
                position, failure = at, True
                break
            position = match.end()
            if step.kind:
                values += map(ord, match[0]) if step.kind in "sc[" else [_value(step.kind, match[0])]
                count += 1
    is_text = {step.kind for step in steps} <= set("sc[") | {""}
    array = sized(np.array(values, float), sizes)
    array = array.T if is_text and len(sizes) == 1 else array
    message = "Matching failure in format." if failure and position < len(text) else ""
    return simplify(to_chars(array) if is_text else array), float(count), message, position


@builtin(outputs="several", size_varies=True)
def sscanf(text: Any, form: Any, size: Any = math.inf) -> tuple[Any, ...]:
    """[A, n, errmsg, nextindex] = sscanf(text, format, size): read values from text."""
    if isinstance(text, np.ndarray):
        text = text.reshape(1, -1, order="F")
    values, count, message, position = scan(one_text(text, "the text"), 0, one_text(form, "the format"), size)
    return values, count, message, position + 1.0
