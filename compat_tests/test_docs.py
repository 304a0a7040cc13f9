"""The manual's examples run, its links lead somewhere, and every public name is documented."""

import inspect
import re
import runpy

import numpy as np
import pytest
from matplotlib import pyplot

from compat_tests.support import PROJECT
from nntoolbox import emulate, matlab
from nntoolbox.porting import run_text

PAGES = [PROJECT / "README.md", PROJECT / "demos/README.md", *sorted((PROJECT / "docs").glob("*.md"))]
INDEX = runpy.run_path(str(PROJECT / "docs/make_index.py"))


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    pyplot.close("all")


def blocks(page, language):
    """Each block, after as many blank lines as keep its line numbers."""
    text = page.read_text(encoding="utf-8")
    found = re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return ["\n" * text.count("\n", 0, each.start(1)) + each[1] for each in found]


def run_python(page):
    variables = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(compile(block, page, "exec"), variables)
    return variables


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_examples_run_and_print_the_logs_shown(page, capsys):
    run_python(page)
    printed = capsys.readouterr().out.splitlines()
    shown = [line for block in blocks(page, "text") for line in block.splitlines() if line.startswith("TRAIN")]
    assert page.name != "reproducing.md" or (shown and set(shown) <= set(printed))


def test_the_tutorial_gives_the_same_numbers_in_both_languages():
    page = PROJECT / "docs/tutorial.md"
    python = run_python(page)
    emulate()
    ported = run_text("\n".join(block.strip() for block in blocks(page, "matlab")))
    for name in ("a", "before", "by_hand", "after", "test_error", "prediction"):
        assert np.allclose(ported[name], python[name], rtol=1e-6, atol=1e-9), name
    assert np.allclose(python["after"], [0, 1, 1, 0], atol=0.03)
    assert round(python["test_error"], 3) == 0.017


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_public_name_has_an_example():
    def is_documented(value):
        is_exception = inspect.isclass(value) and issubclass(value, BaseException)
        return value.__doc__ and (is_exception or ">>>" in value.__doc__)

    assert [name for name, value in INDEX["public_names"]() if not is_documented(value)] == []


def test_every_builtin_has_a_docstring():
    assert [name for name in matlab.__all__ if not getattr(matlab, name).__doc__] == []


def test_the_function_index_is_current():
    is_current = INDEX["PAGE"].read_text(encoding="utf-8") == INDEX["page"]()
    assert is_current, "run: python docs/make_index.py"
