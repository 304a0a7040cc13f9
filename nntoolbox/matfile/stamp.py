"""A saved net's era, and the version of our additions to MATLAB's format: `userdata.nntoolbox`."""

import re
from collections.abc import Sequence
from typing import Any

from nntoolbox.errors import UnsupportedError
from nntoolbox.toolbox.eras import CLASSIC, Era, era_of
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import row_cell

FORMAT = 1
_NAMES = ("inputNames", "outputNames")  # Of the rows, where the net was fitted to a table.
# The first and last release taken to write each version of the object; x.5 is the 'b' release.
_RELEASES = {"5": (2006.0, 2007.5), "6": (2008.0, 2010.0), "7": (2010.5, 2012.0), "8": (2012.5, 2023.5),
             "9": (2024.0, 2024.5)}  # fmt: skip
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_CREATED = re.compile(rf"Created on: \w+ ({'|'.join(_MONTHS)}) .* (\d{{4}})\b")


def stamped(userdata: Any, era: Era, inputs: Sequence[str] = (), outputs: Sequence[str] = ()) -> dict[str, Any]:
    """Userdata that is no struct, or that uses our field's name, moves inside the stamp."""
    stamp: dict[str, Any] = {"format": FORMAT, "era": era.release}
    stamp |= {field: row_cell(names) for field, names in zip(_NAMES, (inputs, outputs)) if names}
    if isinstance(userdata, dict) and "nntoolbox" not in userdata:
        return {**userdata, "nntoolbox": stamp}
    return {"nntoolbox": {**stamp, "userdata": userdata}}


def unstamped(userdata: Any) -> tuple[Any, Era | None]:
    """The user's own data, and the era if we saved the net."""
    stamp = vars(userdata).get("nntoolbox") if isinstance(userdata, Struct) else None
    if not isinstance(stamp, Struct) or "format" not in stamp:
        return userdata, None
    if stamp.format > FORMAT:
        raise UnsupportedError(
            f"the net was saved by a newer nntoolbox, in format {stamp.format:g}, and this one reads up to format "
            f"{FORMAT}; upgrade nntoolbox"
        )
    own = Struct({name: value for name, value in vars(userdata).items() if name != "nntoolbox"})
    return vars(stamp).get("userdata", own), era_of(stamp.era)


def stamped_names(userdata: Any) -> list[tuple[str, ...]]:
    """The names of the input rows, and of the output rows."""
    stamp = vars(userdata).get("nntoolbox") if isinstance(userdata, Struct) else None
    fields = vars(stamp) if isinstance(stamp, Struct) else {}
    return [tuple(map(str, fields.get(field, ()))) for field in _NAMES]


def suggested_era(version: str, header: str) -> Era:
    """The newest release that wrote this version of the object and was out when the file was made."""
    if not version:
        return CLASSIC
    if version not in _RELEASES:
        raise UnsupportedError(f"the network object has version {version!r}, and the known ones are 5 to 9")
    first, last = _RELEASES[version]
    release = last
    if created := _CREATED.search(header):
        # Releases come out in March and September.
        release = min(max(int(created[2]) + (_MONTHS.index(created[1]) - 2) // 6 / 2, first), last)
    return era_of(f"R{int(release)}{'b' if release % 1 else 'a'}")
