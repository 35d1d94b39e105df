"""The marks, written out: a spreadsheet, a page for each student, and one on the class."""

import csv
import io
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from chesskit.html import render
from chesskit.teaching.checker.report.html import style
from chesskit.teaching.grading.marks import Job, Mark

CELLS = {"passed": 1, "unclear": ""}  # an empty cell is for the instructor to fill
MOST_MISTAKES = 40


class CommonMistake(NamedTuple):
    title: str
    example: Mark
    by: Job
    students: list[Job]
    exercises: Counter[str]


def spreadsheet(jobs: list[Job], exercises: list[str]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "points", "flags", *map(_as_text, exercises)])
    for job in jobs:
        cells = [CELLS.get(job.marks[name].status, 0) for name in exercises]
        flags = "; ".join(job.all_flags)
        writer.writerow([_as_text(job.student), job.points, _as_text(flags), *cells])
    # Excel reads UTF-8 only after a mark, which other programs would rather not see.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _as_text(cell: str) -> str:
    """A spreadsheet would run =..., and its kin, as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def feedback_page(job: Job, work: str) -> bytes:
    return _page("feedback.html", title=job.student, job=job, work=work)


def class_page(jobs: list[Job], exercises: list[str], title: str) -> bytes:
    values = {"jobs": jobs, "exercises": exercises, "most_shown": MOST_MISTAKES}
    return _page("class.html", title=title, mistakes=_ranked_mistakes(jobs), **values)


def _page(template: str, **values: object) -> bytes:
    def report(mark: Mark) -> str:
        return Path(mark.report).read_text(encoding="utf-8")

    return render(__package__, template, report=report, report_style=style(), **values).encode(
        errors="replace"
    )


def _ranked_mistakes(jobs: list[Job]) -> list[CommonMistake]:
    groups: dict[str, list[tuple[Job, str]]] = defaultdict(list)
    for job in jobs:
        for name, mark in job.marks.items():
            if mark.group:
                groups[mark.group].append((job, name))
    mistakes = []
    for group, cases in groups.items():
        job, name = cases[0]
        students = list({job.page: job for job, _ in cases}.values())
        # One mistake may be worded for each student, and a title must hold for all of them.
        sentences = {job.marks[name].sentence for job, name in cases}
        title = sentences.pop() if len(sentences) == 1 else group.replace("_", " ")
        exercises = Counter(name for _, name in cases)
        mistakes.append(CommonMistake(title, job.marks[name], job, students, exercises))
    return sorted(mistakes, key=lambda mistake: -len(mistake.students))
