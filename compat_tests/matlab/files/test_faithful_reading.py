"""A file reads right, or the message names the cause."""

import datetime
import locale
import warnings
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal
from openpyxl.workbook.defined_name import DefinedName

from compat_tests.matlab.files.test_data_files import scratch, workbook, written  # noqa: F401 (scratch is a fixture)
from nntoolbox import Cell
from nntoolbox import matlab as m
from nntoolbox.errors import NNToolboxError, NNToolboxWarning
from nntoolbox.porting import run_text
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.table import Table

nan = np.nan


def moments(value):
    return value.array.ravel().astype("datetime64[m]").astype(str).tolist()


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("reader", [m.readmatrix, m.readtable, lambda name: m.importdata(name).data])
def test_a_row_of_empty_fields_is_a_row_and_a_blank_line_is_not(reader, delimiter):
    name = written("a,b\n,\n1,2\n\n,\n3,4\n,\n".replace(",", delimiter))
    assert_array_equal(np.asarray(reader(name)), [[nan, nan], [1, 2], [nan, nan], [3, 4]])


def test_rows_of_empty_fields_in_the_older_readers():
    name = written("1,2\n,\n3,4\n")
    with pytest.warns(NNToolboxWarning, match="empty fields, first in row 2"):
        assert m.csvread(name).tolist() == [[1, 2], [0, 0], [3, 4]]
    with pytest.raises(NNToolboxError, match="row 2"):
        m.load(name)
    assert m.readcell(name).shape == (3, 2)
    assert_array_equal(m.readmatrix(written('x\n1\n""\n3\n')), [[1], [nan], [3]])


@pytest.mark.parametrize("heading", ["Wind speed", "v (m/s)", "风速", '"Speed, mean"', "Station 4\nWind speed"])
@pytest.mark.parametrize("reader", [m.readmatrix, m.readtable])
def test_decimal_commas_under_one_heading(reader, heading):
    name = written(f"{heading}\n1,5\n2,25\n-3,75\n")
    with pytest.raises(NNToolboxError, match="DecimalSeparator"):
        reader(name)
    assert np.asarray(reader(name, "DecimalSeparator", ",")).tolist() == [[1.5], [2.25], [-3.75]]
    assert m.readmatrix(name, "Delimiter", ",").shape == (3, 2)


TEXTS = [
    ["-5 deg", "+ve", "=1+1", "@x"], ["'=a", "'b", "''-c", "=\nd"], [" a", "b ", "\tc", " =d"], ["a;b", "c;d", "e;f"],
    ["a|b", "c|d"], ['5" nail', '"q"', 'a,"b'], ["007", "012", "5"], ["1.50", "x", "2"], ["none", "-", "NA"],
    ["a b", "c d"], ["1 2", "3 4"], ["a", "", "b"], ["_x0041_", "_x005F_", "温度"], ["12345678901234567890", "1"],
]  # fmt: skip


@pytest.mark.parametrize("texts", TEXTS)
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_our_own_text_reads_back(name, texts):
    column, numbers = Cell(texts, (len(texts), 1)), np.arange(len(texts))[:, None] + 0.5
    for variables in ([column], [column, numbers]):
        m.writetable(Table(variables, ["t", "n"][: len(variables)]), name)
        assert list(m.readtable(name).t) == texts
        Path(name).unlink()


def test_text_stays_text_in_a_spreadsheet():
    m.writecell(Cell(["=1+1", "'=2", "\t=3", -4, "-5"]), "a.csv")
    assert Path("a.csv").read_text() == "'=1+1,''=2,\"'\t=3\",-4,\"-5\"\n"
    assert list(m.readcell("a.csv")) == ["=1+1", "'=2", "\t=3", -4, "-5"]


def test_basic_mode_gives_serial_dates():
    name = workbook([[datetime.date(2020, 1, 1), datetime.datetime(2020, 1, 2, 6), datetime.date(1900, 1, 5)]])
    assert m.xlsread(name, 1, "", "basic").tolist() == [[43831, 43832.25, 5]]
    with pytest.raises(NNToolboxError, match="basic"):
        m.xlsread(name, 1, "", "fast")


def with_result(name, result):
    with ZipFile(name) as old:
        parts = {each: old.read(each) for each in old.namelist()}
    with ZipFile(name, "w") as new:
        for each, xml in parts.items():
            new.writestr(each, xml.replace(b"<v></v>", b"<v />").replace(b"<v />", result))
    return name


@pytest.mark.parametrize("reader", [m.xlsread, m.readmatrix, m.readtable, m.readcell, m.importdata])
@pytest.mark.parametrize("result", [b"", b"<v/>", b"<v>0</v>"])
def test_a_formula_without_a_result(reader, result):
    name = with_result(workbook([[1, 2, "=A1+B1"]]), result)
    with pytest.raises(NNToolboxError, match=r"C1 .* formula"):
        reader(name)
    assert m.xlsread(name, "A1:B1").tolist() == [[1, 2]]


def test_a_formula_with_a_result():
    assert m.xlsread(with_result(workbook([[1, 2, "=A1+B1"]]), b"<v>3</v>")).tolist() == [[1, 2, 3]]


