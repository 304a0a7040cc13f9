"""Saving figures, and showing them when a script ends."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.graphics.get_set import has_figures
from nntoolbox.matlab.graphics.plot_calls import read_pairs
from nntoolbox.plots import figures
from nntoolbox.plots.scene.objects import Figure, as_handle, current_figure, figure_handle
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.struct import Struct

__all__ = ["exportgraphics", "getframe", "hgsave", "print_", "saveas", "savefig"]

MOST_EARLIER = 8  # Pictures of one figure, so that an animation does not fill the folder.
MOST_EARLIER_IN_ALL = 60
_DEVICES = {"jpeg": "jpg", "tiff": "tif", "tiffn": "tif", "epsc": "eps", "epsc2": "eps", "eps2": "eps", "psc": "ps"}


class _Album:
    """Saves pictures that are about to be closed or replaced."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.counts = folder, Counter[int]()

    def __call__(self, native: Any) -> None:
        number = native.number
        if self.counts[number] < MOST_EARLIER and self.counts.total() < MOST_EARLIER_IN_ALL and _has_picture(native):
            self.counts[number] += 1
            self.folder.mkdir(parents=True, exist_ok=True)
            native.savefig(self.folder / f"figure{number}-earlier{self.counts[number]}.png")


def _has_picture(native: Any) -> bool:
    return not all(axes.is_blank() for axes in figure_handle(native).all_axes())


def keep_figures(folder: Any) -> None:
    """Until `finish_figures`, save pictures in `folder` before they are closed or replaced."""
    figures.FAREWELLS[:] = [_Album(Path(folder).absolute())]


def finish_figures(folder: Any = None) -> None:
    """Save the open figures in `folder` and close them; with no folder, show them and wait."""
    figures.FAREWELLS.clear()
    if not has_figures():
        return
    drawn = list(filter(_has_picture, figures.open_figures()))
    if folder is not None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for native in drawn:
            native.savefig(Path(folder, f"figure{native.number}.png"))
        figures.pyplot().close("all")
    elif figures.has_display():
        for native in figures.open_figures():
            if not figure_handle(native).is_on("Visible"):
                figures.close_figure(native)
        figures.pyplot().show()
    elif unsaved := sum(not figures.notes(native).is_saved for native in drawn):
        print(f"There is no display for {unsaved} figure(s). To save them, add: --figures DIR", file=sys.stderr)


def _figure_of(value: Any) -> Figure:
    handle = as_handle(value)
    while handle is not None and not isinstance(handle, Figure):
        handle = handle.parent
    return handle or current_figure()


def _save(figure: Figure, name: Any, form: str, **options: Any) -> None:
    path = Path(as_text(name, "the file's name").replace("\\", "/"))
    form = (form or path.suffix[1:]).lower()
    form = _DEVICES.get(form, form)
    path = path if path.suffix else Path(f"{path}.{form or 'fig'}")
    if not path.parent.is_dir():
        raise InvalidValueError(f"{path} cannot be written, because the folder {path.parent} does not exist")
    figures.notes(figure.native).is_saved = True
    if form == "bmp":
        from PIL import Image

        Image.fromarray(_pixels(figure)).save(path, "BMP")
    elif form in figure.native.canvas.get_supported_filetypes() and form != "pgf":
        figure.native.savefig(path, format=form, **options)
    else:
        advise(f"figures cannot be saved as .{form or 'fig'}, so each is saved as PNG, with .png added to its name")
        figure.native.savefig(f"{path}.png", **options)


@builtin(effects=["figures"])
def saveas(figure: Any, name: Any, form: Any = "") -> None:
    """saveas(fig, name), saveas(fig, name, format): save as PNG, JPEG, TIFF, BMP, PDF, EPS or SVG."""
    _save(_figure_of(figure), name, as_text(form, "the format"))


@builtin(effects=["figures"])
def savefig(*arguments: Any) -> None:
    """savefig(name), savefig(fig, name): MATLAB's .fig cannot be written, so a PNG is."""
    figure = next((_figure_of(each) for each in arguments if not isinstance(each, str)), None) or current_figure()
    _save(figure, next((each for each in arguments if isinstance(each, str)), "Untitled"), "fig")


hgsave = savefig


@builtin(effects=["figures"])
def exportgraphics(figure: Any, name: Any, *arguments: Any, **options: Any) -> None:
    """exportgraphics(h, name, 'Resolution', dpi): save the whole figure, closely cropped."""
    given = {key.lower(): value for key, value in read_pairs("exportgraphics", arguments, options).items()}
    _save(_figure_of(figure), name, "", dpi=_dpi(given.get("resolution", 150)), bbox_inches="tight")


def _dpi(value: Any) -> float:
    return min(max(as_number(value, "the resolution") or 100, 20), 1200)


@builtin(effects=["figures"])
def print_(*arguments: Any) -> None:
    """print(fig, name, '-dpng', '-r300'): save a figure. Nothing goes to a printer."""
    words = [each for each in arguments if isinstance(each, str)]
    name = next((each for each in words if not each.startswith("-")), None)
    if name is None:
        advise("print was given no file name, and nothing is sent to a printer or the clipboard")
        return
    given = {
        each[1]: each[2:] for each in words if each[:2] == "-d" or (each[:2] in ("-r", "-f") and each[2:].isdecimal())
    }
    chosen = [each for each in arguments if not isinstance(each, str)] + [
        int(given[key]) for key in given if key == "f"
    ]
    figure = _figure_of(chosen[0]) if chosen else current_figure()
    _save(figure, name, given.get("d", ""), dpi=_dpi(int(given.get("r", 150))))


def _pixels(figure: Figure) -> Any:
    from io import BytesIO

    from PIL import Image

    figure.native.savefig(buffer := BytesIO(), format="png")
    return np.array(Image.open(buffer).convert("RGB"))


@builtin(echoes=False, effects=["figures"])
def getframe(*arguments: Any) -> Struct:
    """getframe, getframe(h): the whole figure's pixels, in the field cdata."""
    return Struct(cdata=_pixels(_figure_of(arguments[0]) if arguments else current_figure()), colormap=np.empty((0, 0)))
