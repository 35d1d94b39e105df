"""Choosing the line that a report blames, and the calls that it lists."""

import ast

from chesskit.teaching.checker.explain.decision import Decision, decide
from chesskit.teaching.checker.explain.listing import list_call, list_source
from chesskit.teaching.checker.explain.recording import Step
from chesskit.teaching.checker.explain.syntax import Loop
from chesskit.teaching.checker.investigation import PLAIN_FACTS, Investigation
from chesskit.teaching.checker.report.parts import Listing
from chesskit.teaching.checker.run.source import Definition
from chesskit.wording import listing

MOST_LISTINGS = 3
REPAIR_WORDS = {
    "change": "a change here makes every case pass",
    "move": "moving this line makes every case pass",
    "add after": "something is missing after this line",
}
Spot = tuple[Definition, int]


def blamed_spot(found: Investigation) -> Spot | None:
    """Blame a misconception's line, or else the line to fix, or else the line that decided."""
    decision = found.decision
    decided = _spot_of(decision) if decision else None
    # A missing statement has no line to blame, so the line that decided is preferred.
    changed = [spot for spot, kind in found.changes.items() if kind != "add after" or not decided]
    if found.sign or decided in changed:
        return decided
    if changed:
        return changed[0]
    if found.lead.error or not found.steps:
        return decided
    failing = [s.call for s in found.steps if found.helpers.get(s.call.definition) is False]
    if failing and not (decision and decision.step.call in failing):
        return _spot_of(decide(failing[-1], found.is_suspect))
    # If no line decided the answer, blame the last loop, since it chose when to stop.
    outer = found.run.outer_steps or found.steps
    loops = [step for step in outer if isinstance(step.node, Loop)]
    return decided or _spot_of(Decision((loops or outer)[-1]))


def _spot_of(decision: Decision) -> Spot:
    return decision.step.call.definition, decision.line


def listings(found: Investigation) -> list[Listing]:
    if not found.steps:
        code = found.repair.before if found.repair else found.definitions[0]
        is_shown = found.repair or not found.lead.error
        return [list_source(code, _repair_marks(found, code))] if is_shown else []
    decision, focus = found.decision, found.first_difference
    if found.repair and decision and decision.step.node is focus.node and not decision.remark:
        decision = decision._replace(step=focus)  # that line, at the time when it first went wrong
    # If the deciding step is outside any loop, keep the focus on the iteration that went wrong.
    if decision and (
        found.sign or decision.step.call is not focus.call or decision.step.loops_around()
    ):
        focus = decision.step
    # If a function calls itself, only its innermost call is shown.
    shown = list({step.call.function: step for step in focus.stack()}.values())
    if found.sign and found.lead.error and found.steps[-1].call.function is not focus.call.function:
        shown.append(found.steps[-1])  # the error was raised in another function
    for spot in filter(None, [*found.changes, blamed_spot(found)]):
        if not any(_covers(step, spot) for step in shown):
            # Of a helper's calls, show the one that went wrong, or the last before the focus.
            steps = [step for step in found.steps if _covers(step, spot)]
            wrong = [step for step in steps if step is found.first_difference]
            shown += (wrong or [s for s in steps if s.number <= focus.number] or steps)[-1:]
    if decision and not _is_borne_out(found, decision):
        decision = Decision(decision.step)
    calls = [list_call(s, decision, _repair_marks(found, s.call.definition)) for s in shown]
    return [*calls[:1], *calls[1:][1 - MOST_LISTINGS :]]


def _is_borne_out(found: Investigation, decision: Decision) -> bool:
    """Tell whether there is evidence that the line which decided the answer is wrong.

    Learners read a highlight as blame, and the line that gave a wrong answer is often correct.
    """
    if found.sign or found.lead.error or decision.remark in PLAIN_FACTS:
        return True
    if found.repair:
        return _spot_of(decision) in found.changes
    # If the report describes how a move rule behaves, its comparisons are the cause of that.
    return bool(found.finding.behavior) and isinstance(decision.part, ast.Compare | ast.BoolOp)


def _covers(step: Step, spot: Spot) -> bool:
    function, (definition, line) = step.call.function, spot
    is_within = function.lineno <= line <= (function.end_lineno or 0)
    return step.call.definition is definition and is_within


def _repair_marks(found: Investigation, code: Definition) -> dict[int, str]:
    """The words to put beside each line of this code that the fix changes."""
    marks = {line: REPAIR_WORDS[kind] for (of, line), kind in found.changes.items() if of is code}
    if len(marks) > 1:
        lines = listing([code.place(line).line for line in marks])
        return dict.fromkeys(marks, f"one change, to lines {lines}, makes every case pass")
    return marks
