"""The options objects of readtable and readmatrix, which the Import Tool writes into scripts."""

from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import UnsupportedError
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.model import as_numeric
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import all_texts, as_cell, is_char, name_values, row_cell

__all__ = ["delimitedTextImportOptions", "setvaropts", "setvartype", "spreadsheetImportOptions"]

_PASSED_ON = ("Sheet", "Delimiter", "Encoding", "CommentStyle", "DecimalSeparator", "ThousandsSeparator")
_PLACES = ("DataRange", "DataLines")
_COLUMNS = ("VariableNames", "SelectedVariableNames", "VariableTypes", "VariableNamingRule", "PreserveVariableNames")
# The one way in which the readers work, for each rule.
_RULES = {
    "ExtraColumnsRule": "ignore", "EmptyLineRule": "read skip", "MissingRule": "fill", "ImportErrorRule": "fill",
    "ConsecutiveDelimitersRule": "split join", "LeadingDelimitersRule": "keep ignore", "EmptyFieldRule": "auto",
    "WhitespaceRule": "preserve trim",
}  # fmt: skip


class ImportOptions(Struct):
    """`Detected` holds what detectImportOptions was given and found, so that only a script's changes are applied."""

    def reader_options(self, path: Path) -> dict[str, Any]:
        given = dict(self.items())
        detected = given.pop("Detected", Struct(options=Struct()))
        given = _checked("import options", (), given, (*_PASSED_ON, *_PLACES, *_COLUMNS))
        options = dict(detected.options.items()) | {
            name: value for name, value in given.items() if name not in _PLACES and _differs(value, detected, name)
        }
        for place in given.keys() & _PLACES:
            options |= {"Range": _as_range(given[place], path), "NumHeaderLines": 0, "IsPlaced": True}
        return options


def _differs(value: Any, detected: Struct, name: str) -> bool:
    return name not in detected or all_texts(value, name) != all_texts(detected[name], name)


def _as_range(place: Any, path: Path) -> Any:
    if is_char(place):
        return place
    lines = as_numeric(place)
    if lines.shape not in ((1, 1), (1, 2)):
        raise UnsupportedError(f"the data lines of {path.name} must be one span, as in [2 Inf]")
    first, last = np.append(lines, np.inf)[:2]
    return f"A{first:.0f}" if last == np.inf else f"{first:.0f}:{last:.0f}"


def _checked(function: str, pairs: Any, keywords: Any, known: tuple[str, ...]) -> dict[str, Any]:
    given = name_values(function, pairs, keywords, (*known, *_RULES))
    for name in given.keys() & _RULES.keys():
        if (rule := given.pop(name)) not in _RULES[name].split():
            raise UnsupportedError(f"{name} cannot be {rule!r} here; clean the table after reading it")
    return given


@builtin
def delimitedTextImportOptions(*pairs: Any, **keywords: Any) -> ImportOptions:
    """delimitedTextImportOptions('NumVariables', n, ...): set DataLines, Delimiter, VariableNames, VariableTypes."""
    given = _checked("import options", pairs, keywords, ("NumVariables", *_PASSED_ON, *_PLACES, *_COLUMNS))
    count = as_count(given.pop("NumVariables", 1), "NumVariables", 1)
    names = row_cell(f"Var{at + 1}" for at in range(count))
    return ImportOptions({"VariableNames": names, "VariableTypes": row_cell(["char"] * count)} | given)


@builtin
def spreadsheetImportOptions(*pairs: Any, **keywords: Any) -> ImportOptions:
    """spreadsheetImportOptions('NumVariables', n, ...): set Sheet, DataRange, VariableNames and VariableTypes."""
    return delimitedTextImportOptions(*pairs, **keywords)


@builtin
def setvartype(options: Any, *arguments: Any) -> Any:
    """setvartype(opts, type), setvartype(opts, names, type): 'double', 'char', 'string' or 'categorical'."""
    changed, names = copy_value(options), all_texts(options.VariableNames, "VariableNames")
    chosen = arguments[0] if len(arguments) > 1 else row_cell(names)
    is_named = is_char(chosen) or as_cell(chosen) is not None
    wanted = all_texts(chosen, "the names") if is_named else [names[int(at) - 1] for at in as_numeric(chosen).flat]
    if missing := set(wanted) - set(names):
        raise UnsupportedError(f"there is no variable {min(missing)!r}; there are: {', '.join(names[:30])}")
    types = dict(zip(names, all_texts(options.VariableTypes, "VariableTypes")))
    types |= dict(zip(wanted, all_texts(arguments[-1], "the type") * len(wanted)))
    changed.VariableTypes = row_cell(types.values())
    return changed


@builtin
def setvaropts(options: Any, *arguments: Any, **keywords: Any) -> Any:
    """setvaropts(opts, names, 'DecimalSeparator' | 'ThousandsSeparator', mark): these hold for the whole file."""
    changed = copy_value(options)
    for name, value in _checked("setvaropts", arguments[len(arguments) % 2 :], keywords, _PASSED_ON[-2:]).items():
        changed[name] = value
    return changed
