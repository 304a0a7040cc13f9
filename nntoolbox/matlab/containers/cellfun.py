"""Calling a function on every element of a cell, array or struct."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, NNToolboxError, ShapeError
from nntoolbox.matlab.containers.cells import elements_of
from nntoolbox.matlab.containers.structs import field_names
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import as_2d, like, shape_of, simplify
from nntoolbox.values.options import full_name
from nntoolbox.values.string_array import as_array_value
from nntoolbox.values.struct import Struct
from nntoolbox.values.table_variables import joined
from nntoolbox.values.texts import as_cell

__all__ = ["arrayfun", "cellfun", "structfun"]

_OPTIONS = ("UniformOutput", "ErrorHandler")


def _uniform(function: str, results: list[Any], shape: tuple[int, ...]) -> Any:
    if set(map(type, results)) <= {float, int}:
        return simplify(np.array(results, float).reshape(shape, order="F"))
    if set(map(type, results)) == {bool}:
        return simplify(np.array(results).reshape(shape, order="F"))
    if as_array_value(results[0]) is not None and all(
        class_name(each) == class_name(results[0]) and shape_of(each) == (1, 1) for each in results
    ):
        column: Any = as_array_value(joined(results, 0))
        return column.with_array(column.array.reshape(shape, order="F"))
    arrays, kind = [as_2d(each) for each in results], class_name(results[0])
    for number, result in enumerate(results, 1):
        if shape_of(result) != (1, 1) or isinstance(result, Cell) or class_name(result) != kind:
            raise ShapeError(
                f"{function} needs scalar results of one class, but result {number} is {describe(result)}; "
                "add 'UniformOutput', false to get a cell"
            )
    return copy_value(like(np.concatenate([array.ravel() for array in arrays]).reshape(shape, order="F"), results[0]))


def _results(function: Any, columns: Sequence[Sequence[Any]], handler: Any, nargout: int) -> list[list[Any]]:
    """One list for each output. None at all for a statement whose function returns nothing."""
    target: Callable[..., Any] = function_named(function)
    rows = []
    for number, arguments in enumerate(zip(*columns), 1):
        try:
            rows.append(call(target, *arguments, nargout=nargout))
        except NNToolboxError as error:
            if handler is None:
                raise
            report = Struct(message=str(error), identifier=getattr(error, "identifier", ""), index=float(number))
            rows.append(call(handler, report, *arguments, nargout=nargout))
    if nargout > 1:
        return [[row[at] for row in rows] for at in range(nargout)]
    return [rows] if nargout or any(row is not None for row in rows) else []


def _with_short_options(sources: Sequence[Any], options: dict[str, Any]) -> tuple[Sequence[Any], dict[str, Any]]:
    """'un', 0 is a common habit, and is too short to be told from an argument anywhere else."""
    if (
        len(sources) > 2
        and isinstance(sources[-2], str)
        and len(sources[-2]) > 1
        and (name := full_name(sources[-2], _OPTIONS))
    ):
        return sources[:-2], {name: sources[-1]} | options
    return sources, options


def _apply(name: str, function: Any, sources: Sequence[Any], options: dict[str, Any], nargout: int) -> tuple[Any, ...]:
    shapes = list(dict.fromkeys(map(shape_of, sources)))
    if len(shapes) > 1:
        raise ShapeError(f"{name} needs arguments of one size, not {' and '.join(map(size_text, shapes))}")
    columns = [list(each) if name == "cellfun" else elements_of(each) for each in sources]
    outputs = _results(function, columns, options.get("ErrorHandler"), nargout)
    if options.get("UniformOutput", True):
        return tuple(_uniform(name, results, shapes[0]) for results in outputs)
    return tuple(Cell(map(copy_value, results), shapes[0]) for results in outputs)


@builtin(outputs="several", effects=["calls"], options=_OPTIONS)
def cellfun(function: Any, first: Any, *others: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
    """[A, ...] = cellfun(f, C1, ..., 'UniformOutput', tf, 'ErrorHandler', g): f of each cell's contents."""
    sources, options = _with_short_options((first, *others), options)
    if isinstance(function, str):
        function = {"prodofsize": "numel", "isclass": "isa"}.get(function, function)
        if function in ("size", "isa") and len(sources) == 2 and isinstance(sources[0], Cell):
            sources = sources[0], Cell([sources[1]] * len(sources[0]), sources[0].shape)
    for source in sources:
        if as_cell(source) is None:
            raise InvalidTypeError(f"cellfun needs cells, not {describe(source)}; for other arrays, use arrayfun")
    return _apply("cellfun", function, [as_cell(each) for each in sources], options, nargout)


@builtin(outputs="several", effects=["calls"], options=_OPTIONS)
def arrayfun(function: Any, first: Any, *others: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
    """[A, ...] = arrayfun(f, A1, ..., 'UniformOutput', tf, 'ErrorHandler', g): f of each element."""
    return _apply("arrayfun", function, *_with_short_options((first, *others), options), nargout)


@builtin(outputs="several", effects=["calls"], options=_OPTIONS)
def structfun(function: Any, value: Any, *, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
    """[A, ...] = structfun(f, S, 'UniformOutput', tf, 'ErrorHandler', g): f of each field."""
    names = field_names(value, "structfun")
    if not isinstance(value, Struct):
        raise InvalidTypeError("structfun needs one struct; for a struct array, use arrayfun")
    outputs = _results(function, [[value[name] for name in names]], options.get("ErrorHandler"), nargout)
    if options.get("UniformOutput", True):
        return tuple(_uniform("structfun", results, (len(names), 1)) for results in outputs)
    return tuple(Struct(dict(zip(names, map(copy_value, results)))) for results in outputs)
