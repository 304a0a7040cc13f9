"""Making categorical arrays, and changing their categories."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, near_miss
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.categorical import Categorical, category_name, distinct_values, recoded
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import converted
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, first_long_axis, simplify
from nntoolbox.values.operable import Operable, text_array
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import as_strings
from nntoolbox.values.table import name_list
from nntoolbox.values.texts import all_texts, column_cell

__all__ = [
    "addcats", "categorical", "categories", "countcats", "iscategorical", "iscategory", "isordinal", "isprotected",
    "isundefined", "mergecats", "onehotdecode", "onehotencode", "removecats", "renamecats", "reordercats", "setcats",
]  # fmt: skip


def _values(value: Any) -> list[Any]:
    if isinstance(value, Operable) or text_array(value) is not None:
        return [text.strip() for text in all_texts(value, "the values")]
    return list(as_2d(value).ravel(order="F").tolist())


def _renamed(codes: AnyArray, names: list[str], ordinal: bool = False, protected: bool = False) -> Categorical:
    """Code 1 gets the first of `names`, and so on. Those that share a name become one category."""
    if "" in names:
        raise InvalidValueError("a category's name cannot be empty")
    code_of = {name: code for code, name in enumerate(dict.fromkeys(names), 1)}
    return Categorical(recoded(codes, map(code_of.get, names)), code_of, ordinal, protected)


@builtin
def categorical(
    value: Any = None, valueset: Any = None, names: Any = None, *, Ordinal: Any = None, Protected: Any = False
) -> Categorical:
    """categorical(A), categorical(A, valueset), categorical(A, valueset, names): an array of labels.

    The categories are A's different values, sorted, or those of `valueset` in its order. With 'Ordinal', true they
    can be compared with < and >; with 'Protected', true assigning a new name is refused.
    """
    value = np.empty((0, 0)) if value is None else value
    ordinal = isinstance(value, Categorical) and value.ordinal if Ordinal is None else bool(Ordinal)
    if valueset is None:
        labels = Categorical.of(value)
        return Categorical(labels.codes.copy(), labels.categories, ordinal, bool(Protected))
    known, codes = (value.categories, value.codes) if isinstance(value, Categorical) else distinct_values(value)
    wanted = _values(valueset)
    if known and wanted and isinstance(known[0], str) != isinstance(wanted[0], str):
        raise InvalidTypeError("categorical's valueset must be text for text, and numbers for numbers")
    code_of = {each: code for code, each in enumerate(wanted, 1)}
    if len(code_of) < len(wanted):
        raise InvalidValueError("categorical's valueset has a value twice")
    texts = list(map(category_name, wanted)) if names is None else name_list(names, "the names")
    if len(texts) != len(wanted) or (names is None and len(set(texts)) < len(texts)):
        raise ShapeError(f"categorical needs a name for each of its {len(wanted)} values")
    blank = next((code for code, each in enumerate(wanted, 1) if each == "" or each != each), np.nan)
    codes = np.where(np.isnan(codes), blank, recoded(codes, [code_of.get(each, np.nan) for each in known]))
    return _renamed(codes, [text.strip() for text in texts], ordinal, bool(Protected))


def _labels(value: Any, function: str) -> Categorical:
    if not isinstance(value, Categorical):
        raise InvalidTypeError(f"{function} needs a categorical array, not {describe(value)}")
    return value


def _existing(labels: Categorical, names: Any) -> list[str]:
    texts = name_list(names, "the categories")
    if unknown := [name for name in texts if name not in labels.categories]:
        raise InvalidValueError(f"there is no category {unknown[0]!r}.{near_miss(unknown[0], labels.categories)}")
    return texts


@builtin(returns="bool")
def iscategorical(value: Any) -> bool:
    """iscategorical(A): whether A is a categorical array."""
    return isinstance(value, Categorical)


@builtin(returns="bool")
def isordinal(value: Any) -> bool:
    """isordinal(A): whether its categories have an order."""
    return _labels(value, "isordinal").ordinal


@builtin(returns="bool")
def isprotected(value: Any) -> bool:
    """isprotected(A): whether assigning a new name is refused."""
    return _labels(value, "isprotected").protected


@builtin
def iscategory(value: Any, names: Any) -> Any:
    """iscategory(A, names): whether each name is one of its categories."""
    known, texts = _labels(value, "iscategory").categories, text_array(names)
    if texts is None:
        raise InvalidTypeError(f"iscategory needs names, not {describe(names)}")
    return simplify(np.isin(texts, np.array(known, object)))


@builtin
def categories(value: Any) -> Cell:
    """categories(A): their names, in a column."""
    return column_cell(_labels(value, "categories").categories)


@builtin
def isundefined(value: Any) -> Any:
    """isundefined(A): which elements have no category."""
    return simplify(_labels(value, "isundefined").is_missing())


@builtin
def addcats(value: Any, names: Any, *, Before: Any = None, After: Any = None) -> Categorical:
    """addcats(A, names), addcats(A, names, 'Before' | 'After', name): A with more categories."""
    labels = _labels(value, "addcats")
    old, neighbour = labels.categories, After if Before is None else Before
    if neighbour is None and labels.ordinal and old:
        raise InvalidValueError("an ordinal array's new categories need a place: give 'Before' or 'After'")
    at = len(old) if neighbour is None else old.index(_existing(labels, neighbour)[0]) + (Before is None)
    new = [name for name in dict.fromkeys(name_list(names, "the new categories")) if name not in old]
    return labels.with_categories([*old[:at], *new, *old[at:]])


@builtin
def removecats(value: Any, names: Any = None) -> Categorical:
    """removecats(A), removecats(A, names): A without its unused categories, or with those named made undefined."""
    labels = _labels(value, "removecats")
    unwanted = set(labels.categories) - set(labels.texts().flat) if names is None else name_list(names, "the names")
    return labels.with_categories([name for name in labels.categories if name not in unwanted])


@builtin
def setcats(value: Any, names: Any) -> Categorical:
    """setcats(A, names): A with just these categories. Other elements become undefined."""
    return _labels(value, "setcats").with_categories(list(dict.fromkeys(name_list(names, "the categories"))))


@builtin
def renamecats(value: Any, names: Any, new_names: Any = None) -> Categorical:
    """renamecats(A, newNames), renamecats(A, oldNames, newNames): A with its categories renamed."""
    labels = _labels(value, "renamecats")
    old = labels.categories if new_names is None else _existing(labels, names)
    new = name_list(names if new_names is None else new_names, "the new names")
    renamed = [dict(zip(old, new)).get(name, name) for name in labels.categories]
    if len(old) != len(new) or len(set(renamed)) < len(renamed):
        raise ShapeError(f"renamecats needs {len(old)} different names; mergecats gives several categories one")
    return _renamed(labels.codes, renamed, labels.ordinal, labels.protected)


@builtin
def reordercats(value: Any, order: Any = None) -> Categorical:
    """reordercats(A), reordercats(A, order): A with its categories sorted, or in an order of names or numbers."""
    labels = _labels(value, "reordercats")
    if order is None:
        return labels.with_categories(sorted(labels.categories))
    by_number = dict(enumerate(labels.categories, 1))
    names = [by_number.get(each, str(each)) for each in _values(order)]
    if sorted(names) != sorted(labels.categories):
        raise InvalidValueError(f"reordercats needs each category once: {', '.join(labels.categories)}")
    return labels.with_categories(names)


@builtin
def mergecats(value: Any, names: Any, new_name: Any = None) -> Categorical:
    """mergecats(A, names), mergecats(A, names, newName): A with those categories as one, named after the first."""
    labels, old = _labels(value, "mergecats"), name_list(names, "the categories")
    if not old:
        return labels.copy()
    merged = old[0] if new_name is None else name_list(new_name, "the new name")[0]
    places = [at for at, name in enumerate(labels.categories) if name in (*old, merged)]
    if labels.ordinal and (np.diff(places) > 1).any():
        raise InvalidValueError("only neighbouring categories of an ordinal array can be merged")
    renamed = [merged if name in old else name for name in labels.categories]
    return _renamed(labels.codes, renamed, labels.ordinal, labels.protected)


@builtin
def countcats(value: Any, dim: Any = None) -> Any:
    """countcats(A), countcats(A, dim): how often each category occurs."""
    codes = _labels(value, "countcats").codes
    axis = first_long_axis(codes) if dim is None else as_count(dim, "the dimension", 1) - 1
    codes = codes.reshape(codes.shape + (1,) * (axis + 1 - codes.ndim))
    lines, size = np.moveaxis(codes, axis, -1), len(value.categories)
    counts = np.zeros((*lines.shape[:-1], size))
    *places, _ = known = np.nonzero(~np.isnan(lines))
    np.add.at(counts, (*places, lines[known].astype(np.intp) - 1), 1)
    return simplify(np.moveaxis(counts, -1, axis)) if size else np.empty((0, 1))


_NUMBER_CLASSES = ("double", "single", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")


@builtin
def onehotencode(value: Any, dim: Any, kind: Any = "double", *, ClassNames: Any = None) -> Any:
    """onehotencode(A, dim), onehotencode(A, dim, class): a 1 for each label's category along `dim`.

    A has length 1 along `dim`, and an undefined label gives NaN. 'ClassNames' gives the categories and their order.
    """
    labels = _labels(value, "onehotencode") if ClassNames is None else categorical(value, ClassNames)
    axis, kind = as_count(dim, "the dimension", 1) - 1, as_choice(kind, "the class", ("logical", *_NUMBER_CLASSES))
    codes = labels.codes.reshape(labels.shape + (1,) * (axis + 1 - len(labels.shape)))
    if codes.shape[axis] != 1:
        raise ShapeError(f"onehotencode needs length 1 along dimension {axis + 1}, not {size_text(codes.shape)} labels")
    marks = [np.where(np.isnan(codes), np.nan, codes == code + 1) for code in range(len(labels.categories))]
    return simplify(converted(np.concatenate(marks or [codes], axis), np.dtype(bool if kind == "logical" else kind)))


@builtin
def onehotdecode(scores: Any, classes: Any, dim: Any, kind: Any = "categorical") -> Any:
    """onehotdecode(B, classes, dim), onehotdecode(B, classes, dim, class): the highest-scoring class along `dim`."""
    array, axis = as_numeric(scores), as_count(dim, "the dimension", 1) - 1
    kind, values = as_choice(kind, "the class", ("categorical", "string", *_NUMBER_CLASSES)), _values(classes)
    if is_empty(classes) or array.shape[axis : axis + 1] != (len(values),):
        raise ShapeError(f"onehotdecode needs {len(values)} scores along dimension {axis + 1}, not {describe(scores)}")
    codes = np.where(np.isnan(array).any(axis, keepdims=True), np.nan, array.argmax(axis, keepdims=True) + 1)
    if kind in _NUMBER_CLASSES:
        return simplify(converted(recoded(codes, values), np.dtype(kind)))
    labels = _renamed(codes, list(map(category_name, values)))
    return as_strings(labels.texts()) if kind == "string" else labels
