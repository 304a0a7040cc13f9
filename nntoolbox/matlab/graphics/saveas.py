"""Saving figures, and showing them when a script ends."""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import FileAccessError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.files.file_names import destination, is_foreign
from nntoolbox.plots import figures
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.colors import as_color
from nntoolbox.plots.scene.objects import Figure, as_handle, current_axes, current_figure, figure_handle
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.runtime.saving import replacing
from nntoolbox.runtime.state import in_current_folder
from nntoolbox.values.arguments import as_fields, as_text
from nntoolbox.values.arrays import as_array, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["export_fig", "exportgraphics", "frame2im", "getframe", "hgsave", "print_", "saveas", "savefig"]

MOST_EARLIER = 8  # Pictures of one figure, so that an animation does not fill the folder.
MOST_EARLIER_IN_ALL = 60
_DPI = 150
_PICTURES = ("png", "jpg", "tif", "bmp", "gif", "webp")
_DRAWINGS = ("pdf", "eps", "ps", "svg")
_DEVICES = {"jpeg": "jpg", "tiff": "tif", "tiffn": "tif", "bmp16m": "bmp", "bitmap": "bmp", "meta": "emf"}
_DEVICES |= {"epsc": "eps", "epsc2": "eps", "eps2": "eps", "psc": "ps", "psc2": "ps", "ps2": "ps"}
# These choose among MATLAB's renderers, which draw the same picture.
_RENDERERS = ("-painters", "-vector", "-opengl", "-image", "-zbuffer", "-noui", "-loose", "-tiff")
_EDITABLE_TEXT = {"pdf.fonttype": 42, "ps.fonttype": 42}  # Journals refuse Type 3 fonts.


