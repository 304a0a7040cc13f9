"""Every public name of base MATLAB is declared, and is named in some test."""

import re

from compat_tests.support import PROJECT
from nntoolbox import matlab
from nntoolbox.values.builtin import declaration


def test_every_name_is_declared():
    assert [name for name in matlab.__all__ if not declaration(getattr(matlab, name))] == []


def test_every_name_is_in_a_test():
    files = [each for each in (PROJECT / "compat_tests").rglob("*") if each.suffix in (".py", ".m")]
    words = {word for each in files for word in re.findall(r"\w+", each.read_text(encoding="utf-8"))}
    assert [name for name in matlab.__all__ if not words & {name, name.removesuffix("_")}] == []
