"""The functions that a network names for the whole of itself, with their parameters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

DIVIDE_MODES = ("sample", "time", "sampletime", "value", "all", "none")
DERIVATIVE_FUNCTIONS = ("defaultderiv", "staticderiv", "bttderiv", "fpderiv", "num2deriv", "num5deriv")
PLOT_PARAMETERS: dict[str, dict[str, Any]] = {
    "ploterrhist": {"bins": 20},
    "plotfit": {"outputIndex": 1},
    "plotresponse": {"outputIndex": 1, "sampleIndex": 1},
    "ploterrcorr": {"outputIndex": 1},
    "plotinerrcorr": {"inputIndex": 1, "outputIndex": 1},
}


class Settings(NamedTuple):
    name: str = "Custom Neural Network"
    adaptFcn: str = ""
    adaptParam: Mapping[str, Any] = {}
    derivFcn: str = "defaultderiv"
    divideFcn: str = ""
    divideParam: Mapping[str, Any] = {}
    divideMode: str = "sample"
    initFcn: str = "initlay"
    performFcn: str = "mse"
    performParam: Mapping[str, Any] = {"regularization": 0.0, "normalization": "none"}
    plotFcns: tuple[str, ...] = ()
    trainFcn: str = ""
    trainParam: Mapping[str, Any] = {}
    sampleTime: float = 1.0
    efficiency: Mapping[str, Any] = {"cacheDelayedInputs": True, "flattenTime": True, "memoryReduction": 1}
    userdata: Any = None
