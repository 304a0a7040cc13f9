"""`fit` and `predict`, on sheets as people keep them."""

import csv
import datetime
import runpy
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from nntoolbox import fitnet, genFunction, getwb, load, rand, rng, save, sim, train
from nntoolbox.cli import main
from nntoolbox.errors import InvalidValueError, NNToolboxWarning
from nntoolbox.matlab import readtable
from nntoolbox.plots.figures import open_figures
from nntoolbox.spreadsheet import fit, predict

NAMES = ["序号", "日期", "水泥\n(kg)", "it's", "骨料", "粉煤灰", "备注", "强度(MPa)"]
STONES = {"Sand": 0, "sand ": 0, "卵石": 4, "=1+1": -3}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def concrete(count=80):
    draw, rows = np.random.default_rng(0), []
    for at in range(count):
        cement, ratio, ash = float(draw.integers(200, 500)), round(draw.uniform(0.3, 0.7), 2), int(draw.integers(30))
        stone, days = list(STONES)[at % 4], int(draw.integers(700))
        strength = cement / 50 + 80 * (ratio - 0.5) ** 2 + STONES[stone] - ash / 10 + days / 100
        day = datetime.datetime(2023, 1, 1) + datetime.timedelta(days)
        rows.append([at + 1, day, None if at == 5 else cement, ratio, stone, f"{ash}%", None, strength])
    return rows


def write_book(name, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    book.save(name)


def write_csv(name, rows):
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def read_csv(name):
    with open(name, newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


@pytest.fixture
def fitted():
    write_book("data.xlsx", [NAMES, *concrete()])
    return fit("data.xlsx", "强度", hidden=2)


def assert_scripts_reproduce(result, capsys):
    assert main(["run", "model_report/reproduce.m", "--save", "again.mat"]) == 0
    for again in (load("again.mat"), runpy.run_path("model_report/reproduce.py")):
        assert np.array_equal(again["x"], result.x)
        assert np.array_equal(getwb(again["net"]), getwb(result.net))
    printed = capsys.readouterr().out
    assert all(printed.count(line[-40:]) >= 2 for line in repr(result.report).splitlines())


def test_a_sheet_becomes_a_model_with_figures_and_scripts(capsys):
    rows = concrete()
    rows[9][-1] = None
    write_book("data.xlsx", [["混凝土试验"], [], NAMES, *rows, ["平均", None, 350, 0.5, None, None, None, 12]])
    before = open_figures()
    result = fit("data.xlsx", "强度", "model.mat")
    assert open_figures() == before
    for said in ("names in row 3", "labels the rows", "row 84: a total", "row 13: no target", "fills row 9", "a trend"):
        assert said in str(result)
    assert list(result.net.input.variableNames) == ["日期", "水泥\n(kg)", "it's", "骨料==1+1", "骨料=卵石", "粉煤灰"]
    assert result.report.n[:4].tolist() == [56, 11, 12, 79]
    assert result.report.rmse[2] < result.report.rmse[6] / 2
    assert len(list(Path("model_report").glob("*.png"))) == 5
    assert_scripts_reproduce(result, capsys)

    y = sim(load("model.mat").net, result.x)
    genFunction(load("model.mat").net, "strength.py")
    assert np.allclose(runpy.run_path("strength.py")["strength"](result.x), y)
    listed = [float(row[3]) for row in read_csv("model_report/rows.csv")[1:] if row[3]]
    assert listed == np.ravel(y).tolist()
    assert np.allclose(np.delete(predict("model.mat", "data.xlsx").columns["predicted_强度(MPa)"], 9), listed)


def test_classes_from_the_command_line(capsys):
    x = np.random.default_rng(1).uniform(-1, 1, (120, 2))
    labels = np.where(x[:, 0] * x[:, 1] > 0, "Same", "@other")
    labels[labels == "Same"] = ["Same", "same"] * 20 + ["Same"] * int((labels == "Same").sum() - 40)
    write_csv("data.csv", [["a", "b", "sign"], *([*row, label] for row, label in zip(x, labels)), [0, 0, "?"]])
    assert main(["fit", "data.csv", "--target", "sign", "-o", "model.mat", "--hidden", "6"]) == 0
    assert "2 classes" in capsys.readouterr().out
    result = fit("data.csv", "sign", hidden=6)
    assert result.report.accuracy[3] > 0.9 > 0.7 > result.report.accuracy[7]
    assert_scripts_reproduce(result, capsys)
    write_csv("new.csv", [["b", "a"], [0.7, 0.7], [-0.7, 0.7]])
    assert main(["predict", "model.mat", "new.csv", "-o", "out.csv"]) == 0
    assert [row[-1] for row in read_csv("out.csv")] == ["predicted_sign", "Same", "'@other"]


def test_several_targets_are_reproduced(capsys, monkeypatch):
    monkeypatch.setattr("nntoolbox.spreadsheet.fit_sheet.save_figures", lambda *_: [])
    x = np.random.default_rng(2).uniform(size=(60, 2))
    write_csv("data.csv", [["a", "b", "big", "small"], *([a, b, 1e4 * a**2, 1e-3 * np.sin(3 * b)] for a, b in x)])
    result = fit("data.csv", ["big", "small"], "model.mat", hidden=5)
    assert result.report.r2[:8].min() > 0.99
    assert_scripts_reproduce(result, capsys)


@pytest.mark.parametrize(
    ("headings", "names"),
    [
        ([["编号", "配合比", None, "强度"], [None, "水泥", "水"], [None, "kg", "kg", "MPa"]], ["水泥", "水"]),
        ([["编号", "mix", None, None, "强度"], [None, "a", "b", "c", "强度"]], ["a", "b", "c"]),
    ],
)
def test_merged_headings(headings, names, capsys, monkeypatch):
    monkeypatch.setattr("nntoolbox.spreadsheet.fit_sheet.save_figures", lambda *_: [])
    x = np.random.default_rng(4).uniform(size=(30, len(names) + 1))
    rows = [[], ["表1"], *headings, *([at, *row] for at, row in enumerate(x.tolist(), 1)), ["注"]]
    write_book("data.xlsx", [[None, *row] for row in rows])
    with pytest.warns(NNToolboxWarning, match=f"'注' in row {len(rows)}"):
        result = fit("data.xlsx", "强度", "model.mat", hidden=1)
    assert [each.name for each in result.model.columns] == names
    assert_scripts_reproduce(result, capsys)


def test_categories_alone_are_reproduced(capsys, monkeypatch):
    monkeypatch.setattr("nntoolbox.spreadsheet.fit_sheet.save_figures", lambda *_: [])
    write_csv("data.csv", [["a", "b", "y"], *(["pqr"[at % 3], "uv"[at % 2], at / 7] for at in range(30))])
    assert_scripts_reproduce(fit("data.csv", "y", "model.mat", hidden=1), capsys)


def test_nothing_is_learnt_from_the_test_rows():
    rows = concrete(60)
    write_book("data.xlsx", [NAMES, *rows])
    first = fit("data.xlsx", "强度")
    for at in np.ravel(first.tr.testInd).astype(int) - 1:
        rows[at][1:] = [datetime.datetime(2040, 1, 1), 9e4, -7, "new", "99%", "text", 1e6]
    write_book("data.xlsx", [NAMES, *rows])
    second = fit("data.xlsx", "强度")
    assert second.model.columns == first.model.columns and np.array_equal(second.model.fill, first.model.fill)
    assert np.array_equal(second.net(first.x), first.net(first.x))


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        ([0, 1], ["0", "1"]),
        ([1, 2, 3], ["1", "2", "3"]),
        ([7, 14, 28], []),
        ([0.5, 1, 1.5], []),
        (["+", "-"], ["+", "-"]),
    ],
)
def test_the_task_is_told_from_the_target(values, classes):
    write_csv("data.csv", [["x", "y"], *([at / 7, values[at % len(values)]] for at in range(30))])
    assert fit("data.csv", "y", hidden=1).model.classes == classes


