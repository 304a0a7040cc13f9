"""Tables, categorical arrays and maps. The values follow MATLAB's documentation, and are worked out by hand."""

import pytest

from compat_tests.worked import check_example
from nntoolbox import NNToolboxError
from nntoolbox.porting import run_text

C = "c = categorical({'b', 'a', '', 'b'});"
ORDINAL = "c = categorical([3 1 2], 1:3, {'lo', 'mid', 'hi'}, 'Ordinal', true);"
T = "x = [1; 2; 4]; g = {'b'; 'a'; 'b'}; y = [10; 20; NaN]; T = table(x, g, y);"
AB = "k = [3; 1; 2]; p = [30; 10; 20]; A = table(k, p); k = [3; 4; 3; 1]; q = (5:8)'; B = table(k, q);"
NAMES = "a = T.Properties.VariableNames"
PARSER = (
    "p = inputParser; addRequired(p, 'x'); addOptional(p, 'n', 2); p.addParameter('Rate', 1); addParamValue(p, 'z', 0);"
)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"{C} a = [double(c) countcats(c) isundefined(c) iscategorical(c)]", "[2 1 NaN 2 1 2 0 0 1 0 1]"),
        ("a = categories(categorical([10 9 0.5 NaN]))", "{'0.5'; '9'; '10'}"),
        (f"{T} T.Properties.RowNames = {{'p', 'q', 'r'}}; a = T{{'q', 'x'}}", "2"),
        ("[p, q] = convertStringsToChars(\"x\", [\"y\", \"z\"]); a = [p, q]", "{'x', 'y', 'z'}"),
        (f"{T} T.Properties.VariableNames(1:2) = [\"p\", \"q\"]; {NAMES}", "{'p', 'q', 'y'}"),
        ("a = categories(categorical([true false]))", "{'false'; 'true'}"),
        ("a = double(categorical([\"y\", \"x\", \"z\"], [\"y\", \"x\"]))", "[1 2 NaN]"),
        ("a = string(categorical(1:3, 1:3, {'odd', 'even', 'odd'}))", '["odd", "even", "odd"]'),
        (f"{ORDINAL} a = [c > 'lo', c(2) <= c(3), isordinal(c), isprotected(c)]", "logical([1 0 1 1 1 1])"),
        (f"{C} a = [c == \"b\"; c ~= 'new'; c == categorical({{'b', 'c', 'c', 'a'}})]",
         "logical([1 0 0 1; 1 1 1 1; 1 0 0 0])"),
        (f"{C} d = c; c(6) = 'new'; c(1) = missing; a = [double(c) numel(categories(d))]", "[NaN 1 NaN 2 NaN 3 2]"),
        ("a = categories([categorical({'z'}); categorical({'a'}); 'm'])", "{'z'; 'a'; 'm'}"),
        (f"{C} a = iscategory(addcats(c, 'z'), {{'z', 'q'}})", "[true false]"),
        (f"{ORDINAL} a = double(addcats(c, 'none', 'Before', 'lo'))", "[4 2 3]"),
        (f"{C} a = string(renamecats(c(1:2), 'a', 'A'))", '["b", "A"]'),
        (f"{C} a = double([reordercats(c, {{'b', 'a'}})]) + double(reordercats(c, [2 1]))", "[2 4 NaN 2]"),
        (f"{C} a = [double(removecats(c, 'a')) numel(categories(removecats(c(1))))]", "[1 NaN NaN 1 1]"),
        (f"{C} a = double(setcats(c, {{'z', 'a'}}))", "[NaN 2 NaN NaN]"),
        (f"{ORDINAL} a = categories(mergecats(c, {{'mid', 'hi'}}, 'up'))", "{'lo'; 'up'}"),
        ("a = onehotencode([\"b\"; \"a\"], 2, 'single', 'ClassNames', [\"b\", \"a\"])", "single([1 0; 0 1])"),
        ("a = onehotdecode([0.1 0.9; 0.8 0.2], [5 7], 2, 'double')", "[7; 5]"),
        (f"{C} a = deblank(evalc('disp(c)'))", "'     b      a      <undefined>      b'"),
        (f"{C} a = evalc('summary(c(1:2))')", "sprintf('     a            1\\n     b            1\\n')"),
        (f"{T} a = [T{{2, {{'y', 'x'}}}} T.x(end) T.(3)(1) size(T(T.x > 1, [\"x\", \"g\"]))]", "[20 2 4 10 2 2]"),
        (f"{T} U = T; T.x(2) = 9; T{{1, 'y'}} = 0; a = [T.x T.y U.x]", "[1 0 1; 9 20 2; 4 NaN 4]"),
        (f"{T} T(end + 1, :) = {{5, 'c', 6}}; T = [T; {{7, 'd', 8}}]; T(1:3, :) = []; a = table2cell(T)",
         "{5, 'c', 6; 7, 'd', 8}"),
        (f"{T} T{{5, 1}} = 3; a = T.y", "[10; 20; NaN; 0; 0]"),
        (f"{T} T.z(:) = 5; T.w(2) = 1; T{{:, 'v'}} = x; a = T{{:, 4:6}}", "[5 0 1; 5 1 2; 5 0 4]"),
        ("T = table; for k = 1:2, T.n(k) = k; T.s{k} = 'a'; T.u(k) = \"b\"; end, a = table2cell(T)",
         "{1, 'a', \"b\"; 2, 'a', \"b\"}"),
        ("T = table(); for k = 1:2, T = [T; table(k, \"s\" + k)]; end, a = T{:, 2}", '["s1"; "s2"]'),
        ("T = table; T.w(1, :) = [1 2]; T.w(2, :) = [3 4]; a = T.w", "[1 2; 3 4]"),
        ("T = table; T(1, :) = {1, 'a'}; T(2, :) = {2, 'b'}; a = T.Var2", "{'a'; 'b'}"),
        (f"{T} T.g = []; T(:, 'x') = []; T.Properties.VariableNames{{1}} = 'z'; {NAMES}", "{'z'}"),
        (f"{T} T.Properties.VariableNames = [\"shape\", \"names\", \"copy\"]; a = T.shape + T.copy", "[11; 22; NaN]"),
        (f"{T} T.Properties.VariableUnits = {{'m', '', 's'}}; T = T(:, [3 1]); a = T.Properties.VariableUnits",
         "{'s', 'm'}"),
        (f"{T} T.Properties.RowNames = {{'p'; 'q'; 'r'}}; T{{'s', 'x'}} = 7; a = [T{{{{'s', 'q'}}, 1}}' numel(T.Row)]",
         "[7 2 4]"),
        ("a = table2array([table([1; 2], 'RowNames', {'p', 'q'}), table([3; 4], 'RowNames', {'q', "
         "'p'}, 'VariableNames', {'b'})])",
         "[1 4; 2 3]"),
        (f"{T} a = T{{1, vartype('numeric')}}", "[1 10]"),
        ("T = table('Size', [1 4], 'VariableTypes', {'int8', 'string', 'datetime', 'categorical'}); "
         "T(1, [1 2 4]) = {300, 'a', 'b'}; "
         "a = {T.Var1, T.Var2, isnat(T.Var3), char(T.Var4)}", "{int8(127), \"a\", true, 'b'}"),
        (f"M = [1 2; 3 4]; T = array2table(M); {NAMES}", "{'M1', 'M2'}"),
        ("T = cell2table({1, 'a', \"s\", [1 2]; 2, 'b', \"t\", 3}); a = varfun(@class, T, 'OutputFormat', 'cell')",
         "{'double', 'cell', 'string', 'cell'}"),
        (f"{T} s = table2struct(T); c = table2struct(T, 'ToScalar', true); a = [s(3).x "
         "isequal(struct2table(s(1:2)), T(1:2, :)) c.x']",
         "[4 1 1 2 4]"),
        ("a = size(struct2table(struct('u', [1; 2], 'v', 3), 'AsArray', true))", "[1 2]"),
        (f"{T} a = [table2array(head(T(:, 1), 1)) table2array(tail(T(:, 1), 1)) istable(T)]", "[1 4 1]"),
        (f"{T} z = x; T = addvars(T, z, -x, 'Before', 'g'); {NAMES}", "{'x', 'z', 'Var5', 'g', 'y'}"),
        (f"{T} T = renamevars(movevars(removevars(T, 'g'), 'x', 'After', 'y'), 'y', 'v'); {NAMES}", "{'v', 'x'}"),
        (f"{T} T = splitvars(mergevars(T, [1 3], 'NewVariableName', 'm')); {NAMES}", "{'m_1', 'm_2', 'g'}"),
        (f"{T} T = convertvars(T, @iscell, 'categorical'); a = double(T.g)", "[2; 1; 2]"),
        (f"{T} a = fieldnames(T)'", "{'x', 'g', 'y', 'Properties', 'Row', 'Variables'}"),
        (f"{T} a = varfun(@max, T, 'InputVariables', @isnumeric, 'OutputFormat', 'uniform')", "[4 20]"),
        (f"{T} T = varfun(@sum, T, 'GroupingVariables', 'g'); a = [T.Properties.VariableNames; table2cell(T)]",
         "{'g', 'GroupCount', 'sum_x', 'sum_y'; 'a', 1, 2, 20; 'b', 2, 5, NaN}"),
        (f"{T} R = rowfun(@plus, T, 'InputVariables', [1 3], 'OutputVariableNames', 's'); a = R.s", "[11; 22; NaN]"),
        (f"{T} G = groupsummary(T, 'g', {{'mean', 'nummissing'}}); a = [G.mean_x G.mean_y G.nummissing_y]",
         "[2 20 0; 2.5 10 1]"),
        (f"{T} G = groupcounts(T, 'g'); [n, v] = groupcounts([5; 3; 5]); a = [G.Percent n v]",
         "[100/3 1 3; 200/3 2 5]"),
        (f"{AB} [J, i] = innerjoin(A, B); a = [J.Variables i]", "[1 10 8 2; 3 30 5 1; 3 30 7 1]"),
        (f"{AB} a = table2array(outerjoin(A, B, 'MergeKeys', true))", "[1 10 8; 2 20 NaN; 3 30 5; 3 30 7; 4 NaN 6]"),
        (f"{AB} T = outerjoin(A, B, 'Type', 'left'); a = [T.k_A T.k_B]", "[1 1; 2 NaN; 3 3; 3 3]"),
        ("m = containers.Map([\"b\", \"a\"], [1 2]); n = m; n('c') = 3; remove(m, 'b'); a = "
         "[keys(m) values(m) m.Count]",
         "{'a', 'c', 2, 3, 2}"),
        ("m = containers.Map('KeyType', 'int32', 'ValueType', 'any'); m(5) = 'x'; a = [m.keys, "
         "{isKey(m, 5), m.isKey(6)}]",
         "{int32(5), true, false}"),
        ("m = containers.Map('k', {1, 2}, 'UniformValues', false); a = m('k')", "{1, 2}"),
        ("m = [containers.Map('a', 1); containers.Map('a', 2)]; a = {m('a'), m.ValueType}", "{2, 'double'}"),
        ("a = arrayfun(@(s) s + \"!\", [\"a\"; \"b\"])", '["a!"; "b!"]'),
        ("a = arrayfun(@day, datetime(2020, 1, 1:2), 'un', 0)", "{1, 2}"),
        ("a = cellfun(@(x) x + 1, {1, 'ab'}, 'ErrorHandler', @(varargin) 0, 'uni', false)", "{2, [98 99]}"),
        ("a = num2cell([\"a\", \"b\"])", '{"a", "b"}'),
        ("s = struct('u', [\"a\", \"b\"]); a = [size(s) iscell(s.u)]", "[1 1 0]"),
        ("a = [isobject(table) isobject({}) isprop(containers.Map, 'Count') isprop(containers.Map, 'entries')]",
         "logical([1 0 1 0])"),
        ("a = strtrim(evalc('celldisp({''x''}, ''c'')'))", "sprintf('c{1} =\\n\\nx')"),
        (f"{PARSER} parse(p, 7, 'ra', 3); a = [p.Results.x p.Results.n p.Results.Rate numel(p.UsingDefaults)]",
         "[7 2 3 2]"),
        (f"{PARSER} p.CaseSensitive = true; p.KeepUnmatched = true; p.parse(7, 1, 'rate', 3); a = "
         "[p.Results.Rate p.Unmatched.rate]",
         "[1 3]"),
    ],
)  # fmt: skip
def test_worked_examples(code, expected):
    check_example(code, expected)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (f"{C} c < 'a'", "Ordinal"),
        (f"{C} c == 1", "categorical or double"),
        (f"{ORDINAL} c(1) = 'huge'", "addcats"),
        (f"{T} T.z = [1 2 3]", "one height"),
        (f"{T} T.xx", "nothing named 'xx'"),
        (f"{T} T(4, :)", "past the end"),
        (f"{T} T(1, :) = {{'a', 'b', 1}}", "cannot go into"),
        (f"{T} T.Properties.VariableNames = {{'a', 'b'}}", "takes 3 texts"),
        (f"{T} T.Properties.Colour = 1", "no property"),
        ("table(1, 'Colour', 2)", "no option 'Colour'"),
        ("m = containers.Map('a', 1); m('b') = [1 2]", "UniformValues"),
        ("cellfun(@abs, {1}, 'Uniformly', 0)", "cellfun needs cells"),
        ("validateattributes([1 2], {'numeric'}, {'size', [NaN 3]})", "must be size"),
        (f"{PARSER} parse(p, 7, 1, 'Rat3', 3)", "Did you mean 'Rate'"),
    ],
)
def test_refusals_name_the_cause(code, message):
    with pytest.raises(NNToolboxError, match=message):
        run_text(code)


