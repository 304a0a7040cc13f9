"""Weight functions and net input functions, called directly."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.layers import NET_INPUTS, WEIGHT_FUNCTIONS
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, as_array, as_count, as_matrix, as_positions, is_empty, shaped_like
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["boxdist", "dist", "dotprod", "mandist", "negdist", "netprod", "netsum", "normprod"]


def _operands(name: str, W: Any, P: Any) -> tuple[Array, Array]:
    weights, given = as_matrix(W, "W"), as_array(P, "P")
    inputs = given[:, None] if given.shape == weights.shape[1:] else as_matrix(given, "P")
    if name.endswith("dist") and len(inputs) != weights.shape[1] and 1 in (len(inputs), weights.shape[1]):
        # As in W(i, :)' - P, a single element stands for all.
        require_memory(weights.size * len(inputs) + inputs.size * weights.shape[1], name, "Is a transpose missing?")
        weights, inputs = np.repeat(weights, len(inputs), axis=1), np.repeat(inputs, weights.shape[1], axis=0)
    if len(inputs) != weights.shape[1]:
        hint = " Transpose P." if inputs.shape[1] == weights.shape[1] else ""
        raise ShapeError(
            f"{name}(W, P) pairs each row of W with each column of P, but W is {size_text(weights.shape)} "
            f"and P is {size_text(inputs.shape)}.{hint}"
        )
    require_memory(len(weights) * inputs.shape[1], f"the result of {name}", "Work on fewer columns at once.")
    return np.ascontiguousarray(weights), np.ascontiguousarray(inputs)  # The last bits would follow the layout.


def _weight_derivative(name: str, request: str, W: Any, P: Any) -> Any:
    """As MATLAB gives them: one matrix for a product, otherwise one for each neuron ('dw') or sample ('dp')."""
    weights, inputs = _operands(name, W, P)
    require_memory(3 * len(weights) * inputs.size, f"the derivative of {name}", "Work on fewer columns at once.")
    by_weights, by_inputs = WEIGHT_FUNCTIONS[name].partials(weights, inputs)
    if request == "dw":
        return by_weights[0].copy() if name in ("dotprod", "normprod") else Cell(by_weights)
    return weights.copy() if name == "dotprod" else Cell(by_inputs.transpose(2, 0, 1))


def _weight_function(name: str, formula: str, use: str, others: str, example: str) -> Callable[..., Any]:
    is_distance = name.endswith("dist")

    def function(W: Any, *more: Any) -> Any:
        if isinstance(W, str):
            request = as_choice(W, f"the request to {name}", ("dw", "dp", "size"))
            first, second, *_ = padded(name, more, [[]] * 4)
            if request == "size":
                return np.array([as_count(first, "S"), as_count(second, "R")], float)
            return _weight_derivative(name, request, first, second)
        if not more and is_distance:
            return function(as_matrix(W, "the positions").T, as_matrix(W, "the positions"))
        if len(more) not in (1, 2):
            raise InvalidTypeError(f"{name} takes weights and inputs: {name}(W, P)")
        if name == "dotprod" and 1 in (as_array(W, "W").size, as_array(more[0], "P").size):  # As in W * P.
            return shaped_like(as_matrix(W, "W") * as_matrix(more[0], "P"), more[0])
        result = WEIGHT_FUNCTIONS[name].apply(*_operands(name, W, more[0]))
        return shaped_like(result, more[0]) if np.ndim(more[0]) else result

    among = (
        f"\n\n    D = {name}(pos) compares each two columns of one matrix. As in arithmetic, a W of one column or a P"
        "\n    of one row is repeated to fit the other."
    )
    doc = f"""Z = {name}(W, P): {formula}, for each row of W and column of P.

    {use}{among if is_distance else ""}

    {name}('dw', W, P) and {name}('dp', W, P) give the derivatives with respect to W and P.

    Parameters
    ----------
    W : S-by-R matrix
        A row of weights for each neuron.
    P : R-by-Q matrix
        A column for each sample.

    Returns
    -------
    Z : S-by-Q matrix

    See Also
    --------
    {others}

    Examples
    --------
    >>> {name}([[4, 7]], [[1], [3]])
    array([[{example}]])
    """
    return builtin(named(function, name, doc), returns="real")


dotprod = _weight_function(
    "dotprod", "the dot product", "It is W*P, the usual weightFcn.", "normprod, dist, netsum", "25."
)
normprod = _weight_function(
    "normprod",
    "the dot product over the column's sum",
    "Generalized regression nets take their weighted mean with it.",
    "dotprod, newgrnn",
    "6.25",
)
dist = _weight_function(
    "dist",
    "the Euclidean distance",
    "It is sqrt(sum((w - p).^2)), the weightFcn of radial basis layers.",
    "negdist, mandist, boxdist, linkdist",
    "5.",
)
negdist = _weight_function(
    "negdist",
    "minus the Euclidean distance",
    "Competitive layers use it, so that the nearest neuron has the largest net input.",
    "dist, compet",
    "-5.",
)
mandist = _weight_function(
    "mandist",
    "the sum of absolute differences",
    "It is also known as the Manhattan distance.",
    "dist, boxdist, linkdist",
    "7.",
)
boxdist = _weight_function(
    "boxdist",
    "the largest absolute difference",
    "As a map's distanceFcn, it gives square neighbourhoods.",
    "dist, mandist, linkdist",
    "4.",
)


def _parts(name: str, arguments: tuple[Any, ...]) -> tuple[list[Array], int, int]:
    given = arguments[0] if arguments and isinstance(arguments[0], Cell) else arguments
    parts = [
        as_matrix(each, "each weighted input") for each in given if not (is_empty(each) or isinstance(each, Struct))
    ]
    shapes = [part.shape for part in parts]
    if not parts or any(len(set(lengths) - {1}) > 1 for lengths in zip(*shapes)):
        raise ShapeError(f"{name} needs matrices of one size, not {', '.join(map(size_text, shapes)) or 'none'}")
    rows, columns = np.broadcast_shapes(*shapes)
    require_memory(rows * columns, f"the result of {name}", "Is a transpose missing?")
    return parts, rows, columns


def _net_input_function(name: str, formula: str, example: str) -> Callable[..., Any]:
    def function(*arguments: Any) -> Any:
        net_input = NET_INPUTS[name]
        if not (arguments and isinstance(arguments[0], str)):
            return net_input.joined(*_parts(name, arguments))
        as_choice(arguments[0], f"the request to {name}", ["dz"])
        parts, rows, columns = _parts(name, arguments[2:3])
        which = as_positions(as_count(arguments[1], "j"), "j", len(parts)).item()
        return net_input.partials(parts, rows, columns)[which] if net_input.partials else np.ones((rows, columns))

    doc = f"""N = {name}({{Z1, Z2, ...}}) or {name}(Z1, Z2, ...): a layer's net input, the element-wise {formula} of its
    parts.

    {name}('dz', j, Z) is the derivative with respect to Z{{j}}.

    Parameters
    ----------
    Z1, Z2, ... : S-by-Q matrices
        The weighted inputs and the bias. A single row or column is repeated.

    Returns
    -------
    N : S-by-Q matrix

    See Also
    --------
    {"netprod, dotprod" if name == "netsum" else "netsum, dist"}

    Examples
    --------
    >>> {name}([[1, 2]], [[3, 4]])
    array([[{example}]])
    """
    return builtin(named(function, name, doc), returns="real")


netsum = _net_input_function("netsum", "sum", "4., 6.")
netprod = _net_input_function("netprod", "product", "3., 8.")
