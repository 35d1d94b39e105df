"""What the learner's own code adds to a result that was made from its answers alone."""

import ast
from dataclasses import replace
from functools import partial

from chesskit.teaching.checker.blame import blame, listings
from chesskit.teaching.checker.explain.stepper import stepper_for_case
from chesskit.teaching.checker.investigation import Investigation
from chesskit.teaching.checker.judge.errors import explain_raise
from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.checker.repair.model import Model
from chesskit.teaching.checker.repair.reasons import CERTAIN, EXACT_TEXT
from chesskit.teaching.checker.report.result import Result
from chesskit.wording import listing


def with_evidence(plain: Result, found: Investigation) -> Result:
    exercise, definitions, lead = found.exercise, found.definitions, found.lead
    shown = listings(found) or plain._report.listings
    _, example, _, pictures, behavior, aside = found.finding
    report = replace(plain._report, first=_about_helpers(found), listings=shown)
    report = replace(report, example=example, pictures=pictures, behavior=behavior, aside=aside)
    if found.steps:
        stepper = partial(stepper_for_case, exercise, definitions, lead.case)
        report = replace(report, stepper=stepper)
    side = exercise.side_issue
    is_explained = found.sign or (side and found.finding.mistake == side.mistake)
    if found.steps and plain.status is Status.WRONG and not is_explained:
        title, clauses = exercise.clauses(definitions, found.trials, lead, found.is_suspect)
        report = replace(report, clauses=clauses, clauses_title=title)
    mistake = _mistake(found)
    return replace(
        plain,
        _report=report,
        mistake=mistake.id if mistake else None,
        diagnosis=mistake.sentence if mistake else None,
        _through=found.helpers_to_blame,
        blame=blame(found) or plain.blame,
        fix=found.repair.source if found.repair and not exercise.is_secret else None,
    )


def _about_helpers(found: Investigation) -> str:
    failing = [helper for helper, passes in found.helpers.items() if not passes]
    if failing:
        name = failing[-1].name  # the innermost, which the others may depend on
        fixed = {change.definition for change in found.repair.changes()} if found.repair else None
        fact = f'This uses your {name}, which fails its own check: ck.check("{name}", {name}).'
        return fact if fixed and fixed.isdisjoint(failing) else f"{fact} Fix that first."
    if found.misuse:
        name = found.misuse.calls[-1].name
        return f"This goes wrong inside {name}, which passes its check. See what it is given."
    return ""


def _mistake(found: Investigation) -> Mistake | None:
    """A reason that the code bears out says more than what the answers show."""
    seen = found.finding.mistake
    is_instructors = seen is not None and seen.id.startswith("own_")
    if found.sign and not is_instructors:
        error, (id, sentence, *_) = found.lead.error, found.sign.mistake
        raised = explain_raise(error) if isinstance(error, Exception) else ""
        return Mistake(id, f"{raised} {sentence}".strip())
    if seen and seen.id == "no_return" and _runs_off_its_end(found):
        seen = seen._replace(sentence=f"{seen.sentence} It ended without reaching a return.")
    aside = [side.mistake] if (side := found.exercise.side_issue) else []
    reasons = [r for r in found.repair.reasons if r not in aside] if found.repair else []
    is_alone = len(set(reasons)) == 1
    borne_out = reasons if is_alone else [r for r in reasons if r in CERTAIN]
    reason = next(iter(borne_out), None) or _neglect(found)
    if reason is None or is_instructors:
        return seen
    if seen is None or reason == EXACT_TEXT:  # all that the answers show follows from that
        return reason
    is_aside = reason.id == "unused_parameter" and seen.id != "same_answer"
    named = seen if seen in aside or is_aside else reason
    return Mistake(named.id, f"{seen.sentence} {reason.sentence}")


def _runs_off_its_end(found: Investigation) -> bool:
    steps = found.outer_steps
    return bool(steps) and not isinstance(steps[-1].node, ast.Return | ast.expr)


def _neglect(found: Investigation) -> Mistake | None:
    main, exercise = found.definitions[0], found.exercise
    is_an_answer = found.lead.actual is not None
    is_misformed = getattr(found.finding.mistake, "id", "") in ("wrong_type", "not_called")
    if isinstance(main.node, ast.ClassDef) or not is_an_answer or is_misformed:
        return None
    model = Model(main, main.node, exercise.source or "", exercise.name)
    if not (unused := model.neglected_parameters()):
        return None
    sentence = f"Your function never uses its parameter {listing(unused, 'or')}."
    if outer := [name for name in model.vocabulary().outer if not name.isupper()]:
        sentence += f" It takes {listing(outer)} from outside the function."
    return Mistake("unused_parameter", sentence)
