"""scikit-learn estimators, with samples in rows. They need the `sklearn` extra."""

from nntoolbox.runtime.extras import import_extra

import_extra("sklearn", "sklearn")

from nntoolbox.estimators.networks import NetClassifier, NetRegressor  # noqa: E402

__all__ = ["NetClassifier", "NetRegressor"]
