"""One epoch of full-batch gradient descent."""

from functools import partial

from benchmarks import peers
from benchmarks.problems import label, our_classifying, our_epochs
from benchmarks.timing import Case

RIVALS = {"JAX": peers.jax_descent, "PyTorch": peers.torch_descent, "scikit-learn": peers.sklearn_descent}


def case(sizes, samples):
    work = peers.weight_count(sizes) * samples
    epochs = 200 if work < 1e7 else 30
    return Case(
        f"traingd {label(sizes, samples)}",
        partial(our_epochs, sizes, samples, "traingd", epochs),
        {name: partial(rival, sizes, samples, epochs) for name, rival in RIVALS.items()},
        goal_ratio=2,
        flops=(6 * work - 2 * sizes[0] * sizes[1] * samples) if work > 1e6 else None,
    )


def cases():
    for sizes, samples in [
        ((1, 20, 1), 81),
        ((13, 10, 1), 506),
        ((10, 20, 1), 100_000),
        ((64, 32, 64), 1024),
        ((64, 32, 64), 16384),
        ((36, 18, 36), 3000),
        ((784, 30, 10), 2000),
        ((30, 25, 15, 4), 3000),
    ]:
        yield case(sizes, samples)
    for sizes, samples in [((4, 10, 3), 150), ((64, 20, 10), 1800)]:
        yield Case(
            f"patternnet {label(sizes, samples)}, with validation and test sets",
            partial(our_classifying, sizes, samples, 100),
            {"JAX": partial(peers.jax_classifying, sizes, samples, 100)},
            goal_ratio=2,
        )
