"""Operators as NumPy's."""

from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.kinds import (
    COLUMN,
    FLAT,
    INTEGER_CLASSES,
    MATRIX,
    NEGATIVE,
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
    logical,
)

_OPPOSITES = {" == 0": " > 0", " is not None": " is None"}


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
        if not (kind.is_real or (kind.class_name, value.operator) == ("complex", "-")):
            return None
        operand = self.writer.code(value.operand)
        if value.operator != "~":
            operand = self.as_float(operand) if kind.class_name == "logical" else operand
            return Code(f"{value.operator}{operand.within(POWER)}", SIGN, operand.form)
        if kind.is_scalar:
            return self._denied(value.operand, operand)
        if kind.is_double:
            return Code(f"{operand.within(BIT_OR)} == 0", COMPARE, operand.form)
        if operand.form & NUMBER:
            return self.writer.np("logical_not", operand.text, form=operand.form)
        return Code(f"~{operand.within(ATOM)}", SIGN, operand.form)

    def _denied(self, value: Expression, code: Code) -> Code:
        name = getattr(self.kinds.callee(value), "name", "")
        for ending, opposite in _OPPOSITES.items() if name in ("isempty", "exist") else ():
            if code.text.endswith(ending):
                return code._replace(text=code.text.removesuffix(ending) + opposite)
        if name == "isempty" and code.precedence == NOT:
            return Code(code.text.removeprefix("not "), ATOM, FLOAT)
        return Code(f"not {code.within(NOT if self.kinds.of(value).is_double else ATOM)}", NOT, FLOAT)

    def _transposed(self, value: tree.Unary, kind: Kind) -> Code | None:
        may_be_complex = kind.class_name == "complex"
        if not (kind.is_numeric or kind.class_name == "cell") or not kind.fits(FLAT):
            return None
        code = self.writer.code(value.operand)
        if may_be_complex and value.operator == "'":
            code = self.writer.np("conj", code.text, form=code.form)
        self.writer.ask_for_one_form(code)
        single, view_of = SINGLE if kind.shape & SCALAR else 0, code.view_of
        if kind.is_scalar:
            return code
        if code.flat:
            return code.flat._replace(form=ONE_D | single, view_of=view_of)
        if kind.class_name == "cell" or only(code.form, TWO_D):
            return Code(f"{code.within(ATOM)}.T", ATOM, TWO_D | single, view_of=view_of)
        if not kind.fits(ROW | SCALAR):
            return Code(f"{self.writer.as_matrix(code).text}.T", ATOM, TWO_D | single, view_of=view_of)
        if code.form & NUMBER:
            text = self.writer.np("reshape", code.text, "(-1, 1)").text
        else:
            text = code.within(ATOM) + ("[:, None]" if only(code.form, ONE_D) else ".reshape(-1, 1)")
        return Code(text, ATOM, TWO_D | single, self.writer.flattened(code), view_of)

    def binary(self, value: tree.Binary) -> Code | None:
        operator, first, second = value.operator, self.kinds.of(value.left), self.kinds.of(value.right)
        if operator in ("&&", "||"):
            return self._short_circuit(value)
        if operator in rules.COMPARISONS:
            return self._comparison(value, first, second)
        is_complex = self.kinds.of(value).class_name == "complex" and operator not in ("&", "|", "^", ".^", "\\")
        if not all(each.is_real or (is_complex and each.class_name == "complex") for each in (first, second)):
            return None
        is_of_matrices = {
            "*": not (first.is_scalar or second.is_scalar),
            "/": not second.is_scalar,
            "\\": not first.is_scalar,
            "^": not (first.is_scalar and second.is_scalar),
        }
        if is_of_matrices.get(operator):
            return self._of_matrices(value, first, second)
        return self._of_elements(value, first, second) if _agree(first, second) else None

    def _of_matrices(self, value: tree.Binary, first: Kind, second: Kind) -> Code | None:
        if value.operator == "*":
            return self._product(value, first, second)
        if value.operator == "^" and first.shape == MATRIX and first.is_double and rules.literal(value.right) == 2:
            return self.writer.np("linalg.matrix_power", self.writer.text(value.left), "2", form=TWO_D)
        return self._solution(value) if value.operator == "\\" else None

    def _of_elements(self, value: tree.Binary, first: Kind, second: Kind) -> Code:
        """Columns that can each be spelt with one dimension give one that can."""
        codes = [self.writer.code(value.left), self.writer.code(value.right)]
        code = self._combined(value, *codes)
        flats = [
            each if kind.is_scalar else each.flat and each.flat._replace(form=ONE_D)
            for each, kind in zip(codes, (first, second))
        ]
        if flats[0] and flats[1] and self.kinds.of(value).shape in (COLUMN, COLUMN | SCALAR):
            return code._replace(flat=self._combined(value, flats[0], flats[1]))
        return code

    def _combined(self, value: tree.Binary, left: Code, right: Code) -> Code:
        operator, first, second = value.operator, self.kinds.of(value.left), self.kinds.of(value.right)
        if operator in ("&", "|"):
            return self._logical(value, left, right)
        # NumPy would make ints of logicals beside an int, and they would stay ints.
        if first.class_name == "logical" and (right.form & INT or not second.is_double or "^" in operator):
            left = self.as_float(left)
        elif second.class_name == "logical" and left.form & INT:
            right = self.as_float(right)
        if "^" in operator:
            return self._power(value, left, right)
        if "/" in operator:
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
        is_test = first.is_bool or (left.precedence == COMPARE and first.is_scalar)
        if is_test and value.operator == "==" and rules.literal(value.right) == 1:
            return left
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
            each.flat._replace(form=NUMPY_NUMBER) if each.form == INT and each.flat else each for each in (left, right)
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

    def _seen_shape(self, value: Expression) -> int:
        return (self.kinds.seen[value].kind if self.writer.was_seen(value) else self.kinds.of(value)).shape

    def _product(self, value: tree.Binary, first: Kind, second: Kind) -> Code | None:
        """Where an operand that may be a scalar was none in the trial, `@` is right or raises an error."""
        is_outer = first.fits(COLUMN | SCALAR) and second.fits(ROW | SCALAR)
        is_inner = first.fits(ROW | SCALAR) and second.fits(COLUMN | SCALAR) and self._seen_shape(value) == SCALAR
        may_scale = any(self._seen_shape(each) & SCALAR for each in (value.left, value.right))
        if not (first.fits(FLAT) and second.fits(FLAT)) or (may_scale and not (is_outer or is_inner)):
            return None
        left, right = self.writer.code(value.left), self.writer.code(value.right)
        left = self.as_float(left) if first.class_name == "logical" else left
        if is_outer and (may_scale or right.form & ONE_D):
            form = forms.expanded(left.form, right.form)
            return Code(f"{left.within(MULTIPLY)} * {right.within(SIGN)}", MULTIPLY, form)
        return self._matrix_product(value, self.writer.as_matrix(left) if left.form & NUMBER else left, right)

    def _matrix_product(self, value: tree.Binary, left: Code, right: Code) -> Code:
        is_scalar = self.kinds.of(value).is_scalar
        if is_scalar and only(left.form, ONE_D) and right.flat:
            return Code(f"{left.within(MULTIPLY)} @ {right.flat.within(SIGN)}", MULTIPLY, NUMPY_NUMBER)
        form = left.form & (ONE_D | TWO_D) | (SINGLE if self.kinds.of(value).shape & SCALAR else 0)
        return Code(f"{left.within(MULTIPLY)} @ {self.writer.as_matrix(right).within(SIGN)}", MULTIPLY, form)

    def _solution(self, value: tree.Binary) -> Code | None:
        """Only for a square system: NumPy's least squares is not MATLAB's basic solution."""
        size = self.kinds.seen[value.left].size if self.writer.was_seen(value.left) else (None, 0)
        if size[0] != size[1] or size[0] is None or self.kinds.is_guess(value.left):
            return None
        return self.writer.np("linalg.solve", self.writer.text(value.left), self.writer.text(value.right), form=TWO_D)
