"""Over-fitting and its two cures, early stopping and trainbr: 20 neurons on 41 noisy samples of a sine."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from tabulate import tabulate

from nntoolbox import *

P = np.linspace(-1, 1, 41)
x = np.linspace(-1, 1, 401)
truth = np.sin(2 * np.pi * x)
ways = {"No cure": ("trainlm", 0), "Early stopping": ("trainlm", 0.25), "trainbr": ("trainbr", 0)}

rows = []
plt.figure(figsize=(13, 4), layout="tight")
for column, (name, (trainFcn, valRatio)) in enumerate(ways.items(), 1):
    errors = []
    for seed in range(1, 21):
        rng(seed)
        T = np.sin(2 * np.pi * P) + 0.2 * randn(1, 41)
        net = fitnet(20, trainFcn)
        net.divideParam = {"trainRatio": 1 - valRatio, "valRatio": valRatio, "testRatio": 0}
        net = train(net, P, T)
        errors.append([mse(T - net(P)), mse(truth - net(x))])
        if seed == 1:
            plt.subplot(1, 3, column)
            plt.plot(P, T[0], "k+", x, truth, ":", x, net(x), "-")
            plt.ylim(-2, 2)
            plt.title(name)
    rows.append([name, *np.median(errors, axis=0)])
plt.legend(["Samples", "Truth", "Network"])
Path("figures").mkdir(exist_ok=True)
plt.savefig("figures/overfitting.png")

print("Median MSE over 20 seeds; the noise alone has 0.04")
print(tabulate(rows, ["", "against the samples", "against the truth"], floatfmt=".4f"))