def test_a_refused_change_leaves_the_table_as_it_was():
    check_example(
        f"{T} try, T.Properties.VariableNames{{1}} = 'y'; end, try, T(1, :) = {{9, 'z', 'a'}}; end, a = T.x",
        "[1; 2; 4]",
    )


def test_a_table_is_laid_out_in_centred_columns(capsys):
    run_text("Age = [38; 4.5]; Name = {'Li'; 'Wang'}; disp(table(Age, Name, Age > 9, 'RowNames', {'p', 'q'}))")
    assert [line.rstrip() for line in capsys.readouterr().out.splitlines()[:5]] == [
        "         Age      Name      Var3",
        "         ___    ________    _____",
        "",
        "    p     38    {'Li'  }    true",
        "    q    4.5    {'Wang'}    false",
    ]


def test_join_looks_up_each_left_row_and_keeps_their_order():
    tables = "k = [3; 1; 3]; a = [7; 8; 9]; A = table(k, a); k = [1; 2; 3]; b = [10; 20; 30]; B = table(k, b);"
    found = run_text(tables + "[T, at] = join(A, B, 'Keys', 'k'); x = T{:, :};")
    assert found.x.tolist() == [[3, 7, 30], [1, 8, 10], [3, 9, 30]] and found.at.tolist() == [[3], [1], [3]]
    with pytest.raises(NNToolboxError, match="once in the right"):
        run_text(tables + "join(B, A)")
