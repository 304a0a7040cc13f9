"""fitcsvm and fitrsvm, and the svmtrain and svmclassify that MATLAB had before them."""

from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.learners.fitted_models import Classifier, Learner, as_positive, mean_and_deviation
from nntoolbox.matlab.learners.fitting import fitter, template_maker
from nntoolbox.matlab.learners.kernel_machines import (
    C_SVC,
    EPSILON_SVR,
    ONE_CLASS,
    Kernel,
    fitted_sigmoid,
    sigmoid,
    solve,
)
from nntoolbox.matlab.learners.observations import Options, labels_at, observed, real_matrix
from nntoolbox.matlab.numeric_arguments import as_switch, as_vector, column, row
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["fitcsvm", "fitrsvm", "svmclassify", "templateSVM"]

_DEFAULTS = {
    "BoxConstraint": None, "KernelFunction": "linear", "KernelScale": 1, "PolynomialOrder": 3, "Standardize": False,
    "IterationLimit": 1e6, "DeltaGradientTolerance": 1e-3, "Solver": "SMO", "CacheSize": 1000, "Verbose": 0,
}  # fmt: skip
_SCALE_SAMPLES = 500
_QUARTILES_APART = 1.349  # For the normal distribution, in standard deviations.


class _Machine(Learner):
    support: AnyArray
    coefficients: AnyArray
    bias: float
    shown: ClassVar[tuple[str, ...]] = ("Alpha", "Bias", "KernelParameters")

    @property
    def function(self) -> str:
        return self.choice("KernelFunction", "linear", "gaussian", "rbf", "polynomial").replace("rbf", "gaussian")

    @property
    def kernel(self) -> Kernel:
        kind = {"linear": "linear", "gaussian": "rbf", "polynomial": "poly"}[self.function]
        return Kernel(kind, 1.0, 1.0, as_count(self.option("PolynomialOrder"), "PolynomialOrder", 1))

    def _scale(self, x: AnyArray) -> float:
        """'auto' is the median distance within a random part of the samples."""
        if not isinstance(self.option("KernelScale"), str):
            return as_positive(self.option("KernelScale"), "KernelScale")
        from scipy.spatial.distance import pdist

        self.choice("KernelScale", "auto")
        gaps = pdist(x[current_session().stream.permutation(len(x))[:_SCALE_SAMPLES]])
        return float(np.median(gaps[gaps > 0])) if gaps.any() else 1.0

    def train(self, x: AnyArray, y: AnyArray, machine: int, box: float, **settings: Any) -> None:
        self.choice("Solver", "SMO", "ISDA", "L1QP")
        self.scale = self._scale(x)
        box = as_positive(self.options.get("BoxConstraint", box), "BoxConstraint")
        self.boxes = box * len(x) * self.data.costly_weights()
        settings["tol"] = as_number(self.option("DeltaGradientTolerance"), "DeltaGradientTolerance") or 1e-3
        limit = int(min(as_positive(self.option("IterationLimit"), "IterationLimit"), 2**31 - 1))
        found = solve(x / self.scale, y, machine, self.kernel, sample_weight=self.boxes, max_iter=limit, **settings)
        order = found.support.argsort()
        self.support, self.coefficients = found.support[order], found.coefficients[order, 0]
        self.vectors, self.bias, self.iterations = x[self.support], -float(found.rho[0]), float(found.iterations[0])

    def decisions(self, x: AnyArray) -> AnyArray:
        return self.kernel.sums(x / self.scale, self.vectors / self.scale, self.coefficients) + self.bias

    Bias = property(lambda self: self.bias)
    SupportVectors = property(lambda self: simplify(self.vectors.copy()))
    IsSupportVector = property(lambda self: column(np.isin(np.arange(len(self.boxes)), self.support)))
    BoxConstraints = property(lambda self: column(self.boxes.copy()))
    KernelParameters = property(lambda self: Struct(Function=self.function, Scale=self.scale))
    NumIterations = property(lambda self: self.iterations)
    ConvergenceInfo = property(lambda self: Struct(Converged=self.iterations < self.option("IterationLimit")))
    Solver = property(lambda self: "SMO")

    @property
    def Beta(self) -> Any:
        return column(self.coefficients @ self.vectors / self.scale) if self.function == "linear" else np.empty((0, 0))


