"""The options objects of readtable and readmatrix, which the Import Tool writes into scripts."""

from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.values.arrays import as_count, as_counts
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.formats import describe
from nntoolbox.values.model import as_numeric
from nntoolbox.values.options import option_name
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import all_texts, as_cell, is_char, one_text, row_cell

__all__ = ["delimitedTextImportOptions", "setvaropts", "setvartype", "spreadsheetImportOptions"]

_PASSED_ON = (
    "Sheet",
    "Delimiter",
    "Encoding",
    "CommentStyle",
    "DecimalSeparator",
    "ThousandsSeparator",
    "TreatAsMissing",
)
_PLACES = ("DataRange", "DataLines")
_COLUMNS = ("VariableNames", "SelectedVariableNames", "VariableTypes", "VariableNamingRule", "PreserveVariableNames")
# The one way in which the readers work, for each rule.
_RULES = {
    "ExtraColumnsRule": "ignore", "EmptyLineRule": "read skip", "MissingRule": "fill", "ImportErrorRule": "fill",
    "ConsecutiveDelimitersRule": "split join", "LeadingDelimitersRule": "keep ignore", "EmptyFieldRule": "auto",
    "WhitespaceRule": "preserve trim",
}  # fmt: skip
_SETTINGS = (*_PASSED_ON, *_PLACES, *_COLUMNS, *_RULES)
_VARIABLE_SETTINGS = (
    "Type", "InputFormat", "TrimNonNumeric", "DecimalSeparator", "ThousandsSeparator", "TreatAsMissing", *_RULES,
)  # fmt: skip


class ImportOptions(Struct):
    """`Detected` holds what detectImportOptions was given and found, so that only a script's changes are applied."""

    def reader_options(self, path: Path) -> dict[str, Any]:
        given = dict(self.items())
        detected = given.pop("Detected", Struct(options=Struct()))
        formats, trimmed = given.pop("InputFormats", Struct()), list(given.pop("TrimmedVariables", []))
        given = _checked({option_name("import options", name, _SETTINGS): value for name, value in given.items()})
        options = dict(detected.options.items()) | {
            name: value for name, value in given.items() if name not in _PLACES and _differs(value, detected, name)
        }
        for place in given.keys() & _PLACES:
            options |= {"Range": _as_range(given[place], path), "NumHeaderLines": 0, "IsPlaced": True}
        if len(formats) or trimmed:
            options |= {"InputFormats": dict(formats.items()), "TrimmedVariables": trimmed}
            options["VariableTypes"] = given["VariableTypes"]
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


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    for name in given.keys() & _RULES.keys():
        if (rule := given.pop(name)) not in _RULES[name].split():
            raise UnsupportedError(f"{name} cannot be {rule!r} here; clean the table after reading it")
        if rule == "join":
            given[name] = rule
    return given


@builtin(options=_SETTINGS)
def delimitedTextImportOptions(*, NumVariables: Any = 1, **settings: Any) -> ImportOptions:
    """delimitedTextImportOptions('NumVariables', n, ...): set DataLines, Delimiter, VariableNames, VariableTypes."""
    count = as_count(NumVariables, "NumVariables", 1)
    names = row_cell(f"Var{at + 1}" for at in range(count))
    return ImportOptions({"VariableNames": names, "VariableTypes": row_cell(["char"] * count)} | _checked(settings))


@builtin(options=_SETTINGS)
def spreadsheetImportOptions(*, NumVariables: Any = 1, **settings: Any) -> ImportOptions:
    """spreadsheetImportOptions('NumVariables', n, ...): set Sheet, DataRange, VariableNames and VariableTypes."""
    return delimitedTextImportOptions(NumVariables=NumVariables, **settings)


def _chosen(options: Any, which: Any) -> list[str]:
    """The variables that names or numbers pick; None picks all."""
    if not isinstance(options, ImportOptions):
        raise InvalidTypeError(f"import options, as from detectImportOptions, are needed here, not {describe(options)}")
    names = all_texts(options.VariableNames, "VariableNames")
    if which is None or (isinstance(which, str) and which == ":"):
        return names
    if is_char(which) or as_cell(which) is not None:
        wanted = all_texts(which, "the names")
    else:
        wanted = [names[at - 1] if at <= len(names) else str(at) for at in as_counts(which, "a variable's number", 1)]
    if missing := set(wanted) - set(names):
        raise InvalidValueError(f"there is no variable {min(missing)!r}; there are: {', '.join(names[:30])}")
    return wanted


@builtin
def setvartype(options: Any, first: Any, second: Any = None) -> Any:
    """setvartype(opts, type), setvartype(opts, names, type): such as 'double', 'string', 'categorical', 'datetime'."""
    which, kinds = (None, first) if second is None else (first, second)
    wanted, changed = _chosen(options, which), copy_value(options)
    types = dict(zip(_chosen(options, None), all_texts(options.VariableTypes, "VariableTypes")))
    types |= dict(zip(wanted, all_texts(kinds, "the type") * len(wanted)))
    changed.VariableTypes = row_cell(types.values())
    return changed


@builtin(options=_VARIABLE_SETTINGS)
def setvaropts(options: Any, which: Any = None, **settings: Any) -> Any:
    """setvaropts(opts, names, 'Type', type, 'InputFormat', format, 'TrimNonNumeric', tf): how those are read.

    'DecimalSeparator', 'ThousandsSeparator' and 'TreatAsMissing' hold for the whole file.
    """
    wanted = _chosen(options, which)
    changed = setvartype(options, row_cell(wanted), settings.pop("Type")) if "Type" in settings else copy_value(options)
    if "InputFormat" in settings:
        formats = dict.fromkeys(wanted, one_text(settings.pop("InputFormat"), "InputFormat"))
        earlier = dict(changed.InputFormats.items()) if "InputFormats" in changed else {}
        changed.InputFormats = Struct(earlier | formats)
    if "TrimNonNumeric" in settings:
        others = [name for name in getattr(changed, "TrimmedVariables", []) if name not in wanted]
        changed.TrimmedVariables = row_cell(others + wanted if settings.pop("TrimNonNumeric") else others)
    for name, value in _checked(settings).items():
        changed[name] = value
    return changed
