"""Printing users' text on any console."""

import io
import sys


def escape_unprintable() -> None:
    """From now on, a character that stdout's encoding lacks is escaped, as on stderr, and stops nothing."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors in ("strict", "surrogateescape"):
        sys.stdout.reconfigure(errors="backslashreplace")
