"""What can be found out about one failing case by running the learner's code again."""

import ast
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property

from chesskit.teaching.checker.explain.decision import Decision, busiest_loop, decide, where_added
from chesskit.teaching.checker.explain.listing import calls_down_to
from chesskit.teaching.checker.explain.recording import Call, Step
from chesskit.teaching.checker.explain.replay import replay_failure
from chesskit.teaching.checker.judge.compare import show
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import judge, passes_as_helper
from chesskit.teaching.checker.judge.records import Finding, Trial
from chesskit.teaching.checker.repair.search import Repair, find_repair
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.checker.run.source import Definition


class Investigation:
    """`steps` is empty if the run could not be repeated faithfully."""

    def __init__(
        self,
        exercise: Exercise,
        definitions: Sequence[Definition],
        trials: Sequence[Trial],
        finding: Finding,
    ) -> None:
        self.exercise, self.definitions = exercise, definitions
        self.trials, self.finding, self.lead = trials, finding, finding.trial
        self._replay = replay_failure(exercise, definitions, finding.trial)
        self.steps = self._replay.steps if self._replay else []
        # The statements that ran in the functions that the checker called itself.
        self.outer_steps = [
            step
            for step in self.steps
            if step.call.caller is None and step.node is not step.call.function
        ]

    @cached_property
    def helpers(self) -> dict[Definition, bool]:
        """Whether each helper that ran, and is an exercise itself, passes its own check."""
        ran = dict.fromkeys(step.call.definition for step in self.steps)
        verdicts = {
            helper: passes_as_helper(helper, self.exercise.home)
            for helper in ran
            if helper is not self.definitions[0] and helper.name != self.exercise.name
        }
        return {helper: passes for helper, passes in verdicts.items() if passes is not None}

    @cached_property
    def helpers_to_blame(self) -> list[str]:
        """The failing helpers, if they are all that is wrong: it passes with right ones."""
        failing = [helper for helper, passes in self.helpers.items() if not passes]
        if not failing or not (course := self.exercise.home):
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
        return Decision(unfinished[-1]) if self._replay and self._replay.is_whole else None

    @cached_property
    def misuse(self) -> Step | None:
        """The step that called a right helper, if the breakdown is inside that."""
        inside = calls_down_to(self._breakdown.step) if self._breakdown else []
        return next((step.call.caller for step in inside if not self.is_suspect(step.call)), None)

    @cached_property
    def decision(self) -> tuple[Decision | None, str]:
        """The part that decided the failing case, and a remark on it."""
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
        if not self._replay or not self._replay.is_whole:
            return None, ""
        if added := self._stray_item():
            return added, "this item should not be added"
        return self._source_of_the_answer(self._replay.outer_calls[-1])

    def _source_of_the_answer(self, call: Call) -> tuple[Decision | None, str]:
        right, given = self.lead.values
        if right is ... or right == given or call.result is None:
            return None, ""  # what is wrong is not the value that it returned
        if call.result.text == "None" and given is not None:
            return None, ""  # the answer is something that it did, such as writing a file
        decision = decide(call, self.is_suspect)
        last = [step for step in decision.step.call.steps if step.node is not step.call.function][
            -1
        ]
        changed = {change[:2] for change in self.repair.changes()} if self.repair else set()
        if (
            changed == {(last.call.definition, last.node.lineno)}
            and last is not decision.step
            and isinstance(last.node, ast.Return)
        ):
            decision = Decision(last)  # what led up to that line is right
        if decision.part is None and not isinstance(decision.step.node, ast.Return):
            return decision, "after this, the function ends with no return"
        if not isinstance(given, bool):
            is_branch = isinstance(decision.step.node, ast.If)
            return decision, "this chose the branch" if is_branch else "this gave the answer"
        return decision, self.exercise.remark_on(self.lead)

    def _stray_item(self) -> Decision | None:
        right, given = self.lead.expected, self.lead.actual
        is_a_collection = self.exercise.any_order or self.lead.value_type is list
        has_one_answer = self.exercise.judge is None
        if not (is_a_collection and has_one_answer and type(right) is type(given) is tuple):
            return None
        strays = [show(item) for item in given if given.count(item) > right.count(item)]
        sentence = self.finding.mistake.sentence if self.finding.mistake else ""
        # The item that the words are about, so that they and the code agree.
        strays.sort(key=lambda text: text not in sentence)
        return where_added(self.outer_steps, strays[0]) if strays else None

    def lines_that_ran(self, definition: Definition) -> set[int]:
        lines: set[int] = set()
        for node in {step.node for step in self.steps if step.call.definition is definition}:
            header = getattr(node, "test", None) or getattr(node, "iter", None)
            last = (
                node.lineno if hasattr(node, "body") and not header else (header or node).end_lineno
            )
            lines.update(range(node.lineno, last + 1))
        return lines

    @cached_property
    def repair(self) -> Repair | None:
        is_known = self._replay is not None and self._replay.is_whole
        editable = {
            definition: self.lines_that_ran(definition) if is_known else None
            for definition in self.definitions
            if not self.helpers.get(definition)
        }
        return find_repair(self.exercise, self.definitions, self.trials, self.lead, editable)

    @cached_property
    def first_difference(self) -> Step:
        """Where the run parts from that of the mended code: the pass that matters."""
        if self.repair:
            mended = replay_failure(self.exercise, self.repair.after, self.lead, must_repeat=False)
            for ours, theirs in zip(self.steps, mended.steps if mended else (), strict=False):
                if _outcome(ours) != _outcome(theirs) and self.is_suspect(ours.call):
                    return ours
        return (self.outer_steps or self.steps)[-1]


def _outcome(step: Step) -> tuple[object, ...]:
    last = list(step.values.values())[-1:]
    return type(step.node), [seen.text for seen in last]
