"""Runs a hot nest: in its kernel as far as that goes, and step by step in the general code elsewhere."""

import gc
import importlib.util
import math
import operator
from collections import Counter
from functools import cache
from typing import Any

from nntoolbox.matlab.language.workspace import SharedVariables
from nntoolbox.porting.compiling.accounts import Accounts, Forecast
from nntoolbox.porting.compiling.handover import Mismatch, Unset
from nntoolbox.porting.compiling.kernel_places import Experience, Homes, Path, value_in
from nntoolbox.porting.compiling.kernel_text import Route
from nntoolbox.porting.compiling.kernels import Draft, Kernel
from nntoolbox.porting.compiling.machines import Machine, PlainMachine
from nntoolbox.porting.compiling.nests import Loop, Nest
from nntoolbox.porting.compiling.steps import CHOICE, Passes, Root, Step, Steps, emptied_counters, root_named
from nntoolbox.porting.parsing import tree
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.state import current_runtime

_WATCHED_RUNS = 12  # The first runs of each step, in which the shapes that it meets are noted.
_WATCHED_FAILURES = 2000  # Runs, up to which it is also watched whenever the kernel has failed at it.
_PATIENCE = 4  # Entries that did not pay are tried again after this many times the work.
_SHORTEST_REHEARSAL = 50  # Operations.
_BULK = 256  # Passes.
_MOST_WAITS = 32  # Entries and reviews in a row that are put off, for a struct or a field that has yet to be assigned.
_QUICK_CHANGES = 3  # Of a handle, a text or a list's size, after which nothing is assumed of it.
_MOST_QUICK_CHANGES = 24  # Of any kind, after which a kernel is no longer written again at once.


@cache
def has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None


