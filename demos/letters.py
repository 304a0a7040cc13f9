"""Recognising noisy letters, also with neurons knocked out. After a thesis, which claims fault tolerance.

The sizes, the noise and the trainer are our choices.
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from tabulate import tabulate

from nntoolbox import *
from nntoolbox.tuning import remove_neurons, score

[alphabet, targets] = prprob()
X = np.tile(alphabet, 20)
T = np.tile(targets, 20)


def trained(hidden, noise):
    net = patternnet(hidden)
    net.divideFcn = ""
    net.trainParam.epochs = 200
    return train(net, X + noise * randn(X.shape), T)


def per_cent_wrong(net, noise):
    return 100 * (1 - score(T, net(X + noise * randn(X.shape)), "accuracy"))


rng(0)
clean, noisy, wide = trained(25, 0), trained(25, 0.3), trained(100, 0.3)
levels = np.linspace(0, 0.5, 6)
by_noise = np.array([[per_cent_wrong(net, noise) for net in (clean, noisy)] for noise in levels])
names = ["trained on clean letters", "trained on noisy letters"]
print("Per cent wrong on fresh noise, with 25 hidden neurons")
print(tabulate(by_noise, ["noise", *names], floatfmt=".1f", showindex=list(levels)))

shares = [0, 4, 8, 20, 40, 60]
by_damage = np.zeros((len(shares), 2))
for row, share in enumerate(shares):
    for column, net in enumerate([noisy, wide]):
        size = net.layers[1].size
        damaged = [remove_neurons(net, randperm(size, size * share // 100)) for trial in range(20)]
        by_damage[row, column] = np.mean([per_cent_wrong(each, 0.2) for each in damaged])
print("\nPer cent wrong at noise 0.2, over 20 random knock-outs")
print(tabulate(by_damage, ["% knocked out", "25 neurons", "100 neurons"], floatfmt=".1f", showindex=shares))

figure, (left, middle, right) = plt.subplots(1, 3, figsize=(13, 4), layout="tight")
sheet = [alphabet[:, :5] + noise * randn(35, 5) for noise in (0, 0.2, 0.5)]
left.imshow(
    np.block([[np.pad(letter.reshape(7, 5), 1) for letter in row.T] for row in sheet]), "gray_r", vmin=0, vmax=1
)
left.set(title="Noise 0, 0.2 and 0.5", xticks=[], yticks=[])
middle.plot(levels, by_noise, "o-", label=names)
middle.set(xlabel="Noise", ylabel="Per cent wrong")
middle.legend()
right.plot(shares, by_damage, "o-", label=["25 neurons", "100 neurons"])
right.set(xlabel="Per cent of neurons knocked out", ylabel="Per cent wrong")
right.legend()
Path("figures").mkdir(exist_ok=True)
figure.savefig("figures/letters.png")
