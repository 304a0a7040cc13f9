"""The dot, function handles, and what the language asks of a class of value."""

import pickle

import pytest

from nntoolbox import Struct
from nntoolbox import matlab as m
from nntoolbox.matlab.language.syntax import assign_part, field, index, member
from nntoolbox.porting import ScriptError, run_text
from nntoolbox.values.function_handle import FunctionHandle, as_function_handle
from nntoolbox.values.protocol import Value


class Probe(Value):
    matlab_class = "probe"
    matlab_properties = ("Size", "doubled")
    Size = 2
    secret = 1

    def doubled(self, factor=2):
        return self.Size * factor

    def matlab_operate(self, symbol, *operands):
        return f"{symbol} {len(operands)}"


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("plus", "+"), ("minus", "-"), ("times", ".*"), ("rdivide", "./"), ("mtimes", "*"), ("mrdivide", "/"),
        ("mldivide", "\\"), ("power", ".^"), ("mpower", "^"), ("eq", "=="), ("ne", "~="), ("lt", "<"), ("le", "<="),
        ("gt", ">"), ("ge", ">="), ("and_", "&"), ("or_", "|"),
    ],
)  # fmt: skip
def test_every_operator_reaches_the_value(name, symbol):
    assert getattr(m, name)(Probe(), 2.0) == getattr(m, name)(m.eye(2), Probe()) == f"{symbol} 2"


def test_operators_of_one_and_three():
    assert [m.uminus(Probe()), m.uplus(Probe()), m.not_(Probe()), m.colon(1, Probe())] == ["- 1", "+ 1", "~ 1", ": 3"]


def test_the_dot_reaches_what_is_declared():
    probe = assign_part(Probe(), "Size", 3.0)
    assert (field(probe, "Size"), field(probe, "doubled"), index(member(probe, "doubled"), 5)) == (3, 6, 15)
    for attempt in (lambda: field(probe, "secret"), lambda: assign_part(probe, "secret", 2.0)):
        with pytest.raises(AttributeError, match="a probe has no property 'secret'"):
            attempt()


@pytest.mark.parametrize(
    ("making", "name"),
    [
        ("[1 2]", "T"), ("3", "real"), ("'a'", "upper"), ("{1}", "array"), ('["a", "b"]', "array"),
        ("struct('a', 1)", "keys"), ("struct('a', {1, 2})", "array"), ("@(x) x", "captured"), ("@sin", "__name__"),
        ("MException('a:b', 'c')", "args"), ("feedforwardnet", "copy"), ("feedforwardnet", "structure"),
        ("containers.Map", "entries"), ("table(1)", "variables"),
    ],
)  # fmt: skip
def test_python_attributes_stay_hidden(making, name):
    for reading in (f"x.('{name}')", f"x.{name.strip('_')}"):
        with pytest.raises(ScriptError, match=r"has no(thing named| field| property)"):
            run_text(f"x = {making}; y = {reading};")


def test_a_field_may_have_any_name():
    found = run_text("s.lambda = 8; s.lambda_ = 9; s.copy = 1; s.keys = 2; t = s; x = [t.lambda t.lambda_ t.copy];")
    assert found.x.tolist() == [[8, 9, 1]]


def test_an_empty_cell_can_become_a_struct():
    assert run_text("s = {}; s.a = 1;").s == Struct(a=1)


def test_one_variable_takes_the_first_of_a_list():
    found = run_text("s = struct('v', {7, 9}); a = s.v; b(2) = s.v;")
    assert (found.a, found.b.tolist()) == (7, [[0, 7]])


def test_a_handle_knows_what_it_captured():
    found = run_text("k = 3; f = @(x) k * x; k = 4; about = functions(f); named = functions(@sin); t = char(f);")
    assert (found.about.function, found.about.type, found.about.workspace[1]) == ("@(x)k*x", "anonymous", Struct(k=3))
    assert (found.named.function, found.named.type, found.t) == ("sin", "simple", "@(x)k*x")


def test_handles_are_equal_by_text_and_captured_values():
    found = run_text(
        "k = 1; f = @() k; g = f; k = 2; h = @() k; x = [isequal(f, g) isequal(f, h) isequal(@sin, @sin)];"
    )
    assert found.x.tolist() == [[True, False, True]]


@pytest.mark.parametrize(("text", "expected"), [("@(x) max(k * x)", (6, 2)), ("@max", (2, 2))])
def test_a_saved_handle_is_rebuilt(text, expected):
    handle = as_function_handle(run_text(f"k = 3; f = {text};").f)
    for loaded in (FunctionHandle.from_saved_fields(handle.saved_fields()), pickle.loads(pickle.dumps(handle))):
        assert loaded.matlab_equals(handle)
        assert loaded(m.colon(1, 2), nargout=2) == expected


def test_loading_a_handle_runs_nothing(capsys):
    loaded = FunctionHandle.from_saved_fields({"text": "@()disp(7)", "captured": Struct()})
    assert (m.func2str(loaded), capsys.readouterr().out) == ("@()disp(7)", "")
    loaded(nargout=0)
    assert capsys.readouterr().out == "     7\n"


def test_a_static_method_needs_no_brackets():
    assert run_text("s = RandStream.getGlobalStream; name = class(s);").name == "RandStream"


def test_struct_opens_a_network():
    found = run_text("s = struct(feedforwardnet(3)); n = s.layers{1}.size; ok = isstruct(s.layers{1});")
    assert (found.n, found.ok) == (3, True)
