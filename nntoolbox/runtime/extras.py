"""Optional packages."""

import importlib
from types import ModuleType

from nntoolbox.errors import MissingExtraError

# What each optional extra installs. Naming these works however nntoolbox itself was installed.
EXTRAS = {
    "fast": "numba",
    "files": "mat-io pandas tifffile imagecodecs",
    "jupyter": "ipykernel",
    "onnx": "onnx",
    "parallel": "joblib",
    "sklearn": "scikit-learn",
    "wavelets": "PyWavelets",
}


def install_command(extra: str) -> str:
    return f"python -m pip install --upgrade {EXTRAS[extra]}"


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a package that belongs to one of the optional extras."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {module}, of the extra [{extra}]; run: {install_command(extra)}"
        ) from error
