"""Do initial weights from a genetic algorithm or a swarm beat plain BP, or as many random restarts as cost the same?

The problem, Friedman's first with noise of 0.5, is our choice. Each net is scored on 2,000 fresh samples. Cost is
counted in forward passes over the training set, so that it does not depend on the computer. An argument sets the seeds.
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *
from nntoolbox.tuning import Table, best_of, evolve, score

SEEDS = int(sys.argv[1]) if len(sys.argv) > 1 else 30
POPULATION, GENERATIONS = 50, 100
PASSES_AN_EPOCH = {"trainlm": 40, "trainscg": 8}  # About what an epoch of this net takes, beside one member's score.


def samples(count):
    x = rand(5, count)
    return x, 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4] + 0.5 * randn(1, count)


rng(0)
fresh_x, fresh_t = samples(2000)
figure, panels = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
for panel, (trainer, passes) in zip(panels, PASSES_AN_EPOCH.items()):
    errors, starts = {"plain BP": [], "GA-BP": [], "PSO-BP": [], "best_of": []}, []
    for seed in range(1, SEEDS + 1):
        rng(seed)
        x, t = samples(200)
        net = fitnet(8, trainer)
        nets, epochs = [], []
        for method, options in ((train, {}), (evolve, {"method": "ga"}), (evolve, {"method": "pso"})):
            search = {"population": POPULATION, "generations": GENERATIONS} if options else {}
            [trained, tr] = method(net, x, t, **options, **search)
            nets.append(trained)
            epochs.append(tr.num_epochs)
        starts.append(1 + round(POPULATION * GENERATIONS / (passes * np.mean(epochs))))
        nets.append(best_of(net, x, t, starts=starts[-1]))
        for name, trained in zip(errors, nets):
            errors[name].append(score(fresh_t, trained(fresh_x)))

    rows = [
        {
            "method": name,
            "median": np.median(each),
            "worst": max(each),
            "beats_plain": np.less(each, errors["plain BP"]).sum(),
        }
        for name, each in errors.items()
    ]
    print(f"\n{trainer}: RMSE over {SEEDS} seeds; best_of has {np.mean(starts):.0f} starts\n{Table.from_rows(rows)}")
    panel.boxplot(list(errors.values()))
    panel.set_xticks(range(1, 5), list(errors))
    panel.set(title=trainer, ylabel="RMSE on fresh samples")

Path("figures").mkdir(exist_ok=True)
figure.savefig("figures/evolved_weights.png")
