"""Choosing a network and its start, and reporting on it."""

from nntoolbox.tuning.equations import formula
from nntoolbox.tuning.evolution import evolve
from nntoolbox.tuning.influence import importance
from nntoolbox.tuning.neurons import add_neurons, remove_neurons
from nntoolbox.tuning.reports import report
from nntoolbox.tuning.results import Table
from nntoolbox.tuning.scores import score
from nntoolbox.tuning.search import Sweep, sweep
from nntoolbox.tuning.sizes import grow, prune, rules_of_thumb
from nntoolbox.tuning.starts import best_of

__all__ = [
    "Sweep", "Table", "add_neurons", "best_of", "evolve", "formula", "grow", "importance", "prune", "remove_neurons",
    "report", "rules_of_thumb", "score", "sweep",
]  # fmt: skip
