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
from chesskit.teaching.checker.explain.recording import Call, Step
from chesskit.teaching.checker.explain.replay import replay_failure
from chesskit.teaching.checker.explain.syntax import header_of
from chesskit.teaching.checker.judge.compare import kind_of, show
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import judge, passes_as_helper
from chesskit.teaching.checker.judge.records import Effects, Finding, Trial
from chesskit.teaching.checker.judge.symptoms import finding_on
from chesskit.teaching.checker.misconceptions.search import signs_in
from chesskit.teaching.checker.misconceptions.sign import Run, Sign
from chesskit.teaching.checker.repair.search import Repair, find_repair
from chesskit.teaching.checker.report.parts import HERE
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.outer_variables import rebound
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
        self.trials = trials
        self._look_at(finding)
        trial, self.sign = self._misconception()
        if trial is not finding.trial:  # another case shows it better
            self._look_at(finding_on(exercise, trials, trial, finding))
            self.sign = self._sign_in(trial, self.steps)

    def _look_at(self, finding: Finding) -> None:
        self.finding, self.lead = finding, finding.trial
        self._replay = replay_failure(self.exercise, self.definitions, finding.trial)
        self.steps = self._replay.steps if self._replay else []
        self._is_whole = self._replay is not None and self._replay.is_whole
        # The statements that ran in the functions that the checker called itself.
        outer = [step for step in self.steps if step.call.caller is None]
        self.outer_steps = [step for step in outer if step.node is not step.call.function]

    def _misconception(self) -> tuple[Trial, Sign | None]:
        if sign := self._sign_in(self.lead, self.steps):
            return self.lead, sign
        wrong = [trial for trial in self.trials if not trial.passed and not trial.error]
        steps_read = len(self.steps)
        for trial in wrong[:: len(wrong) // OTHER_CASES + 1]:
            if trial is self.lead or steps_read > OTHER_STEPS:
                continue
            run = replay_failure(self.exercise, self.definitions, trial, most_steps=OTHER_STEPS)
            if run and (sign := self._sign_in(trial, run.steps)):
                return trial, sign
            steps_read += len(run.steps) if run else 0
        return self.lead, None

    def _sign_in(self, trial: Trial, steps: Sequence[Step]) -> Sign | None:
        """Find a misconception that matters. If a fix exists, it must touch the same lines."""
        for sign in signs_in(Run(self.exercise, trial, steps)):
            code = sign.step.call.definition
            lines = range(sign.around.lineno, sign.around.end_lineno + 1)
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
        """Where a run crashed or got stuck."""
        unfinished = [step for step in self.steps if step.call.result is None]
        if not self.lead.error or not unfinished:
            return None
        if isinstance(self.lead.error, Stopped):
            return busiest_loop(self.steps)
        if isinstance(self.lead.error, RecursionError):
            return Decision(unfinished[-1].call.caller or unfinished[-1])
        return Decision(unfinished[-1]) if self._is_whole else None

    @cached_property
    def misuse(self) -> Step | None:
        """If the run broke down inside a helper that is right, this is the step that called it."""
        inside = self._breakdown.step.stack() if self._breakdown else []
        return next((step.call.caller for step in inside if not self.is_suspect(step.call)), None)

    @cached_property
    def decision(self) -> tuple[Decision | None, str]:
        """The part that decided the failing case, and a remark on it."""
        if self.sign:
            part = self.sign.node if isinstance(self.sign.node, ast.expr) else None
            remark = "" if isinstance(self.sign.node, ast.arg) else HERE
            return Decision(self.sign.step, part), remark
        if self.misuse:
            return Decision(self.misuse), "this call gives no answer"
        if isinstance(self.lead.error, Stopped):
            return self._breakdown, "this loop was still going"
        if isinstance(self.lead.error, RecursionError):
            return self._breakdown, "this calls again and again"
        gave = self.steps[-1].call.result if self.steps and not self._breakdown else None
        if self.lead.error and gave and gave.text != "None":  # an answer that could not be used
            return decide(self.steps[-1].call, self.is_suspect), "this gave the answer"
        if self.lead.error:
            return self._breakdown, "it stopped here"
        if not self._replay or not self._is_whole:
            return None, ""
        if added := self._stray_item():
            is_nested = getattr(self.finding.mistake, "id", "") == "nested_list"
            guard = None if self.repair or is_nested else guard_of(added.step)
            return (guard, "") if guard else (added, STRAY)
        if printed := self._wrong_print():
            return printed, PRINTED
        return self._source_of_the_answer(self._replay.last_call)

    def _source_of_the_answer(self, call: Call) -> tuple[Decision | None, str]:
        right, given = self.lead.values
        if right is ... or right == given or call.result is None:
            return None, ""  # the returned value is not what is wrong
        if call.result.text == "None" and given is not None:
            return None, ""  # the answer is something that it did, such as writing a file
        decision = decide(call, self.is_suspect)
        ran = decision.step.call.steps
        last = ran[-2] if len(ran) > 1 else ran[-1]
        is_all_to_fix = set(self.changes) == {(last.call.definition, last.node.lineno)}
        is_misformed = kind_of(right) != kind_of(given) and None not in (right, given)
        if last is not decision.step and isinstance(last.node, ast.Return):
            # If no single edit fixes it, the fault is probably in how `return` joins the parts.
            is_joined = isinstance(last.node.value, ast.BoolOp)
            if is_all_to_fix or (not self.changes and (is_misformed or is_joined)):
                decision = Decision(last)
        if decision.part is None and not isinstance(decision.step.node, ast.Return):
            return decision, ""
        if isinstance(given, bool):
            return decision, self.exercise.remark_on(self.lead)
        is_elsewhere = decision.step is not last or last.call is not call
        if is_elsewhere or isinstance(decision.step.node, ast.If):
            return decision, ""
        return self._behind(decision, right, given) or decision, ""

    def _behind(self, returned: Decision, right: object, given: object) -> Decision | None:
        """Trace the wrong part of a returned value back to the line that made it."""
        rights, givens = (value if isinstance(value, tuple) else () for value in (right, given))
        match returned.part:
            case ast.Name(name):
                return where_built(returned.step, name, lacks_some=len(givens) < len(rights))
            case ast.Tuple(items) | ast.List(items) if len(items) == len(rights) == len(givens):
                wrong = [item for item, a, b in zip(items, rights, givens, strict=True) if a != b]
                return follow(returned.step, wrong[0], self.is_suspect) if wrong else None
        return None

    def _wrong_print(self) -> Decision | None:
        right, given = self.lead.expected, self.lead.actual
        if not isinstance(right, Effects) or self.exercise.judge or right.printed == given.printed:
            return None
        pairs = enumerate(zip_longest(right.printed or (), given.printed))
        found = where_printed(self.steps, next(at for at, (ours, own) in pairs if ours != own))
        # A correct helper only printed what it was given, so blame its caller.
        steps = found.step.stack() if found else ()
        return next((Decision(s) for s in steps[::-1] if self.is_suspect(s.call)), None)

    def _stray_item(self) -> Decision | None:
        right, given = self.lead.expected, self.lead.actual
        is_a_collection = self.exercise.any_order or self.lead.value_type is list
        has_one_answer = self.exercise.judge is None
        if not (is_a_collection and has_one_answer and type(right) is type(given) is tuple):
            return None
        strays = [show(item) for item in given if given.count(item) > right.count(item)]
        sentence = self.finding.mistake.sentence if self.finding.mistake else ""
        # Prefer the item that the diagnosis names, so that the marked line agrees with it.
        strays.sort(key=lambda text: text not in sentence)
        return where_added(self.outer_steps, strays[0]) if strays else None

    def lines_that_ran(self, definition: Definition) -> set[int]:
        lines: set[int] = set()
        for node in {step.node for step in self.steps if step.call.definition is definition}:
            header = header_of(node)
            last = node.lineno if header is node and hasattr(node, "body") else header.end_lineno
            lines.update(range(node.lineno, last + 1))
        return lines

    @cached_property
    def repair(self) -> Repair | None:
        """Look for a fix. If a helper fails its own check, only that helper may be edited."""
        editable = self.failing_helpers or [d for d in self.definitions if d not in self.helpers]
        ran = {
            each: self.lines_that_ran(each) if self._is_whole else set(range(len(each.lines) + 1))
            for each in editable
        }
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
            fixed = replay_failure(
                self.exercise, code, self.lead, must_repeat=False, most_steps=OTHER_STEPS
            )
            for ours, theirs in zip(self.steps, fixed.steps if fixed else (), strict=False):
                if _outcome(ours) != _outcome(theirs) and self.is_suspect(ours.call):
                    return ours
        return (self.outer_steps or self.steps)[-1]


def _outcome(step: Step) -> tuple[object, ...]:
    last = list(step.values.values())[-1:]
    return type(step.node), [seen.text for seen in last]
