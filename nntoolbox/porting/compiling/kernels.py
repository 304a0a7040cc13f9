"""A kernel that is ready to run, and the passing of variables between it and the general code."""

import math
from collections import defaultdict
from typing import Any

from nntoolbox.porting.compiling import kernel_draws
from nntoolbox.porting.compiling.call_outs import Answers
from nntoolbox.porting.compiling.callees import function_or_none
from nntoolbox.porting.compiling.handover import LoopTransfer, Mismatch, SizeTransfer, Transfer, Unset, transfer_for
from nntoolbox.porting.compiling.kernel_functions import KernelWriter
from nntoolbox.porting.compiling.kernel_places import Experience, Homes, is_local, is_shared, whole_number
from nntoolbox.porting.compiling.kernel_storing import LOGGED, Variables
from nntoolbox.porting.compiling.kernel_text import KernelText, Route
from nntoolbox.porting.compiling.machines import Machine
from nntoolbox.porting.compiling.steps import Root, Steps
from nntoolbox.porting.parsing import tree
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.cell import copy_value

_HANDOVERS = 2000  # Reloading a list may cost as much as this many before it is left to the general code.


class Draft:
    """A kernel's text, for the values that the variables have now."""

    def __init__(self, steps: Steps, homes: Homes, experience: Experience, route: Route, rare: set[int]) -> None:
        for loop, passes in homes["loop"].items():
            experience.note_loop(loop, passes)
        assigned = set().union(*[each.writes for each in steps.all])
        while True:
            self.text = KernelText(route, current_session().stream.is_legacy, experience.guesses)
            self.variables = Variables(self.text, homes, experience, assigned)
            self.writer = KernelWriter(steps, self.variables, rare)
            if not self.variables.has_widened:
                break
        self.source = self.text.source()


def _counts(steps: Steps) -> set[Root]:
    """The variables that the general code takes for Python ints after some assignment in the nest."""
    kinds, loop = steps.nest.writer.kinds, steps.nest.loops[0]
    targets = [each for one in tree.walk([loop], tree.Assign) for each in one.targets if kinds.of_target(each).is_count]
    targets += [each.variable for each in tree.walk([loop], tree.For) if isinstance(each.values, tree.Range)]
    return {("own", each.name) for each in targets if isinstance(each, tree.Name)}


