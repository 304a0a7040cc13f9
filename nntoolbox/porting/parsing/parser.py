"""Tokens to statements."""

from typing import NamedTuple, TypeVar

from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.argument_blocks import Argument, lower
from nntoolbox.porting.parsing.expression_parser import ExpressionParser
from nntoolbox.porting.parsing.lexer import DEEPEST
from nntoolbox.porting.parsing.source import Source
from nntoolbox.porting.parsing.tree import Block, Statement

_S = TypeVar("_S", bound=Statement)
_OPENERS = {"if", "for", "parfor", "while", "switch", "try", "spmd"}
_STOPS = {"end", "else", "elseif", "case", "otherwise", "catch", "function", "arguments", "eof"}
_SEPARATORS = {",", ";", "\n", "comment", "prose"}


class File(NamedTuple):
    source: Source
    body: Block
    functions: list[tree.Function]

    @property
    def is_script(self) -> bool:
        return not self.functions or any(not isinstance(each, tree.Comment) for each in self.body)


class _Parser(ExpressionParser):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        kinds = [each.kind for each in self.tokens]
        self.functions_have_ends = kinds.count("end") > sum(map(kinds.count, (*_OPENERS, "arguments")))
        self.functions: list[tree.Function] = []
        self.blocks = self.loops = 0

    def placed(self, statement: _S, line: int) -> _S:
        statement.source, statement.line = self.source, line
        return statement

    def file(self) -> File:
        body = self.block()
        if self.kind == "function" and all(isinstance(each, tree.Comment) for each in body):
            self.function().body[:0] = body
            body = self.block()
        while self.kind == "function":
            self.function()
            body += self.block()
        if self.kind != "eof":
            self.fail(f"this {self.kind} belongs to nothing")
        return File(self.source, body, self.functions)

    def block(self) -> Block:
        self.blocks += 1
        if self.blocks > DEEPEST:
            self.fail(f"blocks are nested more than {DEEPEST} deep")
        body: Block = []
        while self.kind not in _STOPS:
            line, before = self.tokens[self.at].line, self.tokens[self.at - 1].kind
            if self.kind == "comment":
                text = self.take().text
                if body and before != "\n" and isinstance(body[-1], tree.Assign | tree.Evaluate | tree.Jump):
                    body[-1].comment = text
                else:
                    body.append(self.placed(tree.Comment(text), line))
            elif self.kind == "prose":
                body.append(self.placed(tree.Comment(self.take().text, is_prose=self.blocks == 1), line))
            elif self.kind not in _SEPARATORS:
                body.append(self.placed(self.statement(), line))
            elif self.take().kind == "\n" and before == "\n":
                body.append(self.placed(tree.Comment(None), line))
        self.blocks -= 1
        return body

    def close(self, word: str, line: int) -> None:
        if self.kind in ("eof", "function"):
            self.fail(f"this {word} has no end", line)
        if not self.accept("end"):
            self.fail(f"this {self.kind} does not belong in the {word} of line {line}")

    def statement(self) -> Statement:
        word, line = self.kind, self.tokens[self.at].line
        if self.accept("shell"):
            return tree.Refused("! runs a shell command, which nntoolbox refuses")
        if word in ("break", "continue", "return"):
            self.take()
            # Old releases let `break` end a script.
            return tree.Jump(word if self.loops else "return")
        if word in ("global", "persistent"):
            self.take()
            names = []
            while self.kind == "name":
                names.append(self.take().text)
            return tree.Declare(word, names)
        if word not in _OPENERS:
            return self.simple()
        compound = {"if": self.conditional, "switch": self.switch, "try": self.attempt}.get(word, self.loop)()
        self.close(word, line)
        return compound

    def simple(self) -> Statement:
        first = self.kind
        value = self.expression()
        if not self.accept("="):
            return tree.Evaluate(value, self.echoes())
        targets = [value]
        if isinstance(value, tree.Matrix) and not value.is_cell and len(value.rows) == 1:
            targets = value.rows[0]
        for target in targets:
            if not isinstance(tree.root_and_steps(target)[0], tree.Name) and not isinstance(target, tree.Ignored):
                self.fail("only a variable, or a part of one, can be assigned to; to compare, write ==")
        return tree.Assign(targets, self.expression(), self.echoes(), first == "[")

    def echoes(self) -> bool:
        if self.kind not in _SEPARATORS and self.kind not in _STOPS:
            self.unexpected("an operator or the end of the statement")
        return self.kind != ";"

    def clause(self, has_test: bool) -> tree.Clause:
        line = self.take().line
        test = self.expression() if has_test else None
        if self.kind == "=" and has_test:
            self.fail("a test compares with ==, not =")
        return self.placed(tree.Clause(test, self.block()), line)

    def conditional(self) -> Statement:
        clauses = [self.clause(True)]
        while self.kind == "elseif":
            clauses.append(self.clause(True))
        return tree.If([*clauses, self.clause(False)] if self.kind == "else" else clauses)

    def switch(self) -> Statement:
        self.take()
        subject, clauses = self.expression(), []
        while self.kind in _SEPARATORS:
            self.take()
        while self.kind in ("case", "otherwise"):
            clauses.append(self.clause(self.kind == "case"))
        if sum(each.test is None for each in clauses) > 1:
            self.fail("a switch has only one otherwise")
        return tree.If(sorted(clauses, key=lambda each: each.test is None), subject)

    def attempt(self) -> Statement:
        self.take()
        body, variable = self.block(), None
        if self.accept("catch") and self.kind == "name" and self.peek() in _SEPARATORS:
            variable = tree.Name(self.take().text)
        return tree.Try(body, variable, self.block())

    def loop_body(self) -> Block:
        self.loops += 1
        body = self.block()
        self.loops -= 1
        return body

    def loop(self) -> Statement:
        word = self.take().kind
        if word == "spmd":
            self.block()
            return tree.Refused("spmd needs the Parallel Computing Toolbox")
        if word == "while":
            return tree.While(self.expression(), self.loop_body())
        is_enclosed = self.accept("(")
        variable = tree.Name(self.expect("name").text)
        self.expect("=")
        values = self.expression()
        if is_enclosed:
            if self.accept(","):
                self.expression()  # The number of workers of a parfor.
            self.expect(")")
        return tree.For(variable, values, self.loop_body())

    def function(self) -> tree.Function:
        line, outputs = self.take().line, []
        if self.accept("["):
            outputs = self.names("]")
            if "~" in outputs:
                self.fail("each output of a function needs a name")
            self.expect("=")
        elif self.peek() == "=":
            outputs = [self.expect("name").text]
            self.take()
        name = self.expect("name").text
        function = self.placed(tree.Function(name, self.names(")") if self.accept("(") else [], outputs, []), line)
        self.functions.append(function)
        heading, arguments = self.heading()
        function.body = self.block()
        while self.functions_have_ends and self.kind == "function":
            self.deeper(4)
            function.nested.append(self.function())
            self.deeper(-4)
            function.body += self.block()
        if arguments:
            lower(function, arguments)
        function.body[:0] = heading
        _share_variables(function)
        if self.functions_have_ends:
            self.close("function", line)
        return function

    def next_statement(self) -> str:
        at = self.at
        while self.tokens[at].kind in _SEPARATORS:
            at += 1
        return self.tokens[at].kind

    def heading(self) -> tuple[Block, list[Argument]]:
        """A function's arguments blocks, if it has any, and the comments before and inside them."""
        comments: Block = []
        arguments = []
        while self.next_statement() == "arguments":
            comments += self.block()
            line = self.take().line
            attributes = set(self.names(")")) if self.accept("(") else set()
            while self.kind not in _STOPS:
                if self.kind not in _SEPARATORS:
                    arguments.append(self.argument(attributes))
                elif (token := self.take()).kind == "comment":
                    comments.append(self.placed(tree.Comment(token.text), token.line))
            self.close("arguments block", line)
        return comments, arguments

    def argument(self, attributes: set[str]) -> Argument:
        line = self.tokens[self.at].line
        argument = Argument("~" if self.accept("~") else self.expect("name").text, line, attributes)
        if self.accept("."):
            argument.option = self.expect("name").text
        if self.accept("("):
            while not self.accept(")"):
                side = self.take().text
                if side != ":" and not side.isdigit():
                    self.fail("a size is made of whole numbers and colons")
                argument.size.append(side)
                self.accept(",")
        while self.kind in ("name", "."):
            argument.class_name += self.take().text
        if self.accept("{"):
            argument.validators = [each for row in self.rows("}") for each in row]
        if self.accept("="):
            argument.default = self.expression()
        self.echoes()
        return argument


