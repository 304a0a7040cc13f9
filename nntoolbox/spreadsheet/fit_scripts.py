"""The .m and the Python script that train the same net again, in steps that a reader can follow and change."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.spreadsheet.data_sheet import DataSheet
from nntoolbox.spreadsheet.hidden_search import Training
from nntoolbox.spreadsheet.input_columns import TREND, Column, ignores_case
from nntoolbox.spreadsheet.sample_sets import ROUND, TEST_PLACES, VALIDATION_PLACES, Samples

_MATLAB = """\
% Trains the same net again. Run it with: nntoolbox run reproduce.m
data = readtable({file}{options});
{names}t = {t}';
x = double([{x}])';
x(isinf(x)) = NaN;
known = {known};
{skip}x = x(:, known); t = t(:, known);

% Deal the shuffled rows out: 70% to training, 15% to validation and 15% to the test.
rng({seed});
order = randperm(size(t, 2));
{by_class}place = mod(0:numel(order) - 1, {round});
testInd = sort(order(ismember(place, {test})));
valInd = sort(order(ismember(place, {validation})));
trainInd = setdiff(order, [valInd, testInd]);

% Only the training rows decide how gaps are filled, and the scaling.
x = fillmissing(x', 'constant', median(x(:, trainInd)', 'omitnan'))';
{net}
{baseline}
scores = report(struct('network', net, 'linear', linear), x, t, tr, 'task', '{task}')
"""
_PYTHON = '''\
"""Trains the same net again. Run it with: python reproduce.py"""

from pathlib import Path

import numpy as np

from nntoolbox import configure, {maker}, randperm, rng, train
from nntoolbox.matlab import {imports}
from nntoolbox.tuning import report

data = readtable(Path(__file__).parent / {file}{options})
{names}t = np.hstack([{t}]).T.astype(float)
x = np.hstack([
    {x},
]).T.astype(float)
x[np.isinf(x)] = np.nan
known = {known}
{skip}x, t = x[:, known], t[:, known]

# Deal the shuffled rows out: 70% to training, 15% to validation and 15% to the test.
rng({seed})
order = np.ravel(randperm(t.shape[1])).astype(int) - 1
{by_class}place = np.arange(len(order)) % {round}
test = np.sort(order[np.isin(place, {test})])
validation = np.sort(order[np.isin(place, {validation})])
training = np.setdiff1d(order, [*validation, *test])

# Only the training rows decide how gaps are filled, and the scaling.
x = np.where(np.isnan(x), np.nanmedian(x[:, training], axis=1, keepdims=True), x)
{net}
{baseline}
print(report({{"network": net, "linear": linear}}, x, t, tr, task="{task}"))
'''


class _Matlab:
    template, end, indent = _MATLAB, ";", ", ...\n            "
    has_class, has_numbers = "any(t, 1)", "all(isfinite(t), 1)"
    by_class = "[~, k] = sort(vec2ind(t(:, order))); order = order(k);  % Each class is dealt evenly.\n"
    sets = "struct('trainInd', trainInd, 'valInd', valInd, 'testInd', testInd)"
    seen = "x(:, trainInd), t(:, trainInd)"
    least_squares = (
        "z = [mapstd(x); ones(1, size(x, 2))];  % The baseline: least squares.\n"
        "linear = t(:, trainInd) * pinv(z(:, trainInd)) * z;"
    )
    skip = "known({}) = false;  % These rows are not samples.\n"
    names = "data.Properties.VariableNames = {{{}}};  % From two rows of headings.\n"
    first_row = 1
    prefix = ""

    def text(self, text: str) -> str:
        """A literal cannot hold a line end, nor show other control characters."""
        parts = [
            "'" + "".join(run).replace("'", "''") + "'" if is_plain else ", ".join(f"char({ord(each)})" for each in run)
            for is_plain, run in groupby(text, str.isprintable)
        ]
        return f"[{', '.join(parts)}]" if not text.isprintable() else "".join(parts) or "''"

    def option(self, name: str, value: str) -> str:
        return f", '{name}', {value}"

    def variable(self, name: str) -> str:
        return f"data.({self.text(name)})"

    def variables(self, names: Iterable[str]) -> str:
        return f"data{{:, {{{', '.join(map(self.text, names))}}}}}"

    def matches(self, cell: str, texts: Iterable[str]) -> str:
        return f"string({cell}) == string({{{', '.join(map(self.text, texts))}}})"

    def targets(self, parts: list[str]) -> str:
        return f"double([{', '.join(parts)}])" if len(parts) > 1 else f"double({parts[0]})"


class _Python(_Matlab):
    template, end, indent = _PYTHON, "", ",\n    "
    has_class, has_numbers = "t.any(axis=0)", "np.isfinite(t).all(axis=0)"
    by_class = 'order = order[np.argsort(t.argmax(axis=0)[order], kind="stable")]  # Each class is dealt evenly.\n'
    sets = '{"trainInd": training + 1, "valInd": validation + 1, "testInd": test + 1}'
    seen = "x[:, training], t[:, training]"
    least_squares = (
        "z = np.vstack([(x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True), np.ones(x.shape[1])])\n"
        "linear = t[:, training] @ np.linalg.pinv(z[:, training]) @ z  # The baseline: least squares."
    )
    skip = "known[{}] = False  # These rows are not samples.\n"
    names = "data = renamevars(data, data.names, [{}])  # From two rows of headings.\n"
    first_row = 0
    prefix = "np."

    def text(self, text: str) -> str:
        return repr(text)

    def option(self, name: str, value: str) -> str:
        return f", {name}={value}"

    def variable(self, name: str) -> str:
        return f"data[{name!r}]"

    def variables(self, names: Iterable[str]) -> str:
        return f"*(data[name] for name in {list(names)})"

    def matches(self, cell: str, texts: Iterable[str]) -> str:
        return f"{cell}.array == {list(texts)}"

    def targets(self, parts: list[str]) -> str:
        return ", ".join(parts)


def _expressions(language: _Matlab, columns: list[Column]) -> Iterator[str]:
    for is_plain, run in groupby(columns, lambda each: each.kind == "number" and not each.unit):
        group = list(run)
        if is_plain and len(group) > 1:
            yield language.variables(each.name for each in group)
        else:
            yield from (part for each in group for part in _parts(language, each))


def _indicators(language: _Matlab, name: str, categories: Sequence[str], first: int) -> str:
    cell = f"strtrim({language.variable(name)})"
    if ignores_case(categories) and any(each.lower() != each.upper() for each in categories):
        return language.matches(f"lower({cell})", [each.lower() for each in categories[first:]])
    return language.matches(cell, categories[first:])


def _parts(language: _Matlab, column: Column) -> list[str]:
    variable, numpy = language.variable(column.name), language.prefix
    if column.kind == "category":
        return [_indicators(language, column.name, column.categories, 1)]
    if column.kind == "date":
        days = f"datenum({variable})"
        angles = [f"2 * {numpy}pi * {days} / {each:g}" for each in column.periods if each]
        waves = [f"{numpy}sin({each}), {numpy}cos({each})" for each in angles]
        return [days, *waves] if TREND in column.periods else waves
    if column.unit:
        return [f"str2double(erase({variable}, {language.text(column.unit)}))"]
    return [f"hours({variable})" if column.kind == "duration" else variable]


def _targets(language: _Matlab, samples: Samples) -> str:
    first = samples.targets[0]
    if first.kind == "category":
        return language.targets([_indicators(language, first.name, samples.classes, 0)])
    if samples.classes:
        numbers = ", ".join(repr(each).removesuffix(".0") for each in samples.classes)
        return language.targets([f"{_parts(language, first)[0]} == [{numbers}]"])
    return language.targets(list(_expressions(language, samples.targets)))


def _training_lines(language: _Matlab, name: str, maker: str, hidden: Any, training: Training, seed: int) -> str:
    settings = training.net.settings
    lines = [
        f"{name} = {maker}({hidden}, '{settings.trainFcn}')",
        *(f"{name}.trainParam.{each} = {settings.trainParam[each]:g}" for each in ("epochs", "max_fail")),
        f"{name}.divideFcn = 'divideind'",
        f"{name}.divideParam = {language.sets}",
        f"rng({seed})",
        f"{name} = configure({name}, {language.seen})",
        "[net, tr] = train(net, x, t)" if name == "net" else f"{name} = train({name}, x, t)",
    ]
    if settings.performParam["normalization"] != "none":
        lines.insert(1, f"{name}.performParam.normalization = '{settings.performParam['normalization']}'")
    return "".join(f"{line}{language.end}\n" for line in lines)


def _seen_from(folder: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On another drive.
        return path.resolve().as_posix()


def scripts(folder: Path, sheet: DataSheet, samples: Samples, training: Training, seed: int) -> dict[str, str]:
    """The text of each script, by its name."""
    maker, task = ("patternnet", "classification") if samples.classes else ("fitnet", "regression")
    reasons = [rows for reason, rows in samples.left_out.items() if reason not in ("empty", "no target")]
    skipped = sorted(at for rows in reasons for at in np.flatnonzero(rows).tolist())
    written = {}
    for name, language in {"reproduce.m": _Matlab(), "reproduce.py": _Python()}.items():
        x, t = language.indent.join(_expressions(language, samples.columns)), _targets(language, samples)
        options = {key: language.text(each) if isinstance(each, str) else each for key, each in sheet.options.items()}
        names = language.names.format(", ".join(map(language.text, sheet.table.names))) if sheet.is_renamed else ""
        logistic = _training_lines(language, "linear", maker, [], training, seed)
        written[name] = language.template.format(
            file=language.text(_seen_from(folder, sheet.path)),
            options="".join(language.option(*each) for each in options.items()),
            names=names,
            skip=language.skip.format([at + language.first_row for at in skipped]) if skipped else "",
            imports=", ".join(
                sorted(
                    {
                        "readtable",
                        *re.findall(r"(datenum|erase|hours|lower|renamevars|str2double|strtrim)\(", names + x + t),
                    }
                )
            ),
            x=x,
            t=t,
            known=language.has_class if samples.classes else language.has_numbers,
            seed=seed,
            by_class=language.by_class if samples.classes else "",
            round=ROUND,
            test=list(TEST_PLACES),
            validation=list(VALIDATION_PLACES),
            net=_training_lines(language, "net", maker, training.hidden, training, training.seed),
            baseline=logistic.rstrip() if samples.classes else language.least_squares,
            maker=maker,
            task=task,
        )
    return written
