"""+package folders: `a.b.f` and imported names become single names, with their dots."""

from typing import Any

from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name


def _imported(statement: Any) -> tuple[str, ...] | None:
    name, arguments = tree.call_parts(statement.value) if isinstance(statement, tree.Evaluate) else (None, [])
    return tree.literal_texts(arguments) if name and name.name == "import" else None


def _dotted(value: Expression) -> str:
    """'a.b.c' for a chain of plain fields, and otherwise ''."""
    if isinstance(value, tree.Field) and isinstance(value.name, tree.Text) and (base := _dotted(value.base)):
        return f"{base}.{value.name.value}"
    return value.name if isinstance(value, Name | tree.Handle) else ""


class _Qualifier:
    def __init__(self, body: Block, variables: set[str], program: Program) -> None:
        self.variables, self.program = variables, program
        self.imports = [text for each in tree.walk(body, tree.Evaluate) for text in _imported(each) or ()]

    def full_name(self, name: str) -> str:
        root = name.partition(".")[0]
        if not name or root in self.variables:
            return ""
        scopes = [each.rpartition(".") for each in sorted(self.imports, key=lambda each: each.endswith("*"))]
        names = [f"{package}.{name}" for package, _, last in scopes if last in (root, "*")] + [name]
        return next((each for each in names if "." in each and self.program.has_packaged(each)), "")

    def rewritten(self, part: Any) -> Any:
        if isinstance(part, list):
            part[:] = map(self.rewritten, part)
        elif (
            isinstance(part, Expression) and (name := self.full_name(_dotted(part))) and name != vars(part).get("name")
        ):
            return tree.Handle(name) if isinstance(part, tree.Handle) else Name(name)
        elif (names := _imported(part)) is not None:
            note = tree.Comment(f" import {' '.join(names)}")
            note.source, note.line = part.source, part.line
            return note
        elif isinstance(part, tree.Node):
            outer = self.variables
            self.variables = outer | set(part.parameters) if isinstance(part, tree.Lambda | tree.Function) else outer
            vars(part).update({name: self.rewritten(each) for name, each in vars(part).items()})
            self.variables = outer
        return part


def qualify(body: Block, nested: list[tree.Function], variables: set[str], program: Program) -> None:
    """Rewrite the statements in place. Nested functions share their parent's imports."""
    _Qualifier(body, variables, program).rewritten([body, nested])
