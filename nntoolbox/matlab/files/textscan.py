"""textscan, textread and strread: columns of text, read by a format."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.characters.building import string
from nntoolbox.matlab.characters.scanning import character_class
from nntoolbox.matlab.files.column_types import text_column, times_of
from nntoolbox.matlab.files.delimited import BLANKS, clean_numbers, read_text, split_lines
from nntoolbox.matlab.files.file_names import resolve
from nntoolbox.matlab.files.fopen import open_file
from nntoolbox.matlab.files.numeric_text import dlmread
from nntoolbox.matlab.language.concatenation import horzcat
from nntoolbox.matlab.language.formatting import unescape
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name, converted
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.numerals import UNSIGNED, to_float
from nntoolbox.values.options import as_choice, option_name
from nntoolbox.values.texts import all_texts, char_matrix, is_char, one_text, row_cell

__all__ = ["strread", "textread", "textscan"]

_OPTIONS = (
    "Delimiter", "HeaderLines", "Whitespace", "EmptyValue", "CollectOutput", "MultipleDelimsAsOne", "CommentStyle",
    "TreatAsEmpty", "ReturnOnError", "EndOfLine", "BufSize", "TextType",
)  # fmt: skip
_SHORT_TEXT = 10_000  # Characters, below which a pattern for whole rows does not repay its compiling.
_COMMENTS = {"matlab": "%", "shell": "#", "c++": "//"}
_NEED_EVERY_FIELD = {"Whitespace", "MultipleDelimsAsOne", "CommentStyle", "TreatAsEmpty"}
_PLAIN_CONVERSION = re.compile(r"%(\*?)([du](?:8|16|32|64)?|f(?:32|64)?|[ns])")
_CONVERSION = (
    r"%(\*?)(\d*)(?:\.\d+)?([du](?:8|16|32|64)?|f(?:32|64)?|[nsqcC]|(?:\{[^}]*\})?[DT]|\[\^?\]?[^\]]*\])|([^%\s]+)|%"
)


class _Scanner:
    """Each step of the format is one regular expression: leading blanks, the field, and the delimiter after it."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = options
        texts = options.get("Delimiter", "")
        delimiters = [unescape(each) for each in all_texts(texts, "Delimiter")]
        delimiters = list(delimiters[0]) if isinstance(texts, str) else delimiters
        self.has_rows = "Delimiter" in options and "\n" not in delimiters  # Then a short row ends in empty fields.
        self.delimiters = delimiters = [each for each in delimiters if each not in "\r\n"]
        if unescape(options.get("EndOfLine", "")).strip("\r\n"):
            raise UnsupportedError("EndOfLine can only be \\n, \\r or \\r\\n")
        blanks = "".join(set(unescape(options.get("Whitespace", " \b\t"))) - set(delimiters))
        self.blank = f"[{re.escape(blanks)}]" if blanks else "(?!)"
        self.is_delimited = "Delimiter" in options or not blanks
        comment = one_text(options.get("CommentStyle", ""), "CommentStyle")
        self.comment = re.escape(_COMMENTS.get(comment, comment)) + r"[^\r\n]*" if comment else "(?!)"
        merged = delimiters if options.get("MultipleDelimsAsOne") else []
        self.skipped = "|".join([self.blank, self.comment, *map(re.escape, merged)])
        self.padding = "" if " " in blanks or " " in delimiters else " "
        self.delimiter = "|".join([*map(re.escape, delimiters), r"\r\n?", r"\n"])

    def _field(self, kind: str, width: str) -> str:
        count = f"{{0,{width}}}" if width else "*"
        stop = self.delimiter if self.is_delimited else f"{self.delimiter}|{self.blank}"
        plain = f"(?:(?!{stop}|{self.comment}).){count}"
        if kind[0] == "{" and " " in kind and not self.is_delimited:
            return " +".join([plain] * len(kind.split()))
        if kind in "sqC" or kind[-1] in "DT":
            return plain if kind == "s" else rf'"(?:[^"]|"")*"|{plain}'
        if kind == "c" or kind[0] == "[":
            return f".{{{width or 1}}}" if kind == "c" else character_class(kind[1:-1]) + count
        marks = [re.escape(each) for each in all_texts(self.options.get("TreatAsEmpty", ""), "TreatAsEmpty") if each]
        number = rf"[-+0-9.eE{self.padding}]{{1,{width}}}" if width else rf" *[-+]?{UNSIGNED}"
        return "|".join([*marks, number, rf"(?={self.delimiter}|\Z)"])

    def steps(self, form: str) -> Iterator[tuple[re.Pattern[str], str]]:
        """The pattern and the kind of each step; the kind is '' where nothing is kept."""
        lead = f"(?:{self.skipped}" + (")*+" if self.is_delimited else r"|[\r\n])*+")
        repeat = "*" if self.options.get("MultipleDelimsAsOne") else "?"
        for match in re.finditer(_CONVERSION, unescape(form)):
            skipped, width, kind, literal = match.groups()
            if not kind and not literal:
                raise UnsupportedError(f"the format {form!r} has a conversion that is not supported")
            if literal and not re.sub(self.delimiter, "", literal):
                continue
            field = self._field(kind, width) if kind else re.escape(literal)
            rest = match.string[match.end() :]
            is_same_row = self.has_rows and not rest.lstrip(" ").startswith(("\r", "\n"))
            keeps_end = bool(rest.strip()) and (is_same_row or rest.lstrip().startswith(("%[^\n", "%*[^\n")))
            guard = r"(?![\r\n])" if keeps_end else ""
            after = rf"{self.blank}*(?:{self.comment})?(?:{guard}(?:{self.delimiter})){repeat}"
            start = f"{self.blank}*" if kind and kind.startswith("[^\n") else lead
            yield re.compile(f"{start}({field}){after}", re.DOTALL), "" if skipped or literal else kind

    def _numbers_format(self, text: str) -> str:
        """A %f for each field of the first line."""
        fields = re.split(f"{self.delimiter}|{self.blank}", split_lines(text.lstrip())[0].strip())
        return "%f" * max(sum(map(bool, fields)), 1)

    def _clean_columns(self, text: str, form: str) -> list[tuple[str, Any]] | None:
        """The quick way, where every line has a field for each conversion, and no number is missing."""
        delimiter = "".join(self.delimiters) or BLANKS
        is_plain = len(self.delimiters) == 1 and delimiter != BLANKS if self.is_delimited else text.isascii()
        if not is_plain or len(delimiter) > 1 or self.options.keys() & _NEED_EVERY_FIELD:
            return None
        conversions = _PLAIN_CONVERSION.findall(form)
        if _PLAIN_CONVERSION.sub("", unescape(form)).rstrip("\r\n").strip(f" {delimiter}"):
            return None
        if all(kind == "s" for _, kind in conversions):
            return None
        columns = _whole_columns(split_lines(text), delimiter, [kind == "s" for _, kind in conversions])
        if columns is None:
            return None
        return [
            (kind, [each.lstrip(" \b\t") for each in column.tolist()] if kind == "s" else column.copy())
            for (skipped, kind), column in zip(conversions, columns)
            if not skipped
        ]

    def read(self, text: str, at: int, form: str, most: float) -> tuple[list[tuple[str, Any]], int, bool]:
        for _ in range(min(as_count(self.options.get("HeaderLines", 0), "HeaderLines"), len(text))):
            at = _end(r"[^\r\n]*(?:\r\n?|\n)?", text, at)
        form = form or self._numbers_format(text[at : at + 1_000_000])
        if most == math.inf and (clean := self._clean_columns(text[at:], form)) is not None:
            return clean, len(text), False
        return self._fields(text, at, form, most)

    def _fields(self, text: str, at: int, form: str, most: float) -> tuple[list[tuple[str, Any]], int, bool]:
        steps = list(self.steps(form)) if self.options else _usual_steps(form)
        keeps_blank_lines = len(steps) == 1 and steps[0][1] == "s" and self.is_delimited
        gap = "" if keeps_blank_lines else rf"(?:{self.blank}*(?:{self.comment})?(?:[\r\n]+|\Z))*"
        is_long = most > 1 and len(text) - at > _SHORT_TEXT
        fields, rows, at = _whole_rows(gap, steps, text, at, most) if is_long else ([], 0, at)
        columns = [fields[place :: len(steps)] for place in range(len(steps))]
        has_failed = False
        while rows < most and not has_failed and (start := _end(gap, text, at)) < len(text):
            at, rows = start, rows + 1
            for (pattern, _), column in zip(steps, columns):
                match = pattern.match(text, at)
                if not match or (at == len(text) and not self.is_delimited):
                    has_failed = at < len(text)
                    break
                column.append(match[1])
                at = match.end()
            has_failed = has_failed or at == start
        at = len(text) if rows < most and not has_failed else at
        return [(kind, column) for (_, kind), column in zip(steps, columns) if kind], at, has_failed


