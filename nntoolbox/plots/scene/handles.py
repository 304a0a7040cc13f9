"""The handle: a number that stands for a graphics object, and carries its properties."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidValueError, NNToolboxError, PropertyError, near_miss
from nntoolbox.plots.figures import screen
from nntoolbox.plots.scene.properties import EMPTY, checked, default_value, defaults, full_name, holds_data, is_unseen
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import Array

_FRACTION = 2.0**-13 + 2.0**-27  # So that no handle but a figure's is a number that data would hold.


class Handle(float):
    """A graphics object. Its properties are its capitalised attributes, as in `h.LineWidth = 2`.

    It is a float, as MATLAB's handles long were, so that arrays can hold handles.
    """

    kind: str
    values: dict[str, Any]  # Only the properties that were set.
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
        vars(self).update(artists=[], is_stale=True, is_alive=True)
        mine.handles.setdefault(float(self), self)  # An unpickled copy leaves the number to the original.
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.kind, None, float(self)

    def __getattr__(self, name: str) -> Any:
        if not name[0].isupper() or name == "T":
            raise PropertyError(f"a graphics object has no attribute {name!r}; its properties are capitalised")
        if full_name(self.kind, name) or name.lower() in self.values:
            return self.get(name)
        self._cannot_draw(name)
        return self.parts.setdefault(name, Handle("control"))  # So that h.A.B = v goes on.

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

    def get(self, name: str) -> Any:
        if known := full_name(self.kind, name):
            found = self.read(known)
            return EMPTY if found is None else found
        if name.lower() not in self.values:
            self._cannot_draw(name)
        return self.values.get(name.lower(), EMPTY)

    def read(self, name: str) -> Any:
        if name in ("Title", "Label") and defaults(self.kind)[name] is None:
            return self.label(name)
        if name == "Children":
            return column(reversed(self.children))
        return self.kind if name == "Type" else self.parent if name == "Parent" else self.value(name)

    def label(self, name: str) -> "Handle":
        if name not in self.parts:
            self.parts[name] = Handle("text", self)
        part: Handle = self.parts[name]
        return part

    def set(self, name: str, value: Any) -> None:
        """A value that only spoils the looks is left out, with a warning."""
        known = full_name(self.kind, name)
        if known is None:
            self._cannot_draw(name)
            self.values[name.lower()] = value
        elif known not in ("Type", "Parent", "Children") and not (isinstance(value, Handle) and known != "UserData"):
            try:
                self.write(known, checked(self.kind, known, value))
            except NNToolboxError as error:
                if holds_data(known):
                    raise
                advise(f"the {self.kind}'s {known} is left as it was: {error}")
            self.touch()

    def write(self, name: str, value: Any) -> None:
        self.values[name] = value

    def update(self, properties: Mapping[str, Any]) -> Self:
        for name, value in properties.items():
            self.set(name, value)
        return self

    def _cannot_draw(self, name: str) -> None:
        if not is_unseen(self.kind, name):
            hint = near_miss(name, defaults(self.kind))
            advise(f"the {self.kind} property {name!r} is not drawn, so it has no effect.{hint}")

    def touch(self) -> None:
        """Mark it to be painted again."""
        self.is_stale = True
        if self.parent is not None:
            self.parent.touch()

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


class Ruler(Handle):
    """`ax.XAxis`, whose properties are those of its axes under other names."""

    letter: str

    def _name(self, name: str) -> str:
        if name.startswith("Font") or name == "LineWidth":
            return name
        return self.letter + {"Limits": "Lim", "TickValues": "Tick", "TickLabels": "TickLabel"}.get(name, name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.parent, self._name(name)) if name[0].isupper() else super().__getattr__(name)

    def get(self, name: str) -> Any:
        return self.parent.get(self._name(name))

    def set(self, name: str, value: Any) -> None:
        self.parent.set(self._name(name), value)


def column(handles: Iterable[Handle]) -> Any:
    """One handle, or several as a column of their numbers."""
    found = list(handles)
    return found[0] if len(found) == 1 else np.array(found, float).reshape(len(found), min(len(found), 1))


def deleted_error(value: Any) -> InvalidValueError:
    return InvalidValueError(f"{value} is not the handle of a graphics object, or its object was deleted or replaced")
