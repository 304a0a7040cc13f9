"""Warnings, as a MATLAB user expects to read them."""

import os
import sys
from typing import Any


def show_warning(message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
    place = f"{os.path.basename(filename)}, line {lineno}: " if filename.lower().endswith((".m", ".mlx")) else ""
    print(f"Warning: {place}{message}", file=sys.stderr)
