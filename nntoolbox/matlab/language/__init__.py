"""MATLAB's operators, brackets, errors, display and workspace. `syntax` has what only ported code calls."""

from nntoolbox.matlab.language.concatenation import cat, horzcat, vertcat
from nntoolbox.matlab.language.control import deal, nargchk, narginchk, nargoutchk
from nntoolbox.matlab.language.elementwise import (
    and_,
    eq,
    ge,
    gt,
    ldivide,
    le,
    lt,
    minus,
    ne,
    not_,
    or_,
    plus,
    power,
    rdivide,
    times,
    uminus,
    uplus,
)
from nntoolbox.matlab.language.exceptions import (
    MException,
    assert_,
    error,
    getReport,
    lasterr,
    lasterror,
    lastwarn,
    rethrow,
    throw,
    warning,
)
from nntoolbox.matlab.language.handles import feval, func2str, iskeyword, isvarname
from nntoolbox.matlab.language.matrices import ctranspose, mldivide, mpower, mrdivide, mtimes, transpose
from nntoolbox.matlab.language.ranges import colon
from nntoolbox.matlab.language.showing import disp, display, format
from nntoolbox.matlab.language.syntax import *  # noqa: F403
from nntoolbox.matlab.language.workspace import clear, clearvars, who, whos

__all__ = [
    "MException", "and_", "assert_", "cat", "clear", "clearvars", "colon", "ctranspose", "deal", "disp", "display",
    "eq", "error", "feval", "format", "func2str", "ge", "getReport", "gt", "horzcat", "iskeyword", "isvarname",
    "lasterr", "lasterror", "lastwarn", "ldivide", "le", "lt", "minus", "mldivide", "mpower", "mrdivide", "mtimes",
    "nargchk", "narginchk", "nargoutchk", "ne", "not_", "or_", "plus", "power", "rdivide", "rethrow", "throw",
    "times", "transpose", "uminus", "uplus", "vertcat", "warning", "who", "whos",
]  # fmt: skip
