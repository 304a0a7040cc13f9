"""How much each input matters to a trained net."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.plots import figures
from nntoolbox.toolbox.catalog.parameters import POSITIVE
from nntoolbox.toolbox.net.named_data import names_of
from nntoolbox.toolbox.net.network import Network, with_names
from nntoolbox.toolbox.network_data import Series, read_series, require_same_length
from nntoolbox.toolbox.session import current_session
from nntoolbox.tuning.folding import applied, as_static_net, row_names, undone
from nntoolbox.tuning.results import Table
from nntoolbox.tuning.scores import SCORES, are_classes, score_named
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice

_METHODS = ("permutation", "miv", "garson", "olden")
_MOST_BARS = 40


class Importance(Table):
    """What `importance` returns."""

    def plot(self) -> Any:
        """A bar for each of the inputs that matter most."""
        columns, order = self.as_lists(), np.argsort(np.ravel(self.rank))[:_MOST_BARS][::-1]
        axes = figures.new_axes("Importance", (6.0, 1.5 + 0.25 * len(order)))
        spreads = np.take(columns["sd"], order) if "sd" in columns else None
        axes.barh(range(len(order)), np.take(columns["importance"], order), xerr=spreads, capsize=3)
        axes.set_yticks(range(len(order)), [columns["input"][at] for at in order], parse_math=False)
        axes.tick_params(axis="y", length=0)
        axes.axvline(0, color="0.15", linewidth=0.8)
        figures.label(axes, x="Importance")
        return axes.figure


@builtin(effects=["random"])
def importance(
    net: Network,
    X: Any = None,
    T: Any = None,
    *,
    method: str = "permutation",
    output: Any = None,
    repeats: int = 10,
    score: str | None = None,
    change: float = 0.1,
) -> Importance:
    """r = importance(net, X, T), importance(net, X, 'method', 'miv'), importance(net, 'method', 'garson'): a number for
    each input. plot(r) draws them.

    'permutation' is how much the score worsens when the input is shuffled among the samples (Breiman, 2001); test
    samples show what the net relies on for new data. 'miv', the mean impact value (Dombi et al., 1995), is the mean
    difference between the outputs with the input 10% higher and 10% lower, so it depends on where the input's 0 is.
    'garson' (1991) shares each neuron's absolute weights out among the inputs. 'olden' (Olden and Jackson, 2002) sums
    the products of the weights along every path. Those two read only the weights, which act on the scaled data.

    Parameters
    ----------
    net : network
    X, T : matrices or tables
    'method' : 'permutation', 'miv', 'garson' or 'olden', default 'permutation'
    'output' : number or name, default all
        The output to explain. Over several, each method but 'permutation' takes the mean of the absolute values.
    'repeats' : count, default 10
        Shuffles of each input.
    'score' : text, default 'accuracy' for classes and else 'rmse'
        What a shuffle worsens; see score.
    'change' : number, default 0.1
        The share by which 'miv' moves an input.

    Returns
    -------
    r : struct of columns
        input, importance, its sd over the shuffles, share (in per cent) and rank, in the order of the inputs.

    See Also
    --------
    report, formula, score

    Examples
    --------
    >>> x = rand(3, 100)
    >>> t = [[1, 0, 5]] @ x
    >>> importance(train(fitnet(2), x, t), x, t).rank
    array([2., 3., 1.])
    """
    net, X, T = with_names(as_static_net(net, "importance"), X, T)
    structure, method = net.structure, as_choice(method, "the method", _METHODS)
    outputs = _chosen_outputs(net, output)
    spreads = None
    if method == "permutation":
        if is_empty(T):
            raise InvalidTypeError("the permutation method needs inputs and targets: importance(net, X, T)")
        losses = _shuffled(net, X, T, outputs, as_count(repeats, "repeats", 1), as_text(score, "score"))
        values, spreads = losses.mean(axis=1), losses.std(axis=1, ddof=min(losses.shape[1] - 1, 1))
        sizes = values.clip(0)  # A shuffle that helps is chance, and no sign of importance.
    else:
        each = (_impacts(net, X, POSITIVE(change, "change")) if method == "miv" else _paths(net, method))[outputs]
        values = each[0] if len(each) == 1 else np.abs(each).mean(axis=0)
        sizes = np.abs(values)
    shares, ranks = 100 * sizes / (sizes.sum() or 1), np.argsort(np.argsort(-sizes, kind="stable")) + 1
    return Importance.from_rows(
        {"input": name, "importance": values[at]}
        | ({} if spreads is None else {"sd": spreads[at]})
        | {"share": shares[at], "rank": ranks[at]}
        for at, name in enumerate(row_names(names_of(structure.inputs), "x", len(values)))
    )


def _chosen_outputs(net: Network, output: Any) -> list[int]:
    count = sum(net.structure.output_sizes)
    if is_empty(output):
        return list(range(count))
    if isinstance(output, str):
        names = row_names(names_of(net.structure.output_ports), "y", count)
        return [names.index(as_choice(output, "the output", names))]
    if (number := as_count(output, "output", 1)) > count:
        raise InvalidValueError(f"the net has {count} output(s), so there is no output {number}")
    return [number - 1]


def _simulation(net: Network, inputs: Series) -> Callable[[Array], Array]:
    return lambda x: np.vstack(net.simulator.outputs(inputs.unstacked(x), x.shape[1]))


def _usable(y: Array) -> Any:
    is_known = ~np.isnan(y).any(axis=0)
    if not is_known.any():
        raise InvalidValueError("the net's output is NaN for every sample; do they all have a NaN input?")
    return is_known


def _shuffled(net: Network, X: Any, T: Any, outputs: list[int], repeats: int, name: str) -> Array:
    """What each shuffle of each input costs."""
    inputs, targets = read_series(X, "X", net.structure.input_sizes), read_series(T, "T", net.structure.output_sizes)
    require_same_length(inputs, targets, ("X", "T"))
    sim = _simulation(net, inputs)
    is_known = _usable(sim(inputs.stacked))
    x, t = inputs.stacked[:, is_known], targets.stacked[outputs][:, is_known]
    chosen = SCORES[score_named(name or ("accuracy" if are_classes(t) else "rmse"), t)]
    usual, losses = chosen.measure(t, sim(x)[outputs]), np.empty((len(x), repeats))
    for row, values in enumerate(x.copy()):
        for repeat in range(repeats):
            x[row] = values[current_session().stream.permutation(len(values))]
            found = chosen.measure(t, sim(x)[outputs])
            losses[row, repeat] = usual - found if chosen.higher_is_better else found - usual
        x[row] = values
    return losses


def _impacts(net: Network, X: Any, change: float) -> Array:
    """Outputs by inputs."""
    if is_empty(X):
        raise InvalidTypeError("the mean impact value needs inputs: importance(net, X, 'method', 'miv')")
    inputs = read_series(X, "X", net.structure.input_sizes)
    sim = _simulation(net, inputs)
    x = inputs.stacked[:, _usable(sim(inputs.stacked))]
    steps = change * np.eye(len(x))[:, :, None]
    return np.column_stack([(sim(x * (1 + step)) - sim(x * (1 - step))).mean(axis=1) for step in steps])


def _paths(net: Network, method: str) -> Array:
    """Outputs by inputs, from the weights alone."""
    structure, architecture = net.structure, net.structure.architecture
    inputs = [_rows_kept(applied(*each)[0]) for each in zip(structure.input_steps, structure.input_sizes)]
    rows = np.split(np.eye(sum(structure.input_sizes)), np.cumsum(structure.input_sizes)[:-1])
    reach = {(True, at): kept @ own for at, (kept, own) in enumerate(zip(inputs, rows))}
    for number in architecture.order:
        layer = architecture.layers[number]
        if not (layer.is_affine and layer.links):
            raise UnsupportedError(f"'{method}' needs layers that sum weighted inputs; use 'permutation' or 'miv'")
        weights = architecture.matrices(net.weights)[number][int(layer.has_bias) :].T
        if method == "garson":
            weights = _as_shares(np.abs(weights))
        reach[False, number] = weights @ np.vstack([reach[link.from_input, link.source] for link in layer.links])
    found = np.vstack(
        [
            _rows_kept(undone(steps, architecture.layers[layer].size)[0]) @ reach[False, layer]
            for layer, steps in zip(structure.output_layers, structure.output_steps)
        ]
    )
    return _as_shares(found) if method == "garson" else found


def _rows_kept(slopes: Array) -> Array:
    """Which row each row comes from, with the scaling left out."""
    if (np.count_nonzero(slopes, axis=1) > 1).any():
        raise UnsupportedError("the net's processing mixes rows, so no weight is an input's own; use 'permutation'")
    return np.asarray(slopes != 0, float)


def _as_shares(sizes: Array) -> Array:
    sums = sizes.sum(axis=1, keepdims=True)
    return sizes / np.where(sums > 0, sums, 1)
