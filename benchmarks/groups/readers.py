"""Reading and writing data files, and the builtins that scripts call on every sample."""

import atexit
import shutil
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np

from benchmarks.timing import Case
from nntoolbox import Cell, matlab


@cache
def _folder():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


@cache
def _file(name, rows):
    import pandas

    frame = pandas.DataFrame(np.random.default_rng(0).normal(size=(rows, 10)).round(6)).add_prefix("x")
    if name.startswith("labelled"):
        frame["kind"] = np.where(frame.x0 > 0, "high", "low")
    if name.startswith("gaps"):
        frame = frame.mask(frame > 2)
    path = _folder() / f"{rows}{name}"
    (frame.to_excel if name.endswith(".xlsx") else frame.to_csv)(
        path, index=False, header=name != "plain.csv", na_rep="NA"
    )
    return str(path)


def _ours(reader, name, rows):
    return partial(reader, _file(name, rows))


def _fscanf(name):
    file = matlab.fopen(name, nargout=1)
    matlab.fscanf(file, ",".join(["%f"] * 10))
    matlab.fclose(file)


def _writetable(rows):
    return partial(matlab.writetable, matlab.readtable(_file("labelled.csv", rows)), _folder() / "written.csv")


def _to_csv(rows):
    return partial(_pandas("labelled.csv", rows)().to_csv, _folder() / "written.csv", index=False)


def _numpy(name, rows):
    return partial(np.loadtxt, _file(name, rows), delimiter=",", skiprows=int(name != "plain.csv"))


def _pandas(name, rows):
    import pandas

    if name.endswith(".xlsx"):
        return partial(pandas.read_excel, _file(name, rows), engine="calamine")
    return partial(pandas.read_csv, _file(name, rows))


def cases():
    for reader, name, sizes in (
        (matlab.load, "plain.csv", (150, 100_000)),
        (matlab.readmatrix, "headed.csv", (150, 100_000)),
        (matlab.readtable, "labelled.csv", (150, 100_000)),
        (matlab.readtable, "gaps.csv", (150, 100_000)),
        (_fscanf, "plain.csv", (100_000,)),
        (matlab.xlsread, "headed.xlsx", (150, 10_000)),
    ):
        for rows in sizes:
            peers = {"pandas": partial(_pandas, name, rows)}
            if name in ("plain.csv", "headed.csv"):
                peers["numpy"] = partial(_numpy, name, rows)
            yield Case(f"{reader.__name__.lstrip('_')} {rows}x10 {name}", partial(_ours, reader, name, rows), peers)
    for rows in (150, 100_000):
        yield Case(f"writetable {rows}x11", partial(_writetable, rows), {"pandas": partial(_to_csv, rows)})
    steps = [np.ones((3, 1)) for _ in range(10_000)]
    yield Case(
        "cell2mat 10000 steps",
        lambda: partial(matlab.cell2mat, Cell(steps)),
        {"numpy": lambda: partial(np.hstack, steps)},
    )
