"""`with_scaling`: a script's own scaling, folded into its net."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.processing import Rescale, row_ranges
from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.toolbox.catalog.processes import PROCESSES, Settings
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import Array, as_array, as_count, as_matrix, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import split_flags
from nntoolbox.values.struct import Struct

__all__ = ["with_scaling"]

# A field that only this function's settings have, since not all of them hold their name.
_MARKS = {"xmin": "mapminmax", "xstd": "mapstd", "transform": "processpca", "keep": "removeconstantrows",
          "keep_ind": "removerows", "unknown": "fixunknowns"}  # fmt: skip
_BY_ROW = ("xmin", "xmax", "xrange", "xmean", "xstd", "gain", "xoffset")


@builtin(returns="net")
def with_scaling(net: Network, ps: Any, *more: Any) -> Network:
    """net = with_scaling(net, ps, ts): a net trained on scaled data, made to take and give the original units.

    with_scaling(net, minp, maxp, mint, maxt) takes what premnmx returned, and
    with_scaling(net, meanp, stdp, meant, stdt, 'prestd') what prestd did. Leave out the targets' if they were not
    scaled. The scaling joins the net's own processFcns, so sim, save and genFunction all carry it.

    Parameters
    ----------
    net : network
        A trained one.
    ps, ts : structs, or []
        The settings with which the inputs and the targets were scaled, from mapminmax, mapstd, processpca or another
        processing function. A cell row lists several, in the order of their use; a net with several inputs takes a
        row for each. An input that stands for an output, as in a NARX net, follows ts.

    Returns
    -------
    net : network

    Notes
    -----
    MATLAB has no such function.

    See Also
    --------
    mapminmax, mapstd, premnmx, genFunction

    Examples
    --------
    >>> [pn, ps] = mapminmax([10, 20, 30])
    >>> [tn, ts] = mapminmax([100, 200, 300])
    >>> net = with_scaling(newlind(pn, tn), ps, ts)
    >>> sim(net, [15, 25])
    array([150., 250.])
    """
    result = as_network(net, "with_scaling").copy()
    structure = result.structure
    if 0 in (*structure.input_sizes, *structure.output_sizes):
        raise InvalidValueError("the net has no sizes yet; call with_scaling after train")
    ps, ts = _both_sides(*split_flags([ps, *more], ("premnmx", "prestd")))
    own = [number for number, port in enumerate(structure.inputs) if port.feedback is None]
    if not own:  # The net's only signal is its own output.
        ps, ts = None, ps if is_empty(ts) else ts
    for number, chain in zip(own, _chains(ps, len(own), "ps")):
        structure = structure.with_input(number, _preceded(structure.inputs[number], chain, "ps"))
    for layer, chain in zip(structure.output_layers, _chains(ts, len(structure.outputs), "ts")):
        structure = structure.with_output(layer, _preceded(structure.outputs[layer], chain, "ts"))
    result.restructure(structure)
    return result


def _both_sides(given: list[Any], flags: list[str]) -> tuple[Any, Any]:
    are_settings = [is_empty(each) or _holds_settings(each) for each in given]
    if all(are_settings) and len(given) <= 2:
        return given[0], given[1] if len(given) == 2 else None
    if len(given) not in (2, 4) or any(map(_holds_settings, given)):
        raise InvalidTypeError("with_scaling takes (net, ps, ts), or premnmx's (net, minp, maxp, mint, maxt)")
    sides = [_classic_settings(given[at], given[at + 1], "prestd" in flags) for at in range(0, len(given), 2)]
    return sides[0], sides[1] if len(sides) == 2 else None


def _holds_settings(value: Any) -> bool:
    if isinstance(value, Cell | list | tuple):
        return any(map(_holds_settings, value))
    return isinstance(value, Struct | dict) and not is_empty(value)


def _classic_settings(first: Any, second: Any, are_moments: bool) -> Settings | None:
    if is_empty(first) and is_empty(second):
        return None
    first, second = (as_array(each, "the row statistics").reshape(-1, 1) for each in (first, second))
    if first.shape != second.shape:
        raise ShapeError(f"the row statistics must be equally long, not {len(first)} and {len(second)}")
    if are_moments:  # Three samples with exactly this mean and deviation.
        fitted = PROCESSES["mapstd"].fit(first + second * [-1, 0, 1], PROCESSES["mapstd"].parameters)
        return {**fitted, "xmean": first, "xstd": second}
    if (first > second).any():
        raise InvalidValueError("a least value exceeds its greatest; if these are from prestd, add 'prestd'")
    return PROCESSES["mapminmax"].fit(np.hstack([first, second]), PROCESSES["mapminmax"].parameters)


def _chains(given: Any, count: int, what: str) -> list[list[Any]]:
    """The settings for each of `count` inputs or outputs."""
    if is_empty(given):
        return []
    cell = given if isinstance(given, Cell) else Cell(given if isinstance(given, list | tuple) else [given])
    if count == 1:
        return [list(cell)]
    if cell.shape[0] != count and len(cell) != count:
        raise ShapeError(f"{what} must be a cell with a row for each of {count} signals, not {size_text(cell.shape)}")
    return [list(row) for row in cell.array.reshape(count, -1)]


def _preceded(port: Port, chain: Sequence[Any], what: str) -> Port:
    for given in reversed([each for each in chain if not is_empty(each)]):
        name, settings = _read_settings(given, port.size, what)
        process = PROCESSES[name]
        step = process.step(settings)
        with np.errstate(all="ignore"):
            ranges = row_ranges(step.reverse(port.range)) if isinstance(step, Rescale) else None
        example = None if port.example is None else step.reverse(port.example)
        if ranges is None:
            ranges = unbounded(settings["xrows"]) if example is None else row_ranges(example)
        port = port._replace(
            range=ranges,
            example=example,
            names=port.names if isinstance(step, Rescale) else (),
            processFcns=(name, *port.processFcns),
            processParams=(
                {key: settings.get(key, each) for key, each in process.parameters.items()},
                *port.processParams,
            ),
            processSettings=(settings, *port.processSettings),
        )
    return port


def _read_settings(given: Any, rows: int, what: str) -> tuple[str, dict[str, Any]]:
    fields = as_fields(given, what)
    name = next((name for mark, name in _MARKS.items() if mark in fields), None)
    if name is None or not {"xrows", "yrows"} <= fields.keys():
        raise InvalidValueError(f"{what} must be the settings of a processing function, as in [y, ps] = mapminmax(x)")
    settings = {key: each.copy() if isinstance(each, np.ndarray) else each for key, each in fields.items()}
    settings |= {key: as_count(fields[key], key) for key in ("xrows", "yrows")} | {"no_change": False}
    if settings["xrows"] == 1 and name in ("mapminmax", "mapstd"):  # One scale serves every row, as in 'apply'.
        settings |= {key: _repeated(fields[key], rows) for key in _BY_ROW if key in fields}
        settings |= {"xrows": rows, "yrows": rows}
    if settings["yrows"] != rows:
        raise ShapeError(
            f"{what} gives {settings['yrows']} row(s), but the net has {rows} there; the order is (net, ps, ts), and "
            "the data must have been scaled with a sample in each column"
        )
    return name, settings


def _repeated(value: Any, rows: int) -> Array:
    return np.repeat(as_matrix(value, "a setting"), rows, axis=0)
