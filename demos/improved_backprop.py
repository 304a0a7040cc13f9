"""Wang's improvements to backpropagation, against traingd and traingdm, on XOR and 3-bit parity.

The nets, the goal and the limit of 2000 epochs are our choices. Every trainer has the same 50 starts and its
default parameters, except that the two baselines also run at a rate that suits these problems. traingdm stands in
for the paper's momentum update, whose equations are lost.
"""

from itertools import product
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from tabulate import tabulate

from nntoolbox import *
from nntoolbox.tuning import best_of

methods = [("traingd", None), ("traingdm", None), ("traingd", 0.3), ("traingdm", 1.0)]
methods += [(name, None) for name in ["traindecay", "trainbold", "trainangle", "traindbd", "trainanneal"]]

figure, panels = plt.subplots(2, 2, figsize=(12, 8), sharex=True, sharey=True, layout="constrained")
for (problem, bits), row in zip([("XOR", 2), ("Parity", 3)], panels):
    P = np.array(list(product([-1, 1], repeat=bits))).T
    T = (P > 0).sum(axis=0) % 2
    table = {}
    for initFcn, axes in zip(["initnw", "initsmall"], row):
        for trainFcn, lr in methods:
            net = newff(minmax(P), [bits, 1], ["tansig", "purelin"], trainFcn)
            net.layers[1].initFcn = net.layers[2].initFcn = initFcn
            net.trainParam = {"epochs": 2000, "goal": 0.001, "lr": lr or net.trainParam.lr}
            rng(0)
            [net, tr, starts] = best_of(net, P, T, starts=50)
            epochs = np.sort(starts.epochs[starts.perf <= 0.001])
            name = f"{trainFcn}, lr {lr}" if lr else trainFcn
            table.setdefault(name, [name]).extend([2 * len(epochs), np.median(epochs) if len(epochs) else None])
            solved = 2 * np.searchsorted(epochs, range(1, 2001), "right")
            axes.semilogx(range(1, 2001), solved, "--" if trainFcn.startswith("traingd") else "-", label=name)
        axes.set(title=f"{problem}, {initFcn}", xlabel="Epoch", ylabel="Per cent of starts solved")
    headers = [f"\n{problem}", "initnw:\n% solved", "median\nepochs", "initsmall:\n% solved", "median\nepochs"]
    print(tabulate(table.values(), headers, floatfmt=".0f", missingval="-"), end="\n\n")
panels[0, 0].legend()
Path("figures").mkdir(exist_ok=True)
figure.savefig("figures/improved_backprop.png")