def _share_variables(outer: tree.Function) -> None:
    """A variable that a function and one nested in it both mention is one variable, unless it is an argument."""
    if not outer.nested:
        return
    global_names = {
        name for each in tree.walk(outer.body, tree.Declare) if each.word == "global" for name in each.names
    }
    variables = _variables(outer)
    mentioned = _names(outer) | variables | global_names

    def share_with(inner: tree.Function, visible: set[str]) -> None:
        visible = visible - {*inner.parameters, *inner.outputs}
        shared = _names(inner) & visible & (variables | _variables(inner)) - global_names
        if names := sorted(_names(inner) & visible & global_names):
            declaration = tree.Declare("global", names)
            declaration.source, declaration.line = inner.source, inner.line
            inner.body.insert(0, declaration)
        outer.shares |= shared
        inner.inherits |= shared
        for each in inner.nested:
            share_with(each, visible)

    for each in outer.nested:
        share_with(each, mentioned)


def _names(function: tree.Function) -> set[str]:
    return {each.name for each in tree.walk(function.body, tree.Name)}


def _variables(function: tree.Function) -> set[str]:
    targets = [target for each in tree.walk(function.body, tree.Assign) for target in each.targets]
    roots = [tree.root_and_steps(each)[0] for each in targets] + [
        each.variable for each in tree.walk(function.body, tree.For)
    ]
    return {each.name for each in roots if isinstance(each, tree.Name)} | {*function.parameters, *function.outputs}


def parse(source: Source) -> File:
    return _Parser(source).file()
