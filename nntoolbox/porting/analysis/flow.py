"""Which names are variables at each point of a script or function, and which are functions."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from nntoolbox.matlab.files.load_save import loaded_names
from nntoolbox.matlab.language.left_out import PLAIN_WORDS, left_out
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.language.workspace import chosen
from nntoolbox.porting.analysis.packages import qualify
from nntoolbox.porting.analysis.program import Callee, Program, library_callee
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.source import Source
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement

_ASSIGNED_IN_TEXT = re.compile(r"\b([A-Za-z]\w*)\s*=(?!=)")
_MOST_INLINED = 100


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
    unsure_outputs: set[str] = field(default_factory=set)
    writes_workspace: bool = False
    is_open: bool = False  # It can gain variables that the text does not show.
    is_evaluated: bool = False  # It is text for `eval` or `run`, in another's workspace.
    missing_file: str = ""  # One that it loads, and that is not there.


@dataclass
class _State:
    possible: set[str]
    likely: set[str]  # Defined, if every loop so far has run at least once.
    bound: set[str]  # The Python name exists, whatever path led here.

    def copy(self) -> "_State":
        return _State(set(self.possible), set(self.likely), set(self.bound))

    def define(self, *names: str) -> None:
        for each in (self.possible, self.likely, self.bound):
            each.update(names)

    def doubt(self, names: list[str]) -> None:
        self.likely.difference_update(names)
        self.bound.difference_update(names)


def _merged(states: list[_State]) -> _State:
    return _State(
        set.union(*[each.possible for each in states]),
        set.intersection(*[each.likely for each in states]),
        set.intersection(*[each.bound for each in states]),
    )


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


def _loads(callee: Callee) -> bool:
    return callee.name == "load" and callee.declared is not None


def _evaluates(callee: Callee) -> bool:
    return callee.has("creates") and not _loads(callee)


def _clears(callee: Callee) -> bool:
    return callee.has("clears") and not callee.has("creates")


def _commands(body: Block, is_wanted: Callable[[Callee], bool]) -> dict[Statement, tuple[str, ...] | None]:
    """Each statement that calls such a builtin, with its arguments if they are literal."""
    calls = {each: tree.call_parts(each.value) for each in tree.walk(body, tree.Evaluate)}
    return {
        statement: tree.literal_texts(arguments)
        for statement, (name, arguments) in calls.items()
        if name and (callee := library_callee(name.name)) and is_wanted(callee)
    }


def _failing(refused: tree.Refused) -> Statement:
    statement = tree.Evaluate(tree.Index(Name("error"), [tree.Text(refused.reason)]), echoes=False)
    statement.source, statement.line = refused.source, refused.line
    return statement


class _Flow:
    def __init__(self, scope: Scope, program: Program) -> None:
        self.scope, self.program = scope, program
        self.state = _State(set(), set(), set())
        self.here: Statement
        self.inlined: list[str] = []
        self.definition = scope.callee.definition if scope.callee else None
        self.files: dict[tuple[str, ...] | None, dict[str, Any]] = {}

    def run(self) -> None:
        scope = self.scope
        scope.variables = {*scope.given, *assigned(scope.body)}
        scope.body = self.with_scripts(scope.body, ())
        scope.variables.update(assigned(scope.body))
        scope.mentioned = {each.name for each in tree.walk(scope.body, Name)}
        self.use_packages()
        if self.program.keeps_answer and not scope.callee:
            scope.mentioned.add("ans")
        self.state.define(*scope.given)
        if scope.callee and (definition := scope.callee.definition):
            scope.shared = dict.fromkeys(definition.shares | definition.inherits, "nested")
            scope.variables.update(scope.shared)
            self.program.used.update(dict.fromkeys(map(self.program.own, definition.nested)))
        if scope.callee:
            counts = {name for name in ("nargin", "nargout") if scope.mentioned & {name, name + "chk"}}
            self.state.define(*counts)
            scope.variables |= counts
        self.block(scope.body)
        self.leave()
        scope.variables |= self.state.possible
        self.program.variables |= scope.variables

    def use_packages(self) -> None:
        scope, definition = self.scope, self.definition
        variables = scope.variables | (definition.inherits | definition.shares if definition else set())
        roots = {each.base.name for each in tree.walk(scope.body, tree.Field) if isinstance(each.base, Name)}
        if "import" in scope.mentioned or any(map(self.program.has_package, roots - variables)):
            qualify(scope.body, definition.nested if definition else [], variables, self.program)
            scope.body = self.with_scripts(scope.body, ())
            scope.variables.update(assigned(scope.body))
            scope.mentioned = {each.name for each in tree.walk(scope.body, Name)}

    def script(self, name: str, caller: Source) -> Block | None:
        """The statements of the script that a name alone calls, if it is one."""
        if name in self.scope.variables:
            return None
        is_known = self.program.callee(name, caller, self.definition) or self.program.file(name, caller)
        if not is_known and self.program.elsewhere(name, caller) and not self.may_be_unseen_variable(name):
            self.program.search(name, caller)
        return self.program.script(name, caller)

    def may_be_unseen_variable(self, name: str) -> bool:
        """Asked before the flow is known."""
        declared = [each.names for each in tree.walk(self.scope.body, tree.Declare)]
        if any(name in each for each in (*declared, self.program.variables, self.assigned_in_texts)):
            return True
        for words in _commands(self.scope.body, _loads).values():
            if name in (self.variables_in(words) or self.program.stored_names):
                return True
        return False

    def with_scripts(self, body: Block, calling: tuple[str, ...]) -> Block:
        """The statements, with those of each script that they call in the place of its name."""
        result: Block = []
        for statement in body:
            for part in [statement, *getattr(statement, "clauses", ())]:
                for name in {"body", "handler"} & vars(part).keys():
                    setattr(part, name, self.with_scripts(getattr(part, name), calling))
            if isinstance(statement, tree.Evaluate) and isinstance(statement.value, Name):
                name = statement.value.name
                if (script := self.script(name, statement.source)) is not None:
                    if self.program.is_survey and name in self.inlined:
                        continue  # Its names are known already.
                    if self.program.is_survey or self.may_inline(name, script, calling):
                        self.inlined.append(name)
                        note = tree.Comment(f" The script {name}.m")
                        note.source, note.line = statement.source, statement.line
                        result += [note, *self.with_scripts(tree.copied(script), (*calling, name))]
                        continue
                    statement.value = tree.Index(Name("run"), [tree.Text(name)])
            result.append(statement)
        return result

    def may_inline(self, name: str, script: Block, calling: tuple[str, ...]) -> bool:
        if name in calling or len(calling) > 2 or len(self.inlined) > _MOST_INLINED:
            return False
        return not any(each.word == "return" for each in tree.walk(script, tree.Jump))

    def leave(self) -> None:
        if self.scope.callee and self.scope.callee.definition:
            self.scope.unsure_outputs |= set(self.scope.callee.definition.outputs) - self.state.bound

    def block(self, body: Block) -> None:
        for at, statement in enumerate(body):
            if isinstance(statement, tree.Refused) and (self.scope.callee or body is not self.scope.body):
                statement = body[at] = _failing(statement)  # The run may never come here.
            self.here, statement.unset = statement, ()
            if isinstance(statement, tree.For | tree.While | tree.If | tree.Try) and not self.scope.is_open:
                grown = [name for name in assigned([statement], only_parts=True) if name not in self.state.possible]
                # Inside a loop, `possible` already has all that the loop assigns.
                if grown and not _commands([statement], lambda callee: callee.has("creates")):
                    statement.unset = tuple(grown)
                    self.state.bound.update(statement.unset)
            self.statement(statement)

    def statement(self, statement: Statement) -> None:
        match statement:
            case tree.Evaluate(value):
                self.read(value)
                self.command(statement, value)
            case tree.Assign(targets, value):
                self.read(value)
                for target in targets:
                    self.write(target)
            case tree.If():
                self.branches(statement)
            case tree.For() | tree.While():
                self.loop(statement)
            case tree.Try():
                self.attempt(statement)
            case tree.Declare(word, names):
                self.scope.shared.update(dict.fromkeys(names, word if self.scope.callee else "global"))
                self.scope.variables.update(names)
                self.state.define(*names)
            case tree.Jump("return"):
                self.leave()
            case tree.Refused(reason):
                self.program.refuse(statement, reason)

    def branches(self, statement: tree.If) -> None:
        if statement.subject:
            self.read(statement.subject)
        before, ends = self.state, []
        for clause in statement.clauses:
            self.state, self.here = before.copy(), clause
            if clause.test:
                self.read(clause.test)
            self.block(clause.body)
            ends.append(self.state)
        self.state = _merged(ends if ends and statement.clauses[-1].test is None else [before, *ends])

    def anticipate(self, body: Block) -> None:
        """Allow for whatever part of `body` may have run already."""
        self.state.possible.update(assigned(body))
        body = list(_commands(body, lambda callee: callee.has("writes", "creates", "clears")))
        self.program.may_have_saved |= bool(_commands(body, lambda callee: callee.has("writes")))
        for statement, words in _commands(body, _loads).items():
            self.state.possible.update(self.load(statement, words))
        self.scope.is_open |= bool(_commands(body, _evaluates))
        for words in _commands(body, _clears).values():
            self.state.doubt(chosen(words or (), list(self.state.possible | self.state.bound)))

    def loop(self, statement: tree.For | tree.While) -> None:
        if isinstance(statement, tree.For):
            self.read(statement.values)
        self.anticipate(statement.body)
        before = self.state.copy()
        if isinstance(statement, tree.For):
            self.state.define(statement.variable.name)
        else:
            self.read(statement.test)
        self.block(statement.body)
        self.state = _State(before.possible | self.state.possible, self.state.likely, before.bound & self.state.bound)

    def attempt(self, statement: tree.Try) -> None:
        before = self.state.copy()
        self.block(statement.body)
        after, self.state = self.state, before
        self.anticipate(statement.body)
        if statement.variable:
            self.state.define(statement.variable.name)
        self.block(statement.handler)
        self.state = _merged([after, self.state])

    def command(self, statement: Statement, value: Expression) -> None:
        """What a statement such as `load` or `clear` does to the variables."""
        name, arguments = tree.call_parts(value)
        callee = self.scope.callees.get(name) if name else None
        if "ans" in self.scope.mentioned:
            self.state.possible.add("ans")
            self.scope.variables.add("ans")
        if callee is None or not callee.module:
            return
        words = tree.literal_texts(arguments)
        self.program.may_have_saved |= callee.has("writes")
        if _loads(callee):
            self.scope.loaded[statement] = self.load(statement, words)
            self.state.define(*self.scope.loaded[statement])
        elif _clears(callee):
            names = chosen(words or (), sorted(self.state.possible | self.state.bound))
            self.state.doubt(names)
            if words is None:
                self.scope.writes_workspace = self.scope.is_open = True
            elif words[:1] not in (("global",), ("functions",)):
                self.scope.cleared[statement] = names
                self.state.possible.difference_update(names)

    def load(self, statement: Statement, words: tuple[str, ...] | None) -> dict[str, Any]:
        """The variables that `load` will create, as far as its file can be read now."""
        self.scope.writes_workspace = True
        if statement in self.program.loads:
            self.scope.variables.update(self.program.loads[statement])
            return self.program.loads[statement]
        found = self.variables_in(words)
        self.scope.variables.update(found)
        if found and not self.program.may_have_saved:
            return found
        if words and not found and not self.program.may_have_saved:
            self.scope.missing_file = words[0]
        self.scope.is_open = True
        return {}

    def variables_in(self, words: tuple[str, ...] | None) -> dict[str, Any]:
        if words is not None and words not in self.files:
            found = self.files[words] = {}
            with self.program.rehearsal():
                if self.program.is_survey:
                    found.update(dict.fromkeys(loaded_names(*words)))
                else:
                    function_named("load")(*words, workspace=found, nargout=0)
        return self.files.get(words, {})

    def write(self, target: Expression) -> None:
        root, steps = tree.root_and_steps(target)
        for step in steps:
            for part in [step.name] if isinstance(step, tree.Field) else step.arguments:
                self.read(part)
        if isinstance(root, Name):
            self.mark(root)
            self.state.define(root.name)

    def mark(self, name: Name) -> None:
        name.is_bound = name.name in self.state.bound or name.name in self.scope.shared
        name.may_exist = name.name in self.state.possible or name.name in self.scope.shared or self.scope.is_open
        # An unseen `clear`, inside `eval` or `run`, may have removed it.
        name.is_bound &= not self.scope.is_open or name.name in self.state.likely

    def read(self, value: Expression) -> None:
        match value:
            case Name():
                self.resolve(value, 0)
            case tree.Index(Name() as name, arguments):
                self.resolve(name, len(arguments))
                if (callee := self.scope.callees.get(name)) and callee.has("calls") and not _evaluates(callee):
                    self.named_functions(arguments)
                for each in arguments:
                    self.read(each)
            case tree.Handle(name):
                self.handle(value, name)
            case tree.Lambda(parameters, body):
                before = self.state.copy()
                self.state.define(*parameters)
                self.read(body)
                self.state = before
            case _:
                for each in tree.children(value):
                    self.read(each)

    def named_functions(self, arguments: list[Expression]) -> None:
        """The user's functions among the texts that are given to `feval` or its like."""
        for each in arguments:
            if isinstance(each, tree.Text) and each.value.replace(".", "_").isidentifier():
                callee = self.program.callee(each.value, self.here.source)
                if callee and callee.definition:
                    self.handle(each, each.value)

    def handle(self, node: Expression, name: str) -> None:
        callee = self.use(node, name, 0) or self.use_elsewhere(node, name, 0)
        if callee is None:
            self.note_unknown(name)
        elif callee.definition:
            callee.is_handled = True

    def may_hide(self, name: str) -> bool:
        """Whether a variable that the text does not show may have taken this function's name."""
        if name in self.scope.variables or name in self.program.variables or name in self.assigned_in_texts:
            return True
        return bool(self.scope.loaded) and name in self.program.stored_names

    @cached_property
    def assigned_in_texts(self) -> set[str]:
        texts = [each.value for each in tree.walk(self.scope.body, tree.Text)]
        return {name for text in texts for name in _ASSIGNED_IN_TEXT.findall(text)}

    def use(self, node: Expression, name: str, count: int) -> Callee | None:
        callee = self.program.callee(name, self.here.source, self.definition)
        if callee:
            self.scope.callees[node] = callee
            if callee.definition:
                callee.fewest_arguments = min(callee.fewest_arguments, count)
                self.program.used[callee] = None
        return callee

    def use_elsewhere(self, node: Expression, name: str, count: int) -> Callee | None:
        return self.use(node, name, count) if self.program.search(name, self.here.source) else None

    def note_unknown(self, name: str) -> None:
        if name not in self.program.unknowns:
            source = self.here.source
            self.program.unknowns[name] = source.report(self.here.line, self.program.unknown(name, source))

    def resolve(self, node: Name, count: int) -> None:
        name, scope = node.name, self.scope
        self.mark(node)
        node.role, found = Role.VARIABLE, self.program.roles.get(node)
        if name in self.state.likely or name in scope.shared or found is Role.VARIABLE:
            scope.variables.add(name)
            return
        if callee := self.use(node, name, count):
            is_hidden = name in self.state.possible or (scope.is_open and self.may_hide(name))
            node.role = found or (Role.EITHER if is_hidden else Role.FUNCTION)
            if _evaluates(callee):
                scope.writes_workspace = scope.is_open = True
        elif name == "mfilename" and name not in scope.variables:
            node.role = Role.FUNCTION
        elif name not in scope.variables:
            self.resolve_stranger(node, count, found)

    def resolve_stranger(self, node: Name, count: int, found: Role | None) -> None:
        """A name that is not assigned, on the path or in the library."""
        name, scope, program = node.name, self.scope, self.program
        may_be_variable = scope.is_open and name not in program.unknowns
        may_search = not (may_be_variable and self.may_hide(name))
        if may_search and self.use_elsewhere(node, name, count):
            node.role = found or (Role.EITHER if scope.is_open else Role.FUNCTION)
        elif not may_be_variable or (may_search and left_out(name) and name not in PLAIN_WORDS):
            node.role = Role.UNKNOWN
            self.note_unknown(name)
        elif may_search and len(program.elsewhere(name, self.here.source)) > 1:
            node.role, scope.callees[node] = Role.EITHER, Callee(name)  # The run will pick one, or list them.
            program.guesses.setdefault(name, self.here)
        else:
            if scope.missing_file:
                doubt = f"{name!r} is no function of nntoolbox, but may be in {scope.missing_file}, which is missing"
                program.doubts.setdefault(name, self.here.source.report(self.here.line, doubt))
            if may_search:
                program.guesses.setdefault(name, self.here)
            scope.variables.add(name)


def analyse(scope: Scope, program: Program) -> Scope:
    _Flow(scope, program).run()
    program.scopes[scope.callee] = scope
    return scope
