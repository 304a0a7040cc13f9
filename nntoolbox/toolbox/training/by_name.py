"""Each training function under its own name, to call directly or to assign to `net.trainFcn`."""

from collections.abc import Callable
from typing import Any

from nntoolbox.toolbox.catalog.function_table import LOOSE_MATRIX_FORMS
from nntoolbox.toolbox.catalog.trainers import TRAINERS, train_defaults
from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.session import current_session
from nntoolbox.toolbox.training.parameter_help import parameter_entries
from nntoolbox.toolbox.training.train import train
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = [
    "trainangle", "trainanneal", "trainb", "trainbfg", "trainbold", "trainbr", "trainbu", "trainbuwb", "trainc",
    "traincgb", "traincgf", "traincgp", "traindbd", "traindecay", "traingd", "traingda", "traingdm", "traingdx",
    "trainlm", "trainoss", "trainr", "trainrp", "trainru", "trains", "trainscg", "trainwb", "trainwb1",
]  # fmt: skip


_DOCSTRING = """[net, tr] = {name}(net, X, T): {summary}

Usually chosen with net.trainFcn = '{name}', and run by train, whose further arguments it takes too.
{name}('pdefaults') gives its parameters.

{method}

Parameters
----------
net : network
    Its trainParam has the fields below. The defaults are those of current releases.
X, T : matrices or cell arrays
    The inputs and targets, one sample a column.
{parameters}

Returns
-------
net : network
    The trained copy.
tr : struct
    The record of the run, with a value for each epoch of: {states}.
{notes}
See Also
--------
train, {related}

Examples
--------
{example}
"""
_SUPERVISED_EXAMPLE = """>>> net = {net}
>>> net.trainFcn = "{name}"
>>> net.trainParam.epochs = 20
>>> net.trainParam.showWindow = False
>>> [net, tr] = train(net, [0, 1, 2, 3], [1, 3, 5, 7])
>>> print(tr.best_perf < tr.perf[0])
True"""
_UNSUPERVISED_EXAMPLE = """>>> net = competlayer(2)
>>> net.trainFcn = "{name}"
>>> net.trainParam.epochs = 5
>>> [net, tr] = train(net, [0, 1, 9, 10])
>>> tr.num_epochs
5"""
_NOT_IN_MATLAB = "MATLAB has no such function."


def _docstring(name: str, text: str, related: str, notes: str) -> str:
    trainer = TRAINERS[name]
    summary, _, method = text.replace("\n    ", "\n").partition("\n\n")
    example = _SUPERVISED_EXAMPLE if trainer.is_supervised else _UNSUPERVISED_EXAMPLE
    return _DOCSTRING.format(
        name=name,
        summary=summary,
        method=method.strip(),
        parameters=parameter_entries(name),
        states=", ".join(("perf", "vperf", "tperf", *trainer.states)),
        notes=f"\nNotes\n-----\n{notes}\n" if notes else "",
        related=related,
        example=example.format(name=name, net="linearlayer()" if trainer.schedule else "newff([[0, 3]], [3, 1])"),
    )


