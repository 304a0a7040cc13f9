"""What `port` says at its end: what was checked, what was assumed, and which lines kept helpers."""

import re
from collections.abc import Iterable

from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Statement
from nntoolbox.porting.readable.documents import Written
from nntoolbox.porting.readable.forms import PortedModule
from nntoolbox.porting.readable.variables import in_words
from nntoolbox.porting.trial.checking import Trial
from nntoolbox.porting.trial.fingerprints import SAME
from nntoolbox.porting.trial.worker import ANSWER, MOST_EPOCHS

_MOST_LISTED = 12


def place(statement: Statement) -> str:
    return f"{statement.source.name}, line {statement.line}"


def _listed(texts: Iterable[str]) -> str:
    items = list(dict.fromkeys(texts))
    more = f" and {len(items) - _MOST_LISTED} more" if len(items) > _MOST_LISTED else ""
    return ", ".join(items[:_MOST_LISTED]) + more


def _shortcuts(scopes: list[Scope], trial: Trial) -> list[str]:
    taken = []
    if trial.findings.cuts:
        taken.append(f"cut {len({loop for loop, _ in trial.findings.cuts})} long loop(s) short")
    if any(each.name.startswith("train") and each.module for scope in scopes for each in scope.callees.values()):
        taken.append(f"trained for at most {MOST_EPOCHS} epochs")
    if trial.findings.answers:
        taken.append(f"answered {ANSWER} to each question")
    return taken


def checked(scopes: list[Scope], trial: Trial, verdict: Statement | bool) -> list[str]:
    simple = [
        each
        for scope in scopes
        for each in tree.walk(scope.body, Statement)
        if isinstance(each, tree.Assign | tree.Evaluate)
    ]
    reached = f"A trial run reached {sum(each in trial.reached for each in simple)} of {len(simple)} statements"
    if isinstance(verdict, Statement):
        lines = [f"{reached}, but the port differs from it at {place(verdict)}, even with all its helpers."]
    elif not trial.reached:
        lines = ["Nothing could be checked."]
    elif verdict:
        lines = [f"{reached}, and the port left the same numbers at each."]
    else:
        lines = [f"{reached}, but the port could not be checked against it in time."]
    if shortened := _shortcuts(scopes, trial):
        lines.append(f"Both runs {' and '.join(shortened)}.")
    if trial.drifts_at:
        lines[0] = f"{reached}, and the port left the same numbers until rounding grew past {SAME:g} at "
        lines[0] += f"{place(trial.drifts_at)}. Nothing after that was compared."
    if trial.stopped_at and trial.findings.broken_loop is not None:
        lines.append(f"Nothing after the long loop at {place(trial.stopped_at)} was compared.")
    elif not trial.findings.is_finished:
        where = f" at {place(trial.stopped_at)}" if trial.stopped_at else ""
        lines.append(f"The trial stopped{where}: {trial.findings.problem or 'its time was up'}")
    return lines


def assumed(scopes: list[Scope], module: PortedModule) -> list[str]:
    """The data that the script reads must keep its classes and shapes, though not its lengths."""
    kinds, data = module.kinds, []
    for scope in scopes:
        for each in kinds.definitions[scope].all:
            callee = kinds.callee(each.statement.value) if isinstance(each.statement, tree.Assign) else None
            is_read = each.origin == "loaded" or (callee is not None and callee.has("reads", "creates"))
            if is_read and each.name in scope.mentioned and kinds.of_definition(each).class_name != "any":
                data.append(f"{each.name} is {in_words(kinds.of_definition(each))}")
    return [f"It assumes that other data will be alike: {_listed(data)}."] if data else []


def helpers(scopes: list[Scope], written: Written, module: PortedModule) -> list[str]:
    texts: dict[Statement, str] = {}
    for line in [line for scope in scopes for line in written.get(scope, ()) if line.is_code]:
        if line.origin:
            texts[line.origin] = f"{texts.get(line.origin, '')} {line.text}"
    lines = []
    for statement, text in texts.items():
        used = {
            name: why for name, why in module.helpers.get(statement, {}).items() if re.search(rf"\b{name}_?\(", text)
        }
        if used:
            lines.append(f"  {place(statement)}: {', '.join(used)} ({next(iter(used.values()))})")
    return ["These lines keep helpers, which follow MATLAB's rules:", *dict.fromkeys(lines)] if lines else []