def test_quantities_are_not_taken_for_labels():
    draw = np.random.default_rng(3).integers
    rows = ([20240001 + at, 1990 + at, draw(90), draw(90) / 7, f"S{at}", draw(99) / 3] for at in range(30))
    write_csv("data.csv", [["code", "year", "NO", "index", "name", "y"], *rows])
    assert [each.name for each in fit("data.csv", "y", hidden=1).model.columns] == ["year", "NO", "index"]


@pytest.mark.parametrize("form", ["1.23{},5", "1,23{}.5", "123{},500", "1\xa023{},5", "$1,23{}.50"])
def test_commas_in_numbers(form):
    Path("data.csv").write_text("x;y\n" + "".join(f"{form.format(at % 9)};{at}\n" for at in range(20)), "utf-8")
    assert fit("data.csv", "y", hidden=1).x[0, :3].tolist() == [1230.5, 1231.5, 1232.5]


def test_an_ambiguous_comma_is_asked_about():
    Path("data.csv").write_text("x;y\n" + "".join(f"1,{at:03};{at}\n" for at in range(20)))
    with pytest.raises(InvalidValueError, match="--decimal"):
        fit("data.csv", "y")
    assert [fit("data.csv", "y", hidden=1, decimal=each).x[0, 1] for each in ",."] == [1.001, 1001]


def test_predict_keeps_the_cells_and_notes_what_is_new(fitted):
    lines = [
        'code,粉煤灰,骨料,IT\'S,"水泥\n(kg)",日期',
        "007,5%,SAND,0.50,300,2023-06-01",
        "",
        '"two\nlines",5,陶粒,0.5,300,2023-06-01',
        "=A1,5%,卵石,0.5,900,2023-06-01",
        "1e3,5%,卵石,0.5",
    ]
    Path("new.csv").write_text("\n".join(lines), encoding="utf-8")
    result = predict(fitted, "new.csv", "out.csv")
    y = result.columns["predicted_强度(MPa)"].tolist()
    assert np.isclose(y[0], np.ravel(fitted.net(np.array([[739038, 300, 0.5, 0, 0, 5]]).T))[0]) and y[1] == y[0]
    ends = [",predicted_强度(MPa)", f",{y[0]}", "", f",{y[1]}", f",{y[2]}", f",,,{y[3]}"]
    assert Path("out.csv").read_text("utf-8-sig") == "".join(f"{line}{end}\n" for line, end in zip(lines, ends))
    assert "'陶粒', unseen in training, in row 4" in str(result) and "SAND" not in str(result)
    assert [each[-9:] for each in result.notes if "outside" in each] == ["in row 5."]

    predict(fitted, "new.csv", "out.xlsx")
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A2", "A5", "G5")] == [
        ("007", "s"),
        ("=A1", "s"),
        (y[2], "n"),
    ]


