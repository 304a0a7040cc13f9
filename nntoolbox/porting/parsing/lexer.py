"""Text to tokens. Spaces inside brackets, quotes and command syntax are all settled here."""

import re
from typing import NamedTuple, NoReturn

from nntoolbox.matlab.language.function_handles import KEYWORDS
from nntoolbox.matlab.language.left_out import APPS, CLASSES
from nntoolbox.porting.parsing.source import PortError, Source

DEEPEST = 64
NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)  # For finding the names in a text that is not parsed.
# Text pasted from a paper. Each character stands for one other, so that strings and comments can keep their own.
_PASTED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "‘’′´“”−–—×∗÷。【】\u3000\xa0\u2002\u2003\u2009\u200b\ufeff\x1a\f\v", "''''\"\"---**/.[]          "
)
_TOKEN = re.compile(
    r"""[ \t]*(?:
      (?P<name>[A-Za-z]\w*)
    | (?P<integer>0(?:[xX][0-9A-Fa-f]+|[bB][01]+)(?:[us](?:8|16|32|64))?\b)
    | (?P<number>(?:\d+(?:\.(?![*/\\^']|\.\.)\d*)?|\.\d+)(?:[eEdD][-+]?\d+)?(?:[ijIJ](?!\w))?)
    | (?P<continuation>(?:\.\.\.|…)[^\n]*\n?)
    | (?P<comment>%[^\n]*)
    | (?P<operator>\.[*/\\^']|[=~<>]=|&&|\|\||[-+*/\\^<>&|~=:,;.@()\[\]{}'"\n])
    | (?P<other>.)
    | \Z)""",
    re.VERBOSE | re.ASCII,
)
_QUOTED = {"'": re.compile(r"'((?:[^'\n]|'')*+)'"), '"': re.compile(r'"((?:[^"\n]|"")*+)"')}
BLOCK_MARK = re.compile(r"^[ \t]*%([{}])[ \t]*$", re.MULTILINE)
_COMMAND = re.compile(r"[ \t]+(?![ \t\n,;%(]|=(?!=)|\.\.\.|[-+*/\\^<>&|~=:.]+[ \t]|\Z)")
_WORD = re.compile(r"[ \t]*(?:(\.\.\.[^\n]*\n)|((?:'[^'\n]*'|\"[^\"\n]*\"|\([^()\n]*\)|\[[^][\n]*]|[^\s,;%'\"])+))")
_PIECE = re.compile(r"""'((?:[^']|'')*)'|"([^"]*)"|([^'"]+)""")
_PROMPT = re.compile(r"[ \t]*(?:K?>>[ \t]*)+")
_ARGUMENTS = re.compile(r"[ \t]*(?:\((?:Input|Output|Repeating|[ \t,])+\)[ \t]*)?[\n%;,]")
_BLOCK_START = re.compile(r"[ \t]*(%\{)[ \t]*$", re.MULTILINE)
_VALUE_ENDS = {"name", "number", "integer", "text", "string", "last", ")", "]", "}", "'", ".'"}
_VALUE_STARTS = {"name", "number", "integer", "text", "string", "last", "(", "[", "{", "@", "~"}
_BEFORE_STATEMENT = {"\n", ";", ",", "else", "try", "otherwise", ")"}  # The last as in `if (x) hold on`.
_CLOSERS = {")": "(", "]": "[", "}": "{"}


class Token(NamedTuple):
    kind: str  # An operator or keyword is its own kind; `end` inside brackets is "last".
    text: str
    line: int
    start: int
    stop: int


