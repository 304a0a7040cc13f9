"""The logs of toolbox 3 and 4, line for line."""

import json

import pytest

from compat_tests.support import SHARED, needs_shared
from nntoolbox import emulate, minmax, newff, rand, train

LOGS = SHARED / "data/classic_logs.json"
CASES = json.loads(LOGS.read_text(encoding="utf-8")) if LOGS.exists() else [{"name": "absent"}]


@needs_shared
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_log_is_printed_line_for_line(case, capsys):
    emulate("R13", exponent_digits=case["exponent_digits"])
    rand(1, case["skip"])
    net = newff(minmax(case["p"]), case["sizes"], case["transfer"], case["trainFcn"])
    for name, value in case["trainParam"].items():
        setattr(net.trainParam, name, value)
    train(net, case["p"], case["t"])
    assert capsys.readouterr().out.splitlines() == [*case["log"], ""]