def test_an_empty_first_sheet():
    m.writematrix([[1, 2]], "new.xlsx", "Sheet", "R")
    assert list(m.xlsfinfo("new.xlsx", nargout=2)[1]) == ["R"]
    m.xlswrite("old.xlsx", [[1, 2]], "R")
    for reader in (m.readtable, m.readcell):
        with pytest.warns(NNToolboxWarning, match="first sheet .* is empty.*R"):
            assert reader("old.xlsx").shape == (0, 0)


def test_a_named_range():
    book = openpyxl.Workbook()
    book.create_sheet("My data").append([1, 2, 3])
    book.defined_names["inputs"] = DefinedName("inputs", attr_text="'My data'!$B$1:$C$1")
    book.save("a.xlsx")
    assert m.readmatrix("a.xlsx", "Range", "Inputs").tolist() == m.xlsread("a.xlsx", 2, "inputs").tolist() == [[2, 3]]


@pytest.mark.parametrize(
    "dates", ["2020-01-13 06:30|2020-02-01", "2020/1/13 6:30|2020/2/1", "13/01/2020 06:30|01/02/2020"]
)
def test_dates_in_text(dates):
    first, second = dates.split("|")
    table = m.readtable(written(f"day,lap,x\n{first},01:30:00,1\n{second},00:00:30,2\n,,3\n"))
    assert moments(table.day) == ["2020-01-13T06:30", "2020-02-01T00:00", "NaT"]
    assert_array_equal(table.lap.in_units("s"), [[5400], [30], [nan]])
    assert moments(m.readcell("data.txt")[3, 1]) == ["2020-02-01T00:00"]
    assert m.readtable("data.txt", "DatetimeType", "text").day[1] == first


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_times_are_written_back(name):
    days, laps = Datetime(["2020-01-13T06:30", "NaT", "1850-03-01"][: 2 + name.endswith("v")]), [90, -30, 3000]
    laps = Duration(np.array(laps[: days.shape[0]], "timedelta64[m]"))
    m.writetable(Table([days, laps], ["day", "lap"]), name)
    table = m.readtimetable(name)
    assert (moments(table.row_times), table.names) == (moments(days), ["lap"])
    assert_array_equal(table.lap.array, laps.array)
    m.writetimetable(table, "b.csv")
    assert Path("b.csv").read_text().splitlines()[:2] == ["day,lap", "13-Jan-2020 06:30:00,01:30:00"]


def test_dates_keep_their_format_and_their_first_row():
    m.writetable(m.readtable(written("2020-01-02 10:00\n2020-01-03 11:00\n")), "a.csv")
    assert Path("a.csv").read_text().replace('"', "") == "Var1\n2020-01-02 10:00\n2020-01-03 11:00\n"


def test_classes_that_are_asked_for():
    written("day,code,kind,x\n02/01/2020,007,a,1\n03/01/2020,1.50,,2\n")
    found = run_text("""
        F = readtable('data.txt', 'Format', '%{dd/MM/yyyy}D %s %*C %d');
        opts = detectImportOptions('data.txt', 'DatetimeType', 'text');
        opts = setvaropts(opts, 'day', 'Type', 'datetime', 'InputFormat', 'dd/MM/yyyy');
        O = readtable('data.txt', setvartype(opts, {'code', 'kind'}, {'string', 'categorical'}));
        S = readtable('data.txt', 'TextType', 'string', 'DatetimeType', 'text');
        C = textscan('02/01/2020 b', '%{dd/MM/yyyy}D %C');
    """)
    assert moments(found.F.day) == moments(found.O.day) == ["2020-01-02T00:00", "2020-01-03T00:00"]
    assert (found.F.names, found.F.x.dtype) == (["day", "code", "x"], np.int32)
    assert list(found.F.code) == list(found.O.code) == ["007", "1.50"]
    assert (found.O.kind.categories, list(found.S.kind)) == (["a"], ["a", None])
    assert (moments(found.C[1]), found.C[2].categories) == (["2020-01-02T00:00"], ["b"])


def test_lines():
    m.writelines(Cell([" a", "", "=b"]), "a.txt")
    assert list(m.readlines("a.txt")) == [" a", "", "=b", ""]
    assert list(m.readlines("a.txt", EmptyLineRule="skip", WhitespaceRule="trim")) == ["a", "=b"]


@pytest.mark.parametrize(("own", "name", "taken"), [("cp1252", "T(°C)", "windows-1252"), ("cp936", "T(癈)", "GBK")])
def test_a_doubt_about_the_encoding_is_said_and_the_computers_own_wins(monkeypatch, own, name, taken):
    monkeypatch.setattr(locale, "getencoding", lambda: own)
    written("T(°C),x\n1,2\n", encoding="cp1252")
    with pytest.warns(NNToolboxWarning, match=f"read as {taken}.*'Encoding'"):
        assert m.readcell("data.txt")[1, 1] == name
    with warnings.catch_warnings(action="error"):
        assert m.readcell("data.txt", "Encoding", "windows-1252")[1, 1] == "T(°C)"
        assert m.readmatrix("data.txt").tolist() == [[1, 2]]