class _Album:
    """Saves pictures that are about to be closed or replaced."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.counts = folder, Counter[int | None]()

    def __call__(self, native: Any) -> None:
        number = figures.number_of(native)
        if self.counts[number] < MOST_EARLIER and self.counts.total() < MOST_EARLIER_IN_ALL and has_picture(native):
            self.counts[number] += 1
            _write(figure_handle(native), self.folder / f"figure{number}-earlier{self.counts[number]}.png", "png")


def has_picture(native: Any) -> bool:
    figure = figure_handle(native)
    return bool(figure.children) or not all(axes.is_blank() for axes in figure.all_axes())


def _made_folder(folder: Any) -> Path:
    path = in_current_folder(folder)
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileAccessError(f"figures cannot be saved in {path}: {error.strerror}") from None
    return path


def keep_figures(folder: Any) -> None:
    """Until `finish_figures`, save pictures in `folder` before they are closed or replaced, in later runs too."""
    figures.screen().before_discard = _Album(_made_folder(folder))


def finish_figures(folder: Any = None, *, hint: str | None = None) -> None:
    """Save the open figures in `folder` and close them; with no folder, show them and wait.

    With no display either, they go to a new temporary folder. `hint` then tells the user how to choose one.
    """
    figures.screen().before_discard = None
    drawn = [figure_handle(native) for native in figures.open_figures() if has_picture(native)]
    if folder is not None:
        _save_and_close(drawn, _made_folder(folder))
    elif drawn and figures.has_display():
        for native in figures.open_figures():
            if not figure_handle(native).is_on("Visible"):
                figures.close_figure(native)
        figures.pyplot().show()
    elif unsaved := [each for each in drawn if not figures.notes(each.native).is_saved]:
        folder = Path(tempfile.mkdtemp(prefix="nntoolbox-figures-"))
        _save_and_close(unsaved, folder)
        print(f"There is no display, so {len(unsaved)} figure(s) were saved in {folder}", file=sys.stderr)
        print(f"To choose the folder, {hint or _folder_hint()}", file=sys.stderr)


def _folder_hint() -> str:
    if "finish_script" in vars(sys.modules["__main__"]):  # A ported file, run by Python.
        return 'make the last line of this file: finish_script("DIR")'
    return "run the script with: nntoolbox run SCRIPT --figures DIR"


def _save_and_close(drawn: list[Figure], folder: Path) -> None:
    for figure in drawn:
        _write(figure, folder / f"figure{figures.number_of(figure.native)}.png", "png")
    for native in figures.open_figures():
        figures.close_figure(native)


def _figure_of(value: Any) -> Figure:
    handle = as_handle(value)
    while handle is not None and not isinstance(handle, Figure):
        handle = handle.parent
    return handle or current_figure()


@contextmanager
def _resized(figure: Figure, inches: Any) -> Iterator[None]:
    before = figure.native.get_size_inches()
    is_stale = not np.allclose(before, inches, atol=0.01)  # Within a pixel, the layout holds.
    figure.native.set_size_inches(inches, forward=False)
    figure.is_stale |= is_stale
    try:
        figure.paint()
        yield
    finally:
        figure.native.set_size_inches(before, forward=False)
        figure.is_stale |= is_stale


def _write(figure: Figure, path: Path, form: str, dpi: float = _DPI, inches: Any = None, **look: Any) -> None:
    from matplotlib import rc_context
    from PIL import Image

    inches = figure.native.get_size_inches() if inches is None else inches
    if form in _PICTURES:
        require_memory(np.prod(inches * dpi), "the picture", "Use a lower resolution.")
        inches = (np.floor(inches * dpi + 0.5) + 1e-6) / dpi  # matplotlib would round the pixels down.
    with figures.drawing(), _resized(figure, inches), replacing(path) as scratch:
        if form in _DRAWINGS:
            with rc_context(_EDITABLE_TEXT):  # type: ignore[arg-type]
                figure.native.savefig(scratch, format=form, dpi=dpi, **look)
        elif form in ("bmp", "gif"):
            Image.fromarray(_pixels(figure, dpi, **look)).save(scratch, form)
        else:
            packing = {"tif": {"compression": "tiff_lzw"}, "jpg": {"quality": 95}}.get(form)
            figure.native.savefig(scratch, format=form, dpi=dpi, pil_kwargs=packing, **look)


def _target(name: Any) -> Path:
    """A backslash parts folders, as on Windows, where there is such a folder. Otherwise it stays in the name."""
    text = as_text(name, "the file's name")
    if not text:
        raise InvalidValueError("the file's name is empty")
    if is_foreign(Path(text.replace("\\", "/")).parent):
        return destination(text)
    parted = in_current_folder(text.replace("\\", "/"))
    return parted if parted.parent.is_dir() else in_current_folder(text)


def _save(figure: Figure, name: Any, form: str, **options: Any) -> None:
    path = _target(name)
    form = (form or path.suffix[1:] or "fig").lower()
    form = _DEVICES.get(form, form)
    if not path.suffix[1:].isalpha():  # As in 'rate0.5'.
        path = Path(f"{path}.{form}") if form.isalpha() else path
    if form not in (*_PICTURES, *_DRAWINGS):
        advise(f"figures cannot be saved as .{form}, so a picture is saved instead, as {path.name}.png")
        path, form = Path(f"{path}.png"), "png"
    _write(figure, path, form, **options)
    figures.notes(figure.native).is_saved = True


@builtin(effects=["figures", "writes"])
def saveas(figure: Any, name: Any, form: Any = "") -> None:
    """saveas(fig, name), saveas(fig, name, format): save as PNG, JPEG, TIFF, BMP, PDF, EPS or SVG."""
    chosen = _figure_of(figure)
    _save(chosen, name, as_text(form, "the format"), inches=chosen.paper_inches())


@builtin(effects=["figures", "writes"])
def savefig(*arguments: Any) -> None:
    """savefig(name), savefig(fig, name): as saveas. A .fig file cannot be written: a PNG is, with a warning."""
    figure = next((_figure_of(each) for each in arguments if not isinstance(each, str)), None) or current_figure()
    _save(figure, next((each for each in arguments if isinstance(each, str)), "Untitled"), "")


hgsave = savefig


def _box_of(handle: Any) -> Any:
    """What is drawn for axes, in inches, or matplotlib's word for all that is drawn."""
    while handle is not None and not isinstance(handle, Axes):
        handle = handle.parent
    if handle is None:
        return "tight"
    from matplotlib.transforms import Bbox

    handle.parent.paint()
    with figures.drawing():
        pixels = Bbox.union([side.native.get_tightbbox() for side in handle.sides()])
    return pixels.transformed(handle.parent.native.dpi_scale_trans.inverted()).padded(0.05)


@builtin(effects=["figures", "writes"])
def exportgraphics(
    handle: Any,
    name: Any,
    *,
    Resolution: Any = _DPI,
    BackgroundColor: Any = "current",
    ContentType: Any = "auto",
    Colorspace: Any = "rgb",
    Append: Any = False,
) -> None:
    """exportgraphics(h, name, 'Resolution', dpi, 'BackgroundColor', colour): save a figure or axes, closely cropped.

    The file's extension alone settles 'ContentType'. 'Colorspace' is 'rgb', and 'Append' is false.
    """
    as_choice(ContentType, "ContentType", ("auto", "vector", "image"))
    as_choice(Colorspace, "Colorspace", ("rgb",))
    if as_number(Append, "Append") and _target(name).exists():
        raise UnsupportedError("exportgraphics cannot add a page to a file; give each figure a name of its own")
    look = {"bbox_inches": _box_of(as_handle(handle)), "pad_inches": 0.05}
    if not (isinstance(BackgroundColor, str) and BackgroundColor == "current"):
        color = as_color(BackgroundColor)
        look["facecolor"] = color if isinstance(color, str) else color[0]
    _save(_figure_of(handle), name, "", dpi=_dpi(Resolution), **look)


