"""Files written by earlier formats must open, whole, in every release. Never rewrite them; add new ones.

Each net `name` is stored with an input `name_x` and the output `name_y` that it gave when it was saved.
"""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import Cell, Network, getwb, load, perform, revert, train
from nntoolbox.matlab import predict

FOLDER = Path(__file__).parent / "saved_networks"
NETS = {
    "format1_static": ["net", "classic", "rows", "radial", "custom"],
    "format1_dynamic": ["net", "closed", "elman"],
    "format1_maps": ["net", "scattered", "lvq"],
}


def numbers(value):
    return np.hstack(list(value)) if isinstance(value, Cell) else value


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("file", NETS)
def test_each_net_gives_the_outputs_that_it_gave(file):
    S = load(FOLDER / file)
    assert [name for name, value in S.items() if isinstance(value, Network)] == NETS[file]
    for name in NETS[file]:
        assert_allclose(numbers(S[name](S[f"{name}_x"])), numbers(S[f"{name}_y"]), rtol=1e-12, atol=1e-12)
    assert (S.tr.num_epochs, S.tr.epoch.tolist()) == (3, [0, 1, 2, 3])


def test_format_1_keeps_eras_settings_and_text():
    S = load(FOLDER / "format1_static")
    assert (S.net.name, S.net.userdata, S.net.era.release) == ("温度 model", {"unit": "°C"}, "R2024b")
    assert (S.classic.userdata, S.classic.era.release, S.classic.trainFcn) == (5, "R13", "traingdx")
    assert list(S.net.input.processFcns) == ["fixunknowns", "removeconstantrows", "mapstd", "processpca"]
    assert not S.custom.biases[1].learn
    assert (getwb(revert(S.net)) != getwb(S.net)).any()
    assert_array_equal(getwb(revert(S.net)), getwb(revert(S.net)))  # Stored, not drawn.
    targets = S.net_y + 1
    S.net.divideFcn = ""
    assert perform(S.net, targets, train(S.net, S.net_x, targets)(S.net_x)) < 1


def test_format_1_keeps_loops_and_delays():
    S = load(FOLDER / "format1_dynamic")
    assert (S.net.output.feedbackMode, S.net.output.feedbackInput, S.net.inputs[2].feedbackOutput) == ("open", 2, 2)
    assert (S.closed.output.feedbackMode, S.closed.layerWeights[1, 2].delays.tolist()) == ("closed", [1, 3])
    assert S.elman.derivFcn == "staticderiv"


def test_format_1_keeps_a_maps_layout():
    S = load(FOLDER / "format1_maps")
    assert (S.net.layers[1].dimensions.tolist(), S.net.layers[1].topologyFcn) == ([3, 2], "hextop")
    assert S.net.inputWeights[1, 1].initSettings.posMean.shape == (3, 1)
    assert_array_equal(S.scattered.layers[1].positions, S.scattered_positions)


def test_fitted_models_of_format_2_predict_what_they_did():
    S = load(FOLDER / "format2_models")
    assert len(S.models) == 15
    for model, recorded in zip(S.models, S.predictions):
        assert_allclose(predict(model, S.x), recorded, rtol=1e-9, err_msg=model.matlab_class)
