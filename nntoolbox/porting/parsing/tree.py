"""The nodes that the parser builds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, dataclass_transform

from nntoolbox.porting.parsing.source import Source


class Role(Enum):
    VARIABLE = "variable"
    FUNCTION = "function"
    EITHER = "decided at run time"
    UNKNOWN = "unknown"


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class Node:
    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)


class Expression(Node):
    pass


class Number(Expression):
    value: float | complex


class Text(Expression):
    value: str
    is_string: bool = False


class Name(Expression):
    """The last three are filled in by `flow`."""

    name: str
    role: Role = Role.VARIABLE
    is_bound: bool = True  # The Python name surely exists here, though perhaps as None.
    may_exist: bool = True


class Colon(Expression):
    pass


class End(Expression):
    pass


class Ignored(Expression):
    """`~` among the outputs."""


class Unary(Expression):
    operator: str
    operand: Expression


class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


class Range(Expression):
    limits: list[Expression]


class Index(Expression):
    base: Expression
    arguments: list[Expression]


class Brace(Expression):
    base: Expression
    arguments: list[Expression]


class Field(Expression):
    base: Expression
    name: Expression


class Matrix(Expression):
    rows: list[list[Expression]]
    is_cell: bool = False


class Lambda(Expression):
    parameters: list[str]
    body: Expression
    text: str


class Handle(Expression):
    name: str


class Statement(Node):
    source: Source = field(init=False, repr=False)
    line: int = field(init=False, default=0)
    comment: str = field(init=False, default="")
    unset: tuple[str, ...] = field(init=False, default=())  # Names to set to None first, as `flow` finds.


Block = list[Statement]


class Comment(Statement):
    """With no text, a blank line."""

    text: str | None
    is_prose: bool = False  # A paragraph of a live script, in Markdown.


class Evaluate(Statement):
    value: Expression
    echoes: bool


class Assign(Statement):
    targets: list[Expression]
    value: Expression
    echoes: bool
    is_bracketed: bool = False


class Clause(Statement):
    """A branch of `if` or `switch`. The last may have no test."""

    test: Expression | None
    body: Block


class If(Statement):
    """With a subject, a `switch`."""

    clauses: list[Clause]
    subject: Expression | None = None


class For(Statement):
    variable: Name
    values: Expression
    body: Block


class While(Statement):
    test: Expression
    body: Block


class Try(Statement):
    body: Block
    variable: Name | None
    handler: Block


class Jump(Statement):
    word: str


class Declare(Statement):
    word: str
    names: list[str]


class Refused(Statement):
    reason: str


class Function(Statement):
    name: str
    parameters: list[str]
    outputs: list[str]
    body: Block
    nested: list["Function"] = field(default_factory=list)
    shares: set[str] = field(default_factory=set)  # Its own variables that nested functions use.
    inherits: set[str] = field(default_factory=set)  # The variables of the functions around it that it uses.


_LISTS = {"limits", "arguments", "targets", "clauses", "body", "handler"}
_LEAVES = {Number, Text, Name, Colon, Comment}


def children(node: Any) -> list[Any]:
    if type(node) in _LEAVES:
        return []
    if type(node) is Matrix:
        return [each for row in node.rows for each in row if type(each) is not Number]
    found: list[Any] = []
    for name, part in vars(node).items():
        if isinstance(part, Node):
            found.append(part)
        elif name in _LISTS:
            found += part
    return found


def walk(nodes: Iterable[Node], kind: type = Node) -> Iterator[Any]:
    """Every node of that kind, these and all below them, in order. `Statement` skips the expressions."""
    waiting = list(nodes)[::-1]
    skips_expressions = issubclass(kind, Statement)
    leaves = {*_LEAVES, Assign, Evaluate} if skips_expressions else _LEAVES
    while waiting:
        node = waiting.pop()
        if isinstance(node, kind):
            yield node
        if type(node) not in leaves and not (skips_expressions and isinstance(node, Expression)):
            waiting += children(node)[::-1]


def copied(part: Any) -> Any:
    """New nodes, or a list of them, for the same text."""
    if type(part) is list:
        return [copied(each) for each in part]
    if not isinstance(part, Node):
        return part
    twin = object.__new__(type(part))
    for name, each in vars(part).items():
        setattr(twin, name, copied(each))
    return twin


def root_and_steps(target: Expression) -> tuple[Expression, list[Index | Brace | Field]]:
    """`s` and the steps `s(1)`, `s(1).x` of `s(1).x`."""
    steps: list[Index | Brace | Field] = []
    while isinstance(target, Index | Brace | Field):
        steps.append(target)
        target = target.base
    return target, steps[::-1]


def call_parts(value: Expression) -> tuple[Name | None, list[Expression]]:
    """The name and arguments of `f` or `f(a, b)`."""
    if isinstance(value, Index) and isinstance(value.base, Name):
        return value.base, value.arguments
    return value if isinstance(value, Name) else None, []


def is_deletion(statement: Assign) -> bool:
    """Whether it is `x(i) = []`."""
    value = statement.value
    is_blank = isinstance(value, Text) and not value.value and not value.is_string
    is_empty = isinstance(value, Matrix) and not value.rows and not value.is_cell
    return len(statement.targets) == 1 and isinstance(statement.targets[0], Index) and (is_blank or is_empty)


def same(first: Any, second: Any) -> bool:
    """Whether two expressions, or two lists of them, are written alike."""
    if isinstance(first, list):
        return len(first) == len(second) and all(map(same, first, second))
    if not isinstance(first, Node) or type(first) is not type(second):
        return bool(first == second)
    if isinstance(first, Name) and isinstance(second, Name):
        return first.name == second.name
    return same([*vars(first).values()], [*vars(second).values()])


def literal_texts(arguments: list[Expression]) -> tuple[str, ...] | None:
    texts = tuple(each.value for each in arguments if isinstance(each, Text))
    return texts if len(texts) == len(arguments) else None
