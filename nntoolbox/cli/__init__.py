"""The `nntoolbox` command."""

import argparse
import io
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Sequence

from nntoolbox import __version__
from nntoolbox.cli import commands, fit_command, port_command, prompt_command
from nntoolbox.console.messages import show_warning
from nntoolbox.errors import NNToolboxError
from nntoolbox.values.console import escape_unprintable

_INTERRUPTED = 130  # The shells' status for Ctrl-C.


def _parser() -> argparse.ArgumentParser:
    description = "Run MATLAB scripts, or port them to Python. With no command, open the >> prompt."
    parser = argparse.ArgumentParser(prog="nntoolbox", description=description)
    parser.add_argument("--version", action="version", version=f"nntoolbox {__version__}")
    parser.add_argument("-e", dest="text", metavar="TEXT", help="run this line of MATLAB, and stop")
    parser.set_defaults(command=prompt_command.prompt, traceback=False, figures=None)
    choices = parser.add_subparsers(metavar="command")
    run = choices.add_parser("run", help="run a .m script as MATLAB would")
    port = choices.add_parser("port", help="write a .m script, and the functions that it calls, as Python")
    check = choices.add_parser("check", help="say which scripts can run and what each lacks, running nothing")
    show = choices.add_parser("show", help="list what a .mat file holds")
    kernel = choices.add_parser("kernel", help="give Jupyter a kernel whose cells are MATLAB")
    for each in (run, port, check):
        each.add_argument("script", help="the .m or .mlx file" if each is run else "the file, or a folder of them")
        each.add_argument("--encoding", metavar="NAME", help="such as gbk or cp1254, if the text comes out garbled")
        each.add_argument("--path", metavar="DIR", action="append", default=[], help="look there too, as addpath does")
    run.add_argument("--release", help="behave as that MATLAB did, such as R13 or R2018b")
    run.add_argument("--figures", metavar="DIR", help="save the figures there as PNG, instead of showing them")
    run.add_argument("--save", metavar="FILE", help="save the variables in a .mat file, even after an error or Ctrl-C")
    run.add_argument("-i", "--interactive", action="store_true", help="stay at the >> prompt afterwards")
    port.add_argument(
        "-o", "--output", metavar="FILE", help="a .py, an .ipynb or a folder; - prints (default: SCRIPT.py)"
    )
    port.add_argument("--no-run", action="store_true", help="work from the text alone, with no trial run")
    port.add_argument("--force", action="store_true", help="overwrite that file if it exists")
    show.add_argument("file", help="the .mat file")
    actions = {run: commands.run, port: port_command.port, check: commands.check, show: commands.show}
    kernel.add_argument("action", choices=["install"])
    place = kernel.add_mutually_exclusive_group()
    place.add_argument("--user", action="store_true", help="for you alone (the default)")
    place.add_argument("--sys-prefix", dest="prefix", action="store_const", const=sys.prefix, help="for this Python")
    place.add_argument("--prefix", metavar="DIR", help="under DIR/share/jupyter")
    actions |= {kernel: commands.kernel} | fit_command.add_commands(choices)
    for each, command in actions.items():
        each.add_argument("--traceback", action="store_true", help="show Python's traceback with an error")
        each.set_defaults(command=command)
    return parser


def _status_of(step: Callable[[], int | None], options: argparse.Namespace) -> int:
    """Take one step, and report how it failed."""
    try:
        return step() or 0
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return _INTERRUPTED
    except (NNToolboxError, OSError) as problem:
        if isinstance(problem.__cause__ or problem, BrokenPipeError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        elif options.traceback:
            traceback.print_exception(problem)
        else:
            print(f"Error: {problem}", file=sys.stderr)
        return 1


def _end_tidily_when_killed(options: argparse.Namespace) -> None:
    """`kill` or a closed terminal must not cost unsaved files. A run takes it as Ctrl-C, which a prompt survives."""
    is_plain_run = options.command is commands.run and not options.interactive
    for number in [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]:
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup has chosen otherwise.
            signal.signal(number, signal.default_int_handler if is_plain_run else lambda sent, _: sys.exit(128 + sent))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.text is not None and options.command is not prompt_command.prompt:
        parser.error("-e runs its text alone, and takes no command")
    options.owns_process = arguments is None
    if options.command in (commands.run, port_command.port, commands.check):
        prompt_command.load_library(options)
    if options.owns_process and options.command in (commands.run, prompt_command.prompt):
        _end_tidily_when_killed(options)
    escape_unprintable()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    with warnings.catch_warnings():
        warnings.showwarning = show_warning
        status = _status_of(lambda: options.command(options), options)
        if options.command not in (commands.run, prompt_command.prompt):
            return status
        # After any message, since showing waits for the windows to close.
        drawing_status = _status_of(lambda: commands.finish_figures(options, status == _INTERRUPTED), options)
    return status or drawing_status
