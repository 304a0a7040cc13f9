"""A sheet as samples: the targets, the rows that count, their three sets, and the inputs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.files.column_types import cell_text
from nntoolbox.spreadsheet.data_sheet import DataSheet, listed, one_line
from nntoolbox.spreadsheet.input_columns import (
    MOST_CATEGORIES,
    TREND,
    Column,
    counted,
    linear_residuals,
    numbers_of,
    planned,
    respelled,
    shared_unit,
    texts_of,
    with_telling_periods,
)
from nntoolbox.toolbox.functions.permutations import randperm
from nntoolbox.toolbox.functions.randomness import rng
from nntoolbox.values.cell import Cell
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.model import AnyArray

# Shuffled rows are dealt out in rounds of 20, by these places in the round.
ROUND, TEST_PLACES, VALIDATION_PLACES = 20, (2, 9, 16), (5, 12, 19)
_FEWEST_ROWS = 10
_MOST_CLASS_NUMBERS, _FEWEST_IN_A_CLASS = 10, 5
_NO_CLASS = frozenset(["", "?", "--", "na", "n/a", "#n/a", "nan", "null"])  # "none" and "-" may be classes.
_A_COPY = 0.9999  # Correlation.


@dataclass
class Samples:
    """`rows` are the table's rows that are used, and the three sets count among those, from 0."""

    targets: list[Column]
    classes: list[Any]  # Texts or numbers; none in regression.
    t: Array
    rows: AnyArray
    left_out: dict[str, AnyArray]  # The other rows, by the reason.
    training: AnyArray
    validation: AnyArray
    test: AnyArray
    columns: list[Column] = field(default_factory=list)
    uses: dict[str, str] = field(default_factory=dict)
    x: Array = field(default_factory=lambda: np.empty((0, 0)))  # With its gaps.

    @property
    def class_names(self) -> list[str]:
        return list(map(cell_text, self.classes))

    @property
    def input_names(self) -> list[str]:
        return [name for column in self.columns for name in column.input_names()]


def split_samples(sheet: DataSheet, names: Sequence[str], task: str | None, seed: int) -> Samples:
    reasons = {reason: rows for reason, rows in sheet.not_samples().items() if rows.any()}
    is_sample = ~np.any([np.zeros(len(sheet.rows), bool), *reasons.values()], axis=0)
    targets = [_target(name, sheet.table[name], is_sample, task) for name in names]
    classes = _classes(targets, sheet.table[names[0]], is_sample, task)
    if classes:
        variable = sheet.table[names[0]]
        labels = respelled(variable, classes) if targets[0].kind == "category" else numbers_of(variable)
        t = (np.array(classes, labels.dtype)[:, None] == labels).astype(float)
        has_target = t.any(axis=0)
    else:
        t = np.vstack([each.encoded(sheet.table[each.name]) for each in targets])
        has_target = ~np.isnan(t).any(axis=0)
    if (is_sample & ~has_target).any():
        reasons["no target"] = is_sample & ~has_target
    rows = np.flatnonzero(is_sample & has_target)
    if len(rows) < _FEWEST_ROWS:
        raise InvalidValueError(
            f"{sheet.path.name} has {len(rows)} row(s) with a value of {listed(map(repr, names))}, and at least "
            f"{_FEWEST_ROWS} are needed to train and to test"
        )
    t = t[:, rows]
    if len(classes) == 1 or not np.ptp(t, axis=1).all():
        raise InvalidValueError(f"the target {listed(map(repr, names))} never changes, so there is nothing to learn")
    return Samples(targets, classes, t, rows, reasons, *_three_sets(t, bool(classes), seed))


def _three_sets(t: Array, by_class: bool, seed: int) -> tuple[AnyArray, AnyArray, AnyArray]:
    rng(seed)
    order = np.ravel(randperm(t.shape[1])).astype(int) - 1
    if by_class:
        order = order[np.argsort(t.argmax(axis=0)[order], kind="stable")]
    places = np.arange(len(order)) % ROUND
    is_test, is_validation = np.isin(places, TEST_PLACES), np.isin(places, VALIDATION_PLACES)
    return np.sort(order[~is_test & ~is_validation]), np.sort(order[is_validation]), np.sort(order[is_test])


def _target(name: str, variable: Any, is_sample: AnyArray, task: str | None) -> Column:
    if isinstance(variable, Datetime):
        raise InvalidValueError(f"the target {name!r} holds dates; give a column of numbers or of classes")
    if not isinstance(variable, Cell):
        return Column(name, "duration" if isinstance(variable, Duration) else "number")
    texts = texts_of(variable)[is_sample]
    has_few = len(set(texts)) <= _MOST_CLASS_NUMBERS  # As in 1级, 2级 and 3级.
    if (unit := shared_unit(texts)) and (task == "regression" or (task is None and not has_few)):
        return Column(name, unit=unit)
    if task == "regression":
        raise InvalidValueError(f"regression needs numbers, but {name!r} holds text such as {max(texts)!r}")
    return Column(name, "category")


