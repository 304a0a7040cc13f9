"""Arguments blocks, packages, integer literals, nested functions and live scripts."""

import json
import runpy
import zipfile

import numpy as np
import pytest

from nntoolbox import matlab
from nntoolbox.errors import InvalidValueError
from nntoolbox.porting import PortError, ScriptError, port_script, run_script, run_text
from nntoolbox.values.cell import Cell

FUNCTIONS = """
function y = scaled(x, k, offset)
    % Help.
    arguments
        x (1,:) double {mustBeNumeric, mustBeFinite}
        k (1,1) {mustBePositive} = 3  % The factor.
        offset = k + 1
    end
    y = k * x + offset;
end
function [r, count] = fitted(x, order, options)
    arguments
        x
        order (1,1) double = 2
        options.Method (1,1) string {mustBeMember(options.Method, ["lm", "br"])} = "lm"
        options.Rate double {mustBeInRange(options.Rate, 0, 1, 'exclude-lower')}
    end
    r = sprintf('%d %d %s %d', x, order, options.Method, isfield(options, 'Rate'));
    count = nargin;
end
function total = weighted(start, value, weight, options)
    arguments
        start
    end
    arguments (Repeating)
        value (1,2) double
        weight {mustBeNonnegative}
    end
    arguments
        options.Scale = 1
    end
    total = start;
    for k = 1:numel(value), total = total + options.Scale * weight{k} * sum(value{k}); end
end
function [y, z] = rounded(x)
    arguments (Output)
        y int8
        z {mustBePositive}
    end
    y = x;
    if x > 1, return; end
    z = -1;
end
"""


@pytest.mark.parametrize(
    "claim",
    [
        "isequal(scaled([1; 2]), [7 10]) && scaled(1, 2) == 5 && scaled(1, 2, 0) == 2",
        "isa(scaled(int8(100)), 'double') && scaled(int8(100)) == 304 && isequal(size(scaled([])), [1 0])",
        "strcmp(fitted(1), '1 2 lm 0') && strcmp(fitted(1, 3, 'meth', 'br'), '1 3 br 0')",
        "strcmp(fitted(1, Rate=1), '1 2 lm 1')",
        "weighted(1) == 1 && weighted(1, [1 2], 2, 5, 1) == 17 && weighted(0, 1, 1, Scale=3) == 6",
        "rounded(2.6) == 3 && isa(rounded(0.2), 'int8')",
    ],
)
def test_arguments_blocks(claim):
    assert run_text(f"holds = {claim};{FUNCTIONS}").holds


def test_nargin_counts_no_options():
    assert run_text(f"[~, n] = fitted(1, 3, 'Rate', 0.5);{FUNCTIONS}").n == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("scaled(1, -1)", r"line 6: the value must be positive, not -1\n +k \(1,1\)"),
        ("scaled(ones(2))", r"must be of size \(1,:\), not 2x2"),
        ("scaled()", "not enough input"),
        ("fitted(1, 'Method', 'x')", "must be one of"),
        ("fitted(1, 2, 'Metod', 'lm')", "Did you mean 'Method'"),
        ("fitted(1, 2, 3)", "too many arguments"),
        ("fitted(1, 'Rate', 0)", "greater than 0"),
        ("weighted(1, 2)", "groups of 2"),
        ("weighted(1, 2, -1)", "nonnegative"),
        ("[a, b] = rounded(0)", "positive"),
    ],
)
def test_wrong_arguments(call, message):
    with pytest.raises(ScriptError, match=message):
        run_text(f"{call};{FUNCTIONS}")


def test_a_block_must_match_the_function_line_and_arguments_can_be_a_variable():
    with pytest.raises(PortError, match="every input in order"):
        run_text("f(1, 2)\nfunction f(a, b)\narguments\nb\nend\nend")
    assert run_text("y = f(2);\nfunction y = f(x)\narguments = [4 5];\ny = arguments(x);\nend").y == 5


