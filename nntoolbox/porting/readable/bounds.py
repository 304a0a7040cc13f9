"""Whether an assignment stays inside its array. Where no trial tells, a wrong guess is an IndexError."""

from nntoolbox.porting.analysis import seen
from nntoolbox.porting.analysis.kinds import NOTHING, SCALAR
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Name
from nntoolbox.porting.readable.variables import VariableWriter


def stays_inside(target: tree.Index, writer: VariableWriter) -> bool:
    kinds, root = writer.kinds, tree.root_and_steps(target)[0]
    if target in kinds.seen:
        return not writer.events(target) & seen.GREW and not writer.events(target.base) & seen.UNSET
    if not isinstance(root, Name) or not root.may_exist or kinds.of(target.base).shape & NOTHING:
        return False
    if root is target.base and kinds.may_be_unset(root):
        return False
    if all(isinstance(each, tree.Colon) or kinds.of(each).class_name == "logical" for each in target.arguments):
        return True
    like = [each for each in tree.walk(writer.scope.body, tree.Index) if tree.same(each.base, target.base)]
    if any(tree.same(each, target) and writer.was_seen(each) for each in like):
        return True
    return _seems_whole(target, root, writer, is_indexed=any(each in kinds.seen for each in like))


def _seems_whole(target: tree.Index, root: Name, writer: VariableWriter, is_indexed: bool) -> bool:
    """Whether the trial saw the array with its final size, and the subscripts look like ones inside it."""
    kinds = writer.kinds
    if root not in kinds.reaching or kinds.of(target.base).shape & SCALAR:
        return False
    picks = [each for each in target.arguments if not isinstance(each, tree.Colon)]
    if not all(isinstance(each, Name | tree.Index) and kinds.of(each).is_number for each in picks):
        return False
    leaves = kinds.reaching[root].leaves(writer.module.allocated)
    is_growing = any(writer.events(each.target) & seen.GREW for each in leaves)
    return not is_growing and (is_indexed or any((each.target, "after") in kinds.seen for each in leaves))
