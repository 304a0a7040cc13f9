"""Sets of elements or of rows, of any class. Each member becomes a code, and the codes are compared."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.arrays.as_numbers import HOLDS_ELEMENTS, Ranks
from nntoolbox.matlab.arrays.sorting import sort_keys, variable_keys
from nntoolbox.matlab.language.elementwise import is_double_matrix
from nntoolbox.matlab.numeric_arguments import REALS, column, rebuilt, result_class, shaped_as
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import converted
from nntoolbox.values.model import AnyArray, as_2d, as_numeric
from nntoolbox.values.options import split_flags
from nntoolbox.values.table import Table
from nntoolbox.values.timetable import Timetable

__all__ = ["intersect", "ismember", "setdiff", "setxor", "union", "unique"]


def member_codes(members: AnyArray) -> AnyArray:
    """For each row, its rank among the distinct rows. No NaN equals another."""
    keys = sort_keys(members)
    order = np.lexsort(keys.T[::-1]) if keys.shape[1] else np.arange(len(keys))
    ordered = keys[order]
    codes = np.zeros(len(keys), np.intp)
    codes[order[1:]] = (ordered[1:] != ordered[:-1]).any(1).cumsum()
    return codes


def _table_rows(tables: Sequence[Any]) -> tuple[Table, list[AnyArray]]:
    """The tables one above the other, and the rows of each as numbers."""
    if not all(isinstance(each, Table) for each in tables):
        raise InvalidTypeError("the rows of a table can be compared only with those of another table")
    joined = tables[0].matlab_concatenate(0, tables) if len(tables) > 1 else tables[0]
    times = [joined.row_times] if isinstance(joined, Timetable) else []
    keys = np.hstack([variable_keys(each) for each in [*times, *joined.variables]])
    return joined, np.split(keys, [tables[0].shape[0]])[: len(tables)]


class _Members:
    """The members of one or two sets, one a row, with those of the first set first."""

    def __init__(self, sets: Sequence[Any], options: Sequence[Any], *more_flags: str) -> None:
        others, self.flags = split_flags(options, ("rows", "stable", "sorted", *more_flags))
        if others:
            raise InvalidTypeError("a set function's options are text, such as 'rows' or 'stable'")
        self.table, self.ranks = None, None
        if any(isinstance(each, Table) for each in sets):
            self.table, sets = _table_rows(sets)
            self.flags.append("rows")
        elif any(isinstance(each, HOLDS_ELEMENTS) for each in sets):
            self.ranks = Ranks(*sets)
            sets = self.ranks.numbers
        self.is_text = any(isinstance(each, Cell) for each in sets)
        self.arrays = [as_2d(Cell([each]) if self.is_text and isinstance(each, str) else each) for each in sets]
        self.by_rows = "rows" in self.flags and not self.is_text
        parts = [each if self.by_rows else each.reshape(-1, 1, order="F") for each in self.arrays]
        self.first_count = len(parts[0])
        self.values = self._joined([each for each in parts if len(each)] or parts[:1])
        self.codes = member_codes(self.values)
        self.in_first = np.arange(len(self.codes)) < self.first_count

    @staticmethod
    def _joined(parts: list[AnyArray]) -> AnyArray:
        if len({each.shape[1] for each in parts}) > 1:
            raise ShapeError("sets of rows must have the same number of columns")
        if len({each.dtype for each in parts}) == 1:
            return np.concatenate(parts)
        return np.concatenate([as_numeric(each) for each in parts])

    def is_among(self, these: AnyArray) -> AnyArray:
        """Which members equal one that the mask `these` picks."""
        present = np.zeros(len(self.codes), bool)
        present[self.codes[these]] = True
        return np.asarray(present[self.codes])

    def distinct(self, these: AnyArray) -> AnyArray:
        """Where each distinct member that the mask picks is first met, in the order that was asked for."""
        positions = np.flatnonzero(these)[:: -1 if "last" in self.flags else 1]
        positions = positions[np.unique(self.codes[positions], return_index=True)[1]]
        return np.sort(positions) if "stable" in self.flags else positions

    def places_in_second(self) -> AnyArray:
        """For each member, its first index in the second set, or 0."""
        second = self.codes[self.first_count :]
        places = np.zeros(len(self.codes))
        places[second[::-1]] = np.arange(len(second), 0, -1)
        return np.asarray(places[self.codes])

    def result(self, positions: AnyArray, deciding: int = 2) -> Any:
        """Those members: a row if the first `deciding` sets are rows, and else a column."""
        if self.table is not None:
            return self.table.matlab_index(positions + 1.0, ":")
        values = self.values[positions]
        if (
            not self.is_text
            and all(each.dtype != values.dtype for each in self.arrays[:1])
            and values.dtype.kind == "f"
        ):
            values = converted(values, result_class(*self.arrays))
        shapes = [each.shape for each in self.arrays[:deciding]]
        if set(shapes) == {(0, 0)}:
            values = values.reshape(0, 0 if len(self.arrays) > 1 or self.by_rows else 1)
        elif not self.by_rows and all(len(shape) == 2 and shape[0] == 1 for shape in shapes):
            values = values.T
        return rebuilt(values, Cell()) if self.ranks is None else self.ranks.restored(values)

    def with_indices(self, positions: AnyArray) -> Outputs:
        first = positions < self.first_count
        return (
            self.result(positions),
            column(positions[first] + 1.0),
            column(positions[~first] + 1.0 - self.first_count),
        )


@builtin(outputs="several", size_varies=True)
def unique(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[C, ia, ic] = unique(A), unique(A, 'rows' | 'stable' | 'last'): C is A(ia), and A is C(ic)."""
    if nargout <= 1 and not options and is_double_matrix(x) and x.size:
        values = np.unique(x, equal_nan=False)
        return (rebuilt(values[None] if len(x) == 1 else values[:, None], x),)
    members = _Members([x], options, "first", "last")
    positions = members.distinct(members.in_first)
    return (
        members.result(positions),
        column(positions + 1.0),
        column(members.codes[positions].argsort()[members.codes] + 1.0),
    )


