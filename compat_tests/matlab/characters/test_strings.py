"""String arrays. Octave has none, so the values follow MATLAB's documentation."""

import pickle

import numpy as np
import pytest

from nntoolbox import Cell
from nntoolbox import matlab as m
from nntoolbox.porting import ScriptError, run_text
from nntoolbox.values.string_array import StringArray


def strings(code):
    """The rows of x, which must be strings."""
    value = run_text(code if "x = " in code or "x(" in code else f"x = {code};").x
    assert m.isstring(value)
    return value.tolist() if isinstance(value, StringArray) else value


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('["a", "b"; "c", "d"]', [["a", "b"], ["c", "d"]]),
        ("[\"a\", 'bc', 1.5, true]", [["a", "bc", "1.5", "true"]]),
        ("[\"a\", {'b', 'c'}]", [["a", "b", "c"]]),
        ('[[], "a"]', "a"),
        ('["a", "b"]\'', [["a"], ["b"]]),
        ('["a"; "b"] + (1:2)', [["a1", "a2"], ["b1", "b2"]]),
        ('1 + "a" + pi', "1a3.1416"),
        ('string([1 NaN]) + "x"', [["1x", None]]),
        ("string(['ab'; 'cd'])", [["ab"], ["cd"]]),
        ("string({1, 'a'})", [["1", "a"]]),
        ("string([])", []),
        ("strings(2, 1)", [[""], [""]]),
        ('x(3) = "c";', [[None, None, "c"]]),
        ('x = []; x(1) = "c";', "c"),
        ('x = ""; x(end + 1) = "b";', [["", "b"]]),
        ("x = strings(1, 2); x(2) = 7; x{1} = 'q';", [["q", "7"]]),
        ('x = ["ab", "c"]; x{1}(2) = \'z\';', [["az", "c"]]),
        ('x = ["a", "b"]; x(1) = [];', "b"),
        ('s = ["a", "b", "c"]; x = s(s ~= "b");', [["a", "c"]]),
        ('s = ["a", "b"]; x = s; s(1) = "z";', [["a", "b"]]),
        ('s.t = ["a", "b"]; s.t(3) = "c"; x = s.t;', [["a", "b", "c"]]),
        ('x = ""; for s = ["a", "b"], x = s + x; end', "ba"),
        ('upper(["a", string(NaN)])', [["A", None]]),
        ('strtrim([" a "; "b "])', [["a"], ["b"]]),
        ('pad(["a", "bcd"], "left")', [["  a", "bcd"]]),
        ('strip("__a_", "left", "_")', "a_"),
        ('reverse(["ab", "cd"])', [["ba", "dc"]]),
        ('strcat(\'a \', ["b", "c"])', [["a b", "a c"]]),
        ('append("a", " ", "b")', "a b"),
        ('join(["a", "b"; "c", "d"], "-")', [["a-b"], ["c-d"]]),
        ('join(["a", string(NaN)])', [[None]]),
        ('strjoin(["a", "b"], ", ")', "a, b"),
        ('split("a,b", ",")', [["a"], ["b"]]),
        ('split("a,b", ",", 2)', [["a", "b"]]),
        ('split(["a b"; "c d"])', [["a", "b"], ["c", "d"]]),
        ('splitlines("a" + newline + "b")', [["a"], ["b"]]),
        ('strsplit("a,,b", ",", "CollapseDelimiters", false)', [["a", "", "b"]]),
        ('strtok(["a b", "c d"])', [["a", "c"]]),
        ("strrep('aba', \"a\", 'c')", "cbc"),
        ('replace(["ab", "cb"], ["a", "c"], ["1", "2"])', [["1b", "2b"]]),
        ('erase("a.mat", ".mat")', "a"),
        ('extractBefore(["a_b", "cd"], "_")', [["a", None]]),
        ('extractAfter(["abc", "def"], [1 2])', [["bc", "f"]]),
        ('extractBetween("<a><b>", "<", ">")', [["a"], ["b"]]),
        ('insertBefore("ac", "c", "b")', "abc"),
        ('insertAfter("ac", 1, "b")', "abc"),
        ('regexp("a1b22", "\\d+", "match")', [["1", "22"]]),
        ('regexp(["a1", "b"], "\\d", "match", "once")', [["1", None]]),
        ('t = regexp("a=1", "(\\w)=(\\d)", "tokens"); x = t{1};', [["a", "1"]]),
        ('regexprep(["a1", "b2"], "\\d", "")', [["a", "b"]]),
        ('sprintf("%s-%d;", "a", 1)', "a-1;"),
        ('compose("%s%d", ["a"; "b"], [1; 2])', [["a1"], ["b2"]]),
        ("convertCharsToStrings({'a', 'b'})", [["a", "b"]]),
        ('validatestring("r", ["red", "green"])', "red"),
        ("string(categorical({'a', ''}))", [["a", None]]),
        ("string([datetime(2020, 3, 1), NaT], 'yyyy/MM')", [["2020/03", None]]),
        ('"on " + datetime(2020, 3, 1)', "on 01-Mar-2020"),
        ('repmat("a", 1, 2)', [["a", "a"]]),
    ],
)
def test_strings(code, expected):
    assert strings(code) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('double("12")', 12),
        ('str2double(["1.5", "x"])', [1.5, np.nan]),
        ('[size("abc"), numel(["a", "b"]), isempty("")]', [1, 1, 2, 0]),
        ('strlength(["ab", string(NaN)])', [2, np.nan]),
        ('["a", "b", string(NaN)] == "a"', [1, 0, 0]),
        ("string(NaN) ~= string(NaN)", 1),
        ('["a", "c"] < "b"', [1, 0]),
        ("strcmp([\"\", string(NaN)], '')", [1, 0]),
        ("strcmpi([\"A\", \"b\"], {'a', 'c'})", [1, 0]),
        ('contains(["Ab", "c"], "a", "IgnoreCase", true)', [1, 0]),
        ('[startsWith("abc", ["x", "a"]), endsWith("abc", "b"), matches("a", "a"), count("aba", "a")]', [1, 0, 1, 2]),
        ('[iscell({"a"}), isstring({"a"}), iscellstr({"a"}), iscell(["a", "b"]), ischar("a")]', [1, 0, 0, 0, 0]),
        ('[isStringScalar("a"), isStringScalar(["a", "b"]), isStringScalar(\'a\')]', [1, 0, 0]),
    ],
)
def test_numbers_from_strings(code, expected):
    np.testing.assert_array_equal(np.ravel(run_text(f"x = {code};").x), np.ravel(expected))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('char("ab")', "ab"),
        ('num2str("ab")', "ab"),
        ('mat2str(["a", "b""c"])', '["a" "b""c"]'),
        ("sprintf('%s|', [\"a\", \"b\"], categorical({'c'}), datetime(2020, 3, 1))", "a|b|c|01-Mar-2020|"),
        ("char(datetime(2020, 3, 1), 'yyyy')", "2020"),
        ("strjoin(cellstr(categorical({'a', ''})))", "a <undefined>"),
        ('strjoin(convertStringsToChars(["a", "b"]), \'+\')', "a+b"),
        ('class({"a", "b"}(1))', "cell"),
    ],
)
def test_characters_from_others(code, expected):
    found = run_text(f"x = {code};").x
    assert (type(found), found) == (str, expected)


