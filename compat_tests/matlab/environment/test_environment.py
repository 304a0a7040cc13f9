"""The diary, the stopwatch, prompts, and what scripts ask about MATLAB itself."""

import io
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from compat_tests.worked import check_example
from nntoolbox import NNToolboxError, NNToolboxWarning
from nntoolbox.porting import run_text


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_diary_adds_what_is_printed_while_it_is_on(capsys):
    Path("log.txt").write_text("old\n")
    stdout = sys.stdout
    with pytest.raises(NNToolboxError):
        run_text("disp(1); diary log.txt, disp('温度'); diary off, disp('b'); diary, fprintf('c'); error('stop')")
    print("after")
    assert Path("log.txt").read_text("utf-8") == "old\n温度\nc"
    assert capsys.readouterr().out.endswith("温度\nb\ncafter\n")
    assert sys.stdout is stdout


def test_each_thread_has_its_own_diary():
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: run_text(f"diary {name}, for k = 1:300, fprintf('{name}'); end"), "ab"))
    assert (Path("a").read_text(), Path("b").read_text()) == ("a" * 300, "b" * 300)


def test_timers_read_the_clock(monkeypatch, capsys):
    readings = iter(range(100))
    monkeypatch.setattr(time, "perf_counter", lambda: float(next(readings)))
    monkeypatch.setattr(time, "process_time", lambda: 7.0)
    check_example("tic; id = tic; a = [toc toc(id) timeit(@() 1) cputime]; toc", "[2 2 1 7]")
    assert capsys.readouterr().out == "Elapsed time is 14.000000 seconds.\n"


def test_runs_share_no_state():
    run_text("tic; pause('off'); setenv('NNTOOLBOX_TRIAL', 'x');")
    check_example("a = {pause('query'), isempty(getenv('NNTOOLBOX_TRIAL'))}", "{'on', true}")
    with pytest.raises(NNToolboxError, match="needs a tic"):
        run_text("toc")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("setenv('NNTOOLBOX_TRIAL', 'x'); a = getenv('NNTOOLBOX_TRIAL')", "'x'"),
        ("a = [ispc ismac isunix]",
         f"logical([{int(os.name == 'nt')} {int(sys.platform == 'darwin')} {int(os.name != 'nt')}])"),
        ("a = [isdeployed usejava('jvm') (license('test', 'MATLAB') == 1) verLessThan('matlab', '9.1') ispc == "
         "strcmp(computer, 'PCWIN64')]",
         "logical([0 0 1 0 1])"),
        ("v = ver('MATLAB'); a = {version('-release'), v.Release}", "{'2024b', '(R2024b)'}"),
        ("a = [gpuDeviceCount matlabpool('size') isempty(gcp('nocreate')) isempty(parpool(2))]", "[0 0 1 1]"),
        ("a = feature('numcores')", str(os.cpu_count())),
        ("a = contains(evalc('help cputime'), 'processor seconds')", "true"),
        ("a = isempty(evalc('clc, home, echo off, more off, commandwindow, web x, edit x, winopen x, openvar x, "
         "beep, sound(1), soundsc(1), pack, rehash, dbstop if error, dbclear all, nntwarn off, "
         "profile on, keyboard'))", "true"),
        ("fclose(fopen('f.txt', 'w')); h = plot(1:2); delete(\"f.txt\", h); a = [isfile('f.txt') ishandle(h)]",
         "[false false]"),
    ],
)  # fmt: skip
def test_worked_examples(code, expected):
    check_example(code, expected)


@pytest.mark.parametrize("code", ["system('x')", "dos('x')", "unix('x')", "p = profile('info')", "x = feature('jit')"])
def test_what_has_no_answer_is_refused(code):
    with pytest.raises(NNToolboxError, match=r"refused|nothing|no value"):
        run_text(code)


def test_a_change_of_character_set_is_not_swallowed():
    with pytest.warns(NNToolboxWarning, match="encoding"):
        run_text("feature('DefaultCharacterSet', 'GBK');")


def test_prompts_take_their_answers_from_a_file(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1 + 2\n2\n1\n\nin.txt\nout.txt\nsub\n"))
    check_example(
        "a = [{input('n? '), menu('m', 'p', 'q'), questdlg('ok?')}, inputdlg('x', '', 1, {'5'}), "
        "{uigetfile, uiputfile, strcmp(uigetdir, fullfile(pwd, 'sub'))}]",
        "{3, 2, 'Yes', '5', 'in.txt', 'out.txt', true}",
    )
