"""MATLAB's named data sets: the public originals, and stand-ins for the rest."""

import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.state import current_runtime, in_current_folder
from nntoolbox.toolbox.functions.analysis import ind2vec
from nntoolbox.toolbox.samples.stand_ins import (
    Generator,
    Maker,
    classes,
    curve,
    cycles,
    driven,
    fitting,
    four_clusters,
    mackey_glass,
)
from nntoolbox.toolbox.series.conversions import con2seq
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import simplify
from nntoolbox.values.texts import char_matrix, column_cell

__all__ = [
    "abalone_dataset", "bodyfat_dataset", "building_dataset", "cancer_dataset", "chemical_dataset",
    "chickenpox_dataset", "cho_dataset", "crab_dataset", "engine_dataset", "exchanger_dataset", "glass_dataset",
    "house_dataset", "ice_dataset", "iris_dataset", "laser_dataset", "maglev_dataset", "oil_dataset", "ovarian_dataset",
    "ph_dataset", "pollution_dataset", "river_dataset", "robotarm_dataset", "simpleclass_dataset",
    "simplecluster_dataset", "simplefit_dataset", "simplenar_dataset", "simplenarx_dataset", "simpleseries_dataset",
    "solar_dataset", "thyroid_dataset", "valve_dataset", "vinyl_dataset", "wine_dataset",
]  # fmt: skip

_FOLDER = Path(__file__).parent
_UNIT = (0, 1)
_LAST_WINDOW_GLASS = 4


def _table(name: str, kind: type = float) -> Any:
    return np.loadtxt(_FOLDER / f"{name}.csv", kind, delimiter=",", encoding="ascii").T


def _classified(name: str) -> tuple[Array, Array]:
    table = _table(name)
    return table[:-1].copy(), ind2vec(table[-1])


def _cancer(random: Generator) -> tuple[Array, Array]:
    scores, t = _classified("cancer")
    return np.where(np.isnan(scores), np.nanmean(scores, 1, keepdims=True).round(1), scores) / 10, t


def _glass(random: Generator) -> tuple[Array, Array]:
    table = _table("glass")
    return table[:-1].copy(), ind2vec(1.0 + (table[-1] > _LAST_WINDOW_GLASS))


@dataclass(frozen=True)
class _Set:
    make: Maker
    rows: tuple[int, ...]  # Of the inputs, if it has any, and of the targets.
    count: int
    about: str
    is_series: bool = False
    credit: str = ""  # A stand-in has none.


class _Announced(set[str]):
    """The stand-ins that this run has already owned up to."""


_SETS: dict[str, _Set] = {}


def _announce_stand_in(name: str, file: str) -> None:
    announced = current_runtime().part(_Announced)
    if name not in announced:
        announced.add(name)
        # Not a warning, since so many scripts start with `warning off`.
        print(
            f"{name} is a made-up stand-in and will not give MATLAB's numbers; "
            f"a real {file} on the path is used instead.",
            file=sys.stderr,
        )


def _made(stem: str, asked_as: str) -> tuple[Array, ...]:
    if not _SETS[stem].credit:
        _announce_stand_in(asked_as, f"{asked_as}.mat")
    return _SETS[stem].make(np.random.RandomState(zlib.crc32(stem.encode())))


def _variables(stem: str) -> dict[str, Any]:
    arrays = _made(stem, f"{stem}_dataset")
    return dict(zip(_names(stem), map(con2seq, arrays) if _SETS[stem].is_series else arrays))


def _names(stem: str) -> list[str]:
    return [f"{stem}Inputs", f"{stem}Targets"][-len(_SETS[stem].rows) :]


def _users_copy(stem: str) -> Outputs | None:
    """The data of a file of this set's name, under MATLAB's names or as x and t."""
    files = (in_current_folder(folder / f"{stem}_dataset.mat") for folder in (Path(), *current_runtime().search_path))
    path = next((each for each in files if each.is_file()), None)
    if path is None:
        return None
    from scipy.io import loadmat

    wanted = _names(stem)
    try:
        found = loadmat(path, mat_dtype=True)
        arrays = [found[name] for name in (wanted if wanted[0] in found else ["x", "t"][-len(wanted) :])]
    except Exception as error:  # SciPy has many classes for a damaged file.
        raise InvalidValueError(f"{path} must be a .mat file, before version 7.3, of {' and '.join(wanted)}") from error
    return tuple(Cell(map(simplify, each.flat)) if each.dtype == object else each for each in arrays)


