"""The course of a training run."""

from time import perf_counter
from typing import Any

import numpy as np

from nntoolbox.engine.loop import History, Listener
from nntoolbox.errors import InvalidTypeError
from nntoolbox.plots.figures import has_display, label, legend, new_axes, new_figure, pyplot, refresh, style
from nntoolbox.plots.groups import SET_COLORS
from nntoolbox.plots.scene.limits import finite_span, rounded
from nntoolbox.toolbox.catalog.parameters import flag
from nntoolbox.toolbox.training.train import Run
from nntoolbox.values.arguments import as_names, as_text
from nntoolbox.values.arrays import Array, as_array, as_count, as_number, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe, short_number
from nntoolbox.values.struct import Struct

_CURVES = {"perf": "Train", "vperf": "Validation", "tperf": "Test"}
_MEASURES = {
    "mse": "Mean Squared Error",
    "sse": "Sum Squared Error",
    "mae": "Mean Absolute Error",
    "sae": "Sum Absolute Error",
    "crossentropy": "Cross-Entropy",
}
_STATE_NAMES = {"gradient": "Gradient", "mu": "Mu", "val_fail": "Validation Checks", "lr": "Learning Rate"}
_STATE_NAMES |= {"gamk": "Num Parameters", "ssX": "Sum Squared Param", "a": "Step Size"}


def _record(tr: Any, function: str) -> dict[str, Any]:
    fields = vars(tr) if isinstance(tr, Struct) else tr
    if not isinstance(fields, dict) or "perf" not in fields or is_empty(fields["perf"]):
        raise InvalidTypeError(f"{function} needs the record tr of [net, tr] = train(...), not {describe(tr)}")
    return {"epoch": np.arange(np.size(fields["perf"])), **fields}


def _series(record: dict[str, Any], name: str) -> Array:
    return as_array(record.get(name, []), f"tr.{name}").ravel()


def _epochs_text(epochs: Array) -> str:
    return f"{epochs[-1]:g} Epoch{'' if epochs[-1] == 1 else 's'}"


def _scale(axes: Any, epochs: Array, values: Array) -> None:
    axes.set_xlim(epochs[0], max(epochs[-1], epochs[0] + 1))
    axes.xaxis.get_major_locator().set_params(integer=True)
    if span := finite_span([values], positive=True):
        axes.set_yscale("log")
        axes.set_ylim(rounded(span, True, "tickaligned"))  # Whole decades.


def _draw_curves(axes: Any, record: dict[str, Any], goal: float) -> list[str]:
    """Returns the fields that had values."""
    epochs = _series(record, "epoch")
    drawn = [name for name in _CURVES if name == "perf" or np.isfinite(_series(record, name)).any()]
    for name, color in zip(_CURVES, SET_COLORS):
        if name in drawn:
            values = _series(record, name)[: len(epochs)]
            marker = "." if len(values) == 1 else ""
            axes.plot(epochs[: len(values)], values, color=color, linewidth=2, marker=marker, label=_CURVES[name])
    if goal > 0:
        axes.axhline(goal, color="k", linestyle="--", linewidth=1, label="Goal")
    _scale(axes, epochs, np.concatenate([[goal], *(_series(record, name)[: len(epochs)] for name in drawn)]))
    return drawn


def _draw_performance(axes: Any, record: dict[str, Any]) -> None:
    epochs = _series(record, "epoch")
    validates = "vperf" in _draw_curves(axes, record, as_number(record.get("goal", 0.0), "tr.goal"))
    scores = _series(record, "vperf" if validates else "perf")
    best = int(np.argmin(np.nan_to_num(scores, nan=np.inf)))
    if "best_epoch" in record:
        best = int(np.argmin(abs(epochs - as_number(record["best_epoch"], "tr.best_epoch"))))
    color = "#007a00" if validates else "#00007a"
    axes.axvline(epochs[best], color=color, linestyle=":", linewidth=1, label="Best")
    if 0 < scores[best] < np.inf:
        axes.axhline(scores[best], color=color, linestyle=":", linewidth=1)
        axes.plot(epochs[best], scores[best], "o", color=color, fillstyle="none", markersize=16, clip_on=False)
    measure = record.get("performFcn", "")
    label(
        axes,
        f"Best {'Validation' if validates else 'Training'} Performance is {short_number(scores[best])} "
        f"at epoch {epochs[best]:g}",
        _epochs_text(epochs),
        _MEASURES.get(measure, "Performance") + (f"  ({measure})" if measure else ""),
    )
    legend(axes, "upper right")


