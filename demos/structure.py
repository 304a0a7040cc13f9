"""How a network's structure bears on approximation, after Luo, Du and Cui.

The paper's targets are lost. We use 1 + sin(i*pi*x/4), which is harder as i grows and is 1 at x = 0, and ten seeds.
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from tabulate import tabulate

from nntoolbox import *

P = np.linspace(-2, 2, 41)
difficulties = [1, 2, 4, 8]
seeds = range(1, 11)


def trial(hidden, T, seed):
    rng(seed)
    before = newff(minmax(P), [*hidden, 1], ["tansig"] * len(hidden) + ["purelin"], "trainlm")
    before.trainParam.epochs = 8000
    before.trainParam.goal = 0.01
    before.trainParam.show = np.nan  # The paper has 25, which would print hundreds of logs here.
    return before, train(before, P, T)


rows = []
plt.figure(figsize=(13, 6), layout="constrained")
for column, i in enumerate(difficulties):
    T = 1 + np.sin(i * np.pi * P / 4)
    for row, hidden in enumerate([[3], [2, 1]]):
        trials = [trial(hidden, T, seed) for seed in seeds]
        errors = np.array([mse(T - sim(net, P)) for before, net in trials])
        y0 = [sim(net, 0).item() for before, net in trials]
        rows.append([i, hidden, np.median(y0), np.median(errors), errors.max(), int(sum(errors <= 0.01))])
        [before, net] = trials[0]
        plt.subplot(2, 4, 4 * row + column + 1)
        plt.plot(P, T, "k+", P, sim(before, P), ":", P, sim(net, P), "-")
        plt.title(f"i = {i}, hidden {hidden}")
plt.figlegend(["Target", "Before training", "After training"], loc="outside lower center", ncols=3)
Path("figures").mkdir(exist_ok=True)
plt.savefig("figures/structure.png")
print(tabulate(rows, ["i", "hidden", "median y(0)", "median MSE", "worst MSE", "met the goal, of 10"], floatfmt=".4f"))

rows = []
for size in [1, 2, 3, 4, 6, 9, 15, 30]:
    x = np.linspace(-2, 2, 401)
    rows.append([size])
    for i in difficulties:
        nets = [trial([size], 1 + np.sin(i * np.pi * P / 4), seed)[1] for seed in seeds]
        rows[-1].append(np.median([mse(1 + np.sin(i * np.pi * x / 4) - sim(net, x)) for net in nets]))
print("\nMedian MSE on a grid ten times finer than the samples, with one hidden layer")
print(tabulate(rows, ["hidden", *(f"i = {i}" for i in difficulties)], floatfmt=".4f"))
