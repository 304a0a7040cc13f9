"""Function approximation with a BP network, after Li, Yu and Hou.

The step of 0.05 between samples, the layers' functions and trainlm are our choices.
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *


def f(x):
    return 5 + 2 * np.exp(1 - x) * np.cos(2 * np.pi * x)


P = np.linspace(-0.4, 3.6, 81)
T = f(P)

net = newff(minmax(P), [20, 1], ["tansig", "purelin"], "trainlm")
net.trainParam.goal = 0.01
net.trainParam.epochs = 50
[net, tr] = train(net, P, T)

x = np.linspace(-0.4, 3.6, 801)
y = sim(net, x)
print(f"MSE between the samples = {mse(f(x) - y):.4f}")

Path("figures").mkdir(exist_ok=True)
plotperf(tr, net.trainParam.goal).savefig("figures/function_approximation_error.png")
plt.figure()
plt.plot(P, T, "+", x, y, "-")
plt.legend(["Target", "Network"])
plt.xlabel("x")
plt.ylabel("y")
plt.savefig("figures/function_approximation.png")
