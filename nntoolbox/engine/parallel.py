"""Threads. BLAS is held to one, and work is split in fixed parts, so results never depend on their number."""

import os
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Part = TypeVar("Part")
Result = TypeVar("Result")
_UFUNC_BUFFER = 256  # NumPy copies broadcast rows shorter than its buffer, which for long rows only costs time.


def _set_threads(library: Any, threads: int) -> None:
    """From any thread: threadpoolctl 3.8 ignores all but the one that last took control of OpenBLAS."""
    release = getattr(library, "clear_controlling_thread", lambda force: None)
    release(force=True)
    library.set_num_threads(threads)
    release(force=True)


class _SingleThreadedBlas:
    """A reference-counted limit: two plain threadpoolctl limits that overlap would never be lifted."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._libraries: dict[str, Any] | None = None
        self._threads_before: dict[str, int] = {}

    def __enter__(self) -> None:
        with self._lock:
            if self._libraries is None:
                self._find_libraries()
            self._holders += 1
            if self._holders == 1:
                self._limit()

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._holders -= 1
            if self._holders == 0 and self._libraries:
                for path, threads in self._threads_before.items():
                    _set_threads(self._libraries[path], threads)
                self._threads_before.clear()

    def adopt_new_libraries(self) -> None:
        """Call after importing a package that brings its own BLAS."""
        with self._lock:
            self._find_libraries()
            if self._holders:
                self._limit()

    def limit_own_thread(self) -> None:
        """MKL and OpenMP keep a limit for each thread, so each of our workers sets its own."""
        for library in (self._libraries or {}).values():
            if library.internal_api == "mkl" or getattr(library, "threading_layer", "") == "openmp":
                library.set_num_threads(1)

    def allowed_threads(self) -> int:
        """What BLAS was allowed before the limit, so that OMP_NUM_THREADS and the like govern us too."""
        return min(self._threads_before.copy().values(), default=1)

    def _find_libraries(self) -> None:
        from threadpoolctl import ThreadpoolController

        found = ThreadpoolController().select(user_api="blas").lib_controllers
        self._libraries = {library.filepath: library for library in found}

    def _limit(self) -> None:
        for path, library in (self._libraries or {}).items():
            if path not in self._threads_before:
                self._threads_before[path] = library.get_num_threads() or 1
                _set_threads(library, 1)


class _Usage(threading.local):
    most_threads = 1  # The most that `map_parts` has used for this thread. Reset it to measure one call.


single_threaded_blas = _SingleThreadedBlas()
usage = _Usage()


@cache
def _pool(process: int) -> "ThreadPoolExecutor":
    """One pool a process, because a forked child inherits none of its parent's threads."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(os.cpu_count(), "nntoolbox", single_threaded_blas.limit_own_thread)


def map_parts(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """`work` on each part, in order. The caller holds `single_threaded_blas`, and takes parts too."""
    threads = min(len(parts), single_threaded_blas.allowed_threads()) if len(parts) > 1 else 1
    results: list[Any] = [None] * len(parts)
    waiting = iter(range(len(parts)))

    def take_parts() -> None:
        with np.errstate(all="ignore"):
            np.setbufsize(_UFUNC_BUFFER)  # Until the end of the block.
            for number in waiting:
                results[number] = work(parts[number])

    if threads <= 1:
        take_parts()
        return results
    usage.most_threads = max(usage.most_threads, threads)
    helpers = [_pool(os.getpid()).submit(take_parts) for _ in range(threads - 1)]
    try:
        take_parts()
    finally:
        for _ in waiting:  # After an error or Ctrl-C, start no more.
            pass
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return results


def even_slices(count: int, parts: int) -> list[slice]:
    """`count` items cut into `parts` runs whose lengths differ by one at most."""
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
