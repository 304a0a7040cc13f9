"""The long loops of ../loops, by the CPU time of a whole process: starting, importing numba and compiling included.

Each script is told which `share` of its passes to make. Octave, and we without numba, are timed on a part and scaled.
"""

import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.timing import Case, Seconds

SCRIPTS = sorted((Path(__file__).parents[1] / "loops").glob("*.m"))
OCTAVE_SHARE, PLAIN_SHARE = 0.02, 0.1


def _cpu_seconds(command):
    before = sum(os.times()[2:4])
    subprocess.run(command, capture_output=True, check=True)
    return sum(os.times()[2:4]) - before


def ours(path, with_numba):
    hiding = "" if with_numba else "import sys; sys.modules['numba'] = None; "
    code = f"{hiding}from nntoolbox.porting import run_script"

    def seconds(share):
        return _cpu_seconds([sys.executable, "-c", f"{code}; run_script({str(path)!r}, share={share})"])

    def scaled():
        start = _cpu_seconds([sys.executable, "-c", code])
        return start + (seconds(PLAIN_SHARE) - start) / PLAIN_SHARE

    return lambda: Seconds(seconds(1) if with_numba else scaled())


def octave(path):
    """It wants a script's functions first. Its start is left out."""
    script, *functions = re.split(r"(?m)^(?=function )", path.read_text(), maxsplit=1)
    text = f"1;\n{''.join(functions)}share = {OCTAVE_SHARE}; started = cputime;\n{script}disp(cputime - started)"
    command = ["octave-cli", "--norc", "--quiet", "--eval", text]
    return lambda: Seconds(float(subprocess.run(command, capture_output=True).stdout.split()[-1]) / OCTAVE_SHARE)


def cases():
    for path in SCRIPTS:
        name, peers = path.stem.replace("_", " "), {"Octave": partial(octave, path)}
        is_scalar = name.startswith("scalar")
        yield Case(name, partial(ours, path, True), peers, goal_ratio=100 if is_scalar else 8)
        if is_scalar:
            yield Case(f"{name}, without numba", partial(ours, path, False), peers, goal_ratio=6)
