"""Assignments as Python text, with the copies that keep MATLAB's variables independent of each other."""

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.changes import BORROWS, root_of
from nntoolbox.porting.analysis.places import is_same_place
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.writing.expressions import ExpressionWriter, attribute_name


def _is_shortened(target: Name, value: Expression) -> bool:
    """As in `c = c(2:end)`, which keeps no element twice."""
    if not (isinstance(value, tree.Index) and is_same_place(target, value.base)):
        return False
    return all(isinstance(each, tree.Range | tree.Colon) for each in value.arguments)


class AssignmentWriter:
    def __init__(self, writer: ExpressionWriter) -> None:
        self.writer, self.kinds, self.scope, self.changes = writer, writer.kinds, writer.scope, writer.changes
        # Ports for people to read, and their trials, have writers of their own, and keep to plain brackets.
        self._is_for_run = type(writer) is ExpressionWriter
        if self._is_for_run:
            self.changes.find_handovers()
        # Text that is evaluated, or that evaluates, may change any variable inside.
        self._evaluates = writer.scope.is_evaluated or any(
            each.has("calls") and each.has("creates") for each in writer.scope.callees.values()
        )

    def lines(self, statement: tree.Assign) -> list[str]:
        targets = statement.targets
        if len(targets) > 1:
            return self.several(statement)
        if statement.is_bracketed and self._is_list(targets[0]):
            root, steps = tree.root_and_steps(targets[0])
            count = self.writer.names.fresh("count")
            outputs = f"lambda {count}: {self.outputs(statement.value, count)}"
            return [self._helper("assign_list", root, self.path(steps), outputs)]
        return [self.one(statement)]

    def _is_list(self, target: Expression) -> bool:
        if isinstance(target, tree.Field):
            root = tree.root_and_steps(target)[0]
            return not self.writer.is_one(target.base) and isinstance(root, Name) and root.may_exist
        return isinstance(target, tree.Brace) and not self.writer.picks_one(target)

    def outputs(self, value: Expression, count: int | str) -> str:
        if isinstance(value, Name | tree.Index) and not (isinstance(value, Name) and value.role is Role.VARIABLE):
            return self.writer.applied(value, count).text
        values = self.writer.listed(value) or f"[{self.writer.text(value)}]"
        return self.writer.call("leading", values, str(count)).text

    def several(self, statement: tree.Assign) -> list[str]:
        names, after = [], []
        callee = self.kinds.callee(statement.value)
        for position, target in enumerate(statement.targets, 1):
            if isinstance(target, tree.Ignored):
                names.append("_")
            elif isinstance(target, Name):
                names.append(self.writer.variable(target.name))
                if not (callee and callee.module) and self._may_share(target, statement):
                    after.append(f"{names[-1]} = {self.writer.call('copy_value', names[-1]).text}")
            else:
                names.append(self.writer.names.fresh(f"_output{position}"))
                is_own = self._is_handed_back(target, statement)
                after.append(self._replacing(target, names[-1]) if is_own else self.part(target, names[-1], False))
        return [f"{', '.join(names)} = {self.outputs(statement.value, len(names))}", *after]

    def one(self, statement: tree.Assign) -> str:
        [target], value = statement.targets, statement.value
        if isinstance(target, tree.Index) and tree.is_deletion(statement):
            root, steps = tree.root_and_steps(target)
            if len(steps) > 1:
                return self._helper("delete_part", root, self.path(steps))
            return self._helper("delete", root, self._subscripts(target))
        if longer := self._longer(statement):
            return self._replacing(target, longer)
        if self._is_for_run and isinstance(target, Name) and _is_shortened(target, value):
            own = self.writer.text(value.base)  # type: ignore[attr-defined]
            subscripts = self.writer.subscripts(own, value.arguments)  # type: ignore[attr-defined]
            return self._replacing(target, self.writer.call("shortened", own, *subscripts).text)
        if (
            statement in self.changes.moved
            or statement in self.changes.borrowing
            or self._is_handed_back(target, statement)
        ):
            return self._replacing(target, self.writer.text(value))
        values = self.writer.listed(value)
        text = self.writer.call("leading", values, "1").text if values else self.writer.text(value)
        if isinstance(target, tree.Ignored):
            return f"_ = {text}"
        is_fresh = not self._is_alias(value) and not self._may_share(target, statement)
        if not isinstance(target, Name):
            return self.part(target, text, is_fresh)
        if not is_fresh and not self._may_go_uncopied(target, statement):
            copied = self.writer.call("copy", text).text
            is_lent = self._is_for_run and self.changes.may_lend(statement)
            text = (
                f'{text} if "{BORROWS}" in {self.writer.names.fresh("given_up")} else {copied}' if is_lent else copied
            )
        return f"{self.writer.variable(target.name)} = {text}"

    def _longer(self, statement: tree.Assign) -> str:
        """The right side of `x = [x, a]` or `x = [a; x]`, if it is repeated and so worth sharing with the old x."""
        [target] = statement.targets
        if not (self._is_for_run and self._is_repeated(statement)) or not self._is_replaceable(target):
            return ""
        dimension, rows = self._joined(statement.value)
        if len(rows) < 2:
            return ""
        first, last = (len(row) == 1 and is_same_place(target, row[0]) for row in (rows[0], rows[-1]))
        if first:
            parts = [self.writer.text(rows[0][0]), *self._rows(dimension, rows[1:])]
        elif last:
            parts = [*self._rows(dimension, rows[:-1]), self.writer.text(rows[-1][0])]
        else:
            return ""
        return self.writer.call("extend" if first else "prepend", str(dimension), *parts).text

    def _rows(self, dimension: int, rows: list[list[Expression]]) -> list[str]:
        texts = [self.writer.items(row) for row in rows]
        return [
            row[0] if len(row) == 1 and (dimension != 1 or row[0][0] != "*") else self.writer.call("horzcat", *row).text
            for row in texts
        ]

    def _joined(self, value: Expression) -> tuple[int, list[list[Expression]]]:
        """The dimension along which brackets or `cat` join, and what they join. Each part is a row of values."""
        if isinstance(value, tree.Matrix) and not value.is_cell:
            return (2, [[each] for each in value.rows[0]]) if len(value.rows) == 1 else (1, value.rows)
        callee = self.kinds.callee(value)
        if not (callee and callee.module and isinstance(value, tree.Index)):
            return 0, []
        dimension, parts = {"vertcat": 1, "horzcat": 2}.get(callee.name, 0), value.arguments
        if callee.name == "cat" and parts and (number := rules.literal(parts[0])) in (1, 2, 3, 4):
            dimension, parts = int(number or 0), parts[1:]
        is_plain = dimension > 1 or (dimension == 1 and not any(map(self.writer.listed, parts)))
        return (dimension, [[each] for each in parts]) if is_plain else (0, [])

    def _is_replaceable(self, target: Expression) -> bool:
        root = tree.root_and_steps(target)[0]
        return isinstance(target, Name | tree.Field | tree.Brace) and self.kinds.of(root).class_name != "network"

    def _replacing(self, target: Expression, text: str) -> str:
        """Assign a value that shares only with what it replaces."""
        if isinstance(target, Name):
            return f"{self.writer.variable(target.name)} = {text}"
        root, steps = tree.root_and_steps(target)
        return self._helper("assign_part", root, self.path(steps), self.writer.call("Uncopied", text).text)

    def _is_handed_back(self, target: Expression, statement: tree.Assign) -> bool:
        """Whether this is the `s.part` of `s.part = f(s.part)`."""
        arguments = tree.call_parts(statement.value)[1] if statement in self.changes.given_up else []
        return isinstance(target, tree.Field | tree.Brace) and any(is_same_place(target, each) for each in arguments)

    def _is_repeated(self, statement: tree.Assign) -> bool:
        return self.scope.callee is not None or self.scope.is_evaluated or self.changes.is_in_loop(statement)

    def _is_alias(self, value: Expression) -> bool:
        if isinstance(value, Name) and value.role in (Role.FUNCTION, Role.UNKNOWN):
            return False
        kind = self.kinds.of(value)
        return not (kind.is_real and kind.is_scalar) and isinstance(value, Name | tree.Field | tree.Brace)

    def _may_go_uncopied(self, target: Name, statement: tree.Assign) -> bool:
        """Reading a large field in a loop must not copy it each time, if nothing changes either."""
        value = statement.value
        is_part = (
            isinstance(value, tree.Field | tree.Brace)
            and self.kinds.of(tree.root_and_steps(value)[0]).class_name != "network"
        )
        is_whole = self._is_for_run and isinstance(value, Name) and value.role is Role.VARIABLE
        return bool(
            (is_part or is_whole)
            and self._is_repeated(statement)
            and not self._evaluates
            and not self.changes.must_copy(target.name, value, statement)
        )

    def _may_share(self, target: Expression, statement: tree.Assign) -> bool:
        """Whether a new cell or struct array may hold elements that a later line changes through another name."""
        value, kind = statement.value, self.kinds.of(statement.value)
        if kind.is_numeric or kind.class_name in ("char", "network") or not isinstance(value, tree.Index | tree.Unary):
            return False
        callee = self.kinds.callee(value)
        if callee and callee.definition and statement in self.changes.given_up:
            return False
        if isinstance(target, Name) and _is_shortened(target, value):
            return False
        # The caller of `s = f(s)` takes the result as its own.
        is_returned = root_of(target) in self.changes.outputs and (not callee or root_of(target) in self.scope.given)
        if self._evaluates or (is_returned and self._is_for_run):
            return True
        sources = [value.operand] if isinstance(value, tree.Unary) else [value.base, *value.arguments]
        return any(root_of(each) in self.changes.inside for each in [target, *sources])

    def part(self, target: Expression, text: str, is_fresh: bool) -> str:
        root, steps = tree.root_and_steps(target)
        assert isinstance(root, Name)
        last, is_set = steps[-1], not self.kinds.may_be_unset(root)
        if is_set and self.writer.is_part_of_net(target):
            return f"{self.writer.text(target)} = {text}"
        if len(steps) == 1 and isinstance(last, tree.Field) and (name := attribute_name(last)):
            stored = text if is_fresh else self.writer.call("copy", text).text
            if not root.may_exist:
                return f"{self.writer.variable(root.name)} = {self.writer.call('Struct', f'{name}={stored}').text}"
            if is_set and self.kinds.of(root).is_struct:
                return f"{self.writer.variable(root.name)}.{name} = {stored}"
        if len(steps) == 1 and isinstance(last, tree.Index):
            return self._helper("assign", root, self._subscripts(last), text)
        return self._helper("assign_part", root, self.path(steps), text)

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
            self.writer.call("part_or_none", base, *self.path(steps)).text if steps else base, step.arguments
        )

    def path(self, steps: list[tree.Index | tree.Brace | tree.Field]) -> list[str]:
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
