"""What every public function does alike: compute silently with Inf and NaN, and answer a wrong call with its forms."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, cast

import numpy as np

from nntoolbox.errors import InvalidTypeError, NNToolboxError, near_miss

Function = TypeVar("Function", bound=Callable[..., Any])


def named(function: Function, name: str, doc: str) -> Function:
    """Name and document one of a family of functions that a factory makes."""
    function.__name__ = function.__qualname__ = name
    function.__doc__ = doc
    return function


def public(function: Function) -> Function:
    """Mark a public function with one output. Those with several have `multiple_outputs` instead."""
    return explained(np.errstate(all="ignore")(function))


def explained(function: Function) -> Function:
    """As `public`, and quicker, for a function that never meets Inf or NaN."""

    @functools.wraps(function)
    def checked(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except TypeError as error:
            explain_wrong_call(error, function, arguments, options)
            raise

    return cast(Function, checked)


def explain_wrong_call(
    error: TypeError, function: Callable[..., Any], arguments: Sequence[Any], options: Mapping[str, Any]
) -> None:
    """Raise our own error in place of `error`, if its cause is that the arguments do not fit the parameters."""
    if isinstance(error, NNToolboxError):
        return
    signature = inspect.signature(function)
    try:
        signature.bind(*arguments, **options)
    except TypeError as misfit:
        hint = "".join(near_miss(name, signature.parameters) for name in options if name not in signature.parameters)
        forms = " ".join((function.__doc__ or "").partition("\n\n")[0].split())
        raise InvalidTypeError(
            f"{function.__name__} cannot be called so: {misfit}.{hint}" + (f" Its form is {forms}" if forms else "")
        ) from None
