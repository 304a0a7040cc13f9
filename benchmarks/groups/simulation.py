"""`sim`, and the fixed costs that a genetic algorithm pays thousands of times."""

import os
import subprocess
import sys
from functools import partial

import numpy as np

import nntoolbox as nn
from benchmarks import peers
from benchmarks.problems import label, our_net, regression
from benchmarks.timing import Case, Seconds, Units

RIVALS = {"JAX": peers.jax_simulation, "PyTorch": peers.torch_simulation, "scikit-learn": peers.sklearn_simulation}


def repeated(prepare, times):
    job = prepare()

    def repeat():
        for _ in range(times):
            job()
        return Units(times)

    return repeat


def simulation(sizes, samples):
    x, _ = regression(sizes, samples)
    return partial(nn.sim, our_net(sizes, x, "traingd"), x)


def scaled_sample():
    x, t = regression((10, 20, 1), 50)
    return partial(nn.sim, nn.configure(nn.fitnet(20), x, t), x[:, :1].copy())


def set_and_simulate():
    x, t = regression((2, 5, 1), 100)
    net, genes = nn.newff(x, t, 5), np.linspace(-1, 1, 21)
    return lambda: nn.sim(nn.setwb(net, genes), x)


def genetic_step():
    x, t = regression((2, 5, 1), 100)
    genes = np.linspace(-1, 1, 21) ** 3

    def step():
        nn.rng(0)
        net = nn.newff(x, t, 5)
        net.trainParam.epochs = net.trainParam.max_fail = 20
        net.IW[1, 1], net.b[1], net.LW[2, 1], net.b[2] = genes[:10], genes[10:15], genes[15:20], genes[20:]
        return nn.sim(nn.train(net, x, t), x)

    return step


def import_time(module):
    code = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
    # An installed package has its bytecode compiled.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return lambda: Seconds(subprocess.check_output([sys.executable, "-c", code], env=environment))


def case(sizes, samples):
    return Case(
        f"sim {label(sizes, samples)}",
        partial(simulation, sizes, samples),
        {name: partial(rival, sizes, samples) for name, rival in RIVALS.items()},
        goal_ratio=2,
        flops=2 * peers.weight_count(sizes) * samples if samples > 1000 else None,
    )


def cases():
    for sizes, samples in [
        ((10, 20, 1), 1000),
        ((10, 20, 1), 1_000_000),
        ((64, 32, 64), 1000),
        ((64, 32, 64), 100_000),
    ]:
        yield case(sizes, samples)
    one = {"JAX": partial(repeated, partial(peers.jax_simulation, (10, 20, 1), 1), 100)}
    yield Case("sim, one sample", partial(repeated, partial(simulation, (10, 20, 1), 1), 100), one, goal_seconds=15e-6)
    yield Case("sim, one sample, with scaling", partial(repeated, scaled_sample, 100), goal_seconds=15e-6)
    yield Case("setwb and sim, 2-5-1 × 100", partial(repeated, set_and_simulate, 100), goal_seconds=40e-6)
    yield Case("newff, set weights, 20 trainlm epochs, sim", genetic_step, goal_seconds=3e-3)
    yield Case("import", partial(import_time, "nntoolbox"), {"NumPy": partial(import_time, "numpy")}, goal_ratio=0.5)
