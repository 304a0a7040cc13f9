"""What `port` does."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.saving import replacing, require_writable


def _require_free(path: Path, script: Path, options: Namespace) -> None:
    if path.exists() and (path.samefile(script) or path.suffix.lower() in (".m", ".mlx")):
        what = "the script itself" if path.samefile(script) else "a MATLAB file"
        raise InvalidValueError(f"{path} is {what}; give -o another name")
    if path.exists() and not options.force:
        raise InvalidValueError(f"{path} exists; give -o another name, or add --force to overwrite it")


def _write(path: Path, text: str, report: Iterable[str]) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
    print(f"Wrote {path}", *report, sep="\n")


def _warn(problems: Iterable[str]) -> None:
    for each in problems:
        print(f"Warning: {each}", file=sys.stderr)


def _port_folder(folder: Path, options: Namespace) -> None:
    from nntoolbox.porting.ports import port_folders

    output = Path(options.output or folder)
    if (
        options.output == "-"
        or output.is_file()
        or (output.suffix.lower() in (".py", ".ipynb") and not output.is_dir())
    ):
        raise InvalidValueError(f"a folder becomes a module for each file, so -o must be a folder, not {output}")
    ports, problems = port_folders(
        folder.absolute(), output, options.encoding, run=not options.no_run, path=options.path
    )
    for path in ports:
        _require_free(path, folder, options)
    for path, ported in ports.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        _write(path, ported.python, ported.report)
    _warn(problems)
    if not ports:
        raise InvalidValueError(f"{folder} has no .m file that can be ported")


def port(options: Namespace) -> None:
    from nntoolbox.porting.ports import module_name, port_script
    from nntoolbox.porting.running.scripts import script_path

    if Path(options.script).is_dir() and not Path(f"{options.script}.m").is_file():
        _port_folder(Path(options.script), options)
        return
    script = script_path(options.script)
    if options.output == "-":
        ported = port_script(script, options.encoding, folders=options.path, run=not options.no_run)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # What Python reads, should this be redirected to a file.
        print(ported.python, end="")
        print(*ported.report, sep="\n", file=sys.stderr)
    else:
        stem = module_name(script.stem) if script.stem.isidentifier() else script.stem
        path = Path(options.output or script.with_name(f"{stem}.py"))
        _require_free(path, script, options)
        require_writable(path)
        ported = port_script(script, options.encoding, folders=options.path, run=not options.no_run, output=path)
        _write(path, ported.python, ported.report)
    _warn(ported.unknowns)
