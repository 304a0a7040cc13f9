"""Tests that compare models' errors, and tests of normality."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.numeric_arguments import (
    Builtin,
    as_float,
    as_samples,
    as_switch,
    as_vector,
    column,
    require_no_text,
    row,
)
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.matlab.statistics.distribution_objects import Distribution, makedist
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = [
    "anova1", "ecdf", "jbtest", "kruskalwallis", "kstest", "kstest2", "lillietest", "ranksum", "signrank", "vartest2",
]  # fmt: skip

_TAILS = {"both": "two-sided", "right": "greater", "left": "less"}
_SIDES = {"unequal": "two-sided", "larger": "greater", "smaller": "less"}
_SIMULATED = 20_000
_LARGE_SAMPLE = 2000  # From here on, the Jarque-Bera statistic is close to chi-square.


def _known(x: Any) -> AnyArray:
    values = as_vector(x)
    if np.isnan(values).all():
        raise InvalidValueError("the sample is empty, or all NaN")
    return np.asarray(values[~np.isnan(values)])


def _rejects(p: Any, alpha: Any) -> bool:
    return bool(p <= as_number(alpha, "alpha"))


def _is_exact(method: Any, is_small: bool) -> bool:
    return is_small if method is None else as_choice(method, "the method", ("exact", "approximate")) == "exact"


@builtin(outputs="several")
def ranksum(x: Any, y: Any, level: Any = None, *, Alpha: Any = 0.05, Tail: Any = "both", Method: Any = None) -> Outputs:
    """[p, h, stats] = ranksum(x, y, 'Alpha', a, 'Tail', side, 'Method', 'exact'): Wilcoxon's rank sum test."""
    from scipy import stats

    a, b = _known(x), _known(y)
    way: Any = "asymptotic"
    if _is_exact(Method, min(len(a), len(b)) < 10 and len(a) + len(b) < 20):
        has_ties = len({*a, *b}) < len(a) + len(b)
        way = stats.PermutationMethod(100_000, rng=0) if has_ties else "exact"
    found = stats.mannwhitneyu(a, b, alternative=_TAILS[as_choice(Tail, "Tail", _TAILS)], method=way)
    total = float(found.statistic + len(a) * (len(a) + 1) / 2)
    return float(found.pvalue), _rejects(found.pvalue, level or Alpha), Struct(ranksum=total)


@builtin(outputs="several")
def signrank(x: Any, y: Any = 0, *, Alpha: Any = 0.05, Tail: Any = "both", Method: Any = None) -> Outputs:
    """[p, h, stats] = signrank(x, m | y, 'Alpha', a, 'Tail', side, 'Method', 'exact'): Wilcoxon's signed rank test."""
    from scipy import stats

    differences, tail = _known(as_vector(x) - as_vector(y)), as_choice(Tail, "Tail", _TAILS)
    differences = differences[differences != 0]
    ranks = stats.rankdata(np.abs(differences))
    total = float(ranks[differences > 0].sum())
    if _is_exact(Method, len(ranks) <= 15) or not len(ranks):
        chances = np.ones(1)  # Of each sum of doubled ranks, since tied ones end in a half.
        for doubled in (2 * ranks).astype(int):
            chances = (np.pad(chances, (0, doubled)) + np.pad(chances, (doubled, 0))) / 2
        left, right = chances[: int(2 * total) + 1].sum(), chances[int(2 * total) :].sum()
        p = {"left": left, "right": right, "both": min(2 * left, 2 * right, 1)}[tail]
    else:
        p = stats.wilcoxon(differences, alternative=_TAILS[tail], correction=tail != "both", method="approx").pvalue
    return float(p), _rejects(p, Alpha), Struct(signedrank=total)


@builtin(outputs="several")
def vartest2(x: Any, y: Any, *, Alpha: Any = 0.05, Tail: Any = "both") -> Outputs:
    """[h, p, ci, stats] = vartest2(x, y, 'Alpha', a, 'Tail', side): the F test of two vectors' variances."""
    from scipy import stats

    if 1 not in as_float(x).shape or 1 not in as_float(y).shape:
        raise ShapeError("vartest2 takes vectors here; give a matrix one column at a time")
    a, b = (as_samples(_known(each), 2)[0] for each in (x, y))
    tail, alpha = as_choice(Tail, "Tail", _TAILS), as_number(Alpha, "Alpha")
    ratio, law = float(a.var(ddof=1) / b.var(ddof=1)), stats.f(len(a) - 1, len(b) - 1)
    p = {"both": 2 * min(law.cdf(ratio), law.sf(ratio)), "right": law.sf(ratio), "left": law.cdf(ratio)}[tail]
    ends = ratio / law.ppf({"both": [1 - alpha / 2, alpha / 2], "right": [1 - alpha, 0], "left": [1, alpha]}[tail])
    found = Struct(fstat=ratio, df1=len(a) - 1.0, df2=len(b) - 1.0)
    return float(_rejects(p, alpha)), float(p), (row if len(as_float(x)) == 1 else column)(ends), found


