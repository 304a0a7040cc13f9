"""Runs a hot nest: in its kernel as far as that goes, and step by step in the general code elsewhere."""

import gc
import importlib.util
import math
from collections import Counter
from functools import cache
from typing import Any

from nntoolbox.matlab.language.workspace import SharedVariables
from nntoolbox.porting.compiling.kernels import Draft, Kernel
from nntoolbox.porting.compiling.machines import Machine, PlainMachine
from nntoolbox.porting.compiling.nests import Loop, Nest
from nntoolbox.porting.compiling.places import Experience, Homes, Path, layout_of, value_in
from nntoolbox.porting.compiling.steps import CHOICE, Passes, Step, Steps, root_named
from nntoolbox.porting.compiling.transfers import Mismatch
from nntoolbox.porting.parsing import tree
from nntoolbox.runtime.state import current_runtime

_WATCHED_RUNS = 12  # The first runs of each step, in which the shapes that it meets are noted.
_WRITING_A_LINE = 400  # Operations.
_PLAIN_GAIN = 3  # At the least, the general code takes this many times as long as a plain kernel.
_TRIAL = 64  # Entries, after which it is judged whether they pay.
_SHARE_WITHOUT_FORECAST = 0.3  # Of the cost of compiling. A loop that has taken that long is likely to go on.
_MOST_ARGUMENTS = 1000  # ctypes takes no more.


@cache
def has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None


