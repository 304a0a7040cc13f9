"""fitlm's kin: stepwiselm, stepwisefit, fitglm and fitnlm."""

import math
import re
from typing import Any, ClassVar, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.learners.generalized_models import USUAL_LINKS, glmfit, link_functions
from nntoolbox.matlab.learners.linear_models import (
    MODEL_OPTIONS,
    LinearModel,
    Problem,
    coefficient_table,
    problem_of,
    terms_of,
)
from nntoolbox.matlab.learners.model_terms import Term, in_order
from nntoolbox.matlab.learners.stored_models import StoredModel
from nntoolbox.matlab.numeric_arguments import as_float, as_switch, as_vector, column, row
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Table, name_list

__all__ = ["fitglm", "fitnlm", "stepwisefit", "stepwiselm"]


def _comparison(smaller: LinearModel, larger: LinearModel) -> tuple[float, float]:
    """F and p, for what the larger model adds."""
    from scipy.special import fdtrc

    if not 0 < larger.DFE < smaller.DFE:
        return math.nan, math.nan
    ratio = np.divide(max(smaller.SSE - larger.SSE, 0) / (smaller.DFE - larger.DFE), larger.MSE)
    return float(ratio), float(fdtrc(smaller.DFE - larger.DFE, larger.DFE, ratio))


def _is_part(part: Term, whole: Term) -> bool:
    return part != whole and all(a <= b for a, b in zip(part, whole))


def _stepped(
    problem: Problem, terms: set[Term], bounds: list[set[Term]], levels: tuple[Any, Any], is_verbose: bool
) -> LinearModel:
    """Add the best term while one pays, and else remove the worst. A term is in only with all of its parts."""
    (lower, upper), seen = bounds, list[set[Term]]()
    enter, remove = as_number(levels[0], "PEnter"), as_number(levels[1], "PRemove")
    model = LinearModel(*problem, in_order(terms))
    while terms not in seen:
        seen.append(terms)
        moves = []
        for term in in_order(upper | terms):
            is_in = term in terms
            if any(_is_part(term, each) for each in terms) or (is_in and (term in lower or len(terms) == 1)):
                continue
            if is_in or not any(_is_part(each, term) for each in upper - terms):
                other = LinearModel(*problem, in_order(terms ^ {term}), is_trial=True)
                ratio, p = _comparison(other, model) if is_in else _comparison(model, other)
                if p > remove if is_in else p < enter:
                    moves.append((is_in, ratio if is_in else p, -ratio, term, p))
        if moves:
            is_in, _, ratio, term, p = min(moves)
            terms = terms ^ {term}
            model = LinearModel(*problem, in_order(terms))
            if is_verbose:
                verb, name = "Removing" if is_in else "Adding", model.term_name(term)
                print(f"{len(seen)}. {verb} {name}, FStat = {-ratio:.5g}, pValue = {p:.5g}")
    return model


@builtin(options=MODEL_OPTIONS)
def stepwiselm(
    data: Any,
    *more: Any,
    Lower: Any = "constant",
    Upper: Any = "interactions",
    PEnter: Any = 0.05,
    PRemove: Any = 0.10,
    Criterion: Any = "sse",
    Verbose: Any = 1,
    **options: Any,
) -> LinearModel:
    """stepwiselm(X, y, start, 'Name', value), stepwiselm(T, ...): fitlm, with the terms that F tests keep.

    Options
    -------
    Lower, Upper, PEnter, PRemove, Verbose, Criterion (only 'sse'), and those of fitlm.
    """
    as_choice(Criterion, "Criterion", ["sse"])
    problem, start = problem_of(stepwiselm, data, more, options, "constant", uses_all=True)
    terms, *bounds = (set(terms_of(each, problem, options)) for each in (start, Lower, Upper))
    return _stepped(problem, terms | bounds[0], bounds, (PEnter, PRemove), as_switch(Verbose, "Verbose"))


