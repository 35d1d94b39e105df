"""ck.progress(): which exercises the saved notebooks solve, and what to do next."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from chesskit.course.answers import find_answers
from chesskit.course.cells import Unreadable, read_notebook
from chesskit.course.editions import copies_in, outdated_notice
from chesskit.course.lessons import Lesson, course_folder, homes, lessons, no_lessons, typed_folder
from chesskit.course.mine import attempt
from chesskit.exercises.notebooks import PACKAGE
from chesskit.rules.errors import InputError

SOLVED, STARTED, TO_DO = "solved", "started", "to do"
# Verdicts that were worked out before. Jupyter hides this folder, and deleting it loses nothing.
CACHE = Path("__pycache__/chesskit-progress.json")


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
    if not any(lesson.copies_in(place) for lesson in lessons()):
        raise no_lessons(place)
    rows = _rows(place, [lesson for lesson in lessons() if lesson.exercises])
    return Progress(rows, outdated_notice(place))


def left_off(folder: Path) -> Lesson:
    """The lesson that was last worked on, or the one after it if that is finished."""
    course = {Path(lesson.file): lesson for lesson in lessons()}
    started = [copy for copy in copies_in(folder, list(course)) if copy.written_cells()]
    if not started:
        return lessons()[0]
    last = course[max(reversed(started), key=lambda copy: copy.path.stat().st_mtime).name]
    for lesson in lessons()[lessons().index(last) :]:
        [row] = _rows(folder, [lesson])
        if row.solved < len(row.steps) or not row.steps:
            return lesson
    return last


def _rows(folder: Path, wanted: list[Lesson]) -> list[Row]:
    """Only an exercise whose code has changed is judged again, or all when chesskit has."""
    known: dict[str, list[str]] = {}
    with suppress(OSError, ValueError, TypeError):
        known = dict(json.loads((folder / CACHE).read_bytes()))
    before = dict(known)
    edition = max(path.stat().st_mtime for path in PACKAGE.rglob("*.py"))
    rows = []
    for lesson in wanted:
        paths = lesson.copies_in(folder)
        ids, note = _cell_ids(paths)
        link = quote((paths[0] if paths else folder / lesson.file).as_posix())
        steps = []
        for name in lesson.exercises:
            key = sha256(ascii([edition, _code_behind(name, folder)]).encode()).hexdigest()
            if known.get(name) not in ([key, SOLVED], [key, STARTED], [key, TO_DO]):
                value, problem = attempt(name, folder)
                known[name] = [key, SOLVED if value else STARTED if problem and ids else TO_DO]
            cell = f"task-{name}" if f"task-{name}" in ids else f"exercise-{name}"
            steps.append(Step(lesson, name, known[name][1], f"{link}#cell-id={cell}"))
        rows.append(Row(lesson, link, steps, note))
    if known != before:
        with suppress(OSError):
            (folder / CACHE).parent.mkdir(exist_ok=True)
            (folder / CACHE).write_text(json.dumps(known), encoding="utf-8")
    return rows


def _cell_ids(paths: list[Path]) -> tuple[list[object], str]:
    if not paths:
        return [], "Not in this folder; chesskit lessons adds it."
    try:
        return [cell.get("id") for cell in read_notebook(paths[0])["cells"]], ""
    except Unreadable as error:
        return [], str(error)


def _code_behind(name: str, folder: Path, seen: tuple[str, ...] = ()) -> list[object]:
    """All that a verdict depends on, also through ck.mine."""
    try:
        answers = find_answers(name, homes(name, folder))
    except InputError as error:
        return [str(error)]
    borrowed = {each.borrows for answer in answers for each in answer.statements if each.borrows}
    deeper = [_code_behind(each, folder, (*seen, name)) for each in sorted(borrowed - {*seen})]
    return [*(answer.source for answer in answers), *deeper]
