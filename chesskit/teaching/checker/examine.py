"""From a verdict to the full result: what to say, about which case, and where in the code."""

import re
from dataclasses import replace
from operator import attrgetter
from typing import Any

from chesskit.teaching.checker.diagnosis import with_evidence
from chesskit.teaching.checker.investigation import Investigation
from chesskit.teaching.checker.judge.errors import explain_error
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.judgement import Judgement, Status, judge, our_fault
from chesskit.teaching.checker.judge.records import Finding, Mistake, Trial
from chesskit.teaching.checker.judge.symptoms import commonest_symptom, example_of, find_fault
from chesskit.teaching.checker.report.parts import CORRECT, HERE, Line, Listing, Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.checker.run.outer_variables import OuterVariables
from chesskit.teaching.checker.run.runner import Runner
from chesskit.teaching.checker.run.source import Place, definitions_of, place_of
from chesskit.teaching.isolation.guard import Refused
from chesskit.teaching.isolation.scratch import guarded
from chesskit.wording import listing, plural

CANNOT_SHOW = "chesskit itself could not lay out your code ({}). The verdict above still holds."


def examine(exercise: Exercise, function: Any, verdict: Judgement | None = None) -> Result:
    with guarded():  # so that all the runs share one scratch copy
        verdict = judge(exercise, function) if verdict is None else verdict
        plain, finding = _from_the_answers(exercise, function, verdict)
        if finding is None or not (definitions := definitions_of(function)):
            return _with_diagnosis(plain)
        try:
            with OuterVariables(function):
                found = Investigation(exercise, definitions, verdict.trials, finding)
                return _with_diagnosis(with_evidence(plain, found))
        except Exception as error:  # the verdict doesn't depend on the investigation, so it stands
            footnote = CANNOT_SHOW.format(type(error).__name__)
            return replace(plain, _report=replace(plain._report, footnote=footnote))


def first_look(exercise: Exercise, function: Any, verdict: Judgement) -> Result:
    """Make a result that shows the failing case, without the slow investigation of the code."""
    return _from_the_answers(exercise, function, verdict)[0]


def _from_the_answers(
    exercise: Exercise, function: Any, verdict: Judgement
) -> tuple[Result, Finding | None]:
    """Make a result from the answers alone. Also return its Finding, if the code may explain it."""
    record = exercise.name, verdict.status, verdict.failed, verdict.total
    headline = f"{exercise.name}: {_summary(exercise, verdict)}".strip()
    if verdict:
        return Result(*record, Report(headline, footnote=_remark(exercise, verdict.trials))), None
    if verdict.obstacle:
        report = Report(headline, listings=_one_line(verdict.place), hints=exercise.hints)
        return Result(*record, report, *verdict.obstacle[:2], verdict.place), None
    with our_fault(exercise):
        finding = _finding(exercise, function, verdict)
        is_leftover = bool(verdict.changed) and _passes_alone(exercise, function, finding.trial)
    place = place_of(finding.trial.error) if finding.trial.error else None
    if is_leftover:
        place = _first_use(function, verdict.changed[0])
        sentence = (
            f"{_carries_over(verdict)} As a first call, this one would be right. "
            f"Give {listing(verdict.changed)} a starting value inside the function."
        )
        finding = finding._replace(mistake=Mistake("left_over", sentence), behavior="", aside="")
    elif verdict.changed:
        finding = finding._replace(aside=f"{finding.aside} {_carries_over(verdict)}".strip())
    if verdict.refusal and not isinstance(finding.trial.error, Refused):  # the code caught it
        finding = finding._replace(aside=f"{finding.aside} {verdict.refusal}".strip())
    report = Report(
        headline,
        example=finding.example,
        behavior=finding.behavior,
        aside=finding.aside,
        pictures=finding.pictures,
        listings=_one_line(place),
        hints=exercise.hints,
    )
    mistake, diagnosis = finding.mistake[:2] if finding.mistake else (None, None)
    result = Result(*record, report, mistake, diagnosis, place)
    return result, finding if finding.is_in_the_code and not is_leftover else None


def _remark(exercise: Exercise, trials: list[Trial]) -> str:
    if remark := next(filter(None, map(attrgetter("remark"), trials)), ""):
        return remark
    if "printed" not in exercise.key.compares and any(map(attrgetter("has_printed"), trials)):
        return "What it printed along the way is not shown."
    return ""


def _with_diagnosis(result: Result) -> Result:
    """If no mistake was named, use the description of what the code does as the diagnosis."""
    if result.diagnosis or not (behavior := result._report.behavior):
        return result
    return replace(result, diagnosis=behavior, _report=replace(result._report, behavior=""))


def _summary(exercise: Exercise, verdict: Judgement) -> str:
    if verdict:
        return f"{CORRECT} {exercise.praise()}"
    if verdict.status is Status.NOT_ATTEMPTED:
        return "waiting for your code."
    if verdict.obstacle:
        return "not right yet." if verdict.status is Status.WRONG else "could not be checked."
    if len(verdict.trials) < verdict.total or verdict.total == 1:
        return "not right yet."
    fail = "fails" if verdict.failed == 1 else "fail"
    return f"{verdict.failed:,} of {plural(verdict.total, 'case')} {fail}."


def _finding(exercise: Exercise, function: Any, verdict: Judgement) -> Finding:
    if verdict.status is Status.WRONG:
        return find_fault(exercise, verdict.trials)
    stopped = verdict.status is Status.STOPPED
    answered = [trial for trial in verdict.trials if not trial.error and not trial.case.raises]
    wrong = [trial for trial in answered if not trial.passed]
    has_while = any("while" in definition.text for definition in definitions_of(function))
    if stopped and wrong and exercise.explain and not has_while:
        # With no while loop, the code is probably just slow, and a wrong answer may show why.
        trial, own = commonest_symptom(exercise, answered, wrong[:1])
        return Finding(trial, example_of(exercise, trial), own)
    trial = verdict.trials[-1] if stopped else next(t for t in verdict.trials if t.error)
    assert trial.error is not None
    outcome = "gave no answer." if place_of(trial.error) else "gave no usable answer."
    if trial.case.raises:
        outcome = f"should raise {trial.case.raises}."
    example = [f"{exercise.call_of(trial.case)} {outcome}", *exercise.setting_of(trial.case)]
    mistake = explain_error(trial.error, trial.case.typed, exercise.surroundings)
    return Finding(trial, example, mistake)


def _passes_alone(exercise: Exercise, function: Any, trial: Trial) -> bool:
    with OuterVariables(function), Runner(exercise.key.limits) as runner:
        return exercise.attempt(runner, function, trial.case).passed


def _carries_over(verdict: Judgement) -> str:
    return (
        f"Your code changes {listing(verdict.changed)}, which it does not make anew for each "
        "call. So a call starts with what the one before left behind."
    )


def _first_use(function: Any, name: str) -> Place | None:
    word = re.compile(rf"^[^#]*\b{re.escape(name.rpartition('.')[2])}\b")
    for definition in definitions_of(function):
        if name in definition.uses() or name in definition.lines[0]:
            for number, line in enumerate(definition.lines, start=1):
                if word.match(line):
                    return definition.place(number)
    return None


def _one_line(place: Place | None) -> list[Listing]:
    if place is None:
        return []
    return [Listing(f"In {place.function}", [Line(place.line, place.text, remark=HERE)])]
