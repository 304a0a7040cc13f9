"""How `formula` spells an equation in MATLAB, Python and LaTeX."""

import keyword
import re
from collections.abc import Mapping, Sequence

from nntoolbox.errors import UnsupportedError

# Each phrase in MATLAB, Python and LaTeX. A transfer function whose phrase has {n} is given a name for its argument.
_PHRASES = {
    "purelin": ("{0}", "{0}", "{0}"),
    "tansig": ("tanh({0})", "np.tanh({0})", r"\tanh({0})"),
    "logsig": ("1 ./ (1 + exp(-({0})))", "1 / (1 + np.exp(-({0})))", r"1 / (1 + \exp(-({0})))"),
    "poslin": ("max(0, {0})", "np.maximum(0, {0})", r"\max(0, {0})"),
    "satlin": ("min(1, max(0, {0}))", "np.clip({0}, 0, 1)", r"\min(1, \max(0, {0}))"),
    "satlins": ("min(1, max(-1, {0}))", "np.clip({0}, -1, 1)", r"\min(1, \max(-1, {0}))"),
    "hardlim": ("double({0} >= 0)", "np.heaviside({0}, 1)", r"[{0} \ge 0]"),
    "hardlims": ("2 * ({0} >= 0) - 1", "2 * np.heaviside({0}, 1) - 1", r"2 [{0} \ge 0] - 1"),
    "radbas": ("exp(-({0}) .^ 2)", "np.exp(-({0}) ** 2)", r"\exp(-({0})^2)"),
    "tribas": ("max(0, 1 - abs({0}))", "np.maximum(0, 1 - abs({0}))", r"\max(0, 1 - |{0}|)"),
    "netinv": ("1 ./ ({0})", "1 / ({0})", "1 / ({0})"),
    "elliotsig": ("{n} ./ (1 + abs({n}))", "{n} / (1 + abs({n}))", "{n} / (1 + |{n}|)"),
    "elliot2sig": ("{n} .* abs({n}) ./ (1 + {n} .^ 2)", "{n} * abs({n}) / (1 + {n} ** 2)", "{n} |{n}| / (1 + {n}^2)"),
    "exp": ("exp({0})", "np.exp({0})", r"\exp({0})"),
    "root": ("sqrt({0})", "np.sqrt({0})", "({0})^{{1/2}}"),
    "square": ("({0}) .^ 2", "({0}) ** 2", "({0})^2"),
    "netsum": ("{0} + {1}", "{0} + {1}", "{0} + {1}"),
    "netprod": ("({0}) .* ({1})", "({0}) * ({1})", "({0}) ({1})"),
    "quotient": ("({0}) ./ ({1})", "({0}) / ({1})", "({0}) / ({1})"),
    "term": ("{0}*{1}", "{0}*{1}", r"{0}\,{1}"),
    "line": ("{0} = {1};", "{0} = {1}", "{0} &= {1}"),
}
LANGUAGES = ("matlab", "python", "latex")
_TAKEN = re.compile(r"[hnxy]\d+(_\d+)?|np|abs|exp|max|min|sqrt|tanh|double|inf|nan")  # The equations' own words.
_KEYWORDS = {
    "python": keyword.kwlist,
    "matlab": [
        "break",
        "case",
        "catch",
        "classdef",
        "continue",
        "else",
        "elseif",
        "end",
        "for",
        "function",
        "global",
        "if",
        "otherwise",
        "parfor",
        "persistent",
        "return",
        "spmd",
        "switch",
        "try",
        "while",
    ],
}
_LATEX_SIGNS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_TERMS_ON_A_LINE = 5  # In LaTeX.


class Notation:
    def __init__(self, language: str, digits: int | None) -> None:
        self.language, self.digits = language, digits
        self.is_latex = language == "latex"

    def say(self, phrase: str, *words: str) -> str:
        return self._template(phrase).format(*words, n=words[0])

    def needs_name(self, transfer: str) -> bool:
        return transfer in ("softmax", "radbasn") or "{n}" in self._template(transfer)

    def _template(self, phrase: str) -> str:
        if phrase not in _PHRASES:
            raise UnsupportedError(f"formula cannot write the function {phrase!r}; see genFunction")
        return _PHRASES[phrase][LANGUAGES.index(self.language)]

    def symbol(self, name: str) -> str:
        """One of our own: h3, or h2_3 for the third neuron of layer 2."""
        return f"{name[0]}_{{{name[1:].replace('_', ',')}}}" if self.is_latex else name

    def variable(self, name: str, own: str) -> str:
        """A user's name, if the language allows it, or else our `own` symbol."""
        if name == own:
            return self.symbol(own)
        if self.is_latex:
            escaped = re.sub(r"[\\~^{}_%$&#]", lambda sign: _LATEX_SIGNS.get(sign[0], "\\" + sign[0]), name)
            return rf"\text{{{' '.join(escaped.split())}}}"
        is_word = re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,62}", name) and name not in _KEYWORDS[self.language]
        return name if is_word and not _TAKEN.fullmatch(name) else own

    def number(self, value: float) -> str:
        text = f"{value:.{self.digits}g}" if self.digits else repr(float(value)).removesuffix(".0")
        if self.is_latex:
            return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text)
        return f"np.{text}" if self.language == "python" and text in ("inf", "nan") else text

    def sum(self, weights: Mapping[str, float], constant: float) -> str:
        terms = [(value, self.say("term", self.number(abs(value)), name)) for name, value in weights.items() if value]
        if constant or not terms:
            terms.append((constant, self.number(abs(constant))))
        text = ""
        for at, (value, term) in enumerate(terms):
            if self.is_latex and at and not at % _TERMS_ON_A_LINE:
                text += " \\\\\n&\\qquad"
            text += f" {'-' if value < 0 else '+'} {term}" if at else f"-{term}" if value < 0 else term
        return text

    def document(self, equations: Sequence[tuple[str, str]], meanings: Mapping[str, str]) -> str:
        """`meanings` has the user's name for each of our symbols that stands in for one."""
        lines = [self.say("line", *each) for each in equations]
        if self.is_latex:
            return "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}\n"
        start, sign = (["import numpy as np"], "#") if self.language == "python" else ([], "%")
        notes = [f"{sign} {symbol} is {' '.join(name.split())}" for symbol, name in meanings.items()]
        return "\n".join([*start, *notes, *lines, ""])
