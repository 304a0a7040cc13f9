"""`fit`: from a sheet to a model, its scores, its figures and scripts that repeat it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import InvalidValueError
from nntoolbox.matfile.paths import as_path
from nntoolbox.matlab.files.file_names import write_bytes
from nntoolbox.runtime.saving import to_change
from nntoolbox.runtime.state import in_current_folder
from nntoolbox.spreadsheet.added_columns import write_rows
from nntoolbox.spreadsheet.data_sheet import DataSheet, one_line, read_data
from nntoolbox.spreadsheet.fit_figures import save_figures
from nntoolbox.spreadsheet.fit_scripts import scripts
from nntoolbox.spreadsheet.hidden_search import Training, baseline, train_best
from nntoolbox.spreadsheet.model_file import Model, require_free, save_model
from nntoolbox.spreadsheet.sample_sets import Samples, cautions, choose_inputs, split_samples
from nntoolbox.toolbox.net.named_data import with_row_names
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.session import Session, separate_session
from nntoolbox.tuning.influence import importance
from nntoolbox.tuning.reports import Report, report
from nntoolbox.values.arrays import as_count
from nntoolbox.values.options import as_choice

_MOST_TO_SHUFFLE = 2000  # Test samples, for the inputs' importance.


@dataclass(repr=False)
class Fit:
    """What `fit` returns. It prints as its account. `x` and `t` are the prepared samples, which `tr` divides."""

    model: Model
    tr: Any
    x: Array
    t: Array
    report: Report
    account: str

    @property
    def net(self) -> Network:
        return self.model.net

    def __repr__(self) -> str:
        return self.account


def fit(
    data: Any,
    target: str | Sequence[str],
    output: Any = None,
    *,
    inputs: str | Sequence[str] = (),
    ignore: str | Sequence[str] = (),
    task: str | None = None,
    hidden: int | None = None,
    seed: int = 0,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    force: bool = False,
) -> Fit:
    """Train a net to predict the column `target` of the workbook or text file `data`, from its other columns.

    `output` names a .mat file. The figures, scripts and scores go in a folder beside it, whose name ends in _report.
    Without it nothing is written. The options are those of `nntoolbox fit`. The caller's random stream is not touched.
    """
    task = task and as_choice(task, "the task", ("regression", "classification"))
    hidden, seed = None if hidden is None else as_count(hidden, "hidden", 1), as_count(seed, "the seed")
    source = read_data(data, _as_names(target), sheet, encoding, decimal)
    targets, asked, ignored = (_columns(source, each) for each in (target, inputs, ignore))
    if not targets or set(targets) & set(asked):
        raise InvalidValueError("give at least one target, and none that is also an input")
    path = None if output is None else _free_path(output, source, force)
    with separate_session(Session()):
        samples = split_samples(source, targets, task, seed)
        choose_inputs(source, samples, asked, ignored)
        seen = samples.x[:, samples.training]
        fill, ranges = np.nanmedian(seen, axis=1), np.column_stack([np.nanmin(seen, axis=1), np.nanmax(seen, axis=1)])
        x = np.where(np.isnan(samples.x), fill[:, None], samples.x)
        training = train_best(samples, x, hidden, seed)
        outputs = [f"{targets[0]}={each}" for each in samples.class_names] or targets
        net = training.net
        net.restructure(with_row_names(net.structure, tuple(samples.input_names), tuple(outputs)))
        net.trainParam.showWindow = True
        models = {"network": net, "linear": baseline(samples, x, training, seed)}
        scores = report(models, x, samples.t, training.tr, task="classification" if samples.classes else "regression")
        model = Model(net, samples.columns, fill, ranges, targets, samples.class_names)
        result = Fit(model, training.tr, x, samples.t, scores, _account(source, samples, training, x, scores))
        if path is not None:
            _write(path, result, source, samples, training, seed)
    return result


def _as_names(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(map(str, names))


def _columns(source: DataSheet, wanted: str | Sequence[str]) -> list[str]:
    """A name may leave its unit out. A number that is no name counts the columns."""
    by_number = {str(at): name for at, name in enumerate(source.table.names, 1)}
    names = [each if source.name_of(each) else by_number.get(each, each) for each in _as_names(wanted)]
    return list(dict.fromkeys(source.column_named(each, without_unit=True) for each in names))


def _folder_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}_report")


def _free_path(output: Any, source: DataSheet, force: bool) -> Path:
    path = Path(output) if Path(output).suffix else as_path(output, ".mat")
    if path.suffix.lower() != ".mat":
        raise InvalidValueError(f"a model is a .mat file, so it cannot be named {path.name}")
    folder = in_current_folder(_folder_of(path))
    if in_current_folder(path).is_dir() or folder.is_file() or source.path.resolve().parent == folder.resolve():
        raise InvalidValueError(f"{path} or {folder.name} is in use for something else; give the output another name")
    for each in (path, _folder_of(path)):
        require_free(each, [source.path], force)
    return path


def _account(source: DataSheet, samples: Samples, training: Training, x: Array, scores: Report) -> str:
    from tabulate import tabulate

    uses = tabulate([(one_line(name), use) for name, use in samples.uses.items()], (), "plain", disable_numparse=True)
    sizes = "-".join(map(str, (len(x), training.hidden, len(samples.t))))
    counts = [len(each) for each in (samples.training, samples.validation, samples.test)]
    lines = [
        source.title(),
        *(f"  {line}" for line in uses.splitlines()),
        *(f"Left out {source.row_list(rows)}: {reason}." for reason, rows in samples.left_out.items()),
        "Of {:,} rows, {:,} train, {:,} validate and {:,} are set aside to test.".format(sum(counts), *counts),
        f"Hidden size {training.hidden}, {training.method}.",
        f"A {sizes} net, by {training.net.trainFcn}: the best of {training.starts} starts on the validation rows.",
        "",
        repr(scores),
        "",
        _verdict(scores, bool(samples.classes)),
        *(f"Note: {each}" for each in cautions(samples, x)),
    ]
    return "\n".join(lines)


def _verdict(scores: Report, has_classes: bool) -> str:
    columns = scores.as_lists()
    name, label, rival = ("accuracy", "accuracy", "logistic") if has_classes else ("rmse", "RMSE", "linear")
    tested = [at for at, each in enumerate(columns["set"]) if each == "test"]
    lines = []
    for ours, theirs in zip(tested, tested[len(tested) // 2 :]):
        net, linear = columns[name][ours], columns[name][theirs]
        which = f" of {one_line(columns['output'][ours])}" if "output" in columns else ""
        remark = "" if (net > linear if has_classes else net < linear) else " The net is no better."
        lines.append(f"Test {label}{which}: {net:.4g}, against {linear:.4g} for {rival} regression.{remark}")
    return "\n".join(lines)


def _row_table(source: DataSheet, samples: Samples, y: Array) -> list[list[Any]]:
    """Every row's number in the sheet, its set or why it has none, its targets and its predictions."""
    names = [each.name for each in samples.targets]
    table = np.full((len(source.rows), 2 + 2 * len(names)), None)
    table[:, 0] = source.rows + 1
    for reason, rows in samples.left_out.items():
        table[rows, 1] = f"left out: {reason}"
    for name in ("training", "validation", "test"):
        table[samples.rows[getattr(samples, name)], 1] = name
    for start, values in ((2, samples.t), (2 + len(names), y)):
        shown = np.array(samples.classes, object)[values.argmax(axis=0), None] if samples.classes else values.T
        table[samples.rows, start : start + len(names)] = shown
    return [["row", "set", *names, *(f"predicted_{each}" for each in names)], *table.tolist()]


def _write(path: Path, result: Fit, source: DataSheet, samples: Samples, training: Training, seed: int) -> None:
    folder, y = _folder_of(path), np.reshape(result.net(result.x, nargout=1), result.t.shape)
    save_model(path, result.model, result.tr)
    to_change(folder).mkdir(exist_ok=True)
    test = samples.test[:: 1 + len(samples.test) // _MOST_TO_SHUFFLE]
    weights = importance(result.net, result.x[:, test], result.t[:, test])
    texts = scripts(in_current_folder(folder), source, samples, training, seed)
    texts["report.txt"] = f"{result.account}\n\nHow much worse the test score is with an input shuffled:\n{weights}\n"
    for name, text in texts.items():
        write_bytes(folder / name, text.encode())
    write_rows(folder / "rows.csv", _row_table(source, samples, y))
    names = [*texts, "rows.csv", *save_figures(folder, samples, training, y, weights)]
    result.account += f"\nWrote {path}, and in {folder}: {', '.join(names)}"
