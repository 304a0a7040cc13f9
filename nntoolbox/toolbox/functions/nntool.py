"""MATLAB's windows and Simulink export, each with what to use here."""

from collections.abc import Callable
from typing import Any

from nntoolbox.runtime.advice import advise
from nntoolbox.values.builtin import builtin, named

__all__ = ["gensim", "nctool", "nftool", "nnstart", "nntool", "nntraintool", "nntwarn", "nprtool", "ntstool"]

_SCRIPT = "call the functions from a script; docs/tutorial.md walks through them"


def _replaced(name: str, instead: str, others: str) -> Callable[..., None]:
    def function(*arguments: Any) -> None:
        if not (arguments and isinstance(arguments[0], str) and arguments[0] == "close"):
            advise(f"{name} is part of MATLAB's desktop and does nothing here; instead, {instead}")

    doc = f"""{name}(...): accepted, so that a script runs on. It opens nothing, and says what to use.

    Notes
    -----
    In MATLAB this opens a window. Instead, {instead}.

    See Also
    --------
    {others}

    Examples
    --------
    >>> {name}()
    """
    return builtin(named(function, name, doc))


gensim = _replaced("gensim", "write the net as a stand-alone function with genFunction(net, 'f.m')", "genFunction")
nntraintool = _replaced(
    "nntraintool", "use train(net, X, T, 'showPlot', 1), or plotperform(tr) afterwards", "train, plotperform"
)
nnstart = _replaced("nnstart", _SCRIPT, "fitnet, patternnet, selforgmap, narxnet")
nntool = _replaced("nntool", _SCRIPT, "network, train, view")
nftool = _replaced("nftool", "use fitnet, train and plotfit", "fitnet, plotfit")
nprtool = _replaced("nprtool", "use patternnet, train and plotconfusion", "patternnet, plotconfusion")
nctool = _replaced("nctool", "use selforgmap, train and plotsomhits", "selforgmap, plotsomhits")
ntstool = _replaced("ntstool", "use narxnet, preparets, train and plotresponse", "narxnet, preparets")


@builtin
def nntwarn(*arguments: Any) -> None:
    """nntwarn('off') or nntwarn('on'): accepted, and changes nothing.

    Parameters
    ----------
    state : 'on' or 'off'

    Notes
    -----
    The old functions give no warning about their age here, so there is none to switch off.

    See Also
    --------
    emulate

    Examples
    --------
    >>> nntwarn("off")
    """