class ClassificationSVM(_Machine, Classifier):
    matlab_class = "ClassificationSVM"
    defaults = _DEFAULTS | {"Nu": 0.5, "OutlierFraction": 0}
    searched: ClassVar[Options] = {"BoxConstraint": (1e-3, 1e3), "KernelScale": (1e-3, 1e3)}
    also_searched: ClassVar[Options] = {
        "KernelFunction": ["gaussian", "linear", "polynomial"],
        "Standardize": [True, False],
    }
    gives_posterior = False
    methods: ClassVar[tuple[str, ...]] = ("fitPosterior",)

    def fit(self, x: AnyArray) -> None:
        count, outliers = self.data.class_count, as_number(self.option("OutlierFraction"), "OutlierFraction")
        if count > 2:
            raise InvalidValueError(f"fitcsvm separates two classes, and Y has {count}; use fitcecoc")
        self.platt: AnyArray | None = None
        if count == 1:
            self.options.setdefault("KernelFunction", "gaussian")
            self.train(x, self.data.y, ONE_CLASS, 1, nu=as_positive(self.option("Nu"), "Nu"))
            self.bias -= float(np.quantile(self.decisions(x), outliers))
        elif outliers:
            raise InvalidValueError("OutlierFraction is taken here only where Y has one class")
        elif np.ptp(self.data.y):
            self.train(x, 1 - self.data.y, C_SVC, 1)
        else:  # A fold may lack a class.
            self.train(x, 2.0 * self.data.y - 1, EPSILON_SVR, 1)

    def scores(self, x: AnyArray) -> AnyArray:
        return self.decisions(x)[:, None] * ([-1, 1] if self.data.class_count == 2 else [1])

    def transformed(self, scores: AnyArray) -> AnyArray:
        if self.platt is None:
            return super().transformed(scores)
        chances = sigmoid(self.platt[0] * scores[:, -1] + self.platt[1])
        return np.column_stack([1 - chances, chances])

    def chosen(self, scores: AnyArray) -> AnyArray:
        return super().chosen(scores if self.platt is None else self.transformed(scores))

    @builtin(outputs="several")
    def fitPosterior(self, X: Any = None, Y: Any = None, *, KFold: Any = 10) -> Outputs:
        """[model, sigmoid] = fitPosterior(model), fitPosterior(model, X, Y): an SVM whose scores are probabilities."""
        if X is None:
            data, scores = self.data, self.crossval(KFold=KFold).held_out_scores()
        else:
            data = self.data.others(X, Y, None)
            scores = self.scores_of(data.x)
        platt = fitted_sigmoid(scores[:, -1], data.y == 1)
        return self.changed(platt=platt), Struct(Type="sigmoid", Slope=float(platt[0]), Intercept=float(platt[1]))

    Alpha = property(lambda self: column(np.abs(self.coefficients)))
    SupportVectorLabels = property(lambda self: column(np.sign(self.coefficients)))


class RegressionSVM(_Machine):
    matlab_class = "RegressionSVM"
    defaults = _DEFAULTS | {"Epsilon": None}
    searched = ClassificationSVM.searched | {"Epsilon": (1e-3, 1e2)}
    also_searched = ClassificationSVM.also_searched

    def fit(self, x: AnyArray) -> None:
        spread = float(np.ptp(np.percentile(self.data.y, [25, 75], method="hazen"))) / _QUARTILES_APART or 1.0
        self.epsilon = as_number(self.options.get("Epsilon", spread / 10), "Epsilon")
        self.train(x, self.data.y, EPSILON_SVR, spread if self.function == "gaussian" else 1, epsilon=self.epsilon)

    def scores(self, x: AnyArray) -> AnyArray:
        return self.decisions(x)

    Alpha = property(lambda self: column(self.coefficients.copy()))
    Epsilon = property(lambda self: self.epsilon)


_BY_NAME = "\n\nThe solver is always SMO, and prints nothing: 'Solver', 'CacheSize' and 'Verbose' change nothing."
fitcsvm = fitter("fitcsvm", ClassificationSVM, f"a support vector machine for one or two classes.{_BY_NAME}")
fitrsvm = fitter("fitrsvm", RegressionSVM, f"support vector regression.{_BY_NAME}")
templateSVM = template_maker("SVM", ClassificationSVM)

OLD_OPTIONS = {
    "kernel_function": "linear", "boxconstraint": 1, "autoscale": True, "rbf_sigma": 1, "polyorder": 3,
    "mlp_params": (1, -1), "tolkkt": 1e-3, "method": "SMO", "showplot": False, "options": None, "kernelcachelimit": 0,
}  # fmt: skip


