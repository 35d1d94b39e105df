"""What the learner's own code adds to a report: the part that decided, and the place to mend."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from chesskit.checking.answers import in_any_order, show
from chesskit.checking.borrowing import Model
from chesskit.checking.clauses import clause_boards
from chesskit.checking.decision import Decision, busiest_loop, decide, loops_around, where_added
from chesskit.checking.exercise import Effects, Exercise, Finding, Mistake, Trial
from chesskit.checking.judge import Status, judge
from chesskit.checking.listing import calls_down_to, line_of, list_call, list_source
from chesskit.checking.move_rule import STAYS_PUT, MoveRule
from chesskit.checking.reasons import EXACT_TEXT
from chesskit.checking.repair import Change, Repair, find_repair
from chesskit.checking.replay import replay_failure
from chesskit.checking.report import Listing
from chesskit.checking.result import Result
from chesskit.checking.stepper import stepper_for_case
from chesskit.rules.errors import listing
from chesskit.running.budget import Stopped
from chesskit.running.recording import Call, Step
from chesskit.running.runner import accepts
from chesskit.running.source import Definition, Place

MOST_LISTINGS = 3
# For each kind of change: if it is the whole repair, and if it is not.
REPAIR_WORDS = {
    "change": ("a change here {}", "part of a repair is here"),
    "move": ("moving this line {}", "part of a repair is to move this line"),
    "add after": ("something is missing after this line", "a repair adds a line after this"),
}


class Evidence:
    def __init__(
        self,
        exercise: Exercise,
        definitions: Sequence[Definition],
        trials: Sequence[Trial],
        finding: Finding,
    ) -> None:
        self._exercise, self._definitions = exercise, definitions
        self._trials, self._finding, self._lead = trials, finding, finding.trial
        self._replay = replay_failure(exercise, definitions, finding.trial)
        self._steps = self._replay.steps if self._replay else []

    def add_to(self, plain: Result) -> Result:
        report = replace(
            plain._report,
            first=self._about_helpers(),
            listings=self._listings() or plain._report.listings,
        )
        exercise, lead = self._exercise, self._lead
        if self._replay:
            report = replace(
                report, stepper=partial(stepper_for_case, exercise, self._definitions, lead.case)
            )
        if self._replay and isinstance(exercise, MoveRule) and plain.status is Status.WRONG:
            clauses = clause_boards(
                exercise, self._definitions, self._trials, lead, self._is_suspect
            )
            start = exercise.question(*lead.arguments).start
            report = replace(
                report,
                clauses=clauses,
                clauses_title=f"What each part of your rule does, from {start}:",
            )
        mistake, diagnosis = self._mistake() or (None, None)
        fix = self._repair.source if self._repair else None
        blame = self._blame or plain.blame
        return replace(
            plain, _report=report, mistake=mistake, diagnosis=diagnosis, blame=blame, fix=fix
        )

    @cached_property
    def _helpers(self) -> dict[Definition, bool]:
        """Whether each helper that ran, and is an exercise itself, passes its own check."""
        found = {}
        for helper in dict.fromkeys(step.call.definition for step in self._steps):
            own = self._exercise.relatives.get(helper.name.lower())
            if own and own.name == helper.name and own is not self._exercise:
                count = len(own.parameters.split(", ")) if own.parameters else 0
                if helper is not self._definitions[0] and accepts(helper.original, count):
                    found[helper] = bool(judge(own, helper.original))
        return found

    def _is_suspect(self, call: Call) -> bool:
        return not self._helpers.get(call.definition)

    @cached_property
    def _misuse(self) -> Step | None:
        """The step that called a right helper, if that is where the run crashed or got stuck."""
        if not self._lead.error or not self._steps:
            return None
        stuck = busiest_loop(self._steps) if isinstance(self._lead.error, Stopped) else None
        unfinished = [step for step in self._steps if step.call.result is None]
        inside = calls_down_to(stuck.step if stuck else unfinished[-1]) if unfinished else []
        return next((step.call.caller for step in inside if not self._is_suspect(step.call)), None)

    def _about_helpers(self) -> str:
        failing = [helper for helper, passes in self._helpers.items() if not passes]
        if self._misuse and not failing:
            name = self._misuse.calls[-1].name
            return f"This goes wrong inside {name}, which passes its check. See what it is given."
        if not failing:
            return ""
        name = failing[-1].name  # the innermost, which the others may depend on
        mended = {definition for definition, *_ in self._changes}
        start = f'This uses your {name}, which fails its own check: ck.check("{name}", {name}).'
        return start if mended and mended.isdisjoint(failing) else f"{start} Mend that first."

    @cached_property
    def _decision(self) -> tuple[Decision | None, str]:
        """The part that decided the failing case, and a remark on it."""
        if not self._replay:
            return None, ""
        lead, steps = self._lead, self._steps
        if misuse := self._misuse:
            return Decision(misuse), "this call gives no answer"
        if isinstance(lead.error, Stopped):
            return busiest_loop(steps), "this loop was still going"
        if isinstance(lead.error, RecursionError):
            return Decision(steps[-1].call.caller or steps[-1]), "this calls again and again"
        if not self._replay.is_whole:
            return None, ""
        call = self._replay.outer_calls[-1]
        if lead.error:
            unfinished = [step for step in steps if step.call.result is None]
            return (Decision(unfinished[-1]), "it stopped here") if unfinished else (None, "")
        if not isinstance(self._exercise, MoveRule) and (added := self._stray_item()):
            return added, "this puts in an item too many"
        right = lead.expected.value if isinstance(lead.expected, Effects) else lead.expected
        given = lead.actual.value if isinstance(lead.actual, Effects) else lead.actual
        if right is ... or right == given or call.result is None:
            return None, ""  # what is wrong is not the value that it returned
        if call.result.text == "None" and given is not None:
            return None, ""  # the answer is something that it did, such as writing a file
        decision = decide(call, self._is_suspect)
        if decision.part is None and not isinstance(decision.step.node, ast.Return):
            return decision, "after this, the function ends with no return"
        if isinstance(self._exercise, MoveRule) and isinstance(given, bool):
            move = self._exercise.question(*lead.arguments)
            return decision, f"this let {move} through" if given else f"this refused {move}"
        return decision, "this decided the answer" if isinstance(
            given, bool
        ) else "this gave the answer"

    def _stray_item(self) -> Decision | None:
        right, given = self._lead.expected, self._lead.actual
        is_a_collection = self._exercise.form is in_any_order or self._lead.value_type is list
        if (
            not is_a_collection
            or self._exercise.also_right
            or not type(right) is type(given) is tuple
        ):
            return None
        strays = [item for item in given if given.count(item) > right.count(item)]
        sentence = self._finding.mistake.sentence if self._finding.mistake else ""
        # The item that the words are about, so that they and the code agree.
        chosen = [item for item in strays if show(item) in sentence] or strays
        texts = {show(item) for item in chosen[:1]}
        outer = [step for step in self._steps if step.call.caller is None]
        return where_added(outer, texts)

    @cached_property
    def _repair(self) -> Repair | None:
        ran: dict[Definition, set[int] | None] = dict.fromkeys(self._definitions)
        if self._replay and self._replay.is_whole:
            lines: dict[Definition, set[int]] = {d: set() for d in self._definitions}
            for step in self._steps:
                last = step.node.lineno if hasattr(step.node, "body") else step.node.end_lineno
                test = getattr(step.node, "test", None)
                lines[step.call.definition] |= {
                    *range(step.node.lineno, (test.end_lineno if test else last) + 1)
                }
            ran |= lines
        editable = {d: lines for d, lines in ran.items() if not self._helpers.get(d)}
        return find_repair(self._exercise, self._definitions, self._trials, self._lead, editable)

    @cached_property
    def _changes(self) -> list[Change]:
        """The lines to mend. The refusal to stay put can go anywhere, so it points nowhere."""
        if self._repair is None:
            return []
        main, stays_put = self._definitions[0], STAYS_PUT in self._repair.reasons
        refusal = Change(main, _header_end(main), "add after") if stays_put else None
        return [change for change in self._repair.changes() if change != refusal]

    @cached_property
    def _blame(self) -> Place | None:
        decision, _ = self._decision
        decided = (decision.step.call.definition, line_of(decision)) if decision else None
        changed = [(definition, line) for definition, line, _ in self._changes]
        if decided and isinstance(self._lead.error, Stopped):
            return decided[0].place(decided[1])
        if decided and all(change.kind == "add after" for change in self._changes):
            changed = []  # what is missing has no line of its own
        if changed and decided not in changed:
            ran = {(step.call.definition, step.node.lineno) for step in self._steps}
            decided = min(changed, key=lambda place: place not in ran)
        elif not changed and not self._lead.error:
            decided = self._in_failing_helper() or decided or self._last_line()
        return decided[0].place(decided[1]) if decided else None

    def _in_failing_helper(self) -> tuple[Definition, int] | None:
        calls = [s.call for s in self._steps if self._helpers.get(s.call.definition) is False]
        decision = self._decision[0]
        if not calls or (decision and decision.step.call in calls):
            return None
        inner = decide(calls[-1], self._is_suspect)
        return inner.step.call.definition, line_of(inner)

    def _last_line(self) -> tuple[Definition, int] | None:
        ran = [s for s in self._steps if s.call.caller is None and s.node is not s.call.function]
        return (ran[-1].call.definition, ran[-1].node.lineno) if ran else None

    def _mistake(self) -> Mistake | None:
        """A reason that the repair bears out says more than what the answers show."""
        seen = self._finding.mistake
        reasons = [r for r in self._repair.reasons if r != STAYS_PUT] if self._repair else []
        is_instructors = seen is not None and seen.id.startswith("own_")
        reason = (reasons[0] if len(set(reasons)) == 1 else None) or self._neglect()
        if reason is None or is_instructors:
            return seen
        if seen is None or reason == EXACT_TEXT:  # all that the answers show follows from that
            return reason
        return Mistake(
            (seen if seen == STAYS_PUT else reason).id, f"{seen.sentence} {reason.sentence}"
        )

    def _neglect(self) -> Mistake | None:
        main = self._definitions[0]
        if isinstance(main.node, ast.ClassDef) or self._lead.error or self._lead.actual is None:
            return None
        model = Model(main, main.node, self._exercise.reference() or "", self._exercise.name)
        if not (unused := model.neglected_parameters()):
            return None
        sentence = f"Your function never uses its parameter {listing(unused, 'or')}."
        if outer := [name for name in model.vocabulary().outer if not name.isupper()]:
            sentence += f" It takes {listing(outer)} from outside the function."
        return Mistake("unused_parameter", sentence)

    def _listings(self) -> list[Listing]:
        decision, remark = self._decision
        marks = self._repair_marks()
        if not self._steps:
            return [
                list_source(d, marks.get(d, {}))
                for d in marks or self._definitions[: not self._lead.error]
            ]
        focus = self._first_difference
        # A decision after a loop leaves us free to show the pass that went wrong.
        if decision and (decision.step.call is not focus.call or loops_around(decision.step)):
            focus = decision.step
        shown = {step.call.definition: step for step in calls_down_to(focus)}
        if isinstance(self._lead.error, RecursionError):
            shown = {focus.call.definition: focus}
        blamed = [d for d in self._definitions if self._blame and d.name == self._blame.function]
        unrun = []
        for definition in [*marks, *blamed]:
            steps = [step for step in self._steps if step.call.definition is definition]
            steps = [self._first_difference] if self._first_difference in steps else steps
            lines = marks.get(definition, {})
            if steps and not (definition in shown and _covers(shown[definition], lines)):
                on_line = [step for step in steps if _covers(step, lines)] or steps
                before = [step for step in on_line if step.number <= focus.number]
                shown[replace(definition)] = (before or on_line)[-1]
            elif not steps:
                unrun.append(list_source(definition, lines))
        chosen = list({step.call: step for step in shown.values()}.values())[-MOST_LISTINGS:]
        return [
            list_call(s, decision, remark, marks.get(s.call.definition)) for s in chosen
        ] + unrun

    def _repair_marks(self) -> dict[Definition, dict[int, str]]:
        """Only a line that is the whole repair may be said to make the cases pass."""
        marks: dict[Definition, dict[int, str]] = {}
        stays_put = self._repair is not None and STAYS_PUT in self._repair.reasons
        mends = "mends all but staying put" if stays_put else "makes every case pass"
        for definition, line, kind in self._changes:
            alone, among_others = REPAIR_WORDS[kind]
            words = among_others if len(self._changes) > 1 else alone.format(mends)
            marks.setdefault(definition, {})[line] = words
        return marks

    @cached_property
    def _first_difference(self) -> Step:
        """Where the run parts from that of the mended code: the pass that matters."""
        mended = None
        if self._repair:
            mended = replay_failure(
                self._exercise, self._repair.after, self._lead, must_repeat=False
            )
        for ours, theirs in zip(self._steps, mended.steps if mended else (), strict=False):
            if _outcome(ours) != _outcome(theirs):
                return ours
        outer = [s for s in self._steps if s.call.caller is None and s.node is not s.call.function]
        return (outer or self._steps)[-1]


def _covers(step: Step, lines: dict[int, str]) -> bool:
    function = step.call.function
    return not lines or any(function.lineno <= n <= (function.end_lineno or 0) for n in lines)


def _outcome(step: Step) -> tuple[object, ...]:
    last = list(step.values.values())[-1:]
    return type(step.node), [seen.text for seen in last]


def _header_end(definition: Definition) -> int:
    node = definition.node
    if not isinstance(node, ast.FunctionDef):
        return 0
    has_docstring = ast.get_docstring(node) is not None and len(node.body) > 1
    return node.body[has_docstring].lineno - 1