def test_a_string_assigned_among_numbers_is_converted():
    assert run_text('x = zeros(1, 2); x(2) = "12";').x.tolist() == [[0, 12]]


def test_switch_and_braces():
    found = run_text("""s = ["a", "b"]; c = {s{:}}; switch s(2), case {"x", 'b'}, k = 1; otherwise, k = 0; end""")
    assert (found.k, found.c) == (1, Cell(["a", "b"]))


@pytest.mark.parametrize(
    ("code", "message"),
    [('"a" * 2', "needs numbers, not a string"), ('sum("12")', "numeric"), ("sprintf('%s', string(NaN))", "missing")],
)
def test_strings_are_not_numbers(code, message):
    with pytest.raises(ScriptError, match=message):
        run_text(f"x = {code};")


def test_from_python():
    s = m.string(["a", "b"])
    s[-1] = "c"
    assert (s[1], list(s), len(s), "c" in s) == ("a", ["a", "c"], 2, True)
    assert list("<" + s + np.array([[1, 2]])) == ["<a1", "<c2"]
    assert (s == "c").tolist() == [[False, True]]
    assert np.asarray(s, str).tolist() == [["a", "c"]]
    assert m.strsplit("a,,b", ",", CollapseDelimiters=False) == Cell(["a", "", "b"])


def test_missing_strings_survive_saving():
    s = StringArray(["a", None, "", "d"], (2, 2))
    for copy in (StringArray.from_saved_fields(s.saved_fields()), pickle.loads(pickle.dumps(s))):
        assert copy.tolist() == [["a", ""], [None, "d"]]


def test_the_oldest_names():
    assert (m.isstr("a"), m.setstr(np.array([[104.0, 105.0]]))) == (True, "hi")
    assert m.str2mat("a", "bc").tolist() == [["a", " "], ["b", "c"]]
