"""Which exercises are to be marked: a lesson's, some by name, or an instructor's own."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.exercise_file import exercises_in
from chesskit.teaching.course.folder import typed_folder
from chesskit.teaching.programs.check import JOBS
from chesskit.wording import InputError, file_label, listing


def choose_exercises(
    course: Course, number: str | None, words: list[str]
) -> tuple[str, list[str], list[Path]]:
    """A title, the exercises' names, and the instructor's files."""
    if number is not None:
        lesson = course.find_lesson(number)
        if not lesson.exercises:
            raise InputError(f"Lesson {lesson.number} has no exercises; choose a later one.")
        _try_out(map(course.find, lesson.exercises))
        return f"Lesson {lesson.number}: {lesson.title}", lesson.exercises, []
    files = {word: typed_folder(word).resolve() for word in words if word.endswith(".py")}
    others = [*JOBS, *(name for file in files.values() for name in own_exercises(file))]
    names: list[str] = []
    for word in words:
        names += own_exercises(files[word]) if word in files else [course.spelling_of(word, others)]
    names = list(dict.fromkeys(names))
    own = {name: each for file in files.values() for name, each in own_exercises(file).items()}
    _try_out(
        own.get(name) or course.find(name) for name in names if name in own or name not in JOBS
    )
    return listing(names), names, list(files.values())


def _try_out(exercises: Iterable[Exercise]) -> None:
    """A broken exercise is told once, and not as a flag on every student."""
    for exercise in exercises:
        exercise.key, exercise.hidden  # noqa: B018  (working them out runs the solution)


@cache
def own_exercises(file: Path) -> dict[str, Exercise]:
    if found := exercises_in(file, {}):
        return {exercise.name: replace(exercise, is_secret=True) for exercise in found}
    raise InputError(f"{file_label(file.name)} has no exercise; write dark = ck.exercise(...).")
