"""Data with names: a table or a DataFrame, whose variables a net remembers and then finds by name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, near_miss
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.values.arrays import Array, as_array, is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.protocol import Value

Names = tuple[str, ...]


class Labelled(NamedTuple):
    """Data with a sample in each column, and the names of its rows if it had any."""

    data: Any
    names: Names = ()


class _Variables(NamedTuple):
    """One reading of a table. Each variable is fetched only if it is needed, since the others may hold anything."""

    names: Names
    fetch: Callable[[int], Any]

    def stacked(self, names: Names, what: str) -> Array:
        if missing := [name for name in names if name not in self.names]:
            hint = near_miss(missing[0], set(self.names) - set(names))
            raise InvalidValueError(
                f"{what} has no variable {', '.join(map(repr, missing))}.{hint} The net needs: {', '.join(names)}."
            )
        places = {name: at for at, name in enumerate(self.names)}
        if len(places) < len(self.names) and (twice := [name for name in names if self.names.count(name) > 1]):
            raise InvalidValueError(f"{what} has several variables named {twice[0]!r}; rename or remove one")
        return np.array([_numbers(self.fetch(places[name]), name, what) for name in names], ndmin=2)


def has_labels(value: Any) -> bool:
    """Whether it is a table, or pandas' DataFrame or Series."""
    return type(value) is not np.ndarray and (_is_table(value) or hasattr(type(value), "iloc"))


def names_of(ports: Sequence[Port]) -> Names:
    """The name of each row of some inputs or outputs. There are none unless all have one."""
    return tuple(name for port in ports for name in port.names) if all(port.names for port in ports) else ()


def with_row_names(structure: Structure, inputs: Names, targets: Names) -> Structure:
    outputs = dict(zip(structure.output_layers, _renamed(structure.output_ports, targets)))
    return replace(structure, inputs=_renamed(structure.inputs, inputs), outputs=outputs)


def matched(value: Any, ports: Sequence[Port], what: str) -> Any:
    """Data for some inputs or outputs, with its rows in their order."""
    return _labelled(value, ports, what, None).data if has_labels(value) else value


def labelled_pair(X: Any, T: Any, structure: Structure | None = None) -> tuple[Labelled, Labelled]:
    """Inputs and targets that go together. Without a structure, all their variables are taken."""
    inputs, outputs = (structure.inputs, structure.output_ports) if structure else ((), ())
    x = _labelled(X, inputs, "X", T)
    t = _labelled(T, outputs, "T", X if x.data is X else x.data)
    if x.names and not (t.names or is_empty(T) or isinstance(T, Cell | str)):
        targets, samples = as_array(t.data, "T"), np.shape(x.data)[-1]
        if targets.ndim == 2 and len(targets) == samples != targets.shape[1]:  # As the table has them, but unnamed.
            return x, Labelled(targets.T)
    return x, t


def _renamed(ports: Sequence[Port], names: Names) -> tuple[Port, ...]:
    sizes = [len(names)] if len(ports) == 1 and not ports[0].size else [port.size for port in ports]
    if not names or sum(sizes) != len(names):
        return tuple(ports)
    spans = pairwise(accumulate(sizes, initial=0))
    return tuple(port._replace(names=names[start:stop]) for port, (start, stop) in zip(ports, spans))


def _is_table(value: Any) -> bool:
    return isinstance(value, Value) and value.matlab_class in ("table", "timetable")


def _labelled(value: Any, ports: Sequence[Port], what: str, partner: Any) -> Labelled:
    if not has_labels(value):
        return Labelled(value)
    known = names_of(ports)
    if _is_table(value):
        variables: _Variables | None = _table_variables(value)
    elif value.ndim == 1:
        return _labelled_series(value, known, what)
    else:
        variables = _frame_variables(value, known, sum(port.size for port in ports), what, partner)
    if variables is None:
        return Labelled(as_array(value, what))
    names = known or variables.names
    return Labelled(variables.stacked(names, what), names)


def _table_variables(table: Any) -> _Variables:
    """A variable of several columns gives x_1, x_2 ..."""
    columns: list[tuple[str, Any]] = []
    for name, variable in zip(table.names, table.variables):
        if isinstance(variable, np.ndarray) and variable.dtype.kind != "U" and variable.shape[1] > 1:
            columns += [(f"{name}_{number}", column) for number, column in enumerate(variable.T, 1)]
        else:
            columns.append((name, variable))
    return _Variables(tuple(name for name, _ in columns), lambda at: columns[at][1])


def _texts(labels: Any) -> Names:
    """The labels of an axis, unless they only number or date it."""
    if labels.dtype.kind != "O" or not any(isinstance(each, str) for each in labels):
        return ()
    return tuple(map(str, labels))


def _labelled_series(series: Any, known: Names, what: str) -> Labelled:
    """One sample, as `frame.iloc[0]` is, or else one variable."""
    if set(known) & set(labels := _texts(series.index)):
        return Labelled(_Variables(labels, partial(_item, series)).stacked(known, what).ravel(), known)
    names = (series.name,) if isinstance(series.name, str) else ()
    return Labelled(_numbers(series, str(series.name), what) if names else as_array(series, what), known or names)


def _item(labelled: Any, place: Any) -> Any:
    return labelled.iloc[place]


def _frame_variables(frame: Any, known: Names, rows: int, what: str, partner: Any) -> _Variables | None:
    """A DataFrame's variables are its named columns or, as in `frame.T`, its named rows. None if neither has names."""
    across = _Variables(_texts(frame.columns), lambda at: frame.iloc[:, at])
    down = _Variables(_texts(frame.index), partial(_item, frame))
    if known and (set(known) & set(across.names) or set(known) & set(down.names)):
        return max(across, down, key=lambda each: len(set(known) & set(each.names)))
    if across.names and _has_samples_in_rows(frame.shape, rows, partner):
        return across
    if across.names and not down.names:
        if known:
            return across  # It lacks the net's variables, which is then the error.
        advise(f"the columns of {what} have names, but by its size they are samples; if they are not, pass {what}.T")
    return down if down.names and (known or len(set(down.names)) == len(down.names)) else None


def _has_samples_in_rows(shape: tuple[int, int], rows: int, partner: Any) -> bool:
    """The net's size decides, or else the data that goes with it. Failing both, the longer side holds the samples."""
    if rows and (shape[0] == rows) != (shape[1] == rows):
        return shape[1] == rows
    if not (is_empty(partner) or isinstance(partner, Cell | str)):
        other = partner.shape if has_labels(partner) else as_array(partner, "the data").shape
        fits_columns = other[-1:] == shape[1:]
        if (shape[0] in other) != fits_columns:
            return not fits_columns
    return shape[0] > shape[1]


def _numbers(column: Any, name: str, what: str) -> Array:
    if has_labels(column) and column.dtype.kind in "biuf":
        return np.asarray(column.to_numpy(float, na_value=np.nan))  # pandas' own NA too.
    try:
        if not isinstance(column, Value):
            return as_array(column, what).ravel()
    except InvalidTypeError:
        pass
    raise InvalidTypeError(
        f"the variable {name!r} of {what} does not hold numbers; leave it out, or code it as 0 and 1 with dummyvar"
    )
