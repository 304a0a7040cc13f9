"""Each training function under its own name, to call directly or to assign to `net.trainFcn`."""

from collections.abc import Callable
from typing import Any

from nntoolbox.toolbox.catalog.trainers import train_defaults
from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.net.network import as_network
from nntoolbox.toolbox.session import current_session
from nntoolbox.toolbox.training.train import train
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = [
    "trainangle", "trainanneal", "trainb", "trainbfg", "trainbold", "trainbr", "trainbu", "trainbuwb", "trainc",
    "traincgb", "traincgf", "traincgp", "traindbd", "traindecay", "traingd", "traingda", "traingdm", "traingdx",
    "trainoss", "trainr", "trainrp", "trainru", "trains", "trainscg", "trainwb", "trainwb1",
]  # fmt: skip


def named_trainer(name: str, summary: str) -> Callable[..., Any]:
    def trainer(
        net: Any, X: Any = None, T: Any = None, *more: Any, nargout: int = 1, **options: Any
    ) -> tuple[Any, ...]:
        if isinstance(net, str):
            as_choice(net, f"the request to {name}", ("pdefaults", "defaultParam"))
            return (Struct(train_defaults(name, current_session().era or LATEST)),)
        net = as_network(net, name).copy()
        if net.trainFcn != name:
            net.trainFcn = name
        outputs: tuple[Any, ...] = train(net, X, T, *more, nargout=max(nargout, 2), **options)
        return outputs

    doc = f"""[net, tr] = {name}(net, X, T): {summary}

    Usually chosen with `net.trainFcn = '{name}'`. {name}('pdefaults') gives its parameters.

    >>> {name}("pdefaults").show
    25
    """
    return builtin(named(trainer, name, doc), outputs="several")


traingd = named_trainer("traingd", "gradient descent.")
traingdm = named_trainer("traingdm", "gradient descent with momentum.")
traingda = named_trainer("traingda", "gradient descent with an adaptive learning rate.")
traingdx = named_trainer("traingdx", "gradient descent with momentum and an adaptive learning rate.")
trainrp = named_trainer("trainrp", "resilient backpropagation.")
traincgf = named_trainer("traincgf", "conjugate gradient with Fletcher-Reeves updates.")
traincgp = named_trainer("traincgp", "conjugate gradient with Polak-Ribière updates.")
traincgb = named_trainer("traincgb", "conjugate gradient with Powell-Beale restarts.")
trainscg = named_trainer("trainscg", "scaled conjugate gradient.")
trainbfg = named_trainer("trainbfg", "the BFGS quasi-Newton method.")
trainoss = named_trainer("trainoss", "the one-step secant method.")
trainlm = named_trainer("trainlm", "Levenberg-Marquardt.")
trainbr = named_trainer("trainbr", "Levenberg-Marquardt with Bayesian regularisation.")
trainb = named_trainer("trainb", "each weight's own rule, with the changes summed over the batch.")
trainc = named_trainer("trainc", "each weight's own rule, after every sample in turn.")
trainr = named_trainer("trainr", "each weight's own rule, after every sample in random order.")
trains = named_trainer("trains", "each weight's own rule, after every time step.")
trainbu = named_trainer("trainbu", "`trainb` without targets.")
trainru = named_trainer("trainru", "`trainr` without targets.")
trainwb = named_trainer("trainwb", "toolbox 3's name for `trainb`.")
trainwb1 = named_trainer("trainwb1", "toolbox 3's name for `trainr`.")
trainbuwb = named_trainer("trainbuwb", "toolbox 6's name for `trainbu`.")
traindecay = named_trainer("traindecay", "gradient descent with a rate that starts large and falls.")
trainbold = named_trainer("trainbold", "gradient descent with a rate that grows until the error jumps.")
trainangle = named_trainer("trainangle", "gradient descent with a rate set by the angle between gradients.")
traindbd = named_trainer("traindbd", "delta-bar-delta, with one rate for each weight.")
trainanneal = named_trainer("trainanneal", "momentum descent that heats up when it stalls, and cools again.")