def _trainer(name: str, text: str, related: str, notes: str = "") -> Callable[..., Any]:
    """`text` is a summary, a blank line and the method."""

    def trainer(net: Any, *arguments: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
        if isinstance(net, str):
            as_choice(net, f"the request to {name}", ("pdefaults", "defaultParam"))
            return (Struct(train_defaults(name, current_session().era or LATEST)),)
        if name in LOOSE_MATRIX_FORMS and not isinstance(net, Network | Struct):
            return LOOSE_MATRIX_FORMS[name](net, *arguments, **options)
        net = as_network(net, name).copy()
        if net.trainFcn != name:
            net.trainFcn = name
        outputs: tuple[Any, ...] = train(net, *arguments, nargout=max(nargout, 2), **options)
        return outputs

    documented = named(trainer, name, _docstring(name, text, related, notes))
    return builtin(documented, outputs="several", effects=["random", "writes", "figures"])


traingd = _trainer(
    "traingd",
    """gradient descent.

    Plain backpropagation (Rumelhart, Hinton and Williams 1986): each epoch the weights move by -lr * gradient.
    It is slow, and diverges if lr is too large.""",
    "traingdm, traingda, traingdx",
)
traingdm = _trainer(
    "traingdm",
    """gradient descent with momentum.

    Each step is mc * (the step before) - (1 - mc) * lr * gradient, which smooths the zigzag across a valley.""",
    "traingd, traingdx",
)
traingda = _trainer(
    "traingda",
    """gradient descent with an adaptive learning rate.

    The rate grows while the error falls. A step that raises the error too much is undone, and the rate is cut
    (Vogl and others 1988).""",
    "traingd, traingdx",
)
traingdx = _trainer(
    "traingdx",
    """gradient descent with momentum and an adaptive learning rate.

    traingdm's steps at traingda's rate. A step that is undone also clears the momentum (Vogl and others 1988).""",
    "traingdm, traingda, trainrp",
)
trainrp = _trainer(
    "trainrp",
    """resilient backpropagation.

    Each weight has a step size of its own, and only the sign of its gradient is used, so saturated neurons learn
    as quickly as others (Riedmiller and Braun 1993).""",
    "traingdx, trainscg",
)
traincgf = _trainer(
    "traincgf",
    """conjugate gradient with Fletcher-Reeves updates.

    Each epoch searches along -g + (g'*g) / (g0'*g0) * d0, where g is the gradient, and g0 and d0 are the gradient
    and direction before (Fletcher and Reeves 1964).""",
    "traincgp, traincgb, trainscg",
)
traincgp = _trainer(
    "traincgp",
    """conjugate gradient with Polak-Ribière updates.

    Each epoch searches along -g + g'*(g - g0) / (g0'*g0) * d0, where g is the gradient, and g0 and d0 are the
    gradient and direction before (Polak and Ribière 1969).""",
    "traincgf, traincgb, trainscg",
)
traincgb = _trainer(
    "traincgb",
    """conjugate gradient with Powell-Beale restarts.

    Each epoch searches along a direction that is conjugate to the last one and to that of the last restart. It
    restarts when successive gradients are far from orthogonal (Powell 1977).""",
    "traincgf, traincgp, trainscg",
)
trainscg = _trainer(
    "trainscg",
    """scaled conjugate gradient.

    Conjugate directions with no line search: the step follows from the measured curvature, damped as far as a
    parabola fails to predict the error (Møller 1993). It needs little memory, so it suits large nets and classes.""",
    "trainlm, trainrp, traincgb",
)
trainbfg = _trainer(
    "trainbfg",
    """the BFGS quasi-Newton method.

    Each epoch searches along -H * gradient, where H is an estimate of the inverse Hessian that is built up from
    the steps so far (Dennis and Schnabel 1983). H has a row and a column for each weight.""",
    "trainoss, trainlm",
)
trainoss = _trainer(
    "trainoss",
    """the one-step secant method.

    BFGS that remembers only the last step, and so holds no matrix (Battiti 1992).""",
    "trainbfg, trainscg",
)
trainlm = _trainer(
    "trainlm",
    """Levenberg-Marquardt.

    With the errors e and their Jacobian J, each epoch solves (J'*J + mu*I) * dw = -J'*e, and raises mu until that
    step lowers the error (Hagan and Menhaj 1994). From R2012b, J'*J and J'*e are divided by the number of errors.
    It needs a squared error, mse or sse, and is the quickest way to fit up to a few thousand weights.

    [W1, b1, W2, b2, epochs, tr] = trainlm(W1, b1, 'f1', W2, b2, 'f2', P, T, tp) is the call of before 1998, as for
    trainbp, with tp = [show epochs goal min_grad mu mu_inc mu_dec mu_max].""",
    "trainbr, trainscg",
    "Memory grows with the square of the weights or of the errors, whichever are fewer. mem_reduc is not needed.",
)
trainbr = _trainer(
    "trainbr",
    """Levenberg-Marquardt with Bayesian regularisation.

    trainlm's steps lower beta * (squared errors) + alpha * (squared weights), and each epoch estimates alpha and
    beta from the data (Foresee and Hagan 1997). It resists overfitting with no validation set. tr.gamk is the
    number of weights that the data determine, and tr.ssX the sum of their squares.""",
    "trainlm",
)
trainb = _trainer(
    "trainb",
    """each weight's own rule, on all samples at once.

    The changes that each weight's learnFcn asks for are summed over the samples, and made once an epoch. The rate
    is the rule's own, such as net.inputWeights{1,1}.learnParam.lr.""",
    "trainc, trainr, trains, adapt",
)
trainc = _trainer(
    "trainc",
    """each weight's own rule, after every sample in turn.

    An epoch shows the training samples in order. The validation error is recorded, but never stops training.""",
    "trainb, trainr, perceptron",
)
trainr = _trainer(
    "trainr",
    """each weight's own rule, after every sample in random order.

    An epoch shows each training sample once; before R2010b, it draws as many samples with replacement. The
    validation error is recorded, but never stops training.""",
    "trainb, trainc, lvqnet",
)
trains = _trainer(
    "trains",
    """each weight's own rule, after every time step.

    An epoch is one pass of adapt over the sequence. The validation error is recorded, but never stops training.""",
    "trainb, trainc, adapt",
)
trainbu = _trainer(
    "trainbu",
    """each weight's own rule, on all samples at once and without targets.

    It trains a self-organising map by the batch rule, learnsomb.""",
    "trainb, trainru, selforgmap",
)
trainru = _trainer(
    "trainru",
    """each weight's own rule, after every sample in random order and without targets.

    It trains a competitive layer by Kohonen's rule, learnk.""",
    "trainr, trainbu, competlayer",
)
trainwb = _trainer("trainwb", "an old name for trainb.\n\nThe rules' changes are summed over the batch.", "trainb")
trainwb1 = _trainer("trainwb1", "an old name for trainr.\n\nThe rules learn from random samples.", "trainr")
trainbuwb = _trainer("trainbuwb", "an old name for trainbu.\n\nIt trains a map by the batch rule.", "trainbu")
traindecay = _trainer(
    "traindecay",
    """gradient descent with a rate that starts large and falls.

    The rate falls geometrically from lr towards lr_min.""",
    "traingd, trainbold",
    _NOT_IN_MATLAB,
)
trainbold = _trainer(
    "trainbold",
    """gradient descent with a rate that grows until the error jumps.

    The "bold driver" (Battiti 1989): traingda with bolder factors, undoing any step that raises the error.""",
    "traingda, trainangle",
    _NOT_IN_MATLAB,
)
trainangle = _trainer(
    "trainangle",
    """gradient descent with a rate set by the angle between gradients.

    The rate grows while successive gradients agree, and shrinks when they turn (Chan and Fallside 1987). A step
    that is undone halves it.""",
    "traingdx, traindbd",
    _NOT_IN_MATLAB,
)
traindbd = _trainer(
    "traindbd",
    """delta-bar-delta, with one rate for each weight.

    A rate grows by addition and shrinks by multiplication (Jacobs 1988). tr.lr is the mean of the rates.""",
    "trainrp, trainangle",
    _NOT_IN_MATLAB,
)
trainanneal = _trainer(
    "trainanneal",
    """momentum descent that heats up when it stalls, and cools again.

    Heat raises the rate and the momentum, to leave a local minimum. The best epoch's weights are returned.""",
    "traingdm, traingdx",
    _NOT_IN_MATLAB,
)