def test_a_workbook_keeps_its_look_and_its_text(fitted):
    book = openpyxl.load_workbook("data.xlsx")
    book.active["C2"].number_format = "0.000"
    book.create_sheet("notes", 0)["A1"] = "mine"
    book.save("new.xlsx")
    y = predict(fitted, "new.xlsx", "out.xlsx").columns["predicted_强度(MPa)"]
    out = openpyxl.load_workbook("out.xlsx")
    assert (out["notes"]["A1"].value, out["Sheet"]["C2"].number_format) == ("mine", "0.000")
    assert (out["Sheet"]["E5"].data_type, out["Sheet"]["I81"].value) == ("s", y[-1])
    predict(fitted, "new.xlsx", "out.csv")
    assert read_csv("out.csv")[4][4] == "'=1+1"


def test_a_workbook_with_a_chart_gives_its_values(fitted):
    book = openpyxl.load_workbook("data.xlsx")
    book.active.add_chart(openpyxl.chart.BarChart())
    book.save("new.xlsx")
    with pytest.warns(NNToolboxWarning, match="only the values"):
        predict(fitted, "new.xlsx", "out.xlsx")
    assert readtable("out.xlsx").shape == (80, 9)


def test_categories_that_look_like_numbers_in_a_few_rows():
    kinds = ["01", "A", "B", "C"]
    write_csv("data.csv", [["x", "kind", "y"], *([at / 9, kinds[at % 4], at % 4 + at / 9] for at in range(40))])
    write_csv("new.csv", [["x", "kind"], [1.5, "01"]])
    result = predict(fit("data.csv", "y", hidden=2), "new.csv")
    assert not result.notes and abs(result.columns["predicted_y"][0] - 1.5) < 0.1


def test_a_plain_net_that_was_trained_on_a_table():
    write_csv("data.csv", [["a b", "c", "y"], *([at % 5, at % 7, at % 5 - at % 7] for at in range(35))])
    table = readtable("data.csv")
    net = train(fitnet(2), table.matlab_index(":", [1, 2]), table.matlab_index(":", 3))
    save("plain.mat", mine=net)
    write_csv("new.csv", [["c", "a b"], [1, 3], [9, 2], ["", 1]])
    result = predict("plain.mat", "new.csv", "out.csv")
    assert np.allclose(result.columns["predicted_y"], net([[3, 2], [1, 9]]))
    assert "outside the training range, 0 to 6, in row 3" in str(result) and read_csv("out.csv")[3] == ["", "1", ""]


def test_no_file_is_overwritten_unasked(fitted):
    Path("old_report").mkdir()
    for name in ("model.mat", "out.csv"):
        Path(name).write_text("mine")
    for step in (
        lambda: fit("data.xlsx", "强度", "model.mat"),
        lambda: fit("data.xlsx", "强度", "old.mat"),
        lambda: predict(fitted, "data.xlsx", "out.csv"),
    ):
        with pytest.raises(InvalidValueError, match="--force"):
            step()
    with pytest.raises(InvalidValueError, match="is being read"):
        predict(fitted, "data.xlsx", "data.xlsx", force=True)
    assert Path("model.mat").read_text() == Path("out.csv").read_text() == "mine"
    predict(fitted, "data.xlsx", "out.csv", force=True)
    assert len(read_csv("out.csv")) == 81


def test_mistakes_are_named(fitted):
    with pytest.raises(InvalidValueError, match=r"no column 'strength'.*'强度"):
        fit("data.xlsx", "strength")
    write_csv("new.csv", [NAMES[1:6], ["2023-06-01", "300 t", 0.5, "Sand", "5%"]])
    with pytest.raises(InvalidValueError, match="'300 t', but the model needs numbers"):
        predict(fitted, "new.csv")


def test_the_callers_random_stream_is_left_alone():
    write_book("data.xlsx", [NAMES, *concrete(30)])
    rng(5)
    expected = rand()
    rng(5)
    fit("data.xlsx", "强度", hidden=1)
    assert rand() == expected


def test_a_model_of_format_1_predicts_what_it_did():
    """Never rewrite that file: every release must open it."""
    recorded = [11.0127264143, 11.6946234, 16.1423013516, 11.9852327171, 8.5285851292, 11.762080503]
    write_book("new.xlsx", [NAMES, *concrete(6)])
    model = Path(__file__).parent / "format1_model.mat"
    assert np.ravel(predict(model, "new.xlsx").columns["predicted_强度(MPa)"]) == pytest.approx(recorded, abs=1e-10)
