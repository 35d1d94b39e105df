"""Searching for the smallest edits that make a learner's code pass every case."""

import ast
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from types import CodeType
from typing import Any, Literal, NamedTuple

from chesskit.teaching.checker.explain.twin import NOT_PYTHON, Twins, compile_copy
from chesskit.teaching.checker.judge.compare import kind_of
from chesskit.teaching.checker.judge.exercise import Exercise, SideIssue
from chesskit.teaching.checker.judge.records import Case, Effects, Mistake, Trial
from chesskit.teaching.checker.repair.edits import Edit, expression_edits
from chesskit.teaching.checker.repair.line_edits import line_edits, new_guard, top_of
from chesskit.teaching.checker.repair.model import Model, parameters_of, tokens
from chesskit.teaching.checker.repair.reasons import BARE_VALUE
from chesskit.teaching.checker.repair.vetting import is_good, may_not_stop
from chesskit.teaching.checker.run.budget import Limits, Stopped
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Definition

# All in steps, so that a report doesn't depend on the machine's speed. Our own work counts too.
BUDGET = 2_500_000
BUDGET_AFTER_A_STOP = 300_000  # the check itself has taken a while already
SECOND_OPINION = 500_000
FULL_CHECK = 12_000_000
COST_OF_A_CASE, COST_OF_A_CHARACTER, COST_OF_AN_IDEA = 80, 3, 60
MOST_EDITS = 4
MOST_COST = 6  # anything dearer is a rewrite, not a repair
FAVORITES = 12  # the likeliest edits, which may run much longer than the code did
FAVORITES_STEPS = 150_000
VETTING_CASES = 1200


class Change(NamedTuple):
    definition: Definition
    line: int
    kind: Literal["change", "move", "add after"]


class Repair(NamedTuple):
    before: Sequence[Definition]
    after: Sequence[Definition]
    reasons: Sequence[Mistake | None]  # one for each edit
    side_issue: SideIssue | None  # one that it fixes as well

    @property
    def source(self) -> str:
        pairs = zip(self.before, self.after, strict=True)
        return "\n\n\n".join(reversed([new.text for old, new in pairs if new.text != old.text]))

    def changes(self) -> list[Change]:
        """The side issue's refusal could go anywhere, so it is left out: it points nowhere."""
        main = self.before[0]
        if not self.side_issue or not isinstance(main.node, ast.FunctionDef):
            return list(self._every_change())
        above = main.text.count("\n", 0, top_of(main, main.node)[0]) + 1
        return [change for change in self._every_change() if change != (main, above, "add after")]

    def _every_change(self) -> Iterator[Change]:
        for old, new in zip(self.before, self.after, strict=True):
            steps = SequenceMatcher(None, old.lines, new.lines, autojunk=False).get_opcodes()
            gone = [at for kind, a, b, _, _ in steps if kind != "equal" for at in range(a, b)]
            added = {(a, tuple(new.lines[c:d])) for kind, a, _, c, d in steps if kind == "insert"}
            moved = {line.strip() for _, lines in added for line in lines}
            for at in (at for at in gone if old.lines[at].strip() != "else:"):
                yield Change(old, at + 1, "move" if old.lines[at].strip() in moved else "change")
            for at, lines in sorted(added):
                if not {line.strip() for line in lines} <= {old.lines[n].strip() for n in gone}:
                    yield Change(old, max(at, 1), "add after")


class Version(NamedTuple):
    definitions: Sequence[Definition]
    codes: Sequence[CodeType]
    reasons: Sequence[Mistake | None] = ()
    cost: float = 0

    def with_text(self, index: int, text: str) -> "Version | None":
        definitions, codes = list(self.definitions), list(self.codes)
        try:
            codes[index] = compile_copy(definitions[index], text)
        except NOT_PYTHON:
            return None
        definitions[index] = replace(definitions[index], text=text)
        return self._replace(definitions=definitions, codes=codes)

    @property
    def length(self) -> int:
        return sum(len(tokens(definition.text)) for definition in self.definitions)


