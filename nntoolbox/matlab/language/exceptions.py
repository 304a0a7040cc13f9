"""`error`, `warning` and what `catch` receives."""

import re
import sys
import warnings
from typing import Any, NoReturn

from nntoolbox.errors import InvalidIndexError, InvalidTypeError, NNToolboxError, NNToolboxWarning, UnsupportedError
from nntoolbox.matlab.language.control import truth
from nntoolbox.matlab.language.formatting import format_values
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import is_blank
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import one_text

__all__ = [
    "MException", "assert_", "error", "getReport", "lasterr", "lasterror", "lastwarn", "rethrow", "throw", "warning",
]  # fmt: skip

_IDENTIFIER = re.compile(r"[A-Za-z][\w-]*(:[\w-]+)+")
_last = {"error": ("", ""), "warning": ("", "")}
_switched_off: set[str] = set()


@builtin
class MException(NNToolboxError):
    """MException(identifier, format, ...): an error that `throw` raises and `catch` receives."""

    matlab_class = "MException"

    def __init__(self, identifier: str = "", template: str = "", *values: Any) -> None:
        self.identifier, self.message = identifier, _formatted(template, *values)
        self.stack = Struct(file="", name="", line=0)

    def __str__(self) -> str:
        return self.message

    def getReport(self, *_options: Any) -> str:
        return self.message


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
    if not isinstance(first, str):
        raise InvalidTypeError("the message must be text")
    if len(arguments) == 1:
        return "", first
    return (first, _formatted(*arguments[1:])) if _IDENTIFIER.fullmatch(first) else ("", _formatted(*arguments))


@builtin
def error(*arguments: Any) -> None:
    """error(message), error(format, ...), error(identifier, format, ...): stop, unless the message is empty."""
    if not (arguments and is_blank(arguments[0])):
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
    return exception.message


def caught(problem: Exception) -> MException:
    """What `catch` receives. What only nntoolbox lacks is not caught, since MATLAB would have gone on."""
    if isinstance(problem, UnsupportedError):
        raise problem
    if not isinstance(problem, MException):
        kinds = {InvalidIndexError: "MATLAB:badsubscript", NameError: "MATLAB:UndefinedFunction"}
        identifier = next((name for kind, name in kinds.items() if isinstance(problem, kind)), "MATLAB:error")
        problem = _exception(identifier, str(problem))
    _last["error"] = problem.message, problem.identifier
    return problem


@builtin(outputs="several")
def lasterr() -> tuple[str, str]:
    """[message, identifier] = lasterr: the error that was caught last."""
    return _last["error"]


@builtin
def lasterror() -> Struct:
    """lasterror: the error that was caught last, as a struct."""
    return Struct(dict(zip(("message", "identifier"), _last["error"])))


@builtin(outputs="several")
def lastwarn(message: str | None = None, identifier: str = "") -> tuple[str, ...]:
    """[message, identifier] = lastwarn, lastwarn(''): read or reset the last warning."""
    if message is None:
        return _last["warning"]
    _last["warning"] = message, identifier
    return ()


@builtin(echoes=False)
def warning(*arguments: Any) -> Struct:
    """warning(message), warning(identifier, format, ...), warning('off'), warning('on', identifier)."""
    before = Struct(identifier="all", state="off" if "all" in _switched_off else "on")
    if arguments and isinstance(arguments[0], Struct):
        arguments = arguments[0].state, arguments[0].identifier
    if not arguments or arguments[0] == "query":
        return before
    if arguments[0] in ("on", "off"):
        name = arguments[1] if len(arguments) > 1 else "all"
        (_switched_off.add if arguments[0] == "off" else _switched_off.discard)(name)
        if name == "all":
            warnings.simplefilter("ignore" if arguments[0] == "off" else "default", NNToolboxWarning)
        return before
    identifier, message = _message(arguments)
    _last["warning"] = message, identifier
    if not _switched_off & {"all", identifier}:
        print(f"Warning: {message}", file=sys.stderr)
    return before


def forget_errors() -> None:
    _last.update(error=("", ""), warning=("", ""))
    _switched_off.clear()
