"""What the learner's own code adds to a result that was made from its answers alone."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from chesskit.teaching.checker.blame import blame, listings
from chesskit.teaching.checker.explain.lookups import failed_lookup
from chesskit.teaching.checker.explain.stepper import stepper_for_case
from chesskit.teaching.checker.explain.syntax import names_in
from chesskit.teaching.checker.investigation import Investigation
from chesskit.teaching.checker.judge.compare import comparable
from chesskit.teaching.checker.judge.errors import explain_raise
from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.judge.records import Case, Mistake
from chesskit.teaching.checker.repair.reasons import EXACT_TEXT
from chesskit.teaching.checker.repair.vocabulary import Vocabulary
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.wording import listing

NEVER_ENDS = (
    "With those arguments it never finishes, so it was stopped. It is not made for them: "
    "either they are the wrong ones, or this case must be settled before the call."
)


def with_evidence(plain: Result, found: Investigation) -> Result:
    exercise, definitions, lead = found.exercise, found.definitions, found.lead
    shown = listings(found) or plain._report.listings
    _, example, _, pictures, behavior, aside, _ = found.finding
    report = replace(plain._report, first=_about_helpers(found), listings=shown)
    report = replace(report, example=example, pictures=pictures, behavior=behavior, aside=aside)
    if found.steps:
        stepper = partial(stepper_for_case, exercise, definitions, lead)
        report = replace(report, stepper=stepper)
    if found.steps and plain.status is Status.WRONG and not found.sign:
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
        fix=found.repair.after.text if found.repair and not exercise.is_secret else None,
    )


def _about_helpers(found: Investigation) -> str:
    failing = [helper for helper, passes in found.helpers.items() if not passes]
    if failing:
        name = failing[-1].name  # the innermost, which the others may depend on
        return (
            f'This uses your {name}, which fails its own check: ck.check("{name}", {name}). '
            "Fix that first."
        )
    if found.misuse:
        name = found.misuse.calls[-1].name
        return f"This goes wrong inside {name}, which passes its check. See what it is given."
    return ""


def _mistake(found: Investigation) -> Mistake | None:
    """A reason that the code bears out says more than what the answers show."""
    seen = found.finding.mistake
    is_instructors = seen is not None and seen.id.startswith("own_")
    error = found.lead.error
    if found.sign:
        id, sentence, *_ = found.sign.mistake
        if seen and is_instructors:
            return Mistake(seen.id, f"{seen.sentence} {sentence}")
        raised = explain_raise(error) if isinstance(error, Exception) else ""
        return Mistake(id, f"{raised} {sentence}".strip())
    if seen and error and found.steps and (lookup := failed_lookup(found.steps[-1], error)):
        seen = seen._replace(sentence=f"{explain_raise(error)} {lookup}")
    elif seen and found.misuse and isinstance(error, Stopped):
        seen = seen._replace(sentence=NEVER_ENDS)  # the loop itself is not at fault
    if seen and seen.id == "no_return" and _runs_off_its_end(found):
        seen = seen._replace(sentence=f"{seen.sentence} It ended without reaching a return.")
    reason = (found.repair and found.repair.reason) or _neglect(found)
    if reason is None or is_instructors:
        return seen
    if seen is None or reason == EXACT_TEXT:  # all that the answers show follows from that
        return reason
    is_aside = reason.id == "unused_parameter" and seen.id != "same_answer"
    return Mistake(seen.id if is_aside else reason.id, f"{seen.sentence} {reason.sentence}")


def _runs_off_its_end(found: Investigation) -> bool:
    steps = found.outer_steps
    return bool(steps) and not isinstance(steps[-1].node, ast.Return | ast.expr)


def _neglect(found: Investigation) -> Mistake | None:
    main, cases = found.definitions[0], found.exercise.key.cases
    is_an_answer = found.lead.actual is not None
    is_misformed = getattr(found.finding.mistake, "id", "") in ("wrong_type", "not_called")
    if isinstance(main.node, ast.ClassDef) or not is_an_answer or is_misformed:
        return None
    own, used = [parameter.arg for parameter in main.node.args.args], names_in(main.node)
    if len(own) != len(found.lead.arguments):
        return None
    unused = [name for at, name in enumerate(own) if name not in used and _decides(at, cases)]
    if not unused:
        return None
    sentence = f"Your function never uses its parameter {listing(unused, 'or')}."
    if outer := [name for name in Vocabulary(main, main.node, "").outer if not name.isupper()]:
        sentence += f" It takes {listing(outer)} from outside the function."
    return Mistake("unused_parameter", sentence)


def _decides(at: int, cases: Sequence[Case]) -> bool:
    """Whether two cases that differ only in this argument have different right answers."""
    answers: dict[object, object] = {}
    for case in cases:
        rest = comparable([case.typed, case.arguments[:at], case.arguments[at + 1 :]])
        if answers.setdefault(rest, case.expected) != case.expected:
            return True
    return False
