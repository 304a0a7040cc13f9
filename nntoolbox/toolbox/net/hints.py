"""What editors offer after `net.trainParam.`, whose fields exist only at run time. Nothing here is run."""

from typing import Any, Protocol

from nntoolbox.values.struct import Struct


class TrainParameters(Struct):
    """The parameters that most scripts set. A trainer has only some of them, and may have others."""

    epochs: float
    goal: float
    time: float
    min_grad: float
    max_fail: float
    show: float
    showWindow: Any
    showCommandLine: Any
    lr: float
    lr_inc: float
    lr_dec: float
    mc: float
    mu: float
    mu_inc: float
    mu_dec: float
    mu_max: float
    searchFcn: str


class DivideParameters(Struct):
    trainRatio: float
    valRatio: float
    testRatio: float
    trainInd: Any
    valInd: Any
    testInd: Any


class TrainParam(Protocol):
    def __get__(self, view: Any, owner: Any = None) -> TrainParameters: ...
    def __set__(self, view: Any, value: Any) -> None: ...


class DivideParam(Protocol):
    def __get__(self, view: Any, owner: Any = None) -> DivideParameters: ...
    def __set__(self, view: Any, value: Any) -> None: ...
