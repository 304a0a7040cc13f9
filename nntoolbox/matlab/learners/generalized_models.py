"""Logistic and other generalized linear regressions (McCullagh and Nelder 1989): glmfit and mnrfit."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.learners.fitted_models import softmax_rows
from nntoolbox.matlab.learners.observations import distinct_labels, label_keys, places_among, real_matrix
from nntoolbox.matlab.numeric_arguments import as_switch, as_vector, column
from nntoolbox.runtime.advice import advise
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, shape_of, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["glmfit", "glmval", "mnrfit", "mnrval"]

USUAL_LINKS = {"normal": "identity", "binomial": "logit", "poisson": "log", "gamma": "reciprocal"}
_MOST_ITERATIONS, _TOLERANCE, _LEAST = 100, 1e-8, 1e-15
_UNSETTLED = "the fit did not converge, which happens where the predictors separate the classes perfectly"


def link_functions(name: Any) -> tuple[Any, Any, Any]:
    """The link, its inverse, and the inverse's derivative."""
    from scipy.special import expit, logit, ndtr, ndtri

    links: dict[str, tuple[Any, Any, Any]] = {
        "identity": (np.asarray, np.asarray, np.ones_like),
        "log": (np.log, np.exp, np.exp),
        "logit": (logit, expit, lambda z: np.maximum(expit(z) * expit(-z), _LEAST)),
        "probit": (ndtri, ndtr, lambda z: np.maximum(np.exp(-z * z / 2) / math.sqrt(2 * math.pi), _LEAST)),
        "reciprocal": (np.reciprocal, np.reciprocal, lambda z: -1 / z**2),
    }
    return links[as_choice(name, "the link", links)]


def _design(points: Any, constant: Any = True, rows: int = 0) -> AnyArray:
    x = real_matrix(points, "X")
    x = x.T if len(x) == 1 and x.size == rows else x
    return np.column_stack([np.ones(len(x)), x]) if as_switch(constant, "Constant") else x


def _complete(x: AnyArray, y: AnyArray) -> AnyArray:
    if len(x) != len(y):
        raise ShapeError(f"X has {len(x)} rows and the response has {len(y)}; each sample is a row")
    return np.asarray(~np.isnan(x.sum(1) + y.sum(1)))


def _statistics(slopes: AnyArray, covariance: AnyArray, freedom: int, is_estimated: bool) -> Struct:
    from scipy.special import ndtr, stdtr

    errors = np.sqrt(covariance.diagonal()).reshape(slopes.shape, order="F")
    t = slopes / errors
    p = 2 * (stdtr(freedom, -np.abs(t)) if is_estimated else ndtr(-np.abs(t)))
    parts = {"beta": slopes.copy(), "covb": covariance, "se": errors, "t": t, "p": p}
    return Struct({name: simplify(each) for name, each in parts.items()}, dfe=freedom)


def _variances(kind: str, means: AnyArray) -> AnyArray:
    powers = {"normal": 0, "poisson": 1, "gamma": 2}
    return np.maximum(means * (1 - means), _LEAST) if kind == "binomial" else means ** powers[kind]


def _deviances(kind: str, y: AnyArray, means: AnyArray) -> AnyArray:
    from scipy.special import kl_div

    if kind == "normal":
        return np.asarray((y - means) ** 2)
    if kind == "gamma":
        return np.asarray(2 * (y / means - 1 - np.log(y / means)))
    return np.asarray(2 * (kl_div(y, means) + (kl_div(1 - y, 1 - means) if kind == "binomial" else 0)))


