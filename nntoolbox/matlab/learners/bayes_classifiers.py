"""Classes by the density of each: fitcnb, fitcdiscr and classify."""

import math
from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.learners.fitted_models import Change, Classifier, as_positive, mean_and_deviation, softmax_rows
from nntoolbox.matlab.learners.fitting import fitted, fitter, template_maker
from nntoolbox.matlab.learners.observations import Options, label_texts
from nntoolbox.matlab.numeric_arguments import column
from nntoolbox.values.arrays import as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.table import name_list
from nntoolbox.values.texts import row_cell

__all__ = ["classify", "fitcdiscr", "fitcnb", "templateDiscriminant", "templateNaiveBayes"]

_LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2
_KERNEL_ROWS = 256
_KERNELS: dict[str, Change] = {  # Logarithms, less a constant. Each has the variance 1.
    "normal": lambda z: -z * z / 2,
    "box": lambda z: np.where(z * z <= 3, 0, -np.inf),
    "epanechnikov": lambda z: np.log(np.maximum(1 - z * z / 5, 0)),
    "triangle": lambda z: np.log(np.maximum(1 - np.abs(z) / math.sqrt(6), 0)),
}


class ClassificationNaiveBayes(Classifier):
    """`parameters` has a list for each class, with a vector for each predictor. A missing value is passed over."""

    matlab_class = "ClassificationNaiveBayes"
    defaults: ClassVar[Options] = {"DistributionNames": None, "Width": None, "Kernel": "normal", "Support": "unbounded"}
    old_names: ClassVar[Options] = {"Distribution": "DistributionNames"}
    takes_missing = True
    shown: ClassVar[tuple[str, ...]] = ("DistributionNames",)

    def prepared(self, x: AnyArray) -> AnyArray:
        return x

    def fit(self, x: AnyArray) -> None:
        self.choice("Kernel", *_KERNELS)
        self.choice("Support", "unbounded")
        names = name_list(self.options.get("DistributionNames", "normal"), "DistributionNames")
        names = [as_choice(each, "a distribution", ("normal", "kernel", "mvmn", "mn")) for each in names]
        if len(names) not in (1, x.shape[1]) or ("mn" in names and len(names) > 1):
            raise InvalidValueError("DistributionNames is one name, or one for each predictor of which none is 'mn'")
        self.kinds = ["mvmn" if own else name for own, name in zip(self.data.levels, names * x.shape[1])]
        self.values = [
            np.unique(each[~np.isnan(each)] if kind == "mvmn" else []) for kind, each in zip(self.kinds, x.T)
        ]
        self.parameters = [
            [self._estimated(at, group) for at in range(x.shape[1])] for group in range(self.data.class_count)
        ]

    def _members(self, at: int, group: int) -> tuple[AnyArray, AnyArray]:
        chosen = (self.data.y == group) & ~np.isnan(self.data.x[:, at])
        return self.data.x[chosen, at], self.data.weights[chosen] / self.data.weights[chosen].sum()

    def _estimated(self, at: int, group: int) -> AnyArray:
        (x, weights), kind = self._members(at, group), self.kinds[at]
        if kind == "mvmn":
            counts = 1 + np.bincount(self.values[at].searchsorted(x), weights * len(x), len(self.values[at]))
            return np.asarray(counts / counts.sum())
        if kind == "mn" or not len(x):
            return np.array([1 + len(x) * weights @ x, 1])[: 2 if kind == "normal" else 1]
        if kind == "kernel":
            spread = np.median(np.abs(x - np.median(x))) / 0.6745 or np.ptp(x)
            usual = spread * (4 / (3 * len(x))) ** 0.2 or 1
            return np.array([as_positive(self.options.get("Width", usual), "Width")])
        if not np.ptp(x):
            raise InvalidValueError(
                f"{self.data.names[at]} does not vary in the class {label_texts(self.data.classes)[group]}, so no "
                "normal distribution fits it; remove it, or use 'DistributionNames', 'kernel'"
            )
        return np.array(mean_and_deviation(x, weights))

    def _log_density(self, x: AnyArray, at: int, group: int) -> AnyArray:
        from scipy.special import logsumexp

        own = self.parameters[group][at]
        match self.kinds[at]:
            case "normal":
                return np.asarray(-0.5 * ((x - own[0]) / own[1]) ** 2 - np.log(own[1]))
            case "mn":
                return np.asarray(x * np.log(own[0] / np.sum(self.parameters[group])))
            case "mvmn":
                places = np.minimum(self.values[at].searchsorted(x), len(own) - 1)
                return np.where(self.values[at][places] == x, np.log(own[places]), 0)
        known, weights = self._members(at, group)
        blocks = np.array_split(x[:, None], len(x) // _KERNEL_ROWS + 1)
        kernel = _KERNELS[self.choice("Kernel", *_KERNELS)]
        sums = [logsumexp(kernel((each - known) / own), 1, weights) for each in blocks]
        return np.asarray(np.concatenate(sums) - np.log(own))

    def scores(self, x: AnyArray) -> AnyArray:
        logs = np.tile(np.log(self.data.prior)[:, None], len(x))
        for at, values in enumerate(x.T.copy()):
            for group in np.flatnonzero(self.data.prior):
                logs[group] += np.where(np.isnan(values), 0, self._log_density(values, at, int(group)))
        return softmax_rows(logs.T)

    DistributionNames = property(lambda self: row_cell(self.kinds))

    @property
    def DistributionParameters(self) -> Cell:
        totals = [np.sum(each) if "mn" in self.kinds else 1 for each in self.parameters]
        return Cell(
            [column(each / total) for own in zip(*self.parameters) for each, total in zip(own, totals)],
            (self.data.class_count, len(self.kinds)),
        )


_TYPES = ("linear", "quadratic", "diagLinear", "diagQuadratic", "pseudoLinear", "pseudoQuadratic")


class ClassificationDiscriminant(Classifier):
    """A normal distribution for each class. `roots` turn a sample's offset from each mean into standard scores."""

    matlab_class = "ClassificationDiscriminant"
    defaults: ClassVar[Options] = {"DiscrimType": "linear", "Gamma": 0, "FillCoeffs": "on"}
    shown: ClassVar[tuple[str, ...]] = ("DiscrimType", "Mu")

    def fit(self, x: AnyArray) -> None:
        shares = (self.data.y == np.arange(self.data.class_count)[:, None]) * self.data.weights
        totals, squares = np.maximum(shares.sum(1), np.finfo(float).tiny), (shares**2).sum(1)
        self.means = shares @ x / totals[:, None]
        offsets = (x - self.means[self.data.y]) * np.sqrt(self.data.weights)[:, None]
        if self.DiscrimType.lower().endswith("linear"):
            covariances = [offsets.T @ offsets / (1 - np.sum(squares / totals))]
        else:
            parts = [offsets[self.data.y == group] for group in range(len(totals))]
            covariances = [
                each.T @ each / (total - square / total) for each, total, square in zip(parts, totals, squares)
            ]
        gamma = 1 if self.DiscrimType.startswith("diag") else as_number(self.option("Gamma"), "Gamma")
        self.covariances = np.nan_to_num(covariances) * np.where(np.eye(x.shape[1]), 1, 1 - gamma)
        self.roots, self.log_sizes = map(np.array, zip(*[self._whitening(each, x) for each in self.covariances]))

    def _whitening(self, covariance: AnyArray, x: AnyArray) -> tuple[AnyArray, float]:
        deviations = np.sqrt(covariance.diagonal())
        scales = np.where(deviations > 1e-14 * np.abs(x).max(0), 1 / deviations, 0)
        variances, axes = np.linalg.eigh(covariance * scales * scales[:, None])
        kept = variances > len(x) * np.finfo(float).eps * variances.max()
        if self.DiscrimType == "quadratic" and not kept.all():
            raise InvalidValueError("a class has a singular covariance matrix; use 'DiscrimType', 'pseudoQuadratic'")
        log_size = np.log(variances[kept]).sum() / 2 - np.log(scales[scales > 0]).sum()
        return scales[:, None] * axes * np.where(kept, variances**-0.5, 0), float(log_size)

    def distances(self, x: AnyArray) -> AnyArray:
        """Mahalanobis's, squared, to each class."""
        roots = np.broadcast_to(self.roots, (len(self.means), *self.roots.shape[1:]))
        standard = ((x - mean) @ root for mean, root in zip(self.means, roots))
        return np.column_stack([np.einsum("ij,ij->i", each, each) for each in standard])

    def joint_logs(self, x: AnyArray) -> AnyArray:
        return np.asarray(np.log(self.data.prior) - self.distances(x) / 2 - self.log_sizes)

    def scores(self, x: AnyArray) -> AnyArray:
        return softmax_rows(self.joint_logs(x))

    def boundaries(self, spelled: Any) -> StructArray:
        """For each pair of classes, the terms of the function that is positive where the first is likelier."""
        count, width = self.means.shape
        inverses = np.broadcast_to(self.roots @ self.roots.swapaxes(1, 2), (count, width, width))
        terms = {"Const": self.joint_logs(np.zeros((1, width)))[0], "Linear": inverses @ self.means[..., None]}
        terms |= {"Quadratic": -inverses / 2} if len(self.roots) > 1 else {}
        pairs = np.empty((count, count), object)
        for a, b in np.ndindex(count, count):
            pairs[a, b] = Struct({spelled(name): simplify(each[a] - each[b]) for name, each in terms.items()})
        return StructArray(pairs, tuple(map(spelled, terms)))

    DiscrimType = property(lambda self: self.choice("DiscrimType", *_TYPES))
    Mu = property(lambda self: simplify(self.means.copy()))
    Sigma = property(lambda self: simplify(self.covariances.transpose(1, 2, 0).copy()))
    Coeffs = property(lambda self: self.boundaries(str))


fitcnb = fitter(
    "fitcnb", ClassificationNaiveBayes, "naive Bayes, with 'normal', 'kernel', 'mvmn' or 'mn' distributions."
)
fitcdiscr = fitter("fitcdiscr", ClassificationDiscriminant, "discriminant analysis. 'FillCoeffs' changes nothing.")
templateNaiveBayes = template_maker("NaiveBayes", ClassificationNaiveBayes)
templateDiscriminant = template_maker("Discriminant", ClassificationDiscriminant)


@builtin(outputs="several")
def classify(sample: Any, training: Any, group: Any, kind: Any = None, prior: Any = None) -> Outputs:
    """[labels, error, posterior, logp, coefficients] = classify(sample, training, group, type, prior): discriminants.

    The type is 'linear', 'quadratic', 'diagLinear', 'diagQuadratic' or 'mahalanobis'. The groups are equally likely,
    unless prior gives their probabilities or is 'empirical'. error is that on the training samples.
    """
    kind = "linear" if is_empty(kind) else as_choice(kind, "the type", (*_TYPES[:4], "mahalanobis"))
    options = {"DiscrimType": kind.replace("mahalanobis", "quadratic")}
    model = fitted(ClassificationDiscriminant, training, group, options)
    # The prior weighs the decision, and not the pooling of the covariances.
    weighed = fitted(ClassificationDiscriminant, training, group, {"Prior": "uniform" if is_empty(prior) else prior})
    model, x = model.changed(data=weighed.data), model.prepared(model.data.predictors(sample))
    if kind == "mahalanobis":
        model = model.changed(log_sizes=np.log(model.data.prior))
    logs = np.logaddexp.reduce(model.joint_logs(x), 1) - x.shape[1] * _LOG_ROOT_TWO_PI
    labels, posterior, _ = model.answers(model.scores(x))
    return labels, model.resubLoss(), posterior, column(logs), model.boundaries(str.lower)
