"""The stopwatch."""

import time
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.function_handle import call

__all__ = ["cputime", "tic", "timeit", "toc"]


@dataclass
class Stopwatch:
    starts: dict[str, int] = field(default_factory=dict)


def _nanoseconds() -> int:
    return round(time.perf_counter() * 1e9)


@builtin(outputs="several", effects=["asks"])
def tic(*, nargout: int = 1) -> tuple[Any, ...]:
    """tic, id = tic: start the stopwatch."""
    start = _nanoseconds()
    # `id = tic` leaves a script's stopwatch alone. A bare tic() at Python's prompt looks the same, so toc tries both.
    current_runtime().part(Stopwatch).starts["statement" if nargout == 0 else "value"] = start
    return (np.uint64(start),) if nargout else ()


@builtin(outputs="several", effects=["asks"])
def toc(timer: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """toc, seconds = toc, toc(id): the time since tic."""
    starts = current_runtime().part(Stopwatch).starts
    if timer is None and not starts:
        raise InvalidValueError("toc needs a tic before it")
    start = starts.get("statement", starts.get("value", 0)) if timer is None else as_number(timer, "the timer")
    seconds = (_nanoseconds() - start) / 1e9
    if not nargout:
        print(f"Elapsed time is {seconds:.6f} seconds.")
    return (seconds,) if nargout else ()


@builtin(effects=["calls", "asks"], returns="number")
def timeit(function: Any, outputs: Any = 0) -> float:
    """timeit(f), timeit(f, numOutputs): the median time of a call."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        call(function, nargout=as_count(outputs, "the number of outputs"))
        times.append(time.perf_counter() - start)
    return float(np.median(times))


@builtin(effects=["asks"], returns="number")
def cputime() -> float:
    """cputime: the processor seconds used so far."""
    return time.process_time()