class _Lexer:
    def __init__(self, source: Source) -> None:
        self.source, self.text = source, source.text
        self.code = self.text.translate(_PASTED)
        self.at, self.line = 0, 1
        self.tokens: list[Token] = []
        self.previous = "\n"
        self.brackets: list[tuple[str, bool, int]] = []  # The bracket, whether spaces separate in it, and its line.
        self.inner_comments: list[str] = []
        self.variables: set[str] = set()
        self.has_function = self.is_declaring = False  # The second holds inside an arguments block.

    def fail(self, message: str, line: int | None = None) -> NoReturn:
        raise PortError(self.source.report(line or self.line, message))

    def add(self, kind: str, text: str, start: int) -> None:
        self.tokens.append(Token(kind, text, self.line, start, self.at))
        self.previous = kind

    def run(self) -> list[Token]:
        is_spaced = False
        while True:
            if self.previous == "\n" and (prompt := _PROMPT.match(self.code, self.at)):
                self.at = prompt.end()
            match = _TOKEN.match(self.code, self.at)
            if match is None or match.lastgroup is None:
                break
            kind, start = match.lastgroup, match.start(match.lastgroup)
            is_spaced, self.at = is_spaced or start > self.at, match.end()
            if kind == "continuation":
                self.line, is_spaced = self.line + 1, True
                while block := _BLOCK_START.match(self.code, self.at):
                    self.at = block.end()
                    self.comment(block.start(1), is_inside=True)
                continue
            if kind == "comment":
                self.comment(start)
            elif kind == "other":
                self.other(start)
            else:
                self.significant(kind, match[kind], start, is_spaced)
            is_spaced = False
        if self.brackets:
            self.fail(f"this {self.brackets[-1][0][-1]} is never closed", self.brackets[-1][2])
        self.add("\n", "", self.at)
        self.add("eof", "", self.at)
        return _with_prose(self.tokens, self.source) if self.source.prose else self.tokens

    def other(self, start: int) -> None:
        character = self.text[start]
        if self.code[start] == "!" and self.previous in ("\n", ";", ",") and not self.brackets:
            self.at = (self.code.find("\n", start) + 1 or len(self.code) + 1) - 1
            self.add("shell", "", start)
            return
        hint = {"!": " MATLAB writes 'not' as ~.", "#": " A comment starts with %."}.get(character, "")
        hint = " Is a % missing, or is --encoding needed?" if not character.isascii() else hint
        self.fail(f"{character!r} cannot stand outside a string or comment.{hint}")

    def comment(self, start: int, is_inside: bool = False) -> None:
        lines = [self.text[start + 1 : self.at]]
        if lines[0].strip() == "{" and BLOCK_MARK.match(self.code, line_start := self.code.rfind("\n", 0, start) + 1):
            depth, self.at = 0, len(self.code)
            for mark in BLOCK_MARK.finditer(self.code, line_start):
                depth += 1 if mark[1] == "{" else -1
                if not depth:
                    self.at = mark.end()
                    break
            lines = self.text[start : self.at].split("\n")
            self.line += len(lines) - 1
            lines = lines[1:-1]
        if self.brackets or is_inside:
            self.inner_comments += lines
            if not self.code[self.code.rfind("\n", 0, start) + 1 : start].strip() and self.at < len(self.code):
                self.at, self.line = self.at + 1, self.line + 1
        else:
            self.add("comment", "\n".join(lines), start)

    def significant(self, kind: str, text: str, start: int, is_spaced: bool) -> None:
        in_list = bool(self.brackets) and self.brackets[-1][1]
        follows_value = self.previous in _VALUE_ENDS
        if kind == "operator":
            kind = text
            if text == '"' or (text == "'" and (not follows_value or (is_spaced and in_list))):
                kind, text = self.quoted(text, start)
        elif (text in KEYWORDS or text == "arguments") and self.previous != ".":
            kind = self.keyword(text)
        if in_list and is_spaced and follows_value and self.starts_value(kind):
            self.add(",", "", start)
        self.place(kind, text, start, in_list)

    def starts_value(self, kind: str) -> bool:
        return kind in _VALUE_STARTS or (kind in ("+", "-") and self.code[self.at : self.at + 1] not in " \t")

    def place(self, kind: str, text: str, start: int, in_list: bool) -> None:
        starts_statement = self.previous in _BEFORE_STATEMENT and not (self.brackets or self.is_declaring)
        if kind in ("(", "[", "{"):
            self.open(kind)
        elif kind in _CLOSERS:
            kind = self.close(kind)
        elif kind == "=" and self.previous == "name":
            self.variables.add(self.tokens[-1].text)
        if kind == "\n":
            return self.newline(start, in_list)
        self.add(kind, text, start)
        is_variable = text in self.variables or text in self.source.variables
        if kind == "name" and starts_statement and not is_variable and _COMMAND.match(self.code, self.at):
            self.command()
        return None

    def keyword(self, word: str) -> str:
        if word == "classdef":
            self.fail(f"this {APPS if 'matlab.apps.AppBase' in self.code else CLASSES}")
        if word == "end" and self.brackets:
            return "last"
        if word == "arguments":
            may_start = self.has_function and self.previous in ("\n", ";", ",") and not self.brackets
            if not may_start or word in self.variables or not _ARGUMENTS.match(self.code, self.at):
                return "name"
        self.has_function |= word == "function"
        self.is_declaring = word == "arguments"
        return word

    def newline(self, start: int, in_list: bool) -> None:
        if self.brackets and not in_list:
            bracket, _, line = self.brackets[-1]
            self.fail(f"this {bracket[-1]} is not closed on its line; to continue a line, end it with ...", line)
        self.add(";" if in_list else "\n", "", start)
        if not self.brackets and self.inner_comments:
            self.add("comment", "\n".join(self.inner_comments), start)
            self.add("\n", "", start)
            self.inner_comments = []
        self.line += 1

    def open(self, bracket: str) -> None:
        if len(self.brackets) >= DEEPEST:
            self.fail(f"brackets are nested more than {DEEPEST} deep")
        opens_validators = self.is_declaring and not self.brackets and self.code[self.at - 2] in " \t"
        is_list = bracket == "[" or (bracket == "{" and (self.previous not in _VALUE_ENDS or opens_validators))
        self.brackets.append(("@(" if bracket == "(" and self.previous == "@" else bracket, is_list, self.line))

    def close(self, bracket: str) -> str:
        if not self.brackets:
            self.fail(f"this {bracket} closes nothing")
        opener = self.brackets.pop()[0]
        if opener[-1] != _CLOSERS[bracket]:
            self.fail(f"{opener[-1]} is closed by {bracket}")
        return "@)" if opener == "@(" else bracket

    def quoted(self, quote: str, start: int) -> tuple[str, str]:
        match = _QUOTED[quote].match(self.text, start) or _QUOTED[quote].match(self.code, start)
        if not match:
            self.fail("this string has no closing quote")
        self.at = match.end()
        return "text" if quote == "'" else "string", self.text[start + 1 : self.at - 1].replace(quote * 2, quote)

    def command(self) -> None:
        """`hold on` becomes the tokens of `hold('on')`."""
        self.add("(", "", self.at)
        while match := _WORD.match(self.code, self.at):
            self.at = match.end()
            if match[1]:
                self.line += 1
                continue
            if self.previous != "(":
                self.add(",", "", self.at)
            pieces = _PIECE.finditer(self.code, match.start(2), self.at)
            texts = [self.text[slice(*piece.span(piece.lastindex or 0))].replace("''", "'") for piece in pieces]
            self.add("text", "".join(texts), match.start(2))
        self.add(")", "", self.at)


def _with_prose(tokens: list[Token], source: Source) -> list[Token]:
    """A live script's paragraphs and section breaks, each before the first statement that follows it."""
    waiting, result = list(source.prose)[::-1], list[Token]()
    for token in tokens:
        starts_line = not result or result[-1].kind == "\n"
        while waiting and starts_line and (waiting[-1].before_line <= token.line or token.kind == "eof"):
            text = waiting.pop().text
            paragraph = token._replace(kind="prose" if text else "comment", text=text or "%")
            result += [paragraph, token._replace(kind="\n", text="")]
        result.append(token)
    return result


def tokenize(source: Source) -> list[Token]:
    return _Lexer(source).run()
