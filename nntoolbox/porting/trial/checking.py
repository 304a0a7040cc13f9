"""Trying a script, and checking its port against what the trial left."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from nntoolbox.porting.analysis import seen
from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.program import Program, library_callee
from nntoolbox.porting.analysis.reach import variable_names
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.analysis.seen import Seen
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Role, Statement
from nntoolbox.porting.trial.fingerprints import CLOSE, agree
from nntoolbox.porting.trial.probes import Places, WatchedModule, Watching
from nntoolbox.porting.trial.sandbox import Sandbox
from nntoolbox.porting.trial.witness import Findings
from nntoolbox.porting.trial.worker import Job
from nntoolbox.porting.writing.code import Line
from nntoolbox.porting.writing.module import written
from nntoolbox.porting.writing.names import Names


@dataclass
class Trial:
    findings: Findings
    lines: list[Line]
    stopped_at: Statement | None = None
    reached: set[Statement] = field(default_factory=set)
    drifts_at: Statement | None = None


def _innermost(findings: Findings, lines: list[Line]) -> Statement | None:
    origins = [lines[number - 1].origin for number in findings.problem_lines]
    return next((each for each in origins[::-1] if each), None)


def _to_repeat(trial: Findings) -> Findings:
    return Findings(cuts=trial.cuts, steps=trial.steps, is_finished=trial.is_finished)


class Examiner:
    """All the trials of one port. Their scripts may share functions, so what they see is pooled."""

    def __init__(self, program: Program) -> None:
        self.program, self.places, self.sandbox = program, Places(), Sandbox()
        self.path = list(program.folders)  # Before the script's own addpath adds to them.
        self.seen: dict[Hashable, Seen] = {}
        self._words: dict[tree.Name, set[str]] = {}  # By call of `eval`.
        self._loads: dict[Statement, set[tuple[str, ...]]] = {}

    def _run(self, lines: list[Line], seconds: float, trial: Findings | None) -> Findings | None:
        python = "\n".join(each.text for each in lines)
        return self.sandbox.run(Job(python, self.program.folder, self.path, self.program.encoding, seconds, trial))

    def _statement(self, place: int) -> Statement:
        key = self.places.keys[place]
        found = key[0] if isinstance(key, tuple) else key
        assert isinstance(found, Statement)
        return found

    def try_out(self, scopes: list[Scope], seconds: float) -> Trial | None:
        """Run the script, the first of `scopes`, and note what it sees."""
        names = Names(variable_names(scopes, self.program))
        translation = written("", scopes, WatchedModule(self.program, Inference(scopes), names, self.places), Watching)
        lines = translation.header + translation.body
        if not (findings := self._run(lines, seconds, None)):
            return None
        for place, witnessed in findings.seen.items():
            self.seen.setdefault(self.places.keys[place], Seen()).merge(witnessed)
        for place, names_loaded in findings.loads.items():
            self._loads.setdefault(self._statement(place), set()).update(names_loaded)
        for place, words in findings.words.items():
            self._words.setdefault(self.places.keys[place][0], set()).update(words)  # type: ignore[index]
        reached = {self._statement(place) for place, _ in findings.records}
        stop = _innermost(findings, lines) if findings.broken_loop is None else self._statement(findings.broken_loop)
        return Trial(findings, lines, stop, reached)

    def teach_program(self) -> None:
        """What the text left open, and the trials settled: the variables of each `load`, and doubtful names."""
        for statement, found in self._loads.items():
            if len(found) == 1:
                [names] = found
                self.program.loads[statement] = dict.fromkeys(filter(None, names))
                self.program.text_loads.update([statement] if "" in names else [])
        self.program.only_reading |= {
            name: words for name, words in self._words.items() if not any(map(self._assigns, words))
        }
        for key, witnessed in self.seen.items():
            if isinstance(key, tuple) and key[1] == "held" and isinstance(key[0], tree.Name):
                was_set, was_unset = bool(witnessed.kind.class_name), bool(witnessed.events & seen.UNSET)
                if was_set != was_unset:
                    self.program.roles[key[0]] = Role.VARIABLE if was_set else Role.FUNCTION

    def _assigns(self, word: str) -> bool:
        """Whether code with that word may change variables."""
        callee = library_callee(word)
        is_script = word.isidentifier() and self.program.script(word) is not None
        return word in ("=", "global", "catch") or is_script or bool(callee and callee.has("creates", "clears"))

    def forget_chance(self, trial: Trial, seconds: float) -> bool:
        """Run the trial again, and drop what it does not repeat, such as a file's date. Says whether there was any."""
        records, again = trial.findings.records, self._run(trial.lines, seconds, _to_repeat(trial.findings))
        if again is None or not again.is_finished:
            return False
        trial.findings.records = {key: each for key, each in records.items() if agree(each, again.records.get(key))}
        return len(trial.findings.records) < len(records)

    def check(self, lines: list[Line], trial: Trial, seconds: float) -> Statement | bool:
        """The first statement at which the port differs; True if none does, and False if time ran out first."""
        wanted = trial.findings
        found = self._run(lines, seconds, _to_repeat(wanted))
        if found is None:
            return False
        failed = _innermost(found, lines) if found.problem else None
        for key, record in wanted.records.items():
            if key not in found.records:
                return failed or (self._statement(key[0]) if found.is_finished or found.problem else False)
            if not agree(record, found.records[key]):
                if key[1] == 1 or not agree(record, found.records[key], CLOSE):
                    return self._statement(key[0])
                trial.drifts_at = self._statement(key[0])  # A loop has magnified rounding, which no helper here cures.
                return failed or True
        return failed if failed and (wanted.is_finished or found.steps < wanted.steps) else True