@builtin(outputs="several")
def glmfit(X: Any, y: Any, distribution: Any = "normal", *, Link: Any = None, Constant: Any = True) -> Outputs:
    """[b, deviance, stats] = glmfit(X, y, 'normal' | 'binomial' | 'poisson' | 'gamma', 'Link', f, 'Constant', 'off').

    b starts with the intercept. A binomial y is shares, or two columns: the successes and the trials. The links are
    'identity', 'log', 'logit', 'probit' and 'reciprocal'.
    """
    kind, given = as_choice(distribution, "the distribution", USUAL_LINKS), real_matrix(y, "y")
    given = given.T if len(given) == 1 else given
    x, (link, inverse, slope) = _design(X, Constant, len(given)), link_functions(Link or USUAL_LINKS[kind])
    x, given = x[_complete(x, given)], given[_complete(x, given)]
    trials = given[:, 1] if kind == "binomial" and given.shape[1] == 2 else np.ones(len(x))
    y = given[:, 0] / trials
    z = link({"binomial": (given[:, 0] + 0.5) / (trials + 1), "poisson": y + 0.25}.get(kind, y))
    if given.shape[1] > 1 + (kind == "binomial") or not np.isfinite(z + _deviances(kind, y, inverse(z))).all():
        raise InvalidValueError(f"y has values that the {kind} distribution with this link cannot take")
    for _ in range(_MOST_ITERATIONS):
        roots = np.abs(slope(z)) * np.sqrt(trials / _variances(kind, inverse(z)))
        b, before = np.linalg.lstsq(x * roots[:, None], (z + (y - inverse(z)) / slope(z)) * roots)[0], z
        if np.abs((z := x @ b) - before).max() <= _TOLERANCE * max(np.abs(z).max(), 1):
            break
    else:
        advise(_UNSETTLED)
    means, freedom, is_estimated = inverse(z), len(x) - int(np.linalg.matrix_rank(x)), kind in ("normal", "gamma")
    fitted = float(np.sqrt(trials @ ((y - means) ** 2 / _variances(kind, means)) / freedom))
    dispersion, solver = fitted if is_estimated else 1.0, np.linalg.pinv(x * roots[:, None])
    stats = _statistics(b[:, None], dispersion**2 * solver @ solver.T, freedom, is_estimated)
    stats.sfit, stats.s, stats.resid = fitted, dispersion, column((y - means) * trials)
    return column(b), float(trials @ _deviances(kind, y, means)), stats


@builtin
def glmval(b: Any, X: Any, link: Any, *, Constant: Any = True, Size: Any = 1) -> Any:
    """glmval(b, X, link, 'Constant', 'off', 'Size', trials): the means that glmfit's b predicts."""
    slopes, is_single = as_vector(b), len(as_vector(b)) == 1 + as_switch(Constant, "Constant")
    return column(as_vector(Size) * link_functions(link)[1](_design(X, Constant, shape_of(X)[1] * is_single) @ slopes))


def _chances(x: AnyArray, slopes: AnyArray) -> AnyArray:
    return softmax_rows(np.column_stack([x @ slopes, np.zeros(len(x))]))


@builtin(outputs="several")
def mnrfit(X: Any, Y: Any, *, Model: Any = "nominal") -> Outputs:
    """[B, deviance, stats] = mnrfit(X, Y, 'Model', 'nominal'): logistic regression of each class against the last.

    Y has a label, or a row of counts, for each sample. B's first row is the intercepts.
    """
    from scipy.special import xlogy

    as_choice(Model, "Model", ["nominal"])
    if min(shape_of(Y)) > 1:
        counts = real_matrix(Y, "Y")
    else:
        places = places_among(label_keys(Y), label_keys(distinct_labels(Y)))[:, None]
        counts = np.where(places < 0, np.nan, places == np.arange(places.max() + 1))
    x = _design(X, rows=len(counts))
    x, counts = x[_complete(x, counts)], counts[_complete(x, counts)]
    if (others := counts.shape[1] - 1) < 1 or (counts < 0).any():
        raise InvalidValueError("mnrfit needs two classes or more, and no negative count")
    trials, scales = counts.sum(1, keepdims=True), np.where(x.any(0), np.abs(x).max(0), 1)
    x, slopes = x / scales, np.zeros((x.shape[1], others))
    for _ in range(_MOST_ITERATIONS):
        p = _chances(x, slopes)[:, :-1]
        shares = trials[..., None] * p[..., None] * (np.eye(others) - p[:, None])
        covariance = np.linalg.pinv(np.block([[x.T * each @ x for each in own] for own in shares.transpose(1, 2, 0)]))
        step = (covariance @ (x.T @ (counts[:, :-1] - trials * p)).ravel("F")).reshape(slopes.shape, order="F")
        slopes += step
        if np.abs(x @ step).max() <= _TOLERANCE:
            break
    else:
        advise(_UNSETTLED)
    deviance = 2 * np.sum(xlogy(counts, counts / trials) - xlogy(counts, _chances(x, slopes)))
    slopes, every = slopes / scales[:, None], np.tile(scales, others)
    stats = _statistics(slopes, covariance / every / every[:, None], len(x) * others - slopes.size, False)
    return simplify(slopes), float(deviance), stats


@builtin
def mnrval(B: Any, X: Any) -> Any:
    """mnrval(B, X): each class's probability, by mnrfit's B."""
    slopes = real_matrix(B, "B")
    return simplify(_chances(_design(X, rows=shape_of(X)[1] * (len(slopes) == 2)), slopes))
