"""What each variable surely holds, so that Python's own operators can be written where they mean the same."""

from enum import Enum

from nntoolbox.matlab.language.control import holds_doubles
from nntoolbox.porting.analysis.flow import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.toolbox.net.network import Network


class Kind(Enum):
    UNSEEN = "no assignment met yet"
    COUNT = "a Python int"
    FLOAT = "a Python float"
    NUMBER = "a Python int or float"
    DOUBLES = "a number, or a matrix of doubles"
    BOOL = "a Python bool"
    NET = "a network"
    STRUCT = "one struct"
    ANY = "anything"


SCALARS = (Kind.COUNT, Kind.FLOAT, Kind.NUMBER)
NUMERIC = (*SCALARS, Kind.DOUBLES)
COMPARISONS = ("<", "<=", ">", ">=", "==", "~=")
LARGEST_COUNT = 2**20


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_RESULTS = {
    Kind.COUNT: _words("length numel ndims"),
    Kind.NUMBER: _words("nnz exist"),
    Kind.BOOL: _words("isempty isequal ischar iscell isstruct isnumeric islogical isscalar isvector"),
    Kind.DOUBLES: _words(
        "size linspace logspace randperm minmax sim vec2ind find csvread dlmread xlsread perform mse sse mae "
        "premnmx postmnmx tramnmx prestd poststd trastd mapminmax mapstd"
    ),
    Kind.NET: _words(
        "train init adapt configure setwb closeloop openloop removedelay adddelay network perceptron selforgmap "
        "linearlayer competlayer feedforwardnet fitnet patternnet cascadeforwardnet narnet narxnet timedelaynet "
        "distdelaynet layrecnet elmannet lvqnet newff newcf newelm newp newlin newlind newrb newrbe newgrnn newpnn "
        "newc newsom newlvq newhop newfit newpr newfftd newnarx"
    ),
}
_CONSTANTS = _words("pi eps Inf inf NaN nan rand randn realmax realmin")
_FILLED = _words("zeros ones rand randn eye")
_ELEMENTWISE = _words("abs exp sin cos tan tanh sinh cosh atan floor ceil round fix sign mod rem")
_REDUCING = _words("sum mean std var prod cumsum max min sort diff norm tansig logsig fliplr flipud")
_SERIES_SIGNS = _words("con2seq seq2con preparets tonndata fromnndata num2cell mat2cell cell cell2mat gsubtract")
_KEEP_SERIES = _words("sim minmax vec2ind mapminmax mapstd")
_COMPLEX_SOURCES = _words("i j complex fft fft2 ifft roots eig sqrt log log10 log2 asin acos")


def joined(first: Kind, second: Kind) -> Kind:
    if first is Kind.UNSEEN or first is second or second is Kind.UNSEEN:
        return second if first is Kind.UNSEEN else first
    if first in NUMERIC and second in NUMERIC:
        return Kind.NUMBER if first in SCALARS and second in SCALARS else Kind.DOUBLES
    return Kind.ANY


def _hints_at_series(value: Expression) -> bool:
    """Where cells of numbers are about, `sim` and its like may give cells."""
    if isinstance(value, tree.Matrix) and value.is_cell:
        return not value.rows or not all(isinstance(each, tree.Text) for row in value.rows for each in row)
    if isinstance(value, tree.Brace):
        return isinstance(value.base, Name)
    return isinstance(value, Name) and value.name in _SERIES_SIGNS


