"""MATLAB's windows and Simulink export, each with what to use here."""

from collections.abc import Callable
from typing import Any

from nntoolbox.runtime.advice import advise
from nntoolbox.values.builtin import builtin, named

__all__ = ["gensim", "nctool", "nftool", "nnstart", "nntool", "nntraintool", "nntwarn", "nprtool", "ntstool"]

_SCRIPT = "call the functions from a script; docs/tutorial.md walks through them"


def _replaced(name: str, instead: str) -> Callable[..., None]:
    def function(*arguments: Any) -> None:
        if not (arguments and isinstance(arguments[0], str) and arguments[0] == "close"):
            advise(f"{name} is part of MATLAB's desktop and does nothing here; instead, {instead}")

    doc = f"""{name}(...): opens nothing, and says what to use.

    Instead, {instead}.

    >>> {name}()
    """
    return builtin(named(function, name, doc))


gensim = _replaced("gensim", "write the net as a stand-alone function with genFunction(net, 'f.m')")
nntraintool = _replaced("nntraintool", "use train(..., showPlot=True), or plotperform(tr) afterwards")
nnstart = _replaced("nnstart", _SCRIPT)
nntool = _replaced("nntool", _SCRIPT)
nftool = _replaced("nftool", "use fitnet, train and plotfit")
nprtool = _replaced("nprtool", "use patternnet, train and plotconfusion")
nctool = _replaced("nctool", "use selforgmap, train and plotsomhits")
ntstool = _replaced("ntstool", "use narxnet, preparets, train and plotresponse")


@builtin
def nntwarn(*arguments: Any) -> None:
    """nntwarn('off'): accepted. The old functions give no warning about their age here, so there is none to stop.

    >>> nntwarn("off")
    """
