"""The orders in which an epoch presents the data. Each is a generator that learns one epoch a turn."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.loop import Iterate
from nntoolbox.engine.rules.learner import Learner
from nntoolbox.engine.rules.presentations import Frame, Lesson

Schedule = Callable[[Learner, Lesson], Iterator[None]]
_LOOK_AHEAD = 128
_COMMON_MISTAKES = 16  # Among that many samples; looking ahead then costs more than it saves.


def in_batch(learner: Learner, lesson: Lesson) -> Iterator[None]:
    frames = lesson.whole()
    while True:
        learner.learn_together(lesson, frames)
        yield


def in_time(learner: Learner, lesson: Lesson) -> Iterator[None]:
    frames = list(lesson.by_step())
    while True:
        learner.start(lesson)
        learner.learn_each(frames, lesson.has_gaps)
        yield


def in_cycle(learner: Learner, lesson: Lesson) -> Iterator[None]:
    return _by_sample(learner, lesson, np.arange)


def at_random(learner: Learner, lesson: Lesson) -> Iterator[None]:
    return _by_sample(learner, lesson, learner.stream.permutation)


def with_replacement(learner: Learner, lesson: Lesson) -> Iterator[None]:
    return _by_sample(learner, lesson, lambda count: (learner.stream.uniform(count) * count).astype(np.intp))


def _by_sample(learner: Learner, lesson: Lesson, order: Callable[[int], Indices]) -> Iterator[None]:
    is_static = not lesson.past and lesson.blocks[0].shape[1] == 1
    if is_static and (competition := learner.competition(lesson.whole()[0], lesson.has_gaps)):
        while True:
            competition.learn(order(lesson.samples))
            yield
    frames = [] if lesson.past else list(lesson.by_sample())
    is_plain = is_static and len(lesson.blocks) == len(learner.stages) + 1
    while True:
        samples = order(lesson.samples)
        if lesson.past:
            for sample in samples:
                sequence = lesson.of_samples(slice(sample, sample + 1))
                learner.learn_together(sequence, sequence.whole())
        else:
            shown: Iterable[int] = samples.tolist()
            if is_plain and learner.rests_when_right and lesson.samples > _COMMON_MISTAKES:
                shown = _past_right_answers(learner, lesson.of_samples(samples).whole()[0], samples.tolist())
            learner.learn_each(map(frames.__getitem__, shown), lesson.has_gaps)
        yield


def _past_right_answers(learner: Learner, whole: Frame, samples: list[int]) -> Iterator[int]:
    """The samples in order, less those that the learner gets right when their turn comes."""
    start = 0
    while start < len(samples):
        stop = start + _LOOK_AHEAD
        wrong = learner.mistakes(tuple([block[:, start:stop] for block in whole]))
        if len(wrong):
            first = start + int(wrong[0])
            stop = first + (1 if len(wrong) < _COMMON_MISTAKES else _LOOK_AHEAD // 4)
            yield from samples[first:stop]
        start = stop


def iterates(learner: Learner, epochs: Iterator[None], measure: Callable[[Array], float] | None) -> Iterator[Iterate]:
    """For the training loop. Without a `measure` there is no performance."""
    while True:
        weights = learner.weights()
        if not np.isfinite(weights).all():
            yield Iterate(weights, np.nan, None)
        else:
            yield Iterate(weights, measure(weights) if measure else None, None)
        next(epochs)
