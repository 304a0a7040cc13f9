"""Opening and styling figures. They are pyplot's, so `plt.show()` and notebooks find them."""

import math
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from nntoolbox.plots.fonts import apply_cjk_font, is_news
from nntoolbox.runtime.numbered import NumberedObjects
from nntoolbox.runtime.state import current_runtime

COLORS = ("#0072bd", "#d95319", "#edb120", "#7e2f8e", "#77ac30", "#4dbeee", "#a2142f")  # MATLAB's order for lines.
PIXELS_AN_INCH = 96
WINDOW_PIXELS = (560, 420)  # The size of MATLAB's figures.
SIZE = (7.0, 5.25)  # That of the toolbox's plots, in inches.
MOST_AUTOMATIC = 16
MOST_LEFT_BY_RUNS = 50  # Besides those of the latest run.
_FIRST_ASIDE = 1001

# pyplot's list of figures, and matplotlib's fonts and formula parser, belong to the process, so threads take turns.
matplotlib_lock = threading.RLock()
_PROCESS = Context().run(current_runtime)  # An empty context has no run.


@dataclass
class Notes:
    """What we know about one matplotlib figure."""

    own_number: int = 0  # What the run that has it calls it. 0 if no run has it; pyplot's number then holds.
    automatic: int = 0  # Its place in the order of the figures that nobody asked for by name.
    is_left_by_run: bool = False
    is_whole: bool = False  # One plot of the toolbox fills it.
    is_aside: bool = False  # A window that other plots never draw into.
    is_saved: bool = False  # By the script itself.
    scene: Any = None  # Its handle, once it has one.


class Screen:
    """A run's figures. Outside any run they are all of pyplot's, but for those that a run still has."""

    def __init__(self) -> None:
        self.is_process = current_runtime() is _PROCESS
        self.figures: list[Any] = []  # A run's own, from the least to the most recently current.
        self.handles = current_runtime().part(NumberedObjects).by_number
        self.root: Any = None
        self.defaults: dict[str, dict[str, Any]] = {}  # From set(0, 'DefaultLineLineWidth', 2) and the like, by kind.
        self.before_discard: Callable[[Any], None] | None = None  # Told of a picture that is about to go.
        self.serials = count(1)
        if not self.is_process:
            process = Context().run(screen)
            # With one series of numbers, handles stay distinct when runs have left theirs to the process.
            self.serials, self.before_discard = process.serials, process.before_discard

    def close(self) -> None:
        """Leave the run's figures to the process, where `plt.show()` and `finish_figures` find them."""
        if not self.figures:
            return
        with matplotlib_lock:
            everyones = _pyplot_figures()
            for figure in [each for each in everyones if notes(each).is_left_by_run][:-MOST_LEFT_BY_RUNS]:
                pyplot().close(figure)
            for figure in [each for each in self.figures if each in everyones]:
                notes(figure).own_number, notes(figure).is_left_by_run = 0, True
                pyplot().figure(figure)
            shared = Context().run(screen).handles
            shared.update({number: each for number, each in self.handles.items() if not number.is_integer()})
        self.figures = []


def screen() -> Screen:
    return current_runtime().part(Screen)


def pyplot() -> Any:
    import matplotlib.pyplot

    return matplotlib.pyplot


def notes(figure: Any) -> Notes:
    found: Notes | None = vars(figure).get("nntoolbox")
    if found is None:
        found = figure.nntoolbox = Notes()
        figure.draw = partial(_draw, figure)  # matplotlib has no event that comes before drawing.
        figure._repr_mimebundle_ = partial(_show_once, figure)
    return found


def _show_once(figure: Any, **_: Any) -> None:
    """A notebook shows a cell's value, and then every open figure. So close a figure that is the value."""
    if "inline" not in pyplot().get_backend() or not is_open(figure):
        return
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    # A kernel's display hook has a message only while it shows a cell's value, so `display(figure)` closes nothing.
    if (shell := get_ipython()) and getattr(shell.displayhook, "msg", None):
        everyones = _pyplot_figures()
        earlier = everyones[: everyones.index(figure)]
        for each in [*earlier, figure]:
            pyplot().close(each)
        display(*earlier)  # type: ignore[no-untyped-call]


def _draw(figure: Any, renderer: Any) -> None:
    with drawing():
        if (scene := notes(figure).scene) is not None:
            scene.paint()
        if scene is None or any(axes.is_foreign for axes in scene.all_axes()):  # Painting has done the others.
            apply_cjk_font(figure)
        type(figure).draw(figure, renderer)