@pytest.mark.parametrize(
    ("name", "good", "bad", "limits"),
    [
        ("mustBePositive", 1, 0, ()), ("mustBeNegative", -1, 0, ()), ("mustBeNonnegative", 0, np.nan, ()),
        ("mustBeNonpositive", 0, 1, ()), ("mustBeInteger", 2, np.inf, ()), ("mustBeNonzero", -1, 0, ()),
        ("mustBeFinite", 1, np.nan, ()), ("mustBeNonNan", np.inf, np.nan, ()), ("mustBeReal", 1, 1j, ()),
        ("mustBeNumeric", 1, True, ()), ("mustBeNumericOrLogical", True, "a", ()), ("mustBeFloat", 1, np.int8(1), ()),
        ("mustBeNonempty", 0, "", ()), ("mustBeScalarOrEmpty", "", "ab", ()), ("mustBeText", Cell(["a"]), 1, ()),
        ("mustBeMatrix", np.eye(2), np.ones((1, 1, 2)), ()), ("mustBeTextScalar", "ab", Cell(["a"]), ()),
        ("mustBeNonzeroLengthText", "a", "", ()), ("mustBeFile", __file__, ".", ()),
        ("mustBeFolder", ".", __file__, ()),
        ("mustBeGreaterThan", 2, 1, (1,)), ("mustBeGreaterThanOrEqual", 1, 0, (1,)), ("mustBeLessThan", 0, 1, (1,)),
        ("mustBeLessThanOrEqual", 1, 2, (1,)), ("mustBeMember", 2, 3, ([1, 2],)), ("mustBeA", "a", 1, ("char",)),
        ("mustBeVector", [1, 2], np.eye(2), ()), ("mustBeInRange", 1, 2, (0, 1)),
    ],
)  # fmt: skip
def test_validators(name, good, bad, limits):
    getattr(matlab, name)(good, *limits)
    with pytest.raises(InvalidValueError, match="must be"):
        getattr(matlab, name)(bad, *limits)


def test_what_blocks_are_ported_to():
    assert matlab.conformArgument(2, "(1,3) uint8").tolist() == [[2, 2, 2]]
    others, options = matlab.nameValueArguments(Cell([5, "ra", 2]), 1, Cell(["Rate"]), nargout=2)
    assert (list(others), options.Rate) == ([5], 2)


@pytest.mark.parametrize(
    ("text", "value", "kind"),
    [
        ("0b1010", 10, "uint8"), ("0xFF", 255, "uint8"), ("0x100", 256, "uint16"), ("0xFFs8", -1, "int8"),
        ("0x10u32", 16, "uint32"), ("0b1s16", 1, "int16"), ("sum([0x1 0x2], 'native')", 3, "uint8"),
    ],
)  # fmt: skip
def test_integer_literals(text, value, kind):
    found = run_text(f"x = {text}; kind = class(x);")
    assert (found.x, found.kind) == (value, kind)


def test_block_comment_after_dots():
    with pytest.raises(ScriptError, match="line 10: 8"):
        run_text("b = 3 + ...\n %{\n remark\n %}\n 1;\nc = [b, ...\n%{\n%}\n b];\nerror('%d', sum(c))")


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / next(iter(files))


def both_ways(script, monkeypatch):
    """What the script leaves in `r`, which its port must leave too."""
    monkeypatch.chdir(script.parent)
    ported = script.with_name("ported.py")
    ported.write_text(port_script(script, run=False, output=ported).python, encoding="utf-8")
    ours, theirs = np.ravel(run_script(script).r), np.ravel(runpy.run_path(ported)["main"]()["r"])
    assert ours.tolist() == theirs.tolist()
    return ours.tolist()


def test_ported_arguments_blocks(tmp_path, monkeypatch):
    text = f"r = [scaled([1; 2]), scaled(1, 2), weighted(0, 1, 1, Scale=3), numel(fitted(1, Rate=1))];{FUNCTIONS}"
    assert both_ways(written(tmp_path, {"main.m": text}), monkeypatch) == [7, 10, 5, 6, 8]


def test_packages(tmp_path, monkeypatch):
    main = """
        f = @tools.twice; g = @(x) tools.deep.pair(x); [a, b] = tools.deep.pair(2); tools.setup;
        r = [tools.twice(1), f(2), g(3), a, b, tools.origin.x, feval('tools.twice', 5), imported(), hidden(), made];
        function y = imported
            import tools.deep.* tools.twice
            h = @twice;
            y = twice(pair(1)) + h(0);
        end
        function y = hidden
            tools.twice = [7 8];
            y = tools.twice(2);
        end"""
    files = {
        "main.m": main,
        "twice.m": "function y = twice(x)\ny = -1;",
        "+tools/twice.m": "function y = twice(x)\ny = 2 * x;",
        "+tools/origin.m": "function s = origin\ns.x = 9;",
        "+tools/setup.m": "made = 11;",
        "+tools/+deep/pair.m": "function [a, b] = pair(x)\na = tools.twice(x) + 1; b = -x;",
    }
    assert both_ways(written(tmp_path, files), monkeypatch) == [2, 4, 7, 5, -2, 9, 10, 6, 8, 11]


