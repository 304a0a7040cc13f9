"""Tables of `call => result`, each worked out by hand from the rule in MATLAB's documentation."""

import numpy as np
import pytest

from nntoolbox.porting import run_text
from nntoolbox.values.model import as_2d

_NTH = """
function y = nth(n, f, varargin)
outputs = cell(1, n); [outputs{:}] = f(varargin{:}); y = outputs{n};
end"""


def each_line(table):
    return pytest.mark.parametrize("line", table.strip().splitlines())


def results(line, **given):
    """A line may call nth(n, @f, ...) for the n-th output of f."""
    call, expected = line.split(" => ")
    variables = run_text(f"a = {call}; b = {expected};{_NTH if 'nth(' in line else ''}", **given)
    return variables.a, variables.b


def check_numbers(line):
    np.testing.assert_allclose(*map(as_2d, results(line)), rtol=1e-12, atol=1e-12, strict=True)
