"""MATLAB's own layouts of strings, categories, dates, tables and maps, as files that it saved show them.

A reader takes an object's decoded properties. A writer gives properties, or None if they would lose something.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.calendar_duration import CalendarDuration
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.gregorian import EPOCH, counted, spans
from nntoolbox.values.map import Map
from nntoolbox.values.model import AnyArray, as_2d
from nntoolbox.values.string_array import StringArray, as_strings
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Table
from nntoolbox.values.texts import column_cell, row_cell
from nntoolbox.values.timetable import Timetable

Properties = dict[str, Any]
_NOTHING = np.empty((0, 0))
_MISSING_LENGTH = 2**64 - 1
_MILLISECOND = 1000  # In microseconds.
_TABLE_NOTES = ("Description", "UserData", "DimensionNames", "VariableDescriptions", "VariableUnits")
_TIMETABLE_NOTES = {
    "DimensionNames": "dimNames",
    "VariableDescriptions": "varDescriptions",
    "VariableUnits": "varUnits",
}


def _read_strings(stored: Properties) -> Any:
    """A version, the count of dimensions, the dimensions, each string's length, and then all their UTF-16."""
    words = np.ravel(stored["any"]).astype("<u8")
    start = 2 + int(words[1])
    shape = tuple(words[2:start].tolist())
    end = start + math.prod(shape)
    data, at, texts = words[end:].tobytes(), 0, list[str | None]()
    for length in words[start:end].tolist():
        if length == _MISSING_LENGTH:
            texts.append(None)
        else:
            texts.append(data[at : at + 2 * length].decode("utf-16-le", "surrogatepass"))
            at += 2 * length
    if at > len(data):
        raise InvalidValueError("the strings are cut short")
    return as_strings(np.array(texts, object).reshape(shape, order="F"))


