"""A nest's statements as a kernel.

The kernel can be entered at the head of each loop, and after each statement that it leaves to the general code. Until
it gets there, `at` is the number of that step and everything before is skipped; from then on `at` is 0.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.scope import assigned
from nntoolbox.porting.compiling import kernel_operators
from nntoolbox.porting.compiling.kernel_assignments import AssignmentKernel
from nntoolbox.porting.compiling.kernel_classes import is_same_text
from nntoolbox.porting.compiling.kernel_expressions import Value
from nntoolbox.porting.compiling.kernel_storing import Variables
from nntoolbox.porting.compiling.kernel_text import Uncovered, Unlearnt
from nntoolbox.porting.compiling.loop_counters import LoopCounter
from nntoolbox.porting.compiling.nests import Loop
from nntoolbox.porting.compiling.operands import Operand, as_scalar, bare, constant, number, stored
from nntoolbox.porting.compiling.steps import Steps
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement

# The work after which a kernel returns, so that Ctrl-C is seen and the driver can think again: compiled, and plain.
_LONGEST_RUN = {True: 4_000_000, False: 40_000}


class StatementKernel(AssignmentKernel):
    def __init__(self, steps: Steps, variables: Variables, rare: set[int]) -> None:
        """`rare` has the steps that are not worth writing."""
        super().__init__(steps.nest, variables)
        self.steps, self._rare = steps, rare
        self.longest_run = _LONGEST_RUN[self.text.is_compiled]
        self.entries: list[int] = []
        self.heads = set(map(steps.head, steps.nest.loops))
        self.general: set[int] = set()  # The steps that it leaves to the general code.
        self.unlearnt: dict[Any, int] = {}  # The calls out that have yet to be seen, with their steps.
        self.work: dict[int, float] = {}  # Of each of the others.
        self.costs: list[tuple[int, float, float]] = []  # Steps, with their operations in general and in plain code.
        self.counters: list[LoopCounter] = []
        self._cuts: list[tuple[int, int]] = []  # In this block: lines from which entries follow, and the last of those.
        self._work_in_calls = 0.0
        self._is_conditional = False

    @abstractmethod
    def _inside_call(self, statement: Statement) -> None: ...

    # Blocks and entries

    def block(self, body: Block, entry: int | None = None) -> None:
        text, outer, start = self.text, self._cuts, len(self.text.lines)
        self._cuts = []
        cuts = self._cuts
        if entry is not None:
            self._enter(entry)
        for statement in body:
            if not isinstance(statement, tree.Comment):
                (self._inside_call if self.frame.callers else self._step)(statement)
        self._cuts = outer
        for (first, last_entry), (stop, _) in reversed(list(zip([(start, 0), *cuts], cuts))):
            text.wrap(first, stop, f"if at <= {last_entry}")

    def _enter(self, step: int) -> None:
        self.entries.append(step)
        self._cuts.append((len(self.text.lines), step))
        self.text.add("at = 0")
        self.text.facts = {}

    def _attempt(self, step: int, write: Callable[[], Any]) -> Any:
        """Write a step or a part of one. If that cannot be done, the kernel leaves there, and this gives None."""
        text = self.text
        if not self.frame.callers:
            text.step, text.has_searched, self._work_in_calls = step, False, 0
        mark, used, work = text.mark(), self.variables.mark(), text.work
        general, plain = text.operations, text.plain_operations
        try:
            text.require(step not in self._rare)
            result = write()
        except Uncovered as reason:
            if self.frame.callers and not self._is_conditional:
                raise
            if isinstance(reason, Unlearnt):
                self.unlearnt[reason.args[0]] = text.step
                text.leave_blocks(mark[1])
                mark = (len(text.lines), *mark[1:])
            else:
                self.variables.undo(used)
            text.undo(mark)
            text.leave()
            if not self.frame.callers:
                self.general.add(step)
            return None
        if not self.frame.callers:
            self.work[step] = self.work.get(step, 0) + text.work - work + self._work_in_calls
            self.costs.append((step, text.operations - general + 1, text.plain_operations - plain))
        return True if result is None else result

    def _commit(self) -> None:
        if not self.frame.callers:
            self.text.commit()
            self.text.uncommitted = set()

    def _step(self, statement: Statement) -> None:
        step = self.steps.numbers[statement]
        if isinstance(statement, Loop):
            self._loop(statement, step)
        elif isinstance(statement, tree.If):
            start, count = len(self.text.lines), len(self.entries)
            self._branches(statement, step)
            if len(self.entries) > count:
                self._cuts.append((start, max(self.entries)))
                self.text.facts = {}
            if step in self.general:
                self._enter(self.steps.ends[statement] + 1)
        elif isinstance(statement, tree.Jump):
            self.text.add(f"return {self.steps.finished + 1}" if statement.word == "return" else statement.word)
        elif self._attempt(step, lambda: self._simple(statement)):
            self._commit()
        else:
            self._enter(step + 1)

    def _simple(self, statement: Statement) -> None:
        if isinstance(statement, tree.Assign):
            self.assign(statement)
        elif isinstance(statement, tree.Evaluate):
            self._evaluate(statement)
        elif not (isinstance(statement, tree.Declare) and self.frame.callers):
            raise Uncovered

    def _evaluate(self, statement: tree.Evaluate) -> None:
        """A statement whose value is neither shown nor kept as `ans`."""
        value, (name, _) = statement.value, tree.call_parts(statement.value)
        callee = self.frame.scope.callees.get(name) if name and name.role is Role.FUNCTION else None
        definition = callee.definition if callee else None
        if callee and not definition and callee.name == "assert" and isinstance(value, tree.Index):
            self._assert(value.arguments)
            return
        has_no_answer = bool(definition and not definition.outputs)
        is_variable = isinstance(value, Name) and value.role is Role.VARIABLE
        self.text.require(has_no_answer or not statement.echoes)
        self.text.require(has_no_answer or is_variable or "ans" not in self.frame.scope.mentioned)
        if definition or is_variable:
            self.values(value, 0)
        else:
            self.text.require(isinstance(value, tree.Binary | tree.Unary))
            stored(self.text, self.array(value))  # It may fail.

    def _assert(self, arguments: list[Expression]) -> None:
        self.text.require(bool(arguments), all(isinstance(each, tree.Text) for each in arguments[1:]))
        holds = self.operand(arguments[0])
        self.text.require(holds.is_logical, as_scalar(self.text, holds).text)

    # Branches

    def _branches(self, statement: tree.If, step: int) -> None:
        start, count = len(self.text.lines), len(self.entries)
        subject = statement.subject and self._attempt(step, lambda: self._subject(statement.subject))
        stop = len(self.text.lines)
        self._clauses(statement.clauses, step, subject, is_general=bool(statement.subject) and not subject)
        if len(self.entries) > count:
            self.text.wrap(start, stop, "if at == 0")

    def _subject(self, node: Any) -> tuple[Value]:
        value = self.value(node)
        if not isinstance(value, Operand):
            return (value,)
        return (stored(self.text, value if value.kind == "char" else as_scalar(self.text, bare(self.text, value))),)

    def _matches(self, subject: Value, case: Expression) -> Operand:
        if isinstance(case, tree.Matrix) and case.is_cell:
            found = constant(False)
            for each in [each for row in case.rows for each in row]:
                other = self._matches(subject, each)
                found = self._lazily("|", found, lambda other=other: other)  # type: ignore[misc]
            return found
        value = self.value(case)
        if not (isinstance(subject, str | Operand) and isinstance(value, str | Operand)):
            raise Uncovered
        if "char" in (getattr(subject, "kind", ""), getattr(value, "kind", "")):
            return is_same_text(self.text, subject, value)
        if isinstance(subject, Operand) and isinstance(value, Operand):
            return kernel_operators.binary(self.text, "==", subject, as_scalar(self.text, bare(self.text, value)))
        return constant(subject == value)

    def _test(self, test: Expression | None, subject: Any) -> Operand:
        found = constant(True) if not test else self._matches(subject[0], test) if subject else self.condition(test)
        return stored(self.text, found) if self.text.uncommitted else found

    def _clauses(self, clauses: list[tree.Clause], step: int, subject: Any, is_general: bool) -> None:
        """From a test that is left to the general code on, each clause has an entry."""
        text = self.text
        if not clauses:
            self._commit()
            return
        clause, start, count = clauses[0], len(text.lines), len(self.entries)
        test = None if is_general else self._attempt(step, lambda: self._test(clause.test, subject))
        tested = len(text.lines)
        if test is None and self.frame.callers:
            return
        if test is None or test.constant is None:
            self._fork(clauses, step, subject, test)
            if len(self.entries) > count:
                is_inside = f"at <= {self.steps.ends[clause]}"
                text.lines[tested].text = (
                    f"if ({test.text} if at == 0 else {is_inside}):" if test else f"if {is_inside}:"
                )
        elif test.constant:
            self._commit()
            self.block(clause.body)
        else:
            self._clauses(clauses[1:], step, subject, is_general=False)
        if len(self.entries) > count:
            text.wrap(start, tested, "if at == 0")

    def _fork(self, clauses: list[tree.Clause], step: int, subject: Any, test: Operand | None) -> None:
        text, was_conditional, work = self.text, self._is_conditional, self.text.work
        uncommitted, before = set(text.uncommitted), dict(text.facts)
        self._is_conditional = True
        with text.block(f"if {test.text if test else False}"):
            start, count = len(text.lines), len(self.entries)
            self._commit()
            stop = len(text.lines)
            self.block(clauses[0].body, None if test else self.steps.bodies[clauses[0]])
            if len(self.entries) > count:
                text.wrap(start, stop, "if at == 0")
            first = text.facts
        text.facts, text.uncommitted = before, text.uncommitted | uncommitted
        with text.block("else"):
            self._clauses(clauses[1:], step, subject, is_general=test is None)
            second = text.facts
        if text.lines[-1].text == "pass" and text.lines[-2].text == "else:":
            del text.lines[-2:]
        is_kept = {key for key in first if key.endswith("_set") and key in second}
        text.facts = {key: each for key, each in text.facts.items() if first.get(key) == each}
        text.facts.update(dict.fromkeys(is_kept, True))
        self._is_conditional, text.work = was_conditional, (work + text.work) / 2

    # Loops

    def _loop(self, loop: Loop, step: int) -> None:
        text, head = self.text, self.steps.head(loop)
        counter = None
        if isinstance(loop, tree.For):
            counter = self._counter(loop)
            if self._attempt(step, lambda: counter.start(self, loop.values)):
                self._commit()
        self._enter(head)
        start, count, work, text.work = len(text.lines), len(self.entries), text.work, 0
        with text.block("while True"):
            text.step = head
            text.add(f"if v.work > {self.longest_run}: return {head}")
            is_covered = self._attempt(head, lambda: self._head(loop, counter))
            charge = len(text.lines)
            text.add("")
            self._loop_body(loop, counter if is_covered else None, None if is_covered else head + 1)
            text.lines[charge].text = f"v.work = v.work + {max(round(text.work), 1)}"
        if len(self.entries) > count:
            arrival = text.lines.pop(start - 1)
            text.lines.insert(start, replace(arrival, depth=arrival.depth + 1))
            text.wrap(start, charge + 1, f"if at <= {head}")
            self._cuts[-1] = start - 1, max(self.entries)
        text.facts, text.work = {}, work
        if not is_covered and loop is not self.nest.loops[0]:
            self._enter(self.steps.ends[loop] + 1)

    def _counter(self, loop: tree.For) -> LoopCounter:
        experience, limits = self.variables.experience, getattr(loop.values, "limits", None)
        is_listed = (
            not limits or loop in experience.listed_loops or any((rules.literal(each) or 0) % 1 for each in limits[:-1])
        )
        is_listed |= loop.values in experience.guesses
        counter = LoopCounter(self.text, loop, is_listed, experience)
        if not self.frame.callers:
            self.counters.append(counter)
        return counter

    def _head(self, loop: Loop, counter: LoopCounter | None) -> None:
        text = self.text
        if isinstance(loop, tree.While):
            test = self._test(loop.test, None)
            self._commit()
            if not test.constant:
                text.add(f"if not {test.text}: break")
        elif counter:
            self.store(self.target(loop.variable), counter.advance())
            self._commit()

    def _loop_body(self, loop: Loop, counter: LoopCounter | None, entry: int | None) -> None:
        """A counter that the body leaves alone is an int there, which makes a subscript cheap."""
        name = counter.loop.variable.name if counter else ""
        is_steady = counter and not counter.is_listed and name not in (*assigned(loop.body), *self.frame.scope.shared)
        if counter and is_steady:
            self.frame.counted[name] = counter.loop
            place = self.variables.place(self.root(name).path)
            value = counter.value
            self.frame.aliases[name] = (
                replace(value, at=number(f"v.{place.name}").at, is_cheap=True) if place.is_number else value
            )
        try:
            self.block(loop.body, entry)
        finally:
            if is_steady:
                del self.frame.aliases[name]
