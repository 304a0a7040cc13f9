"""Classifying Fisher's iris flowers, after a thesis on BP networks. The sizes and the split are our choices."""

from pathlib import Path

import numpy as np

from nntoolbox import *
from nntoolbox.tuning import best_of, rules_of_thumb, sweep

[x, t] = iris_dataset()
rng(0)
order = ix(randperm(150))
seen, test = order[:105], order[105:]  # The test flowers have no part in choosing or training the net.

print(rules_of_thumb(4, 3))
result = sweep(patternnet(), x[:, seen], t[:, seen], hidden=[1, 2, 3, 4, 6, 9, 13], repeats=5)
print(f"\n{result}")

net = result.net
net.divideParam.testRatio = 0
net = best_of(net, x[:, seen], t[:, seen], starts=10)
y = net(x[:, test])
print(f"\nRight on the test flowers: {np.sum(vec2ind(y) == vec2ind(t[:, test]))} of {len(test)}")

Path("figures").mkdir(exist_ok=True)
plotconfusion(t[:, test], y, "Test").savefig("figures/iris.png")
