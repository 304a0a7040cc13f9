"""The one declaration of a builtin, and the one parser of options."""

import pytest

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnknownOptionError
from nntoolbox.values.builtin import builtin, declaration
from nntoolbox.values.options import as_choice, split_flags, split_options


@builtin(outputs="several", effects=["random"])
def cluster(x, k=1, *, Replicates=1, Distance="euclidean", Display="off", nargout=1):
    """cluster(x, k): a stand-in."""
    return (x, k, Replicates, Distance, Display), nargout


@pytest.mark.parametrize(
    ("arguments", "keywords"),
    [
        (("Replicates", 5, "Distance", "cosine"), {}),
        (("rep", 5, "DIST", "cosine"), {}),
        (("Replicates", 9, "r", 5), {"distance": "cosine"}),
        ((), {"replicates": 5, "Dista": "cosine"}),
    ],
)
def test_options_come_as_pairs_or_keywords(arguments, keywords):
    assert cluster(7, 2, *arguments, **keywords) == (7, 2, 5, "cosine", "off")


def test_an_optional_argument_may_be_left_out_or_named():
    assert cluster(7, "Replicates", 5)[:3] == (7, 1, 5)
    assert cluster(7, k=3)[:3] == (7, 3, 1)
    assert cluster(7, nargout=2)[1] == 2


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: cluster(7, 2, "Replicats", 5), UnknownOptionError, "Did you mean 'Replicates'"),
        (lambda: cluster(7, "Colour", 5, "Display", "on"), UnknownOptionError, "'Colour'"),
        (lambda: cluster(7, Colour=5), UnknownOptionError, "It can be: 'Replicates', 'Distance', 'Display'"),
        (lambda: cluster(7, 2, "Dis", 5), UnknownOptionError, "'Dis'"),
        (lambda: cluster(7, 2, "Replicates"), InvalidTypeError, "'Replicates' has no value"),
        (lambda: cluster(), InvalidTypeError, r"Its form is cluster\(x, k\)"),
    ],
)
def test_a_wrong_call_names_its_fault(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_a_short_text_among_the_arguments_is_not_an_option():
    joined = builtin(lambda *parts, Delimiter="": Delimiter.join(parts))
    assert joined("a", "d", "c") == "adc"
    assert joined("a", "b", "Delim", "-") == "a-b"


def test_the_declaration_holds_the_facts():
    declared = declaration(cluster)
    assert (declared.outputs, declared.echoes, declared.effects) == ("several", True, {"random"})
    assert (declared.options, declared.supplied) == (("Replicates", "Distance", "Display"), ("nargout",))
    assert declaration(len) is None


def test_only_a_librarys_complaint_becomes_the_users_error():
    from nntoolbox.matlab import cellfun, num2cell, polyval

    with pytest.raises(InvalidValueError, match=r"polyval\(.*cannot be computed"):
        polyval([1, 2], [1, 2], [], [1, 2, 3])
    with pytest.raises(ZeroDivisionError):
        cellfun(lambda x: 1 // 0, num2cell(1.0))
    with pytest.raises(AttributeError):
        builtin(lambda x: x.absent)(1)


def test_flags_choices_and_open_options():
    assert split_flags([2, "OMIT"], ["all", "omitnan"]) == ([2], ["omitnan"])
    assert as_choice("lin", "the method", ["linear", "nearest"]) == "linear"
    assert as_choice("max", "the norm", ["maxabs", "max"]) == "max"
    assert split_options("f", [1, "useP", "yes"], {"show": 2}, ["useParallel", "show"]) == (
        [1],
        {"useParallel": "yes", "show": 2},
    )
