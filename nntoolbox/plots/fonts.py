"""Chinese, Japanese and Korean labels, which matplotlib's own font cannot show."""

import re
from functools import cache
from typing import Any

from nntoolbox.runtime.advice import advise

_CJK = "[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]"  # Too slow to compile at import.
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
    from matplotlib import get_cachedir
    from matplotlib.text import Text

    for label in figure.findobj(Text):
        if not re.search(_CJK, label.get_text()):
            continue
        font, families = cjk_font(), label.get_fontfamily()
        if font is None:
            advise(
                "no font with Chinese characters was found, so they show as boxes. Install Noto Sans CJK (on Debian "
                f"or Ubuntu: apt install fonts-noto-cjk), then delete matplotlib's font list in {get_cachedir()}"
            )
            return
        if font.name not in families:
            # Text with formulas uses the first font alone.
            label.set_fontfamily([font.name, *families] if "$" in label.get_text() else [*families, font.name])
