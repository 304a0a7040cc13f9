"""How well a classifier tells its classes apart."""

from typing import Any

import numpy as np

from nntoolbox.errors import TooLargeError
from nntoolbox.plots.figures import label, legend, new_panels
from nntoolbox.plots.groups import read_groups
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.toolbox.functions.analysis import confusion, read_pair, roc
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell

_RIGHT, _WRONG, _MARGIN, _CORNER = np.array([[188, 230, 196], [249, 196, 192], [240] * 3, [217] * 3]) / 255
_MOST_WITH_NUMBERS = 30  # Classes. Beyond it the numbers could not be read, and shades stand for them.
_CURVE_COLORS = ("#0000ff", "#008000", "#ff0000", "#00bfbf", "#bf00bf", "#bfbf00", "#404040")
_MOST_CURVES = 1000


def _percent(part: float, whole: float) -> str:
    return "NaN%" if not whole else "100%" if part == whole else f"{100 * part / whole:.1f}%"


def _draw_numbers(axes: Any, counts: Array, font: float) -> None:
    classes, total, hits = len(counts), counts.sum(), np.diag(counts)
    colors = np.tile(_MARGIN, (classes + 1, classes + 1, 1))
    colors[:-1, :-1] = np.where(np.eye(classes, dtype=bool)[..., None], _RIGHT, _WRONG)
    colors[-1, -1] = _CORNER
    axes.imshow(colors, interpolation="nearest")

    def write(row: int, column: int, text: str, side: str, **look: Any) -> None:
        axes.text(column, row + 0.04 * (side == "top"), text, ha="center", va=side, size=font, in_layout=False, **look)

    for (row, column), count in np.ndenumerate(counts):
        write(row, column, f"{count:.0f}", "bottom", weight="bold")
        write(row, column, _percent(count, total), "top")
    margins = [(row, classes, hits[row], counts[row].sum()) for row in range(classes)]
    margins += [(classes, column, hits[column], counts[:, column].sum()) for column in range(classes)]
    for row, column, right, whole in [*margins, (classes, classes, hits.sum(), total)]:
        weight = "bold" if row == column else "normal"
        write(row, column, _percent(right, whole), "bottom", color="#228b3c", weight=weight)
        write(row, column, _percent(whole - right, whole), "top", color="#e23d2d", weight=weight)
    edges, widths = np.arange(classes) + 0.5, [0.6] * (classes - 1) + [2]
    axes.hlines(edges, -0.5, classes + 0.5, "0.25", linewidths=widths)
    axes.vlines(edges, -0.5, classes + 0.5, "0.25", linewidths=widths)


def _read_classes(targets: Any, outputs: Any) -> tuple[Array, Array, list[str]]:
    """One-hot targets and outputs, and the classes' names. Categorical arrays bring their own names."""
    if not (isinstance(targets, Categorical) and isinstance(outputs, Categorical)):
        t, y = read_pair(targets, outputs)
        return t, y, [str(each + 1) for each in range(len(t))] if len(t) > 1 else ["0", "1"]
    names = list(dict.fromkeys([*targets.categories, *outputs.categories]))
    rows = np.array([*names, ""][: max(len(names), 2)])[:, None]
    columns = [
        np.where(each.codes.ravel("F") > 0, rows == np.array(text_lines(each)), np.nan) for each in (targets, outputs)
    ]
    return *read_pair(*columns), rows.ravel().tolist()


