"""A learner's folder: where it is, and which course it is a copy of."""

import os
from functools import cache
from pathlib import Path

from chesskit.teaching.course.course import Course
from chesskit.wording import InputError, file_label

PACKAGE = Path(__file__).parents[2]
# A wheel carries the built-in course inside the package; a checkout has it beside it.
BUILT_IN = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
DEFAULT_FOLDER, BACKUPS = Path("chess-lessons"), Path("backups")


_opened = cache(Course)  # working out an exercise's key takes time


def course_at() -> Course:
    return _opened(BUILT_IN)


def typed_folder(text: str | os.PathLike[str]) -> Path:
    """A shell leaves "~lessons" as it is unless that is somebody's home, and so do we."""
    has_home = os.path.isdir(os.path.expanduser("".join(Path(text).parts[:1])))
    return Path(os.path.expanduser(text) if has_home else text)


def course_folder(first_choice: Path = DEFAULT_FOLDER) -> Path:
    """The folder that is meant when none is named: no course is put inside another."""
    around = [Path.cwd().parent] if Path.cwd().name in ("data", "solutions", BACKUPS.name) else []
    for folder in (first_choice, DEFAULT_FOLDER, *around, Path()):
        found = sum(os.path.isfile(folder / lesson.file) for lesson in course_at().lessons)
        # One lesson among somebody's downloads doesn't make that folder the course.
        if found > (folder != first_choice):
            return folder
    return first_choice


def no_lessons(folder: Path) -> InputError:
    return InputError(
        f"There are no lessons in {file_label(os.path.abspath(folder))}. Name the folder that has "
        "yours, or make one with: chesskit lessons"
    )
