"""The result of a whole program: what became of each requirement, and a replay of each failure."""

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.report.parts import Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.programs.requirements import (
    FAILED,
    NO_ERRORS,
    NOT_TESTED,
    PASSED,
    Failure,
    Requirements,
)
from chesskit.teaching.programs.settings import FILE
from chesskit.teaching.programs.transcript import CRASHES, NEVER_ENDS, Transcript, retell
from chesskit.teaching.programs.trials import Trials
from chesskit.wording import listing, plural


def result_of(job: str, trials: Trials) -> Result:
    steps, outcomes = trials.steps, trials.steps.outcomes()
    parts: dict[str, Result] = {}
    for name in steps.names:
        if name not in parts and (failure := steps.failures.get(name)):
            # Requirements that failed in the same run share one replay.
            names = [other for other, each in steps.failures.items() if each is failure]
            parts |= dict.fromkeys(names, _replay(job, names, trials.program.name, failure))
    untested = list(outcomes.values()).count(NOT_TESTED)
    mistake = diagnosis = None
    if parts:
        lead = parts[NO_ERRORS if NO_ERRORS in parts else next(iter(parts))]
        status, mistake, diagnosis = lead.status, lead.mistake, lead.diagnosis
        fail = "fails" if len(parts) == 1 else "fail"
        summary = f"{len(parts)} of {len(outcomes)} requirements {fail}."
    elif untested:
        summary = f"I found no fault, but could not test {plural(untested, 'requirement')}."
        status, mistake, diagnosis = Status.UNCLEAR, NOT_TESTED, summary
    else:
        status, summary = Status.PASSED, f"correct! All {len(outcomes)} requirements are met."
    report = Report(f"{job}: {summary}", first=_how_it_talks(trials), example=[_table(outcomes)])
    counts = len(parts) + untested, len(outcomes)
    return Result(
        job, status, *counts, report, mistake, diagnosis, requirements=outcomes, _parts=parts
    )


def _how_it_talks(trials: Trials) -> str:
    return " ".join([f"I ran {trials.program.name}.", *trials.found])


def _table(outcomes: dict[str, str]) -> str:
    titles = {PASSED: "Passed", FAILED: "Failed", NOT_TESTED: "Not tested"}
    groups = {title: [n for n in outcomes if outcomes[n] == way] for way, title in titles.items()}
    return "\n".join(f"{title}: {', '.join(names)}" for title, names in groups.items() if names)


def _replay(job: str, names: list[str], program: str, failure: Failure) -> Result:
    fault = failure.fault
    typed = " | ".join(line or "(Enter)" for line in failure.transcript.typed)
    command = " ".join([program, *failure.arguments])
    report = Report(
        f"{listing(f'{job}.{name}' for name in names)}: not right yet.",
        example=[failure.file, retell(failure.transcript)],
        behavior=failure.behavior,
        pictures=fault.pictures,
        footnote=f"To see it, run {command}" + (f" and type: {typed}" if typed else "."),
    )
    status = {CRASHES: Status.ERROR, NEVER_ENDS: Status.STOPPED}.get(fault.id, Status.WRONG)
    return Result(job, status, 1, 1, report, fault.id, fault.sentence)


def not_run(job: str, steps: Requirements, mistake: str, why: str, complaint: str = "") -> Result:
    """Report a program that never ran. With a compiler's `complaint`, that is its own fault."""
    outcomes = steps.outcomes() | ({NO_ERRORS: FAILED} if complaint else {})
    status = Status.ERROR if complaint else Status.UNCLEAR
    report = Report(f"{job}: could not be run.", example=[complaint])
    return Result(job, status, 0, 0, report, mistake, why, requirements=outcomes)


def not_followed(job: str, trials: Trials, sought: str, run: Transcript, toml: str) -> Result:
    report = Report(
        f"{job}: I couldn't follow this program, so it gets no mark.",
        first=_how_it_talks(trials),
        example=[
            retell(run),
            run.trouble and f"{run.trouble}. I may have typed what it did not expect.",
        ],
        footnote=f"To say how it talks, adapt these lines and save them as {FILE}:\n{toml}",
    )
    sentence = f"In {plural(len(trials.runs), 'run')} I could not find {sought}."
    outcomes = trials.steps.outcomes()
    return Result(
        job, Status.UNCLEAR, 0, 0, report, "not_followed", sentence, requirements=outcomes
    )
