"""How a kernel counts the passes of a `for` loop."""

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.compiling import kernel_operators
from nntoolbox.porting.compiling.kernel_expressions import ExpressionKernel
from nntoolbox.porting.compiling.kernel_places import Experience
from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, add, equal, subtract, times
from nntoolbox.porting.compiling.operands import LARGEST_WHOLE, Memory, Operand, cells, number, whole
from nntoolbox.porting.parsing import tree


class LoopCounter:
    """The field `name` steps to `name_last`. It is the loop's value or, if that `is_listed`, counts a buffer's."""

    def __init__(self, text: KernelText, loop: tree.For, is_listed: bool, experience: Experience) -> None:
        self.text, self.loop, self.is_listed = text, loop, is_listed
        self.is_general, self.height = loop in experience.general_loops, experience.heights.get(loop, 1)
        self.name = text.name("k")
        self.now, self.last, step = (text.field(self.name + each, int) for each in ("", "_last", "_step"))
        self.buffer = text.buffer(float, text.largest) if is_listed else ""
        limits = [] if is_listed else getattr(loop.values, "limits", [])
        literal = rules.literal(limits[1]) if len(limits) == 3 else 1
        self.step: Length = int(literal) if literal and abs(literal) < LARGEST_WHOLE else step
        self.count: int | None = None  # If that is the same each time.
        self.low: float = -LARGEST_WHOLE
        self.high: float = LARGEST_WHOLE

    def start(self, writer: ExpressionKernel, values: tree.Expression) -> None:
        text = self.text
        if self.is_general:
            raise Uncovered
        if isinstance(values, tree.Range) and not self.is_listed:
            limits = list(map(writer.operand, values.limits))
            kernel_operators.guess_whole(text, values, limits)
            first, step, count = kernel_operators.counting(text, limits)
            self.low, self.high = kernel_operators.range_bounds(limits, step)
            if isinstance(self.step, str):
                text.assign(self.step, step)
        else:
            matrix = writer.operand(values)
            heights = writer.variables.experience.heights
            if isinstance(matrix.rows, int) and matrix.rows > 1 and self.loop not in heights:
                heights[self.loop], writer.variables.has_widened = matrix.rows, True
            text.require(not matrix.is_logical, equal(matrix.rows, self.height))
            with cells(text, self.height, matrix.columns) as (row, column):
                text.assign(f"{self.buffer}[{add(row, times(column, self.height))}]", matrix.at(row, column))
            first, step, count = 1, 1, matrix.columns
        text.assign(self.last, add(first, times(add(count, -1), step)))
        text.assign(self.now, subtract(first, step))
        self.count = count if isinstance(count, int) else None

    def advance(self) -> Operand:
        if self.is_general:
            raise Uncovered
        self.text.add(f"if {self.now} == {self.last}: break")
        self.text.assign(self.now, add(self.now, self.step))
        if self.height > 1:
            return Memory(self.buffer, times(add(self.now, -1), self.height), self.height, 1, False, False).operand
        return number(f"{self.buffer}[{self.now} - 1]" if self.is_listed else f"({self.now} + 0.0)")

    @property
    def value(self) -> Operand:
        return whole(self.now, self.low, self.high)
