"""Data files, each written by the test that reads it."""

import datetime
from pathlib import Path
from struct import pack

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from nntoolbox import Cell
from nntoolbox import matlab as m
from nntoolbox.errors import NNToolboxError, NNToolboxWarning
from nntoolbox.matlab.files.file_names import resolve
from nntoolbox.porting import run_text

NUMBERS = [[1.5, 2], [-3, 400]]
nan = np.nan


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(text, name="data.txt", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def workbook(rows, name="book.xlsx"):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)
    return name


def test_names_as_written_on_windows():
    Path("Data").mkdir()
    written("1", "Data/样本.TXT")
    assert resolve("data\\样本.txt").read_text() == resolve(".\\DATA\\样本").read_text() == "1"
    written("1", "x.txt")
    with pytest.raises(FileNotFoundError, match=r"write 'x\.txt'"):
        resolve("Q:\\nowhere\\x.txt")


@pytest.mark.parametrize("reader", [m.load, m.csvread, m.dlmread, m.readmatrix, m.importdata, m.textread])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1.5,2\n-3,4e2", "utf-8"),
        ("1.5,2,\r\n-3,400,\r\n\r\n,,\r\n", "utf-8-sig"),
        ("1.5\t2\r-3\t400\r", "utf-16"),
        ("  1.5   2\n\n -3\t400  \n", "utf-8"),
        ("1.5;2\n-3;400\n", "utf-8"),
        ('"1.5","2"\n"-3","400"\n', "utf-8"),
        ("1.5，2\n−3，４00\n", "utf-8"),
    ],
)
def test_every_reader_of_numbers(reader, text, encoding):
    assert_array_equal(reader(written(text, encoding=encoding)), NUMBERS)


@pytest.mark.parametrize("reader", [m.load, m.csvread, m.dlmread, m.readmatrix, m.importdata, m.readtable])
@pytest.mark.parametrize("text", ["1,5;2\n3,25;4\n", "1,5\t2\n3,25\t4\n", "1,5 2\n3,25 4\n", '"1,234",2\n5,6\n'])
def test_commas_inside_numbers_are_never_guessed(reader, text):
    with pytest.raises(NNToolboxError, match=r"row 1.*DecimalSeparator"):
        reader(written(text))


def test_separators_can_be_named():
    assert_array_equal(m.readmatrix(written("a;b\n1,5;2\n-3;400\n"), "DecimalSeparator", ","), NUMBERS)
    assert m.readmatrix(written('"1,234.5"\n'), ThousandsSeparator=",") == 1234.5


def test_headers_titles_and_gaps():
    name = written("实验数据记录\n\n温度,压力\n1.5,2\n-3,400\n", encoding="gbk")
    assert_array_equal(m.readmatrix(name), NUMBERS)
    assert_array_equal(m.csvread(name, 3, 0), NUMBERS)
    assert m.importdata(name).colheaders == ["温度", "压力"]
    assert m.readtable(name, "VariableNamingRule", "preserve").names == ["温度", "压力"]
    assert_array_equal(m.readmatrix(name, "Range", "B4:B5"), [[2], [400]])
    with pytest.raises(NNToolboxError, match="row 1; load reads only numbers"):
        m.load(name)
    assert_array_equal(m.readmatrix(written("?,2\n3,\n5,6\n")), [[nan, 2], [3, nan], [5, 6]])
    with pytest.raises(NNToolboxError, match="row 2"):
        m.load(written("1,2\n3,\n"))
    with pytest.warns(NNToolboxWarning, match="empty fields, first in row 2"):
        assert_array_equal(m.csvread("data.txt"), [[1, 2], [3, 0]])


def test_a_bad_value_in_the_first_row_does_not_make_it_a_header():
    name = written("a,b,c\n-,-,-\n#DIV/0!,2,3\n4,5,6\n")
    with pytest.warns(NNToolboxWarning, match="'#DIV/0!' in row 3"):
        assert_array_equal(m.readmatrix(name), [[nan, 2, 3], [4, 5, 6]])
    assert m.readtable(name).shape == (2, 3)


def test_columns_of_text():
    name = written("1,Zoë 👨‍🔧 ✅\n2,b\n")
    assert m.readtable(name).Var2 == ["Zoë 👨‍🔧 ✅", "b"]
    assert m.readtable(written("1,k\n2,b\n"), ReadVariableNames=True).k == ["b"]
    assert_array_equal(m.readmatrix(name), [[1, nan], [2, nan]])
    assert m.importdata(written("a 1 2\nb 3 4\n")).rowheaders == ["a", "b"]


@pytest.mark.parametrize("footer", [">> ", "end of data\n\n", "by Li\nMarch"])
def test_importdata_stops_at_a_footer(footer):
    assert_array_equal(m.importdata(written(f"  1.5  2\r\n -3  400\r\n{footer}")), NUMBERS)
    assert_array_equal(m.importdata(written(f"a,b\n1.5,2\n-3,400\n{footer}")).data, NUMBERS)
    assert_array_equal(m.importdata(written("1,2\n?,?\n")), [[1, 2], [nan, nan]])


