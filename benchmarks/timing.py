"""What a benchmark is, and how it is measured."""

import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter

Job = Callable[[], object]


@dataclass
class Case:
    """`ours` and each peer do the set-up and return the job to time, so that set-up is not counted.

    A job that returns a `Units` is timed per unit (an epoch, say); one that returns `Seconds` timed itself.
    """

    name: str
    ours: Callable[[], Job]
    peers: dict[str, Callable[[], Job]] = field(default_factory=dict)
    goal_ratio: float | None = None
    goal_seconds: float | None = None
    flops: float | None = None  # Of the matrix products in one unit.


class Units(int):
    pass


class Seconds(float):
    pass


def _once(job):
    started = perf_counter()
    result = job()
    elapsed = perf_counter() - started
    if isinstance(result, Seconds):
        return elapsed, float(result)
    return elapsed, elapsed / (result if isinstance(result, Units) else 1)


def best_seconds(job, budget=0.5):
    """The least time of repeated runs. The first is a warm-up, unless it is too slow to repeat."""
    elapsed, first = _once(job)
    if elapsed > 20 * budget:
        return first
    spent, times = 0.0, []
    while spent < budget or (len(times) < 3 and spent < 10 * budget):
        elapsed, seconds = _once(job)
        spent += elapsed
        times.append(seconds)
    return min(times)


def peak_bytes(job):
    """The most memory that Python and NumPy held at once for the job."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
