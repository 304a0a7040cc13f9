"""Assignment statements inside a kernel."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.compiling import part_assignment, slabs
from nntoolbox.porting.compiling.kernel_calls import CallKernel
from nntoolbox.porting.compiling.kernel_classes import brackets, characters
from nntoolbox.porting.compiling.kernel_expressions import NewCell, NewStruct, Value
from nntoolbox.porting.compiling.kernel_places import PAGES, common_layout, field_list, is_listed, is_local, is_shared
from nntoolbox.porting.compiling.kernel_text import Uncovered, equal
from nntoolbox.porting.compiling.kernel_variables import LONGEST_OWN_CELL, Part
from nntoolbox.porting.compiling.nests import Nest
from nntoolbox.porting.compiling.operands import Operand, literal_of, stored
from nntoolbox.porting.compiling.picking import Subscript
from nntoolbox.porting.compiling.steps import emptied_counters, is_emptying
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name


def _overlap(first: Part, second: Part) -> bool:
    return all(one == other for one, other in zip(first.path, second.path))


class AssignmentKernel(CallKernel):
    def assign(self, statement: tree.Assign) -> None:
        targets = statement.targets
        if statement.echoes:
            raise Uncovered
        self.frame.assigned.update(map(root_of, targets))
        if len(targets) > 1:
            self._several(statement)
        elif is_emptying(statement) and root_of(targets[0]) in emptied_counters(self.frame.scope):
            self.variables.empty_counter(self.target(targets[0]))
        elif statement in self.frame.settled:
            self._make_alias(root_of(targets[0]), statement.value)
        elif isinstance(targets[0], tree.Index):
            self._to_elements(statement, targets[0])
        elif self.changes_in_place(statement):
            self.values(statement.value, 1)
        elif not self._appends(targets[0], statement.value):
            self.store(self._whole_target(targets[0]), self.value(statement.value))

    def _whole_target(self, node: Expression) -> Part:
        """An element of a call's own cell may lie past its end."""
        match node:
            case tree.Brace(Name(name) as base, [subscript]) if name != "varargout":
                if is_local((holder := self.target(base)).path):
                    self.variables.own_cell(holder.path)
                    [place] = self.subscripts([subscript], *self.variables.assumed(holder.path)[1:])
                    return Part((*holder.path, "{}"), self.text.length(self.one_place(place, LONGEST_OWN_CELL)))
        return self.target(node)

    @abstractmethod
    def changes_in_place(self, statement: tree.Assign) -> bool: ...

    def target(self, node: Expression) -> Part:
        match node:
            case Name(name) if name not in self.frame.aliases:
                return self.root(name)
            case tree.Field(base, tree.Text(name)):
                holder = self.target(base)
                self.variables.add_field(holder, name)
                return holder.then(name)
            case tree.Brace(Name("varargout"), [position]) if self.frame.callers:
                return self.root("varargout").then(str(literal_of(self.operand(position))))
            case tree.Brace(base, arguments):
                return self._element_to_change(self.target(base), "cell", arguments)
            case tree.Index(base, arguments):
                return self._element_to_change(self.target(base), "structs", arguments)
        raise Uncovered

    def _element_to_change(self, holder: Part, kind: str, arguments: list[Expression]) -> Part:
        """A list that grows and is never read is a record of results. The general code keeps that best."""
        element = self.element(holder, kind, arguments)
        is_record = holder.path in self.variables.experience.resized and not self.frame.callers
        self.text.require(not is_record or holder.path[1] in _names_read(self.nest))
        return element

    def store(self, part: Part, value: Value) -> None:
        if isinstance(value, NewCell) and is_local(part.path):
            self.variables.size_cell(part.path, 0, value.rows, value.columns)
            return
        for action in self._storing([(part, value)], is_alone=True):
            action()

    def _storing(self, pairs: list[tuple[Part, Value]], is_alone: bool) -> list[Callable[[], None]]:
        """All checks come first, and no value may be read after another has been assigned."""
        leaves = [leaf for part, value in pairs for leaf in self.leaves(part, value)]
        if not is_alone or any(isinstance(value, Part) and _overlap(part, value) for part, value in pairs):
            leaves = [(part, stored(self.text, value)) for part, value in leaves]
        return [self.variables.storing(part, value) for part, value in leaves]

    def leaves(self, part: Part, value: Value) -> list[tuple[Part, Operand]]:
        """A struct is assigned field by field, so it must have the fields of the one that it replaces."""
        if isinstance(value, Operand):
            return [(part, value)]
        if isinstance(value, str) and (is_local(part.path) or part.path in self.variables.experience.unsteady):
            return [(part, characters(self.text, value))]
        if isinstance(value, Part) and (self.variables.assumed(value.path) or [""])[0] == "cell":
            return self._elements(part, value)
        if isinstance(value, Part):
            names = self.variables.assumed(value.path, field_list) or ()
            value = NewStruct({name: self.loaded(value.then(name)) for name in names})
        if not (isinstance(value, NewStruct) and (fields := tuple(value.fields))):
            raise Uncovered
        for name in fields:
            self.variables.add_field(part, name)
        if self.variables.assumed(part.path, field_list) != fields:
            raise Uncovered
        self.variables.replaced_records.add(part.path[:2])
        return [leaf for name in fields for leaf in self.leaves(part.then(name), value.fields[name])]

    def _elements(self, part: Part, cell: Part) -> list[tuple[Part, Operand]]:
        """A short cell is assigned element by element, so it must have the size of the one that it replaces."""
        variables = self.variables
        self.text.require(not (is_listed(part.path) or is_listed(cell.path)))
        (kind, *size), (_, *its_size) = variables.assumed(part.path) or [""], variables.assumed(cell.path)
        self.text.require(kind == "cell" and part.path not in variables.resized)
        self.text.require(0 < math.prod(size) <= LONGEST_OWN_CELL, *map(equal, size, its_size))
        variables.replaced_records.add(part.path[:2])
        return [
            (Part((*part.path, "{}"), at), self.as_array(self.loaded(Part((*cell.path, "{}"), at))))
            for at in range(math.prod(size))
        ]

    def _make_alias(self, name: str, node: Expression) -> None:
        """A call cannot change its caller's variables, so it reads them where they are."""
        value = self.value(node)
        source = root_of(node) if isinstance(node, Name | tree.Field | tree.Brace) else ""
        if isinstance(value, Operand):
            self.frame.aliases[name] = self.passed(value) if source in self.frame.aliases else stored(self.text, value)
        elif isinstance(value, slabs.Slab):
            raise Uncovered
        elif isinstance(value, NewStruct | NewCell) or (
            isinstance(value, Part)
            and (
                value.path[0] == self.frame.owner
                or is_shared(value.path)
                or any(_overlap(value, each) for each in self.frame.borrowed.values())
            )
        ):
            self.store(self.root(name), value)
        else:
            self.frame.aliases[name] = value

    def _several(self, statement: tree.Assign) -> None:
        """Elements, as in `[best(k), at] = min(costs)`, go first, since they may fail."""
        is_lent = self.changes_in_place(statement)
        values = self.values(statement.value, len(statement.targets))
        pairs = [(node, value) for node, value in zip(statement.targets, values) if not isinstance(node, tree.Ignored)]
        self.text.require(not _are_tangled([node for node, _ in pairs], is_lent))
        pairs = pairs[1:] if is_lent else pairs
        parts = [(node, value) for node, value in pairs if isinstance(node, tree.Index)]
        if len(parts) > 1:
            parts = [(node, stored(self.text, self.as_array(value))) for node, value in parts]
        wholes = [(self.target(node), value) for node, value in pairs if not isinstance(node, tree.Index)]
        actions = self._storing(wholes, is_alone=False)
        for node, value in parts:
            is_harmless = root_of(node) not in self.frame.scope.shared and _can_be_repeated(node, statement)
            self._assign_output(node, value, is_final=is_harmless or node is parts[-1][0])
        for action in actions:
            action()

    def _assign_output(self, target: tree.Index, value: Value, is_final: bool) -> None:
        """If a later target fails, the general code starts again. So this one is logged, as a call's changes are."""
        variables = self.variables
        was_in_call, variables.is_in_call = variables.is_in_call, variables.is_in_call or not is_final
        try:
            self.assign_elements(target, lambda: value)
        finally:
            variables.is_in_call = was_in_call

    def _appends(self, target: Expression, value: Expression) -> bool:
        if not isinstance(value, tree.Matrix) or value.is_cell or not value.rows or not value.rows[0]:
            return False
        first, *others = value.rows
        is_below = len(first) == 1 and bool(others)
        if (
            not tree.same(first[0], target)
            or not (is_below or (first[1:] and not others))
            or not isinstance(target, Name)
        ):
            return False
        rest = brackets(self.text, [list(map(self.array, row)) for row in (others if is_below else [first[1:]])])
        part_assignment.append(self.variables, self.target(target), rest, is_below)
        return True

    def _to_elements(self, statement: tree.Assign, target: tree.Index) -> None:
        if tree.is_deletion(statement):
            part = self.target(target.base)
            array = self.variables.read(part, takes_hint=False)
            subscripts = self.subscripts(target.arguments, array.rows, array.columns)
            self.store(part, part_assignment.without(self.variables, array, subscripts))
        else:
            self.assign_elements(target, lambda: self.value(statement.value))

    def assign_elements(self, target: tree.Index, compute: Callable[[], Value]) -> None:
        """The subscripts come first, as in the general code: both sides may draw random numbers."""
        part = self.target(target.base)
        found = self.variables.assumed(part.path)
        if found and found[0] == "text":
            found = None
        if found and found[0] != "paged":
            self.store(self._element_to_change(part, "structs", target.arguments), compute())
            return
        if found and (view := self.folded_pages(part, target.arguments)):
            self.variables.for_writing(view.place)
            subscripts = self.subscripts(target.arguments, view.rows, view.columns)
            part_assignment.assign_part(self.variables, part, view, subscripts, self.as_array(compute()))
            return
        if found:
            subscripts = self.paged_subscripts(part, target.arguments)
            if not self.is_one_page(subscripts):
                self._assign_slab(part, subscripts, compute())
                return
            part, subscripts = self.page(part, subscripts), subscripts[:2]
        view = part_assignment.target_of(self.variables, part, self._may_grow(part, target))
        if not found:
            subscripts = self.subscripts(target.arguments, view.rows, view.columns)
        value = self.as_array(compute())
        if value.imaginary and not (view.place.layout.kind or view.place.layout.is_logical or is_local(part.path)):
            self.variables.widen(view.place, view.place.layout._replace(kind="complex"))
        part_assignment.assign_part(self.variables, part, view, subscripts, value)

    def _assign_slab(self, part: Part, subscripts: list[Subscript], value: Value) -> None:
        view, shape = self.all_pages(part)
        self.variables.for_writing(view.place)
        targets = slabs.picked(self.text, view.targets, shape, subscripts)
        source = value if isinstance(value, slabs.Slab) else self.as_array(value)
        kind = (source.elements if isinstance(source, slabs.Slab) else source).kind
        column = replace(slabs.fitted(self.text, source, targets.long_sides), kind=kind)
        self.variables.copy(view.place, targets.elements, part_assignment.in_class(self.text, view, column), True)

    def _may_grow(self, part: Part, target: tree.Index) -> tuple[bool, bool]:
        """Whether it is likely to gain rows, and columns. Seeing that only later would cost a second compiling."""
        arguments = target.arguments
        if part.path[-1] == PAGES or len(arguments) not in (1, 2):
            return False, False
        is_allocated = not isinstance(target.base, Name) or _is_allocated(target.base.name, self.frame.scope)
        present = common_layout(self.variables.homes.values_at(part.path))
        rows, columns = (present.rows or 0, present.columns or 0) if present else (0, 0)
        grows = []
        for subscript, length in zip(arguments, [rows, columns] if arguments[1:] else [rows * columns]):
            highest = self._highest(subscript) if present and not is_listed(part.path) else None
            is_likely = not (is_allocated or isinstance(subscript, tree.Colon)) if highest is None else highest > length
            grows.append(is_likely or passes_end(subscript))
        is_column = columns == 1 and rows != 1
        return (grows[0], grows[1]) if grows[1:] else (grows[0] and is_column, grows[0] and not is_column)

    def _highest(self, subscript: Expression) -> float | None:
        """What a literal or a loop's variable has reached, or will."""
        homes = self.variables.homes
        if isinstance(subscript, Name) and (loop := self.frame.counted.get(subscript.name)) and not self.frame.callers:
            if (passes := homes.passes(loop)) and passes.values and loop not in self.variables.experience.heights:
                return float(max(passes.values[0], passes.values[-1]))
            [now] = homes.values_at(self.root(subscript.name).path)
            return now if type(now) in (int, float) else None
        return rules.literal(subscript)


