"""A `for` that makes no pass leaves its variable empty. Where that can show, `k = []` is written before the loop."""

from collections import Counter
from collections.abc import Iterable, Iterator

from nntoolbox.porting.analysis.program import library_callee
from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.lexer import NAME
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Statement


def _constants(scope: Scope) -> dict[str, Expression]:
    """The variables that are assigned once."""
    statements = list(tree.walk(scope.body, tree.Assign))
    counts = Counter(name for each in statements for name in assigned([each]))
    counts.update([*scope.given, *(each.variable.name for each in tree.walk(scope.body, tree.For))])
    pairs = [(each.targets[0], each.value) for each in statements]
    return {target.name: value for target, value in pairs if isinstance(target, Name) and counts[target.name] == 1}


def _outermost_loops(statements: Iterable[Statement]) -> Iterator[tree.For]:
    for each in statements:
        if isinstance(each, tree.For):
            yield each
        elif isinstance(each, tree.If | tree.Clause | tree.Try):
            yield from _outermost_loops(tree.children(each))


def _emptying(loop: tree.For) -> Statement:
    name = loop.variable.name
    statement: Statement = tree.Assign([Name(name)], tree.Matrix([]), echoes=False)
    if any(each.name == name for each in tree.walk([loop.values], Name)):  # As in `for k = k:n`.
        statement = tree.If([tree.Clause(tree.Index(Name("isempty"), [tree.copied(loop.values)]), [statement])])
    for each in tree.walk([statement], Statement):
        each.source, each.line = loop.source, loop.line
    return statement


class _Readers:
    """Follows the flow backwards, with the loop variables whose values may still be read."""

    def __init__(self, scope: Scope, counters: set[str], is_port: bool) -> None:
        self.counters, self.is_port = counters, is_port
        self.constants = _constants(scope) if is_port else {}
        definition = scope.callee.definition if scope.callee else None
        self.always = {name for each in tree.walk(scope.body, tree.Declare) for name in each.names}
        if definition:
            self.always |= definition.shares | definition.inherits
        self.at_end = set(definition.outputs) if definition else set()
        # Emptying the counters of inner loops too would slow hot ones, for values that no line reads.
        self.left_to_user = set() if definition or is_port else set(_outermost_loops(scope.body))

    def _read(self, *values: Expression | None) -> set[str]:
        parts = list(tree.walk([each for each in values if each]))
        names = {each.name for each in parts if isinstance(each, Name)}
        callees = filter(None, map(library_callee, names))
        if any(each.takes_workspace and each.name != "load" and each.name[:5] != "clear" for each in callees):
            if not self.is_port:
                return self.counters
            names.update(NAME.findall(" ".join(each.value for each in parts if isinstance(each, tree.Text))))
        return names & self.counters

    def _has_a_pass(self, loop: tree.For) -> bool:
        limits = [self.constants.get(getattr(each, "name", ""), each) for each in getattr(loop.values, "limits", ())]
        match limits:
            case [tree.Number(float(first)), tree.Number(float(last))]:
                return first <= last
            case [tree.Number(float(first)), tree.Number(float(step)), tree.Number(float(last))]:
                return step != 0 and (last - first) * step >= 0
        return isinstance(loop.values, tree.Matrix) and any(
            isinstance(each, tree.Number) for row in loop.values.rows for each in row
        )

    def before(self, body: Block, after: set[str], jumps: set[str], writes: bool) -> set[str]:
        """What may be read from the start of `body`. `jumps` is what may be read after a `break` or `continue`."""
        for at in reversed(range(len(body))):
            statement = body[at]
            if writes and isinstance(statement, tree.For) and self._needs_emptying(statement, body, at, after):
                body.insert(at, _emptying(statement))
            after = self._before(statement, after, jumps, writes)
        return after

    def _needs_emptying(self, loop: tree.For, body: Block, at: int, after: set[str]) -> bool:
        is_shown = loop.variable.name in after | self.always or loop in self.left_to_user
        is_done = at > 0 and tree.same(tree.children(body[at - 1]), tree.children(_emptying(loop)))
        return is_shown and not is_done and not self._has_a_pass(loop)

    def _before(self, statement: Statement, after: set[str], jumps: set[str], writes: bool) -> set[str]:
        match statement:
            case tree.Assign(targets, value):
                whole = {each.name for each in targets if isinstance(each, Name)}
                return after - whole | self._read(value, *[each for each in targets if not isinstance(each, Name)])
            case tree.Evaluate(value):
                return after | self._read(value)
            case tree.Jump(word):
                return self.at_end if word == "return" else jumps
            case tree.If(clauses, subject):
                starts = [self.before(each.body, after, jumps, writes) | self._read(each.test) for each in clauses]
                return self._read(subject).union(*starts, () if clauses and clauses[-1].test is None else after)
            case tree.Try(body, _, handler):
                caught, outer = self.before(handler, after, jumps, writes), self.always
                self.always = outer | caught
                start, self.always = self.before(body, after, jumps, writes), outer
                return start | caught
            case tree.For() | tree.While():
                return self._before_loop(statement, after, writes)
        return after

    def _before_loop(self, loop: tree.For | tree.While, after: set[str], writes: bool) -> set[str]:
        own = {loop.variable.name} if isinstance(loop, tree.For) else set()
        head = after | self._read(getattr(loop, "test", None)) | self.before(loop.body, set(), set(), False) - own
        if writes:
            self.before(loop.body, head, head, True)
        return head - own | self._read(getattr(loop, "values", None))


def empty_loop_variables(scope: Scope, is_port: bool) -> None:
    """A port does so only where its text reads the variable. After `run`, the user may look at any."""
    if counters := {each.variable.name for each in tree.walk(scope.body, Statement) if isinstance(each, tree.For)}:
        readers = _Readers(scope, counters, is_port)
        readers.before(scope.body, readers.at_end, set(), writes=True)
