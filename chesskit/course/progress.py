"""ck.progress(): which exercises the saved notebooks solve, and what to do next."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from chesskit.course.cells import Unreadable, read_notebook
from chesskit.course.editions import outdated_notice, readable_copies
from chesskit.course.lessons import (
    Lesson,
    course_folder,
    find_lesson,
    lessons,
    no_lessons,
    typed_folder,
)
from chesskit.course.memory import contents, kept_in, recall
from chesskit.course.mine import attempt
from chesskit.rules.errors import InputError

SOLVED, STARTED, TO_DO = "solved", "started", "to do"


class Step(NamedTuple):
    lesson: Lesson
    exercise: str
    state: str
    link: str


class Row(NamedTuple):
    lesson: Lesson
    link: str
    steps: list[Step]
    note: str  # what is wrong with its file

    @property
    def solved(self) -> int:
        return sum(step.state == SOLVED for step in self.steps)

    @property
    def score(self) -> str:
        return f"{self.solved} of {len(self.steps)}"


@dataclass(frozen=True, repr=False)
class Progress:
    _rows: list[Row]
    _notice: str

    @property
    def _steps(self) -> list[Step]:
        return [step for row in self._rows for step in row.steps]

    @property
    def _next(self) -> Step | None:
        return next((step for step in self._steps if step.state != SOLVED), None)

    def __repr__(self) -> str:
        width = max(len(row.lesson.title) for row in self._rows)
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
        from jinja2 import Template

        page = Path(__file__).with_name("progress.html").read_text(encoding="utf-8")
        template: Template = Template(page, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        return template.render(
            rows=self._rows,
            solved=sum(row.solved for row in self._rows),
            total=len(self._steps),
            next=self._next,
            notice=self._notice,
        )


def progress(folder: str | os.PathLike[str] | None = None) -> Progress:
    """How far you are in each lesson, going by the notebooks that you have saved."""
    if not isinstance(folder, str | os.PathLike | None):
        raise InputError("Write ck.progress(), with nothing between the parentheses.")
    place = course_folder(Path()) if folder is None else typed_folder(folder)
    if not os.path.isdir(place) or not any(lesson.copies_in(place) for lesson in lessons()):
        raise no_lessons(place)
    found = _states([name for lesson in lessons() for name in lesson.exercises], place)
    rows = [_row(lesson, place, found) for lesson in lessons() if lesson.exercises]
    return Progress(rows, outdated_notice(place))


def left_off(folder: Path) -> Lesson:
    """The lesson that was last worked on, or the one after it if that is finished."""
    started = [copy for copy in readable_copies(folder) if copy.written_cells()]
    if not started:
        return lessons()[0]
    latest = max(reversed(started), key=lambda copy: copy.path.stat().st_mtime)
    last = find_lesson(latest.path.name)
    for lesson in lessons()[lessons().index(last) :]:
        if set(_states(lesson.exercises, folder).values()) != {SOLVED}:
            return lesson
    return last


def _states(names: list[str], folder: Path) -> dict[str, str]:
    def work_out() -> str:
        tried = [attempt(name, folder) for name in _counting(names)]
        return ",".join(
            SOLVED if one.answer else STARTED if one.problem else TO_DO for one in tried
        )

    with kept_in(folder):
        states = recall([names, contents(folder, "*.ipynb"), contents(folder, "*.py")], work_out)
    return dict(zip(names, states.split(","), strict=False))


def _counting(names: list[str]) -> Iterator[str]:
    """Checking a whole course takes some seconds, so show how far it is until it is done."""
    if not type(sys.stdout).__module__.startswith("ipykernel"):
        from tqdm import tqdm

        look = "Checking your answers: {n} of {total} |{bar:20}|"
        yield from tqdm(names, bar_format=look, delay=0.3, leave=False, disable=None)
        return
    from IPython.display import DisplayHandle

    line = DisplayHandle()
    line.display({"text/plain": ""}, raw=True)
    for done, name in enumerate(names):
        line.update({"text/plain": f"Checking your answers: {done} of {len(names)}"}, raw=True)
        yield name
    line.update({"text/plain": ""}, raw=True)


def _row(lesson: Lesson, folder: Path, found: dict[str, str]) -> Row:
    path = [*lesson.copies_in(folder), folder / lesson.file][0]
    link, ids, note = quote(path.as_posix()), [], ""
    try:
        ids = [cell.get("id") for cell in read_notebook(path)["cells"]]
    except Unreadable as error:
        note = str(error) if path.exists() else "Not here yet; chesskit lessons adds it."
    steps = []
    for name in lesson.exercises:
        cell = f"task-{name}" if f"task-{name}" in ids else f"exercise-{name}"
        state = TO_DO if note and found[name] == STARTED else found[name]
        steps.append(Step(lesson, name, state, f"{link}#cell-id={cell}"))
    return Row(lesson, link, steps, note)
