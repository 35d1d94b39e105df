"""What can be found out about one failing case by running the learner's code again."""

import ast
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import zip_longest

from chesskit.teaching.checker.explain.decision import (
    Decision,
    busiest_loop,
    decide,
    follow,
    guard_of,
    where_added,
    where_built,
    where_printed,
)
from chesskit.teaching.checker.explain.recording import Call, Recorder, Step
from chesskit.teaching.checker.explain.replay import LIMITS, Run, replay_failure
from chesskit.teaching.checker.explain.syntax import own_lines
from chesskit.teaching.checker.judge.compare import show
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import judge, passes_as_helper
from chesskit.teaching.checker.judge.records import Effects, Finding, Mistake, Trial
from chesskit.teaching.checker.judge.symptoms import finding_on
from chesskit.teaching.checker.misconceptions.search import signs_in
from chesskit.teaching.checker.misconceptions.sign import Sign
from chesskit.teaching.checker.repair.search import Repair, find_repair
from chesskit.teaching.checker.report.parts import HERE
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Definition

# We also search up to this many other failing cases, and this many steps, for a misconception.
OTHER_CASES, OTHER_STEPS = 6, 2000
# These remarks are true wherever the cause lies, so they need no further evidence.
PLAIN_FACTS = STRAY, PRINTED = "this item should not be added", "this printed it"


