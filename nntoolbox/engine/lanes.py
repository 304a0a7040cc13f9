"""How a set of samples is cut into blocks, and those dealt into lanes for threads. Sizes alone decide it."""

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import aligned_slices, aligned_step
from nntoolbox.engine.parallel import even_slices

_BLOCK_ELEMENTS = 1 << 19  # A few times a core's cache: with shorter calls, threads often meet at the interpreter lock.
_LEAST_BLOCK = 512
_LEAST_HALF = 96  # Samples.
_MOST_LANES = 8
# Costs are counted in floating-point operations of a matrix product.
_NEURON_COST = 100
THREADED_COST = 2.4e7  # It repays waking a thread.
_WAKING_COST = 4e6


def buffer_rows(architecture: Architecture) -> int:
    """About how many numbers a pass holds for each sample."""
    return 1 + sum(architecture.input_sizes) + 3 * sum([layer.size for layer in architecture.layers])


def sample_cost(architecture: Architecture, products: int) -> int:
    """Of a pass that makes so many `products` with each weight."""
    neurons = sum([layer.size for layer in architecture.layers])
    return max(2 * products * architecture.weight_count + _NEURON_COST * neurons, 1)


def dealt(architecture: Architecture, samples: int, is_even: bool) -> list[list[slice]]:
    """Each lane's blocks.

    The caller takes the first lane while other threads are waking. Unless `is_even`, that lane is longer by as much of
    a gradient pass as fits in the meantime, so that the caller also ends last and need not be woken in its turn.
    """
    cost = sample_cost(architecture, 3)
    blocks = -(-samples // max(_BLOCK_ELEMENTS // buffer_rows(architecture), _LEAST_BLOCK))
    if blocks == 1 and samples * cost > THREADED_COST and samples >= 2 * _LEAST_HALF:
        blocks = 2
    lanes = min(1 << (blocks - 1).bit_length(), _MOST_LANES)
    blocks = -(-blocks // lanes) * lanes
    extra = 0 if is_even or blocks < 2 else aligned_step(min(int(_WAKING_COST / cost), samples // 6), 1)
    runs = [slice(run.start and run.start + extra, run.stop + extra) for run in aligned_slices(samples - extra, blocks)]
    return [runs[lane] for lane in even_slices(len(runs), lanes)]