@builtin(echoes=False, effects=["figures"])
def plotperform(tr: Any) -> Any:
    """plotperform(tr): the training, validation and test performance at each epoch.

    The axis is logarithmic. The best epoch is circled: that of the least validation error, if there is a validation
    set.

    Parameters
    ----------
    tr : struct
        The record from [net, tr] = train(...).

    Returns
    -------
    fig : figure

    See Also
    --------
    plottrainstate, plotperf, train

    Examples
    --------
    >>> x = np.linspace(0, 3, 20)
    >>> [net, tr] = train(fitnet(2), x, np.sin(x))
    >>> fig = plotperform(tr)
    """
    record = _record(tr, "plotperform")
    axes = new_axes("Performance (plotperform)")
    _draw_performance(axes, record)
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def plotperf(tr: Any, goal: Any = None, name: Any = "", epoch: Any = None) -> Any:
    """plotperf(tr), plotperf(tr, goal, name, epoch): the classic error curve.

    Parameters
    ----------
    tr : struct
        The record from [net, tr] = train(...).
    goal : number, default tr.goal
        Drawn as a black line.
    name : text, optional
        The window's name.
    epoch : integer, default the last
        The last epoch to draw.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotperform, ploterr

    Examples
    --------
    >>> x = np.linspace(0, 3, 20)
    >>> [net, tr] = train(fitnet(2), x, np.sin(x))
    >>> fig = plotperf(tr, 0.01)
    """
    record = _record(tr, "plotperf")
    goal = as_number(record.get("goal", np.nan) if is_empty(goal) else goal, "goal")
    epochs = _series(record, "epoch")[: None if is_empty(epoch) else as_count(epoch, "epoch") + 1]
    axes = new_axes(as_text(name, "name") or "Training Record")
    drawn = _draw_curves(axes, {**record, "epoch": epochs}, goal)
    keys = {"Training-Blue": True, "Goal-Black": goal > 0, "Validation-Green": "vperf" in drawn}
    keys["Test-Red"] = "tperf" in drawn
    title = f"Performance is {_series(record, 'perf')[len(epochs) - 1]:g}" + (
        "" if np.isnan(goal) else f", Goal is {goal:g}"
    )
    label(axes, title, _epochs_text(epochs), "  ".join(key for key in keys if keys[key]))
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def plottrainstate(tr: Any) -> Any:
    """plottrainstate(tr): the trainer's own values, such as the gradient and mu, at each epoch.

    Parameters
    ----------
    tr : struct
        The record from [net, tr] = train(...).

    Returns
    -------
    fig : figure

    See Also
    --------
    plotperform, train

    Examples
    --------
    >>> x = np.linspace(0, 3, 20)
    >>> [net, tr] = train(fitnet(2), x, np.sin(x))
    >>> fig = plottrainstate(tr)
    """
    record = _record(tr, "plottrainstate")
    epochs = _series(record, "epoch")
    states = as_names(record.get("states", list(_STATE_NAMES)), "tr.states")
    names = [name for name in states if name in record and name not in ("epoch", "time", *_CURVES)] or ["perf"]
    names.sort(key=lambda name: name != "gradient")
    figure = new_figure("Training State (plottrainstate)", (7.0, max(5.25, 1.5 * len(names))))
    for axes, name in zip(figure.subplots(len(names), sharex=True, squeeze=False).flat, names):
        values = _series(record, name)
        if name == "val_fail":
            style(axes).plot(epochs, values, "D", color="b", markerfacecolor="r", markersize=5)
        else:
            style(axes).plot(epochs, values, linewidth=2)
        _scale(axes, epochs, values if name in ("gradient", "mu", "ssX", "perf") else np.empty(0))
        title = f"{_STATE_NAMES.get(name, name)} = {short_number(values[-1])}, at epoch {epochs[-1]:g}"
        label(axes, title, _epochs_text(epochs) if name == names[-1] else "", name.replace("_", " "))
    return figure


class _LiveCurve(Listener):
    """Redraws seldom enough that drawing takes at most a fifth of the run."""

    def __init__(self, run: Run) -> None:
        self._run, self._due = run, 0.0
        self._axes = new_figure("Performance (plotperform)", aside=True).add_subplot()
        self._output: Any = None

    def on_epoch(self, history: History) -> None:
        if has_display() and (started := perf_counter()) >= self._due:
            self._redraw()
            self._due = perf_counter() + max(0.2, 4 * (perf_counter() - started))

    def on_stop(self, history: History) -> None:
        self._redraw()
        if self._output is not None:
            pyplot().close(self._axes.figure)  # The notebook has it already.

    def _redraw(self) -> None:
        figure = self._axes.figure
        self._axes.clear()
        _draw_performance(style(self._axes), vars(self._run.record()))
        if self._output is not None:
            self._output.update(figure)
        elif "inline" in pyplot().get_backend():
            from IPython.display import display

            self._output = display(figure, display_id=True)  # type: ignore[no-untyped-call]
        refresh(figure)


def live_curve(run: Run) -> Listener | None:
    wanted = run.options["showPlot"]
    is_wanted = wanted.lower() in ("yes", "on") if isinstance(wanted, str) else flag(wanted, "showPlot")
    return _LiveCurve(run) if is_wanted else None
