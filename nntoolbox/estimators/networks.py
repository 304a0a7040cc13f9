"""`fitnet` and `patternnet` behind scikit-learn's interface."""

from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.catalog.parameters import number
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.toolbox.families.feedforward import fitnet, patternnet
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.session import Session, separate_session
from nntoolbox.toolbox.training.train import train
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import Array
from nntoolbox.values.streams import Stream

_VALIDATION_SHARE = number("0 or more, and below 1", lambda share: 0 <= share < 1)


class _NetEstimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        hidden: Any = 10,
        *,
        trainFcn: str | None = None,
        transferFcn: str = "tansig",
        epochs: int = 1000,
        validation_fraction: float = 0.15,
        trainParam: dict[str, Any] | None = None,
        random_state: Any = None,
    ) -> None:
        self.hidden = hidden
        self.trainFcn = trainFcn
        self.transferFcn = transferFcn
        self.epochs = epochs
        self.validation_fraction = validation_fraction
        self.trainParam = trainParam
        self.random_state = random_state

    def _train(self, constructor: Callable[..., Network], X: Array, targets: Array) -> None:
        share = _VALIDATION_SHARE(self.validation_fraction, "validation_fraction")
        generator = check_random_state(self.random_state)
        seed = self.random_state if isinstance(self.random_state, Integral) else generator.randint(2**31 - 1)
        with separate_session(Session(stream=Stream(int(seed)))):
            net = constructor(self.hidden) if self.trainFcn is None else constructor(self.hidden, self.trainFcn)
            for layer in range(1, net.numLayers):
                net.layers[layer].transferFcn = self.transferFcn
            if TRAINERS[net.trainFcn].needs_squared_errors:
                net.performFcn = "mse"
            net.divideParam = {"trainRatio": 1 - share, "valRatio": share, "testRatio": 0}
            net.trainParam = {"epochs": self.epochs, "showWindow": False, **as_fields(self.trainParam, "trainParam")}
            self.net_, self.tr_ = train(net, X.T, targets, nargout=2)
        self.n_iter_ = self.tr_.num_epochs

    def _outputs(self, X: Any) -> Array:
        check_is_fitted(self)
        outputs: Array = self.net_(validate_data(self, X, dtype=float, reset=False).T, nargout=1).T
        return outputs


class NetRegressor(RegressorMixin, _NetEstimator):  # type: ignore[misc]
    """NetRegressor(hidden, ...): `fitnet` as a scikit-learn regressor, by default with trainlm.

    `hidden` is a size or a list of sizes, and `trainParam` a dict of any further training parameters. The net
    scales its own data, and stops early on `validation_fraction` of the samples (trainbr uses them all).
    `random_state` seeds a stream of its own. After `fit`, `net_` is the network and `tr_` its record.

    >>> x = np.linspace(-1, 1, 50)[:, None]
    >>> NetRegressor(3, trainFcn="trainbr", random_state=0).fit(x, x[:, 0] ** 2).predict([[0.5]]).round(2)
    array([0.25])
    """

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=float, multi_output=True, y_numeric=True, ensure_min_samples=2)
        self._train(fitnet, X, np.atleast_2d(y.T))
        self._is_flat = y.ndim == 1
        return self

    def predict(self, X: Any) -> Array:
        outputs = self._outputs(X)
        return outputs[:, 0] if self._is_flat else outputs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


class NetClassifier(ClassifierMixin, _NetEstimator):  # type: ignore[misc]
    """NetClassifier(hidden, ...): `patternnet` as a scikit-learn classifier, by default with trainscg.

    The parameters are those of `NetRegressor`. trainlm and trainbr minimise squared errors, and the others
    cross-entropy.

    >>> [x, t] = iris_dataset()
    >>> names = np.array(["setosa", "versicolor", "virginica"])[t.argmax(axis=0)]
    >>> NetClassifier(5, random_state=0).fit(x.T, names).predict([[5.0, 3.4, 1.5, 0.2]]).tolist()
    ['setosa']
    """

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        classes, positions = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InvalidValueError(f"y has only 1 class, {classes[0]}; a classifier needs 2 or more")
        self._train(patternnet, X, (positions == np.arange(len(classes))[:, None]).astype(float))
        self.classes_ = classes
        return self

    def predict_proba(self, X: Any) -> Array:
        return self._outputs(X)

    def predict(self, X: Any) -> Any:
        winners = self._outputs(X).argmax(axis=1)
        return self.classes_[winners]
