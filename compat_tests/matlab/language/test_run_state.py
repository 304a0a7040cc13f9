"""Globals, persistents, the format, errors and warnings belong to one run."""

import warnings

import pytest

from nntoolbox import matlab as m
from nntoolbox.matlab.language.syntax import global_variables, persistent_variables
from nntoolbox.porting import ScriptError, run_text
from nntoolbox.runtime.state import Runtime


def test_two_runs_share_nothing(capsys):
    first, filters = Runtime(), list(warnings.filters)
    with first.active():
        global_variables.g = persistent_variables("f>f").n = 1.0
        m.format("long")
        m.warning("off")
        m.warning("quiet")
        m.lasterr("failed", nargout=0)
    with Runtime().active():
        assert global_variables.g.size == persistent_variables("f>f").n.size == 0
        assert m.lastwarn() == m.lasterr() == ""
        m.disp(0.5)
        m.warning("loud")
    with first.active():
        assert (global_variables.g, m.lastwarn(), m.lasterror().message) == (1, "quiet", "failed")
    assert capsys.readouterr() == ("    0.5000\n", "Warning: loud\n")
    assert warnings.filters == filters


def test_a_warning_is_switched_and_restored(capsys):
    run_text(
        "s = warning('off', 'a:b'); warning('a:b', 'no'); warning('c:d', '%d', 1); warning(s); warning('a:b', '2')"
    )
    assert capsys.readouterr().err == "Warning: 1\nWarning: 2\n"


def test_warning_off_silences_advice(recwarn):
    run_text("warning off; x = zeros(2) \\ [1; 1];")
    assert not recwarn.list


def test_an_exception_keeps_its_parts():
    found = run_text("try, throw(MException('a:b', 'n=%d', 2)); catch e, x = getReport(e); y = e.identifier; end")
    assert (found.x, found.y) == ("n=2", "a:b")
    assert m.MException.from_saved_fields(found.e.saved_fields()).matlab_equals(found.e)


def test_the_counts_of_arguments():
    assert [m.nargchk(1, 2, n) for n in (0, 1, 3)] == ["Not enough input arguments.", "", "Too many input arguments."]
    with pytest.raises(ScriptError, match="Too many output"):
        run_text("[a, b] = f();\nfunction [a, b] = f()\n  nargoutchk(0, 1); a = 1; b = 2;\nend")


def test_who_and_whos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = run_text("""
        a1 = ones(2, 3); a2 = ["x", "y"]; b = 1; save one.mat a1 b; clearvars b
        here = who('a*'); there = who('-file', 'one'); s = whos('-file', 'one.mat', 'a*'); t = whos('a2');""")
    assert (list(found.here), list(found.there), "b" in found) == (["a1", "a2"], ["a1", "b"], False)
    assert (found.s.size.tolist(), found.s.bytes, found.t["class"]) == ([[2, 3]], 48, "string")


def test_the_last_warning_and_error_can_be_reset_by_a_statement(capsys):
    found = run_text("lastwarn('old'); lastwarn('')\nlasterr('mine')\nw = lastwarn; e = lasterr;")
    assert (found.w, found.e, capsys.readouterr().out) == ("", "mine", "")
