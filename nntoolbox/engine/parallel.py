"""Threads. BLAS is held to one, and work is split in fixed parts, so results never depend on their number."""

import os
import threading
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from queue import SimpleQueue
from typing import Any, TypeVar

import numpy as np

Part = TypeVar("Part")
Result = TypeVar("Result")
_UFUNC_BUFFER = 128
_AVX512_KERNELS = ("SkylakeX", "Cooperlake", "SapphireRapids")  # As OpenBLAS names them.


class _Library:
    """One BLAS, as threadpoolctl found it."""

    def __init__(self, found: Any) -> None:
        self.path: str = found.filepath
        self.kernels: str = getattr(found, "architecture", "")
        self.get_threads, self.set_threads = found.get_num_threads, found.set_num_threads
        # This returns the thread's own setting, which is 0 while it follows the process's.
        self.swap_own = found.dynlib.MKL_Set_Num_Threads_Local if found.internal_api == "mkl" else None
        if found.internal_api == "openblas" and not _is_per_thread(found):
            # Directly: threadpoolctl's calls cost more than a small `sim`, and since 3.8 obey only one thread.
            for name in getattr(found, "check_symbols", ()):
                if hasattr(found.dynlib, name):
                    self.get_threads = getattr(found.dynlib, name)
                    self.set_threads = getattr(found.dynlib, name.replace("_get_", "_set_"))


def _is_per_thread(library: Any) -> bool:
    """MKL and OpenMP keep a limit for each thread. The others keep one for the whole process."""
    return library.internal_api == "mkl" or getattr(library, "threading_layer", "") == "openmp"


class _Limit:
    """Holds some libraries to one thread, for as long as it has holders."""

    def __init__(self) -> None:
        self.holders = 0
        self.threads_before: dict[str, int] = {}
        self._undo: list[Callable[[], object]] = []

    def impose(self, libraries: Sequence[_Library]) -> None:
        for library in libraries:
            if library.path in self.threads_before:
                continue
            threads = self.threads_before[library.path] = library.get_threads() or 1
            if library.swap_own:
                self._undo.append(partial(library.swap_own, library.swap_own(1)))
            elif threads > 1:
                library.set_threads(1)
                self._undo.append(partial(library.set_threads, threads))

    def release(self) -> None:
        self.holders -= 1
        if not self.holders:
            while self._undo:
                self._undo.pop()()
            self.threads_before.clear()


class _ThreadsLimit(_Limit, threading.local):
    """A `_Limit` of which each thread has its own."""


class _SingleThreadedBlas:
    """Limits that count their holders: two plain threadpoolctl limits that overlap would never be lifted."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._shared, self._own = _Limit(), _ThreadsLimit()
        self._has_searched = False
        self._shared_libraries: list[_Library] = []
        self._own_libraries: list[_Library] = []

    def __enter__(self) -> None:
        with self._lock:
            if not self._has_searched:
                self._find_libraries()
            self._shared.holders += 1
            self._own.holders += 1
            self._impose()

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._own.release()
            self._shared.release()

    def adopt_new_libraries(self) -> None:
        """Call after importing a package that brings its own BLAS."""
        with self._lock:
            self._find_libraries()
            self._impose()

    def limit_own_thread(self) -> None:
        """For good. Each of our workers does so when it starts."""
        with self._lock:
            self._own.holders += 1
            self._own.impose(self._own_libraries)

    def allowed_threads(self) -> int:
        """What BLAS was allowed before the limit, so that OMP_NUM_THREADS and the like govern us too."""
        return min((self._shared.threads_before | self._own.threads_before).values(), default=1)

    @cached_property
    def has_small_kernels(self) -> bool:
        """Whether BLAS has a quicker way for small matrices."""
        with self:
            return any(each.kernels in _AVX512_KERNELS for each in self._shared_libraries + self._own_libraries)

    def _find_libraries(self) -> None:
        from threadpoolctl import ThreadpoolController

        found = ThreadpoolController().select(user_api="blas").lib_controllers
        self._own_libraries = [_Library(library) for library in found if _is_per_thread(library)]
        self._shared_libraries = [_Library(library) for library in found if not _is_per_thread(library)]
        self._has_searched = True

    def _impose(self) -> None:
        if self._shared.holders:
            self._shared.impose(self._shared_libraries)
        if self._own_libraries and self._own.holders:
            self._own.impose(self._own_libraries)


class _Usage(threading.local):
    most_threads = 1  # The most that `map_parts` has used for this thread. Reset it to measure one call.


single_threaded_blas = _SingleThreadedBlas()
usage = _Usage()


class _Workers:
    """Threads that wait for jobs. A ThreadPoolExecutor's futures would cost a tenth of a short epoch."""

    def __init__(self) -> None:
        self.jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._count = 0

    def hire(self, count: int) -> None:
        while self._count < count:
            self._count += 1
            threading.Thread(target=self._serve, name="nntoolbox", daemon=True).start()

    def _serve(self) -> None:
        single_threaded_blas.limit_own_thread()
        while True:
            self.jobs.get()()


@cache
def _workers(process: int) -> _Workers:
    """For each process, because a forked child inherits none of its parent's threads."""
    return _Workers()


def broadcast_in_place() -> None:
    """Until the `np.errstate` ends. NumPy copies broadcast rows shorter than its buffer, which slows long ones."""
    np.setbufsize(_UFUNC_BUFFER)


def map_parts(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """`work` on each part, in order. The caller holds `single_threaded_blas`, and takes parts too."""
    threads = min(len(parts), single_threaded_blas.allowed_threads()) if len(parts) > 1 else 1
    results: list[Any] = [None] * len(parts)
    waiting = iter(range(len(parts)))

    def take_parts() -> None:
        with np.errstate(all="ignore"):
            broadcast_in_place()
            for number in waiting:
                results[number] = work(parts[number])

    if threads <= 1:
        take_parts()
        return results
    usage.most_threads = max(usage.most_threads, threads)
    errors: list[BaseException] = []

    def help_out(turn: "threading.Lock") -> None:
        if turn.acquire(blocking=False):
            try:
                take_parts()
            except BaseException as error:
                errors.append(error)
            finally:
                turn.release()

    workers, turns = _workers(os.getpid()), [threading.Lock() for _ in range(threads - 1)]
    workers.hire(len(turns))
    try:
        for turn in turns:
            workers.jobs.put(partial(help_out, turn))
        take_parts()
    finally:
        for _ in waiting:  # After an error or Ctrl-C, start no more.
            pass
        for turn in turns:  # This waits for a worker that has begun, and shuts out one that has not.
            turn.acquire()
    if errors:
        raise errors[0]
    return results


def even_slices(count: int, parts: int) -> list[slice]:
    """`count` items cut into `parts` runs whose lengths differ by one at most."""
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