def _names_read(nest: Nest) -> set[str]:
    loop = nest.loops[:1]
    changed = {tree.root_and_steps(each)[0] for one in tree.walk(loop, tree.Assign) for each in one.targets}
    return {each.name for each in tree.walk(loop, Name) if each not in changed}


def _are_tangled(targets: list[Expression], is_first_lent: bool) -> bool:
    """Whether one target reads or replaces what another changes."""
    names = list(map(root_of, targets))
    used = [each.name for each in tree.walk(targets, Name) if each.name in names]
    parts, wholes = ({root_of(each) for each in targets if isinstance(each, tree.Index) == it} for it in (True, False))
    return len(used) > len(names) or bool(parts & wholes) or (is_first_lent and names.count(names[0]) > 1)


def _can_be_repeated(target: tree.Index, statement: tree.Assign) -> bool:
    """Whether assigning it changes nothing that the statement reads. Functions can read only shared variables."""
    name = root_of(target)
    mentions = [each for each in tree.walk([statement], Name) if each.name == name]
    return len(mentions) == 1 and not any(tree.walk([target], tree.End))


def passes_end(subscript: Expression) -> bool:
    return isinstance(subscript, tree.Binary) and subscript.operator == "+" and isinstance(subscript.left, tree.End)


def _is_allocated(name: str, scope: Scope) -> bool:
    """Whether it ever gets a value that is more than `[]` or a number."""
    if name in scope.given or name in scope.shared or any(name in each for each in scope.loaded.values()):
        return True
    return any(
        not (isinstance(each.value, tree.Number) or getattr(each.value, "rows", None) == [])
        for each in tree.walk(scope.body, tree.Assign)
        if any(isinstance(target, Name) and target.name == name for target in each.targets)
    )