@contextmanager
def drawing() -> Iterator[None]:
    """Take a turn at matplotlib, without its remarks on what MATLAB draws in silence."""
    from logging import getLogger

    font_log = getLogger("matplotlib.font_manager")
    with matplotlib_lock, warnings.catch_warnings():
        warnings.filterwarnings("ignore", category=UserWarning, module="(?!nntoolbox$)")
        font_log.addFilter(is_news)
        try:
            yield
        finally:
            font_log.removeFilter(is_news)


def _managers() -> Any:
    """pyplot's own table, by number, since pyplot can only fetch a figure by making it current."""
    helpers: Any = sys.modules.get("matplotlib._pylab_helpers")  # A script that never plots need not load it.
    return helpers.Gcf.figs if hasattr(helpers, "Gcf") else {}


def _pyplot_figures() -> list[Any]:
    with matplotlib_lock:
        return [manager.canvas.figure for manager in _managers().values()]


def open_figures() -> list[Any]:
    """This run's, from the least to the most recently current."""
    mine = screen()
    if mine.is_process:
        return [figure for figure in _pyplot_figures() if not notes(figure).own_number]
    return [figure for figure in mine.figures if is_open(figure)]


def is_open(figure: Any) -> bool:
    manager = figure.canvas.manager
    return manager is not None and _managers().get(manager.num) is manager


def number_of(figure: Any) -> int | None:
    """None for a figure that was made without pyplot."""
    return notes(figure).own_number or getattr(figure, "number", None)


def current_figure() -> Any:
    """The figure that plots go to, or None."""
    return next((figure for figure in reversed(open_figures()) if not notes(figure).is_aside), None)


def select_figure(figure: Any) -> Any:
    mine = screen()
    if mine.is_process:
        with matplotlib_lock:
            pyplot().figure(figure)
    else:
        mine.figures = [*(each for each in open_figures() if each is not figure), figure]
    return figure


def open_figure(number: int | None = None, first: int = 1) -> Any:
    """Make figure `number` current, opening it if need be. The default is the lowest free number."""
    with matplotlib_lock, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "More than .* figures")
        plt, by_number = pyplot(), {number_of(each): each for each in open_figures()}
        if number in by_number:
            return select_figure(by_number[number])
        number = number or next(each for each in count(first) if each not in by_number)
        free = next(each for each in count(number) if not plt.fignum_exists(each))  # Another run may have ours.
        figure = plt.figure(free, figsize=[side / PIXELS_AN_INCH for side in WINDOW_PIXELS], dpi=PIXELS_AN_INCH)
        notes(figure).own_number = 0 if screen().is_process else number
        return select_figure(figure)


def announce_discard(figure: Any) -> None:
    """Call this before a picture is closed or replaced, so that `--figures` can still save it."""
    if listener := screen().before_discard:
        listener(figure)


def close_figure(figure: Any) -> None:
    announce_discard(figure)
    with matplotlib_lock:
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
    notes(figure).automatic = next(screen().serials)
    return figure


def new_figure(name: str = "", size: tuple[float, float] = SIZE, aside: bool = False) -> Any:
    """A figure for one whole plot: the current one if it is empty, as after `figure`, or else a new one.

    A figure set `aside` is always new, and does not become the current one.
    """
    figure = previous = current_figure()
    if aside or figure is None or figure.axes:
        figure = automatic_figure(_FIRST_ASIDE if aside else 1)
    if aside and previous:
        select_figure(previous)
    notes(figure).is_whole, notes(figure).is_aside = True, aside
    if notes(figure).scene is None or "Position" not in notes(figure).scene.values:
        figure.set_size_inches(size)
    figure.set_layout_engine("constrained")
    if name:
        figure.canvas.manager.set_window_title(name)
    return figure


def plain_numbers(exponent: float | None = None) -> Any:
    from nntoolbox.plots.tick_labels import PlainNumbers

    return PlainNumbers(exponent)


def style(axes: Any) -> Any:
    """MATLAB's look: its colours, a box with ticks that point in, and bold titles."""
    axes.set_prop_cycle(color=COLORS)
    if axes.name == "rectilinear":
        axes.xaxis.set_major_formatter(plain_numbers())
        axes.yaxis.set_major_formatter(plain_numbers())
        axes.tick_params(which="both", direction="in", top=True, right=True)
    return axes


def label(axes: Any, title: str = "", x: str = "", y: str = "") -> None:
    """Plain text: a `$` in a user's name stays one."""
    axes.set_title(title, fontweight="bold", fontsize=11, parse_math=False)
    axes.set_xlabel(x, fontweight="bold", parse_math=False)
    axes.set_ylabel(y, fontweight="bold", parse_math=False)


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
