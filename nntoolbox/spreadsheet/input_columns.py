"""How a column becomes inputs of the net. `fit` and `predict` share it, and only training rows decide it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.matlab.dates.serial_dates import datenum
from nntoolbox.matlab.files.column_types import cell_texts
from nntoolbox.matlab.files.delimited import value_of
from nntoolbox.spreadsheet.data_sheet import listed, one_line
from nntoolbox.values.cell import Cell
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.model import AnyArray
from nntoolbox.values.texts import WHITESPACE

MOST_CATEGORIES = 50
CYCLES = {365.25: "time of year", 7.0: "day of week", 1.0: "time of day"}  # By their days.
TREND = 0.0  # Among the periods, the date itself.
_GROUPED = r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?"
_NUMBER = rf"[-+]?(?:{_GROUPED}|[0-9]*\.?[0-9]+)"
_WITH_UNIT = re.compile(rf"([$¥￥€£])\s*{_NUMBER}|{_NUMBER}\s*([^-+.,:0-9\s][^,]{{0,7}})")
# NO is a gas, and "Reynolds No." a quantity.
_ID_NAME = re.compile(
    r"No\.?|no|NO\.|(?i:(.*[ _.-])?id|#|index|idx|row|serial|unnamed: ?0)|"
    r"(?i:(sample|specimen|row|serial|case|test|run|s[lr]?\.?)[ _]?(no\.?|number))|"
    r".*([a-z]I[Dd]|序号|编号|学号|工号|样本号|样品号|[^\x00-\x7f](?i:id))"
)
_FIRST_LABELS, _LAST_YEAR = (0, 1, 2, 101, 1001), 2100
_TRUTHS = {"true": "1", "false": "0"}  # A workbook's logicals, once it is saved as text.
_UNIT_SHARE = 0.9
_BY_CHANCE = 14.0  # Chi-squared with two degrees of freedom passes this once in a thousand times.


@dataclass(frozen=True)
class Column:
    """`kind` is 'number', 'duration', 'date' or 'category'.

    A `unit` is text that the numbers carry. The first of the `categories` is the commonest, and needs no input of its
    own. A date gives a sine and a cosine for each of its `periods`.
    """

    name: str
    kind: str = "number"
    unit: str = ""
    categories: tuple[str, ...] = ()
    periods: tuple[float, ...] = ()

    def input_names(self) -> list[str]:
        if self.kind == "category":
            return [f"{self.name}={each}" for each in self.categories[1:]]
        names = [self.name] if self.kind != "date" or TREND in self.periods else []
        return names + [f"{self.name} ({CYCLES[each]}, {f})" for each in self.periods if each for f in ("sin", "cos")]

    def encoded(self, variable: Any) -> Array:
        """A row for each input, with NaN for the gaps in numbers and dates."""
        if self.kind == "category":
            texts = respelled(variable, self.categories)
            return np.asarray(np.array(self.categories[1:], object)[:, None] == texts, float)
        values = numbers_of(variable, self.unit)
        if self.kind != "date":
            return values[None]
        waves = [wave(2 * np.pi * values / each) for each in self.periods if each for wave in (np.sin, np.cos)]
        return np.array([values, *waves] if TREND in self.periods else waves)

    def use(self) -> str:
        if self.kind == "category":
            return f"{len(self.categories)} categories ({listed(map(one_line, self.categories))})"
        if self.kind == "date":
            return "dates, as " + " and ".join(CYCLES.get(each, "a trend") for each in self.periods)
        return "hours" if self.kind == "duration" else f"numbers, without {self.unit!r}" if self.unit else "numbers"


def texts_of(variable: Any) -> AnyArray:
    return np.array([each.strip(WHITESPACE) for each in cell_texts(variable.array.ravel())], object)


def ignores_case(categories: Collection[str]) -> bool:
    return len({each.lower() for each in categories}) == len(categories)


def respelled(variable: Any, categories: Collection[str]) -> AnyArray:
    """The texts, with those that differ from a category only in case spelt as it is."""
    spellings = {each.lower(): each for each in categories} if ignores_case(categories) else {}
    return np.array([spellings.get(each.lower(), each) for each in texts_of(variable)], object)


def counted(texts: Iterable[str]) -> Counter[str]:
    """Yes and yes count as the commoner of the two, unless case is all that tells the texts apart, as in Aa and aa."""
    counts, merged, spellings = Counter(texts), Counter[str](), dict[str, str]()
    for text, count in counts.most_common():
        merged[spellings.setdefault(text.lower(), text)] += count
    return merged if len(merged) > 1 else counts


def numbers_of(variable: Any, unit: str = "") -> Array:
    """Dates are datenum's days. What is not a finite number is NaN."""
    if isinstance(variable, Cell):
        texts = (_TRUTHS.get(each.lower(), each).replace(unit, "") for each in texts_of(variable))
        found = (value_of(each.replace(",", "") if re.fullmatch(_NUMBER, each.strip()) else each) for each in texts)
        variable = [each if isinstance(each, float) else np.nan for each in found]
    elif isinstance(variable, Datetime):
        variable = datenum(variable)
    elif isinstance(variable, Duration):
        variable = variable.array / np.timedelta64(1, "h")
    values = np.asarray(variable, float).ravel()
    return np.where(np.isfinite(values), values, np.nan)


