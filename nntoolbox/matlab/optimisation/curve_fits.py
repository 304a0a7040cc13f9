"""fit and fittype: a curve y = f(x) by least squares."""

import math
import re
import sys
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.labels import legend
from nntoolbox.matlab.language.function_handles import func2str
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.mathematics.solver_options import display_level, given_options, note_silence, option_struct
from nntoolbox.matlab.numeric_arguments import as_float, as_switch, as_vector, column, is_vector, row
from nntoolbox.matlab.optimisation.curve_models import Model, library_model
from nntoolbox.matlab.optimisation.draws import draws
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import as_names, padded
from nntoolbox.values.arrays import as_number, as_positions
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import column_cell

__all__ = [
    "cfit",
    "coeffnames",
    "coeffvalues",
    "confint",
    "fit",
    "fitoptions",
    "fittype",
    "predint",
    "prepareCurveData",
]

_OPTIONS = (
    "StartPoint", "Lower", "Upper", "Weights", "Exclude", "Normalize", "MaxIter", "MaxFunEvals", "TolFun", "TolX",
    "Display", "Method", "Algorithm",
)  # fmt: skip
_VARIABLE = re.compile(r"(?<![\w.])(?!pi\b)[A-Za-z]\w*\b(?!\s*\()")
_STARTS_TRIED = 3
_STEPS = (1e-3, -1e-3)  # In standard errors, for a central difference.
_OTHER_VIEWS = ("residuals", "stresiduals", "predobs", "predfunc", "deriv1", "deriv2", "integral")
_DRAWN_POINTS = 1001

fitoptions = option_struct("fitoptions", _OPTIONS)


class FitType(Value):
    """A library model's name, or a function of the coefficients and then x."""

    matlab_class = "fittype"

    def __init__(self, source: Any, names: Any = (), options: Any = None) -> None:
        self.source, self.options = source, options or Struct()
        if isinstance(source, str) and (model := library_model(source)):
            self.model = model
        else:
            formula = re.sub(r"\.([*/^])", r"\1", func2str(source).partition(")")[2].strip())
            self.model = Model(formula, list(names), self._curve)

    def _curve(self, coefficients: AnyArray, x: AnyArray) -> AnyArray:
        return as_vector(call(function_named(self.source), *coefficients.tolist(), column(x))) * np.ones(len(x))

    def __repr__(self) -> str:
        kind = "Linear" if self.model.basis else "General"
        name = f" {self.source.title()}" if isinstance(self.source, str) else ""
        return f"     {kind} model{name}:\n     f(x) = {self.model.formula}"

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {"source": self.source, "names": column_cell(self.model.names), "options": self.options}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["source"], as_names(fields["names"], "the coefficients"), fields["options"])


