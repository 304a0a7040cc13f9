"""The functions that a network names for the whole of itself, with their parameters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

DIVIDE_MODES = ("sample", "time", "sampletime", "value", "all", "none")
DERIVATIVE_FUNCTIONS = ("defaultderiv", "staticderiv", "bttderiv", "fpderiv", "num2deriv", "num5deriv")
# What net.gradientFcn named before R2010b.
OLD_DERIVATIVE_FUNCTIONS = {
    "calcgrad": "defaultderiv", "calcgbtt": "bttderiv", "calcgfp": "fpderiv", "calcgxmodel": "defaultderiv",
    "calcjx": "defaultderiv", "calcjxbt": "bttderiv", "calcjxfp": "fpderiv", "gdefaults": "defaultderiv",
}  # fmt: skip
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
    plotParams: Mapping[str, Mapping[str, Any]] = {}  # By plot function, where they were set.
    trainFcn: str = ""
    trainParam: Mapping[str, Any] = {}
    sampleTime: float = 1.0
    efficiency: Mapping[str, Any] = {"cacheDelayedInputs": True, "flattenTime": True, "memoryReduction": 1}
    userdata: Any = None

    @property
    def plot_parameters(self) -> tuple[Mapping[str, Any], ...]:
        return tuple(self.plotParams.get(name, PLOT_PARAMETERS.get(name, {})) for name in self.plotFcns)
