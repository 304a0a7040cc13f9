"""`port`: a script as a Python file."""

import os
from dataclasses import dataclass

from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.parsing.parser import parse
from nntoolbox.porting.parsing.source import read_source
from nntoolbox.porting.running.scripts import script_path
from nntoolbox.porting.writing.module import translate


@dataclass
class Port:
    python: str
    unknowns: list[str]


def port_script(path: str | os.PathLike[str], encoding: str | None = None) -> Port:
    """The script as Python (`.python`), with the names that are neither variables nor functions (`.unknowns`)."""
    found = script_path(path)
    program = Program(found.parent, encoding)
    translation = translate(parse(read_source(found, encoding)), program)
    translation.compiled(found.name)
    lines = [each.text for each in translation.header + translation.body]
    ending = ["", "from nntoolbox.porting import finish_script", "", "finish_script()", ""]
    return Port("\n".join(lines + ending), list(program.unknowns.values()))
