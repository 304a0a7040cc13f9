"""sprintf."""

from typing import Any

import numpy as np

from nntoolbox.matlab.language.formatting import format_values
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import String
from nntoolbox.values.texts import is_char, one_text

__all__ = ["sprintf"]


@builtin
def sprintf(form: Any, *values: Any) -> str:
    """sprintf(format, A1, ..., An): the format is used again until the values run out."""
    if isinstance(form, np.ndarray) and is_char(form):
        form = form.reshape(1, -1, order="F")
    text = format_values(one_text(form, "the format"), values)
    return String(text) if type(form) is String else text
