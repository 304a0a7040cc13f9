"""Whether it pays to enter a nest's kernel, and to compile it. All amounts are counts of operations, never times."""

import math
from typing import Any

from nntoolbox.porting.analysis import rules
from nntoolbox.porting.compiling.kernel_places import Homes
from nntoolbox.porting.compiling.kernels import Draft
from nntoolbox.porting.compiling.nests import Loop
from nntoolbox.porting.compiling.steps import Step, Steps, root_named
from nntoolbox.porting.parsing import tree

_WRITING_A_LINE, _WRITING_AN_OPERATION = 300, 150
_TRIAL = 64  # Entries, after which it is judged whether they pay.
_MARGIN = 1.5  # For what a forecast gets wrong, and for the compiled kernel's own time.
_SAVED_BY_A_LINE = 20  # In a pass, with its share of a handover.
_MOST_PLAIN_YIELD = 4  # That of loops over numbers. Over arrays it is near 0.
_USUAL_PASSES = 10
_MOST_BUFFERS = 1000  # ctypes passes no more.


class Forecast:
    """How far a nest has still to go, by the loops whose ends can be seen."""

    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self._left_at_start: dict[Loop, float | None] = {}
        self._starts = 0  # A script's nest starts again if it is inside a loop that cannot become hot.

    def _is_inside(self, loop: Loop, at: int) -> bool:
        return self.steps.head(loop) <= at <= self.steps.ends[loop]

    def note_start(self, at: int, homes: Homes) -> None:
        loops = [each for each in self.steps.nest.loops if self._is_inside(each, at)]
        self._starts += 1
        self._left_at_start = {each: self._left(each, homes) for each in loops}

    def _left(self, loop: Loop, homes: Homes) -> float | None:
        """The passes of a `for`, or the gap between the sides of `while count < most`."""
        if isinstance(loop, tree.For):
            passes = homes.passes(loop)
            return passes.left if passes and passes.values is not None else None
        if not (isinstance(loop.test, tree.Binary) and loop.test.operator in ("<", "<=")):
            return None
        sides: list[Any] = [
            homes.values_at(root_named(each.name, self.steps.scope))[0]
            if isinstance(each, tree.Name)
            else rules.literal(each)
            for each in (loop.test.left, loop.test.right)
        ]
        are_counts = all(type(each) in (int, float) and each % 1 == 0 for each in sides)
        return max(sides[1] - sides[0], 0) if are_counts else None

    def times_to_come(self, at: int, homes: Homes) -> tuple[float, bool]:
        """How many times the work since the start is still to come, at the least; and whether that is all."""
        factor, is_all = 1.0, True
        for loop, before in self._left_at_start.items():
            left = self._left(loop, homes)
            if not self._is_inside(loop, at) or before is None or left is None or left > before:
                return factor - 1, False
            if self.steps.may_end_early(loop):
                is_all = False
            else:
                factor *= (before + 1) / (before - left + 1)
            if left < before:
                break
        return factor - 1, is_all and self.steps.scope.callee is None and self._starts == 1


