"""Adding what the investigation found in the code to a result based on the answers alone."""

import ast
from dataclasses import replace
from functools import partial

from chesskit.teaching.checker.blame import blamed_spot, listings
from chesskit.teaching.checker.explain.recording import Seen, Step
from chesskit.teaching.checker.explain.stepper import stepper_for_case
from chesskit.teaching.checker.explain.syntax import names_in, parameters_of
from chesskit.teaching.checker.investigation import Investigation
from chesskit.teaching.checker.judge.errors import explain_raise
from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.judge.records import WORKED_OUT, Mistake
from chesskit.teaching.checker.repair.reasons import EXACT_TEXT
from chesskit.teaching.checker.repair.vocabulary import Vocabulary
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.checker.run.budget import Stopped
from chesskit.teaching.checker.run.source import parse
from chesskit.teaching.checker.run.values import short_repr
from chesskit.wording import listing, plural, shorten

LONGEST_VALUE = 90
NEVER_ENDS = (
    "{0} never finishes with the arguments that it gets here, so it was stopped. "
    "Either they are the wrong ones, or {0} must not be called in this case."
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
    mistake, spot = _mistake(found), blamed_spot(found)
    return replace(
        plain,
        _report=report,
        mistake=mistake.id if mistake else None,
        diagnosis=mistake.sentence if mistake else None,
        _through=found.helpers_to_blame,
        blame=spot[0].place(spot[1]) if spot else plain.blame,
        fix=found.repair.after.text if found.repair and not exercise.is_secret else None,
    )


def _about_helpers(found: Investigation) -> str:
    if failing := found.failing_helpers:
        name = failing[-1].name  # the innermost, which the others may depend on
        return (
            f"This uses your {name}, which fails its own check: ck.check({name}). Fix that first."
        )
    if found.misuse and not found.sign:
        name = found.misuse.calls[-1].name
        return f"This goes wrong inside {name}, which is right. See what it is given."
    return ""


def _mistake(found: Investigation) -> Mistake | None:
    """Choose the diagnosis. A cause found in the code says more than a symptom in the answers."""
    seen = found.finding.mistake
    is_instructors = seen is not None and seen.id.startswith("own_")
    error = found.lead.error
    if found.sign:
        id, sentence, *_ = found.sign
        if seen and is_instructors:
            return Mistake(seen.id, f"{sentence} {seen.sentence}")
        raised = explain_raise(error) if isinstance(error, Exception) else ""
        return Mistake(id, f"{raised} {sentence}".strip())
    if seen and error and found.steps and (lookup := _failed_lookup(found.steps[-1], error)):
        seen = seen._replace(sentence=f"{explain_raise(error)} {lookup}")
    elif seen and found.misuse and isinstance(error, Stopped):
        seen = seen._replace(sentence=NEVER_ENDS.format(found.misuse.calls[-1].name))
    ending = found.run.outer_steps[-1].node if found.run.outer_steps else None
    if seen and seen.id == "no_return" and not isinstance(ending, ast.Return | ast.expr | None):
        seen = seen._replace(sentence=f"{seen.sentence} It ended without reaching a return.")
    reason = (found.repair and found.repair.reason) or _neglect(found)
    if reason is None or is_instructors:
        return seen
    # A mismatch in capitals or spaces explains the symptom fully, so give only that reason.
    if seen is None or reason == EXACT_TEXT:
        return reason
    if seen.id == WORKED_OUT:  # the worked-out answer shows what an unused parameter is for
        both = reason._replace(sentence=f"{reason.sentence} {seen.sentence}")
        return both if reason.id == "unused_parameter" else reason
    is_aside = reason.id == "unused_parameter" and seen.id != "same_answer"
    return Mistake(seen.id if is_aside else reason.id, f"{seen.sentence} {reason.sentence}")


def _neglect(found: Investigation) -> Mistake | None:
    """Name the parameters that the solution needs and the learner's function never reads."""
    is_misformed = getattr(found.finding.mistake, "id", "") in ("wrong_type", "not_called")
    is_unfinished = found.lead.actual is None and not isinstance(found.lead.error, ArithmeticError)
    if not found.run.outer_steps or is_misformed or is_unfinished:
        return None
    call, exercise = found.run.outer_steps[-1].call, found.exercise
    own = parameters_of(call.function)
    is_a_method = "self" in own
    theirs = dict(zip(own, own if is_a_method else exercise.parameters, strict=False))
    needed = names_in(parse(exercise.source or "")) - {"self"}
    if not exercise.call:  # an argument that never varies decides nothing
        columns = zip(*(case.arguments for case in exercise.key.cases), strict=False)
        given = zip(exercise.parameters, columns, strict=False)
        needed -= {name for name, values in given if len({*map(id, values)}) == 1}
    unused = [name for name in own if theirs.get(name) in needed]
    if not (unused := [name for name in unused if name not in names_in(call.function)]):
        return None
    who = call.name if is_a_method else "function"
    sentence = f"Your {who} never uses its parameter {listing(unused, 'or')}."
    outside = Vocabulary(call.definition, call.function, "").outer
    if outer := [name for name in outside if not name.isupper()]:
        sentence += f" It takes {listing(outer)} from outside the function."
    return Mistake("unused_parameter", sentence)


def _failed_lookup(step: Step, error: BaseException | None) -> str:
    """Say what a failed lookup asked for, and what there is, if this step's values show it."""
    text_of = step.call.definition.text_of
    for node in ast.walk(step.node):
        if not isinstance(node, ast.Subscript) or not (whole := step.values.get(node.value)):
            continue
        seen = step.values.get(node.slice)
        asked, name = seen.text if seen else ast.unparse(node.slice), text_of(node.value)
        if isinstance(error, KeyError) and [asked] == list(map(short_repr, error.args)):
            has = shorten(whole.text, LONGEST_VALUE)
            keys = f"It holds {has}" if whole.size else "It is empty."
            if whole.kind is dict and node not in step.values:
                return f"{text_of(node)} asks for the key {asked}, which {name} lacks. {keys}"
        elif isinstance(error, IndexError) and _is_beyond(asked, whole):
            return f"{text_of(node)} asks for index {asked}, but {name} {_extent(whole)}."
    return ""


def _is_beyond(index: str, whole: Seen) -> bool:
    if whole.size is None or whole.kind is dict or not index.removeprefix("-").isdecimal():
        return False
    return not -whole.size <= int(index) < whole.size


def _extent(whole: Seen) -> str:
    if not whole.size:
        return "is empty"
    items = plural(whole.size, "character" if whole.kind is str else "item")
    return f"has {items}, at " + (f"indexes 0 to {whole.size - 1}" if whole.size > 1 else "index 0")
