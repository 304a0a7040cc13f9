"""The builtins that evaluate text. They port it, and run the result."""

import contextlib
import io
import os
import re
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, NNToolboxError, UnsupportedError
from nntoolbox.matlab.files.file_names import find, located
from nntoolbox.matlab.language.exceptions import caught
from nntoolbox.matlab.language.function_handles import isvarname
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.language.workspace import Variables, Workspace
from nntoolbox.porting.analysis.program import library_callee
from nntoolbox.porting.compiling.translation import translate
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.lexer import NAME
from nntoolbox.porting.parsing.parser import File, parse
from nntoolbox.porting.parsing.source import PortError, from_text, read_source
from nntoolbox.porting.running.runnable import Runnable, Scripts, current_program
from nntoolbox.porting.running.scripts import script_path
from nntoolbox.porting.running.text_patterns import TARGET, Pattern, pattern_of
from nntoolbox.porting.writing.module import with_globals
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.function_handle import Function
from nntoolbox.values.model import as_2d, simplify

_OUTPUT = "evaluated{}_output"
_NAME = "the evaluated text"
_MOST_TEXTS = 512


def _text(value: Any, function: str) -> str:
    if type(value) is not str and class_name(value) not in ("char", "string"):
        raise InvalidTypeError(f"{function} needs text, not a {class_name(value)}")
    return value if isinstance(value, str) else "\n".join(str(simplify(row)) for row in as_2d(value))


class _Texts(dict[tuple[Any, ...], Runnable]):
    """The texts that this run has evaluated, ported."""


def _global_names(workspace: Variables) -> frozenset[str]:
    return frozenset(workspace.global_names if isinstance(workspace, Workspace) else ())


def _ported(file: File, variables: tuple[str, ...], global_names: frozenset[str]) -> Runnable:
    return Runnable(translate(with_globals(file, global_names), current_program(), variables, is_main=False))


def _ported_text(text: str, variables: tuple[str, ...], global_names: frozenset[str], count: int) -> Runnable:
    file = parse(from_text(text, _NAME))
    if count:
        statements = [each for each in file.body if not isinstance(each, tree.Comment)]
        if len(statements) != 1 or not isinstance(statements[0], tree.Evaluate):
            raise PortError(f"a value is wanted, so the text must be one expression, not {text!r}")
        assignment = tree.Assign([tree.Name(_OUTPUT.format(at)) for at in range(count)], statements[0].value, False)
        assignment.source, assignment.line = file.source, statements[0].line
        file = file._replace(body=[assignment])
    return _ported(file, variables, global_names)


def _execute(runnable: Runnable, outer: Variables, count: int = 0) -> tuple[Any, ...]:
    with current_runtime().active():  # Its header silences NumPy, which must not outlast a call from Python.
        namespace, inner = runnable.prepare("evaluated")
    given = runnable.port.script.given
    if isinstance(outer, Workspace):
        inner.declare_global(*outer.global_names)
    inner.update({name: outer[name] for name in given})
    try:
        runnable.run(namespace)
        return tuple(inner.pop(_OUTPUT.format(at)) for at in range(count))
    finally:
        for name in set(given) - set(inner):
            del outer[name]
        if isinstance(outer, Workspace):
            outer.declare_global(*inner.global_names)
        outer.update(inner)


def _cached(text: str, variables: tuple[str, ...], global_names: frozenset[str], count: int) -> Runnable:
    runtime = current_runtime()
    texts, key = runtime.part(_Texts), (text, variables, global_names, count, runtime.folder, *runtime.search_path)
    # What `load` will create depends on the files of the moment, so such text is ported anew.
    if key not in texts or texts[key].port.script.loaded:
        if len(texts) >= _MOST_TEXTS:
            texts.clear()
        texts[key] = _ported_text(text, variables, global_names, count)
    return texts[key]


class _Patterns(dict[tuple[Any, ...], tuple[Runnable, dict[str, Any]] | None]):
    """This run's patterns, ported and with their namespaces. None is one that cannot stand for a text."""


def _ported_pattern(pattern: Pattern, count: int) -> tuple[Runnable, dict[str, Any]] | None:
    try:
        runnable = _ported_text(pattern.text, tuple(pattern.values), frozenset(), count)
    except PortError:
        return None
    script = runnable.port.script
    match script.body:
        case [tree.Assign(echoes=False)] if not any(each.takes_workspace for each in script.callees.values()):
            return runnable, runnable.prepare("evaluated")[0]
    return None


def _evaluate_pattern(text: str, workspace: Variables, count: int) -> tuple[Any, ...] | None:
    """Texts that differ only in their numbers and variables are ported once. None if this is not such a text."""
    if not (pattern := pattern_of(text, workspace, is_expression=count > 0)):
        return None
    runtime = current_runtime()
    patterns = runtime.part(_Patterns)
    key = (pattern.text, *pattern.values, count, runtime.folder, *runtime.search_path)
    if key not in patterns:
        if len(patterns) >= _MOST_TEXTS:
            patterns.clear()
        patterns[key] = _ported_pattern(pattern, count)
    if not (found := patterns[key]):
        return None
    runnable, namespace = found[0], found[1] | pattern.values
    if runnable.port.workspace_name in runnable.body.co_names:
        namespace[runnable.port.workspace_name] = Workspace(namespace)
    try:
        exec(runnable.body, namespace)
    except Exception:
        runnable.port.script.body[0].source = from_text(text, _NAME)  # The report shows what the user wrote.
        raise
    if pattern.target:
        workspace[pattern.target] = namespace[TARGET]
    return tuple([namespace[_OUTPUT.format(at)] for at in range(count)]) if count else ()


