"""The TeX of MATLAB's labels, as text that matplotlib can always draw."""

import re
import unicodedata
from functools import lru_cache

_PAIRS = (
    "leq≤ le≤ geq≥ ge≥ neq≠ ne≠ approx≈ sim∼ equiv≡ cong≅ propto∝ pm± times× div÷ cdot· circ° bullet• ast∗ infty∞ "
    "partial∂ nabla∇ int∫ sum∑ surd√ in∈ ni∋ cap∩ cup∪ subset⊂ supset⊃ subseteq⊆ supseteq⊇ forall∀ exists∃ wedge∧ "
    "vee∨ neg¬ perp⊥ mid| prime′ ldots… otimes⊗ oplus⊕ langle⟨ rangle⟩ leftarrow← rightarrow→ uparrow↑ downarrow↓ "
    "leftrightarrow↔ Leftarrow⇐ Rightarrow⇒ Leftrightarrow⇔ copyright© Reℜ Imℑ varphiφ varepsilonε varthetaϑ newline\n"
)
_STYLES = r"\\(?:fontsize|fontname|color(?:\[rgb\])?)\{[^}]*\}|\\(?:bf|it|rm|sl) ?"
_TOKENS = r"\\([\\{}_^])|([_^])(?:\{([^{}]*)\}|([^{}]))|[{}]"


@lru_cache(maxsize=1)
def _symbols() -> dict[str, str]:
    symbols = {pair[:-1]: pair[-1] for pair in _PAIRS.split(" ")}
    for letter in "αβγδεζηθικλμνξπρστυφχψω":
        name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
        symbols |= {name: letter, name.capitalize(): letter.upper()}
    return dict(sorted(symbols.items(), key=lambda item: -len(item[0])))


def _token(match: re.Match[str]) -> str:
    escaped, script, group, single = match.groups()
    if not script:
        return escaped or ""
    body = re.sub(r"[ %#_]", lambda found: "\\" + found[0], group or single or "")
    return f"${script}{{\\mathregular{{{body}}}}}$" if body else ""


def _can_draw(text: str) -> bool:
    from matplotlib.mathtext import MathTextParser

    try:
        for line in text.split("\n"):
            MathTextParser("path").parse(re.sub(r"[^\0-\x7f]", "x", line) or "x")
    except (ValueError, RecursionError):
        return False
    return True


@lru_cache(maxsize=1024)
def drawable(text: str, interpreter: str = "tex") -> str:
    """Text that does not parse is shown as it was typed, as MATLAB shows it."""
    plain = text.replace("$", r"\$")
    if interpreter == "none" or not re.search(r"[\\_^{}$]", text):
        return plain
    if interpreter == "latex":
        converted = text.replace("$$", "$")
    else:
        symbols = _symbols()
        converted = re.sub(_STYLES, "", plain)
        converted = re.sub(rf"\\\\|\\({'|'.join(symbols)})", lambda found: symbols.get(found[1], found[0]), converted)
        converted = re.sub(_TOKENS, _token, converted)
    return converted if "$" not in converted or _can_draw(converted) else plain