def _write_strings(strings: StringArray) -> Properties:
    texts = strings.array.ravel(order="F").tolist()
    encoded = [None if each is None else each.encode("utf-16-le", "surrogatepass") for each in texts]
    lengths = [_MISSING_LENGTH if each is None else len(each) // 2 for each in encoded]
    data = b"".join(filter(None, encoded))
    header = np.array([1, len(strings.shape), *strings.shape, *lengths], np.uint64)
    return {"any": np.concatenate([header, np.frombuffer(data + bytes(-len(data) % 8), "<u8")])}


def _read_categorical(stored: Properties) -> Categorical:
    codes = as_2d(stored["codes"])
    return Categorical.from_saved_fields(
        {
            "codes": np.where(codes == 0, np.nan, codes.astype(float)),
            "categories": stored["categoryNames"],
            "ordinal": stored["isOrdinal"],
            "protected": stored["isProtected"],
        }
    )


def _write_categorical(labels: Categorical) -> Properties:
    return {
        "categoryNames": column_cell(labels.categories) if labels.categories else Cell(),
        "codes": np.nan_to_num(labels.array).astype(np.min_scalar_type(len(labels.categories) + 1)),
        "isProtected": bool(labels.protected),
        "isOrdinal": bool(labels.ordinal),
    }


def _from_milliseconds(milliseconds: Any) -> AnyArray:
    """A datetime keeps the digits that a double has no room for in the imaginary part."""
    numbers = as_2d(milliseconds).astype(complex)
    whole = np.floor(numbers.real)
    return np.asarray(spans(whole, 1) * _MILLISECOND + spans(numbers.real - whole + numbers.imag, _MILLISECOND))


def _exact_milliseconds(lengths: AnyArray) -> AnyArray | None:
    numbers = counted(lengths, _MILLISECOND)
    return numbers if np.array_equal(_from_milliseconds(numbers), lengths, equal_nan=True) else None


def _read_datetime(stored: Properties) -> Datetime:
    return Datetime(EPOCH + _from_milliseconds(stored["data"]), stored.get("fmt") or "", stored.get("tz") or "")


def _write_datetime(dates: Datetime) -> Properties | None:
    data, fields = _exact_milliseconds(dates.array - EPOCH), dates.saved_fields()
    return None if data is None else {"data": data, "fmt": fields["Format"], "tz": fields["TimeZone"]}


def _read_duration(stored: Properties) -> Duration:
    return Duration(_from_milliseconds(stored["millis"]), stored.get("fmt") or "hh:mm:ss")


def _write_duration(lengths: Duration) -> Properties | None:
    data = _exact_milliseconds(lengths.array)
    return None if data is None else {"millis": data, "fmt": lengths.Format}


def _read_calendar_duration(stored: Properties) -> CalendarDuration:
    parts = stored["components"]
    return CalendarDuration.of(parts.months, parts.days, parts.millis / 1000)


def _write_calendar_duration(lengths: CalendarDuration) -> Properties | None:
    parts = lengths.saved_fields()
    millis = parts["seconds"] * 1000
    if not np.array_equal(millis / 1000, parts["seconds"], equal_nan=True):
        return None
    return {"components": {"months": parts["months"], "days": parts["days"], "millis": millis}, "fmt": "ymdt"}


def _read_map(stored: Properties) -> Map:
    parts = stored["serialization"]
    types = {"KeyType": parts["keyType"], "ValueType": parts["valueType"]}
    return Map.from_saved_fields({"keys": parts["keys"], "values": parts["values"], **types})


def _write_map(entries: Map) -> Properties:
    fields = entries.saved_fields()
    types = {"uniformity": entries.ValueType != "any", "keyType": entries.KeyType, "valueType": entries.ValueType}
    return {"serialization": {"keys": fields["keys"], "values": fields["values"], **types}}


def _read_table(stored: Properties) -> Table:
    notes = {name: value for name, value in vars(stored["props"]).items() if name in _TABLE_NOTES}
    properties = Struct(notes, VariableNames=stored["varnames"], RowNames=column_cell(stored["rownames"]))
    return Table.from_saved_fields({"variables": stored["data"], "Properties": properties})


def _write_table(table: Table) -> Properties:
    notes = table.Properties
    return {
        "data": row_cell(table.variables),
        "ndims": 2,
        "nrows": table.shape[0],
        "rownames": column_cell(table.row_names) if table.row_names else Cell(),
        "nvars": table.shape[1],
        "varnames": row_cell(table.names),
        "props": {
            "useVariableNamesOriginal": False, "useDimensionNamesOriginal": False,
            "CustomProps": {}, "VariableCustomProps": {},
            "versionSavedFrom": 4, "minCompatibleVersion": 1, "incompatibilityMsg": "", "VersionSavedFrom": 4,
            "Description": notes.Description, "VariableNamesOriginal": Cell(),
            "DimensionNames": notes.DimensionNames, "DimensionNamesOriginal": Cell(), "UserData": notes.UserData,
            "VariableDescriptions": notes.VariableDescriptions, "VariableUnits": notes.VariableUnits,
            "VariableContinuity": Cell(),
        },
    }  # fmt: skip


def _row_times(times: Any, count: int) -> Any:
    """Regular times are stored as the first, and a step or a rate."""
    if not isinstance(times, Struct):
        return times
    require_memory(count, "the timetable's row times", "The file may be damaged.")
    steps = np.arange(float(count))[:, None]
    if times.specifiedAsRate:
        offsets = Duration.of(steps / times.sampleRate, "s")
    else:
        offsets = times.stepSize.matlab_operate(".*", times.stepSize, steps)
    return times.origin.matlab_operate("+", times.origin, offsets)


def _read_timetable(stored: Properties) -> Timetable:
    parts = stored["any"]
    properties = Struct({name: parts[key] for name, key in _TIMETABLE_NOTES.items()}, VariableNames=parts.varNames)
    properties.Description, properties.UserData = parts.arrayProps.Description, parts.arrayProps.UserData
    properties.RowTimes = _row_times(parts.rowTimes, int(parts.numRows))
    return Timetable.from_saved_fields({"variables": parts.data, "Properties": properties})


def _write_timetable(table: Timetable) -> Properties:
    notes = table.Properties
    return {
        "any": {
            "CustomProps": {}, "VariableCustomProps": {},
            "versionSavedFrom": 6, "minCompatibleVersion": 2, "incompatibilityMsg": "",
            "arrayProps": {"Description": notes.Description, "UserData": notes.UserData, "TableCustomProperties": {}},
            "data": row_cell(table.variables), "numDims": 2, "useVarNamesOrig": False, "useDimNamesOrig": False,
            "dimNames": notes.DimensionNames, "dimNamesOrig": Cell(),
            "varNames": row_cell(table.names), "varNamesOrig": Cell(),
            "numRows": table.shape[0], "numVars": table.shape[1],
            "varDescriptions": notes.VariableDescriptions, "varUnits": notes.VariableUnits,
            "rowTimes": table.row_times, "timeEvents": _NOTHING, "varContinuity": Cell(),
        }
    }  # fmt: skip


READERS: dict[str, Callable[[Properties], Any]] = {
    "string": _read_strings,
    "categorical": _read_categorical,
    "datetime": _read_datetime,
    "duration": _read_duration,
    "calendarDuration": _read_calendar_duration,
    "containers.Map": _read_map,
    "table": _read_table,
    "timetable": _read_timetable,
}
WRITERS: dict[type, Callable[[Any], Properties | None]] = {
    StringArray: _write_strings,
    Categorical: _write_categorical,
    Datetime: _write_datetime,
    Duration: _write_duration,
    CalendarDuration: _write_calendar_duration,
    Map: _write_map,
    Table: _write_table,
    Timetable: _write_timetable,
}