NESTED = {
    "each call has its own variables": (
        "a = counter(); b = counter(); a(); a(); r = [a(), b()];\n"
        "function h = counter\nn = 0; h = @step;\nfunction y = step\nn = n + 1; y = n;\nend\nend",
        [3, 1],
    ),
    "two levels, and growth": (
        "r = outer();\nfunction seen = outer\nseen = []; middle(1); middle(3);\n"
        "function middle(k)\ninner(); k = k + 1; inner();\nfunction inner\nseen(end + 1) = k;\nend\nend\nend",
        [1, 2, 3, 4],
    ),
    "siblings share only through their parent": (
        "r = outer();\nfunction r = outer\nr = first();\nfunction y = first\nt = 1; second(); y = t;\nend\n"
        "function second\nt = 2;\nend\nend",
        [1],
    ),
    "a copy does not follow the shared one": (
        "v = [1 2]; r = [outer(v), v];\nfunction r = outer(x)\nold = x; change(); r = [old, x];\n"
        "function change\nx(1) = 9;\nend\nend",
        [1, 2, 9, 2, 1, 2],
    ),
    "an argument hides, and a class may change": (
        "r = outer();\nfunction r = outer\nx = 200; own(1); narrow(); r = double(x + 100);\n"
        "function own(x)\nx = x + 1;\nend\nfunction narrow\nx = uint8(x);\nend\nend",
        [255],
    ),
    "through cellfun, with recursion": (
        "r = outer(3);\nfunction total = outer(n)\ntotal = 0; cellfun(@down, {n, 1});\n"
        "function down(k)\nif k > 0, total = total + k; down(k - 1); end\nend\nend",
        [7],
    ),
    "an anonymous function keeps the value that it saw": (
        "r = outer();\nfunction r = outer\nk = 1; f = @() k; g = @() now_(); k = 2; r = [f(), g()];\n"
        "function y = now_\ny = k;\nend\nend",
        [1, 2],
    ),
    "one name nested in two functions": (
        "r = [first(), second()];\nfunction y = first\nk = 1; y = value();\nfunction v = value\nv = k;\nend\nend\n"
        "function y = second\nk = 2; y = value();\nfunction v = value\nv = 10 * k;\nend\nend",
        [1, 20],
    ),
    "a shared global, and a loop's variable": (
        "global G\nG = 5; r = outer();\nfunction r = outer\nglobal G\nr = 0;\nfor k = 1:2, add(); end\nr = [r, G];\n"
        "function add\nglobal G\nr = r + k * G; G = G + 1;\nend\nend",
        [17, 7],
    ),
    "a variable of the middle function that the outer one only passes on": (
        "r = outer();\nfunction r = outer\nr = 0; middle();\nfunction middle\ninner();\n"
        "function inner\nr = r + 4;\nend\nend\nend",
        [4],
    ),
}


@pytest.mark.parametrize(("text", "expected"), NESTED.values(), ids=NESTED)
def test_nested_functions(text, expected, tmp_path, monkeypatch):
    assert both_ways(written(tmp_path, {"main.m": text}), monkeypatch) == expected


def live_script(path, *paragraphs):
    parts = [
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t><![CDATA[{text}]]></w:t></w:r></w:p>'
        if style
        else text
        for style, text in paragraphs
    ]
    start = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("matlab/document.xml", f"{start}{''.join(parts)}</w:body></w:document>")
    return path


RICH = """<w:p><w:r><w:t>Now </w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>add </w:t></w:r>
<w:customXml w:element="equation"><w:r><w:t>x_1</w:t></w:r></w:customXml></w:p>"""


def test_live_scripts(tmp_path, monkeypatch):
    live_script(tmp_path / "twice.mlx", ("text", "Doubles."), ("code", "function y = twice(x)\ny = 2 * x;\nend"))
    live_script(tmp_path / "setup.mlx", ("code", "a = 1;"))
    script = live_script(
        tmp_path / "lesson.mlx",
        ("title", "神经网络"), ("text", "Not code: r = a*b\nerror('x')"), ("code", "setup\nif a < 2"), ("text", "%{"),
        ("code", "b = twice(3);\nend"), ("", "<w:p><w:pPr><w:sectPr/></w:pPr></w:p>"), ("", RICH),
        ("code", "r = [a, b, feval(['tw' 'ice'], 4)];"),
    )  # fmt: skip
    assert both_ways(script, monkeypatch) == [1, 6, 8]
    cells = json.loads(port_script(script, run=False, output=tmp_path / "lesson.ipynb").python)["cells"]
    prose = ["".join(each["source"]) for each in cells if each["cell_type"] == "markdown"]
    assert prose == ["# 神经网络\n\nNot code: r = a\\*b error('x')", "Now **add** $x_1$"]


def test_only_code_has_line_numbers(tmp_path):
    script = live_script(tmp_path / "a.mlx", ("code", "x = 1;"), ("text", "Prose"), ("code", "x(5)"))
    with pytest.raises(ScriptError, match=r"a\.mlx, line 2"):
        run_script(script)


def test_bad_live_scripts(tmp_path):
    with pytest.raises(PortError, match="larger than 20 MB"):
        run_script(live_script(tmp_path / "big.mlx", ("code", " " * 21 * 2**20)))
    with pytest.raises(PortError, match="not a live script"):
        run_script(written(tmp_path, {"plain.mlx": "x = 1;"}))
