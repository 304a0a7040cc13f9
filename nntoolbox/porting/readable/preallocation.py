"""An array that is filled part by part, made whole beforehand, as a NumPy user would."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, INTEGER_CLASSES, MATRIX, NOTHING, PAGED, ROW, SCALAR, Kind
from nntoolbox.porting.analysis.places import first_key, is_same_place
from nntoolbox.porting.analysis.scope import assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Statement
from nntoolbox.porting.readable.bounds import stays_inside
from nntoolbox.porting.readable.filling import Filling, subscripts_of
from nntoolbox.porting.readable.forms import ARRAY, INT, NUMBER, ONE_D, SINGLE, TWO_D
from nntoolbox.porting.readable.lengths import Length, is_known
from nntoolbox.porting.readable.numpy_brackets import is_empty_brackets
from nntoolbox.porting.readable.numpy_expressions import NumpyExpressions
from nntoolbox.porting.writing.code import ATOM, Code

_MOST_ENDS = 40  # Of the runs of statements that are tried for one array.


@dataclass
class Allocation:
    base: Expression  # The `x` or `s.x` of the first fill.
    lengths: list[Length]  # None along a `:` that exists already, or whose length only a fill's value tells.
    class_name: str
    fills: list[tree.Assign]
    starts: list[Definition]  # Those that reach it.
    is_new: bool  # Otherwise it is made longer.
    shape: int = MATRIX
    is_long_enough: bool = False

    @property
    def form(self) -> int:
        return (ONE_D if self.shape == ROW else TWO_D) | SINGLE

    @property
    def waits(self) -> bool:
        """Whether it is made at its first fill."""
        return self.is_new and None in self.lengths


def _colons(fill: tree.Assign) -> list[bool]:
    return [isinstance(each, tree.Colon) for each in subscripts_of(fill)]


class Preallocation:
    def __init__(self, writer: NumpyExpressions) -> None:
        self.writer, self.kinds, self.module = writer, writer.kinds, writer.module
        self.definitions = writer.definitions
        self.filled: dict[Statement, Allocation] = {}
        self._before: dict[Statement, list[Allocation]] = {}

    def before(self, statement: Statement) -> list[Allocation]:
        """The arrays to make just before a loop or an assignment. Ask in the order of the text."""
        if statement not in self._before and isinstance(statement, tree.For | tree.While | tree.Assign):
            found = self._before[statement] = []
            tried: list[Expression] = []
            for each in filter(self._may_grow, tree.walk([statement], tree.Assign)):
                if not any(is_same_place(each.targets[0].base, other) for other in tried):
                    tried.append(each.targets[0].base)
                    if allocation := self._longest_run(each, statement):
                        found.append(allocation)
                        self.filled.update(dict.fromkeys(allocation.fills, allocation))
        return self._before.get(statement, [])

    def _may_grow(self, statement: tree.Assign) -> bool:
        [target, *others], given = statement.targets, self.kinds.of(statement.value)
        root, steps = tree.root_and_steps(target)
        if others or statement in self.filled or statement in self.module.kept or tree.is_deletion(statement):
            return False
        if not isinstance(target, tree.Index) or not 0 < len(target.arguments) < 4 or root not in self.kinds.reaching:
            return False
        is_own = len(steps) == 1 or (len(steps) == 2 and self.kinds.of(root).is_struct and first_key(target))
        if root_of(target) in self.writer.asked_for:
            return False
        is_real = given.is_real or given.class_name in INTEGER_CLASSES
        return bool(is_own) and is_real and given.fits(FLAT) and not stays_inside(target, self.writer)

    def _longest_run(self, first: tree.Assign, statement: Statement) -> Allocation | None:
        """The filling may go on in the statements that follow."""
        name, block = root_of(first.targets[0]), self.writer.changes.blocks[statement]
        rest = block[block.index(statement) :]
        ends = [at for at, each in enumerate(rest, 1) if name in assigned([each], only_parts=True)][:_MOST_ENDS]
        return next(filter(None, (self._planned(first, rest[:end]) for end in ends[::-1])), None)

    def _planned(self, first: tree.Assign, region: Block) -> Allocation | None:
        filling = Filling(self.writer, first, region, region[0])
        base, starts = filling.base, self._starts(filling.base, region[0])
        is_unset = filling.is_unset = isinstance(base, Name) and all(each.origin == "unset" for each in starts)
        found = Allocation(base, [], self.kinds.of(first.value).class_name, filling.fills, starts, is_unset)
        found.is_new = is_unset or self._is_blank(base, region[0], starts)
        if found.class_name != "double" and not is_unset:
            return None
        if not self._measure(found, filling):
            return None
        found.shape = self._new_shape(found, region[0]) if found.is_new else self._old_shape(found, region[0])
        if not found.shape or not filling.is_unseen():
            return None
        found.is_long_enough = not found.is_new and self._is_long_enough(found, region)
        axes = sum(length is not None and length.number != 1 for length in found.lengths)
        return found if found.is_new or found.is_long_enough or axes == 1 else None

    def _measure(self, found: Allocation, filling: Filling) -> bool:
        """Give it its lengths, and say whether that could be done."""
        for axis, is_colon in enumerate(_colons(filling.first)):
            length = filling.taken_whole(axis) if is_colon else filling.longest(axis)
            if length is None and not is_colon:
                return False
            found.lengths.append(None if is_colon and not found.is_new else length)
        return True

    def _starts(self, base: Expression, statement: Statement) -> list[Definition]:
        root = tree.root_and_steps(base)[0]
        assert isinstance(root, Name)
        if isinstance(statement, tree.Assign):
            return self.kinds.reaching[root].leaves()
        made_whole = self.module.allocated.keys() - self.definitions.heads[statement].values()
        return self.definitions.before[statement][root.name].leaves(made_whole)

    def _is_blank(self, base: Expression, statement: Statement, starts: list[Definition]) -> bool:
        if isinstance(base, Name):
            return all(each.origin == "unset" or is_empty_brackets(each.statement) for each in starts)
        is_once = self.writer.changes.outermost_loop.get(statement, statement) is statement
        was_empty = self.writer.was_seen(base) and self.kinds.seen[base].kind.shape & NOTHING
        return bool(was_empty) and is_once and len(starts) == 1 and starts[0].origin == "assigned"

    def _new_shape(self, found: Allocation, statement: Statement) -> int:
        """What it will be, or 0 if it cannot be made."""
        first, lengths = found.fills[0], found.lengths
        if found.waits:
            are_alike = all(_colons(each) == _colons(first) for each in found.fills)
            are_arrays = all(self.kinds.of(each.value).fits(ROW | COLUMN | MATRIX) for each in found.fills)
            if not (are_alike and are_arrays) or isinstance(statement, tree.Assign):
                return 0
        if len(lengths) == 3:
            return PAGED if any(self.kinds.of_target(each.targets[0]).shape & PAGED for each in found.fills) else 0
        if len(lengths) == 1:
            return 0 if _colons(first)[0] else ROW
        return ROW if lengths[0] and lengths[0].number == 1 else MATRIX

    def _old_shape(self, found: Allocation, statement: Statement) -> int:
        """What it is, or 0 if it cannot be made longer."""
        kinds = [self.kinds.of_definition(each) for each in found.starts]
        if not isinstance(found.base, Name) or not any(found.lengths) or not all(each.is_double for each in kinds):
            return 0
        if isinstance(statement, tree.Assign):  # Its own right side was written for the array as it was.
            mentions = sum(each.name == found.base.name for each in tree.walk([statement], Name))
            if mentions > 1 or self.writer.changes.is_in_loop(statement):
                return 0
        if len(found.lengths) == 1:
            shapes = {ROW: ROW | SCALAR | NOTHING, COLUMN: COLUMN}
        else:
            shapes = {MATRIX: FLAT & ~NOTHING} if len(found.lengths) == 2 else {}
        return next((shape for shape, old in shapes.items() if all(each.fits(old) for each in kinds)), 0)

    def _is_long_enough(self, found: Allocation, region: Block) -> bool:
        """As after `x = zeros(1, n)`, where no trial shows it."""
        made = found.starts[0].statement
        if len(found.starts) > 1 or not isinstance(found.starts[0].target, Name) or not isinstance(made, tree.Assign):
            return False
        filling = Filling(self.writer, found.fills[0], region, made)
        for axis in [axis for axis, length in enumerate(found.lengths) if length]:
            has = filling.lengths.along(made.value, axis if len(found.lengths) > 1 else int(found.shape == ROW))
            needs = filling.longest(axis)
            if not (has and needs and is_known(has) and (has - needs).is_never_negative):
                return False
        return len(made.targets) == 1

    def target(self, found: Allocation, base: Expression) -> tuple[Code, Kind]:
        """The array, as a fill sees it."""
        writer = self.writer
        if found.is_long_enough:
            return writer.array(base)
        form = found.form | (writer.form_of(base) & ARRAY if isinstance(base, Name) and not found.is_new else 0)
        return Code(self._spelled(base), ATOM, form), Kind(found.class_name, found.shape)

    def _spelled(self, base: Expression) -> str:
        self.writer.read_names.add(root_of(base))
        return self.writer.variable(base.name) if isinstance(base, Name) else self.writer.text(base)

    def lines(self, statement: Statement) -> list[str]:
        """Those that stand before a loop or an assignment."""
        heads, lines = self.definitions.heads.get(statement, {}), []
        for head in heads.values():
            self.module.allocated.pop(head, None)
        for each in [each for each in self.before(statement) if not each.is_long_enough]:
            name = self._spelled(each.base)
            if isinstance(each.base, Name) and heads:
                self.module.allocated[heads[each.base.name]] = each.form | self._forms_given(each.base.name, statement)
            if not each.is_new:
                lines.append(f"{name} = {self._longer(each, name)}")
            elif not each.waits:
                lines.append(f"{name} = {self._zeros(each, [one.text for one in each.lengths if one])}")
                self.module.replaced.update(filter(self._is_unread, each.starts) if isinstance(each.base, Name) else ())
            elif any(one.origin == "unset" for one in each.starts):
                lines.append(f"{name} = {self.writer.np('empty', '(0, 0)').text}")
        return lines

    def _forms_given(self, name: str, loop: Statement) -> int:
        """An assignment that keeps its helper gives the array another form."""
        targets = [each for one in tree.walk([loop], tree.Assign) for each in one.targets if root_of(each) == name]
        return reduce(or_, [self.module.forms.get(self.kinds.made[each], 0) & ARRAY for each in targets], 0)

    def _is_unread(self, start: Definition) -> bool:
        """Whether an `x = []` is of no use once the array is made."""
        if not start.statement or start.statement.comment:
            return False
        filled = {tree.root_and_steps(each.targets[0])[0] for one in self.filled.values() for each in one.fills}
        uses = [
            one for each, one in self.definitions.reaching.items() if each.name == start.name and each not in filled
        ]
        uses.append(self.definitions.at_end[start.name])
        return not any(start in each.leaves(self.module.allocated) for each in uses)

    def _zeros(self, found: Allocation, sizes: list[str]) -> str:
        size = sizes[-1] if found.shape == ROW else f"({', '.join(sizes)})"
        if found.class_name == "double":
            return self.writer.np("zeros", size).text
        dtype = "bool" if found.class_name == "logical" else f"{self.writer.names('np')}.{found.class_name}"
        return self.writer.np("zeros", size, f"dtype={dtype}").text

    def _longer(self, found: Allocation, name: str) -> str:
        writer, form = self.writer, 0
        for each in found.starts:
            form |= self.module.allocated.get(each) or self.module.forms.get(each, 0)
        old, kinds = Code(name, ATOM, form), [self.kinds.of_definition(each) for each in found.starts]

        def missing(length: Length, has: str, shapes: int) -> str:
            if length and (length.number == 1 or all(each.fits(shapes) for each in kinds)):
                return (length - 1).text
            return writer.call("max", f"{length.text} - {has}", "0").text if length else "0"

        if found.shape == ROW:
            has = writer.np("size", name).text if form & NUMBER else f"{name}.size"
            return writer.np("append", name, writer.np("zeros", missing(found.lengths[0], has, SCALAR)).text).text
        array = writer.as_matrix(writer.operators.as_float(old) if form & INT else old).text
        shapes = (ROW | SCALAR, COLUMN | SCALAR)
        lengths = [*found.lengths, None][:2]
        widths = [f"(0, {missing(each, f'{array}.shape[{axis}]', shapes[axis])})" for axis, each in enumerate(lengths)]
        return writer.np("pad", array, f"({', '.join(widths)})").text

    def at_first_fill(self, found: Allocation, fill: tree.Assign, code: Code) -> tuple[list[str], Code]:
        """The lines that make an array once its first value shows how wide it is, and that value."""
        writer, blocks, kind = self.writer, self.writer.changes.blocks, self.kinds.of(fill.value)
        if not found.waits or any(blocks[each] is blocks[fill] for each in found.fills[: found.fills.index(fill)]):
            return [], code
        lines, name = [], self._spelled(found.base)
        if not isinstance(fill.value, Name):
            part = writer.names.fresh({ROW: "row", COLUMN: "column"}.get(kind.shape, "block"))
            lines, code = [f"{part} = {code.text}"], Code(part, ATOM, code.form)
        wide = [at for at, each in enumerate(subscripts_of(fill)) if not self.kinds.of(each).is_number]
        sizes = [
            length.text
            if length
            else writer.count_of(code)
            if len(wide) == 1
            else writer.length_of(code, kind, wide.index(at))
            for at, length in enumerate(found.lengths)
        ]
        return [*lines, f"if {name}.size == 0:", f"    {name} = {self._zeros(found, sizes)}"], code
