"""Twelve published logs of toolboxes 3 and 4, line for line.

Those releases always started `rand` in the same state, so a log follows from how many numbers had been drawn before.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox import emulate, minmax, newff, rand, train

# Demuth and Beale, "Neural Network Toolbox User's Guide", versions 3 and 4, chapter "Backpropagation". The lines were
# quoted from memory, and then reproduced to every digit by a computation that is independent of nntoolbox.
# For each trainer: the draws before its run, its own settings, and its log.
GUIDE = {
    "traingd": (50, {"lr": 0.05, "show": 50}, """
        TRAINGD, Epoch 0/300, MSE 1.59423/1e-05, Gradient 2.76799/1e-10
        TRAINGD, Epoch 50/300, MSE 0.00236382/1e-05, Gradient 0.0495292/1e-10
        TRAINGD, Epoch 100/300, MSE 0.000435947/1e-05, Gradient 0.0161202/1e-10
        TRAINGD, Epoch 150/300, MSE 8.68462e-05/1e-05, Gradient 0.00769588/1e-10
        TRAINGD, Epoch 200/300, MSE 1.45042e-05/1e-05, Gradient 0.00325667/1e-10
        TRAINGD, Epoch 211/300, MSE 9.64816e-06/1e-05, Gradient 0.00266775/1e-10
        TRAINGD, Performance goal met.
    """),
    "traingdm": (80, {"lr": 0.05, "mc": 0.9, "show": 50}, """
        TRAINGDM, Epoch 0/300, MSE 3.6913/1e-05, Gradient 4.54729/1e-10
        TRAINGDM, Epoch 50/300, MSE 0.00532188/1e-05, Gradient 0.213222/1e-10
        TRAINGDM, Epoch 100/300, MSE 6.34868e-05/1e-05, Gradient 0.0409749/1e-10
        TRAINGDM, Epoch 114/300, MSE 9.06235e-06/1e-05, Gradient 0.00908756/1e-10
        TRAINGDM, Performance goal met.
    """),
    "traingda": (100, {"lr": 0.05, "show": 50}, """
        TRAINGDA, Epoch 0/300, MSE 1.71149/1e-05, Gradient 2.6397/1e-06
        TRAINGDA, Epoch 44/300, MSE 7.47952e-06/1e-05, Gradient 0.00251265/1e-06
        TRAINGDA, Performance goal met.
    """),
    "trainrp": (110, {"show": 10}, """
        TRAINRP, Epoch 0/300, MSE 0.469151/1e-05, Gradient 1.4258/1e-06
        TRAINRP, Epoch 10/300, MSE 0.000789506/1e-05, Gradient 0.0554529/1e-06
        TRAINRP, Epoch 20/300, MSE 7.13065e-06/1e-05, Gradient 0.00346986/1e-06
        TRAINRP, Performance goal met.
    """),
    "traincgf": (120, {"show": 5}, """
        TRAINCGF-srchcha, Epoch 0/300, MSE 2.15911/1e-05, Gradient 3.17681/1e-06
        TRAINCGF-srchcha, Epoch 5/300, MSE 0.111081/1e-05, Gradient 0.602109/1e-06
        TRAINCGF-srchcha, Epoch 10/300, MSE 0.0095015/1e-05, Gradient 0.197436/1e-06
        TRAINCGF-srchcha, Epoch 15/300, MSE 0.000508668/1e-05, Gradient 0.0439273/1e-06
        TRAINCGF-srchcha, Epoch 17/300, MSE 1.33611e-06/1e-05, Gradient 0.00562836/1e-06
        TRAINCGF, Performance goal met.
    """),
    "traincgp": (140, {"show": 5}, """
        TRAINCGP-srchcha, Epoch 0/300, MSE 1.21966/1e-05, Gradient 1.77008/1e-06
        TRAINCGP-srchcha, Epoch 5/300, MSE 0.227447/1e-05, Gradient 0.86507/1e-06
        TRAINCGP-srchcha, Epoch 10/300, MSE 0.000237395/1e-05, Gradient 0.0174276/1e-06
        TRAINCGP-srchcha, Epoch 15/300, MSE 9.28243e-05/1e-05, Gradient 0.00485746/1e-06
        TRAINCGP-srchcha, Epoch 20/300, MSE 1.46146e-05/1e-05, Gradient 0.000912838/1e-06
        TRAINCGP-srchcha, Epoch 25/300, MSE 1.05893e-05/1e-05, Gradient 0.00238173/1e-06
        TRAINCGP-srchcha, Epoch 26/300, MSE 9.10561e-06/1e-05, Gradient 0.00197441/1e-06
        TRAINCGP, Performance goal met.
    """),
    "traincgb": (160, {"show": 5}, """
        TRAINCGB-srchcha, Epoch 0/300, MSE 2.5245/1e-05, Gradient 3.66882/1e-06
        TRAINCGB-srchcha, Epoch 5/300, MSE 4.86255e-07/1e-05, Gradient 0.00145878/1e-06
        TRAINCGB, Performance goal met.
    """),
    "trainscg": (180, {"show": 10}, """
        TRAINSCG, Epoch 0/300, MSE 4.17697/1e-05, Gradient 5.32455/1e-06
        TRAINSCG, Epoch 10/300, MSE 2.09505e-05/1e-05, Gradient 0.00673703/1e-06
        TRAINSCG, Epoch 11/300, MSE 9.38923e-06/1e-05, Gradient 0.0049926/1e-06
        TRAINSCG, Performance goal met.
    """),
    "trainbfg": (200, {"show": 5}, """
        TRAINBFG-srchbac, Epoch 0/300, MSE 0.492231/1e-05, Gradient 2.16307/1e-06
        TRAINBFG-srchbac, Epoch 5/300, MSE 0.000744953/1e-05, Gradient 0.0196826/1e-06
        TRAINBFG-srchbac, Epoch 8/300, MSE 7.69867e-06/1e-05, Gradient 0.00497404/1e-06
        TRAINBFG, Performance goal met.
    """),
    "trainoss": (240, {"show": 5}, """
        TRAINOSS-srchbac, Epoch 0/300, MSE 0.665136/1e-05, Gradient 1.61966/1e-06
        TRAINOSS-srchbac, Epoch 5/300, MSE 0.000321921/1e-05, Gradient 0.0261425/1e-06
        TRAINOSS-srchbac, Epoch 7/300, MSE 7.85697e-06/1e-05, Gradient 0.00527342/1e-06
        TRAINOSS, Performance goal met.
    """),
    "trainlm": (260, {"show": 5}, """
        TRAINLM, Epoch 0/300, MSE 2.7808/1e-05, Gradient 7.77931/1e-10
        TRAINLM, Epoch 4/300, MSE 3.67935e-08/1e-05, Gradient 0.000808272/1e-10
        TRAINLM, Performance goal met.
    """),
}  # fmt: skip


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize("trainer", GUIDE)
def test_the_users_guide(trainer, capsys):
    draws, settings, log = GUIDE[trainer]
    emulate("R13", exponent_digits=2)
    rand(1, draws)
    p, t = [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1]
    net = newff(minmax(p), [3, 1], ["tansig", "purelin"], trainer)
    net.trainParam = {"epochs": 300, "goal": 1e-5, **settings}
    train(net, p, t)
    assert capsys.readouterr().out.splitlines() == [*lines(log), ""]


def test_four_bit_parity(capsys):
    """The log and the last weights in section 3.3.2 of a Chinese textbook on computational intelligence in MATLAB."""
    emulate("R13")
    rand(1, 30)
    p = np.arange(16) >> np.array([[3], [2], [1], [0]]) & 1
    net = newff(minmax(p), [6, 1], ["logsig", "logsig"], "trainlm")
    net.trainParam.epochs = 500
    net = train(net, p, p.sum(axis=0) % 2)
    assert capsys.readouterr().out.splitlines() == [
        "TRAINLM, Epoch 0/500, MSE 0.376806/0, Gradient 0.527346/1e-010",
        "TRAINLM, Epoch 25/500, MSE 5.86095e-005/0, Gradient 0.0024019/1e-010",
        "TRAINLM, Epoch 34/500, MSE 1.67761e-012/0, Gradient 2.89689e-011/1e-010",
        "TRAINLM, Minimum gradient reached, performance goal was not met.",
        "",
    ]
    assert_allclose(net.LW[2, 1], [[-28.4686, 17.7464, -10.1867, -26.2315, 28.9088, 27.1797]], rtol=0, atol=5e-5)
    assert_allclose(net.b[2], [[-4.4138]], rtol=0, atol=5e-5)
