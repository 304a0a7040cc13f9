"""A script and every function that it can reach, analysed."""

from nntoolbox.matlab.language.control import allow_deep_calls
from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.flow import Scope, analyse
from nntoolbox.porting.analysis.program import Callee, Program
from nntoolbox.porting.parsing import tree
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
    callees = [each for scope in scopes[1:] for each in scope.callees.values()]
    if is_main and any(each.has("creates") and not each.takes_workspace for each in callees):  # As `assignin` does.
        return _scopes(Scope(body, given=given, is_open=True), program)
    return scopes


def _scopes(script: Scope, program: Program) -> list[Scope]:
    body = script.body
    program.forget_findings()
    body[:] = analyse(script, program).body
    return [script, *function_scopes(program)]


def variable_names(scopes: list[Scope], program: Program) -> set[str]:
    for scope in scopes:
        for name in scope.variables:
            if name != python_name(name) and python_name(name) in scope.variables:
                program.refuse(scope.body[0], f"{name} is called {name}_ in Python, so one of the two must be renamed")
    lambdas = [each for scope in scopes for each in tree.walk(scope.body, tree.Lambda)]
    return set().union(*[each.variables for each in scopes], *[each.parameters for each in lambdas])
