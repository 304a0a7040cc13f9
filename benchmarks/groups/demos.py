"""The README's main job, as a whole process."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import Case

DEMOS = Path(__file__).parents[2] / "demos"


def compression():
    with tempfile.TemporaryDirectory() as folder:  # The demo writes a figure beside its own folder.
        copy = shutil.copytree(DEMOS, Path(folder, "demos"))
        command = [sys.executable, "-m", "nntoolbox", "run", copy / "image_compression.m"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def cases():
    yield Case("demos/image_compression.m, start-up and picture included", lambda: compression)