class Accounts:
    def __init__(self, steps: Steps) -> None:
        self.steps, self.thresholds = steps, steps.nest.nests.thresholds
        self.spent = 0.0  # In the general code and in plain kernels.
        self._saved = 0.0  # By compiled kernels.
        self.next_review = self.thresholds.hot / 20
        self._gain_of_trial = 0.0
        self._spent_at_start = self._spent_at_compiling = 0.0
        self._spent_plainly = self._spent_passing = 0.0  # Since the last compiling.
        self._runs_written_off: dict[Step, float] = {}
        self._gain = 0.0
        self._yield = 1.0  # What the present kernel saves for each operation that it counts.
        self._tries = self._finishes = 0

    def note_start(self) -> None:
        self._spent_at_start = self.spent

    def note_entry(self, work: float, passing: float, is_compiled: bool) -> bool:
        """Says whether entering still pays."""
        if is_compiled:
            self._saved += work
        else:
            self.spent += work + self.thresholds.handover + passing
            self._spent_plainly += work
            self._spent_passing += self.thresholds.handover + passing
            self.steps.nest.nests.spent += work
        gain = work * self._yield - self.thresholds.handover - passing
        self._gain += gain
        self._gain_of_trial += gain
        self._tries += 1
        is_open = self._tries % _TRIAL and self._gain_of_trial > -self.thresholds.hot / 20
        if is_open or not self.thresholds.handover:
            return True
        pays, self._gain_of_trial = self._gain_of_trial >= 0, 0
        return pays

    def note_general(self, work: float) -> None:
        """The kernel counted this work with its pass, and then left it to the general code."""
        self._gain_of_trial -= work * max(self._yield, 0)

    def note_finishing(self) -> float:
        """The work until the nest is hot again. One that is over in a few passes is quicker in the general code."""
        self._finishes += 1
        self._gain -= 6 * self.thresholds.handover
        if self._finishes % _TRIAL:
            return 0
        pays, self._gain = self._gain >= 0, 0
        return 0 if pays else self.thresholds.hot * self._finishes

    def note_review(self, draft: Draft | None) -> None:
        writing = len(draft.text.lines) * _WRITING_A_LINE if draft and self.thresholds.hot else 0
        self.next_review = self.spent * 1.4 + writing + 1

    def note_kernel(self, draft: Draft) -> None:
        steps, general, plain = self.steps, 1.0, 1.0
        if draft.text.route == "rehearsal":
            self._yield = _MOST_PLAIN_YIELD
            return
        for at, *operations in draft.writer.costs:
            passes = _USUAL_PASSES ** sum(steps.head(each) <= at <= steps.ends[each] for each in steps.nest.loops)
            general, plain = general + passes * operations[0], plain + passes * operations[1]
        self._yield = 1 if draft.text.is_compiled else min(general / plain - 1, _MOST_PLAIN_YIELD)
        # What a plain kernel saves from now on is no reason to compile.
        for at in draft.writer.work.keys() - draft.writer.general:
            self._runs_written_off[self.steps.all[at]] = self.steps.all[at].runs

    def note_compiling(self) -> None:
        self._spent_at_compiling, self._spent_plainly, self._spent_passing = self.spent, 0, 0
        for step in self.steps.all:
            self._runs_written_off[step], step.spent_inside = step.runs, 0

    @property
    def done(self) -> float:
        return self.spent + self._saved

    @property
    def _recent(self) -> float:
        return self.spent - self._spent_at_compiling

    @property
    def is_often_general(self) -> bool:
        return self._spent_plainly < 0.8 * self._recent

    def _is_worth(self, cost: float, saving: float, forecast: tuple[float, bool]) -> bool:
        """By what is still to come. Where that cannot be seen, once the general code would have taken as long."""
        times, is_all = forecast
        since_start = self.spent - self._spent_at_start
        if (
            since_start >= self.thresholds.hot / 4
            and saving * times * since_start / (self._recent + 1) >= _MARGIN * cost
        ):
            return True
        return not is_all and saving + self._spent_plainly * max(self._yield, 0) / _MARGIN >= cost

    def may_repay_writing(self, forecast: tuple[float, bool]) -> bool:
        """Not if the nest is nearly over."""
        times, is_all = forecast
        cost = sum(each.weight for each in self.steps.all) * _WRITING_AN_OPERATION
        return not (is_all and self.thresholds.hot) or times * (self.spent - self._spent_at_start) >= cost

    def rare_steps(self, homes: Homes) -> set[int]:
        """A script's outermost loop may make too few passes for its own statements to repay their compiling."""
        steps, (outer, *inner) = self.steps, self.steps.nest.loops
        passes = homes.passes(outer)
        if steps.scope.callee or not passes or passes.values is None:
            return set()
        if passes.left * _SAVED_BY_A_LINE >= self.thresholds.compiling_a_line:
            return set()
        nested = {at for loop in inner for at in range(steps.numbers[loop], steps.ends[loop])}
        return {
            at
            for at, step in enumerate(steps.all)
            if step.role == "run" and at not in nested and not step.spent_inside and not self._may_call(step, homes)
        }

    def _may_call(self, step: Step, homes: Homes) -> bool:
        """One of the user's functions, which may be where the time goes."""
        callees = [self.steps.scope.callees.get(each) for each in tree.walk([step.statement], tree.Name)]
        is_named = any(each and (not each.declared or each.has("calls")) for each in callees)
        return is_named or any(callable(homes.values_at(root)[0]) for root in step.reads)

    def may_repay_compiling(self, forecast: tuple[float, bool]) -> bool:
        """It takes time even to write the kernel that would be compiled."""
        cost = self.thresholds.compiling
        return math.isfinite(cost) and self._is_worth(cost, 2 * self._recent, forecast)

    def repays_compiling(self, draft: Draft, forecast: tuple[float, bool]) -> bool:
        saving = self._spent_plainly + self._spent_passing
        for at, step in enumerate(self.steps.all):
            runs = step.runs - self._runs_written_off.get(step, 0)
            if at in draft.writer.general:
                saving -= runs * 2 * self.thresholds.handover
            else:
                saving += max(runs * max(draft.writer.work.get(at, 0), step.weight), step.spent_inside)
        cost = self.thresholds.compiling + self.thresholds.compiling_a_line * len(draft.text.lines)
        return len(draft.text.buffers) < _MOST_BUFFERS and self._is_worth(cost, max(saving, 0), forecast)
