"""Networks with delays, against pyrenn."""

from contextlib import redirect_stdout
from functools import partial

import numpy as np

import nntoolbox as nn
from benchmarks.timing import Case, Units

# Our constructor for some number of hidden neurons, and pyrenn's delays for the same wiring.
NETS = {
    "closed-loop NARX": (partial(nn.narxnet, [1, 2], [1, 2], feedbackMode="closed"), {"dIn": [1, 2], "dOut": [1, 2]}),
    "layer-recurrent": (partial(nn.layrecnet, [1]), {"dIn": [0], "dIntern": [1]}),
    "time-delay": (partial(nn.timedelaynet, [1, 2]), {"dIn": [1, 2]}),
}


def plant(steps):
    """A nonlinear system's input and output."""
    u, y = np.random.default_rng(0).uniform(-1, 1, steps), np.zeros(steps)
    for t in range(2, steps):
        y[t] = 0.6 * y[t - 1] / (1 + y[t - 2] ** 2) + 0.5 * u[t - 1] ** 3
    return u, y


def ours(kind, hidden, steps, epochs):
    """Training, from the cells on; with no epochs, simulation."""
    X, T = map(nn.con2seq, plant(steps))
    nn.rng(0)
    net = nn.configure(NETS[kind][0](hidden), X, T)
    net.divideFcn, net.trainParam.epochs = "", epochs
    return lambda: Units(nn.train(net, X, T, nargout=2)[1].num_epochs) if epochs else net(X)


def theirs(kind, hidden, steps, epochs):
    import pyrenn

    u, y = plant(steps)
    np.random.seed(0)
    net = pyrenn.CreateNN([1, hidden, 1], **NETS[kind][1])

    def job():
        with redirect_stdout(None):
            pyrenn.train_LM(u, y, dict(net), k_max=epochs, E_stop=0)
        return Units(epochs)

    return job if epochs else partial(pyrenn.NNOut, u, net)


def cases():
    for kind, hidden, steps in [*((kind, 10, 500) for kind in NETS), ("closed-loop NARX", 4, 100)]:
        peers = {"pyrenn": partial(theirs, kind, hidden, steps, 3)}
        yield Case(
            f"{kind}, {hidden} neurons, {steps} steps, a trainlm epoch",
            partial(ours, kind, hidden, steps, 3),
            peers,
            goal_ratio=10,
        )
    for kind in NETS:
        peers = {"pyrenn": partial(theirs, kind, 10, 2000, 0)}
        yield Case(f"{kind}, sim of 2000 steps", partial(ours, kind, 10, 2000, 0), peers, goal_ratio=2)
    yield Case(
        "closed-loop NARX, 30 neurons, 20000 steps, a trainlm epoch", partial(ours, "closed-loop NARX", 30, 20000, 3)
    )
