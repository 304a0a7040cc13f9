"""Work is charged for the memory that it will really use, against what the process may really have."""

import subprocess
import sys
import tracemalloc

import pytest

import nntoolbox as nn
from nntoolbox.engine.optimisers import levenberg
from nntoolbox.errors import TooLargeError
from nntoolbox.runtime import memory


def one_epoch(hidden, trainer):
    net = nn.feedforwardnet(hidden, trainer)
    net.trainParam.epochs, net.divideFcn = 1, ""
    return net


@pytest.mark.parametrize("variant", ["trainlm", "trainbr", "fixed bias", "rotated targets"])
def test_a_wide_net_on_few_samples_trains_in_little_memory(variant, monkeypatch):
    monkeypatch.setattr(memory, "MEMORY_LIMIT", 2**28)
    net = one_epoch(30, "trainbr" if variant == "trainbr" else "trainlm")
    if variant == "fixed bias":
        net.biases[1].learn = False
    elif variant == "rotated targets":
        net.output.processFcns = ["processpca"]
    tr = nn.train(net, nn.rand(4096, 50), nn.rand(10, 50), nargout=2)[1]
    assert tr.perf[1] != tr.perf[0]


@pytest.mark.parametrize("trainer", ["trainlm", "trainbr", "trainbfg"])
def test_a_square_matrix_that_cannot_fit_is_refused_before_the_log_starts(trainer, capsys):
    net = one_epoch(300, trainer)
    net.trainParam.showCommandLine = True
    with pytest.raises(TooLargeError, match=r"on 33,310 weights.* GB.*trainscg"):
        nn.train(net, nn.rand(100, 5000), nn.rand(10, 5000))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("trainer", ["trainlm", "trainbr"])
@pytest.mark.parametrize(
    ("inputs", "hidden", "outputs", "samples"),
    [(500, [10], 5, 150), (40, [20], 1, 1200), (20, [15, 20], 3, 500), (4, [8], 120, 40)],
    ids=["dual", "shallow", "deep", "bordered"],
)
def test_the_charge_is_near_what_is_used(trainer, inputs, hidden, outputs, samples, monkeypatch):
    x, t = nn.rand(inputs, samples), nn.rand(outputs, samples)
    net = one_epoch(hidden, trainer)
    nn.train(one_epoch(1, trainer), x[:1], t[:1])  # Loads SciPy.
    charges = []
    monkeypatch.setattr(levenberg, "require_memory", lambda elements, *_: charges.append(8 * elements))
    tracemalloc.start()
    try:
        nn.train(net, x, t)
        used = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 1 / 2 < charges[0] / used < 2


@pytest.mark.parametrize(
    ("membership", "files", "limits"),
    [
        ("0::/", {"memory.max": "5000\n"}, [5000]),
        ("0::/a/b", {"a/memory.max": "7000\n", "a/b/memory.max": "max\n"}, [7000]),
        ("5:cpu:/a\n4:memory:/docker/x", {"memory/memory.limit_in_bytes": "9000\n", "a/memory.max": "1"}, [9000]),
        ("4:memory:/job", {"memory/job/memory.limit_in_bytes": "3000\n"}, [3000]),
        ("", {}, []),
    ],
)
def test_a_containers_limit_is_found(membership, files, limits, tmp_path):
    for name, text in {"cgroup": membership, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(memory._container_limits(str(tmp_path / "cgroup"), str(tmp_path))) == limits


def test_the_computers_memory_is_found():
    assert 2**29 < memory._physical_memory() < 2**46


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_a_limit_on_the_address_space_counts():
    program = """
import resource
from nntoolbox.runtime.memory import require_memory
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
require_memory(2**28, "this", "")
"""
    failure = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert "would need 2.0 GB of memory, and the limit is 1.0 GB" in failure