class Driver:
    def __init__(self, nest: Nest) -> None:
        self.nest, self.steps, self.thresholds = nest, Steps(nest), nest.nests.thresholds
        self.experience, self.homes = Experience(unset_at_times=_unset_on_entry(nest)), Homes()
        self.experience.emptied_counters = {("own", name) for name in emptied_counters(nest.scope)}
        self.kernel: Kernel | None = None
        self.entries: set[int] = set()
        self._machines: dict[str, Machine] = {}  # Those that were compiled, by their text.
        self._failed: Step | None = None  # Where the kernel has just met something that it was not written for.
        self._done_at_writing = self._spent_at_closing = 0.0
        self._rehearsed: set[Any] = set()  # The calls out that a rehearsal has waited for.
        self._waits = 0
        self._is_outdated = False  # A plain kernel is written again at the next review.
        self._in_bulk = {self.steps.head(each): step for each in nest.loops if (step := self.steps.in_bulk(each))}
        self._quick_changes: Counter[Path] = Counter()
        callees = [each for scope in nest.writer.kinds.functions.values() for each in scope.callees.values()]
        self._is_reachable = any(each.has("creates") and not each.takes_workspace for each in callees)
        self.accounts, self._forecast = Accounts(self.steps), Forecast(self.steps)

    def finish(self, loop: Loop, namespace: dict[str, Any]) -> bool:
        """Run on from the start of a pass of `loop`, and say whether the nest met `return`."""
        nest, steps, accounts = self.nest, self.steps, self.accounts
        at = steps.bodies[loop]
        self._move_in(namespace, at)
        self._waits = 0
        nest.cold = math.inf  # A function that calls itself stays general meanwhile.
        try:
            while at < steps.finished:
                if accounts.spent >= accounts.next_review and not self._is_waiting():
                    self._review(at)
                if at in self.entries:
                    at, may_go_on = self._enter(at)
                    if may_go_on or at >= steps.finished:
                        continue
                is_bulk = at in self._in_bulk and self._is_all_general(at)
                at = self._bulk(at, namespace) if is_bulk else self._general(steps.all[at], at, namespace)
        finally:
            if self.kernel:
                self.kernel.release(self.homes)
            self.homes.clear()
            nest.cold = accounts.note_finishing()
        return at > steps.finished

    def _move_in(self, namespace: dict[str, Any], at: int) -> None:
        nest, names, steps = self.nest, self.nest.writer.names, self.steps
        active = [
            each for each in nest.loops if isinstance(each, tree.For) and steps.bodies[each] <= at <= steps.ends[each]
        ]
        loops: dict[Loop, Passes] = {}
        own = vars(namespace[names.fresh("local")]) if nest.writer.writer.has_own_workspace else namespace
        shared = vars(current_runtime().part(SharedVariables).globals)
        self.homes.update({"own": own, "global": shared, "loop": loops})
        if persistent := [name for name, word in nest.scope.shared.items() if word == "persistent"]:
            self.homes[root_named(persistent[0], nest.scope)[0]] = vars(namespace[names.fresh("persistent")])
        for loop in active:
            [now] = self.homes.values_at(root_named(loop.variable.name, nest.scope))
            loops[loop] = Passes.resumed(namespace[nest.passes_name(loop)], now)
        self.accounts.note_start()
        self._forecast.note_start(at, self.homes)

    def _general(self, step: Step, at: int, namespace: dict[str, Any]) -> int:
        if step.role == "jump":
            return step.targets[0]
        kernel, nests, accounts = self.kernel, self.nest.nests, self.accounts
        if kernel:
            others = kernel.roots if self._is_reachable else kernel.shared
            if kernel.newer:
                kernel.give_back(self.homes, kernel.newer & (step.reads | others))
                accounts.note_general(kernel.draft.writer.work.get(at, 0))
            kernel.missing |= step.writes | others | (step.reads & kernel.draft.variables.replaced_records)
        step.runs += 1
        is_watched = step.runs <= _WATCHED_RUNS or (step is self._failed and step.runs <= _WATCHED_FAILURES)
        if is_watched:
            self._watch(step.reads, at)
        accounts.spent += step.weight
        if step.role == "pass":
            return self._pass(step)
        before = nests.spent
        exec(step.code or self.steps.code(step), namespace)
        if is_watched:
            self._failed = None
            self._watch(step.writes, -1)
        if inside := nests.spent - before:
            step.spent_inside += inside
            accounts.spent += inside
        nests.spent += step.weight
        if step.role == "start":
            self.homes["loop"][step.statement] = Passes(namespace.pop(CHOICE))
        return step.targets[namespace[CHOICE] if step.role == "choose" else 0]

    def _is_all_general(self, head: int) -> bool:
        inside = range(head, self._in_bulk[head].targets[1])
        is_watched = self.steps.all[head].runs > 4 * _WATCHED_RUNS
        return (
            is_watched and self.entries.isdisjoint(inside) and not any(self.steps.all[at].spent_inside for at in inside)
        )

    def _bulk(self, head: int, namespace: dict[str, Any]) -> int:
        """Each step is taken to run as often in a pass as it has so far."""
        step = self._in_bulk[head]
        if self.kernel:
            self.kernel.give_back(self.homes, self.kernel.newer & step.reads)
        is_counted = isinstance(step.statement, tree.For)
        values = self.homes["loop"][step.statement].take(_BULK) if is_counted else range(_BULK)
        rest = namespace[CHOICE] = iter(values)
        self._general(step, head, namespace)
        share = (len(values) - operator.length_hint(rest)) / self.steps.all[head].runs
        for each in self.steps.all[head : step.targets[1]]:
            self.accounts.spent += each.runs * share * each.weight
            each.runs += each.runs * share
        return step.targets[namespace.pop(CHOICE) is not None or len(values) < _BULK]

    def _pass(self, step: Step) -> int:
        loop: Any = step.statement
        values = self.homes["loop"][loop].take(1)
        if not values:
            return step.targets[1]
        [(home, name)] = self.homes.slots(root_named(loop.variable.name, self.nest.scope))
        home[name] = values[0]
        return step.targets[0]

    def _watch(self, roots: set[Root], at: int) -> None:
        for root in [each for each in roots if each[0] != "loop"]:
            self.experience.note_value(at, root, value_in(self.homes.slots(root)[0]))

    def _enter(self, at: int) -> tuple[int, bool]:
        """The step where the kernel left, and whether it left only for a rest."""
        kernel = self.kernel
        assert kernel
        try:
            kernel.load(self.homes)
            left = kernel.run(at)
        except Mismatch as mismatch:
            if not self._waits_for(mismatch):
                self._write_again(mismatch.args[0])
            return at, False
        self._waits = 0
        writer, work = kernel.draft.writer, kernel.machine.record.work
        if not self.accounts.note_entry(work, kernel.passed, kernel.draft.text.is_compiled):
            self._close_entries(kernel)
        kernel.passed = 0
        if kernel.take_news():
            self._is_outdated, self.accounts.next_review = True, 0
        is_resting = work > writer.longest_run and left in self.entries and left in writer.heads
        if not is_resting and left < self.steps.finished and left not in writer.general:
            self._failed = self.steps.all[left]
        return left, is_resting

    def _waits_for(self, mismatch: Mismatch) -> bool:
        self._waits += 1
        return isinstance(mismatch, Unset) and self._waits <= _MOST_WAITS

    def _is_waiting(self) -> bool:
        """A kernel that was written now would leave out what has yet to be assigned."""
        try:
            if self.kernel:
                self.kernel.load(self.homes)
        except Mismatch as mismatch:
            return self._waits_for(mismatch)
        return False

    def _close_entries(self, kernel: Kernel) -> None:
        """Handing over costs more than it saves. Keep only the loops that are wholly covered, and then fewer."""
        spans = [range(self.steps.head(each), self.steps.ends[each]) for each in self.nest.loops]
        covered = {each.start for each in spans if kernel.draft.writer.general.isdisjoint(each)} & self.entries
        self.entries = covered if covered != self.entries else covered - {max(covered)}
        self._spent_at_closing = self.accounts.spent

    def _draft(self, route: Route) -> Draft:
        if self.kernel:
            self.kernel.give_back(self.homes, self.kernel.newer)
        rare = self.accounts.rare_steps(self.homes) if route != "plain" else set()
        return Draft(self.steps, self.homes, self.experience, route, rare)

    def _write_again(self, changed: Path) -> None:
        """`changed` is empty unless an assumption about a handle, a text or a list has failed."""
        if self.accounts.done - self._done_at_writing <= self.thresholds.hot:
            self._quick_changes[changed] += 1
            if changed and self._quick_changes[changed] >= _QUICK_CHANGES:
                self.experience.unsteady.add(changed)
            if self._quick_changes.total() > _MOST_QUICK_CHANGES:
                self._drop_kernel()  # Until the next review.
                return
        draft = self._draft("compiled") if self._machines or not self.thresholds.compiling else None
        is_at_hand = draft and (draft.source in self._machines or not self.thresholds.compiling)
        self._adopt(draft if draft and is_at_hand else self._draft("plain"))

    def _review(self, at: int) -> None:
        """Write the kernel, if more is known by now; and compile it, if that is likely to pay."""
        kernel, accounts = self.kernel, self.accounts
        accounts.note_review(kernel.draft if kernel else None)
        if kernel:
            kernel.give_back(self.homes, kernel.newer)
        forecast = self._forecast.times_to_come(at, self.homes)
        if not kernel and not accounts.may_repay_writing(forecast):
            return
        may_compile = (kernel or not self.thresholds.compiling) and has_numba()
        if may_compile and accounts.may_repay_compiling(forecast) and self._moves_to_compiling(forecast):
            return
        if not kernel or (not kernel.draft.text.is_compiled and (accounts.is_often_general or self._is_outdated)):
            draft = self._draft("plain")
            if not kernel or draft.source != kernel.draft.source or self._is_outdated:
                self._adopt(draft)
                return
        if kernel and accounts.spent > _PATIENCE * self._spent_at_closing:
            self.entries = _useful_entries(kernel.draft)

    def _moves_to_compiling(self, forecast: tuple[float, bool]) -> bool:
        """Compile the kernel if that pays, after a rehearsal if it has calls out that were never made."""
        draft, accounts = self._draft("compiled"), self.accounts
        if not self._rehearsed.issuperset(draft.writer.unlearnt):
            self._rehearsed.update(draft.writer.unlearnt)
            self._adopt(self._draft("rehearsal"))
            accounts.next_review = accounts.spent + self.thresholds.hot + _SHORTEST_REHEARSAL
            return True
        is_new = not self.kernel or draft.source != self.kernel.draft.source
        if is_new and accounts.repays_compiling(draft, forecast):
            self._adopt(draft)
            return True
        return False

    def _drop_kernel(self) -> None:
        if self.kernel:
            self.kernel.release(self.homes)
        self.kernel, self.entries = None, set()

    def _adopt(self, draft: Draft) -> None:
        self._drop_kernel()
        self._done_at_writing, self._is_outdated = self.accounts.done, draft.text.route == "rehearsal"
        try:
            machine = self._native(draft) if draft.text.is_compiled else PlainMachine(draft.text, draft.source)
        except (SyntaxError, RecursionError):  # It is nested more deeply than Python allows.
            self.accounts.next_review = math.inf
            return
        except Exception as problem:  # numba may be broken, or too new, in any way.
            if not (draft.text.is_compiled and self.thresholds.compiling):
                raise
            advise(f"loops are not compiled, because numba does not work: {problem}")
            self.thresholds.compiling = math.inf
            self._adopt(self._draft("plain"))
            return
        self.accounts.note_kernel(draft)
        self.kernel, self.entries = Kernel(draft, machine, self.experience), _useful_entries(draft)

    def _native(self, draft: Draft) -> Machine:
        if draft.source not in self._machines:
            self._machines[draft.source] = _compiled(draft)
        self.accounts.note_compiling()
        self.thresholds.compiling = min(self.thresholds.compiling, self.thresholds.compiling_again)
        return self._machines[draft.source]


def _unset_on_entry(nest: Nest) -> set[Path]:
    """The variables that a function's next call will start the nest without."""
    before = nest.writer.kinds.definitions[nest.scope].before[nest.loops[0]] if nest.scope.callee else {}
    return {("own", name) for name, each in before.items() if any(one.origin == "unset" for one in each.leaves())}


def _compiled(draft: Draft) -> Machine:
    collects = gc.isenabled()
    gc.disable()  # numba makes so many objects that looking for garbage would take a sixth of its time.
    try:
        from nntoolbox.porting.compiling.native import NativeMachine

        return NativeMachine(draft.text, draft.source)
    finally:
        if collects:
            gc.enable()


def _useful_entries(draft: Draft) -> set[int]:
    return set(draft.writer.entries) - draft.writer.general.difference(draft.writer.unlearnt.values())
