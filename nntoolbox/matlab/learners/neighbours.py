"""fitcknn: classes by the nearest training samples."""

from typing import Any, ClassVar

import numpy as np

from nntoolbox.matlab.learners.fitted_models import Classifier, as_positive
from nntoolbox.matlab.learners.fitting import fitter, template_maker
from nntoolbox.matlab.learners.observations import Options
from nntoolbox.matlab.learners.point_distances import MOST_PAIRS, NORMS, least_by_blocks
from nntoolbox.runtime.extras import import_extra
from nntoolbox.values.arrays import as_count
from nntoolbox.values.model import AnyArray

__all__ = ["fitcknn", "templateKNN"]

_DISTANCES = (*NORMS, "cosine", "correlation", "spearman", "hamming", "jaccard", "seuclidean", "mahalanobis")
_POWERS = {"equal": 0, "inverse": 1, "squaredinverse": 2}


class ClassificationKNN(Classifier):
    matlab_class = "ClassificationKNN"
    defaults: ClassVar[Options] = {
        "NumNeighbors": 1, "Distance": None, "DistanceWeight": "equal", "Exponent": 2, "Standardize": False,
        "BreakTies": "smallest", "NSMethod": None, "BucketSize": None,
    }  # fmt: skip
    searched: ClassVar[Options] = {
        "NumNeighbors": (1, 50),
        "Distance": ["euclidean", "cityblock", "chebychev", "cosine", "seuclidean"],
    }
    shown: ClassVar[tuple[str, ...]] = ("Distance", "NumNeighbors")

    def fit(self, x: AnyArray) -> None:
        self.options.setdefault("Distance", "hamming" if all(self.data.levels) else "euclidean")
        self.choice("BreakTies", "smallest", "nearest")
        self.choice("DistanceWeight", *_POWERS)
        self.options |= {"Distance": self.Distance, "NumNeighbors": self.NumNeighbors}

    def _all_distances(self, x: AnyArray, known: AnyArray) -> AnyArray:
        from scipy.spatial.distance import cdist

        match name := self.Distance:
            case "spearman":
                from scipy.stats import rankdata

                return np.asarray(cdist(rankdata(x, axis=1), rankdata(known, axis=1), "correlation"))
            case "jaccard":
                return np.asarray(
                    cdist(x, known, "hamming") * x.shape[1] / (x.shape[1] - 1.0 * (x == 0) @ (known == 0).T)
                )
            case "seuclidean":
                return np.asarray(cdist(x, known, name, V=np.where(np.ptp(known, axis=0), known.var(0, ddof=1), 1)))
            case "mahalanobis":
                return np.asarray(cdist(x, known, name, VI=np.linalg.pinv(np.atleast_2d(np.cov(known.T)))))
            case "minkowski":
                return np.asarray(cdist(x, known, name, p=as_positive(self.option("Exponent"), "Exponent")))
        return np.asarray(cdist(x, known, name.replace("chebychev", "chebyshev")))

    def _nearest(self, x: AnyArray) -> tuple[AnyArray, AnyArray]:
        """The distances and places of each sample's neighbours, nearest first. Of equals, the earlier is nearer."""
        known = self.prepared(self.data.x)
        count = min(self.NumNeighbors, len(known))
        if len(x) > max(MOST_PAIRS // len(known), 1) and self.Distance in NORMS:
            # This is faster than every distance, but may break ties otherwise than MATLAB.
            power = NORMS[self.Distance] or as_positive(self.option("Exponent"), "Exponent")
            search = import_extra("sklearn.neighbors", "sklearn").NearestNeighbors(n_neighbors=count, p=power)
            return tuple(search.fit(known - known.mean(0)).kneighbors(x - known.mean(0)))
        return least_by_blocks(
            lambda block: np.fmin(self._all_distances(block, known), np.finfo(float).max), x, len(known), count
        )

    def scores(self, x: AnyArray) -> AnyArray:
        gaps, places = self._nearest(np.nan_to_num(x))
        power = _POWERS[self.choice("DistanceWeight", *_POWERS)]
        says = np.where(gaps > 0, gaps[:, :1] / gaps, 1) ** power * self.data.weights[places]
        if self.choice("BreakTies", "smallest", "nearest") == "nearest":
            says *= 1 + 1e-11 / 2.0 ** np.arange(gaps.shape[1])  # Too little to show, but enough to break a tie.
        totals = np.zeros((len(x), self.data.class_count))
        np.add.at(totals, (np.arange(len(x))[:, None], self.data.y[places]), says)
        totals[np.isnan(x).any(1)] = np.nan
        return np.asarray(totals / totals.sum(1, keepdims=True))

    NumNeighbors = property(lambda self: as_count(self.option("NumNeighbors"), "NumNeighbors", 1))
    Distance = property(lambda self: self.choice("Distance", *_DISTANCES))
    DistanceWeight = property(lambda self: self.choice("DistanceWeight", *_POWERS))

    def copy(self) -> Any:
        return self.changed()

    def matlab_assign_field(self, name: str, value: Any) -> None:
        """Nothing is learnt, so MATLAB lets these be changed."""
        if name not in ("NumNeighbors", "Distance", "DistanceWeight", "BreakTies"):
            self.refuse(f"given a new {name!r}")
        self.options = ClassificationKNN(self.data, self.options | {name: value}).options


fitcknn = fitter("fitcknn", ClassificationKNN, "nearest neighbours. 'NSMethod' and 'BucketSize' change nothing.")
templateKNN = template_maker("KNN", ClassificationKNN)
