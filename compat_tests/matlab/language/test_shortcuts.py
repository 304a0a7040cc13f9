"""Each short cut in indexing and assignment gives what the general rule gives, or fails as it does."""

import itertools

import numpy as np
import pytest

from nntoolbox import Cell
from nntoolbox.errors import NNToolboxError
from nntoolbox.matlab.language.assignment import assign, assign_generally, delete
from nntoolbox.matlab.language.indexing import content, index, index_generally
from nntoolbox.porting import run_text
from nntoolbox.values.cell import copy_value
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.storing import without

SUBSCRIPTS = [
    1, 2, 3, 4, 7, 0, 2.0, 1.5, True, ":", range(1, 3), range(1, 4, 2), range(3, 0, -1), range(2, 2), range(2, 6),
    np.array([[3.0, 1.0]]), np.array([[1.0], [1.0]]), np.array([[1.0, 5.0]]), np.array([[0.0, 1.0]]),
    np.array([[True, False, True]]), np.array([[False], [True]]), np.array([[False, False]]), np.empty((1, 0)),
]  # fmt: skip
KEYS = [*((each,) for each in SUBSCRIPTS), *itertools.product(SUBSCRIPTS, repeat=2), (1, 2, 1), (2, 1, 2), (1, 1, 3)]


def counting(*shape):
    return np.arange(1.0, np.prod(shape) + 1).reshape(shape)


TARGETS = {
    "matrix": counting(2, 3), "square": counting(3, 3).T, "row": counting(1, 3), "column": counting(3, 1),
    "pages": counting(2, 3, 2), "empty": np.empty((0, 0)), "empty row": np.empty((1, 0)), "scalar": 5.0, "text": "abc",
    "uint8": counting(2, 3).astype(np.uint8), "logical": counting(2, 3) > 2, "complex": np.array([[1j, 2, 3]]),
    "texts": np.array([list("abc"), list("def")]),
}  # fmt: skip
VALUES = [9.0, 9, 2j, True, "xyz", -counting(1, 2), -counting(1, 3), -counting(2, 1), -counting(2, 2)]


def outcome(function, *arguments):
    try:
        result = simplify(function(*arguments))
    except NNToolboxError as error:
        return type(error)
    return type(result), as_2d(result).dtype, as_2d(result).shape, as_2d(result).tolist()


@pytest.mark.parametrize("name", TARGETS)
def test_reading(name):
    x = TARGETS[name]
    for key in KEYS:
        assert outcome(index, x, *key) == outcome(index_generally, x, key), key
        if isinstance(outcome(index, x, *key), tuple):
            assert not np.shares_memory(as_2d(index(x, *key)), as_2d(x)), key


@pytest.mark.parametrize("name", TARGETS)
def test_assigning(name):
    x = TARGETS[name]
    for key, value in itertools.product(KEYS, VALUES):
        quick = outcome(assign, copy_value(x), *key, value)
        assert quick == outcome(assign_generally, copy_value(x), key, value), (key, value)


@pytest.mark.parametrize("name", TARGETS)
def test_deleting(name):
    x = TARGETS[name]
    for key in KEYS:
        assert outcome(delete, copy_value(x), *key) == outcome(without, as_2d(x), key), key


def test_one_element_of_a_cell():
    numbers = counting(2, 3)
    cell = Cell.wrap(numbers.astype(object))
    for key in [*((i,) for i in range(8)), *itertools.product(range(5), repeat=2)]:
        assert outcome(content, cell, *key) == outcome(index_generally, numbers, key), key


@pytest.mark.parametrize("way", ["ascend", "descend"])
@pytest.mark.parametrize("change", ["", "x(7:9) = x(300);", "x([4 200]) = NaN;"])
def test_sorting_a_long_vector_stays_stable(way, change):
    text = f"x = rand(1, 500); {change} [a, i] = sort(x, '{way}'); [b, j] = sort([x; x], 2, '{way}');"
    assert run_text(f"{text} ok = isequaln(a, b(1, :)) && isequal(i, j(1, :));").ok
