"""Loops reuse memory, and still no change to one variable ever shows in another."""

import numpy as np
import pytest

from nntoolbox import matlab as m
from nntoolbox.matlab.language.syntax import Cell, Struct, extend, prepend
from nntoolbox.porting import ScriptError, run_text

# Each leaves `ok`, which is true in Octave too.
PROGRAMS = {
    "two appends to one start": """
        s.x = []; for k = 1:50, s.x = [s.x k]; end
        for k = 1:2, a = s.x; b = s.x; a = [a 1]; b = [b 2]; end
        ok = isequal(a, [1:50 1]) && isequal(b, [1:50 2]) && isequal(s.x, 1:50);""",
    "an argument that grows": """
        x = []; for k = 1:50, x = [x; k k]; n = longer(x); x(end + 1, 1) = 0; x(end, :) = []; end
        ok = isequal(x, [1:50; 1:50]') && n == 1275 + 7;
        function n = longer(x), x = [x; 7 7]; n = sum(x(:, 1)); end""",
    "snapshots": """
        x = []; kept = {};
        for k = 1:40, x = [x k]; kept{end + 1} = x; old = x; x(1) = -k; end
        ok = isequal(kept{3}, [-2 2 3]) && old(1) == -39 && x(1) == -40;""",
    "elements of cells": """
        c = {}; e = [0 0];
        for k = 1:5, e(1) = k; c = [c {e}]; c = [{e}, c]; d = c; c{1}(2) = 9; end
        ok = isequal(d{1}, [5 0]) && isequal(c{10}, [5 0]) && isequal(c{6}, [1 0]) && isequal(c{5}, [1 9]);""",
    "a cell joined to itself": """
        c = {[1 2]}; for k = 1:3, c = [c c]; c{end + 1} = c; end; c{1}(1) = 7;
        ok = numel(c) == 15 && isequal(c{2}, [1 2]) && isequal(c{3}{1}, [1 2]);""",
    "struct arrays": """
        s = []; for k = 1:5, e.a = [k 0]; s = [s e]; s = [e s]; t = s; s(end).a(2) = 1; s(end + 1) = e; end
        s(end + 1).a = e.a; s(end).a(1) = 0;
        ok = isequal(e.a, [5 0]) && isequal(t(end).a, [5 0]) && isequal([s(14:16).a], [5 1 5 0 0 0]);""",
    "a stack and a queue": """
        x = 1:100; y = x;
        for k = 1:10, x(end) = []; x(end) = []; x(end + 2) = k; x(1) = []; end
        ok = isequal(x, [11:98 0 10]) && isequal(y, 1:100);""",
    "long arrays that grow in front": """
        x = 1:2000; M = ones(600, 2); c = num2cell(x);
        for k = 1:3, x = [k x]; a = x; b = x; a = [7 a]; b = [8 b]; M = [k -k; M]; c = [{k} c]; d = c; c{1} = 0; end
        ok = isequal(a, [7 3 2 1 1:2000]) && isequal(b(1:2), [8 3]) && isequal(M(1:4, 2)', [-3 -2 -1 1]) && ...
            isequal([d{1:4}], [3 0 0 1]);""",
    "long arrays that shrink": """
        x = 1:2000; y = x; c = num2cell(x); Q = [x; x]';
        for k = 1:3, y = y(2:end - 1); y = [y 0 0]; y = [-1 y]; c = c(2:end); d = c; c{2} = 0; R = Q; Q(1, :) = []; end
        Q(1) = 0;
        ok = isequal(x, 1:2000) && isequal(y([1 2 end]), [-1 2 0]) && isequal([d{1:2}], [0 5]) && R(2) == 4;""",
    "a whole variable that is read": """
        A = [1 2]; C = [3 4]; for k = 1:2, B = A; D = C; C(1) = k; end
        ok = isequal(B, [1 2]) && isequal(D, [1 4]);""",
    "a field that a function returns": """
        s.d = [1 2]; t = s; u = s;
        for k = 1:2, a = part(s); b = part(t); t.d(1) = 10 * k; c = part(u); c(2) = 0; end
        ok = isequal([a b c u.d], [1 2 10 2 1 0 1 2]);
        function d = part(s), d = s.d; end""",
    "a field that is passed beside its struct": """
        s.d = [1 2]; for k = 1:2, s = swap(s, s.d); s = swap(s, s.d); s = swap(s, s.d); end
        ok = isequal(s.d, [1 2]);
        function s = swap(s, d), s.d(1) = d(2); s.d(2) = d(1); end""",
    "pages": """
        A = []; for k = 1:4, A = cat(3, A, k * ones(2)); B(:, :, 2 * k) = [k 1; 2 3]; end
        ok = isequal(squeeze(A(2, 2, :))', 1:4) && isequal(squeeze(B(1, 1, :))', [0 1 0 2 0 3 0 4]);""",
    "text": """
        t = ''; M = ''; for k = 1:3, t(end + 1) = 'a'; t = [t 'bc']; t(1) = 'z'; M = [M; t(end - 1:end)]; end
        ok = strcmp(t, 'zbcabcabc') && isequal(M, ['bc'; 'bc'; 'bc']);""",
    "a field that is read": """
        s.d = [1 2]; s.n = 0; c = {[1 2], 0};
        for k = 1:3, d = s.d; s.n = d(1); s.d(1) = 10 * k; e = c{1}; c{k}(1) = 5; first(k) = e(1); end
        ok = isequal(d, [20 2]) && isequal(first, [1 5 5]);""",
    "a struct that is handed over": """
        m.s.d = [0 0]; s = m.s; p.by = 1;
        for k = 1:3, before = m.s; d = s.d; m.s = step(m.s, p.by); [s, n] = renamed(s); t = renamed(s); end
        ok = isequal([before.d; d; m.s.d; s.d; t.d], [2 0; 2 0; 3 0; 3 0; 4 0]) && n == 2;
        function s = step(s, by), s.d(1) = s.d(1) + by; end
        function [t, n] = renamed(s), d = s.d; t = s; t = step(t, 1); n = d(1); end""",
    "a part given beside the whole": """
        s.d = [1 2]; for k = 1:2, s = swapped(s, s.d); end; s = swapped(s, s.d);
        ok = isequal(s.d, [2 1]);
        function s = swapped(s, d), s.d(1) = d(2); s.d(2) = d(1); end""",
    "a result taken from another argument": """
        c = {[1 2], [3 4]}; s = {};
        for k = 1:2, s = part(s, c); s{1}(1) = 9; end
        ok = isequal(c{1}, [1 2]);
        function s = part(s, c), s = c(1:2); end""",
    "fields replaced in a function": """
        s.d = [1 2]; s.l = 1:3; for k = 1:2, s.l = [s.l 0]; y = local(s); end
        ok = isequal(s.d, [1 2]) && isequal(s.l, [1:3 0 0]) && isequal(y, [1:3 0 0 5]);
        function y = local(s), s.d = 0; s.l = [s.l 5]; y = s.l; end""",
    "an error halfway": """
        s.n = 0; for k = 1:2, try, s = failing(s); catch, end; end
        ok = s.n == 0;
        function s = failing(s), s = counted(s); error('no'); end
        function s = counted(s), s.n = s.n + 1; end""",
    "evaluated texts": """
        x = [1 2]; l = [];
        for k = 1:3, eval(sprintf('v%d = x;', k)); eval(sprintf('v%d(2) = %d * 1.e-1 + 2.^2;', k, k)); old = l;
            eval('l = [l -1 x'']''];', 'l = [l -1];'); y = eval(sprintf('[%d -2.5e-1 k]', k)); end
        ok = isequal([x v1 v3], [1 2 1 4.1 1 4.3]) && isequal(y, [3 -0.25 3]) && isequal([old 0 l], [-1 -1 0 -1 -1 -1]);
        """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_variables_stay_apart(name):
    assert run_text(PROGRAMS[name]).ok is True


PARTS = [
    1.0, 2, True, "ab", "", 1j, np.uint8(3), np.empty((0, 0)), np.empty((1, 0)), np.ones((1, 2)), np.ones((2, 1)),
    np.ones((2, 2), np.float32), np.ones((2, 2)), np.ones((1, 2), bool), m.char("ab", "cd"), Cell(), Cell([1, "a"]),
    Cell([1, 2], (2, 1)), Struct(a=1), m.horzcat(Struct(a=1), Struct(a=2)), Struct(b=1), m.string("a"),
    m.string(Cell(["a", "b"])), m.datetime(2020, 1, 1), m.categorical(Cell(["a", "b"])),
    m.table(np.ones((2, 1)), Cell(["a", "b"], (2, 1))),
]  # fmt: skip


def outcome(function, *arguments):
    try:
        value = function(*arguments)
    except Exception as error:
        return type(error)
    return type(value), m.class_(value), m.size(value).tolist(), repr(value)


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_appending_agrees_with_brackets(dimension):
    for first in PARTS:
        for second in PARTS:
            expected = outcome(m.cat, dimension, first, second)
            assert outcome(extend, dimension, first, second) == expected, (first, second)
            assert outcome(prepend, dimension, first, second) == expected, (first, second)


def test_appending_seldom_moves_what_is_there():
    x, moves = np.ones((1, 3)), 0
    for _ in range(1000):
        old, x = x, extend(1, x, np.ones((1, 3)))
        moves += not np.shares_memory(old, x)
    assert moves < 20


def test_tables_and_strings_grow_apart_from_their_copies():
    found = run_text("""
        T = table(0, {'z'}); s = "z";
        for k = 1:4, U = T; t = s; T = [T; {k, 'a'}]; T(end + 1, :) = {-k, 'b'}; T.Var1(1) = k; s = [s; "a" + k]; end
        s(1) = "y"; a = T.Var1'; b = U.Var1'; c = [T.Var2{:}]; d = char(join([s; t], ""));""")
    assert (found.a.tolist(), found.b.tolist()) == ([[4, 1, -1, 2, -2, 3, -3, 4, -4]], [[3, 1, -1, 2, -2, 3, -3]])
    assert (found.c, found.d) == ("zabababab", "ya1a2a3a4za1a2a3")


def test_an_error_shows_the_text_that_was_evaluated():
    with pytest.raises(ScriptError, match=r"v3 = x\(3\);"):
        run_text("x = [1 2]; for k = 1:3, eval(sprintf('v%d = x(%d);', k, k)); end")
