"""One cell of MATLAB under IPython, for the kernel and for `%%matlab`."""

import io
import sys

from nntoolbox.console.command_window import CommandWindow
from nntoolbox.console.showing import show_at_terminal, show_inline
from nntoolbox.errors import NNToolboxError


class MatlabError(NNToolboxError):
    """A cell failed. IPython shows the message alone, since Python's traceback would say nothing of the cell."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class _Answers(io.StringIO):
    """Standard input for `input` and `menu`: each line is asked for in the notebook."""

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        try:
            return input() + "\n"
        except NotImplementedError:  # The notebook runs unattended.
            return ""


def run_cell(window: CommandWindow, text: str, is_notebook: bool = True) -> None:
    """Run a cell and show its figures, however it ends."""
    stdin = sys.stdin
    if "ipykernel" in type(sys.stdout).__module__:
        sys.stdin = _Answers()
    try:
        window.enter(text)
    except KeyboardInterrupt:
        raise MatlabError("Interrupted. The variables are kept.") from None
    except (NNToolboxError, OSError) as problem:
        raise MatlabError(f"Error: {problem}".rstrip()) from problem
    finally:
        sys.stdin = stdin
        with window.runtime.active():
            (show_inline if is_notebook else show_at_terminal)()