@builtin(outputs="several")
def ismember(x: Any, among: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[found, index] = ismember(A, B), ismember(A, B, 'rows'): which of A are in B, and where first."""
    if nargout <= 1 and not options and is_double_matrix(among):
        if type(x) in REALS:
            return (bool(np.count_nonzero(among == x)),)
        if is_double_matrix(x) and x.size:
            return (np.isin(x, among),)
    members = _Members([x, among], options)
    places = members.places_in_second()[: members.first_count]
    return tuple(
        column(each) if members.by_rows else shaped_as(each, members.arrays[0]) for each in (places > 0, places)
    )


@builtin(outputs="several", size_varies=True)
def union(first: Any, second: Any, *options: Any) -> Outputs:
    """[C, ia, ib] = union(A, B), union(A, B, 'rows' | 'stable'): what is in either."""
    members = _Members([first, second], options)
    return members.with_indices(members.distinct(np.ones_like(members.in_first)))


@builtin(outputs="several", size_varies=True)
def intersect(first: Any, second: Any, *options: Any) -> Outputs:
    """[C, ia, ib] = intersect(A, B), intersect(A, B, 'rows' | 'stable'): what is in both."""
    members = _Members([first, second], options)
    places = members.places_in_second()
    positions = members.distinct(members.in_first & (places > 0))
    return members.result(positions), column(positions + 1.0), column(places[positions])


@builtin(outputs="several", size_varies=True)
def setdiff(first: Any, second: Any, *options: Any) -> Outputs:
    """[C, ia] = setdiff(A, B), setdiff(A, B, 'rows' | 'stable'): what is in A and not in B."""
    members = _Members([first, second], options)
    positions = members.distinct(~members.is_among(~members.in_first))
    return members.result(positions, 1), column(positions + 1.0)


@builtin(outputs="several", size_varies=True)
def setxor(first: Any, second: Any, *options: Any) -> Outputs:
    """[C, ia, ib] = setxor(A, B), setxor(A, B, 'rows' | 'stable'): what is in one and not in the other."""
    members = _Members([first, second], options)
    return members.with_indices(
        members.distinct(members.is_among(members.in_first) != members.is_among(~members.in_first))
    )