@builtin(outputs="several")
def stepwisefit(X: Any, y: Any, *, PEnter: Any = 0.05, PRemove: Any = 0.10, Display: Any = "on") -> Outputs:
    """[b, se, p, isIn, stats] = stepwisefit(X, y, 'PEnter', a, 'PRemove', b, 'Display', 'off'): the columns that pay.

    A column that is left out has the values that it would have if it were added. stats has intercept, rmse and dfe.
    """
    problem = problem_of(stepwisefit, X, (y,), {}, "constant")[0]
    constant, *singles = terms_of("linear", problem, {})
    model = _stepped(problem, {constant}, [{constant}, {*singles}], (PEnter, PRemove), as_switch(Display, "Display"))
    found = []
    for term in singles:
        terms = in_order({*model.terms, term})
        found.append(np.asarray(LinearModel(*problem, terms, is_trial=True).Coefficients)[terms.index(term)])
    b, errors, _, p = map(column, np.transpose(found))
    stats = Struct(intercept=as_vector(model.Coefficients.Estimate)[0].item(), rmse=model.RMSE, dfe=model.DFE)
    return b, errors, p, row([each in model.terms for each in singles]), stats


class GeneralizedLinearModel(LinearModel):
    matlab_class = "GeneralizedLinearModel"
    matlab_properties = (
        "Coefficients", "CoefficientNames", "CoefficientCovariance", "NumCoefficients", "NumObservations",
        "NumPredictors", "PredictorNames", "ResponseName", "Fitted", "Residuals", "Rsquared", "DFE", "SSE", "Deviance",
        "Dispersion", "predict", "coefCI",
    )  # fmt: skip

    def __init__(self, *parts: Any, distribution: Any, link: Any) -> None:
        self._kind = as_choice(distribution, "Distribution", USUAL_LINKS)
        self._link = link or USUAL_LINKS[self._kind]
        super().__init__(*parts)

    def _fit(self, labels: list[str], design: AnyArray, kept: AnyArray) -> None:
        y = self._y[kept]
        b, self.Deviance, stats = glmfit(
            design[kept], column(y), self._kind, Link=self._link, Constant=False, nargout=3
        )
        self._slopes, self.DFE, self.Dispersion = as_vector(b), stats.dfe, stats.s**2
        self._freedom = self.DFE if self._kind in ("normal", "gamma") else math.inf
        means = self._means(design @ self._slopes)
        names = ["Response", "LinearPredictor", *(["Probability"] if self._kind == "binomial" else [])]
        self.Fitted = Table(
            [column(each) for each in (means, design @ self._slopes, means.copy())[: len(names)]], names
        )
        self.Residuals, self.SSE = Table([column(self._y - means)], ["Raw"]), float(np.square(y - means[kept]).sum())
        unexplained = self.SSE / np.square(y - y.mean()).sum()
        self.Rsquared = Struct(
            Ordinary=float(1 - unexplained), Adjusted=float(1 - unexplained * (len(y) - 1) / self.DFE)
        )
        self._tabulate(labels, as_float(stats.covb))

    def _means(self, linear: AnyArray) -> AnyArray:
        return np.asarray(link_functions(self._link)[1](linear))

    def __repr__(self) -> str:
        return (
            f"Generalized linear regression model: {self._link} link, {self._kind} distribution\n\n"
            f"Estimated Coefficients:\n{self.Coefficients}\n\n"
            f"{self.NumObservations} observations, {self.DFE} error degrees of freedom\n"
            f"Dispersion: {self.Dispersion:.3g}"
        )

    def saved_fields(self) -> dict[str, Any]:
        return super().saved_fields() | {"distribution": self._kind, "link": self._link}

    @classmethod
    @np.errstate(all="ignore")
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(*cls.saved_parts(fields), distribution=fields["distribution"], link=fields["link"])


@builtin(options=MODEL_OPTIONS)
def fitglm(data: Any, *more: Any, Distribution: Any = "normal", Link: Any = None, **options: Any) -> Any:
    """fitglm(X, y, model, 'Distribution', d, 'Link', f), fitglm(T, ...): as fitlm, with glmfit's choices of those.

    The other options are fitlm's. A response of two categories is 1 for the second.
    """
    problem, model = problem_of(fitglm, data, more, options, "linear")
    return GeneralizedLinearModel(*problem, terms_of(model, problem, options), distribution=Distribution, link=Link)


