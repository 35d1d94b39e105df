"""ck.progress(): which exercises the saved notebooks solve, and what to do next."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from chesskit.html import render
from chesskit.teaching.checker.subject import subject
from chesskit.teaching.course.course import Course, Lesson
from chesskit.teaching.course.notebook_file import Unreadable
from chesskit.teaching.workspace.folder import (
    BUILT_IN,
    course_at,
    course_folder,
    no_lessons,
    typed_folder,
)
from chesskit.teaching.workspace.memory import RememberedWork
from chesskit.teaching.workspace.update import outdated_notice, passed_in, readable_copies
from chesskit.teaching.workspace.versions import State
from chesskit.wording import InputError

SOLVED, STARTED, TO_DO = "solved", "started", "to do"
STATES: dict[str, str] = {State.PASSES: SOLVED, State.FAILS: STARTED, State.BROKEN: STARTED}
QUIET_SECONDS = 0.3


class ExerciseState(NamedTuple):
    lesson: Lesson
    exercise: str
    state: str
    link: str


class LessonRow(NamedTuple):
    lesson: Lesson
    link: str
    steps: list[ExerciseState]
    note: str  # what is wrong with its file

    @property
    def solved(self) -> int:
        return sum(step.state == SOLVED for step in self.steps)

    @property
    def score(self) -> str:
        return f"{self.solved} of {len(self.steps)}"


@dataclass(frozen=True, repr=False)
class Progress:
    _rows: list[LessonRow]
    _notice: str
    _course: Course
    _folder: Path

    @property
    def _steps(self) -> list[ExerciseState]:
        return [step for row in self._rows for step in row.steps]

    @property
    def _next(self) -> ExerciseState | None:
        return next((step for step in self._steps if step.state != SOLVED), None)

    def __repr__(self) -> str:
        width = max((len(row.lesson.title) for row in self._rows), default=0)
        lines = []
        for row in self._rows:
            marks = "".join({SOLVED: "#", STARTED: "+", TO_DO: "."}[s.state] for s in row.steps)
            start = f"{row.lesson.number:3} {row.lesson.title:{width}}"
            lines.append(f"{start}  {row.score}  {marks}  {row.note}".rstrip())
        solved = sum(row.solved for row in self._rows)
        lines.append(f"\nSolved {solved} of {len(self._steps)} exercises (# solved, + started).")
        step = self._next
        lines.append(f"Next: {step.exercise}, in {step.lesson.file}" if step else "Well played!")
        return "\n".join([*lines, self._notice]).rstrip()

    def _repr_html_(self) -> str:
        solved, total = sum(row.solved for row in self._rows), len(self._steps)
        has_our_lessons = any(lesson.course.folder == BUILT_IN for lesson in self._course.lessons)
        return render(
            __package__,
            "progress.html",
            title=self._course.settings.title,
            rows=self._rows,
            solved=solved,
            total=total,
            picture=subject().progress_picture(solved, total) if has_our_lessons else "",
            next=self._next,
            is_outdated=bool(self._notice),
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from chesskit.teaching.workspace.work_bar import WorkBar  # a terminal doesn't need it

        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)
        WorkBar(self._course, self._folder, bool(self._notice)).show()


def progress(folder: str | os.PathLike[str] | None = None) -> Progress:
    """How far you are in each lesson, going by the notebooks that you have saved."""
    if not isinstance(folder, str | os.PathLike | None):
        raise InputError("Write ck.progress(), with nothing between the parentheses.")
    place = course_folder(Path()) if folder is None else typed_folder(folder)
    return progress_of(RememberedWork(course_at(place), place), place)


def progress_of(work: RememberedWork, place: Path) -> Progress:
    lessons = [lesson for lesson in work.course.lessons if lesson.marked]
    if not any(lesson.copies_among(work.files) for lesson in work.course.lessons):
        raise no_lessons(place)
    rows = [_row(lesson, work, place) for lesson in _counting(lessons)]
    work.remember()
    return Progress(rows, outdated_notice(place, work.notebook_of), work.course, place)


def left_off(folder: Path) -> Lesson:
    """Find the first unfinished lesson, starting from the answered one that was saved last.

    It reads the checks' stored outputs and runs nothing, so a learner's code can't delay the lab.
    """
    course, copies = course_at(folder), {copy.name.name: copy for copy in readable_copies(folder)}
    started = [copy for copy in copies.values() if copy.has_answers()]
    if not started:
        return course.lessons[0]
    latest = max(reversed(started), key=lambda copy: (folder / copy.name).stat().st_mtime)
    last = course.find_lesson(latest.name.name)
    for lesson in course.lessons[course.lessons.index(last) :]:
        cells = copies[lesson.file].notebook["cells"] if lesson.file in copies else []
        if not lesson.marked or not passed_in(cells).issuperset(lesson.marked):
            return lesson
    return last


def _counting(lessons: list[Lesson]) -> Iterator[Lesson]:
    """Yield the lessons, and show a progress line if checking them takes more than a moment."""
    started, shown = time.monotonic(), None
    for done, lesson in enumerate(lessons):
        if time.monotonic() - started > QUIET_SECONDS:
            shown = shown or _status_line()
            shown(f"Checking your answers: {done} of {len(lessons)} lessons")
        yield lesson
    if shown:
        shown("")


def _status_line() -> Callable[[str], object]:
    if (ipython := sys.modules.get("IPython")) and hasattr(ipython.get_ipython(), "kernel"):
        line = ipython.display.display({"text/plain": ""}, raw=True, display_id=True)
        return lambda text: line.update({"text/plain": text}, raw=True)
    return lambda text: sys.stderr.isatty() and sys.stderr.write(f"\r{text:50}\r")


def _row(lesson: Lesson, work: RememberedWork, folder: Path) -> LessonRow:
    copies = sorted(lesson.copies_among(work.files), key=lambda path: path.name != lesson.file)
    note = "Not here yet; get a fresh copy of it."
    link, ids = quote((folder / (copies[0].name if copies else lesson.file)).as_posix()), []
    try:
        for copy in copies[:1]:
            ids, note = [cell.get("id") for cell in work.notebook_of(copy)["cells"]], ""
    except Unreadable as error:
        note = str(error)
    steps = []
    for name, standing in work.standings(lesson.marked).items():
        cell = f"task-{name}" if f"task-{name}" in ids else f"exercise-{name}"
        state = STATES.get(standing.state, TO_DO)
        # The answer may be in a second copy of the lesson.
        file = quote((folder / standing.file).as_posix()) if standing.file else link
        steps.append(ExerciseState(lesson, name, state, f"{file}#cell-id={cell}"))
    return LessonRow(lesson, link, steps, note)