@pytest.mark.filterwarnings("ignore:.*guess")
def test_a_missing_files_name_that_came_from_a_guess():
    written("1", "原始.txt")
    with pytest.raises(NNToolboxError, match=r"no file.*list\.txt was read as UTF-8"):
        m.load(m.fileread(written("原始.txt", "list.txt", "gbk")))
    assert m.load(m.fileread("list.txt", "Encoding", "GBK")) == 1


def test_a_title_above_and_a_total_below():
    assert m.readmatrix(written("Report,,\n,,\n1,2,3\n4,5,6\n")).tolist() == [[1, 2, 3], [4, 5, 6]]
    with pytest.warns(NNToolboxWarning, match="'Total'"):
        table = m.readtable(written("day,x\n2020-01-13,1\n2020-01-14,2\nTotal,3\n"))
    assert moments(table.day)[1:] == ["2020-01-14T00:00", "NaT"]


def test_a_long_file_of_quoted_years_with_a_footer():
    rows = "".join(f'"{1700 + at}",{at if at != 280 else ""},0{at}\n' for at in range(300))
    with pytest.warns(NNToolboxWarning, match="'Source'"):
        table = m.readtable(written(f"year,x,y\n{rows}\nSource\n"))
    assert_array_equal(np.asarray(table)[279:281], [[1979, 279, 279], [1980, nan, 280]])


def test_writing_again_leaves_a_workbooks_texts_alone():
    m.xlswrite("a.xlsx", Cell(["_x0041_", "a\rb"]))
    m.xlswrite("a.xlsx", 1, 2)
    assert list(m.xlsread("a.xlsx", nargout=2)[1]) == ["_x0041_", "a\rb"]


def test_options_that_name_an_empty_last_column():
    options = m.setvartype(m.delimitedTextImportOptions("NumVariables", 3, "DataLines", 1), "double")
    with pytest.warns(NNToolboxWarning, match="no data for 'Var3'"):
        assert_array_equal(np.asarray(m.readtable(written("1,2,\n3,4,\n"), options)), [[1, 2, nan], [3, 4, nan]])


@pytest.mark.parametrize("reader", [m.readmatrix, m.readtable, m.importdata])
@pytest.mark.parametrize("text", ["Wert\n-1,5\n2,25\n3\n", "a;b\n1,5;2,5\n3;4\n"])
def test_decimal_commas_under_the_names_are_not_skipped_as_units(reader, text):
    with pytest.raises(NNToolboxError, match=r"row 2.*DecimalSeparator"):
        reader(written(text))


def test_a_first_row_of_missing_values_is_a_row_and_one_of_dashes_is_units():
    assert_array_equal(m.readmatrix(written("a,b\nNA,?\n1,2\n")), [[nan, nan], [1, 2]])
    assert m.readmatrix(written("a,b\n-,-\n1,2\n")).tolist() == [[1, 2]]


@pytest.mark.parametrize("name", ["codes.csv", "codes.xlsx"])
@pytest.mark.parametrize("codes", ["'A1'; 'B2'; '102'; 'C3'; 'D4'", "'A1'; '102'; '103'"])
def test_a_table_of_codes_keeps_its_name_and_rows(name, codes):
    code = f"code = {{{codes}}}; writetable(table(code), '{name}'); back = readtable('{name}');"
    assert run_text(code + "same = isequal(back.code, code);").same


@pytest.mark.parametrize(
    ("text", "cause"),
    [("# Created by Octave 7\n1\n", "save -v7"), ("version https://git-lfs/v1\n", "LFS"), ("<p>", "web page")],
)
def test_text_in_place_of_a_mat_file_is_named(text, cause):
    Path("data.mat").write_text(text)
    with pytest.raises(NNToolboxError, match=cause):
        run_text("load data")


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_cell_keeps_its_texts_apart_from_its_numbers(name):
    written = ["1e3", "NaN", "12", 12, "1.50", "-4", -4]
    m.writecell(Cell(written), name)
    assert list(m.readcell(name)) == written


def test_a_table_remembers_the_headings_that_it_changed():
    Path("a.csv").write_text("温度(℃),y\n1,2\n", "utf-8")
    assert list(m.readtable("a.csv").Properties.VariableDescriptions) == ["温度(℃)", "y"]
    assert not list(m.readtable("a.csv", VariableNamingRule="preserve").Properties.VariableDescriptions)


def test_units_around_numbers_are_trimmed_on_request():
    Path("a.csv").write_text('price,mass\n"$1,200.5",3 kg\n$-4,none\n')
    options = m.setvartype(m.detectImportOptions("a.csv"), "double")
    options = m.setvaropts(options, ["price", "mass"], TrimNonNumeric=True)
    with pytest.raises(ValueError, match="ThousandsSeparator"):
        m.readtable("a.csv", options)
    table = m.readtable("a.csv", m.setvaropts(options, "price", ThousandsSeparator=","))
    assert_array_equal(np.asarray(table), [[1200.5, 3], [-4, np.nan]])
