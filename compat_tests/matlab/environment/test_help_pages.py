"""help, doc and lookfor."""

import re
from inspect import getdoc

import pytest

from nntoolbox import emulate
from nntoolbox.errors import NNToolboxError
from nntoolbox.matlab.environment.help_pages import help_page
from nntoolbox.matlab.environment.help_topics import OVERVIEW, TOPICS
from nntoolbox.matlab.language.lookup import library, library_function
from nntoolbox.porting import Run

# A result in a comment may have been rounded, so it is checked to the digits that it has.
RESULT = re.compile(r"^ *([^=\n]*(?:[<>=]=[^=\n]*)?)  % (.*)$", re.MULTILINE)


@pytest.fixture
def printed(tmp_path, capsys):
    def run(text):
        with Run(tmp_path) as session, emulate():
            session.text(text)
            session.text("close all")
        return capsys.readouterr().out

    return run


def checked(match):
    digits = len(match[2].partition(".")[2])
    if digits:
        return f"assert(abs({match[1]} - {match[2]}) < 0.5001e-{digits})"
    return f"assert(isequal({match[1]}, {match[2]}))"


def test_no_page_has_python_and_the_examples_run(printed):
    pages = {name: help_page(name) for name in library()}
    assert [name for name, page in pages.items() if re.search(r">>>|\bnp\.|nargout=", page)] == []
    examples = {name: page.partition("  Example\n")[2] for name, page in pages.items() if "  Example\n" in page}
    assert len(examples) > 0.95 * sum(">>>" in (getdoc(library_function(name)) or "") for name in pages)
    failures = {}
    for name, example in examples.items():
        try:
            printed(RESULT.sub(checked, example))
        except NNToolboxError as problem:
            failures[name] = str(problem)
    assert failures == {}


def test_a_page(printed):
    page = printed("help trainlm")
    assert "trainParam.mu : default 0.001\n        The first damping" in page
    assert "net = newff([0, 3], [3, 1]);\n    net.trainFcn = 'trainlm';" in page
    assert page == printed("doc trainlm") == printed("help TRAINLM") == printed("disp(help('trainlm'))")
    assert printed("help trainlmm").startswith("trainlmm not found. Did you mean 'trainlm'")


def test_the_overview_and_the_topics_tell_the_truth(printed):
    assert printed("help").strip() == OVERVIEW.strip()
    _, start, table, _ = OVERVIEW.split("\n\n")
    assert all(help_page(name) for line in table.split("\n") for name in line[19:].split())
    printed(start)
    shown = {name: printed(page.partition("\n\n")[2] + "\n1;") for name, page in TOPICS.items()}
    assert shown["for"].split() == ["1", "4", "9"] and "43" in shown["ans"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("function y = own(x)\n%OWN 训练神经网络\n% y = own(x)\n\n% Not this.\ny = x;", "utf-8"),
        ("function y = own(x, ...\r\n  z)\r\n\r\n  %OWN 训练神经网络\r\n  % y = own(x)\r\ny = x;", "gbk"),
        ("\n%%OWN 训练神经网络\n% y = own(x)\nfunction own\n% Not this.", "utf-8-sig"),
        ("%{\nOWN 训练神经网络\ny = own(x)\n%}\nx = 1;", "utf-8"),
    ],
)
def test_the_comments_of_ones_own_file(printed, tmp_path, text, encoding):
    (tmp_path / "own.m").write_bytes(text.encode(encoding))
    assert printed("help own").split() == printed("help own.m").split() == ["OWN", "训练神经网络", "y", "=", "own(x)"]
    assert printed("lookfor('神经')").split() == ["own", "-", "OWN", "训练神经网络"]


def test_lookfor(printed):
    assert "trainlm              - Levenberg-Marquardt." in printed("lookfor marquardt")
    assert "not found" in printed("lookfor Menhaj") and "trainlm" in printed("lookfor Menhaj -all")
