"""`delete`, which serves both files and graphics objects."""

import os
from typing import Any

from nntoolbox.matlab.files.folders import delete_files
from nntoolbox.matlab.graphics.get_set import delete_handles
from nntoolbox.values.builtin import builtin
from nntoolbox.values.texts import all_texts, as_cell, is_char

__all__ = ["delete"]


@builtin(effects=["writes", "figures"])
def delete(*things: Any) -> None:
    """delete(file1, ...), delete('*.tmp'), delete(handles): remove files, or graphics objects."""
    for thing in things:
        if isinstance(thing, os.PathLike):
            delete_files(thing)
        elif is_char(thing) or as_cell(thing) is not None:
            for name in all_texts(thing, "the file names"):
                delete_files(name)
        else:
            delete_handles(thing)
