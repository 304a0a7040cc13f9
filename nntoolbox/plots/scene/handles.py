"""The handle: a number that stands for a graphics object, and carries its properties."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidValueError, NNToolboxError, PropertyError, near_miss
from nntoolbox.plots.figures import screen
from nntoolbox.plots.scene.properties import checked, default_value, defaults, holds_data, property_name, unit_inches
from nntoolbox.plots.scene.property_tables import EMPTY, READ_ONLY, UNDRAWN_PARTS, UNSEEN
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.numbered import numbered_object
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import Array, as_matrix
from nntoolbox.values.cell import copy_value
from nntoolbox.values.model import simplify
from nntoolbox.values.options import full_name

_FRACTION = 2.0**-13 + 2.0**-27  # So that no handle but a figure's is a number that data would hold.
_IN_UNITS = ("Position", "OuterPosition", "ScreenSize", "MonitorPositions")
_ALONG_AN_AXIS = {axis + name for axis in "XYZ" for name in ("Data", "Lim", "Tick", "EndPoints")}


class Handle(float):
    """A graphics object. Its properties are its capitalised attributes, as in `h.LineWidth = 2`.

    It is a float, as MATLAB's handles long were, so that arrays can hold handles. `get` and `set` are for users' names
    and values; `read` and `write`, which each kind overrides, take full names and checked values.
    """

    kind: str
    values: dict[str, Any]  # Only the properties that were set.
    undrawn: dict[str, Any]  # Those that were set and do not show, by their names in lower case.
    parent: Any
    children: list[Any]
    parts: dict[str, Any]  # What belongs to it without being a child, such as a title.
    artists: list[Any]
    is_stale: bool
    is_alive: bool

    def __new__(cls, kind: str, parent: Any = None, number: float | None = None) -> Self:
        mine = screen()
        self = super().__new__(cls, next(mine.serials) + _FRACTION if number is None else number)
        vars(self).update(kind=kind, values=dict(mine.defaults.get(kind, ())), parent=parent, children=[], parts={})
        vars(self).update(undrawn={}, artists=[], is_stale=True, is_alive=True)
        mine.handles.setdefault(float(self), self)  # An unpickled copy leaves the number to the original.
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.kind, None, float(self)

    def __getattr__(self, name: str) -> Any:
        if not name[0].isupper() or name == "T":
            raise PropertyError(f"a graphics object has no attribute {name!r}; its properties are capitalised")
        return self.get(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0].isupper():
            self.set(name, value)
        else:
            super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"{self.kind.capitalize()} ({float(self):.4f})" if self.is_alive else f"handle to a deleted {self.kind}"

    @property
    def matlab_class(self) -> str:
        return f"matlab.{'ui' if self.kind == 'figure' else 'graphics'}.{self.kind.capitalize()}"

    def exists(self) -> bool:
        return self.is_alive and (self.parent is None or self.parent.exists())

    def value(self, name: str) -> Any:
        """What is stored under a property's full name, or its default."""
        return self.values[name] if name in self.values else default_value(self.kind, name)

    def vector(self, name: str) -> Array:
        return np.ravel(self.value(name), order="F")

    def is_on(self, name: str) -> bool:
        return bool(self.value(name) == "on")

    def scale(self, axis: str) -> Any:
        """How dates or categories lie along 'X', 'Y' or 'Z' of its axes; None for plain numbers."""
        return None if self.parent is None else self.parent.scale(axis)

    def whole_inches(self) -> Any:
        """The size of what its 'normalized' positions are shares of."""
        return np.ones(2) if self.parent is None else self.parent.inner_inches()

    def inner_inches(self) -> Any:
        return self.whole_inches()

    def get(self, name: str) -> Any:
        known = property_name(self.kind, name)
        found = self.read(known) if known else self._get_undrawn(name)
        if known in _ALONG_AN_AXIS and isinstance(found, np.ndarray) and (scale := self.scale(known[0])):
            return scale.values_at(found)
        if found is None or isinstance(found, np.ndarray):
            return simplify((EMPTY if found is None else found).copy())
        return found if isinstance(found, Handle) else copy_value(found)

    def _get_undrawn(self, name: str) -> Any:
        if name in UNDRAWN_PARTS:
            return self.part(name, "part")
        unseen = full_name(name, UNSEEN)
        if unseen or name.lower() in self.undrawn:
            return self.undrawn.get((unseen or name).lower(), UNSEEN.get(unseen or name))
        hint = near_miss(name, defaults(self.kind))
        raise PropertyError(f"the {self.kind} has no property {name!r} that can be read here.{hint}")

    def read(self, name: str) -> Any:
        if name in ("Title", "Subtitle", "Label", "XLabel", "YLabel", "ZLabel") and defaults(self.kind)[name] is None:
            return self.label(name)
        if name in ("Annotation", "LegendInformation"):
            return self if self.kind == "legendentry" else self.part(name, "legendentry")
        if name == "Children":
            return column(each for each in self.members() if each.is_on("HandleVisibility"))
        return self.kind if name == "Type" else self.parent if name == "Parent" else self.value(name)

    def members(self) -> list[Any]:
        """Its children, the newest first."""
        return self.children[::-1]

    def part(self, name: str, kind: str, maker: Any = None) -> Any:
        if name not in self.parts:
            self.parts[name] = (maker or Handle)(kind, self)
            self.parts[name].role = name
        return self.parts[name]

    def label(self, name: str) -> Any:
        return self.part(name, "text")

    def set(self, name: str, value: Any) -> None:
        """A value that only spoils the looks is left out, with a warning."""
        known = property_name(self.kind, name)
        if known is None:
            self._set_undrawn(name, value)
        elif isinstance(value, Handle) and known != "UserData" and value is self.read(known):
            pass  # The last step of `ax.Title.String = s` puts the title back.
        elif known in READ_ONLY:
            if not np.array_equal(np.ravel(value), np.ravel(self.read(known))):
                raise PropertyError(f"the {self.kind}'s {known} can be read, but not set")
        else:
            if known in _ALONG_AN_AXIS and isinstance(value, ArrayValue) and (scale := self.scale(known[0])):
                value = scale.places_of(value)
            try:
                self.write(known, checked(self.kind, known, value))
            except NNToolboxError as error:
                if holds_data(known):
                    raise
                advise(f"the {self.kind}'s {known} is left as it was: {error}")
            self.touch()

    def _set_undrawn(self, name: str, value: Any) -> None:
        if name in UNDRAWN_PARTS and value is self.parts.get(name):
            return
        unseen = full_name(name, UNSEEN)
        is_harmless = unseen or self.kind in ("control", "root") or vars(self).get("role") == "Toolbar"
        if not (is_harmless or (name.lower(), str(value)) in (("fontunits", "points"), ("cdatamapping", "scaled"))):
            hint = near_miss(name, defaults(self.kind))
            advise(
                f"the {vars(self).get('role', self.kind)} property {name!r} is not drawn, so it has no effect.{hint}"
            )
        self.undrawn[(unseen or name).lower()] = copy_value(value)

    def write(self, name: str, value: Any) -> None:
        if name == "Parent":
            self._move_to(value if isinstance(value, Handle) else numbered_object(as_matrix(value, name).item()))
        elif name == "Children":
            self._restack(as_matrix(value, name).ravel().tolist())
        elif name in ("Title", "Subtitle", "Label", "XLabel", "YLabel", "ZLabel") and defaults(self.kind)[name] is None:
            self._relabel(name, value)
        else:
            if name == "Units" and self.kind != "text":
                ratio = self.unit_inches() / unit_inches(value, self.whole_inches())
                measured = [each for each in _IN_UNITS if each in self.values or each in self.measured_by_default()]
                self.values |= {each: self.value(each) * ratio for each in measured}
            self.values[name] = value

    def measured_by_default(self) -> tuple[str, ...]:
        """The positions whose defaults must follow a change of Units."""
        return ("Position",) if self.kind in ("axes", "annotation") else ()

    def unit_inches(self) -> Array:
        return unit_inches(self.value("Units"), self.whole_inches())

    def _move_to(self, parent: Any) -> None:
        if self.parent is None or parent is self.parent:
            return
        if parent is None or parent.kind != self.parent.kind or self not in self.parent.children:
            raise InvalidValueError("only a plot can be moved, and only to other axes; see copyobj")
        self.erase()
        self.parent.children.remove(self)
        self.parent.touch()
        self.parent = parent
        parent.children.append(self)

    def _restack(self, newest_first: list[float]) -> None:
        if sorted(newest_first) != sorted(each for each in self.children if each.is_on("HandleVisibility")):
            raise InvalidValueError("it can only be the same plots in another order")
        self.children.sort(key=lambda each: -newest_first.index(each) if each in newest_first else -len(newest_first))

    def _relabel(self, name: str, value: Any) -> None:
        """The old form, set(gca, 'XLabel', text('String', s))."""
        if not (isinstance(value, Handle) and value.kind == "text"):
            raise InvalidValueError(f"it is a text object; set its String, or call {name.lower()}(...)")
        self.label(name).values |= {key: each for key, each in value.values.items() if key != "Position"}
        value.delete()

    def update(self, properties: Mapping[str, Any]) -> Self:
        for name, value in properties.items():
            self.set(name, value)
        return self

    def touch(self) -> None:
        """Mark it to be painted again."""
        self.is_stale = True
        if self.parent is not None:
            self.parent.touch()

    def paint(self) -> None:
        """Bring its matplotlib figure up to date."""
        if self.parent is not None:
            self.parent.paint()

    def erase(self) -> None:
        for artist in self.artists:
            if artist.figure is not None:  # Else matplotlib's own `clear` took it.
                artist.remove()
        self.artists = []

    def empty(self) -> None:
        children, parts = self.children, self.parts
        self.children, self.parts = [], {}
        for each in (*children, *parts.values()):
            each.parent = None
            each.delete()

    def delete(self) -> None:
        self.is_alive = False
        self.erase()
        self.empty()
        if (parent := self.parent) is not None:
            if self in parent.children:
                parent.children.remove(self)
            parent.parts = {name: part for name, part in parent.parts.items() if part is not self}
            parent.touch()


def column(handles: Iterable[Handle]) -> Any:
    """One handle, or several as a column of their numbers."""
    found = list(handles)
    return found[0] if len(found) == 1 else np.array(found, float).reshape(len(found), min(len(found), 1))
