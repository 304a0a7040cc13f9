"""MATLAB's regular expressions, translated for Python's re."""

import re
from functools import lru_cache
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.language.formatting import unescape
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import String
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.texts import all_texts, as_cell, change_each, is_strings, number_row, row_cell, same_kind

__all__ = ["regexp", "regexpi", "regexprep", "regexptranslate"]

_OUTPUTS = ("start", "end", "tokenExtents", "match", "tokens", "names", "split")
_FLAGS = {
    ("ignorecase", "matchcase"): re.IGNORECASE,
    ("dotall", "dotexceptnewline"): re.DOTALL,
    ("lineanchors", "stringanchors"): re.MULTILINE,
    ("freespacing", "literalspacing"): re.VERBOSE,
}
_MODES = ("once", "all", "emptymatch", "noemptymatch", *(name for names in _FLAGS for name in names))
_PIECE = r"\\k<\w+>|\\[xo]\{\w+\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?<(?=\w)|\(\?[?@]|."
_SPELLINGS = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)", "(?<": "(?P<", r"\b": "\b"}


@lru_cache(maxsize=256)
def compile_pattern(pattern: str, flags: int = re.DOTALL) -> re.Pattern[str]:
    def translated(match: re.Match[str]) -> str:
        piece = match[0]
        if piece in ("(??", "(?@"):
            raise UnsupportedError(f"dynamic regular expressions, as in {pattern!r}, are not supported")
        if piece == "$" and not flags & re.MULTILINE and "(?m" not in pattern:
            return r"\Z"
        if piece.startswith(r"\k<"):
            return f"(?P={piece[3:-1]})"
        if piece.startswith((r"\x{", r"\o{")):
            return re.escape(chr(int(piece[3:-1], 16 if piece[1] == "x" else 8)))
        if piece[0] == "[":
            return "[" + re.sub(r"(\\.)|([\[&|~])", lambda each: each[1] or "\\" + each[2], piece[1:])
        if piece[0] == "\\" and piece[1:].isalpha() and piece[1] not in "abfnrtvwWsSdDx":
            return piece[1]
        return _SPELLINGS.get(piece, piece)

    try:
        return re.compile(re.sub(_PIECE, translated, pattern, flags=re.DOTALL), flags)
    except (re.error, ValueError, OverflowError, RecursionError) as error:
        raise InvalidValueError(f"the regular expression {pattern!r} cannot be used: {error}") from None


def _matches(text: str, pattern: str, modes: list[str]) -> list[re.Match[str]]:
    flags = re.DOTALL
    for mode in modes:
        for (on, off), flag in _FLAGS.items():
            flags = flags | flag if mode == on else flags & ~flag if mode == off else flags
    found = [each for each in compile_pattern(pattern, flags).finditer(text) if each[0] or "emptymatch" in modes]
    return found[:1] if "once" in modes else found


@lru_cache(maxsize=256)
def _token_groups(pattern: str) -> list[int]:
    """The groups that are tokens: MATLAB leaves out those nested in another."""
    groups: list[int] = []
    open_groups, number = list[bool](), 0
    for match in re.finditer(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|(\((?:\?(?!P<))?)|(\))", pattern, re.DOTALL):
        if match[1]:
            captures = match[1] == "("
            number += captures
            if captures and not any(open_groups):
                groups.append(number)
            open_groups.append(captures)
        elif match[2] and open_groups:
            open_groups.pop()
    return groups


def _output(kind: str, text: str, found: list[re.Match[str]], once: bool) -> Any:
    if kind in ("start", "end"):
        return number_row([match.start() + 1 if kind == "start" else match.end() for match in found])
    if kind == "split":
        spans = zip([0, *(match.end() for match in found)], [*(match.start() for match in found), len(text)])
        return row_cell(text[start:end] for start, end in spans)
    if kind == "names":
        structs = [Struct(match.groupdict("")) for match in found]
        return structs[0] if len(structs) == 1 else StructArray(Cell(structs).array)
    results: list[Any] = []
    for match in found:
        groups = _token_groups(match.re.pattern) or [0]
        if kind == "match":
            results.append(match[0])
        elif kind == "tokens":
            results.append(row_cell(match[group] or "" for group in groups))
        else:
            results.append(np.array([np.add(match.span(group), (1.0, 0.0)) for group in groups]))
    if not once:
        return Cell(results)
    return results[0] if results else {"match": "", "tokens": Cell()}.get(kind, np.empty((0, 0)))


def _as_strings(kind: str, output: Any) -> Any:
    """An output for a string: its texts are strings, and a match that was not found is missing."""
    if kind == "match" and isinstance(output, str):
        return String(output) if output else StringArray([None])
    if kind == "tokens" and len(output) and isinstance(output[1], Cell):
        return Cell([same_kind(each, String()) for each in output])
    if kind == "names":
        for each in [output] if isinstance(output, Struct) else output:
            vars(each).update({name: String(text) for name, text in vars(each).items()})
    return same_kind(output, String()) if kind in ("match", "tokens", "split") else output


def _output_order(chosen: list[str]) -> list[str]:
    """The outputs that were named, and then the others."""
    named = [each for each in chosen if each in _OUTPUTS]
    return [*named, *(each for each in _OUTPUTS if each not in named)]


def _regexp(text: Any, pattern: Any, options: tuple[Any, ...], nargout: int) -> tuple[Any, ...]:
    chosen = [as_choice(each, "an option of regexp", (*_OUTPUTS, *_MODES, "forceCellOutput")) for each in options]
    kinds = _output_order(chosen)[: max(nargout, 1)]
    texts, patterns = all_texts(text, "the text"), all_texts(pattern, "the expression")
    if len({len(texts), len(patterns)} - {1}) > 1:
        raise ShapeError(f"{len(texts)} texts need one expression or as many, not {len(patterns)}")
    results = []
    for row, each in zip(texts * len(patterns) if len(texts) == 1 else texts, patterns * len(texts)):
        found = _matches(row, each, chosen)
        outputs = [_output(kind, row, found, "once" in chosen) for kind in kinds]
        results.append(list(map(_as_strings, kinds, outputs)) if is_strings(text) else outputs)
    cells = [cell for cell in (as_cell(text), as_cell(pattern)) if cell is not None and len(cell) == len(results)]
    if not cells and "forceCellOutput" not in chosen:
        return tuple(results[0])
    columns = [Cell([each[at] for each in results], cells[0].shape if cells else None) for at in range(len(kinds))]
    if is_strings(text) and "once" in chosen and "forceCellOutput" not in chosen:
        return tuple(same_kind(each, text) if kind == "match" else each for kind, each in zip(kinds, columns))
    return tuple(columns)


@builtin(outputs="several", size_varies=True)
def regexp(text: Any, pattern: Any, *options: Any, nargout: int = 1) -> tuple[Any, ...]:
    """regexp(text, expression, 'match' | 'tokens' | 'names' | 'split' | 'start' | 'end' ..., 'once', ...)."""
    return _regexp(text, pattern, options, nargout)


@builtin(outputs="several", size_varies=True)
def regexpi(text: Any, pattern: Any, *options: Any, nargout: int = 1) -> tuple[Any, ...]:
    """regexpi(text, expression, ...): regexp, ignoring case."""
    return _regexp(text, pattern, ("ignorecase", *options), nargout)


def _expand(replacement: str, match: re.Match[str]) -> str:
    def expanded(piece: re.Match[str]) -> str:
        number, name, escape = piece.groups()
        if escape:
            return unescape(escape) if unescape(escape) != escape else escape[1]
        groups = [0, *_token_groups(match.re.pattern)]
        if number:
            return (match[groups[int(number)]] or "") if int(number) < len(groups) else piece[0]
        return match.groupdict("").get(name, piece[0])

    return re.sub(r"\$(\d)|\$<(\w+)>|(\\x[0-9a-fA-F]{1,4}|\\.)", expanded, replacement, flags=re.DOTALL)


@builtin
def regexprep(text: Any, pattern: Any, replacement: Any, *options: Any) -> Any:
    """regexprep(text, expression, replacement, 'once' | 'ignorecase' | N ...): $1 is the first token."""
    modes = [as_choice(each, "an option of regexprep", _MODES) for each in options if isinstance(each, str)]
    only = [each for each in options if not isinstance(each, str)]
    patterns, replacements = all_texts(pattern, "the expression"), all_texts(replacement, "the replacement")
    if len(replacements) not in (1, len(patterns)):
        raise ShapeError(f"{len(patterns)} expressions need one replacement or as many, not {len(replacements)}")
    if any(re.search(r"(?<!\\)\$\{", each) for each in replacements):
        raise UnsupportedError("regexprep does not support ${...} commands in the replacement")

    def replaced(row: str) -> str:
        for each, new in zip(patterns, replacements * len(patterns)):
            pieces, end = [], 0
            for number, match in enumerate(_matches(row, each, modes), 1):
                if not only or number in only:
                    pieces += [row[end : match.start()], _expand(new, match)]
                    end = match.end()
            row = "".join(pieces) + row[end:]
        return row

    return change_each(replaced, text, "regexprep's first argument")


@builtin
def regexptranslate(kind: Any, text: Any) -> Any:
    """regexptranslate('escape' | 'wildcard', text): an expression that matches the text."""
    wild = {"*": ".*", "?": "."} if as_choice(kind, "the kind", ["escape", "wildcard"]) == "wildcard" else {}
    special = re.compile(r"[$.?\[\]^*+|(){}\\]")
    return change_each(
        lambda row: special.sub(lambda match: wild.get(match[0], "\\" + match[0]), row), text, "the text"
    )
