"""`@builtin`: the one declaration of a function that scripts can call. The porter, the help and the tests read it."""

import functools
import inspect
import math
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, ParamSpec, TypedDict, TypeVar, Unpack, overload

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.runtime.state import is_silenced
from nntoolbox.values.nargout import Counted, multiple_outputs
from nntoolbox.values.options import full_name, option_name, trailing_pairs
from nntoolbox.values.wrong_calls import MISUSE, explain_failure, explain_wrong_call

Function = TypeVar("Function", bound=Callable[..., Any])
Parameters = ParamSpec("Parameters")
Outputs = tuple[Any, ...]

Effect = Literal[
    "random",  # Draws from the random stream, or seeds it.
    "reads",  # Reads files or folders.
    "writes",  # Writes, moves or deletes them, or changes the folder or the path.
    "figures",  # Draws, or changes graphics objects.
    "asks",  # Waits for a person, or for the clock.
    "calls",  # Calls a function that is given to it, perhaps by name.
    "creates",  # Gives the workspace variables that the text does not show.
    "clears",  # Takes variables away.
]
# What the first output is. It must hold for every call that succeeds, since the porter relies on it.
Returns = Literal[
    "count",  # A Python int.
    "number",  # One real double.
    "bool",  # One logical.
    "text",  # A row of characters.
    "net",  # A network.
    "doubles",  # Real doubles of any size.
    "filled",  # Real doubles, where every argument is a double that gives the size; a float where there is none.
    "elementwise",  # For real doubles, real doubles of the same size.
    "root",  # For real doubles that are not negative, real doubles of the same size.
    "reduction",  # For real doubles, real doubles. Given only a vector, one number; given only a matrix, a row.
    "real",  # For real doubles, real doubles of any size.
]
_SUPPLIED = ("nargout", "workspace")  # Keyword-only parameters that the caller's side fills in.


class Facts(TypedDict, total=False):
    echoes: bool
    effects: Collection[Effect]
    returns: Returns
    size_varies: bool
    sign: Literal["positive", "kept"]
    options: Collection[str]
    bare: bool


@dataclass(frozen=True)
class Declaration:
    outputs: Literal["none", "one", "several"] = "one"
    echoes: bool = True
    effects: frozenset[Effect] = frozenset()
    returns: Returns | None = None
    size_varies: bool = False
    sign: Literal["positive", "kept"] | None = None
    options: tuple[str, ...] = ()
    supplied: tuple[str, ...] = ()


def declaration(function: Any) -> Declaration | None:
    found = getattr(function, "__dict__", {}).get("_declaration")
    return found if isinstance(found, Declaration) else None


@overload
def builtin(function: Function, /, **facts: Unpack[Facts]) -> Function: ...
@overload
def builtin(
    function: Callable[Parameters, Outputs], /, *, outputs: Literal["several"], **facts: Unpack[Facts]
) -> Counted[Parameters]: ...
@overload
def builtin(**facts: Unpack[Facts]) -> Callable[[Function], Function]: ...
@overload
def builtin(
    *, outputs: Literal["several"], **facts: Unpack[Facts]
) -> Callable[[Callable[Parameters, Outputs]], Counted[Parameters]]: ...
def builtin(function: Any = None, /, *, outputs: Any = None, **facts: Any) -> Any:
    """Declare a function, or a class, that scripts can call.

    It then computes silently with Inf and NaN, and a wrong call is answered with the call forms that open its
    docstring. Its keyword-only parameters are its options: callers give them as keywords or as trailing name-value
    pairs, in any letter case and abbreviated, and any other is refused.

    Parameters
    ----------
    outputs : "several", optional
        The function returns a tuple, and callers get as many as they ask for. It is told the count if it has a
        keyword-only `nargout`, which is 0 in a call whose result is dropped, so that `hist(x)` draws.
        Otherwise it has one output, or none if it is annotated `-> None`.
    echoes : bool
        Whether its result shows as `ans` when the call is a statement. One that draws a figure is usually silent.
    effects : list of `Effect`
    returns : `Returns`
    size_varies : bool
        The size of its result depends on the values given, as `find`'s does, and not only on their sizes.
    sign : "positive" or "kept"
        Its first output is never negative; or it is not, unless an argument is.
    options : list of str
        More options, which arrive in `**options` under these spellings. For a table that functions share.
    bare : bool
        Declare without wrapping. Only for what loops call on every pass; it must keep NumPy quiet by itself.

    Examples
    --------
    >>> @builtin(returns="elementwise")
    ... def scaled(x, *, Factor=2):
    ...     return x * Factor
    >>> scaled(3), scaled(3, "fac", 10), scaled(3, factor=10)
    (6, 30, 30)
    """
    if function is None:
        return functools.partial(builtin, outputs=outputs, **facts)
    keywords = tuple(getattr(function, "__kwdefaults__", None) or ())
    gives_nothing = getattr(function, "__annotations__", {}).get("return", "") is None
    declared = Declaration(
        outputs or ("none" if gives_nothing else "one"),
        facts.get("echoes", not gives_nothing),
        frozenset(facts.get("effects", ())),
        facts.get("returns"),
        facts.get("size_varies", False),
        facts.get("sign"),
        (*[name for name in keywords if name not in _SUPPLIED], *facts.get("options", ())),
        tuple(name for name in keywords if name in _SUPPLIED),
    )
    if not (facts.get("bare") or isinstance(function, type)):
        function = _checked(function, declared, is_open="options" not in facts)
    if outputs:
        function = multiple_outputs(function, counts_statements="nargout" in keywords)
    function._declaration = declared
    return function