def _old_kernel(model: Struct, x: AnyArray, vectors: AnyArray) -> AnyArray:
    if callable(model.KernelFunction):
        return real_matrix(call(model.KernelFunction, x, vectors), "the kernel's values")
    sigma, order, slope, offset = as_vector(model.KernelFunctionArgs[1]).tolist()
    kernels = {
        "linear": Kernel("linear"),
        "quadratic": Kernel("poly", 1, 1, 2),
        "polynomial": Kernel("poly", 1, 1, int(order)),
        "rbf": Kernel("rbf", 0.5 / sigma**2),
        "mlp": Kernel("sigmoid", slope, offset),
    }
    return kernels[as_choice(model.KernelFunction, "kernel_function", kernels)].between(x, vectors)


def old_svmtrain(points: Any, groups: Any, given: dict[str, Any]) -> Struct:
    """A positive decision is the first group, and each group's box is scaled by its share of the samples."""
    options, data = OLD_OPTIONS | given, observed(points, groups, {}, True)
    data = data.rows(~np.isnan(data.x).any(1))
    if data.class_count != 2:
        raise InvalidValueError(f"svmtrain(X, groups) separates two groups, not {data.class_count}; use fitcecoc")
    as_choice(options["method"], "method", ("SMO", "QP"))
    numbers = [as_positive(options[name], name) for name in ("rbf_sigma", "polyorder")]
    arguments = Cell([row([*numbers, *as_vector(options["mlp_params"])])])
    model = Struct(KernelFunction=options["kernel_function"], KernelFunctionArgs=arguments, ScaleData=np.empty((0, 0)))
    x, boxes = data.x, as_vector(options["boxconstraint"]).astype(float)
    if as_switch(options["autoscale"], "autoscale"):
        mean, deviation = mean_and_deviation(x, data.weights)
        deviation[deviation == 0] = 1
        x, model.ScaleData = (x - mean) / deviation, Struct(shift=row(-mean), scaleFactor=row(1 / deviation))
    if len(boxes) not in (1, len(x)) or not (boxes > 0).all():
        raise InvalidValueError("boxconstraint must be above 0: one number, or one for each sample")
    boxes = boxes / (2 * data.prior[data.y]) if len(boxes) == 1 else boxes
    gram, tolerance = _old_kernel(model, x, x), as_positive(options["tolkkt"], "tolkkt")
    found = solve(gram, data.y, C_SVC, Kernel("precomputed"), sample_weight=boxes, tol=tolerance, max_iter=10**7)
    model.SupportVectors, model.SupportVectorIndices = simplify(x[found.support]), column(found.support + 1.0)
    model.Alpha, model.Bias = column(found.coefficients), -float(found.rho[0])
    model.GroupNames, model.ClassNames = labels_at(data.classes, data.y), data.classes
    if as_switch(options["showplot"], "showplot"):
        _draw(model, data.x, data.y)
    return model


def _old_decisions(model: Struct, x: AnyArray) -> AnyArray:
    if not is_empty(scaling := model.ScaleData):
        x = (x + scaling.shift) * scaling.scaleFactor
    return np.asarray(_old_kernel(model, x, as_2d(model.SupportVectors)) @ as_vector(model.Alpha) + model.Bias)


def _draw(model: Struct, x: AnyArray, y: AnyArray) -> None:
    """The samples of each group, and the boundary. As in MATLAB, only for two predictors."""
    from nntoolbox.matlab.graphics.curves import plot
    from nntoolbox.matlab.graphics.surfaces import contour
    from nntoolbox.matlab.graphics.windows import hold

    if x.shape[1] == 2:
        plot(*x[y == 0].T, "r+", *x[y == 1].T, "g*")
        hold("on")
        across, up = np.meshgrid(*np.linspace(x.min(0), x.max(0), 100).T)
        heights = _old_decisions(model, np.column_stack([across.ravel(), up.ravel()]))
        contour(across, up, heights.reshape(across.shape), np.zeros((1, 2)), "k")


@builtin(effects=["calls", "figures"])
def svmclassify(model: Any, X: Any, *, ShowPlot: Any = False) -> Any:
    """svmclassify(model, X, 'ShowPlot', true): the group of each row, by the model of svmtrain(X, groups)."""
    if not isinstance(model, Struct) or "ClassNames" not in model:
        raise InvalidTypeError("svmclassify takes the model of svmtrain(X, groups); for libsvm's, use svmpredict")
    x = real_matrix(X, "X")
    if x.shape[1] != as_2d(model.SupportVectors).shape[1]:
        raise InvalidValueError(f"the model takes {as_2d(model.SupportVectors).shape[1]} columns, not {x.shape[1]}")
    groups = (_old_decisions(model, x) < 0).astype(np.intp)
    if as_switch(ShowPlot, "ShowPlot"):
        _draw(model, x, groups)
    return labels_at(model.ClassNames, groups)