@lru_cache(maxsize=64)
def _usual_steps(form: str) -> list[tuple[re.Pattern[str], str]]:
    """Loops scan many short texts by one format."""
    return list(_Scanner({}).steps(form))


def _whole_columns(lines: list[str], delimiter: str, is_text: list[bool]) -> list[AnyArray] | None:
    if delimiter == BLANKS and not any(is_text):  # Line ends are then only blanks, so '%f' takes every number.
        numbers = clean_numbers(lines, BLANKS)
        return None if numbers is None or numbers.size % len(is_text) else list(numbers.reshape(-1, len(is_text)).T)
    records: Any = clean_numbers(lines, delimiter, [("", object if each else float) for each in is_text])
    return None if records is None else [records[name].ravel() for name in records.dtype.names]


def _whole_rows(
    gap: str, steps: list[tuple[re.Pattern[str], str]], text: str, at: int, most: float
) -> tuple[list[str], int, int]:
    """The fields, count and end of the rows that fit the format, each by one match. The last row is left unread."""
    match_row = re.compile(f"(?>{gap})()" + "".join(f"(?>{step.pattern})" for step, _ in steps), re.DOTALL).match
    fields: list[str] = []
    rows, end = 0, len(text)
    while rows < most and (row := match_row(text, at)) and row.end(1) < row.end() < end:
        fields += row.groups()[1:]
        rows, at = rows + 1, row.end()
    return fields, rows, at


