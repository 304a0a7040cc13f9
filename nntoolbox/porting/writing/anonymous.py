"""Anonymous functions as lambdas. MATLAB fixes their variables when they are made, as default arguments do."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.kinds import SCALARS
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.writing import literals

if TYPE_CHECKING:
    from nntoolbox.porting.writing.expressions import ExpressionWriter


def parameter_names(parameters: list[str]) -> list[str]:
    """Those that MATLAB ignores, `~` and the earlier of two that are alike, get a number."""
    names = [
        f"_{at}" if name == "~" or name in parameters[at:] else python_name(name)
        for at, name in enumerate(parameters, 1)
    ]
    return [*names[:-1], "*varargin"] if names[-1:] == ["varargin"] else names


def _free_variables(value: Expression) -> dict[str, Name]:
    if isinstance(value, Name):
        return {value.name: value} if value.role in (Role.VARIABLE, Role.EITHER) else {}
    own = value.parameters if isinstance(value, tree.Lambda) else ()
    return {
        name: node for each in tree.children(value) for name, node in _free_variables(each).items() if name not in own
    }


def _body(writer: "ExpressionWriter", body: Expression, defaults: list[str]) -> str:
    name, _ = tree.call_parts(body)
    callee = writer.scope.callees.get(name) if name else None
    if isinstance(body, tree.Index) and (callee is None or callee.counts_outputs):
        defaults.append("nargout=1")
        return writer.applied(body, "nargout").text
    text = writer.text(body)
    return writer.call("copy", text).text if isinstance(body, Name | tree.Field | tree.Brace) and not callee else text


def anonymous_function(writer: "ExpressionWriter", value: tree.Lambda) -> str:
    captured, defaults = _free_variables(value), []
    for name, node in captured.items():
        held = writer.value_or_none(node)
        is_fixed = writer.kinds.of(node) in SCALARS
        defaults.append(f"{python_name(name)}={held if is_fixed else writer.call('copy_value', held).text}")
    outer = writer.kinds.hidden, writer.ends
    writer.kinds.hidden, writer.ends = [*outer[0], *value.parameters, *captured], []
    body = _body(writer, value.body, defaults)
    writer.kinds.hidden, writer.ends = outer
    parameters = parameter_names(value.parameters)
    if "*varargin" in parameters:
        body = f"(lambda varargin: {body})({writer.names('Cell')}(varargin))"
    elif defaults:
        parameters.append("*")
    header = f"lambda {', '.join(parameters + defaults)}".rstrip()
    return writer.call("Anonymous", f"{header}: {body}", literals.quoted(value.text)).text
