"""How many outputs each of the user's functions is asked for, and whether it must check that it has set them."""

from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree


def _asked(scopes: list[Scope]) -> dict[Callee, set[int]]:
    counts: dict[Callee, set[int]] = {}
    for scope in scopes:
        statements = [each for each in tree.walk(scope.body, tree.Statement) if hasattr(each, "value")]
        stated = {tree.call_parts(each.value)[0]: len(getattr(each, "targets", ())) for each in statements}
        for node, callee in scope.callees.items():
            if isinstance(node, tree.Name):
                counts.setdefault(callee, set()).add(stated.get(node, 1))
    return counts


def settle_outputs(scopes: list[Scope], is_port: bool) -> None:
    """`run` checks wherever an output may be unset.

    In a port, Python itself refuses to return a variable with no value. That does for an output that every call asks
    for, and None does for one that no call asks for. Only the others need a check.
    """
    asked = _asked(scopes) if is_port else {}
    for scope in scopes:
        if not (callee := scope.callee) or not callee.definition or not callee.unsure_outputs:
            continue
        outputs, unset = callee.definition.outputs, callee.unsure_outputs
        if is_port:
            counts = asked.get(callee, set())
            has_other_callers = callee.is_handled or not counts
            counts |= {1, len(outputs)} if has_other_callers else set()
            # One that plainly returns with no output is meant to be called for none.
            callee.fewest_outputs = 0 if has_other_callers and any(scope.never_set.values()) else min(counts)
            unset = callee.unlikely_outputs & set(outputs[min(counts) : max(counts)])
        if unset and "nargout" not in callee.definition.parameters:
            callee.checks_outputs = callee.counts_outputs = callee.reads_count = True
