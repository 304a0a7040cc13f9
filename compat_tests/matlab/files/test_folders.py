"""The current folder, the search path and open files belong to a run."""

import os
import tempfile
from pathlib import Path

import pytest

from compat_tests.matlab.files.test_data_files import scratch, written  # noqa: F401 (scratch is a fixture)
from nntoolbox import matlab as m
from nntoolbox.errors import NNToolboxError, NNToolboxWarning
from nntoolbox.matlab.files.fopen import open_file
from nntoolbox.runtime.state import Runtime


def test_a_run_has_its_own_folder_path_and_files(tmp_path):
    Path("a/b/c/d/e/private").mkdir(parents=True)
    written("7", "a/b/c/d/e/x.txt")
    runtime = Runtime(tmp_path)
    with runtime.active():
        m.cd("A")
        assert (m.pwd(), Path.cwd()) == (str(tmp_path / "a"), tmp_path)
        m.addpath(m.genpath("."))
        assert m.path().split(os.pathsep)[-1] == str(tmp_path / "a/b/c/d/e")
        assert (m.load("x.txt"), m.which("x.txt")) == (7, str(tmp_path / "a/b/c/d/e/x.txt"))
        m.writematrix(1, "y.txt")
        m.imwrite([[1.0]], "y.png")
        handle = open_file(m.fopen("z.txt", "w", nargout=1)).handle
    runtime.close()
    assert handle.closed
    assert sorted(os.listdir("a")) == ["b", "y.png", "y.txt", "z.txt"]
    assert m.which("x.txt") == ""


CHANGES = {
    "writematrix": lambda name: m.writematrix(2, name),
    "csvwrite": lambda name: m.csvwrite(name, 2),
    "fopen": lambda name: m.fclose(m.fopen(name, "w", nargout=1)),
    "copyfile": lambda name: m.copyfile(written("2", "new.txt"), name),
    "movefile": lambda name: m.movefile(written("2", "new.txt"), name),
    "delete": lambda name: m.delete("d*.txt"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_file_in_another_letter_case_is_never_changed(change):
    if Path(written("1", "Data.txt").lower()).exists():
        pytest.skip("this file system ignores letter case")
    CHANGES[change]("data.txt")
    assert Path("Data.txt").read_text() == "1"


def test_making_copying_and_removing_folders():
    m.mkdir("a", "b")
    written("1", "a/b/x.txt")
    m.copyfile("a", "c")
    m.movefile("c/b/x.txt", "c/y.txt")
    assert (m.isfile("c/y.txt"), m.isfile("c/b/x.txt"), m.isfolder("c/b"), m.isdir("c/y.txt")) == (1, 0, 1, 0)
    assert m.ls("c/*.txt") == "y.txt"
    assert m.rmdir("c", nargout=1) is False
    m.rmdir("c", "s")
    assert os.listdir() == ["a"]
    with pytest.raises(NNToolboxError, match="no folder"):
        m.cd("c")
    with pytest.warns(NNToolboxWarning, match="no folder"):
        m.addpath("c", "-end")


def test_parts_of_names():
    assert tuple(m.fileparts("a\\b.c.txt", nargout=3)) == ("a", "b.c", ".txt")
    assert (m.filesep(), m.pathsep(), m.tempdir()) == (os.sep, os.pathsep, tempfile.gettempdir() + os.sep)
    assert m.tempname("a") != m.tempname("a")
    assert Path(m.tempname("a")).parent == Path("a")


def test_the_remaining_readers_and_writers(capsys):
    fid = m.fopen(written("ab\ncd"), nargout=1)
    assert (m.fseek(fid, 1, "bof"), m.fgets(fid), m.ferror(fid), m.fseek(fid, 9, "cof")) == (0, "b\n", "", -1)
    m.fclose(fid)
    m.type("data.txt")
    assert capsys.readouterr().out == "\nab\ncd\n"
    assert [each.tolist() for each in m.strread("1 2 3 4", "%f%f", nargout=2)] == [[[1], [3]], [[2], [4]]]
    m.wavwrite([0, 0.5], 100, "a")
    assert m.wavread("a", nargout=2)[1] == 100
    m.xlswrite("a.xlsx", 1, "R")
    assert list(m.sheetnames("a.xlsx")) == ["Sheet1", "R"]
    m.dlmwrite("a.txt", [[1, 2]], "delimiter", ";", "-append", "roffset", 1)
    assert Path("a.txt").read_text() == ";\n1;2\n"
    assert m.readtable("a.txt", m.delimitedTextImportOptions("NumVariables", 2, "DataLines", 2)).Var2 == ["2"]