def _end(pattern: str, text: str, at: int) -> int:
    match = re.compile(pattern).match(text, at)
    return match.end() if match else at


def _numbers(fields: list[str], empty: float) -> AnyArray:
    with suppress(ValueError):
        return np.array([float(each or empty) for each in fields])
    is_number = re.compile(rf"[-+]?{UNSIGNED}").fullmatch
    return np.array([to_float(each) if is_number(each.strip()) else empty for each in fields], float)


def _column(kind: str, fields: Any, empty: float, has_integers: bool) -> Any:
    if kind == "c":
        return char_matrix(fields)
    if kind[0] in "qCDT{":
        fields = [each[1:-1].replace('""', '"') if each[:1] == '"' else each for each in fields]
    if kind[0] in "DT{":
        return times_of(fields, "datetime" if kind[-1] == "D" else "duration", kind[1:-2], "the text")
    if kind[0] in "sqC[":
        return text_column(fields, "categorical" if kind == "C" else "char")
    if isinstance(fields, list):
        fields = _numbers(fields, empty)
    numbers = fields[:, None]
    if kind[0] in "du" and has_integers:
        return simplify(converted(numbers, np.dtype(f"{'u' * (kind[0] == 'u')}int{kind[1:] or 32}")))
    return simplify(numbers.astype(np.float32) if kind == "f32" else numbers)


def _scan(function: str, text: str, at: int, form: Any, count: Any, options: dict[str, Any]) -> tuple[list[Any], int]:
    if isinstance(count, str):
        raise InvalidTypeError(f"{function}'s option {option_name(function, count, _OPTIONS)} has no value")
    most, is_modern = as_number(count, "the count"), function == "textscan"
    form = one_text(form, "the format")
    columns, end, has_failed = _Scanner(options).read(text, at, form, most if most >= 0 else math.inf)
    if has_failed:
        problem = (
            f"{function} cannot read {text[end : end + 20]!r} in line {text.count(chr(10), 0, end) + 1} by {form!r}"
        )
        if not options.get("ReturnOnError", is_modern):
            raise InvalidValueError(problem)
        advise(problem + ", and stops there")
    empty = as_number(options.get("EmptyValue", math.nan if is_modern else 0.0), "EmptyValue")
    outputs = [_column(kind, fields, empty, is_modern) for kind, fields in columns]
    if as_choice(options.get("TextType", "char"), "TextType", ["char", "string"]) == "string":
        outputs = [string(each) if isinstance(each, Cell) else each for each in outputs]
    if options.get("CollectOutput") or (not form and not is_modern):
        outputs = [horzcat(*run) for _, run in groupby(outputs, class_name)]
    return outputs, end


@builtin(outputs="several", effects=["reads"], options=_OPTIONS)
def textscan(source: Any, form: Any = "", count: Any = -1, **options: Any) -> tuple[Any, ...]:
    """[C, position] = textscan(fid | text, format, count): a cell with a column for each conversion.

    Options
    -------
    'Delimiter', 'HeaderLines', 'Whitespace', 'EmptyValue', 'CollectOutput', 'MultipleDelimsAsOne', 'CommentStyle',
    'TreatAsEmpty', 'ReturnOnError', 'EndOfLine', 'TextType'. 'BufSize' changes nothing.
    """

    def read(text: str, at: int) -> tuple[list[Any], int]:
        return _scan("textscan", text, at, form, count, options)

    if is_char(source) or is_empty(source):
        outputs, end = read(one_text(source, "the text"), 0)
        return row_cell(outputs), float(end)
    file = open_file(source)
    return row_cell(file.read_text(read)), float(file.handle.tell())


@builtin(outputs="several", options=_OPTIONS)
def strread(text: Any, form: Any = None, count: Any = -1, *, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
    """[A, B, ...] = strread(text, format, count, ...): with textscan's options."""
    form = "%f" * nargout if form is None else form
    return tuple(_scan("strread", one_text(text, "the text"), 0, form, count, options)[0])


@builtin(outputs="several", effects=["reads"], options=_OPTIONS)
def textread(file: Any, form: Any = None, count: Any = -1, *, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
    """A = textread(file), [A, B, ...] = textread(file, format, count, ...): with textscan's options."""
    if form is None and nargout <= 1 and not options:
        return (dlmread(file),)
    form = "%f" * nargout if form is None else form
    return tuple(_scan("textread", read_text(resolve(file)), 0, form, count, options)[0])
