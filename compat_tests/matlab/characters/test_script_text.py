"""Text, tables and the environment, where Octave has no such function or differs from MATLAB's documentation."""

import io
import sys

import numpy as np
import pytest

from nntoolbox import matlab as m
from nntoolbox.errors import NNToolboxError
from nntoolbox.porting import run_text


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("sprintf('%d', 1.5)", "1.500000e+00"),
        ("sprintf('%s', pi)", "3.141593e+00"),
        ("sprintf('%s %s', 'hello')", "hello "),
        ("sprintf('a%db')", "ab"),
        ("mat2str(zeros(0, 3))", "zeros(0,3)"),
        ("num2str(str2double('1d2'))", "100"),
        ("sprintf('%2$s %1$s', 'a', 'b')", "b a"),
        ("sprintf('%.1f%', 50)", "50.0"),
        ("sprintf('%d|%d|', [], 5)", "|5|"),
        ("sprintf('%bx', 1)", "3ff0000000000000"),
        ("num2str([-1 1 -1])", "-1  1 -1"),
        ("mat2str('a')", "'a'"),
        ("char(datetime(2020, 3, 1, 4, 5, 6, 'Format', 'yyyy-MM-dd HH:mm'))", "2020-03-01 04:05"),
        ("datestr(datetime(2020, 3, 1))", "01-Mar-2020"),
        ("makeValidName('2 a-b')", "x2A_b"),
        ("mat2str(head((1:9)', 2) + tail((1:9)', 2))", "[9;11]"),
        ("dec2bin(-1)", "11111111"),
        ("string(5) + 'a'", "5a"),
        ("class(string(1.5))", "string"),
        ('class(sprintf("%d", 1))', "string"),
        ('class(char("a"))', "char"),
        ('strcat("a ", "b")', "a b"),
        ("char(join(string([1 2 3]), '-'))", "1-2-3"),
        ("strjoin(split('a,b', ',')', '+')", "a+b"),
        ("replace('abc', {'a', 'c'}, {'c', 'a'})", "cba"),
        ("extractBefore('a_b', '_')", "a"),
        ("extractAfter('a_b', 2)", "b"),
        ("char(extractBetween('a(b)', '(', ')'))", "b"),
        ("insertAfter('ab', 'a', '-')", "a-b"),
        ("pad('a', 3, 'left', '0')", "00a"),
        ("strip('xax', 'left', 'x')", "ax"),
        ("strjoin(compose('%d-%d', [1 2; 3 4]))", "1-2 3-4"),
        ("mat2str(contains({'Ab', 'c'}, 'a', 'IgnoreCase', true))", "[true false]"),
        ("mat2str(count('abab', 'ab') + strlength('abc'))", "5"),
        ("char(regexp('ab', '((a)b)', 'tokens', 'once'))", "ab"),
        ("strjoin(categories(categorical([3 1 3])))", "1 3"),
        ("mat2str(countcats(categorical({'b', 'a', 'b'})))", "[1 2]"),
        ("mat2str(categorical({'b', 'a'}) == 'a')", "[false true]"),
        ("mat2str(double(categorical({'b', 'a'})))", "[2 1]"),
    ],
)
def test_expression(expression, expected):
    assert run_text(f"x = {expression};").x == expected


def test_tables_are_indexed_changed_and_copied():
    found = run_text("""
        T = table([1; 2; 3], {'a'; 'b'; 'c'}, [4; 5; 6], 'VariableNames', {'x', 'name', 'y'});
        before = T;
        T.z = T.x + T.y;
        T.x(2) = 20;
        T{3, 'y'} = 60;
        T.Properties.VariableNames{1} = 'first';
        T(1, :) = [];
        T.name = [];
        a = T{:, 1:end-1};
        b = table2array([T; T(T.first > 10, :)]);
        names = T.Properties.VariableNames;
        c = before{:, {'x', 'y'}};
        d = [height(T), width(T), size(before)];
        e = table2cell(before(2, :));
    """)
    assert found.a.tolist() == [[20, 5], [3, 60]]
    assert found.b.tolist() == [[20, 5, 7], [3, 60, 9], [20, 5, 7]]
    assert found.names == ["first", "y", "z"]
    assert found.c.tolist() == [[1, 4], [2, 5], [3, 6]]
    assert found.d.tolist() == [[2, 3, 3, 3]]
    assert found.e == [2, "b", 5]
    assert "name" in str(found.before)


def test_input_parser():
    found = run_text("""
        p = inputParser; addRequired(p, 'x'); addOptional(p, 'n', 1); addParameter(p, 'Rate', 0.1, @isnumeric);
        parse(p, 5, 'rate', 0.5); r = p.Results; defaults = p.UsingDefaults;
    """)
    assert (found.r, found.defaults) == ({"x": 5, "n": 1, "Rate": 0.5}, ["n"])


def test_tables_take_the_names_of_variables():
    found = run_text("age = [1; 2]; A = [1 2]; T = table(age, age + 1); U = array2table(A);")
    assert (found.T.names, found.U.names) == (["age", "Var2"], ["A1", "A2"])


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("T = table(1, {'a'}); table2array(T)", "holds text"),
        ("T = table([1; 2]); T.b = 1:3;", "one height"),
        ("T = table(1); T.Var2", "Did you mean 'Var1'"),
        ("sprintf('%d', {1, 2})", r"c\{:\}"),
        ("sprintf('%99999999999d', 1)", "limit"),
        ("strsplit('a', ',', 'Colour', 1)", "cannot be 'Colour'"),
        ("cell2mat({[1 2]; 3})", "1x2 and 1x1"),
        ("validateattributes(3, {'numeric'}, {'scalar', '<', 2})", "must be < 2"),
        ("p = inputParser; p.addRequired('n', @(x) x > 0); p.parse(-1);", "valid value of 'n'"),
        ("system('echo')", "refused"),
        ("x = input('n? ');", "no terminal"),
        ("x = menu('pick', 'a', 'b');", "no terminal"),
        ("x = uigetfile('*.txt');", "no terminal"),
    ],
)
def test_errors_name_the_cause(program, message, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with pytest.raises(NNToolboxError, match=message):
        run_text(program)


def test_nothing_waits_or_opens_without_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("time.sleep", pytest.fail)
    run_text("clc; echo on; pause; pause(1000); keyboard; web browser example.invalid; beep; input('Go on');")
    assert capsys.readouterr().out == "Go on\n"


def test_answers_come_from_a_file_on_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("[1 2] * k\nabc\n2\n"))
    found = run_text("k = 2; a = input('a? '); b = input('b? ', 's'); c = menu('pick', 'x', 'y');")
    assert (found.a.tolist(), found.b, found.c) == ([[2, 4]], "abc", 2)


def test_statements_print_only_their_text(capsys):
    found = run_text("tic\nfprintf('%d\\n', 1)\ntoc\nid = tic; t = toc(id);")
    first, second = capsys.readouterr().out.splitlines()
    assert first == "1"
    assert second.startswith("Elapsed time is ")
    assert found.t >= 0


def test_containers_share_nothing_with_their_arguments():
    x = np.ones((2, 2))
    stored = [m.struct("a", x).a, m.mat2cell(x, 2, 2)[1], m.cell2mat(m.num2cell(x, [1, 2])), m.Map("k", x)("k")]
    assert not any(np.shares_memory(x, each) for each in stored)