def _classes(targets: list[Column], variable: Any, is_sample: AnyArray, task: str | None) -> list[Any]:
    """Text is classes. So are two values, or a few whole numbers that lie close together and each come often."""
    if len(targets) > 1:
        if task == "classification" or any(each.kind == "category" for each in targets):
            raise InvalidValueError("several targets must all be numbers; fit a model for each column of classes")
        return []
    if targets[0].kind == "category":
        classes = sorted(counted(each for each in texts_of(variable)[is_sample] if each.lower() not in _NO_CLASS))
    else:
        values = numbers_of(variable, targets[0].unit)[is_sample]
        classes = np.unique(values[~np.isnan(values)]).tolist()
        are_codes = bool(classes) and not any(each % 1 for each in classes) and np.ptp(classes) < _MOST_CLASS_NUMBERS
        are_classes = len(classes) == 2 or (are_codes and len(values) >= _FEWEST_IN_A_CLASS * len(classes))
        if task == "regression" or (task is None and not are_classes):
            return []
    if len(classes) > min(2 * MOST_CATEGORIES, max(is_sample.sum() / 2, 2)):
        raise InvalidValueError(
            f"the target {targets[0].name!r} has {len(classes):,} different values, such as {classes[0]!r}, which are "
            "too many for classes; if they are meant as numbers, leave only the number in each cell"
        )
    return classes


def _date_plans(sheet: DataSheet, samples: Samples, columns: list[Column], is_asked: bool) -> dict[str, Column | str]:
    """What dates add to the other columns. If they are asked for, or all there is, they are at least a trend."""
    table, training = sheet.table, samples.rows[samples.training]
    dates, others = ([each for each in columns if (each.kind == "date") == wanted] for wanted in (True, False))
    if not dates:
        return {}
    x = np.vstack([np.zeros(table.shape[0]), *(each.encoded(table[each.name]) for each in others)])[:, training]
    x = np.where(np.isnan(x), np.nanmedian(x, axis=1, keepdims=True), x)
    residuals, plans = linear_residuals(x, samples.t[:, samples.training]), {}
    for column in dates:
        plan = with_telling_periods(column, numbers_of(table[column.name])[training], residuals)
        plans[column.name] = column if isinstance(plan, str) and (is_asked or not others) else plan
    return plans


def choose_inputs(sheet: DataSheet, samples: Samples, asked: Sequence[str], ignored: Sequence[str]) -> None:
    """Give the samples their columns and `x`, and say what became of every column."""
    table, training, targets = sheet.table, samples.rows[samples.training], [each.name for each in samples.targets]
    names = [name for name in table.names if name not in (*targets, *ignored) and (not asked or name in asked)]
    plans = {name: planned(name, table[name], training, bool(asked) or len(names) == 1) for name in names}
    plans |= _date_plans(sheet, samples, [each for each in plans.values() if isinstance(each, Column)], bool(asked))
    samples.columns = [each for each in plans.values() if isinstance(each, Column)]
    if not samples.columns:
        reasons = "; ".join(f"{name!r}: {reason}" for name, reason in plans.items()) or "there is no other"
        raise InvalidValueError(f"no column of {sheet.path.name} can be an input ({reasons}); name some with --inputs")
    for column in samples.columns:
        sheet.column_named(column.name)  # Of two with one name, predict could not tell which is meant.
    samples.x = np.vstack([each.encoded(table[each.name]) for each in samples.columns])[:, samples.rows]
    for name in table.names:
        plan = plans.get(name, "as asked")
        use = f"left out: {plan}" if isinstance(plan, str) else _input_use(sheet, samples, plan)
        samples.uses[name] = _target_use(samples) if name in targets else use


def _target_use(samples: Samples) -> str:
    if not samples.classes:
        return "target: numbers, so regression"
    counts = (f"{one_line(name)}: {count:,.0f}" for name, count in zip(samples.class_names, samples.t.sum(axis=1)))
    hint = "; --task regression takes them as numbers" if samples.targets[0].kind != "category" else ""
    return f"target: {len(samples.classes)} classes ({listed(counts)}){hint}"


def _input_use(sheet: DataSheet, samples: Samples, column: Column) -> str:
    variable = sheet.table[column.name]
    if column.kind == "category":
        is_gap = ~np.isin(respelled(variable, column.categories)[samples.rows], column.categories)
        fill = f"{column.categories[0]!r}, the commonest, stands in for a gap or a new category"
    else:
        values = numbers_of(variable, column.unit)[samples.rows]
        is_gap, median = np.isnan(values), np.nanmedian(values[samples.training])
        fill = f"the training median{'' if column.kind == 'date' else f', {median:g},'} fills"
    gaps = f"; {fill}{' in' if column.kind == 'category' else ''} {sheet.row_list(samples.rows[is_gap])}"
    return f"input: {column.use()}{gaps if is_gap.any() else ''}"


def cautions(samples: Samples, x: Array) -> list[str]:
    """What would make the test scores look better than they are."""
    found, seen = [], samples.training
    whole = [each.tobytes() for each in np.vstack([x, samples.t]).T]
    counts = Counter(whole[at] for at in seen)
    if repeated := sum(whole[at] in counts for at in samples.test):
        found.append(f"{repeated:,} test row(s) repeat a training row. If they are copies, delete them and fit again.")
    with np.errstate(all="ignore"):
        links = np.abs(np.corrcoef(x[:, seen], samples.t[:, seen])[: len(x), len(x) :]).max(axis=1)
    if len(samples.columns) > 1 and (copies := [name for name, r in zip(samples.input_names, links) if r > _A_COPY]):
        found.append(f"{listed(map(repr, copies))} gives the target away. If it comes from the target, --ignore it.")
    if any(TREND in each.periods for each in samples.columns):
        found.append("The test rows lie among the training dates, so their scores do not show how well it forecasts.")
    return found