def _docstring(stem: str) -> str:
    name, chosen = f"{stem}_dataset", _SETS[stem]
    letters = ["x", "t"][-len(chosen.rows) :]
    form = "[x, t]" if len(letters) == 2 else "t"
    kind = "1-by-{1} cell of {0}-by-1 columns" if chosen.is_series else "{0}-by-{1} matrix"
    returns = "\n    ".join(f"{each} : {kind.format(rows, chosen.count)}" for each, rows in zip(letters, chosen.rows))
    stand_in = "The data is a made-up stand-in of the size and kind of MATLAB's, and will not give MATLAB's numbers."
    return f"""{form} = {name}: {chosen.about}.

    `load {name}` gives the same as {" and ".join(_names(stem))}. A file {name}.mat on the path wins.

    Returns
    -------
    {returns}

    Notes
    -----
    {chosen.credit or stand_in}

    See Also
    --------
    load, {"preparets, narxnet, narnet" if chosen.is_series else "fitnet, patternnet, selforgmap"}

    Examples
    --------
    >>> {form} = {name}()
    >>> t.shape
    ({1 if chosen.is_series else chosen.rows[-1]}, {chosen.count})
    """


def _declared(stem: str, chosen: _Set) -> Any:
    def function() -> Outputs:
        return _users_copy(stem) or tuple(_variables(stem).values())

    _SETS[stem] = chosen
    return builtin(named(function, f"{stem}_dataset", _docstring(stem)), outputs="several", effects=["reads"])


def _public(stem: str, make: Maker, rows: tuple[int, int], count: int, about: str, credit: str) -> Any:
    credit = f"The data is the UCI Machine Learning Repository's, from {credit}."
    return _declared(stem, _Set(make, rows, count, about, credit=credit))


def _fitting(stem: str, count: int, inputs: list[Any], targets: list[Any], noise: float) -> Any:
    make = fitting(count, inputs, targets, noise)
    return _declared(stem, _Set(make, (len(inputs), len(targets)), count, "inputs, and targets to fit"))


def _classes(stem: str, sizes: list[int], inputs: list[Any], distance: float) -> Any:
    make = classes(sizes, inputs, distance)
    return _declared(stem, _Set(make, (len(inputs), len(sizes)), sum(sizes), "inputs, and a 1 in each one's class"))


def _driven(stem: str, steps: int, inputs: list[Any], targets: list[Any], hold: int = 1, noise: float = 0) -> Any:
    make = driven(steps, inputs, targets, hold, noise)
    return _declared(stem, _Set(make, (len(inputs), len(targets)), steps, "a system's input and its response", True))


def _cycles(stem: str, steps: int, targets: list[Any], period: float, noise: float) -> Any:
    make = cycles(steps, targets, period, noise)
    return _declared(stem, _Set(make, (len(targets),), steps, "a series to predict from its past", True))


iris_dataset = _public(
    "iris", lambda _: _classified("iris"), (4, 3), 150,
    "the length and width of the sepal and petal, in cm, of setosa, versicolor and virginica irises", "Fisher (1936)",
)  # fmt: skip
wine_dataset = _public(
    "wine", lambda _: _classified("wine"), (13, 3), 178,
    "the chemical analysis of Italian wines from 3 cultivars", "Forina and others",
)  # fmt: skip
cancer_dataset = _public(
    "cancer", _cancer, (9, 2), 699, "scores, from 0.1 to 1, of benign and malignant breast biopsies",
    "Wolberg (1990), in its order, which may not be MATLAB's. 16 unknown scores are given their mean",
)  # fmt: skip
glass_dataset = _public(
    "glass", _glass, (9, 2), 214, "the refractive index and oxides of window glass and other glass",
    "German (1987), in its order, which may not be MATLAB's",
)  # fmt: skip

_BODY = [(22, 81), (120, 360), (60, 78), (31, 51), (80, 136), (70, 148), (85, 148), (47, 87), (33, 49), (19, 34)]
simplefit_dataset = _declared("simplefit", _Set(curve, (1, 1), 94, "points of a smooth curve"))
abalone_dataset = _fitting("abalone", 4177, [_UNIT] * 8, [(1, 29)], 0.8)
bodyfat_dataset = _fitting("bodyfat", 252, [*_BODY, (25, 45), (21, 35), (16, 21)], [(0, 47.5)], 0.5)
building_dataset = _fitting("building", 4208, [_UNIT] * 14, [_UNIT] * 3, 0.3)
chemical_dataset = _fitting("chemical", 498, [(0, 200)] * 8, [(490, 530)], 0.25)
cho_dataset = _fitting("cho", 264, [_UNIT] * 21, [(10, 120), (30, 300), (5, 200)], 0.4)
engine_dataset = _fitting("engine", 1199, [(0, 310), (580, 1800)], [(-180, 1800), (0, 1800)], 0.05)
house_dataset = _fitting("house", 506, [(0, 100)] * 13, [(5, 50)], 0.3)
vinyl_dataset = _fitting("vinyl", 68308, [_UNIT] * 16, [_UNIT], 0.05)