class CurveFit(Value):
    """`scaling` has the mean and the deviation that normalize x, and `span` its least and greatest value.

    `noise` is the deviation of a sample's error, and `spread` times its transpose the coefficients' covariance.
    """

    matlab_class = "cfit"

    def __init__(self, kind: FitType, values: Any, spread: Any, noise: Any, freedom: Any, scaling: Any, span: Any):
        self.kind, self.spread = kind, as_float(spread)
        self.noise, self.freedom = as_number(noise, "the noise"), as_number(freedom, "the degrees of freedom")
        self.values, self.scaling, self.span = map(as_vector, (values, scaling, span))

    def at(self, x: Any, values: AnyArray) -> AnyArray:
        return self.kind.model.curve(values, (as_vector(x) - self.scaling[0]) / self.scaling[1])

    def __call__(self, x: Any) -> Any:
        found = self.at(x, self.values)
        return column(found) if is_vector(as_2d(x)) else found.reshape(as_2d(x).shape, order="F")

    def matlab_index(self, *subscripts: Any) -> Any:
        return self(*padded("a fitted curve", subscripts, [[]]))

    def matlab_field(self, name: str) -> Any:
        names = self.kind.model.names
        return float(self.values[names.index(as_choice(name, "the coefficient", names))])

    def __getattr__(self, name: str) -> Any:
        if "kind" not in vars(self) or name not in self.kind.model.names:
            raise AttributeError(name)
        return self.matlab_field(name)

    def matlab_plot(self, *arguments: Any, **options: Any) -> Any:
        """plot(f), plot(f, style), plot(f, x, y), plot(f, style, x, y, style)."""
        if views := [each for each in arguments if isinstance(each, str) and each.lower() in _OTHER_VIEWS]:
            raise UnsupportedError(f"plot has no {views[0]!r} view here; plot y - f(x), or predint(f, x)")
        has_style = arguments and isinstance(arguments[0], str)
        style, rest = (arguments[0], arguments[1:]) if has_style else ("r-", arguments)
        data = padded("plot of a fitted curve", rest, (None, None, "b.")) if rest else ()
        ends = as_vector(data[0]) if data else self.span
        x = np.linspace(np.nanmin(ends), np.nanmax(ends), _DRAWN_POINTS)
        lines = plot(*data, column(x), self(x), style, **options)
        legend(*(["data"] if data else []), "fitted curve", nargout=1)
        return lines

    def __repr__(self) -> str:
        lines = [str(self.kind)]
        if tuple(self.scaling) != (0, 1):
            lines.append("       where x is normalized by mean {:.4g} and std {:.4g}".format(*self.scaling))
        lines.append("     Coefficients (with 95% confidence bounds):")
        for name, value, (low, high) in zip(self.kind.model.names, self.values, confint(self).T):
            lines.append(f"       {name} = {value:11.4g}" + ("" if math.isnan(low) else f"  ({low:.4g}, {high:.4g})"))
        return "\n".join(lines)

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        vectors = {name: row(getattr(self, name)) for name in ("values", "scaling", "span")}
        return {"kind": self.kind, "spread": self.spread, "noise": self.noise, "freedom": self.freedom, **vectors}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        if not isinstance(fields["kind"], FitType):
            raise InvalidValueError("the saved curve is damaged")
        return cls(*(fields[name] for name in ("kind", "values", "spread", "noise", "freedom", "scaling", "span")))


@builtin(effects=["calls"])
def fittype(
    model: Any, *, independent: Any = "x", dependent: Any = "y", coefficients: Any = None, options: Any = None
) -> FitType:
    """fittype('poly2'), fittype('a*exp(-b*x)', 'independent', 'x', 'coefficients', names), fittype(@(a, b, x) ...).

    The library has poly1 to poly9, exp1, exp2, power1, power2, gauss1 to gauss8, sin1 to sin8, fourier1 to fourier8
    and rat01 to rat55. A formula's coefficients are in alphabetical order, unless they are listed. 'options' is from
    fitoptions, and 'dependent' changes nothing.
    """
    if isinstance(model, FitType):
        return model
    if callable(model):
        return FitType(model, re.findall(r"\w+", func2str(model).partition(")")[0])[:-1], options)
    if not isinstance(model, str):
        raise InvalidTypeError(f"a model is a name, a formula or an anonymous function, not {describe(model)}")
    if library_model(model):
        return FitType(model, (), options)
    variables, found = as_names(independent, "independent"), set(_VARIABLE.findall(model))
    if len(variables) != 1 or variables[0] not in found:
        raise UnsupportedError(f"{model!r} is neither a library model here nor a formula in x; see help fittype")
    names = sorted(found - set(variables)) if coefficients is None else as_names(coefficients, "coefficients")
    formula = re.sub(r"\.?([*/^])", r".\1", model)
    text = f"@({', '.join([*names, *variables])}) {formula}"
    handle = call(function_named("str2func"), text)  # It lies a layer above.
    return FitType(handle, names, options)


def _guesses(model: Model, x: AnyArray, y: AnyArray, given: dict[str, Any]) -> Any:
    if "StartPoint" in given:
        if np.size(given["StartPoint"]) != len(model.names):
            raise ShapeError(f"StartPoint needs a value for each of {', '.join(model.names)}")
        return [given["StartPoint"]]
    if model.starts:
        return model.starts(x, y)
    advise("fit was given no StartPoint, so it starts from a random one")
    return [draws(len(model.names))]


