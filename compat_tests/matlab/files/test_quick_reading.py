"""The quick ways of reading text give what the general rules give."""

import numpy as np
import pytest

from nntoolbox import matlab as m
from nntoolbox.porting import run_text

ROWS = [
    "1,2,a", "1,,a", ",,", ",2,", '1,2,"a,b"', '1,2,"a ""b"""', '1,2,"007"', '1,2,5" nail', '1,2,"a"b', "1, 2, a ", "",
    "1,2", "1,x,a", "NaN,1e3,", '1,,"a"', "1,2,3,4", "NA,2,a", '?,,"a"', "1,-,?", "1,2,7", "1,2,１２",
]  # fmt: skip


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("delimiter", [",", "\t"])
@pytest.mark.parametrize("last", ["", "7,8,z\n"])
def test_an_option_that_changes_nothing_takes_the_long_way(tmp_path, delimiter, last):
    path = tmp_path / "a.csv"
    for row in ROWS:
        text = ("3,4,b\n5,6,c\n" + row + "\n" + last).replace(",", delimiter)
        path.write_text("p,q,r\n".replace(",", delimiter) + text)
        quick, long = m.readtable(path), m.readtable(path, TreatAsMissing="never")
        assert m.isequaln(m.table2cell(quick), m.table2cell(long)), row
        assert m.isequaln(m.readmatrix(path), m.readmatrix(path, TreatAsMissing="never")), row
        for options in ({"Delimiter": delimiter}, {}):
            quick, long = (m.textscan(text, "%f %d %s", **options, **more) for more in ({}, {"CommentStyle": "#"}))
            assert m.isequaln(quick, long), row


@pytest.mark.parametrize("late_row", ["7,8", "7,", "", "7,8,9"])
def test_xlsread_reads_a_long_text_file_as_it_reads_a_short_one(tmp_path, late_row):
    found = []
    for count in (3, 300):
        (tmp_path / "a.csv").write_text(
            "温度,y\r\r\n" + "1,2\r\n" * count + f"{late_row}\r\n5,6\r\n", "utf-8", newline=""
        )
        numbers, texts = m.xlsread(tmp_path / "a.csv", nargout=2)
        assert len(numbers) == count + 2
        assert list(texts) == ["温度", "y"]
        found.append(numbers[-3:])
    assert m.isequaln(*found)


@pytest.mark.filterwarnings("ignore")
def test_numbers_under_many_rows_of_words_are_read(tmp_path):
    (tmp_path / "a.csv").write_text("t,level\n" + "1,offline\n" * 300 + "2,7.5\n" * 700)
    assert m.readmatrix(tmp_path / "a.csv")[-1].tolist() == [2, 7.5]
    assert np.nansum(m.readtable(tmp_path / "a.csv").level) == 7.5 * 700


@pytest.mark.parametrize(("form", "row"), [("%f", "1.5 -2e1\n"), ("%g,%d\n", "1.5,-20\n"), ("%f;", "1.5;-2d1;")])
def test_sscanf_of_a_long_text_stops_where_it_should(form, row):
    values, count, _, stop = m.sscanf(row * 333 + "1.5x", form, nargout=4)
    assert values.ravel().tolist() == [1.5, -20] * 333 + [1.5]
    assert (count, stop) == (667, len(row) * 333 + 4)
    assert m.sscanf(row * 333, form, np.array([[2, 150]])).tolist() == [[1.5] * 150, [-20] * 150]


def test_textscan_of_a_long_text_with_gaps():
    text = '1,,"a,b"\n2,1d1,c\n\n' * 1000
    first, second, third = m.textscan(text, "%f %f %q", Delimiter=",", EmptyValue=-1, nargout=1)
    assert np.hstack([first, second]).tolist() == [[1, -1], [2, 10]] * 1000
    assert list(third) == ["a,b", "c"] * 1000
    assert m.textscan(text, "%f %f %q", 3, Delimiter=",", nargout=2)[1] == 27
    assert [each.ravel().tolist() for each in m.textscan("1 2 3\n4 5 6\n", "%f %f")] == [[1, 3, 5], [2, 4, 6]]


def test_loading_again_gives_what_the_file_holds_now(tmp_path):
    found = run_text(
        """
        net = newff([0 1], 1); net.b{1} = 3; x = {[1 2]}; map = containers.Map('k', 1);
        save(a, 'net', 'x'); save(b, 'map');
        for k = 1:3
            load(a); load(b); seen(k, :) = [net.b{1} x{1}(1) map('k')];
            net.b{1} = 4; x{1}(1) = 5; map('k') = 6;
        end
        save(a, 'net', 'x'); clear net x; load(a); last = [net.b{1} x{1}(1)];
        """,
        a=str(tmp_path / "a.mat"),
        b=str(tmp_path / "b.mat"),
    )
    assert (found.seen.tolist(), found.last.tolist()) == ([[3, 1, 1]] * 3, [[4, 5]])
    m.load(tmp_path / "a.mat").x[1][0, 0] = 7
    assert m.load(tmp_path / "a.mat").x[1].tolist() == [[5, 2]]


def test_importdata_keeps_the_spelling_of_numbers_among_its_labels(tmp_path):
    (path := tmp_path / "a.csv").write_text("id,k,name,v\n007,,a,2\n2,3.50,b,4\n")
    found = m.importdata(path)
    assert found.textdata.array[1:, :3].tolist() == [["007", "", "a"], ["2", "3.50", "b"]]
    assert found.data.tolist() == [[2], [4]]
