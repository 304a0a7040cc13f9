"""The process that runs trials and checks. It changes no file of the user's, opens no window and asks nothing."""

import _thread
import contextlib
import io
import itertools
import os
import pickle
import shutil
import sys
import tempfile
import threading
import time
import traceback
import warnings
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from nntoolbox.matlab.language.lookup import FINDERS
from nntoolbox.plots.figures import screen
from nntoolbox.porting.running.runnable import Scripts
from nntoolbox.porting.trial.witness import FILE_NAME, Enough, Findings, Witness
from nntoolbox.runtime.state import Runtime, current_runtime
from nntoolbox.toolbox.session import emulate

MOST_EPOCHS = 3
ANSWER = 3  # To any question. Sizes of 3 make neither rows nor scalars.
_MOST_ANSWERS = 200
_PATIENCE = 1.5  # Seconds.
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_CHANGES = {
    "os.remove",
    "os.rmdir",
    "os.mkdir",
    "os.rename",
    "os.truncate",
    "os.chmod",
    "os.link",
    "os.symlink",
    "os.utime",
}


class Job(NamedTuple):
    python: str
    folder: Path
    path: list[Path]
    encoding: str | None
    seconds: float
    trial: Findings | None  # What a check must repeat.


class _Asked(set[str]):
    """The names of the functions that a run has looked for."""


def _guard_files(allowed: list[Path]) -> None:
    """Builtins change copies in a trial. This refuses whatever might go round them."""

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _CHANGES or (event == "open" and arguments[2] & _WRITING):
            for path in arguments[: 2 if event in ("os.rename", "os.link", "os.symlink") else 1]:
                is_named = isinstance(path, str | bytes | os.PathLike) and os.fsdecode(path) != os.devnull
                if is_named and not any(
                    Path(os.path.realpath(os.fsdecode(path))).is_relative_to(each) for each in allowed
                ):
                    raise PermissionError(0, "a trial run changes no files", os.fsdecode(path))

    sys.addaudithook(audit)


def _execute(job: Job, witness: Witness) -> None:
    findings = witness.findings
    timer = threading.Timer(job.seconds, _thread.interrupt_main)
    try:
        try:
            timer.start()
            with contextlib.suppress(SystemExit):
                exec(
                    compile(job.python, FILE_NAME, "exec"),
                    {"__name__": "__main__", "__port__": None, "_trial": witness},
                )
            findings.is_finished = not witness.has_failed
        finally:
            timer.cancel()
    except Enough:
        findings.is_finished = True
    except (Exception, KeyboardInterrupt) as problem:
        witness.fail(problem)


def _give_up(witness: Witness, answers: BinaryIO) -> None:
    """Nothing interrupts a library's own code, so hand in what was found before it."""
    findings, frames = witness.findings, traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
    if not witness.has_failed:
        findings.problem_lines = [line for frame, line in frames if frame.f_code.co_filename == FILE_NAME][::-1]
    findings.is_stuck = True
    pickle.dump(findings, answers)
    answers.flush()
    os._exit(0)


def run(job: Job, witness: Witness, scratch: Path) -> None:
    sys.stdin = questions = io.StringIO(f"{ANSWER}\n" * _MOST_ANSWERS)
    for name in ("time", "perf_counter", "process_time"):
        setattr(time, name, witness.clock)
        setattr(time, f"{name}_ns", lambda: int(witness.clock() * 1e9))
    runtime = Runtime(job.folder, speaks_matlab=True)
    runtime.most_iterations, runtime.copies = MOST_EPOCHS, Path(tempfile.mkdtemp(dir=scratch))
    runtime.part(Scripts).encoding, runtime.search_path = job.encoding, job.path
    emulate()
    with runtime.active(), contextlib.redirect_stdout(witness.printed):
        screen().serials = itertools.count(1)  # Both runs must give their graphics the same numbers.
        _execute(job, witness)
        with contextlib.suppress(Exception):
            runtime.close()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    shutil.rmtree(runtime.copies, ignore_errors=True)
    witness.findings.found_by_name = sorted(runtime.part(_Asked))
    witness.findings.answers = questions.tell() // len(f"{ANSWER}\n")


def serve(scratch: Path) -> None:
    """Answer each job that arrives on stdin with its findings. The current folder is `scratch`."""
    jobs, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    tempfile.tempdir = str(scratch)
    FINDERS.insert(0, lambda name: current_runtime().part(_Asked).add(name))
    import matplotlib

    _guard_files([scratch, *(Path(each).resolve() for each in (matplotlib.get_cachedir(), matplotlib.get_configdir()))])
    with contextlib.suppress(EOFError):
        while True:
            job = pickle.load(jobs)
            witness = Witness(time.monotonic() + job.seconds, job.trial)
            watchdog = threading.Timer(job.seconds + _PATIENCE, _give_up, (witness, answers))
            watchdog.start()
            run(job, witness, scratch)
            watchdog.cancel()
            pickle.dump(witness.findings, answers)
            answers.flush()
