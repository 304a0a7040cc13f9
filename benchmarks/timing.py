"""What a benchmark is, and how it is measured."""

import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from time import perf_counter, sleep

ROUNDS = 5
TURN = 0.12  # Seconds, as are the next two.
SLOW_JOB = 4
SETTLING = 0.05  # Lets the previous job's threads stop spinning.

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


def best_seconds(jobs):
    """Each job's least time. They take turns, so that a slow spell of the machine falls on all alike."""
    best, spent = [inf] * len(jobs), [0.0] * len(jobs)
    for _ in range(ROUNDS):
        for number, job in enumerate(jobs):
            if spent[number] > SLOW_JOB:
                continue
            sleep(SETTLING if len(jobs) > 1 else 0)
            turn = 0.0
            while turn < TURN:
                elapsed, seconds = _once(job)
                turn += elapsed
                best[number] = min(best[number], seconds)
            spent[number] += turn
    return best


def peak_bytes(job):
    """The most memory that Python and NumPy held at once for the job."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
