"""One epoch of training."""

from functools import partial

from benchmarks.problems import label, our_epochs
from benchmarks.timing import Case


def cases():
    for trainer, epochs in (("trainlm", 10), ("traingd", 100)):
        for sizes, samples in (((1, 20, 1), 81), ((13, 10, 1), 506), ((10, 20, 1), 100_000), ((64, 16, 64), 1024)):
            yield Case(f"{trainer} {label(sizes, samples)}", partial(our_epochs, sizes, samples, trainer, epochs))