def shared_unit(texts: AnyArray) -> str:
    """The % of 12% or the ¥ of ¥30, if nearly all the texts are numbers with that one unit."""
    filled = [each for each in texts if any(map(str.isalnum, each))]
    units = Counter(found[1] or found[2] for each in filled if (found := _WITH_UNIT.fullmatch(each)))
    return next((unit for unit, count in units.items() if count >= _UNIT_SHARE * len(filled)), "")


def planned(name: str, variable: Any, training: AnyArray, is_asked: bool) -> Column | str:
    """The column's use, or why it has none. One that `is_asked` for is never taken for a row's label."""
    if not is_asked and _ID_NAME.fullmatch(name.strip()) and not (numbers_of(variable)[training] % 1 > 0).any():
        return "it labels the rows"
    unit = shared_unit(texts_of(variable)[training]) if isinstance(variable, Cell) else ""
    if isinstance(variable, Cell) and not unit:
        return _as_categories(name, texts_of(variable)[training], is_asked)
    values = numbers_of(variable, unit)[training]
    known = values[~np.isnan(values)]
    if not known.size or (2 * len(known) < len(values) and not is_asked):
        return "it is mostly empty" if known.size else "it is empty"
    if not np.ptp(known):
        return "it never changes"
    if isinstance(variable, Datetime):
        return Column(name, "date", periods=(TREND,))
    if not is_asked and _counts_rows(values, training):
        return "it counts the rows"
    return Column(name, "duration" if isinstance(variable, Duration) else "number", unit)


def _counts_rows(values: Array, rows: AnyArray) -> bool:
    """1, 2, 3 ... or 20240001, 20240002 ..., perhaps with some deleted. Years, and 20, 21, 22 ..., are quantities."""
    steps, first = np.diff(values), values[0] - rows[0]
    is_rising = (steps > 0).all() and not (values % 1).any()
    return bool(is_rising and (first in _FIRST_LABELS or first > _LAST_YEAR) and np.median(steps / np.diff(rows)) == 1)


def _as_categories(name: str, texts: AnyArray, is_asked: bool) -> Column | str:
    counts = counted(filter(None, texts))
    if not is_asked and 2 * counts.total() < len(texts):
        return "it is mostly empty"
    if len(counts) < 2:
        return "it has only one value"
    if not is_asked and len(counts) > min(MOST_CATEGORIES, counts.total() / 2):
        return f"{len(counts):,} different texts are too many for categories"
    commonest, *others = [text for text, _ in counts.most_common(MOST_CATEGORIES)]
    return Column(name, "category", categories=(commonest, *sorted(others)))


def with_telling_periods(column: Column, days: Array, residuals: Array) -> Column | str:
    """Keep the trend and the cycles that explain some of what the other inputs leave. The rest would only be noise."""
    is_known = ~np.isnan(days)
    days, residuals = days[is_known], residuals[:, is_known]
    cycles = [each for each in CYCLES if np.ptp(days) > 0.9 * each and np.ptp(days % each)]

    def left_by(periods: list[float]) -> Array:
        x = replace(column, periods=tuple(periods)).encoded(days).reshape(-1, len(days))
        return np.asarray(linear_residuals(x, residuals).var(axis=1))

    kept = [TREND, *cycles]
    for period in kept[::-1]:
        others = [each for each in kept if each != period]
        without = left_by(others)
        if not (len(days) * (without - left_by(kept)) > _BY_CHANCE * without).any():
            kept = others
    return replace(column, periods=tuple(kept)) if kept else "its dates show no trend or cycle in the target"


def linear_outputs(x: Array, t: Array, training: Any) -> Array:
    """Least squares on the training samples, applied to all."""
    seen = x[:, training]
    spreads = seen.std(axis=1, keepdims=True)
    z = np.vstack([(x - seen.mean(axis=1, keepdims=True)) / np.where(spreads, spreads, 1), np.ones(x.shape[1])])
    return np.asarray(np.linalg.lstsq(z[:, training].T, t[:, training].T)[0].T @ z)


def linear_residuals(x: Array, t: Array) -> Array:
    return t - linear_outputs(x, t, slice(None))
