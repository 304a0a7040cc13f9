"""Random draws, samples and partitions."""

import numpy as np
import pytest

from nntoolbox import matlab as numeric
from nntoolbox import rand, randn, rng
from nntoolbox.errors import InvalidValueError
from nntoolbox.porting import run_text
from nntoolbox.values.streams import Stream


@pytest.mark.parametrize(
    ("draw", "recipe"),
    [
        (lambda: numeric.normrnd(1, 2, 2, 3), lambda: 1 + 2 * randn(2, 3)),
        (lambda: numeric.unifrnd([1, 2], [3, 8]), lambda: [1, 2] + [2, 6] * rand(1, 2)),
        (lambda: numeric.unidrnd(6, 1, 4), lambda: np.ceil(6 * rand(1, 4))),
        (lambda: numeric.random("Normal", 0, 1, 3), lambda: randn(3)),
        (lambda: numeric.mvnrnd([1, 2], [[4, 0], [0, 9]], 3), lambda: randn(3, 2) * [2, 3] + [1, 2]),
        (lambda: numeric.exprnd(2, 1, 3), lambda: -2 * np.log(rand(1, 3))),
        (lambda: numeric.lognrnd(1, 2, 1, 3), lambda: np.exp(1 + 2 * randn(1, 3))),
        (lambda: numeric.wgn(2, 3, 20), lambda: 10 * randn(2, 3)),
        (lambda: numeric.wgn(2, 3, 4, "linear"), lambda: 2 * randn(2, 3)),
        (lambda: numeric.awgn([2, -2], 20, "measured"), lambda: [2, -2] + 0.2 * randn(1, 2)),
        (lambda: numeric.randsrc(2, 3), lambda: np.sign(rand(2, 3) - 0.5)),
        (lambda: numeric.datasample([10, 20, 30], 4), lambda: 10 * np.ceil(3 * rand(1, 4))),
    ],
)
def test_draws_come_from_the_shared_stream(draw, recipe):
    drawn = draw()
    rng(0)
    np.testing.assert_allclose(drawn, recipe(), strict=True)


def test_a_stream_object_seeds_rand():
    variables = run_text("RandStream.setGlobalStream(RandStream('mt19937ar', 'Seed', 3)); a = rand; rng(3); b = rand;")
    assert variables.a == variables.b


def test_a_stream_object_is_drawn_from_alone():
    draws = "[rand({0}1, 2), randn({0}1), randi({0}9, 1, 2), randperm({0}5, 2)]"
    own = f"rng(0); s = RandStream('mt19937ar', 'Seed', 3.5); a = {draws.format('s, ')}; first = rand;"
    variables = run_text(f"{own} rng(3); b = {draws.format('')};")
    np.testing.assert_array_equal(variables.a, variables.b)
    assert variables.first == pytest.approx(0.8147, abs=1e-4)


def test_samples_respect_weights_and_replacement():
    assert sorted(numeric.randsample(6, 6).ravel()) == [1, 2, 3, 4, 5, 6]
    assert np.mean(numeric.randsample([0, 1, 7], 4000, True, [1, 3, 0])) == pytest.approx(0.75, abs=0.03)
    assert np.mean(numeric.poissrnd(3, 1, 4000)) == pytest.approx(3, abs=0.1)


def test_partitions_are_stratified():
    variables = run_text("""
        g = [ones(20, 1); 2 * ones(10, 1)];
        folds = crosstab(crossvalind('Kfold', g, 5), g);
        c = cvpartition(g, 'HoldOut', 0.3); held = histc(g(test(c)), 1:2); rest = sum(c.training);
        mask = c.test; same = isequal(mask, c.test(1), test(c)) && isscalar(mask(2)) && numel(g(~c.test)) == 21;
        k = cvpartition(30, 'KFold', 3); times = k.test(1) + k.test(2) + ~training(k, 3);
    """)
    assert variables.folds.tolist() == [[4, 2]] * 5
    assert (variables.held.tolist(), variables.rest) == ([[6], [3]], 21)
    assert variables.same
    assert (variables.times == 1).all()


@pytest.mark.parametrize(
    ("name", "parameters", "mean", "variance"),
    [
        ("betarnd", (2, 3), 0.4, 0.04),
        ("binornd", (10, 0.3), 3, 2.1),
        ("chi2rnd", (4,), 4, 8),
        ("frnd", (10, 30), 30 / 28, 0.3356),
        ("gamrnd", (2, 3), 6, 18),
        ("geornd", (0.25,), 3, 12),
        ("raylrnd", (2,), 2.5066, 1.7168),
        ("trnd", (12,), 0, 1.2),
        ("wblrnd", (2, 1), 2, 4),
    ],
)
def test_draws_have_their_distributions_moments(name, parameters, mean, variance):
    draws = getattr(numeric, name)(*parameters, 1, 5000)
    assert draws.mean() == pytest.approx(mean, abs=4 * (variance / 5000) ** 0.5)
    assert draws.var() == pytest.approx(variance, rel=0.15)


def test_crossvalind_gives_the_folds_that_r2010b_printed():
    rand(1, 800)
    assert numeric.crossvalind("Kfold", 12, 4).ravel().tolist() == [4, 2, 2, 1, 3, 2, 1, 4, 1, 3, 3, 4]
    after = rand()
    rng(0)
    assert after == rand(1, 817)[0, -1]


def test_a_new_partition_has_the_same_sizes():
    first = numeric.cvpartition(40, HoldOut=0.25)
    second = numeric.repartition(first)
    assert (first.TestSize, second.TestSize) == (10, 10)
    assert (numeric.test(first) != numeric.test(second)).any()


@pytest.mark.parametrize("seeding", ["rng(4)", "rand('state', 4); randn('seed', 2)", "rand('seed', 4)"])
def test_states_streams_and_partitions_survive_saving(seeding, tmp_path):
    found = run_text(f"""
        {seeding}; c = cvpartition(9, 'KFold', 3); randn(1, 3); state = rng; own = RandStream('mt19937ar', Seed=5);
        rand(own); save('{tmp_path / "s.mat"}', 'c', 'state', 'own'); a = [rand(1, 40), randn(1, 2), rand(own)];
        s = load('{tmp_path / "s.mat"}'); rng(s.state); b = [rand(1, 40), randn(1, 2), rand(s.own)];
        same = isequal(test(c, 2), test(s.c, 2));
    """)
    np.testing.assert_array_equal(found.a, found.b)
    assert found.same


def test_a_damaged_state_is_refused():
    fields = Stream().saved_fields()
    fields["uniform_state"][0, -1] = 1e6
    with pytest.raises(InvalidValueError, match="damaged"):
        Stream.from_saved_fields(fields)


def test_the_global_streams_state_can_be_put_back():
    found = run_text("s = RandStream.getGlobalStream(); was = s.State; a = rand; s.State = was; b = rand;")
    assert found.a == found.b


def test_a_stream_is_reset_to_its_seed():
    stream = numeric.RandStream(Seed=3)
    first = rand(stream)
    stream.reset()
    assert rand(stream) == first
