"""What was stored in a field or a cell: the assignments that it can come from, followed through calls."""

from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.places import last_key
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name


class _Foreign(Exception):
    """The container was not built by the text."""


def struct_fields(arguments: list[Expression]) -> dict[str, Expression] | None:
    """Those of `struct('a', 1, 'b', 2)`."""
    names = tree.literal_texts(arguments[::2])
    return dict(zip(names, arguments[1::2])) if names is not None and len(arguments) % 2 == 0 else None


class _Search:
    def __init__(self, kinds: Inference, key: str) -> None:
        self.kinds, self.key = kinds, key
        self.found: list[Expression] = []
        self.waiting: list[Expression | Definition] = []

    def run(self, container: Expression) -> list[Expression]:
        done: set[Expression | Definition] = set()
        self.waiting.append(container)
        while self.waiting:
            if (each := self.waiting.pop()) not in done:
                done.add(each)
                self._definition(each) if isinstance(each, Definition) else self._value(each)
        return self.found

    def _value(self, value: Expression) -> None:
        kind, root = self.kinds.of(value), tree.root_and_steps(value)[0]
        if kind.is_numeric or kind.class_name in ("char", "function_handle", "network"):
            return
        if self.kinds.callee(value):
            self._call(value, 0)
        elif isinstance(value, tree.Matrix):
            self._stored("{}" if value.is_cell else "", [each for row in value.rows for each in row])
        elif root in self.kinds.reaching and self.kinds.of(root).class_name in ("struct", "cell"):
            self.waiting.append(self.kinds.reaching[root])
        else:
            raise _Foreign

    def _stored(self, key: str | None, values: list[Expression]) -> None:
        if key is None:
            raise _Foreign
        self.found += values if key == self.key else []
        self.waiting += values

    def _call(self, value: Expression, position: int) -> None:
        callee, (_, arguments) = self.kinds.callee(value), tree.call_parts(value)
        name = callee.name if callee and callee.module else ""
        if final := self.kinds.final_definition(callee, position):
            self.waiting.append(final)
        elif name == "struct" and (fields := struct_fields(arguments)) is not None:
            for field, each in fields.items():
                self._stored(None if self.kinds.of(each).class_name in ("cell", "any") else field, [each])
        elif name in ("repmat", "cell"):
            self.waiting += arguments[:1]
        else:
            raise _Foreign

    def _definition(self, definition: Definition) -> None:
        statement, target = definition.statement, definition.target
        self.waiting += definition.sources
        if definition.origin == "given" and (arguments := self.kinds.arguments_of(definition)):
            self.waiting += arguments
        elif isinstance(statement, tree.Assign) and isinstance(target, Name):
            if len(statement.targets) > 1:
                self._call(statement.value, statement.targets.index(target))
            else:
                self.waiting.append(statement.value)
        elif isinstance(statement, tree.Assign) and target and len(statement.targets) == 1:
            self.waiting.append(self.kinds.reaching[tree.root_and_steps(target)[0]])  # type: ignore[index]
            if isinstance(target, tree.Index):
                self.found += [target] if last_key(target.base) == self.key else []
                self.waiting.append(statement.value)
            else:
                self._stored(last_key(target), [statement.value])
        elif definition.origin not in ("merged", "unset"):
            raise _Foreign


def stored_in(part: tree.Field | tree.Brace, kinds: Inference) -> list[Expression] | None:
    """The values that it may hold, and each `part(i)` that is assigned to. None if it may come from elsewhere."""
    try:
        return _Search(kinds, key).run(part.base) if (key := last_key(part)) else None
    except _Foreign:
        return None
