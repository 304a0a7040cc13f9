"""Four ways to choose the hidden size: rules of thumb, a sweep, growing and pruning. After a thesis on BP networks.

The surface and its noise, whose RMSE of 0.05 no net can beat, are our choices.
"""

from pathlib import Path

import numpy as np

from nntoolbox import *
from nntoolbox.tuning import grow, prune, rules_of_thumb, sweep

rng(0)
P = 2 * rand(2, 200) - 1
T = np.sin(3 * P[0]) * np.cos(2 * P[1]) + 0.05 * randn(1, 200)

print(rules_of_thumb(2, 1))

net = fitnet()
net.trainParam.epochs = 100
result = sweep(net, P, T, hidden=[2, 3, 5, 8, 12, 20, 30], trainFcn=["trainlm", "trainscg"], folds=5, repeats=3)
print(f"\nFive-fold cross-validation\n{result}")
Path("figures").mkdir(exist_ok=True)
result.plot().savefig("figures/choosing_a_network.png")

net = newff(minmax(P), [1, 1], ["tansig", "purelin"], "trainlm")
[net, tr, table] = grow(net, P, T, 0.003)
print(f"\nGrowing until the MSE is 0.003\n{table}")

net = newff(minmax(P), [20, 1], ["tansig", "purelin"], "trainlm")
net.trainParam = {"goal": 0.003, "show": np.nan}
[net, table] = prune(train(net, P, T), P, T)
print(f"\nPruning 20 neurons, with no retraining, while the MSE stays within 0.003\n{table}")

net = fitnet(8, "traingd")
print(f"\nLearning rates\n{sweep(net, P, T, lr=[0.001, 0.003, 0.01, 0.03, 0.1, 0.3], holdout=0.25)}")
