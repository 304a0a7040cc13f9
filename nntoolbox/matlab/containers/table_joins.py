"""Joining two tables by their keys."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.characters.joining import join_texts
from nntoolbox.matlab.containers.table_groups import key_names, key_ranks
from nntoolbox.matlab.containers.tables import Workspace, name_of
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.table import Table, as_table
from nntoolbox.values.table_variables import joined, part_of, rows_or_missing
from nntoolbox.values.timetable import Timetable

__all__ = ["innerjoin", "join", "outerjoin"]

_OPTIONS = ("Keys", "LeftKeys", "RightKeys", "LeftVariables", "RightVariables")


def _keys(left: Table, right: Table, options: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    picks = [options.get(name, options.get("Keys")) for name in ("LeftKeys", "RightKeys")]
    if picks[0] is not None and picks[1] is not None:
        names = key_names(left, picks[0]), key_names(right, picks[1])
    elif isinstance(left, Timetable) and isinstance(right, Timetable):
        names = [left.label_name], [right.label_name]
    else:
        shared = [name for name in left.names if name in right.names]
        names = shared, shared
    if not 0 < len(names[0]) == len(names[1]) or (picks[0] is None) != (picks[1] is None):
        raise InvalidValueError(
            "tables are joined by variables of one name, by 'Keys', or by 'LeftKeys' and 'RightKeys'"
        )
    return names


def _matches(keys: list[Any], height: int, kind: str) -> tuple[AnyArray, AnyArray]:
    """The result's left and right rows, from 0, with -1 for none. `keys` has the left's rows, then the right's."""
    ranks, is_missing = key_ranks(keys)
    ranks = ranks * (len(ranks) + 1) + np.where(is_missing, np.arange(len(ranks)), 0)  # A missing key matches nothing.
    left, right = ranks[:height], ranks[height:]
    order = np.argsort(right, kind="stable")
    starts, ends = (np.searchsorted(right[order], left, side) for side in ("left", "right"))
    counts = ends - starts
    require_memory(counts.sum(), "the joined table", "Are its keys the right ones?")
    lefts = np.repeat(np.arange(height), counts)
    rights = order[np.arange(len(lefts)) + np.repeat(ends - np.cumsum(counts), counts)]
    lone_left = np.flatnonzero((counts == 0) & (kind in ("left", "full")))
    lone_right = np.flatnonzero(~np.isin(right, left) & (kind in ("right", "full")))
    by_key = np.argsort(np.r_[left[lefts], left[lone_left], right[lone_right]], kind="stable")
    lefts = np.r_[lefts, lone_left, np.full(len(lone_right), -1)]
    return lefts[by_key], np.r_[rights, np.full(len(lone_left), -1), lone_right][by_key]


def _joined_names(left: list[str], right: list[str], endings: tuple[str, str], merged: dict[str, str]) -> list[str]:
    """A name that both sides have ends in its table's. A key merged from two of different names has both."""
    both = {name: f"{name}_{other}" for name, other in merged.items() if other != name}
    names = [f"{name}_{endings[0]}" if name in right else both.get(name, name) for name in left]
    return names + [f"{name}_{endings[1]}" if name in left else name for name in right]


def _join(left: Table, right: Table, kind: str, merges: bool, workspace: Workspace, options: Mapping[str, Any]) -> Any:
    left_keys, right_keys = _keys(left, right, options)
    keys = [joined([left[mine], right[theirs]], 0) for mine, theirs in zip(left_keys, right_keys)]
    lefts, rights = _matches(keys, left.shape[0], kind)
    either = np.where(lefts < 0, rights + left.shape[0], lefts) + 1.0
    merged = {name: part_of(key, either) for name, key in zip(left_keys, keys)}
    left_names = key_names(left, options.get("LeftVariables"))
    right_names = key_names(right, options.get("RightVariables"))
    if merges and (kind != "inner" or "RightVariables" not in options):
        right_names = [name for name in right_names if name not in right_keys]
    variables = [
        merged[name] if merges and name in merged else rows_or_missing(left[name], lefts) for name in left_names
    ]
    variables += [rows_or_missing(right[name], rights) for name in right_names]
    pairs = dict(zip(left_keys, right_keys)) if merges and kind != "inner" else {}
    endings = name_of(left, workspace) or "left", name_of(right, workspace) or "right"
    names = _joined_names(left_names, right_names, endings, pairs)
    made = Table(variables, names)
    if isinstance(left, Timetable):
        times = merged.get(left.label_name) or rows_or_missing(left.row_times, lefts)
        made = Timetable(variables, names, times, left.label_name)
    return made, simplify(lefts[:, None] + 1.0), simplify(rights[:, None] + 1.0)


@builtin(outputs="several", options=_OPTIONS)
def innerjoin(left: Any, right: Any, *, workspace: Workspace = None, **options: Any) -> tuple[Any, ...]:
    """[T, iLeft, iRight] = innerjoin(A, B): the rows whose keys match, sorted by them.

    The keys are the variables that both have, or 'Keys', or 'LeftKeys' and 'RightKeys'. 'LeftVariables' and
    'RightVariables' say what is kept.
    """
    return tuple(_join(as_table(left, "innerjoin"), as_table(right, "innerjoin"), "inner", True, workspace, options))


@builtin(outputs="several", options=_OPTIONS)
def outerjoin(
    left: Any, right: Any, *, workspace: Workspace = None, Type: Any = "full", MergeKeys: Any = False, **options: Any
) -> tuple[Any, ...]:
    """[T, iLeft, iRight] = outerjoin(A, B): as `innerjoin`, and also the rows that have no match.

    'Type' is 'full', 'left' or 'right'. With 'MergeKeys', true each key is one variable.
    """
    tables, kind = (
        [as_table(each, "outerjoin") for each in (left, right)],
        as_choice(Type, "Type", ("full", "left", "right")),
    )
    return tuple(_join(tables[0], tables[1], kind, bool(MergeKeys), workspace, options))


@builtin(outputs="several", options=_OPTIONS)
def join(
    left: Any, right: Any = " ", dim: Any = None, *, workspace: Workspace = None, **options: Any
) -> tuple[Any, ...]:
    """join(C), join(C, delimiter), join(C, dim), join(C, delimiter, dim): join texts along a dimension.

    [T, iRight] = join(A, B) gives each row of the table A the one row of B that has its key. The options 'Keys',
    'LeftKeys', 'RightKeys', 'LeftVariables' and 'RightVariables' are as in innerjoin.
    """
    if not isinstance(left, Table):
        if options:
            raise InvalidValueError(f"{min(options)} is an option for joining tables, not texts")
        return (join_texts(left, right, dim),)
    if dim is not None:
        raise InvalidValueError("after two tables, join takes only options such as 'Keys'")
    table, lefts, rights = _join(left, as_table(right, "join"), "inner", True, workspace, options)
    order = np.argsort(np.ravel(lefts))
    if not np.array_equal(np.ravel(lefts)[order], np.arange(left.shape[0]) + 1):
        raise InvalidValueError("join needs each key of the left table once in the right; use innerjoin or outerjoin")
    return table.matlab_index(order[:, None] + 1.0, ":"), simplify(np.ravel(rights)[order, None])
