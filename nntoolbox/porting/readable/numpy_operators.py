"""Operators, ranges and brackets as NumPy's."""

import numpy as np

from nntoolbox.matlab.language.ranges import colon
from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.kinds import (
    COLUMN,
    FLAT,
    INTEGER_CLASSES,
    MATRIX,
    NEGATIVE,
    NOTHING,
    PAGED,
    ROW,
    SCALAR,
    VARYING,
    Kind,
)
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name
from nntoolbox.porting.readable import forms
from nntoolbox.porting.readable.forms import ARRAY, FLOAT, INT, NUMBER, NUMPY_NUMBER, ONE_D, SINGLE, TWO_D, only
from nntoolbox.porting.readable.variables import VariableWriter
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.code import (
    ADD,
    ATOM,
    BIT_AND,
    BIT_OR,
    COMPARE,
    MULTIPLY,
    NOT,
    POWER,
    SIGN,
    Code,
    as_list,
    logical,
)

_LONGEST_CHECKED_RANGE = 10**6


def _agree(first: Kind, second: Kind) -> bool:
    """Whether NumPy broadcasts the two as MATLAB expands them."""
    return (
        first.is_scalar
        or second.is_scalar
        or (first.shape | second.shape) & ~FLAT == 0
        or first.shape == second.shape == PAGED
    )


