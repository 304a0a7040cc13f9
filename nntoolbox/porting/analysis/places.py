"""Whether two expressions mean the same part of a variable, or parts that cannot overlap."""

from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role


def is_same_place(target: Expression, value: Expression) -> bool:
    """Whether `value` surely reads just what `target` assigns."""
    if isinstance(target, Name) and isinstance(value, Name):
        return target.name == value.name and value.role is Role.VARIABLE
    if isinstance(target, tree.Field) and isinstance(value, tree.Field):
        return is_same_place(target.base, value.base) and _is_same_subscript(target.name, value.name)
    if isinstance(target, tree.Brace | tree.Index) and isinstance(value, tree.Brace | tree.Index):
        return (
            type(target) is type(value)
            and is_same_place(target.base, value.base)
            and len(target.arguments) == len(value.arguments)
            and all(map(_is_same_subscript, target.arguments, value.arguments))
        )
    return False


def _is_same_subscript(first: Expression, second: Expression) -> bool:
    if isinstance(first, Name):
        return is_same_place(first, second)
    if isinstance(first, tree.End):
        return isinstance(second, tree.End)
    return (key := _literal(first)) is not None and key == _literal(second)


def _literal(value: Expression) -> object:
    return value.value if isinstance(value, tree.Number | tree.Text) else None


def first_key(value: Expression) -> object:
    """The `name` of `s.name...`, or the number of `c{2}...`. None stands for any part of the variable."""
    steps = tree.root_and_steps(value)[1]
    if steps and isinstance(steps[0], tree.Field):
        return _literal(steps[0].name)
    is_one = steps and isinstance(steps[0], tree.Brace) and len(steps[0].arguments) == 1
    return _literal(steps[0].arguments[0]) if is_one else None  # type: ignore[union-attr]


def last_key(value: Expression) -> str | None:
    """The `name` of `....name`, "{}" for a cell's content, and "" for no such part. None stands for any field."""
    if isinstance(value, tree.Field):
        return value.name.value if isinstance(value.name, tree.Text) else None
    return "{}" if isinstance(value, tree.Brace) else ""


def pattern(value: Expression) -> tuple[object, ...]:
    """`s(i).a{j}` without its subscripts."""
    root, steps = tree.root_and_steps(value)
    return getattr(root, "name", None), *map(last_key, steps)
