"""Which exercises are to be marked: a lesson's, some by name, or an instructor's own."""

import runpy
from functools import cache
from pathlib import Path

from chesskit.assignments.text_file import file_label
from chesskit.checking.exercise import Exercise
from chesskit.checking.own import OwnExercise
from chesskit.checking.programs.check import JOBS
from chesskit.course.lessons import find_lesson, typed_folder
from chesskit.exercises.catalogue import CATALOGUE, find
from chesskit.rules.errors import InputError, did_you_mean, listing, quote


def choose_exercises(number: str | None, words: list[str]) -> tuple[str, list[str], list[Path]]:
    """A title, the exercises' names, and the instructor's files."""
    if number is not None:
        lesson = find_lesson(number)
        if not lesson.exercises:
            raise InputError(f"Lesson {lesson.number} has no exercises; choose a later one.")
        return f"Lesson {lesson.number}: {lesson.title}", lesson.exercises, []
    files = {word: typed_folder(word).resolve() for word in words if word.endswith(".py")}
    own = [name for file in files.values() for name in own_exercises(file)]
    known = {name.lower(): name for name in [*JOBS, *(e.name for e in CATALOGUE.values()), *own]}
    names: list[str] = []
    for word in words:
        if word not in files and word.lower() not in known:
            cure = did_you_mean(word, known.values()) or "give its name, or your .py file."
            raise InputError(f"{quote(word)} is not an exercise; {cure}")
        names += own_exercises(files[word]) if word in files else [known[word.lower()]]
    names = list(dict.fromkeys(names))
    return listing(names), names, list(files.values())


@cache
def own_exercises(file: Path) -> dict[str, Exercise]:
    """Those that the file keeps in a variable, or in a list."""
    try:
        values = runpy.run_path(str(file)).values()
    except (Exception, SystemExit) as error:
        raise InputError(
            f"Can't load {file_label(file.name)}: {type(error).__name__}: {error}. "
            "Run it with python to see where it fails."
        ) from None
    items = [item for v in values for item in (v if isinstance(v, list | tuple) else [v])]
    if found := {item.name: find(item) for item in items if isinstance(item, OwnExercise)}:
        return found
    raise InputError(f"{file_label(file.name)} has no exercise; write dark = ck.exercise(...).")