class Operators:
    def __init__(self, writer: VariableWriter) -> None:
        self.writer, self.kinds = writer, writer.kinds

    def as_float(self, code: Code) -> Code:
        if only(code.form, NUMBER):
            return self.writer.call("float", code.text)._replace(form=FLOAT)
        if only(code.form, ARRAY):
            return Code(f"{code.within(ATOM)}.astype(float)", ATOM, code.form)
        return Code(f"1.0 * {code.within(SIGN)}", MULTIPLY, code.form & ~INT | FLOAT)

    def unary(self, value: tree.Unary) -> Code | None:
        kind = self.kinds.of(value.operand)
        if value.operator in ("'", ".'"):
            return self._transposed(value, kind)
        if not kind.is_real:
            return None
        operand = self.writer.code(value.operand)
        if value.operator != "~":
            operand = operand if kind.is_double else self.as_float(operand)
            return Code(f"{value.operator}{operand.within(POWER)}", SIGN, operand.form)
        if kind.is_scalar:
            return Code(f"not {operand.within(NOT if kind.is_double else ATOM)}", NOT, FLOAT)
        if kind.is_double:
            return Code(f"{operand.within(BIT_OR)} == 0", COMPARE, operand.form)
        if operand.form & NUMBER:
            return self.writer.np("logical_not", operand.text, form=operand.form)
        return Code(f"~{operand.within(ATOM)}", SIGN, operand.form)

    def _transposed(self, value: tree.Unary, kind: Kind) -> Code | None:
        if not (kind.is_numeric or kind.class_name == "cell") or kind.class_name == "complex" or not kind.fits(FLAT):
            return None
        code = self.writer.code(value.operand)
        single, view_of = SINGLE if kind.shape & SCALAR else 0, code.view_of
        if kind.is_scalar:
            return code
        if code.flat:
            return Code(code.flat, ATOM, ONE_D | single, view_of=view_of)
        if kind.class_name == "cell" or only(code.form, TWO_D):
            return Code(f"{code.within(ATOM)}.T", ATOM, TWO_D | single, view_of=view_of)
        if only(code.form, ONE_D) and kind.fits(ROW | SCALAR):
            return Code(f"{code.within(ATOM)}[:, None]", ATOM, TWO_D | single, code.within(ATOM), view_of)
        if kind.fits(ROW | SCALAR) and not code.form & NUMBER:
            return Code(f"{code.within(ATOM)}.reshape(-1, 1)", ATOM, TWO_D | single, view_of=view_of)
        return Code(f"{self.writer.as_matrix(code).text}.T", ATOM, TWO_D | single, view_of=view_of)

    def binary(self, value: tree.Binary) -> Code | None:
        operator, first, second = value.operator, self.kinds.of(value.left), self.kinds.of(value.right)
        if operator in ("&&", "||"):
            return self._short_circuit(value)
        if operator in rules.COMPARISONS:
            return self._comparison(value, first, second)
        is_complex = self.kinds.of(value).class_name == "complex" and operator not in ("&", "|", "^", ".^", "\\")
        if not all(each.is_real or (is_complex and each.class_name == "complex") for each in (first, second)):
            return None
        if operator == "*" and not (first.is_scalar or second.is_scalar):
            return self._product(value, first, second)
        if operator == "^" and first.shape == MATRIX and first.is_double and rules.literal(value.right) == 2:
            return self.writer.np("linalg.matrix_power", self.writer.text(value.left), "2", form=TWO_D)
        if operator == "\\" and not first.is_scalar:
            return self._solution(value)
        is_matrix_operator = (operator == "/" and not second.is_scalar) or (
            operator == "^" and (first.shape | second.shape) != SCALAR
        )
        if is_matrix_operator or not _agree(first, second):
            return None
        left, right = self.writer.code(value.left), self.writer.code(value.right)
        if operator in ("&", "|"):
            return self._logical(value, left, right)
        # NumPy would make ints of logicals beside an int, and they would stay ints.
        if first.class_name == "logical" and (right.form & INT or not second.is_double or "^" in operator):
            left = self.as_float(left)
        elif second.class_name == "logical" and left.form & INT:
            right = self.as_float(right)
        if operator in ("^", ".^"):
            return self._power(value, left, right)
        if operator in ("/", "./"):
            return self._quotient(value.right, left, right)
        return self._quotient(value.left, right, left) if "\\" in operator else self._ring(value, left, right)

    def _short_circuit(self, value: tree.Binary) -> Code:
        """Python's `and` gives one of its operands, so a number must first become a truth."""
        sides = []
        for each in (value.left, value.right):
            code = self.writer.truth(each, "scalar_truth")
            sides.append(Code(f"{code.within(BIT_OR)} != 0", COMPARE) if self.kinds.of(each).is_number else code)
        return logical(value.operator, *sides)._replace(form=FLOAT)

    def _comparison(self, value: tree.Binary, first: Kind, second: Kind) -> Code | None:
        are_numbers = all(each.is_real or each.class_name in INTEGER_CLASSES for each in (first, second))
        are_letters = first[:2] == second[:2] == ("char", SCALAR)
        if not (are_letters or (are_numbers and _agree(first, second))):
            return None
        left, right = self.writer.code(value.left), self.writer.code(value.right)
        text = f"{left.within(BIT_OR)} {value.operator.replace('~', '!')} {right.within(BIT_OR)}"
        return Code(
            text,
            COMPARE,
            FLOAT
            if are_letters
            else forms.expanded(left.form, right.form) & ~INT | (FLOAT if left.form & right.form & NUMBER else 0),
        )

    def _logical(self, value: tree.Binary, left: Code, right: Code) -> Code:
        form = forms.expanded(left.form, right.form) & ~INT
        if any(self.kinds.of(each).is_double for each in (value.left, value.right)):
            function = "logical_and" if value.operator == "&" else "logical_or"
            return self.writer.np(function, left.text, right.text, form=form | NUMPY_NUMBER)
        precedence = BIT_AND if value.operator == "&" else BIT_OR
        return Code(f"{left.within(precedence)} {value.operator} {right.within(precedence + 1)}", precedence, form)

    def _may_outgrow_a_double(self, value: tree.Binary) -> bool:
        """Python's ints neither round nor overflow."""
        if self.writer.was_seen(value):
            return bool(self.writer.events(value) & seen.HUGE)
        varies = [bool(self.kinds.of(each).marks & VARYING) for each in (value.left, value.right)]
        return all(varies) if value.operator in ("+", "-") else any(varies)

    def _ring(self, value: tree.Binary, left: Code, right: Code) -> Code:
        if left.form & right.form & INT and self._may_outgrow_a_double(value):
            left = self.as_float(left)
        form = forms.expanded(left.form, right.form)
        if value.operator in ("+", "-"):
            return Code(f"{left.within(ADD)} {value.operator} {right.within(MULTIPLY)}", ADD, form)
        return Code(f"{left.within(MULTIPLY)} * {right.within(SIGN)}", MULTIPLY, form)

    def _cannot_be_zero(self, value: Expression) -> bool:
        """A count of events may well be 0 on other data. A size, or a measured number, is taken not to be."""
        if (number := rules.literal(value)) is not None:
            return number != 0
        if self.writer.was_seen(value):
            events = self.writer.events(value)
            return not events & seen.ZERO and bool(events & seen.FRACTION or not self.kinds.of(value).marks & VARYING)
        if self.kinds.of(value).marks & VARYING:
            return False
        if isinstance(value, tree.Binary):
            return value.operator in ("*", "/") and all(map(self._cannot_be_zero, (value.left, value.right)))
        if isinstance(value, Name) and (leaves := self.writer.leaves(value)):
            return all(
                isinstance(each.statement, tree.Assign) and self._cannot_be_zero(each.statement.value)
                for each in leaves
            )
        return self.kinds.callee(value) is not None

    def _quotient(self, divisor: Expression, left: Code, right: Code) -> Code:
        """Python refuses to divide its own numbers by zero, where MATLAB and NumPy give Inf."""
        left, right = [
            Code(each.flat, ATOM, NUMPY_NUMBER) if each.form == INT and each.flat else each for each in (left, right)
        ]
        form = forms.expanded(left.form, right.form)
        form = form & ~INT | (FLOAT if form & INT else 0)
        is_pythons = all(each.form & (INT | FLOAT) for each in (left, right))
        if is_pythons and not self._cannot_be_zero(divisor):
            return self.writer.np("divide", left.text, right.text, form=form & ARRAY | NUMPY_NUMBER)
        return Code(f"{left.within(MULTIPLY)} / {right.within(SIGN)}", MULTIPLY, form)

    def _power(self, value: tree.Binary, base: Code, exponent: Code) -> Code:
        form, number = forms.expanded(base.form, exponent.form), rules.literal(value.right)
        if self.kinds.of(value.left).marks & NEGATIVE and not (only(exponent.form, INT) or (number or 0.5) % 1 == 0):
            return self.writer.np(
                "emath.power",
                self.as_float(base).text if base.form & INT else base.text,
                exponent.text,
                form=form & ARRAY | NUMPY_NUMBER,
            )
        if form & INT and (self._may_outgrow_a_double(value) or self.kinds.of(value.right).marks & NEGATIVE):
            is_literal = isinstance(value.left, tree.Number)
            base = base._replace(text=f"{base.text}.0") if is_literal else self.as_float(base)
            form = form & ~INT | FLOAT
        return Code(f"{base.within(ATOM)} ** {exponent.within(SIGN)}", POWER, form)

    def _product(self, value: tree.Binary, first: Kind, second: Kind) -> Code | None:
        if not (first.fits(FLAT & ~SCALAR) and second.fits(FLAT & ~SCALAR)):
            return None
        left, right = self.writer.code(value.left), self.writer.code(value.right)
        left = self.as_float(left) if first.class_name == "logical" else left
        if right.form & ONE_D and second.shape == ROW:
            return Code(f"{left.within(MULTIPLY)} * {right.within(SIGN)}", MULTIPLY, TWO_D)
        is_scalar = self.kinds.of(value).is_scalar
        if is_scalar and only(left.form, ONE_D) and right.flat:
            return Code(f"{left.within(MULTIPLY)} @ {right.flat}", MULTIPLY, NUMPY_NUMBER)
        form = left.form & (ONE_D | TWO_D) | (SINGLE if self.kinds.of(value).shape & SCALAR else 0)
        return Code(f"{left.within(MULTIPLY)} @ {self.writer.as_matrix(right).within(SIGN)}", MULTIPLY, form)

    def _solution(self, value: tree.Binary) -> Code | None:
        """Only for a square system: NumPy's least squares is not MATLAB's basic solution."""
        size = self.kinds.seen[value.left].size if self.writer.was_seen(value.left) else (None, 0)
        if size[0] != size[1] or size[0] is None or self.kinds.is_guess(value.left):
            return None
        return self.writer.np("linalg.solve", self.writer.text(value.left), self.writer.text(value.right), form=TWO_D)

    def range(self, value: tree.Range) -> Code | None:
        writer, limits = self.writer, value.limits
        form = ONE_D | (SINGLE if self.kinds.of(value).shape & SCALAR else 0)
        if not all(self.kinds.of(each).is_number for each in limits):
            return None
        if counts := self.range_arguments(limits):
            is_literal = rules.literal(limits[0]) is not None
            arguments = [f"{counts[0]}.0", *counts[1:]] if is_literal else [*counts, "dtype=float"]
            return writer.np("arange", *arguments, form=form)
        numbers = [number for each in limits if (number := rules.literal(each)) is not None]
        return self._fractional_range(*numbers) if len(numbers) == len(limits) == 3 else None

    def range_arguments(self, limits: list[Expression], shift: int = 0) -> list[str] | None:
        """Those of Python's `range`, if the limits are such that it gives the same numbers, plus `shift`."""
        writer = self.writer
        step = rules.literal(limits[1]) if len(limits) == 3 else 1
        is_endless = writer.events(limits[-1]) & seen.HUGE or (
            self.kinds.callee(limits[-1]) and not writer.was_seen(limits[-1]) and not writer.is_int(limits[-1])
        )
        if (
            not all(map(writer.is_whole, limits[:-1]))
            or not self.kinds.of(limits[-1]).is_number
            or is_endless
            or step == 0
        ):
            return None
        if (step is None and self.kinds.of(limits[1]).marks & NEGATIVE) or (
            (step or 1) < 0 and not writer.is_whole(limits[-1])
        ):
            return None
        first, last = (
            writer.count(limits[0]).plus(shift),
            writer.count(limits[-1]).plus(shift + (-1 if (step or 1) < 0 else 1)),
        )
        return [first.text, last.text] + ([] if step == 1 else [writer.count(limits[1]).text])

    def _fractional_range(self, first: float, step: float, last: float) -> Code | None:
        """A long training magnifies the last bit of its inputs, so only a spelling that gives the same bits will do."""
        if not step or not 0 < (last - first) / step < _LONGEST_CHECKED_RANGE:
            return None
        wanted = np.ravel(colon(first, step, last))
        start, size, number = round(first / step), len(wanted), literals.number
        whole = self.writer.np("arange", *([str(size)] if start == 0 else [str(start), str(start + size)])).text
        counted = np.arange(start, start + size)
        if size > 1 and np.array_equal(np.linspace(first, last, size), wanted):
            return self.writer.np("linspace", number(first), number(last), str(size), form=ONE_D)
        if size > 1 and np.array_equal(counted * step, wanted):
            return Code(f"{whole} * {step!r}", MULTIPLY, ONE_D)
        if size > 1 and round(1 / step) and np.array_equal(counted / round(1 / step), wanted):
            return Code(f"{whole} / {round(1 / step)}", MULTIPLY, ONE_D)
        return None

    def table(self, value: tree.Matrix, is_flat: bool) -> str | None:
        """Scalars in brackets, as a list or a list of lists."""
        rows = value.rows
        parts = [each for row in rows for each in row]
        if any(len(row) != len(rows[0]) for row in rows) or not all(self.kinds.of(each).is_number for each in parts):
            return None
        if any(self.writer.listed(each) for each in parts if not isinstance(each, tree.Number)):
            return None
        texts = [[self.writer.text(each) for each in row] for row in rows]
        return as_list(texts[0]) if len(rows) == 1 and is_flat else as_list(list(map(as_list, texts)))

    def brackets(self, value: tree.Matrix) -> Code | None:
        writer, rows = self.writer, value.rows
        parts = [each for row in rows for each in row]
        if not parts:
            return writer.np("empty", "(0, 0)", form=TWO_D)
        if len(parts) == 1 and self.kinds.of(parts[0]).is_numeric and not writer.listed(parts[0]):
            return writer.code(parts[0])
        if table := self.table(value, is_flat=True):
            has_fraction = any((rules.literal(each) or 0) % 1 for each in parts)
            arguments = [table] if has_fraction else [table, "dtype=float"]
            return writer.np("array", *arguments, form=ONE_D if len(rows) == 1 else TWO_D)
        kinds = [self.kinds.of(each) for each in parts]
        classes = {each.class_name for each in kinds}
        is_one_class = kinds[0].is_numeric and (len(classes) == 1 or classes == {"double", "logical"})
        if not is_one_class or not all(each.fits(FLAT) for each in kinds) or any(map(writer.listed, parts)):
            return None
        if len(rows) == 1:
            return self._side_by_side(rows[0], self.kinds.of(value))
        return self._stacked(value)

    def _floats(self, parts: list[Expression], codes: list[Code]) -> list[str]:
        """The argument that keeps NumPy from making an array of ints."""
        is_double = any(self.kinds.of(each).is_double for each in parts)
        is_float = [not code.form & INT and self.kinds.of(each).is_double for each, code in zip(parts, codes)]
        return ["dtype=float"] if is_double and not any(is_float) else []

    def _side_by_side(self, parts: list[Expression], whole: Kind) -> Code | None:
        writer, kinds = self.writer, [self.kinds.of(each) for each in parts]
        if len(parts) == 1:
            return writer.code(parts[0])
        single = SINGLE if whole.shape & SCALAR else 0
        if all(each.fits(ROW | SCALAR | NOTHING) for each in kinds):
            codes = list(map(writer.code, parts))
            if len(parts) == 2 and not self._floats(parts, codes):
                return writer.np("append", codes[0].text, codes[1].text, form=ONE_D | single)
            is_2d = all(only(each.form, TWO_D) for each in codes) and not any(each.shape & NOTHING for each in kinds)
            texts = [
                each.text if is_2d or only(each.form, ONE_D | NUMBER) else writer.flattened(each).text for each in codes
            ]
            return writer.np(
                "hstack", as_list(texts), *self._floats(parts, codes), form=(TWO_D if is_2d else ONE_D) | single
            )
        if not all(each.fits(COLUMN | MATRIX | NOTHING) for each in kinds) or not self.sized_if_empty(parts, axis=1):
            return None
        return writer.np("hstack", as_list(list(map(writer.text, parts))), form=TWO_D)

    def _stacked(self, value: tree.Matrix) -> Code | None:
        parts = [row[0] for row in value.rows if len(row) == 1]
        if any(self.kinds.of(each).shape & NOTHING for row in value.rows if len(row) > 1 for each in row):
            return None
        rows = [self._row(row) for row in value.rows]
        codes = [each for each in rows if each]
        if len(codes) < len(rows) or not self.sized_if_empty(parts, axis=0):
            return None
        form = TWO_D | (SINGLE if self.kinds.of(value).shape & SCALAR else 0)
        floats = self._floats([row[0] for row in value.rows], codes)
        return self.writer.np("vstack", as_list([each.text for each in codes]), *floats, form=form)

    def _row(self, parts: list[Expression]) -> Code | None:
        if len(parts) > 1 and (table := self.table(tree.Matrix([parts]), is_flat=True)):
            return Code(table, ATOM, ONE_D | INT)
        return self._side_by_side(parts, Kind("double", ROW | MATRIX))

    def sized_if_empty(self, parts: list[Expression], axis: int) -> bool:
        """NumPy stacks nothing on a 0x0 array, so an `x = []` must start with the width that the trial saw."""
        blanks = [each for each in parts if self.kinds.of(each).shape & NOTHING]
        lengths = {
            self.kinds.seen[each].size[1 - axis] for each in parts if each not in blanks and self.writer.was_seen(each)
        }
        lengths |= {1 for each in parts if isinstance(each, tree.Number)}
        if not blanks:
            return True
        if len(lengths) != 1 or None in lengths or not all(each in self.kinds.reaching for each in blanks):
            return False
        leaves = [one for each in blanks if isinstance(each, Name) for one in self.writer.leaves(each)]
        starts = [each for each in leaves if self.kinds.of_definition(each).shape & NOTHING]
        [length] = lengths
        size = f"(0, {length})" if axis == 0 else f"({length}, 0)"
        sizes = self.writer.module.empty_sizes
        if not all(is_empty_brackets(each.statement) and sizes.get(each, size) == size for each in starts):
            return False
        sizes.update(dict.fromkeys(starts, size))
        return True


def is_empty_brackets(statement: tree.Statement | None) -> bool:
    """Whether it is `x = []`."""
    if not isinstance(statement, tree.Assign) or not isinstance(statement.targets[0], Name):
        return False
    return isinstance(statement.value, tree.Matrix) and not statement.value.rows and not statement.value.is_cell
