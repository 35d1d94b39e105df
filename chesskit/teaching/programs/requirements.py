"""What became of each requirement of a whole program, and the Result that reports it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.judge.records import Mistake
from chesskit.teaching.checker.report.parts import Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.programs.transcript import CRASHES, NEVER_ENDS, Transcript, retell
from chesskit.wording import listing, plural

PASSED, FAILED, NOT_TESTED = "passed", "failed", "not_tested"
NO_ERRORS = "no_errors"
MOST_HANGS = 2  # each hang costs seconds, so we give up after this many


class Lost(Exception):
    """We can't follow the program. The text says what we were looking for."""


class Failure(NamedTuple):
    fault: Mistake
    transcript: Transcript  # the simplest run that shows it
    behavior: str = ""  # what a rule does over all the runs


# A failure; or True if the program did as it should, and False if we can't tell.
Outcome = Failure | bool


def failure_in(run: Transcript, mistake: str, sentence: str) -> Failure:
    """Blame the run's crash or hang if it had one, and otherwise this mistake."""
    return Failure(run.fault or Mistake(mistake, sentence), run)


class Requirements:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = [*names, NO_ERRORS]
        self.outcomes = dict.fromkeys(self.names, NOT_TESTED)
        self.failures: dict[str, Failure] = {}

    def passes(self, *names: str) -> None:
        """Mark these as passed. A failure overrides that, whether it comes earlier or later."""
        self.outcomes |= {name: PASSED for name in names if name not in self.failures}

    def fails(self, name: str, failure: Failure) -> None:
        self.failures.setdefault(name, failure)
        if failure.fault.id in (CRASHES, NEVER_ENDS):
            self.failures.setdefault(NO_ERRORS, failure)
        self.outcomes |= dict.fromkeys(self.failures, FAILED)
        hangs = {id(each) for each in self.failures.values() if each.fault.id == NEVER_ENDS}
        if len(hangs) >= MOST_HANGS:
            raise Lost("runs that end")

    def record(self, name: str, outcomes: Sequence[Outcome]) -> None:
        for failure in (each for each in outcomes if isinstance(each, Failure)):
            self.fails(name, failure)
        if outcomes and all(outcomes):
            self.passes(name)


def result_of(job: str, steps: Requirements, how_it_talks: str) -> Result:
    outcomes = steps.outcomes
    parts: dict[str, Result] = {}
    for name in steps.names:
        if name not in parts and (failure := steps.failures.get(name)):
            # Requirements that failed in the same run share one replay.
            names = [other for other, each in steps.failures.items() if each is failure]
            parts |= dict.fromkeys(names, _replay(job, names, failure))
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
    report = Report(f"{job}: {summary}", first=how_it_talks, example=[_table(outcomes)])
    counts = len(parts) + untested, len(outcomes)
    return Result(
        job, status, *counts, report, mistake, diagnosis, requirements=outcomes, _parts=parts
    )


def _table(outcomes: dict[str, str]) -> str:
    titles = {PASSED: "Passed", FAILED: "Failed", NOT_TESTED: "Not tested"}
    groups = {title: [n for n in outcomes if outcomes[n] == way] for way, title in titles.items()}
    return "\n".join(f"{title}: {', '.join(names)}" for title, names in groups.items() if names)


def _replay(job: str, names: list[str], failure: Failure) -> Result:
    fault, run, behavior = failure
    typed = " | ".join(line or "(Enter)" for line in run.typed)
    report = Report(
        f"{listing(f'{job}.{name}' for name in names)}: not right yet.",
        example=[run.file, retell(run)],
        behavior=behavior,
        pictures=fault.pictures,
        footnote=f"To see it, run {run.command}" + (f" and type: {typed}" if typed else "."),
    )
    status = {CRASHES: Status.ERROR, NEVER_ENDS: Status.STOPPED}.get(fault.id, Status.WRONG)
    return Result(job, status, 1, 1, report, fault.id, fault.sentence)


def not_run(job: str, steps: Requirements, mistake: str, why: str, complaint: str = "") -> Result:
    """Report a program that never ran. With a compiler's `complaint`, that is its own fault."""
    outcomes = steps.outcomes | ({NO_ERRORS: FAILED} if complaint else {})
    status = Status.ERROR if complaint else Status.UNCLEAR
    report = Report(f"{job}: could not be run.", example=[complaint])
    return Result(job, status, 0, 0, report, mistake, why, requirements=outcomes)
