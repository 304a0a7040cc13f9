"""python docs/make_pictures.py: draw docs/pictures, by running the manual's own examples and the README's demo."""

import re
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
from PIL import Image, ImageOps

from nntoolbox import emulate
from nntoolbox.porting import run_script, run_text

DOCS = Path(__file__).resolve().parent
PAGES = ("tutorial.md", "plots.md", "time-series.md", "choosing.md")
# The pictures that the manual shows, and the width of each in pixels.
WIDTHS = {
    "image_compression": 800,
    "fit": 520,
    "view": 720,
    "plotperform": 460,
    "plotconfusion": 350,
    "plotsomhits": 400,
    "commands": 420,
    "forecast": 560,
    "sweep": 440,
}


def run_examples(page):
    emulate()
    variables = {}
    for language, code in re.findall(r"^```(python|matlab)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        exec(code, variables) if language == "python" else run_text(code)


def shrink(source, target, width):
    """Trim the white margins, scale, and save with a palette."""
    with Image.open(source) as opened:
        picture = opened.convert("RGB")
    picture = ImageOps.expand(picture.crop(ImageOps.invert(picture).getbbox()), 12, "white")
    picture = picture.resize((width, width * picture.height // picture.width), Image.Resampling.LANCZOS)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(target, optimize=True)


if __name__ == "__main__":
    matplotlib.use("Agg")
    matplotlib.rcParams["savefig.dpi"] = 200
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(DOCS.parent / "demos", "demos")
        run_script("demos/image_compression.m")
        with chdir("figures"):
            for page in PAGES:
                run_examples(DOCS / page)
            for name, width in WIDTHS.items():
                shrink(f"{name}.png", DOCS / "pictures" / f"{name}.png", width)
