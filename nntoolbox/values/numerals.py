"""Numbers as people write them."""

import math
import re

UNSIGNED = r"(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eEdD][-+]?[0-9]+)?|(?i:inf(?:inity)?|nan))"


def to_float(text: str) -> float:
    """A real number that matches UNSIGNED, with or without a sign."""
    return float(text.lower().replace("d", "e"))


def parse_number(text: str) -> complex | float:
    """The one number in a text, or NaN."""
    if text.isascii() and "_" not in text:  # Python also reads 1_000, and the digits of other scripts.
        try:
            return float(text)
        except ValueError:
            pass
    text = re.sub(r"(?<![eEdD])([-+])\s+", r"\1", text.strip().replace(",", ""))
    if re.fullmatch(rf"[-+]?{UNSIGNED}", text):
        return to_float(text)
    match = re.fullmatch(rf"(?:([-+]?{UNSIGNED})\s*(?=[-+]))?([-+]?)(?:({UNSIGNED})\s*\*?\s*)?[ij]", text)
    return complex(to_float(match[1] or "0"), to_float(match[2] + (match[3] or "1"))) if match else math.nan
