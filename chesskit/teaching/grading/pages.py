"""The page for each student, and the one on the class."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from chesskit.html import render
from chesskit.teaching.checker.report.html import highlight, style
from chesskit.teaching.grading.gradebook import NO_HAND_IN, Entry
from chesskit.teaching.grading.marks import Job, Mark
from chesskit.teaching.grading.rubric import Rubric
from chesskit.teaching.grading.tables import as_number

MOST_MISTAKES = 40


class CommonMistake(NamedTuple):
    title: str
    example: Mark
    by: Entry
    students: list[Entry]
    exercises: Counter[str]


def feedback_page(entry: Entry, rubric: Rubric) -> bytes:
    return _page("feedback.html", title=entry.submission.student, entry=entry, rubric=rubric)


def staff_page(entry: Entry, rubric: Rubric, reports: Path) -> bytes:
    """The files that hold the answers come first."""
    assert entry.job
    stored = reports / Path(entry.record.code).name
    code = json.loads(stored.read_bytes()) if stored.is_file() else []
    counted = {mark.file for mark in entry.job.marks.values()}
    code.sort(key=lambda part: part[0] not in counted)
    values = {"entry": entry, "rubric": rubric, "code": code, "highlight": highlight}
    return _page("staff.html", title=entry.submission.student, **values)


def class_page(entries: list[Entry], rubric: Rubric) -> bytes:
    marked = [(entry, dict(_every_mark(entry.job))) for entry in entries if entry.job]
    names = dict.fromkeys(name for _, marks in marked for name in marks)
    steps = [name for name in names if not any(other.startswith(f"{name}.") for other in names)]
    statuses, stuck = {step: Counter[str]() for step in steps}, defaultdict(list)
    for entry, job in ((entry, entry.job) for entry in entries if entry.job):
        for step in steps:
            statuses[step][job.mark_for(step).status] += 1
        unsolved = (step for step in steps if job.mark_for(step).status != "passed")
        stuck[next(unsolved, "")].append(entry)
    unmarked = [entry for entry in entries if not entry.job]
    return _page(
        "class.html",
        title=rubric.title,
        rubric=rubric,
        entries=[entry for entry, _ in marked],
        absent=[entry.submission.student for entry in unmarked if NO_HAND_IN in entry.flags],
        elsewhere=[entry.submission.student for entry in unmarked if NO_HAND_IN not in entry.flags],
        statuses=statuses,
        stuck=stuck,
        mistakes=_ranked_mistakes(marked),
        most_shown=MOST_MISTAKES,
    )


def _every_mark(job: Job) -> Iterator[tuple[str, Mark]]:
    """A whole program counts by its requirements."""
    for name, mark in job.marks.items():
        steps = [f"{name}.{step}" for step in mark.parts] or [name]
        yield from ((step, job.mark_for(step)) for step in steps)


def _page(template: str, **values: object) -> bytes:
    def report(mark: Mark) -> str:
        return Path(mark.report).read_text(encoding="utf-8")

    tools = {"report": report, "report_style": style(), "number": as_number}
    return render(__package__, template, **tools, **values).encode(errors="replace")


def _ranked_mistakes(marked: list[tuple[Entry, dict[str, Mark]]]) -> list[CommonMistake]:
    groups: dict[str, list[tuple[Entry, str, Mark]]] = defaultdict(list)
    for entry, marks in marked:
        for name, mark in marks.items():
            if mark.group:
                groups[mark.group].append((entry, name, mark))
    mistakes = []
    for group, cases in groups.items():
        by, _, example = cases[0]
        students = list({entry.page: entry for entry, *_ in cases}.values())
        # One mistake may be worded for each student, and a title must hold for all of them.
        sentences = {mark.sentence for *_, mark in cases}
        title = sentences.pop() if len(sentences) == 1 else group.replace("_", " ")
        exercises = Counter(name for _, name, _ in cases)
        mistakes.append(CommonMistake(title, example, by, students, exercises))
    return sorted(mistakes, key=lambda mistake: -len(mistake.students))