def _searched(model: Model, x: AnyArray, y: AnyArray, roots: AnyArray, given: dict[str, Any]) -> Any:
    """SciPy's result, from the best of the starting points."""
    from scipy.optimize import OptimizeResult, least_squares, lsq_linear

    count = len(model.names)
    low = as_vector(given.get("Lower", -np.inf)) * np.ones(count)
    high = as_vector(given.get("Upper", np.inf)) * np.ones(count)
    if model.basis:
        design = model.basis(x) * roots[:, None]
        sizes = np.linalg.norm(design, axis=0)
        found = lsq_linear(design / sizes, y * roots, (low * sizes, high * sizes), "bvls").x / sizes
        return OptimizeResult(x=found, fun=design @ found - y * roots, jac=design, status=1)

    def misfit(coefficients: AnyArray) -> AnyArray:
        return np.asarray((model.curve(coefficients, x) - y) * roots)

    guesses = _guesses(model, x, y, given)
    starts = [as_vector(each).clip(low, high) for each in guesses]
    starts = [each for each in starts if np.isfinite(errors := misfit(each)).all() and np.isrealobj(errors)]
    if not starts:
        raise InvalidValueError("the model gives NaN, Inf or complex values; give another StartPoint, or 'Normalize'")
    usual = {"MaxIter": 400, "MaxFunEvals": 600, "TolFun": 1e-10, "TolX": 1e-10}
    rounds, calls, ftol, xtol = (as_number(given.get(name, each), name) for name, each in usual.items())
    limits = {"ftol": ftol, "xtol": xtol, "max_nfev": int(min(rounds + 1, calls, sys.maxsize)), "x_scale": "jac"}
    best = sorted(starts, key=lambda each: float(np.square(misfit(each)).sum()))[:_STARTS_TRIED]
    results = [least_squares(misfit, each, "3-point", (low, high), **limits) for each in best]
    return min(results, key=lambda each: each.cost)


def _samples(x: Any, y: Any, given: dict[str, Any]) -> tuple[AnyArray, ...]:
    """x, y and the weights, without the excluded points."""
    if not is_vector(as_float(x)) or np.size(x) != np.size(y):
        raise ShapeError("fit needs two vectors of one length; surfaces are not fitted here, so see fitlm for those")
    data = np.array(np.broadcast_arrays(as_vector(x), as_vector(y), as_vector(given.get("Weights", 1))))
    excluded = as_2d(given.get("Exclude", [])).ravel()
    data = np.delete(data, excluded if excluded.dtype == bool else as_positions(excluded, "Exclude", data.shape[1]), 1)
    if not np.isfinite(data).all() or (data[2] < 0).any():
        raise InvalidValueError("fit needs data with no NaN or Inf, and no negative weight; see prepareCurveData")
    return tuple(data)


@builtin(outputs="several", effects=["calls", "random"], options=_OPTIONS)
def fit(x: Any, y: Any, model: Any, options: Any = None, **more: Any) -> Outputs:
    """[f, gof, output] = fit(x, y, model, options), fit(x, y, model, name, value): the curve of least squares.

    The model is fittype's. Use f(x), f.p1, plot(f, x, y), coeffvalues(f) and confint(f). A library model starts from
    guesses of its own, so where there are several minima it may find another than MATLAB does.

    Options
    -------
    StartPoint, Lower, Upper, Weights, Exclude, Normalize, MaxIter, MaxFunEvals, TolFun, TolX. Method, Algorithm and
    Display change nothing.
    """
    kind = fittype(model)
    given = given_options(kind.options, _OPTIONS) | given_options(options, _OPTIONS) | given_options(more, _OPTIONS)
    note_silence(display_level(given.get("Display", "off")))
    at, wanted, weights = _samples(x, y, given)
    count = len(kind.model.names)
    if len(at) < count or not np.ptp(at):
        raise ShapeError(f"{count} coefficients need at least {count} points, at more than one x")
    scaling = (at.mean(), at.std(ddof=1)) if as_switch(given.get("Normalize", False), "Normalize") else (0, 1)
    result = _searched(kind.model, (at - scaling[0]) / scaling[1], wanted, np.sqrt(weights), given)
    sse, freedom = result.fun @ result.fun, np.float64(len(at) - count)
    unexplained = sse / (weights @ np.square(wanted - np.average(wanted, weights=weights)))
    variance, sizes = sse / freedom if freedom else math.nan, np.linalg.norm(result.jac, axis=0) + np.finfo(float).tiny
    spread = np.linalg.pinv(np.linalg.qr(result.jac / sizes, "r")) / sizes[:, None] * math.sqrt(variance)
    goodness = Struct(sse=float(sse), rsquare=float(1 - unexplained), dfe=float(freedom))
    goodness.adjrsquare = float(1 - unexplained * (len(at) - 1) / freedom) if freedom else math.nan
    goodness.rmse = math.sqrt(variance)
    output = Struct(numobs=float(len(at)), numparam=float(count), residuals=column(-result.fun))
    output.Jacobian, output.exitflag = simplify(result.jac), float(result.status > 0)
    return CurveFit(kind, result.x, spread, goodness.rmse, freedom, scaling, (at.min(), at.max())), goodness, output


