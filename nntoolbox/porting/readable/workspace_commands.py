"""`clear`, `load` and `save` in a port that has Python's own variables, and no workspace."""

from nntoolbox.porting.analysis import seen
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name
from nntoolbox.porting.readable.forms import FLOAT, TWO_D, loose
from nntoolbox.porting.readable.numpy_assignments import NumpyAssignments
from nntoolbox.porting.writing import literals

_MOST_LOADED_UNUSED = 20  # A file with more variables gives the script only those that it names.


class WorkspaceCommands:
    def __init__(self, assignments: NumpyAssignments) -> None:
        self.assignments, self.writer, self.module = assignments, assignments.writer, assignments.module
        self.scope, self.names = assignments.scope, assignments.writer.names
        self.definitions = assignments.kinds.definitions[self.scope]

    def lines(self, statement: tree.Evaluate, callee: Callee, arguments: list[Expression]) -> list[str] | None:
        words = tree.literal_texts(arguments)
        if callee.has("clears") and words is not None:
            return self._cleared(statement, callee, words)
        if statement in self.scope.loaded:
            return self._loaded(statement, f"{self.names.function(callee)}({', '.join(self.writer.items(arguments))})")
        return self._saved(callee, arguments) if callee.name == "save" else None

    def _cleared(self, statement: tree.Evaluate, callee: Callee, words: tuple[str, ...]) -> list[str]:
        """A variable is reset only where its old value could show: it is grown again, or the workspace is looked at."""
        cleared = [each for each in self.scope.cleared.get(statement, []) if each not in self.scope.shared]
        is_looked_at = any(
            each.takes_workspace and not each.has("clears", "creates") for each in self.scope.callees.values()
        )
        reset = [
            self.writer.variable(each) for each in cleared if is_looked_at or each in self.writer.changes.last_change
        ]
        lines = [" = ".join([*reset, "None"])] if reset else []
        if words[:1] in (("global",), ("functions",)) or (words == ("all",) and self.scope.cleared.get(statement)):
            lines.append(f"{self.names.function(callee)}({', '.join(map(literals.quoted, words))})")
        return lines

    def _saved(self, callee: Callee, arguments: list[Expression]) -> list[str] | None:
        names = tree.literal_texts(arguments[1:])
        if not names or not self.scope.variables.issuperset(names):
            return None
        self.writer.read_names.update(names)
        self.module.valued.update(each for each in self.definitions.all if each.name in names)
        pairs = [f"{literals.keyword(name)}={self.writer.variable(name)}" for name in dict.fromkeys(names)]
        return [f"{self.names.function(callee)}({', '.join([self.writer.text(arguments[0]), *pairs])})"]

    def _loaded(self, statement: tree.Evaluate, call: str) -> list[str]:
        found = self.scope.loaded[statement]
        for each in self.definitions.all:
            if each.statement is statement:
                events, kind = self.writer.events((statement, each.name)), self.writer.kinds.of_definition(each)
                self.module.note(each, loose(kind, events) if events & seen.ONE_DIMENSIONAL else FLOAT | TWO_D)
        takes_all = not self.scope.callee and len(found) <= _MOST_LOADED_UNUSED
        named = self.scope.mentioned | {each.value for each in tree.walk(self.scope.body, tree.Text)}
        targets = {
            self.assignments.name_for(Name(name)): literals.keyword(name)
            for name in found
            if takes_all or name in named
        }
        if statement in self.module.program.text_loads:
            return [f"{target} = {call}" for target in targets]
        if len(targets) < 2:
            return [f"{target} = {call}.{name}" for target, name in targets.items()]
        saved = self.names.fresh("saved")
        return [f"{saved} = {call}", *[f"{target} = {saved}.{name}" for target, name in targets.items()]]
