"""Starting the worker, and stopping it when it overruns."""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from nntoolbox.porting.trial.witness import Findings
from nntoolbox.porting.trial.worker import Job

_GRACE = 4.0  # Seconds for the worker to start, or to leave one long call of a library.
_START = "import pathlib, nntoolbox.porting.trial.worker as worker; worker.serve(pathlib.Path.cwd().resolve())"


class Sandbox:
    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="nntoolbox-trial-", ignore_cleanup_errors=True)
        self._worker: subprocess.Popen[bytes] | None = None

    def _started(self) -> subprocess.Popen[bytes]:
        if self._worker is None:
            path = os.pathsep.join([str(Path(__file__).parents[3]), *filter(None, [os.environ.get("PYTHONPATH")])])
            self._worker = subprocess.Popen(
                [sys.executable, "-B", "-P", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self._scratch.name,
                env=os.environ | {"MPLBACKEND": "Agg", "PYTHONPATH": path},
            )
        return self._worker

    def run(self, job: Job) -> Findings | None:
        """None if the worker had to be stopped."""
        worker = self._started()
        assert worker.stdin and worker.stdout
        timer = threading.Timer(job.seconds + _GRACE, worker.kill)
        timer.start()
        try:
            pickle.dump(job, worker.stdin)
            worker.stdin.flush()
            findings: Findings = pickle.load(worker.stdout)
            if findings.is_stuck:
                self._stop()
            return findings
        except (EOFError, OSError, pickle.UnpicklingError):
            self._stop()
            return None
        finally:
            timer.cancel()

    def _stop(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.kill()
            with contextlib.suppress(OSError, ValueError):
                worker.communicate()

    def close(self) -> None:
        self._stop()
        self._scratch.cleanup()
