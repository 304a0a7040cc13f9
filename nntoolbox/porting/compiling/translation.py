"""The Python that `run` executes: the general code, with loops that count their work and hand over when hot."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.analysis.reach import analysed, script_body, variable_names
from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.compiling.nests import Loop, Nest, Nests, Thresholds, cleared_names, may_become_hot
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import File
from nntoolbox.porting.writing.code import Line
from nntoolbox.porting.writing.expressions import Module
from nntoolbox.porting.writing.module import Translation, written
from nntoolbox.porting.writing.names import Names
from nntoolbox.porting.writing.statements import StatementWriter
from nntoolbox.runtime.state import current_runtime


@dataclass
class _CountingModule(Module):
    nests: Nests = field(init=False)


class _DrivenNest(Nest):
    @cached_property
    def variables(self) -> set[str]:
        return set(map(self.writer.names.variable, self.scope.variables))

    def finish(self, hot: BaseException, namespace: dict[str, Any]) -> bool:
        """Run the rest of the nest, and say whether it met `return`."""
        if self.driver is None:
            from nntoolbox.porting.compiling.driver import Driver  # Most scripts never need it.

            self.warm_others()
            self.driver = Driver(self)
        return bool(self.driver.finish(self.loops[hot.args[0]], namespace))

    def namespace(self, module: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
        """A function's variables among the names of its module, where the script's may have the same names."""
        names = module.copy()
        for name in self.variables & module.keys():
            del names[name]
        return names | own


class _CountingWriter(StatementWriter):
    def __init__(self, scope: Scope, module: Module) -> None:
        super().__init__(scope, module)
        assert isinstance(module, _CountingModule)
        self.nests = module.nests
        self.nest: Nest | None = None

    def loop(self, statement: Loop) -> None:
        if self.nest:
            self._counted(statement, self.nest)
        elif may_become_hot(statement, self.scope, len(self.indent) // 4):
            self.nest = _DrivenNest(statement, self, self.nests)
            self.add("try:")
            self.indent += "    "
            self._counted(statement, self.nest)
            self.indent = self.indent[:-4]
            self.lines += [Line(self.indent + each) for each in self._handover(statement, self.nest)]
            self.nest = None
        else:
            super().loop(statement)

    def _counted(self, loop: Loop, nest: Nest) -> None:
        if isinstance(loop, tree.For):
            begin = "begin" if loop is nest.loops[0] else "iter"
            self.add(f"{nest.passes_name(loop)} = {nest.name}.{begin}({self.iterable(loop)})")
            header = f"for {self.writer.variable(loop.variable.name)} in {nest.passes_name(loop)}"
        else:
            header = self.loop_header(loop)
        count = f"{nest.name}.cold -= {nest.first_weight(loop)}"
        check = f"if {nest.name}.cold < 0 and {nest.name}.is_hot(): raise {nest.name}.Hot({nest.loops.index(loop)})"
        self.suite(header, loop.body, f"{count}\n{check}")

    def _handover(self, loop: Loop, nest: Nest) -> list[str]:
        """These lines have no origin: an error belongs to the statement inside."""
        hot, values, returns = map(self.names.fresh, ("_hot", "_values", "_returns"))
        module = f"{self.names('globals')}()"
        lines = [f"{returns} = {nest.name}.finish({hot}, {values if self.scope.callee else module})"]
        if self.scope.callee:
            names = [*assigned([loop]), *cleared_names([loop], self.scope), *{"ans"} & self.scope.variables]
            own = [each for each in map(self.writer.variable, names) if each.isidentifier()]
            lines = [
                f"{values} = {nest.name}.namespace({module}, {self.names('locals')}())",
                f"try: {lines[0]}",
                "finally:",
                *([f'    if "{each}" in {values}: {each} = {values}["{each}"]' for each in own] or ["    pass"]),
            ]
        if any(each.word == "return" for each in tree.walk([loop], tree.Jump)):
            lines.append(f"if {returns}: {self.returning()}")
        return [f"except {nest.name}.Hot as {hot}:", *[f"    {each}" for each in lines]]


def translate(file: File, program: Program, given: tuple[str, ...] = (), is_main: bool = True) -> Translation:
    """`given` names the variables that exist already. Text for `eval` or `run` is not the main script."""
    program.main = file.source
    scopes = analysed(script_body(file, program), program, given, is_main)
    module = _CountingModule(program, Inference(scopes), Names(variable_names(scopes, program)))
    module.nests = nests = Nests(module, current_runtime().part(Thresholds))
    entry_name = "" if file.is_script else module.names.function(program.own(file.functions[0]))
    translation = nests.port = written(file.source.name, scopes, module, _CountingWriter)
    translation.entry_name, translation.nests = entry_name, nests
    if nests.all:
        translation.header.insert(-1, Line(f"{', '.join(each.name for each in nests.all)}, = __port__.port.nests.all"))
    return translation
