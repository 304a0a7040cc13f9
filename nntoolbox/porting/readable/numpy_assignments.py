"""A port's assignments."""

from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.kinds import FLAT, SCALAR
from nntoolbox.porting.analysis.places import last_key
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name
from nntoolbox.porting.readable import elements
from nntoolbox.porting.readable.bounds import stays_inside
from nntoolbox.porting.readable.forms import ARRAY, FLOAT, INT, NUMBER, ONE_D, SINGLE, TWO_D, loose, only
from nntoolbox.porting.readable.growth import Growth
from nntoolbox.porting.readable.numpy_brackets import is_empty_brackets
from nntoolbox.porting.readable.numpy_calls import counts_outputs
from nntoolbox.porting.readable.numpy_expressions import NumpyExpressions
from nntoolbox.porting.readable.preallocation import Preallocation
from nntoolbox.porting.writing.assignments import AssignmentWriter
from nntoolbox.porting.writing.code import ATOM, Code
from nntoolbox.porting.writing.expressions import attribute_name


class NumpyAssignments(AssignmentWriter):
    writer: NumpyExpressions

    def __init__(self, writer: NumpyExpressions) -> None:
        super().__init__(writer)
        self.module = writer.module
        self.growth = Growth(writer)
        self.preallocation = Preallocation(writer)

    def _note(self, target: Expression, form: int) -> None:
        if target in self.kinds.made:
            self.module.note(self.kinds.made[target], form)

    def settled(self, definition: Definition | None, name: str, form: int) -> list[str]:
        """The line that gives an output or a parameter the one form that its uses asked for."""
        if definition is None:
            return []
        kind, code = self.kinds.of_definition(definition), Code(name, ATOM, form)
        if self.writer.holds_subscripts(definition):
            row = self.writer.flattened(code).text if kind.shape & SCALAR else name
            code = Code(self.writer.subscripting.ix(row), ATOM, ONE_D | SINGLE)
        elif definition in self.module.tidied:
            code = self.writer.in_one_form(code._replace(form=form if kind.shape & SCALAR else form & ARRAY), kind)
        self.module.note(definition, code.form)
        return [] if code.text == name else [f"{name} = {code.text}"]

    def name_for(self, target: Name) -> str:
        """A function's variable that is never read says so, as Python's linters ask."""
        name = self.writer.variable(target.name)
        return f"_{name}" if target.name in self.module.unread.get(self.scope, ()) else name

    def _note_helped(self, target: Expression) -> None:
        self.module.note_stored(target, TWO_D)
        if isinstance(target, tree.Index) and isinstance(target.base, Name):
            number = FLOAT if self.kinds.of_target(target).shape & SCALAR else 0
            self._note(target, number | TWO_D | self.writer.form_of(target.base) & (ONE_D | SINGLE))
        else:
            self._note(target, loose(self.kinds.of_target(target), self.writer.events((target, "after"))))

    def lines(self, statement: tree.Assign) -> list[str]:
        [target, *others] = statement.targets
        is_list = statement.is_bracketed and not others and self._is_list(target)
        if not self.writer.is_kept and not is_list and (lines := self._plain(statement)):
            return lines
        self.module.valued.update(self.kinds.made[each] for each in statement.targets if each in self.kinds.made)
        for each in statement.targets:
            self._note_helped(each)
        first, *rest = super().lines(statement)
        if isinstance(target, Name) and not others:
            return [first.replace(self.writer.variable(target.name), self.name_for(target), 1), *rest]
        self.writer.read_names.update(map(root_of, statement.targets))
        return [first, *rest]

    def _plain(self, statement: tree.Assign) -> list[str] | None:
        if len(statement.targets) > 1:
            return self._unpacked(statement)
        [target], value = statement.targets, statement.value
        if self.writer.listed(value) or isinstance(target, tree.Ignored):
            return None
        if isinstance(target, Name):
            return self._whole(target, statement)
        if isinstance(target, tree.Index) and tree.is_deletion(statement):
            left = elements.after_deleting(target, self.writer)
            self._note(target, left.form if left else 0)
            return left and [f"{self.writer.variable(root_of(target))} = {left.text}"]
        return self._to_part(target, value, self.writer.code(value), statement)

    def _whole(self, target: Name, statement: tree.Assign) -> list[str]:
        writer, value, name = self.writer, statement.value, self.name_for(target)
        if is_empty_brackets(statement) and (sort := self.module.new_containers[self.scope].get(target.name)):
            return [f"{name} = {writer.call(sort).text}"]
        if size := self.module.empty_sizes.get(self.kinds.made.get(target)):  # type: ignore[arg-type]
            self._note(target, ONE_D if size == "0" else TWO_D)
            return [f"{name} = {writer.np('empty', size).text}"]
        is_named = isinstance(value, tree.Lambda) and name.isidentifier() and not self.scope.is_open
        if (
            is_named
            and isinstance(value, tree.Lambda)
            and self._is_assigned_once(target)
            and (parts := writer.lambda_parts(value))
        ):
            return ["", f"def {name}({', '.join(parts[0])}):", f"    return {parts[1]}", ""]
        if writer.holds_subscripts(self.kinds.made.get(target)):
            self._note(target, ONE_D | SINGLE)
            return [f"{name} = {writer.subscripting.held_from_0(value) or self._from_0(value)}"]
        code = writer.code(value)
        self._note(target, code.form)
        if isinstance(value, tree.Binary) and value.operator in ("+", "-") and tree.same(value.left, target):
            start = f"{name} {value.operator} "
            if only(writer.code(value.left).form, NUMBER) and code.text.startswith(start):
                return [f"{name} {value.operator}= {writer.text(value.right)}"]
        return [f"{name} = {writer.copied(value, code, target.name)}"]

    def _from_0(self, value: Expression) -> str:
        code = self.writer.code(value)
        if code.text.endswith(") + 1.0") and self.writer.functions.inner(value, "find"):
            return code.text.removesuffix(" + 1.0")
        return self.writer.subscripting.ix(self.writer.flattened(code).text if code.form & NUMBER else code.text)

    def _is_assigned_once(self, target: Name) -> bool:
        made = [each for each in self.kinds.definitions[self.scope].all if each.name == target.name and each.statement]
        return len(made) == 1 and target.name not in self.scope.given

    def _unpacked(self, statement: tree.Assign) -> list[str] | None:
        writer, targets, value = self.writer, statement.targets, statement.value
        callee = self.kinds.callee(value)
        if not isinstance(value, Name | tree.Index) or not (callee or self._is_called(value)):
            return None
        spelled = (
            self._spelled_outputs(callee.name, tree.call_parts(value)[1], targets) if callee and callee.module else None
        )
        if spelled:
            text, forms = spelled
        else:
            text = writer.applied(value, len(targets)).text
            forms = [writer.form_given(value, each, at) for at, each in enumerate(targets)]
        names, after = self._receivers(statement, forms)
        if spelled and callee and callee.name != "size" and isinstance(targets[0], tree.Ignored):
            del names[0]  # Only the place of the largest element is computed.
        if callee and callee.definition and not counts_outputs(callee):
            names += ["_"] * (len(callee.definition.outputs) - len(names))
        return [f"{', '.join(names)} = {text}", *after]

    def _receivers(self, statement: tree.Assign, forms: list[int]) -> tuple[list[str], list[str]]:
        """What several outputs are unpacked into, and the lines that must follow."""
        names, after = [], []
        for position, (target, form) in enumerate(zip(statement.targets, forms), 1):
            if isinstance(target, Name):
                names.append(self.name_for(target))
                after += self.settled(self.kinds.made.get(target), names[-1], form)
            elif isinstance(target, tree.Ignored):
                names.append("_")
            else:
                output = self.writer.names.fresh(f"_output{position}")
                lines = self._output_to_part(target, output, statement)
                is_direct = not after and len(lines) == 1 and lines[0].endswith(f" = {output}")
                names.append(lines[0].removesuffix(f" = {output}") if is_direct else output)
                after += [] if is_direct else lines
        return names, after

    def _is_called(self, value: Name | tree.Index) -> bool:
        name, _ = tree.call_parts(value)
        if name and name.role is tree.Role.UNKNOWN:
            return True
        return isinstance(value, tree.Index) and self.kinds.of(value.base).class_name in ("function_handle", "network")

    def _output_to_part(self, target: Expression, output: str, statement: tree.Assign) -> list[str]:
        stand_in = tree.Name(output)
        if (target, "value") in self.kinds.seen:
            witness = self.kinds.seen[target, "value"]
            self.kinds.assume(stand_in, witness.kind)
            code = self.writer.settled(stand_in, Code(output, ATOM, loose(witness.kind, witness.events)))
            if lines := self._to_part(target, stand_in, code, statement):
                return lines
        self._note(target, loose(self.kinds.of_target(target)) | SINGLE)
        return [self.part(target, output, is_fresh=False)]

    def _spelled_outputs(
        self, name: str, arguments: list[Expression], targets: list[Expression]
    ) -> tuple[str, list[int]] | None:
        """`[m, n] = size(x)` and `[best, at] = max(x)`."""
        writer, functions = self.writer, self.writer.functions
        is_pure = writer.is_pure(*arguments)
        if name == "size" and len(arguments) == 1 and (lengths := functions.lengths(arguments[0])):
            text = lengths[0].removesuffix("[0]") if lengths[0].endswith(".shape[0]") else ", ".join(lengths)
            return (text, [INT] * len(targets)) if len(lengths) == len(targets) else None
        if name not in ("max", "min") or len(targets) != 2 or len(arguments) == 2 or not is_pure:
            return None
        if (
            not arguments
            or not (found := functions.reduced(name, arguments))
            or found[1] == 1
            or (len(found[0].text) > _LONGEST_REPEATED and not isinstance(targets[0], tree.Ignored))
        ):
            return None
        best, place = [functions.along(f"nan{each}", *found) for each in (name, f"arg{name}")]
        at = f"{writer.call('int', place.text).text} + 1" if found[1] < 0 else f"{place.text} + 1.0"
        forms = [best.form, INT if found[1] < 0 else place.form]
        return (at if isinstance(targets[0], tree.Ignored) else f"{best.text}, {at}"), forms

    def _to_part(self, target: Expression, value: Expression, code: Code, statement: tree.Assign) -> list[str] | None:
        writer, (root, steps) = self.writer, tree.root_and_steps(target)
        assert isinstance(root, Name)
        if isinstance(target, tree.Index):
            return self._to_elements(target, value, code, statement)
        self._note(target, NUMBER | TWO_D)
        if writer.is_part_of_net(target) and (writer.was_seen(root) or not self.kinds.may_be_unset(root)):
            given = writer.literal(value, is_flat=True) or code
            return [f"{self._spelled(target)} = {given.text}"]
        text = writer.copied(value, code, root.name, last_key(target))
        if isinstance(target, tree.Field) and len(steps) == 1 and not root.may_exist and attribute_name(target):
            return [f"{writer.variable(root.name)} = {writer.call('Struct', f'{attribute_name(target)}={text}').text}"]
        assert isinstance(target, tree.Field | tree.Brace)
        made = self._made(target.base, target)
        if made is None or not self._can_hold(target):
            return None
        place = self._spelled(target)
        return [*made, f"{place} = {text}"] if place else None

    def part(self, target: Expression, text: str, is_fresh: bool) -> str:
        root = tree.root_and_steps(target)[0]
        if isinstance(root, Name) and not self.kinds.may_be_unset(root) and self.writer.is_part_of_net(target):
            return f"{self._spelled(target)} = {text}"
        return super().part(target, text, is_fresh)

    def _spelled(self, target: Expression) -> str:
        """A field or a cell's content, as the left side."""
        assert isinstance(target, tree.Field | tree.Brace)
        writer = self.writer
        base = writer.code(target.base).within(ATOM) if not self._is_new(target.base) else self._new_name(target.base)
        if isinstance(target, tree.Field):
            is_net = self.kinds.of(target.base).class_name == "network"
            return f"{base}.{writer.property_name(target) if is_net else attribute_name(target)}"
        key = writer.subscripting.from_1(base, target.arguments)
        return f"{base}[{key}]" if key else ""

    def _new_name(self, base: Expression) -> str:
        if isinstance(base, Name):
            self.writer.read_names.add(base.name)
            return self.writer.variable(base.name)
        return self._spelled(base)

    def _is_new(self, base: Expression) -> bool:
        """Whether the container does not exist yet, each time that the statement runs."""
        if isinstance(base, Name):
            return not base.may_exist or base.name in self.module.new_containers.get(self.scope, ())
        return (
            bool(self.writer.events(base) & seen.UNSET)
            and not self.writer.was_seen(base)
            and not self.changes.is_in_loop(self.writer.here)
        )

    def _made(self, base: Expression, step: Expression) -> list[str] | None:
        """The lines that make the containers which MATLAB makes unasked, or None if that depends on the run."""
        writer = self.writer
        if isinstance(base, Name) and base.name in self.module.new_containers.get(self.scope, ()):
            return []
        if not self._is_new(base):
            is_there = (
                not writer.events(base) & seen.UNSET
                if base in self.kinds.seen
                else isinstance(base, Name) and not self.kinds.may_be_unset(base)
            )
            return [] if is_there else None
        empty = writer.call("Cell" if isinstance(step, tree.Brace) else "Struct").text
        if isinstance(base, Name):
            return [f"{self._new_name(base)} = {empty}"]
        if not isinstance(base, tree.Field) or not attribute_name(base) or not self._can_hold(base):
            return None
        outer = self._made(base.base, base)
        return None if outer is None else [*outer, f"{self._spelled(base)} = {empty}"]

    def _can_hold(self, target: tree.Field | tree.Brace) -> bool:
        base, kind = target.base, self.kinds.of(target.base)
        if isinstance(target, tree.Brace):
            return self._is_new(base) or (kind.class_name == "cell" and kind.fits(FLAT))
        if isinstance(base, tree.Index):  # One struct of an array, whose others must have the field too.
            owner = self.kinds.of(base.base)
            is_known = self.writer.was_seen(target) and not self.writer.events(target) & seen.UNSET
            return (
                is_known and owner.class_name == "struct" and not owner.shape & SCALAR and bool(attribute_name(target))
            )
        return bool(attribute_name(target)) and (self._is_new(base) or kind.is_struct or kind.class_name == "graphics")

    def _to_elements(
        self, target: tree.Index, value: Expression, code: Code, statement: tree.Assign
    ) -> list[str] | None:
        writer, given = self.writer, self.kinds.of(value)
        before: list[str] = []
        if allocation := self.preallocation.filled.get(statement):
            base, kind = self.preallocation.target(allocation, target.base)
            before, code = self.preallocation.at_first_fill(allocation, statement, code)
        elif appended := self.growth.appended(target, value, code):
            self._note(target, appended.form)
            return [f"{writer.variable(root_of(target))} = {appended.text}"]
        elif stays_inside(target, writer) and (isinstance(target.base, Name) or not writer.is_part_of_net(target.base)):
            base, kind = writer.array(target.base)
        else:
            return None
        if not elements.keeps_class(kind, given, rules.literal(value)):
            return None
        place = writer.subscripting.place(base, kind, target.arguments, is_target=True)
        line = place and elements.assignment(place, target, value, code, writer)
        if line:
            self.module.note_stored(target, allocation.form if allocation else 0)
            self._note(target, base.form if isinstance(target.base, Name) else NUMBER | TWO_D)
        return [*before, line] if line else None

    def preparations(self, statement: tree.Statement) -> list[str]:
        """The lines that make arrays whole before a loop or an assignment. Appending once reads better."""
        if isinstance(statement, tree.Assign) and (found := self.preallocation.before(statement)):
            [target], value = statement.targets, statement.value
            is_alone = len(found[0].fills) == 1 or not found[0].is_new
            if (
                is_alone
                and isinstance(target, tree.Index)
                and self.growth.appended(target, value, self.writer.code(value))
            ):
                for each in found.pop().fills:
                    del self.preallocation.filled[each]
        return self.preallocation.lines(statement)


_LONGEST_REPEATED = 30  # An argument that is written twice.
