"""wdenoise, whose default is empirical Bayes with a quasi-Cauchy prior (Johnstone and Silverman 2005)."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import as_columns, as_float
from nntoolbox.matlab.signals.denoising import noise_level, shrunk, thselect
from nntoolbox.matlab.signals.wavelets import Levels, level_in, split_wavelet, wmaxlev
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import row_cell

__all__ = ["wdenoise"]

_METHODS = {"Bayes": "", "UniversalThreshold": "sqtwolog", "SURE": "rigrsure", "Minimax": "minimaxi"}
_FAR = 20  # Noise deviations, beyond which the posterior has its limiting form.
_NEAR = 1e-4
_HALVINGS = 40


def _density(z: Any) -> Any:
    return np.exp(-z * z / 2) / math.sqrt(math.tau)


def _odds(z: AnyArray) -> AnyArray:
    """How much likelier z is if its mean is drawn from the prior than if it is 0."""
    return np.asarray(np.expm1(z * z / 2) / (z * z))


def _median_gap(mean: Any, z: Any, weight: float) -> Any:
    """Negative while `mean` is below the posterior median for z."""
    from scipy.special import ndtr

    above = ndtr(z - mean) + _density(z - mean) * ((z * mean - 1) * ndtr(-mean) / _density(mean) - z)
    return (1 + np.exp(-z * z / 2) * (z * z * (1 / weight - 1) - 1)) / 2 - above


def _weight(z: AnyArray) -> float:
    """The likeliest share of means that are not 0, but no less than gives the universal threshold."""
    from scipy.optimize import brentq

    gains, universal = _odds(z) - 1, math.sqrt(2 * math.log(max(len(z), 2)))
    least = brentq(lambda weight: _median_gap(0, universal, weight), 1e-300, 1)

    def slope(weight: float) -> float:
        return float((gains / (1 + weight * gains)).sum())

    return 1.0 if slope(1) >= 0 else float(least if slope(least) <= 0 else brentq(slope, least, 1))


def _posterior(scaled: AnyArray, rule: str) -> AnyArray:
    from scipy.optimize import brentq

    z = abs(scaled).clip(_NEAR, _FAR)
    weight = _weight(z)
    if rule in ("Soft", "Hard"):
        return shrunk(scaled, rule, brentq(lambda at: _median_gap(0, at, weight), 0.01, _FAR) if weight < 0.99 else 0)
    if rule == "Mean":
        odds = weight * _odds(z)
        found = odds / (odds + 1 - weight) * (z / -np.expm1(-z * z / 2) - 2 / z)
    else:
        found = np.zeros(len(z))
        for halvings in range(1, _HALVINGS):
            trial = found + z / 2**halvings
            found = np.where(_median_gap(trial, z, weight) < 0, trial, found)
    return np.where(abs(scaled) > _FAR, scaled - 2 / scaled, np.sign(scaled) * found)


def _denoised(levels: Levels, method: str, rule: str, is_by_level: bool) -> Levels:
    details = []
    for (band,) in levels.details:
        noise = noise_level(band if is_by_level else levels.details[0])
        if noise and method == "Bayes":
            band = noise * _posterior(band / noise, rule)
        elif noise:
            judged = band / noise if method == "SURE" else np.zeros(levels.sizes[0])
            band = shrunk(band, rule, noise * thselect(judged, _METHODS[method]))
        details.append([band])
    return Levels(levels.approximation, details, levels.sizes)


def _coefficients(columns: list[Levels]) -> Any:
    bands = ([*(band for (band,) in each.details), each.approximation] for each in columns)
    return row_cell(simplify(np.column_stack(level)) for level in zip(*bands))


@builtin(outputs="several")
def wdenoise(
    x: Any,
    level: Any = None,
    *,
    Wavelet: Any = "sym4",
    DenoisingMethod: Any = "Bayes",
    ThresholdRule: Any = None,
    NoiseEstimate: Any = "LevelIndependent",
) -> Outputs:
    """[xd, denoised, original] = wdenoise(x, level, name, value): denoise a vector, or each column of a matrix.

    The cells have the details from the finest, and then the approximation.

    Options
    -------
    Wavelet ('sym4'). DenoisingMethod: 'Bayes', 'UniversalThreshold', 'SURE' or 'Minimax'. ThresholdRule: 'Soft' or
    'Hard'; for Bayes also 'Mean', and 'Median', its default. NoiseEstimate: 'LevelIndependent' or 'LevelDependent'.
    """
    signals, wavelet = as_columns(x), split_wavelet([Wavelet])[0]
    if len(signals) < 2 or np.iscomplexobj(signals) or not np.isfinite(signals).all():
        raise InvalidValueError("wdenoise needs two or more real samples, with no NaN or Inf; see fillmissing")
    method = as_choice(DenoisingMethod, "DenoisingMethod", _METHODS)
    rules = ("Median", "Mean", "Soft", "Hard") if method == "Bayes" else ("Soft", "Hard")
    rule = as_choice(ThresholdRule or rules[0], "ThresholdRule", rules)
    is_by_level = as_choice(NoiseEstimate, "NoiseEstimate", ("LevelIndependent", "LevelDependent")) == "LevelDependent"
    level = max(wmaxlev(len(signals), Wavelet), 1) if level is None else level
    depth = level_in(level, 1, int(math.log2(len(signals))))
    before = [Levels.of_signal(each, depth, wavelet) for each in signals.T]
    after = [_denoised(each, method, rule, is_by_level) for each in before]
    result = np.column_stack([each.approximation_at(0, wavelet) for each in after]).reshape(as_float(x).shape)
    return result, _coefficients(after), _coefficients(before)
