"""Each fast forward pass against the plain one, on networks wired at random."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox.engine.architecture import Architecture, Layer, Link
from nntoolbox.engine.connections import DOT_PRODUCT, SUM
from nntoolbox.engine.dynamics.sequences import Sequences
from nntoolbox.engine.dynamics.trajectory import Trajectory
from nntoolbox.engine.forward import forward
from nntoolbox.engine.losses import SQUARED
from nntoolbox.engine.passes import Pass
from nntoolbox.engine.rules.learner import Learner
from nntoolbox.engine.rules.presentations import lesson_of
from nntoolbox.engine.simulator import Simulator
from nntoolbox.engine.transfers import LINEAR, TANH
from nntoolbox.toolbox.catalog.layers import NET_INPUTS, TRANSFERS, WEIGHT_FUNCTIONS

INPUT_SIZES = (2, 3)
# A filter does not fit every pair of sizes, so it has tests of its own.
MATRIX_FUNCTIONS = {name: each for name, each in WEIGHT_FUNCTIONS.items() if not each.filter_length}
SEEDS = range(40)


def random_network(rng, *, has_delays, is_affine):
    def any_of(table):
        return table[rng.choice(list(table))]

    def link(from_input, source, size, least_delay):
        delays = rng.choice(range(least_delay, 4), rng.integers(1, 3), replace=False) if has_delays else [0]
        function = DOT_PRODUCT if is_affine else any_of(MATRIX_FUNCTIONS)
        return Link(from_input, source, size * len(delays), tuple(sorted(map(int, delays))), function)

    sizes = rng.integers(1, 5, rng.integers(1, 5)).tolist()
    layers = []
    for number, size in enumerate(sizes):
        links = [link(True, at, rows, 0) for at, rows in enumerate(INPUT_SIZES) if at == number or rng.random() < 0.4]
        for source, rows in enumerate(sizes if has_delays else sizes[:number]):
            if source == number - 1 or rng.random() < 0.4:
                links.append(link(False, source, rows, int(source >= number)))
        net_input = SUM if is_affine else any_of(NET_INPUTS)
        layers.append(Layer(size, any_of(TRANSFERS), bool(rng.random() < 0.7), tuple(links), net_input))
    architecture = Architecture(INPUT_SIZES, tuple(layers), (len(layers) - 1,))
    return architecture, rng.normal(size=architecture.weight_count)


def random_sequences(rng, architecture, steps, samples):
    def past(from_input, source):
        links = [link for layer in architecture.layers for link in layer.links if link[:2] == (from_input, source)]
        return max((link.delays[-1] for link in links), default=0)

    inputs = [rng.random((size, (past(True, at) + steps) * samples)) for at, size in enumerate(INPUT_SIZES)]
    states = [rng.random((layer.size, past(False, at) * samples)) for at, layer in enumerate(architecture.layers)]
    return Sequences(inputs, states, steps, samples)


@np.errstate(all="ignore")
def plain_output(architecture, weights, data):
    inputs, states = (
        [[each[:, at : at + data.samples] for at in range(0, each.shape[1], data.samples)] for each in signals]
        for signals in (data.inputs, data.states)
    )
    return np.hstack(forward(architecture, weights, inputs, states, data.steps, data.samples)[-1])


def test_the_plain_pass_on_a_net_worked_by_hand():
    """a1(t) = tanh(1 + 2 p(t) + 3 a2(t - 1)) and a2(t) = 4 a1(t)."""
    first = Layer(1, TANH, True, (Link(True, 0, 1), Link(False, 1, 1, (1,))))
    architecture = Architecture((1,), (first, Layer(1, LINEAR, False, (Link(False, 0, 1),))), (1,))
    data = Sequences([np.array([[-1.0, 5.0]])], [np.empty((1, 0)), np.array([[0.1]])], 2, 1)
    start = 4 * np.tanh(1 - 2 + 0.3)
    assert_allclose(plain_output(architecture, np.arange(1.0, 5), data), [[start, 4 * np.tanh(11 + 3 * start)]])


@pytest.mark.parametrize("seed", SEEDS)
def test_simulator(seed):
    rng = np.random.default_rng(seed)
    architecture, weights = random_network(rng, has_delays=False, is_affine=seed % 2)
    data = random_sequences(rng, architecture, 1, 30_000 if seed < 4 else rng.choice([1, 7, 300]))
    [output] = Simulator(architecture, weights, [[], []], [[]]).outputs(data.inputs, data.samples)
    assert_allclose(output, plain_output(architecture, weights, data), rtol=1e-7, atol=1e-10)


@pytest.mark.parametrize("seed", SEEDS)
def test_training_pass(seed):
    rng = np.random.default_rng(seed)
    architecture, weights = random_network(rng, has_delays=False, is_affine=True)
    data = random_sequences(rng, architecture, 1, rng.choice([1, 7, 300]))
    block = Pass(architecture, architecture.matrices(weights), data.samples)
    with np.errstate(all="ignore"):
        block.forward(np.vstack([np.ones(data.samples), *data.inputs]))
    assert_allclose(block.output, plain_output(architecture, weights, data), rtol=1e-7, atol=1e-10)


@pytest.mark.parametrize("seed", SEEDS)
def test_trajectory_and_learner(seed):
    rng = np.random.default_rng(seed)
    architecture, weights = random_network(rng, has_delays=seed % 4, is_affine=seed % 3)
    data = random_sequences(rng, architecture, rng.choice([1, 2, 6]), rng.choice([1, 3]))
    expected = plain_output(architecture, weights, data)
    assert_allclose(Trajectory(architecture, weights, data).output(-1), expected, rtol=1e-7, atol=1e-10)
    no_rules = [[None] * (layer.has_bias + len(layer.links)) for layer in architecture.layers]
    learner = Learner(architecture, weights, no_rules, {}, SQUARED, True, None)
    with np.errstate(all="ignore"):
        assert_allclose(learner.outputs(lesson_of(architecture, data, []))[0], expected, rtol=1e-7, atol=1e-10)
