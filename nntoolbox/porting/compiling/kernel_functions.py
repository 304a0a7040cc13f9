"""The user's functions inside a kernel. Each is written out where it is called."""

from collections import Counter
from typing import Any

from nntoolbox.porting.analysis.changes import own_targets
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.compiling.kernel_assignments import passes_end
from nntoolbox.porting.compiling.kernel_expressions import Pack, Value
from nntoolbox.porting.compiling.kernel_places import has_list, is_local, is_shared
from nntoolbox.porting.compiling.kernel_statements import StatementKernel
from nntoolbox.porting.compiling.kernel_storing import Variables
from nntoolbox.porting.compiling.kernel_text import Uncovered, at_most
from nntoolbox.porting.compiling.kernel_variables import Part
from nntoolbox.porting.compiling.nests import Loop
from nntoolbox.porting.compiling.operands import whole
from nntoolbox.porting.compiling.steps import Steps
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement

_LONGEST_CALL = 16  # Times that. A longer call is left to the general code, where its own loops become hot.
_USUAL_PASSES = 16
_LEEWAY = 4  # In a function with loops, since leaving one array operation to the general code costs the whole call.
_LARGEST_CHANGED = 2048  # Elements of an argument that is copied in and out. The general code can often do without.
_LARGEST_COPIED = 256  # Elements of `x` in `x = f(x)`. A larger one is changed where it is.