@builtin
def cfit(model: Any, *coefficients: Any) -> CurveFit:
    """cfit(fittype, c1, c2, ...): a curve like fit's, from coefficients that are known."""
    kind, values = fittype(model), [as_number(each, "a coefficient") for each in coefficients]
    if len(values) != len(kind.model.names):
        raise InvalidTypeError(f"cfit needs a value for each of {', '.join(kind.model.names)}")
    return CurveFit(kind, values, np.full((len(values), 1), math.nan), math.nan, 0, (0, 1), (0, 1))


def _fitted(curve: Any) -> CurveFit:
    if not isinstance(curve, CurveFit):
        raise InvalidTypeError(f"this needs the curve that fit gives, not {describe(curve)}")
    return curve


@builtin
def coeffvalues(curve: Any) -> Any:
    """coeffvalues(f): a fitted curve's coefficients, as a row."""
    return row(_fitted(curve).values.copy())


@builtin
def coeffnames(curve: Any) -> Any:
    """coeffnames(f): the names of the coefficients of a fitted curve, or of a fittype."""
    return column_cell((curve if isinstance(curve, FitType) else _fitted(curve).kind).model.names)


def _reach(fitted: CurveFit, level: Any, together: int = 1) -> float:
    """How many standard errors a bound lies from its estimate; Scheffé's, for bounds that hold together."""
    from scipy.special import fdtri

    if not 0 < (share := as_number(level, "the level")) < 1:
        raise InvalidValueError(f"the level must lie between 0 and 1, not {share:g}")
    return math.sqrt(together * fdtri(together, fitted.freedom, share))


@builtin
def confint(curve: Any, level: Any = 0.95) -> Any:
    """confint(f, level): the lower and the upper confidence bound of each coefficient, a column for each."""
    fitted = _fitted(curve)
    return fitted.values + np.outer([-1, 1], _reach(fitted, level) * np.linalg.norm(fitted.spread, axis=1))


@builtin(outputs="several")
def predint(curve: Any, x: Any, level: Any = 0.95, kind: Any = "observation", simultaneous: Any = "off") -> Outputs:
    """[bounds, y] = predint(f, x, level, 'observation' | 'functional', 'off' | 'on'): two bounds for each x.

    They are for a new sample or for the curve, and with 'on' for all x at once.
    """
    fitted, is_new = _fitted(curve), as_choice(kind, "the interval", ("observation", "functional")) == "observation"
    ahead, behind = ([fitted.at(x, fitted.values + side * each) for each in fitted.spread.T] for side in _STEPS)
    variance = np.square(np.subtract(ahead, behind) / np.ptp(_STEPS)).sum(0) + (fitted.noise**2 if is_new else 0)
    together = len(fitted.values) + is_new if as_switch(simultaneous, "the last argument") else 1
    y = fitted.at(x, fitted.values)
    return y[:, None] + np.outer(_reach(fitted, level, together) * np.sqrt(variance), [-1, 1]), column(y)


@builtin(outputs="several")
def prepareCurveData(x: Any, y: Any, *weights: Any) -> Outputs:
    """[x, y, w] = prepareCurveData(x, y, w): as columns, without the points that have NaN or Inf. x may be []."""
    vectors = [as_vector(x) if np.size(x) else np.arange(1.0, np.size(y) + 1), *map(as_vector, (y, *weights))]
    if len(set(map(len, vectors))) > 1:
        raise ShapeError("prepareCurveData needs arrays with one number of elements")
    return tuple(column(each[np.isfinite(vectors).all(0)]) for each in vectors)