@builtin(outputs="several")
def kstest(x: Any, law: Any = None, *older: Any, CDF: Any = None, Alpha: Any = 0.05, Tail: Any = "unequal") -> Outputs:
    """[h, p, D] = kstest(x, 'CDF', pd | [x F], 'Alpha', a, 'Tail', side): by default, against the standard normal."""
    from scipy import stats

    require_no_text(kstest, law)
    law, (alpha, tail) = (
        padded("kstest", [CDF if is_empty(law) else law], [makedist("Normal")])[0],
        _older(older, Alpha, Tail),
    )

    def cdf(at: Any) -> Any:
        return as_vector(law.cdf(at)) if isinstance(law, Distribution) else np.interp(at, *np.sort(as_float(law), 0).T)

    found = stats.kstest(_known(x), cdf, alternative=_SIDES[tail])
    return _rejects(found.pvalue, alpha), float(found.pvalue), float(found.statistic)


def _older(given: Any, alpha: Any, tail: Any) -> tuple[Any, str]:
    alpha, tail = padded("the test", given, (alpha, tail))
    return alpha, as_choice(tail, "Tail", _SIDES)


@builtin(outputs="several")
def kstest2(x: Any, y: Any, *older: Any, Alpha: Any = 0.05, Tail: Any = "unequal") -> Outputs:
    """[h, p, D] = kstest2(x, y, 'Alpha', a, 'Tail', side): two samples, with Stephens' (1970) approximation of p."""
    from scipy import special

    a, b, (alpha, tail) = np.sort(_known(x)), np.sort(_known(y)), _older(older, Alpha, Tail)
    both = np.append(a, b)
    # In whole numbers, so that a distance of one half is exactly that.
    gaps = a.searchsorted(both, "right") * len(b) - b.searchsorted(both, "right") * len(a)
    distance = float({"unequal": abs(gaps), "larger": gaps, "smaller": -gaps}[tail].max() / (len(a) * len(b)))
    root = np.sqrt(len(a) * len(b) / (len(a) + len(b)))
    scaled = (root + 0.12 + 0.11 / root) * distance
    p = float(special.kolmogorov(scaled) if tail == "unequal" else np.exp(-2 * scaled**2))
    return _rejects(p, alpha), p, distance


def _jarque_bera(x: AnyArray) -> Any:
    z = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
    squares = z * z
    return x.shape[-1] / 6 * ((squares * z).mean(-1) ** 2 + ((squares * squares).mean(-1) - 3) ** 2 / 4)


@builtin(outputs="several")
def jbtest(x: Any, alpha: Any = 0.05) -> Outputs:
    """[h, p, statistic, critical] = jbtest(x, alpha): the Jarque-Bera test of normality.

    For under 2000 values, p and the critical value come from 20,000 simulated samples, always the same ones.
    """
    values, level = _known(x), as_number(alpha, "alpha")
    if len(values) < _LARGE_SAMPLE:
        return _against_simulated(_jarque_bera, values, level)
    found, critical = float(_jarque_bera(values)), float(-2 * np.log(level))
    return float(found > critical), float(np.exp(-found / 2)), found, critical


