"""Strings, dates, tables, maps, handles and models in .mat files: at any depth, with mat-io and without."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas
import pytest
import scipy.io

from compat_tests.saved_support import assert_identical
from compat_tests.support import SHARED, needs_shared
from nntoolbox import Cell, NNToolboxError, NNToolboxWarning, Struct, load, run_script, save
from nntoolbox.matfile import Unreadable
from nntoolbox.matfile.directory import read_directory
from nntoolbox.matfile.listing import describe_file
from nntoolbox.porting import run_text

matio = pytest.importorskip("matio", reason="mat-io has no wheel for this Python")

HERE = Path(__file__).parent
MATLABS = SHARED / "cases/values/data"
USES = """
assert(isstring(word) && word == "温度 😀" && ismissing(words(1, 2)) && isequal(size(no_words), [0 3]))
assert(sizes(1, 2) > sizes(2, 2) && isundefined(sizes(2, 1)))
assert(abs(second(dates(1)) - 9.123456) < 1e-9 && isnat(dates(2)) && strcmp(char(dates(1)), '2021-05-06'))
assert(year(far) == 9999 && strcmp(zoned.TimeZone, 'UTC') && seconds(spans(1)) == 90 && month(zoned + quarter) == 10)
assert(isequal(T{'r2', 1}, [3 4]) && strcmp(T.Properties.VariableUnits{1}, 'm') && height(no_rows) == 0)
assert(day(TT.Time(2)) == 2 && counts('b') == 2 && istable(anything(7)) && no_keys.Count == 0)
k = 100;  assert(outer(2) == 8 && squash(0) == 0 && deep(2).c{1}.act(0) == 0 && isstruct(deep(2).c{1}.nobody))
rng(state);  assert(rand == first_draw && sum(test(folds, 1)) == 2 && abs(rand(stream) - 0.435994902142) < 1e-11)
assert(abs(predict(model, 5) - 11.5) < 1e-12)
"""


@cache
def values():
    return run_script(HERE / "every_class.m")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["mat-io", "plain"])
def either_install(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr("nntoolbox.matfile.problems.find_spec", lambda name: None)
        monkeypatch.setitem(sys.modules, "matio", None)


def stored_bytes(path):
    content = Path(path).read_bytes()
    return {name: content[span.start : span.stop] for name, span in read_directory(Path(path)).spans.items()}


@pytest.mark.filterwarnings("error")
def test_every_class_comes_back_exactly(either_install):
    save("all", values(), inside=Cell([Struct(values())]))
    S = load("all")
    assert_identical(S, Struct(values(), inside=Cell([Struct(values())])))
    assert "not loaded" not in describe_file("all")
    run_text(USES, **vars(S))


@pytest.mark.parametrize("file", ["format2_matlab_forms", "format2_own_forms"])
def test_stored_files_of_format_2_open(file):
    run_text(USES, **vars(load(HERE / "saved_networks" / file)))


def test_stored_tables_and_dates_of_format_1_open():
    S = load(HERE / "saved_networks/format1_tables")
    assert (S.T.names, S.T.row_names, S.T.x.tolist()) == (["x", "name", "kind"], ["r1", "r2"], [[1.5], [2]])
    assert (list(S.T.name), S.T.kind.texts().tolist()) == (["a", "温度"], [["lo"], ["hi"]])
    assert np.asarray(S.inside.when).tolist() == np.array([["2021-05-06T07:08"]], "M8[us]").tolist()
    assert S.wait.in_units("s").tolist() == [[90, 30]]
    assert S.series.to_pandas().loc["2020-01-02", "y"] == 4


def test_matlabs_own_classes_are_written_as_matlab_writes_them():
    save("all", values())
    raw = matio.load_from_mat("all.mat", raw_data=True)
    names = ("word", "sizes", "dates", "spans", "T", "TT", "counts")
    classes = ["string", "categorical", "datetime", "duration", "table", "timetable", "containers.Map"]
    assert [raw[name].classname for name in names] == classes
    assert type(raw["squash"]).__name__ == "MatlabFunction"
    assert raw["far"]["nntoolbox_class"].item() == "datetime"  # A double cannot hold its microseconds.


def test_pandas_and_numpy_dates_are_saved(either_install):
    frame = pandas.DataFrame({"x": [1.5, 2], "kind": pandas.Categorical(["a", "b"])})
    days = np.array(["2021-05-06", "NaT"], "M8[us]")
    save("work", frame=frame, days=days, labels=[values().sizes, values().sizes])
    S = load("work")
    assert S.frame.to_pandas().equals(frame) and S.labels[2].categories == ["S", "M", "L"]
    assert np.array_equal(np.asarray(S.days), days[None], equal_nan=True)


@pytest.mark.parametrize("function", [lambda x: x, sum, np.sin, stored_bytes])
def test_a_python_function_is_refused(function):
    with pytest.raises(NNToolboxError, match=r"s\.f cannot be saved"):
        save("work", s={"f": function})


def test_a_scripts_own_function_is_saved_by_name():
    Path("own.m").write_text("f = @twice; save f f; S = load('f'); y = S.f(4);\nfunction y = twice(x)\ny = 2 * x;\nend")
    assert run_script("own.m").y == 8


def test_what_cannot_be_saved_does_not_cost_the_rest():
    with pytest.warns(NNToolboxWarning) as caught:
        run_text("save work s bad x", s=Struct(W=2.0, f=lambda: 1), bad="\ud800", x=1.0)
    assert [str(each.message).split()[0] for each in caught] == ["s.f", "bad"]
    assert load("work") == {"s": Struct(W=2.0, f=np.empty((0, 0))), "x": 1}
    with pytest.raises(NNToolboxError, match="bad cannot be saved"):
        run_text("save work bad", bad="\ud800")
    assert load("work").x == 1


def tagged(name, version=2.0, **fields):
    return {"nntoolbox_class": name, "format": version, "fields": fields}


def test_loading_runs_and_imports_nothing_that_a_file_names():
    handle = tagged("function_handle", text="@() mkdir('made')", captured={})
    scipy.io.savemat("odd.mat", {"f": handle, "g": tagged("this.Class", a=1.0)})
    code = "import sys, nntoolbox; S = nntoolbox.load('odd', 'f'); assert 'nntoolbox.matlab' not in sys.modules\n"
    code += "assert 'lacks' in nntoolbox.load('odd').g.reason and 'this' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
    f = load("odd").f
    assert not Path("made").exists()
    f()
    assert Path("made").is_dir()


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        (tagged("table", 3.0, a=1.0), "newer nntoolbox, in format 3"),
        (tagged("table", a=1.0), "not laid out"),
        (tagged("categorical", codes=5.0, categories="a", ordinal=0.0, protected=0.0), "do not match"),
        (tagged("struct", size=[1e9, 1e9]), "memory"),
    ],
)
def test_a_bad_value_does_not_stop_the_others(stored, message):
    scipy.io.savemat("odd.mat", {"s": {"bad": stored, "x": 1.0}})
    s = load("odd").s
    assert s.x == 1 and isinstance(s.bad, Unreadable) and message in s.bad.reason


@pytest.mark.parametrize("first", ["k", "k T word"])
@pytest.mark.parametrize("second", ["first_draw", "TT counts outer"])
def test_append_leaves_the_other_bytes_alone(first, second, either_install):
    run_text(f"x = 1; save work {first} x", **vars(values()))
    before = stored_bytes("work.mat")
    run_text(f"x = 2; save work {second} x -append", **vars(values()))
    after = stored_bytes("work.mat")
    assert all(after[name] == content for name, content in before.items() if name != "x")
    names = [*first.split(), *second.split()]
    assert_identical(load("work"), Struct({name: values()[name] for name in names}, x=2.0))


@pytest.mark.parametrize("order", [("plain", "word"), ("word", "plain")])
def test_text_survives_beside_appended_objects(order):
    plain = Struct(name="Größe 温度 😀", pages=np.array(list("abcdefgh甲乙丙丁")).reshape(2, 3, 2))
    run_text("save work {}; save work {} -append".format(*order), plain=plain, word=Cell([values().word]))
    assert_identical(Struct(dict(sorted(load("work").items()))), Struct(plain=plain, word=Cell([values().word])))


def test_append_to_other_versions_and_to_no_file():
    scipy.io.savemat("v4.mat", {"a": 1.0}, format="4")
    matio.save_to_mat("v73.mat", {"a": 1.0}, version="v7.3")
    run_text("b = 2; save v4 b -append; save v73 b -append; save fresh b -append")
    assert (load("v4"), load("v73"), load("fresh")) == ({"a": 1, "b": 2}, {"a": 1, "b": 2}, {"b": 2})


def test_append_refuses_a_file_of_another_kind():
    Path("notes.mat").write_text("1 2 3")
    with pytest.raises(NNToolboxError, match=r"not a \.mat file"):
        run_text("b = 2; save notes b -append")
    assert Path("notes.mat").read_text() == "1 2 3"


def test_matlabs_anonymous_functions_keep_what_they_captured():
    path = Path(scipy.io.matlab.__file__).parent / "tests/data/some_functions.mat"
    if not path.exists():
        pytest.skip("this SciPy was installed without its test files")
    save("again", load(path))
    assert load(path).parabola(2.0) == load("again").parabola(2.0) == pytest.approx(-3.9 * 4 + 52 * 2)


@pytest.mark.parametrize("use", ["s.IW", "s(1)", "s + 1", "s.a = 1"])
def test_a_script_is_told_why_a_value_was_not_loaded(use):
    with pytest.raises(NNToolboxError, match="could not be loaded: the reason"):
        run_text(use, s=Unreadable("the reason"))


@needs_shared
def test_matlabs_files_load_as_our_classes():
    files = " ".join(f"load('{path}');" for path in MATLABS.glob("*.mat"))
    run_text(f"""{files}
    assert(isequal(string_array, ["Apple", "Banana", "Cherry"; "Date", "Fig", "Grapes"]) && string_empty == "")
    assert(dt_basic == datetime(2025, 4, 1, 12, 0, 0) && hour(dt_tz) == 12 && seconds(dur_hms) == 3723)
    assert(strcmp(map_numeric_keys(2), 'b') && isequal(table_multi_col_data{{:, 2}}, [1 4; 2 5; 3 6]))
    assert(table_row_names{{'R2', 'Col2'}} == 5 && strcmp(table_with_attrs.Properties.VariableUnits{{2}}, 'category'))
    assert(isequal(seconds(timetable_from_sample_rate.Time), [0; 1; 2] / 10000))
    assert(isordinal(cat_ordered) && cat_ordered(3) == 'large' && isundefined(cat_missing(2)))
    assert(isstruct(struct_empty) && islogical(sparse_logical) && ischar(d) && contains(d, '🚀'))
    """)


@needs_shared
@pytest.mark.parametrize("kind", ["string", "time", "maps", "tables"])
def test_matlabs_classes_survive_saving(kind):
    S = load(MATLABS / f"test_{kind}_v7.mat")
    save("again", S)
    assert_identical(load("again"), S)


@needs_shared
@pytest.mark.parametrize(
    ("kind", "name"),
    [("string", "string_array"), ("time", "dt_tz"), ("time", "dur_array"), ("maps", "map_numeric_keys"),
     ("tables", "table_numeric"), ("tables", "table_row_names"), ("tables", "timetable_datetime"),
     ("tables", "cat_ordered")],
)  # fmt: skip
def test_what_we_write_has_matlabs_layout(kind, name):
    def layout(raw):
        if hasattr(raw, "properties"):
            return raw.classname, {key: layout(each) for key, each in raw.properties.items()}
        if raw is None or not raw.dtype.hasobject:
            return raw if raw is None else (raw.shape, raw.dtype.name, raw.tolist())
        if raw.dtype.names:
            return [(key, layout(raw[key].item())) for key in raw.dtype.names]
        return raw.shape, [layout(each) for each in raw.flat]

    path = MATLABS / f"test_{kind}_v7.mat"
    save("again", load(path, name))
    ours, theirs = (matio.load_from_mat(each, raw_data=True)[name] for each in ("again.mat", path))
    assert layout(ours) == layout(theirs)