class Driver:
    def __init__(self, nest: Nest) -> None:
        self.nest, self.steps, self.thresholds = nest, Steps(nest), nest.nests.thresholds
        self.experience, self.homes = Experience(), Homes()
        self.kernel: Kernel | None = None
        self.entries: set[int] = set()
        self._machines: dict[str, Machine] = {}  # Those that were compiled, by their text.
        self._quick_changes: Counter[Path] = Counter()
        callees = [each for scope in nest.writer.kinds.functions.values() for each in scope.callees.values()]
        self._is_reachable = any(each.has("creates") and not each.takes_workspace for each in callees)
        # Accounts, in operations.
        self.spent = 0.0  # In the general code and in plain kernels.
        self._next_review = self.thresholds.hot / 20
        self._spent_at_start = self._spent_at_writing = self._spent_at_compiling = self._spent_plainly = 0.0
        self._runs_at_compiling: dict[Step, int] = {}
        self._gain = self._gain_of_trial = 0.0
        self._tries = self._finishes = 0
        self._left_at_start: dict[Loop, int] = {}

    def finish(self, loop: Loop, namespace: dict[str, Any]) -> bool:
        """Run on from the start of a pass of `loop`, and say whether the nest met `return`."""
        nest, steps = self.nest, self.steps
        at = steps.bodies[loop]
        self._move_in(namespace, at)
        nest.cold = math.inf  # A function that calls itself stays general meanwhile.
        try:
            while at < steps.finished:
                if self.spent >= self._next_review:
                    self._review(at)
                if at in self.entries:
                    at, may_go_on = self._enter(at)
                    if may_go_on or at >= steps.finished:
                        continue
                at = self._general(steps.all[at], at, namespace)
        finally:
            if self.kernel:
                self.kernel.release(self.homes)
            self.homes.clear()
            self._judge_finishing()
        return at > steps.finished

    def _move_in(self, namespace: dict[str, Any], at: int) -> None:
        nest, names, steps = self.nest, self.nest.writer.names, self.steps
        active = [
            each for each in nest.loops if isinstance(each, tree.For) and steps.bodies[each] <= at <= steps.ends[each]
        ]
        loops: dict[Loop, Passes] = {}
        own = vars(namespace[names.fresh("local")]) if nest.writer.writer.has_own_workspace else namespace
        shared = vars(current_runtime().part(SharedVariables).globals)
        self.homes.update({"module": namespace, "own": own, "global": shared, "loop": loops})
        if "persistent" in nest.scope.shared.values():
            self.homes["persistent"] = vars(namespace[names.fresh("persistent")])
        for loop in active:
            [now] = self.homes.values_at(root_named(loop.variable.name, nest.scope))
            loops[loop] = Passes.resumed(namespace[nest.passes_name(loop)], now)
        self._left_at_start, self._spent_at_start = {each: passes.left for each, passes in loops.items()}, self.spent

    def _judge_finishing(self) -> None:
        """Loops that are over in a few passes are quicker in the general code. They get another chance later."""
        self._finishes += 1
        self._gain -= 6 * self.thresholds.handover
        self.nest.cold = 0
        if self._finishes % _TRIAL == 0:
            if self._gain < 0:
                self.nest.cold = self.thresholds.hot * self._finishes
            self._gain = 0

    def _general(self, step: Step, at: int, namespace: dict[str, Any]) -> int:
        if step.role == "jump":
            return step.targets[0]
        kernel, nests = self.kernel, self.nest.nests
        if kernel:
            others = kernel.roots if self._is_reachable else kernel.shared
            if kernel.newer:
                kernel.give_back(self.homes, kernel.newer & (step.reads | others))
                self._gain_of_trial -= kernel.draft.writer.work.get(at, 0)
            kernel.missing |= step.writes | others
        step.runs += 1
        if step.runs <= _WATCHED_RUNS:
            self._watch(step, at)
        self.spent += step.weight
        if step.role == "pass":
            return self._pass(step)
        before = nests.spent
        exec(step.code or self.steps.code(step), namespace)
        if inside := nests.spent - before:
            step.spent_inside += inside
            self.spent += inside
        nests.spent += step.weight
        if step.role == "start":
            self.homes["loop"][step.statement] = Passes(namespace.pop(CHOICE))
        return step.targets[namespace[CHOICE] if step.role == "choose" else 0]

    def _pass(self, step: Step) -> int:
        loop: Any = step.statement
        value = self.homes["loop"][loop].next()
        if value is None:
            return step.targets[1]
        [(home, name)] = self.homes.slots(root_named(loop.variable.name, self.nest.scope))
        home[name] = value
        return step.targets[0]

    def _watch(self, step: Step, at: int) -> None:
        seen, layouts = self.experience.seen, self.experience.layouts
        for root in step.reads - step.writes:
            if root[0] != "loop" and (found := layout_of(value_in(self.homes.slots(root)[0]))):
                seen[at, root] = seen.get((at, root), found).joined(found)
                layouts[root] = layouts.get(root, found).joined(found)

    def _enter(self, at: int) -> tuple[int, bool]:
        """The step where the kernel left, and whether it left only for a rest."""
        kernel = self.kernel
        assert kernel
        try:
            kernel.load(self.homes)
            left = kernel.run(at)
        except Mismatch as mismatch:
            self._write_again(mismatch.args[0])
            return at, False
        writer, work = kernel.draft.writer, kernel.machine.record.work
        gain = work
        if not kernel.draft.text.is_compiled:
            gain *= _PLAIN_GAIN
            self.spent += work
            self._spent_plainly += work
            self.nest.nests.spent += work
        self._judge_entries(kernel, gain)
        is_resting = work > writer.longest_run and left in self.entries and left in writer.heads
        if not is_resting and left < self.steps.finished and left not in writer.general:
            step = self.steps.all[left]
            kernel.give_back(self.homes, kernel.newer & step.reads)
            self._watch(step, left)
        return left, is_resting

    def _judge_entries(self, kernel: Kernel, gain: float) -> None:
        """If handing over costs more than it saves, keep only the loops that are wholly covered, and then none."""
        gain -= self.thresholds.handover + (kernel.passed if self.thresholds.handover else 0)
        self._gain += gain
        self._gain_of_trial += gain
        self._tries, kernel.passed = self._tries + 1, 0
        if self._tries % _TRIAL == 0:
            if self._gain_of_trial < 0 and self.thresholds.handover:
                steps, general = self.steps, kernel.draft.writer.general
                spans = [range(steps.head(each), steps.ends[each]) for each in self.nest.loops]
                covered = {each.start for each in spans if general.isdisjoint(each)} & self.entries
                self.entries = covered if covered != self.entries else covered - {max(covered)}
            self._gain_of_trial = 0

    def _draft(self, is_compiled: bool) -> Draft:
        if self.kernel:
            self.kernel.give_back(self.homes, self.kernel.newer)
        return Draft(self.steps, self.homes, self.experience, is_compiled)

    def _write_again(self, changed: Path) -> None:
        if changed and self.spent - self._spent_at_writing < self.thresholds.hot + 1 and not self._machines:
            self._quick_changes[changed] += 1
            if self._quick_changes[changed] > 2:
                self.experience.unsteady.add(changed)
        draft = self._draft(is_compiled=True) if self._machines or not self.thresholds.compiling else None
        is_at_hand = draft and (draft.source in self._machines or not self.thresholds.compiling)
        self._adopt(draft if draft and is_at_hand else self._draft(is_compiled=False))

    def _review(self, at: int) -> None:
        """Write the kernel, if more is known by now; and compile it, if that is likely to pay."""
        kernel, thresholds = self.kernel, self.thresholds
        expected = self._expected(at)
        lines = len(kernel.draft.text.lines) if kernel else 0
        self._next_review = self.spent * 1.5 + (thresholds.hot and lines * _WRITING_A_LINE) + 1
        if (self.spent - self._spent_at_compiling) * expected >= thresholds.compiling and has_numba():
            draft = self._draft(is_compiled=True)
            cost = thresholds.compiling + thresholds.compiling_a_line * len(draft.text.lines)
            is_new = not kernel or draft.source != kernel.draft.source
            if is_new and len(draft.text.buffers) < _MOST_ARGUMENTS and self._saving(draft) * expected >= cost:
                self._adopt(draft)
                return
        is_plain = not kernel or not kernel.draft.text.is_compiled
        if is_plain and (not kernel or self._spent_plainly < 0.8 * (self.spent - self._spent_at_compiling)):
            draft = self._draft(is_compiled=False)
            if not kernel or draft.source != kernel.draft.source:
                self._adopt(draft)
                return
        if kernel:
            self.entries = _useful_entries(kernel.draft)

    def _saving(self, draft: Draft) -> float:
        """What that kernel would have saved since the last one was compiled."""
        saving = self._spent_plainly
        for at, step in enumerate(self.steps.all):
            runs = step.runs - self._runs_at_compiling.get(step, 0)
            if at in draft.writer.general:
                saving -= runs * 2 * self.thresholds.handover
            else:
                saving += max(runs * draft.writer.work.get(at, 0), step.spent_inside)
        return max(saving, 0)

    def _expected(self, at: int) -> float:
        """How many times the work so far is still to come, by the lengths of the loops that cannot be left early."""
        if self.kernel:
            self.kernel.give_back(self.homes, {root for root in self.kernel.newer if root[0] == "loop"})
        factor = 1.0
        for loop, before in self._left_at_start.items():
            passes = self.homes.passes(loop)
            if not passes or not self.steps.head(loop) <= at <= self.steps.ends[loop] or passes.left > before:
                break
            factor *= 1 if self.steps.may_end_early(loop) else (before + 1) / (before - passes.left + 1)
            if passes.left < before:
                break
        share = min((self.spent - self._spent_at_start + 1) / (self.spent - self._spent_at_compiling + 1), 1)
        since_start = min((self.spent - self._spent_at_compiling + 1) / (self.spent - self._spent_at_start + 1), 1)
        return max((factor - 1) * share / since_start, 1 / _SHARE_WITHOUT_FORECAST)

    def _adopt(self, draft: Draft) -> None:
        if self.kernel:
            self.kernel.release(self.homes)
        self.kernel, self.entries, self._spent_at_writing = None, set(), self.spent
        try:
            machine = self._native(draft) if draft.text.is_compiled else PlainMachine(draft.text, draft.source)
        except (SyntaxError, RecursionError):  # It is nested more deeply than Python allows.
            self._next_review = math.inf
            return
        self.kernel, self.entries = Kernel(draft, machine, self.experience), _useful_entries(draft)

    def _native(self, draft: Draft) -> Machine:
        if draft.source not in self._machines:
            self._machines[draft.source] = _compiled(draft)
        self._spent_at_compiling, self._spent_plainly = self.spent, 0
        for step in self.steps.all:
            self._runs_at_compiling[step], step.spent_inside = step.runs, 0
        return self._machines[draft.source]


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
    return set(draft.writer.entries) - draft.writer.general
