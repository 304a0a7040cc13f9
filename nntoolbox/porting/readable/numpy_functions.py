"""Sizes, new arrays, elementary functions and reductions as NumPy's. Any other function keeps MATLAB's name."""

import re
from collections.abc import Callable, Container

from nntoolbox.porting.analysis import rules, seen
from nntoolbox.porting.analysis.kinds import COLUMN, FLAT, MATRIX, NEGATIVE, NOTHING, PAGED, ROW, SCALAR, VECTOR
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression
from nntoolbox.porting.readable import forms
from nntoolbox.porting.readable.forms import ARRAY, FLOAT, INT, NUMBER, NUMPY_NUMBER, ONE_D, SINGLE, TWO_D, only
from nntoolbox.porting.readable.numpy_operators import Operators
from nntoolbox.porting.readable.variables import VariableWriter
from nntoolbox.porting.writing.code import ADD, ATOM, BIT_OR, COMPARE, MULTIPLY, NOT, SIGN, Code

# MATLAB's name, and NumPy's for the same bits. MATLAB's max and min leave NaN out.
_ELEMENTWISE = {
    "abs": "abs", "atan": "arctan", "ceil": "ceil", "cos": "cos", "cosh": "cosh", "exp": "exp", "fix": "trunc",
    "floor": "floor", "isfinite": "isfinite", "isinf": "isinf", "isnan": "isnan", "sign": "sign", "sin": "sin",
    "sinh": "sinh", "tan": "tan", "tanh": "tanh",
}  # fmt: skip
_ROOTS = {"sqrt": "sqrt", "log": "log", "log10": "log10", "log2": "log2"}
_REDUCTIONS = {
    "all": "all", "any": "any", "max": "nanmax", "mean": "mean", "median": "median", "min": "nanmin", "prod": "prod",
    "std": "std", "sum": "sum", "var": "var",
}  # fmt: skip
_ORDERLESS = {("max", True), ("min", True), ("sum", False)}  # By whether it is of doubles, or of logicals.
_RUNNING = {"cumprod": "cumprod", "cumsum": "cumsum", "diff": "diff", "sort": "sort"}
_CONSTANTS = {"pi": "pi", "Inf": "inf", "inf": "inf", "NaN": "nan", "nan": "nan"}
_FILLINGS = {"zeros": ("zeros",), "ones": ("ones",), "false": ("zeros", "dtype=bool"), "true": ("ones", "dtype=bool")}
_TO_INT = {"floor": "floor", "ceil": "ceil", "fix": "trunc"}

Arguments = list[Expression]


