"""Looking for what is not where a script says: under the script's folder, and within its git repository."""

import contextlib
import filecmp
import os
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from nntoolbox.runtime.advice import Warnings, advise
from nntoolbox.runtime.state import current_runtime

MOST_ENTRIES = 100_000
STAND_INS = "other_computer"  # The folder, beside the script, for what is written at another computer's paths.
_SKIPPED = {STAND_INS, "__MACOSX", "__pycache__", "node_modules", "site-packages"}
_HOMES = {"users", "home", "documents and settings"}
_MOST_LISTED = 8

Listing = dict[str, list[str]]  # Paths, by their names in lower case. A folder's name ends with a slash.


def _listing(top: Path) -> Listing:
    """Level by level, so that the limit cuts off what lies deepest. Links to folders are not followed."""
    found: Listing = {f"{top.name.casefold()}/": [str(top)]}
    waiting, count = deque([str(top)]), 0
    while waiting:
        with contextlib.suppress(OSError), os.scandir(waiting.popleft()) as entries:
            for entry in entries:
                if (count := count + 1) > MOST_ENTRIES:
                    return found
                if entry.name.startswith(".") or entry.name in _SKIPPED:
                    continue
                is_folder = entry.is_dir(follow_symlinks=False)
                found.setdefault(entry.name.casefold() + ("/" if is_folder else ""), []).append(entry.path)
                if is_folder:
                    waiting.append(entry.path)
    return found


def _shared_length(first: Iterable[str], second: Iterable[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0].casefold() == pair[1].casefold(), zip(first, second))))


def _are_alike(first: Path, second: Path) -> bool:
    with contextlib.suppress(OSError):
        return filecmp.cmp(first, second, shallow=False)
    return False


def is_unreachable(path: Path) -> bool:
    """Whether it is on a drive, or in a user's home folder, that this computer does not have."""
    if (drive := PureWindowsPath(path).drive) and not os.path.isdir(drive.replace("\\", "/") + "/"):
        return True
    return (
        bool(path.root)
        and len(path.parts) > 2
        and path.parts[1].casefold() in _HOMES
        and not Path(*path.parts[:3]).is_dir()
    )


@dataclass
class Nearby:
    """The surroundings of one script. Each folder is listed once, and only when something is missing."""

    home: Path
    is_quiet: bool = False
    listings: dict[Path, Listing] = field(default_factory=dict)
    written: dict[str, Path] = field(default_factory=dict)  # This run's stand-ins, by their names in lower case.
    _said: set[object] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.home = Path(os.path.abspath(self.home))

    @cached_property
    def top(self) -> Path:
        """The root of the repository. One that holds a user's whole home folder is no project."""
        root = next((each for each in (self.home, *self.home.parents) if os.path.exists(each / ".git")), self.home)
        return self.home if root in (Path(os.path.expanduser("~")), root.parent) else root

    def named(self, name: str) -> list[Path]:
        """Everything of that name, the nearest first."""
        for folder in {self.home, self.top} - self.listings.keys():
            self.listings[folder] = _listing(folder)
        paths = {Path(path) for each in (self.home, self.top) for path in self.listings[each].get(name.casefold(), ())}
        return sorted(paths, key=lambda each: (-_shared_length(each.parts, self.home.parts), len(each.parts), each))

    def likeliest(self, paths: Sequence[Path], given: Path = Path()) -> list[Path]:
        """Those whose folders end most as `given`'s do, then those under the script's. Copies count once."""

        def merit(path: Path) -> tuple[int, bool, bool]:
            ending = _shared_length(path.parent.parts[::-1], given.parent.parts[::-1])
            return ending, self.home in (path, path.parent), path.is_relative_to(self.home)

        best = max(map(merit, paths), default=None)
        return distinct([each for each in paths if merit(each) == best])

    def files(self, given: Path, endings: Sequence[str]) -> list[Path]:
        for name in [given.name + ending for ending in endings]:
            if name.casefold() in self.written:
                return [self.written[name.casefold()]]
            if paths := [each for each in self.named(name) if os.path.isfile(each)]:
                return self.likeliest(paths, given)
        return []

    def folders(self, given: Path) -> list[Path]:
        return self.likeliest(self.named(f"{given.name}/"), given)

    def is_foreign(self, path: Path) -> bool:
        """Whether it is an absolute path of some other computer, going by its not being here."""
        from tempfile import gettempdir

        if not path.root:
            return is_unreachable(path)
        return not os.path.exists(path) and not any(map(path.is_relative_to, (self.top, Path(gettempdir()))))

    def stand_in(self, foreign: Path) -> Path:
        parts = str(foreign).replace("\\", "/").replace(":", "/").split("/")
        return self.home.joinpath(STAND_INS, *[each for each in parts if each.strip(". ")])

    def shown(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.home)).as_posix()

    def choices(self, paths: Sequence[Path]) -> str:
        more = f" and {len(paths) - _MOST_LISTED} more" if len(paths) > _MOST_LISTED else ""
        listed = ", ".join(map(self.shown, paths[:_MOST_LISTED]))
        return f" Several have that name: {listed}{more}. Name the right one's folder with --path or addpath."

    def say(self, message: str, topic: object = None) -> None:
        """Once for each topic, and even after `warning off`: the user must know which file gave the numbers."""
        if not self.is_quiet and (topic or message) not in self._said:
            self._said.add(topic or message)
            state = current_runtime().part(Warnings)
            before, state.switched_off = state.switched_off, set()
            try:
                advise(message)
            finally:
                state.switched_off = before

    def use(self, given: Path, found: Path) -> Path:
        """A loop over a folder's files is told of once."""
        topic = (given.parent, found.parent) if given.parent.name else None
        self.say(f"{given} is not where the script says; using {self.shown(found)}", topic)
        return found

    def use_function(self, name: str, found: Path) -> None:
        self.say(f"{name} is not on the path; using {self.shown(found)}")


def distinct(paths: Sequence[Path]) -> list[Path]:
    kept: list[Path] = []
    for path in paths:
        if len(kept) > _MOST_LISTED or not any(_are_alike(path, each) for each in kept):
            kept.append(path)
    return kept


class Search:
    """A run's `Nearby`."""

    nearby: Nearby | None = None


def current_nearby() -> Nearby | None:
    """None for calls from Python that is no port: those mean the very file that they name."""
    runtime = current_runtime()
    search = runtime.part(Search)
    if search.nearby is None and runtime.speaks_matlab:
        search.nearby = Nearby(runtime.folder)
    return search.nearby
