"""Function handles that know their text and what they captured. Any other Python callable is a handle too."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Self

from nntoolbox.errors import InvalidTypeError
from nntoolbox.values.builtin import declaration
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import same_value
from nntoolbox.values.nargout import multiple_outputs
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct, field_name

Function = Callable[..., Any]
# What makes a function of a text and the variables that it captured. The layer that can run MATLAB adds it.
BUILDERS: list[Callable[[str, dict[str, Any]], Function]] = []


def call(function: Function, *arguments: Any, nargout: int = 1) -> Any:
    """Call with MATLAB's output count: a tuple for several outputs, and perhaps None for none."""
    if getattr(function, "counts_outputs", False) or getattr(type(function).__call__, "counts_outputs", False):
        return function(*arguments, nargout=nargout)
    result = function(*arguments)
    if nargout > 1:
        name = getattr(function, "__name__", class_name(function))
        raise InvalidTypeError(f"{name} gives one output here, but {nargout} were asked for")
    return None if nargout == 0 and (declared := declaration(function)) and not declared.echoes else result


def is_function(value: Any) -> bool:
    """Whether MATLAB would call `value` a function handle. A network can be called too, and is not one."""
    return callable(value) and class_name(value) == "function_handle"


def handle_text(function: Function) -> str:
    """What `func2str` gives: a name, or `@(x)...`."""
    name = str(getattr(function, "__name__", type(function).__name__))
    return name if name.startswith("@") else name.removesuffix("_")


def as_function_handle(function: Function) -> "FunctionHandle":
    """Any callable as a value that can be shown, compared and saved."""
    if isinstance(function, FunctionHandle):
        return function
    return FunctionHandle(handle_text(function), {}, function)


class FunctionHandle(Value):
    """A function by its text. One that was loaded is built on its first call, so that loading runs no code."""

    matlab_class = "function_handle"

    def __init__(self, text: str, captured: dict[str, Any], function: Function | None = None) -> None:
        self.__name__, self._captured, self._function = text, captured, function

    @property
    def captured(self) -> dict[str, Any]:
        """The variables that an anonymous function uses, as they were when it was made."""
        return self._captured

    @multiple_outputs
    def __call__(self, *arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
        if self._function is None:
            import_module("nntoolbox.porting")  # Which adds the builder, and is too large to import sooner.
            self._function = BUILDERS[0](self.__name__, dict(self.captured))
        result = call(self._function, *arguments, nargout=nargout)
        return tuple(result) if nargout > 1 else (result,)

    def matlab_equals(self, other: Any) -> bool:
        if not is_function(other):
            return False
        mine, theirs = self.captured, as_function_handle(other).captured
        is_alike = self.__name__ == handle_text(other) and mine.keys() == theirs.keys()
        return is_alike and all(same_value(mine[name], theirs[name]) for name in mine)

    def matlab_display(self) -> str:
        return f"    {self!r}\n"

    def saved_fields(self) -> dict[str, Any]:
        if not (self.__name__.startswith("@") or self.__name__.replace(".", "_").isidentifier()):
            raise InvalidTypeError(f"the Python function {self.__name__} has no MATLAB text, so it cannot be saved")
        return {"text": self.__name__, "captured": Struct(self.captured)}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        text, captured = fields["text"], fields["captured"]
        if not isinstance(text, str) or not isinstance(captured, Struct):
            raise InvalidTypeError("a saved function handle needs its text, and a struct of what it captured")
        return FunctionHandle(str(text), dict(vars(captured)))  # type: ignore[return-value]

    def __reduce__(self) -> tuple[Any, ...]:
        return FunctionHandle, (self.__name__, self.captured)

    def __deepcopy__(self, _memo: Any) -> Self:
        return self

    def __repr__(self) -> str:
        return "@" + self.__name__.removeprefix("@")


class Anonymous(FunctionHandle):
    """`@(x) ...` in ported code: a lambda whose keyword defaults are what it captured, and its MATLAB text."""

    def __init__(self, function: Function, text: str) -> None:
        self.function, self.__name__ = function, text
        self._passes_count = "nargout" in (function.__kwdefaults__ or ())

    @property
    def captured(self) -> dict[str, Any]:
        defaults = self.function.__kwdefaults__ or {}
        return {field_name(name): each for name, each in defaults.items() if name != "nargout" and each is not None}

    @multiple_outputs
    def __call__(self, *arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
        if nargout == 1 or not self._passes_count:
            return (self.function(*arguments),)
        result = self.function(*arguments, nargout=nargout)
        return tuple(result) if nargout > 1 else (result,)