class Investigation:
    """The evidence on one failing case. `steps` is empty if a second run went differently."""

    def __init__(
        self,
        exercise: Exercise,
        definitions: Sequence[Definition],
        trials: Sequence[Trial],
        finding: Finding,
    ) -> None:
        self.exercise, self.definitions = exercise, definitions
        self.trials, self.finding, self.lead = trials, finding, finding.trial
        self.run = replay_failure(exercise, definitions, finding.trial)
        self.steps = self.run.steps
        self.sign = self._sign_in(self.run) or self._sign_in_another_case()

    def _sign_in_another_case(self) -> Sign | None:
        """If another failing case shows a misconception, make that the case to talk about."""
        wrong = [trial for trial in self.trials if not trial.passed and not trial.error]
        steps_read = len(self.steps)
        for trial in wrong[:: len(wrong) // OTHER_CASES + 1]:
            if trial is not self.lead and steps_read <= OTHER_STEPS:
                run = replay_failure(self.exercise, self.definitions, trial, OTHER_STEPS)
                if sign := self._sign_in(run):
                    self.finding = finding_on(self.exercise, self.trials, trial, self.finding)
                    self.lead, self.run, self.steps = trial, run, run.steps
                    return sign
                steps_read += len(run.steps)
        return None

    def _sign_in(self, run: Run) -> Sign | None:
        """Find a misconception that matters. If a fix exists, it must touch the same lines."""
        for sign in signs_in(run):
            code, around = sign.step.call.definition, sign.around or sign.part or sign.step.node
            lines = range(around.lineno, around.end_lineno + 1)
            is_fixed = any((code, line) in self.changes for line in lines)
            is_fixed |= self.changes.get((code, lines[0] - 1)) == "add after"
            if self.is_suspect(sign.step.call) and (is_fixed or not self.repair):
                return sign
        return None

    @cached_property
    def helpers(self) -> dict[Definition, bool]:
        """Whether each helper that ran, and is an exercise itself, passes its own check."""
        ran = dict.fromkeys(step.call.definition for step in self.steps)
        verdicts = {
            helper: passes_as_helper(helper, self.exercise.course)
            for helper in ran
            if helper is not self.definitions[0] and helper.name != self.exercise.name
        }
        return {helper: passes for helper, passes in verdicts.items() if passes is not None}

    @property
    def failing_helpers(self) -> list[Definition]:
        return [helper for helper, passes in self.helpers.items() if not passes]

    @cached_property
    def helpers_to_blame(self) -> list[str]:
        """Name the failing helpers, but only if the answer passes once they are replaced."""
        if not (failing := self.failing_helpers) or not (course := self.exercise.course):
            return []
        right = {id(helper.original): course.solution_of(helper.name) for helper in failing}
        if None in right.values():
            return []
        with ExitStack() as exits:
            for user in self.definitions:
                swaps = {name: right[id(v)] for name, v in user.uses().items() if id(v) in right}
                exits.enter_context(rebound(user.namespace, swaps))
            passes = judge(self.exercise, self.definitions[0].original, to_first_failure=True)
        return [helper.name for helper in failing] if passes else []

    def is_suspect(self, call: Call) -> bool:
        return not self.helpers.get(call.definition)

    @cached_property
    def _breakdown(self) -> Decision | None:
        """Where a run crashed, got stuck, or gave an answer that could not be used."""
        if not self.lead.error or not self.steps:
            return None
        if isinstance(self.lead.error, Stopped):
            return busiest_loop(self.steps)
        last = next((s for s in reversed(self.steps) if s.call.result is None), self.steps[-1])
        if gave := last.call.result:
            decision = decide(last.call, self.is_suspect)._replace(remark="this gave the answer")
            return decision if gave.text != "None" else None
        if isinstance(self.lead.error, RecursionError):
            return Decision(last.call.caller or last, remark="this calls again and again")
        return Decision(last, remark="it stopped here") if self.run.is_whole else None

    @cached_property
    def misuse(self) -> Step | None:
        """If the run broke down inside a helper that is right, this is the step that called it."""
        inside = self._breakdown.step.stack() if self._breakdown else []
        return next((step.call.caller for step in inside if not self.is_suspect(step.call)), None)

    @cached_property
    def decision(self) -> Decision | None:
        """The part that decided the failing case."""
        if sign := self.sign:
            part = sign.part or sign.step.node
            part = None if isinstance(part, ast.stmt) else part
            return Decision(sign.step, part, "" if isinstance(part, ast.arg) else HERE)
        if self.misuse:
            return Decision(self.misuse, remark="this call gives no answer")
        if self.lead.error or not self.run.is_whole:
            return self._breakdown
        return self._stray_item() or self._wrong_print() or self._source_of_the_answer()

    def _source_of_the_answer(self) -> Decision | None:
        (right, given), call = self.lead.values, self.run.last_call
        if right is ... or right == given or call.result is None:
            return None  # the returned value is not what is wrong
        if call.result.text == "None" and given is not None:
            return None  # the answer is something that it did, such as writing a file
        decision = decide(call, self.is_suspect)
        step, is_returned = decision.step, isinstance(decision.step.node, ast.Return)
        if isinstance(given, bool) and (decision.part or is_returned):
            return decision._replace(remark=self.exercise.remark_on(self.lead))
        # Trace the wrong part of a returned value back to the line that made it.
        rights, givens = (value if isinstance(value, tuple) else () for value in (right, given))
        match decision.part if is_returned and step.call is call else None:
            case ast.Name(name):
                return where_built(step, name, lacks_some=len(givens) < len(rights)) or decision
            case ast.Tuple(items) | ast.List(items) if len(items) == len(rights) == len(givens):
                wrong = [item for item, a, b in zip(items, rights, givens, strict=True) if a != b]
                return follow(step, wrong[0], self.is_suspect) if wrong else decision
        return decision

    def _wrong_print(self) -> Decision | None:
        right, given = self.lead.expected, self.lead.actual
        if not isinstance(right, Effects) or self.exercise.judge or right.printed == given.printed:
            return None
        pairs = enumerate(zip_longest(right.printed or (), given.printed))
        found = where_printed(self.steps, next(at for at, (ours, own) in pairs if ours != own))
        # A correct helper only printed what it was given, so blame its caller.
        steps = [step for step in found.stack() if self.is_suspect(step.call)] if found else []
        return Decision(steps[-1], remark=PRINTED) if steps else None

    def _stray_item(self) -> Decision | None:
        right, given = self.lead.expected, self.lead.actual
        is_a_collection = self.exercise.any_order or self.lead.value_type is list
        has_one_answer = self.exercise.judge is None
        if not (is_a_collection and has_one_answer and type(right) is type(given) is tuple):
            return None
        strays = [show(item) for item in given if given.count(item) > right.count(item)]
        id, sentence, *_ = self.finding.mistake or Mistake("", "")
        # Prefer the item that the diagnosis names, so that the marked line agrees with it.
        strays.sort(key=lambda text: text not in sentence)
        if not strays or not (added := where_added(self.run.outer_steps, strays[0])):
            return None
        guard = None if self.repair or id == "nested_list" else guard_of(added.step)
        return guard or added._replace(remark=STRAY)

    @cached_property
    def repair(self) -> Repair | None:
        """Look for a fix. If a helper fails its own check, only that helper may be edited."""
        editable = self.failing_helpers or [d for d in self.definitions if d not in self.helpers]
        ran = {
            each: set() if self.run.is_whole else set(range(len(each.lines) + 1))
            for each in editable
        }
        for each, node in {(step.call.definition, step.node) for step in self.steps}:
            ran.get(each, set()).update(own_lines(node))
        ran = {each: lines for each, lines in ran.items() if lines}
        return find_repair(self.exercise, self.definitions, self.trials, self.lead, ran)

    @cached_property
    def changes(self) -> dict[tuple[Definition, int], str]:
        """What the fix does to each line that it touches."""
        if not (repair := self.repair):
            return {}
        return {(repair.before, line): kind for line, kind in repair.changes().items()}

    @cached_property
    def first_difference(self) -> Step:
        """The first step where the fixed code behaves differently. Its iteration is shown."""
        if repair := self.repair:
            code = [repair.after if each is repair.before else each for each in self.definitions]
            with Runner(LIMITS) as runner:
                twin, fixed = Recorder(code, OTHER_STEPS).start(runner)
                self.exercise.attempt(runner, twin, self.lead.case)
            for ours, theirs in zip(self.steps, fixed, strict=False):
                if _outcome(ours) != _outcome(theirs) and self.is_suspect(ours.call):
                    return ours
        return (self.run.outer_steps or self.steps)[-1]


def _outcome(step: Step) -> tuple[object, ...]:
    last = list(step.values.values())[-1:]
    return type(step.node), [seen.text for seen in last]
