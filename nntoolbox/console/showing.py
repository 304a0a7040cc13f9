"""Showing what a line or a cell has drawn."""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from nntoolbox.matlab.graphics.saveas import has_picture
from nntoolbox.matlab.graphics.windows import drawnow
from nntoolbox.plots import figures
from nntoolbox.plots.scene.objects import figure_handle
from nntoolbox.runtime.saving import replacing
from nntoolbox.runtime.state import current_runtime


def _pictures() -> list[Any]:
    drawn = [each for each in figures.open_figures() if has_picture(each) and figure_handle(each).is_on("Visible")]
    return sorted(drawn, key=lambda each: figures.number_of(each) or 0)


def _png(figure: Any) -> bytes:
    with figures.drawing():
        figure_handle(figure).paint()
        figure.savefig(buffer := BytesIO(), format="png", dpi=figures.PIXELS_AN_INCH)
    figure.stale = False
    return buffer.getvalue()


def show_inline() -> None:
    """Put each figure under the cell and close it, so that it shows once and the next cell starts afresh."""
    from IPython.display import Image, display

    try:
        for figure in _pictures():
            display(Image(_png(figure)))  # type: ignore[no-untyped-call]
    finally:
        close_all()


def close_all() -> None:
    for figure in figures.open_figures():
        figures.close_figure(figure)


class Snapshots:
    """Where a run with no display keeps its figures, and the files that it has told of."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self.told: set[Path] = set()


def show_at_terminal() -> None:
    """Bring the windows up to date. With no display, or a folder chosen, save each figure that has changed."""
    snapshots = current_runtime().part(Snapshots)
    if not figures.open_figures():
        return
    if figures.has_display() and not snapshots.folder:
        drawnow()
        return
    for figure in [each for each in _pictures() if each.stale]:
        snapshots.folder = snapshots.folder or Path(mkdtemp(prefix="nntoolbox-figures-"))
        path = snapshots.folder / f"figure{figures.number_of(figure)}.png"
        with replacing(path) as scratch:
            scratch.write_bytes(_png(figure))
        if path not in snapshots.told:
            snapshots.told.add(path)
            print(f"Figure {figures.number_of(figure)} is kept up to date in {path}", file=sys.stderr)


def tend_windows() -> bool:
    """Let the windows answer the mouse. Says whether there are any."""
    shown = [each.canvas for each in figures.open_figures() if each.canvas.required_interactive_framework]
    if shown:
        shown[0].flush_events()  # They share one loop of events.
    return bool(shown)
