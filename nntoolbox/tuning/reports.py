"""The table of scores that a paper prints."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.statistics import confusion_counts, line_fit, winning_rows
from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.plots import figures
from nntoolbox.toolbox.net.named_data import labelled_pair, names_of
from nntoolbox.toolbox.net.net_outputs import simulate
from nntoolbox.toolbox.net.network import Network, with_names
from nntoolbox.toolbox.network_data import read_series, require_same_length
from nntoolbox.tuning.folding import row_names
from nntoolbox.tuning.results import Table, draw_bars
from nntoolbox.tuning.scores import SCORES, are_classes, score_named
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_positions, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

_SETS = {"train": "training", "val": "validation", "test": "test"}
_DRAWN = {"rmse": "RMSE", "r2": "R²", "accuracy": "Accuracy", "f1": "F1"}
_FITS = ("mse", "rmse", "mae", "mape", "r", "r2")
_RATES = ("accuracy", "precision", "recall", "f1")
_PANEL_INCHES = (4.5, 3.5)


class Report(Table):
    """What `report` returns."""

    def plot(self) -> Any:
        """RMSE and R², or accuracy and F1: a group of bars for each set, and a row of charts for each output."""
        columns = self.as_lists()
        nets, outputs = (columns.get(name, [""] * len(columns["set"])) for name in ("net", "output"))
        places = {key: at for at, key in enumerate(zip(nets, outputs, columns["set"]))}
        nets, outputs, sets = (list(dict.fromkeys(each)) for each in (nets, outputs, columns["set"]))
        scores = [name for name in _DRAWN if name in columns]
        figure = figures.new_figure("Report", (2 * _PANEL_INCHES[0], len(outputs) * _PANEL_INCHES[1]))
        for output, panels in zip(outputs, figure.subplots(len(outputs), 2, squeeze=False)):
            for name, axes in zip(scores, map(figures.style, panels)):
                values = [*columns[name], np.nan]
                bars = {net: [values[places.get((net, output, each), -1)] for each in sets] for net in nets}
                draw_bars(axes, sets, bars)
                figures.label(axes, output, y=_DRAWN[name])
        if len(nets) > 1:
            figure.legend(figure.axes[0].containers, nets, loc="outside upper center", ncols=4, frameon=False)
        return figure


@builtin
def report(net: Any, X: Any, T: Any, tr: Any = None, Xi: Any = None, Ai: Any = None, *, task: Any = None) -> Report:
    """r = report(net, X, T, tr): the scores of a net on its training, validation and test sets, and on all samples.

    report({net1, net2}, X, T, {tr1, tr2}) and report(struct('BP', net1, 'GABP', net2), X, T, tr) set several nets side
    by side. Another model's outputs, as a matrix like T, may stand in for a net. plot(r) draws the scores.

    Parameters
    ----------
    net : network, or a cell array or struct of them
    X, T : matrices, cell arrays or tables
        The data that train was given.
    tr : struct, or a cell array or struct with one for each net, default none
        The training record. Without it there is one set, 'all'.
    Xi, Ai : cell arrays, default zeros
        The first states of the delays.
    'task' : 'regression' or 'classification'
        By default, classification if each column of T marks one class with 0 and 1.

    Returns
    -------
    r : struct of columns
        set and n, the number of samples scored; net and output, where there are several; and either mse, rmse, mae,
        mape (in per cent, NaN if a target is 0), r and r2 (1 - SSE / SST), or accuracy, precision, recall and f1. The
        last three are those of class 1 where T has one row, and else the mean over the classes that occur.
        Samples with an unknown target or output are left out.

    See Also
    --------
    score, importance, plotregression, plotconfusion

    Examples
    --------
    >>> x = np.linspace(-1, 1, 40)
    >>> [net, tr] = train(fitnet(3), x, 2 + x**2)
    >>> report(net, x, 2 + x**2, tr).n
    array([28.,  6.,  6., 40.])
    """
    models, rows = _models(net), []
    first = next((each for each in models.values() if isinstance(each, Network)), None)
    for (name, model), record in zip(models.items(), _records(tr, list(models))):
        if isinstance(model, Network):
            model, inputs, given = with_names(model, X, T)
            y, names = simulate(model, [inputs, Xi, Ai], {}, 1)[0], names_of(model.structure.output_ports)
        else:
            given, names = labelled_pair(X, T, None if first is None else first.structure)[1]
            y = labelled_pair(X, model)[1].data
        sizes = model.structure.output_sizes if isinstance(model, Network) else None
        targets = read_series(given, "T", sizes)
        outputs = read_series(y, "the outputs", [len(each) for each in targets.signals], for_fitting=False)
        require_same_length(outputs, targets, ("the outputs", "T"))
        t, which = targets.stacked, {"net": name} if len(models) > 1 else {}
        labels = None if _is_classification(task, t) else row_names(names, "y", len(t))
        rows += [which | row for row in _rows(t, outputs.stacked, _sets(record, t.shape), labels)]
    return Report.from_rows(rows)


def _is_classification(task: Any, t: Array) -> bool:
    if task is None:
        return are_classes(t)
    if as_choice(task, "the task", ("regression", "classification")) == "regression":
        return False
    score_named("accuracy", t)
    return True


def _models(given: Any) -> dict[str, Any]:
    if isinstance(given, Struct | Mapping):
        models = as_fields(given, "the nets")
    elif isinstance(given, Cell | list | tuple) and (not given or any(isinstance(each, Network) for each in given)):
        models = {f"net {at}": each for at, each in enumerate(given, 1)}
    else:
        models = {"net": given}
    if not models:
        raise InvalidValueError("report needs at least one net")
    return models


def _records(tr: Any, names: list[str]) -> list[Any]:
    if is_empty(tr):
        return [None] * len(names)
    if isinstance(tr, Cell | list | tuple):
        if len(tr) != len(names):
            raise ShapeError(f"there are {len(names)} net(s) and {len(tr)} training record(s); give one for each")
        return list(tr)
    fields = as_fields(tr, "tr")
    return [fields.get(name, tr) for name in names]


def _sets(tr: Any, shape: tuple[int, ...]) -> dict[str, Any]:
    """Which elements of the targets belong to each set that has any."""
    sets = {}
    if not is_empty(tr):
        fields = as_fields(tr, "tr")
        if "trainInd" not in fields:
            raise InvalidValueError("tr must be the record that train returns, with the fields trainInd and testInd")
        for key, name in _SETS.items():
            if is_empty(fields.get(f"{key}Ind")):
                continue
            if f"{key}Mask" in fields:
                sets[name] = read_series(fields[f"{key}Mask"], "tr's mask").stacked == 1
            else:
                sets[name] = np.zeros(shape, bool)
                sets[name][:, as_positions(fields[f"{key}Ind"], f"tr.{key}Ind", shape[1])] = True
            if sets[name].shape != shape:
                raise ShapeError(
                    f"tr is the record of {size_text(sets[name].shape)} targets, but T is {size_text(shape)}; give "
                    "the data that train was given, or leave tr out"
                )
    if len(sets) == 1 and sets["training"].all():
        return sets
    return sets | {"all": np.ones(shape, bool)}


def _rows(t: Array, y: Array, sets: dict[str, Any], outputs: list[str] | None) -> Iterator[dict[str, Any]]:
    """Outputs have units of their own, so each is scored apart. Classes, which have no `outputs`, go together."""
    known = ~(np.isnan(t) | np.isnan(y))
    if outputs is None:
        shift = 0.5 * (len(t) == 1 and np.nanmin(t) < 0)  # A single row of -1 and 1 is split at 0.
        for name, inside in sets.items():
            chosen = (inside & known).all(axis=0)
            yield {"set": name, "n": int(chosen.sum()), **_rates(t[:, chosen] + shift, y[:, chosen] + shift)}
        return
    for at, output in enumerate(outputs):
        which = {"output": output} if len(outputs) > 1 else {}
        for name, inside in sets.items():
            chosen = inside[at] & known[at]
            yield which | {"set": name, "n": int(chosen.sum()), **_fits(t[at, chosen][None], y[at, chosen][None])}


def _fits(t: Array, y: Array) -> dict[str, float]:
    if not t.size:
        return dict.fromkeys(_FITS, np.nan)
    rmse, mae, mape, r2 = (float(SCORES[name].measure(t, y)) for name in ("rmse", "mae", "mape", "r2"))
    return dict(
        zip(_FITS, (rmse**2, rmse, mae, mape if t.all() else np.nan, line_fit(t, y)[0], r2 if np.ptp(t) else np.nan))
    )


def _rates(t: Array, y: Array) -> dict[str, float]:
    if not t.size:
        return dict.fromkeys(_RATES, np.nan)
    counts = confusion_counts(winning_rows(t), winning_rows(y), max(len(t), 2))
    hits, called, actual = counts.diagonal(), counts.sum(axis=0), counts.sum(axis=1)
    classes = [1] if len(t) == 1 else np.flatnonzero(called + actual)
    shares = [
        float((hits / np.maximum(whole, 0.5))[classes].mean()) for whole in (called, actual, (called + actual) / 2)
    ]
    return dict(zip(_RATES, (float(hits.sum() / counts.sum()), *shares)))
