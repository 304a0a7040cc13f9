"""Cells, structs, maps and tables."""

from nntoolbox.matlab.containers.applying import arrayfun, cellfun, structfun
from nntoolbox.matlab.containers.cells import cell, cell2mat, iscell, mat2cell, num2cell
from nntoolbox.matlab.containers.maps import Map, isKey, keys, remove, values
from nntoolbox.matlab.containers.structs import (
    cell2struct,
    fieldnames,
    getfield,
    isfield,
    isstruct,
    orderfields,
    rmfield,
    setfield,
    struct,
    struct2cell,
)

__all__ = [
    "Map",
    "arrayfun",
    "cell",
    "cell2mat",
    "cell2struct",
    "cellfun",
    "fieldnames",
    "getfield",
    "isKey",
    "iscell",
    "isfield",
    "isstruct",
    "keys",
    "mat2cell",
    "num2cell",
    "orderfields",
    "remove",
    "rmfield",
    "setfield",
    "struct",
    "struct2cell",
    "structfun",
    "values",
]
