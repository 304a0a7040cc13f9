"""What `run`, `port` and `show` do."""

import contextlib
import io
import sys
from argparse import Namespace
from pathlib import Path

from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.session import emulate


def run(options: Namespace) -> None:
    from nntoolbox.matlab.graphics.saveas import keep_figures
    from nntoolbox.matlab.language.function_handles import function_named
    from nntoolbox.porting import finish_script, run_script

    saved = Path(options.save).absolute() if options.save else None
    if saved and not saved.parent.is_dir():
        raise InvalidValueError(f"--save needs a folder that exists, and {saved.parent} does not")
    figures = str(Path(options.figures).absolute()) if options.figures else None
    if figures:
        keep_figures(figures)
    try:
        with emulate(options.release) if options.release else contextlib.nullcontext():
            variables = run_script(options.script, options.encoding)
        if saved:
            function_named("save")(str(saved), workspace=vars(variables))
    finally:
        if figures:
            finish_script(figures)
    if not figures:
        show_figures()


def show_figures() -> None:
    from nntoolbox.porting import finish_script

    finish_script()


def port(options: Namespace) -> None:
    from nntoolbox.porting import port_script
    from nntoolbox.porting.running.scripts import script_path

    script = script_path(options.script)
    ported = port_script(script, options.encoding)
    if options.output == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # What Python reads, should this be redirected to a file.
        print(ported.python, end="")
    else:
        path = Path(options.output or script.with_suffix(".py"))
        if path.exists() and path.samefile(script):
            raise InvalidValueError(f"{path} is the script itself; give -o another name")
        if path.exists() and not options.force:
            raise InvalidValueError(f"{path} exists; give -o another name, or add --force to overwrite it")
        path.write_text(ported.python, encoding="utf-8")
        print(f"Wrote {path}")
    for unknown in ported.unknowns:
        print(f"Warning: {unknown}", file=sys.stderr)


def show(options: Namespace) -> None:
    from nntoolbox.matfile.listing import describe_file

    print(describe_file(options.file))