simpleclass_dataset = _declared("simpleclass", _Set(four_clusters, (2, 4), 1000, "points of four classes"))
simplecluster_dataset = _declared("simplecluster", _Set(four_clusters, (2, 4), 1000, "points in four clusters"))
crab_dataset = _classes("crab", [100, 100], [_UNIT, (7, 23), (6, 20), (15, 48), (17, 55), (6, 22)], 4)
ovarian_dataset = _classes("ovarian", [121, 95], [_UNIT] * 100, 4)
thyroid_dataset = _classes("thyroid", [166, 368, 6666], [_UNIT] * 21, 3)

simpleseries_dataset = _driven("simpleseries", 100, [_UNIT], [_UNIT])
simplenarx_dataset = _driven("simplenarx", 100, [_UNIT], [(0, 2)])
exchanger_dataset = _driven("exchanger", 4000, [(0.1, 0.7)], [(93, 101)], 2, 0.1)
maglev_dataset = _driven("maglev", 4001, [(-1, 4)], [(0, 7)], 40)
ph_dataset = _driven("ph", 2001, [(0, 3)], [(3, 11)], 20, 0.01)
pollution_dataset = _driven("pollution", 508, [(0, 100)] * 8, [(140, 230), (4, 30), (70, 130)], 1, 0.4)
robotarm_dataset = _driven("robotarm", 1463, [(-15, 15)], [(-3, 3)], 10)
valve_dataset = _driven("valve", 1801, [(0, 100)], [(0, 100)], 15, 0.02)

simplenar_dataset = _cycles("simplenar", 100, [_UNIT], 11.3, 0)
chickenpox_dataset = _cycles("chickenpox", 498, [(0, 3000)], 12, 0.15)
ice_dataset = _cycles("ice", 219, [(-1, 1)], 45, 0.2)
laser_dataset = _cycles("laser", 10093, [(0, 255)], 7.6, 0.02)
oil_dataset = _cycles("oil", 180, [(20, 110)] * 2, 90, 0.15)
river_dataset = _cycles("river", 264, [(0, 100)], 12, 0.25)
solar_dataset = _cycles("solar", 2899, [(0, 250)], 132, 0.12)

# Files of the older toolboxes: the set that each became, and its variables.
_OLDER = {"magdata": ("maglev", "uy"), "phdata": ("ph", "uy"), "choles_all": ("cho", "pt"), "housing": ("house", "pt")}
_CAR_NUMBERS = ("MPG", "Cylinders", "Displacement", "Horsepower", "Weight", "Acceleration", "Model_Year")


def _fisheriris() -> dict[str, Any]:
    measures, t = _classified("iris")
    measures = measures.T.copy()
    measures[[34, 37]] = [[4.9, 3.1, 1.5, 0.2], [4.9, 3.6, 1.4, 0.1]]  # As Fisher printed them.
    species = np.array(["setosa", "versicolor", "virginica"])[t.argmax(0)]
    return {"meas": measures, "species": column_cell(species.tolist())}


def _ionosphere() -> dict[str, Any]:
    x, t = _classified("ionosphere")
    return {"X": x.T.copy(), "Y": column_cell("gb"[each] for each in t.argmax(0))}


def _cars(years: Any) -> dict[str, Any]:
    table = _table("cars", str)
    models, *numbers, regions = table[:, np.isin(table[-2].astype(int), years)]
    variables = {name: each.astype(float)[:, None] for name, each in zip(_CAR_NUMBERS, numbers)}
    texts = {"Model": models, "Mfg": [each.split()[0] for each in models], "Origin": regions}
    return variables | {name: char_matrix(list(map(str, each))) for name, each in texts.items()}


def _mgdata() -> dict[str, Any]:
    _announce_stand_in("mgdata", "mgdata.dat")
    x = mackey_glass(1200)
    return {"mgdata": np.column_stack([np.arange(len(x)), x])}


_OTHERS: dict[str, Callable[[], dict[str, Any]]] = {
    "fisheriris": _fisheriris,
    "ionosphere": _ionosphere,
    "carbig": lambda: _cars(range(70, 83)),
    "carsmall": lambda: _cars([70, 76, 82]),
    "mgdata.dat": _mgdata,
    "sunspot.dat": lambda: {"sunspot": _table("sunspots").T.copy()},
}


def is_sample(file: str) -> bool:
    """Whether `load` knows this name with no file."""
    name = file.removesuffix(".mat")
    return name in _OLDER or name in _OTHERS or name in __all__


def sample_variables(file: str) -> dict[str, Any]:
    """What `load` gives for a file that comes with MATLAB. For any other name it is empty."""
    name = file.removesuffix(".mat")
    if name in _OLDER:
        stem, letters = _OLDER[name]
        return dict(zip(letters, _made(stem, name)))
    if name in _OTHERS:
        return _OTHERS[name]()
    return _variables(name.removesuffix("_dataset")) if name in __all__ else {}
