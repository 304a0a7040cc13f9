"""The objective of a net whose performFcn is 'msesparse'."""

from nntoolbox.engine.objective import Objective
from nntoolbox.engine.processing import apply_steps
from nntoolbox.engine.sparsity import Penalties, SparseErrors
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.training.data import Subset


def with_penalties(errors: Objective, net: Network, subset: Subset) -> Objective:
    """`errors` is the mean over elements, and an autoencoder sums each sample's. Other nets' objective is unchanged."""
    if net.settings.performFcn != "msesparse":
        return errors
    structure, parameters = net.structure, net.settings.performParam
    architecture = structure.architecture
    feeds = [key for key in structure.keys[0] if key[0] != "b"]
    if architecture.has_delays or feeds != [("IW", 0, 0)] or not architecture.layers[0].is_affine:
        raise InvalidValueError("msesparse needs a net like an autoencoder's: no delays, and input 1 feeding layer 1")
    x = apply_steps(structure.input_steps[0], subset.data.inputs.signals[0][:, subset.columns])
    penalties = Penalties(
        *(parameters[name] for name in ("L2WeightRegularization", "sparsityRegularization", "sparsity"))
    )
    sparse = SparseErrors(
        errors, sum(structure.output_sizes), architecture, x, penalties, structure.learning_positions()
    )
    return Objective(sparse, False, 0.0, net.weights)
