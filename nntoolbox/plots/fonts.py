"""Chinese, Japanese and Korean labels, which matplotlib's own font cannot show."""

import re
from functools import cache
from typing import Any

from nntoolbox.runtime.advice import advise

_CJK = "[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]"  # Too slow to compile at import.
_DOLLAR = r"(?<!\\)\$"
_IN_FORMULAS = {r"\$": r"\$", "\\": r"\backslash ", "^": "ˆ"}
_PREFERRED = (
    *("Microsoft YaHei", "SimHei", "SimSun", "Microsoft JhengHei"),
    *("PingFang", "Hiragino Sans GB", "Heiti", "Songti", "Arial Unicode MS"),
    *(
        "Noto Sans CJK",
        "Noto Sans SC",
        "Source Han Sans",
        "WenQuanYi",
        "Noto Serif CJK",
        "AR PL",
        "Droid Sans Fallback",
    ),
)


@cache
def cjk_font() -> Any:
    """An installed font with Chinese characters, in its most ordinary weight, or None."""
    from matplotlib.font_manager import fontManager

    installed = sorted(fontManager.ttflist, key=lambda font: (font.weight != 400, font.name))
    return next((font for start in _PREFERRED for font in installed if font.name.startswith(start)), None)


def is_news(record: Any) -> bool:
    """A log filter. Few CJK fonts have every weight, and matplotlib would report each miss."""
    return not str(record.msg).startswith("findfont: Failed to find font weight")


def apply_cjk_font(figure: Any) -> None:
    """Give each label that needs it a CJK font. No rcParam changes."""
    from matplotlib.text import Text
    from matplotlib.ticker import FixedFormatter

    # Tick labels get their texts only when they are drawn or asked for, and then from their formatter.
    rulers = [
        ruler for axes in figure.axes for ruler in (axes.xaxis, axes.yaxis, getattr(axes, "zaxis", None)) if ruler
    ]
    named = [(each, each.get_majorticklabels()) for each in rulers if isinstance(each.major.formatter, FixedFormatter)]
    _give_font(figure.findobj(Text))
    for ruler, labels in named:
        if len(labels) == len(ruler.major.formatter.seq):
            ruler.major.formatter.seq = [each.get_text() for each in labels]


def _give_font(labels: list[Any]) -> None:
    from matplotlib import get_cachedir

    for label in labels:
        if not re.search(_CJK, label.get_text()):
            continue
        font, families = cjk_font(), label.get_fontfamily()
        if font is None:
            advise(
                "no font with Chinese characters was found, so they show as boxes. Install Noto Sans CJK (on Debian "
                f"or Ubuntu: apt install fonts-noto-cjk), then delete matplotlib's font list in {get_cachedir()}"
            )
            return
        has_formula = label.get_parse_math() and re.search(_DOLLAR, label.get_text())
        if font.name not in families:
            # Text with formulas uses the first font alone.
            label.set_fontfamily([font.name, *families] if has_formula else [*families, font.name])
        if has_formula and not _has_letters(font.fname):
            label.set_text(_letters_as_formulas(label.get_text(), label.get_fontweight() == "bold"))


@cache
def _has_letters(path: str) -> bool:
    from matplotlib.font_manager import get_font

    return bool(get_font(path).get_char_index(ord("a")))


def _letters_as_formulas(text: str, is_bold: bool) -> str:
    """Some CJK fonts lack Latin letters and digits. Within formulas, matplotlib takes those from a font of its own."""
    face = r"\mathbf" if is_bold else r"\mathrm"

    def as_formula(run: re.Match[str]) -> str:
        escaped = re.sub(r"\\\$|[ %#_{}\\^]", lambda found: _IN_FORMULAS.get(found[0], "\\" + found[0]), run[0])
        return f"${face}{{{escaped}}}$"

    pieces = re.split(_DOLLAR, text)
    pieces[::2] = [re.sub(f"[^\n{_CJK[1:]}+", as_formula, each) for each in pieces[::2]]
    for at in range(1, len(pieces), 2):
        runs = re.sub(f"{_CJK}+", r"\\mathdefault{\g<0>}", pieces[at]) if "mathregular" in pieces[at] else pieces[at]
        pieces[at] = "$" + runs.replace(r"\mathregular", face) + "$"
    return "".join(pieces)
