"""Opening and styling figures. They are pyplot's, so `plt.show()` and notebooks find them."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from nntoolbox.plots.fonts import apply_cjk_font, is_news

COLORS = ("#0072bd", "#d95319", "#edb120", "#7e2f8e", "#77ac30", "#4dbeee", "#a2142f")  # MATLAB's order for lines.
SIZE = (7.0, 5.25)
MOST_AUTOMATIC = 16
_FIRST_ASIDE = 1001

# Each is told of a figure whose picture is about to be closed or replaced.
FAREWELLS: list[Callable[[Any], None]] = []
_serials = count(1)


@dataclass
class Notes:
    """What we know about one matplotlib figure."""

    automatic: int = 0  # Its place in the order of the figures that nobody asked for by name.
    is_whole: bool = False  # One plot of the toolbox fills it.
    is_aside: bool = False  # A window that other plots never draw into.
    is_saved: bool = False  # By the script itself.
    scene: Any = None  # Its handle, once it has one.


def pyplot() -> Any:
    import matplotlib.pyplot

    return matplotlib.pyplot


def notes(figure: Any) -> Notes:
    found: Notes | None = vars(figure).get("nntoolbox")
    if found is None:
        found = figure.nntoolbox = Notes()
        figure.draw = partial(_draw, figure)  # matplotlib has no event that comes before drawing.
    return found


def _draw(figure: Any, renderer: Any) -> None:
    from logging import getLogger

    if (scene := notes(figure).scene) is not None:
        scene.paint()
    apply_cjk_font(figure)
    font_log = getLogger("matplotlib.font_manager")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Data has no positive|constrained_layout not applied")
        font_log.addFilter(is_news)
        try:
            type(figure).draw(figure, renderer)
        finally:
            font_log.removeFilter(is_news)


def open_figures() -> list[Any]:
    """From the least to the most recently current."""
    from matplotlib._pylab_helpers import Gcf  # pyplot can only fetch a figure by making it current.

    return [manager.canvas.figure for manager in Gcf.get_all_fig_managers()]


def current_figure() -> Any:
    """The figure that plots go to, or None."""
    return next((figure for figure in reversed(open_figures()) if not notes(figure).is_aside), None)


def open_figure(number: int | None = None, first: int = 1) -> Any:
    """Make figure `number` current, opening it if need be. The default is the lowest free number."""
    plt = pyplot()
    if number is None:
        number = next(each for each in count(first) if not plt.fignum_exists(each))
    if plt.fignum_exists(number):
        return plt.figure(number)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "More than .* figures")
        figure = plt.figure(number, figsize=SIZE)
    notes(figure)
    return figure


def bid_farewell(figure: Any) -> None:
    for listener in FAREWELLS:
        listener(figure)


def close_figure(figure: Any) -> None:
    bid_farewell(figure)
    pyplot().close(figure)


def automatic_figure(first: int = 1) -> Any:
    """A new figure. Only the latest stay open, so a loop cannot pile them up; the rest can still be saved."""
    earlier = sorted((each for each in open_figures() if notes(each).automatic), key=lambda f: notes(f).automatic)
    for figure in earlier[: 1 - MOST_AUTOMATIC]:
        if "inline" in pyplot().get_backend():
            from IPython.display import display

            display(figure)  # type: ignore[no-untyped-call]
        close_figure(figure)
    figure = open_figure(first=first)
    notes(figure).automatic = next(_serials)
    return figure


def new_figure(name: str = "", size: tuple[float, float] = SIZE, aside: bool = False) -> Any:
    """A figure for one whole plot: the current one if it is empty, as after `figure`, or else a new one.

    A figure set `aside` is always new, and does not become the current one.
    """
    figure = previous = current_figure()
    if aside or figure is None or figure.axes:
        figure = automatic_figure(_FIRST_ASIDE if aside else 1)
    if aside and previous:
        pyplot().figure(previous)
    notes(figure).is_whole, notes(figure).is_aside = True, aside
    figure.set_size_inches(size)
    figure.set_layout_engine("constrained")
    if name:
        figure.canvas.manager.set_window_title(name)
    return figure


def style(axes: Any) -> Any:
    """MATLAB's look: its colours, a box with ticks that point in, and bold titles."""
    axes.set_prop_cycle(color=COLORS)
    if axes.name == "rectilinear":
        axes.tick_params(which="both", direction="in", top=True, right=True)
    return axes


def label(axes: Any, title: str = "", x: str = "", y: str = "") -> None:
    """Plain text: a `$` in a user's name stays one."""
    axes.set_title(title, fontweight="bold", fontsize=11, parse_math=False)
    axes.set_xlabel(x, parse_math=False)
    axes.set_ylabel(y, parse_math=False)


def legend(axes: Any, place: str = "best", **options: Any) -> Any:
    return axes.legend(loc=place, fancybox=False, edgecolor="0.15", framealpha=1, **{"fontsize": 9, **options})


def new_axes(name: str = "", size: tuple[float, float] = SIZE) -> Any:
    """Styled axes that fill a `new_figure`, which is their `.figure`."""
    return style(new_figure(name, size).add_subplot())


def new_panels(name: str, panels: int, side: float = 5.25) -> list[Any]:
    """Square axes in a grid that is about as wide as high."""
    columns = math.ceil(math.sqrt(panels))
    rows = math.ceil(panels / columns)
    side = side if panels == 1 else min(0.75 * side, 16 / columns)
    figure = new_figure(name, (side * columns, side * rows))
    return [style(figure.add_subplot(rows, columns, place + 1)) for place in range(panels)]


def has_display() -> bool:
    """Whether figures can be seen, in windows or in a notebook."""
    return pyplot().get_backend().lower() not in ("agg", "pdf", "ps", "svg", "pgf", "cairo", "template")


def refresh(figure: Any) -> None:
    """Bring a figure's window up to date without waiting. With no window, nothing is drawn."""
    canvas = figure.canvas
    if canvas.required_interactive_framework and canvas.manager:
        if not vars(canvas).get("nntoolbox_shown"):
            canvas.manager.show()  # Once only, since it also takes the keyboard.
            canvas.nntoolbox_shown = True
        canvas.draw_idle()
        canvas.flush_events()
