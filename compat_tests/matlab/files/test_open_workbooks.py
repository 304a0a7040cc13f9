"""A workbook that is written row by row is whole whenever anything looks at it."""

import time

import numpy as np
import openpyxl
import pytest

from nntoolbox import matlab as m
from nntoolbox.errors import NNToolboxError
from nntoolbox.matlab.files import open_workbooks
from nntoolbox.porting import ScriptError, run_text
from nntoolbox.porting.running.scripts import Run

ROWS = "for k = 1:5, xlswrite('rows.xlsx', [k k / 3], 1, sprintf('A%d', k)); end\n"
EXPECTED = [[k, k / 3] for k in range(1, 6)]


@pytest.fixture(autouse=True)
def patient(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(open_workbooks, "_PATIENCE", 10**4)


@pytest.mark.parametrize(
    "reading",
    [
        "x = xlsread('ROWS');",
        "x = readmatrix('rows.xlsx');",
        "copyfile('*.xlsx', 'kept'); x = xlsread('kept/rows.xlsx');",
        "movefile('rows.xlsx', 'other.xlsx'); x = xlsread('other.xlsx');",
    ],
)
def test_a_read_sees_what_was_written(reading):
    assert run_text("mkdir kept\n" + ROWS + reading).x.tolist() == EXPECTED


@pytest.mark.parametrize("failure", ["error('no')", "xlswrite('rows.xlsx', {9, char(1)}, 1, 'A1')"])
def test_a_failure_loses_nothing_and_writes_nothing_halfway(failure):
    with pytest.raises(ScriptError):
        run_text(ROWS + failure)
    assert m.xlsread("rows.xlsx").tolist() == EXPECTED


def test_a_deleted_workbook_stays_deleted(tmp_path):
    run_text(ROWS + "delete rows.xlsx")
    assert not list(tmp_path.iterdir())


def test_appending_saves_only_now_and_then(monkeypatch):
    saves = []
    monkeypatch.setattr(open_workbooks, "save_book", lambda *a, save=open_workbooks.save_book: saves.append(save(*a)))
    run_text("for k = 1:5, writematrix([k k / 3], 'rows.xlsx', 'WriteMode', 'append'); end")
    assert (len(saves), m.xlsread("rows.xlsx").tolist()) == (1, EXPECTED)


def test_what_another_program_wrote_meanwhile_is_kept(tmp_path):
    with Run(tmp_path) as run:
        run.text(ROWS)
        m.xlswrite("rows.xlsx", 7, "other")
    assert (m.xlsread("rows.xlsx").tolist(), m.xlsread("rows.xlsx", "other")) == (EXPECTED, 7)


def test_rows_reach_the_disk_while_the_script_does_something_else(tmp_path):
    with Run(tmp_path) as run:
        run.text("xlswrite('rows.xlsx', 0);")
        run.runtime.part(open_workbooks._OpenWorkbooks).by_name["rows.xlsx"].wait = 0
        run.text(ROWS)
        deadline = time.monotonic() + 30
        while run.runtime.unsaved and time.monotonic() < deadline:
            time.sleep(0.05)
        assert np.array_equal(m.xlsread("rows.xlsx"), EXPECTED)


def test_a_last_save_that_fails_names_the_workbook(monkeypatch):
    def save_once(book, target):
        monkeypatch.setattr(openpyxl.Workbook, "save", full_disk)
        save(book, target)

    def full_disk(book, target):
        raise OSError(28, "No space left on device")

    save = openpyxl.Workbook.save
    monkeypatch.setattr(openpyxl.Workbook, "save", save_once)
    with pytest.raises(NNToolboxError, match=r"rows\.xlsx.*No space"):
        run_text(ROWS)
    assert m.xlsread("rows.xlsx").tolist() == EXPECTED[:1]