def _checked(function: Any, declared: Declaration, is_open: bool) -> Any:
    quiet = np.errstate(all="ignore")(function)
    parse = _Parser(function, declared, is_open) if declared.options else None

    @functools.wraps(function)
    def checked(*arguments: Any, **options: Any) -> Any:
        if parse and (options or len(arguments) > parse.fewest):
            arguments, options = parse(checked.__name__.removesuffix("_"), arguments, options)
        try:
            return (function if is_silenced() else quiet)(*arguments, **options)
        except MISUSE as error:
            explain_wrong_call(error, checked, arguments, options)
            explain_failure(error, checked, arguments)
            raise

    checked.__kwdefaults__ = function.__kwdefaults__  # type: ignore[attr-defined]
    return checked


class _Parser:
    """Turns the pairs and keywords of a call into the keywords that the function declares."""

    def __init__(self, function: Any, declared: Declaration, is_open: bool) -> None:
        code = function.__code__
        self.known = declared.options
        self.exact = {*code.co_varnames[: code.co_argcount], *declared.supplied, *declared.options}
        self.fewest = code.co_argcount - len(function.__defaults__ or ())
        self.most = math.inf if code.co_flags & inspect.CO_VARARGS else code.co_argcount
        self.takes_others = is_open and bool(code.co_flags & inspect.CO_VARKEYWORDS)

    def __call__(self, name: str, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
        arguments, options = trailing_pairs(arguments, self.known, self.fewest, self.most)
        if len(arguments) > self.most:
            self._refuse_surplus(name, arguments[self.fewest :])
        for keyword, value in keywords.items():
            if keyword in self.exact or (self.takes_others and not full_name(keyword, self.known)):
                options[keyword] = value
            else:
                options[option_name(name, keyword, self.known)] = value
        return arguments, options

    def _refuse_surplus(self, name: str, arguments: Sequence[Any]) -> None:
        if full_name(arguments[-1], self.known):
            raise InvalidTypeError(f"{name}'s options come in name-value pairs, and {arguments[-1]!r} has no value")
        for each in arguments[-2:]:
            if isinstance(each, str):
                option_name(name, each, self.known)
                return


def named(function: Function, name: str, doc: str) -> Function:
    """Name and document one of a family of functions that a factory makes, before it is declared."""
    function.__name__ = function.__qualname__ = name
    function.__doc__ = doc
    return function


def gathered_names(package: str) -> list[str]:
    """A package's `__all__`: the names that it has imported from its modules' own."""
    present = vars(sys.modules[package])
    modules = [module for name, module in list(sys.modules.items()) if name.rpartition(".")[0] == package]
    return sorted({name for module in modules for name in getattr(module, "__all__", ()) if name in present})
