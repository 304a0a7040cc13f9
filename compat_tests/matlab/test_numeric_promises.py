"""What every numeric builtin promises."""

import numpy as np
import pytest

from compat_tests.support import names_in
from nntoolbox import Cell, NNToolboxError, rand, rng
from nntoolbox import matlab as numeric
from nntoolbox.errors import UnsupportedError
from nntoolbox.porting import run_text
from nntoolbox.values.builtin import declaration

FAMILIES = ("arrays", "learners", "linear_algebra", "mathematics", "optimisation", "signals", "statistics")
NAMES = [name for family in FAMILIES for name in names_in(family)]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("sum", ([1], "sideways")),
        ("unique", ([1], "legacy")),
        ("smooth", ([1, 2], 5, "spline")),
        ("kmeans", ([1, 2], 1, "Distance", "hamming")),
        ("odeset", ("Events", 1)),
        ("rescale", ([1, 2], "Sideways", 1)),
        ("histcounts", ([1, 2], "Sideways")),
        ("ttest", ([1, 2], 0, "Dim", 2)),
        ("fillmissing", ([1, 2], "linear", "MaxGap", 2)),
    ],
)
def test_an_unsupported_option_is_refused_by_name(name, arguments):
    with pytest.raises(UnsupportedError) as error:
        getattr(numeric, name)(*arguments)
    assert any(repr(each) in str(error.value) for each in arguments if isinstance(each, str))


def _argument_lists():
    square, vector = np.array([[2.0, 1], [1, 3]]), np.array([[1.0, 2, 4]])
    firsts = (square, vector, vector.astype(np.uint8), np.empty((0, 0)), np.nan, Cell([1.0, "a"]))
    return [(each, *rest) for each in firsts for rest in ((), (1.0,), (vector,), (1.0, 1.0))]


def _arrays_in(values):
    return [each for each in values if isinstance(each, np.ndarray)]


def test_every_builtin_leaves_its_arguments_alone_and_fails_clearly():
    faults = set()
    for name in NAMES:
        for arguments in _argument_lists():
            for array in _arrays_in(arguments):
                array.flags.writeable = False
            try:
                result = getattr(numeric, name)(*arguments)
            except Exception as error:
                is_wrong_count = isinstance(error, TypeError) and "positional argument" in str(error)
                if "read-only" in str(error) or not (isinstance(error, NNToolboxError) or is_wrong_count):
                    faults.add(f"{name}: {error!r}")
            else:
                if any(not each.flags.writeable and each.size for each in _arrays_in([result])):
                    faults.add(f"{name} returns a view")
                if any(each.dtype == np.int64 for each in _arrays_in([result])) and name != "int64":
                    faults.add(f"{name} returns int64")
    assert not faults


@pytest.mark.parametrize("name", ["sind", "sin"])
@pytest.mark.parametrize("arguments", [(), (1, 2)])
def test_a_wrong_count_is_answered_with_the_call_forms(name, arguments):
    with pytest.raises(NNToolboxError, match=f"Its form is {name}"):
        getattr(numeric, name)(*arguments)


def _is_real_double(value):
    return type(value) in (float, int) or (type(value) is np.ndarray and value.dtype == float)


@pytest.mark.filterwarnings("ignore")
def test_declared_results_and_draws_are_true():
    """The porter relies on both."""
    faults = set()
    values = (np.array([[-2.5, 0.5], [3, -0.2]]), np.array([[-3.0, 2, 0.5]]), -1.5, 2.0, np.empty((0, 0)))
    for name in NAMES:
        declared = declaration(function := getattr(numeric, name))
        for arguments in [(each, *rest) for each in values for rest in ((), (2.0,))]:
            before = rng().State
            try:
                result = function(*arguments)
            except (NNToolboxError, TypeError):
                continue
            if declared.returns in ("real", "elementwise", "filled", "reduction") and not _is_real_double(result):
                faults.add(f"{name} is not real")
            if declared.returns == "elementwise" and np.shape(result) != np.shape(arguments[0]):
                faults.add(f"{name} changes the size")
            is_positive = declared.sign == "positive" or (declared.sign and np.all(arguments[0] >= 0))
            if is_positive and np.any(np.real(result) < 0):
                faults.add(f"{name} is negative")
            if "random" not in declared.effects and before.uniform(1) != rand():
                faults.add(f"{name} draws")
    assert not faults


def test_complex_keeps_an_imaginary_part_of_zero_until_the_next_operation():
    found = run_text("z = complex([1 2], 0); flags = [isreal(complex(1, 0)), isreal(z), isreal(z + 1), z(2) == 2];")
    assert found.flags.tolist() == [[False, False, True, True]]
