"""What is marked, and what each row is worth: a rubric's rows, or one point for each exercise."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from chesskit.files import read_toml
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.exercise_file import exercises_in
from chesskit.teaching.grading.course_files import seems_to_define
from chesskit.teaching.programs.check import JOBS, job_of, requirements_of, settings_for
from chesskit.teaching.workspace.folder import typed_folder
from chesskit.wording import InputError, file_label, listing, quote, unknown

BY_HAND = "by_hand"
TABLES = "points", BY_HAND
OWN_COLUMNS = "student", "points", "flags", "id", "adjust", "note"


class Row(NamedTuple):
    name: str  # an exercise, JOB.REQUIREMENT, or any words if it is marked by hand
    points: float = 1
    is_by_hand: bool = False

    @property
    def exercise(self) -> str:
        return self.name.partition(".")[0]


class Rubric(NamedTuple):
    title: str
    rows: list[Row]
    own: dict[str, Path]  # the instructor's exercises of no course, each with its file

    @property
    def exercises(self) -> list[str]:
        return list(dict.fromkeys(row.exercise for row in self.rows if not row.is_by_hand))

    @property
    def total(self) -> float:
        return sum(row.points for row in self.rows)

    def answered_in(self, text: str) -> set[str]:
        """Guess which exercises a file answers, from its text alone."""
        return {n for n in self.exercises if seems_to_define(text, n) or n == job_of(text)}


def choose_rubric(
    course: Course, number: str | None, words: list[str], file: Path | None, settings: Path | None
) -> Rubric:
    """Make the rubric from --lesson (`number`), --exercises (`words`) and --rubric (`file`).

    A file sets the rows. The lesson then gives only the title, and `words` only load exercises.
    """
    files = {word: typed_folder(word).resolve() for word in words if word.endswith(".py")}
    own = {name: path for path in files.values() for name in own_exercises(path)}
    names, others = list[str](), [*JOBS, *own]
    for word in words:
        names += own_exercises(files[word]) if word in files else [course.spelling_of(word, others)]
    title = listing(dict.fromkeys(names)) if file is None else file.stem
    if number is not None:
        lesson = course.find_lesson(number)
        if not lesson.marked:
            raise InputError(f"Lesson {lesson.number} has no exercises; choose a later one.")
        title, names = f"Lesson {lesson.number}: {lesson.title}", lesson.marked
    rows = _read(file, course, own, settings) if file else list(map(Row, dict.fromkeys(names)))
    rubric = Rubric(title, rows, own)
    # Check the settings now, or a broken file would put a flag on every student.
    for name in rubric.exercises:
        if name in JOBS and name not in own:
            settings_for(name, settings)
    return rubric


def _read(file: Path, course: Course, own: Iterable[str], settings: Path | None) -> list[Row]:
    tables, rows = read_toml(file), list[Row]()
    try:
        for title, table in tables.items():
            if not isinstance(table, dict):
                raise InputError(f"{quote(title)} needs a line above it: [points] or [by_hand].")
            if title not in TABLES:
                raise unknown(title, "table of a rubric", TABLES)
            for name, points in _entries(table):
                spelled = name if title == BY_HAND else _spelled(name, course, own, settings)
                if spelled.lower() in (*OWN_COLUMNS, *(row.name.lower() for row in rows)):
                    raise InputError(f"grades.csv would have two columns called {quote(spelled)}.")
                rows.append(Row(spelled, points, title == BY_HAND))
        if all(row.is_by_hand for row in rows):
            raise InputError("Nothing stands under [points]; write a row such as rook = 2.")
    except InputError as error:
        raise InputError(f"In {file_label(file)}: {error}") from None
    return rows


def _entries(table: dict[str, Any]) -> Iterator[tuple[str, float]]:
    for name, value in table.items():
        if isinstance(value, dict):  # TOML reads an unquoted play.king as a nested table
            yield from ((f"{name}.{inner}", points) for inner, points in _entries(value))
        elif type(value) in (int, float) and 0 <= value < math.inf:
            yield name, value
        else:
            raise InputError(
                f"{quote(name)} needs a number of points, such as 0.5, with no quotes."
            )


def _spelled(name: str, course: Course, own: Iterable[str], settings: Path | None) -> str:
    job, dot, step = name.partition(".")
    if not dot:
        return course.spelling_of(name, [*JOBS, *own])
    if job not in JOBS:
        raise unknown(job, "whole program", JOBS)
    if step not in (steps := requirements_of(job, settings_for(job, settings)).names):
        raise unknown(step, f"requirement of {job}", steps)
    return name


@cache
def own_exercises(file: Path) -> dict[str, Exercise]:
    if found := exercises_in(file, {}):
        return {exercise.name: replace(exercise, is_secret=True) for exercise in found}
    raise InputError(f"{file_label(file.name)} has no exercise; write dark = ck.exercise(...).")
