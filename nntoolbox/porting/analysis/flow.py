"""Which names are variables at each point of a script or function, and which are functions."""

from dataclasses import dataclass
from typing import Any

from nntoolbox.matlab.language.workspace import chosen
from nntoolbox.porting.analysis.empty_loops import empty_loop_variables
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.analysis.resolving import Resolver
from nntoolbox.porting.analysis.scope import Scope, assigned, clears, commands, evaluates, loads
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement


@dataclass
class _State:
    possible: set[str]
    likely: set[str]  # Defined, if every loop so far has run at least once.
    bound: set[str]  # The Python name exists, whatever path led here.
    sure: set[str]  # And it is not None.

    def copy(self) -> "_State":
        return _State(set(self.possible), set(self.likely), set(self.bound), set(self.sure))

    def define(self, *names: str) -> None:
        for each in (self.possible, self.likely, self.bound, self.sure):
            each.update(names)

    def doubt(self, names: list[str]) -> None:
        for each in (self.likely, self.bound, self.sure):
            each.difference_update(names)


def _merged(states: list[_State]) -> _State:
    return _State(
        set.union(*[each.possible for each in states]),
        set.intersection(*[each.likely for each in states]),
        set.intersection(*[each.bound for each in states]),
        set.intersection(*[each.sure for each in states]),
    )


def _failing(refused: tree.Refused) -> Statement:
    statement = tree.Evaluate(tree.Index(Name("error"), [tree.Text(refused.reason)]), echoes=False)
    statement.source, statement.line = refused.source, refused.line
    return statement


class _Flow(Resolver):
    def __init__(self, scope: Scope, program: Program) -> None:
        super().__init__(scope, program)
        self.state = _State(set(), set(), set(), set())

    def run(self) -> None:
        scope = self.scope
        scope.variables = {*scope.given, *assigned(scope.body)}
        scope.body = self.with_scripts(scope.body, ())
        scope.variables.update(assigned(scope.body))
        scope.mentioned = {each.name for each in tree.walk(scope.body, Name)}
        self.use_packages()
        if not self.program.is_survey:
            empty_loop_variables(scope, self.program.is_port)
        if self.program.keeps_answer and not scope.callee:
            scope.mentioned.add("ans")
        self.state.define(*scope.given)
        if scope.callee:
            scope.callee.unsure_outputs, scope.callee.unlikely_outputs = set(), set()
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

    def leave(self, is_early: bool = False) -> None:
        if self.definition and (callee := self.scope.callee):
            outputs = set(self.definition.outputs)
            self.scope.unbound_outputs |= outputs - self.state.bound
            self.scope.never_set[self.here if is_early else self.definition] = outputs - self.state.possible
            callee.unsure_outputs |= outputs - self.state.sure - {"varargout"}
            callee.unlikely_outputs |= outputs - self.state.likely - {"varargout"}

    def block(self, body: Block) -> None:
        for at, statement in enumerate(body):
            if isinstance(statement, tree.Refused) and (self.scope.callee or body is not self.scope.body):
                statement = body[at] = _failing(statement)  # The run may never come here.
            self.here, statement.unset = statement, ()
            if isinstance(statement, tree.For | tree.While | tree.If | tree.Try) and not self.scope.is_open:
                grown = [name for name in assigned([statement], only_parts=True) if name not in self.state.possible]
                # Inside a loop, `possible` already has all that the loop assigns.
                if grown and not commands([statement], lambda callee: callee.has("creates")):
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
                self.leave(is_early=True)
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
        body = list(commands(body, lambda callee: callee.has("writes", "creates", "clears")))
        self.program.may_have_saved |= bool(commands(body, lambda callee: callee.has("writes")))
        for statement, words in commands(body, loads).items():
            self.state.possible.update(self.load(statement, words))
        called = {tree.call_parts(each.value)[0] for each in tree.walk(commands(body, evaluates), tree.Evaluate)}
        self.scope.is_open |= not called <= self.program.only_reading.keys()
        for words in commands(body, clears).values():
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
        likely, self.state = self.state.likely, _merged([before, self.state])
        self.state.likely = likely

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
        self.program.may_have_saved |= callee.has("writes") and not (self.program.is_port and callee.name == "addpath")
        if loads(callee):
            self.scope.loaded[statement] = self.load(statement, words)
            self.state.define(*self.scope.loaded[statement])
        elif clears(callee):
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
                if (callee := self.scope.callees.get(name)) and callee.has("calls") and not evaluates(callee):
                    self.named_functions(callee, arguments)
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

    def resolve(self, node: Name, count: int) -> None:
        self.mark(node)
        node.role, name = Role.VARIABLE, node.name
        if name in self.state.likely or name in self.scope.shared or self.program.roles.get(node) is Role.VARIABLE:
            self.scope.variables.add(name)
        else:
            self.resolve_doubtful(node, count, may_be_set=name in self.state.possible)


def analyse(scope: Scope, program: Program) -> Scope:
    _Flow(scope, program).run()
    program.scopes[scope.callee] = scope
    return scope
