"""What a ported function does about its parameters: their defaults, their forms, and copies of those it changes."""

from nntoolbox.porting.analysis import seen
from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.inference import seen_key
from nntoolbox.porting.analysis.kinds import ANYTHING, SCALAR
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Name
from nntoolbox.porting.readable.forms import INT, loose
from nntoolbox.porting.readable.numpy_assignments import NumpyAssignments


class Parameters:
    def __init__(self, assignments: NumpyAssignments) -> None:
        self.assignments, self.writer, self.scope, self.kinds = (
            assignments,
            assignments.writer,
            assignments.scope,
            assignments.kinds,
        )
        self.starts = self.writer.definitions.at_start
        self.are_counted = bool(self.scope.mentioned & {"nargin", "narginchk", "exist"})

    def _may_be_missing(self, start: Definition) -> bool:
        return self.are_counted or bool(self.writer.events(seen_key(start, self.scope)) & seen.UNSET)

    def count_needed(self, callee: Callee, definition: tree.Function) -> int:
        """How many a handle was always given. They need no default."""
        for at, name in enumerate(definition.parameters):
            is_given = self.writer.was_seen((definition, name)) and name in self.starts
            if not is_given or self._may_be_missing(self.starts[name]) or at >= callee.fewest_written:
                return at
        return len(definition.parameters)

    def settled(self, callee: Callee) -> list[str]:
        """The lines that give some of them one form."""
        module, lines = self.writer.module, []
        for name, start in [(name, start) for name, start in self.starts.items() if start.origin == "given"]:
            if name not in self.scope.given:
                form = INT  # nargin or nargout.
            elif callee in self.kinds.calls:
                form = module.parameters.get((callee, name), 0)
            else:
                form = loose(self.kinds.of_definition(start), self.writer.events(seen_key(start, self.scope)))
            if self._may_be_missing(start):
                module.tidied.discard(start)
            lines += self.assignments.settled(start, self.writer.names.variable(name), form)
        return lines

    def _needs_copy(self, start: Definition) -> bool:
        """Whether the caller's own value would be changed, or handed back."""
        definitions, kind = self.writer.definitions, self.kinds.of_definition(start)
        roots = [tree.root_and_steps(each)[0] for each in definitions.made if not isinstance(each, Name)]
        uses = [one for each, one in definitions.reaching.items() if each.name == start.name and each in roots]
        uses += [definitions.at_end[start.name]] if start.name in self.writer.changes.outputs else []
        is_fixed = kind.is_text or (kind.is_numeric and kind.is_scalar)
        return not is_fixed and any(start in each.leaves() for each in uses)

    def copy(self, name: str) -> str | None:
        """Its copy, if it needs one."""
        start, own = self.starts.get(name), self.writer.names.variable(name)
        if start and not self._needs_copy(start):
            return None
        kind = self.kinds.of_definition(start) if start else ANYTHING
        if start and (
            (kind.is_numeric and not kind.shape & SCALAR) or kind.class_name in ("cell", "struct", "network")
        ):
            return f"None if {own} is None else {own}.copy()" if self._may_be_missing(start) else f"{own}.copy()"
        if kind.is_numeric:
            return f"{self.writer.names.imported('copy', 'copy')}({own})"
        return self.writer.call("copy_value", own).text
