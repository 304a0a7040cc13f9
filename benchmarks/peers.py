"""The other libraries, each in float64, at its best settings, from the same data and initial weights."""

import contextlib
import io
import warnings
from itertools import pairwise

import numpy as np

import nntoolbox as nn
from benchmarks.problems import classification, our_net, regression
from benchmarks.timing import Units

_JACOBIAN_ELEMENTS = 1 << 25


def layers_of(net):
    """Each layer's weights and bias, for samples in rows."""
    weights = [net.IW[1, 1], *(net.LW[layer + 1, layer] for layer in range(1, net.numLayers))]
    return [(w.T.copy(), b.ravel().copy()) for w, b in zip(weights, net.b)]


def problem(sizes, samples):
    x, t = regression(sizes, samples)
    return x.T.copy(), t.T.copy(), layers_of(our_net(sizes, x, "traingd"))


def torch_model(layers):
    import torch

    modules = []
    for weights, bias in layers:
        linear = torch.nn.Linear(*weights.shape, dtype=torch.float64)
        linear.load_state_dict({"weight": torch.tensor(weights.T), "bias": torch.tensor(bias)})
        modules += [linear, torch.nn.Tanh()]
    return torch.nn.Sequential(*modules[:-1])


def torch_cascade(net):
    import torch

    class Cascade(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.layers = torch.nn.ModuleList()
            for layer in range(1, net.numLayers + 1):
                weights = np.hstack([net.IW[layer, 1], *(net.LW[layer, each] for each in range(1, layer))])
                self.layers.append(torch_model([(weights.T, net.b[layer].ravel())]))

        def forward(self, x):
            for layer in self.layers[:-1]:
                x = torch.cat([x, torch.tanh(layer(x))], dim=-1)
            return self.layers[-1](x)

    return Cascade()


def torch_levenberg(sizes, samples, epochs, constructor=nn.newff):
    import torch
    import torch_levenberg_marquardt as tlm

    x, t, layers = problem(sizes, samples)
    net = our_net(sizes, x.T, "trainlm", constructor)
    x, t = torch.tensor(x), torch.tensor(t)
    per_batch = max(_JACOBIAN_ELEMENTS // (net.numWeightElements * sizes[-1]), 1)

    def job():
        module = tlm.training.LevenbergMarquardtModule(
            torch_model(layers) if constructor is nn.newff else torch_cascade(net),
            tlm.loss.MSELoss(),
            solve_method="cholesky",
            max_batch_size=per_batch if per_batch < samples else None,
        )
        for _ in range(epochs):
            module.training_step(x, t)
        return Units(epochs)

    return job


def pyrenn_levenberg(sizes, samples, epochs):
    import pyrenn

    x, t = regression(sizes, samples)

    def job():
        np.random.seed(0)
        with contextlib.redirect_stdout(io.StringIO()):
            pyrenn.train_LM(x, t, pyrenn.CreateNN(list(sizes)), k_max=epochs, E_stop=0)
        return Units(epochs)

    return job


def _jax():
    import jax

    jax.config.update("jax_enable_x64", True)

    def forward(layers, x):
        for weights, bias in layers[:-1]:
            x = jax.numpy.tanh(x @ weights + bias)
        return x @ layers[-1][0] + layers[-1][1]

    return jax, forward


def jax_descent(sizes, samples, epochs):
    """One jitted step an epoch, whose error is read, as any trainer with a goal must."""
    jax, forward = _jax()
    x, t, start = jax.device_put(problem(sizes, samples))

    @jax.jit
    def step(layers, x, t):
        value, gradient = jax.value_and_grad(lambda layers: ((forward(layers, x) - t) ** 2).mean())(layers)
        return jax.tree.map(lambda w, g: w - 0.01 * g, layers, gradient), value

    def job():
        layers = start
        for _ in range(epochs):
            layers, value = step(layers, x, t)
            float(value)
        return Units(epochs)

    return job


def jax_classifying(sizes, samples, epochs):
    """As `jax_descent`, with cross-entropy on 70% of the samples. The rest are scored in the same step, in two sets."""
    jax, forward = _jax()
    cuts = [int(0.7 * samples), int(0.85 * samples)]
    sets = list(zip(*(np.split(each.T.copy(), cuts) for each in classification(sizes, samples))))
    sets, start = jax.device_put((sets, problem(sizes, samples)[2]))

    def loss(layers, x, t):
        return -(t * jax.nn.log_softmax(forward(layers, x))).mean()

    @jax.jit
    def step(layers, sets):
        value, gradient = jax.value_and_grad(loss)(layers, *sets[0])
        values = jax.numpy.stack([value, *(loss(layers, *each) for each in sets[1:])])
        return jax.tree.map(lambda w, g: w - 0.01 * g, layers, gradient), values

    def job():
        layers = start
        for _ in range(epochs):
            layers, values = step(layers, sets)
            np.asarray(values)
        return Units(epochs)

    return job


def torch_descent(sizes, samples, epochs):
    import torch

    x, t, layers = problem(sizes, samples)
    x, t = torch.tensor(x), torch.tensor(t)

    def job():
        model = torch_model(layers)
        optimiser = torch.optim.SGD(model.parameters(), lr=0.01)
        for _ in range(epochs):
            optimiser.zero_grad()
            loss = torch.nn.functional.mse_loss(model(x), t)
            loss.backward()
            optimiser.step()
            loss.item()
        return Units(epochs)

    return job


def sklearn_model(sizes, x, t, **settings):
    from sklearn.neural_network import MLPRegressor

    with warnings.catch_warnings(action="ignore"):
        model = MLPRegressor(
            hidden_layer_sizes=sizes[1:-1], activation="tanh", alpha=0, tol=0, random_state=0, **settings
        )
        return model.fit(x, t.squeeze())


def sklearn_descent(sizes, samples, epochs):
    x, t, _ = problem(sizes, samples)
    settings = {"solver": "sgd", "momentum": 0, "batch_size": samples, "shuffle": False, "n_iter_no_change": epochs}
    return lambda: Units(sklearn_model(sizes, x, t, max_iter=epochs, **settings).n_iter_)


def jax_simulation(sizes, samples):
    """NumPy in and NumPy out, like the others."""
    jax, forward = _jax()
    x, _, layers = problem(sizes, samples)
    layers, compiled = jax.device_put(layers), jax.jit(forward)
    return lambda: np.asarray(compiled(layers, x))


def torch_simulation(sizes, samples):
    import torch

    x, _, layers = problem(sizes, samples)
    model = torch_model(layers)
    return torch.inference_mode()(lambda: model(torch.from_numpy(x)).numpy())


def sklearn_simulation(sizes, samples):
    x, t, _ = problem(sizes, samples)
    model = sklearn_model(sizes, *(np.tile(each[:50], (2, 1)) for each in (x, t)), max_iter=1)
    return lambda: model.predict(x)


def weight_count(sizes):
    return sum((inputs + 1) * neurons for inputs, neurons in pairwise(sizes))
