"""A kernel calls out to Python for a builtin that it cannot compute itself.

The builtin has no effects, so the general code can call it again if the kernel leaves that statement. The class and
size of its result are learnt by calling it: until then, the kernel leaves after the call.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from nntoolbox.matlab.language.lookup import library_function
from nntoolbox.porting.compiling.kernel_places import Experience, Layout, layout_of
from nntoolbox.porting.compiling.kernel_text import KernelText, Length, Uncovered, Unlearnt
from nntoolbox.porting.compiling.machines import Machine, decoded, encoded
from nntoolbox.porting.compiling.operands import Memory, Operand, constant, in_buffer, in_memory, number, read, stored
from nntoolbox.runtime.advice import Warnings
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.builtin import declaration
from nntoolbox.values.model import as_2d, simplify

# The families that only compute. Others have builtins that print or keep a state, which is not a declared effect.
_BASE = ("arrays", "characters", "language.matrix_operators", "linear_algebra", "mathematics", "signals", "statistics")
_FAMILIES = ("nntoolbox.toolbox.functions", *[f"nntoolbox.matlab.{each}" for each in _BASE])
_OTHERS = ("cat", "colon", "reshape")
_STATEFUL = ("dwtmode", "explain")
_OPERATIONS = 16  # That a call costs, apart from the builtin's own.
Reader = Callable[[list[float], Machine], Any]


def only_computes(name: str) -> bool:
    function = library_function(name)
    declared = declaration(function)
    if not (function and declared) or declared.effects or "workspace" in declared.supplied or name in _STATEFUL:
        return False
    return declared.outputs != "none" and (name in _OTHERS or function.__module__.startswith(_FAMILIES))


@dataclass
class CallOut:
    """Single numbers and the sizes of arrays pass through the buffer `numbers`, both ways."""

    site: Any
    function: Callable[..., Any]
    options: dict[str, int]
    numbers: str
    may_vary: bool  # The size of its result.
    readers: list[Reader] = field(default_factory=list)
    results: list[tuple[Layout, str]] = field(default_factory=list)  # With the buffer of each.
    last: tuple[Any, Any] = (None, None)  # Arguments, as bytes, and what they gave. Loops often repeat a call.


def _reader(text: KernelText, argument: Operand | str, passed: list[Length], used: list[str]) -> Reader:
    """What will fetch the argument. `passed` gains its numbers, and `used` its buffer."""
    if isinstance(argument, Operand) and argument.kind:
        text.require(not argument.imaginary or argument.is_scalar)
        real = _reader(text, replace(argument, kind="", imaginary=None), passed, used)
        if argument.imaginary:
            imaginary = _reader(text, argument.imaginary, passed, used)
            return lambda *both: simplify(complex(real(*both), imaginary(*both)))
        return lambda *both: encoded(np.array(real(*both)), argument.kind)
    if isinstance(argument, str) or argument.constant is not None:
        value = argument if isinstance(argument, str) else argument.constant
        return lambda _numbers, _machine: value
    at, kind = len(passed), bool if argument.is_logical else float
    if argument.is_scalar:
        passed.append(argument.text)
        return lambda numbers, _machine: kind(numbers[at])
    memory = in_memory(argument) or in_memory(stored(text, argument))
    assert isinstance(memory, Memory)
    passed += memory.start, memory.rows, memory.columns
    used.append(memory.buffer)

    def array(numbers: list[float], machine: Machine) -> Any:
        start, rows, columns = map(int, numbers[at : at + 3])
        flat = machine.arrays[memory.buffer][start : start + rows * columns].view(kind)
        return flat.item() if flat.size == 1 else flat.reshape(rows, columns, order="C" if memory.by_rows else "F")

    return array


def _folded(function: Any, options: dict[str, int], arguments: list[Operand | str]) -> Operand | None:
    """The number that a call with constant arguments has given before, and always will."""
    values = [each.constant if isinstance(each, Operand) and not each.kind else None for each in arguments]
    found = None if None in values else _silently(function, values, options)
    return constant(found if type(found) is bool else float(found)) if isinstance(found, float | int) else None


def _silently(function: Any, arguments: list[Any], options: dict[str, int]) -> Any:
    """None if it fails or warns. The general code will then do so too, and knows the line."""
    state = current_runtime().part(Warnings)
    try:
        state.are_raised = True
        return function(*arguments, **options)
    except Exception:
        return None
    finally:
        state.are_raised = False


def called_out(
    text: KernelText, experience: Experience, site: Any, name: str, count: int, arguments: list[Operand | str]
) -> list[Operand]:
    layouts = experience.results.get(site, ())
    if layouts is None or not only_computes(name):
        raise Uncovered
    # In Python, arrays pass no quicker to a builtin than to the general code.
    text.require(text.takes_large or all(isinstance(each, str) or each.is_scalar for each in arguments))
    function: Any = library_function(name)
    declared: Any = declaration(function)
    if count > 1 and declared.outputs != "several":
        raise Uncovered
    options = {"nargout": count} if declared.outputs == "several" else {}
    if count == 1 and layouts and (known := _folded(function, options, arguments)):
        return [known]
    passed: list[Length] = []
    used: list[str] = []
    readers = [_reader(text, each, passed, used) for each in arguments]
    may_vary = declared.size_varies or any(isinstance(getattr(each, "size", 1), str) for each in arguments)
    call = CallOut(site, function, options, text.buffer(float, max(len(passed), 2 * count)), may_vary, readers)
    for at, each in enumerate(passed):
        text.assign(f"{call.numbers}[{at}]", each)
    call.results = [(layout, _result_buffer(text, layout)) for layout in layouts]
    used += [call.numbers, *[buffer for _, buffer in call.results]]
    text.call_out(call, f"{name}: {' '.join(used)}", _OPERATIONS)
    if not layouts:
        raise Unlearnt(site)
    text.add(f"if not v.is_answered: return {text.step}")
    text.has_searched |= declared.size_varies
    return [_result(text, call, at) for at in range(count)]


def _result_buffer(text: KernelText, layout: Layout) -> str:
    size = text.largest if layout.size is None else layout.size
    text.require(size <= text.largest, layout.kind != "complex" or layout.is_scalar)
    return text.buffer(bool if layout.is_logical else float, size)


def _result(text: KernelText, call: CallOut, at: int) -> Operand:
    layout, buffer = call.results[at]
    if layout.is_scalar:
        imaginary = number(f"{call.numbers}[{2 * at}]") if layout.kind == "complex" else None
        real = number(read(buffer, 0, layout.is_logical), layout.is_logical)
        return stored(text, replace(real, kind=layout.kind, imaginary=imaginary))
    rows, columns = (
        text.variable(f"int({call.numbers}[{2 * at + side}])") if length is None else length
        for side, length in enumerate(layout[1:3])
    )
    return replace(in_buffer(buffer, rows, columns, layout.is_logical), kind=layout.kind)


class Answers:
    """The Python side of a kernel's calls."""

    def __init__(self, calls: list[CallOut], machine: Machine, experience: Experience) -> None:
        self.calls, self.machine, self.experience = calls, machine, experience
        self.has_learnt = False
        self.interruption: BaseException | None = None

    def listen(self) -> None:
        answering = self._answering()
        next(answering)
        self.interruption = None
        self.machine.set_callback(answering.send)

    def _answering(self) -> Generator[None, int, None]:
        """Compiled code loses any exception. A function would meet a waiting Ctrl-C before it came to its `try`."""
        try:
            while True:
                self.machine.record.is_answered = self._answer(self.calls[(yield)])
        except GeneratorExit:
            raise
        except BaseException as interruption:
            self.interruption = interruption
            yield

    def _answer(self, call: CallOut) -> bool:
        machine = self.machine
        numbers = machine.arrays[call.numbers]
        given = numbers.tolist()
        arguments = [each(given, machine) for each in call.readers]
        key = [numbers.tobytes(), *[each.tobytes() if type(each) is np.ndarray else repr(each) for each in arguments]]
        if key != call.last[0]:
            call.last = key, _silently(call.function, arguments, call.options)
        found = call.last[1]
        values = found if type(found) is tuple else (found,)
        layouts = list(map(layout_of, values))
        for at, (value, layout) in enumerate(zip(values, layouts)):
            if not (call.results and layout and call.results[at][0].holds(layout)):
                self._learn(call, layouts)
                return False
            buffer, size = machine.arrays[call.results[at][1]], layout.rows * layout.columns  # type: ignore[operator]
            if size > buffer.size:
                return False
            numbers[2 * at], numbers[2 * at + 1] = layout[1:3]
            if (kind := call.results[at][0].kind) == "complex":
                buffer[0], numbers[2 * at] = as_2d(value).item().real, as_2d(value).item().imag
            else:
                buffer[:size] = (decoded(value, kind) if kind else np.asarray(value)).ravel("F")
        return True

    def _learn(self, call: CallOut, layouts: list[Any]) -> None:
        results = self.experience.results
        if call.site not in results:
            is_held = all(layouts)
            results[call.site] = tuple(_freed(each) if call.may_vary else each for each in layouts) if is_held else None
            self.has_learnt = True
        elif (before := results[call.site]) and all(layouts):
            results[call.site] = tuple(
                own.joined(its)._replace(may_be_absent=False) for own, its in zip(before, layouts)
            )
            self.has_learnt |= results[call.site] != before


def _freed(layout: Layout) -> Layout:
    """A row stays a row, and a column a column. Seeing only later that its length varies would cost a compiling."""
    if (layout.rows == 1) == (layout.columns == 1):
        return layout
    return layout._replace(columns=None) if layout.rows == 1 else layout._replace(rows=None)
