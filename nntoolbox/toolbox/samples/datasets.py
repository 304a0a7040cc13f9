"""MATLAB's named data sets."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import UnsupportedError
from nntoolbox.toolbox.functions.analysis import ind2vec
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin, named

__all__ = [
    "abalone_dataset", "bodyfat_dataset", "building_dataset", "cancer_dataset", "chemical_dataset", "cho_dataset",
    "crab_dataset", "engine_dataset", "exchanger_dataset", "glass_dataset", "house_dataset", "iris_dataset",
    "laser_dataset", "maglev_dataset", "ph_dataset", "pollution_dataset", "simpleclass_dataset",
    "simplecluster_dataset", "simplefit_dataset", "simplenar_dataset", "simplenarx_dataset", "simpleseries_dataset",
    "solar_dataset", "thyroid_dataset", "valve_dataset", "vinyl_dataset", "wine_dataset",
]  # fmt: skip


def _classified(name: str) -> tuple[Array, Array]:
    table = np.loadtxt(os.path.join(os.path.dirname(__file__), f"{name}.csv"), delimiter=",", encoding="ascii").T
    return table[:-1].copy(), ind2vec(table[-1])


@builtin(outputs="several")
def iris_dataset() -> tuple[Array, Array]:
    """[x, t] = iris_dataset: Fisher's 150 iris flowers, of 3 species.

    `load iris_dataset` gives the same as irisInputs and irisTargets. The data is from Fisher (1936), as the UCI Machine
    Learning Repository has it.

    Returns
    -------
    x : 4-by-150 matrix
        The length and width of the sepal and of the petal, in cm.
    t : 3-by-150 matrix
        A 1 in the row of the species: setosa, versicolor or virginica.

    See Also
    --------
    wine_dataset, patternnet, selforgmap

    Examples
    --------
    >>> [x, t] = iris_dataset()
    >>> x.shape, t.shape
    ((4, 150), (3, 150))
    """
    return _classified("iris")


@builtin(outputs="several")
def wine_dataset() -> tuple[Array, Array]:
    """[x, t] = wine_dataset: 178 Italian wines, from 3 cultivars.

    `load wine_dataset` gives the same as wineInputs and wineTargets. The data is from Forina and others, as the UCI
    Machine Learning Repository has it.

    Returns
    -------
    x : 13-by-178 matrix
        The results of a chemical analysis.
    t : 3-by-178 matrix
        A 1 in the row of the cultivar.

    See Also
    --------
    iris_dataset, patternnet

    Examples
    --------
    >>> [x, t] = wine_dataset()
    >>> x.shape, t.shape
    ((13, 178), (3, 178))
    """
    return _classified("wine")


def _not_shipped(name: str) -> Callable[[], Any]:
    def function() -> Any:
        raise UnsupportedError(
            f"{name} is MathWorks' data and is not shipped. In MATLAB run: [x, t] = {name}; save {name} x t "
            f"and here read that file with load('{name}.mat')"
        )

    doc = f"""[x, t] = {name}: one of MATLAB's sample data sets, which is not shipped.

    Notes
    -----
    The data belongs to MathWorks, so the call is an error that says how to bring it from MATLAB.

    See Also
    --------
    iris_dataset, wine_dataset, load

    Examples
    --------
    >>> {name}()
    Traceback (most recent call last):
    nntoolbox.errors.UnsupportedError: {name} is MathWorks' data and is not shipped...
    """
    return builtin(named(function, name, doc))


abalone_dataset = _not_shipped("abalone_dataset")
bodyfat_dataset = _not_shipped("bodyfat_dataset")
building_dataset = _not_shipped("building_dataset")
cancer_dataset = _not_shipped("cancer_dataset")
chemical_dataset = _not_shipped("chemical_dataset")
cho_dataset = _not_shipped("cho_dataset")
crab_dataset = _not_shipped("crab_dataset")
engine_dataset = _not_shipped("engine_dataset")
exchanger_dataset = _not_shipped("exchanger_dataset")
glass_dataset = _not_shipped("glass_dataset")
house_dataset = _not_shipped("house_dataset")
laser_dataset = _not_shipped("laser_dataset")
maglev_dataset = _not_shipped("maglev_dataset")
ph_dataset = _not_shipped("ph_dataset")
pollution_dataset = _not_shipped("pollution_dataset")
simpleclass_dataset = _not_shipped("simpleclass_dataset")
simplecluster_dataset = _not_shipped("simplecluster_dataset")
simplefit_dataset = _not_shipped("simplefit_dataset")
simplenar_dataset = _not_shipped("simplenar_dataset")
simplenarx_dataset = _not_shipped("simplenarx_dataset")
simpleseries_dataset = _not_shipped("simpleseries_dataset")
solar_dataset = _not_shipped("solar_dataset")
thyroid_dataset = _not_shipped("thyroid_dataset")
valve_dataset = _not_shipped("valve_dataset")
vinyl_dataset = _not_shipped("vinyl_dataset")