@builtin(echoes=False, effects=["figures"])
def plotconfusion(*arguments: Any) -> Any:
    """plotconfusion(t, y), plotconfusion(t1, y1, 'name1', t2, y2, 'name2', ...): the confusion matrix.

    Rows are output classes and columns target classes. Each cell has a count and its share of all samples; the margins
    have the shares that are right, in green, and wrong, in red. t and y may also both be categorical.

    Parameters
    ----------
    t : N-by-Q matrix
        The targets: a 1 in the row of each sample's class, or one row of 0s and 1s for two classes.
    y : N-by-Q matrix
        The outputs. The largest in each column is the class chosen.
    name : text, optional
        The set's name, such as 'Test'. Each further set gets a panel of its own.

    Returns
    -------
    fig : figure

    Notes
    -----
    Above 30 classes the cells are shaded, without numbers.

    See Also
    --------
    confusion, plotroc, confusionchart

    Examples
    --------
    >>> fig = plotconfusion([1, 0, 1, 0], [0.9, 0.2, 0.4, 0.1])
    """
    groups = read_groups("plotconfusion(t, y, 'name')", arguments, 2)
    sets = [_read_classes(*data) for data, _ in groups]
    matrices = [confusion(t, y, nargout=2)[1].T for t, y, _ in sets]
    side = min(max(5.25, 0.55 * max(map(len, matrices)) + 1), 12)
    panels = new_panels("Confusion (plotconfusion)", len(groups), side)
    for axes, counts, (_, _, names), (_, name) in zip(panels, matrices, sets, groups):
        classes, title = len(counts), f"{name} Confusion Matrix".strip()
        if classes <= _MOST_WITH_NUMBERS:
            inches = axes.figure.get_figwidth() / axes.get_gridspec().ncols - 0.8
            _draw_numbers(axes, counts, min(10, 19 * inches / (classes + 1)))
            axes.set(xticks=range(classes), xticklabels=names, yticks=range(classes), yticklabels=names)
        else:
            axes.figure.colorbar(axes.imshow(counts, "Greens", extent=(0.5, classes + 0.5, classes + 0.5, 0.5)))
            title += f": {_percent(np.trace(counts), counts.sum())} correct"
        axes.tick_params(length=0)
        label(axes, title, "Target Class", "Output Class")
    return panels[0].figure


@builtin(echoes=False, effects=["figures"])
def plotroc(*arguments: Any) -> Any:
    """plotroc(t, y), plotroc(t1, y1, 'name1', t2, y2, 'name2', ...): each class's ROC curve.

    The true positive rate is drawn against the false positive rate, as the threshold on the class's output falls. The
    nearer a curve runs to the top left corner, the better.

    Parameters
    ----------
    t : N-by-Q matrix
        The targets: a 1 in the row of each sample's class, or one row of 0s and 1s for two classes.
    y : N-by-Q matrix
        The outputs.
    name : text, optional
        The set's name, such as 'Test'. Each further set gets a panel of its own.

    Returns
    -------
    fig : figure

    See Also
    --------
    roc, plotconfusion

    Examples
    --------
    >>> fig = plotroc([1, 0, 1, 0], [0.9, 0.2, 0.4, 0.1], "Test")
    """
    groups = read_groups("plotroc(t, y, 'name')", arguments, 2)
    pairs = [read_pair(*data) for data, _ in groups]
    if (classes := max(len(t) for t, _ in pairs)) > _MOST_CURVES:
        raise TooLargeError(f"plotroc was given {classes:,} classes (rows). Samples are columns: transpose.")
    curves = [roc(*pair, nargout=2) for pair in pairs]
    panels = new_panels("Receiver Operating Characteristic (plotroc)", len(groups))
    for axes, rates, (_, name) in zip(panels, curves, groups):
        axes.plot([0, 1], [0, 1], color="0.8", linewidth=2)
        for number, (true, false) in enumerate(zip(*rates) if isinstance(rates[0], Cell) else [rates], 1):
            axes.plot(
                false,
                true,
                color=_CURVE_COLORS[(number - 1) % len(_CURVE_COLORS)],
                linewidth=2,
                label=f"Class {number}",
            )
        axes.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01), box_aspect=1)
        label(axes, f"{name} ROC".strip(), "False Positive Rate", "True Positive Rate")
    if 1 < classes <= 12:
        legend(panels[0], "lower right")
    return panels[0].figure