def _against_simulated(statistic: Builtin, values: AnyArray, level: float) -> Outputs:
    random, found = np.random.RandomState(0), float(statistic(values))
    null = np.concatenate(
        [statistic(random.randn(_SIMULATED // 20, min(len(values), _LARGE_SAMPLE))) for _ in range(20)]
    )
    critical = float(np.quantile(null, 1 - level))
    return float(found > critical), float(np.clip(np.mean(null >= found), 0.001, 0.5)), found, critical


def _lilliefors(samples: AnyArray) -> Any:
    """Times the root of the sample's size, which then hardly matters."""
    from scipy.special import ndtr

    n, x = samples.shape[-1], np.sort(samples)
    shares = ndtr((x - x.mean(-1, keepdims=True)) / x.std(-1, ddof=1, keepdims=True))
    return (abs(shares - (np.arange(n) + 0.5) / n).max(-1) + 0.5 / n) * n**0.5


@builtin(outputs="several")
def lillietest(x: Any, level: Any = None, *, Alpha: Any = 0.05) -> Outputs:
    """[h, p, statistic, critical] = lillietest(x, 'Alpha', a): a test of normality, simulated as jbtest is."""
    values = _known(as_samples(x, 4))
    h, p, *sizes = _against_simulated(_lilliefors, values, as_number(level or Alpha, "alpha"))
    return h, p, *(each / len(values) ** 0.5 for each in sizes)


def _groups(x: Any, labels: Any) -> tuple[AnyArray, AnyArray]:
    """The known values, and the group of each, from 0. With no labels, each column is a group."""
    array = as_float(x)
    values, groups = array.ravel("F"), np.arange(1.0, array.shape[1] + 1).repeat(len(array))
    if not is_empty(labels):
        given = np.ravel(groups_of(labels)[0])
        groups = given if 1 in array.shape else given.repeat(len(array))
    if len(groups) != len(values):
        raise ShapeError("there must be a group for each element of a vector, or for each column of a matrix")
    known = ~np.isnan(values + groups)
    as_samples(values[known], 2)
    return values[known], np.unique(groups[known], return_inverse=True)[1]


def _one_way(name: str, by_rank: bool) -> Builtin:
    def test(x: Any, labels: Any = None, display: Any = "on") -> Outputs:
        from scipy import stats

        data, groups = _groups(x, labels)
        values, counts = stats.rankdata(data) if by_rank else data, np.bincount(groups) * 1.0
        means, total = np.bincount(groups, values) / counts, np.sum((values - values.mean()) ** 2)
        between, df1, df2 = counts @ (means - values.mean()) ** 2, len(counts) - 1.0, float(len(values) - len(counts))
        within = total - between
        score = between / total * (df1 + df2) if by_rank else between / df1 / (within / df2)
        p, word = (
            float(stats.chi2.sf(score, df1) if by_rank else stats.f.sf(score, df1, df2)),
            "Chi-sq" if by_rank else "F",
        )
        lines: list[list[Any]] = [
            ["Source", "SS", "df", "MS", word, f"Prob>{word}"],
            ["Columns" if is_empty(labels) else "Groups", float(between), df1, float(between / df1), float(score), p],
            ["Error", float(within), df2, float(within / df2)],
            ["Total", float(total), df1 + df2],
        ]
        if as_switch(display, "the display"):
            for line in lines:
                print("".join(f"{each:>13}" if isinstance(each, str) else f"{each:13.6g}" for each in line))
            draw("figure")
            draw("boxplot", column(data), column(groups + 1.0), "Notch", "on")
        table = Cell([[*line, *[np.empty((0, 0))] * 6][at] for at in range(6) for line in lines], (4, 6))
        own = (
            {"meanranks": row(means)} if by_rank else {"means": row(means), "df": df2, "s": float(within / df2) ** 0.5}
        )
        return p, table, Struct(n=row(counts), source=name, **own)

    doc = f"[p, table, stats] = {name}(X), {name}(x, groups, 'off'): one-way analysis of variance"
    doc += f"{', on ranks' if by_rank else ''}. Unless 'off', the table is printed and the groups are drawn."
    return builtin(named(test, name, doc), outputs="several", effects=["figures"])


anova1 = _one_way("anova1", by_rank=False)
kruskalwallis = _one_way("kruskalwallis", by_rank=True)


@builtin(outputs="several", size_varies=True, effects=["figures"])
def ecdf(y: Any, *, Function: Any = "cdf", nargout: int = 1) -> Outputs:
    """[f, x] = ecdf(y), ecdf(y, 'Function', 'survivor'): the empirical distribution, drawn if there is no output."""
    values, counts = np.unique(_known(y), return_counts=True)
    x, f = np.append(values[0], values), np.append(0, counts.cumsum() / counts.sum())
    f = f if as_choice(Function, "Function", ("cdf", "survivor")) == "cdf" else 1 - f
    if nargout:
        return column(f), column(x)
    draw("stairs", x, f)
    return ()
