"""An error in ported code, told in MATLAB's terms and traced back to its .m line."""

import re
import traceback

from nntoolbox.errors import NNToolboxError, near_miss
from nntoolbox.matlab.language.lookup import library
from nntoolbox.porting.parsing.tree import Statement
from nntoolbox.values.classes import class_name
from nntoolbox.values.struct import field_name

_MOST_CALLERS = 5
_UNSET = "a variable, argument or output is used here before it has a value"


def statements_running(problem: BaseException) -> list[Statement]:
    """The statements that were running when it was raised, from the script's own to the innermost."""
    found = []
    for frame, line in traceback.walk_tb(problem.__traceback__):
        if (runnable := frame.f_globals.get("__port__")) and (origin := runnable.port.origin(line)):
            found.append(origin)
    return found


def _is_ours(problem: BaseException) -> bool:
    """Whether a builtin tripped over itself, as opposed to a script's own line using what it does not have."""
    frames = [frame for frame, _ in traceback.walk_tb(problem.__traceback__)]
    is_slip = isinstance(problem, AttributeError | NameError | KeyError | AssertionError)
    is_plain = not isinstance(problem, NNToolboxError) and getattr(problem, "obj", True) is not None
    module = str(frames[-1].f_globals.get("__name__"))
    return is_slip and is_plain and module.startswith("nntoolbox.") and ".language." not in module


def explained(problem: BaseException) -> str:
    if isinstance(problem, NNToolboxError):
        return str(problem)
    if _is_ours(problem):
        return f"this is a fault in nntoolbox, not in the script ({problem!r}); --traceback shows where"
    if isinstance(problem, NameError):
        name = field_name(problem.name or "".join(re.findall("'(.*?)'", str(problem))[:1]))
        return f"{name!r} has no value here, and is not a function either.{near_miss(name, library())}"
    if isinstance(problem, RecursionError):
        return "functions call each other too deeply; is a recursion without end?"
    if isinstance(problem, MemoryError):
        return "there is not enough memory for this"
    if shapes := re.search(r"broadcast together with shapes \((.*?),?\) \((.*?),?\)", str(problem)):
        first, second = (each.replace(",", "x") if "," in each else f"1x{each}" for each in shapes.groups())
        return f"the sizes {first} and {second} do not agree"
    if isinstance(problem, TypeError) and "NoneType" in str(problem):
        return _UNSET
    if isinstance(problem, TypeError) and (wrong := re.match(r"([\w.<>]+)\(\) (takes|missing) ", str(problem))):
        function = "the anonymous function" if "<lambda>" in wrong[1] else wrong[1].rpartition(".")[2].rstrip("_")
        return f"{function} was given too {'many' if wrong[2] == 'takes' else 'few'} arguments"
    if isinstance(problem, AttributeError) and problem.name:
        if problem.obj is None:
            return _UNSET
        return f"this {class_name(problem.obj)} has no field {field_name(problem.name)!r}"
    return str(problem) or type(problem).__name__


def located(problem: Exception) -> str:
    """The innermost MATLAB line with the message, and then the lines that called it."""
    places = statements_running(problem)
    reports = [
        origin.source.report(origin.line, "called from here" if at else explained(problem))
        for at, origin in enumerate(list(dict.fromkeys(places[::-1]))[:_MOST_CALLERS])
    ]
    return "\n".join(reports) or explained(problem)
