"""which and type."""

from typing import Any

from nntoolbox.matlab.files.delimited import read_lines
from nntoolbox.matlab.files.file_names import find, resolve
from nntoolbox.matlab.language.lookup import library
from nntoolbox.values.builtin import builtin
from nntoolbox.values.texts import one_text

__all__ = ["type", "which"]


@builtin(outputs="several", effects=["reads"])
def which(name: Any, *flags: Any, nargout: int = 1) -> tuple[Any, ...]:
    """which(name): the full path of a file or of a function's file, 'built-in (name)' for the library's, or ''."""
    text = one_text(name, "the name")
    path = find(text, ".m") if text else None
    place = str(path) if path else f"built-in ({text})" if text in library() else ""
    if not nargout:
        print(place or f"'{text}' not found.")
    return (place,) if nargout else ()


@builtin(effects=["reads"])
def type(file: Any) -> None:
    """type(file): print a text file."""
    print("", *read_lines(resolve(file, ".m")), sep="\n")
