"""The manual's examples print what it shows, its links lead somewhere, and every public name is documented."""

import doctest
import inspect
import re
import runpy
import textwrap
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot

from compat_tests.support import PROJECT
from nntoolbox import __version__, emulate, matlab
from nntoolbox.cli import main
from nntoolbox.porting import run_text

PAGES = [*sorted(PROJECT.glob("*.md")), PROJECT / "demos/README.md", *sorted((PROJECT / "docs").glob("*.md"))]
INDEX = runpy.run_path(str(PROJECT / "docs/make_index.py"))
NOT_FUNCTIONS = {"assignin", "evalin", "for", "spmd", "srchbre", "srchgol", "srchhyb"}  # Syntax, and settings.


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    pyplot.close("all")


def examples(page, language):
    """Each block, after as many blank lines as keep its line numbers, and the output shown under it or None."""
    text = page.read_text(encoding="utf-8")
    found = re.finditer(rf"^```{language}\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", text, re.MULTILINE | re.DOTALL)
    return [("\n" * text.count("\n", 0, each.start(1)) + each[1], each[2]) for each in found]


def run_examples(page, language, capsys):
    """Returns the variables. In an output, ... stands for any text."""
    emulate()
    variables = {"__name__": "__main__"} if language == "python" else {}
    for code, shown in examples(page, language):
        if language == "python":
            exec(compile(code, page, "exec"), variables)
        else:
            variables = dict(run_text(code, **variables))
        printed = capsys.readouterr().out
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert shown is None or doctest.OutputChecker().check_output(shown, printed, flags), printed
    return variables


@pytest.mark.parametrize(
    ("page", "language"),
    [(page, language) for page in PAGES for language in ("python", "matlab") if examples(page, language)],
    ids=lambda each: getattr(each, "name", each),
)
def test_examples_print_what_is_shown(page, language, capsys):
    assert run_examples(page, language, capsys)


def test_the_tutorial_gives_the_same_numbers_in_both_languages(capsys):
    python, script = (run_examples(PROJECT / "docs/tutorial.md", each, capsys) for each in ("python", "matlab"))
    for name in ("a", "y", "by_hand", "test_error"):
        assert np.allclose(script[name], python[name], rtol=1e-6, atol=1e-9), name
    assert np.allclose(python["by_hand"], python["y"])


def test_the_readme_shows_a_real_port():
    [(script, _)], [(port, _)] = (examples(PROJECT / "README.md", each) for each in ("matlab", "py"))
    Path("fit.m").write_text(script.lstrip(), encoding="utf-8")
    assert not main(["port", "fit.m"])
    assert textwrap.indent(port.lstrip(), "    ") in Path("fit.py").read_text(encoding="utf-8")


def test_both_readmes_give_the_same_two_commands():
    english, chinese = (examples(PROJECT / name, "sh")[0][0] for name in ("README.md", "README.zh-CN.md"))
    assert re.sub("#.*", "", english).split() == re.sub("#.*", "", chinese).split()


def test_the_pictures_are_small_and_are_those_that_the_script_draws():
    drawn = set(runpy.run_path(str(PROJECT / "docs/make_pictures.py"))["WIDTHS"])
    shown = {name for page in PAGES for name in re.findall(r"pictures/(\w+)\.png", page.read_text(encoding="utf-8"))}
    files = list((PROJECT / "docs/pictures").iterdir())
    assert drawn == shown == {file.stem for file in files}
    assert max(file.stat().st_size for file in files) < 100_000


def test_the_compatibility_tables_have_one_row_for_a_function():
    rows = re.findall(r"^\| (.*?) \|", (PROJECT / "docs/compatibility.md").read_text(encoding="utf-8"), re.MULTILINE)
    counts = Counter(name for row in rows for name in re.findall(r"`(\w+)`", row))
    assert [name for name, count in counts.items() if count > 1] == []
    assert counts.keys() - {*matlab.__all__, *dict(INDEX["public_names"]())} <= NOT_FUNCTIONS


def test_the_changelog_starts_with_this_version():
    assert re.search(r"^## (.*)", (PROJECT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)[1] == __version__
    assert f'version = "{__version__}"' in (PROJECT / "pyproject.toml").read_text(encoding="utf-8")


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


def test_the_stub_of_base_matlab_is_current():
    is_current = INDEX["STUB"].read_text(encoding="utf-8") == INDEX["stub"]()
    assert is_current, "run: python docs/make_index.py"


def test_the_function_index_has_all_of_base_matlab():
    assert set(matlab.__all__) <= set(re.findall(r"`(\w+)`", INDEX["page"]()))
