"""What a line with no semicolon shows. The layouts follow the examples in MATLAB's documentation."""

import pytest

from nntoolbox.porting import run_text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("x = 5", "\nx =\n\n     5\n\n"),
        ("pi", "\nans =\n\n    3.1416\n\n"),
        ("x = [1 -2; 30 4]", "\nx =\n\n     1    -2\n    30     4\n\n"),
        ("x = [0 0.5 NaN]", "\nx =\n\n         0    0.5000       NaN\n\n"),
        ("x = 1234.5", "\nx =\n\n   1.2345e+03\n\n"),
        ("x = [1234.5 1]", "\nx =\n\n   1.0e+03 *\n\n    1.2345    0.0010\n\n"),
        ("x = [1e-4 2e-4]", "\nx =\n\n   1.0e-03 *\n\n    0.1000    0.2000\n\n"),
        ("x = 1000", "\nx =\n\n        1000\n\n"),
        ("x = 1 + 2i", "\nx =\n\n   1.0000 + 2.0000i\n\n"),
        ("x = []", "\nx =\n\n     []\n\n"),
        ("x = 1:0", "\nx =\n\n  1×0 empty double row vector\n\n"),
        ("x = 'ab'", "\nx =\n\n    'ab'\n\n"),
        ("x = 1 > 0", "\nx =\n\n  logical\n\n   1\n\n"),
        ("x = uint8([1 200])", "\nx =\n\n  1×2 uint8 row vector\n\n     1   200\n\n"),
        ("x = {1, 'ab'}", "\nx =\n\n  1×2 cell array\n\n    {[1]}    {'ab'}\n\n"),
        ("s.a = 1; s.bc = [1 2]", "\ns = \n\n  struct with fields:\n\n     a: 1\n    bc: [1 2]\n\n"),
        ("s.m = {ones(1, 252)}", "\ns = \n\n  struct with fields:\n\n    m: {[1×252 double]}\n\n"),
        ("s.m = {1, 'a', {}}; disp(s)", "    m: {[1]  'a'  {0×0 cell}}\n\n"),
        ('x = "ab"', '\nx = \n\n    "ab"\n\n'),
        ('x = ["a", "bc"]', '\nx = \n\n  1×2 string array\n\n    "a"    "bc"\n\n'),
        ('x = {"a", ["b"; "c"]}', '\nx =\n\n  1×2 cell array\n\n    {["a"]}    {2×1 string}\n\n'),
        ("x = string(NaN)", "\nx = \n\n    <missing>\n\n"),
        ("x = strings(0)", "\nx = \n\n  0×0 empty string array\n\n"),
        ("x = 2; display(x)", "\nx =\n\n     2\n\n"),
        ("s = struct()", "\ns = \n\n  struct with no fields.\n\n"),
        ("f = @(x) x + 1", "\nf =\n\n  function_handle with value:\n\n    @(x)x+1\n\n"),
        ("x = ones(1, 1, 2)", "\nx(:,:,1) =\n\n     1\n\n\nx(:,:,2) =\n\n     1\n\n"),
        ("format long; x = pi", "\nx =\n\n   3.141592653589793\n\n"),
        ("format compact; [a, b] = size(1), a", "a =\n     1\nb =\n     1\na =\n     1\n"),
        ("disp(2), disp('a'), disp([]), disp([1.5 2])", "     2\na\n    1.5000    2.0000\n"),
        ("x = 1; tic, clc, rng(1), fprintf(''), warning off", ""),
    ],
)
def test_echo(text, shown, capsys):
    run_text(text)
    assert capsys.readouterr().out == shown


def test_wide_matrices_are_split(capsys):
    run_text("x = 1:14")
    assert [line for line in capsys.readouterr().out.splitlines() if "Column" in line] == [
        "  Columns 1 through 13",
        "  Column 14",
    ]
