"""Choosing a network: rules of thumb, growing, pruning, sweeps and the best of many starts."""

from nntoolbox.tuning.neurons import add_neurons, remove_neurons
from nntoolbox.tuning.results import Table
from nntoolbox.tuning.scores import score
from nntoolbox.tuning.search import Sweep, sweep
from nntoolbox.tuning.sizes import grow, prune, rules_of_thumb
from nntoolbox.tuning.starts import best_of

__all__ = [
    "Sweep", "Table", "add_neurons", "best_of", "grow", "prune", "remove_neurons", "rules_of_thumb", "score", "sweep",
]  # fmt: skip
