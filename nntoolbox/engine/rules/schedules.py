"""The orders in which an epoch presents the data. Each is a generator that learns one epoch a turn."""

from collections.abc import Callable, Iterator

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.loop import Iterate
from nntoolbox.engine.rules.learner import Learner
from nntoolbox.engine.rules.presentations import Lesson

Schedule = Callable[[Learner, Lesson], Iterator[None]]


def in_batch(learner: Learner, lesson: Lesson) -> Iterator[None]:
    frames = lesson.whole()
    while True:
        learner.learn_together(lesson, frames)
        yield


def in_time(learner: Learner, lesson: Lesson) -> Iterator[None]:
    while True:
        learner.learn_in_time(lesson)
        yield


def in_cycle(learner: Learner, lesson: Lesson) -> Iterator[None]:
    return _by_sample(learner, lesson, np.arange)


def at_random(learner: Learner, lesson: Lesson) -> Iterator[None]:
    return _by_sample(learner, lesson, learner.stream.permutation)


def with_replacement(learner: Learner, lesson: Lesson) -> Iterator[None]:
    return _by_sample(learner, lesson, lambda count: (learner.stream.uniform(count) * count).astype(np.intp))


def _by_sample(learner: Learner, lesson: Lesson, order: Callable[[int], Indices]) -> Iterator[None]:
    shortcut = learner.shortcut(lesson) if lesson.steps == 1 else None
    frames = [] if shortcut or lesson.past else list(lesson.by_sample())
    while True:
        samples = order(lesson.samples)
        if shortcut:
            shortcut.learn(samples)
        elif lesson.past:
            for sample in samples:
                sequence = lesson.of_samples(slice(sample, sample + 1))
                learner.learn_together(sequence, sequence.whole())
        else:
            learner.learn_each(map(frames.__getitem__, samples.tolist()), lesson.has_gaps)
        yield


def iterates(learner: Learner, epochs: Iterator[None], measure: Callable[[Array], float] | None) -> Iterator[Iterate]:
    """For the training loop. Without a `measure` there is no performance."""
    while True:
        weights = learner.weights()
        if not np.isfinite(weights).all():
            yield Iterate(weights, np.nan, None)
        else:
            yield Iterate(weights, measure(weights) if measure else None, None)
        next(epochs)
