"""Whether a difference in the last bit of a value can grow: training, iterating and comparing all magnify it."""

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Statement
from nntoolbox.porting.readable.variables import VariableWriter

_SMOOTH_RESULTS = ("count", "elementwise", "filled", "number", "real", "reduction", "root", "text")
_SMOOTH_NAMES = {"disp", "fprintf", "meshgrid", "ndgrid", "num2str", "polyval"}
_STEPPED_NAMES = {"ceil", "find", "fix", "floor", "hardlim", "hardlims", "mod", "rem", "round", "sign"}


def _magnifies(node: Expression, writer: VariableWriter) -> bool:
    if callee := writer.kinds.callee(node):
        is_smooth = callee.declared and (callee.declared.returns in _SMOOTH_RESULTS or callee.has("figures"))
        return callee.name in _STEPPED_NAMES or not (is_smooth or callee.name in _SMOOTH_NAMES) or callee.has("calls")
    if isinstance(node, tree.Index):
        kind = writer.kinds.of(node.base)
        return not (kind.is_numeric or kind.class_name == "network")
    return isinstance(node, tree.Binary) and node.operator in rules.COMPARISONS


def _uses(part: Expression, value: Expression, names: set[str]) -> bool:
    """Whether it reads the numbers, and not only how many there are."""
    name, _ = tree.call_parts(part)
    if name and name.name in ("length", "numel", "size"):
        return False
    if part is value or (isinstance(part, Name) and part.name in names):
        return True
    return any(_uses(each, value, names) for each in tree.children(part))


def may_be_rounded(value: Expression, writer: VariableWriter) -> bool:
    """Whether all that is computed from `value`, in this scope alone, stays as close as it is."""
    changes, names, count = writer.changes, set[str](), -1
    later: list[Statement] = [each for each in changes.order if changes.may_follow(each, writer.here)]
    while count < len(names):
        count = len(names)
        for statement in later:
            source = getattr(statement, "value", None) or getattr(statement, "values", None)
            parts = [source] if source else [each for each in tree.children(statement) if isinstance(each, Expression)]
            users = [each for each in tree.walk(parts) if _uses(each, value, names)]
            made = {
                root_of(each) for each in getattr(statement, "targets", [getattr(statement, "variable", None)]) if each
            }
            is_iterated = changes.is_in_loop(statement) and any(
                _uses(each, tree.Colon(), made & names) for each in parts
            )
            if is_iterated or any(_magnifies(each, writer) for each in users):
                return False
            names |= made if users else set()
    return not writer.scope.is_open and names.isdisjoint([*changes.outputs, *writer.scope.shared])
