"""What every fitted model shares: properties that scripts read, a display, and a form that `save` can keep."""

from typing import Any, ClassVar, Self

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.observations import Observations
from nntoolbox.matlab.numeric_arguments import as_vector
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import row_cell

_TYPES = {"b": bool, "i": np.intp, "f": float}


def _packed(value: Any) -> Any:
    """A .mat file has no vectors, lists or None, so each part says what it was."""
    if isinstance(value, np.ndarray) and (kind := value.dtype.kind) in _TYPES and (kind != "i" or value.itemsize == 8):
        return Struct(kind=kind, numbers=value.reshape(-1, 1).astype(float), size=np.array([value.shape], float))
    if isinstance(value, Observations):
        return Struct(kind="observations", parts=_packed(vars(value)))
    if isinstance(value, dict):
        return Struct(kind="fields", parts=Struct({name: _packed(each) for name, each in value.items()}))
    if isinstance(value, list):
        return Struct(kind="list", parts=row_cell(map(_packed, value)))
    return Struct(kind="none") if value is None else Struct(kind="value", parts=Cell([value]))


def _unpacked(stored: Any) -> Any:
    match stored["kind"]:
        case "b" | "i" | "f" as kind:
            return as_vector(stored["numbers"]).astype(_TYPES[kind]).reshape(as_vector(stored["size"]).astype(int))
        case "observations":
            return Observations(**_unpacked(stored["parts"]))
        case "fields":
            return {name: _unpacked(each) for name, each in stored["parts"].items()}
        case "list":
            return [_unpacked(each) for each in stored["parts"]]
        case "value":
            return stored["parts"][1]
        case "none":
            return None
    raise InvalidValueError("the saved model is damaged")


class StoredModel(Value):
    """Its attributes are its whole state, so their names are part of the file format. It never changes.

    A script sees the capitalised properties that the class defines, and the methods in `methods`.
    """

    methods: ClassVar[tuple[str, ...]] = ()
    shown: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        methods = {name for kind in cls.__mro__ for name in vars(kind).get("methods", ())}
        cls.matlab_properties = (*[name for name in dir(cls) if name[0].isupper()], *sorted(methods))

    def changed(self, **attributes: Any) -> Self:
        made = type(self).__new__(type(self))
        vars(made).update(vars(self), **attributes)
        return made

    def __repr__(self) -> str:
        names = [name for kind in type(self).__mro__[::-1] for name in vars(kind).get("shown", ())]
        lines = [f"{name:>25}: {describe(getattr(self, name))}" for name in names]
        return "\n".join([f"  {self.matlab_class}", *lines])

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {name: _packed(each) for name, each in vars(self).items()}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        made = cls.__new__(cls)
        if any(hasattr(cls, name) for name in fields):
            raise InvalidValueError("the saved model is damaged")
        vars(made).update({name: _unpacked(each) for name, each in fields.items()})
        return made
