"""What can be wrong with a file, or with one value in it."""

from importlib.util import find_spec
from typing import Any, NoReturn

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.values.protocol import Value


def has_matio() -> bool:
    """Whether the optional reader and writer of MATLAB's class objects is installed."""
    return find_spec("matio") is not None


class MatFileError(InvalidValueError):
    """A file is empty, cut short, damaged or not a .mat file."""


class Unreadable(Value):
    """Stands for a value that `load` could not decode. Using it raises an error that says why.

    `contents` holds what could be read, such as the fields of a network that needs a custom function.
    """

    describes_itself = True
    matlab_class = "unreadable"

    def __init__(self, reason: str, contents: Any = None, original: Any = None) -> None:
        self.reason, self.contents, self.original = reason, contents, original

    def refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise UnsupportedError(f"this value could not be loaded: {self.reason}")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise _NoAttribute(f"this value could not be loaded: {self.reason}")

    matlab_field = matlab_assign_field = refuse
    __call__ = __array__ = __getitem__ = __iter__ = __float__ = __neg__ = refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = refuse
    __matmul__ = __rmatmul__ = __pow__ = __lt__ = __le__ = __gt__ = __ge__ = refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return Unreadable, (self.reason, self.contents)

    def matlab_display(self) -> str:
        return f"  {self!r}\n"

    def __repr__(self) -> str:
        return f"[not loaded: {self.reason}]"


class _NoAttribute(UnsupportedError, AttributeError):
    """Also an AttributeError, so that `hasattr` and debuggers can look at an `Unreadable`."""
