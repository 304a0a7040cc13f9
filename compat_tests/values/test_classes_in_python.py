"""Dates, categories, tables and maps as Python users meet them."""

import copy
import datetime
import pickle

import numpy as np
import pytest

import nntoolbox
from nntoolbox import Cell
from nntoolbox import matlab as m
from nntoolbox.porting import run_text
from nntoolbox.values.from_pandas import from_pandas


def test_operators_work_on_dates_and_categories():
    dates = m.datetime(2024, 2, [28, 29]) + m.hours(24)
    assert np.asarray(dates).tolist() == [[datetime.datetime(2024, 2, 29), datetime.datetime(2024, 3, 1)]]
    assert (dates > datetime.date(2024, 2, 29)).tolist() == [[False, True]]
    assert m.days(np.array([2.0, 3.0]) * (dates - "2024-02-28")).tolist() == [[2, 6]]
    assert m.day(dates - datetime.timedelta(days=1)).tolist() == [[28, 29]]
    assert (m.categorical(["b", "a"], ["b", "a"], Ordinal=True) < "a").tolist() == [[True, False]]


def test_a_table_and_a_map_act_as_mappings():
    table = m.array2table([[1, 2], [3, 4]], VariableNames=["shape", "b"])
    table.c = table["shape"] + table.b
    table.Properties.VariableNames[1] = "a"
    assert (table.names, np.asarray(table).tolist()) == (["a", "b", "c"], [[1, 2, 3], [3, 4, 7]])
    entries = m.Map(["b", "a"], [1, 2])
    assert (dict(entries), "a" in entries, 5 in entries) == ({"a": 2, "b": 1}, True, False)


def test_a_frame_comes_back_as_it_went():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(
        {
            "x": [1.5, np.nan],
            "text": ["a", "b"],
            "kind": pd.Categorical(["hi", None], ["lo", "hi"], ordered=True),
            "wait": pd.to_timedelta([1, None], "h").as_unit("us"),
        },
        pd.DatetimeIndex(["2024-01-01 08:00", "2024-07-01 09:00"], tz="Europe/Berlin", name="when").as_unit("us"),
    )
    table = from_pandas(frame)
    assert (m.hour(table.when).tolist(), m.double(table.kind)[0, 0]) == ([[8], [9]], 2)
    pd.testing.assert_frame_equal(table.to_pandas(), frame)
    named = from_pandas(pd.DataFrame({"n": [1, 2]}, ["p", "q"]))
    assert (named.row_names, named.n.dtype) == (["p", "q"], float)


@pytest.mark.parametrize(
    "code",
    [
        "datetime(2020, 1, 1:2, 'TimeZone', '+08:00', 'Format', 'yyyy')",
        "hours([1 2])",
        "calmonths(1:2) + caldays(3)",
        "categorical({'b'}, {'b', 'a'}, 'Ordinal', true)",
        "table([1; 2], [\"a\"; \"b\"], {1; 'x'}, 'RowNames', {'p', 'q'})",
        "table()",
        "timetable(hours(1), 5)",
        "containers.Map([1 2], {'a', 'b'})",
        "containers.Map()",
    ],
)
def test_values_survive_files_pickles_and_copies(code, tmp_path):
    path = tmp_path / "value.mat"
    found = run_text(f"x = {code}; save(path, 'x'); y = load(path); y = y.x;", path=str(path))
    for again in (found.y, pickle.loads(pickle.dumps(found.x)), copy.deepcopy(found.x)):
        assert found.x.matlab_equals(again)
        assert repr(again) == repr(found.x)


def test_cell2mat_is_one_function_and_keeps_one_step_a_matrix():
    assert nntoolbox.cell2mat is m.cell2mat
    assert m.cell2mat(Cell([np.array([[5.0]])])).shape == (1, 1)
    assert m.cell2mat(Cell([np.array([1, 2]), 0.5, True])).tolist() == [[1, 2, 0.5, 1]]