class Functions:
    def __init__(self, writer: VariableWriter, operators: Operators) -> None:
        self.writer, self.kinds, self.operators = writer, writer.kinds, operators

    def spelling(self, name: str, arguments: Arguments) -> Code | None:
        if any(map(self.writer.listed, arguments)):
            return None
        if not arguments:
            return self._constant(name)
        families: list[tuple[Container[str], Callable[[str, Arguments], Code | None]]] = [
            ({*_ELEMENTWISE, *_ROOTS, "round"}, self._elementwise),
            ({*_FILLINGS, *_CONSTANTS, "eye"}, self._filled),
            (_REDUCTIONS, self._reduction),
            (_RUNNING, self._running),
            (("size", "length", "numel", "isempty"), self._measure),
            (("double", "nnz", "norm"), self._of_one),
            (("find",), self._found),
            (("mod",), self._remainder),
            (("repmat",), self._tiled),
            (("strcmp",), self._same_text),
        ]
        return next((write(name, arguments) for names, write in families if name in names), None)

    def _constant(self, name: str) -> Code | None:
        if name in ("true", "false"):
            return Code(name.title(), ATOM, FLOAT)
        if name == "eps":
            return self.writer.np("spacing", "1", form=NUMPY_NUMBER)
        return Code(f"{self.writer.names('np')}.{_CONSTANTS[name]}", ATOM, FLOAT) if name in _CONSTANTS else None

    def _elementwise(self, name: str, arguments: Arguments) -> Code | None:
        kind = self.kinds.of(arguments[0])
        if len(arguments) > 1 or not kind.is_double or (name in _ROOTS and kind.marks & NEGATIVE):
            return None
        code = self.writer.code(arguments[0])
        if kind.is_scalar and (spelled := self._of_number(name, arguments[0], code)):
            return spelled
        if name == "round":
            return None
        if name in ("abs", "sign", *_TO_INT) and code.form & INT:  # NumPy would give its own ints.
            code = self.operators.as_float(code)
        form = code.form & ARRAY | (NUMPY_NUMBER if code.form & NUMBER else 0)
        return self.writer.np((_ELEMENTWISE | _ROOTS)[name], code.text, form=form)

    def _of_number(self, name: str, argument: Expression, code: Code) -> Code | None:
        """Python's own function, which is what `run` uses, where it cannot overflow."""
        writer = self.writer
        if name in _TO_INT or name == "round":
            return self._to_int(name, argument, code)
        if name == "abs":
            return writer.call("abs", code.text)._replace(form=code.form)
        is_tame = writer.was_seen(argument) and not writer.events(argument) & (seen.LARGE | seen.HUGE)
        if name in ("atan", "tanh") or (name in ("exp", "tan") and is_tame):
            return Code(f"{writer.names.imported('math', '')}.{name}({code.text})", ATOM, FLOAT)
        return None

    def _to_int(self, name: str, argument: Expression, code: Code) -> Code | None:
        """Python's `round` takes halves to the even side, where MATLAB's takes them away from zero."""
        writer = self.writer
        if only(code.form, INT):
            return code
        if writer.events(argument) & seen.HUGE:
            return None
        if name != "round":
            return Code(f"{writer.names.imported('math', '')}.{_TO_INT[name]}({code.text})", ATOM, INT)
        if self.kinds.of(argument).marks & NEGATIVE:
            return writer.call("int", f"{writer.names.imported('nntoolbox.matlab', 'round')}({code.text})")._replace(
                form=INT
            )
        return Code(f"{writer.names.imported('math', '')}.floor({code.within(ADD)} + 0.5)", ATOM, INT)

    def _size_argument(self, arguments: Arguments) -> tuple[str, int] | None:
        """The shape that `zeros(...)` is given, and the form of such an array."""
        callee, (_, measured) = self.kinds.callee(arguments[0]), tree.call_parts(arguments[0])
        if len(arguments) == len(measured) == 1 and callee and callee.module and callee.name == "size":
            code, kind = self.writer.code(measured[0]), self.kinds.of(measured[0])
            return (f"{code.within(ATOM)}.shape", code.form) if kind.is_numeric and only(code.form, ARRAY) else None
        match arguments:
            case [tree.Matrix([[_, _, *_] as sizes], False)]:
                arguments = sizes
        if not all(self.kinds.of(each).is_number for each in arguments):
            return None
        if (
            len(arguments) == 1
            and any(map(self.kinds.callee, tree.walk(arguments)))
            and not self.writer.is_int(arguments[0])
        ):
            return None
        counts = [self.writer.count(each) for each in (arguments * 2 if len(arguments) == 1 else arguments)]
        if len(counts) > 2 and counts[-1].equals(1):
            return None
        if len(counts) == 2 and counts[0].equals(1):
            return counts[1].text, ONE_D | SINGLE
        return f"({', '.join(each.text for each in counts)})", TWO_D | SINGLE

    def _filled(self, name: str, arguments: Arguments) -> Code | None:
        writer = self.writer
        if name == "eye":
            are_counts = len(arguments) < 3 and all(self.kinds.of(each).is_number for each in arguments)
            return (
                writer.np("eye", *[writer.count(each).text for each in arguments], form=TWO_D | SINGLE)
                if are_counts
                else None
            )
        if all(rules.literal(each) == 1 for each in arguments) and name in ("zeros", "ones"):
            return Code("0.0" if name == "zeros" else "1.0", ATOM, FLOAT)
        if not (found := self._size_argument(arguments)):
            return None
        if name in _CONSTANTS:
            return writer.np("full", found[0], f"{writer.names('np')}.{_CONSTANTS[name]}", form=found[1])
        function, *options = _FILLINGS[name]
        return writer.np(function, found[0], *options, form=found[1])

    def axis(self, array: Expression, dimension: Expression | None) -> int | None:
        """The axis to work along, -1 for the whole of a vector, or None if that depends on the data."""
        kind, number = self.kinds.of(array), rules.literal(dimension) if dimension else 0
        if number not in (0, 1, 2) or not kind.fits(FLAT & ~NOTHING):
            return None
        if kind.fits({0: VECTOR, 1: COLUMN | SCALAR, 2: ROW | SCALAR}[int(number)]):
            return -1
        return int(number) - 1 if number else 0 if kind.fits(MATRIX | COLUMN) else None

    def _dimension(self, name: str, rest: Arguments) -> tuple[Expression | None] | None:
        """The dimension among a reduction's further arguments, or None if there are others."""
        if name in ("max", "min", "std", "var") and rest:
            is_blank = isinstance(rest[0], tree.Matrix) and not rest[0].rows
            is_usual = is_blank or (name in ("std", "var") and rules.literal(rest[0]) == 0)
            return (rest[1],) if is_usual and len(rest) == 2 else None
        return (rest[0] if rest else None,) if len(rest) < 2 else None

    def along(self, function: str, code: Code, axis: int, *options: str) -> Code:
        if axis < 0:
            return self.writer.np(
                function, code.flat.text if code.flat and code.form & ARRAY else code.text, *options, form=NUMPY_NUMBER
            )
        array = self.writer.as_matrix(code).text
        flat = self.writer.np(function, array, f"axis={axis}", *options, form=ONE_D | SINGLE)
        if axis == 0:
            return flat
        return self.writer.np(function, array, "axis=1", *options, "keepdims=True", form=TWO_D | SINGLE)._replace(
            flat=flat
        )

    def reduced(self, name: str, arguments: Arguments) -> tuple[Code, int] | None:
        """The array that a reduction works on, and the axis."""
        kind, dimension = self.kinds.of(arguments[0]), self._dimension(name, arguments[1:])
        takes_logicals = name in ("all", "any", "sum", "mean")
        if dimension is None or not (kind.is_double or (takes_logicals and kind.is_real)):
            return None
        # What a mask picked may be empty, and NumPy has no largest element of that.
        if name in ("max", "min", "std", "var") and kind.shape & SCALAR and not kind.is_scalar:
            return None
        axis = self.axis(arguments[0], dimension[0])
        return (
            None
            if axis is None or (kind.is_scalar and name in ("std", "var"))
            else (self.writer.code(arguments[0]), axis)
        )

    def _reduction(self, name: str, arguments: Arguments) -> Code | None:
        if name in ("max", "min") and len(arguments) == 2:
            return self._larger(name, *arguments)
        whole = self._of_all_elements(name, arguments[0]) if len(arguments) == 1 else None
        if not (found := (self.writer.code(whole), -1) if whole else self.reduced(name, arguments)):
            return None
        code, axis = found
        if name == "sum" and not self.kinds.of(whole or arguments[0]).is_double:
            total = self.along("sum", code, axis, *([] if axis < 0 else ["dtype=float"]))
            return self.writer.call("int", total.text)._replace(form=INT, flat=total) if axis < 0 else total
        code = self.operators.as_float(code) if code.form & INT else code
        if isinstance(arguments[0], tree.Matrix) and (listed := re.fullmatch(r"np_*\.array\((\[.*\])\)", code.text)):
            code = code._replace(text=listed[1])
        return self.along(_REDUCTIONS[name], code, axis, *(["ddof=1"] if name in ("std", "var") else []))

    def _larger(self, name: str, first: Expression, second: Expression) -> Code | None:
        kinds = [self.kinds.of(first), self.kinds.of(second)]
        if not all(each.is_double and each.fits(FLAT) for each in kinds):
            return None
        left, right = self.writer.code(first), self.writer.code(second)
        if only(left.form | right.form, INT):
            return self.writer.call(name, left.text, right.text)._replace(form=INT)
        left = self.operators.as_float(left) if left.form & right.form & INT else left
        form = forms.expanded(left.form, right.form)
        return self.writer.np(
            f"f{name}", left.text, right.text, form=form & ARRAY | (NUMPY_NUMBER if form & NUMBER else 0)
        )

    def _running(self, name: str, arguments: Arguments) -> Code | None:
        kind = self.kinds.of(arguments[0])
        if len(arguments) > 1 or not kind.is_double or kind.shape not in (ROW, COLUMN, MATRIX):
            return None
        code = self.writer.code(arguments[0])
        if kind.shape == ROW:
            return self.writer.np(
                _RUNNING[name], code.text, form=(ONE_D if name.startswith("cum") else code.form) | SINGLE
            )
        return self.writer.np(_RUNNING[name], code.text, "axis=0", form=TWO_D | SINGLE)

    def lengths(self, value: Expression) -> list[str] | None:
        """Its numbers of rows and of columns, and of pages if it has them."""
        kind = self.kinds.of(value)
        if not (kind.is_numeric or kind.class_name == "cell") or not (kind.fits(FLAT) or kind.shape == PAGED):
            return None
        code = self.writer.code(value)
        if kind.is_numeric and kind.fits(ROW | SCALAR) and not only(code.form, TWO_D):
            return ["1", self.writer.count_of(code)]
        array = (code if kind.class_name == "cell" else self.writer.as_matrix(code)).within(ATOM)
        return [f"{array}.shape[{axis}]" for axis in range(3 if kind.shape == PAGED else 2)]

    def _measure(self, name: str, arguments: Arguments) -> Code | None:
        writer, kind = self.writer, self.kinds.of(arguments[0])
        if name == "size":
            number = rules.literal(arguments[1]) if len(arguments) == 2 else None
            lengths = self.lengths(arguments[0]) if number in (1, 2, 3) else None
            return Code(lengths[int(number) - 1], ATOM, INT) if lengths and number and number <= len(lengths) else None
        if len(arguments) > 1 or not (kind.is_numeric or kind.is_text or kind.class_name == "cell"):
            return None
        if found := self._count_of_places(name, arguments[0]):
            return found
        code = writer.code(arguments[0])
        if name == "length" and not kind.fits(VECTOR | NOTHING):
            is_sure = kind.is_numeric and only(code.form, TWO_D) and not self.kinds.is_guess(arguments[0])
            return writer.call("max", f"{code.within(ATOM)}.shape")._replace(form=INT) if is_sure else None
        count = self.writer.count_of(code) if kind.is_numeric else writer.call("len", code.text).text
        return Code(f"{count} == 0", COMPARE, FLOAT) if name == "isempty" else Code(count, ATOM, INT)

    def _count_of_places(self, name: str, value: Expression) -> Code | None:
        """`length`, `numel` or `isempty` of what `find` gives, or of a row that is held as subscripts."""
        writer = self.writer
        if not (tested := self.inner(value, "find")):
            row = None if name == "isempty" else writer.subscripts_in(value)
            return writer.call("len", row)._replace(form=INT) if row else None
        if name == "isempty":
            return Code(f"not {writer.np('any', writer.text(tested)).text}", NOT, FLOAT)
        return self._of_one("nnz", [tested])

    def _of_one(self, name: str, arguments: Arguments) -> Code | None:
        writer, kind = self.writer, self.kinds.of(arguments[0])
        if len(arguments) > 1 or not kind.is_numeric or kind.class_name == "complex":
            return None
        code = writer.code(arguments[0])
        if name == "nnz":
            return writer.call("int", writer.np("count_nonzero", code.text).text)._replace(form=INT)
        if name == "norm":
            return self.along("linalg.norm", code, -1) if kind.is_double and kind.fits(ROW | COLUMN) else None
        if kind.is_double:
            return code
        return self.operators.as_float(code) if kind.is_scalar or only(code.form, ARRAY) else None

    def inner(self, value: Expression, *names: str) -> Expression | None:
        """The `x` of `name(x)`."""
        callee, (_, arguments) = self.kinds.callee(value), tree.call_parts(value)
        is_call = callee and callee.module and callee.name in names and len(arguments) == 1
        return (
            arguments[0]
            if is_call and self.kinds.of(arguments[0]).is_real and not self.writer.listed(arguments[0])
            else None
        )

    def _found(self, _name: str, arguments: Arguments) -> Code | None:
        kind = self.kinds.of(arguments[0])
        if len(arguments) > 1 or not kind.is_real or kind.is_scalar or not kind.fits(ROW | SCALAR):
            return None
        return Code(f"{self.writer.np('flatnonzero', self.writer.text(arguments[0])).text} + 1.0", ADD, ONE_D | SINGLE)

    def _of_all_elements(self, name: str, value: Expression) -> Expression | None:
        """The `x` of `max(max(x))` or `max(x(:))`, where the order of the elements cannot change a bit."""
        match value:
            case tree.Index(base, [tree.Colon()]) if self.kinds.of(base).is_real:
                found: Expression | None = base
            case _:
                found = self.inner(value, name)
        if found is None or not self.kinds.of(found).fits(ROW | COLUMN | MATRIX):
            return None
        is_exact = name in ("all", "any") or (name, self.kinds.of(found).is_double) in _ORDERLESS
        return found if is_exact else None

    def _remainder(self, _name: str, arguments: Arguments) -> Code | None:
        """Only of whole numbers: MATLAB's mod(0.3, 0.1) is 0, and its mod(x, 0) is x."""
        writer = self.writer
        if len(arguments) != 2 or not all(map(writer.is_whole, arguments)):
            return None
        if writer.events(arguments[1]) & seen.ZERO or rules.literal(arguments[1]) == 0:
            return None
        left, right = map(writer.code, arguments)
        return Code(f"{left.within(MULTIPLY)} % {right.within(SIGN)}", MULTIPLY, forms.expanded(left.form, right.form))

    def _tiled(self, _name: str, arguments: Arguments) -> Code | None:
        tile, *counts = map(self.kinds.of, arguments)
        if not (tile.is_numeric and tile.fits(FLAT & ~SCALAR)) or [each.is_number for each in counts] != [True, True]:
            return None
        rows, columns = (self.writer.count(each).text for each in arguments[1:])
        return self.writer.np("tile", self.writer.text(arguments[0]), f"({rows}, {columns})", form=TWO_D)

    def _same_text(self, _name: str, arguments: Arguments) -> Code | None:
        if len(arguments) != 2 or not all(self.kinds.of(each).is_text for each in arguments):
            return None
        return Code(" == ".join(self.writer.code(each).within(BIT_OR) for each in arguments), COMPARE, FLOAT)