def test_tables_round_trip():
    table = m.readtable(written('sepal length,kind,n\n1.5,"a, b",1\n,c,2\n', "data.csv"))
    assert table.names == ["sepalLength", "kind", "n"]
    for name in ("out.csv", "out.xlsx"):
        m.writetable(table, name)
        again = m.readtable(name)
        assert (again.names, again.kind) == (table.names, ["a, b", "c"])
        assert_array_equal(again.sepalLength, [[1.5], [nan]])
    assert m.readtable(written("1,x\n2,y\n")).shape == (2, 2)


def test_load_and_save_work_on_the_workspace():
    written("% a comment\n1 2\n3 4\n", "2nd-set.dat")
    found = run_text("""
        a = 1; ab = [1 2; 3 4]; c = 'text'; f = @sin;
        save some a*
        save('some.mat', 'c', '-append');
        save all
        s.p = 5; save('fields', '-struct', 's');
        save plain.txt ab -ascii
        clear
        load SOME
        load fields.mat p
        load plain.txt
        load 2nd-set.dat
        everything = load('all');
        load fisheriris
    """)
    assert set(found) == {"a", "ab", "c", "p", "plain", "X2nd_set", "everything", "meas", "species"}
    assert list(found.everything) == ["a", "ab", "c", "f"]
    assert found.plain.tolist() == found.X2nd_set.tolist() == found.ab.tolist()
    assert Path("plain.txt").read_text().splitlines()[0] == "   1.0000000e+00   2.0000000e+00"


def test_tables_are_saved_and_loaded():
    pytest.importorskip("matio")
    found = run_text("""
        T = table([1; 2], {'a'; 'b'}, 'VariableNames', {'x', 'name'});
        save t T; clear; load t
        x = T.x; name = T.name;
    """)
    assert (found.x.tolist(), found.name) == ([[1], [2]], ["a", "b"])


def test_xlsread_trims_as_matlab_does():
    day = datetime.date(2020, 1, 2)
    name = workbook([[], [None, "day", "x", "y"], [None, day, 1.5, 2], [None, day, "bad", True]])
    numbers, texts, raw = m.xlsread("BOOK", nargout=3)
    assert_array_equal(numbers, [[1.5, 2], [nan, 1]])
    assert (texts.shape, texts[1, 2], texts[3, 2], raw.shape) == ((3, 3), "x", "bad", (3, 3))
    assert_array_equal(m.xlsread(name, "d1:e9"), [[2], [1]])
    assert m.xlsread(name, "sheet", "C3") == m.xlsread(name, 1, "C:C") == 1.5
    with pytest.raises(NNToolboxError, match="no sheet 'Other'"):
        m.xlsread(name, "Other")


def test_commas_in_a_workbook():
    name = workbook([["1,5", 2], [-3, 400]])
    with pytest.raises(NNToolboxError, match="DecimalSeparator"):
        m.xlsread(name)
    assert_array_equal(m.readmatrix(name, "DecimalSeparator", ","), NUMBERS)
    with pytest.raises(NNToolboxError, match="Delimiter does not apply"):
        m.readmatrix(name, "Delimiter", ";")
    with pytest.warns(NNToolboxWarning, match="stored as text"):
        assert m.xlsread(workbook([[7, "1,2"]])) == 7


def test_xlswrite_keeps_sheets_digits_and_text():
    m.xlswrite("out", [[0.1 + 0.2, nan, 2]])
    m.xlswrite("out", Cell(["=1+1", 3]), "结果", "B2")
    assert_array_equal(m.xlsread("out"), [[0.1 + 0.2, nan, 2]])
    assert m.xlsread("out", "结果", "B2:C2", nargout=3)[2] == ["=1+1", 3]
    m.writecell(Cell(["=1+1", -2]), "out.csv")
    assert Path("out.csv").read_text() == "'=1+1,-2\n"


