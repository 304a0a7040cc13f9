"""Threads and long loops: each call gets its own result, and leaves nothing behind."""

import gc
import pickle
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from threadpoolctl import threadpool_info, threadpool_limits

import nntoolbox as nn
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.runtime.advice import advise

X = np.linspace(-1, 1, 60)[None]
T = np.sin(4 * X)


@pytest.fixture
def in_threads():
    """`map`, with threads that start together and change places as often as Python allows."""

    def run(job, items):
        barrier = threading.Barrier(len(items))
        with ThreadPoolExecutor(len(items)) as pool:
            return list(pool.map(lambda item: (barrier.wait(), job(item))[1], items))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield run
    sys.setswitchinterval(interval)


def quick(net):
    net.trainParam.epochs, net.trainParam.showWindow = 8, False
    return net


def test_a_thread_has_its_own_seed_and_era(in_threads):
    def job(case):
        with nn.emulate(case[0]):
            case[1]()
            return nn.getwb(nn.train(quick(nn.newff(X, T, 4)), X, T))

    cases = [
        ("R13", lambda: None),
        ("R2009a", lambda: nn.rand("state", 3)),
        ("R2024b", lambda: nn.rng(1)),
        ("R2024b", lambda: nn.rng(2)),
    ]
    assert_array_equal(in_threads(job, cases), list(map(job, cases)))


def test_seeding_a_thread_leaves_the_process_alone(in_threads):
    in_threads(lambda seed: seed(), [lambda: nn.rng(5), lambda: nn.rand("seed", 1), lambda: nn.emulate("R13")])
    assert (round(nn.rand(), 4), nn.fitnet().era.release) == (0.8147, "R2024b")


def test_unseeded_threads_draw_different_numbers(in_threads):
    assert len(set(in_threads(lambda _: nn.rand(), range(8)))) == 8


@pytest.mark.parametrize("make", [nn.fitnet, nn.layrecnet, nn.linearlayer])
def test_one_shared_net(make, in_threads):
    x, t = nn.con2seq(X), nn.con2seq(T)
    net = quick(nn.configure(make(), x, t))
    net.divideFcn = ""
    before = pickle.dumps(net)

    def job(scale):
        scaled = nn.gmultiply(x, scale)
        return np.append(nn.getwb(nn.train(net, scaled, t)), nn.cell2mat(net(scaled)))

    scales = [0.1, 0.2, 0.3, 0.4]
    assert_array_equal(in_threads(job, scales), list(map(job, scales)))
    assert pickle.dumps(net) == before


def test_blas_is_limited_and_freed_from_any_thread(in_threads):
    def counts():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    def limited(_):
        with single_threaded_blas:
            return counts()

    single_threaded_blas.adopt_new_libraries()
    with threadpool_limits(2):
        assert [limited(0), *in_threads(limited, range(3)), counts()] == [{1}] * 4 + [{2}]


def test_overlapping_calls_leave_each_thread_its_own_blas_threads():
    """The main thread is the first in and the first out, which with MKL's limit for each thread is the hard order."""

    def counts():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    single_threaded_blas.adopt_new_libraries()
    with threadpool_limits(2), ThreadPoolExecutor(1) as other:
        before = other.submit(counts).result()
        with single_threaded_blas:
            other.submit(single_threaded_blas.__enter__).result()
        during = other.submit(counts).result()
        other.submit(single_threaded_blas.__exit__).result()
        assert (during, counts(), other.submit(counts).result()) == ({1}, {2}, before)


def test_large_problems_in_threads():
    x = nn.rand(10, 20_000)
    net = quick(nn.newff(nn.minmax(x), [20, 10], [], "traingd"))
    with threadpool_limits(2), ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda _: nn.getwb(nn.train(net, x, x)), range(2)))
    assert_array_equal(results, [nn.getwb(nn.train(net, x, x))] * 2)


def test_loading_swallows_no_other_threads_warning(in_threads, tmp_path):
    nn.save(tmp_path / "z.mat", z=np.array([[1j]]))

    def job(number):
        for repeat in range(30):
            assert nn.load(tmp_path / "z.mat").z == 1j
            advise(f"{number} {repeat}")

    with warnings.catch_warnings(record=True, action="always") as caught:
        in_threads(job, range(3))
    assert len(caught) == 90


