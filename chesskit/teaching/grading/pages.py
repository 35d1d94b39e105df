"""The page for each student, and the one on the class."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from chesskit.html import render
from chesskit.teaching.checker.report.html import highlight, style
from chesskit.teaching.grading.gradebook import NO_HAND_IN, Entry
from chesskit.teaching.grading.marks import Mark
from chesskit.teaching.grading.rubric import Rubric
from chesskit.teaching.grading.sheet import Record
from chesskit.teaching.grading.tables import as_number

MOST_MISTAKES = 40


class CommonMistake(NamedTuple):
    title: str
    example: Mark
    by: Entry
    students: list[Entry]
    exercises: Counter[str]


def feedback_page(entry: Entry, rubric: Rubric) -> bytes:
    return _page("feedback.html", title=entry.record.student, entry=entry, rubric=rubric)


def staff_page(entry: Entry, rubric: Rubric, reports: Path) -> bytes:
    """Show the marks and the marked code, starting with the files that hold the answers."""
    stored = reports / Path(entry.record.code).name
    code = json.loads(stored.read_bytes()) if stored.is_file() else []
    counted = {mark.file for mark in entry.record.marks.values()}
    code.sort(key=lambda part: part[0] not in counted)
    values = {"entry": entry, "rubric": rubric, "code": code, "highlight": highlight}
    return _page("staff.html", title=entry.record.student, **values)


def class_page(entries: list[Entry], rubric: Rubric) -> bytes:
    marked = [entry for entry in entries if entry.record.marks]
    names = dict.fromkeys(step for entry in marked for step in _steps_of(entry.record))
    steps = [name for name in names if not any(other.startswith(f"{name}.") for other in names)]
    statuses = {step: Counter(e.record.mark_for(step).status for e in marked) for step in steps}
    stuck = defaultdict(list)
    for entry in marked:
        unsolved = (step for step in steps if entry.record.mark_for(step).status != "passed")
        stuck[next(unsolved, "")].append(entry)
    unmarked = [entry for entry in entries if not entry.record.marks]
    return _page(
        "class.html",
        title=rubric.title,
        rubric=rubric,
        entries=marked,
        absent=[entry.record.student for entry in unmarked if NO_HAND_IN in entry.flags],
        elsewhere=[entry.record.student for entry in unmarked if NO_HAND_IN not in entry.flags],
        statuses=statuses,
        stuck=stuck,
        mistakes=_ranked_mistakes(marked),
        most_shown=MOST_MISTAKES,
    )


def _steps_of(record: Record) -> Iterator[str]:
    """Yield each exercise, but for a whole program each of its requirements."""
    for name, mark in record.marks.items():
        yield from [f"{name}.{step}" for step in mark.parts] or [name]


def _page(template: str, **values: object) -> bytes:
    def report(mark: Mark) -> str:
        return Path(mark.report).read_text(encoding="utf-8")

    tools = {"report": report, "report_style": style(), "number": as_number}
    return render(__package__, template, **tools, **values).encode(errors="replace")


def _ranked_mistakes(marked: list[Entry]) -> list[CommonMistake]:
    groups: dict[str, list[tuple[Entry, str, Mark]]] = defaultdict(list)
    for entry in marked:
        for name in _steps_of(entry.record):
            if (mark := entry.record.mark_for(name)).group:
                groups[mark.group].append((entry, name, mark))
    mistakes = []
    for group, cases in groups.items():
        by, _, example = cases[0]
        students = list({entry.record.page: entry for entry, *_ in cases}.values())
        # A mistake's sentence may differ between students. If so, its id serves as the title.
        sentences = {mark.sentence for *_, mark in cases}
        title = sentences.pop() if len(sentences) == 1 else group.replace("_", " ")
        exercises = Counter(name for _, name, _ in cases)
        mistakes.append(CommonMistake(title, example, by, students, exercises))
    return sorted(mistakes, key=lambda mistake: -len(mistake.students))
