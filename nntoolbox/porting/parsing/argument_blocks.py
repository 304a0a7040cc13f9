"""What `arguments` blocks declare, as the plain statements that do the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.source import PortError
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Number, Statement, Text

_REST = "varargin"
_COUNTER = "repetition"


@dataclass
class Argument:
    """One line of a block: `name.option (size) class {validators} = default`."""

    name: str
    line: int
    attributes: set[str]  # Of its block: Input, Output, Repeating.
    option: str = ""
    size: list[str] = field(default_factory=list)
    class_name: str = ""
    validators: list[Expression] = field(default_factory=list)
    default: Expression | None = None

    @property
    def value(self) -> Expression:
        return tree.Field(Name(self.name), Text(self.option)) if self.option else Name(self.name)


def _call(name: str, *arguments: Expression) -> Expression:
    return tree.Index(Name(name), list(arguments))


def _set(target: Expression, value: Expression) -> Statement:
    return tree.Assign([target], value, echoes=False)


def _when(test: Expression, body: Block, otherwise: Block | None = None) -> Block:
    clauses = [tree.Clause(test, body), *([tree.Clause(None, otherwise)] if otherwise else [])]
    return [tree.If(clauses)] if body else []


def _checks(argument: Argument, value: Expression) -> Block:
    """Convert `value` to the declared class and size, and then validate it."""
    body: Block = []
    if argument.size or argument.class_name:
        declared = f"({','.join(argument.size)}) {argument.class_name}".removeprefix("()").strip()
        body.append(_set(tree.copied(value), _call("conformArgument", tree.copied(value), Text(declared))))
    for validator in tree.copied(argument.validators):
        call = validator if isinstance(validator, tree.Index) else tree.Index(validator, [argument.value])
        call.arguments = [tree.copied(value) if tree.same(each, argument.value) else each for each in call.arguments]
        body.append(tree.Evaluate(call, echoes=False))
    return body


def _checks_of_each(argument: Argument) -> Block:
    body = _checks(argument, tree.Brace(argument.value, [Name(_COUNTER)]))
    return [tree.For(Name(_COUNTER), tree.Range([Number(1.0), _call("numel", argument.value)]), body)] if body else []


def _placed(body: Block, function: tree.Function, line: int) -> Block:
    for statement in tree.walk(body, Statement):
        statement.source, statement.line = function.source, line
    return body


class _Inputs:
    """With options or repeating arguments, all but the required ones arrive in varargin."""

    def __init__(self, function: tree.Function, arguments: Sequence[Argument]) -> None:
        self.function = function
        self.options = [each for each in arguments if each.option]
        self.repeating = [each for each in arguments if "Repeating" in each.attributes]
        self.positional = [each for each in arguments if each not in self.options + self.repeating]
        self.required = [each for each in self.positional if each.default is None]
        self.optional = self.positional[len(self.required) :]
        self.structs = list(dict.fromkeys(each.name for each in self.options))
        self.is_gathered = bool(self.options or self.repeating)

    def statements(self) -> Block:
        function = self.function
        declared = [each.name for each in self.positional + self.repeating] + self.structs
        if declared != function.parameters or any(each.default is None for each in self.optional):
            message = "arguments blocks must list every input in order: required, optional, repeating, name-value"
            raise PortError(function.source.report(function.line, message))
        body = _placed(self._gathering(), function, function.line) if self.is_gathered else []
        for at, each in enumerate(self.positional, 1):
            body += _placed(self._positional(each, at), function, each.line) if each.name != "~" else []
        for at, each in enumerate(self.repeating, 1):
            body += _placed(self._repeating(each, at), function, each.line)
        for each in self.options:
            body += _placed(self._option(each), function, each.line)
        return body

    def _gathering(self) -> Block:
        self.function.parameters = [*[each.name for each in self.required], _REST]
        if not self.options:
            return []
        names = [
            tree.Matrix([[Text(each.option) for each in self.options if each.name == struct]], is_cell=True)
            for struct in self.structs
        ]
        most = Name("Inf") if self.repeating else Number(float(len(self.optional)))
        targets: list[Expression] = [Name(_REST), *map(Name, self.structs)]
        body: Block = [tree.Assign(targets, _call("nameValueArguments", Name(_REST), most, *names), False, True)]
        if any(each.name == "nargin" for each in tree.walk(self.function.body, Name)):  # It counts no options.
            count = tree.Binary("+", Number(float(len(self.required))), _call("numel", Name(_REST)))
            body.append(_set(Name("nargin"), count))
        return body

    def _positional(self, argument: Argument, position: int) -> Block:
        body: Block = []
        if argument.default and self.is_gathered:
            at = float(position - len(self.required))
            is_absent = tree.Binary("<", _call("numel", Name(_REST)), Number(at))
            given = _set(argument.value, tree.Brace(Name(_REST), [Number(at)]))
            body = _when(is_absent, [_set(argument.value, argument.default)], [given])
        elif argument.default:
            is_absent = tree.Binary("<", Name("nargin"), Number(float(position)))
            body = _when(is_absent, [_set(argument.value, argument.default)])
        return body + _checks(argument, argument.value)

    def _repeating(self, argument: Argument, position: int) -> Block:
        count, body = len(self.repeating), []
        if position == 1 and count > 1:
            lengths = tree.Binary("-", _call("numel", Name(_REST)), Number(float(len(self.optional))))
            left_over = _call("mod", _call("max", lengths, Number(0.0)), Number(float(count)))
            message = Text(f"The repeating arguments come in groups of {count}.")
            body = _when(left_over, [tree.Evaluate(_call("error", message), echoes=False)])
        if argument.name != _REST or self.optional:
            places = tree.Range([Number(float(len(self.optional) + position)), Number(float(count)), tree.End()])
            body.append(_set(argument.value, _call(_REST, places)))
        return body + _checks_of_each(argument)

    def _option(self, argument: Argument) -> Block:
        is_given = _call("isfield", Name(argument.name), Text(argument.option))
        checks = _checks(argument, argument.value)
        if argument.default is None:
            return _when(is_given, checks)
        return _when(tree.Unary("~", is_given), [_set(argument.value, argument.default)]) + checks


def _output_checks(function: tree.Function, outputs: Sequence[Argument]) -> Block:
    body: Block = []
    for each in outputs:
        if each.name not in function.outputs:
            raise PortError(function.source.report(each.line, f"{each.name} is not an output of {function.name}"))
        checks = _checks_of_each(each) if "Repeating" in each.attributes else _checks(each, each.value)
        if before := function.outputs.index(each.name):  # One that is not wanted need not be set.
            checks = _when(tree.Binary(">", Name("nargout"), Number(float(before))), checks)
        body += _placed(checks, function, each.line)
    return body


def _check_at_returns(body: Block, function: tree.Function, outputs: Sequence[Argument]) -> None:
    inner = [vars(each).get(name, []) for each in tree.walk(body, Statement) for name in ("body", "handler")]
    for block in (body, *inner):
        returns = [at for at, each in enumerate(block) if isinstance(each, tree.Jump) and each.word == "return"]
        for at in reversed(returns):
            block[at:at] = _output_checks(function, outputs)


def lower(function: tree.Function, arguments: Sequence[Argument]) -> None:
    """Put the statements into the function's body, and give it the parameters that they expect."""
    inputs = [each for each in arguments if "Output" not in each.attributes]
    outputs = [each for each in arguments if "Output" in each.attributes]
    opening = _Inputs(function, inputs).statements() if inputs else []
    _check_at_returns(function.body, function, outputs)
    function.body = opening + function.body + _output_checks(function, outputs)
