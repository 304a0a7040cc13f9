"""What a script surely calls, whichever way its branches go, and which of that nntoolbox leaves out."""

from collections.abc import Iterator

from nntoolbox.matlab.language.left_out import APPS, CLASSES, SIMULINK, left_out
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement

Calls = dict[Name, tuple[Statement, list[Expression]]]  # Each with its statement and its arguments.


def _evaluated(value: Expression) -> Iterator[tuple[Name, list[Expression]]]:
    name, arguments = tree.call_parts(value)
    parts = arguments if name else tree.children(value)
    if isinstance(value, tree.Lambda):
        return
    for each in parts[:1] if isinstance(value, tree.Binary) and value.operator in ("&&", "||", "&", "|") else parts:
        yield from _evaluated(each)
    if name and name.role in (Role.FUNCTION, Role.UNKNOWN):
        yield name, arguments


def _has_a_pass(loop: tree.For) -> bool:
    match loop.values:
        case tree.Range([tree.Number(float(first)), tree.Number(float(last))]):
            return first <= last
    return False


def _may_leave(statement: Statement) -> bool:
    jumps = {each.word for each in tree.walk([statement], tree.Jump)}
    return "return" in jumps if isinstance(statement, tree.For | tree.While) else bool(jumps)


def _sure_calls(body: Block) -> Calls:
    found: Calls = {}
    for statement in body:
        first = statement.clauses[0] if isinstance(statement, tree.If) and statement.clauses else None
        for part in tree.children(statement) + ([first.test] if first and first.test else []):
            if isinstance(part, Expression):
                found |= {name: (statement, arguments) for name, arguments in _evaluated(part)}
        if isinstance(statement, tree.For) and _has_a_pass(statement):
            found |= _sure_calls(statement.body)
        if isinstance(statement, tree.If) and first and statement.clauses[-1].test is None:
            branches = [_sure_calls(each.body) for each in statement.clauses]
            common = set.intersection(*[{name.name for name in each} for each in branches])
            found |= {name: call for name, call in branches[0].items() if name.name in common}
        if _may_leave(statement):
            break
    return found


def sure_calls(scopes: list[Scope]) -> Calls:
    """Those of the script, which is the first scope, and of the functions that it surely calls."""
    functions = {each.callee: each for each in scopes[1:]}
    found: Calls = {}
    waiting = scopes[:1]
    while waiting:
        scope = waiting.pop(0)
        calls = _sure_calls(scope.body)
        found |= calls
        waiting += [functions.pop(callee) for name in calls if (callee := scope.callees.get(name)) in functions]
    return found


def why_left_out(name: Name, arguments: list[Expression], program: Program) -> str:
    """What to say of a call that needs something that nntoolbox leaves out, or ''."""
    if name.role is Role.UNKNOWN:
        problem = program.unknowns.get(name.name, "")
        return next((f"{name.name} {each}" for each in (APPS, CLASSES) if each in problem), left_out(name.name))
    is_of_model = name.name == "sim" and arguments and isinstance(arguments[0], tree.Text)
    return f"sim of a model {SIMULINK}" if is_of_model and not program.file("sim") else ""


def surely_left_out(scopes: list[Scope], program: Program) -> str:
    """The one line that tells a script that it cannot run here, or ''."""
    if program.unknowns or any("sim" in each.mentioned for each in scopes):
        for name, (statement, arguments) in sure_calls(scopes).items():
            if reason := why_left_out(name, arguments, program):
                return f"{statement.source.name}, line {statement.line}: {reason}"
    return ""
