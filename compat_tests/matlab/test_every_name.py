"""Every public name of base MATLAB is declared, and is named in some test."""

import re
import subprocess
import sys

from compat_tests.support import PROJECT
from nntoolbox import matlab
from nntoolbox.values.builtin import declaration


def test_every_name_is_declared():
    assert [name for name in matlab.__all__ if not declaration(getattr(matlab, name))] == []


def test_every_name_is_in_a_test():
    files = [each for each in (PROJECT / "compat_tests").rglob("*") if each.suffix in (".py", ".m")]
    words = {word for each in files for word in re.findall(r"\w+", each.read_text(encoding="utf-8"))}
    assert [name for name in matlab.__all__ if not words & {name, name.removesuffix("_")}] == []


def test_a_script_imports_only_the_families_that_it_uses():
    code = "import sys; from nntoolbox.porting import run_text; assert run_text('x = median(1:3);').x == 2"
    done = subprocess.run([sys.executable, "-c", f"{code}; print(*sys.modules)"], capture_output=True, check=True)
    loaded = done.stdout.decode().split()
    assert "nntoolbox.matlab.statistics" in loaded
    assert not {"scipy", "matplotlib", "nntoolbox.matlab.learners", "nntoolbox.matlab.images"} & set(loaded)
