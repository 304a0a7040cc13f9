"""The figures that a paper about a net shows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.plots import figures
from nntoolbox.plots.classification import plotconfusion, plotroc
from nntoolbox.plots.fit_plots import plotregression
from nntoolbox.plots.training_plots import plotperform
from nntoolbox.runtime.saving import replacing
from nntoolbox.spreadsheet.data_sheet import one_line
from nntoolbox.spreadsheet.hidden_search import Training
from nntoolbox.spreadsheet.sample_sets import Samples
from nntoolbox.tuning.results import Table
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell

_DPI = 300
_MOST_IN_A_CURVE = 100


def save_figures(folder: Path, samples: Samples, training: Training, y: Array, weights: Table) -> list[str]:
    """Write each as PNG, and give their names. The caller's own figures are left as they were."""
    names, before = [], figures.current_figure()
    figures.open_figure()  # The toolbox's plots would take an empty figure of the caller's.
    for name, figure in _drawn(samples, training, y, weights):
        with replacing(folder / f"{name}.png") as scratch:
            figure.savefig(scratch, format="png", dpi=_DPI, pil_kwargs={"compress_level": 1})
        figures.close_figure(figure)
        figures.open_figure()
        names.append(f"{name}.png")
    figures.close_figure(figures.current_figure())
    if before is not None:
        figures.select_figure(before)
    return names


def _drawn(samples: Samples, training: Training, y: Array, weights: Table) -> Iterator[tuple[str, Any]]:
    t, test = samples.t, samples.test
    if samples.classes:
        names = np.array(samples.class_names, object)
        labels = [Categorical.of(Cell(names[each[:, test].argmax(axis=0)].tolist())) for each in (t, y)]
        yield "confusion", plotconfusion(*labels, "Test")
        yield "roc", _with_class_names(plotroc(t[:, test], y[:, test], "Test"), samples.class_names)
    else:
        sets = {
            "Training": samples.training,
            "Validation": samples.validation,
            "Test": test,
            "All": np.arange(t.shape[1]),
        }
        for at, target in enumerate(samples.targets):
            number = f"_{at + 1}" if len(t) > 1 else ""
            groups = [each for name, chosen in sets.items() for each in (t[at, chosen], y[at, chosen], name)]
            yield f"regression{number}", plotregression(*groups)
            yield f"test{number}", _test_curves(one_line(target.name), t[at, test], y[at, test])
    yield "performance", plotperform(training.tr)
    yield "importance", weights.plot()
    if training.search is not None:
        yield "hidden", training.search.plot()


def _with_class_names(figure: Any, names: list[str]) -> Any:
    if (legend := figure.axes[0].get_legend()) is not None:
        for text, name in zip(legend.get_texts(), names):
            text.set(text=one_line(name), parse_math=False)
    return figure


def _test_curves(name: str, t: Array, y: Array) -> Any:
    axes = figures.new_axes("Test set", (7.0, 4.0))
    shown = min(len(t), _MOST_IN_A_CURVE)
    for values, style, label in ((t, "o-", "Actual"), (y, "s--", "Predicted")):
        axes.plot(range(1, shown + 1), values[:shown], style, markersize=4, linewidth=1, fillstyle="none", label=label)
    axes.locator_params("x", integer=True)
    axes.margins(y=0.15)
    figures.legend(axes, "upper right", ncols=2)
    figures.label(axes, "Test set" if shown == len(t) else f"Test set: the first {shown} of {len(t):,}", "Sample", name)
    return axes.figure
