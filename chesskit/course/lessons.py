"""The lessons of this release, and where a learner's copies of them lie."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from chesskit.course.cells import read_notebook
from chesskit.exercises.course import course_files

LESSON_FILE = re.compile(r"(\d\d[a-z]?)_.*\.ipynb")


class Lesson(NamedTuple):
    file: str
    title: str
    exercises: list[str]

    @property
    def number(self) -> str:
        return self.file.partition("_")[0]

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
            title = re.sub(r"^#+ *(Lesson \w+: *)?", "", heading)
            kinds = [cell["id"].partition("-") for cell in cells]
            names = [name for kind, _, name in kinds if kind == "exercise"]
            found.append(Lesson(path.name, title[:1].upper() + title[1:], names))
    return sorted(found, key=lambda lesson: lesson.number)


def lesson_of(exercise: str) -> Lesson | None:
    return next((lesson for lesson in lessons() if exercise in lesson.exercises), None)
