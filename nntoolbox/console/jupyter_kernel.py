"""The Jupyter kernel whose cells are MATLAB. It is IPython's, which brings streams, input and interrupts."""

from pathlib import Path
from typing import Any

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp

from nntoolbox import __version__
from nntoolbox.console.command_window import CommandWindow
from nntoolbox.console.completion import completions
from nntoolbox.console.notebook_cells import run_cell
from nntoolbox.matlab.environment.help_pages import help_page
from nntoolbox.porting.parsing.lexer import NAME


class MatlabKernel(IPythonKernel):
    implementation = "nntoolbox"
    implementation_version = __version__
    banner = f"nntoolbox {__version__}. Type help to begin."
    language_info = {  # noqa: RUF012 (Jupyter's own attribute)
        "name": "matlab",
        "mimetype": "text/x-octave",
        "file_extension": ".m",
        "codemirror_mode": "octave",
        "pygments_lexer": "matlab",
    }

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self.window = CommandWindow(Path.cwd())
        shell: Any = self.shell
        shell.transform_cell = lambda cell: f"get_ipython().kernel.run_matlab({cell!r})"

    def run_matlab(self, cell: str) -> None:
        run_cell(self.window, cell)

    async def do_complete(self, code: str, cursor_pos: int) -> dict[str, Any]:
        word, names = completions(self.window, code[:cursor_pos])
        start = cursor_pos - len(word)
        return {"status": "ok", "matches": names, "cursor_start": start, "cursor_end": cursor_pos, "metadata": {}}

    async def do_inspect(
        self, code: str, cursor_pos: int, detail_level: int = 0, omit_sections: Any = ()
    ) -> dict[str, Any]:
        """Shift-Tab: the help of the name under the cursor, or else of the nearest function before it."""
        words = [each[0] for each in NAME.finditer(code) if each.start() <= cursor_pos]
        with self.window.runtime.active():
            pages = (help_page(word) for word in reversed(words) if word not in self.window.variables)
            page = next(filter(None, pages), None)
        return {"status": "ok", "found": bool(page), "data": {"text/plain": page} if page else {}, "metadata": {}}

    async def do_is_complete(self, code: str) -> dict[str, Any]:
        return {"status": "incomplete", "indent": ""} if self.window.is_unfinished(code) else {"status": "complete"}

    def do_shutdown(self, restart: bool) -> Any:
        self.window.close()
        return super().do_shutdown(restart)  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=MatlabKernel)
