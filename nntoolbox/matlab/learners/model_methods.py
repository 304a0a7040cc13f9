"""The methods of fitted models as functions, such as predict(model, X), and crossval of a function."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.learners.fitted_models import held_out, partition_from
from nntoolbox.matlab.learners.observations import label_keys
from nntoolbox.matlab.numeric_arguments import Builtin, as_vector, rearrangeable, rebuilt
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import Effect, Outputs, builtin, named
from nntoolbox.values.formats import describe
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, shape_of, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value

__all__ = [
    "bestPoint", "coefCI", "compact", "crossval", "cvloss", "estimate", "fitPosterior", "fitSVMPosterior", "forecast",
    "infer", "kfoldLoss", "kfoldPredict", "loss", "margin", "oobError", "oobLoss", "oobPermutedPredictorImportance",
    "oobPredict", "plotResiduals", "predict", "predictorImportance", "quantilePredict", "resubLoss", "resubPredict",
]  # fmt: skip


def _called(name: str, model: Any, arguments: Any, options: Any, nargout: int) -> Outputs:
    if not (isinstance(model, Value) and name in model.matlab_properties):
        hint = "; for a network, use sim(net, X)" if name == "predict" else ""
        raise InvalidTypeError(f"{name} takes a fitted model that has that method, not {describe(model)}{hint}")
    method = getattr(model, name)
    if getattr(method, "counts_outputs", False):
        found = method(*arguments, nargout=nargout, **options)
        return tuple(found) if nargout > 1 else (found,)
    return (method(*arguments, **options),)


def _method(doc: str, method: str = "", draws: bool = False) -> Builtin:
    name = doc.partition("(")[0].rpartition(" ")[2]

    def function(model: Any, *arguments: Any, nargout: int = 1, **options: Any) -> Outputs:
        return _called(method or name, model, arguments, options, max(nargout, 1))

    effects: list[Effect] = ["figures"] if draws else ["random", "calls"]
    return builtin(named(function, name, doc), outputs="several", effects=effects, echoes=not draws)


predict = _method(
    """y = predict(model, X), [labels, scores] = predict(model, X): a fitted model's answer for each row of X.

    X is a matrix or a table. [y, interval] = predict(model, X, 'Alpha', a, 'Prediction', 'curve' | 'observation') is
    for fitlm's model, and [y, sd, interval] = predict(model, X, 'Alpha', a) for fitrgp's.
    """
)
loss = _method("loss(model, X, Y, 'LossFun', f, 'Weights', w): the share misclassified, or the mean squared error.")
resubLoss = _method("resubLoss(model, 'LossFun', f): as loss, for the training samples.")
resubPredict = _method("resubPredict(model): as predict, for the training samples.")
kfoldLoss = _method("kfoldLoss(model, 'LossFun', f, 'Mode', 'individual', 'Folds', k): the loss on held-out samples.")
kfoldPredict = _method("kfoldPredict(model): each sample's prediction, by the fold's model that did not see it.")
margin = _method("margin(model, X, Y): the true class's score, less the greatest of the others.")
cvloss = _method("[loss, se, leaves, best] = cvloss(tree, 'Subtrees', 'all', 'TreeSize', 'se' | 'min'): by pruning.")
bestPoint = _method(
    "[x, value] = bestPoint(results, 'Criterion', 'min-observed'): the best point of bayesopt's search."
)
quantilePredict = _method("quantilePredict(forest, X, 'Quantile', p): quantiles of the response, by a TreeBagger.")
coefCI = _method("coefCI(model, alpha): the confidence interval of each coefficient of fitlm's or fitglm's model.")
plotResiduals = _method(
    "plotResiduals(model, 'histogram' | 'fitted' | 'caseorder' | 'lagged' | 'probability'): those of fitlm's model.",
    draws=True,
)
estimate = _method("[model, covariance, logL] = estimate(arima(p, d, q), y, 'Y0', before, 'Display', 'off'): a fit.")
infer = _method("[e, v, logL] = infer(model, y, 'Y0', before): the residuals of an estimated arima.")
forecast = _method("[y, mse] = forecast(model, n, past), forecast(model, n, 'Y0', past): by an estimated arima.")
compact = _method("compact(model): the model. Here it keeps its training data.")
fitPosterior = _method("fitPosterior(model), fitPosterior(model, X, Y): an SVM whose scores are probabilities.")
fitSVMPosterior = _method("fitSVMPosterior(model): as fitPosterior.", "fitPosterior")
oobError = _method("oobError(forest, 'Mode', 'cumulative' | 'individual' | 'ensemble'): TreeBagger's out-of-bag error.")
oobLoss = _method("oobLoss(ensemble, 'Mode', 'ensemble' | 'cumulative' | 'individual'): its out-of-bag loss.")
oobPredict = _method("oobPredict(forest): each training sample's prediction, by the trees that did not see it.")
oobPermutedPredictorImportance = _method(
    "oobPermutedPredictorImportance(ensemble): how much shuffling each predictor raises the out-of-bag loss."
)
predictorImportance = _method("predictorImportance(model): how much the splits on each predictor lower a tree's risk.")


def _rows(values: Any, chosen: AnyArray) -> list[Any]:
    return [rebuilt(rearrangeable(each)[chosen], each) for each in values]


def _fold_errors(criterion: str, function: Any, values: Any, held: AnyArray) -> AnyArray:
    *inputs, truth = _rows(values, held)
    answers = call(function_named(function), *_rows(values, ~held), *inputs)
    wanted, found = (label_keys(each) if criterion == "mcr" else as_vector(each) for each in (truth, answers))
    if len(found) != len(wanted):
        raise ShapeError(f"Predfun gave {len(found)} predictions for {len(wanted)} test samples")
    return np.asarray(found != wanted if criterion == "mcr" else (found - wanted) ** 2)


@builtin(effects=["random", "calls"], options=["KFold", "Holdout", "Leaveout", "CVPartition", "Partition"])
def crossval(
    subject: Any,
    *data: Any,
    Predfun: Any = None,
    Stratify: Any = None,
    MCReps: Any = 1,
    Options: Any = None,
    **folds: Any,
) -> Any:
    """crossval(model), crossval('mse' | 'mcr', X, y, 'Predfun', f), crossval(f, X, ...): cross-validation.

    A model is fitted again for each fold. 'Predfun' is called as f(Xtrain, ytrain, Xtest), and the result is the mean
    squared error or the share misclassified. A function that comes first is called as f(Xtrain, ..., Xtest, ...), and
    gives a row for each fold.

    Options
    -------
    KFold (10), Holdout, Leaveout, CVPartition or Partition, Stratify, MCReps. 'Options' changes nothing.
    """
    if "Partition" in folds:
        folds["CVPartition"] = folds.pop("Partition")
    if not (isinstance(subject, str) or callable(subject)):
        return _called("crossval", subject, data, folds, 1)[0]
    if not data or len({shape_of(each)[0] for each in data}) > 1:
        raise ShapeError("crossval needs data, all with one row for each sample")
    samples = shape_of(data[0])[0] if is_empty(Stratify) else groups_of(Stratify)[0][:, None]
    masks = [held for _ in range(as_count(MCReps, "MCReps", 1)) for held in held_out(partition_from(samples, folds))]
    if callable(subject):
        return simplify(np.array([as_vector(call(subject, *_rows(data, ~held), *_rows(data, held))) for held in masks]))
    criterion = as_choice(subject, "the criterion", ("mse", "mcr"))
    if Predfun is None:
        raise InvalidTypeError(f"crossval('{criterion}', ...) needs 'Predfun', a function of Xtrain, ytrain and Xtest")
    return float(np.concatenate([_fold_errors(criterion, Predfun, data, held) for held in masks]).mean())