def old_workbook(number, name):
    """One sheet, Data, with a number in B1: a bare stream of Excel 97 records in a compound file."""

    def record(kind, data=b""):
        return pack("<HH", kind, len(data)) + data

    def head(offset):
        sheet = record(0x85, pack("<IHBB", offset, 0, 4, 0) + b"Data")
        return record(0x809, pack("<HH12x", 0x600, 5)) + sheet + record(0xA)

    def entry(title, kind, child, start, size):
        title = f"{title}\0".encode("utf-16-le")
        return pack("<64sHBBiii36xiQ", title, len(title), kind, 1, -1, -1, child, start, size)

    cells = record(0x809, pack("<HH12x", 0x600, 16)) + record(0x203, pack("<3Hd", 0, 1, 0, number)) + record(0xA)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + pack(
        "<16x5H10x9i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    chains = pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = header.ljust(512, b"\xff") + chains.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    Path(name).write_bytes(sectors + (head(len(head(0))) + cells).ljust(4096, b"\0"))
    return Path(name).read_bytes()


def test_xlswrite_keeps_an_old_workbook_beside_the_new():
    originals = []
    for number in (0.1 + 0.2, 5):
        originals.append(old_workbook(number, "old.xls"))
        with pytest.warns(NNToolboxWarning, match="kept as 'old .original"):
            m.xlswrite("old.xls", 7, "Data", "C1")
        assert_array_equal(m.xlsread("old.xls", "Data", "B1:C1"), [[number, 7]])
    assert [Path(name).read_bytes() for name in ("old (original).xls", "old (original 2).xls")] == originals


@pytest.mark.parametrize(("rows", "data"), [([[1]], Cell([2, "\0"])), ([[1, "=A1"]], 2), ([[1]], np.ones((1, 17000)))])
def test_a_refused_write_loses_nothing(rows, data):
    before = Path(workbook(rows)).read_bytes()
    with pytest.raises(NNToolboxError):
        m.xlswrite("book.xlsx", data)
    assert [each.read_bytes() for each in Path().iterdir()] == [before]


def test_writers_of_numbers():
    m.csvwrite("a.csv", [[np.pi, 2]])
    m.dlmwrite("a.csv", [[np.pi, 2]], "-append", "delimiter", "\\t", "precision", "%.1f")
    m.writematrix([[np.pi, nan]], "a.csv", "WriteMode", "append")
    assert Path("a.csv").read_text() == "3.1416,2\n3.1\t2.0\n3.14159265358979,NaN\n"


def test_streams():
    written("温度和压力的记录\r\n1 2\r\n3 4\r\nend", encoding="gbk")
    found = run_text("""
        fid = fopen('data.txt'); title = fgetl(fid); place = ftell(fid);
        x = fscanf(fid, '%f', [2 Inf]); last = fgetl(fid); done = feof(fid); after = fgetl(fid);
        frewind(fid); c = textscan(fid, '%f %f', 2, 'HeaderLines', 1); fclose(fid);
        fid = fopen('b.bin', 'w'); fprintf(fid, 'P%d\\n', 5); fwrite(fid, [1 2 300], 'uint8'); fclose(fid);
        fid = fopen('b.bin'); kind = fgetl(fid); bytes = fread(fid, [1 Inf], '*uint8'); fclose all;
        missing = fopen('none.txt');
    """)
    assert (found.title, found.place, found.last, found.done, found.after) == ("温度和压力的记录", 18, "end", 1, -1)
    assert found.x.tolist() == [[1, 3], [2, 4]]
    assert found.c[2].tolist() == [[2], [4]]
    assert (found.kind, found.bytes.tolist(), found.missing) == ("P5", [[1, 2, 255]], -1)
    assert m.fopen("none.txt", nargout=1) == -1
    with pytest.raises(NNToolboxError, match=r"no file 'none\.txt'"):
        m.fgetl(-1)


def test_textread_by_columns():
    x, kind = m.textread(written("1.5,Iris setosa\r\n2,other\r\n\r\n"), "%f%s", "delimiter", ",", nargout=2)
    assert (x.tolist(), kind) == ([[1.5], [2]], ["Iris setosa", "other"])


@pytest.mark.parametrize(
    ("text", "form", "options", "expected"),
    [
        ("1,2\n3\n5,6", "%f%f", ["Delimiter", ","], [[1, 2], [3, nan], [5, 6]]),
        ("  1   2\n 3 4 \n", "%f%f", ["Delimiter", " ", "MultipleDelimsAsOne", True], [[1, 2], [3, 4]]),
        ("  1 20\n300  4\n", "%3f%3f%*[^\\n]", ["Delimiter", "", "Whitespace", ""], [[1, 20], [300, 4]]),
        ("# note\n1 2 rest\n3 4\n", "%f %f %*[^\\n]", ["CommentStyle", "#"], [[1, 2], [3, 4]]),
    ],
)
def test_textscan_keeps_rows_apart(text, form, options, expected):
    assert_array_equal(m.textscan(text, form, *options, "CollectOutput", True)[1], expected)


def test_folders():
    m.mkdir("sets\\a")
    written("7", "sets/a/One.TXT")
    m.copyfile("sets/a/one.txt", "sets/a/two.txt")
    assert [each.name for each in m.dir("sets/a")] == [".", "..", "One.TXT", "two.txt"]
    assert len(m.dir("**/*.txt")) == 2
    m.addpath(m.genpath("sets"))
    assert m.load("one.txt") == 7
    m.rmpath(m.genpath("sets"))
    m.delete("sets/a/t*")
    assert m.dir(m.fullfile("sets", "a", "*.txt")).bytes == 1


def test_sound():
    m.audiowrite("a.wav", [0, 0.5, -1], 8000)
    samples, rate = m.audioread("a.wav")
    assert (samples.tolist(), rate) == ([[0], [0.5], [-1]], 8000)
    assert m.wavread("a", [2, 3]).shape == (2, 1)