class Kinds:
    """One kind for each variable of a scope: what all the assignments to it have in common."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.hidden: list[str] = []  # The parameters of the anonymous functions being written.
        self._known: dict[Expression, Kind] = {}
        self._unset = {name for each in tree.walk(scope.body, tree.Statement) for name in each.unset}
        assignments = list(tree.walk(scope.body, tree.Assign))
        loops = [each for each in tree.walk(scope.body, tree.Statement) if isinstance(each, tree.For | tree.While)]
        self._repeated = {each for loop in loops for each in tree.walk(loop.body, tree.Assign)}
        self._varying = {each.name for one in self._repeated for each in one.targets if isinstance(each, Name)}
        emptied = [each for each in assignments if isinstance(each.value, tree.Matrix) and not each.value.rows]
        self._emptied = {each.name for one in emptied for each in one.targets if isinstance(each, Name)}
        self._may_be_complex = any(each.name in _COMPLEX_SOURCES for each in scope.callees.values()) or any(
            isinstance(each.value, complex) for each in tree.walk(scope.body, tree.Number)
        )
        self._may_hold_series = any(map(_hints_at_series, tree.walk(scope.body, Expression)))
        self.variables = dict.fromkeys(scope.variables, Kind.ANY if scope.is_open else Kind.UNSEEN)
        for name in [*scope.given, *scope.shared, "ans"]:
            self.variables[name] = Kind.ANY
        for name in ("nargin", "nargout"):
            self._widen(name, Kind.COUNT)
        for name, value in [pair for found in scope.loaded.values() for pair in found.items()]:
            self._widen(
                name, Kind.NET if isinstance(value, Network) else Kind.DOUBLES if holds_doubles(value) else Kind.ANY
            )
        self._settle(list(tree.walk(scope.body, tree.Statement)))

    def _widen(self, name: str, kind: Kind) -> None:
        self.variables[name] = joined(self.variables.get(name, Kind.UNSEEN), kind)

    def _settle(self, statements: list[tree.Statement]) -> None:
        for _ in range(12):
            before, self._known = dict(self.variables), {}
            for statement in statements:
                self._learn(statement)
            if before == self.variables:
                if Kind.UNSEEN not in before.values():
                    return
                self.variables = {name: Kind.ANY if kind is Kind.UNSEEN else kind for name, kind in before.items()}
        self.variables, self._known = dict.fromkeys(self.variables, Kind.ANY), {}

    def _learn(self, statement: tree.Statement) -> None:
        match statement:
            case tree.For(variable, tree.Range(limits)):
                kinds = [self.of(each) for each in limits]
                is_plain = all(each in (*NUMERIC, Kind.UNSEEN) for each in kinds)
                self._widen(variable.name, Kind.COUNT if self.counts(limits) else Kind.NUMBER if is_plain else Kind.ANY)
            case tree.For(variable, values):
                kind = self.of(values)
                self._widen(
                    variable.name, Kind.DOUBLES if kind in NUMERIC else kind if kind is Kind.UNSEEN else Kind.ANY
                )
            case tree.Try(_, Name(name)):
                self._widen(name, Kind.ANY)
            case tree.Assign(targets, value):
                for position, target in enumerate(targets):
                    kind = self.of(value) if len(targets) == 1 else self._output(value, position)
                    self._learn_target(target, Kind.FLOAT if self.could_outgrow_double(statement) else kind)

    def _learn_target(self, target: Expression, kind: Kind) -> None:
        root, steps = tree.root_and_steps(target)
        if not isinstance(root, Name):
            return
        exists = self.is_set(root)
        if steps and isinstance(steps[0], tree.Field):
            is_kept = self.variables[root.name] in (Kind.NET, Kind.UNSEEN) and exists
            kind = Kind.UNSEEN if is_kept else Kind.STRUCT
        elif len(steps) == 1 and isinstance(steps[0], tree.Index) and len(steps[0].arguments) < 3:
            keeps_class = exists and root.name not in self._emptied and not self._may_be_complex
            kind = Kind.DOUBLES if kind in NUMERIC or keeps_class else kind if kind is Kind.UNSEEN else Kind.ANY
        elif steps:
            kind = Kind.ANY
        self._widen(root.name, kind)

    def is_set(self, name: Name) -> bool:
        """Whether the variable surely has a value here."""
        return name.is_bound and name.may_exist and name.name not in self._unset

    def counts(self, limits: list[Expression]) -> bool:
        """Whether a loop over these limits is Python's `range`."""
        has_fixed_step = len(limits) == 2 or (isinstance(limits[1], tree.Number) and bool(limits[1].value))
        return has_fixed_step and all(self.of(each) in (Kind.COUNT, Kind.UNSEEN) for each in limits)

    def could_outgrow_double(self, statement: tree.Assign) -> bool:
        """Python's ints never round or overflow, so a loop must not add or multiply them without end."""
        value = statement.value
        if statement not in self._repeated or not isinstance(value, tree.Binary | tree.Unary):
            return False
        if self.of(value) not in (Kind.COUNT, Kind.NUMBER):
            return False
        if isinstance(value, tree.Binary) and value.operator in "+-" and isinstance(value.right, tree.Number):
            value = value.left
        return not isinstance(value, Name) and any(each.name in self._varying for each in tree.walk([value], Name))

    def of(self, value: Expression) -> Kind:
        if type(value) is tree.Number:
            if isinstance(value.value, complex):
                return Kind.ANY
            return Kind.COUNT if abs(value.value) < LARGEST_COUNT and value.value % 1 == 0 else Kind.FLOAT
        if self.hidden or value not in self._known:
            self._known[value] = self._infer(value)
        return self._known[value]

    def _infer(self, value: Expression) -> Kind:
        name, arguments = tree.call_parts(value)
        if name and name.role is not Role.VARIABLE:
            return self._result(name, arguments)
        match value:
            case Name(variable):
                return Kind.ANY if variable in self.hidden else self.variables.get(variable, Kind.ANY)
            case tree.End():
                return Kind.COUNT
            case tree.Binary("&&" | "||"):
                return Kind.BOOL
            case tree.Index(base, subscripts):
                kinds = [self.of(each) for each in (base, *subscripts)]
                if Kind.UNSEEN in kinds:
                    return Kind.UNSEEN
                if kinds[0] in NUMERIC and subscripts and all(each in SCALARS for each in kinds[1:]):
                    return Kind.FLOAT
                if kinds[0] is Kind.NET:
                    return Kind.ANY if self._may_hold_series else Kind.DOUBLES
                return Kind.DOUBLES if kinds[0] in NUMERIC and len(subscripts) < 3 else Kind.ANY
            case tree.Brace(tree.Field(base, tree.Text(weights))) if weights.lower() in ("iw", "lw", "b"):
                return {Kind.NET: Kind.DOUBLES, Kind.UNSEEN: Kind.UNSEEN}.get(self.of(base), Kind.ANY)
            case tree.Unary() | tree.Binary() | tree.Range() | tree.Matrix(_, False):
                parts = (
                    [each for row in value.rows for each in row]
                    if isinstance(value, tree.Matrix)
                    else tree.children(value)
                )
                kinds = [self.of(each) for each in parts]
                return Kind.UNSEEN if Kind.UNSEEN in kinds else _operation(value, kinds)
        return Kind.ANY

    def _result(self, name: Name, arguments: list[Expression]) -> Kind:
        callee = self.scope.callees.get(name)
        if name.role is not Role.FUNCTION or not callee or not callee.module:
            return Kind.ANY
        function, kinds = name.name, [self.of(each) for each in arguments]
        if not arguments and (function in _CONSTANTS or function in ("true", "false")):
            return Kind.FLOAT if function in _CONSTANTS else Kind.BOOL
        if function == "size" and len(arguments) == 2 and isinstance(arguments[1], tree.Number):
            return Kind.COUNT
        if function == "struct" and not any(each is Kind.ANY for each in kinds[1::2]):
            return Kind.UNSEEN if Kind.UNSEEN in kinds else Kind.STRUCT if arguments[1:] or not arguments else Kind.ANY
        if function in _KEEP_SERIES and self._may_hold_series:
            return Kind.ANY
        for kind, functions in _RESULTS.items():
            if function in functions:
                return kind
        if function in _FILLED:
            # One argument may be the size of an array with pages, and text names another class.
            is_flat = len(arguments) == 2 or all(each in (*SCALARS, Kind.UNSEEN) for each in kinds)
            measured, sized = tree.call_parts(arguments[0]) if arguments else (None, [])
            if len(arguments) == len(sized) == 1 and measured and measured.name == "size":
                is_flat |= self.of(sized[0]) in (*NUMERIC, Kind.UNSEEN)
            is_plain = len(arguments) < 3 and not any(isinstance(each, tree.Text | tree.Brace) for each in arguments)
            is_plain &= not any(getattr(tree.call_parts(each)[0], "name", "") == "class" for each in arguments)
            return Kind.DOUBLES if is_flat and is_plain else Kind.ANY
        if function in _ELEMENTWISE or function in _REDUCING:
            if Kind.UNSEEN in kinds or not all(each in NUMERIC for each in kinds):
                return Kind.UNSEEN if Kind.UNSEEN in kinds else Kind.ANY
            return (
                Kind.NUMBER
                if function not in ("diff", "tansig", "logsig") and all(each in SCALARS for each in kinds)
                else Kind.DOUBLES
            )
        return Kind.ANY

    def _output(self, value: Expression, position: int) -> Kind:
        name, _ = tree.call_parts(value)
        callee = self.scope.callees.get(name) if name and name.role is Role.FUNCTION else None
        if callee is None or not callee.module:
            return Kind.ANY
        if callee.name == "size":
            return Kind.COUNT
        if callee.name in ("max", "min", "sort", "find") and position == 1:
            return Kind.DOUBLES if self.of(value) in NUMERIC else self.of(value)
        return self.of(value) if position == 0 else Kind.ANY


def _operation(value: Expression, kinds: list[Kind]) -> Kind:
    operator = getattr(value, "operator", "")
    are_scalars = all(each in (*SCALARS, Kind.BOOL) for each in kinds)
    if operator in (*COMPARISONS, "&", "|", "~"):
        return Kind.BOOL if are_scalars else Kind.ANY
    if not all(each in NUMERIC for each in kinds):
        return Kind.ANY
    if isinstance(value, tree.Binary) and operator in ("^", ".^"):
        is_whole = kinds[1] is Kind.COUNT
        has_positive_base = isinstance(value.left, tree.Number) and value.left.value.real > 0
        if not (is_whole or has_positive_base):
            return Kind.ANY
    if not operator or not are_scalars:
        return Kind.DOUBLES
    if operator not in ("+", "-", "*", ".*", "'", ".'") or Kind.FLOAT in kinds:
        return Kind.FLOAT
    return Kind.COUNT if all(each is Kind.COUNT for each in kinds) else Kind.NUMBER
