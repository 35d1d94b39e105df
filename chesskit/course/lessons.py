"""The lessons of this release, and where a learner's copies of them lie."""

import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from chesskit.assignments.text_file import file_label
from chesskit.course.cells import read_notebook
from chesskit.exercises.notebooks import course_files
from chesskit.rules.errors import InputError, listing, quote

DEFAULT_FOLDER, BACKUPS = Path("chess-lessons"), Path("backups")
LESSON_FILE = re.compile(r"(\d\d[a-z]?)_.*\.ipynb")


class Lesson(NamedTuple):
    file: str
    title: str
    exercises: list[str]

    @property
    def number(self) -> str:
        return self.file.partition("_")[0]

    @property
    def label(self) -> str:
        """As its title has it: "4a" for "04a"."""
        return self.number.removeprefix("0")

    def copies_in(self, folder: Path) -> list[Path]:
        """The file itself, then any such as "02_sliders (1).ipynb"."""
        copies = folder.glob(f"{self.number}_*.ipynb")
        return sorted(copies, key=lambda path: (path.name != self.file, path.name))


@cache
def lessons() -> list[Lesson]:
    found = []
    for path in course_files(solutions=False).values():
        if LESSON_FILE.fullmatch(path.name):
            cells = read_notebook(path)["cells"]
            heading = cells[0]["source"].partition("\n")[0]
            title = re.sub(r"^#+ *(Lesson \w+[:,] *)?", "", heading)
            kinds = [cell["id"].partition("-") for cell in cells]
            names = [name for kind, _, name in kinds if kind == "exercise"]
            found.append(Lesson(path.name, title[:1].upper() + title[1:], names))
    return sorted(found, key=lambda lesson: lesson.number)


def lesson_of(exercise: str) -> Lesson | None:
    return next((lesson for lesson in lessons() if exercise in lesson.exercises), None)


def homes(name: str, folder: Path) -> list[Path]:
    """Where to look for a name: an exercise in its own lesson, and anything else everywhere."""
    lesson = lesson_of(name)
    return lesson.copies_in(folder) if lesson else sorted(folder.glob("*.ipynb"))


def find_lesson(word: str) -> Lesson:
    for lesson in lessons():
        if word.lower() in (lesson.number, lesson.label, lesson.file, Path(lesson.file).stem):
            return lesson
    numbers = listing([lesson.number for lesson in lessons()], "or")
    raise InputError(f"There is no lesson {quote(word)}; choose {numbers}.")


def typed_folder(text: str | os.PathLike[str]) -> Path:
    """A shell leaves "~lessons" as it is unless that is somebody's home, and so do we."""
    has_home = os.path.isdir(os.path.expanduser("".join(Path(text).parts[:1])))
    return Path(os.path.expanduser(text) if has_home else text)


def course_folder(first_choice: Path = DEFAULT_FOLDER) -> Path:
    """The folder that is meant when none is named: no course is put inside another."""
    around = [Path.cwd().parent] if Path.cwd().name in ("data", "solutions", BACKUPS.name) else []
    for folder in (first_choice, DEFAULT_FOLDER, *around, Path()):
        found = sum(os.path.isfile(folder / lesson.file) for lesson in lessons())
        # One lesson among somebody's downloads doesn't make that folder the course.
        if found > (folder != first_choice):
            return folder
    return first_choice


def no_lessons(folder: Path) -> InputError:
    return InputError(
        f"There are no lessons in {file_label(os.path.abspath(folder))}. Name the folder that has "
        "yours, or make one with: chesskit lessons"
    )
