"""Telling Jupyter of the kernel."""

import json
import sys
import tempfile
from pathlib import Path

from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.saving import replacing


def install_kernel(prefix: str | None = None) -> str:
    """Register it for this user, or under `prefix`. Returns the folder."""
    import_extra("ipykernel", "jupyter")
    manager = import_extra("jupyter_client.kernelspec", "jupyter").KernelSpecManager()
    # With -P, a random.py beside the notebook is not taken for Python's.
    command = [sys.executable, "-P", "-m", "nntoolbox.console.jupyter_kernel", "-f", "{connection_file}"]
    spec = {"argv": command, "display_name": "MATLAB (nntoolbox)", "language": "matlab"}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "nntoolbox")  # The temporary folder's own rights would shut other users out.
        folder.mkdir()
        with replacing(folder / "kernel.json") as scratch:
            scratch.write_text(json.dumps(spec, indent=1), encoding="utf-8")
        return str(manager.install_kernel_spec(str(folder), "nntoolbox", user=prefix is None, prefix=prefix))
