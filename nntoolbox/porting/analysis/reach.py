"""A script and every function that it can reach, analysed."""

from nntoolbox.matlab.language.control import allow_deep_calls
from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.asked_outputs import settle_outputs
from nntoolbox.porting.analysis.flow import analyse
from nntoolbox.porting.analysis.program import Callee, Program
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.lexer import NAME
from nntoolbox.porting.parsing.parser import File


def _calling(entry: Callee) -> tree.Block:
    """Running a function file calls its first function with no arguments."""
    assert entry.definition
    statement = tree.Evaluate(tree.Name(entry.definition.name), echoes=True)
    statement.source, statement.line = entry.definition.source, entry.definition.line
    return [statement]


def script_body(file: File, program: Program) -> tree.Block:
    """The statements that running the file runs. Its own functions are known from then on."""
    allow_deep_calls()
    own = program.add(file)
    program.used.update(dict.fromkeys(own))
    return file.body if file.is_script else _calling(own[0])


def function_scopes(program: Program) -> list[Scope]:
    """Analysing one function may bring others in."""
    scopes: list[Scope] = []
    while len(scopes) < len(program.used):
        for callee in list(program.used)[len(scopes) :]:
            assert callee.definition
            given = tuple(name for name in dict.fromkeys(callee.definition.parameters) if name != "~")
            scope = analyse(Scope(callee.definition.body, callee, given), program)
            callee.definition.body = scope.body  # With the scripts that it calls written in, once.
            scope.variables.update(callee.definition.outputs)
            if scope.writes_workspace and "nested" in scope.shared.values():
                program.refuse(
                    callee.definition, "load and eval cannot work beside nested functions that share variables"
                )
            scopes.append(scope)
    return scopes


def analysed(body: tree.Block, program: Program, given: tuple[str, ...] = (), is_main: bool = True) -> list[Scope]:
    """The script's scope, and then its functions'. `given` names the variables that exist already."""
    scopes = _scopes(Scope(body, given=given, is_evaluated=not is_main), program)
    if is_main and _reach_base(scopes[1:]):
        return _scopes(Scope(body, given=given, is_open=True), program)
    return scopes


def _scopes(script: Scope, program: Program) -> list[Scope]:
    body = script.body
    program.forget_findings()
    body[:] = analyse(script, program).body
    scopes = [script, *function_scopes(program)]
    settle_outputs(scopes, is_port=False)
    return scopes


def analysed_together(scripts: list[tuple[File, tree.Block]], program: Program) -> list[Scope]:
    """A scope for each script, and then one for each function that any of them calls."""
    for are_open in (False, True):
        program.forget_findings()
        scopes, may_have_saved = [], False
        for file, body in scripts:
            program.main, program.may_have_saved = file.source, False
            scopes.append(analyse(Scope(body, is_open=are_open), program))
            body[:], may_have_saved = scopes[-1].body, may_have_saved or program.may_have_saved
        program.may_have_saved = may_have_saved
        functions = function_scopes(program)
        if not _reach_base(functions):
            break
    return scopes + functions


def _reach_base(functions: list[Scope]) -> bool:
    """As `assignin` does."""
    return any(
        each.has("creates") and not each.takes_workspace for scope in functions for each in scope.callees.values()
    )


def takes_names(scope: Scope) -> bool:
    """Whether it may call a function by a name that its text does not show at that place."""
    for call in tree.walk(scope.body, tree.Index):
        callee = scope.callees.get(call.base)
        is_given = any(isinstance(each, tree.Lambda | tree.Handle) for each in call.arguments)
        is_literal = callee and callee.name == "feval" and call.arguments[:1] and call.arguments[0] in scope.callees
        if callee and callee.has("calls") and not is_given and not is_literal:
            return True
    return False


def called_by_name(scopes: list[Scope], program: Program, also: list[str]) -> bool:
    """Bring in the user's functions that any text names, if names are called. Says whether there were new ones."""
    count = len(program.used)
    for scope in scopes if any(map(takes_names, scopes)) else ():
        for name in also if scope.body else ():
            program.search(name, scope.body[0].source)
        texts = [each.value for each in tree.walk(scope.body, tree.Text)]
        for name in {*also, *NAME.findall(" ".join(texts))} if scope.body else ():
            if (callee := program.callee(name, scope.body[0].source)) and callee.definition:
                callee.is_handled, callee.fewest_arguments = True, 0
                program.used[callee] = None
                program.named.setdefault(scope.callee or scope.body[0].source, {})[callee] = None
    program.unknowns = {
        name: each
        for name, each in program.unknowns.items()
        if any(name in one.mentioned for one in scopes) or not each.startswith("'")
    }
    return len(program.used) > count


def reached_from(start: Scope, scopes: list[Scope], program: Program) -> list[Scope]:
    """It, and the scopes of the functions that it can come to call."""
    by_callee = {each.callee: each for each in scopes if each.callee}
    found, waiting = {start: None}, [start]
    while waiting:
        scope = waiting.pop()
        nested = scope.callee.definition.nested if scope.callee and scope.callee.definition else []
        named = program.named.get(scope.callee or scope.body[0].source, {}) if scope.body else {}
        own = program.own_functions(scope.body[0].source) if scope is start and scope.body else []
        callees = [*scope.callees.values(), *map(program.own, nested), *named, *own]
        new = [by_callee[each] for each in dict.fromkeys(callees) if each in by_callee and by_callee[each] not in found]
        found.update(dict.fromkeys(new))
        waiting += new
    return list(found)


def variable_names(scopes: list[Scope], program: Program) -> set[str]:
    for scope in scopes:
        for name in scope.variables:
            if name != python_name(name) and python_name(name) in scope.variables:
                program.refuse(scope.body[0], f"{name} is called {name}_ in Python, so one of the two must be renamed")
    lambdas = [each for scope in scopes for each in tree.walk(scope.body, tree.Lambda)]
    return set().union(*[each.variables for each in scopes], *[each.parameters for each in lambdas])
