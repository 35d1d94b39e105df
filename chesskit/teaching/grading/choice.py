"""Which exercises are to be marked: a lesson's, some by name, or an instructor's own."""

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
        return f"Lesson {lesson.number}: {lesson.title}", lesson.exercises, []
    files = {word: typed_folder(word).resolve() for word in words if word.endswith(".py")}
    others = [*JOBS, *(name for file in files.values() for name in own_exercises(file))]
    names: list[str] = []
    for word in words:
        names += own_exercises(files[word]) if word in files else [course.spelling_of(word, others)]
    names = list(dict.fromkeys(names))
    return listing(names), names, list(files.values())


@cache
def own_exercises(file: Path) -> dict[str, Exercise]:
    if found := exercises_in(file, {}):
        return {exercise.name: exercise for exercise in found}
    raise InputError(f"{file_label(file.name)} has no exercise; write dark = ck.exercise(...).")
