"""What a name means where it is not surely a variable: a script, a function, a package, or nothing known."""

import re
from functools import cached_property
from typing import Any

from nntoolbox.matlab.files.load_save import loaded_names
from nntoolbox.matlab.language.left_out import PLAIN_WORDS, left_out
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.porting.analysis.packages import qualify
from nntoolbox.porting.analysis.program import Callee, Program
from nntoolbox.porting.analysis.scope import Scope, assigned, commands, evaluates, loads
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.source import Source
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement

_ASSIGNED_IN_TEXT = re.compile(r"\b([A-Za-z]\w*)\s*=(?!=)")
_MOST_INLINED = 100


class Resolver:
    def __init__(self, scope: Scope, program: Program) -> None:
        self.scope, self.program = scope, program
        self.here: Statement
        self.inlined: list[str] = []
        self.definition = scope.callee.definition if scope.callee else None
        self.files: dict[tuple[str, ...] | None, dict[str, Any]] = {}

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
        for words in commands(self.scope.body, loads).values():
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

    def variables_in(self, words: tuple[str, ...] | None) -> dict[str, Any]:
        if words is not None and words not in self.files:
            found = self.files[words] = {}
            with self.program.rehearsal():
                if self.program.is_survey:
                    found.update(dict.fromkeys(loaded_names(*words)))
                else:
                    function_named("load")(*words, workspace=found, nargout=0)
        return self.files.get(words, {})

    def named_functions(self, caller: Callee, arguments: list[Expression]) -> None:
        """The user's functions among the texts that are given to `feval` or its like."""
        for each in arguments:
            if isinstance(each, tree.Text) and each.value.replace(".", "_").isidentifier():
                callee = self.program.callee(each.value, self.here.source)
                is_sought = self.program.is_port and caller.name == "feval" and each is arguments[0]
                if callee.definition if callee else is_sought:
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
                if isinstance(node, Name):
                    callee.fewest_written = min(callee.fewest_written, count)
                self.program.used[callee] = None
        return callee

    def use_elsewhere(self, node: Expression, name: str, count: int) -> Callee | None:
        return self.use(node, name, count) if self.program.search(name, self.here.source) else None

    def note_unknown(self, name: str) -> None:
        if name not in self.program.unknowns:
            source = self.here.source
            self.program.unknowns[name] = source.report(self.here.line, self.program.unknown(name, source))

    def resolve_doubtful(self, node: Name, count: int, may_be_set: bool) -> None:
        name, scope, found = node.name, self.scope, self.program.roles.get(node)
        if callee := self.use(node, name, count):
            is_hidden = may_be_set or (scope.is_open and self.may_hide(name))
            node.role = found or (Role.EITHER if is_hidden else Role.FUNCTION)
            if evaluates(callee) and node not in self.program.only_reading:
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
