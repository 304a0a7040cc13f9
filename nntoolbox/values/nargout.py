"""MATLAB's output count: `y = f(x)` and `[y, ps] = f(x)` both work.

It reads the caller's bytecode once per code object.
"""

import dis
import functools
import inspect
import sys
from bisect import bisect_right
from collections.abc import Callable
from types import BuiltinFunctionType, CodeType, FrameType
from typing import Any, ParamSpec, Protocol, cast, overload

from nntoolbox.errors import InvalidTypeError
from nntoolbox.values.wrong_calls import explain_wrong_call

_NOT_UNPACKED, _UNCOUNTABLE, _DROPPED = 0, -1, -2
_CALLS = {"CALL", "CALL_KW", "CALL_FUNCTION_EX"}
_JUMPS = {"JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT"}
_PADDING = {"NOP", "EXTENDED_ARG", "NOT_TAKEN"}
_STORES = {"STORE_FAST", "STORE_NAME", "STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR", "STORE_SUBSCR"}
_MOST_CODE_OBJECTS = 4096


class _CallSites:
    """The number of targets that each call in one code object is unpacked into."""

    def __init__(self, code: CodeType) -> None:
        self.code = code  # Kept alive, so that its id is not reused.
        self.instructions = [each for each in dis.get_instructions(code) if each.opname not in _PADDING]
        self.offsets = [each.offset for each in self.instructions]
        self.counts: dict[int, int] = {}

    def count(self, frame: FrameType) -> int:
        position = bisect_right(self.offsets, frame.f_lasti) - 1
        count = _NOT_UNPACKED
        if self.instructions[position].opname in _CALLS:
            count = self._targets(position + 1)
            if count and self._calls_builtin(position, frame):
                count = _NOT_UNPACKED
        self.counts[frame.f_lasti] = count
        return count

    def _targets(self, position: int) -> int:
        copies, chained = 0, False
        while True:
            instruction = self.instructions[position]
            name = instruction.opname
            position += 1
            if name in _JUMPS:
                position = bisect_right(self.offsets, instruction.argval - 1)
            elif name == "UNPACK_SEQUENCE":
                return _UNCOUNTABLE if chained else int(instruction.argval)
            elif name == "POP_TOP" and not chained:
                return _DROPPED
            elif name == "UNPACK_EX":
                return _UNCOUNTABLE
            elif name == "COPY" and instruction.arg == 1:
                copies, chained = copies + 1, True
            elif copies and name in _STORES:
                copies -= 1
            elif not (copies and name.startswith("LOAD_")):
                return _NOT_UNPACKED

    def _calls_builtin(self, position: int, frame: FrameType) -> bool:
        """Whether the targets belong to a builtin that called us, as in `a, b = list(map(f, xs))`."""
        call = self.instructions[position].positions
        if call is None or call.col_offset is None:
            return False
        for earlier in range(position - 1, -1, -1):
            instruction = self.instructions[earlier]
            span = instruction.positions
            if span is None or span == call or instruction.opname == "PUSH_NULL":
                continue
            if (span.lineno, span.col_offset) == (call.lineno, call.col_offset):
                if instruction.opname not in ("LOAD_NAME", "LOAD_GLOBAL"):
                    return False
                name = instruction.argval
                callee = frame.f_globals.get(name, frame.f_builtins.get(name))
                return isinstance(callee, type | BuiltinFunctionType)
        return False


_sites: dict[int, _CallSites] = {}


def _count_targets(frame: FrameType) -> int:
    sites = _sites.get(id(frame.f_code))
    if sites is None:
        if len(_sites) >= _MOST_CODE_OBJECTS:
            _sites.clear()
        sites = _sites[id(frame.f_code)] = _CallSites(frame.f_code)
    count = sites.counts.get(frame.f_lasti)
    return sites.count(frame) if count is None else count


Parameters = ParamSpec("Parameters")
MYPY = False  # True for mypy alone. Editors show a plain callable's parameters and docstring, but not a protocol's.
if MYPY:

    class Counted(Protocol[Parameters]):
        """A function's own parameters or `nargout`, and a result that depends on the caller."""

        __name__: str

        @overload
        def __call__(self, *arguments: Parameters.args, **options: Parameters.kwargs) -> Any: ...
        @overload
        def __call__(self, *arguments: Any, nargout: int, **options: Any) -> Any: ...
        def __get__(self, instance: Any, owner: Any = None) -> Callable[..., Any]: ...

else:
    Counted = Callable[Parameters, Any]


def multiple_outputs(
    function: Callable[Parameters, tuple[Any, ...]], counts_statements: bool = False
) -> Counted[Parameters]:
    """Give callers as many of `function`'s outputs as they unpack, or as `nargout=` states.

    `function` returns a tuple of at least that many. If it has a keyword-only `nargout` parameter it is told the
    count, so that it can skip outputs that nobody wants. With `counts_statements`, that is 0 for a dropped result.
    """
    name = function.__name__
    wants_count = "nargout" in (function.__kwdefaults__ or ())
    inspect.unwrap(function).__annotations__["return"] = Any  # For `help`: callers do not always get the tuple.

    @functools.wraps(function)
    def counted(*args: Any, nargout: int | None = None, **options: Any) -> Any:
        unpacked = False
        if nargout is None:
            nargout = _count_targets(sys._getframe(1))
            if nargout == _UNCOUNTABLE:
                raise InvalidTypeError(
                    f"{name} cannot count its outputs in a starred, chained or := assignment; "
                    f"state the count, as in {name}(..., nargout=2)"
                )
            unpacked = nargout > 0
            if not unpacked:
                nargout = 0 if nargout == _DROPPED and counts_statements else 1
        elif not isinstance(nargout, int) or nargout < 0:
            raise InvalidTypeError(f"nargout must be a whole number, 0 or more, not {nargout!r}")
        if wants_count:
            options["nargout"] = nargout
        try:
            outputs = function(*args, **options)
        except TypeError as error:
            explain_wrong_call(error, function, args, options)
            raise
        if nargout > len(outputs):
            raise InvalidTypeError(f"{name} gives {len(outputs)} output(s) here, but {nargout} were asked for")
        if nargout > 1 or unpacked:
            return outputs[:nargout]
        return outputs[0] if outputs else None

    counted.counts_outputs = True  # type: ignore[attr-defined]
    return cast("Counted[Parameters]", counted)
