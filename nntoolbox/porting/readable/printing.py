"""Joined and formatted text as f-strings."""

import re

from nntoolbox.matlab.language.formatting import unescape
from nntoolbox.porting.analysis import rules
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression
from nntoolbox.porting.readable.forms import INT, only
from nntoolbox.porting.readable.variables import VariableWriter
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.code import ADD, OR, Code

_CONVERSION = re.compile(r"%(?:%|(?P<flags>[-+0]*)(?P<size>\d*(?:\.\d+)?)(?P<letter>[a-zA-Z])|)")
Piece = str | tuple[Code, str]  # Literal text, or a value with its format.


def _field(code: Code, form: str) -> str:
    return f"{{{code.within(OR)}}}" if form in ("s", "d") else f"{{{code.within(OR)}:{form}}}"


def as_string(pieces: list[Piece]) -> Code | None:
    """An f-string, or a sum of strings where Python 3.11 allows none."""
    values = [each for each in pieces if not isinstance(each, str)]
    if not values:
        return Code(literals.quoted("".join(map(str, pieces))))
    if not any(re.search(r"""["'\\#{}\n]""", code.text) for code, _ in values):
        texts = [
            each.replace("{", "{{").replace("}", "}}") if isinstance(each, str) else _field(*each) for each in pieces
        ]
        return Code("f" + literals.quoted("".join(texts)))
    if any(form != "s" for _, form in values):
        return None
    terms = [literals.quoted(each) if isinstance(each, str) else each[0].within(ADD) for each in pieces if each]
    return Code(" + ".join(terms), ADD)


class Printing:
    def __init__(self, writer: VariableWriter) -> None:
        self.writer, self.kinds = writer, writer.kinds

    def pieces(self, value: Expression) -> list[Piece] | None:
        """Those of a row of characters."""
        if isinstance(value, tree.Text):
            return [value.value]
        if not self.kinds.of(value).is_text or self.writer.listed(value):
            return None
        callee, (_, arguments) = self.kinds.callee(value), tree.call_parts(value)
        name = callee.name if callee and callee.module else ""
        if name in ("num2str", "int2str") and len(arguments) == 1 and self._is_int(arguments[0]):
            return [(self.writer.code(arguments[0]), "d")]
        if name == "sprintf" and (found := self.formatted(arguments)):
            return found
        if isinstance(value, tree.Matrix):
            return self.joined(value)
        return [(self.writer.code(value), "s")]

    def _is_int(self, value: Expression) -> bool:
        return self.kinds.of(value).is_number and only(self.writer.code(value).form, INT)

    def joined(self, value: tree.Matrix) -> list[Piece] | None:
        if len(value.rows) != 1 or any(getattr(each, "is_string", False) for each in value.rows[0]):
            return None
        parts = [self.pieces(each) for each in value.rows[0]]
        return None if None in parts else [piece for part in parts for piece in part or ()]

    def formatted(self, arguments: list[Expression]) -> list[Piece] | None:
        """Those of `sprintf(format, ...)`, where each conversion takes one scalar or one text."""
        if not arguments or not isinstance(arguments[0], tree.Text) or any(map(self.writer.listed, arguments)):
            return None
        template, values = arguments[0].value, arguments[1:]
        pieces: list[Piece] = []
        at = 0
        for match in _CONVERSION.finditer(template):
            pieces.append(unescape(template[at : match.start()]))
            at = match.end()
            piece = (
                "%"
                if match[0] == "%%"
                else self._converted(match, values.pop(0))
                if values and match["letter"]
                else None
            )
            if piece is None:
                return None
            pieces.append(piece)
        return None if values else [*pieces, unescape(template[at:])]

    def _converted(self, match: re.Match[str], value: Expression) -> Piece | None:
        flags, size, letter, kind = match["flags"], match["size"], match["letter"], self.kinds.of(value)
        if letter == "s" and kind.is_text and set(flags) <= {"-"}:
            return self.writer.code(value), f"{'<' if flags else '>'}{size}" if size else "s"
        if not kind.is_number or letter not in "difeEgG" or {"-", "0"} <= set(flags):
            return None
        code = self.writer.code(value)
        if letter in "di" and (not only(code.form, INT) or "." in size):
            return None
        start = "".join(sign for flag, sign in (("-", "<"), ("+", "+"), ("0", "0")) if flag in flags)
        return code, f"{start}{size}{'d' if letter == 'i' else letter}"

    def statement(self, name: str, arguments: list[Expression]) -> str | None:
        """`print(...)` for a call of disp or fprintf."""
        if name == "disp" and len(arguments) == 1 and (pieces := self.pieces(arguments[0])) and any(pieces):
            is_plain = len(pieces) == 1 and not isinstance(pieces[0], str) and pieces[0][1] == "s"
            text = pieces[0][0] if is_plain else as_string(pieces)
            return self.writer.call("print", text.text).text if isinstance(text, Code) else None
        if name != "fprintf" or not arguments:
            return None
        pieces = self.formatted(arguments[1:] if rules.literal(arguments[0]) == 1 else arguments)
        if not pieces or not isinstance(last := pieces[-1], str):
            return None
        ending = [] if last.endswith("\n") else ['end=""']
        text = as_string([*pieces[:-1], last.removesuffix("\n")])
        return text and self.writer.call("print", *([] if text.text == '""' else [text.text]), *ending).text