def _evaluate(text: str, workspace: Variables, count: int) -> tuple[Any, ...]:
    """Most texts need only the variables that they name, however many the workspace has."""
    if (outputs := _evaluate_pattern(text, workspace, count)) is not None:
        return outputs
    words = dict.fromkeys(NAME.findall(text))
    runnable = _cached(text, tuple([word for word in words if word in workspace]), _global_names(workspace), count)
    script = runnable.port.script
    if not script.mentioned <= {*words, *map(_OUTPUT.format, range(count))} or any(
        each.takes_workspace for each in script.callees.values()
    ):
        runnable = _cached(text, tuple(workspace), _global_names(workspace), count)
    return _execute(runnable, workspace, count)


@builtin(outputs="several", effects=["calls", "creates", "clears"])
def eval(text: Any, otherwise: Any = None, *, workspace: Variables | None = None, nargout: int = 1) -> tuple[Any, ...]:
    """eval(text), x = eval(text), eval(text, otherwise): run MATLAB code in the caller's workspace."""
    variables = {} if workspace is None else workspace
    try:
        return _evaluate(_text(text, "eval"), variables, nargout)
    except Exception as problem:
        if otherwise is None:
            raise
        caught(problem)
    return _evaluate(_text(otherwise, "eval"), variables, nargout)


@builtin(outputs="several", effects=["calls", "creates", "clears"])
def evalc(text: Any, *, workspace: Variables | None = None, nargout: int = 1) -> tuple[Any, ...]:
    """printed = evalc(text), [printed, x] = evalc(text): as `eval`, with what it prints as a result."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        outputs = _evaluate(_text(text, "evalc"), {} if workspace is None else workspace, max(nargout - 1, 0))
    return printed.getvalue(), *outputs


def _base(which: Any, function: str) -> Variables:
    base = current_runtime().part(Scripts).base
    if which != "base" or base is None:
        raise UnsupportedError(
            f"{function} reaches only the 'base' workspace; pass the values as arguments and outputs"
        )
    return base


@builtin(outputs="several", effects=["calls", "creates", "clears"])
def evalin(which: Any, text: Any, *, nargout: int = 1) -> tuple[Any, ...]:
    """evalin('base', text): as `eval`, in the workspace of the script."""
    return _evaluate(_text(text, "evalin"), _base(which, "evalin"), nargout)


@builtin(effects=["creates"])
def assignin(which: Any, name: Any, value: Any) -> None:
    """assignin('base', name, value): set a variable of the script."""
    if not isvarname(name):
        raise InvalidTypeError(f"assignin needs the name of a variable, not {name!r}")
    _base(which, "assignin")[name] = copy_value(value)


@builtin(effects=["reads", "calls", "creates", "clears"])
def run(path: Any, *, workspace: Variables | None = None) -> None:
    """run(script): run a .m file from its folder, in the caller's workspace."""
    found = script_path(_text(path, "run").replace("\\", "/"))
    variables = {} if workspace is None else workspace
    runtime = current_runtime()
    before, runtime.folder = runtime.folder, found.parent
    try:
        file = parse(read_source(found, runtime.part(Scripts).encoding))
        _execute(_ported(file, tuple(variables), _global_names(variables)), variables)
    finally:
        runtime.folder = before


@builtin(outputs="several")
def str2num(text: Any) -> tuple[Any, bool]:
    """x = str2num(text), [x, ok] = str2num(text): the value of [text], or [] if it has none."""
    code = _text(text, "str2num")
    with contextlib.suppress(ValueError):
        if re.fullmatch(r"[-+\d.eE \n]+", code) and code.strip():
            return simplify(np.array([list(map(float, row.split())) for row in code.splitlines()])), True
    try:
        return _evaluate(f"[{code}]", {}, 1)[0], True
    except (NNToolboxError, NameError):
        return np.empty((0, 0)), False


@builtin(effects=["calls"])
def str2func(text: Any) -> Function:
    """str2func(name), str2func('@(x) ...'): a function handle."""
    code = _text(text, "str2func").strip()
    return function_named(_evaluate(code, {}, 1)[0] if code.startswith("@") else code)


@builtin(effects=["calls"])
def inline(formula: Any, *parameters: Any) -> Function:
    """inline(formula), inline(formula, 'x', 'y'): a function of those names, or of its own in alphabetical order."""
    code = _text(formula, "inline")
    if not parameters:
        words = set(re.findall(r"(?<![\w.])[A-Za-z]\w*\b(?!\s*\()", code))
        parameters = tuple(sorted(words - {"pi", "i", "j", "eps", "inf", "Inf", "nan", "NaN"})) or ("x",)
    return str2func(f"@({','.join(parameters)}) {code}")


@builtin(effects=["reads"], returns="number")
def exist(name: Any, kind: Any = None, *, workspace: Variables | None = None) -> float:
    """exist(name), exist(name, 'var' | 'file' | 'dir' | 'builtin'): 1 variable, 2 file, 7 folder, 0 nothing."""
    text = _text(name, "exist")
    if kind in (None, "var") and text in (workspace or ()):
        return 1.0
    if kind == "var" or not text:
        return 0.0
    if kind in (None, "file", "dir") and os.path.isdir(located(text)):
        return 7.0
    is_file = find(text, ".m", ".mlx") is not None
    if kind in (None, "file") and (is_file or text in current_runtime().part(Scripts).functions):
        return 2.0
    return (5.0 if kind == "builtin" else 2.0) if kind != "dir" and library_callee(text) else 0.0
