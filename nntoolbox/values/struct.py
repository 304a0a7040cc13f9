"""MATLAB's struct."""

from collections.abc import ItemsView, Iterator, KeysView, Mapping
from keyword import iskeyword
from typing import Any, Self

from nntoolbox.errors import FieldError, InvalidTypeError, PropertyError, near_miss
from nntoolbox.values.cell import copy_value
from nntoolbox.values.formats import describe, same_value


def field_name(attribute: str) -> str:
    """The field that an attribute stands for: `lambda_` is `lambda`."""
    return attribute[:-1] if attribute.endswith("_") and iskeyword(attribute[:-1]) else attribute


class Struct:
    """Named fields, in order, read and written as attributes or as keys. `vars(s)` is their dict.

    >>> s = Struct(P=1, T=2)
    >>> s.P, s["T"], list(s)
    (1, 2, ['P', 'T'])
    """

    def __init__(self, fields: "Mapping[str, Any] | Struct | None" = None, /, **named: Any) -> None:
        if isinstance(fields, Struct):
            vars(self).update(vars(fields))
        elif isinstance(fields, Mapping) and all(isinstance(name, str) for name in fields):
            vars(self).update(fields)
        elif fields is not None:
            raise InvalidTypeError(f"a Struct takes named fields, as in Struct(P=p, T=t), not {describe(fields)}")
        for name, value in named.items():
            vars(self)[field_name(name)] = value

    def __getattr__(self, name: str) -> Any:
        try:
            return self[field_name(name)]
        except FieldError as error:
            raise PropertyError(str(error)) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[field_name(name)] = value

    def __getitem__(self, name: str) -> Any:
        fields = vars(self)
        if not isinstance(name, str) or name not in fields:
            hint = near_miss(str(name), fields) or f" Its fields are: {', '.join(fields) or 'none'}."
            raise FieldError(f"the struct has no field {name!r}.{hint}")
        return fields[name]

    def __setitem__(self, name: str, value: Any) -> None:
        if not isinstance(name, str):
            raise InvalidTypeError(f"a field's name must be text, not {describe(name)}")
        vars(self)[name] = value

    def __contains__(self, name: object) -> bool:
        return name in vars(self)

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def keys(self) -> KeysView[str]:
        return vars(self).keys()

    def items(self) -> ItemsView[str, Any]:
        return vars(self).items()

    def copy(self) -> Self:
        """MATLAB's assignment: a struct that shares nothing changeable with this one."""
        fields = self.__dict__.copy()
        for name, value in fields.items():
            if type(value) is not float:
                fields[name] = copy_value(value)
        if type(self) is not Struct:
            return type(self)(fields)
        twin = object.__new__(type(self))  # Loops copy whole populations of them.
        object.__setattr__(twin, "__dict__", fields)
        return twin

    def __eq__(self, other: object) -> bool:
        fields = vars(other) if isinstance(other, Struct) else other
        if not isinstance(fields, dict):
            return NotImplemented
        mine = vars(self)
        return mine.keys() == fields.keys() and all(same_value(mine[name], fields[name]) for name in mine)

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(vars(self)),)

    def __repr__(self) -> str:
        width = max(map(len, vars(self)), default=0) + 4
        lines = [f"{name:>{width}}: {describe(value)}" for name, value in vars(self).items()]
        return "\n".join(lines) or "struct with no fields"
