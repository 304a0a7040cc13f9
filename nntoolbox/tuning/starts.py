"""The best of many random starts."""

import math
from typing import Any

from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.net.configuration import configure, isconfigured
from nntoolbox.toolbox.net.initialisation import init
from nntoolbox.toolbox.net.network import Network, as_network, with_names
from nntoolbox.toolbox.training.record import TrainingRecord
from nntoolbox.tuning.jobs import Job, draw_seeds, require_few_jobs, run_jobs, train_quietly
from nntoolbox.tuning.results import Table, listed
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import Outputs, builtin


@builtin(outputs="several", returns="net", effects=["random"])
def best_of(net: Network, X: Any, T: Any, *more: Any, starts: int = 10, n_jobs: int | None = None) -> Outputs:
    """[net, tr, table, nets] = best_of(net, X, T, 'starts', 10): train from many starts, and keep the best.

    best_of(net, X, T, Xi, Ai, EW) takes what train takes. Every start has new weights and the same split of the data.
    The lowest validation error wins, or the lowest training error if there is no validation set; the test set has no
    say.

    Parameters
    ----------
    net, X, T, Xi, Ai, EW
        As for train.
    'starts' : count, default 10
    'n_jobs' : count, default 1
        The number of processes, or -1 for every core. The results do not depend on it.

    Returns
    -------
    net : network
    tr : struct
    table : struct of columns
        start, epochs, perf, vperf and stop, for each start. plot(table) draws the errors.
    nets : cell array
        Every trained net. Python gets a list.

    See Also
    --------
    evolve, sweep, report

    Examples
    --------
    >>> net = newff([[0, 1], [0, 1]], [2, 1], ["tansig", "purelin"])
    >>> [net, tr, table] = best_of(net, [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0], starts=5)
    >>> tr.best_perf < 1e-10, len(table.perf)
    (True, 5)
    """
    net, X, T = with_names(as_network(net, "best_of"), X, T)
    count = as_count(starts, "starts", 1)
    require_few_jobs(count)
    split_seed, *seeds = draw_seeds(count + 1)
    jobs = [Job(_start, net, seed, (split_seed, X, T, *more)) for seed in seeds]
    rows, nets, best = [], [], (math.inf, net, TrainingRecord())
    for number, (trained, tr) in enumerate(run_jobs(jobs, n_jobs, "best_of"), 1):
        require_memory(2 * count * len(trained.weights), f"keeping {count:,} nets", "Use fewer starts.")
        rows.append({"start": number, **outcome(tr)})
        nets.append(trained)
        error = tr.best_perf if math.isnan(tr.best_vperf) else tr.best_vperf
        if number == 1 or error < best[0] or math.isnan(best[0]):
            best = (error, trained, tr)
    return best[1], best[2], Table.from_rows(rows), listed(nets)


def outcome(tr: TrainingRecord) -> dict[str, Any]:
    """A run as a row of a table."""
    validation = {} if math.isnan(tr.best_vperf) else {"vperf": tr.best_vperf}
    return {"epochs": tr.num_epochs, "perf": tr.best_perf, **validation, "stop": tr.stop}


def restarted(net: Network, X: Any, T: Any) -> Network:
    return init(net) if isconfigured(net, nargout=1) else configure(net, X, T)


def _start(net: Network, split_seed: int, X: Any, T: Any, *more: Any) -> tuple[Network, TrainingRecord]:
    return train_quietly(restarted(net, X, T), split_seed, X, T, *more)
