"""Cells, structs and output counts."""

import subprocess
import sys

import numpy as np
import pytest

import nntoolbox
from nntoolbox import Cell, NNToolboxError, Struct, ix
from nntoolbox.values.nargout import multiple_outputs


@multiple_outputs
def counted(x=None, *, nargout=1):
    return nargout, "second", "third"


def test_output_counts():
    one = counted()
    [only] = counted()
    [two, second] = counted(x=1)
    three, _, _ = counted(*[1])
    [chosen, _] = counted(1) if one else counted(2)
    assert (one, only, two, second, three, chosen) == (1, 1, 2, "second", 3, 2)
    assert counted(nargout=2) == (2, "second")


def test_unpacking_something_else_counts_one():
    for _ in range(100):  # Past the point at which Python specialises the calls.
        a, b = map(counted, [1, 2])
        c, d = list(map(counted, [1, 2]))
        e, f = counted(), counted()
        g = h = counted()
        assert {a, b, c, d, e, f, g, h} == {1}


@pytest.mark.parametrize("statement", ["a, *b = f()", "c = [a, b] = f()", "[a, b] = c = f()", "[a, b] = (c := f())"])
def test_uncountable_assignments(statement):
    with pytest.raises(NNToolboxError, match="nargout"):
        exec(statement, {"f": counted})


def test_too_many_outputs():
    with pytest.raises(NNToolboxError, match="3 output"):
        [_, _, _, _] = counted()


def test_cells_count_from_one():
    c = Cell([1, 2, 3, 4, 5, 6], (2, 3))
    assert (c[1], c[2, 1], c[1, 2], c[-1], c[-1, 2], c[np.float64(3)]) == (1, 2, 3, 6, 4, 3)
    assert (list(c), next(reversed(c)), len(c)) == ([1, 2, 3, 4, 5, 6], 6, 6)
    assert c[1, :] == Cell([1, 3, 5])
    assert c[range(2, 4)] == Cell([2, 3])
    c[3, 1] = "new"
    assert c.shape == (3, 3) and c[3] == "new" and c[3, 2].size == 0


@pytest.mark.parametrize(("key", "message"), [(0, "from 1"), (4, "past"), (slice(1, 2), "slice"), (1.5, "whole")])
def test_bad_cell_indices(key, message):
    with pytest.raises(NNToolboxError, match=message):
        Cell([1, 2, 3])[key]


def test_a_cell_is_no_array():
    with pytest.raises(NNToolboxError, match="cell2mat"):
        np.asarray(Cell([1, 2]))


def test_struct_copy_and_missing_field():
    s = Struct(weights=np.zeros(2))
    s.copy().weights[0] = 1
    assert s == Struct(weights=np.zeros(2))
    with pytest.raises(AttributeError, match="'weights'"):
        _ = s.wieghts


def test_index_zero_is_refused():
    with pytest.raises(NNToolboxError, match="start at 1"):
        ix([0, 1])


def test_star_import_is_light_and_shadows_no_builtin():
    assert not set(nntoolbox.__all__) & set(vars(sys.modules["builtins"]))
    code = "import sys; from nntoolbox import *; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"scipy", "matplotlib", "PIL", "tqdm", "tabulate", "threadpoolctl", "pandas"} & set(loaded)


def test_star_import_of_base_matlab_leaves_print_alone(capsys):
    exec("from nntoolbox.matlab import *; print('done')", {})
    assert capsys.readouterr().out == "done\n"
