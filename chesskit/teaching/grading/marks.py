"""What is to be marked, and the marks that come back."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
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

    def as_text(self) -> str:
        if self.report:
            return Path(self.report).with_suffix(".txt").read_text(encoding="utf-8")
        return self.sentence


NOTHING = Mark(Status.NOT_ATTEMPTED, "Nothing is written for this exercise.")
NOT_FOUND = Mark(Status.NOT_ATTEMPTED, "Your files hold nothing of this name.", flag="not found")


class Task(NamedTuple):
    course: Path
    exercises: list[str]
    own_files: Sequence[Path] = ()  # the instructor's files of exercises
    own: Sequence[str] = ()  # the names of the exercises in those files
    allowed: Sequence[str] = ()  # the ck names that answers may use, besides the lesson's
    seconds: float = 20
    settings: Path | None = None  # for whole programs
    unconfined: bool = False  # whether programs may run on a system that can't confine them
    reports: Path | None = None  # the folder that reports are written to, to save memory

    @property
    def with_images(self) -> bool:
        return self.reports is not None


@dataclass
class Job:
    """One student's work, in a temporary folder."""

    folder: Path
    files: list[Path]  # the newest first
    answers: list[Path]  # the notebooks and scripts that count
    flags: list[str] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)
    digest: str = ""  # a hash of its files' contents
    code: str = ""  # names the file, among the reports, that holds a copy of the marked code
    # The remaining fields are for `chesskit check`, which names one file or a command.
    others: list[Path] = field(default_factory=list)  # notebooks for ck.mine to fetch from
    main: Path | None = None
    command: list[str] = field(default_factory=list)

    def mark_for(self, row: str) -> Mark:
        """Return a rubric row's mark. If a program never ran, its requirements share its mark."""
        exercise, _, requirement = row.partition(".")
        whole = self.marks.get(exercise, Mark(Status.UNCLEAR, "This has not been marked yet."))
        return whole.parts.get(requirement, whole)

    @property
    def mark_flags(self) -> list[str]:
        names = defaultdict(list)
        for name, mark in self.marks.items():
            names[mark.flag].append(name)
        return [f"{', '.join(names[flag])}: {flag}" for flag in names if flag]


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


def stored_marks(marks: Mapping[str, Mark]) -> dict[str, Any]:
    """Turn marks into JSON, so that a later run can write their pages without the hand-in."""
    return {
        name: mark._asdict() | {"report": Path(mark.report).name, "parts": stored_marks(mark.parts)}
        for name, mark in marks.items()
    }


def restored_marks(stored: dict[str, Any], reports: Path) -> dict[str, Mark]:
    marks = {}
    for name, fields in stored.items():
        file = reports / Path(fields["report"]).name
        parts = restored_marks(fields["parts"], reports)
        marks[name] = Mark(**fields)._replace(report=str(file) * file.is_file(), parts=parts)
    return marks
