"""How a fitted model's answer depends on one or two of its inputs (Friedman 2001)."""

import itertools
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.statistical_plots import name_axes
from nntoolbox.matlab.graphics.surfaces import surf
from nntoolbox.matlab.learners.fitted_models import Learner
from nntoolbox.matlab.learners.observations import label_keys, places_among, predictor_places
from nntoolbox.matlab.numeric_arguments import as_float, column
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, simplify

__all__ = ["partialDependence", "plotPartialDependence"]

_POINTS = 100


def _dependence(
    model: Any, variables: Any, more: tuple[Any, ...], points: Any
) -> tuple[list[int], Any, list[AnyArray]]:
    """The predictors, the mean answers with the last predictor down the rows, and each predictor's values."""
    if not isinstance(model, Learner):
        raise InvalidTypeError(f"partial dependence takes a model from a fitr or fitc function, not {describe(model)}")
    data, places, given = model.data, predictor_places(variables, model.data.names), list(more)
    kinds: Any = places_among(label_keys(given.pop(0)), label_keys(data.classes)) if data.class_count and given else []
    if len(places) not in (1, 2) or len(kinds) != bool(data.class_count) or -1 in kinds:
        raise InvalidValueError("give one or two predictors and, for a classifier, one of its classes")
    x = data.predictors(given[0]) if given else data.x
    spans = np.linspace(np.nanmin(x, 0), np.nanmax(x, 0), _POINTS).T
    lines = [np.arange(len(data.levels[at])) * 1.0 if data.levels[at] else spans[at] for at in places]
    lines = lines if points is None else list(as_float(points).reshape(-1, len(places)).T)
    means, x = [], x.copy()
    for values in itertools.product(*lines):
        x[:, places] = values
        scores = model.scores_of(x)
        means.append(np.nanmean(scores[:, kinds[0]] if len(kinds) else scores))
    return places, simplify(np.reshape(means, (len(lines[0]), -1)).T), lines


@builtin(outputs="several")
def partialDependence(model: Any, variables: Any, *more: Any, QueryPoints: Any = None) -> Outputs:
    """[pd, x, y] = partialDependence(model, vars, X, 'QueryPoints', p), partialDependence(classifier, vars, label, X).

    The mean answer over the samples, as one or two predictors vary.
    """
    _, means, lines = _dependence(model, variables, more, QueryPoints)
    return means, *map(column, lines)


@builtin(echoes=False, effects=["figures"])
def plotPartialDependence(model: Any, variables: Any, *more: Any, QueryPoints: Any = None) -> Any:
    """plotPartialDependence(model, vars, X, 'QueryPoints', p): partialDependence as a curve or a surface."""
    places, means, lines = _dependence(model, variables, more, QueryPoints)
    names = [*(model.data.names[at] for at in places), model.data.response]
    axes = (plot if len(places) == 1 else surf)(*lines, means).parent
    return name_axes(axes, Title="Partial Dependence Plot", **dict(zip(("XLabel", "YLabel", "ZLabel"), names)))
