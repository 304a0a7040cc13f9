"""Calling a function on every element of a cell, array or struct."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, NNToolboxError, ShapeError
from nntoolbox.matlab.containers.cells import elements_of
from nntoolbox.matlab.containers.structs import field_names
from nntoolbox.matlab.language.function_handles import call, function_named
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import String, as_2d, like, simplify
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import as_cell, name_values

__all__ = ["arrayfun", "cellfun", "structfun"]

_OPTIONS = ("UniformOutput", "ErrorHandler")


def _split(function: str, arguments: Sequence[Any], keywords: dict[str, Any]) -> tuple[Sequence[Any], dict[str, Any]]:
    def is_option(value: Any) -> bool:
        return isinstance(value, str) and len(value) > 1 and any(e.lower().startswith(value.lower()) for e in _OPTIONS)

    end = len(arguments)
    while end > 2 and is_option(arguments[end - 2]):
        end -= 2
    if not end:
        raise InvalidTypeError(f"{function} needs a function and something to apply it to")
    return arguments[:end], name_values(function, arguments[end:], keywords, _OPTIONS)


def _uniform(function: str, results: list[Any], shape: tuple[int, ...]) -> Any:
    if set(map(type, results)) <= {float, int}:
        return simplify(np.array(results, float).reshape(shape, order="F"))
    if isinstance(results[0], String):
        return results[0] if len(results) == 1 else Cell(results, shape)
    arrays = [as_2d(each) for each in results]
    for number, (result, array) in enumerate(zip(results, arrays), 1):
        if array.size != 1 or isinstance(result, Cell) or array.real.dtype != arrays[0].real.dtype:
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


def _apply(name: str, function: Any, sources: Sequence[Any], options: dict[str, Any], nargout: int) -> tuple[Any, ...]:
    shapes = list(dict.fromkeys(as_2d(each).shape for each in sources))
    if len(shapes) > 1:
        raise ShapeError(f"{name} needs arguments of one size, not {' and '.join(map(size_text, shapes))}")
    columns = [list(each) if name == "cellfun" else elements_of(each) for each in sources]
    outputs = _results(function, columns, options.get("ErrorHandler"), nargout)
    if options.get("UniformOutput", True):
        return tuple(_uniform(name, results, shapes[0]) for results in outputs)
    return tuple(Cell(map(copy_value, results), shapes[0]) for results in outputs)


@builtin(outputs="several", effects=["calls"])
def cellfun(function: Any, *arguments: Any, nargout: int = 1, **keywords: Any) -> tuple[Any, ...]:
    """[A, ...] = cellfun(f, C1, ..., 'UniformOutput', tf, 'ErrorHandler', g)."""
    sources, options = _split("cellfun", arguments, keywords)
    if isinstance(function, str):
        function = {"prodofsize": "numel", "isclass": "isa"}.get(function, function)
        if function in ("size", "isa") and len(sources) == 2 and isinstance(sources[0], Cell):
            sources = sources[0], Cell([sources[1]] * len(sources[0]), sources[0].shape)
    for source in sources:
        if as_cell(source) is None:
            raise InvalidTypeError(f"cellfun needs cells, not {describe(source)}; for other arrays, use arrayfun")
    return _apply("cellfun", function, [as_cell(each) for each in sources], options, nargout)


@builtin(outputs="several", effects=["calls"])
def arrayfun(function: Any, *arguments: Any, nargout: int = 1, **keywords: Any) -> tuple[Any, ...]:
    """[A, ...] = arrayfun(f, A1, ..., 'UniformOutput', tf, 'ErrorHandler', g)."""
    return _apply("arrayfun", function, *_split("arrayfun", arguments, keywords), nargout)


@builtin(outputs="several")
def structfun(function: Any, value: Any, *pairs: Any, nargout: int = 1, **keywords: Any) -> tuple[Any, ...]:
    """[A, ...] = structfun(f, S, 'UniformOutput', tf, 'ErrorHandler', g)."""
    options, names = name_values("structfun", pairs, keywords, _OPTIONS), field_names(value, "structfun")
    if not isinstance(value, Struct):
        raise InvalidTypeError("structfun needs one struct; for a struct array, use arrayfun")
    outputs = _results(function, [[value[name] for name in names]], options.get("ErrorHandler"), nargout)
    if options.get("UniformOutput", True):
        return tuple(_uniform("structfun", results, (len(names), 1)) for results in outputs)
    return tuple(Struct(dict(zip(names, map(copy_value, results)))) for results in outputs)
