"""Square brackets as NumPy's arrays and stacks."""

from nntoolbox.porting.analysis.kinds import FLAT, MATRIX, NOTHING, ROW, SCALAR, Kind
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name
from nntoolbox.porting.readable.forms import ARRAY, FLOAT, INT, NUMBER, NUMPY_NUMBER, ONE_D, SINGLE, TWO_D, only
from nntoolbox.porting.readable.lengths import Lengths
from nntoolbox.porting.readable.variables import VariableWriter
from nntoolbox.porting.writing.code import ATOM, Code, as_list

_LONGEST_REPEATED = 30  # A part that is written twice.


def empty_size(length: str, axis: int) -> str:
    """That of an array to stack parts on, along an axis."""
    return f"(0, {length})" if axis == 0 else f"({length}, 0)"


class Brackets:
    def __init__(self, writer: VariableWriter) -> None:
        self.writer, self.kinds = writer, writer.kinds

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

    def array(self, value: tree.Matrix) -> Code | None:
        writer, rows = self.writer, value.rows
        parts = [each for row in rows for each in row]
        if not parts:
            return writer.np("empty", "(0, 0)", form=TWO_D)
        if not self._can_join(parts):
            return None
        if len(parts) == 1:
            return writer.code(parts[0])
        if table := self.table(value, is_flat=True):
            has_float = any(only(writer.code(each).form, FLOAT | NUMPY_NUMBER) for each in parts)
            arguments = [table] if has_float else [table, "dtype=float"]
            return writer.np("array", *arguments, form=ONE_D if len(rows) == 1 else TWO_D)
        return self._side_by_side(rows[0], self.kinds.of(value)) if len(rows) == 1 else self._stacked(value)

    def _can_join(self, parts: list[Expression]) -> bool:
        """Whether NumPy gives the class that MATLAB does."""
        kinds = [self.kinds.of(each) for each in parts]
        classes = {each.class_name for each in kinds}
        is_one_class = kinds[0].is_numeric and (len(classes) == 1 or classes == {"double", "logical"})
        return is_one_class and all(each.fits(FLAT) for each in kinds) and not any(map(self.writer.listed, parts))

    def _floats(self, parts: list[Expression], codes: list[Code]) -> list[str]:
        """The argument that keeps NumPy from making an array of ints."""
        is_double = any(self.kinds.of(each).is_double for each in parts)
        is_float = [not code.form & INT and self.kinds.of(each).is_double for each, code in zip(parts, codes)]
        return ["dtype=float"] if is_double and not any(is_float) else []

    def _side_by_side(self, parts: list[Expression], whole: Kind) -> Code | None:
        writer, kinds = self.writer, [self.kinds.of(each) for each in parts]
        if len(parts) == 1:
            return writer.code(parts[0])
        if all(each.fits(ROW | SCALAR | NOTHING) for each in kinds):
            return self._one_row(parts, SINGLE if whole.shape & SCALAR else 0)
        if any(each.is_scalar for each in kinds):
            return None
        codes = [writer.as_matrix(writer.code(each)) for each in parts]
        if any(each.flat for each in codes) and not any(each.shape & NOTHING for each in kinds):
            return writer.np("column_stack", as_list([(each.flat or each).text for each in codes]), form=TWO_D)
        return self.stack([parts], [each.text for each in codes], axis=1)

    def _one_row(self, parts: list[Expression], single: int) -> Code:
        writer = self.writer
        self.start_flat(parts[0])
        codes = list(map(writer.code, parts))
        floats = self._floats(parts, codes)
        if len(parts) == 2 and not floats:
            return writer.np("append", codes[0].text, codes[1].text, form=ONE_D | single)
        is_2d = all(
            only(code.form, TWO_D) and not self.kinds.of(each).shape & NOTHING for each, code in zip(parts, codes)
        )
        texts = [
            each.text if is_2d or only(each.form, ONE_D | NUMBER) else writer.flattened(each).text for each in codes
        ]
        return writer.np("hstack", as_list(texts), *floats, form=(TWO_D if is_2d else ONE_D) | single)

    def _stacked(self, value: tree.Matrix) -> Code | None:
        if any(self.kinds.of(each).shape & NOTHING for row in value.rows if len(row) > 1 for each in row):
            return None
        rows = [self._row(row) for row in value.rows]
        codes = [each for each in rows if each]
        if len(codes) < len(rows):
            return None
        floats = self._floats([row[0] for row in value.rows], codes)
        return self.stack(value.rows, [each.text for each in codes], 0, *floats)

    def _row(self, parts: list[Expression]) -> Code | None:
        if len(parts) > 1 and (table := self.table(tree.Matrix([parts]), is_flat=True)):
            return Code(table, ATOM, ONE_D | INT)
        return self._side_by_side(parts, Kind("double", ROW | MATRIX))

    def stack(self, rows: list[list[Expression]], texts: list[str], axis: int, *options: str) -> Code | None:
        """NumPy stacks nothing on a 0x0 array. So an `x = []` starts with the right width, or else is left out."""
        parts = [row[0] for row in rows] if axis == 0 else rows[0]
        blanks = [each for each in parts if self.kinds.of(each).shape & NOTHING]
        listed = as_list(texts)
        if blanks and not self._start_sized(blanks, rows, axis):
            if not all(only(self.writer.code(each).form, ARRAY) for each in blanks):
                return None
            listed = self.without_blanks(texts, [each in blanks for each in parts])
        return self.writer.np(("vstack", "hstack")[axis], listed, *options, form=TWO_D | SINGLE)

    def without_blanks(self, texts: list[str], are_blank: list[bool]) -> str:
        if (
            are_blank == [True, False]
            and len(texts[1]) <= _LONGEST_REPEATED
            and texts[0].replace(".", "_").isidentifier()
        ):
            return f"{as_list(texts)} if {texts[0]}.size else {as_list(texts[1:])}"
        each, shape = self.writer.names.fresh("part"), self.writer.np("shape", self.writer.names.fresh("part")).text
        return f"[{each} for {each} in ({', '.join(texts)}) if {shape} != (0, 0)]"

    def _start_sized(self, blanks: list[Expression], rows: list[list[Expression]], axis: int) -> bool:
        writer, sizes = self.writer, {}
        if not all(isinstance(each, Name) and each in self.kinds.reaching for each in blanks):
            return False
        for start in [one for each in tree.walk(blanks, Name) for one in writer.leaves(each)]:
            if self.kinds.of_definition(start).shape & NOTHING:
                if not start.statement or not is_empty_brackets(start.statement):
                    return False
                if not (length := Lengths(writer, start.statement).across(rows, 1 - axis)):
                    return False
                sizes[start] = empty_size(length.text, axis)
        if any(writer.module.empty_axes.setdefault(each, axis) != axis for each in sizes):
            return False
        writer.module.empty_sizes.update({each: size for each, size in sizes.items() if each not in writer.sized})
        writer.sized.update(sizes)
        return True

    def start_flat(self, row: Expression) -> None:
        """An `x = []` that elements are appended to has one dimension from the start."""
        for each in self.writer.leaves(row) if isinstance(row, Name) else ():
            if is_empty_brackets(each.statement) and self.writer.module.empty_axes.setdefault(each, None) is None:
                self.writer.module.empty_sizes[each] = "0"


def is_empty_brackets(statement: tree.Statement | None) -> bool:
    """Whether it is `x = []`."""
    if not isinstance(statement, tree.Assign) or not isinstance(statement.targets[0], Name):
        return False
    return isinstance(statement.value, tree.Matrix) and not statement.value.rows and not statement.value.is_cell
