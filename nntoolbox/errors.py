"""The exceptions and warnings. Each message says what was given, what was expected and the likely fix."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any


class NNToolboxError(Exception):
    """The base of every error that nntoolbox raises."""


class InvalidValueError(NNToolboxError, ValueError):
    """An argument has the right type but cannot be used."""


class ShapeError(InvalidValueError):
    """Sizes do not agree."""


class InvalidTypeError(NNToolboxError, TypeError):
    """An argument is of the wrong kind, or the call has the wrong form."""


class InvalidIndexError(NNToolboxError, IndexError):
    """An index is outside 1..end."""


class PropertyError(NNToolboxError, AttributeError):
    """A property does not exist or cannot be set."""


class FieldError(NNToolboxError, KeyError):
    """A struct has no field of that name."""

    def __str__(self) -> str:
        return str(self.args[0])


class TooLargeError(NNToolboxError, MemoryError):
    """The work would pass a stated limit."""


class UnsupportedError(NNToolboxError, NotImplementedError):
    """MATLAB can do this and nntoolbox cannot."""


class UnknownOptionError(InvalidValueError, UnsupportedError):
    """An option or a choice is misspelt, or is one that MATLAB has and nntoolbox lacks."""


class FileAccessError(NNToolboxError, OSError):
    """A file cannot be opened or written."""


class MissingFileError(FileAccessError, FileNotFoundError):
    """There is no such file."""


class MissingExtraError(NNToolboxError, ImportError):
    """An optional package is not installed."""


class TrainingInterrupted(KeyboardInterrupt):
    """Ctrl-C during `train`. `net` is the best network so far and `tr` its record."""

    def __init__(self, net: Any, tr: Any) -> None:
        super().__init__(
            f"training was interrupted after epoch {tr.num_epochs}. The best net so far is kept: catch "
            "TrainingInterrupted and read its .net and .tr, or at a prompt use sys.last_value.net"
        )
        self.net, self.tr = net, tr

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.net, self.tr)


class NNToolboxWarning(UserWarning):
    """Advice about a call that ran as MATLAB would run it."""


def near_miss(name: str, known: Iterable[str]) -> str:
    """A sentence offering the known names closest to `name`, or '' when none is close."""
    return _near_miss(name.lower(), tuple(known))


@lru_cache(maxsize=256)
def _near_miss(name: str, known: tuple[str, ...]) -> str:
    from difflib import get_close_matches

    spelling = {each.lower(): each for each in known}
    close = get_close_matches(name, spelling, n=2, cutoff=0.7)
    return f" Did you mean {' or '.join(repr(spelling[each]) for each in close)}?" if close else ""
