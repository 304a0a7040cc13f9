"""A script or function, what is known about its variables, and the statements that can make or remove some."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from nntoolbox.porting.analysis.program import Callee, library_callee
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Statement


@dataclass(eq=False)
class Scope:
    """A script or function, and what is known about its variables."""

    body: Block
    callee: Callee | None = None
    given: tuple[str, ...] = ()
    variables: set[str] = field(default_factory=set)
    mentioned: set[str] = field(default_factory=set)
    shared: dict[str, str] = field(default_factory=dict)  # "global", "persistent" or "nested"
    loaded: dict[Statement, dict[str, Any]] = field(default_factory=dict)  # What each `load` finds at port time.
    callees: dict[Expression, Callee] = field(default_factory=dict)
    cleared: dict[Statement, list[str]] = field(default_factory=dict)
    unbound_outputs: set[str] = field(default_factory=set)
    never_set: dict[Statement, set[str]] = field(default_factory=dict)  # The outputs, by `return` or function.
    writes_workspace: bool = False
    is_open: bool = False  # It can gain variables that the text does not show.
    is_evaluated: bool = False  # It is text for `eval` or `run`, in another's workspace.
    missing_file: str = ""  # One that it loads, and that is not there.


def assigned(body: Block, only_parts: bool = False) -> list[str]:
    names = []
    for statement in tree.walk(body, Statement):
        if isinstance(statement, tree.Assign):
            for root, steps in map(tree.root_and_steps, statement.targets):
                if isinstance(root, Name) and (steps or not only_parts):
                    names.append(root.name)
        elif isinstance(statement, tree.For | tree.Try) and statement.variable and not only_parts:
            names.append(statement.variable.name)
    return list(dict.fromkeys(names))


def loads(callee: Callee) -> bool:
    return callee.name == "load" and callee.declared is not None


def evaluates(callee: Callee) -> bool:
    return callee.has("creates") and not loads(callee)


def clears(callee: Callee) -> bool:
    return callee.has("clears") and not callee.has("creates")


def commands(body: Block, is_wanted: Callable[[Callee], bool]) -> dict[Statement, tuple[str, ...] | None]:
    """Each statement that calls such a builtin, with its arguments if they are literal."""
    calls = {each: tree.call_parts(each.value) for each in tree.walk(body, tree.Evaluate)}
    return {
        statement: tree.literal_texts(arguments)
        for statement, (name, arguments) in calls.items()
        if name and (callee := library_callee(name.name)) and is_wanted(callee)
    }
