"""The length that a value will have, in terms of what is known at an earlier statement.

A port never takes a length from its trial, since other data has other lengths.
"""

from collections.abc import Iterable

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.definitions import Definition
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, NOTHING, ROW, SCALAR, VECTOR
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.usual_results import KEEP_SIZE, SIZES_FROM
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role, Statement
from nntoolbox.porting.readable.symbolic_counts import Polynomial
from nntoolbox.porting.readable.variables import VariableWriter
from nntoolbox.porting.writing.code import ATOM

Length = Polynomial | None
_ONE = Polynomial.of(1)
_HAS_ONE = (ROW | SCALAR, COLUMN | SCALAR)  # The shapes whose length is 1, by axis.


def is_known(length: Length) -> bool:
    return length is not None and not any(each.startswith("<") for each in length.factors)


def unknown(definition: Definition) -> str:
    """A factor for a value that does not exist yet. It may cancel out."""
    return f"<{id(definition)}>"


def _first(lengths: Iterable[Length]) -> Length:
    return next(filter(is_known, lengths), None)


def _product(first: Length, second: Length) -> Length:
    return first and second and first * second


class Lengths:
    """As they can be computed just before the statement `point`."""

    def __init__(self, writer: VariableWriter, point: Statement) -> None:
        self.writer, self.kinds, self._start = writer, writer.kinds, writer.changes.order[point]
        self._found: dict[tuple[Definition, int], Length] = {}
        self._ends: list[tuple[Expression, int | None]] = []

    def is_fixed(self, value: Expression) -> bool:
        """Whether it has the same value at that point, and can be computed once more."""
        order = self.writer.changes.order
        for node in tree.walk([value]):
            if isinstance(node, tree.End | tree.Lambda):
                return False
            if isinstance(node, Name) and node.role is not Role.FUNCTION:
                leaves = self.kinds.reaching[node].leaves() if node in self.kinds.reaching else []
                is_earlier = [
                    order[each.statement] < self._start if each.statement else each.origin == "given" for each in leaves
                ]
                if not leaves or not all(is_earlier) or self.kinds.of(node).class_name == "function_handle":
                    return False
        return self.writer.is_pure(value)

    def _sources(self, name: Name) -> list[tuple[Definition, Expression]]:
        """The values that may have been assigned to the whole variable."""
        found = []
        for each in self.writer.leaves(name):
            is_whole = isinstance(each.target, Name)
            if is_whole and isinstance(each.statement, tree.Assign) and len(each.statement.targets) == 1:
                found.append((each, each.statement.value))
        return found

    def count(self, value: Expression) -> Length:
        """A whole number."""
        if (number := rules.literal(value)) is not None:
            return Polynomial.of(int(number)) if number % 1 == 0 else None
        if isinstance(value, tree.End) and self._ends:
            base, axis = self._ends[-1]
            return self.size(base) if axis is None else self.along(base, axis)
        if not self.kinds.of(value).is_number:
            return None
        if isinstance(value, tree.Binary) and value.operator in ("+", "-", "*", ".*"):
            left, right = self.count(value.left), self.count(value.right)
            if left and right:
                return (
                    left + right if value.operator == "+" else left - right if value.operator == "-" else left * right
                )
        if self.is_fixed(value):
            return self.fixed_count(value) if self.writer.is_whole(value) else None
        return self._later_count(value) if isinstance(value, Name) and value in self.kinds.reaching else None

    def fixed_count(self, value: Expression) -> Polynomial:
        count = self.writer.count(value, is_subscript=True)
        return Polynomial.of(count.base.within(ATOM) if count.base else 0) + count.offset

    def _later_count(self, name: Name) -> Length:
        sources, definition = self._sources(name), self.kinds.reaching[name]
        if len(sources) == 1 and sources[0][0] is definition and rules.literal(sources[0][1]) is None:
            return self.count(sources[0][1]) or Polynomial.of(unknown(definition))
        return Polynomial.of(unknown(definition))

    def size(self, value: Expression) -> Length:
        """Its number of elements."""
        return _product(self.along(value, 0), self.along(value, 1)) if self.kinds.of(value).fits(FLAT) else None

    def along(self, value: Expression, axis: int) -> Length:
        kind = self.kinds.of(value)
        if not kind.is_numeric or not kind.fits(FLAT) or axis > 1:
            return None
        if kind.fits(_HAS_ONE[axis]):
            return _ONE
        if isinstance(value, Name | tree.Field) and not self.kinds.callee(value) and self.is_fixed(value):
            return Polynomial.of(self.writer.length_of(self.writer.code(value), kind, axis))
        if callee := self.kinds.callee(value):
            return self._of_call(callee, tree.call_parts(value)[1], axis)
        return self._of_operation(value, axis)

    def _of_operation(self, value: Expression, axis: int) -> Length:
        match value:
            case Name():
                return self._of_variable(value, axis)
            case tree.Unary(operator, operand):
                return self.along(operand, 1 - axis if "'" in operator else axis)
            case tree.Binary(operator, left, right):
                has_scalar = self.kinds.of(left).is_scalar or self.kinds.of(right).is_scalar
                if operator in ("*", "/", "\\") and not has_scalar:
                    return self.along((left, right)[axis], axis) if operator == "*" else None
                return self._of_largest([left, right], axis)
            case tree.Range([first, last]):
                start, stop = self.count(first), self.count(last)
                return start and stop and stop - start + 1
            case tree.Matrix(rows):
                return self._of_rows(rows, axis)
            case tree.Index(base, arguments):
                return self._of_part(base, arguments, axis)
        return None

    def _of_variable(self, name: Name, axis: int) -> Length:
        for definition, value in self._sources(name):
            if (definition, axis) not in self._found and not self.kinds.of(value).shape & NOTHING:
                self._found[definition, axis] = None  # Meanwhile, since a loop may lead back to it.
                self._found[definition, axis] = self.along(value, axis)
            if is_known(found := self._found.get((definition, axis))):
                return found
        return None

    def _of_largest(self, operands: list[Expression], axis: int) -> Length:
        return _first(self.along(each, axis) for each in operands if not self.kinds.of(each).fits(_HAS_ONE[axis]))

    def across(self, rows: list[list[Expression]], axis: int) -> Length:
        """The length that the parts of brackets share, where they are joined along the other axis."""
        rows = [row for row in rows if len(row) > 1 or not self.kinds.of(row[0]).shape & NOTHING]
        if axis == 1:
            return _first(self._total(row, 1) for row in rows)
        return _first(self.along(each, 0) for each in rows[0] if not self.kinds.of(each).shape & NOTHING)

    def _of_rows(self, rows: list[list[Expression]], axis: int) -> Length:
        if not rows or not all(rows):
            return None
        return self.across(rows, 1) if axis == 1 else self._total([row[0] for row in rows], 0)

    def _total(self, parts: list[Expression], axis: int) -> Length:
        lengths = [self.along(each, axis) for each in parts]
        return sum(filter(None, lengths), Polynomial.of(0)) if all(lengths) else None

    def _of_part(self, base: Expression, arguments: list[Expression], axis: int) -> Length:
        if self.kinds.of(base).class_name == "network":
            return self.along(arguments[0], 1) if axis == 1 and arguments else None
        if not self.kinds.of(base).is_numeric or not 0 < len(arguments) < 3:
            return None
        subscript, own_axis = (arguments[0], None) if len(arguments) == 1 else (arguments[axis], axis)
        if isinstance(subscript, tree.Colon):
            return self.size(base) if own_axis is None else self.along(base, axis)
        if not self.kinds.of(subscript).is_double or not self.kinds.of(subscript).fits(VECTOR):
            return None
        self._ends.append((base, own_axis))
        found = self.size(subscript)
        self._ends.pop()
        return found

    def _of_call(self, callee: Callee, arguments: list[Expression], axis: int) -> Length:
        if not callee.declared or not arguments:
            return None
        name, returns = callee.name, callee.declared.returns
        if returns == "filled" or name in SIZES_FROM:
            sizes = arguments[SIZES_FROM.get(name, 0) :]
            return self.count(sizes[min(axis, len(sizes) - 1)]) if 0 < len(sizes) < 3 else None
        if returns in ("elementwise", "root", "reduction") or name in KEEP_SIZE:
            return self._of_largest(arguments, axis)
        match name, arguments:
            case "repmat", [tile, *counts] if len(counts) == 2:
                return _product(self.along(tile, axis), self.count(counts[axis]))
            case ("randperm", [count]) | ("linspace", [_, _, count]):
                return self.count(count)
            case "sim", [_, inputs] if axis == 1:
                return self.along(inputs, 1)
        return None
