"""Assignments as Python text, with the copies that keep MATLAB's variables independent of each other."""

from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.kinds import NUMERIC, SCALARS, Kind
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.writing.expressions import ExpressionWriter, is_attribute


class AssignmentWriter:
    def __init__(self, writer: ExpressionWriter) -> None:
        self.writer, self.kinds, self.scope = writer, writer.kinds, writer.scope
        paths = [
            tree.root_and_steps(target) for each in tree.walk(self.scope.body, tree.Assign) for target in each.targets
        ]
        changed = [(root.name, steps) for root, steps in paths if isinstance(root, Name) and steps]
        self.changed = {name for name, _ in changed}
        # Cells and structs that are changed inside must not share their elements either.
        self.changed_inside = {
            name for name, steps in changed
            if (len(steps) > 1 or not isinstance(steps[0], tree.Index)) and self.kinds.variables[name] is not Kind.NET
        } | set(self.scope.shared)  # fmt: skip

    def lines(self, statement: tree.Assign) -> list[str]:
        targets = statement.targets
        if len(targets) > 1:
            lines = self._several(statement)
        elif statement.is_bracketed and self._is_list(targets[0]):
            root, steps = tree.root_and_steps(targets[0])
            count = self.writer.names.fresh("count")
            lines = [
                self._helper(
                    "assign_list", root, self._path(steps), f"lambda {count}: {self._outputs(statement.value, count)}"
                )
            ]
        else:
            lines = [self._one(statement)]
        roots = [tree.root_and_steps(each)[0] for each in targets if statement.echoes]
        echoed = [each.name for each in roots if isinstance(each, Name)]
        return lines + [self.writer.call("echo", f'"{name}"', self.writer.variable(name)).text for name in echoed]

    def _is_list(self, target: Expression) -> bool:
        if isinstance(target, tree.Field):
            root = tree.root_and_steps(target)[0]
            return not self.writer.is_one(target.base) and isinstance(root, Name) and root.may_exist
        return isinstance(target, tree.Brace) and not all(self.kinds.of(each) in SCALARS for each in target.arguments)

    def _outputs(self, value: Expression, count: int | str) -> str:
        if isinstance(value, Name | tree.Index) and not (isinstance(value, Name) and value.role is Role.VARIABLE):
            return self.writer.applied(value, count).text
        values = self.writer.listed(value) or f"[{self.writer.text(value)}]"
        return self.writer.call("leading", values, str(count)).text

    def _several(self, statement: tree.Assign) -> list[str]:
        names, after = [], []
        function, _ = tree.call_parts(statement.value)
        callee = self.scope.callees.get(function) if function else None
        for position, target in enumerate(statement.targets, 1):
            if isinstance(target, tree.Ignored):
                names.append("_")
            elif isinstance(target, Name):
                names.append(self.writer.variable(target.name))
                if not (callee and callee.module) and self._may_share(target, statement.value):
                    after.append(f"{names[-1]} = {self.writer.call('copy_value', names[-1]).text}")
            else:
                names.append(self.writer.names.fresh(f"_output{position}"))
                after.append(self._part(target, names[-1], is_fresh=False))
        return [f"{', '.join(names)} = {self._outputs(statement.value, len(names))}", *after]

    def _one(self, statement: tree.Assign) -> str:
        [target], value = statement.targets, statement.value
        if isinstance(target, tree.Index) and _is_deletion(value):
            root, steps = tree.root_and_steps(target)
            if len(steps) > 1:
                return self._helper("delete_part", root, self._path(steps))
            return self._helper("delete", root, self._subscripts(target))
        text = self.writer.text(value)
        if (
            isinstance(value, tree.Brace)
            and (values := self.writer.listed(value))
            and any(isinstance(each, tree.Colon | tree.Range) for each in value.arguments)
        ):
            text = self.writer.call("leading", values, "1").text
        if isinstance(target, tree.Ignored):
            return f"_ = {text}"
        if not isinstance(target, Name):
            return self._part(
                target, text, self._is_fresh(value) and not self._may_share(tree.root_and_steps(target)[0], value)
            )
        if self.kinds.could_outgrow_double(statement):
            text = self.writer.call("float", text).text
        elif not self._is_fresh(value) or self._may_share(target, value):
            text = self.writer.call("copy", text).text
        return f"{self.writer.variable(target.name)} = {text}"

    def _is_fresh(self, value: Expression) -> bool:
        if isinstance(value, Name) and value.role in (Role.FUNCTION, Role.UNKNOWN):
            return True
        return self.kinds.of(value) in (*SCALARS, Kind.BOOL) or not isinstance(value, Name | tree.Field | tree.Brace)

    def _may_share(self, target: Expression, value: Expression) -> bool:
        """Whether a new cell or struct array may hold elements that a later line changes through another name."""
        if self.kinds.of(value) in (*NUMERIC, Kind.BOOL, Kind.NET) or not isinstance(value, tree.Index | tree.Unary):
            return False
        if self.kinds.of(value) is Kind.STRUCT:
            return False
        if self.scope.is_open and self.scope.mentioned & {"eval", "evalc", "run"}:
            return True
        sources = [value.operand] if isinstance(value, tree.Unary) else [value.base, *value.arguments]
        roots = [tree.root_and_steps(each)[0] for each in [target, *sources]]
        return any(isinstance(each, Name) and each.name in self.changed_inside for each in roots)

    def _part(self, target: Expression, text: str, is_fresh: bool) -> str:
        root, steps = tree.root_and_steps(target)
        assert isinstance(root, Name)
        last = steps[-1]
        if self.kinds.is_set(root) and self.writer.is_part_of_net(target):
            return f"{self.writer.text(target)} = {text}"
        name = last.name.value if isinstance(last, tree.Field) and isinstance(last.name, tree.Text) else ""
        if len(steps) == 1 and is_attribute(name):
            stored = text if is_fresh else self.writer.call("copy", text).text
            if not root.may_exist:
                struct = self.writer.call("Struct", f"{python_name(name)}={stored}")
                return f"{self.writer.variable(root.name)} = {struct.text}"
            if self.kinds.is_set(root) and self.kinds.of(root) is Kind.STRUCT:
                return f"{self.writer.text(target)} = {stored}"
        if len(steps) == 1 and isinstance(last, tree.Index):
            return self._helper("assign", root, self._subscripts(last), text)
        return self._helper("assign_part", root, self._path(steps), text)

    def _helper(self, helper: str, root: Expression, path: list[str], *value: str) -> str:
        assert isinstance(root, Name)
        call = self.writer.call(helper, self.writer.value_or_none(root), *path, *value)
        return f"{self.writer.variable(root.name)} = {call.text}"

    def _subscripts(self, step: tree.Index | tree.Brace) -> list[str]:
        if not any(tree.walk(step.arguments, tree.End)):
            return self.writer.subscripts("", step.arguments)
        root, steps = tree.root_and_steps(step.base)
        assert isinstance(root, Name)
        base = self.writer.value_or_none(root)
        return self.writer.subscripts(
            self.writer.call("part_or_none", base, *self._path(steps)).text if steps else base, step.arguments
        )

    def _path(self, steps: list[tree.Index | tree.Brace | tree.Field]) -> list[str]:
        texts = []
        for step in steps:
            if isinstance(step, tree.Field):
                texts.append(self.writer.text(step.name))
            else:
                inner = ", ".join(self._subscripts(step))
                texts.append(
                    f"[{inner}]" if isinstance(step, tree.Brace) else f"({inner}{',' * (len(step.arguments) == 1)})"
                )
        return texts


def _is_deletion(value: Expression) -> bool:
    if isinstance(value, tree.Text):
        return not value.value and not value.is_string
    return isinstance(value, tree.Matrix) and not value.rows and not value.is_cell
