"""What `run`, `check`, `show` and `kernel` do."""

import contextlib
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from nntoolbox.cli.prompt_command import stay_after
from nntoolbox.errors import InvalidValueError, NNToolboxError
from nntoolbox.matfile.paths import as_path
from nntoolbox.matfile.writing import write_variables
from nntoolbox.runtime.saving import require_writable
from nntoolbox.toolbox.session import emulate


def run(options: Namespace) -> int:
    from nntoolbox.console.command_window import CommandWindow
    from nntoolbox.matlab.graphics.saveas import keep_figures
    from nntoolbox.porting import Run
    from nntoolbox.porting.running.scripts import script_path

    script = script_path(options.script)
    target = _save_target(options.save, script) if options.save is not None else None
    if options.figures:
        keep_figures(options.figures)
    is_finished = False
    with (CommandWindow if options.interactive else Run)(script.parent, options.encoding, options.path) as session:
        try:
            with emulate(options.release) if options.release else contextlib.nullcontext():
                if isinstance(session, CommandWindow):
                    status = stay_after(session, script, options)
                else:
                    session.script(script)
                    status = session.exit_status or 0
            is_finished = True
        finally:
            # A script that could not even start must not cost the file from an earlier run.
            if target and (is_finished or session.variables):
                _save_workspace(target, session.variables, is_finished)
    return status


def _save_target(name: str, script: Path) -> Path:
    """Refuse now what could not, or should not, be overwritten after the run."""
    from nntoolbox.matlab.files.load_save import is_mat_file

    target = as_path(name, ".mat")
    if target.exists() and target.samefile(script):
        raise InvalidValueError(f"{name} is the script itself; give --save another name")
    require_writable(target)
    if target.exists() and not is_mat_file(target):
        raise InvalidValueError(f"{target} exists and is not a .mat file; give --save another name")
    return target


def _save_workspace(target: Path, variables: dict[str, Any], is_finished: bool) -> None:
    try:
        write_variables(target, dict(sorted(variables.items())), salvage=True)
    except NNToolboxError as problem:
        if is_finished:
            raise
        print(f"Error: {problem}", file=sys.stderr)  # The script's own error follows.
    else:
        if not is_finished:
            print(f"The variables so far were saved in {target}", file=sys.stderr)


def finish_figures(options: Namespace, was_interrupted: bool) -> None:
    """Save or show what a run drew, however it ended. After Ctrl-C no window holds the command up."""
    if "matplotlib" not in sys.modules:
        return
    from nntoolbox.matlab.graphics.saveas import finish_figures as finish
    from nntoolbox.plots.figures import has_display

    if options.figures or not (was_interrupted and has_display()):
        hint = None if options.command is run else "use saveas(gcf, 'DIR/name.png')"
        finish(options.figures or None, hint=hint)


def check(options: Namespace) -> None:
    from nntoolbox.porting.checks import check_scripts, summary

    verdicts = []
    for verdict in check_scripts(options.script, options.encoding, options.path):
        print(verdict)
        verdicts.append(verdict)
    print(summary(verdicts))


def show(options: Namespace) -> None:
    from nntoolbox.matfile.listing import describe_file

    print(describe_file(options.file))


def kernel(options: Namespace) -> None:
    from nntoolbox.console.kernel_spec import install_kernel

    print(f'Installed in {install_kernel(options.prefix)}. In Jupyter, choose the kernel "MATLAB (nntoolbox)".')
