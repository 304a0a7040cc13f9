"""The quick ways of reading text give what the general rules give."""

import pytest

from nntoolbox import matlab as m

ROWS = [
    "1,2,a", "1,,a", ",,", ",2,", '1,2,"a,b"', '1,2,"a ""b"""', '1,2,"007"', '1,2,5" nail', '1,2,"a"b', "1, 2, a ", "",
    "1,2", "1,x,a", "NaN,1e3,", '1,,"a"', "1,2,3,4",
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