class Kernel:
    """Each variable is passed only when the other side needs it."""

    def __init__(self, draft: Draft, machine: Machine, experience: Experience) -> None:
        self.draft, self.machine, self.experience = draft, machine, experience
        variables, writer = draft.variables, draft.writer
        self.transfers: dict[Root, list[Transfer]] = defaultdict(list)
        self.assumptions: dict[Root, list[Any]] = defaultdict(list)
        for (path, probe), found in sorted(variables.assumptions.items(), key=lambda each: len(each[0][0])):
            self.assumptions[path[:2]].append((path, probe, found))
        counts, self.written = _counts(writer.steps), set[Root]()
        for path, place in variables.places.items():
            if not is_local(path):
                self.transfers[path[:2]].append(transfer_for(place, machine, path in counts))
                self.written.update([path[:2]] if place.is_written else [])
        for counter in writer.counters:
            if not counter.is_general:
                self.transfers["loop", counter.loop].append(LoopTransfer(counter, machine))
                self.written.add(("loop", counter.loop))
        self._resized = [path for path in variables.resized if not is_local(path)]
        for path in self._resized:
            self.transfers[path[:2]].append(SizeTransfer(path, variables.resized[path], machine))
        self._reloading = dict.fromkeys([path[:2] for path in self._resized], 0)  # The cost so far, for each list.
        self._work, self._patience = 0, writer.nest.nests.thresholds.handover * _HANDOVERS or math.inf
        self.roots = {*self.transfers, *self.assumptions}
        self.shared = {root for root in self.roots if is_shared(root)}
        self.missing = set(self.roots)  # Those that the general code may have changed since they were loaded.
        self.newer: set[Root] = set()  # Those that the kernel may have changed since they were given back.
        self.passed = 0  # The cost of all passing so far.
        self._kept = [name for name in draft.text.fields if f"{name}_kept" in draft.text.fields]
        self._draws_normals = kernel_draws.NORMALS in draft.text.buffers
        self._logged = [name.removesuffix("_log") for name in draft.text.buffers if f"{name}ged" in self._kept]
        self._wrong_guesses: set[Any] = set()
        self._has_guessed_wrong = False
        self.answers = Answers(draft.text.calls, machine, experience)
        if draft.text.calls:
            self.answers.listen()
        self._draws = self._draws_normals or kernel_draws.UNIFORMS in draft.text.buffers

    def load(self, homes: Homes) -> None:
        """Raises `Mismatch`, having learnt from it, if the kernel was written for other values."""
        if any(function_or_none(name) is not each for name, each in self.draft.variables.named.items()):
            raise Mismatch(())
        for root in list(self.missing):
            for path, probe, found in self.assumptions.get(root, ()):
                if not homes.agrees(path, probe, found):
                    if any(each is None for each in homes.values_at(path)):
                        raise Unset(path)
                    self._note_varying(homes)
                    raise Mismatch(() if probe is whole_number else path)
            if root in self.draft.variables.replaced_records:  # The general code may share a struct that it replaces.
                [(home, name)] = homes.slots(root)
                if name in home:
                    home[name] = copy_value(home[name])
            cost = sum([each.load(homes, self.experience) for each in self.transfers.get(root, ())])
            self.passed += cost
            if root in self._reloading:
                self._note_reloading(root, cost)
            self.missing.remove(root)

    def _note_reloading(self, root: Root, cost: int) -> None:
        """A list that changes its size too often is better left to the general code."""
        self._reloading[root] += cost
        if self._reloading[root] > self._work / 2 + self._patience:
            self.experience.unsteady.update(each for each in self._resized if each[:2] == root)
            raise Mismatch(())

    def _note_varying(self, homes: Homes) -> None:
        """All at once, so that the kernel is written again only once."""
        for assumptions in self.assumptions.values():
            for path, probe, found in assumptions:
                if not homes.agrees(path, probe, found):
                    if probe is not whole_number:
                        break  # The paths that follow may lead nowhere.
                    self.experience.varying.add(path)

    def give_back(self, homes: Homes, roots: set[Root]) -> None:
        for root in roots:
            for transfer in self.transfers[root]:
                self.passed += transfer.give_back(homes)
        self.newer = self.newer - roots

    def release(self, homes: Homes) -> None:
        """Leave everything with the general code."""
        self.give_back(homes, self.newer)
        self.missing = set(self.roots)
        for transfers in self.transfers.values():
            for transfer in transfers:
                transfer.release()

    def run(self, entry: int) -> int:
        """The step where it left."""
        record = self.machine.record
        lookaheads = self._look_ahead() if self._draws else {}
        record.work, self.newer = 0, self.written
        try:
            return self.machine.run(entry)
        finally:
            self._work += record.work
            for name in self._logged:
                self._undo(name)
            for name in self._kept:
                setattr(record, name, getattr(record, f"{name}_kept"))
            for name, lookahead in lookaheads.items():
                lookahead.position = getattr(record, name)
            if number := getattr(record, "wrong_guess", 0):
                site, record.wrong_guess = self.draft.text.guessed[number - 1], 0
                self._note_wrong_guess(site)
            if interruption := self.answers.interruption:
                self.answers.listen()
                raise interruption

    def take_news(self) -> bool:
        """Whether it has learnt, since it was last asked, what would make a better kernel."""
        has_learnt = self.answers.has_learnt or self._has_guessed_wrong
        self.answers.has_learnt = self._has_guessed_wrong = False
        return has_learnt

    def _note_wrong_guess(self, site: Any) -> None:
        if site not in self._wrong_guesses:
            self._wrong_guesses.add(site)
            self.experience.guesses[site] = self.experience.guesses.get(site, 0) + 1
            self._has_guessed_wrong = True

    def _undo(self, name: str) -> None:
        """Put back the elements that the calls of an unfinished statement have changed."""
        record, arrays = self.machine.record, self.machine.arrays
        for at in reversed(range(getattr(record, f"{name}_logged_kept"), getattr(record, f"{name}_logged"))):
            place, old = arrays[f"{name}_log"].reshape(-1, 2)[at % LOGGED]
            arrays[name][int(place)] = old

    def _look_ahead(self) -> dict[str, Any]:
        stream, machine = current_session().stream, self.machine
        if stream.is_legacy != self.draft.text.draws_apart:
            raise Mismatch(())
        uniform, normal = stream.ahead(self._draws_normals)
        used = {name: each for name, each in (("drawn", uniform), ("drawn_apart", normal)) if name in self._kept}
        for name, lookahead in used.items():
            lookahead.fill()
            setattr(machine.record, name, lookahead.position)
            setattr(machine.record, f"{name}_kept", lookahead.position)
            setattr(machine.record, f"{name}_ready", lookahead.ready)
        machine.bind(kernel_draws.UNIFORMS, uniform.uniforms)
        machine.bind(kernel_draws.NORMALS, normal.normals)
        machine.bind(kernel_draws.AFTER_NORMALS, normal.after)
        return used
