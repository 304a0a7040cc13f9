"""Every public function has the docstring that `help` shows: call forms, arguments, See Also and an example."""

import inspect
import re

import pytest

import nntoolbox
from nntoolbox import matlab
from nntoolbox.values.builtin import declaration

FUNCTIONS = [name for name in nntoolbox.__all__ if inspect.isfunction(getattr(nntoolbox, name))]
ORDER = ["Parameters", "Options", "Returns", "Notes", "References", "See Also", "Examples"]


def parts(name):
    """The text before the first heading, and each section by its heading."""
    opening, *rest = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.getdoc(getattr(nntoolbox, name)), flags=re.MULTILINE)
    return opening, dict(zip(rest[::2], rest[1::2]))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_sections(name):
    function = getattr(nntoolbox, name)
    opening, sections = parts(name)
    assert name in opening.partition("\n\n")[0], "it must open with its call forms"
    assert list(sections) == [heading for heading in ORDER if heading in sections]
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "nargout"]
    if any(each.kind is each.POSITIONAL_OR_KEYWORD for each in parameters):
        assert "Parameters" in sections
    declared = declaration(function)
    is_refused = "Traceback" in sections.get("Examples", "")  # As a data set is that cannot be shipped.
    if declared.outputs != "none" and declared.echoes and not is_refused:
        assert "Returns" in sections
    assert ">>>" in sections.get("Examples", "")
    assert [each for each in declared.options if each.lower() not in function.__doc__.lower()] == []
    related = re.findall(r"[\w.]+", sections.get("See Also", ""))
    assert related and name not in related
    assert [
        each for each in related if each not in nntoolbox.__all__ and not {each, f"{each}_"} & {*matlab.__all__}
    ] == []
