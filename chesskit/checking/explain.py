"""From a verdict to the full result: what to say, about which case, and where in the code."""

from dataclasses import replace
from typing import Any

from chesskit.checking.evidence import with_evidence
from chesskit.checking.exercise import Exercise, Finding
from chesskit.checking.investigation import Investigation
from chesskit.checking.judge import Judgement, Status, judge, our_fault
from chesskit.checking.report import Line, Listing, Report
from chesskit.checking.result import Result
from chesskit.checking.symptoms import find_fault
from chesskit.checking.trouble import explain_error
from chesskit.rules.errors import plural
from chesskit.running.source import Place, definitions_of, place_of

CANNOT_SHOW = "chesskit itself could not lay out your code ({}). The verdict above still holds."


def examine(exercise: Exercise, function: Any, verdict: Judgement | None = None) -> Result:
    verdict = judge(exercise, function) if verdict is None else verdict
    record = exercise.name, verdict.status, verdict.failed, verdict.total
    headline = f"{exercise.name}: {_summary(exercise, verdict)}".strip()
    if verdict:
        printed = "printed" not in exercise.compares and any(t.has_printed for t in verdict.trials)
        footnote = "What it printed along the way is not shown." if printed else ""
        return Result(*record, Report(headline, footnote=footnote))
    if verdict.obstacle:
        report = Report(headline, listings=_one_line(verdict.place), hints=exercise.hints)
        return Result(*record, report, *verdict.obstacle, verdict.place)
    with our_fault(exercise):
        finding = _finding(exercise, verdict)
    place = place_of(finding.trial.error) if finding.trial.error else None
    report = Report(
        headline,
        example=finding.example,
        behavior=finding.behavior,
        aside=finding.aside,
        pictures=finding.pictures,
        listings=_one_line(place),
        hints=exercise.hints,
    )
    mistake, diagnosis = finding.mistake or (None, None)
    plain = Result(*record, report, mistake, diagnosis, place)
    if not (definitions := definitions_of(function)):
        return plain
    try:
        return with_evidence(plain, Investigation(exercise, definitions, verdict.trials, finding))
    except Exception as error:  # the verdict doesn't depend on any of that, so it is still given
        footnote = CANNOT_SHOW.format(type(error).__name__)
        return replace(plain, _report=replace(report, footnote=footnote))


def _summary(exercise: Exercise, verdict: Judgement) -> str:
    if verdict:
        return f"correct! {exercise.praise()}"
    if verdict.status is Status.NOT_ATTEMPTED:
        return "waiting for your code."
    if verdict.obstacle:
        return "could not be checked."
    if len(verdict.trials) < verdict.total or verdict.total == 1:
        return "not right yet."
    fail = "fails" if verdict.failed == 1 else "fail"
    return f"{verdict.failed:,} of {plural(verdict.total, 'case')} {fail}."


def _finding(exercise: Exercise, verdict: Judgement) -> Finding:
    if verdict.status is Status.WRONG:
        return find_fault(exercise, verdict.trials)
    stopped = verdict.status is Status.STOPPED
    trial = verdict.trials[-1] if stopped else next(t for t in verdict.trials if t.error)
    assert trial.error is not None
    outcome = "gave no answer." if place_of(trial.error) else "gave no usable answer."
    example = [f"{exercise.call_of(trial.case)} {outcome}", *exercise.setting_of(trial.case)]
    mistake = explain_error(trial.error, trial.case.typed, exercise)
    return Finding(trial, example, mistake)


def _one_line(place: Place | None) -> list[Listing]:
    if place is None:
        return []
    return [Listing(f"In {place.function}", [Line(place.line, place.text, remark="here")])]
