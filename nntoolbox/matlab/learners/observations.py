"""The data of a fit, from matrices or a table: predictors, a response or labels of any class, and weights."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, elements, rebuilt
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import is_empty, ix
from nntoolbox.values.categorical import Categorical, category_name
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.operable import text_array
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Table, name_list
from nntoolbox.values.texts import is_char

Options = dict[str, Any]
DATA_OPTIONS = ("PredictorNames", "ResponseName", "CategoricalPredictors", "Weights")
CLASS_OPTIONS = ("ClassNames", "Prior", "Cost")


def real_matrix(value: Any, what: str) -> AnyArray:
    array = as_float(value.toarray() if hasattr(type(value), "toarray") else value)
    if array.ndim != 2 or array.dtype.kind != "f":
        raise InvalidTypeError(f"{what} must be a real matrix, a sample a row, not {describe(value)}")
    return np.asarray(array, float)


def label_keys(labels: Any) -> AnyArray:
    """Labels as a vector of numbers or of texts. A missing one is NaN or ''."""
    if isinstance(labels, Categorical):
        return np.array(["", *labels.categories])[np.fmax(labels.codes.ravel("F"), 0).astype(np.intp)]
    if (texts := text_array(labels)) is not None:
        return np.char.rstrip(texts.ravel("F").astype(str))
    if min(as_2d(labels).shape) > 1:
        raise ShapeError(f"the response must be a vector, with one value for each sample, not {describe(labels)}")
    return as_vector(labels).astype(float)


def _as_texts(keys: AnyArray) -> AnyArray:
    return keys if keys.dtype.kind == "U" else np.array([category_name(each) for each in keys.tolist()], str)


def label_texts(labels: Any) -> list[str]:
    return list(_as_texts(label_keys(labels)).tolist())


def places_among(keys: AnyArray, known: AnyArray) -> AnyArray:
    """Where each key is in `known`, or -1."""
    if keys.dtype.kind != known.dtype.kind:
        keys, known = _as_texts(keys), _as_texts(known)
    order = known.argsort()
    places = order[np.minimum(known[order].searchsorted(keys), len(known) - 1)]
    return np.where(known[places] == keys, places, -1)


def labels_at(labels: Any, places: AnyArray) -> Any:
    """Some of `labels`, in their class: a column, unless `places` is a matrix."""
    if is_char(labels):
        return simplify(as_2d(labels)[places.ravel()])
    return rebuilt(elements(labels).ravel("F")[places if places.ndim > 1 else places[:, None]], labels)


def distinct_labels(labels: Any) -> Any:
    """Each label once: sorted, or in the order of the categories."""
    keys = labels.codes.ravel("F") if isinstance(labels, Categorical) else label_keys(labels)
    known, firsts = np.unique(keys, return_index=True)
    firsts = firsts[known != "" if known.dtype.kind == "U" else ~np.isnan(known)]
    if not len(firsts):
        raise InvalidValueError("there are no labels, or all are missing")
    return labels_at(labels, firsts)


def _coded(variable: Any, levels: list[str]) -> AnyArray:
    if not levels:
        return real_matrix(variable, "a predictor")
    places = places_among(label_keys(variable), np.array(levels))
    return np.where(places < 0, np.nan, places)[:, None]


@dataclass(frozen=True)
class Observations:
    """`x` holds a categorical predictor as places in its `levels`, and `y` holds labels as places in `classes`.

    The weights sum to 1, and within each class to its prior.
    """

    x: AnyArray
    y: AnyArray
    weights: AnyArray
    names: list[str]
    levels: list[list[str]]
    response: str
    classes: Any = None
    cost: Any = None

    @property
    def class_count(self) -> int:
        return 0 if self.cost is None else len(self.cost)

    @property
    def prior(self) -> AnyArray:
        return np.bincount(self.y, self.weights, self.class_count)

    def rows(self, chosen: Any) -> "Observations":
        weights = self.weights[chosen]
        if not len(weights):
            raise InvalidValueError("no sample is left to fit, once those with missing values are left out")
        return replace(self, x=self.x[chosen], y=self.y[chosen], weights=weights / weights.sum())

    def costly_weights(self) -> AnyArray:
        """The weights, raised for the classes that cost more to miss."""
        weights = self.weights * self.cost.sum(1)[self.y] if self.class_count > 1 else self.weights
        return np.asarray(weights / weights.sum())

    def design(self, x: AnyArray) -> AnyArray:
        """`x` with a column of 0 and 1 for each category."""
        if not any(self.levels):
            return x
        columns = zip(x.T[..., None], self.levels)
        return np.hstack([(each == np.arange(len(own))) + 0 * each if own else each for each, own in columns])

    @property
    def owners(self) -> AnyArray:
        """The predictor behind each column of the design."""
        return np.repeat(np.arange(len(self.levels)), [len(each) or 1 for each in self.levels])

    def predictors(self, points: Any) -> AnyArray:
        """New samples, in the form of `x`."""
        if isinstance(points, Table):
            variables = [points.matlab_field(name) for name in self.names]
        else:
            x = real_matrix(points, "X")
            if x.shape[1] != len(self.names):
                if len(self.names) not in (1, x.size) or 1 not in x.shape:
                    raise ShapeError(f"the model takes {len(self.names)} columns, a sample a row, not {describe(x)}")
                x = x.T
            if not any(self.levels):
                return x
            variables = list(x.T[..., None])
        return np.hstack([_coded(each, own) for each, own in zip(variables, self.levels)])

    def others(self, points: Any, response: Any, weights: Any) -> "Observations":
        """Test samples. As in MATLAB, each class weighs as much in all as it did in training."""
        if isinstance(points, Table):
            response = _variable(points, self.response if response is None else response)
            weights = _variable(points, weights)
        x, y = self.predictors(points), _responses(response, self.classes)
        return _weighed(replace(self, x=x, y=y), weights, self.prior if self.class_count else None)


def _variable(table: Table, given: Any) -> Any:
    return table.matlab_field(given) if isinstance(given, str) else given


def _responses(response: Any, classes: Any) -> AnyArray:
    if response is None:
        raise InvalidTypeError("the response is missing: give Y after X, or the name of a table's variable")
    keys = label_keys(response)
    if classes is not None:
        return places_among(keys, label_keys(classes))
    if keys.dtype.kind == "U" or np.isinf(keys).any():
        raise InvalidTypeError(f"a regression needs a response of finite numbers, not {describe(response)}")
    return keys


def _weighed(data: Observations, given: Any, prior: AnyArray | None) -> Observations:
    """With its weights, and without the samples that have no weight or no response."""
    count = len(data.x)
    if len(data.y) != count:
        raise ShapeError(f"X has {count} rows and Y has {len(data.y)} values; each sample is a row of X")
    weights = np.ones(count) if is_empty(given) else as_vector(given).astype(float)
    if len(weights) != count or (weights < 0).any():
        raise InvalidValueError(f"Weights must be {count} numbers, 0 or more, not {describe(given)}")
    kept = (weights > 0) & (data.y >= 0 if data.class_count else ~np.isnan(data.y))
    data = replace(data, weights=weights).rows(kept)
    if prior is None:
        return data
    weights = data.weights * prior[data.y] / data.prior[data.y]
    return replace(data, weights=weights).rows(weights > 0)


def _from_table(table: Table, response: Any, options: Options) -> tuple[Table, Any, str]:
    """The predictors, the response and its name."""
    name, names = "Y", name_list(options.get("PredictorNames", []), "PredictorNames") or table.names
    if isinstance(response, str):
        name, tilde, terms = (each.strip() for each in response.partition("~"))
        names = [each for each in (re.split(r"\s*\+\s*", terms) if tilde else names) if each != name]
        response = table.matlab_field(name)
    if isinstance(weights := options.get("Weights"), str):
        names = [each for each in names if each != weights]
    return Table([table.matlab_field(each) for each in names], names), response, name


def predictor_places(given: Any, names: list[str]) -> list[int]:
    """For names, numbers, a mask or 'all'."""
    if is_empty(given):
        return []
    if isinstance(given, str) and given == "all":
        return list(range(len(names)))
    if text_array(given) is not None:
        return [names.index(as_choice(each, "a predictor", names)) for each in name_list(given, "the predictors")]
    return list(np.atleast_1d(np.arange(len(names))[ix(given)]).tolist())


def _levels(variable: Any, is_marked: bool) -> list[str]:
    is_numeric = isinstance(variable, np.ndarray | np.generic | float | int) and not is_char(variable)
    return label_texts(distinct_labels(variable)) if is_marked or not is_numeric else []


def _by_class(given: Any, field: str, classes: Any) -> tuple[AnyArray, Any]:
    """The numbers of Prior or Cost, and where each class is among them."""
    if not isinstance(given, Struct):
        return as_float(given), slice(None)
    places = places_among(label_keys(classes), label_keys(given.ClassNames))
    if (places < 0).any():
        raise InvalidValueError(f"the struct of {field} lacks one of the classes")
    return as_float(given[field]), places


def _prior(given: Any, classes: Any, count: int) -> AnyArray | None:
    if is_empty(given) or isinstance(given, str):
        is_uniform = not is_empty(given) and as_choice(given, "Prior", ("empirical", "uniform")) == "uniform"
        return np.ones(count) if is_uniform else None
    numbers, places = _by_class(given, "ClassProbs", classes)
    if len(prior := numbers.ravel()[places]) != count or not (prior >= 0).all():
        raise InvalidValueError(f"Prior must be {count} numbers, 0 or more, one for each class")
    return np.asarray(prior)


def _cost(given: Any, classes: Any, count: int) -> AnyArray:
    if is_empty(given):
        return 1 - np.eye(count)
    numbers, places = _by_class(given, "ClassificationCosts", classes)
    if (cost := numbers[places][:, places]).shape != (count, count) or not (cost >= 0).all():
        raise InvalidValueError(f"Cost must be a {count}x{count} matrix of numbers, 0 or more")
    return np.array(cost, float)


def observed(points: Any, response: Any, options: Options, has_classes: bool) -> Observations:
    """From a fitting function's first two arguments, and those of `DATA_OPTIONS` and `CLASS_OPTIONS` in `options`."""
    name, weights = as_text(options.get("ResponseName", "Y"), "ResponseName"), options.get("Weights")
    if isinstance(points, Table):
        weights = _variable(points, weights)
        points, response, own_name = _from_table(points, response, options)
        name, names, variables = options.get("ResponseName", own_name), points.names, points.variables
    else:
        points = real_matrix(points, "X")
        if len(points) == 1 < len(label_keys(response)):
            points = points.T
        usual = [f"x{at + 1}" for at in range(points.shape[1])]
        names, variables = name_list(options.get("PredictorNames", []), "PredictorNames") or usual, points.T[..., None]
    marked = predictor_places(options.get("CategoricalPredictors"), names)
    levels = [_levels(each, at in marked) for at, each in enumerate(variables)]
    is_plain = isinstance(points, np.ndarray) and not marked
    x = points if is_plain or not names else np.hstack([_coded(each, own) for each, own in zip(variables, levels)])
    if not names or x.shape[1] != len(names) or np.isinf(x).any():
        raise InvalidValueError("the predictors must be single columns with no Inf, and have a name each")
    if not has_classes:
        return _weighed(Observations(x, _responses(response, None), x[:, 0], names, levels, name), weights, None)
    classes = options.get("ClassNames")
    if is_empty(classes):
        classes = distinct_labels(response)
    elif (places := places_among(label_keys(classes), label_keys(response))).min() >= 0:
        classes = labels_at(response, places)
    count = len(label_keys(classes))
    classes, cost = labels_at(classes, np.arange(count)), _cost(options.get("Cost"), classes, count)
    data = Observations(x, _responses(response, classes), x[:, 0], names, levels, name, classes, cost)
    return _weighed(data, weights, _prior(options.get("Prior"), classes, count))