def _dpi(value: Any) -> float:
    dpi = as_number(value, "the resolution") or figures.PIXELS_AN_INCH
    if not 10 <= dpi <= 4800:
        raise InvalidValueError(f"the resolution must be from 10 to 4800 dots an inch, not {dpi:g}")
    return dpi


@builtin(effects=["figures", "writes"])
def print_(*arguments: Any) -> None:
    """print(fig, name, '-dpng', '-r300'): save a figure at its PaperPosition size. Nothing goes to a printer."""
    chosen, name, form, dpi = None, None, "", float(_DPI)
    for each in arguments:
        if not isinstance(each, str):
            chosen = each
        elif not each.startswith("-"):
            name = each
        elif each.startswith("-d"):
            form = each[2:]
        elif each.startswith("-r") and each[2:].isdecimal():
            dpi = _dpi(int(each[2:]))
        elif each.startswith("-f") and each[2:].isdecimal():
            chosen = int(each[2:])
        elif each.lower() not in _RENDERERS:
            advise(f"print's option {each} is not supported, so it has no effect")
    if name is None:
        advise("print was given no file name, and nothing is sent to a printer or the clipboard")
        return
    figure = current_figure() if chosen is None else _figure_of(chosen)
    _save(figure, name, form, dpi=dpi, inches=figure.paper_inches())


def _export_flags(texts: list[str], look: dict[str, Any]) -> list[str]:
    """The formats that export_fig's flags ask for. The other flags change `look`."""
    forms = []
    for flag in (each[1:].lower() for each in texts if each.startswith("-")):
        if _DEVICES.get(flag, flag) in (*_PICTURES, *_DRAWINGS, "emf"):
            forms.append(_DEVICES.get(flag, flag))
        elif scale := re.fullmatch(r"([rm])(\d+\.?\d*)", flag):
            look["dpi"] = _dpi(float(scale[2]) * (figures.PIXELS_AN_INCH if scale[1] == "m" else 1))
        elif flag in ("transparent", "nocrop"):
            look |= {"transparent": True} if flag == "transparent" else {"bbox_inches": None}
        elif flag == "append":
            raise UnsupportedError("export_fig cannot add a page to a file; give each figure a name of its own")
        elif f"-{flag}" not in _RENDERERS:
            advise(f"export_fig's option -{flag} is not supported, so it has no effect")
    return forms


@builtin(effects=["figures", "writes"])
def export_fig(*arguments: Any) -> None:
    """export_fig(name, h, '-png', '-pdf', '-r300' | '-m2', '-transparent', '-nocrop'): save, closely cropped."""
    texts = [each for each in arguments if isinstance(each, str)]
    handle = next((as_handle(each) for each in arguments if not isinstance(each, str)), None) or current_figure()
    name = next((each for each in texts if not each.startswith("-")), "export_fig_out")
    look: dict[str, Any] = {"dpi": figures.PIXELS_AN_INCH, "bbox_inches": _box_of(handle), "pad_inches": 0.02}
    forms = _export_flags(texts, look)
    stem, _, ending = name.rpartition(".")
    if ending.lower() in (*_PICTURES, *_DRAWINGS, *_DEVICES) and stem:
        name, forms = stem, [ending, *forms]
    for form in dict.fromkeys(forms or ["png"]):
        _save(_figure_of(handle), f"{name}.{form}", "", **look)


def _pixels(figure: Figure, dpi: float, **look: Any) -> Any:
    from PIL import Image

    with figures.drawing():
        figure.native.savefig(buffer := BytesIO(), format="tif", dpi=dpi, **look)
    return np.array(Image.open(buffer).convert("RGB"))


@builtin(effects=["figures"])
def getframe(handle: Any = None, rectangle: Any = None) -> Struct:
    """getframe, getframe(ax), getframe(fig, [left bottom width height]): pixels, in the field cdata."""
    chosen = current_axes() if handle is None else as_handle(handle)
    pixels = _pixels(_figure_of(chosen), figures.PIXELS_AN_INCH)[::-1]
    corner, size = np.zeros(2), np.array(pixels.shape[1::-1])
    if isinstance(chosen, Axes):
        corner, size = np.reshape(chosen.native.get_position().bounds, (2, 2)) * size
    if rectangle is not None:
        offset, size = as_array(rectangle, "the rectangle").reshape(2, 2)
        corner = corner + offset
    (left, bottom), (width, height) = np.round([corner, size]).clip(0).astype(int)
    return Struct(cdata=pixels[bottom : bottom + height, left : left + width][::-1].copy(), colormap=np.empty((0, 0)))


@builtin(outputs="several", effects=["figures"])
def frame2im(frame: Any) -> tuple[Any, ...]:
    """[RGB, map] = frame2im(F): the pixels of getframe's result."""
    fields = as_fields(frame, "the frame")
    return copy_value(fields["cdata"]), copy_value(fields["colormap"])
