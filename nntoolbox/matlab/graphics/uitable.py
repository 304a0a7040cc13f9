"""uitable, drawn as a still picture."""

from typing import Any

import numpy as np

from nntoolbox.matlab.graphics.plot_calls import given_properties
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.objects import Figure, current_figure, live_handle
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.model import as_2d
from nntoolbox.values.options import full_name
from nntoolbox.values.table import Table

__all__ = ["uitable"]

_DEFAULTS = {
    "Data": np.empty((0, 0)), "ColumnName": "numbered", "RowName": "numbered", "FontSize": 9.0, "Units": "pixels",
    "Position": np.array([[20.0, 20, 300, 300]]), "Visible": "on", "Tag": "",
}  # fmt: skip
_MOST_ROWS, _MOST_COLUMNS = 30, 15


def _shown(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return f"{value:.0f}" if float(value).is_integer() else f"{value:.4f}"
    return "" if is_empty(value) else " ".join(text_lines(value))


def _headings(given: Any, count: int) -> list[str]:
    is_numbered = isinstance(given, str) and given == "numbered"
    names = [str(each + 1) for each in range(count)] if is_numbered else [] if is_empty(given) else text_lines(given)
    return [*names, *[""] * count][:count]


class _Grid(Handle):
    """Lines and texts in axes of its own, made again whenever a property changes."""

    def get(self, name: str) -> Any:
        known = full_name(name, _DEFAULTS) or name.lower()
        return copy_value(self.values[known]) if known in self.values else super().get(name)

    def set(self, name: str, value: Any) -> None:
        self.keep(name, value)
        self.build()

    def keep(self, name: str, value: Any) -> None:
        if not (known := full_name(name, _DEFAULTS)):
            advise(f"uitable is a still picture, so its {name} has no effect")
        self.values[known or name.lower()] = copy_value(value)

    def cells(self) -> list[list[str]]:
        data, heads = self.values["Data"], self.values["ColumnName"]
        if isinstance(data, Table):
            heads = list(data.names) if isinstance(heads, str) and heads == "numbered" else heads
            columns = [[_shown(each) for each in text_lines(variable)] for variable in data.variables]
        else:
            columns = [[_shown(each) for each in line[: _MOST_ROWS + 1]] for line in as_2d(data).T[: _MOST_COLUMNS + 1]]
        if len(columns) > _MOST_COLUMNS or any(len(each) > _MOST_ROWS for each in columns):
            advise(f"uitable draws only the first {_MOST_ROWS} rows and {_MOST_COLUMNS} columns")
        rows = list(zip(*columns[:_MOST_COLUMNS]))[:_MOST_ROWS]
        named = zip(_headings(self.values["RowName"], len(rows)), rows)
        return [["", *_headings(heads, len(columns[:_MOST_COLUMNS]))], *([name, *line] for name, line in named)]

    def build(self) -> None:
        axes, cells = self.parent, self.cells()
        for node in list(axes.children):
            node.delete()
        edges = np.cumsum([0, *(max(map(len, each)) + 2 for each in zip(*cells))])
        axes.update({name: self.values[name] for name in ("Units", "Position")})
        axes.update({"Visible": "off", "YDir": "reverse", "XLim": [0, edges[-1]], "YLim": [0, max(len(cells), 4)]})
        shown = {"Visible": self.values["Visible"], "Clipping": "off"}
        rules = [([x, x], [0, len(cells)]) for x in edges] + [([0, edges[-1]], [y, y]) for y in range(len(cells) + 1)]
        for x, y in rules:
            axes.add("line", {"XData": x, "YData": y, "Color": [0.7] * 3, **shown})
        look = {"HorizontalAlignment": "center", "Interpreter": "none", "FontSize": self.values["FontSize"], **shown}
        for i, j in np.ndindex(len(cells), len(edges) - 1):
            place, weight = [(edges[j] + edges[j + 1]) / 2, i + 0.5], "normal" if i and j else "bold"
            axes.add("text", {"Position": place, "String": cells[i][j], "FontWeight": weight, **look})


@builtin(echoes=False, effects=["figures"])
def uitable(*arguments: Any, **options: Any) -> Handle:
    """uitable(fig, 'Data', D, 'ColumnName', names, 'RowName', names, 'Position', box): a drawn table, not editable."""
    first = len(arguments) % 2
    properties = given_properties("uitable", arguments[first:], options)
    parents = [*arguments[:first], *(properties.pop(name) for name in list(properties) if name.lower() == "parent")]
    figure = next((each for each in map(live_handle, parents) if isinstance(each, Figure)), None) or current_figure()
    made = _Grid("uitable", figure.new_axes())
    made.parent.parts["table"] = made
    made.values.update(_DEFAULTS)
    for name, value in properties.items():
        made.keep(name, value)
    made.build()
    return made
