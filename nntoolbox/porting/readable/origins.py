"""The variables that a port may count from 0, since they are subscripts more than they are numbers."""

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.definitions import Definition, Definitions
from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.kinds import ROW, SCALAR
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name

_GIVE_SUBSCRIPTS = {("ceil", 0), ("find", 0), ("randi", 0), ("randperm", 0), ("sort", 1), ("unidrnd", 0)}  # By output.
_SUBSCRIPTS_FOR_A_VALUE = 3  # So many `i - 1` read worse than one `i + 1`.


def can_count_from_0(definition: Definition) -> bool:
    loop = definition.statement
    if not isinstance(loop, tree.For) or not isinstance(loop.values, tree.Range) or definition.origin != "counted":
        return False
    first, *step, _ = map(rules.literal, loop.values.limits)
    return first is not None and first >= 1 and first % 1 == 0 and step in ([], [1])


class Origins:
    """The candidates of one scope. One whose value is needed after all is listed in `PortedModule.valued`."""

    def __init__(self, definitions: Definitions, kinds: Inference) -> None:
        self._kinds = kinds
        parts = [each for each in tree.walk(definitions.scope.body, tree.Index) if kinds.of(each.base).is_numeric]
        subscripts = {each for part in parts for each in part.arguments}
        elements = {each.base for each in parts if each in subscripts and kinds.of(each).is_number}
        captured = set(tree.walk(tree.walk(definitions.scope.body, tree.Lambda), Name))
        uses: dict[Definition, list[Name]] = {}
        for name, definition in definitions.reaching.items():
            uses.setdefault(definition, []).append(name)
        self.shifted: set[Definition] = set()  # Loop variables whose few values are written `i + 1`.
        self.vectors: set[Definition] = set()  # Rows of subscripts, held as NumPy's ints.
        for each in [each for each in definitions.all if each in uses and captured.isdisjoint(uses[each])]:
            values = sum(name not in subscripts for name in uses[each])
            if can_count_from_0(each) and 0 < values * _SUBSCRIPTS_FOR_A_VALUE <= len(uses[each]) - values:
                self.shifted.add(each)
            elif self._is_of_subscripts(each, is_worth_it=sum(name in elements for name in uses[each]) > 1):
                self.vectors.add(each)

    def _is_of_subscripts(self, definition: Definition, is_worth_it: bool) -> bool:
        statement, kind = definition.statement, self._kinds.of_definition(definition)
        if not isinstance(statement, tree.Assign) or not isinstance(definition.target, Name) or statement.echoes:
            return False
        if not kind.is_double or kind.shape not in (ROW, ROW | SCALAR):
            return False
        if callee := self._kinds.callee(statement.value):
            output = callee.name, statement.targets.index(definition.target)
            return is_worth_it and bool(callee.module) and output in _GIVE_SUBSCRIPTS
        return isinstance(statement.value, tree.Index) and self.is_vector(statement.value.base)

    def is_vector(self, value: Expression) -> bool:
        return isinstance(value, Name) and self._kinds.reaching.get(value) in self.vectors