class NonLinearModel(StoredModel):
    matlab_class = "NonLinearModel"
    methods: ClassVar[tuple[str, ...]] = ("predict",)

    def __init__(self, problem: Problem, function: Any, start: Any, labels: list[str], options: Any) -> None:
        self.names, self.function, self.labels = problem.names, function, labels
        self.x, self.y = problem.x, problem.y
        kept = ~np.isnan(self.x.sum(1) + self.y)
        arguments = self.x[kept], column(self.y[kept]), function, column(as_vector(start)), options
        b, _, _, covariance = call(function_named("nlinfit"), *arguments, nargout=4)  # Its layer lies beside this one.
        self.slopes, self.covariance, self.count = as_vector(b), as_float(covariance), int(kept.sum())

    @builtin
    def predict(self, X: Any) -> Any:
        """predict(model, X): by fitnlm's model, for a matrix or a table."""
        x = np.hstack([as_float(X.matlab_field(name)) for name in self.names]) if isinstance(X, Table) else as_float(X)
        return column(as_vector(call(self.function, column(self.slopes), simplify(x))))

    def __repr__(self) -> str:
        summary = f"Root Mean Squared Error: {self.RMSE:.3g}\nR-Squared: {self.Rsquared.Ordinary:.3g}"
        return f"Nonlinear regression model\n\nEstimated Coefficients:\n{self.Coefficients}\n\n{summary}"

    Coefficients = property(lambda self: coefficient_table(self.labels, self.slopes, self.covariance, self.DFE))
    Fitted = property(lambda self: self.predict(self.x))
    Residuals = property(lambda self: Table([column(self.y) - self.Fitted], ["Raw"]))
    NumObservations = property(lambda self: self.count)
    DFE = property(lambda self: self.count - len(self.slopes))
    SSE = property(lambda self: float(np.nansum(np.square(self.Residuals.Raw))))
    MSE = property(lambda self: float(np.divide(self.SSE, self.DFE)))
    RMSE = property(lambda self: self.MSE**0.5)

    @property
    def Rsquared(self) -> Struct:
        variance = float(self.y[~np.isnan(as_vector(self.Residuals.Raw))].var(ddof=1))
        return Struct(Ordinary=1 - self.SSE / variance / (self.count - 1), Adjusted=1 - self.MSE / variance)


def _function_of(formula: str, names: list[str]) -> tuple[Any, list[str]]:
    """For the right side of a formula: a function of (b, X), and the names of the coefficients."""
    words = re.compile(r"(?<![\w.])(?!pi\b)[A-Za-z]\w*\b(?!\s*\()")
    labels = sorted(set(words.findall(formula)) - set(names), key=lambda each: (len(each), each))
    meanings = {name: f"X(:,{at})" for at, name in enumerate(names, 1)}
    meanings |= {name: f"b({at})" for at, name in enumerate(labels, 1)}
    body = re.sub(r"\.?([*/^])", r".\1", words.sub(lambda found: meanings[found[0]], formula))
    return call(function_named("str2func"), f"@(b, X) {body}"), labels


@builtin(effects=["calls"])
def fitnlm(data: Any, *more: Any, CoefficientNames: Any = None, Options: Any = None) -> NonLinearModel:
    """fitnlm(X, y, @(b, X) ..., b0), fitnlm(T, 'y ~ b1 + b2*x^b3', b0, 'CoefficientNames', c, 'Options', statset(...)).

    Nonlinear least squares. Read Coefficients, Rsquared, RMSE, Fitted and Residuals, or call predict.
    """
    if len(more) != 3 - isinstance(data, Table):
        raise InvalidTypeError("the call should be fitnlm(X, y, model, b0) or fitnlm(T, model, b0)")
    *given, model, start = more
    is_formula = isinstance(model, str) and "~" in model
    problem = problem_of(fitnlm, data, (*given, model) if is_formula else tuple(given), {}, "linear")[0]
    if is_formula:
        function, labels = _function_of(model.partition("~")[2], problem.names)
    else:
        function, labels = function_named(model), [f"b{at + 1}" for at in range(np.size(start))]
    labels = labels if CoefficientNames is None else name_list(CoefficientNames, "CoefficientNames")
    return NonLinearModel(problem, function, start, labels, Options)
