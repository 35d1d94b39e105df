"""What is to be marked, and the marks that come back."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from chesskit.teaching.checker.judge.judgement import Status
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.programs.requirements import FAILED, NOT_TESTED
from chesskit.wording import listing

BORROWED = "borrowed"
NOT_PYTHON = re.compile(r"crashed: (Syntax|Indentation|Tab)Error")


class Mark(NamedTuple):
    status: str  # a Status, or "borrowed"
    sentence: str = ""
    group: str = ""  # the same for all who make the same mistake
    report: str = ""  # the file that holds its explanation
    flag: str = ""
    parts: Mapping[str, "Mark"] = {}  # a whole program has one for each requirement
    file: str = ""  # the student's file that holds the answer
    for_staff: str = ""  # describes the hidden case that it fails
    result: Result | None = None  # kept only if no report file was written


NOTHING = Mark(Status.NOT_ATTEMPTED, "Nothing is written for this exercise.")
NOT_FOUND = Mark(Status.NOT_ATTEMPTED, "Your files hold nothing of this name.", flag="not found")


class Task(NamedTuple):
    course: Path
    exercises: list[str]
    own: Mapping[str, Path] = {}  # the instructor's exercises of no course, each with its file
    allowed: Sequence[str] = ()  # the ck names that answers may use, besides the lesson's
    seconds: float = 20
    settings: Path | None = None  # for whole programs
    unconfined: bool = False  # whether programs may run on a system that can't confine them
    reports: Path | None = None  # the folder that reports are written to, to save memory


class Facts(NamedTuple):
    """What the examiner tells the main process about an exercise."""

    visible: int  # the number of visible cases
    hidden: int
    praise: str
    offered: list[str]  # the names of chesskit that its lesson's solutions use
    hidden_key: bytes | None  # the hidden cases without their answers, for a child to load


class Job(NamedTuple):
    """One student's work, in a temporary folder."""

    folder: Path
    files: list[Path]  # the newest first
    answers: list[Path]  # the notebooks and scripts that count
    # The remaining fields are for `chesskit check`, which names one file or a command.
    others: Sequence[Path] = ()  # notebooks for ck.mine to fetch from
    main: Path | None = None
    command: Sequence[str] = ()


def by_hand(why: str) -> Mark:
    why = why.rstrip(".")[:400]
    flag = f"mark by hand, as chesskit could not check this ({why})"
    return Mark(Status.UNCLEAR, f"chesskit could not check this: {why}.", flag=flag)


def borrowed(place: str) -> Mark:
    why = (
        "This answer asks chesskit for a result, and does not pass without it, "
        f"so it earns no point. See {place}"
    )
    return Mark(BORROWED, why, flag=f"borrowed from chesskit in {place}")


def of_result(task: Task, result: Result, group: str = "") -> Mark:
    """Make a result's mark. It is grouped by its mistake's name, or else under `group`."""
    sentence = result.diagnosis or f"{result.failed:,} of {result.total:,} cases fail."
    # The ids own_1, own_2 and so on repeat in every exercise, so add the exercise's name.
    named = result.mistake and result.mistake.replace("own_", f"{result._exercise}_")
    group = "" if result.status == Status.UNCLEAR else named or group
    mark = Mark(result.status, str(sentence), group)
    text = str(result).encode(errors="replace")  # fails early if a child sent a bad result
    if task.reports is None:
        return mark._replace(result=result)
    html = result._html().encode(errors="replace")
    report = task.reports / f"{uuid4().hex}.html"
    report.write_bytes(html)
    report.with_suffix(".txt").write_bytes(text)
    return mark._replace(report=str(report))


def of_program(task: Task, result: Result) -> Mark:
    outcomes = result.requirements or {}
    untested = [step for step, outcome in outcomes.items() if outcome == NOT_TESTED]
    flag = f"{listing(untested)} not tested, to mark by hand" if untested else ""
    if result.status == Status.ERROR and (
        result.mistake in ("cannot_run", "compile_error")
        or NOT_PYTHON.search(result.diagnosis or "")
    ):
        return of_result(task, result)._replace(flag=f"it never starts. {result.diagnosis}")
    if result.mistake in ("not_followed", "cannot_run"):
        flag = f"{result.diagnosis} What is not tested is to mark by hand"
    parts = dict.fromkeys(outcomes, Mark(Status.PASSED, "It passes."))
    parts |= dict.fromkeys(untested, Mark(Status.UNCLEAR, "This was not tested."))
    for step in (step for step, outcome in outcomes.items() if outcome == FAILED):
        parts[step] = of_result(task, result._parts.get(step, result))
    return of_result(task, result)._replace(flag=flag, parts=parts)
