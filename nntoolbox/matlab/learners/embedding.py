"""tsne: a map of samples in few dimensions, on scikit-learn."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.point_distances import pdist2
from nntoolbox.matlab.numeric_arguments import as_float, as_switch
from nntoolbox.matlab.statistics.descriptive import zscore
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.extras import import_extra
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.options import as_choice

__all__ = ["tsne"]

_FIRST_SPREAD = 1e-4


@builtin(outputs="several", effects=["random"])
def tsne(
    x: Any,
    *,
    Algorithm: Any = "barneshut",
    Distance: Any = "euclidean",
    Exaggeration: Any = 4,
    InitialY: Any = None,
    LearnRate: Any = 500,
    NumDimensions: Any = 2,
    NumPCAComponents: Any = 0,
    Perplexity: Any = 30,
    Standardize: Any = False,
    Theta: Any = 0.5,
) -> Outputs:
    """[Y, loss] = tsne(X, name, value): a point for each row of X, near to its neighbours' (van der Maaten 2008).

    The map is not MATLAB's from the same seed. Rows with NaN are left out.

    Options
    -------
    Algorithm ('barneshut' or 'exact'), Distance, Exaggeration, InitialY, LearnRate, NumDimensions, NumPCAComponents,
    Perplexity, Standardize, Theta.
    """
    manifold, data = import_extra("sklearn.manifold", "sklearn"), as_float(x)
    if data.ndim != 2 or (is_known := ~np.isnan(data).any(1)).sum() < 2:
        raise InvalidValueError("tsne needs a matrix with a row for each of two or more samples")
    if not is_known.all():
        advise("tsne leaves out the rows that have NaN")
    data = as_float(zscore(data[is_known], nargout=1)) if as_switch(Standardize, "Standardize") else data[is_known]
    if components := as_count(NumPCAComponents, "NumPCAComponents"):
        data = (data - data.mean(0)) @ np.linalg.svd(data - data.mean(0), full_matrices=False)[2][:components].T
    count = as_count(NumDimensions, "NumDimensions", 1)
    if is_empty(InitialY):
        InitialY = _FIRST_SPREAD * current_session().stream.normal(len(data) * count).reshape(count, -1).T
    is_exact = as_choice(Algorithm, "Algorithm", ("barneshut", "exact")) == "exact" or count > 3
    is_euclidean = isinstance(Distance, str) and Distance.lower() == "euclidean"
    model = manifold.TSNE(
        count,
        perplexity=min(as_number(Perplexity, "Perplexity"), len(data) - 1),
        early_exaggeration=as_number(Exaggeration, "Exaggeration"),
        learning_rate=as_number(LearnRate, "LearnRate") / 4,  # scikit-learn's gradient is 4 times the usual one.
        metric="euclidean" if is_euclidean else "precomputed",
        init=as_float(InitialY).copy(),
        method="exact" if is_exact else "barnes_hut",
        angle=as_number(Theta, "Theta"),
    )
    points = model.fit_transform(data if is_euclidean else np.maximum(pdist2(data, data, Distance), 0))
    return points.astype(float), float(model.kl_divergence_)