@pytest.mark.parametrize(("allowed", "samples", "used"), [(2, 10, 1), (2, 50_000, 2), (1, 50_000, 1)])
def test_show_resources_says_what_ran(allowed, samples, used, capsys):
    x = nn.rand(10, samples)
    net = quick(nn.newff(nn.minmax(x), [20, 10], [], "traingd"))
    with threadpool_limits(allowed):
        nn.sim(net, x, "showResources", "yes")
        nn.train(net, x, x, showResources="yes")
    assert capsys.readouterr().out.count(f"CPU, {used} thread(s)") == 2


def test_a_loop_of_nets_leaks_nothing():
    def blocks_after(nets):
        for number in range(nets):
            net = nn.newff(X, T + number, 2)
            net.trainParam.epochs = 0
            nn.train(net, X, T, nargout=2)[0](X)
        gc.collect()
        # CPython keeps the names of up to 4,096 recent attribute look-ups.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        return sys.getallocatedblocks()

    warm = blocks_after(100)
    assert blocks_after(1000) - warm < 100


def test_masks_cost_nothing_until_they_are_read():
    x = nn.rand(200, 1000)
    [_, tr] = nn.train(quick(nn.fitnet(1, "traingd")), x[:1], x)
    assert len(pickle.dumps(tr.copy())) < x.nbytes / 10
    assert_array_equal(np.flatnonzero(pickle.loads(pickle.dumps(tr)).valMask[1][-1] == 1) + 1, tr.valInd)
    tr.valMask[1] = 5
    assert tr.copy().valMask[1] == 5


@pytest.mark.parametrize("trainer", ["trainscg", "trainlm"])
@pytest.mark.parametrize(("sizes", "samples"), [((8, 30, 1), 1500), ((20, 9, 7, 20), 5001), ((250, 90, 2), 200)])
def test_the_number_of_threads_changes_no_bit(trainer, sizes, samples):
    x, t = nn.rand(sizes[0], samples), nn.rand(sizes[-1], samples)
    net = nn.newff(nn.minmax(x), sizes[1:], [], trainer)
    net.trainParam = {"epochs": 2, "show": np.nan}
    results = []
    for threads in (1, 2, 3):
        with threadpool_limits(threads):
            results.append(nn.getwb(nn.train(net, x, t)))
    np.testing.assert_array_equal(results[1:], [results[0]] * 2)


@pytest.mark.parametrize("trainer", ["trainlm", "trainbr"])
@pytest.mark.parametrize(
    ("sizes", "samples"),
    [((8, 30, 1), 400), ((20, 10, 20), 100), ((100, 5, 2), 100)],
    ids=["dense", "bordered", "dual"],
)
@pytest.mark.parametrize("mu_max", [1e10, 0.02])
def test_solving_ahead_changes_no_step(trainer, sizes, samples, mu_max):
    x, t = nn.rand(sizes[0], samples), nn.rand(sizes[-1], samples)
    net = nn.newff(nn.minmax(x), sizes[1:], ["tansig", "purelin"], trainer)
    net.trainParam = {"epochs": 4, "show": np.nan, "mu": 1e-9, "mu_max": mu_max}
    results = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            [trained, tr] = nn.train(net, x, t)
        results.append(np.append(nn.getwb(trained), tr.mu))
    assert tr.mu.max() > 1e-8  # Some steps failed.
    assert_array_equal(*results)


def test_lapack_loads_without_the_rest_of_scipy_and_leaves_it_whole():
    program = """
import sys, threading
from nntoolbox.engine import linalg
import numpy as np
found = []
threads = [threading.Thread(target=lambda: found.append(linalg.solve(4 * np.eye(2), np.ones(2))[0])) for _ in range(4)]
[each.start() for each in threads], [each.join() for each in threads]
assert found == [0.25] * 4 and "scipy.linalg" not in sys.modules
import scipy.linalg.cython_lapack
assert "dposv" in scipy.linalg.cython_lapack.__pyx_capi__ and scipy.linalg.expm([[0.0]]) == 1
"""
    subprocess.run([sys.executable, "-W", "error", "-c", program], check=True)
