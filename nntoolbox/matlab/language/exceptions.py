"""`error`, `warning` and what `catch` receives."""

import re
import sys
from dataclasses import dataclass
from typing import Any, NoReturn, Self

from nntoolbox.errors import InvalidIndexError, InvalidTypeError, NNToolboxError, UnsupportedError
from nntoolbox.matlab.language.control import truth
from nntoolbox.matlab.language.formatting import format_values
from nntoolbox.runtime.advice import Warnings
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name, is_blank
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.texts import is_char, one_text

__all__ = [
    "MException", "assert_", "error", "getReport", "lasterr", "lasterror", "lastwarn", "rethrow", "throw", "warning",
]  # fmt: skip

_IDENTIFIER = re.compile(r"[A-Za-z][\w-]*(:[\w-]+)+")


@dataclass
class LastError:
    message: str = ""
    identifier: str = ""


@builtin
class MException(NNToolboxError, Value):
    """MException(identifier, format, ...): an error that `throw` raises and `catch` receives."""

    matlab_class = "MException"
    matlab_properties = ("identifier", "message", "cause", "stack", "getReport", "throw", "rethrow")

    def __init__(self, identifier: str = "", template: str = "", *values: Any) -> None:
        self.identifier, self.message = one_text(identifier, "the identifier"), _formatted(template, *values)
        self.cause = Cell()
        self.stack = Struct(file="", name="", line=0)

    def __str__(self) -> str:
        return self.message

    def getReport(self, *_options: Any) -> str:
        return self.message

    def throw(self) -> NoReturn:
        raise self

    rethrow = throw

    def matlab_display(self) -> str:
        return (
            f"  MException with properties:\n\n    identifier: '{self.identifier}'\n       message: '{self.message}'\n"
        )

    def saved_fields(self) -> dict[str, Any]:
        return {"identifier": self.identifier, "message": self.message, "stack": self.stack}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        exception = cls(fields["identifier"])
        exception.message, exception.stack = one_text(fields["message"], "the message"), fields["stack"]
        return exception


def _formatted(template: Any, *values: Any) -> str:
    return format_values(one_text(template, "the message"), values)


def _exception(identifier: str, message: str) -> MException:
    exception = MException(identifier)
    exception.message = message
    return exception


def _message(arguments: tuple[Any, ...]) -> tuple[str, str]:
    """The identifier and the text. A message given alone is taken literally."""
    first = arguments[0] if arguments else None
    if isinstance(first, Struct):
        return vars(first).get("identifier", ""), vars(first).get("message", "")
    if isinstance(first, MException):
        return first.identifier, first.message
    if not is_char(first):
        raise InvalidTypeError("the message must be text")
    first = one_text(first, "the message")
    if len(arguments) == 1:
        return "", first
    return (first, _formatted(*arguments[1:])) if _IDENTIFIER.fullmatch(first) else ("", _formatted(*arguments))


@builtin
def error(*arguments: Any) -> None:
    """error(message), error(format, ...), error(identifier, format, ...): stop, unless the message is empty."""
    if not (arguments and (is_blank(arguments[0]) or (isinstance(arguments[0], str) and not arguments[0]))):
        raise _exception(*_message(arguments))


@builtin
def assert_(condition: Any, *message: Any) -> None:
    """assert(condition), assert(condition, format, ...): stop if the condition is false."""
    if not truth(condition):
        error(*message or ("MATLAB:assertion:failed", "Assertion failed."))


@builtin
def throw(exception: Any) -> NoReturn:
    """throw(exception): raise an MException."""
    raise exception if isinstance(exception, MException) else _exception(*_message((exception,)))


@builtin
def rethrow(exception: Any) -> NoReturn:
    """rethrow(exception): raise what was caught."""
    throw(exception)


@builtin
def getReport(exception: MException, *_options: Any) -> str:
    """getReport(exception): its message."""
    if not isinstance(exception, MException):
        raise InvalidTypeError(f"getReport needs an MException, not a {class_name(exception)}")
    return exception.message


def caught(problem: Exception) -> MException:
    """What `catch` receives. What only nntoolbox lacks is not caught, since MATLAB would have gone on."""
    if isinstance(problem, UnsupportedError):
        raise problem
    if not isinstance(problem, MException):
        kinds = {InvalidIndexError: "MATLAB:badsubscript", NameError: "MATLAB:UndefinedFunction"}
        identifier = next((name for kind, name in kinds.items() if isinstance(problem, kind)), "MATLAB:error")
        problem = _exception(identifier, str(problem))
    last = current_runtime().part(LastError)
    last.message, last.identifier = problem.message, problem.identifier
    return problem


@builtin(outputs="several")
def lasterr(message: Any = None, identifier: Any = "", *, nargout: int = 1) -> tuple[str, ...]:
    """[message, identifier] = lasterr, lasterr(''): read or reset the error that was caught last."""
    last = current_runtime().part(LastError)
    before = last.message, last.identifier
    if message is None:
        return before
    last.message, last.identifier = one_text(message, "the message"), one_text(identifier, "the identifier")
    return before[:nargout]


@builtin
def lasterror() -> Struct:
    """lasterror: the error that was caught last, as a struct."""
    return Struct(vars(current_runtime().part(LastError)))


@builtin(outputs="several")
def lastwarn(message: Any = None, identifier: Any = "", *, nargout: int = 1) -> tuple[str, ...]:
    """[message, identifier] = lastwarn, lastwarn(''): read or reset the last warning."""
    state = current_runtime().part(Warnings)
    before = state.last
    if message is None:
        return before
    state.last = one_text(message, "the message"), one_text(identifier, "the identifier")
    return before[:nargout]


def _switch(setting: str, identifier: str) -> Struct:
    """Switch a warning, or all of them, and say how it was before."""
    switched_off = current_runtime().part(Warnings).switched_off
    before = Struct(identifier=identifier, state="off" if switched_off & {"all", identifier} else "on")
    if setting == "off":
        switched_off.add(identifier)
    elif setting == "on" and identifier == "all":
        switched_off.clear()
    elif setting == "on":
        switched_off.discard(identifier)
    return before


@builtin(echoes=False)
def warning(*arguments: Any) -> Struct:
    """warning(message), warning(format, ...), warning(identifier, format, ...): print a warning.

    warning('off'), warning('on', identifier) and warning('query', identifier) give the state before, as a struct
    that warning(state) restores. With all warnings off, nntoolbox's own advice is silent too.
    """
    first = arguments[0] if arguments else "query"
    before = _switch("query", "all")
    if isinstance(first, Struct | StructArray):
        for each in [first] if isinstance(first, Struct) else first:
            _switch(each["state"], each["identifier"])
    elif isinstance(first, str) and first.lower() in ("on", "off", "query"):
        return _switch(first.lower(), one_text(arguments[1], "the identifier") if len(arguments) > 1 else "all")
    else:
        state = current_runtime().part(Warnings)
        identifier, message = _message(arguments)
        state.last = message, identifier
        if message and not state.switched_off & {"all", identifier}:
            print(f"Warning: {message}", file=sys.stderr)
    return before
