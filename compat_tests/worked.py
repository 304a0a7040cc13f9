"""Examples worked out by hand: a few statements that leave `a`, and the MATLAB expression that it must equal."""

import numpy as np

from nntoolbox.porting import run_text
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.model import as_2d, shape_of


def _plain(value):
    if isinstance(value, Cell):
        contents = list(map(_plain, value))
    elif isinstance(value, ArrayValue):
        contents = value.texts().tolist()
    elif (array := as_2d(value)).dtype.kind == "f":
        contents = np.where(np.isnan(array), None, array.round(9)).tolist()
    else:
        contents = array.tolist()
    return class_name(value), shape_of(value), contents


def check_example(code, expected):
    found = run_text(f"{code}; expected = {expected};")
    assert _plain(found.a) == _plain(found.expected), f"{code} gave {_plain(found.a)}"
