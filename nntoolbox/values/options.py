"""The one parser of options: name-value pairs, keywords, flags and choices.

As in MATLAB, letter case is ignored, and the start of a name will do where no other starts so.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from nntoolbox.errors import InvalidTypeError, UnknownOptionError, near_miss
from nntoolbox.values.formats import describe

# Where a text could also be an ordinary argument, a shorter one is not taken for the start of an option's name.
_SHORTEST_AMONG_ARGUMENTS = 3


@lru_cache(maxsize=4096)
def _completions(text: str, names: tuple[str, ...]) -> list[str]:
    start = text.lower().removesuffix("_")
    whole = [name for name in names if name.lower().removesuffix("_") == start]
    return whole[:1] or [name for name in names if start and name.lower().startswith(start)]


def full_name(text: Any, names: Collection[str]) -> str | None:
    """The one of `names` that `text` is or begins, or None."""
    if not isinstance(text, str):
        return None
    if text in names:
        return str(text)
    found = _completions(text, tuple(names))
    return found[0] if len(found) == 1 else None


def as_choice(value: Any, what: str, choices: Collection[str]) -> str:
    """The one of `choices` that `value` names, as `choices` spells it."""
    if (name := full_name(value, choices)) is not None:
        return name
    hint = near_miss(value, choices) if isinstance(value, str) else ""
    listed = ", ".join(map(repr, choices)) or "nothing"
    raise UnknownOptionError(f"{what} cannot be {describe(value)}.{hint} It can be: {listed}.")


def option_name(function: str, name: Any, known: Collection[str]) -> str:
    return as_choice(name, f"an option of {function}", known)


def split_flags(arguments: Sequence[Any], known: Collection[str]) -> tuple[list[Any], list[str]]:
    """The arguments that are not text, and the full names of those that are, such as 'all' and 'omitnan'."""
    values, flags = [], []
    for each in arguments:
        if isinstance(each, str) and each:
            flags.append(as_choice(each, "the option", known))
        else:
            values.append(each)
    return values, flags


def trailing_pairs(
    arguments: Sequence[Any], known: Collection[str], fewest: int = 0, most: float = float("inf")
) -> tuple[Sequence[Any], dict[str, Any]]:
    """The leading arguments, and the pairs at the end that name one of `known`. A later pair wins.

    The function takes from `fewest` to `most` arguments besides its options.
    """
    options: dict[str, Any] = {}
    end = len(arguments)
    while end - 2 >= fewest and (name := full_name(arguments[end - 2], known)):
        if end - 2 < most and len(arguments[end - 2]) < min(len(name), _SHORTEST_AMONG_ARGUMENTS):
            break
        options.setdefault(name, arguments[end - 1])
        end -= 2
    return arguments[:end], dict(reversed(options.items()))


def split_options(
    function: str, arguments: Sequence[Any], keywords: Mapping[str, Any], known: Collection[str]
) -> tuple[Sequence[Any], dict[str, Any]]:
    """The arguments before the first text, and the options that follow it as pairs or as keywords.

    This is for a function whose options depend on its arguments, as `train`'s do. Any other lists them as
    keyword-only parameters, and `@builtin` parses them.
    """
    if not arguments and not keywords:
        return arguments, {}
    start = next((at for at, each in enumerate(arguments) if isinstance(each, str) and each), len(arguments))
    pairs = [*zip(arguments[start::2], arguments[start + 1 :: 2]), *keywords.items()]
    options = {option_name(function, name, known): value for name, value in pairs}
    if (len(arguments) - start) % 2:
        raise InvalidTypeError(
            f"{function}'s options come in name-value pairs, and {describe(arguments[-1])} is left over"
        )
    return arguments[:start], options