def find_repair(
    exercise: Exercise,
    definitions: Sequence[Definition],
    trials: Sequence[Trial],
    lead: Trial,
    ran: Mapping[Definition, Set[int] | None],
) -> Repair | None:
    """`ran` holds the definitions that may be edited, with their lines that ran on `lead`."""
    if any(may_not_stop(each.text) for each in definitions):
        return None
    try:
        start = Version(definitions, [compile_copy(definition) for definition in definitions])
    except NOT_PYTHON:
        return None
    with Runner() as runner:
        search = _Search(exercise, start, runner, trials, lead, ran)
        found = search.fix(
            start, BUDGET_AFTER_A_STOP if isinstance(lead.error, Stopped) else BUDGET
        )
    if found is None:
        return None
    side = exercise.side_issue
    fixed_too = side if side and side.mistake in found.reasons else None
    return Repair(definitions, found.definitions, found.reasons, fixed_too)


def _sample(exercise: Exercise, trials: Sequence[Trial], lead: Trial) -> list[Case]:
    """The case in the report, then a spread of those that failed, passed or were not reached."""
    wrong = [trial.case for trial in trials if not trial.passed and trial is not lead]
    right = [trial.case for trial in trials if trial.passed]
    said_yes = [case for case in right if case.expected is True]  # rare in a move rule
    groups = [wrong, said_yes, right, exercise.key.cases[len(trials) :]]
    spread = [case for group in groups for case in group[:: len(group) // 10 | 1][:11]]
    return [lead.case, *spread]


class _Search:
    def __init__(
        self,
        exercise: Exercise,
        start: Version,
        runner: Runner,
        trials: Sequence[Trial],
        lead: Trial,
        ran: Mapping[Definition, Set[int] | None],
    ) -> None:
        self._exercise, self._runner = exercise, runner
        self._cases = _sample(exercise, trials, lead)
        # Some that failed, then all in a mixed order: a wrong edit is found out early that way.
        wrong = [trial.case for trial in trials if not trial.passed]
        self._every_case = wrong[:: len(wrong) // 200 + 1]
        self._every_case += [case for start in range(97) for case in exercise.key.cases[start::97]]
        self._start, definitions = start, start.definitions
        self._outcomes = {id(trial.case): _outcome(trial) for trial in trials}
        self._twins = Twins(definitions, {}, may_share=False)
        self._ran = {definitions.index(definition): lines for definition, lines in ran.items()}
        self._tried = {tuple(definition.text for definition in definitions)}
        self._usual_steps = 300  # for a case, as far as is known

    @property
    def _spent(self) -> int:
        return self._runner.budget.spent

    def fix(self, version: Version, steps: int) -> Version | None:
        """Try each edit. If none is enough, go on from those that help the most."""
        end = self._spent + steps
        scores = list(self._scores(version, self._cases, FAVORITES_STEPS // 10, learn=True))
        failing = [case for case, score in zip(self._cases, scores, strict=True) if score < 1]
        if not failing:
            return None  # the copy doesn't behave as the learner's code does
        probes = failing[:: len(failing) // 3 + 1]
        to_beat = [score for score in scores if score < 1][:: len(failing) // 3 + 1]
        is_last = len(version.reasons) + 1 == MOST_EDITS
        stop = end if is_last else end - steps // 2
        helpful: list[tuple[float, float, Version]] = []
        edits = self._edited(version)
        for rank, edited in enumerate(edits):
            if self._spent > (stop if helpful else end):
                break
            limit = FAVORITES_STEPS if rank < FAVORITES else 3 * self._usual_steps
            gains = zip(self._scores(edited, probes, limit), to_beat, strict=False)
            if not any(new > old for new, old in gains):
                continue
            new_scores = list(self._scores(edited, self._cases, limit))
            if sum(new_scores) == len(self._cases):
                if self._is_a_fix(edited):
                    return self._plainest(edited, edits)
                if len(self._cases) == len(new_scores):
                    continue  # it passes, but is bad code
            if (gain := sum(new_scores[: len(scores)]) - sum(scores)) > 0:
                helpful.append((gain, -edited.cost, edited))
        helpful.sort(key=lambda entry: entry[:2], reverse=True)
        for *_, edited in [] if is_last else helpful[:4]:
            left = end - self._spent
            if left > BUDGET // 50 and (found := self.fix(edited, left * 2 // 3)):
                return found
        return None

    def _plainest(self, found: Version, others: Iterator[Version]) -> Version:
        end = self._spent + SECOND_OPINION
        for other in others:
            if self._spent > end or other.cost > found.cost + 1:
                break
            if other.length < found.length:
                scores = self._scores(other, self._cases, 3 * self._usual_steps)
                if all(score == 1 for score in scores) and self._is_a_fix(other):
                    return other
        return found

    def _is_a_fix(self, version: Version) -> bool:
        """The cheaper tests come first."""
        few = self._every_case[:VETTING_CASES]
        if not self._passes(version, few):
            return False
        mattered, matters = (partial(self._matters, each) for each in (self._start, version))
        has_spares = BARE_VALUE in version.reasons  # the learner chose those values
        before, solution = self._start.definitions, self._exercise.source or ""
        if not is_good(before, version.definitions, mattered, matters, has_spares, solution):
            return False
        hidden = self._exercise.hidden
        further = self._trials(version, hidden.key.cases, hidden) if hidden else ()
        rest = self._every_case[VETTING_CASES:]
        return self._passes(version, rest) and all(trial.passed for trial in further)

    def _matters(self, version: Version, index: int, text: str) -> bool:
        """Whether the version answers any case differently with this text in it."""
        if (simpler := version.with_text(index, text)) is None:
            return True
        cases = self._cases + self._every_case[:VETTING_CASES]
        trials = self._trials(simpler, cases, steps=10 * self._usual_steps)
        if version is not self._start:
            return not all(trial.passed for trial in trials)
        return any(_outcome(t) != self._outcomes.get(id(t.case), _outcome(t)) for t in trials)

    def _trials(
        self,
        version: Version,
        cases: Sequence[Case],
        exercise: Exercise | None = None,
        steps: int = 0,
    ) -> Iterator[Trial]:
        exercise, budget = exercise or self._exercise, self._runner.budget
        limits = exercise.key.limits._replace(steps_in_all=self._spent + FULL_CHECK)
        budget.limits = limits._replace(steps=max(steps, 5000)) if steps else limits
        twin, _ = self._runner.call(self._twins.make, [version.codes])
        for case in cases:
            budget.spent += COST_OF_A_CASE // 2
            yield exercise.attempt(self._runner, twin, case)

    def _passes(self, version: Version, cases: Sequence[Case]) -> bool:
        """A case that it fails joins the sample, and so stops the next edit like it."""
        failed = next((trial for trial in self._trials(version, cases) if not trial.passed), None)
        self._cases += [failed.case] if failed else []
        return not failed

    def _scores(
        self, version: Version, cases: Sequence[Case], steps: int, learn: bool = False
    ) -> Iterator[float]:
        """How near each case comes to passing."""
        budget = self._runner.budget
        budget.limits = Limits(steps, 2**62, seconds=0.2)
        twin, error = self._runner.call(self._twins.make, [version.codes])
        stops = 0
        for case in cases:
            if error or stops > 1:
                yield 0
                continue
            spent = budget.spent = budget.spent + COST_OF_A_CASE * (1 + 5 * len(case.typed))
            trial = self._exercise.attempt(self._runner, twin, case)
            stops += isinstance(trial.error, Stopped | RecursionError)
            if isinstance(trial.error, Stopped) and budget.spent - spent < steps:
                budget.spent += BUDGET // 5  # stopped for time or memory, which steps don't show
            if learn and not isinstance(trial.error, Stopped | RecursionError):
                # Code that crashes has most of its run still before it.
                steps_taken = (budget.spent - spent) * (10 if trial.error else 1)
                self._usual_steps = max(self._usual_steps, steps_taken)
            yield _score(trial)

    def _edited(self, version: Version) -> Iterator[Version]:
        self._runner.rest()
        ideas = [idea for index in self._ran for idea in self._ideas(version, index)]
        self._runner.budget.spent += COST_OF_AN_IDEA * len(ideas)
        for cost, index, edit in sorted(ideas, key=lambda idea: (*idea[:2], *idea[2][:3])):
            self._runner.rest()
            old = version.definitions[index]
            text = old.text[: edit.start] + edit.new + old.text[edit.end :]
            texts = tuple(text if other is old else other.text for other in version.definitions)
            if texts in self._tried or version.cost + cost > MOST_COST or may_not_stop(text):
                continue
            self._tried.add(texts)
            self._runner.budget.spent += COST_OF_A_CHARACTER * len(text)
            if edited := version.with_text(index, text):
                yield edited._replace(
                    reasons=[*version.reasons, edit.why],
                    cost=version.cost + max(cost, 0),
                )

    def _ideas(self, version: Version, index: int) -> Iterator[tuple[float, int, Edit]]:
        code = version.definitions[index]
        ran = None if version.reasons else self._ran[index]
        is_class = isinstance(code.node, ast.ClassDef)
        functions = (
            [n for n in ast.walk(code.node) if isinstance(n, ast.FunctionDef)]
            if is_class
            else [code.node]
        )
        reference = self._exercise.source or ""
        for function in functions:
            model = Model(code, function, reference, "" if index else self._exercise.name)
            words = model.vocabulary()
            edits = list(expression_edits(code, function, words))
            if isinstance(function, ast.FunctionDef):
                edits += line_edits(code, function, words)
            if index == 0:
                edits += _exercise_edits(self._exercise, code, function)
            for edit in edits:
                first = code.text.count("\n", 0, edit.start) + 1
                lines = range(first, first + code.text.count("\n", edit.start, edit.end) + 1)
                has_run = ran is None or not ran.isdisjoint(lines) or edit.start == edit.end
                bonus = 0.5 * max(-1, min(model.likeness(edit), 3))
                yield edit.cost - bonus + (0 if has_run else 2), index, edit


def _exercise_edits(exercise: Exercise, code: Definition, function: Any) -> Iterator[Edit]:
    own, wanted = parameters_of(function), exercise.parameters
    if own != wanted and sorted(own) == sorted(wanted):
        first, *_, last = map(code.span, function.args.args)
        yield Edit(first[0], last[1], ", ".join(wanted), -2)
    conditions = exercise.side_conditions(own)
    if conditions and exercise.side_issue:
        (refuses, allows), why = conditions, exercise.side_issue.mistake
        if isinstance(function, ast.Lambda):
            new = f"{allows} and ({code.text_of(function.body)})"
            yield Edit(*code.span(function.body), new, 1.9, why)
        else:
            yield new_guard(code, function, refuses, "False", 1.9)._replace(why=why)


def _outcome(trial: Trial) -> tuple[Any, type]:
    return trial.actual, type(trial.error)


def _score(trial: Trial) -> float:
    """1 if it passes, and less the further it is from that. One edit may only get it nearer."""
    right, given = trial.expected, trial.actual
    if trial.passed or trial.error:
        return 1 if trial.passed else 0 if isinstance(trial.error, NameError) else 0.05
    if isinstance(right, Effects):
        right, given = next(pair for pair in zip(right, given, strict=True) if pair[0] != pair[1])
    if isinstance(right, tuple) and isinstance(given, tuple):
        return 0.2 + 0.3 * len({*right} & {*given}) / max(len(right), len(given), 1)
    return 0.2 if kind_of(given) == kind_of(right) else 0.1
