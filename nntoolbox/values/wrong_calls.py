"""Answering a wrong call with what was given and the function's call forms."""

import inspect
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from nntoolbox.errors import InvalidTypeError, InvalidValueError, NNToolboxError, near_miss
from nntoolbox.runtime.advice import is_users
from nntoolbox.values.formats import describe

# What NumPy and SciPy raise for arguments that do not fit. Anything else, such as an AttributeError, is our bug.
MISUSE = (ValueError, TypeError, IndexError, ArithmeticError, MemoryError)


def _forms(function: Callable[..., Any]) -> str:
    forms = " ".join((function.__doc__ or "").partition("\n\n")[0].split())
    return f" Its form is {forms}" if forms else ""


def explain_wrong_call(
    error: Exception, function: Callable[..., Any], arguments: Sequence[Any], options: Mapping[str, Any]
) -> None:
    """Raise our own error in place of `error`, if its cause is that the arguments do not fit the parameters."""
    if isinstance(error, NNToolboxError) or not isinstance(error, TypeError):
        return
    signature = inspect.signature(function)
    try:
        signature.bind(*arguments, **options)
    except TypeError as misfit:
        hint = "".join(near_miss(name, signature.parameters) for name in options if name not in signature.parameters)
        name = function.__name__.removesuffix("_")
        raise InvalidTypeError(f"{name} cannot be called so: {misfit}.{hint}{_forms(function)}") from None


def explain_failure(error: Exception, function: Callable[..., Any], arguments: Sequence[Any]) -> None:
    """Raise our own error in place of a library's. One from the user's own code, which we called back, stays theirs."""
    if isinstance(error, NNToolboxError) or any(is_users(frame) for frame, _ in traceback.walk_tb(error.__traceback__)):
        return
    call = f"{function.__name__.removesuffix('_')}({', '.join(map(describe, arguments))})"
    kind = InvalidTypeError if isinstance(error, TypeError) else InvalidValueError
    raise kind(f"{call} cannot be computed ({str(error).strip('. ')}).{_forms(function)}") from error