class KernelWriter(StatementKernel):
    def __init__(self, steps: Steps, variables: Variables, rare: set[int]) -> None:
        super().__init__(steps, variables, rare)
        self._depth_in_call = 0
        self._lent: dict[Any, dict[str, Part]] = {}  # By call.
        self.block([steps.nest.loops[0]])
        self.text.add(f"return {steps.finished}")

    def changes_in_place(self, statement: tree.Assign) -> bool:
        """Whether this is `x = f(x)` for what is not copied: a list, a struct with one, or a large array."""
        target, call = statement.targets[0], statement.value
        if not self.frame.callers and statement not in self.nest.writer.writer.changes.given_up:
            return False  # Other variables may share its memory.
        if not isinstance(target, Name) or target.name in self.frame.aliases:
            return False
        part = self.root(target.name)
        layout = self.variables.experience.layouts.get(part.path)
        size = self.variables.present_size(part) if not is_local(part.path) else layout and layout.size
        is_list = any(map(has_list, self.variables.homes.values_at(part.path)))
        if is_shared(part.path) or not (is_list or (size or 0) > _LARGEST_COPIED):
            return False
        if parameter := self._handed_back(target.name, call, is_list):
            self._lent[self.frame.owner, call] = {parameter: part}
        return bool(parameter)

    def _handed_back(self, variable: str, call: Expression, is_list: bool) -> str:
        """The parameter that takes the variable, if it is also the first output. An array must keep its size."""
        name, arguments = tree.call_parts(call)
        callee = self.frame.scope.callees.get(name) if name and name.role is Role.FUNCTION else None
        if not (callee and callee.definition and callee in self.scopes) or tree.Brace in map(type, arguments):
            return ""  # `c{:}` stands for any number of arguments.
        mentions = [each for each in tree.walk(arguments, Name) if each.name == variable]
        own = [name for name, each in zip(callee.definition.parameters, arguments) if [each] == mentions]
        is_returned = own and own == callee.definition.outputs[:1]
        return own[0] if is_returned and (is_list or _changes_only_elements(self.scopes[callee], own[0])) else ""

    def inlined(self, callee: Callee, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        definition, scope = callee.definition, self.scopes.get(callee)
        if not (definition and scope) or scope.writes_workspace or definition.nested or definition.inherits:
            raise Uncovered
        named, outputs = _named(definition.parameters), _named(definition.outputs)
        self.text.require(len(arguments) >= min(callee.fewest_arguments, len(named)))
        self.text.require(len(arguments) <= len(named) or "varargin" in definition.parameters)
        self.text.require(count <= len(outputs) or "varargout" in definition.outputs)
        lent = self._lent.get((self.frame.owner, call), {})
        outer = self.frame, self.ends, self.variables.is_in_call, self._is_conditional, self._depth_in_call, self._cuts
        self.frame, self.ends = self.new_frame(scope, callee, call, {}), []
        self.frame.borrowed = lent
        self.variables.is_in_call, self._is_conditional, self._depth_in_call = True, False, 0
        leeway = self.text.leeway
        if any(isinstance(each, Loop) for each in tree.walk(definition.body, Statement)):
            self.text.leeway = _LEEWAY
        try:
            self._take_arguments(definition, arguments, count)
            self._function_body(definition)
            listed = [self.root("varargout").then(str(at + 1)) for at in range(count - len(outputs))]
            return list(map(self.loaded, [*[self.reference(Name(name)) for name in outputs[:count]], *listed]))
        finally:
            self.text.leeway = leeway
            self.frame, self.ends, self.variables.is_in_call, self._is_conditional, self._depth_in_call, self._cuts = (
                outer
            )

    def _take_arguments(self, definition: tree.Function, arguments: list[Value], count: int) -> None:
        frame, changed = self.frame, assigned(definition.body)
        self.variables.start_call(frame.owner)
        given = {"nargin": whole(len(arguments)), "nargout": whole(count)}
        values = {name: each for name, each in given.items() if name in frame.scope.variables} | dict(
            zip(definition.parameters, arguments)
        )
        if "varargin" in definition.parameters:
            values["varargin"] = Pack(list(map(self.passed, arguments[len(definition.parameters) - 1 :])))
        replaced = {_last_name(each) for one in tree.walk(definition.body, tree.Assign) for each in one.targets}
        frame.given, narrowed = set(values), set(map(_narrowed, tree.walk(definition.body, tree.Assign)))
        for name, value in values.items():
            if name in frame.scope.shared:
                raise Uncovered
            if name in frame.borrowed:
                continue
            if isinstance(value, Part) and name in narrowed and name not in definition.outputs:
                frame.aliases[name] = value
            elif name in changed:
                sizes = [
                    leaf.size for part, leaf in self.leaves(self.root(name), value) if part.path[-1] not in replaced
                ]
                self.text.require(*[at_most(each, _LARGEST_CHANGED) for each in sizes])
                self.store(self.root(name), value)
            else:
                frame.aliases[name] = self.passed(value)

    def _function_body(self, definition: tree.Function) -> None:
        frame, body = self.frame, [each for each in definition.body if not isinstance(each, tree.Comment)]
        body = body[:-1] if body and isinstance(body[-1], tree.Jump) and body[-1].word == "return" else body
        returns = any(each.word == "return" for each in tree.walk(body, tree.Jump))
        counts = Counter(name for each in tree.walk(body, Statement) for name in own_targets(each))
        barred = {*definition.parameters, *frame.scope.shared, *(definition.outputs if returns else ())}
        for statement in body:
            match statement:
                case tree.Assign([Name(name)]) if counts[name] == 1 and name not in barred:
                    frame.settled.add(statement)
        if not returns:
            self.block(body)
            return
        frame.returned = self.text.variable("False")
        with self.text.block("while True"):
            self.block(body)
            self.text.add("break")
        self._forget_assigned(body)

    def _forget_assigned(self, body: Block) -> None:
        roots = {self.root(name).path for name in assigned(body)}
        names = [each.name for path, each in self.variables.places.items() if path[:2] in roots or is_shared(path)]
        names += [name for path, name in self.variables.resized.items() if path in roots]
        fields = [f"v.{name}{part}" for name in names for part in ("", "_rows", "_columns")]
        self.text.forget({*names, *fields, *[f"{name}_table" for name in names]})

    def _inside_call(self, statement: Statement) -> None:
        """What cannot be written in a branch costs only the passes that take it."""
        if isinstance(statement, Loop):
            self._attempt(0, lambda: self._loop_inside_call(statement))
        elif isinstance(statement, tree.If):
            self._branches(statement, 0)
        elif isinstance(statement, tree.Jump):
            if statement.word == "return":
                self.text.add(f"{self.frame.returned} = True")
            elif not self._depth_in_call:
                raise Uncovered
            self.text.add("break" if statement.word == "return" else statement.word)
        elif (name := _narrowed(statement)) in self.frame.aliases and not (self._is_conditional or self._depth_in_call):
            self.frame.aliases[name] = self.passed(self.value(statement.value))  # type: ignore[attr-defined]
        else:
            self._attempt(0, lambda: self._simple(statement))

    def _loop_inside_call(self, loop: Loop) -> None:
        text, counter = self.text, None
        if isinstance(loop, tree.For):
            counter = self._counter(loop)
            counter.start(self, loop.values)
        self._forget_assigned([loop])
        self.frame.assigned.update(assigned([loop]))
        work, text.work, was_conditional, self._is_conditional = text.work, 0, self._is_conditional, False
        self._depth_in_call += 1
        try:
            with text.block("while True"):
                self._head(loop, counter)
                charge = len(text.lines)
                text.add("")
                if not (counter and counter.count is not None and counter.count <= text.largest):
                    text.add(f"if v.work > {self.longest_run * _LONGEST_CALL}: return {text.step}")
                self._loop_body(loop, counter, None)
                text.lines[charge].text = f"v.work = v.work + {max(round(text.work), 1)}"
        finally:
            self._depth_in_call, self._is_conditional = self._depth_in_call - 1, was_conditional
        self._work_in_calls += text.work * ((counter and counter.count) or _USUAL_PASSES)
        text.work = work
        if any(each.word == "return" for each in tree.walk(loop.body, tree.Jump)):
            text.add(f"if {self.frame.returned}: break")


def _named(names: list[str]) -> list[str]:
    return [each for each in names if each not in ("varargin", "varargout")]


def _narrowed(statement: Statement) -> str:
    """The `x` of `x = x.field`."""
    match statement:
        case tree.Assign([Name(name)], tree.Field(Name(holder)), False) if name == holder:
            return name
    return ""


def _last_name(target: Expression) -> str:
    """Of a variable or a field that is assigned whole, which takes as long as copying it."""
    if isinstance(target, tree.Field) and isinstance(target.name, tree.Text):
        return target.name.value
    return target.name if isinstance(target, Name) else ""


def _changes_only_elements(scope: Scope, name: str) -> bool:
    """Or hands it on in the same way."""
    for statement in tree.walk(scope.body, Statement):
        match statement:
            case tree.Assign([tree.Index(Name(), subscripts)]) if not tree.is_deletion(statement):
                if name in own_targets(statement) and any(map(passes_end, subscripts)):
                    return False
            case tree.Assign([Name()], tree.Index(called)) if getattr(scope.callees.get(called), "definition", None):
                pass
            case _ if name in own_targets(statement):
                return False
    return name in assigned(scope.body)
